package hlsl

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An intrinsic is a family of built-in functions.
//
// Its signature is the result, a colon and the parameters, a letter each. The
// generic ones share one kind, from kinds, and one shape:
//
//	T        a scalar, vector or matrix
//	V        a scalar or vector
//	L        T, or a scalar
//	O        T, written by the call
//	S        a scalar of the kind
//	B I U F  bools, ints, uints and floats of the shape
//
// The others are fixed, as in fixedType. A '*' leaves the arguments to lower.
type intrinsic struct {
	name      string
	signature string
	kinds     kindSet
	op        ast.Op
	lower     func(*parser, *site) *ast.Node // nil if op is all there is to it
}

type kindSet uint32

const (
	bools    kindSet = 1 << types.Bool
	floats   kindSet = 1<<types.Float | 1<<types.Float16
	doubles  kindSet = 1 << types.Double
	uints    kindSet = 1 << types.Uint
	words    kindSet = 1<<types.Int | 1<<types.Uint
	shorts   kindSet = 1<<types.Int16 | 1<<types.Uint16
	integers kindSet = words | shorts | 1<<types.Int64 | 1<<types.Uint64
	numbers  kindSet = integers | floats | doubles
	bits32   kindSet = words | 1<<types.Float
	bits16   kindSet = shorts | 1<<types.Float16
)

func fixedType(letter byte) *types.Type {
	switch letter {
	case 'b':
		return types.BoolType
	case 'u':
		return types.UintType
	case 'f':
		return types.FloatType
	case 'o':
		return types.VectorOf(types.Int, 2)
	case 'p':
		return types.VectorOf(types.Uint, 2)
	case 'q':
		return types.VectorOf(types.Uint, 4)
	case 'c':
		return types.VectorOf(types.Float, 4)
	}
	return types.VoidType
}

