package hlsl_test

import (
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

// The example of DXC's manual, under "Memory layout rules".
const layoutExample = `
	struct S { float3 f; };
	struct T { float a; float3 b; S c; float2x3 d; row_major float2x3 e; int f[3]; float2 g[2]; };
	ConstantBuffer<T> constants; RWStructuredBuffer<T> list;
	[numthreads(1, 1, 1)] void main() { list[0].a = constants.a; }`

func offsets(constants, list string) (want []string) {
	for record, numbers := range map[string]string{"%constants": constants, "%T": list} {
		for i, offset := range strings.Fields(numbers) {
			want = append(want, "OpMemberDecorate "+record+" "+string(rune('0'+i))+" Offset "+offset)
		}
	}
	return want
}

func shift(class byte, space, base int) compiler.RegisterShift {
	return compiler.RegisterShift{Class: class, Space: space, Base: base}
}

func bindings(pairs ...string) (want []string) {
	for _, pair := range pairs {
		name, place, _ := strings.Cut(pair, " ")
		set, binding, _ := strings.Cut(place, ".")
		want = append(want, "OpDecorate %"+name+" DescriptorSet "+set, "OpDecorate %"+name+" Binding "+binding)
	}
	return want
}

const bindingExample = `
	SamplerState free; Texture2D texture : register(t0); [[vk::binding(2)]] RWBuffer<int> stated : register(u7);
	Texture2D unused; float scale; AppendStructuredBuffer<int> queue : register(space1); RWStructuredBuffer<int> counted;
	Texture2D last : register(t1, space1);
	float4 main() : SV_Target {
		queue.Append(stated[0] + counted.IncrementCounter() + counted[0]);
		return texture.Sample(free, 0) * scale + last[int2(0, 0)];
	}`

// These are like interfaces, in DXC's dialect. A line that starts with ! must not be there.
var dxcInterfaces = []struct {
	name    string
	options compiler.DXCOptions
	text    string
	want    []string
}{
	{"relaxed.comp", compiler.DXCOptions{}, layoutExample, offsets("0 4 16 32 80 112 160", "0 4 16 32 64 96 112")},
	{"directx.comp", compiler.DXCOptions{Layout: compiler.DirectXLayout}, layoutExample, offsets("0 4 16 32 80 112 160", "0 4 16 28 52 76 88")},
	{"opengl.comp", compiler.DXCOptions{Layout: compiler.OpenGLLayout}, layoutExample, offsets("0 16 32 48 96 128 176", "0 16 32 48 80 112 128")},
	{"scalar.comp", compiler.DXCOptions{Layout: compiler.ScalarLayout}, layoutExample, offsets("0 4 16 28 52 76 88", "0 4 16 28 52 76 88")},
	{"registers.comp", compiler.DXCOptions{Layout: compiler.DirectXLayout, RowMajor: true}, `
		struct Base { float a; }; struct Derived : Base { float b; float3 c; };
		cbuffer Scene { float first; Derived d; float after; double wide[2]; float last; float4x4 m; };
		RWBuffer<float> o; [numthreads(1, 1, 1)] void main() { o[0] = d.b; }`,
		[]string{
			"OpMemberDecorate %Scene 1 Offset 16", "OpMemberDecorate %Derived 1 Offset 4", "OpMemberDecorate %Derived 2 Offset 16",
			"OpMemberDecorate %Scene 2 Offset 44", "OpMemberDecorate %Scene 4 Offset 72", "OpMemberDecorate %Scene 5 ColMajor",
		}},
	{"straddle.comp", compiler.DXCOptions{}, `
		struct Inner { float a; float2 b; }; struct Outer { float2 first; Inner inner; };
		RWStructuredBuffer<Outer> o; [numthreads(1, 1, 1)] void main() { o[0].inner.b = 1; }`,
		[]string{"OpMemberDecorate %Inner 1 Offset 4", "OpMemberDecorate %Outer 1 Offset 16"}},

	{"bindings.frag", compiler.DXCOptions{}, bindingExample,
		append(bindings("free 0.1", "texture 0.0", "stated 0.2", "queue 1.0", "queue@count 1.2", "counted 0.5", "counted@count 0.6", "last 1.1"), `!OpName _ "unused"`)},
	{"shifts.frag", compiler.DXCOptions{Shifts: []compiler.RegisterShift{shift('t', compiler.AllSpaces, 10), shift('t', 1, 20), shift('u', 0, 30)}}, bindingExample,
		bindings("free 0.0", "texture 0.10", "stated 0.2", "last 1.21", "counted 0.4")},
	{"auto_shifts.frag", compiler.DXCOptions{Shifts: []compiler.RegisterShift{shift('s', 0, 10), shift('u', 0, 30)}, ShiftUnregistered: true}, bindingExample,
		bindings("free 0.10", "counted 0.30")},
	{"named_registers.frag", compiler.DXCOptions{Registers: []compiler.RegisterBinding{{Class: 't', Number: 1, Space: 2, To: compiler.Binding{Set: 3, Binding: 4}}}}, `
		Texture2D t : register(t1, space2); float4 main() : SV_Target { return t[int2(0, 0)]; }`, bindings("t 3.4")},
	{"heaps.frag", compiler.DXCOptions{}, `
		cbuffer Push : register(b0) { uint i; }; struct Tint { float4 color; };
		float4 main(float2 uv : UV) : SV_Target {
			Texture2D t = ResourceDescriptorHeap[NonUniformResourceIndex(uv.x)];
			RWStructuredBuffer<int> list = ResourceDescriptorHeap[i];
			ConstantBuffer<Tint> tint = ResourceDescriptorHeap[2];
			return t.Sample(SamplerDescriptorHeap[i], uv) * tint.color * list.IncrementCounter();
		}`,
		append(bindings("ResourceDescriptorHeap 0.1", "SamplerDescriptorHeap 0.2", "ResourceDescriptorHeap@count 0.3"), "OpDecorate _ NonUniform")},
	{"uniform_const.frag", compiler.DXCOptions{}, `const float scale = 2; float main() : SV_Target { return scale; }`,
		[]string{`OpMemberName %$Global 0 "scale"`}},

	{"semantics.vert", compiler.DXCOptions{AlphabeticalLocations: true, ZeroBaseVertex: true, Reflect: true}, `
		struct Inner { float a : Z; float b : Y; }; struct Out { float4 at : SV_Position; float c : C; Inner inner : B; float list[2] : A; };
		Out main(uint id : SV_VertexID) { return (Out)id; }`,
		[]string{
			"OpDecorate %@entryPointOutput.list Location 0", "OpDecorate %@entryPointOutput.inner.b Location 3", "OpDecorate %@entryPointOutput.c Location 4",
			`OpDecorateString %@entryPointOutput.inner.b UserSemantic "B1"`, "OpDecorate _ BuiltIn BaseVertex",
		}},
	{"doubles.vert", compiler.DXCOptions{}, `float4 main(double3 a : A, double2x4 b : B, float c : C) : SV_Position { return a.x + b._11 + c; }`,
		[]string{"OpDecorate %b Location 2", "OpDecorate %c Location 6"}},
	{"numbers.frag", compiler.DXCOptions{}, `float main(float a : A) : SV_Target { return min(a, 1); }`, []string{"_ = OpExtInst _ _ NMin _ _"}},
	{"finite.frag", compiler.DXCOptions{FiniteMath: true}, `float main(float a : A) : SV_Target { return min(a, 1); }`, []string{"_ = OpExtInst _ _ FMin _ _"}},
	{"pixels.frag", compiler.DXCOptions{DirectXPositionW: true, StrictMath: true}, `
		RasterizerOrderedTexture2D<float4> blend; struct In { nointerpolation float3 color : COLOR; float4 at : SV_Position; };
		[[vk::ext_extension("SPV_EXT_shader_stencil_export"), vk::ext_capability(5013), vk::ext_builtin_output(5014)]] static int stencil;
		[[vk::early_and_late_tests, vk::spvexecutionmode(5027)]]
		float4 main(In i, noperspective float3 weights : SV_Barycentrics) : SV_Target {
			blend[i.at.xy] += i.at.w;
			stencil = IsHelperLane();
			min16float coarse = i.color.x;
			return float4(GetAttributeAtVertex(i.color, 2) * weights, coarse * coarse);
		}`,
		[]string{
			"OpBeginInvocationInterlockEXT", "OpExecutionMode _ PixelInterlockOrderedEXT", "OpDecorate %i.color PerVertexKHR", "_ = OpFDiv _ _ _",
			"OpDecorate _ BuiltIn BaryCoordNoPerspKHR", "OpDecorate %stencil BuiltIn FragStencilRefEXT", "OpDecorate _ NoContraction",
			"OpDecorate _ RelaxedPrecision", "OpExecutionMode _ EarlyAndLateFragmentTestsAMD",
		}},
	{"textures.comp", compiler.DXCOptions{}, `
		Texture2D<float> depth; TextureCubeArray<float> cubes; SamplerComparisonState compare; vk::SampledTexture2D<float4> pair;
		RWTexture2D<uint64_t> wide; Buffer<bool> flags; RWBuffer<float3> o;
		[numthreads(4, 4, 1)] void main(uint2 id : SV_DispatchThreadID) {
			o[0] = depth.SampleCmpBias(compare, 0, 1, 2) + depth.SampleCmpGrad(compare, 0, 1, 2, 3) + cubes.SampleCmpBias(compare, 0, 1, 2) +
				cubes.SampleCmpGrad(compare, 0, 1, 2, 3) + pair.Sample(0).x + pair[id].x + flags[0] + ddx(id.x);
			InterlockedMax(wide[id], 1);
		}`,
		[]string{"OpExecutionMode _ DerivativeGroupQuadsKHR", "_ = OpTypeImage _ 2D 0 0 0 2 R64ui", "_ = OpTypeImage _ Buffer 0 0 0 2 Unknown"}},
	{"pointers.comp", compiler.DXCOptions{}, `
		typedef struct Node Link; typedef vk::BufferPointer<Link> Pointer;
		struct Node { float4 value; uint low : 4; uint high : 4; Pointer next; void clear() { value = 0; } };
		struct Push { Pointer first; uint64_t address; }; [[vk::push_constant]] Push push;
		Pointer next(Pointer p) { return p.Get().next; }
		[numthreads(1, 1, 1)] void main() {
			for (Pointer p = push.first; (uint64_t)p != 0; p = next(p)) { p.Get().clear(); p.Get().high++; }
			InterlockedAdd(vk::reinterpret_pointer_cast<uint>(push.first).Get(), 1);
			Node n = vk::BufferPointer<Node, 16>(push.address).Get();
			vk::RawBufferStore(push.address, n.value + vk::RawBufferLoad<float4>(push.address + 16, 16) + vk::RawBufferLoad(vk::ReadClock(vk::SubgroupScope)));
		}`,
		[]string{"OpMemberDecorate %Node 2 Offset 24", "_ = OpLoad _ _ Aligned 16", "OpStore _ _ Aligned 4", "_ = OpReadClockKHR _ _"}},
	{"queries.frag", compiler.DXCOptions{}, `
		RaytracingAccelerationStructure scene; typedef RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> Query;
		void finish(inout Query q) { while (q.Proceed()) q.CommitNonOpaqueTriangleHit(); }
		float3 main(float3 at : AT) : SV_Target {
			Query q; RayDesc ray = { at, 0, at, 1 };
			q.TraceRayInline(scene, RAY_FLAG_CULL_OPAQUE, 0xff, ray);
			finish(q);
			return q.CommittedStatus() == COMMITTED_TRIANGLE_HIT ? mul(q.CommittedObjectToWorld3x4(), q.CommittedRayT().xxxx) : q.WorldRayOrigin();
		}`,
		[]string{"OpCapability RayTraversalPrimitiveCullingKHR", "_ = OpConstant _ 576", "_ = OpTranspose _ _"}},
	{"meshlets.task", compiler.DXCOptions{}, `
		struct Job { uint items[4]; uint count; }; groupshared Job job;
		[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) { job.items[i] = i; InterlockedAdd(job.count, 1); DispatchMesh(job.count, 1, 1, job); }`,
		[]string{"%job = OpVariable _ TaskPayloadWorkgroupEXT", "OpEmitMeshTasksEXT _ _ _ %job"}},
	{"meshlets.mesh", compiler.DXCOptions{}, `
		struct Job { uint items[4]; }; struct Vertex { float4 at : SV_Position; float2 uv[2] : UV; float2 clip : SV_ClipDistance; };
		struct Face { bool culled : SV_CullPrimitive; uint layer : SV_RenderTargetArrayIndex; bool lit : LIT; };
		void fill(out Face f) { f = (Face)1; }
		[outputtopology("triangle")] [numthreads(3, 1, 1)]
		void main(uint i : SV_GroupIndex, in payload Job job, out vertices Vertex v[3], out indices uint3 corners[2], out primitives Face faces[2]) {
			SetMeshOutputCounts(3, 2);
			v[i] = (Vertex)job.items[i]; v[i].at.zw = 1; v[i].uv[i].y = 2; v[i].clip = 3; v[i].clip.y = 4;
			corners[i] = uint3(0, 1, 2); fill(faces[i]); faces[i].lit = i;
		}`,
		[]string{
			"OpExecutionMode _ OutputVertices 3", "OpExecutionMode _ OutputPrimitivesEXT 2", "OpDecorate %faces.lit PerPrimitiveEXT",
			"OpDecorate %faces.culled BuiltIn CullPrimitiveEXT", "OpDecorate %corners BuiltIn PrimitiveTriangleIndicesEXT", "OpDecorate %v.uv Location 0",
		}},
	{"reflected.comp", compiler.DXCOptions{Reflect: true, VulkanMemoryModel: true}, `
		AppendStructuredBuffer<uint> queues[2][2];
		[numthreads(1, 1, 1)] void main() { queues[1][0].Append(1); DeviceMemoryBarrier(); AllMemoryBarrierWithGroupSync(); }`,
		[]string{"OpDecorateId _ CounterBuffer _", "_ = OpConstant _ 5"}},
	{"chosen.frag", compiler.DXCOptions{}, `
		Texture2D maps[][2]; SamplerState state;
		float4 main(int i : I, uint j : J) : SV_Target {
			Texture2D map = maps[0][j];
			if (i > 0) map = select(j > 0, maps[NonUniformResourceIndex(i)][1], map);
			return map.Sample(state, 0);
		}`,
		[]string{"OpCapability SampledImageArrayNonUniformIndexing"}},
	{"flattened.comp", compiler.DXCOptions{FlattenArrays: true}, `
		Texture2D maps[2][2] : register(t4); RWBuffer<float4> o[2];
		[numthreads(1, 1, 1)] void main() { for (int i = 0; i < 2; i++) o[i][0] = maps[1][i].Load(0); }`,
		bindings("maps[1][0] 0.6", "maps[1][1] 0.7", "o[0] 0.0", "o[1] 0.1")},
	{"vertices.frag", compiler.DXCOptions{}, `
		struct Input { nointerpolation float2 a : A; nointerpolation float b[2] : B; float c : C; };
		template<typename T> T edge(T x) { return GetAttributeAtVertex(x, 2) - x; }
		float sum(Input v, uint i) { return edge(v.a).y + edge(v.b[1]) + GetAttributeAtVertex(v.a[i], i) + v.c; }
		float4 main(Input v, uint i : I) : SV_Target { return sum(v, i); }`,
		[]string{"OpDecorate %v.a PerVertexKHR", "OpDecorate %v.b PerVertexKHR", "!OpDecorate %v.c PerVertexKHR"}},
	{"patches.tesc", compiler.DXCOptions{}, `
		struct Point { float4 at : SV_Position; float clip : SV_ClipDistance; bool on : ON; }; RWStructuredBuffer<uint> runs;
		void factors(InputPatch<Point, 2> given, OutputPatch<Point, 2> made, out float e[2] : SV_TessFactor) { e[0] = given[1].at.y; e[1] = made[1].clip + made[0].on; }
		[domain("isoline")] [partitioning("pow2")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("factors")]
		Point main() { return (Point)runs[0]++; }`,
		[]string{"OpExecutionMode _ SpacingEqual", "OpDecorate %given.at BuiltIn Position", "_ = OpAccessChain _ %@entryPointOutput.on _", "_ = OpINotEqual _ _ _"}},
	{"library", compiler.DXCOptions{Library: true}, `
		struct Node { vk::BufferPointer<Node> next; }; struct Payload { float3 color; }; RWStructuredBuffer<Payload> results; RaytracingAccelerationStructure scene;
		#if __SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY
		[shader("raygeneration")] void trace() { Payload p; TraceRay(scene, 0, 0xff, 0, 0, 0, (RayDesc)0, p); results[0] = p; }
		[shader("miss")] void sky(inout Payload p) { switch ((uint64_t)results[1].color.x) { case 1: p.color = 1; } }
		[shader("compute")] [numthreads(2, 1, 1)] void clear() { results[0].color = (uint64_t)vk::BufferPointer<Node>(0).Get().next; }
		#endif`,
		[]string{`OpEntryPoint RayGenerationKHR _ "trace" _ _ _`, `OpEntryPoint MissKHR _ "sky" _ _`, `OpEntryPoint GLCompute _ "clear" %results`}},
}

func TestDXCInterfaces(t *testing.T) {
	for _, c := range dxcInterfaces {
		t.Run(c.name, func(t *testing.T) {
			options := &compiler.Options{Target: compiler.Vulkan1_2, HLSLVersion: compiler.HLSL2021, DXC: &c.options}
			result, err := compiler.Compile(options, compiler.Source{Name: c.name + ".hlsl", Text: []byte(c.text)})
			must(t, err)
			checkInstructions(t, result.SPIRV, c.want)
		})
	}
}

func TestOnlyAllowedExtensionsAreUsed(t *testing.T) {
	src := compiler.Source{Name: "a.frag.hlsl", Text: []byte("uint main() : SV_StencilRef { return 1; }")}
	for allowed, refused := range map[string]bool{"KHR": true, "SPV_EXT_shader_stencil_export": false} {
		_, err := compiler.Compile(&compiler.Options{HLSLVersion: compiler.HLSL2021, DXC: &compiler.DXCOptions{Extensions: []string{allowed}}}, src)
		if refused != (err != nil && strings.Contains(err.Error(), "-fspv-extension=SPV_EXT_shader_stencil_export")) {
			t.Errorf("with %s: %v", allowed, err)
		}
	}
}

func TestHalfDerivativesNeedNoExtension(t *testing.T) {
	options := &compiler.Options{Target: compiler.Vulkan1_2, HLSLVersion: compiler.HLSL2021, Native16: true}
	text := "half2 main(half2x2 m : M) : SV_Target { return ddx(m)[0] + ddy_fine(m[1]) + fwidth(m._11); }"
	result, err := compiler.Compile(options, compiler.Source{Name: "a.frag.hlsl", Text: []byte(text)})
	must(t, err)
	checkInstructions(t, result.SPIRV, []string{"_ = OpFwidth _ _", "!OpExtension _"})
}
