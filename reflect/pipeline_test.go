package reflect_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/reflect"
)

// pipelineOf takes the name and the text of each shader.
func pipelineOf(t *testing.T, files ...string) (*reflect.Pipeline, error) {
	t.Helper()
	var shaders []reflect.Shader
	for i := 0; i < len(files); i += 2 {
		m := read(t, files[i], files[i+1])
		shaders = append(shaders, reflect.Shader{Name: files[i], Module: m, Entry: m.EntryPoints[0]})
	}
	return reflect.NewPipeline(shaders...)
}

func TestMerge(t *testing.T) {
	p, err := pipelineOf(t, "a.frag", `
		struct Lens { float near; };
		layout(binding = 0) uniform Camera { mat4 view; Lens lens; };
		layout(binding = 1) uniform texture2D maps[3];
		layout(binding = 1) uniform sampler samplers[3];
		layout(set = 2, binding = 0) buffer Words { uint words[]; };
		layout(set = 2, binding = 0) buffer Floats { float floats[]; };
		layout(push_constant) uniform P { layout(offset = 64) vec4 tint; float fade; };
		layout(location = 0) in vec3 normal;`,
		"a.geom", `
		layout(points) in; layout(points, max_vertices = 1) out;
		layout(push_constant) uniform P { mat4 model; };
		layout(location = 1) in float size[];
		layout(location = 0) out vec3 normal;`,
		"a.vert", `
		struct Lens { float near, far; };
		layout(binding = 0) uniform Camera { mat4 view; Lens lens; vec4 eye; };
		layout(binding = 1) uniform sampler2D maps[5];
		layout(set = 2, binding = 0) buffer Floats { float floats[]; };
		layout(push_constant) uniform P { mat4 model; };
		layout(location = 1) out float size;`)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, p.Bindings, func(b reflect.LayoutBinding) string {
		return fmt.Sprintf("%d.%d %v x%d %v, %d variables", b.Set, b.Binding, b.Descriptor, b.Count, b.Stages, len(b.Variables))
	}, "0.0 uniform buffer x1 vertex|fragment, 2 variables",
		"0.1 combined image sampler x5 vertex|fragment, 3 variables",
		"2.0 storage buffer x1 vertex|fragment, 3 variables")
	expect(t, p.PushRanges, func(r reflect.PushRange) string { return fmt.Sprint(r) }, "{vertex|geometry {0 64}}", "{fragment {64 20}}")
}

func TestMismatches(t *testing.T) {
	const block = "layout(binding = 0) uniform B "
	for _, c := range []struct {
		kind       reflect.MismatchKind
		vert, frag string
		places     string
	}{
		{reflect.UnfedInput, "", "layout(location = 2) in vec2 uv;", "input vec2 uv at location 2; no output at location 2"},
		{reflect.UnfedInput, "layout(location = 0) out vec2 a[2];", "layout(location = 0) in vec2 b[3];", "input vec2 b[2] at location 2; no output at location 2"},
		{reflect.LocationConflict, "layout(location = 0) out int a;", "layout(location = 0) in float a;", "input float a at location 0; output int a at location 0"},
		{reflect.LocationConflict, "layout(location = 0) out vec4 a;", "layout(location = 0, component = 2) in vec2 b;", "input vec2 b at location 0; output vec4 a at location 0"},
		{reflect.LocationConflict, "layout(location = 0) out V { vec2 a; vec3 b; };", "layout(location = 0) in V { vec2 a; vec4 b; } v;", "input vec4 v.b at location 1; output vec3 b at location 1"},
		{reflect.DescriptorConflict, block + "{ int a; };", "layout(binding = 0) buffer B { int a; };", "storage buffer (B); uniform buffer (B)"},
		{reflect.LayoutConflict, block + "{ mat4 view, proj; };", block + "{ mat4 proj, view; };",
			"B has mat4 proj at offset 0 (column stride 16); B has mat4 proj at offset 64 (column stride 16)"},
		{reflect.LayoutConflict, block + "{ layout(row_major) mat4 m; };", block + "{ mat4 m; };",
			"B has mat4 m at offset 0 (column stride 16); B has mat4 m at offset 0 (row stride 16)"},
		{reflect.LayoutConflict, "layout(binding = 0, std140) buffer B { float a[]; };", "layout(binding = 0) buffer B { float a[]; };",
			"B has float[] a at offset 0 (stride 4); B has float[] a at offset 0 (stride 16)"},
		{reflect.LayoutConflict, "struct S { int x, y; };" + block + "{ S s; };", "struct S { int x; float y; };" + block + "{ S s; };",
			"B has S s at offset 0, holding float y at offset 4; B has S s at offset 0, holding int y at offset 4"},
		{reflect.LayoutConflict, "struct S { vec4 x, y; };" + block + "{ S s; };", "struct S { vec4 x; };" + block + "{ S s; vec4 z; };",
			"B has vec4 z at offset 16; B has S s at offset 0"},
		{reflect.LayoutConflict, block + "{ vec4 eye; };", "layout(binding = 0) uniform Light { vec4 color; };", "Light has vec4 color at offset 0; B has vec4 eye at offset 0"},
		{reflect.PushConstantConflict, "layout(push_constant) uniform P { vec4 shift; };", "layout(push_constant) uniform P { vec4 tint; };",
			"P has vec4 tint at offset 0; P has vec4 shift at offset 0"},
		{reflect.PushConstantConflict, "layout(push_constant) uniform P { vec4 a; };", "layout(push_constant) uniform Q { layout(offset = 12) int b; };",
			"Q has int b at offset 12; P has vec4 a at offset 0"},
	} {
		_, err := pipelineOf(t, "a.vert", c.vert, "a.frag", c.frag)
		found, _ := errors.AsType[reflect.Mismatches](err)
		if len(found) != 1 || found[0].Kind != c.kind {
			t.Errorf("%s: got %v, want one mismatch of kind %d", c.frag, err, c.kind)
			continue
		}
		if p := found[0].Places; p[0].Detail+"; "+p[1].Detail != c.places || p[0].Shader != 1 || p[1].Shader != 0 {
			t.Errorf("%s: got %+v, want %s", c.frag, p, c.places)
		}
	}
}