var intrinsics = [...]intrinsic{
	{"abs", "T:T", numbers, ast.OpAbs, (*parser).lowerAbs},
	{"acos", "T:T", floats, ast.OpAcos, nil},
	{"asin", "T:T", floats, ast.OpAsin, nil},
	{"atan", "T:T", floats, ast.OpAtan, nil},
	{"atan2", "T:TT", floats, ast.OpAtan, nil},
	{"ceil", "T:T", floats, ast.OpCeil, nil},
	{"clamp", "T:TTT", numbers, ast.OpClamp, nil},
	{"cos", "T:T", floats, ast.OpCos, nil},
	{"cosh", "T:T", floats, ast.OpCosh, nil},
	{"degrees", "T:T", floats, ast.OpDegrees, nil},
	{"exp", "T:T", floats, ast.OpExp, nil},
	{"exp2", "T:T", floats, ast.OpExp2, nil},
	{"floor", "T:T", floats, ast.OpFloor, nil},
	{"fma", "T:TTT", doubles, ast.OpFma, nil},
	{"fmod", "T:TT", floats, 0, (*parser).lowerFmod},
	{"frac", "T:T", floats, ast.OpFract, nil},
	{"frexp", "V:VO", 1 << types.Float, ast.OpFrexp, nil},
	{"isfinite", "B:T", floats, 0, (*parser).lowerIsFinite},
	{"isinf", "B:T", floats | doubles, ast.OpIsInf, nil},
	{"isnan", "B:T", floats | doubles, ast.OpIsNan, nil},
	{"ldexp", "T:TT", floats, 0, (*parser).lowerLdexp},
	{"lerp", "T:TTL", floats, ast.OpMix, nil},
	{"log", "T:T", floats, ast.OpLog, nil},
	{"log10", "T:T", floats, 0, (*parser).lowerLog10},
	{"log2", "T:T", floats, ast.OpLog2, nil},
	{"mad", "T:TTT", numbers, ast.OpFma, (*parser).lowerMad},
	{"max", "T:TT", numbers, ast.OpMax, nil},
	{"min", "T:TT", numbers, ast.OpMin, nil},
	{"modf", "V:VO", floats, ast.OpModf, nil},
	{"pow", "T:TT", floats, ast.OpPow, nil},
	{"radians", "T:T", floats, ast.OpRadians, nil},
	{"rcp", "T:T", floats | doubles, 0, (*parser).lowerRcp},
	{"round", "T:T", floats, ast.OpRoundEven, nil},
	{"rsqrt", "T:T", floats, ast.OpInverseSqrt, nil},
	{"saturate", "T:T", floats | doubles, ast.OpClamp, (*parser).lowerSaturate},
	{"sign", "T:T", numbers, ast.OpSign, (*parser).lowerSign},
	{"sin", "T:T", floats, ast.OpSin, nil},
	{"sincos", "*", floats, 0, (*parser).lowerSinCos},
	{"sinh", "T:T", floats, ast.OpSinh, nil},
	{"smoothstep", "T:TTT", floats, ast.OpSmoothStep, nil},
	{"sqrt", "T:T", floats, ast.OpSqrt, nil},
	{"step", "T:TT", floats, ast.OpStep, nil},
	{"tan", "T:T", floats, ast.OpTan, nil},
	{"tanh", "T:T", floats, ast.OpTanh, nil},
	{"trunc", "T:T", floats, ast.OpTrunc, nil},

	{"all", "*", bools, ast.OpAll, (*parser).lowerReduction},
	{"any", "*", bools, ast.OpAny, (*parser).lowerReduction},
	{"and", "*", 0, ast.OpLogicalAnd, (*parser).lowerOperator},
	{"or", "*", 0, ast.OpLogicalOr, (*parser).lowerOperator},
	{"select", "*", 0, 0, (*parser).lowerSelect},

	{"cross", "V:VV", floats, ast.OpCross, nil},
	{"determinant", "*", floats, ast.OpDeterminant, (*parser).lowerDeterminant},
	{"distance", "S:VV", floats, ast.OpDistance, nil},
	{"dot", "S:VV", numbers, ast.OpDot, nil},
	{"dst", "c:cc", 0, 0, (*parser).lowerDst},
	{"faceforward", "V:VVV", floats, ast.OpFaceForward, nil},
	{"length", "S:V", floats, ast.OpLength, nil},
	{"lit", "c:fff", 0, 0, (*parser).lowerLit},
	{"mul", "*", numbers, 0, (*parser).lowerMul},
	{"normalize", "V:V", floats, ast.OpNormalize, nil},
	{"reflect", "V:VV", floats, ast.OpReflect, nil},
	{"refract", "V:VVS", floats, ast.OpRefract, nil},
	{"transpose", "*", 0, ast.OpTranspose, (*parser).lowerTranspose},

	{"asdouble", "V:VV", uints, 0, (*parser).lowerAsDouble},
	{"asfloat", "F:T", bits32, ast.OpIntBitsToFloat, nil},
	{"asint", "I:T", bits32, ast.OpFloatBitsToInt, nil},
	{"asuint", "U:T", bits32, ast.OpFloatBitsToUint, nil},
	{"asfloat16", "V:V", bits16, ast.OpInt16BitsToFloat16, (*parser).lowerAs16},
	{"asint16", "V:V", bits16, ast.OpFloat16BitsToInt16, (*parser).lowerAs16},
	{"asuint16", "V:V", bits16, ast.OpFloat16BitsToUint16, (*parser).lowerAs16},
	{"countbits", "V:V", words, ast.OpBitCount, nil},
	{"D3DCOLORtoUBYTE4", "c:c", 0, 0, (*parser).lowerColorToBytes},
	{"f16tof32", "F:V", uints, 0, (*parser).lowerHalfToFloat},
	{"f32tof16", "U:V", 1 << types.Float, 0, (*parser).lowerFloatToHalf},
	{"firstbithigh", "V:V", words, ast.OpFindMSB, nil},
	{"firstbitlow", "V:V", words, ast.OpFindLSB, nil},
	{"msad4", "q:upq", 0, 0, (*parser).lowerMsad4},
	{"reversebits", "V:V", words, ast.OpBitfieldReverse, nil},

	{"clip", "*", 0, 0, (*parser).lowerClip},
	{"ddx", "T:T", floats, ast.OpDPdx, nil},
	{"ddx_coarse", "T:T", floats, ast.OpDPdxCoarse, nil},
	{"ddx_fine", "T:T", floats, ast.OpDPdxFine, nil},
	{"ddy", "T:T", floats, ast.OpDPdy, nil},
	{"ddy_coarse", "T:T", floats, ast.OpDPdyCoarse, nil},
	{"ddy_fine", "T:T", floats, ast.OpDPdyFine, nil},
	{"fwidth", "T:T", floats, ast.OpFwidth, nil},
	{"EvaluateAttributeAtCentroid", "T:T", floats, ast.OpInterpolateAtCentroid, nil},
	{"EvaluateAttributeCentroid", "T:T", floats, ast.OpInterpolateAtCentroid, nil},
	{"EvaluateAttributeAtSample", "T:Tu", floats, ast.OpInterpolateAtSample, nil},
	{"EvaluateAttributeSnapped", "T:To", floats, ast.OpInterpolateAtOffset, (*parser).lowerSnapped},

	{"AllMemoryBarrier", "v:", 0, ast.OpMemoryBarrier, nil},
	{"AllMemoryBarrierWithGroupSync", "v:", 0, ast.OpAllMemoryBarrierWithGroupSync, nil},
	{"DeviceMemoryBarrier", "v:", 0, ast.OpDeviceMemoryBarrier, nil},
	{"DeviceMemoryBarrierWithGroupSync", "v:", 0, ast.OpDeviceMemoryBarrierWithGroupSync, nil},
	{"GroupMemoryBarrier", "v:", 0, ast.OpWorkgroupMemoryBarrier, nil},
	{"GroupMemoryBarrierWithGroupSync", "v:", 0, ast.OpWorkgroupMemoryBarrierWithGroupSync, nil},

	{"InterlockedAdd", "*", 0, ast.OpAtomicAdd, (*parser).lowerAtomic},
	{"InterlockedAnd", "*", 0, ast.OpAtomicAnd, (*parser).lowerAtomic},
	{"InterlockedCompareExchange", "*", 0, ast.OpAtomicCompSwap, (*parser).lowerAtomic},
	{"InterlockedCompareStore", "*", 0, ast.OpAtomicCompSwap, (*parser).lowerAtomic},
	{"InterlockedExchange", "*", 0, ast.OpAtomicExchange, (*parser).lowerAtomic},
	{"InterlockedMax", "*", 0, ast.OpAtomicMax, (*parser).lowerAtomic},
	{"InterlockedMin", "*", 0, ast.OpAtomicMin, (*parser).lowerAtomic},
	{"InterlockedOr", "*", 0, ast.OpAtomicOr, (*parser).lowerAtomic},
	{"InterlockedXor", "*", 0, ast.OpAtomicXor, (*parser).lowerAtomic},

	{"CheckAccessFullyMapped", "b:u", 0, ast.OpSparseTexelsResident, nil},
	{"NonUniformResourceIndex", "V:V", integers, ast.OpCopyObject, (*parser).lowerNonUniform},
	{"printf", "*", 0, ast.OpDebugPrintf, (*parser).lowerPrintf},

	{"QuadReadAcrossDiagonal", "T:T", numbers | bools, ast.OpSubgroupQuadSwapDiagonal, nil},
	{"QuadReadAcrossX", "T:T", numbers | bools, ast.OpSubgroupQuadSwapHorizontal, nil},
	{"QuadReadAcrossY", "T:T", numbers | bools, ast.OpSubgroupQuadSwapVertical, nil},
	{"QuadReadLaneAt", "T:Tu", numbers | bools, ast.OpSubgroupQuadBroadcast, nil},
	{"WaveActiveAllEqual", "B:T", numbers | bools, ast.OpSubgroupAllEqual, (*parser).lowerEachComponent},
	{"WaveActiveAllEqualBool", "b:b", 0, ast.OpSubgroupAllEqual, nil},
	{"WaveActiveAllTrue", "b:b", 0, ast.OpSubgroupAll, nil},
	{"WaveActiveAnyTrue", "b:b", 0, ast.OpSubgroupAny, nil},
	{"WaveActiveBallot", "q:b", 0, ast.OpSubgroupBallot, nil},
	{"WaveActiveBitAnd", "V:V", integers, ast.OpSubgroupAnd, nil},
	{"WaveActiveBitOr", "V:V", integers, ast.OpSubgroupOr, nil},
	{"WaveActiveBitXor", "V:V", integers, ast.OpSubgroupXor, nil},
	{"WaveActiveCountBits", "u:b", 0, ast.OpSubgroupBallotBitCount, (*parser).lowerCountLanes},
	{"WaveActiveMax", "T:T", numbers, ast.OpSubgroupMax, nil},
	{"WaveActiveMin", "T:T", numbers, ast.OpSubgroupMin, nil},
	{"WaveActiveProduct", "T:T", numbers, ast.OpSubgroupMul, nil},
	{"WaveActiveSum", "T:T", numbers, ast.OpSubgroupAdd, nil},
	{"WaveGetLaneCount", "u:", 0, 0, (*parser).lowerSystemValue},
	{"WaveGetLaneIndex", "u:", 0, 0, (*parser).lowerSystemValue},
	{"WaveIsFirstLane", "b:", 0, ast.OpSubgroupElect, nil},
	{"WavePrefixCountBits", "u:b", 0, ast.OpSubgroupBallotExclusiveBitCount, (*parser).lowerCountLanes},
	{"WavePrefixProduct", "T:T", numbers, ast.OpSubgroupExclusiveMul, nil},
	{"WavePrefixSum", "T:T", numbers, ast.OpSubgroupExclusiveAdd, nil},
	{"WaveReadLaneAt", "T:Tu", numbers | bools, ast.OpSubgroupShuffle, nil},
	{"WaveReadLaneFirst", "T:T", numbers | bools, ast.OpSubgroupBroadcastFirst, nil},

	{"AcceptHitAndEndSearch", "v:", 0, ast.OpTerminateRay, (*parser).lowerEndAnyHit},
	{"CallShader", "*", 0, 0, (*parser).lowerCallShader},
	{"IgnoreHit", "v:", 0, ast.OpIgnoreIntersection, (*parser).lowerEndAnyHit},
	{"ReportHit", "*", 0, 0, (*parser).lowerReportHit},
	{"TraceRay", "*", 0, 0, (*parser).lowerTraceRay},
}

