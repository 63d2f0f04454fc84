package reflect_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

const preamble = `#version 460
#extension GL_EXT_scalar_block_layout : enable
#extension GL_EXT_buffer_reference : enable
#extension GL_EXT_nonuniform_qualifier : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_ray_query : enable
`

// compile compiles declarations, and adds an empty main if they have none.
func compile(t testing.TB, options compiler.Options, name, text string) []uint32 {
	t.Helper()
	if !strings.Contains(text, "void main") {
		text += "\nvoid main() {}"
	}
	options.Target = max(options.Target, compiler.Vulkan1_2)
	result, err := compiler.Compile(&options, compiler.Source{Name: name, Text: []byte(preamble + text)})
	if err != nil {
		t.Fatal(err)
	}
	return result.SPIRV
}

func read(t testing.TB, name, text string) *reflect.Module {
	t.Helper()
	return readWords(t, compile(t, compiler.Options{}, name, text))
}

func readWords(t testing.TB, words []uint32) *reflect.Module {
	t.Helper()
	m, err := reflect.ReadWords(words)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// expect compares what items print as, one to a line, with want.
func expect[T any](t *testing.T, items []T, show func(T) string, want ...string) {
	t.Helper()
	var got []string
	for _, item := range items {
		got = append(got, show(item))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func TestDescriptors(t *testing.T) {
	m := read(t, "a.frag", `
		layout(set = 1, binding = 0) uniform sampler2DArrayShadow shadows[2][3];
		layout(set = 1, binding = 1) uniform textureCube skies[];
		layout(binding = 0) uniform sampler plain;
		layout(binding = 1, r32ui) uniform writeonly uimage3D volume;
		layout(binding = 2) uniform isamplerBuffer table;
		layout(binding = 3, rgba8) uniform readonly imageBuffer texels;
		layout(binding = 4, input_attachment_index = 2) uniform subpassInputMS previous;
		layout(binding = 5) uniform accelerationStructureEXT scene;
		layout(binding = 6) uniform Camera { vec4 eye; } cameras[2];
		layout(binding = 7) readonly restrict buffer Words { uint words[]; };
		layout(binding = 7) buffer Floats { coherent float head; float floats[]; };
		float indirect() { return head; }
		void main() { gl_FragDepth = indirect(); skies[int(head)]; }`)
	expect(t, m.Bindings, func(b reflect.Binding) string {
		return fmt.Sprintf("%d.%d %v x%d %v [%v] %d %t", b.Set, b.Binding, b.Descriptor, b.Count, b.Type, b.Access, b.InputAttachment, b.Used)
	},
		"0.0 sampler x1 sampler [] 0 false",
		"0.1 storage image x1 uimage3D [writeonly] 0 false",
		"0.2 uniform texel buffer x1 isamplerBuffer [] 0 false",
		"0.3 storage texel buffer x1 imageBuffer [readonly] 0 false",
		"0.4 input attachment x1 subpassInputMS [] 2 false",
		"0.5 acceleration structure x1 accelerationStructureKHR [] 0 false",
		"0.6 uniform buffer x2 Camera[2] [] 0 false",
		"0.7 storage buffer x1 Floats [] 0 true",
		"0.7 storage buffer x1 Words [readonly|restrict] 0 false",
		"1.0 combined image sampler x6 sampler2DArrayShadow[6] [] 0 false",
		"1.1 sampled image x0 textureCube[] [] 0 false",
	)
}

func TestLayouts(t *testing.T) {
	const members = "{ float a; vec3 b; float c[2]; layout(row_major) mat2x3 d; S e; }"
	for qualifiers, want := range map[string]string{
		"layout(std140) uniform B" + members:                                        "std140 116: 0+4 16+12 32+32 64+48 112+4",
		"layout(std430) buffer B" + members:                                         "std430 68: 0+4 16+12 28+8 40+24 64+4",
		"layout(std140) buffer B" + members:                                         "std140 116: 0+4 16+12 32+32 64+48 112+4",
		"layout(scalar) buffer B" + members:                                         "scalar 52: 0+4 4+12 16+8 24+24 48+4",
		"uniform B { vec4 a; }":                                                     "std140 16: 0+16",
		"buffer B { vec4 a; uint8_t b; f16vec3 c; S tail[]; }":                      "std430 32: 0+16 16+1 24+6 32+0",
		"buffer B { layout(offset = 64) vec4 a; layout(offset = 4) float b[2]; }":   "std430 80: 64+16 4+8",
		"layout(scalar) buffer B { float a; vec2 b; layout(offset = 32) vec4 c; }":  "relaxed 48: 0+4 4+8 32+16",
		"layout(scalar) buffer B { layout(offset = 12) vec2 straddles; float b; } ": "scalar 24: 12+8 20+4",
	} {
		block := read(t, "a.comp", "struct S { float x; }; layout(binding = 0) "+qualifiers+";").Bindings[0].Type
		got := fmt.Sprintf("%s %d:", block.Layout, block.Size)
		for _, m := range block.Members {
			got += fmt.Sprintf(" %d+%d", m.Offset, m.Type.Size)
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", qualifiers, got, want)
		}
	}
}

func TestSpecialization(t *testing.T) {
	for _, target := range []compiler.Target{compiler.Vulkan1_2, compiler.Vulkan1_3} { // WorkgroupSize, LocalSizeId
		m := readWords(t, compile(t, compiler.Options{Target: target}, "a.comp", `
			layout(local_size_x = 8, local_size_x_id = 0, local_size_y = 2) in;
			layout(constant_id = 1) const int N = -7;
			layout(constant_id = 2) const bool WIDE = true;
			layout(constant_id = 3) const uint64_t BIG = 1ul << 40;
			layout(constant_id = 4) const float16_t HALF = -1.5hf;
			layout(constant_id = 5) const uint M = 3;
			const ivec2 PAIR = ivec2(N, 9);
			layout(binding = 0) buffer B {
				uint direct[M], negated[-N], chosen[WIDE ? M * 2 : 1], divided[N / -2 + (N >> 1) + 9];
				uint compared[uint(N < 0) + uint(M > 5u)], picked[PAIR.yx.x], fixedLength[2];
			};
			void main() { direct[0] = uint(BIG) + uint(HALF); }`))
		expect(t, m.SpecConstants, func(c reflect.SpecConstant) string {
			return fmt.Sprint(c.ID, " ", c.Type, " ", c.Name, " ", c.Default())
		},
			"0 uint  8", "1 int N -7", "2 bool WIDE true", "3 uint64_t BIG 1099511627776", "4 float16_t HALF -1.5", "5 uint M 3")
		expect(t, m.Bindings[0].Type.Members, func(m reflect.Member) string { return fmt.Sprint(m.Type.Len, m.Type.Spec) },
			"3 &{[5] false}", "7 &{[1] true}", "6 &{[2 5] true}", "8 &{[1] true}", "1 &{[1 5] true}", "9 <nil>", "2 <nil>")
		if e := m.EntryPoints[0]; e.Workgroup != [3]int{8, 2, 1} || e.WorkgroupSpec[0].IDs[0] != 0 || e.WorkgroupSpec[1] != nil {
			t.Errorf("%v: workgroup %v, %v", target, e.Workgroup, e.WorkgroupSpec)
		}
	}
}

func TestLocations(t *testing.T) {
	e := read(t, "a.tesc", `
		layout(vertices = 3) out;
		layout(location = 0) in mat2 turn[];
		layout(location = 2, component = 1) in vec2 uv[];
		layout(location = 3) in Wide { dvec3 far; float near[2]; layout(location = 9) int last; } wide[];
		layout(location = 0) patch out vec4 corners[2];
		void main() { gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position; }`).EntryPoints[0]
	expect(t, slices.Concat(e.Inputs, e.Outputs), func(v reflect.Variable) string { return fmt.Sprint(v.Name, v.Slots, v.Arrayed, v.Patch) },
		"turn[{[0] 0 0 vec2} {[1] 1 0 vec2}] true false",
		"uv[{ 2 1 vec2}] true false",
		"wide[{.far 3 0 dvec3} {.near[0] 5 0 float} {.near[1] 6 0 float} {.last 9 0 int}] true false",
		"corners[{[0] 0 0 vec4} {[1] 1 0 vec4}] false true")
}

const linkedList = `
	layout(buffer_reference) buffer Node;
	layout(buffer_reference, std430) buffer Node { int weight; Node next; };
	layout(push_constant) uniform Walk { layout(offset = 8) Node head; uint16_t steps; };
	void main() { head.next.weight = 1; }`

func TestPushConstantsAndReferences(t *testing.T) {
	b := read(t, "a.comp", linkedList).PushConstants[0]
	if b.Range != (reflect.Range{Offset: 8, Size: 12}) || b.UsedRange != (reflect.Range{Offset: 8, Size: 8}) {
		t.Errorf("range %v, used %v", b.Range, b.UsedRange)
	}
	node := b.Type.Members[0].Type.Elem
	if next := node.Members[1]; next.Offset != 8 || next.Type.Elem != node || node.Layout != reflect.Std430 {
		t.Errorf("Node is %+v", node)
	}
}

// TestJSON holds the format: a change here may need a new version number.
func TestJSON(t *testing.T) {
	got, err := json.Marshal(read(t, "a.comp", "layout(constant_id = 0) const float FAR = 1.0 / 0.0;"+linkedList+"float far() { return FAR; }"))
	const pushConstants = `"pushConstants":[{"name":"","type":{"kind":"struct","name":"Walk","size":18,"struct":0},` +
		`"range":{"offset":8,"size":12},"usedRange":{"offset":8,"size":8},"used":true}]`
	const pointer = `{"kind":"pointer","name":"Node*","size":8,"elem":{"kind":"struct","name":"Node","size":16,"struct":1}}`
	const want = `{"version":1,"spirv":"1.5","language":"GLSL",` +
		`"capabilities":["Shader","StoragePushConstant16","PhysicalStorageBufferAddresses"],` +
		`"entryPoints":[{"name":"main","stage":"compute","workgroup":[1,1,1],` + pushConstants + `}],` + pushConstants +
		`,"specConstants":[{"name":"FAR","id":0,"type":{"kind":"float","name":"float","size":4,"width":32},"default":"+Inf"}],` +
		`"structs":[{"name":"Walk","size":18,"layout":"std430","members":[{"name":"head","offset":8,"type":` + pointer + `},` +
		`{"name":"steps","offset":16,"type":{"kind":"uint","name":"uint16_t","size":2,"width":16}}]},` +
		`{"name":"Node","size":16,"layout":"std430","members":[{"name":"weight","offset":0,"type":{"kind":"int","name":"int","size":4,"width":32}},` +
		`{"name":"next","offset":8,"type":` + pointer + `}]}]}`
	if err != nil || string(got) != want {
		t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
	}
}

// edit returns a module with each instruction replaced by what change returns.
func edit(t testing.TB, words []uint32, change func(spirv.Instruction) []spirv.Instruction) []uint32 {
	t.Helper()
	m, err := spirv.Parse(slices.Clone(words))
	if err != nil {
		t.Fatal(err)
	}
	var edited []spirv.Instruction
	for _, in := range m.Instructions {
		edited = append(edited, change(in)...)
	}
	m.Instructions = edited
	return m.Words()
}

func TestSeveralEntryPointsWithoutNames(t *testing.T) {
	words := compile(t, compiler.Options{}, "a.vert", `
		layout(binding = 0) buffer A { int a; };
		layout(binding = 1) buffer B { int b; };
		layout(binding = 2) buffer Unused { int c; };
		void other() { b = 1; }
		void main() { a = 1; other(); }`)
	words = edit(t, words, func(in spirv.Instruction) []spirv.Instruction {
		if in.Op == spirv.OpName || in.Op == spirv.OpMemberName {
			if name, _ := spirv.DecodeString(in.Operands[1:]); name == "other(" {
				entry := spirv.AppendString([]uint32{uint32(spirv.ExecutionModelFragment), in.Operands[0]}, "other")
				return []spirv.Instruction{{Op: spirv.OpEntryPoint, Operands: entry}}
			}
			return nil
		}
		return []spirv.Instruction{in}
	})
	expect(t, readWords(t, words).EntryPoints, func(e *reflect.EntryPoint) string {
		text := fmt.Sprint(e.Stage, " ", e.Name)
		for _, b := range e.Bindings {
			text += fmt.Sprintf(", %d %v %t", b.Binding, b.Type, b.Used)
		}
		return text
	}, "vertex main, 0 struct true, 1 struct true, 2 struct false", "fragment other, 1 struct true, 2 struct false")
}

func TestRefusals(t *testing.T) {
	words := compile(t, compiler.Options{}, "a.comp", "layout(binding = 0) buffer B { mat2 m; vec4 v[7]; } b;")
	without := func(d spirv.Decoration) func(spirv.Instruction) []spirv.Instruction {
		return func(in spirv.Instruction) []spirv.Instruction {
			if in.Op == spirv.OpDecorate && in.Operands[1] == uint32(d) || in.Op == spirv.OpMemberDecorate && in.Operands[2] == uint32(d) {
				return nil
			}
			return []spirv.Instruction{in}
		}
	}
	withLength := func(n uint32) func(spirv.Instruction) []spirv.Instruction {
		return func(in spirv.Instruction) []spirv.Instruction {
			if in.Op == spirv.OpConstant && in.Operands[0] == 7 {
				in.Operands[0] = n
			}
			return []spirv.Instruction{in}
		}
	}
	for want, change := range map[string]func(spirv.Instruction) []spirv.Instruction{
		"b: member m of B has no offset":            without(spirv.DecorationOffset),
		"b: an array has no stride":                 without(spirv.DecorationArrayStride),
		"b: a matrix has no stride":                 without(spirv.DecorationMatrixStride),
		"b: its size is over the limit of 4 GiB":    withLength(1 << 28),
		"b: an array's length of 0 is out of range": withLength(0),
	} {
		if _, err := reflect.ReadWords(edit(t, words, change)); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for n := range words {
		if _, err := reflect.ReadWords(words[:n]); err == nil {
			t.Errorf("a module cut to %d of %d words is accepted", n, len(words))
		}
	}
}
