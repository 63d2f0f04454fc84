package compiler_test

// These tests hold the compiler to the specifications, mostly where glslang is
// wrong. docs/glsl.md gives the rule behind each.

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const withExtensions = `#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shared_memory_block : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_samplerless_texture_functions : require
`

const (
	withExplicitTypes = "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
	withMatrices      = "#extension GL_KHR_cooperative_matrix : require\n" + withExplicitTypes
)

// A built is a module, for asking about its instructions.
type built struct{ *spirv.Module }

// build compiles a shader for Vulkan 1.3. Where spirv-val is installed, the module must pass it.
func build(t *testing.T, name, text string) built {
	t.Helper()
	if !strings.HasSuffix(name, ".hlsl") {
		text = withExtensions + text
	}
	words := mustCompile(t, &compiler.Options{Target: compiler.Vulkan1_3, AutoBindings: true}, sourceOf(name, text))
	if reftest.Has(t, "spirv-val") {
		reftest.Validate(t, words, "vulkan1.3")
	}
	m, err := spirv.Parse(words)
	if err != nil {
		t.Fatal(err)
	}
	return built{m}
}

func (m built) all(op spirv.Op) []spirv.Instruction {
	return slices.DeleteFunc(slices.Clone(m.Instructions), func(in spirv.Instruction) bool { return in.Op != op })
}

func (m built) definition(id uint32) spirv.Instruction {
	return m.Instructions[slices.IndexFunc(m.Instructions, func(in spirv.Instruction) bool { return in.Result == id })]
}

// named returns the ids of that name.
func (m built) named(name string) (ids []uint32) {
	for _, in := range m.all(spirv.OpName) {
		if text, _ := spirv.DecodeString(in.Operands[1:]); text == name {
			ids = append(ids, in.Operands[0])
		}
	}
	return ids
}

func (m built) decorated(d spirv.Decoration) (ids []uint32) {
	for _, in := range m.all(spirv.OpDecorate) {
		if in.Operands[1] == uint32(d) {
			ids = append(ids, in.Operands[0])
		}
	}
	return ids
}

func (m built) declares(c spirv.Capability) bool {
	return slices.ContainsFunc(m.all(spirv.OpCapability), func(in spirv.Instruction) bool { return in.Operands[0] == uint32(c) })
}

// offsets returns those of the members of the structs of that name.
func (m built) offsets(name string) (offsets []uint32) {
	for _, in := range m.all(spirv.OpMemberDecorate) {
		if slices.Contains(m.named(name), in.Operands[0]) && in.Operands[2] == uint32(spirv.DecorationOffset) {
			offsets = append(offsets, in.Operands[3])
		}
	}
	return offsets
}

func TestOffsets(t *testing.T) {
	const head = "layout(constant_id = 0) const int N = 3; layout(constant_id = 1) const bool WIDE = true; layout(local_size_x = 8, local_size_x_id = 2) in;" +
		"const int M = N + 1; const ivec2 PAIR = ivec2(N, M); struct S { float a[N * 4]; };"
	for declaration, want := range map[string][]uint32{
		"buffer B { float a[N * 4]; float b; };":                            {0, 48},
		"buffer B { float a[M]; float b; };":                                {0, 16},
		"buffer B { float a[M * M]; float b; };":                            {0, 64},
		"buffer B { float a[WIDE ? 5 : 2]; float b; };":                     {0, 20},
		"buffer B { float a[PAIR.y << 1]; float b; };":                      {0, 32},
		"buffer B { float a[uint(N) + gl_WorkGroupSize.x]; float b; };":     {0, 44},
		"buffer B { float a[N - 3]; float b; };":                            {0, 4}, // no length until it is specialized
		"buffer B { float a[N * bitCount(3)]; float b; };":                  {0, 24},
		"buffer B { float a[8 / (N - 3)]; float b; };":                      {0, 4},
		"buffer B { S s[2]; float b; };":                                    {0, 96},
		"uniform B { float a[N * 2]; float b; };":                           {0, 96},
		"buffer B { float a; layout(align = 16) float b; float c; };":       {0, 16, 20},
		"uniform B { float a; layout(align = 32) float b[2]; float c; };":   {0, 32, 64},
		"layout(align = 16) buffer B { float a, b; };":                      {0, 16},
		"layout(align = 32) uniform B { int a; layout(align = 8) int b; };": {0, 8},
		"buffer B { float a; layout(offset = 20, align = 8) float b; };":    {0, 24},

		"layout(scalar) buffer; buffer B { float a; layout(align = 8) vec3 b; float c; };":   {0, 8, 20},
		"layout(push_constant) uniform B { float a; layout(align = 16) float b; };":          {0, 16},
		"shared B { float a; layout(align = 16) float b; };":                                 {0, 16},
		"layout(buffer_reference) buffer B { int a; layout(align = 16) int b; }; B example;": {0, 16},
	} {
		if got := build(t, "a.comp", head+declaration+"void main() {}").offsets("B"); !slices.Equal(got, want) {
			t.Errorf("%s has the offsets %v, want %v", declaration, got, want)
		}
	}
}

