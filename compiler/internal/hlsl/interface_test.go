package hlsl_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

// Each of these is a shader that glslang refuses, or gives a wrong interface.
// Its module must be valid and hold the instructions that are listed, where a
// name after % stands for the id that has this OpName, and _ for any operand.
var interfaces = []struct {
	name, text string
	want       []string
}{
	{"push_constants.frag", `
		struct Push { float a; float3 b; [[vk::offset(32)]] row_major float2x2 m; };
		[[vk::push_constant]] Push push;
		float4 main() : SV_Target { return push.b.x + push.m._11; }`,
		[]string{
			"%push = OpVariable _ PushConstant", "OpMemberDecorate %Push 1 Offset 4", "OpMemberDecorate %Push 2 Offset 32",
			"OpMemberDecorate %Push 2 ColMajor",
		}},
	{"locations.vert", `
		struct Output { float4 at : SV_Position; float free : A; [[vk::location(0)]] float2 list[2] : B; bool on : C; };
		Output main(float a : SV_ClipDistance0, float b : SV_CullDistance0) { return (Output)(a + b); }`,
		[]string{
			"OpDecorate %@entryPointOutput.list[0] Location 0", "OpDecorate %@entryPointOutput.list[1] Location 1",
			"OpDecorate %@entryPointOutput.free Location 2", "OpDecorate %@entryPointOutput.on Location 3", "OpDecorate %b Location 1",
		}},
	{"statics.frag", `
		static float4 unset; void set(float x) { if (x > 0) unset = x; }
		float4 main(float x : X) : SV_Target { set(x); return unset; }`,
		[]string{"%unset = OpVariable _ Private _"}},
	{"system_values.frag", `
		void main(uint rate : SV_ShadingRate, float2 at : SV_Position, uint front : SV_IsFrontFace, uint mask : SV_Coverage,
			float index : SV_SampleIndex, out uint stencil : SV_StencilRef) { stencil = rate + at.x + front + mask + index; }`,
		[]string{"OpDecorate _ BuiltIn ShadingRateKHR", "OpDecorate _ BuiltIn FragStencilRefEXT", "OpDecorate _ BuiltIn SampleMask"}},
	{"mixed_struct.frag", `
		struct Material { Texture2D albedo; float4 tint; SamplerState state; };
		Material material : register(t3, space1);
		float4 main() : SV_Target { return material.albedo.Sample(material.state, 0) * material.tint; }`,
		[]string{
			"OpDecorate %material.albedo Binding 3", "OpDecorate %material.state Binding 4", "OpDecorate %material.state DescriptorSet 1",
			`OpMemberName %$Global 0 "material.tint"`,
		}},
	{"bindless.frag", `
		Texture2D textures[] : register(t1); SamplerState state;
		float4 main(uint i : I) : SV_Target {
			uint status;
			float4 color = textures[NonUniformResourceIndex(i)].Sample(state, 0.5, int2(0, 0), 2, status);
			return CheckAccessFullyMapped(status) ? color : 0.xxxx;
		}`,
		[]string{"_ = OpTypeRuntimeArray _", "OpDecorate _ NonUniform", "_ = OpImageSparseSampleImplicitLod _ _ _ ConstOffset|MinLod _ _"}},
	{"depth_and_color.frag", `
		Texture2D<float> depth; SamplerState plain; SamplerComparisonState compare;
		float4 main() : SV_Target { return depth.SampleCmp(compare, 0, 1) + depth.Sample(plain, 0); }`,
		[]string{"OpDecorate %depth Binding 0", "OpDecorate %plain Binding 1", "_ = OpImageSampleDrefImplicitLod _ _ _ _"}},
	{"packings.comp", `
		RWStructuredBuffer<float> tight; layout(std140) RWStructuredBuffer<float> wide; RWStructuredBuffer<uint> strides;
		void main() { uint n; tight.GetDimensions(n, strides[0]); wide.GetDimensions(n, strides[1]); }`,
		[]string{"_ = OpConstant _ 4", "_ = OpConstant _ 16"}},
	{"factors.tesc", `
		struct Point { float4 at : SV_Position; [[vk::location(2)]] float weights[2] : W; };
		void divide(OutputPatch<Point, 3> points, out float3 edges : SV_TessFactor, out float inside : SV_InsideTessFactor,
			out float area : AREA) { edges = inside = area = points[2].weights[1]; }
		[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("divide")]
		Point main(InputPatch<Point, 3> points, uint i : SV_OutputControlPointID) { return points[i]; }`,
		[]string{"OpDecorate %@entryPointOutput.weights[1] Location 3", "OpDecorate %area Patch", "OpDecorate %area Location 0"}},
	{"trace.rgen", `
		RaytracingAccelerationStructure scene; RWTexture2D<float4> image;
		struct Payload { float3 color; }; struct Job { uint index; };
		[shader("raygeneration")] void main() {
			RayDesc ray = { 0, 0, 0, 0.01, 0, 0, 1, 100 };
			Payload payload; Job job = { DispatchRaysDimensions().x };
			TraceRay(scene, RAY_FLAG_FORCE_OPAQUE, 0xff, 0, 1, 0, ray, payload);
			CallShader(1, job);
			image[DispatchRaysIndex().xy] = float4(payload.color, job.index);
		}`,
		[]string{"OpTraceRayKHR _ _ _ _ _ _ _ _ _ _ %@Payload", "OpExecuteCallableKHR _ %@Job", "OpDecorate _ BuiltIn LaunchIdKHR"}},
	{"alpha.rahit", `
		struct Payload { float distance; }; struct Record { float cutoff; };
		[[vk::shader_record_ext]] ConstantBuffer<Record> record;
		void main(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
			payload.distance = mul(ObjectToWorld3x4(), float4(ObjectRayOrigin(), RayTCurrent())).x + InstanceID() + HitKind();
			if (hit.barycentrics.x < record.cutoff) IgnoreHit();
			AcceptHitAndEndSearch();
		}`,
		[]string{
			"%payload = OpVariable _ IncomingRayPayloadKHR", "%hit = OpVariable _ HitAttributeKHR", "%record = OpVariable _ ShaderRecordBufferKHR",
			"OpIgnoreIntersectionKHR", "OpTerminateRayKHR", "OpDecorate _ BuiltIn InstanceCustomIndexKHR",
		}},
	{"sphere.rint", `
		struct Hit { float3 normal; };
		void main() { Hit hit = { WorldRayDirection() }; ReportHit(RayTMin() + PrimitiveIndex() + InstanceIndex(), 0, hit); }`,
		[]string{"%@Hit = OpVariable _ HitAttributeKHR", "_ = OpReportIntersectionKHR _ _ _"}},
}

