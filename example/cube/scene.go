package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A scene is all that one frame shows. Camera, Lighting, Placement and
// CubeVertex are generated, and take mgl32 values as they are.
type scene struct {
	size       image.Point
	background mgl32.Vec4
	shininess  float32

	camera    Camera
	lighting  Lighting
	placement Placement
	vertices  []CubeVertex
	tile      *image.NRGBA
}

func newScene() *scene {
	size := image.Pt(640, 480)
	eye := mgl32.Vec3{0, 3.3, 6.2}
	// Vulkan's y points down, and its depth runs from 0 to 1.
	toVulkan := mgl32.Translate3D(0, 0, 0.5).Mul4(mgl32.Scale3D(1, -1, 0.5))
	projection := toVulkan.Mul4(mgl32.Perspective(mgl32.DegToRad(31), float32(size.X)/float32(size.Y), 1, 20))
	view := mgl32.LookAtV(eye, mgl32.Vec3{0, -0.12, 0}, mgl32.Vec3{0, 1, 0})
	toWorld := mgl32.HomogRotate3DY(mgl32.DegToRad(35))

	return &scene{
		size: size, background: mgl32.Vec4{0.006, 0.008, 0.016, 1}, shininess: 48,
		camera: Camera{ViewProj: projection.Mul4(view), Eye: eye},
		lighting: Lighting{
			Lamps: [LampCount]Lamp{
				{Toward: mgl32.Vec3{0.35, 0.8, 0.5}.Normalize(), Color: mgl32.Vec3{1.05, 0.98, 0.85}},
				{Toward: mgl32.Vec3{-0.9, -0.1, 0.2}.Normalize(), Color: mgl32.Vec3{0.1, 0.16, 0.3}},
				{Toward: mgl32.Vec3{0.45, 0.35, -0.8}.Normalize(), Color: mgl32.Vec3{0.5, 0.45, 0.4}},
			},
			Ambient:    mgl32.Vec3{0.05, 0.06, 0.09},
			Highlights: ShaderTrue,
		},
		// A mat3 has padded columns, so it cannot be assigned by mistake.
		placement: Placement{ToWorld: toWorld, NormalToWorld: Mat3Stride16Of(toWorld.Mat3())},
		vertices:  roundedCube(),
		tile:      paintTile(384),
	}
}

// edgeRadius rounds the cube, which reaches from -1 to 1.
const edgeRadius = 0.12

// roundedCube returns triangles. Each face is a grid that is fine only where it bends.
func roundedCube() []CubeVertex {
	const steps = 6
	var grid []float32
	for _, start := range []float32{-1, 1 - edgeRadius} {
		for i := range steps + 1 {
			grid = append(grid, start+edgeRadius*float32(i)/steps)
		}
	}
	var vertices []CubeVertex
	for face := range 6 {
		for row := range len(grid) - 1 {
			for column := range len(grid) - 1 {
				for _, corner := range [...][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}} {
					vertices = append(vertices, cubeVertex(face, grid[column+corner[0]], grid[row+corner[1]]))
				}
			}
		}
	}
	return vertices
}

func cubeVertex(face int, u, v float32) CubeVertex {
	var sharp, core mgl32.Vec3
	sharp[face%3], sharp[(face+1)%3], sharp[(face+2)%3] = float32(face/3*2-1), u, v
	for i := range core {
		core[i] = mgl32.Clamp(sharp[i], edgeRadius-1, 1-edgeRadius)
	}
	normal := sharp.Sub(core).Normalize()
	unorm := func(x float32) uint16 { return uint16((x+1)/2*math.MaxUint16 + 0.5) }
	return CubeVertex{Position: core.Add(normal.Mul(edgeRadius)), Normal: normal, Uv: [2]uint16{unorm(u), unorm(v)}}
}