func TestRelaxedVectorsDoNotStraddle(t *testing.T) {
	for members, want := range map[string][]uint32{
		"Fade fade; float2 at;":      {0, 4},
		"float4 at; Fade fade;":      {0, 4},
		"float2 at; Fade fade;":      {0, 8},
		"float2 at; Fade fade[3];":   {0, 8},
		"float2 at; Wrapped inner;":  {0, 8},
		"Fade a; float2 at; Fade b;": {0, 4, 0, 8},
	} {
		m := build(t, "a.comp.hlsl", "struct Fade { float rate; float2 range; }; struct Wrapped { Fade fade; }; struct Item { "+members+" };"+
			"RWStructuredBuffer<Item> items; [numthreads(1, 1, 1)] void main() { items[0] = items[1]; }")
		if got := m.offsets("Fade"); !slices.Equal(got, want) {
			t.Errorf("in %s Fade has the offsets %v, want %v", members, got, want)
		}
	}
}

func TestReferenceAlignment(t *testing.T) {
	for members, least := range map[string]int{
		"uint8_t a;": 1, "uint8_t a; float16_t b;": 2, "vec4 a;": 4, "bool a;": 4, "int a; dvec2 b[2];": 8, "Wide a;": 8, "R next;": 8,
	} {
		for _, align := range []int{1, 2, 4, 8} {
			text := fmt.Sprintf("struct Wide { uint64_t a; }; layout(buffer_reference) buffer R; layout(buffer_reference, buffer_reference_align = %d) buffer R { %s };", align, members)
			_, err := compiler.Check(nil, sourceOf("a.comp", withExtensions+withExplicitTypes+text))
			if refused := err != nil && strings.Contains(err.Error(), fmt.Sprint("at least ", least)); refused != (align < least) || !refused && err != nil {
				t.Errorf("%s with the alignment %d gives %v", members, align, err)
			}
		}
	}
}

func TestLengthIsAnInt(t *testing.T) {
	m := build(t, "a.comp", `layout(constant_id = 0) const uint N = 4u; shared float tile[N]; buffer B { bool o; };
		void take(float a[N]) {} void main() { float same[tile.length()]; take(same); int n = tile.length(); o = tile.length() - 5 < 0; }`)
	if !slices.ContainsFunc(m.all(spirv.OpSpecConstantOp), func(in spirv.Instruction) bool { return in.Operands[0] == uint32(spirv.OpSLessThan) }) {
		t.Error("the length is not compared as a signed number")
	}
}

