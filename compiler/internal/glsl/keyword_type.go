package glsl

// This file lists the keywords that name types, but for samplers and images.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// These two extensions each bring all the explicit arithmetic types.
const allTypes, nvTypes = ext.EXT_shader_explicit_arithmetic_types, ext.NV_gpu_shader5

// What allows computing with each kind.
var (
	int8ArithmeticGate    = with(ext.EXT_shader_explicit_arithmetic_types_int8, allTypes, nvTypes)
	int16ArithmeticGate   = with(ext.EXT_shader_explicit_arithmetic_types_int16, ext.AMD_gpu_shader_int16, allTypes, nvTypes)
	float16ArithmeticGate = with(ext.EXT_shader_explicit_arithmetic_types_float16, ext.AMD_gpu_shader_half_float, allTypes, nvTypes)
	int64Gate             = with(ext.EXT_shader_explicit_arithmetic_types_int64, ext.ARB_gpu_shader_int64, allTypes, nvTypes)
	doubleGate            = since(0, 400, ext.ARB_gpu_shader_fp64, ext.ARB_vertex_attrib_64bit)
)

// Where each kind can be named. The storage extensions allow only loads, stores and conversions.
var (
	int8Names    = availability{gate: with(ext.EXT_shader_explicit_arithmetic_types_int8, allTypes, nvTypes, ext.EXT_shader_8bit_storage)}
	int16Names   = availability{gate: with(ext.EXT_shader_explicit_arithmetic_types_int16, ext.AMD_gpu_shader_int16, allTypes, nvTypes, ext.EXT_shader_16bit_storage)}
	int32Names   = availability{gate: with(ext.EXT_shader_explicit_arithmetic_types_int32, allTypes, nvTypes)}
	int64Names   = availability{gate: int64Gate}
	float16Names = availability{gate: with(ext.EXT_shader_explicit_arithmetic_types_float16, ext.AMD_gpu_shader_half_float, allTypes, nvTypes, ext.EXT_shader_16bit_storage)}
	float32Names = availability{gate: with(ext.EXT_shader_explicit_arithmetic_types_float32, allTypes, nvTypes)}
	float64Names = availability{gate: with(ext.EXT_shader_explicit_arithmetic_types_float64, allTypes, nvTypes)}

	doubleMatrices  = availability{doubleGate, sinceES300}
	float16Matrices = availability{gate: float16ArithmeticGate}
)

// numericTypes lists each scalar, and the prefix of its vectors.
var numericTypes = [...]struct {
	scalar, prefix string
	kind           types.Kind
	*availability
}{
	{"bool", "b", types.Bool, &everywhere},
	{"int", "i", types.Int, &everywhere},
	{"uint", "u", types.Uint, &since130},
	{"float", "", types.Float, &everywhere},
	{"double", "d", types.Double, &availability{doubleGate, always}},
	{"int8_t", "i8", types.Int8, &int8Names},
	{"uint8_t", "u8", types.Uint8, &int8Names},
	{"int16_t", "i16", types.Int16, &int16Names},
	{"uint16_t", "u16", types.Uint16, &int16Names},
	{"int32_t", "i32", types.Int, &int32Names},
	{"uint32_t", "u32", types.Uint, &int32Names},
	{"int64_t", "i64", types.Int64, &int64Names},
	{"uint64_t", "u64", types.Uint64, &int64Names},
	{"float16_t", "f16", types.Float16, &float16Names},
	{"float32_t", "f32", types.Float, &float32Names},
	{"float64_t", "f64", types.Double, &float64Names},
	{"bfloat16_t", "bf16", types.BFloat16, &availability{gate: with(ext.EXT_bfloat16)}},
	{"floate5m2_t", "fe5m2", types.FloatE5M2, &availability{gate: with(ext.EXT_float_e5m2)}},
	{"floate4m3_t", "fe4m3", types.FloatE4M3, &availability{gate: with(ext.EXT_float_e4m3)}},
	{"floate2m1_t", "fe2m1", types.FloatE2M1, &availability{gate: with(ext.EXT_float_e2m1)}},
	{"floate2m3_t", "fe2m3", types.FloatE2M3, &availability{gate: with(ext.EXT_float_e2m3)}},
	{"floate3m2_t", "fe3m2", types.FloatE3M2, &availability{gate: with(ext.EXT_float_e3m2)}},
	{"floatue8m0_t", "fue8m0", types.FloatUE8M0, &availability{gate: with(ext.EXT_float_ue8m0)}},
	{"floatmxint8_t", "fmxint8", types.FloatMXInt8, &availability{gate: with(ext.EXT_float_mxint8)}},
}

