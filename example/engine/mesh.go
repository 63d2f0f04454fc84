package main

// This file makes the meshes, each by turning a profile around the vertical axis.

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/go-shadergen/shadergen/example/engine/common"
)

// The meshes.
const (
	groundMesh = iota
	stepsMesh
	columnMesh
	beamMesh
	ballMesh
	frondMesh // the only one that is skinned
	meshCount
)

const (
	columnHeight = 5
	ringRadius   = 5.2
	frondLength  = 5
	frondJoints  = 16
)

// A span is where a mesh lies in the indices.
type span struct{ first, count int }

// geometry holds all meshes in one set of buffers.
type geometry struct {
	vertices []common.Vertex
	skins    []common.Skin
	indices  []uint32
	meshes   [meshCount]span
}

// A profile is a list of strips, each of points with a radius and a height. Shading is smooth within a strip.
type profile [][]mgl32.Vec2

// faceted makes a strip of each edge.
func faceted(points ...mgl32.Vec2) (p profile) {
	for i := range len(points) - 1 {
		p = append(p, points[i:i+2])
	}
	return p
}

func curve(steps int, at func(t float64) (radius, height float64)) profile {
	var strip []mgl32.Vec2
	for i := range steps + 1 {
		radius, height := at(float64(i) / float64(steps))
		strip = append(strip, mgl32.Vec2{float32(radius), float32(height)})
	}
	return profile{strip}
}

func newGeometry() *geometry {
	type p = mgl32.Vec2
	const r, h = ringRadius, columnHeight
	g := &geometry{}
	g.turn(groundMesh, 32, 0, faceted(p{300, 0}, p{0, 0}))
	g.turn(stepsMesh, 96, 0, faceted(p{7.4, 0}, p{7.4, 0.2}, p{6.8, 0.2}, p{6.8, 0.4}, p{6.2, 0.4}, p{6.2, 0.6}, p{1.5, 0.6}, p{1.4, 0.9}, p{1.2, 0.9}, p{1.2, 0.7}, p{0, 0.7}))
	g.turn(columnMesh, 24, 0, faceted(p{0.56, 0}, p{0.56, 0.16}, p{0.47, 0.2}, p{0.47, 0.3}, p{0.3, 0.36}))
	g.turn(columnMesh, 64, 16, curve(3, func(t float64) (float64, float64) { return 0.37 - 0.08*t*t, 0.3 + (h-0.6)*t }))
	g.turn(columnMesh, 24, 0, faceted(p{0.2, h - 0.45}, p{0.34, h - 0.42}, p{0.34, h - 0.34}, p{0.5, h - 0.16}, p{0.5, h}, p{0, h}))
	g.turn(beamMesh, 96, 0, faceted(p{r - 0.45, 0}, p{r + 0.45, 0}, p{r + 0.45, 0.45}, p{r + 0.55, 0.48}, p{r + 0.55, 0.58}, p{r + 0.75, 0.72},
		p{r + 0.75, 0.85}, p{r - 0.55, 0.85}, p{r - 0.55, 0.6}, p{r - 0.45, 0.55}, p{r - 0.45, 0}))
	g.turn(ballMesh, 48, 0, curve(24, func(t float64) (float64, float64) { return math.Sin(t * math.Pi), -math.Cos(t * math.Pi) }))
	g.turn(frondMesh, 16, 0, curve(60, func(t float64) (float64, float64) { return 0.24 * math.Pow(1-t, 0.7), frondLength * t }))
	return g
}

// turn adds a part to a mesh, which must be the last so far.
func (g *geometry) turn(mesh, sides, flutes int, p profile) {
	if g.meshes[mesh].count == 0 {
		g.meshes[mesh].first = len(g.indices)
	}
	for _, strip := range p {
		for i, point := range strip {
			tangent := strip[min(i+1, len(strip)-1)].Sub(strip[max(i-1, 0)]).Normalize()
			for side := range sides + 1 {
				if here, below := uint32(len(g.vertices)), uint32(len(g.vertices)-sides-1); i > 0 && side > 0 {
					g.indices = append(g.indices, below-1, below, here, below-1, here, here-1)
				}
				g.addVertex(point, tangent, 2*math.Pi*float64(side)/float64(sides), flutes)
			}
		}
	}
	g.meshes[mesh].count = len(g.indices) - g.meshes[mesh].first
}

func (g *geometry) addVertex(point, tangent mgl32.Vec2, angle float64, flutes int) {
	around := mgl32.Rotate3DY(float32(angle))
	groove, depth := math.Sincos(angle * float64(flutes))
	position := around.Mul3x1(mgl32.Vec3{point.X() * float32(0.97+0.03*depth), point.Y(), 0})
	normal := around.Mul3x1(mgl32.Vec3{tangent.Y(), -tangent.X(), float32(-0.6 * groove)}).Normalize().Mul(127)
	uv := mgl32.Vec2{float32(angle/(2*math.Pi)) * float32(math.Ceil(float64(point.X()))), point.Y() / 4}
	if tangent.Y() == 0 {
		uv = mgl32.Vec2{position.X() / 4, position.Z() / 4}
	}
	g.vertices = append(g.vertices, common.Vertex{Position: position, Normal: [4]int8{int8(normal[0]), int8(normal[1]), int8(normal[2])}, UV: uv})

	joint, share := math.Modf(float64(mgl32.Clamp(point.Y()/frondLength, 0, 0.9999)) * (frondJoints - 1))
	weight := uint8(255 * share)
	g.skins = append(g.skins, common.Skin{Bones: [2]uint8{uint8(joint), uint8(joint) + 1}, Weights: [2]uint8{255 - weight, weight}})
}