func TestConstantValues(t *testing.T) {
	for expression, want := range map[string]float32{
		"float(float16_t(2049.0))":                   2048,
		"float(2051.0hf)":                            2050,
		"float(2049.0hf - 2048.0hf)":                 0,
		"float(2048.0hf + 1.0hf == 2048.0hf)":        1,
		"float(int(f16vec2(4097).y))":                4096,
		"float(bool(1e-10hf))":                       0,
		"float(isinf(300.0hf * 300.0hf))":            1,
		"float(length(f16vec2(2049.0hf, 0)))":        2048,
		"inverse(mat2(2, 0, 0, 4))[1][1]":            0.25,
		"inverse(mat2(1, 2, 3, 4))[0][1]":            1,
		"inverse(mat2(1, 2, 3, 4))[1][0]":            1.5,
		"(inverse(mat4(M3)) * mat4(M3))[2][2]":       1,
		"inverse(M3)[2][0]":                          -5,
		"determinant(M3)":                            1,
		"determinant(mat4(2))":                       16,
		"transpose(mat2x3(1,2,3,4,5,6))[2][1]":       6,
		"transpose(mat2x3(1,2,3,4,5,6))[1][0]":       2,
		"fma(2.0, 3.0, 4.0)":                         10,
		"ldexp(vec2(3), ivec2(1, 4)).y":              48,
		"mix(ivec2(1), ivec2(2), bvec2(0,1)).y":      2,
		"mix(false, true, true) ? 7 : 8":             7,
		"bitCount(-1) + bitCount(5u)":                34,
		"findLSB(0) * 10 + findLSB(8)":               -7,
		"findMSB(-1) * 10 + findMSB(-9)":             -7,
		"findMSB(0x80000000u)":                       31,
		"bitfieldExtract(0xF0, 4, 4)":                -1,
		"bitfieldExtract(0xF0u, 4, 4)":               15,
		"bitfieldExtract(0xF0, 4, 0)":                0,
		"bitfieldInsert(0xFF, 2, 4, 4)":              0x2F,
		"bitfieldReverse(0x40000000u)":               2,
		"packUnorm4x8(vec4(1, 0.2, -1, 0))":          0x33FF,
		"packSnorm2x16(vec2(-2, 0))":                 0x8001,
		"packHalf2x16(vec2(1, 0))":                   0x3C00,
		"packHalf2x16(vec2(0.3, 0))":                 0x34CD,
		"unpackUnorm2x16(0xFFFF0000u).y":             1,
		"unpackSnorm4x8(0x8000u).y":                  -1,
		"unpackHalf2x16(0xC0000000u).y":              -2,
		"unpackDouble2x32(1.0lf).y":                  0x3FF00000,
		"packDouble2x32(uvec2(0, 0x40000000))":       2,
		"unpack8(0x01FE0304).z":                      -2,
		"pack32(u16vec2(1, 2))":                      0x20001,
		"float16BitsToUint16(2.0hf)":                 0x4000,
		"dotEXT(ivec2(1, 2), uvec2(3, 4))":           11,
		"dotPacked4x8EXT(0x02FF, 0x0305u)":           1,
		"dotAccSatEXT(ivec2(-1 << 30), ivec2(4), 1)": math.MinInt32,
	} {
		m := build(t, "a.comp", withExplicitTypes+"#extension GL_EXT_integer_dot_product : require\n"+
			"const mat3 M3 = mat3(1, 2, 3, 0, 1, 4, 5, 6, 0); buffer B { float o; }; void main() { const float x = float("+expression+"); o = x; }")
		stored := m.definition(m.all(spirv.OpStore)[0].Operands[1])
		if stored.Op != spirv.OpConstant || math.Float32frombits(stored.Operands[0]) != want {
			t.Errorf("%s gives %v %v, want %v", expression, stored.Op, math.Float32frombits(stored.Operands[0]), want)
		}
	}
}

func TestBuiltInsFoldWhereConstantsStand(t *testing.T) {
	m := build(t, "a.frag", `layout(binding = bitCount(7)) buffer B { float a[findMSB(32)]; float b; }; uniform sampler2D s; float open[];
		void main() { switch (int(b)) { case findLSB(4): open[bitCount(3)] = textureGatherOffset(s, vec2(0), ivec2(bitCount(3)), findLSB(2)).x; } }`)
	if got, label := m.offsets("B"), m.all(spirv.OpSwitch)[0].Operands[2]; !slices.Equal(got, []uint32{0, 20}) || label != 2 {
		t.Errorf("the offsets are %v and the label is %d, want [0 20] and 2", got, label)
	}
	if len(m.all(spirv.OpBitCount)) > 0 {
		t.Error("a call was left unfolded")
	}
}