func TestStagesThatCannotMeet(t *testing.T) {
	for _, other := range []string{"b.vert", "b.comp"} {
		_, err := pipelineOf(t, "a.vert", "", other, "")
		if found, _ := errors.AsType[reflect.Mismatches](err); len(found) != 1 || found[0].Kind != reflect.StageConflict {
			t.Errorf("with %s: got %v", other, err)
		}
	}
}

func TestFits(t *testing.T) {
	const text = `
		layout(local_size_x = 8) in;
		layout(constant_id = 0) const int N = 1;
		struct S { float a, b; };
		layout(buffer_reference) buffer Far { int depth; };
		layout(binding = 0) buffer B { S s; Far far; int last; };
		layout(binding = 1) uniform sampler2D map;
		layout(push_constant) uniform P { float time; };
		void main() { time + N; }`
	before, err := pipelineOf(t, "a.comp", text)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, new, want string }{
		{"time + N", "s.a = N", ""},
		{"N = 1", "N = 2", ""},
		{"int last;", "", ""},
		{"layout(binding = 1) uniform sampler2D map;", "", ""},
		{"x = 8", "x = 16", "compute workgroup was 8x1x1 and is now 16x1x1"},
		{"int N", "uint N", "compute constant 0 was int N and is now uint N"},
		{"a, b", "b, a", "set 0 binding 0 offset 0 was S s {"},
		{"int depth", "float depth", "reference Far offset 0 was int depth and is now float depth"},
		{"int last", "int last, more", "set 0 binding 0 offset 20 is new: int more"},
		{"sampler2D", "samplerCube", "set 0 binding 1 in the compute stage was combined image sampler x1 sampler2D and is now"},
		{"binding = 1", "binding = 2", "set 0 binding 2 in the compute stage is new"},
		{"float time", "int time", "compute push constant offset 0 was float time and is now int time"},
		{"time + N", "s.a = float(double(time) * N)", "capability Float64 is new"},
	} {
		after, err := pipelineOf(t, "a.comp", strings.Replace(text, c.old, c.new, 1))
		if err != nil {
			t.Fatal(err)
		}
		if err := after.Fits(before.Signature()); (err == nil) != (c.want == "") || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s to %s: got %v, want %q", c.old, c.new, err, c.want)
		}
	}
	if before.Fits("something else") == nil {
		t.Error("any text passes for a signature")
	}
}

func TestFitsSeesComponentsAndBlendSources(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.vert", "layout(location = 0, component = %d) in float x;", "vertex input location 0 component 1 is new: float x"},
		{"a.frag", "layout(location = 0, index = %d) out vec4 x;", "fragment output location 0 index 1 is new: vec4 x"},
	} {
		before, err1 := pipelineOf(t, c.name, fmt.Sprintf(c.text, 0))
		after, err2 := pipelineOf(t, c.name, fmt.Sprintf(c.text, 1))
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		if err := after.Fits(before.Signature()); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
