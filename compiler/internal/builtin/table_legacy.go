package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
)

// legacyTextureFunctions are those that have the kind of sampler in their names.
var legacyTextureFunctions = []functionGroup{
	{when: availability{es: 100, esEnd: 300, desktop: 110, desktopEnd: 420, clients: notSPIRV}, families: []family{
		{"texture2D", ast.OpTexture, plain, "vec4(lowp/es sampler2D, vec2)"},
		{"texture2DProj", ast.OpTextureProj, plain, "vec4(lowp/es sampler2D, vec3); vec4(lowp/es sampler2D, vec4)"},
		{"texture3D", ast.OpTexture, plain, "vec4(sampler3D, vec3)"},
		{"texture3DProj", ast.OpTextureProj, plain, "vec4(sampler3D, vec4)"},
		{"textureCube", ast.OpTexture, plain, "vec4(lowp/es samplerCube, vec3)"},
	}},
	{when: availability{desktop: 110, desktopEnd: 420, clients: notSPIRV}, families: []family{
		{"texture1D", ast.OpTexture, plain, "vec4(sampler1D, float)"},
		{"texture1DProj", ast.OpTextureProj, plain, "vec4(sampler1D, vec2); vec4(sampler1D, vec4)"},
		{"shadow1D", ast.OpTexture, plain, "vec4(sampler1DShadow, vec3)"},
		{"shadow1DProj", ast.OpTextureProj, plain, "vec4(sampler1DShadow, vec4)"},
		{"shadow2D", ast.OpTexture, plain, "vec4(sampler2DShadow, vec3)"},
		{"shadow2DProj", ast.OpTextureProj, plain, "vec4(sampler2DShadow, vec4)"},
		{"texture2DRect", ast.OpTexture, plain, "vec4(sampler2DRect, vec2)"},
		{"texture2DRectProj", ast.OpTextureProj, plain, "vec4(sampler2DRect, vec3); vec4(sampler2DRect, vec4)"},
		{"shadow2DRect", ast.OpTexture, plain, "vec4(sampler2DRectShadow, vec3)"},
		{"shadow2DRectProj", ast.OpTextureProj, plain, "vec4(sampler2DRectShadow, vec4)"},
	}},
	{when: availability{es: 100, esEnd: 300, desktop: 110, clients: notSPIRV, stages: fragment}, families: []family{
		{"texture2D", ast.OpTexture, plain, "vec4(lowp/es sampler2D, vec2, float)"},
		{"texture2DProj", ast.OpTextureProj, plain, "vec4(lowp/es sampler2D, vec3, float); vec4(lowp/es sampler2D, vec4, float)"},
		{"texture3D", ast.OpTexture, plain, "vec4(sampler3D, vec3, float)"},
		{"texture3DProj", ast.OpTextureProj, plain, "vec4(sampler3D, vec4, float)"},
		{"textureCube", ast.OpTexture, plain, "vec4(lowp/es samplerCube, vec3, float)"},
	}},
	{when: availability{desktop: 110, clients: notSPIRV, stages: fragment}, families: []family{
		{"texture1D", ast.OpTexture, plain, "vec4(sampler1D, float, float)"},
		{"texture1DProj", ast.OpTextureProj, plain, "vec4(sampler1D, vec2, float); vec4(sampler1D, vec4, float)"},
		{"shadow1D", ast.OpTexture, plain, "vec4(sampler1DShadow, vec3, float)"},
		{"shadow1DProj", ast.OpTextureProj, plain, "vec4(sampler1DShadow, vec4, float)"},
		{"shadow2D", ast.OpTexture, plain, "vec4(sampler2DShadow, vec3, float)"},
		{"shadow2DProj", ast.OpTextureProj, plain, "vec4(sampler2DShadow, vec4, float)"},
	}},
	{when: availability{desktop: 110, desktopEnd: 420, clients: notSPIRV, desktopCore: 130, extensions: []ext.ID{ext.ARB_shader_texture_lod}}, families: []family{
		{"texture2DLod", ast.OpTextureLod, plain, "vec4(lowp/es sampler2D, vec2, float)"},
		{"texture2DProjLod", ast.OpTextureProjLod, plain, "vec4(lowp/es sampler2D, vec3, float); vec4(lowp/es sampler2D, vec4, float)"},
		{"texture3DLod", ast.OpTextureLod, plain, "vec4(sampler3D, vec3, float)"},
		{"texture3DProjLod", ast.OpTextureProjLod, plain, "vec4(sampler3D, vec4, float)"},
		{"textureCubeLod", ast.OpTextureLod, plain, "vec4(lowp/es samplerCube, vec3, float)"},
		{"texture1DLod", ast.OpTextureLod, plain, "vec4(sampler1D, float, float)"},
		{"texture1DProjLod", ast.OpTextureProjLod, plain, "vec4(sampler1D, vec2, float); vec4(sampler1D, vec4, float)"},
		{"shadow1DLod", ast.OpTextureLod, plain, "vec4(sampler1DShadow, vec3, float)"},
		{"shadow1DProjLod", ast.OpTextureProjLod, plain, "vec4(sampler1DShadow, vec4, float)"},
		{"shadow2DLod", ast.OpTextureLod, plain, "vec4(sampler2DShadow, vec3, float)"},
		{"shadow2DProjLod", ast.OpTextureProjLod, plain, "vec4(sampler2DShadow, vec4, float)"},
	}},
	{when: availability{es: 100, esEnd: 300, stages: vertex}, families: []family{
		{"texture2DLod", ast.OpTextureLod, plain, "vec4(lowp/es sampler2D, vec2, float)"},
		{"texture2DProjLod", ast.OpTextureProjLod, plain, "vec4(lowp/es sampler2D, vec3, float); vec4(lowp/es sampler2D, vec4, float)"},
		{"texture3DLod", ast.OpTextureLod, plain, "vec4(sampler3D, vec3, float)"},
		{"texture3DProjLod", ast.OpTextureProjLod, plain, "vec4(sampler3D, vec4, float)"},
		{"textureCubeLod", ast.OpTextureLod, plain, "vec4(lowp/es samplerCube, vec3, float)"},
	}},
	{when: availability{desktop: 110, desktopEnd: 420, clients: notSPIRV, extensions: []ext.ID{ext.ARB_shader_texture_lod}}, families: []family{
		{"texture2DGradARB", ast.OpTextureGrad, plain, "vec4(lowp/es sampler2D, vec2, vec2, vec2)"},
		{"texture2DProjGradARB", ast.OpTextureProjGrad, plain, "vec4(lowp/es sampler2D, vec3, vec2, vec2); vec4(lowp/es sampler2D, vec4, vec2, vec2)"},
		{"texture3DGradARB", ast.OpTextureGrad, plain, "vec4(sampler3D, vec3, vec3, vec3)"},
		{"texture3DProjGradARB", ast.OpTextureProjGrad, plain, "vec4(sampler3D, vec4, vec3, vec3)"},
		{"textureCubeGradARB", ast.OpTextureGrad, plain, "vec4(lowp/es samplerCube, vec3, vec3, vec3)"},
		{"texture1DGradARB", ast.OpTextureGrad, plain, "vec4(sampler1D, float, float, float)"},
		{"texture1DProjGradARB", ast.OpTextureProjGrad, plain, "vec4(sampler1D, vec2, float, float); vec4(sampler1D, vec4, float, float)"},
		{"shadow1DGradARB", ast.OpTextureGrad, plain, "vec4(sampler1DShadow, vec3, float, float)"},
		{"shadow1DProjGradARB", ast.OpTextureProjGrad, plain, "vec4(sampler1DShadow, vec4, float, float)"},
		{"shadow2DGradARB", ast.OpTextureGrad, plain, "vec4(sampler2DShadow, vec3, vec2, vec2)"},
		{"shadow2DProjGradARB", ast.OpTextureProjGrad, plain, "vec4(sampler2DShadow, vec4, vec2, vec2)"},
		{"texture2DRectGradARB", ast.OpTextureGrad, plain, "vec4(sampler2DRect, vec2, vec2, vec2)"},
		{"texture2DRectProjGradARB", ast.OpTextureProjGrad, plain, "vec4(sampler2DRect, vec3, vec2, vec2); vec4(sampler2DRect, vec4, vec2, vec2)"},
		{"shadow2DRectGradARB", ast.OpTextureGrad, plain, "vec4(sampler2DRectShadow, vec3, vec2, vec2)"},
		{"shadow2DRectProjGradARB", ast.OpTextureProjGrad, plain, "vec4(sampler2DRectShadow, vec4, vec2, vec2)"},
	}},
	{when: availability{desktop: 110, desktopEnd: 420, clients: notSPIRV, extensions: []ext.ID{ext.EXT_texture_array}}, families: []family{
		{"texture1DArray", ast.OpTexture, plain, "vec4(sampler1DArray, vec2)"},
		{"texture2DArray", ast.OpTexture, plain, "vec4(sampler2DArray, vec3)"},
		{"shadow1DArray", ast.OpTexture, plain, "vec4(sampler1DArrayShadow, vec3)"},
		{"shadow2DArray", ast.OpTexture, plain, "vec4(sampler2DArrayShadow, vec4)"},
		{"texture1DArrayLod", ast.OpTextureLod, plain, "vec4(sampler1DArray, vec2, float)"},
		{"texture2DArrayLod", ast.OpTextureLod, plain, "vec4(sampler2DArray, vec3, float)"},
		{"shadow1DArrayLod", ast.OpTextureLod, plain, "vec4(sampler1DArrayShadow, vec3, float)"},
		{"texture1DArray", ast.OpTexture, plain, "vec4(sampler1DArray, vec2, float)"},
		{"texture2DArray", ast.OpTexture, plain, "vec4(sampler2DArray, vec3, float)"},
		{"shadow1DArray", ast.OpTexture, plain, "vec4(sampler1DArrayShadow, vec3, float)"},
	}},
	{when: availability{es: 100, clients: notSPIRV, extensions: []ext.ID{ext.EXT_shader_texture_lod}}, families: []family{
		{"texture2DGradEXT", ast.OpTextureGrad, plain, "vec4(lowp/es sampler2D, vec2, vec2, vec2)"},
		{"texture2DProjGradEXT", ast.OpTextureProjGrad, plain, "vec4(lowp/es sampler2D, vec3, vec2, vec2); vec4(lowp/es sampler2D, vec4, vec2, vec2)"},
		{"textureCubeGradEXT", ast.OpTextureGrad, plain, "vec4(lowp/es samplerCube, vec3, vec3, vec3)"},
	}},
	{when: availability{es: 100, clients: notSPIRV, stages: fragment, extensions: []ext.ID{ext.EXT_shader_texture_lod}}, families: []family{
		{"texture2DLodEXT", ast.OpTextureLod, plain, "vec4(lowp/es sampler2D, vec2, float)"},
		{"texture2DProjLodEXT", ast.OpTextureProjLod, plain, "vec4(lowp/es sampler2D, vec3, float); vec4(lowp/es sampler2D, vec4, float)"},
		{"textureCubeLodEXT", ast.OpTextureLod, plain, "vec4(lowp/es samplerCube, vec3, float)"},
	}},
	{when: availability{es: 100, clients: notSPIRV, extensions: []ext.ID{ext.EXT_shadow_samplers}}, families: []family{
		{"shadow2DEXT", ast.OpTexture, plain, "float(sampler2DShadow, vec3)"},
		{"shadow2DProjEXT", ast.OpTextureProj, plain, "float(sampler2DShadow, vec4)"},
	}},
	{when: availability{es: 100, esEnd: 300}, families: []family{
		{"texture2D", ast.OpTexture, plain, "vec4(lowp samplerExternalOES, vec2)"},
		{"texture2DProj", ast.OpTextureProj, plain, "vec4(lowp samplerExternalOES, vec3); vec4(lowp samplerExternalOES, vec4)"},
	}},
}
