package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// sharedVariables are the inputs that many stages have.
var sharedVariables = []variableGroup{
	{when: availability{es: 310, desktop: 140, extensions: []ext.ID{ext.KHR_shader_subgroup_basic}}, variables: []variable{
		{"gl_SubgroupSize", types.In, "mediump uint", types.BuiltInSubgroupSize},
		{"gl_SubgroupInvocationID", types.In, "mediump uint", types.BuiltInSubgroupInvocationID},
	}},
	{when: availability{es: 310, desktop: 140, stages: workgroups, extensions: []ext.ID{ext.KHR_shader_subgroup_basic}}, variables: []variable{
		{"gl_NumSubgroups", types.In, "highp uint", types.BuiltInNumSubgroups},
		{"gl_SubgroupID", types.In, "highp uint", types.BuiltInSubgroupID},
	}},
	{when: availability{es: 310, desktop: 140, extensions: []ext.ID{ext.KHR_shader_subgroup_ballot}}, variables: []variable{
		{"gl_SubgroupEqMask", types.In, "highp uvec4", types.BuiltInSubgroupEqMask},
		{"gl_SubgroupGeMask", types.In, "highp uvec4", types.BuiltInSubgroupGeMask},
		{"gl_SubgroupGtMask", types.In, "highp uvec4", types.BuiltInSubgroupGtMask},
		{"gl_SubgroupLeMask", types.In, "highp uvec4", types.BuiltInSubgroupLeMask},
		{"gl_SubgroupLtMask", types.In, "highp uvec4", types.BuiltInSubgroupLtMask},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.ARB_shader_ballot}}, variables: []variable{
		{"gl_SubGroupInvocationARB", types.In, "uint", types.BuiltInSubgroupInvocationARB},
		{"gl_SubGroupEqMaskARB", types.In, "uint64_t", types.BuiltInSubgroupEqMaskARB},
		{"gl_SubGroupGeMaskARB", types.In, "uint64_t", types.BuiltInSubgroupGeMaskARB},
		{"gl_SubGroupGtMaskARB", types.In, "uint64_t", types.BuiltInSubgroupGtMaskARB},
		{"gl_SubGroupLeMaskARB", types.In, "uint64_t", types.BuiltInSubgroupLeMaskARB},
		{"gl_SubGroupLtMaskARB", types.In, "uint64_t", types.BuiltInSubgroupLtMaskARB},
	}},
	{when: availability{desktop: 450, clients: vulkan, extensions: []ext.ID{ext.ARB_shader_ballot}}, variables: []variable{
		{"gl_SubGroupSizeARB", types.In, "uint", types.BuiltInSubgroupSizeARB},
	}},
	{when: availability{desktop: 450, clients: notVulkan, extensions: []ext.ID{ext.ARB_shader_ballot}}, variables: []variable{
		{"gl_SubGroupSizeARB", types.Uniform, "uint", types.BuiltInSubgroupSizeARB},
	}},
	{when: availability{desktop: 440, extensions: []ext.ID{ext.AMD_gcn_shader}}, variables: []variable{
		{"gl_SIMDGroupSizeAMD", types.In, "int", types.BuiltInSubgroupSizeARB},
	}},
	{when: availability{es: 310, desktop: 140, stages: ast.AllStages &^ callable, extensions: []ext.ID{ext.EXT_device_group}}, variables: []variable{
		{"gl_DeviceIndex", types.In, "highp int", types.BuiltInDeviceIndex},
	}},
	{when: availability{es: 310, desktop: 140, stages: graphics, extensions: []ext.ID{ext.EXT_multiview}}, variables: []variable{
		{"gl_ViewIndex", types.In, "highp int", types.BuiltInViewIndex},
	}},
	{when: availability{desktop: 450, stages: mesh, extensions: []ext.ID{ext.EXT_multiview}}, variables: []variable{
		{"gl_ViewIndex", types.In, "int", types.BuiltInViewIndex},
	}},
	{when: availability{es: 300, desktop: 330, stages: vertex | fragment, extensions: []ext.ID{ext.OVR_multiview, ext.OVR_multiview2}}, variables: []variable{
		{"gl_ViewID_OVR", types.In, "highp uint", types.BuiltInViewIndex},
	}},
	{when: availability{es: 310, desktop: 140, extensions: []ext.ID{ext.NV_shader_sm_builtins}}, variables: []variable{
		{"gl_WarpsPerSMNV", types.In, "highp uint", types.BuiltInWarpsPerSMNV},
		{"gl_SMCountNV", types.In, "highp uint", types.BuiltInSMCountNV},
		{"gl_WarpIDNV", types.In, "highp uint", types.BuiltInWarpIDNV},
		{"gl_SMIDNV", types.In, "highp uint", types.BuiltInSMIDNV},
	}},
	{when: availability{es: 310, desktop: 140, extensions: []ext.ID{ext.ARM_shader_core_builtins}}, variables: []variable{
		{"gl_CoreCountARM", types.In, "highp uint", types.BuiltInCoreCountARM},
		{"gl_CoreIDARM", types.In, "highp uint", types.BuiltInCoreIDARM},
		{"gl_CoreMaxIDARM", types.In, "highp uint", types.BuiltInCoreMaxIDARM},
		{"gl_WarpIDARM", types.In, "highp uint", types.BuiltInWarpIDARM},
		{"gl_WarpMaxIDARM", types.In, "highp uint", types.BuiltInWarpMaxIDARM},
	}},
	{when: availability{es: 310, desktop: 460, stages: fragment | compute, extensions: []ext.ID{ext.QCOM_tile_shading}}, variables: []variable{
		{"gl_TileOffsetQCOM", types.In, "highp uvec2", types.BuiltInTileOffsetQCOM},
		{"gl_TileApronSizeQCOM", types.In, "highp uvec2", types.BuiltInTileApronSizeQCOM},
		{"gl_TileDimensionQCOM", types.In, "highp uvec3", types.BuiltInTileDimensionQCOM},
	}},
	{when: availability{es: 320, desktop: 450}, variables: []variable{
		{"gl_TextureFootprint2DNV", types.Temp, "gl_TextureFootprint2DNV", types.NotBuiltIn},
		{"gl_TextureFootprint3DNV", types.Temp, "gl_TextureFootprint3DNV", types.NotBuiltIn},
	}},
}

