package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const (
	unary      = "T(T)"
	binary     = "T(T, T)"
	ternary    = "T(T, T, T)"
	withScalar = "T(T, T); V(V, S)"
	clamping   = "T(T, T, T); V(V, S, S)"
	comparison = "bgen(V, V)"
	selection  = "T(T, T, bgen)"
)

var mathFunctions = []functionGroup{
	{when: availability{es: 100, desktop: 110}, families: []family{
		{"radians", ast.OpRadians, singles, unary},
		{"degrees", ast.OpDegrees, singles, unary},
		{"sin", ast.OpSin, singles, unary},
		{"cos", ast.OpCos, singles, unary},
		{"tan", ast.OpTan, singles, unary},
		{"asin", ast.OpAsin, singles, unary},
		{"acos", ast.OpAcos, singles, unary},
		{"atan", ast.OpAtan, singles, "T(T | T)"},
		{"pow", ast.OpPow, singles, binary},
		{"exp", ast.OpExp, singles, unary},
		{"log", ast.OpLog, singles, unary},
		{"exp2", ast.OpExp2, singles, unary},
		{"log2", ast.OpLog2, singles, unary},
		{"sqrt", ast.OpSqrt, floats, unary},
		{"inversesqrt", ast.OpInverseSqrt, floats, unary},
		{"abs", ast.OpAbs, floats, unary},
		{"sign", ast.OpSign, floats, unary},
		{"floor", ast.OpFloor, floats, unary},
		{"ceil", ast.OpCeil, floats, unary},
		{"fract", ast.OpFract, floats, unary},
		{"mod", ast.OpMod, floats, withScalar},
		{"min", ast.OpMin, floats, withScalar},
		{"max", ast.OpMax, floats, withScalar},
		{"clamp", ast.OpClamp, floats, clamping},
		{"mix", ast.OpMix, floats, "T(T, T, T); V(V, V, S)"},
		{"step", ast.OpStep, floats, "T(T, T); V(S, V)"},
		{"smoothstep", ast.OpSmoothStep, floats, "T(T, T, T); V(S, S, V)"},
		{"length", ast.OpLength, floats, "S(T)"},
		{"distance", ast.OpDistance, floats, "S(T, T)"},
		{"dot", ast.OpDot, floats | bf16, "S(T, T)"},
		{"cross", ast.OpCross, floats, "V3(V3, V3)"},
		{"normalize", ast.OpNormalize, floats, unary},
		{"faceforward", ast.OpFaceForward, floats, ternary},
		{"reflect", ast.OpReflect, floats, binary},
		{"refract", ast.OpRefract, floats, "T(T, T, S)"},
		{"any", ast.OpAny, boolean, "bool(V)"},
		{"all", ast.OpAll, boolean, "bool(V)"},
		{"not", ast.OpVectorLogicalNot, boolean, "V(V)"},
		{"lessThan", ast.OpLess, f32 | i32 | ints8 | ints16, comparison},
		{"lessThanEqual", ast.OpLessEqual, f32 | i32 | ints8 | ints16, comparison},
		{"greaterThan", ast.OpGreater, f32 | i32 | ints8 | ints16, comparison},
		{"greaterThanEqual", ast.OpGreaterEqual, f32 | i32 | ints8 | ints16, comparison},
		{"equal", ast.OpVectorEqual, f32 | i32 | ints8 | ints16 | boolean, comparison},
		{"notEqual", ast.OpVectorNotEqual, f32 | i32 | ints8 | ints16 | boolean, comparison},
		{"matrixCompMult", ast.OpMul, floats, "Q(Q, Q)"},
	}},
	{when: availability{es: 300, desktop: 120}, families: []family{
		{"matrixCompMult", ast.OpMul, floats, "N(N, N)"},
		{"outerProduct", ast.OpOuterProduct, floats, "M(Col, Row)"},
		{"transpose", ast.OpTranspose, floats, "Mt(M)"},
	}},
	{when: availability{es: 300, desktop: 130}, families: []family{
		{"sinh", ast.OpSinh, singles, unary},
		{"cosh", ast.OpCosh, singles, unary},
		{"tanh", ast.OpTanh, singles, unary},
		{"asinh", ast.OpAsinh, singles, unary},
		{"acosh", ast.OpAcosh, singles, unary},
		{"atanh", ast.OpAtanh, singles, unary},
		{"abs", ast.OpAbs, signed, unary},
		{"sign", ast.OpSign, signed, unary},
		{"trunc", ast.OpTrunc, floats, unary},
		{"round", ast.OpRound, floats, unary},
		{"roundEven", ast.OpRoundEven, floats, unary},
		{"modf", ast.OpModf, floats, "T(T, out T)"},
		{"min", ast.OpMin, integers, withScalar},
		{"max", ast.OpMax, integers, withScalar},
		{"clamp", ast.OpClamp, integers, clamping},
		{"mix", ast.OpMix, floats, selection},
		{"isnan", ast.OpIsNan, singles, "bgen(T)"},
		{"isinf", ast.OpIsInf, singles, "bgen(T)"},
		{"lessThan", ast.OpLess, u32, comparison},
		{"lessThanEqual", ast.OpLessEqual, u32, comparison},
		{"greaterThan", ast.OpGreater, u32, comparison},
		{"greaterThanEqual", ast.OpGreaterEqual, u32, comparison},
		{"equal", ast.OpVectorEqual, u32, comparison},
		{"notEqual", ast.OpVectorNotEqual, u32, comparison},
	}},
	{when: availability{es: 300, desktop: 150}, families: []family{
		{"determinant", ast.OpDeterminant, floats, "S(Q)"},
		{"inverse", ast.OpInverse, floats, "Q(Q)"},
		{"mix", ast.OpMix, integers | boolean, selection},
	}},
	{when: availability{es: 310, desktop: 150}, allKinds: true, families: []family{
		{"lessThan", ast.OpLess, f16 | ints64, comparison},
		{"lessThanEqual", ast.OpLessEqual, f16 | ints64, comparison},
		{"greaterThan", ast.OpGreater, f16 | ints64, comparison},
		{"greaterThanEqual", ast.OpGreaterEqual, f16 | ints64, comparison},
		{"equal", ast.OpVectorEqual, f16 | ints64, comparison},
		{"notEqual", ast.OpVectorNotEqual, f16 | ints64, comparison},
	}},
	{when: availability{desktop: 150}, families: []family{
		{"isnan", ast.OpIsNan, f64, "bgen(T)"},
		{"isinf", ast.OpIsInf, f64, "bgen(T)"},
		{"lessThan", ast.OpLess, f64, comparison},
		{"lessThanEqual", ast.OpLessEqual, f64, comparison},
		{"greaterThan", ast.OpGreater, f64, comparison},
		{"greaterThanEqual", ast.OpGreaterEqual, f64, comparison},
		{"equal", ast.OpVectorEqual, f64, comparison},
		{"notEqual", ast.OpVectorNotEqual, f64, comparison},
	}},
	{when: availability{es: 310, desktop: 150}, families: []family{
		{"frexp", ast.OpFrexp, f32, "T(highp T, out highp igen)"},
		{"frexp", ast.OpFrexp, f16 | f64, "T(T, out igen)"},
		{"frexp", ast.OpFrexp, f16, "T(T, out iT)"},
		{"ldexp", ast.OpLdexp, f32, "T(highp T, highp igen)"},
		{"ldexp", ast.OpLdexp, f16 | f64, "T(T, igen)"},
		{"ldexp", ast.OpLdexp, f16, "T(T, iT)"},
	}},
	{
		when:     availability{es: 310, desktop: 150, esCore: 320, esExtensions: []ext.ID{ext.EXT_gpu_shader5, ext.OES_gpu_shader5}},
		families: []family{{"fma", ast.OpFma, floats, ternary}},
	},
	{when: availability{desktop: 110, clients: notSPIRV}, families: []family{
		{"noise1", ast.OpNoise, f32, "float(T)"},
		{"noise2", ast.OpNoise, f32, "vec2(T)"},
		{"noise3", ast.OpNoise, f32, "vec3(T)"},
		{"noise4", ast.OpNoise, f32, "vec4(T)"},
	}},
	{when: availability{desktop: 430, extensions: []ext.ID{ext.AMD_shader_trinary_minmax}}, allKinds: true, families: []family{
		{"min3", ast.OpMin3, singles | ints16 | ints32, ternary},
		{"max3", ast.OpMax3, singles | ints16 | ints32, ternary},
		{"mid3", ast.OpMid3, singles | ints16 | ints32, ternary},
	}},
	{when: availability{desktop: 440, extensions: []ext.ID{ext.AMD_gcn_shader}}, families: []family{
		{"cubeFaceIndexAMD", ast.OpCubeFaceIndex, plain, "float(vec3)"},
		{"cubeFaceCoordAMD", ast.OpCubeFaceCoord, plain, "vec2(vec3)"},
		{"timeAMD", ast.OpTime, plain, "uint64_t()"},
	}},
	{when: availability{es: 300, desktop: 450, extensions: []ext.ID{ext.EXT_integer_dot_product}}, allKinds: true, families: []family{
		{"dotEXT", ast.OpDot, i8 | i16 | i32, "int(V, V); int(V, uV); int(uV, V); uint(uV, uV)"},
		{"dotEXT", ast.OpDot, i64, "S(V, V); S(V, uV); S(uV, V); uint64_t(uV, uV)"},
		{"dotAccSatEXT", ast.OpDotAccSat, i8 | i16 | i32, "int(V, V, int); int(V, uV, int); int(uV, V, int); uint(uV, uV, uint)"},
		{"dotAccSatEXT", ast.OpDotAccSat, i64, "S(V, V, S); S(V, uV, S); S(uV, V, S); uint64_t(uV, uV, uint64_t)"},
		{"dotPacked4x8EXT", ast.OpDotPacked, plain, "int(int, int); int(int, uint); int(uint, int); uint(uint, uint)"},
		{"dotPacked4x8AccSatEXT", ast.OpDotPackedAccSat, plain, "int(int, int, int); int(int, uint, int); int(uint, int, int); uint(uint, uint, uint)"},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.EXT_expect_assume}}, instructions: []instruction{
		{"assumeEXT", spirv.OpAssumeTrueKHR, plain, "void(bool)"},
		{"expectEXT", spirv.OpExpectKHR, integers | boolean, binary},
	}},
}
