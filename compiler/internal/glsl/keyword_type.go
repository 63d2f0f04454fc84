package glsl

// This file lists the keywords that name types.

import (
	"slices"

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

// or returns g, opened by more extensions too.
func (g gate) or(exts ...ext.ID) gate {
	g.exts = slices.Concat(g.exts, exts)
	return g
}

func (all keywordTable) addNumericTypes() {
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

func (all keywordTable) addType(name string, t *types.Type, g gate) *keyword {
	word := &keyword{kind: kwType, gate: g, typ: t}
	all[name] = word
	return word
}

// addMatrices adds the short names, as mat3, and the full ones, as mat3x4.
func (all keywordTable) addMatrices(prefix string, k types.Kind, short, full, reserved gate) {
	for cols := 2; cols <= 4; cols++ {
		name := prefix + "mat" + digit(cols)
		all.addType(name, types.MatrixOf(k, cols, cols), short).reserved = reserved
		for rows := 2; rows <= 4; rows++ {
			all.addType(name+"x"+digit(rows), types.MatrixOf(k, cols, rows), full).reserved = reserved
		}
	}
}

func (all keywordTable) addOtherTypes() {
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

// An availability is where a word is a keyword, and where else it is reserved.
type availability struct{ gate, reserved gate }

// A samplerShape is the part of a sampler's or image's name after the class.
type samplerShape struct {
	types.SamplerType
	float, integer, shadow availability // of the combined samplers; a shape without shadow has the zero value
	image                  availability
}

func samplerShapes() []samplerShape {
	cubeArrays := []ext.ID{ext.EXT_texture_cube_map_array, ext.OES_texture_cube_map_array}
	buffers := []ext.ID{ext.EXT_texture_buffer, ext.OES_texture_buffer}
	var (
		everywhere = availability{gate: always}
		old1D      = availability{desktopOnly, always}
		modern     = availability{gate: since(300, 130)}
		array      = availability{gate: since(300, 130, ext.EXT_texture_array)}
		desktop130 = availability{since(0, 130), sinceES300}
		array1D    = availability{since(0, 130, ext.EXT_texture_array), sinceES300}
		cubeArray  = availability{since(320, 400, cubeArrays...).or(ext.ARB_texture_cube_map_array, ext.ARB_gpu_shader5, ext.NV_gpu_shader5), always}
		rect       = availability{since(0, 140, ext.ARB_texture_rectangle), always}
		ms         = availability{since(310, 150, ext.ARB_texture_multisample), sinceES300}
		msArray    = availability{since(320, 150, ext.ARB_texture_multisample, ext.OES_texture_storage_multisample_2d_array), sinceES300}

		image        = availability{since(310, 420, ext.ARB_shader_image_load_store), since(300, 130)}
		desktopImage = availability{since(0, 420, ext.ARB_shader_image_load_store), since(300, 130)}
		laterImage   = availability{desktopImage.gate, since(310, 0)}
	)
	type shape = types.SamplerType
	return []samplerShape{
		{shape{Dim: types.Dim1D}, old1D, desktop130, old1D, desktopImage},
		{shape{Dim: types.Dim2D}, everywhere, modern, availability{since(300, anyDesktop, ext.EXT_shadow_samplers), always}, image},
		{shape{Dim: types.Dim3D}, availability{since(300, anyDesktop, ext.OES_texture_3D), always}, modern, availability{}, image},
		{shape{Dim: types.DimCube}, everywhere, modern, modern, image},
		{shape{Dim: types.DimRect}, rect, availability{since(0, 140), sinceES300}, rect, desktopImage},
		{shape{Dim: types.Dim1D, Arrayed: true}, array1D, desktop130, array1D, desktopImage},
		{shape{Dim: types.Dim2D, Arrayed: true}, array, modern, array, image},
		{
			shape{Dim: types.DimCube, Arrayed: true}, cubeArray, cubeArray, cubeArray,
			availability{since(320, 420, cubeArrays...).or(ext.ARB_shader_image_load_store), since(310, 0)},
		},
		{
			shape{Dim: types.DimBuffer},
			availability{since(320, 130, buffers...), sinceES300}, availability{since(320, 140, buffers...), sinceES300}, availability{},
			availability{since(320, 420, buffers...).or(ext.ARB_shader_image_load_store), since(300, 130)},
		},
		{shape{Dim: types.Dim2D, MS: true}, ms, ms, availability{}, laterImage},
		{shape{Dim: types.Dim2D, MS: true, Arrayed: true}, msArray, msArray, availability{}, laterImage},
	}
}

func (all keywordTable) addSamplerTypes() {
	anywhere := availability{gate: always}
	half := availability{gate: with(ext.AMD_gpu_shader_half_float_fetch)}
	wide := availability{gate: with(ext.EXT_shader_image_int64)}
	add := func(s types.SamplerType, class types.SamplerClass, a availability, texels ...types.Kind) {
		for _, s.Texel = range texels {
			s.Class = class
			vulkan := class != types.Combined && class != types.Image
			all[s.String()] = &keyword{kind: kwType, gate: a.gate, reserved: a.reserved, vulkan: vulkan, sampler: s}
		}
	}
	core := []types.Kind{types.Float, types.Int, types.Uint}
	for _, shape := range samplerShapes() {
		s := shape.SamplerType
		add(s, types.Combined, shape.float, types.Float)
		add(s, types.Combined, shape.integer, types.Int, types.Uint)
		add(s, types.Texture, anywhere, core...)
		add(s, types.Image, shape.image, core...)
		add(s, types.Image, wide, types.Int64, types.Uint64)
		for _, class := range [...]types.SamplerClass{types.Combined, types.Texture, types.Image} {
			add(s, class, half, types.Float16)
		}
		if s.Shadow = true; shape.shadow.gate.desktop != 0 {
			add(s, types.Combined, shape.shadow, types.Float)
			add(s, types.Combined, half, types.Float16)
		}
	}
	for _, second := range [...]bool{false, true} {
		add(types.SamplerType{Shadow: second}, types.SamplerState, anywhere, types.Void)
		add(types.SamplerType{MS: second}, types.SubpassInput, anywhere, core...)
		add(types.SamplerType{MS: second}, types.SubpassInput, half, types.Float16)
	}
	add(types.SamplerType{}, types.Attachment, anywhere, core...)
	add(types.SamplerType{Dim: types.Dim2D, External: true}, types.Combined,
		availability{gate: with(ext.OES_EGL_image_external, ext.OES_EGL_image_external_essl3)}, types.Float)
	add(types.SamplerType{Dim: types.Dim2D, YUV: true}, types.Combined, availability{gate: with(ext.EXT_YUV_target)}, types.Float)
}
