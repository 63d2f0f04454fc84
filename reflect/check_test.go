package reflect_test

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

// A rule is a valid pipeline, and an edit of its last occurrence of old that breaks it.
type rule struct {
	minor    int
	shaders  string // as link takes them, joined by "|"
	old, new string
	want     string // part of the one message, which may begin "warning: "
}

func verdict(p *reflect.Pipeline, err error) string {
	if err == nil && len(p.Warnings) > 0 {
		return "warning: " + p.Warnings.Error()
	} else if err == nil {
		return ""
	}
	if found, _ := errors.AsType[reflect.Mismatches](err); len(found) != 1 {
		return "not one fault"
	}
	return "error: " + err.Error()
}

func expectVerdict(t *testing.T, subject, got, want string) {
	t.Helper()
	part, warning := strings.CutPrefix(want, "warning: ")
	if want == "" && got != "" || want != "" && (!strings.Contains(got, part) || strings.HasPrefix(got, "warning") != warning) {
		t.Errorf("%s\n got %q\nwant %q", subject, got, want)
	}
}

func checkRules(t *testing.T, rules []rule) {
	t.Helper()
	for _, r := range rules {
		expectVerdict(t, r.shaders, verdict(link(t, r.minor, strings.Split(r.shaders, "|")...)), "")
		at := strings.LastIndex(r.shaders, r.old)
		broken := r.shaders[:at] + r.new + r.shaders[at+len(r.old):]
		expectVerdict(t, broken, verdict(link(t, r.minor, strings.Split(broken, "|")...)), r.want)
	}
}

const (
	at0      = " layout(location = 0) "
	at1      = " layout(location = 1) "
	control  = "tesc: layout(vertices = 3) out; "
	evaluate = "tese: layout(triangles) in; "
	geometry = "geom: layout(triangles) in; layout(triangle_strip, max_vertices = 3) out; "
	task     = "task: +EXT_mesh_shader "
	passing  = "geom: +NV_geometry_shader_passthrough layout(triangles) in; "
)

