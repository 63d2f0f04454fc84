package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A qualifierWord is a keyword that qualifies a declaration.
type qualifierWord struct {
	name           string
	gate, reserved *gate // as in keyword; reserved may be nil

	storage   types.Storage
	flag      types.Flags
	precision types.Precision
	heap      types.LayoutFlags

	global bool       // it cannot be used in a function
	stages ast.Stages // 0 for all
	needs  *gate      // what its use needs, where that is more than being a keyword
}

var (
	memoryGate  = since(310, 420, ext.ARB_shader_image_load_store)
	scopesGate  = with(ext.KHR_memory_scope_semantics)
	nvRayGate   = with(ext.NV_ray_tracing)
	nvMeshGate  = with(ext.NV_mesh_shader)
	extMeshGate = with(ext.EXT_mesh_shader)

	sharedGate        = since(310, 430, ext.ARB_compute_shader)
	noPerspectiveGate = since(0, 130, ext.NV_shader_noperspective_interpolation)
)

const (
	hitStages      = intersectionStage | anyHitStage | closestHitStage
	incomingStages = anyHitStage | closestHitStage | missStage
)

var qualifierWords = [...]qualifierWord{
	{name: "const", gate: &always, storage: types.Const},
	{name: "in", gate: &always, storage: types.ParamIn, global: true},
	{name: "out", gate: &always, storage: types.ParamOut, global: true},
	{name: "inout", gate: &always, storage: types.ParamInOut, global: true},
	{name: "attribute", gate: &always, storage: types.In, global: true, stages: vertexStage},
	{name: "varying", gate: &always, storage: types.In, global: true},
	{name: "uniform", gate: &always, storage: types.Uniform, global: true},
	{name: "buffer", gate: &gate{es: 310, desktop: 430, exts: anyOf{ext.ARB_shader_storage_buffer_object}}, storage: types.Buffer, global: true},
	{name: "shared", gate: &gate{es: 300, desktop: 140}, storage: types.Shared, global: true, stages: workgroupStages, needs: &sharedGate},
	{name: "tileImageEXT", gate: &always, storage: types.TileImage, global: true},
	{name: "resourceheap", gate: &structuredHeapGate, storage: types.Uniform, heap: types.ResourceHeap, global: true},
	{name: "samplerheap", gate: &structuredHeapGate, storage: types.Uniform, heap: types.SamplerHeap, global: true},
	{name: "taskPayloadSharedEXT", gate: &extMeshGate, storage: types.TaskPayload, global: true, stages: taskStage | meshStage},

	{name: "rayPayloadNV", gate: &nvRayGate, storage: types.RayPayload, global: true, stages: tracingStages | anyHitStage},
	{name: "rayPayloadEXT", gate: &rayTracingGate, storage: types.RayPayload, global: true, stages: tracingStages | anyHitStage},
	{name: "rayPayloadInNV", gate: &nvRayGate, storage: types.RayPayloadIn, global: true, stages: incomingStages},
	{name: "rayPayloadInEXT", gate: &rayTracingGate, storage: types.RayPayloadIn, global: true, stages: incomingStages},
	{name: "hitAttributeNV", gate: &nvRayGate, storage: types.HitAttribute, global: true, stages: hitStages},
	{name: "hitAttributeEXT", gate: &rayTracingGate, storage: types.HitAttribute, global: true, stages: hitStages},
	{name: "callableDataNV", gate: &nvRayGate, storage: types.CallableData, global: true, stages: tracingStages | callableStage},
	{name: "callableDataEXT", gate: &rayTracingGate, storage: types.CallableData, global: true, stages: tracingStages | callableStage},
	{name: "callableDataInNV", gate: &nvRayGate, storage: types.CallableDataIn, global: true, stages: callableStage},
	{name: "callableDataInEXT", gate: &rayTracingGate, storage: types.CallableDataIn, global: true, stages: callableStage},
	{name: "hitObjectAttributeNV", gate: &gate{exts: anyOf{ext.NV_shader_invocation_reorder}}, storage: types.HitObjectAttributeNV, global: true, stages: tracingStages},
	{name: "hitObjectAttributeEXT", gate: &gate{exts: anyOf{ext.EXT_shader_invocation_reorder}}, storage: types.HitObjectAttributeEXT, global: true, stages: tracingStages},

	{name: "lowp", gate: &gate{es: anyES, desktop: 130}, precision: types.Low},
	{name: "mediump", gate: &gate{es: anyES, desktop: 130}, precision: types.Medium},
	{name: "highp", gate: &gate{es: anyES, desktop: 130}, precision: types.High},

	{name: "invariant", gate: &gate{es: anyES, desktop: 120}, flag: types.Invariant, global: true},
	{
		name: "precise", flag: types.Precise, reserved: &gate{es: 310},
		gate: &gate{es: 320, desktop: 400, exts: anyOf{ext.EXT_gpu_shader5, ext.OES_gpu_shader5, ext.ARB_gpu_shader5, ext.NV_gpu_shader5}},
	},

	{name: "smooth", gate: &gate{es: 300, desktop: 130}, flag: types.Smooth, global: true},
	{name: "flat", gate: &gate{es: 300, desktop: 130}, reserved: &gate{es: anyES}, flag: types.Flat, global: true},
	{name: "noperspective", gate: &noPerspectiveGate, reserved: &sinceES300, flag: types.NoPerspective, global: true},
	{name: "__explicitInterpAMD", gate: &gate{exts: anyOf{ext.AMD_shader_explicit_vertex_parameter}}, flag: types.ExplicitInterp, global: true},
	{name: "pervertexNV", gate: &gate{exts: anyOf{ext.NV_fragment_shader_barycentric}}, flag: types.PerVertexNV, global: true},
	{name: "pervertexEXT", gate: &gate{exts: anyOf{ext.EXT_fragment_shader_barycentric}}, flag: types.PerVertex, global: true},
	{name: "perprimitiveNV", gate: &nvMeshGate, flag: types.PerPrimitive, global: true, stages: meshStage | fragmentStage},
	{name: "perprimitiveEXT", gate: &extMeshGate, flag: types.PerPrimitive, global: true, stages: meshStage | fragmentStage},
	{name: "perviewNV", gate: &nvMeshGate, flag: types.PerView, global: true, stages: meshStage},
	{name: "taskNV", gate: &nvMeshGate, flag: types.PerTask, global: true, stages: taskStage | meshStage},

	{name: "centroid", gate: &gate{es: 300, desktop: 120}, flag: types.Centroid, global: true},
	{name: "patch", gate: &tessellationGate, reserved: &sinceES300, flag: types.Patch, global: true, stages: tessStages},
	{
		name: "sample", reserved: &sinceES300, flag: types.Sample, global: true,
		gate: &gate{es: 320, desktop: 400, exts: anyOf{ext.OES_shader_multisample_interpolation, ext.ARB_gpu_shader5, ext.NV_gpu_shader5}},
	},

	{name: "coherent", gate: &memoryGate, reserved: &sinceES300, flag: types.Coherent},
	{name: "devicecoherent", gate: &memoryGate, reserved: &sinceES300, flag: types.DeviceCoherent, needs: &scopesGate},
	{name: "queuefamilycoherent", gate: &memoryGate, reserved: &sinceES300, flag: types.QueueFamilyCoherent, needs: &scopesGate},
	{name: "workgroupcoherent", gate: &memoryGate, reserved: &sinceES300, flag: types.WorkgroupCoherent, needs: &scopesGate},
	{name: "subgroupcoherent", gate: &memoryGate, reserved: &sinceES300, flag: types.SubgroupCoherent, needs: &scopesGate},
	{name: "shadercallcoherent", gate: &memoryGate, reserved: &sinceES300, flag: types.ShaderCallCoherent, needs: &rayTracingGate},
	{name: "nonprivate", gate: &memoryGate, reserved: &sinceES300, flag: types.NonPrivate, needs: &scopesGate},
	{name: "volatile", gate: &memoryGate, reserved: &always, flag: types.Volatile},
	{name: "nontemporal", gate: &gate{exts: anyOf{ext.EXT_nontemporal_keyword}}, flag: types.NonTemporal},
	{name: "restrict", gate: &memoryGate, reserved: &sinceES300, flag: types.Restrict},
	{name: "readonly", gate: &memoryGate, reserved: &sinceES300, flag: types.NonWritable},
	{name: "writeonly", gate: &memoryGate, reserved: &sinceES300, flag: types.NonReadable},

	{name: "spirv_by_reference", gate: &spirvGate, flag: types.SpirvByReference},
	{name: "spirv_literal", gate: &spirvGate, flag: types.SpirvLiteral},
}