var opName = regexp.MustCompile(`OpName (%\d+) "(.*)"`)

func TestInterfaces(t *testing.T) {
	for _, c := range interfaces {
		t.Run(c.name, func(t *testing.T) {
			result, err := compile(c.name+".hlsl", c.text)
			if err != nil {
				t.Fatal(err)
			}
			checkInstructions(t, result.SPIRV, c.want)
		})
	}
}

func checkInstructions(t *testing.T, module []uint32, wanted []string) {
	t.Helper()
	reftest.Validate(t, module, "vulkan1.2")
	listing := reftest.Disassemble(t, module)
	ids := map[string][]string{}
	for _, m := range opName.FindAllStringSubmatch(listing, -1) {
		ids["%"+m[2]] = append(ids["%"+m[2]], m[1])
	}
	for _, want := range wanted {
		want, absent := strings.CutPrefix(want, "!")
		words := strings.Fields(want)
		for i, word := range words {
			if words[i] = regexp.QuoteMeta(word); word == "_" {
				words[i] = `\S+`
			} else if ids[word] != nil {
				words[i] = "(" + strings.Join(ids[word], "|") + ")"
			}
		}
		if absent == regexp.MustCompile(`(?m)^\s*`+strings.Join(words, " ")+`$`).MatchString(listing) {
			t.Errorf("%s: present is %t in:\n%s", want, absent, listing)
		}
	}
}

// Lowering may spell an operand out several times, but must evaluate it once.
func TestOperandsAreEvaluatedOnce(t *testing.T) {
	for _, statement := range []string{
		"sink[0] = texels[0][next()] = 1", "sink[0] = texels[0][next()]++", "sincos(texels[0].x, texels[0].x, sink[0])",
	} {
		result, err := compile("a.comp.hlsl", `RWBuffer<float4> texels; RWStructuredBuffer<float> sink;
			int next() { return sink[1]++; } void main() { `+statement+"; }")
		if err != nil {
			t.Fatal(err)
		}
		listing := reftest.Disassemble(t, result.SPIRV)
		if strings.Count(listing, "OpFunctionCall") > 1 || regexp.MustCompile(`(?s)OpImageWrite.*OpImageRead`).MatchString(listing) {
			t.Errorf("%s evaluates an operand again:\n%s", statement, listing)
		}
	}
}