// matrixTypes lists where the short names, as mat3, and the full ones, as mat3x4, are keywords.
var matrixTypes = [...]struct {
	prefix      string
	kind        types.Kind
	short, full *availability
}{
	{"", types.Float, &everywhere, &availability{gate: since(300, 120)}},
	{"d", types.Double, &doubleMatrices, &doubleMatrices},
	{"f16", types.Float16, &float16Matrices, &float16Matrices},
	{"f32", types.Float, &float32Names, &float32Names},
	{"f64", types.Double, &float64Names, &float64Names},
}

var otherTypes = [...]struct {
	name string
	kind types.Kind
	availability
}{
	{"void", types.Void, availability{gate: always}},
	{"atomic_uint", types.AtomicUint, availability{since(310, 420, ext.ARB_shader_atomic_counters), sinceES300}},
	{"accelerationStructureNV", types.AccelerationStructure, availability{gate: with(ext.NV_ray_tracing)}},
	{"accelerationStructureEXT", types.AccelerationStructure, availability{gate: with(ext.EXT_ray_tracing, ext.EXT_ray_query, ext.NV_displacement_micromap)}},
	{"rayQueryEXT", types.RayQuery, availability{gate: with(ext.EXT_ray_query)}},
	{"hitObjectNV", types.HitObjectNV, availability{gate: with(ext.NV_shader_invocation_reorder)}},
	{"hitObjectEXT", types.HitObjectEXT, availability{gate: with(ext.EXT_shader_invocation_reorder)}},
}

// parameterizedTypes have the kind Void where the first parameter gives it.
var parameterizedTypes = [...]struct {
	name string
	typ  types.Type
	gate gate
}{
	{"coopmat", types.Type{Kind: types.Void, Shape: types.CoopMatrix, Rows: 1}, with(ext.KHR_cooperative_matrix)},
	{"fcoopmatNV", types.Type{Kind: types.Float, Shape: types.CoopMatrixNV, Rows: 1}, with(ext.NV_cooperative_matrix)},
	{"icoopmatNV", types.Type{Kind: types.Int, Shape: types.CoopMatrixNV, Rows: 1}, with(ext.NV_integer_cooperative_matrix)},
	{"ucoopmatNV", types.Type{Kind: types.Uint, Shape: types.CoopMatrixNV, Rows: 1}, with(ext.NV_integer_cooperative_matrix)},
	{"coopvecNV", types.Type{Kind: types.Void, Shape: types.CoopVector, Rows: 1}, with(ext.NV_cooperative_vector)},
	{"vector", types.Type{Kind: types.Void, Shape: types.LongVector, Rows: 1}, with(ext.EXT_long_vector)},
	{"tensorARM", types.Type{Kind: types.Void, Shape: types.Tensor, Rows: 1}, with(ext.ARM_tensors)},
	{"tensorLayoutNV", types.Type{Kind: types.TensorLayout, Rows: 1}, with(ext.NV_cooperative_matrix2)},
	{"tensorViewNV", types.Type{Kind: types.TensorView, Rows: 1}, with(ext.NV_cooperative_matrix2)},
}

func typeKeyword(name string, t *types.Type, a *availability) keyword {
	return keyword{name: name, kind: kwType, gate: &a.gate, reserved: &a.reserved, typ: t}
}
