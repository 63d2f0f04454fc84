package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An extendedRow holds the GLSL.std.450 instructions of a function by the class of its first operand.
type extendedRow struct{ float, signed, unsigned spirv.GLSLstd450 }

func (r *extendedRow) pick(k types.Kind) spirv.GLSLstd450 {
	switch {
	case k.IsUnsigned() && r.unsigned != 0:
		return r.unsigned
	case !k.IsFloat() && r.signed != 0:
		return r.signed
	default:
		return r.float
	}
}

var extendedInstructions = [ast.OpCount]extendedRow{
	ast.OpRadians:          {float: spirv.GLSLstd450Radians},
	ast.OpDegrees:          {float: spirv.GLSLstd450Degrees},
	ast.OpSin:              {float: spirv.GLSLstd450Sin},
	ast.OpCos:              {float: spirv.GLSLstd450Cos},
	ast.OpTan:              {float: spirv.GLSLstd450Tan},
	ast.OpAsin:             {float: spirv.GLSLstd450Asin},
	ast.OpAcos:             {float: spirv.GLSLstd450Acos},
	ast.OpAtan:             {float: spirv.GLSLstd450Atan},
	ast.OpSinh:             {float: spirv.GLSLstd450Sinh},
	ast.OpCosh:             {float: spirv.GLSLstd450Cosh},
	ast.OpTanh:             {float: spirv.GLSLstd450Tanh},
	ast.OpAsinh:            {float: spirv.GLSLstd450Asinh},
	ast.OpAcosh:            {float: spirv.GLSLstd450Acosh},
	ast.OpAtanh:            {float: spirv.GLSLstd450Atanh},
	ast.OpPow:              {float: spirv.GLSLstd450Pow},
	ast.OpExp:              {float: spirv.GLSLstd450Exp},
	ast.OpLog:              {float: spirv.GLSLstd450Log},
	ast.OpExp2:             {float: spirv.GLSLstd450Exp2},
	ast.OpLog2:             {float: spirv.GLSLstd450Log2},
	ast.OpSqrt:             {float: spirv.GLSLstd450Sqrt},
	ast.OpInverseSqrt:      {float: spirv.GLSLstd450InverseSqrt},
	ast.OpFloor:            {float: spirv.GLSLstd450Floor},
	ast.OpTrunc:            {float: spirv.GLSLstd450Trunc},
	ast.OpRound:            {float: spirv.GLSLstd450Round},
	ast.OpRoundEven:        {float: spirv.GLSLstd450RoundEven},
	ast.OpCeil:             {float: spirv.GLSLstd450Ceil},
	ast.OpFract:            {float: spirv.GLSLstd450Fract},
	ast.OpMix:              {float: spirv.GLSLstd450FMix},
	ast.OpStep:             {float: spirv.GLSLstd450Step},
	ast.OpSmoothStep:       {float: spirv.GLSLstd450SmoothStep},
	ast.OpFma:              {float: spirv.GLSLstd450Fma},
	ast.OpLdexp:            {float: spirv.GLSLstd450Ldexp},
	ast.OpLength:           {float: spirv.GLSLstd450Length},
	ast.OpDistance:         {float: spirv.GLSLstd450Distance},
	ast.OpCross:            {float: spirv.GLSLstd450Cross},
	ast.OpNormalize:        {float: spirv.GLSLstd450Normalize},
	ast.OpFaceForward:      {float: spirv.GLSLstd450FaceForward},
	ast.OpReflect:          {float: spirv.GLSLstd450Reflect},
	ast.OpRefract:          {float: spirv.GLSLstd450Refract},
	ast.OpDeterminant:      {float: spirv.GLSLstd450Determinant},
	ast.OpInverse:          {float: spirv.GLSLstd450MatrixInverse},
	ast.OpPackSnorm2x16:    {float: spirv.GLSLstd450PackSnorm2x16},
	ast.OpUnpackSnorm2x16:  {float: spirv.GLSLstd450UnpackSnorm2x16},
	ast.OpPackUnorm2x16:    {float: spirv.GLSLstd450PackUnorm2x16},
	ast.OpUnpackUnorm2x16:  {float: spirv.GLSLstd450UnpackUnorm2x16},
	ast.OpPackHalf2x16:     {float: spirv.GLSLstd450PackHalf2x16},
	ast.OpUnpackHalf2x16:   {float: spirv.GLSLstd450UnpackHalf2x16},
	ast.OpPackSnorm4x8:     {float: spirv.GLSLstd450PackSnorm4x8},
	ast.OpUnpackSnorm4x8:   {float: spirv.GLSLstd450UnpackSnorm4x8},
	ast.OpPackUnorm4x8:     {float: spirv.GLSLstd450PackUnorm4x8},
	ast.OpUnpackUnorm4x8:   {float: spirv.GLSLstd450UnpackUnorm4x8},
	ast.OpPackDouble2x32:   {float: spirv.GLSLstd450PackDouble2x32},
	ast.OpUnpackDouble2x32: {float: spirv.GLSLstd450UnpackDouble2x32},

	ast.OpAbs:     {float: spirv.GLSLstd450FAbs, signed: spirv.GLSLstd450SAbs},
	ast.OpSign:    {float: spirv.GLSLstd450FSign, signed: spirv.GLSLstd450SSign},
	ast.OpMin:     {spirv.GLSLstd450FMin, spirv.GLSLstd450SMin, spirv.GLSLstd450UMin},
	ast.OpMax:     {spirv.GLSLstd450FMax, spirv.GLSLstd450SMax, spirv.GLSLstd450UMax},
	ast.OpClamp:   {spirv.GLSLstd450FClamp, spirv.GLSLstd450SClamp, spirv.GLSLstd450UClamp},
	ast.OpFindLSB: {signed: spirv.GLSLstd450FindILsb},
	ast.OpFindMSB: {signed: spirv.GLSLstd450FindSMsb, unsigned: spirv.GLSLstd450FindUMsb},
}

