package main

// This file lists the words of each language in groups, whose members may stand in for one another.

import (
	"slices"
	"strings"
	"sync"
)

// A vocabulary holds groups of words. Each string is one group.
type vocabulary struct {
	types, qualifiers, others []string
	layouts, layoutSyntax     string // # stands for a number

	once                sync.Once
	groups              map[string][]string
	isType, isQualifier map[string]bool
}

func (v *vocabulary) index() {
	v.groups, v.isType, v.isQualifier = map[string][]string{}, map[string]bool{}, map[string]bool{}
	for i, group := range slices.Concat(v.types, v.qualifiers, v.others) {
		words := strings.Fields(group)
		for _, word := range words {
			v.groups[word] = append(v.groups[word], words...)
			v.isType[word] = v.isType[word] || i < len(v.types)
			v.isQualifier[word] = v.isQualifier[word] || i >= len(v.types) && i < len(v.types)+len(v.qualifiers)
		}
	}
}

// kin returns the words that share a group with word.
func (v *vocabulary) kin(word string) []string {
	v.once.Do(v.index)
	return v.groups[word]
}

func (v *vocabulary) qualifies(word string) bool { return v.kin(word) != nil && v.isQualifier[word] }

func (v *vocabulary) declares(word string) bool { return v.qualifies(word) || v.isType[word] }

const glslExtensions = `EXT_shader_explicit_arithmetic_types EXT_shader_16bit_storage EXT_shader_8bit_storage EXT_scalar_block_layout
	EXT_nonuniform_qualifier EXT_buffer_reference KHR_memory_scope_semantics KHR_shader_subgroup_ballot KHR_shader_subgroup_arithmetic
	KHR_shader_subgroup_shuffle KHR_shader_subgroup_vote KHR_shader_subgroup_quad EXT_shader_atomic_int64 EXT_shader_atomic_float
	EXT_shader_image_int64 EXT_shader_image_load_formatted EXT_samplerless_texture_functions EXT_multiview ARB_shader_viewport_layer_array
	EXT_fragment_shader_barycentric EXT_shared_memory_block EXT_demote_to_helper_invocation`

const operators = "+ - * / % & | ^ << >>"

var sharedGroups = []string{
	operators, "= += -= *= /= %= &= |= ^= <<=", "< > <= >= == !=", "&& ||", "++ --", "true false", "break continue discard return",
	"x y z w", "xy yx zw xx", "xyz zyx rgb", "if while",
	"min max pow step dot distance reflect ldexp cross", "abs sign floor sin sqrt length normalize transpose determinant isnan any all",
}

var glslWords = vocabulary{
	types: []string{
		"float int uint bool double float16_t int64_t uint64_t int16_t uint8_t",
		"vec2 ivec2 uvec2 bvec2 dvec2 f16vec2 i64vec2 u8vec2",
		"vec3 ivec3 uvec3 bvec3 dvec3 f16vec3 u16vec3",
		"vec4 ivec4 uvec4 bvec4 dvec4 f16vec4 u64vec4 i8vec4",
		"float vec2 vec3 vec4 mat2 mat4", "int ivec2 ivec4", "uint uvec2 uvec4",
		"mat2 mat3 mat4 mat2x3 mat4x3 dmat2 dmat4 f16mat4",
		`sampler1D sampler2D sampler3D samplerCube sampler2DArray sampler2DRect sampler2DMS samplerBuffer sampler2DShadow
			samplerCubeArray samplerCubeShadow isampler2D usampler2D texture2D image2D`,
		"texture1D texture2D texture3D textureCube texture2DArray texture2DMS utexture2D textureBuffer sampler samplerShadow subpassInput",
		"image1D image2D image3D imageCube image2DArray image2DMS image2DRect imageBuffer iimage2D uimage2D i64image2D u64image2D",
		"subpassInput subpassInputMS isubpassInput", "atomic_uint uint accelerationStructureEXT rayQueryEXT",
	},
	qualifiers: []string{
		"in out inout uniform buffer shared const", "in out", "uniform buffer",
		"rayPayloadEXT rayPayloadInEXT hitAttributeEXT callableDataEXT callableDataInEXT taskPayloadSharedEXT shared",
		"flat smooth noperspective centroid sample patch perprimitiveEXT pervertexEXT invariant precise",
		"coherent volatile restrict readonly writeonly nonuniformEXT devicecoherent workgroupcoherent nonprivate",
		"highp mediump lowp",
	},
	others: append([]string{
		"std140 std430 scalar push_constant row_major column_major shaderRecordEXT buffer_reference",
		"location binding set component offset index align constant_id input_attachment_index xfb_offset",
		"local_size_x local_size_y local_size_x_id max_vertices max_primitives vertices invocations",
		"rgba32f rgba16f r32f rgba8 r32i r32ui rgba8ui rg16i r64ui r64i r11f_g11f_b10f",
		"points lines triangles quads isolines line_strip triangle_strip lines_adjacency equal_spacing cw point_mode",
		"early_fragment_tests depth_greater depth_less post_depth_coverage origin_upper_left pixel_center_integer",
		"gl_Position gl_FragCoord gl_SubgroupEqMask", "gl_PointSize gl_FragDepth", "gl_ClipDistance gl_CullDistance gl_TessLevelOuter gl_SampleMask",
		`gl_VertexIndex gl_InstanceIndex gl_PrimitiveID gl_InvocationID gl_Layer gl_ViewportIndex gl_SampleID gl_ViewIndex gl_DrawID
			gl_BaseVertex gl_LocalInvocationIndex gl_SubgroupInvocationID gl_SubgroupID gl_NumSubgroups`,
		"gl_GlobalInvocationID gl_WorkGroupID gl_WorkGroupSize gl_NumWorkGroups gl_LaunchIDEXT gl_TessCoord",
		"gl_ScopeDevice gl_ScopeWorkgroup gl_ScopeSubgroup gl_ScopeInvocation gl_ScopeQueueFamily",
		"gl_SemanticsRelaxed gl_SemanticsAcquire gl_SemanticsRelease gl_SemanticsAcquireRelease gl_SemanticsMakeVisible gl_SemanticsVolatile",
		"gl_StorageSemanticsNone gl_StorageSemanticsBuffer gl_StorageSemanticsShared gl_StorageSemanticsImage gl_StorageSemanticsOutput",
		"gl_MatrixUseA gl_MatrixUseB gl_MatrixUseAccumulator",
		"texture textureProj textureGather textureQueryLod textureSize imageLoad", "texture textureLod texelFetch textureOffset textureGatherOffset",
		"atomicAdd atomicMin atomicOr atomicExchange", "imageAtomicAdd imageAtomicMax imageAtomicXor imageAtomicExchange imageStore",
		"barrier memoryBarrier memoryBarrierShared groupMemoryBarrier subgroupBarrier EmitVertex",
		"abs dFdx fwidthFine interpolateAtCentroid bitCount findMSB bitfieldReverse subgroupAdd subgroupBroadcastFirst nonuniformEXT",
		"max subgroupShuffle subgroupBroadcast subgroupQuadBroadcast interpolateAtSample modf frexp", "mix clamp fma smoothstep bitfieldExtract",
	}, sharedGroups...),
	layouts: `location=# location=# component=# index=# binding=# set=# offset=# offset=# align=# constant_id=# input_attachment_index=#
		xfb_buffer=# xfb_offset=# xfb_stride=# stream=# std140 std430 scalar row_major push_constant buffer_reference
		buffer_reference_align=# shaderRecordEXT rgba8 r32f r32ui r64i`,
	layoutSyntax: "layout(%s) ",
}

