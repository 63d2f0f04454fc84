package reflect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/reflect"
)

// link compiles shaders for Vulkan 1.minor and merges them. Each is a stage's suffix, a
// colon and GLSL, in which a word such as +EXT_mesh_shader enables an extension.
func link(t *testing.T, minor int, shaders ...string) (*reflect.Pipeline, error) {
	t.Helper()
	var all []reflect.Shader
	for _, shader := range shaders {
		stage, body, _ := strings.Cut(shader, ":")
		text := "#version 460\n"
		for body = strings.TrimSpace(body); strings.HasPrefix(body, "+"); body = strings.TrimSpace(body) {
			extension := strings.Fields(body)[0]
			text, body = text+"#extension GL_"+extension[1:]+" : require\n", body[len(extension):]
		}
		if text += body; !strings.Contains(text, "void main") {
			text += "\nvoid main() {}"
		}
		name := "a." + stage
		result, err := compiler.Compile(&compiler.Options{Target: compiler.Vulkan1_0 + compiler.Target(minor)}, compiler.Source{Name: name, Text: []byte(text)})
		if err != nil {
			t.Fatalf("%s\n%v", shader, err)
		}
		m := readWords(t, result.SPIRV)
		all = append(all, reflect.Shader{Name: name, Module: m, Entry: m.EntryPoints[0]})
	}
	return reflect.NewPipeline(all...)
}

func describeNeeds(n reflect.Needs) string {
	return strings.Join(slices.Concat([]string{fmt.Sprint("1.", n.APIVersion>>12&0x3ff)}, n.Extensions, n.Features), " ")
}

const (
	meshHead   = "mesh: +EXT_mesh_shader layout(triangles, max_vertices = 3, max_primitives = 1) out; "
	floatSum   = "+EXT_shader_atomic_float "
	reference  = "comp: +EXT_buffer_reference +EXT_scalar_block_layout "
	subgroups  = "comp: +KHR_shader_subgroup_arithmetic +KHR_shader_subgroup_ballot +EXT_shader_explicit_arithmetic_types +EXT_shader_subgroup_extended_types_float16 "
	pushed     = "layout(push_constant) uniform P { int i; }; "
	scalarComp = "comp: +EXT_scalar_block_layout "
)

