package judge

// This file makes valid pipelines at random, as GLSL.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A draft is a pipeline that can still be changed.
type draft struct {
	*rand.Rand
	minor  int // the target
	stages []*stage
	links  []*link
	number int // for names and bindings
}

// A stage is one shader. Its main adds what it reads to the float v, and writes v to its outputs.
type stage struct {
	suffix     string
	extensions []string
	layout     string // its execution modes
	globals    string
	attributes string // of main
	reads      string
	writes     string
}

func pick[T any](d *draft, items ...T) T { return items[d.IntN(len(items))] }

func (d *draft) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *draft) next() int {
	d.number++
	return d.number
}

func (d *draft) stage(suffix string) *stage {
	if i := slices.IndexFunc(d.stages, func(s *stage) bool { return s.suffix == suffix }); i >= 0 {
		return d.stages[i]
	}
	return nil
}

// version returns the x of the Vulkan 1.x that the stages are compiled for.
func (d *draft) version() int {
	if d.stage("mesh") != nil || d.stage("rgen") != nil {
		return max(d.minor, 2)
	}
	return d.minor
}

var shapes = []string{
	"comp", "comp", "vert", "vert frag", "vert frag", "vert frag", "vert geom frag", "vert tesc tese frag", "vert tesc tese geom frag",
	"mesh frag", "task mesh frag", "rgen rmiss rchit",
}

func newDraft(seed, attempt uint64) *draft {
	d := &draft{Rand: rand.New(rand.NewPCG(seed, attempt))}
	d.minor = d.IntN(5)
	for suffix := range strings.FieldsSeq(pick(d, shapes...)) {
		d.stages = append(d.stages, &stage{suffix: suffix})
	}
	for i, s := range d.stages {
		d.frame(s)
		if i > 0 && d.stages[i-1].suffix != "task" && s.suffix[0] != 'r' {
			d.addLink(d.stages[i-1], s)
		}
	}
	for range d.IntN(4) {
		d.addResource(d.someStages())
	}
	if d.oneIn(3) {
		d.addPushConstants()
	}
	for _, i := range d.Perm(len(snippets))[:d.IntN(5)] {
		d.addSnippet(snippets[i])
	}
	return d
}

func (d *draft) someStages() []*stage {
	chosen := pick(d, d.stages...)
	return slices.DeleteFunc(slices.Clone(d.stages), func(s *stage) bool { return s != chosen && d.oneIn(2) })
}

// frame gives a stage what its kind must have.
func (d *draft) frame(s *stage) {
	switch s.suffix {
	case "comp":
		s.layout = pick(d, "layout(local_size_x = 4) in;", "layout(local_size_x_id = 0) in;")
	case "vert":
		d.addVertexInputs(s)
		s.writes = "gl_Position = vec4(v);"
	case "tesc":
		s.layout, s.reads = "layout(vertices = 3) out;", "v += gl_in[0].gl_Position.x;"
		s.writes = "gl_out[gl_InvocationID].gl_Position = vec4(v); gl_TessLevelOuter[0] = 1;"
	case "tese":
		s.layout = "layout(" + pick(d, "triangles", "quads", "isolines", "triangles, point_mode") + ") in;"
		s.reads, s.writes = "v += gl_in[0].gl_Position.x;", "gl_Position = vec4(v);"
	case "geom":
		s.layout = "layout(" + d.geometryInput() + ") in; layout(" + pick(d, "points", "line_strip", "triangle_strip") + ", max_vertices = 3) out;"
		s.reads, s.writes = "v += gl_in[0].gl_Position.x;", "gl_Position = vec4(v);"
	case "task":
		s.extensions, s.globals, s.writes = []string{"EXT_mesh_shader"}, "taskPayloadSharedEXT vec4 work;\n", "work.x = v;"
	case "mesh":
		s.extensions, s.reads = []string{"EXT_mesh_shader"}, "SetMeshOutputsEXT(3, 1);"
		s.layout = "layout(" + pick(d, "triangles", "lines", "points") + ", max_vertices = 3, max_primitives = 1) out;"
		s.writes = "gl_MeshVerticesEXT[0].gl_Position = vec4(v);" + pick(d, "", "gl_MeshVerticesEXT[0].gl_PointSize = 1;")
		if d.stage("task") != nil && d.oneIn(2) {
			s.globals, s.reads = "taskPayloadSharedEXT vec4 work;\n", s.reads+"v += work.x;"
		}
	case "frag":
		d.addColors(s)
	case "rgen":
		s.extensions = []string{"EXT_ray_tracing"}
		s.globals = "layout(location = 0) rayPayloadEXT vec4 ray;\nlayout(binding = 0) uniform accelerationStructureEXT scene;\n"
		s.writes = "ray.x = v; traceRayEXT(scene, 0, 255, 0, 0, 0, vec3(0), 0, vec3(1), 1, 0);"
	default:
		s.extensions, s.globals, s.writes = []string{"EXT_ray_tracing"}, "layout(location = 0) rayPayloadInEXT vec4 ray;\n", "ray.x = v;"
	}
}