var coreInstructions = [ast.OpCount]spirv.Op{
	ast.OpBitcastExtract:       spirv.OpBitcastExtractEXT,
	ast.OpIsNan:                spirv.OpIsNan,
	ast.OpIsInf:                spirv.OpIsInf,
	ast.OpIsFinite:             spirv.OpIsFinite,
	ast.OpOuterProduct:         spirv.OpOuterProduct,
	ast.OpTranspose:            spirv.OpTranspose,
	ast.OpAny:                  spirv.OpAny,
	ast.OpAll:                  spirv.OpAll,
	ast.OpAddCarry:             spirv.OpIAddCarry,
	ast.OpSubBorrow:            spirv.OpISubBorrow,
	ast.OpUMulExtended:         spirv.OpUMulExtended,
	ast.OpIMulExtended:         spirv.OpSMulExtended,
	ast.OpBitfieldExtract:      spirv.OpBitFieldSExtract,
	ast.OpBitfieldInsert:       spirv.OpBitFieldInsert,
	ast.OpBitfieldReverse:      spirv.OpBitReverse,
	ast.OpBitCount:             spirv.OpBitCount,
	ast.OpDPdx:                 spirv.OpDPdx,
	ast.OpDPdy:                 spirv.OpDPdy,
	ast.OpFwidth:               spirv.OpFwidth,
	ast.OpDPdxFine:             spirv.OpDPdxFine,
	ast.OpDPdyFine:             spirv.OpDPdyFine,
	ast.OpFwidthFine:           spirv.OpFwidthFine,
	ast.OpDPdxCoarse:           spirv.OpDPdxCoarse,
	ast.OpDPdyCoarse:           spirv.OpDPdyCoarse,
	ast.OpFwidthCoarse:         spirv.OpFwidthCoarse,
	ast.OpEmitVertex:           spirv.OpEmitVertex,
	ast.OpEndPrimitive:         spirv.OpEndPrimitive,
	ast.OpEmitStreamVertex:     spirv.OpEmitStreamVertex,
	ast.OpEndStreamPrimitive:   spirv.OpEndStreamPrimitive,
	ast.OpSparseTexelsResident: spirv.OpImageSparseTexelsResident,
}