// Each case gives all the needs, so it also shows what is not asked for. Shaders are joined by "|".
func TestNeeds(t *testing.T) {
	for _, c := range []struct {
		minor         int
		shaders, want string
	}{
		{0, "comp:", "1.0"},
		{3, "comp: layout(local_size_x_id = 2) in;", "1.3 maintenance4"},
		{3, "vert:", "1.3"},

		{0, "frag: layout(binding = 0) buffer B { uint x; }; void main() { x = 1; }", "1.0 fragmentStoresAndAtomics"},
		{0, "frag: layout(binding = 0) buffer B { uint x; }; void main() { uint y = x; }", "1.0 fragmentStoresAndAtomics"},
		{0, "frag: layout(binding = 0) readonly buffer B { uint x; }; void main() { uint y = x; }", "1.0"},
		{0, "frag: layout(binding = 0) buffer B { uint x; };", "1.0"},
		{0, "vert: layout(binding = 0, r32f) uniform image2D m; void main() { imageStore(m, ivec2(0), vec4(0)); }", "1.0 vertexPipelineStoresAndAtomics"},
		{0, "comp: layout(binding = 0) buffer B { uint x; }; void main() { x = 1; }", "1.0"},
		{0, "comp: layout(binding = 0) uniform writeonly image2D m; void main() { imageStore(m, ivec2(0), vec4(0)); }", "1.0 shaderStorageImageWriteWithoutFormat"},
		{3, "comp: layout(binding = 0) uniform writeonly image2D m; void main() { imageStore(m, ivec2(0), vec4(0)); }", "1.3"},

		{2, meshHead, "1.2 VK_EXT_mesh_shader meshShader"},
		{2, meshHead + "|task: +EXT_mesh_shader void main() { EmitMeshTasksEXT(1, 1, 1); }", "1.2 VK_EXT_mesh_shader meshShader taskShader"},
		{2, "mesh: +NV_mesh_shader layout(triangles, max_vertices = 3, max_primitives = 1) out;", "1.2 VK_NV_mesh_shader meshShader"},
		{2, "mesh: +EXT_mesh_shader layout(points, max_vertices = 1, max_primitives = 1) out;",
			"1.2 VK_EXT_mesh_shader VK_KHR_dynamic_rendering VK_KHR_maintenance5 maintenance5 meshShader"},
		{2, "mesh: +EXT_mesh_shader layout(points, max_vertices = 1, max_primitives = 1) out; void main() { gl_MeshVerticesEXT[0].gl_PointSize = 1; }",
			"1.2 VK_EXT_mesh_shader meshShader"},
		{0, "frag: layout(location = 0, index = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b;", "1.0 dualSrcBlend"},
		{0, "frag: layout(location = 0, index = 0) out vec4 a;", "1.0"},

		{0, scalarComp + "layout(binding = 0, scalar) buffer B { vec3 a[]; };", "1.1 VK_EXT_scalar_block_layout scalarBlockLayout"},
		{2, scalarComp + "layout(binding = 0, scalar) buffer B { vec2 a; vec3 b; };", "1.2 scalarBlockLayout"},
		{0, scalarComp + "layout(binding = 0, scalar) buffer B { float a; vec3 b; };", "1.0 VK_KHR_relaxed_block_layout"},
		{2, scalarComp + "layout(binding = 0, scalar) buffer B { float a; vec3 b; };", "1.2"},
		{2, scalarComp + "struct S { float a; vec2 b; float c; }; layout(binding = 0, scalar) buffer B { vec2 x; S s; };", "1.2 scalarBlockLayout"},
		{2, scalarComp + "struct S { float a; vec2 b; float c; }; layout(binding = 0, scalar) buffer B { vec4 x; S s; };", "1.2"},
		{2, scalarComp + "layout(binding = 0, std430) uniform B { float a[2]; };", "1.2 uniformBufferStandardLayout"},
		{2, scalarComp + "layout(binding = 0, std430) uniform B { vec4 a[2]; };", "1.2"},
		{2, reference + "layout(buffer_reference, scalar) buffer R { vec3 a[]; }; layout(push_constant) uniform P { R r; };", "1.2 bufferDeviceAddress scalarBlockLayout"},
		{2, reference + "+EXT_buffer_reference_uvec2 layout(buffer_reference, scalar) buffer R { vec3 a[]; }; void main() { R(uvec2(8, 0)).a[1] = vec3(0); }",
			"1.2 bufferDeviceAddress scalarBlockLayout"},
		{2, reference + "layout(buffer_reference) buffer R { vec3 a[]; }; layout(push_constant) uniform P { R r; };", "1.2 bufferDeviceAddress"},
		{2, "rgen: +EXT_ray_tracing +EXT_scalar_block_layout layout(shaderRecordEXT, scalar) buffer R { vec3 a, b; };",
			"1.2 VK_KHR_acceleration_structure VK_KHR_deferred_host_operations VK_KHR_ray_tracing_pipeline rayTracingPipeline scalarBlockLayout"},
		{2, "comp: +EXT_ray_query layout(binding = 0) uniform accelerationStructureEXT s; void main() { rayQueryEXT q; rayQueryInitializeEXT(q, s, 0, 1, vec3(0), 0, vec3(1), 1); }",
			"1.2 VK_KHR_acceleration_structure VK_KHR_deferred_host_operations VK_KHR_ray_query accelerationStructure rayQuery"},
		{0, "comp: +EXT_shader_8bit_storage layout(binding = 0) buffer B { uint8_t a; };", "1.1 VK_KHR_8bit_storage uniformAndStorageBuffer8BitAccess"},
		{2, "comp: +EXT_shader_16bit_storage layout(push_constant) uniform P { float16_t a; };", "1.2 storagePushConstant16"},

		{1, "comp: " + floatSum + "shared float x; void main() { atomicAdd(x, 1.0); }", "1.1 VK_EXT_shader_atomic_float shaderSharedFloat32AtomicAdd"},
		{1, "comp: " + floatSum + "layout(binding = 0) buffer B { double x; }; void main() { atomicAdd(x, 1.0lf); }",
			"1.1 VK_EXT_shader_atomic_float shaderBufferFloat64AtomicAdd shaderFloat64"},
		{1, "comp: " + floatSum + "layout(binding = 0) buffer B { float x; }; void main() { atomicExchange(x, 1.0); }", "1.1 VK_EXT_shader_atomic_float shaderBufferFloat32Atomics"},
		{1, "comp: " + floatSum + "layout(binding = 0, r32f) uniform image2D m; void main() { imageAtomicAdd(m, ivec2(0), 1.0); }",
			"1.1 VK_EXT_shader_atomic_float shaderImageFloat32AtomicAdd"},
		{1, "comp: +EXT_shader_atomic_float2 shared float x; void main() { atomicMin(x, 1.0); }",
			"1.1 VK_EXT_shader_atomic_float VK_EXT_shader_atomic_float2 shaderSharedFloat32AtomicMinMax"},
		{2, "comp: +EXT_shader_atomic_int64 +ARB_gpu_shader_int64 shared uint64_t x; void main() { atomicAdd(x, 1ul); }", "1.2 shaderInt64 shaderSharedInt64Atomics"},
		{2, "comp: shared uint x; void main() { atomicAdd(x, 1); }", "1.2"},

		{1, "comp: +ARB_shader_clock void main() { uvec2 t = clock2x32ARB(); }", "1.1 VK_KHR_shader_clock shaderSubgroupClock"},
		{1, "comp: +EXT_shader_realtime_clock void main() { uvec2 t = clockRealtime2x32EXT(); }", "1.1 VK_KHR_shader_clock shaderDeviceClock"},
		{2, subgroups + "void main() { float16_t x; x = subgroupAdd(x); }", "1.2 shaderFloat16 shaderSubgroupExtendedTypes"},
		{2, subgroups + "void main() { double x; x = subgroupAdd(x); }", "1.2 shaderFloat64"},
		{2, subgroups + pushed + "void main() { int x = subgroupBroadcast(i, i); }", "1.2 subgroupBroadcastDynamicId"},
		{2, subgroups + pushed + "void main() { int x = subgroupBroadcast(i, 1); }", "1.2"},
		{2, "comp: +EXT_null_initializer shared int x = {}; void main() { x++; }", "1.2 VK_KHR_zero_initialize_workgroup_memory shaderZeroInitializeWorkgroupMemory"},
		{2, "frag: +EXT_terminate_invocation void main() { terminateInvocation; }", "1.2 VK_KHR_shader_terminate_invocation shaderTerminateInvocation"},
		{2, "frag: void main() { discard; }", "1.2"},
		{2, "comp: +EXT_maximal_reconvergence void main() [[maximally_reconverges]] {}", "1.2 VK_KHR_shader_maximal_reconvergence shaderMaximalReconvergence"},
		{2, "comp: +EXT_subgroup_uniform_control_flow void main() [[subgroup_uniform_control_flow]] {}",
			"1.2 VK_KHR_shader_subgroup_uniform_control_flow shaderSubgroupUniformControlFlow"},
		{2, "vert: #pragma use_vulkan_memory_model\n|frag: layout(binding = 0) buffer B { uint x; }; void main() { atomicAdd(x, 1); }",
			"1.2 fragmentStoresAndAtomics vulkanMemoryModel vulkanMemoryModelDeviceScope"},
		{2, "vert: #pragma use_vulkan_memory_model\n|frag:", "1.2 vulkanMemoryModel"},

		{0, "comp: layout(binding = 0) uniform sampler2D m[2]; " + pushed + "void main() { vec4 x = textureLod(m[i], vec2(0), 0); }", "1.0 shaderSampledImageArrayDynamicIndexing"},
		{0, "comp: layout(binding = 0) uniform sampler2D m[2]; layout(constant_id = 0) const int i = 0; void main() { vec4 x = textureLod(m[i], vec2(0), 0); }", "1.0"},
		{0, "comp: layout(binding = 0) uniform B { int x[2]; } b[2]; " + pushed + "void main() { int x = b[i].x[0]; }", "1.0 shaderUniformBufferArrayDynamicIndexing"},
		{0, "comp: layout(binding = 0) uniform B { int x[2]; } b[2]; " + pushed + "void main() { int x = b[0].x[i]; }", "1.0"},
		{0, "comp: layout(binding = 0) buffer B { int x; } b[2]; " + pushed + "void main() { b[i].x = 0; }", "1.0 shaderStorageBufferArrayDynamicIndexing"},

		{0, "vert: void main() { gl_Position = vec4(gl_DrawID); }", "1.0 VK_KHR_shader_draw_parameters shaderDrawParameters"},
		{1, "vert: void main() { gl_Position = vec4(gl_DrawID); }", "1.1 shaderDrawParameters"},
		{1, "vert: +EXT_fragment_shading_rate void main() { gl_PrimitiveShadingRateEXT = 0; }",
			"1.1 VK_KHR_create_renderpass2 VK_KHR_fragment_shading_rate primitiveFragmentShadingRate"},
		{2, "frag: +EXT_fragment_shading_rate void main() { int x = gl_ShadingRateEXT; }", "1.2 VK_KHR_fragment_shading_rate pipelineFragmentShadingRate"},
		{2, "frag: +NV_fragment_shader_barycentric void main() { vec3 x = gl_BaryCoordNV; }", "1.2 VK_NV_fragment_shader_barycentric fragmentShaderBarycentric"},
		{2, "frag: +EXT_fragment_shader_barycentric void main() { vec3 x = gl_BaryCoordEXT; }", "1.2 VK_KHR_fragment_shader_barycentric fragmentShaderBarycentric"},
	} {
		p, err := link(t, c.minor, strings.Split(c.shaders, "|")...)
		if err != nil {
			t.Errorf("%s: %v", c.shaders, err)
		} else if got := describeNeeds(p.Needs()); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.shaders, got, c.want)
		}
	}
}