func TestInterfaceMatching(t *testing.T) {
	checkRules(t, []rule{
		{0, "vert:" + at0 + "out vec3 n;" + at1 + "out vec3 c;|frag:" + at1 + "in vec3 c;", "= 1", "= 0", "warning: c is written at location 1 and read at location 0, which holds n"},
		{0, "vert:" + at0 + "out V { vec3 n, c; } o;|frag:" + at0 + "in V { vec3 n, c; };", "n, c", "c, n", "warning: c is written at location 1"},
		{0, "vert:" + at0 + "out V { vec3 n, c; };|" + geometry + at0 + "in V { vec3 n, other; } i[];", "n, other", "c, n", "warning: c is written at location 1"},
		{0, "vert:" + at0 + "out vec3 a;" + at1 + "out vec2 unread;|frag:" + at0 + "in vec3 b;", "= 0", "= 2", "no output of the vertex stage"},
		{0, "vert:" + at0 + "out int a;|frag:" + at0 + "flat in int a;", "int", "uint", "different types"},
		{0, "vert:" + at0 + "out float a;|frag:" + at0 + "flat in float a;", "float", "double", "different types"},
		{0, "vert:" + at0 + "noperspective out highp vec2 a;|frag:" + at0 + "centroid in mediump vec2 a;", "vec2", "vec3", "different types"},
		{0, "vert:" + at0 + "out vec2 a;|frag: layout(location = 0, component = 0) in vec2 a;", "component = 0", "component = 2", "location 0, component 2"},
		{0, "vert:" + at0 + "out V { vec3 n; vec2 uv; };|frag:" + at0 + "in W { vec3 a; vec2 b; } w;", "in W { vec3 a; vec2 b; } w;", "in vec3 a;", "a block matches only a block"},
		{0, "vert:" + at0 + "out vec3 n;|frag:" + at0 + "in vec3 n;", "in vec3 n;", "in V { vec3 n; };", "a block matches only a block"},
		{0, "vert: struct S { vec3 n; };" + at0 + "out S s;|frag: struct T { vec3 m; };" + at0 + "in T t;", "T t", "B { vec3 m; }", "a block matches only a block"},
		{0, "vert: struct S { vec3 n; };" + at0 + "out S s;|frag: struct T { vec3 m; };" + at0 + "in T t;", "T t", "vec3 t", "whole variable"},
		{0, "vert:" + at0 + "out V { vec3 n; vec2 uv; };|frag:" + at0 + "in V { vec3 n; vec2 uv; };", "vec2 uv;", "", "whole variable"},
		{0, "vert: out V {" + at0 + "vec2 a;" + at1 + "vec2 b; };|frag: in V {" + at0 + "vec2 a;" + at1 + "vec2 b; };", at0 + "vec2 a;" + at1, at1 + "vec2 a;" + at0, "whole variable"},
		{0, "vert:" + at0 + "out mat2 m;|frag:" + at0 + "in mat2 m;", "mat2 m", "vec2 m[2]", "whole variable"},
		{0, "vert:" + at0 + "out mat3 m;|frag:" + at0 + "in mat3 m;", "mat3", "mat2x3", "whole variable"},
		{0, "vert:" + at0 + "out vec2 a[3];|frag:" + at0 + "in vec2 a[3];", "[3]", "[2]", "whole variable"},
		{0, "vert:" + at0 + "out vec2 a[2][3];|frag:" + at0 + "in vec2 a[2][3];", "[2][3]", "[3][2]", "whole variable"},
		{0, "vert:" + at0 + "out vec2 a[2];|frag:" + at0 + "in vec2 a[2];", "0) in vec2 a[2]", "1) in vec2 a", "whole variable"},
		{0, "vert:" + at0 + "out vec2 a;" + at1 + "out vec2 b;|frag:" + at0 + "in vec2 a;", "a;", "a[2];", "whole variable"},

		// A longer vector needs maintenance4, and must be a variable or a member.
		{2, "vert:" + at0 + "out vec4 a;|frag:" + at0 + "in vec4 a;", "vec4", "vec3", "from Vulkan 1.3"},
		{3, "vert:" + at0 + "out vec3 a;|frag:" + at0 + "in vec2 a;", "vec2", "vec4", "different types"},
		{3, "vert:" + at0 + "out vec4 a;|frag:" + at0 + "in vec2 a;", "vec2", "float", "different types"},
		{3, "vert:" + at0 + "out V { vec4 a; };|" + geometry + at0 + "in V { vec3 a; } v[];", "vec3", "ivec3", "different types"},
		{3, "vert:" + at0 + "out vec4 a[2];|frag:" + at0 + "in vec4 a[2];", "vec4", "vec3", "whole variable"},

		// One array runs over vertices or primitives.
		{0, "vert:" + at0 + "out vec2 a[2];|" + geometry + at0 + "in vec2 a[][2];", "[][2]", "[]", "whole variable"},
		{0, "vert:|" + control + at0 + "out vec2 a[];|" + evaluate + at0 + "in vec2 a[];", "in vec2 a[]", "patch in vec2 a", "per patch"},
		{0, "vert:|" + control + at0 + "patch out vec2 a[2];|" + evaluate + at0 + "patch in vec2 a[2];", "a[2]", "a", "whole variable"},
		{0, "vert:" + at0 + "out vec2 a;|frag: +EXT_fragment_shader_barycentric" + at0 + "pervertexEXT in vec2 a[];", "vec2", "vec3", "different types"},
		{2, meshHead + at0 + "perprimitiveEXT out vec2 a[];|frag: +EXT_mesh_shader" + at0 + "perprimitiveEXT in vec2 a;", "perprimitiveEXT", "", "per primitive"},
		{2, meshHead + at0 + "out vec2 a[];|frag: +EXT_mesh_shader" + at0 + "in vec2 a;", "in vec2", "perprimitiveEXT in vec2", "per primitive"},
		{2, meshHead + at0 + "perprimitiveEXT out V { vec2 a; } v[];|frag: +EXT_mesh_shader" + at0 + "perprimitiveEXT in V { vec2 a; };", "perprimitiveEXT", "", "per primitive"},
		{2, "mesh: +NV_mesh_shader layout(triangles, max_vertices = 3, max_primitives = 1) out;" + at0 + "perviewNV out vec2 a[][4];" + at1 + "out vec3 b[];|frag:" +
			at0 + "in vec2 a;" + at1 + "in vec3 b;", "vec3", "vec2", "different types"},

		{0, "vert:" + at0 + "out vec2 a;|frag:" + at0 + "in vec2 a;|" + passing + "layout(location = 0, passthrough) in vec2 a[];", ", passthrough", "", "no output of the geometry stage"},
		{0, "vert:" + at0 + "out V { vec2 a; vec3 b; };|" + passing + at0 + "in V { layout(passthrough) vec2 a; vec3 b; } v[];|frag:" + at0 + "in V { vec2 a; };",
			"vec2 a;", "vec2 a; vec3 b;", "no output of the geometry stage"},

		{0, geometry + "void main() { gl_Position = gl_in[0].gl_Position; }|vert: void main() { gl_Position = vec4(0); }", "void", "out gl_PerVertex { vec4 gl_Position; }; void", "gl_PerVertex"},
		{0, "frag: void main() { int i = gl_PrimitiveID; }|" + geometry + "void main() { gl_PrimitiveID = 0; }", "gl_PrimitiveID = 0;", "", "primitive's ID"},
		{2, "frag: void main() { int i = gl_PrimitiveID; }|" + meshHead + "void main() { gl_MeshPrimitivesEXT[0].gl_PrimitiveID = 0; }", "gl_PrimitiveID", "gl_Layer", "primitive's ID"},
	})
}

