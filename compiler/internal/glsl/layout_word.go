package glsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A layoutWord is one name that layout(...) takes, image formats aside.
type layoutWord struct {
	name   string     // in lower case
	stages ast.Stages // 0 for all
	gate   *gate      // nil for everywhere
	target targetRule

	least, most int // of its value; it takes none if most is 0
	powerOfTwo  bool

	// What it sets, beside any layoutNumber.
	flag    types.LayoutFlags
	packing types.Packing
	matrix  types.MatrixOrder
	mode    mode
	value   int // of the mode, if the word takes no value
}

// A targetRule is how a layout qualifier depends on the target.
type targetRule uint8

const (
	anyTarget targetRule = iota
	vulkanOnly
	spirvOnly
	notSPIRV
	freeInSPIRV // the gate does not apply to SPIR-V
)

var (
	locationGate     = since(300, 330, ext.ARB_separate_shader_objects, ext.ARB_explicit_attrib_location)
	referenceGate    = with(ext.EXT_buffer_reference)
	bindlessGate     = with(ext.ARB_bindless_texture)
	localSizeGate    = since(310, 430, ext.ARB_compute_shader)
	fragCoordGate    = since(0, 140, ext.ARB_fragment_coord_conventions)
	depthLayoutGate  = since(0, 420, ext.ARB_conservative_depth, ext.EXT_conservative_depth)
	earlyAndLateGate = with(ext.AMD_shader_early_and_late_fragment_tests)
	interlockGate    = with(ext.ARB_fragment_shader_interlock)
	shadingRateGate  = with(ext.NV_shading_rate_image)
	blendGate        = since(320, 0, ext.KHR_blend_equation_advanced)
	tileImageGate    = with(ext.EXT_shader_tile_image)
	tileShadingGate  = with(ext.QCOM_tile_shading)
	quadControlGate  = with(ext.EXT_shader_quad_control)
	nvDerivativeGate = with(ext.NV_compute_shader_derivatives)
	derivativeGate   = with(ext.KHR_compute_shader_derivatives)
	heapGate         = with(ext.EXT_descriptor_heap)
	bankGate         = with(ext.NV_push_constant_bank)
)

