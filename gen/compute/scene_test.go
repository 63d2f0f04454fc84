package compute

import (
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

// raySource sends ray i down the z axis at x = 10 i, and reports what it meets.
const raySource = `
RaytracingAccelerationStructure scene : register(t0);
struct Hit { uint status, instance, id, hitGroup, geometry, primitive, front, candidates; float t, u, v, objectX, shift, shiftBack; };
RWStructuredBuffer<Hit> hits : register(u1);
[numthreads(1, 1, 1)] void main(uint i : SV_DispatchThreadID) {
	RayDesc ray = {float3(10.0 * i + 0.25, 0.5, 4), 0, float3(0, 0, -1), 100};
	RayQuery<RAY_FLAG_NONE> q;
	q.TraceRayInline(scene, i >= 6 ? RAY_FLAG_CULL_FRONT_FACING_TRIANGLES : 0, 1, ray);
	Hit h = (Hit)0;
	while (q.Proceed()) {
		h.candidates++;
		if (q.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE) q.CommitProceduralPrimitiveHit(q.CandidateProceduralPrimitiveNonOpaque() ? 1 : 3);
		else if (q.CandidateTriangleRayT() == 4) q.CommitNonOpaqueTriangleHit();
	}
	h.status = q.CommittedStatus();
	if (h.status != COMMITTED_NOTHING) {
		h.instance = q.CommittedInstanceIndex(); h.id = q.CommittedInstanceID(); h.hitGroup = q.CommittedInstanceContributionToHitGroupIndex();
		h.geometry = q.CommittedGeometryIndex(); h.primitive = q.CommittedPrimitiveIndex(); h.t = q.CommittedRayT();
		h.objectX = q.CommittedObjectRayOrigin().x;
		h.shift = q.CommittedObjectToWorld3x4()[0][3]; h.shiftBack = q.CommittedWorldToObject4x3()[3][0];
	}
	if (h.status == COMMITTED_TRIANGLE_HIT) {
		h.u = q.CommittedTriangleBarycentrics().x; h.v = q.CommittedTriangleBarycentrics().y; h.front = q.CommittedTriangleFrontFace();
	}
	hits[i] = h;
}`

type hit struct {
	status, instance, id, hitGroup, geometry, primitive, front, candidates uint32
	t, u, v, objectX, shift, shiftBack                                     float32
}

var unitTriangle = Geometry{Vertices: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}

func TestRayQueries(t *testing.T) {
	options := &compiler.Options{Target: compiler.Vulkan1_2, HLSLVersion: compiler.HLSL2021}
	result, err := compiler.Compile(options, compiler.Source{Name: "rays.comp.hlsl", Text: []byte(raySource)})
	ok(t, err)
	kernel, err := Load(bytesOf(result.SPIRV), "")
	ok(t, err)
	d := open(t, kernel)
	d.mapping = false

	far := [][3]float32{{0, 9, 0}, {1, 9, 0}, {0, 10, 0}}
	meshes := []Mesh{
		{unitTriangle},
		{{Vertices: far}, {Vertices: append(far, unitTriangle.Vertices...), Indices: []uint32{0, 1, 2, 3, 5, 4}, NonOpaque: true}},
		{{Boxes: [][2][3]float32{{{0, 0, 0}, {1, 1, 1}}}}},
	}
	at := func(x float32) [3][4]float32 { return [3][4]float32{{1, 0, 0, x}, {1: 1}, {2: 1}} }
	scene, err := NewScene(t.Context(), d, meshes, []Instance{
		{ID: 1<<24 - 1, HitGroup: 7},
		{Mesh: 1, Transform: at(10)},
		{Mesh: 2, Transform: at(20)},
		{Transform: at(30), Hidden: 1},
		{Transform: at(40), Hidden: 0xfe, FlipFacing: true},
		{Transform: at(60)},
		{Transform: at(70), TwoSided: true},
	})
	ok(t, err)
	hits := zeros[hit](t, d, 8)
	args := Args{BindName("scene", scene), BindName("hits", hits)}
	ok(t, kernel.Run(t.Context(), d, args, hits.Len(), 1, 1))
	holds(t, hits,
		hit{1, 0, 1<<24 - 1, 7, 0, 0, 1, 0, 4, 0.25, 0.5, 0.25, 0, 0},
		hit{1, 1, 0, 0, 1, 1, 0, 1, 4, 0.5, 0.25, 0.25, 10, -10},
		hit{2, 2, 0, 0, 0, 0, 0, 1, 3, 0, 0, 0.25, 20, -20},
		hit{}, // hidden
		hit{1, 4, 0, 0, 0, 0, 0, 0, 4, 0.25, 0.5, 0.25, 40, -40},
		hit{}, // nothing is there
		hit{}, // culled
		hit{1, 6, 0, 0, 0, 0, 1, 0, 4, 0.25, 0.5, 0.25, 70, -70},
	)

	empty, err := NewScene(t.Context(), d, nil, nil)
	ok(t, err)
	ok(t, kernel.Run(t.Context(), d, Args{BindName("scene", empty), args[1]}, hits.Len(), 1, 1))
	holds(t, hits, make([]hit, 8)...)

	run := func(args ...Arg) error { return kernel.Run(t.Context(), d, args, 1, 1, 1) }
	fails(t, run(args[0], BindName("hits", scene)), nil, "a scene is given, but the shader declares a storage buffer")
	fails(t, run(BindName("scene", hits), args[1]), nil, "a buffer is given")
	fails(t, run(BindName("scene", (*Scene)(nil)), args[1]), nil, "the scene is nil")
	scene.Close()
	fails(t, run(args...), ErrClosed, "scene")
}

func TestBadScenes(t *testing.T) {
	d := open(t, Needs{})
	box := Geometry{Boxes: [][2][3]float32{{{0, 0, 0}, {1, 1, 1}}}}
	for _, test := range []struct {
		mesh     Mesh
		instance Instance
		want     string
	}{
		{Mesh{unitTriangle}, Instance{}, "not opened for ray queries"},
		{nil, Instance{}, "mesh 0: it has no geometry"},
		{Mesh{{}}, Instance{}, "mesh 0: geometry 0: it is empty"},
		{Mesh{unitTriangle, box}, Instance{}, "both triangles and boxes"},
		{Mesh{{Vertices: unitTriangle.Vertices, Boxes: box.Boxes}}, Instance{}, "both triangles and boxes"},
		{Mesh{{Vertices: unitTriangle.Vertices[:2]}}, Instance{}, "fewer than three corners"},
		{Mesh{{Vertices: unitTriangle.Vertices, Indices: []uint32{0, 1, 3}}}, Instance{}, "the index 3, and 3 vertices"},
		{Mesh{{Boxes: [][2][3]float32{{{0, 2, 0}, {1, 1, 1}}}}}, Instance{}, "box 0 ends before it starts"},
		{Mesh{box}, Instance{Mesh: 1}, "instance 0: it is of mesh 1, and there are 1"},
		{Mesh{box}, Instance{HitGroup: 1 << 24}, "24 bits"},
		{Mesh{box}, Instance{Transform: [3][4]float32{{1, 2, 3}, {2, 4, 6}, {0, 0, 1}}}, "no inverse"},
	} {
		_, err := NewScene(t.Context(), d, []Mesh{test.mesh}, []Instance{test.instance})
		fails(t, err, nil, test.want)
	}
}