func TestStagesAgree(t *testing.T) {
	const (
		work = "taskPayloadSharedEXT vec4 work; "
		emit = "void main() { work.x = 0; EmitMeshTasksEXT(1, 1, 1); }"
		rays = "+EXT_ray_tracing "
		cast = "rgen:" + rays + at0 + "rayPayloadEXT vec3 a;" + at1 + "callableDataEXT int b;|"
	)
	checkRules(t, []rule{
		{0, "vert:|" + evaluate + "|" + control, "|" + control, "", "needs a control stage"},
		{0, "vert:|" + control + "|" + evaluate, "|" + evaluate, "", "needs an evaluation stage"},
		{0, "frag:|" + evaluate, "frag", "vert", "needs a control stage"}, // a part of a pipeline passes
		{0, control + "|" + geometry + "|" + evaluate, "triangles", "isolines", "another primitive"},
		{0, control + "|" + geometry + "|tese: layout(quads) in;", "quads", "quads, point_mode", "another primitive"},
		{0, "vert:" + at0 + "out vec2 a;|" + geometry + "layout(location = 0, xfb_offset = 0) out vec2 a;", "vert:" + at0, "vert: layout(location = 0, xfb_offset = 0) ", "transform feedback"},
		{2, task + work + emit + "|" + meshHead + work + "void main() { work.x; float x = work.x; }", "vec4", "vec3", "task payload has different types"},
		{2, meshHead + work + "void main() { float x = work.x; }|" + task + work + emit, work + emit, "void main() { EmitMeshTasksEXT(1, 1, 1); }", "does not pass"},
		{2, meshHead + work + "void main() { float x = work.x; }|frag:|" + task + work + emit, "|" + task + work + emit, "", "no task stage"},
		{2, meshHead + "void main() { int i = gl_DrawID; }|frag:", "frag:", task + "void main() { EmitMeshTasksEXT(1, 1, 1); }", "draw index"},
		{2, meshHead + "|" + task + "void main() { EmitMeshTasksEXT(1, 1, 1); }", "EXT_mesh_shader void main() { EmitMeshTasksEXT(1, 1, 1); }", "NV_mesh_shader", "both be EXT's"},
		{2, cast + "rmiss:" + rays + "struct P { vec3 c; };" + at0 + "rayPayloadInEXT P p;", "vec3", "vec4", "warning: payload of this type"},
		{2, cast + "rcall:" + rays + at0 + "callableDataInEXT int b;", "int", "float", "warning: data of this type"},
		{2, cast + "rchit:" + rays + "hitAttributeEXT vec2 h;", "vec2", "vec3", "warning: hit attributes"},
		{2, cast + "rint:" + rays + "hitAttributeEXT vec3 h;|rchit:" + rays + "hitAttributeEXT vec3 h;", "vec3", "vec4", "warning: hit attributes"},
	})
}