var hlslWords = vocabulary{
	types: []string{
		"float int uint bool double half min16float min16int int64_t uint64_t",
		"float2 int2 uint2 bool2 double2 half2", "float3 int3 uint3 bool3 double3 half3", "float4 int4 uint4 bool4 double4 half4 min16uint4",
		"float float1 float2 float3 float4 float2x2 float4x4", "int int2 int4", "uint uint2 uint3 uint4",
		"float2x2 float3x3 float4x4 float3x4 float1x4 float4x1 int2x2 bool4x4 double4x4 half3x3",
		"Texture1D Texture2D Texture3D TextureCube Texture2DArray Texture2DMS TextureCubeArray Buffer RWTexture2D SubpassInput",
		"RWTexture1D RWTexture2D RWTexture3D RWTexture2DArray RWBuffer RWStructuredBuffer",
		"StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConsumeStructuredBuffer ConstantBuffer TextureBuffer",
		"ByteAddressBuffer RWByteAddressBuffer", "SamplerState SamplerComparisonState sampler", "cbuffer tbuffer",
		"PointStream LineStream TriangleStream", "InputPatch OutputPatch",
	},
	qualifiers: []string{
		"in out inout uniform static const groupshared",
		"linear centroid nointerpolation noperspective sample precise",
		"row_major column_major globallycoherent volatile",
		"point line triangle lineadj",
	},
	others: append([]string{
		`SV_Position SV_POSITION SV_Target SV_Target0 SV_Target1 SV_TARGET SV_Target7 SV_Depth SV_DepthLessEqual SV_Coverage SV_ClipDistance
			SV_CullDistance SV_StencilRef SV_RenderTargetArrayIndex SV_ViewportArrayIndex PSIZE TEXCOORD0 COLOR POSITION`,
		`SV_VertexID SV_InstanceID SV_PrimitiveID SV_IsFrontFace SV_SampleIndex SV_DispatchThreadID SV_GroupID SV_GroupThreadID SV_GroupIndex
			SV_OutputControlPointID SV_DomainLocation SV_GSInstanceID SV_TessFactor SV_InsideTessFactor SV_ViewID SV_Position TEXCOORD1`,
		"Sample SampleLevel SampleBias SampleCmp SampleCmpLevelZero Gather GatherRed GatherCmp CalculateLevelOfDetail",
		"Load Load2 Load4 Store Store4", "InterlockedAdd InterlockedMin InterlockedOr InterlockedExchange",
		"GroupMemoryBarrier AllMemoryBarrierWithGroupSync DeviceMemoryBarrier GroupMemoryBarrierWithGroupSync",
		"abs ddx fwidth clip saturate countbits firstbithigh reversebits asuint asfloat f16tof32 WaveActiveSum WaveReadLaneFirst EvaluateAttributeAtCentroid",
		"max mul fmod atan2 modf WaveReadLaneAt", "lerp clamp mad smoothstep", "unroll loop branch flatten",
	}, sharedGroups...),
	layouts: `vk::location(#) vk::location(#) vk::binding(#) vk::binding(#,#) vk::offset(#) vk::constant_id(#) vk::push_constant
		vk::input_attachment_index(#) vk::builtin("PointSize") vk::index(#) vk::image_format("rgba8") vk::image_format("r32ui")`,
	layoutSyntax: "[[%s]] ",
}
