package compiler_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

const filePrologue = "#version 460\n#extension GL_EXT_buffer_reference : enable\n#extension GL_EXT_scalar_block_layout : enable\n"

var assigning = &compiler.Options{AutoBindings: true, AutoLocations: true}

func vertexFiles(texts ...string) []compiler.Source {
	var sources []compiler.Source
	for _, text := range texts {
		sources = append(sources, sourceOf("a.vert", filePrologue+text))
	}
	return sources
}

// A module has each object once, so the second declaration must not be lost in silence.
func TestFilesOfAStageMustAgree(t *testing.T) {
	const reference = "layout(buffer_reference) buffer R "
	for _, test := range []struct{ first, second, want string }{
		{"layout(set = 1) uniform sampler2D s;", "layout(set = 2) uniform sampler2D s;", "set: 1 and 2"},
		{"layout(r32f) uniform image2D i;", "layout(rgba8) uniform image2D i;", "image format"},
		{"layout(std430, push_constant) uniform B { int a; };", "layout(std430) uniform B { int a; };", "only one is a push_constant"},
		{"layout(constant_id = 1) const int n = 2;", "layout(constant_id = 2) const int n = 2;", "constant_id"},
		{"layout(constant_id = 1) const int n = 2; const int m = n + 1;", "layout(constant_id = 1) const int n = 2; const int m = n * 2;", "their initializers"},
		{"uniform B { int a; int b; };", "uniform B { int a; layout(offset = 64) int b; };", "only one gives an offset, at member 'b'"},
		{"uniform B { int a; int b; };", "layout(std140) uniform B { int a; layout(align = 64) int b; };", "align, at member 'b'"},
		{"out B { float a; };", "out B { flat float a; };", "flat, at member 'a'"},
		{reference + "{ int x; }; R r;", reference + "{ int y, x; }; R r;", "two declarations of 'R' differ in a member"},
		{"out gl_PerVertex { vec4 gl_Position; };", "void f() { gl_PointSize = 2.0; }", "must redeclare it with the same members"},
	} {
		_, err := compiler.Compile(assigning, vertexFiles(test.first+" void main() {}", test.second)...)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s beside %s: want an error with %q, got %v", test.first, test.second, test.want, err)
		}
	}
}

func TestTwoFilesGiveTheModuleOfOne(t *testing.T) {
	const (
		main       = " void f(); void main() { f(); }"
		constant   = "layout(constant_id = 1) const int n = 2; buffer B { int x; };"
		usesLength = " void f() { const int m = n * 2; int a[n + 1]; a[0] = m; x = a[0] + n; }"
		reference  = "layout(buffer_reference) buffer R { R next; int x; }; buffer B { R r; };"
		forward    = "layout(buffer_reference) buffer R;"
		follows    = " void f() { R q = r.next; q.x = 1; }"
		placed     = "layout(set = 2, binding = 3) uniform sampler2D s;"
		nested     = "struct S { mat2 m; float a[2]; }; layout(std140, row_major) buffer B { S s, t; };"
		copies     = " void f() { S own = s; own.a[1] = t.m[0].y; t = own; s = t; }"
	)
	for name, test := range map[string]struct{ first, second, rest string }{
		"specialization constants": {constant, constant, usesLength},
		"buffer references":        {forward + reference, forward + reference, follows},
		"a forward declaration":    {forward + "buffer B { R r; };", forward + reference, follows},
		"a set in the second file": {"uniform sampler2D s;", placed, " void f() { textureSize(s, 0); }"},
		"structs in a block":       {nested, nested, copies},
	} {
		t.Run(name, func(t *testing.T) {
			got := mustCompile(t, assigning, vertexFiles(test.first+main, test.second+test.rest)...)
			if want := mustCompile(t, assigning, vertexFiles(test.second+main+test.rest)...); !slices.Equal(got, want) {
				t.Error("the modules differ")
			}
			reftest.Validate(t, got, "vulkan1.0")
		})
	}
}

func TestLayoutOfOneFileAppliesToAll(t *testing.T) {
	const (
		triangles = "layout(triangles) in; layout(points, max_vertices = 1) out; void f(); void main() { f(); }"
		reads     = "in float v[]; out float o; void f() { o = v[0] + gl_in[1].gl_PointSize; }"
	)
	files := func(name, first, second string) []compiler.Source {
		return []compiler.Source{sourceOf(name, filePrologue+first), sourceOf(name, filePrologue+second)}
	}
	if !slices.Equal(mustCompile(t, assigning, files("a.geom", triangles, reads)...), mustCompile(t, assigning, files("a.geom", triangles+reads, "")...)) {
		t.Error("the inputs of the second file do not have the three vertices of a triangle")
	}
	for want, sources := range map[string][]compiler.Source{
		"'v' has 2 elements, but the layout in another file calls for 4": files("a.tesc", "layout(vertices = 4) out; void main() {}", "out float v[2];"),
		"must declare all of it": files("a.comp", "layout(local_size_x = 8) in; void main() {}", "layout(local_size_y = 4) in;"),
	} {
		if _, err := compiler.Compile(assigning, sources...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestModesOfAnyFileApplyToTheStage(t *testing.T) {
	const (
		main = "void f(); void main() { f(); }"
		rest = "layout(binding = 0) buffer B { uint i; float a[]; }; void f() { vec4 v = vec4(a[i]); a[0] = v.y; }"
	)
	options := &compiler.Options{Target: compiler.Vulkan1_2}
	plain := mustCompile(t, options, vertexFiles(main, rest)...)
	for _, mode := range []string{
		"#pragma use_vulkan_memory_model\n",
		"#pragma use_variable_pointers\n",
		"#pragma use_replicated_composites\n",
		"#pragma shader_64bit_indexing\n",
		"#pragma promote_uint32_indices\n",
		"#extension GL_EXT_ray_query : enable\n#extension GL_EXT_opacity_micromap_ray_query_mode : enable\n",
	} {
		want := mustCompile(t, options, vertexFiles(mode+main+rest)...)
		if slices.Equal(want, plain) {
			t.Errorf("%q has no effect", mode)
		}
		for _, files := range [][]string{{mode + main, rest}, {main, mode + rest}, {mode + main, mode + rest}} {
			if !slices.Equal(mustCompile(t, options, vertexFiles(files...)...), want) {
				t.Errorf("%q do not give the module of one file", files)
			}
		}
	}
}

func TestWideAttributesGetTwoLocations(t *testing.T) {
	result, err := compiler.Compile(assigning, vertexFiles(`layout(location = 0) in dvec3 given; in dvec4 wide; in float last;
		void main() { gl_Position = vec4(wide + given.x) + last; }`)...)
	if err != nil {
		t.Fatal(err)
	}
	if problem := reftest.Invalid(t, result.SPIRV, "vulkan1.0"); problem != "" {
		t.Error(problem)
	}
}
