package judge

// This file gives random pipelines descriptors, push constants, and code that needs features.

import (
	"fmt"
	"slices"
	"strings"
)

// members returns those of a block, and the indexes that lead to a scalar of its member m0.
func (d *draft) members(name string) (text, first string) {
	for i := range 1 + d.IntN(3) {
		t := d.value("float", "float", "float", "int", "uint", "double", "float16_t", "int16_t", "uint8_t", "int64_t")
		if d.oneIn(4) && t.columns == 0 && t.scalar != "double" && t.scalar != "int64_t" {
			t.length = 2
		}
		if text += fmt.Sprintf("%v %s%d; ", t, name, i); i == 0 {
			first = name + "0" + t.firstScalar()
		}
	}
	return text, first
}

// descriptorKinds holds a declaration and a use of each kind, in which $ stands for the variable.
// A block has random members, and its use is only what follows the first.
var descriptorKinds = []struct{ declaration, use string }{
	{"uniform sampler2D", "v += textureLod($, vec2(0), 0).x"},
	{"uniform samplerCubeArray", "v += textureLod($, vec4(1), 0).x"},
	{"uniform usamplerBuffer", "v += texelFetch($, 0).x"},
	{"layout(r32f) uniform readonly image2D", "v += imageLoad($, ivec2(0)).x"},
	{"layout(r32ui) uniform uimage2D", "imageAtomicAdd($, ivec2(0), 1)"},
	{"layout(rg16f) uniform readonly imageBuffer", "v += imageLoad($, 0).x"},
	{"uniform writeonly image2D", "imageStore($, ivec2(0), vec4(v))"},
	{"layout(std140) uniform", ""},
	{"layout(std430) uniform", ""},
	{"layout(scalar) uniform", ""},
	{"layout(std430) readonly buffer", ""},
	{"layout(std430) buffer", "++"},
	{"layout(scalar) readonly buffer", ""},
}

func (d *draft) addResource(stages []*stage) {
	n, kind := d.next(), pick(d, descriptorKinds...)
	name, comment := fmt.Sprint("r", n), ""
	if !strings.Contains(kind.use, "$") {
		members, first := d.members("m")
		kind.declaration, kind.use = fmt.Sprintf("%s R%d { %s}", kind.declaration, n, members), "v += float($."+first+kind.use+")"
	}
	var size, index string
	switch d.IntN(8) {
	case 0:
		size, index = "[2]", "[1]"
	case 1:
		size, index = "[2]", "[int(v)]"
	case 2:
		size, index, comment = "[]", "[nonuniformEXT(int(v))]", pick(d, "", " // shadergen:count 4")
	}
	set := d.IntN(3)
	for _, s := range stages {
		if size == "[]" {
			s.extensions = append(s.extensions, "EXT_nonuniform_qualifier")
		}
		s.globals += fmt.Sprintf("layout(set = %d, binding = %d) %s %s%s;%s\n", set, n, kind.declaration, name, size, comment)
		if size == "[]" || !d.oneIn(6) {
			s.reads += strings.ReplaceAll(kind.use, "$", name+index) + ";"
		}
	}
}

func (d *draft) addPushConstants() {
	members, first := d.members("p")
	layout := pick(d, "std430", "scalar")
	for _, s := range d.someStages() {
		s.globals += fmt.Sprintf("layout(push_constant, %s) uniform Push { %s};\n", layout, members)
		s.reads += "v += float(" + first + ");"
	}
}

// A snippet is code that needs something of a device. Each has binding numbers of its own.
type snippet struct {
	minor                             int
	stages, extensions, globals, code string
}

const (
	anyStage  = "comp vert tesc tese geom frag task mesh rgen"
	subgroups = "KHR_shader_subgroup_arithmetic KHR_shader_subgroup_ballot KHR_shader_subgroup_vote"
)

