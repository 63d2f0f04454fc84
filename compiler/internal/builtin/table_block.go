package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var (
	geometryPointSize     = []ext.ID{ext.EXT_geometry_point_size, ext.OES_geometry_point_size}
	tessellationPointSize = []ext.ID{ext.EXT_tessellation_point_size, ext.OES_tessellation_point_size}
	stereoView            = []ext.ID{ext.NV_stereo_view_rendering}
	perView               = []ext.ID{ext.NVX_multiview_per_view_attributes}
	meshNV                = []ext.ID{ext.NV_mesh_shader}
	meshEXT               = []ext.ID{ext.EXT_mesh_shader}
	shadingRate           = []ext.ID{ext.EXT_fragment_shading_rate}
)

var (
	position = memberGroup{availability{es: 100, desktop: 110}, []variable{
		{"gl_Position", types.OutPosition, "highp/es vec4", types.BuiltInPosition},
	}}
	pointSize = []variable{
		{"gl_PointSize", types.OutPointSize, "highp/es float", types.BuiltInPointSize},
	}
	anyPointSize     = memberGroup{availability{es: 100, desktop: 110, stages: vertex}, pointSize}
	geometrySize     = memberGroup{availability{es: 100, desktop: 110, stages: geometry, esExtensions: geometryPointSize}, pointSize}
	tessellationSize = memberGroup{availability{es: 100, desktop: 110, stages: tessellation, esExtensions: tessellationPointSize}, pointSize}
	clipDistance     = memberGroup{availability{desktop: 130}, []variable{
		{"gl_ClipDistance", types.Out, "float[]", types.BuiltInClipDistance},
	}}
	cullDistance = memberGroup{availability{desktop: 450}, []variable{
		{"gl_CullDistance", types.Out, "float[]", types.BuiltInCullDistance},
	}}
	legacyOutputs = []variable{
		{"gl_ClipVertex", types.OutClipVertex, "vec4", types.BuiltInClipVertex},
		{"gl_FrontColor", types.Out, "vec4", types.BuiltInFrontColor},
		{"gl_BackColor", types.Out, "vec4", types.BuiltInBackColor},
		{"gl_FrontSecondaryColor", types.Out, "vec4", types.BuiltInFrontSecondaryColor},
		{"gl_BackSecondaryColor", types.Out, "vec4", types.BuiltInBackSecondaryColor},
		{"gl_TexCoord", types.Out, "vec4[]", types.BuiltInTexCoord},
		{"gl_FogFragCoord", types.Out, "float", types.BuiltInFogFragCoord},
	}
	legacyMembers = memberGroup{availability{desktop: 110, legacy: true}, legacyOutputs}
)

var perVertexIn = []*memberGroup{
	&position, &geometrySize, &tessellationSize, &clipDistance, &legacyMembers, &cullDistance,
	{when: availability{es: 310, desktop: 450, stages: tessellation, extensions: stereoView}, variables: []variable{
		{"gl_SecondaryPositionNV", types.In, "highp/es vec4", types.BuiltInSecondaryPositionNV},
	}},
	{when: availability{es: 310, desktop: 450, stages: tessellation, extensions: perView}, variables: []variable{
		{"gl_PositionPerViewNV", types.In, "highp/es vec4[]", types.BuiltInPositionPerViewNV},
	}},
	{when: availability{desktop: 450, stages: geometry, extensions: stereoView}, variables: []variable{
		{"gl_SecondaryPositionNV", types.In, "vec4", types.BuiltInSecondaryPositionNV},
	}},
	{when: availability{desktop: 450, stages: geometry, extensions: perView}, variables: []variable{
		{"gl_PositionPerViewNV", types.In, "vec4[]", types.BuiltInPositionPerViewNV},
	}},
}

var perVertexOut = []*memberGroup{
	&position, &anyPointSize, &geometrySize, &tessellationSize, &clipDistance,
	{availability{desktop: 110, legacy: true, stages: vertex | tessControl}, legacyOutputs},
	{availability{desktop: 400, legacy: true, stages: tessEval | geometry}, legacyOutputs},
	&cullDistance,
	{when: availability{desktop: 430, stages: tessControl, extensions: []ext.ID{ext.NV_viewport_array2}}, variables: []variable{
		{"gl_ViewportMask", types.Out, "int[]", types.BuiltInViewportMaskNV},
	}},
	{when: availability{desktop: 450, stages: tessControl, extensions: stereoView}, variables: []variable{
		{"gl_SecondaryPositionNV", types.Out, "vec4", types.BuiltInSecondaryPositionNV},
		{"gl_SecondaryViewportMaskNV", types.Out, "int[]", types.BuiltInSecondaryViewportMaskNV},
	}},
	{when: availability{desktop: 450, stages: tessControl, extensions: perView}, variables: []variable{
		{"gl_PositionPerViewNV", types.Out, "vec4[]", types.BuiltInPositionPerViewNV},
		{"gl_ViewportMaskPerViewNV", types.Out, "int[]", types.BuiltInViewportMaskPerViewNV},
	}},
}