// layoutWords is searched in order, so the common words come first.
var layoutWords = [...]layoutWord{
	{name: "location", gate: &locationGate, most: maxLocation},
	{name: "binding", gate: &gate{es: 310, desktop: 420, exts: anyOf{ext.ARB_shading_language_420pack}}, most: maxBinding},
	{name: "set", most: maxSet},
	{name: "std140", packing: types.Std140},
	{name: "std430", gate: &gate{es: 310, desktop: 430, exts: anyOf{ext.ARB_shader_storage_buffer_object, ext.EXT_scalar_block_layout}}, packing: types.Std430},
	{name: "local_size_x", stages: workgroupStages, gate: &localSizeGate, least: 1, most: anyNumber, mode: modeLocalSize},
	{name: "local_size_y", stages: workgroupStages, gate: &localSizeGate, least: 1, most: anyNumber, mode: modeLocalSize + 1},
	{name: "local_size_z", stages: workgroupStages, gate: &localSizeGate, least: 1, most: anyNumber, mode: modeLocalSize + 2},
	{name: "scalar", gate: &gate{exts: anyOf{ext.EXT_scalar_block_layout}}, target: vulkanOnly, packing: types.ScalarPacking},
	{name: "shared", target: notSPIRV, packing: types.PackShared},
	{name: "packed", target: notSPIRV, packing: types.PackPacked},
	{name: "push_constant", target: vulkanOnly, flag: types.PushConstant},
	{name: "constant_id", target: spirvOnly, most: anyNumber},
	{name: "column_major", matrix: types.ColumnMajor},
	{name: "row_major", matrix: types.RowMajor},
	{
		name: "offset", gate: &gate{es: 310, desktop: 420, exts: anyOf{ext.ARB_enhanced_layouts, ext.ARB_shader_atomic_counters}}, target: freeInSPIRV,
		most: anyNumber, flag: types.ExplicitOffset,
	},
	{name: "align", gate: &enhancedLayoutGate, target: freeInSPIRV, least: 1, most: anyNumber, powerOfTwo: true},
	{name: "component", gate: &enhancedLayoutGate, most: 3},
	{
		name: "index", stages: fragmentStage, most: 1,
		gate: &gate{es: 310, desktop: 330, exts: anyOf{ext.ARB_separate_shader_objects, ext.ARB_explicit_attrib_location, ext.EXT_blend_func_extended}},
	},
	{name: "input_attachment_index", target: vulkanOnly, most: 254},
	{name: "buffer_reference", gate: &referenceGate, target: vulkanOnly, flag: types.BufferReference},
	{name: "buffer_reference_align", gate: &referenceGate, least: 1, most: anyNumber, powerOfTwo: true},
	{name: "descriptor_heap", gate: &heapGate, target: vulkanOnly, flag: types.DescriptorHeap},
	{name: "descriptor_stride", gate: &heapGate, target: vulkanOnly, least: 1, most: anyNumber, powerOfTwo: true},
	{name: "buffer_type", gate: &structuredHeapGate, target: vulkanOnly, flag: types.BufferType},
	{name: "descriptor_size", gate: &structuredHeapGate, target: vulkanOnly, least: 1, most: anyNumber},
	{name: "bank", gate: &bankGate, most: anyNumber},
	{name: "member_offset", gate: &bankGate, most: anyNumber},
	{name: "bindless_sampler", gate: &bindlessGate, flag: types.BindlessSampler},
	{name: "bindless_image", gate: &bindlessGate, flag: types.BindlessImage},
	{name: "bound_sampler", gate: &bindlessGate},
	{name: "bound_image", gate: &bindlessGate},

	{name: "local_size_x_id", stages: workgroupStages, target: spirvOnly, most: anyNumber, mode: modeLocalSizeID},
	{name: "local_size_y_id", stages: workgroupStages, target: spirvOnly, most: anyNumber, mode: modeLocalSizeID + 1},
	{name: "local_size_z_id", stages: workgroupStages, target: spirvOnly, most: anyNumber, mode: modeLocalSizeID + 2},
	{name: "derivative_group_quadsnv", stages: computeStage, gate: &nvDerivativeGate, mode: modeDerivativeQuads},
	{name: "derivative_group_linearnv", stages: computeStage, gate: &nvDerivativeGate, mode: modeDerivativeLinear},
	{name: "derivative_group_quadskhr", stages: workgroupStages, gate: &derivativeGate, mode: modeDerivativeQuads},
	{name: "derivative_group_linearkhr", stages: workgroupStages, gate: &derivativeGate, mode: modeDerivativeLinear},

	{name: "xfb_buffer", stages: preRasterStages, gate: &enhancedLayoutGate, most: ast.MaxXfbBuffers - 1},
	{name: "xfb_offset", stages: preRasterStages, gate: &enhancedLayoutGate, most: 8190},
	{name: "xfb_stride", stages: preRasterStages, gate: &enhancedLayoutGate, most: 4 * builtin.MaxTransformFeedbackInterleavedComponents},
	{name: "stream", stages: geometryStage, gate: &desktopOnly, most: anyNumber},
	{name: "num_views", gate: &gate{exts: anyOf{ext.OVR_multiview, ext.OVR_multiview2}}, most: anyNumber, mode: modeNumViews},
	{name: "viewport_relative", stages: preRasterStages, gate: &gate{exts: anyOf{ext.NV_viewport_array2}}, flag: types.ViewportRelative},
	{name: "secondary_view_offset", stages: preRasterStages, gate: &gate{exts: anyOf{ext.NV_stereo_view_rendering}}, most: anyNumber},
	{name: "passthrough", stages: geometryStage, gate: &gate{exts: anyOf{ext.NV_geometry_shader_passthrough}}, flag: types.Passthrough},

	{name: "vertices", stages: tessControlStage, least: 1, most: anyNumber, mode: modeVertices},
	{name: "max_vertices", stages: geometryStage, most: builtin.MaxGeometryOutputVertices, mode: modeVertices},
	{name: "max_vertices", stages: meshStage, gate: &meshGate, most: builtin.MaxMeshOutputVerticesEXT, mode: modeVertices},
	{name: "max_primitives", stages: meshStage, gate: &meshGate, most: builtin.MaxMeshOutputPrimitivesNV, mode: modePrimitives},
	{name: "invocations", stages: geometryStage, gate: &gate{es: anyES, desktop: 400, exts: anyOf{ext.ARB_gpu_shader5, ext.NV_gpu_shader5}}, least: 1, most: anyNumber, mode: modeInvocations},
	{name: "points", stages: geometryStage | meshStage, mode: modePrimitive, value: int(ast.Points)},
	{name: "lines", stages: geometryStage | meshStage, mode: modePrimitive, value: int(ast.Lines)},
	{name: "triangles", stages: geometryStage | meshStage | tessEvalStage, mode: modePrimitive, value: int(ast.Triangles)},
	{name: "lines_adjacency", stages: geometryStage, mode: modePrimitive, value: int(ast.LinesAdjacency)},
	{name: "triangles_adjacency", stages: geometryStage, mode: modePrimitive, value: int(ast.TrianglesAdjacency)},
	{name: "line_strip", stages: geometryStage, mode: modePrimitive, value: int(ast.LineStrip)},
	{name: "triangle_strip", stages: geometryStage, mode: modePrimitive, value: int(ast.TriangleStrip)},
	{name: "quads", stages: tessEvalStage, mode: modePrimitive, value: int(ast.Quads)},
	{name: "isolines", stages: tessEvalStage, mode: modePrimitive, value: int(ast.Isolines)},
	{name: "equal_spacing", stages: tessEvalStage, mode: modeSpacing, value: int(ast.EqualSpacing)},
	{name: "fractional_even_spacing", stages: tessEvalStage, mode: modeSpacing, value: int(ast.FractionalEvenSpacing)},
	{name: "fractional_odd_spacing", stages: tessEvalStage, mode: modeSpacing, value: int(ast.FractionalOddSpacing)},
	{name: "cw", stages: tessEvalStage, mode: modeWinding, value: int(ast.Clockwise)},
	{name: "ccw", stages: tessEvalStage, mode: modeWinding, value: int(ast.CounterClockwise)},
	{name: "point_mode", stages: tessEvalStage, mode: modePointMode},

	{name: "origin_upper_left", stages: fragmentStage, gate: &fragCoordGate, mode: modeOriginUpperLeft},
	{name: "pixel_center_integer", stages: fragmentStage, gate: &fragCoordGate, mode: modePixelCenterInteger},
	{name: "early_fragment_tests", stages: fragmentStage, gate: &imageFormatGate, mode: modeEarlyTests},
	{name: "early_and_late_fragment_tests_amd", stages: fragmentStage, gate: &earlyAndLateGate, mode: modeEarlyAndLateTests},
	{name: "post_depth_coverage", stages: fragmentStage, gate: &gate{exts: anyOf{ext.ARB_post_depth_coverage, ext.EXT_post_depth_coverage}}, mode: modePostDepthCoverage},
	{name: "override_coverage", stages: fragmentStage, gate: &gate{exts: anyOf{ext.NV_sample_mask_override_coverage}}, mode: modeOverrideCoverage},
	{name: "depth_any", stages: fragmentStage, gate: &depthLayoutGate, mode: modeDepth, value: int(ast.DepthAny)},
	{name: "depth_greater", stages: fragmentStage, gate: &depthLayoutGate, mode: modeDepth, value: int(ast.DepthGreater)},
	{name: "depth_less", stages: fragmentStage, gate: &depthLayoutGate, mode: modeDepth, value: int(ast.DepthLess)},
	{name: "depth_unchanged", stages: fragmentStage, gate: &depthLayoutGate, mode: modeDepth, value: int(ast.DepthUnchanged)},
	{name: "stencil_ref_unchanged_front_amd", stages: fragmentStage, gate: &earlyAndLateGate, mode: modeStencil, value: int(ast.StencilUnchangedFront)},
	{name: "stencil_ref_greater_front_amd", stages: fragmentStage, gate: &earlyAndLateGate, mode: modeStencil, value: int(ast.StencilGreaterFront)},
	{name: "stencil_ref_less_front_amd", stages: fragmentStage, gate: &earlyAndLateGate, mode: modeStencil, value: int(ast.StencilLessFront)},
	{name: "stencil_ref_unchanged_back_amd", stages: fragmentStage, gate: &earlyAndLateGate, mode: modeStencil, value: int(ast.StencilUnchangedBack)},
	{name: "stencil_ref_greater_back_amd", stages: fragmentStage, gate: &earlyAndLateGate, mode: modeStencil, value: int(ast.StencilGreaterBack)},
	{name: "stencil_ref_less_back_amd", stages: fragmentStage, gate: &earlyAndLateGate, mode: modeStencil, value: int(ast.StencilLessBack)},
	{name: "pixel_interlock_ordered", stages: fragmentStage, gate: &interlockGate, mode: modeInterlock, value: int(ast.PixelInterlockOrdered)},
	{name: "pixel_interlock_unordered", stages: fragmentStage, gate: &interlockGate, mode: modeInterlock, value: int(ast.PixelInterlockUnordered)},
	{name: "sample_interlock_ordered", stages: fragmentStage, gate: &interlockGate, mode: modeInterlock, value: int(ast.SampleInterlockOrdered)},
	{name: "sample_interlock_unordered", stages: fragmentStage, gate: &interlockGate, mode: modeInterlock, value: int(ast.SampleInterlockUnordered)},
	{name: "shading_rate_interlock_ordered", stages: fragmentStage, gate: &shadingRateGate, mode: modeInterlock, value: int(ast.ShadingRateInterlockOrdered)},
	{name: "shading_rate_interlock_unordered", stages: fragmentStage, gate: &shadingRateGate, mode: modeInterlock, value: int(ast.ShadingRateInterlockUnordered)},
	{name: "non_coherent_color_attachment_readext", stages: fragmentStage, gate: &tileImageGate, mode: modeNonCoherentColor},
	{name: "non_coherent_depth_attachment_readext", stages: fragmentStage, gate: &tileImageGate, mode: modeNonCoherentDepth},
	{name: "non_coherent_stencil_attachment_readext", stages: fragmentStage, gate: &tileImageGate, mode: modeNonCoherentStencil},
	{name: "full_quads", stages: fragmentStage, gate: &quadControlGate, mode: modeFullQuads},
	{name: "quad_derivatives", gate: &quadControlGate, mode: modeQuadDerivatives},

	{name: "shaderrecordnv", stages: rayStages, gate: &nvRayGate, flag: types.ShaderRecord},
	{name: "shaderrecordext", stages: rayStages, gate: &rayTracingGate, flag: types.ShaderRecord},
	{name: "hitobjectshaderrecordnv", stages: rayStages, gate: &gate{exts: anyOf{ext.NV_shader_invocation_reorder}}, flag: types.HitObjectShaderRecordNV},
	{name: "hitobjectshaderrecordext", stages: rayStages, gate: &gate{exts: anyOf{ext.EXT_shader_invocation_reorder}}, flag: types.HitObjectShaderRecordEXT},
	{name: "primitive_culling", gate: &gate{exts: anyOf{ext.EXT_ray_flags_primitive_culling}}, mode: modePrimitiveCulling},

	{name: "tile_attachmentqcom", stages: fragmentStage | computeStage, gate: &tileShadingGate, flag: types.TileAttachment},
	{name: "non_coherent_attachment_readqcom", stages: fragmentStage | computeStage, gate: &tileShadingGate, mode: modeNonCoherentTile},
	{name: "shading_rate_xqcom", stages: computeStage, gate: &tileShadingGate, least: 1, most: anyNumber, powerOfTwo: true, mode: modeTileRate},
	{name: "shading_rate_yqcom", stages: computeStage, gate: &tileShadingGate, least: 1, most: anyNumber, powerOfTwo: true, mode: modeTileRate + 1},
	{name: "shading_rate_zqcom", stages: computeStage, gate: &tileShadingGate, least: 1, most: anyNumber, mode: modeTileRate + 2},
}

