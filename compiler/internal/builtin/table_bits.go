package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

var gpuShader5 = []ext.ID{ext.ARB_gpu_shader5, ext.NV_gpu_shader5}

var packingOrShader5 = []ext.ID{ext.ARB_shading_language_packing, ext.ARB_gpu_shader5, ext.NV_gpu_shader5}

var bitFunctions = []functionGroup{
	{when: availability{
		es: 300, desktop: 150, esCore: 300, desktopCore: 330,
		extensions: []ext.ID{ext.ARB_shader_bit_encoding, ext.ARB_gpu_shader5, ext.NV_gpu_shader5},
	}, families: []family{
		{"floatBitsToInt", ast.OpFloatBitsToInt, f32, "igen(highp T)"},
		{"floatBitsToUint", ast.OpFloatBitsToUint, f32, "ugen(highp T)"},
		{"intBitsToFloat", ast.OpIntBitsToFloat, i32, "gen(highp T)"},
		{"uintBitsToFloat", ast.OpUintBitsToFloat, u32, "gen(highp T)"},
	}},
	{when: availability{es: 300, desktop: 150, esCore: 300, desktopCore: 400, extensions: packingOrShader5}, families: []family{
		{"packUnorm2x16", ast.OpPackUnorm2x16, plain, "highp uint(vec2)"},
		{"unpackUnorm2x16", ast.OpUnpackUnorm2x16, plain, "vec2(highp uint)"},
	}},
	{when: availability{es: 310, desktop: 150, esCore: 310, desktopCore: 400, extensions: packingOrShader5}, families: []family{
		{"packUnorm4x8", ast.OpPackUnorm4x8, plain, "highp uint(vec4)"},
		{"packSnorm4x8", ast.OpPackSnorm4x8, plain, "highp uint(vec4)"},
		{"unpackUnorm4x8", ast.OpUnpackUnorm4x8, plain, "mediump/es vec4(highp uint)"},
		{"unpackSnorm4x8", ast.OpUnpackSnorm4x8, plain, "mediump/es vec4(highp uint)"},
	}},
	{when: availability{
		es: 300, desktop: 150, esCore: 300, desktopCore: 420, extensions: []ext.ID{ext.ARB_shading_language_packing},
	}, families: []family{
		{"packSnorm2x16", ast.OpPackSnorm2x16, plain, "highp uint(vec2)"},
		{"unpackSnorm2x16", ast.OpUnpackSnorm2x16, plain, "vec2(highp uint)"},
		{"packHalf2x16", ast.OpPackHalf2x16, plain, "highp uint(vec2)"},
		{"unpackHalf2x16", ast.OpUnpackHalf2x16, plain, "mediump/es vec2(highp uint)"},
	}},
	{when: availability{desktop: 150}, families: []family{
		{"packDouble2x32", ast.OpPackDouble2x32, plain, "double(uvec2)"},
		{"unpackDouble2x32", ast.OpUnpackDouble2x32, plain, "uvec2(double)"},
	}},
	{when: availability{es: 310, desktop: 150, esCore: 310, desktopCore: 400, extensions: gpuShader5}, families: []family{
		{"uaddCarry", ast.OpAddCarry, u32, "T(highp T, highp T, out lowp T)"},
		{"usubBorrow", ast.OpSubBorrow, u32, "T(highp T, highp T, out lowp T)"},
		{"umulExtended", ast.OpUMulExtended, u32, "void(highp T, highp T, out highp T, out highp T)"},
		{"imulExtended", ast.OpIMulExtended, i32, "void(highp T, highp T, out highp T, out highp T)"},
		{"bitfieldExtract", ast.OpBitfieldExtract, ints8 | ints16 | ints32, "T(T, iS, iS)"},
		{"bitfieldInsert", ast.OpBitfieldInsert, ints8 | ints16 | ints32, "T(T, T, iS, iS)"},
		{"bitfieldReverse", ast.OpBitfieldReverse, ints8 | ints16 | ints32, "T(highp T)"},
		{"bitCount", ast.OpBitCount, ints32, "lowp/es iT(T)"},
		{"bitCount", ast.OpBitCount, ints8 | ints16 | ints64, "iT(T)"},
		{"findLSB", ast.OpFindLSB, ints32, "lowp/es iT(T)"},
		{"findLSB", ast.OpFindLSB, ints8 | ints16 | ints64, "iT(T)"},
		{"findMSB", ast.OpFindMSB, ints32, "lowp/es iT(highp T)"},
		{"findMSB", ast.OpFindMSB, ints8 | ints16 | ints64, "iT(T)"},
	}},
	{when: availability{es: 310, desktop: 150, esCore: 310, desktopCore: 450, extensions: []ext.ID{ext.NV_gpu_shader5}}, families: []family{
		{"doubleBitsToInt64", ast.OpDoubleBitsToInt64, plain, "i64gen(dgen)"},
		{"doubleBitsToUint64", ast.OpDoubleBitsToUint64, plain, "u64gen(dgen)"},
		{"int64BitsToDouble", ast.OpInt64BitsToDouble, plain, "dgen(i64gen)"},
		{"uint64BitsToDouble", ast.OpUint64BitsToDouble, plain, "dgen(u64gen)"},
		{"packInt2x32", ast.OpPackInt2x32, plain, "int64_t(ivec2)"},
		{"packUint2x32", ast.OpPackUint2x32, plain, "uint64_t(uvec2)"},
		{"unpackInt2x32", ast.OpUnpackInt2x32, plain, "ivec2(int64_t)"},
		{"unpackUint2x32", ast.OpUnpackUint2x32, plain, "uvec2(uint64_t)"},
		{"packFloat2x16", ast.OpPackFloat2x16, plain, "uint(f16vec2)"},
		{"unpackFloat2x16", ast.OpUnpackFloat2x16, plain, "f16vec2(uint)"},
	}},
	{when: availability{es: 310, desktop: 450}, families: []family{
		{"float16BitsToInt16", ast.OpFloat16BitsToInt16, f16, "iT(T)"},
		{"float16BitsToUint16", ast.OpFloat16BitsToUint16, f16, "uT(T)"},
		{"int16BitsToFloat16", ast.OpInt16BitsToFloat16, f16, "T(iT)"},
		{"uint16BitsToFloat16", ast.OpUint16BitsToFloat16, f16, "T(uT)"},
		{"halfBitsToInt16", ast.OpFloat16BitsToInt16, f16, "iT(T)"},
		{"halfBitsToUint16", ast.OpFloat16BitsToUint16, f16, "uT(T)"},
		{"int16BitsToHalf", ast.OpInt16BitsToFloat16, f16, "T(iT)"},
		{"uint16BitsToHalf", ast.OpUint16BitsToFloat16, f16, "T(uT)"},
		{"packInt2x16", ast.OpPackInt2x16, plain, "int(i16vec2)"},
		{"packUint2x16", ast.OpPackUint2x16, plain, "uint(u16vec2)"},
		{"packInt4x16", ast.OpPackInt4x16, plain, "int64_t(i16vec4)"},
		{"packUint4x16", ast.OpPackUint4x16, plain, "uint64_t(u16vec4)"},
		{"unpackInt2x16", ast.OpUnpackInt2x16, plain, "i16vec2(int)"},
		{"unpackUint2x16", ast.OpUnpackUint2x16, plain, "u16vec2(uint)"},
		{"unpackInt4x16", ast.OpUnpackInt4x16, plain, "i16vec4(int64_t)"},
		{"unpackUint4x16", ast.OpUnpackUint4x16, plain, "u16vec4(uint64_t)"},
		{"pack16", ast.OpPack16, plain, "int16_t(i8vec2); uint16_t(u8vec2)"},
		{"pack32", ast.OpPack32, plain, "int(i8vec4); uint(u8vec4); int(i16vec2); uint(u16vec2)"},
		{"pack64", ast.OpPack64, plain, "int64_t(i16vec4); uint64_t(u16vec4); int64_t(ivec2); uint64_t(uvec2)"},
		{"unpack8", ast.OpUnpack8, plain, "i8vec2(int16_t); u8vec2(uint16_t); i8vec4(int); u8vec4(uint)"},
		{"unpack16", ast.OpUnpack16, plain, "i16vec2(int); u16vec2(uint); i16vec4(int64_t); u16vec4(uint64_t)"},
		{"unpack32", ast.OpUnpack32, plain, "ivec2(int64_t); uvec2(uint64_t)"},
	}},
	{when: availability{es: 310, desktop: 450, extensions: []ext.ID{ext.EXT_bfloat16}}, families: []family{
		{"bfloat16BitsToIntEXT", ast.OpFloatBitsToInt, bf16, "iT(T)"},
		{"bfloat16BitsToUintEXT", ast.OpFloatBitsToUint, bf16, "uT(T)"},
		{"intBitsToBFloat16EXT", ast.OpIntBitsToFloat, bf16, "T(iT)"},
		{"uintBitsToBFloat16EXT", ast.OpUintBitsToFloat, bf16, "T(uT)"},
	}},
	{when: availability{es: 310, desktop: 450, extensions: []ext.ID{ext.EXT_float_e5m2}}, families: []family{
		{"floate5m2BitsToIntEXT", ast.OpFloatBitsToInt, e5m2, "iT(T)"},
		{"floate5m2BitsToUintEXT", ast.OpFloatBitsToUint, e5m2, "uT(T)"},
		{"intBitsToFloate5m2EXT", ast.OpIntBitsToFloat, e5m2, "T(iT)"},
		{"uintBitsToFloate5m2EXT", ast.OpUintBitsToFloat, e5m2, "T(uT)"},
	}},
	{when: availability{es: 310, desktop: 450, extensions: []ext.ID{ext.EXT_float_e4m3}}, families: []family{
		{"floate4m3BitsToIntEXT", ast.OpFloatBitsToInt, e4m3, "iT(T)"},
		{"floate4m3BitsToUintEXT", ast.OpFloatBitsToUint, e4m3, "uT(T)"},
		{"intBitsToFloate4m3EXT", ast.OpIntBitsToFloat, e4m3, "T(iT)"},
		{"uintBitsToFloate4m3EXT", ast.OpUintBitsToFloat, e4m3, "T(uT)"},
	}},
	{when: availability{es: 310, desktop: 450, extensions: []ext.ID{ext.EXT_float_ue8m0}}, families: []family{
		{"floatue8m0BitsToIntEXT", ast.OpFloatBitsToInt, ue8m0, "iT(T)"},
		{"floatue8m0BitsToUintEXT", ast.OpFloatBitsToUint, ue8m0, "uT(T)"},
		{"intBitsToFloatue8m0EXT", ast.OpIntBitsToFloat, ue8m0, "T(iT)"},
		{"uintBitsToFloatue8m0EXT", ast.OpUintBitsToFloat, ue8m0, "T(uT)"},
	}},
	{when: availability{es: 310, desktop: 450, extensions: []ext.ID{ext.EXT_float_mxint8}}, families: []family{
		{"floatmxint8BitsToIntEXT", ast.OpFloatBitsToInt, mxint8, "iT(T)"},
		{"floatmxint8BitsToUintEXT", ast.OpFloatBitsToUint, mxint8, "uT(T)"},
		{"intBitsToFloatmxint8EXT", ast.OpIntBitsToFloat, mxint8, "T(iT)"},
		{"uintBitsToFloatmxint8EXT", ast.OpUintBitsToFloat, mxint8, "T(uT)"},
	}},
	{when: availability{es: 310, desktop: 450, extensions: []ext.ID{ext.EXT_float_e2m1}}, families: []family{
		{"bitcastExtractfe2m1EXT", ast.OpBitcastExtract, e2m1, "T(u8gen, uint)"},
	}, instructions: []instruction{
		{"packFloat2xfe2m1EXT", spirv.OpBitcast, e2m1, "uint8_t(V2)"},
		{"unpackFloat2xfe2m1EXT", spirv.OpBitcast, e2m1, "V2(uint8_t)"},
		{"packFloat4xfe2m1EXT", spirv.OpBitcast, e2m1, "uint16_t(V4)"},
		{"unpackFloat4xfe2m1EXT", spirv.OpBitcast, e2m1, "V4(uint16_t)"},
		{"packFloat8xfe2m1EXT", spirv.OpBitcast, e2m1, "uint(L8)"},
		{"unpackFloat8xfe2m1EXT", spirv.OpBitcast, e2m1, "L8(uint)"},
		{"packFloat16xfe2m1EXT", spirv.OpBitcast, e2m1, "uvec2(L16)"},
		{"unpackFloat16xfe2m1EXT", spirv.OpBitcast, e2m1, "L16(uvec2)"},
	}},
	{when: availability{es: 310, desktop: 450, extensions: []ext.ID{ext.EXT_float_e2m3}}, families: []family{
		{"bitcastExtractfe2m3EXT", ast.OpBitcastExtract, e2m3, "T(u8gen, uint)"},
	}, instructions: []instruction{
		{"packFloat4xfe2m3EXT", spirv.OpBitcast, e2m3, "u8vec3(V4)"},
		{"unpackFloat4xfe2m3EXT", spirv.OpBitcast, e2m3, "V4(u8vec3)"},
		{"packFloat8xfe2m3EXT", spirv.OpBitcast, e2m3, "u16vec3(L8)"},
		{"unpackFloat8xfe2m3EXT", spirv.OpBitcast, e2m3, "L8(u16vec3)"},
		{"packFloat16xfe2m3EXT", spirv.OpBitcast, e2m3, "uvec3(L16)"},
		{"unpackFloat16xfe2m3EXT", spirv.OpBitcast, e2m3, "L16(uvec3)"},
	}},
	{when: availability{es: 310, desktop: 450, extensions: []ext.ID{ext.EXT_float_e3m2}}, families: []family{
		{"bitcastExtractfe3m2EXT", ast.OpBitcastExtract, e3m2, "T(u8gen, uint)"},
	}, instructions: []instruction{
		{"packFloat4xfe3m2EXT", spirv.OpBitcast, e3m2, "u8vec3(V4)"},
		{"unpackFloat4xfe3m2EXT", spirv.OpBitcast, e3m2, "V4(u8vec3)"},
		{"packFloat8xfe3m2EXT", spirv.OpBitcast, e3m2, "u16vec3(L8)"},
		{"unpackFloat8xfe3m2EXT", spirv.OpBitcast, e3m2, "L8(u16vec3)"},
		{"packFloat16xfe3m2EXT", spirv.OpBitcast, e3m2, "uvec3(L16)"},
		{"unpackFloat16xfe3m2EXT", spirv.OpBitcast, e3m2, "L16(uvec3)"},
	}},
	{when: availability{
		es: 300, desktop: 130, extensions: []ext.ID{ext.INTEL_shader_integer_functions2},
	}, allKinds: true, instructions: []instruction{
		{"countLeadingZeros", spirv.OpUCountLeadingZerosINTEL, u32, unary},
		{"countTrailingZeros", spirv.OpUCountTrailingZerosINTEL, u32, unary},
		{"absoluteDifference", spirv.OpAbsISubINTEL, i16 | i32 | i64, "uT(T, T)"},
		{"absoluteDifference", spirv.OpAbsUSubINTEL, u16 | u32 | u64, binary},
		{"addSaturate", spirv.OpIAddSatINTEL, i16 | i32 | i64, binary},
		{"addSaturate", spirv.OpUAddSatINTEL, u16 | u32 | u64, binary},
		{"subtractSaturate", spirv.OpISubSatINTEL, i16 | i32 | i64, binary},
		{"subtractSaturate", spirv.OpUSubSatINTEL, u16 | u32 | u64, binary},
		{"average", spirv.OpIAverageINTEL, i16 | i32 | i64, binary},
		{"average", spirv.OpUAverageINTEL, u16 | u32 | u64, binary},
		{"averageRounded", spirv.OpIAverageRoundedINTEL, i16 | i32 | i64, binary},
		{"averageRounded", spirv.OpUAverageRoundedINTEL, u16 | u32 | u64, binary},
		{"multiply32x16", spirv.OpIMul32x16INTEL, i32, binary},
		{"multiply32x16", spirv.OpUMul32x16INTEL, u32, binary},
	}},
}
