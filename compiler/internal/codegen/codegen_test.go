package codegen_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// The shaders in compiler/testdata/same/codegen check where the module is
// glslang's. These tests check the rest.

func translate(options compiler.Options, name, text string) (*compiler.Result, error) {
	return compiler.Compile(&options, compiler.Source{Name: name, Text: []byte(text)})
}

func mustTranslate(t *testing.T, options compiler.Options, name, text string) []uint32 {
	t.Helper()
	result, err := translate(options, name, text)
	if err != nil {
		t.Fatal(err)
	}
	return result.SPIRV
}

// operandsOf returns the operands of each instruction that has one of the opcodes.
func operandsOf(t *testing.T, words []uint32, ops ...spirv.Op) (all [][]uint32) {
	t.Helper()
	m, err := spirv.Parse(words)
	if err != nil {
		t.Fatal(err)
	}
	for _, in := range m.Instructions {
		if slices.Contains(ops, in.Op) {
			all = append(all, in.Operands)
		}
	}
	return all
}

func TestValidWhereGlslangIsNot(t *testing.T) {
	const head = `#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_ray_query : require
#extension GL_ARB_sparse_texture_clamp : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_EXT_ray_tracing_position_fetch : require
#pragma use_vulkan_memory_model
struct S { bool on; bvec2 mask; mat2 m; float list[2]; };
layout(std140, binding = 0) uniform U { S u; };
layout(std430, binding = 1) coherent buffer B { S b; vec4 v; int i; };
layout(constant_id = 0) const int n = 1;
`
	for name, text := range map[string]string{
		"a specialized condition": "void main() { v.xy = vec2(bvec2(n > 0, true).x ? ivec2(7) : ivec2(1)); }",
		"a specialized component": "void main() { i = ivec3(n, 2, 3)[n] + n; }",
		"a specialized element":   "const ivec2 all[] = {ivec2(1), ivec2(2)}; const int one = all[n].y; int f() { return one; } void main() { i = one + f() + all[n].x * n; }",
		"a specialized aggregate": "struct P { int a; ivec2 b[2]; }; const P p = n > 0 ? P(1, ivec2[](ivec2(2), ivec2(3))) : P(4, ivec2[](ivec2(5), ivec2(6)));" +
			"void f() { i = p.a; } void main() { f(); i = p.b[i].x; v.x = (n > 0 ? mat2(1) : mat2(2))[0].x; }",
		"bools in a constructor": "struct W { S s; }; void main() { W w = W(u); i = int(w.s.on); }",
		"choosing arrays":        "void main() { vec2 x[2], y[2]; x = i > 0 ? x : y; }",
		"outputs through a reference": "layout(buffer_reference) buffer R { vec4 f; uvec2 n; }; layout(push_constant) uniform P { R r; };" +
			"void main() { v = modf(v, r.f); umulExtended(uint(i), 3u, r.n.x, r.n.y); }",
		"an output with a layout": "layout(binding = 2) buffer C { vec3 corners[3]; };" +
			"void main() { rayQueryEXT q; rayQueryGetIntersectionTriangleVertexPositionsEXT(q, true, corners); }",
		"a bias without derivatives": "layout(binding = 2) uniform sampler2D t;" +
			"void main() { v = texture(t, v.xy, v.z) + textureClampARB(t, v.xy, v.z) + textureClampARB(t, v.xy, v.z, v.w); }",
		"a specialized width":      "const uint64_t wide = uint64_t(uint(n)); void main() { i = int(uint(wide >> 1)); }",
		"bools between layouts":    "void main() { b = u; }",
		"comparing across layouts": "void main() { S local = b; i = int(local == u); }",
		"choosing a laid-out one":  "void main() { S local = i > 0 ? u : b; v.x = local.m[0].x; }",
		"indexing a loaded struct": "void main() { v.x = (b = u).list[i]; }",
		"coherent full swizzle":    "void main() { v.wzyx = vec4(i); }",
		"specialized comparison":   "void main() { i = int(ivec2(n, 2) == ivec2(1, n)); }",
		"nested short circuit":     "void main() { i = int(!(n > 0 || n + 1 < 4)); }",
		"specialized short circuit": "const bool both = n > 0 && n + 1 < 4;" +
			"void f() { i = int(both); } void main() { if (both) f(); }",
	} {
		for _, env := range []string{"vulkan1.1", "vulkan1.3"} {
			t.Run(name+" "+env, func(t *testing.T) {
				target, err := compiler.ParseTarget(env)
				if err != nil {
					t.Fatal(err)
				}
				reftest.Validate(t, mustTranslate(t, compiler.Options{Target: target}, "a.comp", head+text), env)
			})
		}
	}
}

func TestAlignmentIsNeverOverstated(t *testing.T) {
	const head = `#version 460
#extension GL_EXT_buffer_reference : require
struct S { int a; int b; int c; };
layout(buffer_reference, std430, buffer_reference_align = 16) buffer R { vec4 first; vec4 v; vec4 far; int pad; S s; };
layout(push_constant) uniform P { R r; int i; };
`
	for statement, want := range map[string][]uint32{
		"r.v.x++":              {16}, // at 16
		"r.v.y++":              {4},  // at 20
		"r.v.z++":              {8},  // at 24
		"r.v[i]++":             {4},
		"r.far++":              {16},      // at 32, of which the reference promises 16
		"r.s = S(i, i + 1, i)": {4, 4, 4}, // from 52
	} {
		text := head + "void main() { " + statement + "; }"
		var got []uint32
		for _, operands := range operandsOf(t, mustTranslate(t, compiler.Options{}, "a.comp", text), spirv.OpStore) {
			got = append(got, operands[len(operands)-1])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s stores with alignments %v, want %v", statement, got, want)
		}
	}
}