func TestPreciseReachesEveryOperation(t *testing.T) {
	const head = `precise buffer P { float kept; }; buffer B { float a, b, c, o; }; struct Hit { precise float depth; float id; }; struct Outer { Hit hit[1]; }; struct Pair { float x, y; };
		Hit hit_at(float depth) { return Hit(depth, 1); } void copy(float x, out float y) { y = x; } float keep(precise float x) { return x; }
		Pair swap(Pair p) { return Pair(p.y, p.x); } void main() { float t = a * b + c; `
	for statements, want := range map[string]int{
		"o = t;":                                            0,
		"Hit h = Hit(t, 1); o = h.depth;":                   2,
		"Hit h = Hit(1, t); o = h.id;":                      0,
		"Hit h = { t, a - b };":                             2,
		"Hit h = hit_at(t);":                                2,
		"Outer w = Outer(Hit[](hit_at(t)));":                2,
		"o = Hit(t, 1).depth;":                              2,
		"kept = t;":                                         2,
		"float u = t * t; precise u;":                       3,
		"o = keep(t);":                                      2,
		"precise float p; copy(t, p);":                      2,
		"float u; copy(t, u); precise float p = u * u;":     3,
		"precise float whole; o = modf(t, whole);":          2,
		"precise float p = swap(Pair(t, 1)).y;":             2,
		"Pair s = swap(Pair(t, 1)); precise float p = s.y;": 2,
		"Pair s = Pair(t, a - b); precise float p = s.y;":   1,
	} {
		if got := len(build(t, "a.comp", head+statements+"}").decorated(spirv.DecorationNoContraction)); got != want {
			t.Errorf("%s has %d precise operations, want %d", statements, got, want)
		}
	}
}

func TestNonUniformReachesTheOperand(t *testing.T) {
	const head = `uniform texture2D maps[]; uniform sampler filters[]; uniform sampler2D both[]; layout(r32i) uniform iimage2D images[];
		buffer B { int n; vec4 v; float rest[]; } buffers[]; layout(location = 0) flat in int i; layout(location = 0) out vec4 o;
		void main() { nonuniformEXT int k = i; `
	for statement, op := range map[string]spirv.Op{
		"o = texture(sampler2D(maps[k], filters[0]), o.xy)":                      spirv.OpImageSampleImplicitLod,
		"o = texture(sampler2D(maps[0], filters[k]), o.xy)":                      spirv.OpImageSampleImplicitLod,
		"o = texture(sampler2D(nonuniformEXT(maps[i]), filters[0]), o.xy)":       spirv.OpImageSampleImplicitLod,
		"o = texture(sampler2D(maps[k], filters[0]), i > 0 ? o.xy + 1.0 : o.zw)": spirv.OpImageSampleImplicitLod,
		"o = textureGather(sampler2D(maps[k], filters[0]), o.xy)":                spirv.OpImageGather,
		"o = texelFetch(sampler2D(maps[k], filters[0]), ivec2(0), 0)":            spirv.OpImageFetch,
		"o = texture(both[k + 1u], o.xy)":                                        spirv.OpImageSampleImplicitLod,
		"o = texture(both[i > 0 ? k : 0], o.xy)":                                 spirv.OpImageSampleImplicitLod,
		"o = texture(both[k > 0 ? i + 1 : 0], o.xy)":                             spirv.OpImageSampleImplicitLod,
		"imageAtomicAdd(images[k], ivec2(0), 1)":                                 spirv.OpAtomicIAdd,
		"atomicAdd(buffers[k].n, 1)":                                             spirv.OpAtomicIAdd,
		"o.x = buffers[k].rest.length()":                                         spirv.OpArrayLength,
		"modf(o, buffers[k].v)":                                                  spirv.OpStore,
	} {
		m := build(t, "a.frag", head+statement+"; }")
		uses := m.all(op)
		if !slices.Contains(m.decorated(spirv.DecorationNonUniform), uses[len(uses)-1].Operands[0]) {
			t.Errorf("in %s the operand of %v is not NonUniform", statement, op)
		}
		if strings.Contains(statement, "filters[k]") && !m.declares(spirv.CapabilitySampledImageArrayNonUniformIndexing) {
			t.Errorf("%s lacks the capability of its array", statement)
		}
	}
}

func TestCoherentIncrementIsMadeAvailable(t *testing.T) {
	m := build(t, "a.comp", "#pragma use_vulkan_memory_model\ncoherent buffer B { int n; }; void main() { n++; }")
	if store := m.all(spirv.OpStore)[0].Operands; len(store) < 3 || spirv.MemoryAccess(store[2])&spirv.MemoryAccessMakePointerAvailable == 0 {
		t.Errorf("the store has the operands %v", store)
	}
}