func TestResourcesAgree(t *testing.T) {
	const (
		bound = " layout(binding = 0) uniform "
		size  = " void main() { textureSize(m, 0); }"
		image = " layout(binding = 0, r32f) uniform readonly image2D m; void main() { imageSize(m); }"
		cast  = " +EXT_buffer_reference +EXT_buffer_reference_uvec2 layout(buffer_reference) buffer Leaf { float x, y; }; float f = Leaf(uvec2(8, 0)).x;"
		node  = " +EXT_buffer_reference layout(buffer_reference) buffer Node; layout(buffer_reference) buffer Leaf { float x, y; }; " +
			"layout(buffer_reference) buffer Node { Node next; Leaf leaf; int size; };"
		below = " layout(binding = 0, input_attachment_index = 0) uniform subpassInput a; layout(binding = 1, input_attachment_index = 0) uniform usubpassInput b;"
	)
	checkRules(t, []rule{
		{0, "vert:" + bound + "sampler2D m;" + size + "|frag:" + bound + "sampler2DShadow m;" + size, "2DShadow", "Cube", "type of view"},
		{0, "vert:" + bound + "sampler2D m;" + size + "|frag:" + bound + "sampler2D m;" + size, "2D", "2DArray", "type of view"},
		{0, "vert:" + bound + "sampler2D m;" + size + "|frag:" + bound + "sampler2D m;" + size, "sampler", "usampler", "type of number"},
		{0, "vert:" + bound + "sampler2D m;" + size + "|frag:" + bound + "sampler2D m;" + size, "2D m;" + size, "2DMS m; void main() { textureSize(m); }", "multisampling"},
		{0, "vert:" + bound + "sampler2D m;" + size + "|frag:" + bound + "sampler2D m;", "2D", "Cube", "warning: type of view"},
		{0, "vert:" + image + "|frag:" + image, "r32f", "rgba8", "format (Rgba8 and R32f)"},
		{0, "vert:" + bound + "sampler2D m;" + size + "|frag:" + bound + "samplerCube m[2]; void main() { textureSize(m[1], 0); }", "[2]; void main() { textureSize(m[1]", "; void main() { textureSize(m", "type of view"},
		{0, "vert:" + bound + "sampler2D m;" + size + "|frag:" + bound + "samplerCube m;" + bound + "sampler2D n;" + size, bound + "sampler2D n;", "", "type of view"},
		{0, "frag:" + below + "void main() { subpassLoad(a); subpassLoad(b); }", "usubpass", "subpass", "input attachment 0"},

		{2, "vert:" + node + bound + "B { Node n; };|frag:" + node + bound + "B { Node n; };", "int size", "float size", "reference Node has two layouts"},
		{2, "vert:" + node + bound + "B { Node n; };|frag:" + node + bound + "B { Node n; };", "x, y", "y, x", "reference Leaf has two layouts"},
		{2, "vert:" + node + "layout(push_constant) uniform P { Node n[2]; };|frag:" + strings.Replace(node, "x, y", "x", 1) + "layout(push_constant) uniform P { Node n[2]; };",
			"float x", "int x", "reference Leaf has two layouts"},
		{2, "vert:" + node + bound + "B { Node n; };|frag:" + node + bound + "B { Node n; };", "size", "count", "warning: is count in one stage and size in another"},
		{2, "vert:" + cast + "|frag:" + cast, "float x, y;", "float y, x;", "warning: the buffer reference Leaf has two layouts"},
		{0, "vert:" + bound + "sampler2D height;|frag:" + bound + "sampler2D albedo; layout(binding = 1) uniform sampler2D gloss;", "gloss", "height", "warning: which has height at set 0, binding 1"},
		{0, "vert:" + bound + "B { vec4 a, b; };|frag:" + bound + "B { vec4 _pad0, b; };", "_pad0", "c", "warning: is c in one stage and a in another"},
		{0, "vert: struct S { vec4 a; };" + bound + "B { S s[2]; };|frag: struct S { vec4 a; };" + bound + "B { S s[2]; };", "vec4 a", "vec4 b", "warning: offset 0 of S"},
		{0, "vert: struct S { vec4 a, b; };" + bound + "B { S s; };|frag: struct T { vec4 a; };" + bound + "C { T t; };", "vec4 a", "vec4 b", "two layouts"},
	})
}

