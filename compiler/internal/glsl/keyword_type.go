package glsl

// This file lists the keywords that name types, but for samplers and images.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// explicitTypes returns the gate of a type of GL_EXT_shader_explicit_arithmetic_types.
func explicitTypes(exts ...ext.ID) gate {
	return with(append(exts, ext.EXT_shader_explicit_arithmetic_types, ext.NV_gpu_shader5)...)
}

// What allows computing with each kind. The storage extensions allow only loads, stores and conversions.
var (
	int8ArithmeticGate    = explicitTypes(ext.EXT_shader_explicit_arithmetic_types_int8)
	int16ArithmeticGate   = explicitTypes(ext.EXT_shader_explicit_arithmetic_types_int16, ext.AMD_gpu_shader_int16)
	float16ArithmeticGate = explicitTypes(ext.EXT_shader_explicit_arithmetic_types_float16, ext.AMD_gpu_shader_half_float)
	int64Gate             = explicitTypes(ext.EXT_shader_explicit_arithmetic_types_int64, ext.ARB_gpu_shader_int64)
	doubleGate            = since(0, 400, ext.ARB_gpu_shader_fp64, ext.ARB_vertex_attrib_64bit)
)

func (all *keywordTable) addNumericTypes() {
	int32Gate := explicitTypes(ext.EXT_shader_explicit_arithmetic_types_int32)
	float32Gate := explicitTypes(ext.EXT_shader_explicit_arithmetic_types_float32)
	float64Gate := explicitTypes(ext.EXT_shader_explicit_arithmetic_types_float64)
	int8Gate := int8ArithmeticGate.or(ext.EXT_shader_8bit_storage)
	int16Gate := int16ArithmeticGate.or(ext.EXT_shader_16bit_storage)
	for _, family := range [...]struct {
		scalar, prefix string
		kind           types.Kind
		gate, reserved gate
	}{
		{"bool", "b", types.Bool, always, gate{}},
		{"int", "i", types.Int, always, gate{}},
		{"uint", "u", types.Uint, since(300, 130), gate{}},
		{"float", "", types.Float, always, gate{}},
		{"double", "d", types.Double, doubleGate, always},
		{"int8_t", "i8", types.Int8, int8Gate, gate{}},
		{"uint8_t", "u8", types.Uint8, int8Gate, gate{}},
		{"int16_t", "i16", types.Int16, int16Gate, gate{}},
		{"uint16_t", "u16", types.Uint16, int16Gate, gate{}},
		{"int32_t", "i32", types.Int, int32Gate, gate{}},
		{"uint32_t", "u32", types.Uint, int32Gate, gate{}},
		{"int64_t", "i64", types.Int64, int64Gate, gate{}},
		{"uint64_t", "u64", types.Uint64, int64Gate, gate{}},
		{"float16_t", "f16", types.Float16, float16ArithmeticGate.or(ext.EXT_shader_16bit_storage), gate{}},
		{"float32_t", "f32", types.Float, float32Gate, gate{}},
		{"float64_t", "f64", types.Double, float64Gate, gate{}},
		{"bfloat16_t", "bf16", types.BFloat16, with(ext.EXT_bfloat16), gate{}},
		{"floate5m2_t", "fe5m2", types.FloatE5M2, with(ext.EXT_float_e5m2), gate{}},
		{"floate4m3_t", "fe4m3", types.FloatE4M3, with(ext.EXT_float_e4m3), gate{}},
		{"floate2m1_t", "fe2m1", types.FloatE2M1, with(ext.EXT_float_e2m1), gate{}},
		{"floate2m3_t", "fe2m3", types.FloatE2M3, with(ext.EXT_float_e2m3), gate{}},
		{"floate3m2_t", "fe3m2", types.FloatE3M2, with(ext.EXT_float_e3m2), gate{}},
		{"floatue8m0_t", "fue8m0", types.FloatUE8M0, with(ext.EXT_float_ue8m0), gate{}},
		{"floatmxint8_t", "fmxint8", types.FloatMXInt8, with(ext.EXT_float_mxint8), gate{}},
	} {
		all.addType(family.scalar, types.Of(family.kind), family.gate).reserved = family.reserved
		for n := 2; n <= 4; n++ {
			all.addType(family.prefix+"vec"+digit(n), types.VectorOf(family.kind, n), family.gate).reserved = family.reserved
		}
	}
	all.addMatrices("", types.Float, always, since(300, 120), gate{})
	all.addMatrices("d", types.Double, doubleGate, doubleGate, sinceES300)
	all.addMatrices("f16", types.Float16, float16ArithmeticGate, float16ArithmeticGate, gate{})
	all.addMatrices("f32", types.Float, float32Gate, float32Gate, gate{})
	all.addMatrices("f64", types.Double, float64Gate, float64Gate, gate{})
}

func digit(n int) string { return "0123456789"[n : n+1] }

func (all *keywordTable) addType(name string, t *types.Type, g gate) *keyword {
	return all.add(name, &keyword{kind: kwType, gate: g, typ: t})
}

// addMatrices adds the short names, as mat3, and the full ones, as mat3x4.
func (all *keywordTable) addMatrices(prefix string, k types.Kind, short, full, reserved gate) {
	for cols := 2; cols <= 4; cols++ {
		name := prefix + "mat" + digit(cols)
		all.addType(name, types.MatrixOf(k, cols, cols), short).reserved = reserved
		for rows := 2; rows <= 4; rows++ {
			all.addType(name+"x"+digit(rows), types.MatrixOf(k, cols, rows), full).reserved = reserved
		}
	}
}

func (all *keywordTable) addOtherTypes() {
	all.addType("void", types.VoidType, always)
	all.addType("atomic_uint", types.Of(types.AtomicUint), since(310, 420, ext.ARB_shader_atomic_counters)).reserved = sinceES300
	all.addType("accelerationStructureNV", types.Of(types.AccelerationStructure), with(ext.NV_ray_tracing))
	all.addType("accelerationStructureEXT", types.Of(types.AccelerationStructure),
		with(ext.EXT_ray_tracing, ext.EXT_ray_query, ext.NV_displacement_micromap))
	all.addType("rayQueryEXT", types.Of(types.RayQuery), with(ext.EXT_ray_query))
	all.addType("hitObjectNV", types.Of(types.HitObjectNV), with(ext.NV_shader_invocation_reorder))
	all.addType("hitObjectEXT", types.Of(types.HitObjectEXT), with(ext.EXT_shader_invocation_reorder))

	for _, t := range [...]struct {
		name  string
		kind  types.Kind // Void where the first parameter gives it
		shape types.Shape
		ext   ext.ID
	}{
		{"coopmat", types.Void, types.CoopMatrix, ext.KHR_cooperative_matrix},
		{"fcoopmatNV", types.Float, types.CoopMatrixNV, ext.NV_cooperative_matrix},
		{"icoopmatNV", types.Int, types.CoopMatrixNV, ext.NV_integer_cooperative_matrix},
		{"ucoopmatNV", types.Uint, types.CoopMatrixNV, ext.NV_integer_cooperative_matrix},
		{"coopvecNV", types.Void, types.CoopVector, ext.NV_cooperative_vector},
		{"vector", types.Void, types.LongVector, ext.EXT_long_vector},
		{"tensorARM", types.Void, types.Tensor, ext.ARM_tensors},
		{"tensorLayoutNV", types.TensorLayout, types.Single, ext.NV_cooperative_matrix2},
		{"tensorViewNV", types.TensorView, types.Single, ext.NV_cooperative_matrix2},
	} {
		all.addType(t.name, types.Parameterized(t.kind, t.shape, nil), with(t.ext))
	}
}