var blockVariables = []variableGroup{
	{when: availability{es: 310, desktop: 150, stages: vertex | tessEval | geometry}, blocks: []block{
		{"gl_PerVertex", "", types.Out, 0, perVertexOut},
	}},
	{when: availability{es: 310, desktop: 150, stages: tessControl}, blocks: []block{
		{"gl_PerVertex", "gl_out[]", types.Out, 0, perVertexOut},
	}},
	{when: availability{es: 310, desktop: 150, stages: tessellation}, blocks: []block{
		{"gl_PerVertex", "gl_in[32]", types.In, 0, perVertexIn},
	}},
	{when: availability{es: 310, desktop: 150, stages: geometry}, blocks: []block{
		{"gl_PerVertex", "gl_in[]", types.In, 0, perVertexIn},
	}},
	{when: availability{desktop: 150, stages: fragment, legacy: true}, blocks: []block{
		{"gl_PerFragment", "", types.In, 0, []*memberGroup{
			{availability{desktop: 150}, legacyInputs},
		}},
	}},
	{when: availability{es: 320, desktop: 450, stages: mesh}, blocks: []block{
		{"gl_MeshPerVertexEXT", "gl_MeshVerticesEXT[]", types.Out, 0, []*memberGroup{
			{when: availability{es: 320, desktop: 450, extensions: meshEXT}, variables: []variable{
				{"gl_Position", types.Out, "vec4", types.BuiltInPosition},
				{"gl_PointSize", types.Out, "float", types.BuiltInPointSize},
				{"gl_ClipDistance", types.Out, "float[]", types.BuiltInClipDistance},
				{"gl_CullDistance", types.Out, "float[]", types.BuiltInCullDistance},
			}},
		}},
		{"gl_MeshPerPrimitiveEXT", "gl_MeshPrimitivesEXT[]", types.Out, types.PerPrimitive, []*memberGroup{
			{when: availability{es: 320, desktop: 450, extensions: meshEXT}, variables: []variable{
				{"gl_PrimitiveID", types.Out, "int", types.BuiltInPrimitiveID},
				{"gl_Layer", types.Out, "int", types.BuiltInLayer},
				{"gl_ViewportIndex", types.Out, "int", types.BuiltInViewportIndex},
				{"gl_CullPrimitiveEXT", types.Out, "bool", types.BuiltInCullPrimitive},
			}},
			{when: availability{es: 320, desktop: 450, extensions: shadingRate}, variables: []variable{
				{"gl_PrimitiveShadingRateEXT", types.Out, "int", types.BuiltInPrimitiveShadingRate},
			}},
		}},
		{"gl_MeshPerVertexNV", "gl_MeshVerticesNV[]", types.Out, 0, []*memberGroup{
			{when: availability{es: 320, desktop: 450, extensions: meshNV}, variables: []variable{
				{"gl_Position", types.Out, "vec4", types.BuiltInPosition},
				{"gl_PointSize", types.Out, "float", types.BuiltInPointSize},
				{"gl_ClipDistance", types.Out, "float[]", types.BuiltInClipDistance},
				{"gl_CullDistance", types.Out, "float[]", types.BuiltInCullDistance},
				{"gl_PositionPerViewNV", types.Out, "perviewNV vec4[4]", types.BuiltInPositionPerViewNV},
				{"gl_ClipDistancePerViewNV", types.Out, "perviewNV float[4][]", types.BuiltInClipDistancePerViewNV},
				{"gl_CullDistancePerViewNV", types.Out, "perviewNV float[4][]", types.BuiltInCullDistancePerViewNV},
			}},
		}},
		{"gl_MeshPerPrimitiveNV", "gl_MeshPrimitivesNV[]", types.Out, types.PerPrimitive, []*memberGroup{
			{when: availability{es: 320, desktop: 450, extensions: meshNV}, variables: []variable{
				{"gl_PrimitiveID", types.Out, "int", types.BuiltInPrimitiveID},
				{"gl_Layer", types.Out, "int", types.BuiltInLayer},
				{"gl_ViewportIndex", types.Out, "int", types.BuiltInViewportIndex},
				{"gl_ViewportMask", types.Out, "int[]", types.BuiltInViewportMaskNV},
				{"gl_LayerPerViewNV", types.Out, "perviewNV int[4]", types.BuiltInLayerPerViewNV},
				{"gl_ViewportMaskPerViewNV", types.Out, "perviewNV int[4][]", types.BuiltInViewportMaskPerViewNV},
			}},
		}},
	}},
}