func changed(t *testing.T, words []uint32, changes ...func(*spirv.Module)) []uint32 {
	t.Helper()
	module, err := spirv.Parse(slices.Clone(words))
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range changes {
		change(module)
	}
	return module.Words()
}

// edited merges modules after a change to the last, for faults that a compiler does not let through.
func edited(t *testing.T, change func(*spirv.Module), files ...string) string {
	t.Helper()
	var shaders []reflect.Shader
	for i := 0; i < len(files); i += 2 {
		words := compile(t, compiler.Options{}, files[i], files[i+1])
		if i == len(files)-2 {
			words = changed(t, words, change)
		}
		m := readWords(t, words)
		shaders = append(shaders, reflect.Shader{Module: m, Entry: m.EntryPoints[0]})
	}
	return verdict(reflect.NewPipeline(shaders...))
}

// rewrite changes the end of each instruction's operands, or drops the instruction if with is nil.
func rewrite(op spirv.Op, end, with []uint32) func(*spirv.Module) {
	return func(m *spirv.Module) {
		m.Instructions = slices.DeleteFunc(m.Instructions, func(in spirv.Instruction) bool {
			at := len(in.Operands) - len(end)
			if in.Op != op || at < 0 || !slices.Equal(in.Operands[at:], end) {
				return false
			}
			copy(in.Operands[at:], with)
			return with == nil
		})
	}
}

func addMode(mode spirv.ExecutionMode, operands ...uint32) func(*spirv.Module) {
	return func(m *spirv.Module) {
		i := slices.IndexFunc(m.Instructions, func(in spirv.Instruction) bool { return in.Op == spirv.OpEntryPoint })
		m.Instructions = slices.Insert(m.Instructions, i+1, spirv.Instruction{Op: spirv.OpExecutionMode, Operands: append([]uint32{m.Instructions[i].Operands[1], uint32(mode)}, operands...)})
	}
}

// nestArrays makes each array type one of the array type before it.
func nestArrays(m *spirv.Module) {
	var previous spirv.ID
	for _, in := range m.Instructions {
		if in.Op == spirv.OpTypeArray {
			in.Operands[0], previous = cmp.Or(previous, in.Operands[0]), in.Result
		}
	}
}