func lookupIntrinsic(name string) *intrinsic {
	for i := range intrinsics {
		if intrinsics[i].name == name {
			return &intrinsics[i]
		}
	}
	if lookupSystemValue(name) != nil {
		return &intrinsic{name: name, signature: "v:", lower: (*parser).lowerSystemValue}
	}
	return nil
}

func intrinsicNames(yield func(string) bool) {
	for i := range intrinsics {
		if !yield(intrinsics[i].name) {
			return
		}
	}
}

// unsupportedIntrinsic says why an intrinsic of HLSL is not in the table, or nothing if name is none.
func unsupportedIntrinsic(name string) string {
	switch {
	case name == "abort" || name == "errorf" || name == "noise" || strings.HasPrefix(name, "GetRenderTargetSample"):
		return "Vulkan has nothing like it"
	case strings.HasPrefix(name, "Process") && strings.Contains(name, "TessFactors"):
		return "compute the tessellation factors in the shader"
	case strings.HasPrefix(name, "tex1D"), strings.HasPrefix(name, "tex2D"), strings.HasPrefix(name, "tex3D"), strings.HasPrefix(name, "texCUBE"):
		return "use a texture object and its Sample methods"
	case name == "DispatchMesh" || name == "SetMeshOutputCounts":
		return "mesh and amplification shaders must be written in GLSL"
	}
	return ""
}
