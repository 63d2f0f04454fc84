package lower

import (
	"strings"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An Intrinsic is a family of built-in functions.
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
type Intrinsic struct {
	name      string
	signature string
	kinds     kindSet
	op        ast.Op
	lower     func(*Program, *site) *ast.Node // nil if op is all there is to it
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
	case 'i':
		return types.IntType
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

func intrinsicList() []Intrinsic {
	return []Intrinsic{
		{"abs", "T:T", numbers, ast.OpAbs, (*Program).lowerAbs},
		{"acos", "T:T", floats, ast.OpAcos, nil},
		{"asin", "T:T", floats, ast.OpAsin, nil},
		{"atan", "T:T", floats, ast.OpAtan, nil},
		{"atan2", "T:TT", floats, ast.OpAtan, nil},
		{"ceil", "T:T", floats, ast.OpCeil, nil},
		{"clamp", "T:TTT", numbers, ast.OpClamp, (*Program).lowerBound},
		{"cos", "T:T", floats, ast.OpCos, nil},
		{"cosh", "T:T", floats, ast.OpCosh, nil},
		{"degrees", "T:T", floats, ast.OpDegrees, nil},
		{"exp", "T:T", floats, ast.OpExp, nil},
		{"exp2", "T:T", floats, ast.OpExp2, nil},
		{"floor", "T:T", floats, ast.OpFloor, nil},
		{"fma", "T:TTT", doubles, ast.OpFma, nil},
		{"fmod", "T:TT", floats, 0, (*Program).lowerFmod},
		{"frac", "T:T", floats, ast.OpFract, nil},
		{"frexp", "T:TO", 1 << types.Float, ast.OpFrexp, nil},
		{"isfinite", "B:T", floats | doubles, 0, (*Program).lowerIsFinite},
		{"isinf", "B:T", floats | doubles, ast.OpIsInf, nil},
		{"isnan", "B:T", floats | doubles, ast.OpIsNan, nil},
		{"ldexp", "T:TT", floats, 0, (*Program).lowerLdexp},
		{"lerp", "T:TTL", floats, ast.OpMix, nil},
		{"log", "T:T", floats, ast.OpLog, nil},
		{"log10", "T:T", floats, 0, (*Program).lowerLog10},
		{"log2", "T:T", floats, ast.OpLog2, nil},
		{"mad", "T:TTT", numbers, ast.OpFma, (*Program).lowerMad},
		{"max", "T:TT", numbers, ast.OpMax, (*Program).lowerBound},
		{"min", "T:TT", numbers, ast.OpMin, (*Program).lowerBound},
		{"modf", "T:TO", floats, ast.OpModf, nil},
		{"pow", "T:TT", floats, ast.OpPow, nil},
		{"radians", "T:T", floats, ast.OpRadians, nil},
		{"rcp", "T:T", floats | doubles, 0, (*Program).lowerRcp},
		{"round", "T:T", floats, ast.OpRoundEven, nil},
		{"rsqrt", "T:T", floats, ast.OpInverseSqrt, nil},
		{"saturate", "T:T", floats | doubles, ast.OpClamp, (*Program).lowerSaturate},
		{"sign", "T:T", numbers, ast.OpSign, (*Program).lowerSign},
		{"sin", "T:T", floats, ast.OpSin, nil},
		{"sincos", "*", floats, 0, (*Program).lowerSinCos},
		{"sinh", "T:T", floats, ast.OpSinh, nil},
		{"smoothstep", "T:TTT", floats, ast.OpSmoothStep, nil},
		{"sqrt", "T:T", floats, ast.OpSqrt, nil},
		{"step", "T:TT", floats, ast.OpStep, nil},
		{"tan", "T:T", floats, ast.OpTan, nil},
		{"tanh", "T:T", floats, ast.OpTanh, nil},
		{"trunc", "T:T", floats, ast.OpTrunc, nil},

		{"all", "*", bools, ast.OpAll, (*Program).lowerReduction},
		{"any", "*", bools, ast.OpAny, (*Program).lowerReduction},
		{"and", "*", 0, ast.OpLogicalAnd, (*Program).lowerOperator},
		{"or", "*", 0, ast.OpLogicalOr, (*Program).lowerOperator},
		{"select", "*", 0, 0, (*Program).lowerSelect},

		{"cross", "V:VV", floats, ast.OpCross, nil},
		{"determinant", "*", floats, ast.OpDeterminant, (*Program).lowerDeterminant},
		{"distance", "S:VV", floats, ast.OpDistance, nil},
		{"dot", "S:VV", numbers, ast.OpDot, nil},
		{"dst", "V:VV", floats, 0, (*Program).lowerDst},
		{"faceforward", "V:VVV", floats, ast.OpFaceForward, nil},
		{"length", "S:V", floats, ast.OpLength, nil},
		{"lit", "V:VVV", floats, 0, (*Program).lowerLit},
		{"mul", "*", numbers, 0, (*Program).lowerMul},
		{"normalize", "V:V", floats, ast.OpNormalize, nil},
		{"reflect", "V:VV", floats, ast.OpReflect, nil},
		{"refract", "V:VVS", floats, ast.OpRefract, nil},
		{"transpose", "*", 0, ast.OpTranspose, (*Program).lowerTranspose},

		{"asdouble", "T:TT", uints, 0, (*Program).lowerAsDouble},
		{"asfloat", "F:T", bits32, ast.OpIntBitsToFloat, (*Program).lowerAsFloat},
		{"asint", "I:T", bits32, ast.OpFloatBitsToInt, nil},
		{"asuint", "U:T", bits32, ast.OpFloatBitsToUint, nil},
		{"asfloat16", "T:T", bits16, ast.OpInt16BitsToFloat16, (*Program).lowerAs16},
		{"asint16", "T:T", bits16, ast.OpFloat16BitsToInt16, (*Program).lowerAs16},
		{"asuint16", "T:T", bits16, ast.OpFloat16BitsToUint16, (*Program).lowerAs16},
		{"countbits", "T:T", integers, ast.OpBitCount, (*Program).lowerBits},
		{"D3DCOLORtoUBYTE4", "c:c", 0, 0, (*Program).lowerColorToBytes},
		{"f16tof32", "F:T", uints, 0, (*Program).lowerHalfToFloat},
		{"f32tof16", "U:T", 1 << types.Float, 0, (*Program).lowerFloatToHalf},
		{"firstbithigh", "T:T", integers, ast.OpFindMSB, (*Program).lowerBits},
		{"firstbitlow", "T:T", integers, ast.OpFindLSB, (*Program).lowerBits},
		{"msad4", "q:upq", 0, 0, (*Program).lowerMsad4},
		{"reversebits", "T:T", integers, ast.OpBitfieldReverse, (*Program).lowerBits},

		{"AddUint64", "V:VV", uints, 0, (*Program).lowerAddUint64},
		{"dot2add", "f:VVf", floats, 0, (*Program).lowerDot2Add},
		{"dot4add_i8packed", "i:uui", 0, 0, (*Program).lowerDot4Add},
		{"dot4add_u8packed", "u:uuu", 0, 0, (*Program).lowerDot4Add},
		{"pack_clamp_s8", "u:V", words | shorts, 0, (*Program).lowerPack},
		{"pack_clamp_u8", "u:V", words | shorts, 0, (*Program).lowerPack},
		{"pack_s8", "u:V", words | shorts, 0, (*Program).lowerPack},
		{"pack_u8", "u:V", words | shorts, 0, (*Program).lowerPack},
		{"unpack_s8s16", "q:u", 0, 0, (*Program).lowerUnpack},
		{"unpack_s8s32", "q:u", 0, 0, (*Program).lowerUnpack},
		{"unpack_u8u16", "q:u", 0, 0, (*Program).lowerUnpack},
		{"unpack_u8u32", "q:u", 0, 0, (*Program).lowerUnpack},

		{"GetAttributeAtVertex", "*", 0, 0, (*Program).lowerAttributeAtVertex},
		{"IsHelperLane", "b:", 0, ast.OpIsHelperInvocation, (*Program).lowerIsHelperLane},
		{"clip", "*", 0, 0, (*Program).lowerClip},
		{"ddx", "T:T", floats, ast.OpDPdx, (*Program).lowerDerivative},
		{"ddx_coarse", "T:T", floats, ast.OpDPdxCoarse, (*Program).lowerDerivative},
		{"ddx_fine", "T:T", floats, ast.OpDPdxFine, (*Program).lowerDerivative},
		{"ddy", "T:T", floats, ast.OpDPdy, (*Program).lowerDerivative},
		{"ddy_coarse", "T:T", floats, ast.OpDPdyCoarse, (*Program).lowerDerivative},
		{"ddy_fine", "T:T", floats, ast.OpDPdyFine, (*Program).lowerDerivative},
		{"fwidth", "T:T", floats, ast.OpFwidth, (*Program).lowerDerivative},
		{"EvaluateAttributeAtCentroid", "T:T", floats, ast.OpInterpolateAtCentroid, nil},
		{"EvaluateAttributeCentroid", "T:T", floats, ast.OpInterpolateAtCentroid, nil},
		{"EvaluateAttributeAtSample", "T:Tu", floats, ast.OpInterpolateAtSample, nil},
		{"EvaluateAttributeSnapped", "T:To", floats, ast.OpInterpolateAtOffset, (*Program).lowerSnapped},

		{"AllMemoryBarrier", "v:", 0, ast.OpMemoryBarrier, nil},
		{"AllMemoryBarrierWithGroupSync", "v:", 0, ast.OpAllMemoryBarrierWithGroupSync, nil},
		{"DeviceMemoryBarrier", "v:", 0, ast.OpDeviceMemoryBarrier, nil},
		{"DeviceMemoryBarrierWithGroupSync", "v:", 0, ast.OpDeviceMemoryBarrierWithGroupSync, nil},
		{"GroupMemoryBarrier", "v:", 0, ast.OpWorkgroupMemoryBarrier, nil},
		{"GroupMemoryBarrierWithGroupSync", "v:", 0, ast.OpWorkgroupMemoryBarrierWithGroupSync, nil},

		{"Barrier", "*", 0, 0, (*Program).lowerBarrier},
		{"InterlockedAdd", "*", 0, ast.OpAtomicAdd, (*Program).lowerAtomic},
		{"InterlockedAnd", "*", 0, ast.OpAtomicAnd, (*Program).lowerAtomic},
		{"InterlockedCompareExchange", "*", 0, ast.OpAtomicCompSwap, (*Program).lowerAtomic},
		{"InterlockedCompareStore", "*", 0, ast.OpAtomicCompSwap, (*Program).lowerAtomic},
		{"InterlockedExchange", "*", 0, ast.OpAtomicExchange, (*Program).lowerAtomic},
		{"InterlockedMax", "*", 0, ast.OpAtomicMax, (*Program).lowerAtomic},
		{"InterlockedMin", "*", 0, ast.OpAtomicMin, (*Program).lowerAtomic},
		{"InterlockedOr", "*", 0, ast.OpAtomicOr, (*Program).lowerAtomic},
		{"InterlockedXor", "*", 0, ast.OpAtomicXor, (*Program).lowerAtomic},

		{"CheckAccessFullyMapped", "b:u", 0, ast.OpSparseTexelsResident, nil},
		{"NonUniformResourceIndex", "V:V", integers, ast.OpCopyObject, (*Program).lowerNonUniform},
		{"printf", "*", 0, ast.OpDebugPrintf, (*Program).lowerPrintf},

		{"QuadAll", "b:b", 0, ast.OpSubgroupQuadAll, (*Program).lowerQuadVote},
		{"QuadAny", "b:b", 0, ast.OpSubgroupQuadAny, (*Program).lowerQuadVote},
		{"QuadReadAcrossDiagonal", "T:T", numbers | bools, ast.OpSubgroupQuadSwapDiagonal, nil},
		{"QuadReadAcrossX", "T:T", numbers | bools, ast.OpSubgroupQuadSwapHorizontal, nil},
		{"QuadReadAcrossY", "T:T", numbers | bools, ast.OpSubgroupQuadSwapVertical, nil},
		{"QuadReadLaneAt", "T:Tu", numbers | bools, ast.OpSubgroupQuadBroadcast, nil},
		{"WaveActiveAllEqual", "B:T", numbers | bools, ast.OpSubgroupAllEqual, (*Program).lowerEachComponent},
		{"WaveActiveAllEqualBool", "b:b", 0, ast.OpSubgroupAllEqual, nil},
		{"WaveActiveAllTrue", "b:b", 0, ast.OpSubgroupAll, nil},
		{"WaveActiveAnyTrue", "b:b", 0, ast.OpSubgroupAny, nil},
		{"WaveActiveBallot", "q:b", 0, ast.OpSubgroupBallot, nil},
		{"WaveActiveBitAnd", "T:T", integers, ast.OpSubgroupAnd, nil},
		{"WaveActiveBitOr", "T:T", integers, ast.OpSubgroupOr, nil},
		{"WaveActiveBitXor", "T:T", integers, ast.OpSubgroupXor, nil},
		{"WaveActiveCountBits", "u:b", 0, ast.OpSubgroupBallotBitCount, (*Program).lowerCountLanes},
		{"WaveActiveMax", "T:T", numbers, ast.OpSubgroupMax, nil},
		{"WaveActiveMin", "T:T", numbers, ast.OpSubgroupMin, nil},
		{"WaveActiveProduct", "T:T", numbers, ast.OpSubgroupMul, nil},
		{"WaveActiveSum", "T:T", numbers, ast.OpSubgroupAdd, nil},
		{"WaveIsFirstLane", "b:", 0, ast.OpSubgroupElect, nil},
		{"WaveMatch", "q:T", numbers | bools, ast.OpSubgroupPartition, (*Program).lowerMatch},
		{"WaveMultiPrefixBitAnd", "T:Tq", integers, ast.OpSubgroupPartitionedExclusiveAnd, nil},
		{"WaveMultiPrefixBitOr", "T:Tq", integers, ast.OpSubgroupPartitionedExclusiveOr, nil},
		{"WaveMultiPrefixBitXor", "T:Tq", integers, ast.OpSubgroupPartitionedExclusiveXor, nil},
		{"WaveMultiPrefixCountBits", "u:bq", 0, ast.OpSubgroupPartitionedExclusiveAdd, (*Program).lowerMultiPrefixCount},
		{"WaveMultiPrefixProduct", "T:Tq", numbers, ast.OpSubgroupPartitionedExclusiveMul, nil},
		{"WaveMultiPrefixSum", "T:Tq", numbers, ast.OpSubgroupPartitionedExclusiveAdd, nil},
		{"WavePrefixCountBits", "u:b", 0, ast.OpSubgroupBallotExclusiveBitCount, (*Program).lowerCountLanes},
		{"WavePrefixProduct", "T:T", numbers, ast.OpSubgroupExclusiveMul, nil},
		{"WavePrefixSum", "T:T", numbers, ast.OpSubgroupExclusiveAdd, nil},
		{"WaveReadLaneAt", "T:Tu", numbers | bools, ast.OpSubgroupShuffle, nil},
		{"WaveReadLaneFirst", "T:T", numbers | bools, ast.OpSubgroupBroadcastFirst, nil},

		{"AcceptHitAndEndSearch", "v:", 0, ast.OpTerminateRay, (*Program).lowerEndAnyHit},
		{"CallShader", "*", 0, 0, (*Program).lowerCallShader},
		{"IgnoreHit", "v:", 0, ast.OpIgnoreIntersection, (*Program).lowerEndAnyHit},
		{"ReportHit", "*", 0, 0, (*Program).lowerReportHit},
		{"TraceRay", "*", 0, 0, (*Program).lowerTraceRay},

		{"DispatchMesh", "*", 0, 0, (*Program).lowerDispatchMesh},
		{"SetMeshOutputCounts", "v:uu", 0, 0, (*Program).lowerSetMeshOutputCounts},

		{"vk::RawBufferLoad", "*", 0, 0, (*Program).lowerRawAccess},
		{"vk::RawBufferStore", "*", 0, 0, (*Program).lowerRawAccess},
		{"vk::ReadClock", "u:u", 0, 0, (*Program).lowerReadClock},
		{"vk::ext_execution_mode", "*", 0, 0, (*Program).lowerExecutionMode},
		{"vk::ext_execution_mode_id", "*", 0, 0, (*Program).lowerExecutionMode},
		{"vk::reinterpret_pointer_cast", "*", 0, 0, (*Program).lowerPointerCast},
		{"vk::static_pointer_cast", "*", 0, 0, (*Program).lowerPointerCast},
	}
}

// intrinsics is filled on first use, since the functions in it lead back to it.
var intrinsics struct {
	sync.Once
	byName map[string]*Intrinsic
}

func IntrinsicsByName() map[string]*Intrinsic {
	intrinsics.Do(func() {
		list := intrinsicList()
		for _, value := range systemValues {
			list = append(list, Intrinsic{name: value.name, signature: "v:", lower: (*Program).lowerSystemValue})
		}
		intrinsics.byName = make(map[string]*Intrinsic, len(list))
		for i := range list {
			intrinsics.byName[list[i].name] = &list[i]
		}
	})
	return intrinsics.byName
}

func LookupIntrinsic(name string) *Intrinsic { return IntrinsicsByName()[name] }

// UnsupportedIntrinsic says why an intrinsic of HLSL is not in the table, or nothing if name is none.
func UnsupportedIntrinsic(name string) string {
	switch {
	case name == "abort" || name == "errorf" || name == "noise" || strings.HasPrefix(name, "GetRenderTargetSample"):
		return "Vulkan has nothing like it"
	case strings.HasPrefix(name, "Process") && strings.Contains(name, "TessFactors"):
		return "compute the tessellation factors in the shader"
	case strings.HasPrefix(name, "tex1D"), strings.HasPrefix(name, "tex2D"), strings.HasPrefix(name, "tex3D"), strings.HasPrefix(name, "texCUBE"):
		return "use a texture object and its Sample methods"
	case strings.HasSuffix(name, "FloatBitwise"):
		return "Vulkan compares only integers atomically; use a RWByteAddressBuffer"
	}
	return ""
}
