package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

var derivatives = []family{
	{"dFdx", ast.OpDPdx, f32, unary},
	{"dFdy", ast.OpDPdy, f32, unary},
	{"fwidth", ast.OpFwidth, f32, unary},
}

var controlledDerivatives = []family{
	{"dFdxFine", ast.OpDPdxFine, f32, unary},
	{"dFdyFine", ast.OpDPdyFine, f32, unary},
	{"fwidthFine", ast.OpFwidthFine, f32, unary},
	{"dFdxCoarse", ast.OpDPdxCoarse, f32, unary},
	{"dFdyCoarse", ast.OpDPdyCoarse, f32, unary},
	{"fwidthCoarse", ast.OpFwidthCoarse, f32, unary},
}

var sizedDerivatives = []family{
	{"dFdx", ast.OpDPdx, f16 | f64, unary},
	{"dFdy", ast.OpDPdy, f16 | f64, unary},
	{"fwidth", ast.OpFwidth, f16 | f64, unary},
	{"dFdxFine", ast.OpDPdxFine, f16 | f64, unary},
	{"dFdyFine", ast.OpDPdyFine, f16 | f64, unary},
	{"fwidthFine", ast.OpFwidthFine, f16 | f64, unary},
	{"dFdxCoarse", ast.OpDPdxCoarse, f16 | f64, unary},
	{"dFdyCoarse", ast.OpDPdyCoarse, f16 | f64, unary},
	{"fwidthCoarse", ast.OpFwidthCoarse, f16 | f64, unary},
}

var (
	computeDerivatives = []ext.ID{ext.NV_compute_shader_derivatives, ext.KHR_compute_shader_derivatives}
	meshDerivatives    = []ext.ID{ext.KHR_compute_shader_derivatives}
	meshShader         = []ext.ID{ext.NV_mesh_shader, ext.EXT_mesh_shader}
)