func TestNeedsWith(t *testing.T) {
	for minor, want := range []string{
		"1.1 VK_EXT_descriptor_indexing descriptorBindingPartiallyBound", "1.1 VK_EXT_descriptor_indexing descriptorBindingPartiallyBound",
		"1.2 descriptorBindingPartiallyBound",
	} {
		if got := describeNeeds(reflect.Needs{APIVersion: reflect.APIVersion(minor)}.With("descriptorBindingPartiallyBound")); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNeedsWithDropsWhatBecomesCore(t *testing.T) {
	n := reflect.Needs{APIVersion: reflect.APIVersion(0), Extensions: []string{"VK_KHR_relaxed_block_layout", "VK_EXT_shader_viewport_index_layer"}}
	if got, want := describeNeeds(n.With("subgroupBroadcastDynamicId")), "1.2 VK_EXT_shader_viewport_index_layer subgroupBroadcastDynamicId"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFeatureStructs(t *testing.T) {
	show := func(s reflect.FeatureStruct) string {
		text := fmt.Sprint(s.Name, " ", s.Type)
		for _, i := range s.Enabled {
			text += " " + s.Members[i]
		}
		return text
	}
	n := reflect.Needs{APIVersion: reflect.APIVersion(2), Extensions: []string{"VK_NV_mesh_shader"}}.With("meshShader", "shaderInt64", "shaderInt8", "unheardOf")
	expect(t, n.FeatureStructs(), show, "VkPhysicalDeviceMeshShaderFeaturesNV 1000202000 meshShader", "VkPhysicalDeviceFeatures 1000059000 shaderInt64",
		"VkPhysicalDeviceShaderFloat16Int8Features 1000082000 shaderInt8")
	n = reflect.Needs{}.With("shaderInt8", "shaderOutputLayer", "multiview")
	expect(t, n.FeatureStructs(), show, "VkPhysicalDeviceMultiviewFeatures 1000053001 multiview", "VkPhysicalDeviceVulkan12Features 51 shaderInt8 shaderOutputLayer")
}
