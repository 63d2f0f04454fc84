// Particles moves a swarm with a compute shader, and prints where it went.
package main

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/go-shadergen/shadergen/example/internal/gpu"
)

//go:generate go tool shadergen -vulkan vkngwrapper step.comp

// Particle is written by hand. The directive has shadergen check it against the
// shader's struct, and use it in place of a generated one.
//
//shadergen:layout Particle strict
type Particle struct {
	Position mgl32.Vec3
	_        float32
	Velocity mgl32.Vec3
	Age      float32
}

// A world is the input and the output of a simulation.
type world struct {
	gravity    mgl32.Vec3
	attractors []mgl32.Vec3
	masses     []float32
	particles  []Particle
	bounces    uint32
}

func newWorld(count int) *world {
	w := &world{
		gravity:    mgl32.Vec3{0, -9.8, 0},
		attractors: []mgl32.Vec3{{2, 3, 0}, {-2, 3, 1}, {0, 5, -2}},
		masses:     []float32{4, 6, 9},
	}
	random := rand.New(rand.NewPCG(1, 2))
	spread := func() float32 { return random.Float32()*2 - 1 }
	for range count {
		w.particles = append(w.particles, Particle{
			Position: mgl32.Vec3{spread(), 1 + spread(), spread()},
			Velocity: mgl32.Vec3{spread(), spread(), spread()},
		})
	}
	return w
}

func main() {
	device, err := gpu.Open(nil)
	if err != nil {
		log.Fatal(err)
	}
	w := newWorld(1000)
	if err := errors.Join(simulate(device, w, 60, 1.0/60), device.Close()); err != nil {
		log.Fatal(err)
	}
	var sum mgl32.Vec3
	for _, p := range w.particles {
		sum = sum.Add(p.Position)
	}
	fmt.Printf("after %.2f s, %d particles centre on %.2f and have bounced %d times\n",
		w.particles[0].Age, len(w.particles), sum.Mul(1/float32(len(w.particles))), w.bounces)
}