func TestFaultsOnlyModulesCanHave(t *testing.T) {
	const location, vertices = uint32(spirv.DecorationLocation), uint32(spirv.ExecutionModeOutputVertices)
	tesc, tese := []string{"a.tesc", "layout(vertices = 3) out;"}, []string{"a.tese", "layout(triangles) in;"}
	two := []string{"a.frag", at0 + "out vec2 a; layout(location = 1, component = 2) out ivec2 b;"}
	for _, c := range []struct {
		files  []string
		change func(*spirv.Module)
		want   string
	}{
		{[]string{"a.vert", at0 + "out vec2 a;" + at1 + "out vec2 b;"}, rewrite(spirv.OpDecorate, []uint32{location, 1}, []uint32{location, 0}), "overlap at location 0"},
		{two, rewrite(spirv.OpDecorate, []uint32{location, 1}, []uint32{location, 0}), "different types of number"},
		{two, rewrite(spirv.OpDecorate, []uint32{location, 1}, nil), "no location"},
		{two, rewrite(spirv.OpTypeInt, []uint32{32, 1}, []uint32{8, 1}), "8-bit"},
		{[]string{"a.frag", at0 + "out vec2 a;"}, rewrite(spirv.OpTypeFloat, []uint32{32}, []uint32{64}), "64-bit"},
		{[]string{"a.comp", "layout(push_constant) uniform P { int a; }; layout(binding = 0) uniform Q { int b; }; void main() { int c = a + b; }"},
			rewrite(spirv.OpVariable, []uint32{uint32(spirv.StorageClassUniform)}, []uint32{uint32(spirv.StorageClassPushConstant)}), "only one push constant block"},
		{[]string{"a.comp", "layout(binding = 0) uniform sampler a[2]; layout(binding = 1) uniform sampler b[3];"}, nestArrays, "warning: one level of array"},
		{slices.Concat(tese, tesc), addMode(spirv.ExecutionModeTriangles), ""},
		{slices.Concat(tese, tesc), addMode(spirv.ExecutionModeQuads), "different subdivisions"},
		{slices.Concat(tese, tesc), addMode(spirv.ExecutionModeSpacingFractionalOdd), "warning: different modes"},
		{slices.Concat(tese, tesc), rewrite(spirv.OpExecutionMode, []uint32{vertices, 3}, nil), "size of a patch"},
		{slices.Concat(tesc, tese), addMode(spirv.ExecutionModeOutputVertices, 3), ""},
		{slices.Concat(tesc, tese), addMode(spirv.ExecutionModeOutputVertices, 4), "different sizes"},
		{slices.Concat(tesc, tese), rewrite(spirv.OpExecutionMode, []uint32{uint32(spirv.ExecutionModeTriangles)}, nil), "triangles, quads or isolines"},
		{[]string{"a.comp", "layout(binding = 0) buffer B { uint8_t x; };"}, func(m *spirv.Module) {
			m.Version, m.Instructions = spirv.Version1_4, slices.DeleteFunc(m.Instructions, func(in spirv.Instruction) bool { return in.Op == spirv.OpExtension })
		}, "needs SPIR-V 1.5"},
		{[]string{"a.comp", ""}, rewrite(spirv.OpCapability, []uint32{uint32(spirv.CapabilityShader)}, []uint32{uint32(spirv.CapabilityKernel)}), "warning: capability Kernel"},
	} {
		expectVerdict(t, c.files[1], edited(t, func(*spirv.Module) {}, c.files...), "")
		expectVerdict(t, c.files[1], edited(t, c.change, c.files...), c.want)
	}
}

func TestLongerOutputNeedsMaintenance4(t *testing.T) {
	p, _ := link(t, 0, "vert:"+at0+"out vec4 a;")
	q, _ := link(t, 0, "frag:"+at0+"in vec3 a;")
	both, err := reflect.NewPipelineFor(reflect.APIVersion(3), p.Shaders[0], q.Shaders[0])
	if err != nil {
		t.Fatal(err)
	}
	if got, want := describeNeeds(both.Needs()), "1.1 VK_KHR_maintenance4 maintenance4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnknownInstructionMayDefineAnID(t *testing.T) {
	readWords(t, changed(t, compile(t, compiler.Options{}, "a.comp", "void main() { int x = 1; x++; }"), func(m *spirv.Module) {
		m.Instructions[slices.IndexFunc(m.Instructions, func(in spirv.Instruction) bool { return in.Op == spirv.OpVariable })].Op = 0xfff0
	}))
}

func TestModuleCutBetweenFunctions(t *testing.T) {
	named := compile(t, compiler.Options{}, "a.comp", "void rest() {} void main() { rest(); }")
	for _, words := range [][]uint32{named, changed(t, named, rewrite(spirv.OpName, nil, nil))} {
		readWords(t, words)
		for n := range words {
			if _, err := reflect.ReadWords(words[:n]); err == nil {
				t.Errorf("%d of %d words pass for a module", n, len(words))
			}
		}
	}
}