var stageFunctions = []functionGroup{
	{when: availability{
		es: 100, desktop: 110, stages: fragment, esCore: 300, esExtensions: []ext.ID{ext.OES_standard_derivatives},
	}, families: derivatives},
	{when: availability{
		desktop: 400, stages: fragment, desktopCore: 450, extensions: []ext.ID{ext.ARB_derivative_control},
	}, families: controlledDerivatives},
	{when: availability{desktop: 450, stages: fragment}, families: sizedDerivatives},
	{when: availability{es: 320, desktop: 450, stages: compute, extensions: computeDerivatives}, families: derivatives},
	{when: availability{es: 320, desktop: 450, stages: compute, extensions: computeDerivatives}, families: controlledDerivatives},
	{when: availability{desktop: 450, stages: compute, extensions: computeDerivatives}, families: sizedDerivatives},
	{when: availability{desktop: 450, stages: task | mesh, extensions: meshDerivatives}, families: derivatives},
	{when: availability{desktop: 450, stages: task | mesh, extensions: meshDerivatives}, families: controlledDerivatives},
	{when: availability{desktop: 450, stages: task | mesh, extensions: meshDerivatives}, families: sizedDerivatives},

	{when: availability{
		es: 310, desktop: 150, stages: fragment, esCore: 320, desktopCore: 400,
		extensions: gpuShader5, esExtensions: []ext.ID{ext.OES_shader_multisample_interpolation},
	}, families: []family{
		{"interpolateAtCentroid", ast.OpInterpolateAtCentroid, f32, unary},
		{"interpolateAtSample", ast.OpInterpolateAtSample, f32, "T(T, int)"},
		{"interpolateAtOffset", ast.OpInterpolateAtOffset, f32, "T(T, V2)"},
	}},
	{when: availability{desktop: 450, stages: fragment}, families: []family{
		{"interpolateAtCentroid", ast.OpInterpolateAtCentroid, f16 | f64, unary},
		{"interpolateAtSample", ast.OpInterpolateAtSample, f16 | f64, "T(T, int)"},
		{"interpolateAtOffset", ast.OpInterpolateAtOffset, f16 | f64, "T(T, V2)"},
	}},
	{
		when:     availability{desktop: 450, stages: fragment, extensions: []ext.ID{ext.AMD_shader_explicit_vertex_parameter}},
		families: []family{{"interpolateAtVertexAMD", ast.OpInterpolateAtVertex, singles | ints32, "T(T, uint)"}},
	},
	{
		when:     availability{es: 100, desktop: 110, stages: fragment, extensions: []ext.ID{ext.EXT_demote_to_helper_invocation}},
		families: []family{{"helperInvocationEXT", ast.OpIsHelperInvocation, plain, "bool()"}},
	},
	{when: availability{es: 100, desktop: 110, stages: fragment}, instructions: []instruction{
		{"beginInvocationInterlockARB", spirv.OpBeginInvocationInterlockEXT, plain, "void()"},
		{"endInvocationInterlockARB", spirv.OpEndInvocationInterlockEXT, plain, "void()"},
	}},
	{when: availability{es: 310, desktop: 140, stages: fragment, clients: vulkan}, families: []family{
		{"subpassLoad", ast.OpSubpassLoad, plain, "vec4(subpassInput); ivec4(isubpassInput); uvec4(usubpassInput)"},
		{"subpassLoad", ast.OpSubpassLoadMS, plain, "vec4(subpassInputMS, int); ivec4(isubpassInputMS, int); uvec4(usubpassInputMS, int)"},
	}},
	{when: availability{desktop: 450, stages: fragment, clients: vulkan}, families: []family{
		{"subpassLoad", ast.OpSubpassLoad, plain, "f16vec4(f16subpassInput)"},
		{"subpassLoad", ast.OpSubpassLoadMS, plain, "f16vec4(f16subpassInputMS, int)"},
		{"fragmentMaskFetchAMD", ast.OpFragmentMaskFetch, plain, "uint(subpassInputMS); uint(isubpassInputMS); uint(usubpassInputMS)"},
		{"fragmentFetchAMD", ast.OpFragmentFetch, plain, "vec4(subpassInputMS, uint); ivec4(isubpassInputMS, uint); uvec4(usubpassInputMS, uint)"},
	}},
	{
		when: availability{es: 310, desktop: 140, stages: fragment, clients: vulkan, extensions: []ext.ID{ext.EXT_shader_tile_image}},
		families: []family{{
			"colorAttachmentReadEXT", ast.OpColorAttachmentRead, plain,
			"vec4(attachmentEXT | int); ivec4(iattachmentEXT | int); uvec4(uattachmentEXT | int)",
		}},
		instructions: []instruction{
			{"depthAttachmentReadEXT", spirv.OpDepthAttachmentReadEXT, plain, "highp float(| int)"},
			{"stencilAttachmentReadEXT", spirv.OpStencilAttachmentReadEXT, plain, "lowp uint(| int)"},
		},
	},

	{when: availability{desktop: 110, stages: vertex, legacy: true, clients: notVulkan}, families: []family{
		{"ftransform", ast.OpFtransform, plain, "vec4()"},
	}},
	{when: availability{es: 310, desktop: 150, stages: geometry}, families: []family{
		{"EmitVertex", ast.OpEmitVertex, plain, "void()"},
		{"EndPrimitive", ast.OpEndPrimitive, plain, "void()"},
	}},
	{when: availability{desktop: 150, stages: geometry, desktopCore: 400, extensions: gpuShader5}, families: []family{
		{"EmitStreamVertex", ast.OpEmitStreamVertex, plain, "void(int)"},
		{"EndStreamPrimitive", ast.OpEndStreamPrimitive, plain, "void(int)"},
	}},
	{
		when:     availability{es: 320, desktop: 450, stages: task, extensions: []ext.ID{ext.EXT_mesh_shader}},
		families: []family{{"EmitMeshTasksEXT", ast.OpEmitMeshTasks, plain, "void(uint, uint, uint)"}},
	},
	{
		when:         availability{es: 320, desktop: 450, stages: mesh, extensions: []ext.ID{ext.EXT_mesh_shader}},
		instructions: []instruction{{"SetMeshOutputsEXT", spirv.OpSetMeshOutputsEXT, plain, "void(uint, uint)"}},
	},
	{
		when:         availability{es: 320, desktop: 450, stages: mesh, extensions: []ext.ID{ext.NV_mesh_shader}},
		instructions: []instruction{{"writePackedPrimitiveIndices4x8NV", spirv.OpWritePackedPrimitiveIndices4x8NV, plain, "void(uint, uint)"}},
	},

	{when: availability{desktop: 450, extensions: []ext.ID{ext.ARB_shader_clock}}, families: []family{
		{"clockARB", ast.OpReadClockSubgroup, plain, "uint64_t()"},
		{"clock2x32ARB", ast.OpReadClockSubgroup, plain, "uvec2()"},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.EXT_shader_realtime_clock}}, families: []family{
		{"clockRealtimeEXT", ast.OpReadClockDevice, plain, "uint64_t()"},
		{"clockRealtime2x32EXT", ast.OpReadClockDevice, plain, "uvec2()"},
	}},
	{
		when:     availability{es: 100, desktop: 110, extensions: []ext.ID{ext.EXT_debug_printf}},
		families: []family{{"debugPrintfEXT", ast.OpDebugPrintf, plain, "void(string | void ...)"}},
	},
	{
		when:     availability{es: 100, desktop: 110, extensions: []ext.ID{ext.EXT_abort}},
		families: []family{{"abortEXT", ast.OpAbort, plain, "void(| string | void ...)"}},
	},
}
