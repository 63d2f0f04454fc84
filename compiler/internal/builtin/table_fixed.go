package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var legacyInputs = []variable{
	{"gl_FogFragCoord", types.In, "float", types.BuiltInFogFragCoord},
	{"gl_TexCoord", types.In, "vec4[]", types.BuiltInTexCoord},
	{"gl_Color", types.In, "vec4", types.BuiltInColor},
	{"gl_SecondaryColor", types.In, "vec4", types.BuiltInSecondaryColor},
}

// legacyVariables are those of OpenGL's fixed function. A temporary stands for its type.
var legacyVariables = []variableGroup{
	{when: availability{desktop: 110, desktopEnd: 150, stages: vertex, clients: notSPIRV}, variables: legacyOutputs},
	{when: availability{desktop: 110, desktopEnd: 150, stages: fragment, clients: notSPIRV}, variables: legacyInputs},
	{when: availability{desktop: 110, stages: vertex, legacy: true, clients: notSPIRV}, variables: []variable{
		{"gl_Color", types.In, "vec4", types.BuiltInColor},
		{"gl_SecondaryColor", types.In, "vec4", types.BuiltInSecondaryColor},
		{"gl_Vertex", types.In, "vec4", types.BuiltInVertex},
		{"gl_MultiTexCoord0", types.In, "vec4", types.BuiltInMultiTexCoord0},
		{"gl_MultiTexCoord1", types.In, "vec4", types.BuiltInMultiTexCoord1},
		{"gl_MultiTexCoord2", types.In, "vec4", types.BuiltInMultiTexCoord2},
		{"gl_MultiTexCoord3", types.In, "vec4", types.BuiltInMultiTexCoord3},
		{"gl_MultiTexCoord4", types.In, "vec4", types.BuiltInMultiTexCoord4},
		{"gl_MultiTexCoord5", types.In, "vec4", types.BuiltInMultiTexCoord5},
		{"gl_MultiTexCoord6", types.In, "vec4", types.BuiltInMultiTexCoord6},
		{"gl_MultiTexCoord7", types.In, "vec4", types.BuiltInMultiTexCoord7},
		{"gl_Normal", types.In, "vec3", types.BuiltInNormal},
		{"gl_FogCoord", types.In, "float", types.BuiltInFogFragCoord},
	}},
	{when: availability{es: 100, desktop: 110, clients: notSPIRV}, variables: []variable{
		{"gl_DepthRangeParameters", types.Temp, "gl_DepthRangeParameters", types.NotBuiltIn},
		{"gl_DepthRange", types.Uniform, "gl_DepthRangeParameters", types.NotBuiltIn},
	}},
	{when: availability{desktop: 110, legacy: true, clients: notSPIRV}, variables: []variable{
		{"gl_ModelViewMatrix", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ModelViewMatrixInverse", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ModelViewMatrixTranspose", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ModelViewMatrixInverseTranspose", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ProjectionMatrix", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ProjectionMatrixInverse", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ProjectionMatrixTranspose", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ProjectionMatrixInverseTranspose", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ModelViewProjectionMatrix", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ModelViewProjectionMatrixInverse", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ModelViewProjectionMatrixTranspose", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_ModelViewProjectionMatrixInverseTranspose", types.Uniform, "mat4", types.NotBuiltIn},
		{"gl_TextureMatrix", types.Uniform, "mat4[32]", types.NotBuiltIn},
		{"gl_TextureMatrixInverse", types.Uniform, "mat4[32]", types.NotBuiltIn},
		{"gl_TextureMatrixTranspose", types.Uniform, "mat4[32]", types.NotBuiltIn},
		{"gl_TextureMatrixInverseTranspose", types.Uniform, "mat4[32]", types.NotBuiltIn},
		{"gl_NormalMatrix", types.Uniform, "mat3", types.NotBuiltIn},
		{"gl_NormalScale", types.Uniform, "float", types.NotBuiltIn},
		{"gl_ClipPlane", types.Uniform, "vec4[6]", types.NotBuiltIn},
		{"gl_TextureEnvColor", types.Uniform, "vec4[32]", types.NotBuiltIn},
		{"gl_EyePlaneS", types.Uniform, "vec4[32]", types.NotBuiltIn},
		{"gl_EyePlaneT", types.Uniform, "vec4[32]", types.NotBuiltIn},
		{"gl_EyePlaneR", types.Uniform, "vec4[32]", types.NotBuiltIn},
		{"gl_EyePlaneQ", types.Uniform, "vec4[32]", types.NotBuiltIn},
		{"gl_ObjectPlaneS", types.Uniform, "vec4[32]", types.NotBuiltIn},
		{"gl_ObjectPlaneT", types.Uniform, "vec4[32]", types.NotBuiltIn},
		{"gl_ObjectPlaneR", types.Uniform, "vec4[32]", types.NotBuiltIn},
		{"gl_ObjectPlaneQ", types.Uniform, "vec4[32]", types.NotBuiltIn},
		{"gl_Point", types.Uniform, "gl_PointParameters", types.NotBuiltIn},
		{"gl_FrontMaterial", types.Uniform, "gl_MaterialParameters", types.NotBuiltIn},
		{"gl_BackMaterial", types.Uniform, "gl_MaterialParameters", types.NotBuiltIn},
		{"gl_LightSource", types.Uniform, "gl_LightSourceParameters[32]", types.NotBuiltIn},
		{"gl_LightModel", types.Uniform, "gl_LightModelParameters", types.NotBuiltIn},
		{"gl_FrontLightModelProduct", types.Uniform, "gl_LightModelProducts", types.NotBuiltIn},
		{"gl_BackLightModelProduct", types.Uniform, "gl_LightModelProducts", types.NotBuiltIn},
		{"gl_FrontLightProduct", types.Uniform, "gl_LightProducts[32]", types.NotBuiltIn},
		{"gl_BackLightProduct", types.Uniform, "gl_LightProducts[32]", types.NotBuiltIn},
		{"gl_Fog", types.Uniform, "gl_FogParameters", types.NotBuiltIn},
		{"gl_PointParameters", types.Temp, "gl_PointParameters", types.NotBuiltIn},
		{"gl_MaterialParameters", types.Temp, "gl_MaterialParameters", types.NotBuiltIn},
		{"gl_LightSourceParameters", types.Temp, "gl_LightSourceParameters", types.NotBuiltIn},
		{"gl_LightModelParameters", types.Temp, "gl_LightModelParameters", types.NotBuiltIn},
		{"gl_LightModelProducts", types.Temp, "gl_LightModelProducts", types.NotBuiltIn},
		{"gl_LightProducts", types.Temp, "gl_LightProducts", types.NotBuiltIn},
		{"gl_FogParameters", types.Temp, "gl_FogParameters", types.NotBuiltIn},
	}},
}

type structure struct{ name, fields string }

var structs = [...]structure{
	{"gl_DepthRangeParameters", "highp/es float: near far diff"},
	{"gl_PointParameters", "float: size sizeMin sizeMax fadeThresholdSize distanceConstantAttenuation distanceLinearAttenuation distanceQuadraticAttenuation"},
	{"gl_MaterialParameters", "vec4: emission ambient diffuse specular; float: shininess"},
	{"gl_LightSourceParameters", "vec4: ambient diffuse specular position halfVector; vec3: spotDirection; " +
		"float: spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation quadraticAttenuation"},
	{"gl_LightModelParameters", "vec4: ambient"},
	{"gl_LightModelProducts", "vec4: sceneColor"},
	{"gl_LightProducts", "vec4: ambient diffuse specular"},
	{"gl_FogParameters", "vec4: color; float: density start end scale"},
	{"gl_TextureFootprint2DNV", "uvec2: anchor offset mask; uint: lod granularity"},
	{"gl_TextureFootprint3DNV", "uvec3: anchor offset; uvec2: mask; uint: lod granularity"},
}