var snippets = []snippet{
	{0, anyStage, "", "", "v += float(double(v) * 3);"},
	{0, anyStage, "", "", "v += float(int64_t(v) * 3);"},
	{0, anyStage, "", "", "v += float(float16_t(v) * 3.0hf) + float(int8_t(v) + int8_t(1));"},
	{0, anyStage, "", "", "v += float(bitCount(int64_t(v)));"},
	{0, "comp", "EXT_shader_atomic_float", "shared float total;", "v += atomicAdd(total, v);"},
	{0, "comp", "EXT_shader_atomic_float2", "shared float least;", "v += atomicMin(least, v);"},
	{0, "comp frag vert", "EXT_shader_atomic_float", "layout(binding = 20) buffer Sum { float sum; };", "v += atomicAdd(sum, v);"},
	{0, "comp frag", "EXT_shader_atomic_float", "layout(binding = 21) buffer Swap { float swap; };", "v += atomicExchange(swap, v);"},
	{0, "comp frag", "EXT_shader_atomic_float", "layout(binding = 22, r32f) uniform image2D heat;", "v += imageAtomicAdd(heat, ivec2(0), v);"},
	{0, "comp frag", "EXT_shader_atomic_int64", "layout(binding = 23) buffer Wide { uint64_t wide; };", "v += float(atomicAdd(wide, 1ul));"},
	{0, "comp", "EXT_shader_atomic_int64", "shared uint64_t tally;", "v += float(atomicMax(tally, 1ul));"},
	{0, anyStage, "ARB_shader_clock", "", "v += clock2x32ARB().x;"},
	{0, anyStage, "EXT_shader_realtime_clock", "", "v += clockRealtime2x32EXT().x;"},
	{1, "comp frag", subgroups, "", "v += subgroupAdd(v);"},
	{1, "comp frag", subgroups + " EXT_shader_subgroup_extended_types_int16", "", "v += subgroupAdd(int16_t(v));"},
	{1, "comp frag", subgroups + " EXT_shader_subgroup_extended_types_int64", "", "v += float(subgroupAllEqual(int64_t(v)));"},
	{2, "comp frag", subgroups, "", "v += subgroupBroadcast(v, uint(v));"},
	{1, "comp", "KHR_shader_subgroup_rotate", "", "v += subgroupClusteredRotate(v, 1, 2);"},
	{0, "comp", "EXT_null_initializer", "shared int zero = {};", "v += zero;"},
	{2, "comp", "EXT_shared_memory_block", "layout(scalar) shared Packed { vec3 a, b; } packed;", "v += packed.b.x;"},
	{0, "frag", "EXT_terminate_invocation", "", "if (v > 1) terminateInvocation;"},
	{0, "frag", "EXT_demote_to_helper_invocation", "", "if (v > 2) demote;"},
	{0, "frag", "", "", "if (v > 3) discard;"},
	{0, "frag", "", "", "v += gl_SampleID;"},
	{0, "frag", "", "layout(binding = 24, input_attachment_index = 0) uniform subpassInput below;", "v += subpassLoad(below).x;"},
	{0, "frag", "ARB_shader_stencil_export", "", "gl_FragStencilRefARB = 1;"},
	{0, "vert", "", "", "v += gl_BaseInstance;"},
	{0, "vert frag", "EXT_multiview", "", "v += gl_ViewIndex;"},
	{0, "vert", "ARB_shader_viewport_layer_array", "", "gl_Layer = 0;"},
	{0, "geom", "", "", "gl_ViewportIndex = 0;"},
	{0, "geom tese", "", "", "gl_PointSize = 1;"},
	{0, "tesc", "", "", "gl_out[gl_InvocationID].gl_PointSize = 1;"},
	{0, anyStage, "", "layout(binding = 25) uniform sampler2D gathered;", "v += textureGatherOffset(gathered, vec2(0), ivec2(v)).x;"},
	{0, anyStage, "EXT_shader_image_load_formatted", "layout(binding = 26) uniform readonly image2D plain;", "v += imageLoad(plain, ivec2(0)).x;"},
	{0, anyStage, "EXT_buffer_reference", "layout(buffer_reference, scalar) readonly buffer Points { vec3 p[]; }; layout(binding = 27) uniform Far { Points points; };", "v += points.p[1].x;"},
	{0, anyStage, "EXT_buffer_reference", "layout(buffer_reference) readonly buffer Bytes { uint8_t b[]; };", "v += float(Bytes(uint64_t(v)).b[1]);"},
	{0, "rgen", "", "layout(shaderRecordEXT, scalar) buffer Record { vec3 near, far; };", "v += far.x;"},
	{2, "comp frag", "EXT_ray_query", "layout(binding = 28) uniform accelerationStructureEXT world;",
		"rayQueryEXT q; rayQueryInitializeEXT(q, world, 0, 1, vec3(0), 0, vec3(1), 1); v += float(rayQueryProceedEXT(q));"},
	{1, anyStage, "KHR_memory_scope_semantics", "#pragma use_vulkan_memory_model", ""},
	{0, "comp frag", "EXT_maximal_reconvergence", "", "[[maximally_reconverges]]"},
	{1, "comp", "EXT_subgroup_uniform_control_flow", "", "[[subgroup_uniform_control_flow]]"},
	{0, anyStage, "EXT_expect_assume", "", "v += expectEXT(int(v), 1);"},
	{0, anyStage, "EXT_integer_dot_product", "", "v += dotEXT(ivec4(v), ivec4(1));"},
}

func (d *draft) addSnippet(c snippet) {
	suited := slices.DeleteFunc(slices.Clone(d.stages), func(s *stage) bool { return !strings.Contains(c.stages, s.suffix) })
	if len(suited) == 0 || d.version() < c.minor {
		return
	}
	s := pick(d, suited...)
	if both := s.globals + c.globals; strings.Contains(both, "shared Packed") && strings.Count(both, "shared ") > 1 {
		return // a shared block must hold all shared memory
	}
	s.extensions, s.globals = append(s.extensions, strings.Fields(c.extensions)...), s.globals+c.globals+"\n"
	if strings.HasPrefix(c.code, "[[") {
		s.attributes = c.code
	} else {
		s.reads += c.code
	}
}