func TestDepthTexturesKeepAParametersType(t *testing.T) {
	m := build(t, "a.frag", `uniform texture2D kept, passed; uniform samplerShadow s; layout(location = 0) out float o;
		int width(texture2D t) { return textureSize(t, 0).x; }
		void main() { o = texture(sampler2DShadow(kept, s), vec3(0)) + texture(sampler2DShadow(passed, s), vec3(0)) + width(passed); }`)
	for name, want := range map[string]uint32{"kept": 1, "passed": 0} {
		pointer := m.definition(m.definition(m.named(name)[0]).Type)
		if depth := m.definition(pointer.Operands[1]).Operands[2]; depth != want {
			t.Errorf("%s has the depth %d, want %d", name, depth, want)
		}
	}
}

func TestVendorInstructions(t *testing.T) {
	const matrices = withMatrices + "#extension GL_NV_cooperative_matrix2 : require\n#define M(T, use) coopmat<T, gl_ScopeSubgroup, 16, 16, gl_MatrixUse##use>\n"
	for text, want := range map[string]spirv.Capability{
		matrices + "void main() { M(float, Accumulator) a; M(float16_t, A) b = M(float16_t, A)(a); }": spirv.CapabilityCooperativeMatrixConversionsNV,
		matrices + "void main() { M(int, Accumulator) a; M(uint8_t, B) b = M(uint8_t, B)(a); }":       spirv.CapabilityCooperativeMatrixConversionsNV,
		matrices + "void main() { M(int, Accumulator) a; M(float, B) b = M(float, B)(a); }":           spirv.CapabilityCooperativeMatrixConversionsNV,

		"#extension GL_EXT_control_flow_attributes : require\n#extension GL_QCOM_multiple_wait_queues : require\n" +
			"void main() { [[multiple_wait_queuesQCOM(2)]] for (int i = 0; i < 4; i++) {} }": spirv.CapabilityMultipleWaitQueuesQCOM,
		"#extension GL_EXT_long_vector : require\nlayout(constant_id = 0) const uint N = 5;" +
			"void main() { float x = 1.0; vector<float, N> v = vector<float, N>(x); }": spirv.CapabilityReplicatedCompositesEXT,
	} {
		if !build(t, "a.comp", text).declares(want) {
			t.Errorf("%s\nlacks %v", text, want)
		}
	}
	const streams = "layout(points) in; layout(points, max_vertices = 1) out; void main() { EmitStreamVertex(0); }"
	if !build(t, "a.geom", streams).declares(spirv.CapabilityGeometryStreams) {
		t.Error("a stream without outputs lacks GeometryStreams")
	}
	m := build(t, "a.comp", withMatrices+`#extension GL_QCOM_cooperative_matrix_conversion : require
		layout(constant_id = 0) const uint N = 4; void main() { uint from[N * 2]; float to[N * 2]; bitcastQCOM(from, to); }`)
	if stores := m.all(spirv.OpStore); len(stores) != 1 || stores[0].Operands[0] != m.named("to")[0] {
		t.Errorf("bitcastQCOM makes the stores %v, want one to its out argument", stores)
	}
}

func TestOutArgumentsRankByTheWayBack(t *testing.T) {
	m := build(t, "a.comp", "void f(out int x) {} void f(out float x) {} void main() { double d; f(d); }")
	if len(m.named("f(f1;")) != 1 || m.all(spirv.OpFunctionCall)[0].Operands[0] != m.named("f(f1;")[0] {
		t.Error("the call is not of f(out float)")
	}
}

func TestAnEmptyStatementMayEndASwitch(t *testing.T) {
	m := build(t, "a.comp", "buffer B { int n; }; void main() { switch (n) { case 1: {} } switch (n) { default: ; } }")
	if got := len(m.all(spirv.OpSwitch)); got != 2 {
		t.Errorf("there are %d switches, want 2", got)
	}
}

func TestAReferenceStepsOverAlignedMembers(t *testing.T) {
	m := build(t, "a.comp", "layout(buffer_reference, buffer_reference_align = 4) buffer R { int a; layout(align = 32) int b; };"+
		"buffer B { R r; }; void main() { r = r + 1; }")
	if step := m.definition(m.all(spirv.OpIAdd)[0].Operands[1]).Operands[0]; step != 36 {
		t.Errorf("the step is %d bytes, want 36", step)
	}
}
