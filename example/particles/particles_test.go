package main

import (
	"math"
	"testing"

	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
)

// step does on the CPU what step.comp does.
func (w *world) step(seconds float32) {
	for i := range w.particles {
		p := &w.particles[i]
		pull := w.gravity
		for a, attractor := range w.attractors {
			toward := attractor.Sub(p.Position)
			squared := toward.Dot(toward) + Softening
			pull = pull.Add(toward.Mul(w.masses[a] / (squared * float32(math.Sqrt(float64(squared))))))
		}
		p.Velocity = p.Velocity.Add(pull.Mul(seconds))
		p.Position = p.Position.Add(p.Velocity.Mul(seconds))
		p.Age += seconds
		if p.Position[1] < 0 {
			p.Position[1], p.Velocity[1] = -p.Position[1], -p.Velocity[1]
			w.bounces++
		}
	}
}

func TestSimulate(t *testing.T) {
	const count, steps, seconds = 1000, 20, 1.0 / 60 // the last workgroup is not full
	got, want := newWorld(count), newWorld(count)
	if err := simulate(gputest.Open(t), got, steps, seconds); err != nil {
		t.Fatal(err)
	}
	for range steps {
		want.step(seconds)
	}
	if got.bounces != want.bounces || want.bounces == 0 {
		t.Errorf("%d bounces, want %d, and some", got.bounces, want.bounces)
	}
	for i, w := range want.particles {
		g := got.particles[i]
		if !(g.Position.Sub(w.Position).Len() < 1e-4 && g.Velocity.Sub(w.Velocity).Len() < 1e-4 && g.Age == w.Age) {
			t.Fatalf("particle %d is %+v, want %+v", i, g, w)
		}
	}
}

func TestTooManyAttractors(t *testing.T) {
	if err := new(Forces).SetMasses(make([]float32, MaxAttractors+1)); err == nil {
		t.Error("more masses than the shader has room for were accepted")
	}
}