var rayVariables = []variableGroup{
	{when: availability{desktop: 460, stages: rays, extensions: []ext.ID{ext.EXT_ray_tracing}}, variables: []variable{
		{"gl_LaunchIDEXT", types.In, "uvec3", types.BuiltInLaunchID},
		{"gl_LaunchSizeEXT", types.In, "uvec3", types.BuiltInLaunchSize},
	}},
	{when: availability{desktop: 460, stages: intersection, extensions: []ext.ID{ext.EXT_ray_tracing}}, variables: []variable{
		{"gl_RayTmaxEXT", types.In, "volatile float", types.BuiltInRayTmax},
	}},
	{when: availability{desktop: 460, stages: hits | miss, extensions: []ext.ID{ext.EXT_ray_tracing}}, variables: []variable{
		{"gl_RayTmaxEXT", types.In, "float", types.BuiltInRayTmax},
	}},
	{when: availability{desktop: 460, stages: alongRay, extensions: []ext.ID{ext.EXT_ray_tracing}}, variables: []variable{
		{"gl_WorldRayOriginEXT", types.In, "vec3", types.BuiltInWorldRayOrigin},
		{"gl_WorldRayDirectionEXT", types.In, "vec3", types.BuiltInWorldRayDirection},
		{"gl_RayTminEXT", types.In, "float", types.BuiltInRayTmin},
		{"gl_IncomingRayFlagsEXT", types.In, "uint", types.BuiltInIncomingRayFlags},
	}},
	{when: availability{desktop: 460, stages: candidates, extensions: []ext.ID{ext.EXT_ray_tracing}}, variables: []variable{
		{"gl_InstanceCustomIndexEXT", types.In, "int", types.BuiltInInstanceCustomIndex},
		{"gl_ObjectToWorldEXT", types.In, "mat4x3", types.BuiltInObjectToWorld},
		{"gl_WorldToObjectEXT", types.In, "mat4x3", types.BuiltInWorldToObject},
		{"gl_ObjectToWorld3x4EXT", types.In, "mat3x4", types.BuiltInObjectToWorld3x4},
		{"gl_WorldToObject3x4EXT", types.In, "mat3x4", types.BuiltInWorldToObject3x4},
		{"gl_GeometryIndexEXT", types.In, "int", types.BuiltInGeometryIndex},
		{"gl_ObjectRayOriginEXT", types.In, "vec3", types.BuiltInObjectRayOrigin},
		{"gl_ObjectRayDirectionEXT", types.In, "vec3", types.BuiltInObjectRayDirection},
	}},
	{when: availability{desktop: 460, stages: hits, extensions: []ext.ID{ext.EXT_ray_tracing}}, variables: []variable{
		{"gl_HitKindEXT", types.In, "uint", types.BuiltInHitKind},
	}},
	{when: availability{desktop: 460, stages: rays, extensions: []ext.ID{ext.NV_ray_tracing}}, variables: []variable{
		{"gl_LaunchIDNV", types.In, "uvec3", types.BuiltInLaunchID},
		{"gl_LaunchSizeNV", types.In, "uvec3", types.BuiltInLaunchSize},
	}},
	{when: availability{desktop: 460, stages: alongRay, extensions: []ext.ID{ext.NV_ray_tracing}}, variables: []variable{
		{"gl_WorldRayOriginNV", types.In, "vec3", types.BuiltInWorldRayOrigin},
		{"gl_WorldRayDirectionNV", types.In, "vec3", types.BuiltInWorldRayDirection},
		{"gl_ObjectRayOriginNV", types.In, "vec3", types.BuiltInObjectRayOrigin},
		{"gl_ObjectRayDirectionNV", types.In, "vec3", types.BuiltInObjectRayDirection},
		{"gl_RayTminNV", types.In, "float", types.BuiltInRayTmin},
		{"gl_RayTmaxNV", types.In, "float", types.BuiltInRayTmax},
		{"gl_IncomingRayFlagsNV", types.In, "uint", types.BuiltInIncomingRayFlags},
	}},
	{when: availability{desktop: 460, stages: candidates, extensions: []ext.ID{ext.NV_ray_tracing}}, variables: []variable{
		{"gl_InstanceCustomIndexNV", types.In, "int", types.BuiltInInstanceCustomIndex},
		{"gl_ObjectToWorldNV", types.In, "mat4x3", types.BuiltInObjectToWorld},
		{"gl_WorldToObjectNV", types.In, "mat4x3", types.BuiltInWorldToObject},
	}},
	{when: availability{desktop: 460, stages: hits, extensions: []ext.ID{ext.NV_ray_tracing}}, variables: []variable{
		{"gl_HitKindNV", types.In, "uint", types.BuiltInHitKind},
	}},
	{when: availability{desktop: 460, stages: candidates, extensions: []ext.ID{ext.NV_ray_tracing, ext.EXT_ray_tracing}}, variables: []variable{
		{"gl_PrimitiveID", types.In, "int", types.BuiltInPrimitiveID},
		{"gl_InstanceID", types.In, "int", types.BuiltInInstanceID},
	}},
	{when: availability{desktop: 460, stages: alongRay, extensions: []ext.ID{ext.EXT_ray_cull_mask}}, variables: []variable{
		{"gl_CullMaskEXT", types.In, "uint", types.BuiltInCullMask},
	}},
	{when: availability{desktop: 460, stages: alongRay, extensions: []ext.ID{ext.NV_ray_tracing_motion_blur}}, variables: []variable{
		{"gl_CurrentRayTimeNV", types.In, "float", types.BuiltInCurrentRayTimeNV},
	}},
	{when: availability{desktop: 460, stages: hits, extensions: []ext.ID{ext.EXT_ray_tracing_position_fetch}}, variables: []variable{
		{"gl_HitTriangleVertexPositionsEXT", types.In, "vec3[3]", types.BuiltInHitTriangleVertexPositions},
	}},
	{when: availability{desktop: 460, stages: hits, extensions: []ext.ID{ext.NV_displacement_micromap}}, variables: []variable{
		{"gl_HitMicroTriangleVertexPositionsNV", types.In, "vec3[3]", types.BuiltInHitMicroTriangleVertexPositionsNV},
		{"gl_HitMicroTriangleVertexBarycentricsNV", types.In, "vec2[3]", types.BuiltInHitMicroTriangleVertexBarycentricsNV},
	}},
	{when: availability{desktop: 460}, variables: []variable{
		{"gl_HitKindFrontFacingMicroTriangleNV", types.In, "uint", types.BuiltInHitKindFrontFacingMicroTriangleNV},
		{"gl_HitKindBackFacingMicroTriangleNV", types.In, "uint", types.BuiltInHitKindBackFacingMicroTriangleNV},
	}},
	{when: availability{desktop: 460, stages: hits, extensions: []ext.ID{ext.NV_cluster_acceleration_structure}}, variables: []variable{
		{"gl_ClusterIDNV", types.In, "int", types.BuiltInClusterIDNV},
	}},
	{when: availability{desktop: 460, stages: hits, extensions: []ext.ID{ext.NV_linear_swept_spheres}}, variables: []variable{
		{"gl_HitIsSphereNV", types.In, "bool", types.BuiltInHitIsSphereNV},
		{"gl_HitIsLSSNV", types.In, "bool", types.BuiltInHitIsLSSNV},
		{"gl_HitSpherePositionNV", types.In, "vec3", types.BuiltInHitSpherePositionNV},
		{"gl_HitSphereRadiusNV", types.In, "float", types.BuiltInHitSphereRadiusNV},
		{"gl_HitLSSPositionsNV", types.In, "vec3[2]", types.BuiltInHitLSSPositionsNV},
		{"gl_HitLSSRadiiNV", types.In, "float[2]", types.BuiltInHitLSSRadiiNV},
	}},
}
