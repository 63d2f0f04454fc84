package main

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
)

func mustRender(t *testing.T, shaders CubePipelineType, s *scene) *image.NRGBA {
	t.Helper()
	picture, err := render(gputest.Open(t), shaders, s)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// TestCube compares the frame with one that is ray-cast on the CPU, over the
// background and the flat parts of the faces.
func TestCube(t *testing.T) {
	for _, highlights := range []bool{true, false} {
		s := newScene()
		s.lighting.SetHighlights(highlights)
		// This lamp glances off the top face, so that highlights are among what is compared.
		s.lighting.Lamps[2].Toward = mgl32.Vec3{0, 0.35, -0.9}.Normalize()
		picture := mustRender(t, CubePipeline, s)

		var onCube, wrong int
		for y := range s.size.Y {
			for x := range s.size.X {
				want, hit, known := s.cast(x, y)
				if hit && known {
					onCube++
				}
				if got := picture.NRGBAAt(x, y); known && !near([3]uint8{got.R, got.G, got.B}, want) {
					if wrong++; wrong <= 5 {
						t.Errorf("highlights %v: pixel %d,%d is %v, want %.1f", highlights, x, y, got, want)
					}
				}
			}
		}
		if onCube < s.size.X*s.size.Y/6 {
			t.Errorf("only %d pixels of the cube were compared", onCube)
		}
	}
}

// HLSL multiplies by the transposed matrix from the other side, which may round differently.
func TestHLSLTwin(t *testing.T) {
	s := newScene()
	glsl, hlsl := mustRender(t, CubePipeline, s), mustRender(t, TwinPipeline, s)
	rounded := 0
	for i := range glsl.Pix {
		difference := max(glsl.Pix[i], hlsl.Pix[i]) - min(glsl.Pix[i], hlsl.Pix[i])
		if rounded += int(difference); difference > 1 {
			t.Fatalf("pixel %d,%d is %d from HLSL and %d from GLSL", i/4%s.size.X, i/4/s.size.X, hlsl.Pix[i], glsl.Pix[i])
		}
	}
	t.Logf("%d of %d values differ by one", rounded, len(glsl.Pix))
	if rounded > len(glsl.Pix)/1000 {
		t.Error("that is more than rounding explains")
	}
}

// near allows for the few bits of precision that texture filtering has.
func near(got [3]uint8, want mgl32.Vec3) bool {
	for i := range got {
		if math.Abs(float64(got[i])-float64(want[i])) > 4 {
			return false
		}
	}
	return true
}

// cast returns the sRGB color of a pixel. It is not known on the rounded edges.
func (s *scene) cast(x, y int) (color mgl32.Vec3, hit, known bool) {
	toWorld := mgl32.Mat4(s.placement.ToWorld)
	clip := mgl32.Vec3{(float32(x)+0.5)/float32(s.size.X)*2 - 1, (float32(y)+0.5)/float32(s.size.Y)*2 - 1, 0.9}
	origin := mgl32.TransformCoordinate(s.camera.Eye, toWorld.Inv())
	direction := mgl32.TransformCoordinate(clip, mgl32.Mat4(s.camera.ViewProj).Mul4(toWorld).Inv()).Sub(origin)
	for axis := range 3 {
		var normal mgl32.Vec3
		normal[axis] = float32(math.Copysign(1, float64(origin[axis])))
		point := origin.Add(direction.Mul((normal[axis] - origin[axis]) / direction[axis]))
		u, v := point[(axis+1)%3], point[(axis+2)%3]
		switch reach := max(mgl32.Abs(u), mgl32.Abs(v)); {
		case reach < 1-edgeRadius-0.03:
			surface := s.sample((u+1)/2, (v+1)/2)
			return toSRGB(s.shade(surface, mgl32.TransformCoordinate(point, toWorld), toWorld.Mat3().Mul3x1(normal))), true, true
		case reach < 1.03:
			hit = true
		}
	}
	return toSRGB(s.background.Vec3()), hit, !hit
}

func (s *scene) shade(surface mgl32.Vec4, point, normal mgl32.Vec3) (sum mgl32.Vec3) {
	toEye := mgl32.Vec3(s.camera.Eye).Sub(point).Normalize()
	for i := range sum {
		sum[i] = surface[i] * s.lighting.Ambient[i]
		for _, lamp := range s.lighting.Lamps {
			reflected := surface[i]
			if s.lighting.Highlights.Get() {
				facing := max(normal.Dot(toEye.Add(lamp.Toward).Normalize()), 0)
				reflected += surface[3] * float32(math.Pow(float64(facing), float64(s.shininess)))
			}
			sum[i] += reflected * lamp.Color[i] * max(normal.Dot(lamp.Toward), 0)
		}
	}
	return sum
}

// sample filters the tile bilinearly, in linear light.
func (s *scene) sample(u, v float32) (sum mgl32.Vec4) {
	size := float32(s.tile.Rect.Dx())
	x, y := u*size-0.5, v*size-0.5
	for _, corner := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		at := corner.Add(image.Pt(int(x), int(y)))
		weight := (1 - mgl32.Abs(x-float32(at.X))) * (1 - mgl32.Abs(y-float32(at.Y)))
		c := s.tile.NRGBAAt(at.X, at.Y)
		sum = sum.Add(mgl32.Vec4{toLinear(c.R), toLinear(c.G), toLinear(c.B), float32(c.A) / 255}.Mul(weight))
	}
	return sum
}

func toLinear(encoded uint8) float32 {
	c := float64(encoded) / 255
	if c <= 0.04045 {
		return float32(c / 12.92)
	}
	return float32(math.Pow((c+0.055)/1.055, 2.4))
}

func toSRGB(linear mgl32.Vec3) (encoded mgl32.Vec3) {
	for i, c := range linear {
		encoded[i] = 255 * 12.92 * c
		if c > 0.0031308 {
			encoded[i] = 255 * float32(1.055*math.Pow(float64(min(c, 1)), 1/2.4)-0.055)
		}
	}
	return encoded
}