func (d *draft) geometryInput() string {
	switch tese := d.stage("tese"); {
	case tese == nil:
		return pick(d, "points", "lines", "triangles", "lines_adjacency", "triangles_adjacency")
	case strings.Contains(tese.layout, "point_mode"):
		return "points"
	case strings.Contains(tese.layout, "isolines"):
		return "lines"
	}
	return "triangles"
}

func (d *draft) addVertexInputs(s *stage) {
	formats := map[string][]string{
		"float": {"R8G8B8A8_UNORM", "A8B8G8R8_UNORM_PACK32", "R16G16_SFLOAT", "A2B10G10R10_UNORM_PACK32", "B8G8R8A8_UNORM"},
		"int":   {"R8G8_SINT", "A8B8G8R8_SINT_PACK32"}, "uint": {"R16_UINT", "R8G8B8A8_UINT"},
	}
	for location := 0; !d.oneIn(3) && location < 10; {
		t := d.value("float", "float", "int", "uint")
		s.globals += fmt.Sprintf("layout(location = %d) in %s a%d;", location, t, location)
		if t.columns == 0 && d.oneIn(3) {
			s.globals += " // shadergen:format " + pick(d, formats[t.scalar]...)
		} else if d.oneIn(4) {
			s.globals += " // shadergen:instance"
		}
		s.globals += "\n"
		s.reads += fmt.Sprintf("v += float(a%d%s);", location, t.firstScalar())
		location += t.locations() + d.IntN(2)
	}
}

func (d *draft) addColors(s *stage) {
	if d.oneIn(8) {
		s.globals += "layout(location = 0, index = 0) out vec4 first; layout(location = 0, index = 1) out vec4 second;\n"
		s.writes += "first = second = vec4(v);"
		return
	}
	for location := range d.IntN(4) {
		t := pick(d, "vec4", "vec4", "ivec4", "uvec4")
		s.globals += fmt.Sprintf("layout(location = %d) out %s color%d;\n", location, t, location)
		s.writes += fmt.Sprintf("color%d = %s(v);", location, t)
	}
}

// source returns the text of a stage.
func (d *draft) source(s *stage) string {
	whole := *s
	for _, l := range d.links {
		l.declare(&whole)
	}
	text := "#version 460\n"
	for _, name := range slices.Concat([]string{"EXT_shader_explicit_arithmetic_types", "EXT_scalar_block_layout"}, whole.extensions) {
		text += "#extension GL_" + name + " : require\n"
	}
	last := map[string]string{"geom": "EmitVertex();", "task": "EmitMeshTasksEXT(1, 1, 1);"}[s.suffix]
	return fmt.Sprintf("%s%s\n%svoid main() %s {\nfloat v = 0;\n%s\n%s\n%s}\n", text, whole.layout, whole.globals, whole.attributes, whole.reads, whole.writes, last)
}