// blendWord returns the entry of an advanced blend equation, or nil.
func blendWord(name string) *layoutWord {
	i := slices.Index(ast.BlendEquationNames[:], name)
	if i < 0 {
		return nil
	}
	return &layoutWord{name: name, stages: fragmentStage, gate: &blendGate, mode: modeBlend, value: 1 << i}
}

// layoutNumber returns where the value of a word is kept, or nil if not in the layout.
func layoutNumber(l *types.Layout, name string) *types.Number {
	switch name {
	case "location":
		return &l.Location
	case "binding":
		return &l.Binding
	case "set":
		return &l.Set
	case "constant_id":
		return &l.ConstantID
	case "offset":
		return &l.Offset
	case "align":
		return &l.Align
	case "component":
		return &l.Component
	case "index":
		return &l.Index
	case "input_attachment_index":
		return &l.InputAttachment
	case "buffer_reference_align":
		return &l.ReferenceAlign
	case "descriptor_stride":
		return &l.DescriptorStride
	case "descriptor_size":
		return &l.DescriptorSize
	case "bank":
		return &l.Bank
	case "member_offset":
		return &l.MemberOffset
	case "xfb_buffer":
		return &l.XfbBuffer
	case "xfb_offset":
		return &l.XfbOffset
	case "xfb_stride":
		return &l.XfbStride
	case "stream":
		return &l.Stream
	case "secondary_view_offset":
		return &l.SecondaryViewOffset
	default:
		return nil
	}
}
