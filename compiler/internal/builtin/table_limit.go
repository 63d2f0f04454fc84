package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
)

var limitConstants = []variableGroup{
	{when: availability{es: 310, desktop: 420}, constants: []constant{
		{"gl_MaxAtomicCounterBindings", "int", []int64{MaxAtomicCounterBindings}},
		{"gl_MaxAtomicCounterBufferSize", "int", []int64{MaxAtomicCounterBufferSize}},
		{"gl_MaxCombinedAtomicCounterBuffers", "int", []int64{MaxCombinedAtomicCounterBuffers}},
		{"gl_MaxCombinedAtomicCounters", "int", []int64{MaxCombinedAtomicCounters}},
		{"gl_MaxComputeAtomicCounterBuffers", "int", []int64{MaxComputeAtomicCounterBuffers}},
		{"gl_MaxComputeAtomicCounters", "int", []int64{MaxComputeAtomicCounters}},
		{"gl_MaxComputeImageUniforms", "int", []int64{MaxComputeImageUniforms}},
		{"gl_MaxComputeTextureImageUnits", "int", []int64{MaxComputeTextureImageUnits}},
		{"gl_MaxComputeUniformComponents", "int", []int64{MaxComputeUniformComponents}},
		{"gl_MaxFragmentAtomicCounterBuffers", "int", []int64{MaxFragmentAtomicCounterBuffers}},
		{"gl_MaxFragmentAtomicCounters", "int", []int64{MaxFragmentAtomicCounters}},
		{"gl_MaxGeometryAtomicCounterBuffers", "int", []int64{MaxGeometryAtomicCounterBuffers}},
		{"gl_MaxGeometryAtomicCounters", "int", []int64{MaxGeometryAtomicCounters}},
		{"gl_MaxVertexAtomicCounterBuffers", "int", []int64{MaxVertexAtomicCounterBuffers}},
		{"gl_MaxVertexAtomicCounters", "int", []int64{MaxVertexAtomicCounters}},
	}},
	{when: availability{desktop: 130}, constants: []constant{
		{"gl_MaxClipDistances", "int", []int64{MaxClipDistances}},
		{"gl_MaxCombinedImageUnitsAndFragmentOutputs", "int", []int64{MaxCombinedImageUnitsAndFragmentOutputs}},
		{"gl_MaxImageSamples", "int", []int64{MaxImageSamples}},
		{"gl_MaxVaryingComponents", "int", []int64{MaxVaryingComponents}},
	}},
	{when: availability{desktop: 110}, constants: []constant{
		{"gl_MaxClipPlanes", "int", []int64{MaxClipPlanes}},
		{"gl_MaxFragmentUniformComponents", "int", []int64{MaxFragmentUniformComponents}},
		{"gl_MaxLights", "int", []int64{MaxLights}},
		{"gl_MaxTextureCoords", "int", []int64{MaxTextureCoords}},
		{"gl_MaxTextureUnits", "int", []int64{MaxTextureUnits}},
		{"gl_MaxVertexUniformComponents", "int", []int64{MaxVertexUniformComponents}},
	}},
	{when: availability{desktop: 450}, constants: []constant{
		{"gl_MaxCombinedClipAndCullDistances", "int", []int64{MaxCombinedClipAndCullDistances}},
		{"gl_MaxCullDistances", "int", []int64{MaxCullDistances}},
	}},
	{when: availability{es: 310, desktop: 130}, constants: []constant{
		{"gl_MaxCombinedImageUniforms", "int", []int64{MaxCombinedImageUniforms}},
		{"gl_MaxCombinedShaderOutputResources", "int", []int64{MaxCombinedShaderOutputResources}},
		{"gl_MaxFragmentImageUniforms", "int", []int64{MaxFragmentImageUniforms}},
		{"gl_MaxGeometryImageUniforms", "int", []int64{MaxGeometryImageUniforms}},
		{"gl_MaxImageUnits", "int", []int64{MaxImageUnits}},
		{"gl_MaxVertexImageUniforms", "int", []int64{MaxVertexImageUniforms}},
	}},
	{when: availability{es: 100, desktop: 110}, constants: []constant{
		{"gl_MaxCombinedTextureImageUnits", "mediump/es int", []int64{MaxCombinedTextureImageUnits}},
		{"gl_MaxDrawBuffers", "mediump/es int", []int64{MaxDrawBuffers}},
		{"gl_MaxTextureImageUnits", "mediump/es int", []int64{MaxTextureImageUnits}},
		{"gl_MaxVertexAttribs", "mediump/es int", []int64{MaxVertexAttribs}},
		{"gl_MaxVertexTextureImageUnits", "mediump/es int", []int64{MaxVertexTextureImageUnits}},
	}},
	{when: availability{es: 310, desktop: 420}, constants: []constant{
		{"gl_MaxComputeWorkGroupCount", "ivec3", []int64{MaxComputeWorkGroupCountX, MaxComputeWorkGroupCountY, MaxComputeWorkGroupCountZ}},
		{"gl_MaxComputeWorkGroupSize", "ivec3", []int64{MaxComputeWorkGroupSizeX, MaxComputeWorkGroupSizeY, MaxComputeWorkGroupSizeZ}},
	}},
	{when: availability{es: 100, extensions: []ext.ID{ext.EXT_blend_func_extended}}, constants: []constant{
		{"gl_MaxDualSourceDrawBuffersEXT", "mediump/es int", []int64{MaxDualSourceDrawBuffersEXT}},
	}},
	{when: availability{desktop: 150}, constants: []constant{
		{"gl_MaxFragmentInputComponents", "int", []int64{MaxFragmentInputComponents}},
		{"gl_MaxGeometryVaryingComponents", "int", []int64{MaxGeometryVaryingComponents}},
		{"gl_MaxVertexOutputComponents", "int", []int64{MaxVertexOutputComponents}},
	}},
	{when: availability{es: 300}, constants: []constant{
		{"gl_MaxFragmentInputVectors", "mediump/es int", []int64{MaxFragmentInputVectors}},
		{"gl_MaxVertexOutputVectors", "mediump/es int", []int64{MaxVertexOutputVectors}},
	}},
	{when: availability{es: 100, desktop: 410}, constants: []constant{
		{"gl_MaxFragmentUniformVectors", "mediump/es int", []int64{MaxFragmentUniformVectors}},
		{"gl_MaxVertexUniformVectors", "mediump/es int", []int64{MaxVertexUniformVectors}},
	}},
	{when: availability{es: 310, desktop: 150}, constants: []constant{
		{"gl_MaxGeometryInputComponents", "int", []int64{MaxGeometryInputComponents}},
		{"gl_MaxGeometryOutputComponents", "int", []int64{MaxGeometryOutputComponents}},
		{"gl_MaxGeometryOutputVertices", "int", []int64{MaxGeometryOutputVertices}},
		{"gl_MaxGeometryTextureImageUnits", "int", []int64{MaxGeometryTextureImageUnits}},
		{"gl_MaxGeometryTotalOutputComponents", "int", []int64{MaxGeometryTotalOutputComponents}},
		{"gl_MaxGeometryUniformComponents", "int", []int64{MaxGeometryUniformComponents}},
		{"gl_MaxPatchVertices", "int", []int64{MaxPatchVertices}},
		{"gl_MaxTessControlInputComponents", "int", []int64{MaxTessControlInputComponents}},
		{"gl_MaxTessControlOutputComponents", "int", []int64{MaxTessControlOutputComponents}},
		{"gl_MaxTessControlTextureImageUnits", "int", []int64{MaxTessControlTextureImageUnits}},
		{"gl_MaxTessControlTotalOutputComponents", "int", []int64{MaxTessControlTotalOutputComponents}},
		{"gl_MaxTessControlUniformComponents", "int", []int64{MaxTessControlUniformComponents}},
		{"gl_MaxTessEvaluationInputComponents", "int", []int64{MaxTessEvaluationInputComponents}},
		{"gl_MaxTessEvaluationOutputComponents", "int", []int64{MaxTessEvaluationOutputComponents}},
		{"gl_MaxTessEvaluationTextureImageUnits", "int", []int64{MaxTessEvaluationTextureImageUnits}},
		{"gl_MaxTessEvaluationUniformComponents", "int", []int64{MaxTessEvaluationUniformComponents}},
		{"gl_MaxTessGenLevel", "int", []int64{MaxTessGenLevel}},
		{"gl_MaxTessPatchComponents", "int", []int64{MaxTessPatchComponents}},
	}},
	{when: availability{es: 320, desktop: 450}, constants: []constant{
		{"gl_MaxMeshOutputPrimitivesNV", "int", []int64{MaxMeshOutputPrimitivesNV}},
		{"gl_MaxMeshOutputVerticesNV", "int", []int64{MaxMeshOutputVerticesNV}},
		{"gl_MaxMeshViewCountNV", "int", []int64{MaxMeshViewCountNV}},
		{"gl_MaxMeshWorkGroupSizeNV", "ivec3", []int64{MaxMeshWorkGroupSizeXNV, MaxMeshWorkGroupSizeYNV, MaxMeshWorkGroupSizeZNV}},
		{"gl_MaxTaskWorkGroupSizeNV", "ivec3", []int64{MaxTaskWorkGroupSizeXNV, MaxTaskWorkGroupSizeYNV, MaxTaskWorkGroupSizeZNV}},
	}},
	{when: availability{es: 300, desktop: 130, desktopCore: 420, esCore: 300, extensions: []ext.ID{ext.ARB_shading_language_420pack}}, constants: []constant{
		{"gl_MaxProgramTexelOffset", "mediump int", []int64{MaxProgramTexelOffset}},
		{"gl_MinProgramTexelOffset", "mediump int", []int64{MinProgramTexelOffset}},
	}},
	{when: availability{es: 310, desktop: 450}, constants: []constant{
		{"gl_MaxSamples", "int", []int64{MaxSamples}},
	}},
	{when: availability{es: 320, desktop: 420}, constants: []constant{
		{"gl_MaxTessControlAtomicCounterBuffers", "int", []int64{MaxTessControlAtomicCounterBuffers}},
		{"gl_MaxTessControlAtomicCounters", "int", []int64{MaxTessControlAtomicCounters}},
		{"gl_MaxTessEvaluationAtomicCounterBuffers", "int", []int64{MaxTessEvaluationAtomicCounterBuffers}},
		{"gl_MaxTessEvaluationAtomicCounters", "int", []int64{MaxTessEvaluationAtomicCounters}},
	}},
	{when: availability{es: 320, desktop: 130}, constants: []constant{
		{"gl_MaxTessControlImageUniforms", "int", []int64{MaxTessControlImageUniforms}},
		{"gl_MaxTessEvaluationImageUniforms", "int", []int64{MaxTessEvaluationImageUniforms}},
	}},
	{when: availability{desktop: 430, desktopCore: 440, extensions: []ext.ID{ext.ARB_enhanced_layouts}}, constants: []constant{
		{"gl_MaxTransformFeedbackBuffers", "int", []int64{MaxTransformFeedbackBuffers}},
		{"gl_MaxTransformFeedbackInterleavedComponents", "int", []int64{MaxTransformFeedbackInterleavedComponents}},
	}},
	{when: availability{desktop: 110, desktopEnd: 420}, constants: []constant{
		{"gl_MaxVaryingFloats", "int", []int64{MaxVaryingFloats}},
	}},
	{when: availability{es: 100, esEnd: 300, desktop: 410}, constants: []constant{
		{"gl_MaxVaryingVectors", "mediump/es int", []int64{MaxVaryingVectors}},
	}},
	{when: availability{desktop: 150, desktopCore: 410, extensions: []ext.ID{ext.ARB_viewport_array}}, constants: []constant{
		{"gl_MaxViewports", "int", []int64{MaxViewports}},
	}},
}
