package main

// This file lays out the temple. It knows the shared types, and nothing of Vulkan.

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/go-shadergen/shadergen/example/engine/common"
)

// The materials.
const (
	paving = iota
	marble
	gold
	jade
	flame
)

var materials = []common.Material{
	paving: {Color: mgl32.Vec3{0.62, 0.47, 0.38}, Roughness: 0.75, Map: pavingMap},
	marble: {Color: mgl32.Vec3{0.9, 0.85, 0.78}, Roughness: 0.55, Map: marbleMap},
	gold:   {Color: mgl32.Vec3{1, 0.7, 0.22}, Roughness: 0.7, Metal: 0.8, Glow: mgl32.Vec3{2.4, 1.1, 0.2}, Map: plainMap},
	jade:   {Color: mgl32.Vec3{0.03, 0.7, 0.55}, Roughness: 0.35, Glow: mgl32.Vec3{0, 0.09, 0.08}, Map: bandedMap},
	flame:  {Roughness: 1, Glow: mgl32.Vec3{9, 5, 1.8}, Map: plainMap},
}

var orb = mgl32.Vec3{0, 4.25, 0}

type scene struct {
	size    image.Point
	view    common.View
	objects []common.Object // in order of mesh
	joints  []mgl32.Mat4
}

func newScene(size image.Point) *scene {
	s := &scene{size: size}
	s.aim(mgl32.Vec3{1.2, 3.4, 19}, mgl32.Vec3{-2.2, 2.7, 0})
	s.place(groundMesh, paving, mgl32.Ident4(), 300)
	s.buildTemple()
	for i := range 240 { // colonnades all around, most of them out of view
		at := onCircle(float32(26+16*(i/40)), float32(i%40)/40+0.011*float32(i/40), 0)
		s.place(columnMesh, marble, mgl32.Translate3D(at.Elem()).Mul4(mgl32.Scale3D(1.2, 1.2, 1.2)), 6.5)
	}
	slices.SortStableFunc(s.objects, func(a, b common.Object) int { return cmp.Compare(a.Mesh, b.Mesh) })
	return s
}

func (s *scene) aim(eye, target mgl32.Vec3) {
	// mgl32 projects as OpenGL does. Vulkan has y downwards, and depth from 0 to 1.
	toVulkan, up := mgl32.Translate3D(0, 0, 0.5).Mul4(mgl32.Scale3D(1, -1, 0.5)), mgl32.Vec3{0, 1, 0}
	lens := mgl32.Perspective(mgl32.DegToRad(36), float32(s.size.X)/float32(s.size.Y), 1, 400)
	v := &s.view
	v.Eye, v.Exposure = eye, 1.5
	v.ToSun, v.SunColor = mgl32.Vec3{-0.62, 0.2, -0.9}.Normalize(), mgl32.Vec3{5.5, 3, 1.3}
	v.WorldToClip = toVulkan.Mul4(lens).Mul4(mgl32.LookAtV(eye, target, up))
	v.ClipToWorld = v.WorldToClip.Inv()
	v.WorldToShadow = toVulkan.Mul4(mgl32.Ortho(-30, 30, -12, 22, -90, 40)).Mul4(mgl32.LookAtV(v.ToSun, mgl32.Vec3{}, up))
}

func (s *scene) buildTemple() {
	const floor, columns, fronds = 0.6, 10, 7
	s.place(stepsMesh, marble, mgl32.Ident4(), 7.5)
	s.place(beamMesh, marble, mgl32.Translate3D(0, floor+columnHeight, 0), 6.2)
	s.placeBall(gold, orb, 0.6)
	for i := range columns {
		s.place(columnMesh, marble, mgl32.Translate3D(onCircle(ringRadius, (float32(i)+0.6)/columns, floor).Elem()), 5.2)
	}
	for i := range fronds {
		turn := float32(i) / fronds
		s.place(frondMesh, jade, mgl32.HomogRotate3DY(2*math.Pi*turn).Mul4(mgl32.Translate3D(0, floor, 0.4)), frondLength)
		s.bend(turn)
	}
	s.view.Lamps[common.MaxLamps-1] = common.Lamp{Position: orb, Color: mgl32.Vec3{15, 8, 2.2}}
	for i := range common.MaxLamps - 1 {
		foot := onCircle(8.2, (float32(i)+0.55)/(common.MaxLamps-1), 0)
		s.place(columnMesh, marble, mgl32.Translate3D(foot.Elem()).Mul4(mgl32.Scale3D(0.4, 0.18, 0.4)), 1)
		s.view.Lamps[i] = common.Lamp{Position: foot.Add(mgl32.Vec3{0, 1.12, 0}), Color: mgl32.Vec3{3.6, 2, 0.8}}
		s.placeBall(flame, s.view.Lamps[i].Position, 0.14)
	}
}

// bend adds the joints of one frond, which leans out and then curls.
func (s *scene) bend(phase float32) {
	const bone = float32(frondLength) / (frondJoints - 1)
	pose := mgl32.HomogRotate3DX(0.3)
	for i := range frondJoints {
		s.joints = append(s.joints, pose.Mul4(mgl32.Translate3D(0, -bone*float32(i), 0)))
		t := float32(i) / (frondJoints - 1)
		curl := -0.06 + (1.1+0.5*phase)*t*t
		pose = pose.Mul4(mgl32.Translate3D(0, bone, 0)).Mul4(mgl32.HomogRotate3DX(curl)).Mul4(mgl32.HomogRotate3DZ(0.04))
	}
}

func (s *scene) place(mesh, material uint32, toWorld mgl32.Mat4, radius float32) {
	s.objects = append(s.objects, common.Object{
		ToWorld: toWorld, Bounds: toWorld.Col(3).Vec3().Vec4(radius), Mesh: mesh, Material: material, FirstJoint: uint32(len(s.joints)),
	})
}

func (s *scene) placeBall(material uint32, at mgl32.Vec3, radius float32) {
	s.place(ballMesh, material, mgl32.Translate3D(at.Elem()).Mul4(mgl32.Scale3D(radius, radius, radius)), radius)
}

func onCircle(radius, turns, height float32) mgl32.Vec3 {
	return mgl32.Rotate3DY(2 * math.Pi * turns).Mul3x1(mgl32.Vec3{0, height, radius})
}
