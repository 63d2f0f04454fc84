package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// The signatures that are empty here follow from the op: see sampler.go.
var textureFunctions = []functionGroup{
	{when: availability{es: 300, desktop: 130}, families: []family{
		{"textureSize", ast.OpTextureQuerySize, 0, ""},
		{"texture", ast.OpTexture, 0, ""},
		{"textureProj", ast.OpTextureProj, 0, ""},
		{"textureLod", ast.OpTextureLod, 0, ""},
		{"textureOffset", ast.OpTextureOffset, 0, ""},
		{"texelFetch", ast.OpTextureFetch, 0, ""},
		{"texelFetchOffset", ast.OpTextureFetchOffset, 0, ""},
		{"textureProjOffset", ast.OpTextureProjOffset, 0, ""},
		{"textureLodOffset", ast.OpTextureLodOffset, 0, ""},
		{"textureProjLod", ast.OpTextureProjLod, 0, ""},
		{"textureProjLodOffset", ast.OpTextureProjLodOffset, 0, ""},
		{"textureGrad", ast.OpTextureGrad, 0, ""},
		{"textureGradOffset", ast.OpTextureGradOffset, 0, ""},
		{"textureProjGrad", ast.OpTextureProjGrad, 0, ""},
		{"textureProjGradOffset", ast.OpTextureProjGradOffset, 0, ""},
		{"textureGather", ast.OpTextureGather, 0, ""},
		{"textureGatherOffset", ast.OpTextureGatherOffset, 0, ""},
		{"imageLoad", ast.OpImageLoad, 0, ""},
		{"imageStore", ast.OpImageStore, 0, ""},
	}},
	{when: availability{es: 310, desktop: 130, esCore: 320, esExtensions: []ext.ID{ext.OES_shader_image_atomic}}, families: []family{
		{"imageAtomicAdd", ast.OpImageAtomicAdd, 0, ""},
		{"imageAtomicMin", ast.OpImageAtomicMin, 0, ""},
		{"imageAtomicMax", ast.OpImageAtomicMax, 0, ""},
		{"imageAtomicAnd", ast.OpImageAtomicAnd, 0, ""},
		{"imageAtomicOr", ast.OpImageAtomicOr, 0, ""},
		{"imageAtomicXor", ast.OpImageAtomicXor, 0, ""},
		{"imageAtomicExchange", ast.OpImageAtomicExchange, 0, ""},
		{"imageAtomicCompSwap", ast.OpImageAtomicCompSwap, 0, ""},
	}},
	{when: availability{es: 310, desktop: 130}, families: []family{
		{"imageAtomicLoad", ast.OpImageAtomicLoad, 0, ""},
		{"imageAtomicStore", ast.OpImageAtomicStore, 0, ""},
	}},
	{when: availability{es: 310, desktop: 420, esCore: 310, desktopCore: 430, extensions: []ext.ID{ext.ARB_shader_image_size}}, families: []family{
		{"imageSize", ast.OpImageQuerySize, 0, ""},
	}},
	// Of GL_EXT_texture_shadow_lod, which a call checks.
	{when: availability{es: 300, desktop: 130}, families: []family{
		{"texture", ast.OpTexture, plain, "float(sampler2DArrayShadow, vec4, float); float(samplerCubeArrayShadow, vec4, float, float)"},
		{"textureOffset", ast.OpTextureOffset, plain, "float(sampler2DArrayShadow, vec4, ivec2, float)"},
		{"textureLod", ast.OpTextureLod, plain, "float(sampler2DArrayShadow, vec4, float); float(samplerCubeShadow, vec4, float)"},
		{"textureLod", ast.OpTextureLod, plain, "float(samplerCubeArrayShadow, vec4, float, float)"},
		{"textureLodOffset", ast.OpTextureLodOffset, plain, "float(sampler2DArrayShadow, vec4, float, ivec2)"},
	}},
	{when: availability{es: 300, desktop: 130, esCore: 320, esExtensions: []ext.ID{ext.EXT_gpu_shader5, ext.OES_gpu_shader5}}, families: []family{
		{"textureGatherOffsets", ast.OpTextureGatherOffsets, 0, ""},
	}},
	{when: availability{desktop: 150, stages: fragment | workgroups}, families: []family{
		{"textureQueryLod", ast.OpTextureQueryLod, 0, ""},
	}},
	{when: availability{desktop: 150, stages: fragment | workgroups, desktopCore: 400, extensions: []ext.ID{ext.ARB_texture_query_lod}}, families: []family{
		{"textureQueryLOD", ast.OpTextureQueryLod, 0, ""},
	}},
	{when: availability{desktop: 430}, families: []family{
		{"textureQueryLevels", ast.OpTextureQueryLevels, 0, ""},
		{"textureSamples", ast.OpTextureQuerySamples, 0, ""},
		{"imageSamples", ast.OpImageQuerySamples, 0, ""},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.ARB_sparse_texture2}}, families: []family{
		{"sparseTextureARB", ast.OpSparseTexture, 0, ""},
		{"sparseTextureLodARB", ast.OpSparseTextureLod, 0, ""},
		{"sparseTextureOffsetARB", ast.OpSparseTextureOffset, 0, ""},
		{"sparseTexelFetchARB", ast.OpSparseTextureFetch, 0, ""},
		{"sparseTexelFetchOffsetARB", ast.OpSparseTextureFetchOffset, 0, ""},
		{"sparseTextureLodOffsetARB", ast.OpSparseTextureLodOffset, 0, ""},
		{"sparseTextureGradARB", ast.OpSparseTextureGrad, 0, ""},
		{"sparseTextureGradOffsetARB", ast.OpSparseTextureGradOffset, 0, ""},
		{"sparseTextureGatherARB", ast.OpSparseTextureGather, 0, ""},
		{"sparseTextureGatherOffsetARB", ast.OpSparseTextureGatherOffset, 0, ""},
		{"sparseTextureGatherOffsetsARB", ast.OpSparseTextureGatherOffsets, 0, ""},
		{"sparseImageLoadARB", ast.OpSparseImageLoad, 0, ""},
	}},
	{when: availability{desktop: 450}, families: []family{
		{"sparseTexelsResidentARB", ast.OpSparseTexelsResident, plain, "bool(int)"},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.ARB_sparse_texture_clamp}}, families: []family{
		{"textureClampARB", ast.OpTextureClamp, 0, ""},
		{"textureOffsetClampARB", ast.OpTextureOffsetClamp, 0, ""},
		{"textureGradClampARB", ast.OpTextureGradClamp, 0, ""},
		{"textureGradOffsetClampARB", ast.OpTextureGradOffsetClamp, 0, ""},
		{"sparseTextureClampARB", ast.OpSparseTextureClamp, 0, ""},
		{"sparseTextureOffsetClampARB", ast.OpSparseTextureOffsetClamp, 0, ""},
		{"sparseTextureGradClampARB", ast.OpSparseTextureGradClamp, 0, ""},
		{"sparseTextureGradOffsetClampARB", ast.OpSparseTextureGradOffsetClamp, 0, ""},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.AMD_texture_gather_bias_lod}}, families: []family{
		{"textureGatherLodAMD", ast.OpTextureGatherLod, 0, ""},
		{"textureGatherLodOffsetAMD", ast.OpTextureGatherLodOffset, 0, ""},
		{"textureGatherLodOffsetsAMD", ast.OpTextureGatherLodOffsets, 0, ""},
		{"sparseTextureGatherLodAMD", ast.OpSparseTextureGatherLod, 0, ""},
		{"sparseTextureGatherLodOffsetAMD", ast.OpSparseTextureGatherLodOffset, 0, ""},
		{"sparseTextureGatherLodOffsetsAMD", ast.OpSparseTextureGatherLodOffsets, 0, ""},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.AMD_shader_image_load_store_lod}}, families: []family{
		{"imageLoadLodAMD", ast.OpImageLoadLod, 0, ""},
		{"imageStoreLodAMD", ast.OpImageStoreLod, 0, ""},
		{"sparseImageLoadLodAMD", ast.OpSparseImageLoadLod, 0, ""},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.AMD_shader_fragment_mask}}, families: []family{
		{"fragmentMaskFetchAMD", ast.OpFragmentMaskFetch, 0, ""},
		{"fragmentFetchAMD", ast.OpFragmentFetch, 0, ""},
	}},
	{when: availability{es: 300, clients: notSPIRV}, families: []family{
		{"textureSize", ast.OpTextureQuerySize, plain, "highp ivec2(lowp samplerExternalOES, int)"},
		{"texture", ast.OpTexture, plain, "vec4(lowp samplerExternalOES, vec2 | float)"},
		{"textureProj", ast.OpTextureProj, plain, "vec4(lowp samplerExternalOES, vec3 | float); vec4(lowp samplerExternalOES, vec4 | float)"},
		{"texelFetch", ast.OpTextureFetch, plain, "vec4(lowp samplerExternalOES, ivec2, int)"},
	}},
	{when: availability{es: 100, clients: notSPIRV}, families: []family{
		{"textureSize", ast.OpTextureQuerySize, plain, "highp ivec2(lowp __samplerExternal2DY2YEXT, int)"},
		{"texture", ast.OpTexture, plain, "vec4(lowp __samplerExternal2DY2YEXT, vec2 | float)"},
		{"textureProj", ast.OpTextureProj, plain, "vec4(lowp __samplerExternal2DY2YEXT, vec3 | float); vec4(lowp __samplerExternal2DY2YEXT, vec4 | float)"},
		{"texelFetch", ast.OpTextureFetch, plain, "vec4(lowp __samplerExternal2DY2YEXT, ivec2, int)"},
	}},
	{when: availability{es: 320, desktop: 450, extensions: []ext.ID{ext.NV_shader_texture_footprint}}, families: []family{
		{"textureFootprintNV", ast.OpFootprint, plain, "bool(lowp/es sampler2D, vec2, int, bool, out gl_TextureFootprint2DNV | float)"},
		{"textureFootprintNV", ast.OpFootprint, plain, "bool(sampler3D, vec3, int, bool, out gl_TextureFootprint3DNV | float)"},
		{"textureFootprintClampNV", ast.OpFootprintClamp, plain, "bool(lowp/es sampler2D, vec2, float, int, bool, out gl_TextureFootprint2DNV | float)"},
		{"textureFootprintClampNV", ast.OpFootprintClamp, plain, "bool(sampler3D, vec3, float, int, bool, out gl_TextureFootprint3DNV | float)"},
		{"textureFootprintLodNV", ast.OpFootprintLod, plain, "bool(lowp/es sampler2D, vec2, float, int, bool, out gl_TextureFootprint2DNV)"},
		{"textureFootprintLodNV", ast.OpFootprintLod, plain, "bool(sampler3D, vec3, float, int, bool, out gl_TextureFootprint3DNV)"},
		{"textureFootprintGradNV", ast.OpFootprintGrad, plain, "bool(lowp/es sampler2D, vec2, vec2, vec2, int, bool, out gl_TextureFootprint2DNV)"},
		{"textureFootprintGradClampNV", ast.OpFootprintGradClamp, plain, "bool(lowp/es sampler2D, vec2, vec2, vec2, float, int, bool, out gl_TextureFootprint2DNV)"},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.QCOM_image_processing}}, instructions: []instruction{
		{"textureWeightedQCOM", spirv.OpImageSampleWeightedQCOM, plain, "vec4(lowp/es sampler2D, vec2, sampler2DArray); vec4(lowp/es sampler2D, vec2, sampler1DArray)"},
		{"textureBoxFilterQCOM", spirv.OpImageBoxFilterQCOM, plain, "vec4(lowp/es sampler2D, vec2, vec2)"},
		{"textureBlockMatchSADQCOM", spirv.OpImageBlockMatchSADQCOM, plain, blockMatch},
		{"textureBlockMatchSSDQCOM", spirv.OpImageBlockMatchSSDQCOM, plain, blockMatch},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.QCOM_image_processing2}}, instructions: []instruction{
		{"textureBlockMatchWindowSADQCOM", spirv.OpImageBlockMatchWindowSADQCOM, plain, blockMatch},
		{"textureBlockMatchWindowSSDQCOM", spirv.OpImageBlockMatchWindowSSDQCOM, plain, blockMatch},
		{"textureBlockMatchGatherSADQCOM", spirv.OpImageBlockMatchGatherSADQCOM, plain, blockMatch},
		{"textureBlockMatchGatherSSDQCOM", spirv.OpImageBlockMatchGatherSSDQCOM, plain, blockMatch},
	}},
	{when: availability{es: 310, desktop: 130, laxES: true, extensions: []ext.ID{ext.QCOM_image_processing3}}, families: []family{
		{"textureGather4x1QCOM", ast.OpGather4x1, 0, ""},
		{"textureGatherDQCOM", ast.OpGatherD, 0, ""},
		{"textureGatherH2QCOM", ast.OpGatherH2, 0, ""},
		{"textureGatherV2QCOM", ast.OpGatherV2, 0, ""},
		{"textureGather4x1OffsetQCOM", ast.OpGather4x1Offset, 0, ""},
		{"textureGatherDOffsetQCOM", ast.OpGatherDOffset, 0, ""},
		{"textureGatherH2OffsetQCOM", ast.OpGatherH2Offset, 0, ""},
		{"textureGatherV2OffsetQCOM", ast.OpGatherV2Offset, 0, ""},
	}},
}

const blockMatch = "vec4(lowp/es sampler2D, uvec2, lowp/es sampler2D, uvec2, uvec2)"