// A swizzle has no pointer, so what takes one must work on the whole vector or on a copy.
func TestSwizzlesAreNotLost(t *testing.T) {
	const head = `#version 460
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(set = "GLSL.std.450", id = 35) vec4 split(vec4 x, spirv_by_reference vec4 whole);
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 color;
`
	for statement, want := range map[string][][]uint32{
		"color = interpolateAtCentroid(v.wzyx.yxzw)": {{3, 2, 1, 0}, {1, 0, 2, 3}},
		"split(v, color.yzwx)":                       {{1, 2, 3, 0}, {7, 4, 5, 6}}, // out of color, and back
	} {
		words := mustTranslate(t, compiler.Options{}, "a.frag", head+"void main() { "+statement+"; }")
		var got [][]uint32
		for _, operands := range operandsOf(t, words, spirv.OpVectorShuffle) {
			got = append(got, operands[2:])
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%s shuffles by %v, want %v", statement, got, want)
		}
		reftest.Validate(t, words, "vulkan1.0")
	}
}

const lined = `#version 450
layout(location = 0) out vec4 color;
vec4 shade(float x) {
    return vec4(x);
}
void main() {
    color = shade(gl_FragCoord.x);
    if (color.x > 0.5)
        color.y = 0.0;
}
`

func TestDebugEmbedsLines(t *testing.T) {
	words := mustTranslate(t, compiler.Options{Debug: compiler.DebugSource}, "a.frag", lined)
	var lines []uint32
	for _, operands := range operandsOf(t, words, spirv.OpLine) {
		lines = append(lines, operands[1])
	}
	if want := []uint32{6, 7, 8, 9, 8, 3, 4}; !slices.Equal(lines, want) {
		t.Errorf("the lines are %v, want %v", lines, want)
	}
	if name, _ := spirv.DecodeString(operandsOf(t, words, spirv.OpString)[0]); name != "a.frag" {
		t.Errorf("the file is named %q", name)
	}
	reftest.Validate(t, words, "vulkan1.0")
}

func TestDebugEmbedsLongSources(t *testing.T) {
	for padding := range 3 { // so that the cut meets each byte of a character
		text := lined + "//" + strings.Repeat(" ", padding) + strings.Repeat("€", 200_000) + "\n"
		words := mustTranslate(t, compiler.Options{Debug: compiler.DebugSource, Target: compiler.Vulkan1_1}, "a.frag", text)
		embedded, _ := spirv.DecodeString(operandsOf(t, words, spirv.OpSource)[0][3:])
		for _, operands := range operandsOf(t, words, spirv.OpSourceContinued) {
			part, _ := spirv.DecodeString(operands)
			if !strings.HasPrefix(part, "€") {
				t.Error("a character is cut in two")
			}
			embedded += part
		}
		if embedded != text {
			t.Error("the embedded source differs")
		}
	}
}

func TestStripLeavesOnlyCode(t *testing.T) {
	named := mustTranslate(t, compiler.Options{}, "a.frag", lined)
	stripped := mustTranslate(t, compiler.Options{Debug: compiler.DebugNone}, "a.frag", lined)
	debug := []spirv.Op{spirv.OpName, spirv.OpMemberName, spirv.OpSource, spirv.OpSourceExtension}
	want, err := spirv.Parse(named)
	if err != nil {
		t.Fatal(err)
	}
	want.Instructions = slices.DeleteFunc(want.Instructions, func(in spirv.Instruction) bool { return slices.Contains(debug, in.Op) })
	if len(stripped) >= len(named) || !slices.Equal(stripped, want.Words()) {
		t.Error("the stripped module is not the named one without its names")
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	var cases strings.Builder
	for i := range 33_000 {
		fmt.Fprintf(&cases, "case %d: ", i)
	}
	const head = "#version 460\n#extension GL_EXT_descriptor_heap : enable\nlayout(binding = 0) buffer B { int i; };\n"
	for text, want := range map[string]string{
		"void main() { switch (i) { " + cases.String() + "break; } }":                                "too large for SPIR-V: an instruction",
		"layout(descriptor_heap) uniform sampler s[]; void f(sampler x) {} void main() { f(s[0]); }": "passing an element of a descriptor heap",
	} {
		if _, err := translate(compiler.Options{}, "a.comp", head+text); err == nil || !regexp.MustCompile(`a.comp:4:.*`+want).MatchString(err.Error()) {
			t.Errorf("got %v, want an error on line 4 with %q", err, want)
		}
		// The failed translation's buffers must not affect the next one.
		reftest.Validate(t, mustTranslate(t, compiler.Options{}, "a.frag", lined), "vulkan1.0")
	}
}

func TestInvertYWarnsOfWhatItMisses(t *testing.T) {
	for statement, warnings := range map[string]int{
		"gl_Position = vec4(1)": 0, "gl_Position.xz = vec2(1)": 0, "gl_Position.w = 1.0": 0,
		"gl_Position.y = 1.0": 1, "gl_Position.xy = vec2(1)": 1, "gl_Position += vec4(1)": 1,
	} {
		result, err := translate(compiler.Options{InvertY: true}, "a.vert", "#version 450\nvoid main() { "+statement+"; }")
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Warnings) != warnings {
			t.Errorf("%s gives the warnings %v, want %d", statement, result.Warnings, warnings)
		}
	}
}
