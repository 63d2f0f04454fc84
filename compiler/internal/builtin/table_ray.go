package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const (
	scene = "accelerationStructureNV"

	// ray is an origin, the least distance, a direction and the greatest distance.
	ray = "vec3, float, vec3, float"

	// trace is a scene, flags, a cull mask, three places in the binding table, and a ray.
	trace = scene + ", uint, uint, uint, uint, uint, " + ray

	// hit is a scene, an instance, a primitive, a geometry, a kind and a place in the binding table.
	hit = scene + ", int, int, int, uint, uint, "
)

// The int that ends a signature is the location of a payload or of attributes.
var rayFunctions = []functionGroup{
	{when: availability{desktop: 460, stages: tracers, extensions: []ext.ID{ext.EXT_ray_tracing}}, instructions: []instruction{
		{"traceRayEXT", spirv.OpTraceRayKHR, plain, "void(" + trace + ", int)"},
	}},
	{when: availability{desktop: 460, stages: tracers | callable, extensions: []ext.ID{ext.EXT_ray_tracing}}, instructions: []instruction{
		{"executeCallableEXT", spirv.OpExecuteCallableKHR, plain, "void(uint, int)"},
	}},
	{when: availability{desktop: 460, stages: intersection, extensions: []ext.ID{ext.EXT_ray_tracing}}, instructions: []instruction{
		{"reportIntersectionEXT", spirv.OpReportIntersectionKHR, plain, "bool(float, uint)"},
	}},
	{when: availability{desktop: 460, stages: tracers, extensions: []ext.ID{ext.NV_ray_tracing}}, instructions: []instruction{
		{"traceNV", spirv.OpTraceNV, plain, "void(" + trace + ", int)"},
	}},
	{when: availability{desktop: 460, stages: tracers | callable, extensions: []ext.ID{ext.NV_ray_tracing}}, instructions: []instruction{
		{"executeCallableNV", spirv.OpExecuteCallableNV, plain, "void(uint, int)"},
	}},
	{when: availability{desktop: 460, stages: intersection, extensions: []ext.ID{ext.NV_ray_tracing}}, instructions: []instruction{
		{"reportIntersectionNV", spirv.OpReportIntersectionKHR, plain, "bool(float, uint)"},
	}},
	{when: availability{desktop: 460, stages: anyHit, extensions: []ext.ID{ext.NV_ray_tracing}}, instructions: []instruction{
		{"ignoreIntersectionNV", spirv.OpIgnoreIntersectionNV, plain, "void()"},
		{"terminateRayNV", spirv.OpTerminateRayNV, plain, "void()"},
	}},
	{when: availability{desktop: 460, stages: tracers, extensions: []ext.ID{ext.NV_ray_tracing_motion_blur}}, instructions: []instruction{
		{"traceRayMotionNV", spirv.OpTraceRayMotionNV, plain, "void(" + trace + ", float, int)"},
	}},
	{when: availability{es: 320, desktop: 460, esCore: 320, stages: rayGen | compute | mesh, extensions: []ext.ID{ext.NV_displacement_micromap}}, instructions: []instruction{
		{"fetchMicroTriangleVertexPositionNV", spirv.OpFetchMicroTriangleVertexPositionNV, plain, "vec3(" + scene + ", int, int, int, ivec2)"},
		{"fetchMicroTriangleVertexBarycentricNV", spirv.OpFetchMicroTriangleVertexBarycentricNV, plain, "vec2(" + scene + ", int, int, int, ivec2)"},
	}},

	{when: availability{desktop: 460, extensions: []ext.ID{ext.EXT_ray_query}}, instructions: []instruction{
		{"rayQueryInitializeEXT", spirv.OpRayQueryInitializeKHR, plain, "void(rayQueryEXT, " + scene + ", uint, uint, " + ray + ")"},
		{"rayQueryTerminateEXT", spirv.OpRayQueryTerminateKHR, plain, "void(rayQueryEXT)"},
		{"rayQueryGenerateIntersectionEXT", spirv.OpRayQueryGenerateIntersectionKHR, plain, "void(rayQueryEXT, float)"},
		{"rayQueryConfirmIntersectionEXT", spirv.OpRayQueryConfirmIntersectionKHR, plain, "void(rayQueryEXT)"},
		{"rayQueryProceedEXT", spirv.OpRayQueryProceedKHR, plain, "bool(rayQueryEXT)"},
		{"rayQueryGetRayTMinEXT", spirv.OpRayQueryGetRayTMinKHR, plain, "float(rayQueryEXT)"},
		{"rayQueryGetRayFlagsEXT", spirv.OpRayQueryGetRayFlagsKHR, plain, "uint(rayQueryEXT)"},
		{"rayQueryGetWorldRayOriginEXT", spirv.OpRayQueryGetWorldRayOriginKHR, plain, "vec3(rayQueryEXT)"},
		{"rayQueryGetWorldRayDirectionEXT", spirv.OpRayQueryGetWorldRayDirectionKHR, plain, "vec3(rayQueryEXT)"},
		{"rayQueryGetIntersectionCandidateAABBOpaqueEXT", spirv.OpRayQueryGetIntersectionCandidateAABBOpaqueKHR, plain, "bool(rayQueryEXT)"},
		{"rayQueryGetIntersectionTypeEXT", spirv.OpRayQueryGetIntersectionTypeKHR, plain, "uint(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT", spirv.OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, plain, "uint(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionTEXT", spirv.OpRayQueryGetIntersectionTKHR, plain, "float(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionInstanceCustomIndexEXT", spirv.OpRayQueryGetIntersectionInstanceCustomIndexKHR, plain, "int(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionInstanceIdEXT", spirv.OpRayQueryGetIntersectionInstanceIdKHR, plain, "int(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionGeometryIndexEXT", spirv.OpRayQueryGetIntersectionGeometryIndexKHR, plain, "int(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionPrimitiveIndexEXT", spirv.OpRayQueryGetIntersectionPrimitiveIndexKHR, plain, "int(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionBarycentricsEXT", spirv.OpRayQueryGetIntersectionBarycentricsKHR, plain, "vec2(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionFrontFaceEXT", spirv.OpRayQueryGetIntersectionFrontFaceKHR, plain, "bool(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionObjectRayOriginEXT", spirv.OpRayQueryGetIntersectionObjectRayOriginKHR, plain, "vec3(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionObjectRayDirectionEXT", spirv.OpRayQueryGetIntersectionObjectRayDirectionKHR, plain, "vec3(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionObjectToWorldEXT", spirv.OpRayQueryGetIntersectionObjectToWorldKHR, plain, "mat4x3(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionWorldToObjectEXT", spirv.OpRayQueryGetIntersectionWorldToObjectKHR, plain, "mat4x3(rayQueryEXT, bool)"},
	}},
	{when: availability{desktop: 460, extensions: []ext.ID{ext.EXT_ray_tracing_position_fetch}}, instructions: []instruction{
		{"rayQueryGetIntersectionTriangleVertexPositionsEXT", spirv.OpRayQueryGetIntersectionTriangleVertexPositionsKHR, plain, "void(rayQueryEXT, bool, out vec3[3])"},
	}},
	{when: availability{desktop: 460, extensions: []ext.ID{ext.NV_cluster_acceleration_structure}}, instructions: []instruction{
		{"rayQueryGetIntersectionClusterIdNV", spirv.OpRayQueryGetIntersectionClusterIdNV, plain, "int(rayQueryEXT, bool)"},
	}},
	{when: availability{desktop: 460, extensions: []ext.ID{ext.NV_linear_swept_spheres}}, instructions: []instruction{
		{"rayQueryGetIntersectionSpherePositionNV", spirv.OpRayQueryGetIntersectionSpherePositionNV, plain, "vec3(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionSphereRadiusNV", spirv.OpRayQueryGetIntersectionSphereRadiusNV, plain, "float(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionLSSHitValueNV", spirv.OpRayQueryGetIntersectionLSSHitValueNV, plain, "float(rayQueryEXT, bool)"},
		{"rayQueryGetIntersectionLSSPositionsNV", spirv.OpRayQueryGetIntersectionLSSPositionsNV, plain, "void(rayQueryEXT, bool, out vec3[2])"},
		{"rayQueryGetIntersectionLSSRadiiNV", spirv.OpRayQueryGetIntersectionLSSRadiiNV, plain, "void(rayQueryEXT, bool, out float[2])"},
		{"rayQueryIsSphereHitNV", spirv.OpRayQueryIsSphereHitNV, plain, "bool(rayQueryEXT, bool)"},
		{"rayQueryIsLSSHitNV", spirv.OpRayQueryIsLSSHitNV, plain, "bool(rayQueryEXT, bool)"},
	}},

	{when: availability{desktop: 460, stages: tracers, extensions: []ext.ID{ext.NV_shader_invocation_reorder}}, instructions: []instruction{
		{"hitObjectTraceRayNV", spirv.OpHitObjectTraceRayNV, plain, "void(hitObjectNV, " + trace + ", int)"},
		{"hitObjectTraceRayMotionNV", spirv.OpHitObjectTraceRayMotionNV, plain, "void(hitObjectNV, " + trace + ", float, int)"},
		{"hitObjectRecordEmptyNV", spirv.OpHitObjectRecordEmptyNV, plain, "void(hitObjectNV)"},
		{"hitObjectExecuteShaderNV", spirv.OpHitObjectExecuteShaderNV, plain, "void(hitObjectNV, int)"},
		{"hitObjectGetAttributesNV", spirv.OpHitObjectGetAttributesNV, plain, "void(hitObjectNV, int)"},
		{"hitObjectIsEmptyNV", spirv.OpHitObjectIsEmptyNV, plain, "bool(hitObjectNV)"},
		{"hitObjectIsMissNV", spirv.OpHitObjectIsMissNV, plain, "bool(hitObjectNV)"},
		{"hitObjectIsHitNV", spirv.OpHitObjectIsHitNV, plain, "bool(hitObjectNV)"},
		{"hitObjectGetRayTMinNV", spirv.OpHitObjectGetRayTMinNV, plain, "float(hitObjectNV)"},
		{"hitObjectGetRayTMaxNV", spirv.OpHitObjectGetRayTMaxNV, plain, "float(hitObjectNV)"},
		{"hitObjectGetCurrentTimeNV", spirv.OpHitObjectGetCurrentTimeNV, plain, "float(hitObjectNV)"},
		{"hitObjectGetWorldRayOriginNV", spirv.OpHitObjectGetWorldRayOriginNV, plain, "vec3(hitObjectNV)"},
		{"hitObjectGetWorldRayDirectionNV", spirv.OpHitObjectGetWorldRayDirectionNV, plain, "vec3(hitObjectNV)"},
		{"hitObjectGetObjectRayOriginNV", spirv.OpHitObjectGetObjectRayOriginNV, plain, "vec3(hitObjectNV)"},
		{"hitObjectGetObjectRayDirectionNV", spirv.OpHitObjectGetObjectRayDirectionNV, plain, "vec3(hitObjectNV)"},
		{"hitObjectGetWorldToObjectNV", spirv.OpHitObjectGetWorldToObjectNV, plain, "mat4x3(hitObjectNV)"},
		{"hitObjectGetObjectToWorldNV", spirv.OpHitObjectGetObjectToWorldNV, plain, "mat4x3(hitObjectNV)"},
		{"hitObjectGetInstanceCustomIndexNV", spirv.OpHitObjectGetInstanceCustomIndexNV, plain, "int(hitObjectNV)"},
		{"hitObjectGetInstanceIdNV", spirv.OpHitObjectGetInstanceIdNV, plain, "int(hitObjectNV)"},
		{"hitObjectGetGeometryIndexNV", spirv.OpHitObjectGetGeometryIndexNV, plain, "int(hitObjectNV)"},
		{"hitObjectGetPrimitiveIndexNV", spirv.OpHitObjectGetPrimitiveIndexNV, plain, "int(hitObjectNV)"},
		{"hitObjectGetHitKindNV", spirv.OpHitObjectGetHitKindNV, plain, "uint(hitObjectNV)"},
		{"hitObjectGetShaderBindingTableRecordIndexNV", spirv.OpHitObjectGetShaderBindingTableRecordIndexNV, plain, "uint(hitObjectNV)"},
		{"hitObjectGetShaderRecordBufferHandleNV", spirv.OpHitObjectGetShaderRecordBufferHandleNV, plain, "uvec2(hitObjectNV)"},
		{"hitObjectRecordHitNV", spirv.OpHitObjectRecordHitNV, plain, "void(hitObjectNV, " + hit + "uint, " + ray + ", int)"},
		{"hitObjectRecordHitMotionNV", spirv.OpHitObjectRecordHitMotionNV, plain, "void(hitObjectNV, " + hit + "uint, " + ray + ", float, int)"},
		{"hitObjectRecordHitWithIndexNV", spirv.OpHitObjectRecordHitWithIndexNV, plain, "void(hitObjectNV, " + hit + ray + ", int)"},
		{"hitObjectRecordHitWithIndexMotionNV", spirv.OpHitObjectRecordHitWithIndexMotionNV, plain, "void(hitObjectNV, " + hit + ray + ", float, int)"},
		{"hitObjectRecordMissNV", spirv.OpHitObjectRecordMissNV, plain, "void(hitObjectNV, uint, " + ray + ")"},
		{"hitObjectRecordMissMotionNV", spirv.OpHitObjectRecordMissMotionNV, plain, "void(hitObjectNV, uint, " + ray + ", float)"},
	}},
	{when: availability{desktop: 460, stages: rayGen, extensions: []ext.ID{ext.NV_shader_invocation_reorder}}, instructions: []instruction{
		{"reorderThreadNV", spirv.OpReorderThreadWithHintNV, plain, "void(uint, uint)"},
		{"reorderThreadNV", spirv.OpReorderThreadWithHitObjectNV, plain, "void(hitObjectNV | uint, uint)"},
	}},
	{when: availability{desktop: 460, stages: tracers, extensions: []ext.ID{ext.NV_cluster_acceleration_structure}}, instructions: []instruction{
		{"hitObjectGetClusterIdNV", spirv.OpHitObjectGetClusterIdNV, plain, "int(hitObjectNV)"},
	}},
	{when: availability{desktop: 460, stages: tracers, extensions: []ext.ID{ext.NV_linear_swept_spheres}}, instructions: []instruction{
		{"hitObjectGetSpherePositionNV", spirv.OpHitObjectGetSpherePositionNV, plain, "vec3(hitObjectNV)"},
		{"hitObjectGetSphereRadiusNV", spirv.OpHitObjectGetSphereRadiusNV, plain, "float(hitObjectNV)"},
		{"hitObjectGetLSSPositionsNV", spirv.OpHitObjectGetLSSPositionsNV, plain, "void(hitObjectNV, out vec3[2])"},
		{"hitObjectGetLSSRadiiNV", spirv.OpHitObjectGetLSSRadiiNV, plain, "void(hitObjectNV, out float[2])"},
		{"hitObjectIsSphereHitNV", spirv.OpHitObjectIsSphereHitNV, plain, "bool(hitObjectNV)"},
		{"hitObjectIsLSSHitNV", spirv.OpHitObjectIsLSSHitNV, plain, "bool(hitObjectNV)"},
	}},
	{when: availability{desktop: 460, stages: tracers, extensions: []ext.ID{ext.EXT_shader_invocation_reorder}}, instructions: []instruction{
		{"hitObjectTraceRayEXT", spirv.OpHitObjectTraceRayEXT, plain, "void(hitObjectEXT, " + trace + ", int)"},
		{"hitObjectTraceRayMotionEXT", spirv.OpHitObjectTraceRayMotionEXT, plain, "void(hitObjectEXT, " + trace + ", float, int)"},
		{"hitObjectRecordEmptyEXT", spirv.OpHitObjectRecordEmptyEXT, plain, "void(hitObjectEXT)"},
		{"hitObjectExecuteShaderEXT", spirv.OpHitObjectExecuteShaderEXT, plain, "void(hitObjectEXT, int)"},
		{"hitObjectGetAttributesEXT", spirv.OpHitObjectGetAttributesEXT, plain, "void(hitObjectEXT, int)"},
		{"hitObjectIsEmptyEXT", spirv.OpHitObjectIsEmptyEXT, plain, "bool(hitObjectEXT)"},
		{"hitObjectIsMissEXT", spirv.OpHitObjectIsMissEXT, plain, "bool(hitObjectEXT)"},
		{"hitObjectIsHitEXT", spirv.OpHitObjectIsHitEXT, plain, "bool(hitObjectEXT)"},
		{"hitObjectGetRayTMinEXT", spirv.OpHitObjectGetRayTMinEXT, plain, "float(hitObjectEXT)"},
		{"hitObjectGetRayTMaxEXT", spirv.OpHitObjectGetRayTMaxEXT, plain, "float(hitObjectEXT)"},
		{"hitObjectGetCurrentTimeEXT", spirv.OpHitObjectGetCurrentTimeEXT, plain, "float(hitObjectEXT)"},
		{"hitObjectGetWorldRayOriginEXT", spirv.OpHitObjectGetWorldRayOriginEXT, plain, "vec3(hitObjectEXT)"},
		{"hitObjectGetWorldRayDirectionEXT", spirv.OpHitObjectGetWorldRayDirectionEXT, plain, "vec3(hitObjectEXT)"},
		{"hitObjectGetObjectRayOriginEXT", spirv.OpHitObjectGetObjectRayOriginEXT, plain, "vec3(hitObjectEXT)"},
		{"hitObjectGetObjectRayDirectionEXT", spirv.OpHitObjectGetObjectRayDirectionEXT, plain, "vec3(hitObjectEXT)"},
		{"hitObjectGetWorldToObjectEXT", spirv.OpHitObjectGetWorldToObjectEXT, plain, "mat4x3(hitObjectEXT)"},
		{"hitObjectGetObjectToWorldEXT", spirv.OpHitObjectGetObjectToWorldEXT, plain, "mat4x3(hitObjectEXT)"},
		{"hitObjectGetInstanceCustomIndexEXT", spirv.OpHitObjectGetInstanceCustomIndexEXT, plain, "int(hitObjectEXT)"},
		{"hitObjectGetInstanceIdEXT", spirv.OpHitObjectGetInstanceIdEXT, plain, "int(hitObjectEXT)"},
		{"hitObjectGetGeometryIndexEXT", spirv.OpHitObjectGetGeometryIndexEXT, plain, "int(hitObjectEXT)"},
		{"hitObjectGetPrimitiveIndexEXT", spirv.OpHitObjectGetPrimitiveIndexEXT, plain, "int(hitObjectEXT)"},
		{"hitObjectGetHitKindEXT", spirv.OpHitObjectGetHitKindEXT, plain, "uint(hitObjectEXT)"},
		{"hitObjectGetShaderBindingTableRecordIndexEXT", spirv.OpHitObjectGetShaderBindingTableRecordIndexEXT, plain, "uint(hitObjectEXT)"},
		{"hitObjectGetShaderRecordBufferHandleEXT", spirv.OpHitObjectGetShaderRecordBufferHandleEXT, plain, "uvec2(hitObjectEXT)"},
		{"hitObjectRecordMissEXT", spirv.OpHitObjectRecordMissEXT, plain, "void(hitObjectEXT, uint, uint, " + ray + ")"},
		{"hitObjectRecordMissMotionEXT", spirv.OpHitObjectRecordMissMotionEXT, plain, "void(hitObjectEXT, uint, uint, " + ray + ", float)"},
		{"hitObjectRecordFromQueryEXT", spirv.OpHitObjectRecordFromQueryEXT, plain, "void(hitObjectEXT, rayQueryEXT, uint, int | uint)"},
		{"hitObjectGetRayFlagsEXT", spirv.OpHitObjectGetRayFlagsEXT, plain, "uint(hitObjectEXT)"},
		{"hitObjectSetShaderBindingTableRecordIndexEXT", spirv.OpHitObjectSetShaderBindingTableRecordIndexEXT, plain, "void(hitObjectEXT, uint)"},
		{"hitObjectGetIntersectionTriangleVertexPositionsEXT", spirv.OpHitObjectGetIntersectionTriangleVertexPositionsEXT, plain, "void(hitObjectEXT, out vec3[3])"},
	}},
	{when: availability{desktop: 460, stages: rayGen, extensions: []ext.ID{ext.EXT_shader_invocation_reorder}}, instructions: []instruction{
		{"reorderThreadEXT", spirv.OpReorderThreadWithHintEXT, plain, "void(uint, uint)"},
		{"reorderThreadEXT", spirv.OpReorderThreadWithHitObjectEXT, plain, "void(hitObjectEXT | uint, uint)"},
		{"hitObjectReorderExecuteEXT", spirv.OpHitObjectReorderExecuteShaderEXT, plain, "void(hitObjectEXT, int)"},
		{"hitObjectReorderExecuteEXT", spirv.OpHitObjectReorderExecuteShaderEXT, plain, "void(hitObjectEXT, uint, uint, int)"},
		{"hitObjectTraceReorderExecuteEXT", spirv.OpHitObjectTraceReorderExecuteEXT, plain, "void(hitObjectEXT, " + trace + ", int)"},
		{"hitObjectTraceReorderExecuteEXT", spirv.OpHitObjectTraceReorderExecuteEXT, plain, "void(hitObjectEXT, " + trace + ", uint, uint, int)"},
		{"hitObjectTraceMotionReorderExecuteEXT", spirv.OpHitObjectTraceMotionReorderExecuteEXT, plain, "void(hitObjectEXT, " + trace + ", float, int)"},
		{"hitObjectTraceMotionReorderExecuteEXT", spirv.OpHitObjectTraceMotionReorderExecuteEXT, plain, "void(hitObjectEXT, " + trace + ", float, uint, uint, int)"},
	}},
}
