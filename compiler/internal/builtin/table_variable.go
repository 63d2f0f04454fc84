package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var workgroupVariables = []variable{
	{"gl_WorkGroupID", types.In, "highp uvec3", types.BuiltInWorkGroupID},
	{"gl_LocalInvocationID", types.In, "highp uvec3", types.BuiltInLocalInvocationID},
	{"gl_GlobalInvocationID", types.In, "highp uvec3", types.BuiltInGlobalInvocationID},
	{"gl_LocalInvocationIndex", types.In, "highp uint", types.BuiltInLocalInvocationIndex},
}

var workgroupCount = []variable{{"gl_NumWorkGroups", types.In, "highp uvec3", types.BuiltInNumWorkGroups}}

// The declaration of the local size replaces the value.
var workgroupSize = []constant{{"gl_WorkGroupSize", "highp uvec3", []int64{1, 1, 1}}}

// stageVariables are the inputs and outputs of particular stages.
var stageVariables = []variableGroup{
	{when: availability{es: 100, esEnd: 310, desktop: 110, desktopEnd: 150, stages: vertex}, variables: []variable{
		{"gl_Position", types.OutPosition, "highp/es vec4", types.BuiltInPosition},
	}},
	{when: availability{es: 100, esEnd: 300, stages: vertex}, variables: []variable{
		{"gl_PointSize", types.OutPointSize, "mediump float", types.BuiltInPointSize},
	}},
	{when: availability{es: 300, esEnd: 310, desktop: 110, desktopEnd: 150, stages: vertex}, variables: []variable{
		{"gl_PointSize", types.OutPointSize, "highp/es float", types.BuiltInPointSize},
	}},
	{when: availability{desktop: 130, desktopEnd: 150, stages: vertex}, variables: []variable{
		{"gl_ClipDistance", types.Out, "float[]", types.BuiltInClipDistance},
	}},
	{when: availability{es: 310, desktop: 140, stages: vertex, clients: vulkan}, variables: []variable{
		{"gl_VertexIndex", types.In, "highp/es int", types.BuiltInVertexIndex},
		{"gl_InstanceIndex", types.In, "highp/es int", types.BuiltInInstanceIndex},
	}},
	{when: availability{es: 300, desktop: 130, stages: vertex, clients: notVulkan}, variables: []variable{
		{"gl_VertexID", types.InVertexID, "highp/es int", types.BuiltInVertexID},
	}},
	{when: availability{es: 100, desktop: 110, stages: vertex, clients: notVulkan, esCore: 300, desktopCore: 140, extensions: []ext.ID{ext.EXT_draw_instanced}}, variables: []variable{
		{"gl_InstanceID", types.InInstanceID, "highp/es int", types.BuiltInInstanceID},
	}},
	{when: availability{desktop: 460, stages: vertex}, variables: []variable{
		{"gl_BaseVertex", types.In, "int", types.BuiltInBaseVertex},
		{"gl_BaseInstance", types.In, "int", types.BuiltInBaseInstance},
	}},
	{when: availability{desktop: 440, stages: vertex, extensions: []ext.ID{ext.ARB_shader_draw_parameters}}, variables: []variable{
		{"gl_BaseVertexARB", types.In, "int", types.BuiltInBaseVertex},
		{"gl_BaseInstanceARB", types.In, "int", types.BuiltInBaseInstance},
	}},
	{when: availability{desktop: 460, stages: vertex | task | mesh}, variables: []variable{
		{"gl_DrawID", types.In, "int", types.BuiltInDrawID},
	}},
	{when: availability{desktop: 440, stages: vertex | task | mesh, extensions: []ext.ID{ext.ARB_shader_draw_parameters}}, variables: []variable{
		{"gl_DrawIDARB", types.In, "int", types.BuiltInDrawID},
	}},
	{when: availability{desktop: 410, stages: vertex | tessellation, extensions: []ext.ID{ext.ARB_shader_viewport_layer_array, ext.NV_viewport_array2}}, variables: []variable{
		{"gl_Layer", types.Out, "int", types.BuiltInLayer},
		{"gl_ViewportIndex", types.Out, "int", types.BuiltInViewportIndex},
	}},
	{when: availability{desktop: 430, stages: vertex | tessEval | geometry, extensions: []ext.ID{ext.NV_viewport_array2}}, variables: []variable{
		{"gl_ViewportMask", types.Out, "int[]", types.BuiltInViewportMaskNV},
	}},
	{when: availability{desktop: 450, stages: vertex | tessEval | geometry, extensions: stereoView}, variables: []variable{
		{"gl_SecondaryPositionNV", types.Out, "vec4", types.BuiltInSecondaryPositionNV},
		{"gl_SecondaryViewportMaskNV", types.Out, "int[]", types.BuiltInSecondaryViewportMaskNV},
	}},
	{when: availability{desktop: 450, stages: vertex | tessEval | geometry, extensions: perView}, variables: []variable{
		{"gl_PositionPerViewNV", types.Out, "vec4[]", types.BuiltInPositionPerViewNV},
		{"gl_ViewportMaskPerViewNV", types.Out, "int[]", types.BuiltInViewportMaskPerViewNV},
	}},
	{when: availability{es: 310, desktop: 450, stages: vertex, extensions: shadingRate}, variables: []variable{
		{"gl_PrimitiveShadingRateEXT", types.Out, "highp int", types.BuiltInPrimitiveShadingRate},
	}},

	{when: availability{es: 310, desktop: 150, stages: tessellation}, variables: []variable{
		{"gl_PatchVerticesIn", types.In, "highp/es int", types.BuiltInPatchVertices},
		{"gl_PrimitiveID", types.In, "highp/es int", types.BuiltInPrimitiveID},
	}},
	{when: availability{es: 310, desktop: 150, stages: tessControl}, variables: []variable{
		{"gl_InvocationID", types.In, "highp/es int", types.BuiltInInvocationID},
		{"gl_TessLevelOuter", types.Out, "patch highp/es float[4]", types.BuiltInTessLevelOuter},
		{"gl_TessLevelInner", types.Out, "patch highp/es float[2]", types.BuiltInTessLevelInner},
	}},
	{when: availability{es: 310, desktop: 150, stages: tessEval}, variables: []variable{
		{"gl_TessCoord", types.In, "highp/es vec3", types.BuiltInTessCoord},
		{"gl_TessLevelOuter", types.In, "patch highp/es float[4]", types.BuiltInTessLevelOuter},
		{"gl_TessLevelInner", types.In, "patch highp/es float[2]", types.BuiltInTessLevelInner},
	}},
	{when: availability{es: 320, stages: tessControl}, variables: []variable{
		{"gl_BoundingBox", types.Out, "patch highp vec4[2]", types.BuiltInBoundingBox},
	}},
	{when: availability{es: 310, stages: tessControl, extensions: []ext.ID{ext.EXT_primitive_bounding_box}}, variables: []variable{
		{"gl_BoundingBoxEXT", types.Out, "patch highp vec4[2]", types.BuiltInBoundingBox},
	}},
	{when: availability{es: 310, stages: tessControl, extensions: []ext.ID{ext.OES_primitive_bounding_box}}, variables: []variable{
		{"gl_BoundingBoxOES", types.Out, "patch highp vec4[2]", types.BuiltInBoundingBox},
	}},

	{when: availability{es: 310, desktop: 150, stages: geometry}, variables: []variable{
		{"gl_PrimitiveIDIn", types.In, "highp/es int", types.BuiltInPrimitiveID},
		{"gl_PrimitiveID", types.Out, "highp/es int", types.BuiltInPrimitiveID},
		{"gl_Layer", types.Out, "highp/es int", types.BuiltInLayer},
	}},
	{when: availability{es: 310, desktop: 150, stages: geometry, esCore: 310, desktopCore: 400, extensions: gpuShader5}, variables: []variable{
		{"gl_InvocationID", types.In, "highp/es int", types.BuiltInInvocationID},
	}},
	{when: availability{desktop: 150, stages: geometry, desktopCore: 410, extensions: []ext.ID{ext.ARB_viewport_array}}, variables: []variable{
		{"gl_ViewportIndex", types.Out, "int", types.BuiltInViewportIndex},
	}},
	{when: availability{es: 310, desktop: 450, stages: geometry, extensions: shadingRate}, variables: []variable{
		{"gl_PrimitiveShadingRateEXT", types.Out, "highp int", types.BuiltInPrimitiveShadingRate},
	}},

	{when: availability{es: 300, desktop: 110, stages: fragment}, variables: []variable{
		{"gl_FragCoord", types.InFragCoord, "highp/es vec4", types.BuiltInFragCoord},
		{"gl_FragDepth", types.OutFragDepth, "highp/es float", types.BuiltInFragDepth},
	}},
	{when: availability{es: 100, esEnd: 300, stages: fragment}, variables: []variable{
		{"gl_FragCoord", types.InFragCoord, "mediump vec4", types.BuiltInFragCoord},
	}},
	{when: availability{es: 100, desktop: 110, stages: fragment}, variables: []variable{
		{"gl_FrontFacing", types.InFrontFacing, "bool", types.BuiltInFace},
	}},
	{when: availability{es: 100, desktop: 120, stages: fragment}, variables: []variable{
		{"gl_PointCoord", types.InPointCoord, "mediump/es vec2", types.BuiltInPointCoord},
	}},
	{when: availability{es: 100, esEnd: 300, desktop: 110, desktopEnd: 420, stages: fragment, clients: notSPIRV}, variables: []variable{
		{"gl_FragColor", types.OutFragColor, "mediump vec4", types.BuiltInFragColor},
	}},
	{when: availability{desktop: 110, desktopEnd: 420, stages: fragment, clients: anySPIRV}, variables: []variable{
		{"gl_FragColor", types.Out, "vec4", types.NotBuiltIn}, // at location 0
	}},
	{when: availability{es: 100, esEnd: 300, desktop: 110, desktopEnd: 420, stages: fragment}, variables: []variable{
		{"gl_FragData", types.OutFragColor, "mediump/es vec4[32]", types.BuiltInFragData},
	}},
	{when: availability{es: 100, stages: fragment, extensions: []ext.ID{ext.EXT_frag_depth}}, variables: []variable{
		{"gl_FragDepthEXT", types.OutFragDepth, "highp float", types.BuiltInFragDepth},
	}},
	{when: availability{es: 100, stages: fragment, extensions: []ext.ID{ext.EXT_blend_func_extended}}, variables: []variable{
		{"gl_SecondaryFragColorEXT", types.Out, "mediump vec4", types.BuiltInSecondaryFragColor},
		{"gl_SecondaryFragDataEXT", types.Out, "mediump vec4[1]", types.BuiltInSecondaryFragData},
	}},
	{when: availability{desktop: 130, stages: fragment}, variables: []variable{
		{"gl_ClipDistance", types.In, "float[]", types.BuiltInClipDistance},
	}},
	{when: availability{desktop: 450, stages: fragment}, variables: []variable{
		{"gl_CullDistance", types.In, "float[]", types.BuiltInCullDistance},
	}},
	{when: availability{es: 310, desktop: 450, stages: fragment}, variables: []variable{
		{"gl_HelperInvocation", types.In, "bool", types.BuiltInHelperInvocation},
	}},
	{when: availability{es: 310, desktop: 150, stages: fragment, esCore: 320, esExtensions: []ext.ID{ext.EXT_geometry_shader, ext.OES_geometry_shader}}, variables: []variable{
		{"gl_PrimitiveID", types.In, "highp/es int", types.BuiltInPrimitiveID},
	}},
	{when: availability{es: 310, desktop: 430, stages: fragment, esCore: 320, esExtensions: []ext.ID{ext.EXT_geometry_shader, ext.OES_geometry_shader}}, variables: []variable{
		{"gl_Layer", types.In, "highp/es int", types.BuiltInLayer},
	}},
	{when: availability{desktop: 430, stages: fragment}, variables: []variable{
		{"gl_ViewportIndex", types.In, "int", types.BuiltInViewportIndex},
	}},
	{when: availability{es: 310, desktop: 130, stages: fragment, esCore: 320, desktopCore: 400, esExtensions: []ext.ID{ext.OES_sample_variables}, extensions: []ext.ID{ext.ARB_sample_shading}}, variables: []variable{
		{"gl_SampleID", types.In, "lowp/es int", types.BuiltInSampleID},
		{"gl_SamplePosition", types.In, "mediump/es vec2", types.BuiltInSamplePosition},
		{"gl_SampleMask", types.Out, "highp/es int[]", types.BuiltInSampleMask},
	}},
	{when: availability{es: 310, desktop: 150, stages: fragment, esCore: 320, desktopCore: 400, esExtensions: []ext.ID{ext.OES_sample_variables}, extensions: gpuShader5}, variables: []variable{
		{"gl_SampleMaskIn", types.In, "highp/es int[]", types.BuiltInSampleMask},
	}},
	{when: availability{es: 310, desktop: 130, stages: fragment, clients: notSPIRV, esCore: 320, desktopCore: 400, esExtensions: []ext.ID{ext.OES_sample_variables}, extensions: []ext.ID{ext.ARB_sample_shading}}, variables: []variable{
		{"gl_NumSamples", types.Uniform, "lowp int", types.NotBuiltIn},
	}},
	{when: availability{desktop: 140, stages: fragment, extensions: []ext.ID{ext.ARB_shader_stencil_export}}, variables: []variable{
		{"gl_FragStencilRefARB", types.OutFragStencil, "int", types.BuiltInFragStencilRef},
	}},
	{when: availability{es: 310, desktop: 450, stages: fragment, extensions: shadingRate}, variables: []variable{
		{"gl_ShadingRateEXT", types.In, "highp/es int", types.BuiltInShadingRate},
	}},
	{when: availability{es: 310, desktop: 450, stages: fragment, extensions: []ext.ID{ext.EXT_fragment_invocation_density}}, variables: []variable{
		{"gl_FragSizeEXT", types.In, "ivec2", types.BuiltInFragSize},
		{"gl_FragInvocationCountEXT", types.In, "int", types.BuiltInFragInvocationCount},
	}},
	{when: availability{es: 320, desktop: 450, stages: fragment, extensions: []ext.ID{ext.EXT_fragment_shader_barycentric}}, variables: []variable{
		{"gl_BaryCoordEXT", types.In, "vec3", types.BuiltInBaryCoord},
		{"gl_BaryCoordNoPerspEXT", types.In, "vec3", types.BuiltInBaryCoordNoPersp},
	}},
	{when: availability{es: 320, desktop: 450, stages: fragment, extensions: []ext.ID{ext.NV_fragment_shader_barycentric}}, variables: []variable{
		{"gl_BaryCoordNV", types.In, "vec3", types.BuiltInBaryCoordNV},
		{"gl_BaryCoordNoPerspNV", types.In, "vec3", types.BuiltInBaryCoordNoPerspNV},
	}},
	{when: availability{es: 320, desktop: 450, stages: fragment, extensions: []ext.ID{ext.NV_shading_rate_image}}, variables: []variable{
		{"gl_FragmentSizeNV", types.In, "ivec2", types.BuiltInFragmentSizeNV},
		{"gl_InvocationsPerPixelNV", types.In, "int", types.BuiltInInvocationsPerPixelNV},
	}},
	{when: availability{desktop: 430, stages: fragment, extensions: []ext.ID{ext.NV_conservative_raster_underestimation}}, variables: []variable{
		{"gl_FragFullyCoveredNV", types.In, "bool", types.BuiltInFragFullyCoveredNV},
	}},
	{when: availability{desktop: 450, stages: fragment, extensions: []ext.ID{ext.AMD_shader_explicit_vertex_parameter}}, variables: []variable{
		{"gl_BaryCoordNoPerspAMD", types.In, "vec2", types.BuiltInBaryCoordNoPerspAMD},
		{"gl_BaryCoordNoPerspCentroidAMD", types.In, "vec2", types.BuiltInBaryCoordNoPerspCentroidAMD},
		{"gl_BaryCoordNoPerspSampleAMD", types.In, "vec2", types.BuiltInBaryCoordNoPerspSampleAMD},
		{"gl_BaryCoordSmoothAMD", types.In, "vec2", types.BuiltInBaryCoordSmoothAMD},
		{"gl_BaryCoordSmoothCentroidAMD", types.In, "vec2", types.BuiltInBaryCoordSmoothCentroidAMD},
		{"gl_BaryCoordSmoothSampleAMD", types.In, "vec2", types.BuiltInBaryCoordSmoothSampleAMD},
		{"gl_BaryCoordPullModelAMD", types.In, "vec3", types.BuiltInBaryCoordPullModelAMD},
	}},

	{when: availability{es: 310, desktop: 150, stages: compute, esCore: 310, desktopCore: 430, extensions: []ext.ID{ext.ARB_compute_shader}}, variables: workgroupVariables, constants: workgroupSize},
	{when: availability{es: 310, desktop: 150, stages: compute, esCore: 310, desktopCore: 430, extensions: []ext.ID{ext.ARB_compute_shader}}, variables: workgroupCount},
	{when: availability{es: 320, desktop: 450, stages: task | mesh, extensions: meshShader}, variables: workgroupVariables, constants: workgroupSize},
	{when: availability{es: 320, desktop: 450, stages: task | mesh, extensions: meshEXT}, variables: workgroupCount},
	{when: availability{es: 320, desktop: 450, stages: mesh, extensions: meshEXT}, variables: []variable{
		{"gl_PrimitivePointIndicesEXT", types.Out, "uint[]", types.BuiltInPrimitivePointIndices},
		{"gl_PrimitiveLineIndicesEXT", types.Out, "uvec2[]", types.BuiltInPrimitiveLineIndices},
		{"gl_PrimitiveTriangleIndicesEXT", types.Out, "uvec3[]", types.BuiltInPrimitiveTriangleIndices},
	}},
	{when: availability{es: 320, desktop: 450, stages: mesh, extensions: meshNV}, variables: []variable{
		{"gl_PrimitiveCountNV", types.Out, "uint", types.BuiltInPrimitiveCountNV},
		{"gl_PrimitiveIndicesNV", types.Out, "uint[]", types.BuiltInPrimitiveIndicesNV},
	}},
	{when: availability{es: 320, desktop: 450, stages: task, extensions: meshNV}, variables: []variable{
		{"gl_TaskCountNV", types.Out, "uint", types.BuiltInTaskCountNV},
	}},
	{when: availability{es: 320, desktop: 450, stages: task | mesh, extensions: meshNV}, variables: []variable{
		{"gl_MeshViewCountNV", types.In, "uint", types.BuiltInMeshViewCountNV},
		{"gl_MeshViewIndicesNV", types.In, "uint[4]", types.BuiltInMeshViewIndicesNV},
	}},
}
