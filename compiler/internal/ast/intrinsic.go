package ast

// The built-in functions. Those that an operator also expresses, such as
// lessThan, not, mod and matrixCompMult, use the operator's Op.
const (
	// OpInstruction is a function that is one SPIR-V instruction, Func.Instruction.
	OpInstruction Op = FirstIntrinsic + iota

	// Angles and exponents.
	OpRadians
	OpDegrees
	OpSin
	OpCos
	OpTan
	OpAsin
	OpAcos
	OpAtan
	OpSinh
	OpCosh
	OpTanh
	OpAsinh
	OpAcosh
	OpAtanh
	OpPow
	OpExp
	OpLog
	OpExp2
	OpLog2
	OpSqrt
	OpInverseSqrt

	// Common functions. A scalar may meet a vector.
	OpAbs
	OpSign
	OpFloor
	OpTrunc
	OpRound
	OpRoundEven
	OpCeil
	OpFract
	OpModf
	OpMin
	OpMax
	OpClamp
	OpMix
	OpStep
	OpSmoothStep
	OpIsNan
	OpIsInf
	OpIsFinite
	OpFma
	OpFrexp
	OpLdexp
	OpMin3
	OpMax3
	OpMid3

	// Reinterpretation of bits.
	OpFloatBitsToInt
	OpFloatBitsToUint
	OpIntBitsToFloat
	OpUintBitsToFloat
	OpDoubleBitsToInt64
	OpDoubleBitsToUint64
	OpInt64BitsToDouble
	OpUint64BitsToDouble
	OpFloat16BitsToInt16
	OpFloat16BitsToUint16
	OpInt16BitsToFloat16
	OpUint16BitsToFloat16
	OpPackInt2x32
	OpUnpackInt2x32
	OpPackUint2x32
	OpUnpackUint2x32
	OpPackInt2x16
	OpUnpackInt2x16
	OpPackUint2x16
	OpUnpackUint2x16
	OpPackInt4x16
	OpUnpackInt4x16
	OpPackUint4x16
	OpUnpackUint4x16
	OpPackFloat2x16
	OpUnpackFloat2x16
	OpPack16
	OpPack32
	OpPack64
	OpUnpack8
	OpUnpack16
	OpUnpack32

	// Packing with conversion.
	OpPackSnorm2x16
	OpUnpackSnorm2x16
	OpPackUnorm2x16
	OpUnpackUnorm2x16
	OpPackHalf2x16
	OpUnpackHalf2x16
	OpPackSnorm4x8
	OpUnpackSnorm4x8
	OpPackUnorm4x8
	OpUnpackUnorm4x8
	OpPackDouble2x32
	OpUnpackDouble2x32

	// Vectors and matrices.
	OpLength
	OpDistance
	OpDot
	OpDotAccSat
	OpDotPacked
	OpDotPackedAccSat
	OpCross
	OpNormalize
	OpFaceForward
	OpReflect
	OpRefract
	OpOuterProduct
	OpDeterminant
	OpInverse
	OpTranspose
	OpAny
	OpAll
	OpFtransform
	OpNoise

	// Integers.
	OpAddCarry
	OpSubBorrow
	OpUMulExtended
	OpIMulExtended
	OpBitfieldExtract
	OpBitfieldInsert
	OpBitfieldReverse
	OpBitCount
	OpFindLSB
	OpFindMSB

	// Fragments.
	OpDPdx
	OpDPdy
	OpFwidth
	OpDPdxFine
	OpDPdyFine
	OpFwidthFine
	OpDPdxCoarse
	OpDPdyCoarse
	OpFwidthCoarse
	OpInterpolateAtCentroid
	OpInterpolateAtSample
	OpInterpolateAtOffset
	OpInterpolateAtVertex
	OpIsHelperInvocation

	// Primitives.
	OpEmitVertex
	OpEndPrimitive
	OpEmitStreamVertex
	OpEndStreamPrimitive
	OpEmitMeshTasks

	// Barriers. The first two may have scopes and semantics as operands.
	OpBarrier
	OpMemoryBarrier
	OpMemoryBarrierAtomicCounter
	OpMemoryBarrierBuffer
	OpMemoryBarrierImage
	OpMemoryBarrierShared
	OpGroupMemoryBarrier
	OpAllMemoryBarrierWithGroupSync
	OpDeviceMemoryBarrier
	OpDeviceMemoryBarrierWithGroupSync
	OpWorkgroupMemoryBarrier
	OpWorkgroupMemoryBarrierWithGroupSync
	OpSubgroupBarrier
	OpSubgroupMemoryBarrier
	OpSubgroupMemoryBarrierBuffer
	OpSubgroupMemoryBarrierImage
	OpSubgroupMemoryBarrierShared
	OpBarrierArrive
	OpBarrierWait

	// Atomics: memory, data, and perhaps scope and semantics.
	OpAtomicAdd
	OpAtomicMin
	OpAtomicMax
	OpAtomicAnd
	OpAtomicOr
	OpAtomicXor
	OpAtomicExchange
	OpAtomicCompSwap
	OpAtomicLoad
	OpAtomicStore
	OpAtomicCounterAdd
	OpAtomicCounterMin
	OpAtomicCounterMax
	OpAtomicCounterAnd
	OpAtomicCounterOr
	OpAtomicCounterXor
	OpAtomicCounterExchange
	OpAtomicCounterCompSwap
	OpAtomicCounterSubtract
	OpAtomicCounterIncrement
	OpAtomicCounterDecrement
	OpAtomicCounter

	// Subgroups.
	OpSubgroupElect
	OpSubgroupAll
	OpSubgroupAny
	OpSubgroupAllEqual
	OpSubgroupBroadcast
	OpSubgroupBroadcastFirst
	OpSubgroupBallot
	OpSubgroupInverseBallot
	OpSubgroupBallotBitExtract
	OpSubgroupBallotBitCount
	OpSubgroupBallotInclusiveBitCount
	OpSubgroupBallotExclusiveBitCount
	OpSubgroupBallotFindLSB
	OpSubgroupBallotFindMSB
	OpSubgroupShuffle
	OpSubgroupShuffleXor
	OpSubgroupShuffleUp
	OpSubgroupShuffleDown
	OpSubgroupRotate
	OpSubgroupClusteredRotate
	OpSubgroupQuadBroadcast
	OpSubgroupQuadSwapHorizontal
	OpSubgroupQuadSwapVertical
	OpSubgroupQuadSwapDiagonal
	OpSubgroupQuadAll
	OpSubgroupQuadAny
	OpSubgroupPartition

	// Subgroup arithmetic: seven operations in each of seven groupings.
	OpSubgroupAdd
	OpSubgroupMul
	OpSubgroupMin
	OpSubgroupMax
	OpSubgroupAnd
	OpSubgroupOr
	OpSubgroupXor
	OpSubgroupInclusiveAdd
	OpSubgroupInclusiveMul
	OpSubgroupInclusiveMin
	OpSubgroupInclusiveMax
	OpSubgroupInclusiveAnd
	OpSubgroupInclusiveOr
	OpSubgroupInclusiveXor
	OpSubgroupExclusiveAdd
	OpSubgroupExclusiveMul
	OpSubgroupExclusiveMin
	OpSubgroupExclusiveMax
	OpSubgroupExclusiveAnd
	OpSubgroupExclusiveOr
	OpSubgroupExclusiveXor
	OpSubgroupClusteredAdd
	OpSubgroupClusteredMul
	OpSubgroupClusteredMin
	OpSubgroupClusteredMax
	OpSubgroupClusteredAnd
	OpSubgroupClusteredOr
	OpSubgroupClusteredXor
	OpSubgroupPartitionedAdd
	OpSubgroupPartitionedMul
	OpSubgroupPartitionedMin
	OpSubgroupPartitionedMax
	OpSubgroupPartitionedAnd
	OpSubgroupPartitionedOr
	OpSubgroupPartitionedXor
	OpSubgroupPartitionedInclusiveAdd
	OpSubgroupPartitionedInclusiveMul
	OpSubgroupPartitionedInclusiveMin
	OpSubgroupPartitionedInclusiveMax
	OpSubgroupPartitionedInclusiveAnd
	OpSubgroupPartitionedInclusiveOr
	OpSubgroupPartitionedInclusiveXor
	OpSubgroupPartitionedExclusiveAdd
	OpSubgroupPartitionedExclusiveMul
	OpSubgroupPartitionedExclusiveMin
	OpSubgroupPartitionedExclusiveMax
	OpSubgroupPartitionedExclusiveAnd
	OpSubgroupPartitionedExclusiveOr
	OpSubgroupPartitionedExclusiveXor

	// The older functions across invocations.
	OpAnyInvocation
	OpAllInvocations
	OpAllInvocationsEqual
	OpBallot
	OpReadInvocation
	OpReadFirstInvocation
	OpMinInvocations
	OpMaxInvocations
	OpAddInvocations
	OpMinInvocationsInclusiveScan
	OpMaxInvocationsInclusiveScan
	OpAddInvocationsInclusiveScan
	OpMinInvocationsExclusiveScan
	OpMaxInvocationsExclusiveScan
	OpAddInvocationsExclusiveScan
	OpMinInvocationsNonUniform
	OpMaxInvocationsNonUniform
	OpAddInvocationsNonUniform
	OpMinInvocationsInclusiveScanNonUniform
	OpMaxInvocationsInclusiveScanNonUniform
	OpAddInvocationsInclusiveScanNonUniform
	OpMinInvocationsExclusiveScanNonUniform
	OpMaxInvocationsExclusiveScanNonUniform
	OpAddInvocationsExclusiveScanNonUniform
	OpSwizzleInvocations
	OpSwizzleInvocationsMasked
	OpWriteInvocation
	OpMbcnt

	// Queries of the image or sampler that is the first operand.
	OpImageQuerySize
	OpImageQuerySamples
	OpTextureQuerySize
	OpTextureQueryLod
	OpTextureQueryLevels
	OpTextureQuerySamples

	// Images: image, coordinate, the sample if it has several, and the rest.
	OpImageLoad
	OpImageStore
	OpImageLoadLod
	OpImageStoreLod
	OpSparseImageLoad
	OpSparseImageLoadLod
	OpSubpassLoad
	OpSubpassLoadMS
	OpColorAttachmentRead
	OpImageAtomicAdd
	OpImageAtomicMin
	OpImageAtomicMax
	OpImageAtomicAnd
	OpImageAtomicOr
	OpImageAtomicXor
	OpImageAtomicExchange
	OpImageAtomicCompSwap
	OpImageAtomicLoad
	OpImageAtomicStore

	// Texture access, with the operands in GLSL's order. See [Op.Sampling].
	OpTexture
	OpTextureProj
	OpTextureLod
	OpTextureOffset
	OpTextureFetch
	OpTextureFetchOffset
	OpTextureProjOffset
	OpTextureLodOffset
	OpTextureProjLod
	OpTextureProjLodOffset
	OpTextureGrad
	OpTextureGradOffset
	OpTextureProjGrad
	OpTextureProjGradOffset
	OpTextureGather
	OpTextureGatherOffset
	OpTextureGatherOffsets
	OpTextureClamp
	OpTextureOffsetClamp
	OpTextureGradClamp
	OpTextureGradOffsetClamp
	OpTextureGatherLod
	OpTextureGatherLodOffset
	OpTextureGatherLodOffsets
	OpSparseTexture
	OpSparseTextureLod
	OpSparseTextureOffset
	OpSparseTextureFetch
	OpSparseTextureFetchOffset
	OpSparseTextureLodOffset
	OpSparseTextureGrad
	OpSparseTextureGradOffset
	OpSparseTextureGather
	OpSparseTextureGatherOffset
	OpSparseTextureGatherOffsets
	OpSparseTextureClamp
	OpSparseTextureOffsetClamp
	OpSparseTextureGradClamp
	OpSparseTextureGradOffsetClamp
	OpSparseTextureGatherLod
	OpSparseTextureGatherLodOffset
	OpSparseTextureGatherLodOffsets
	OpFootprint
	OpFootprintClamp
	OpFootprintLod
	OpFootprintGrad
	OpFootprintGradClamp
	OpGather4x1
	OpGatherD
	OpGatherH2
	OpGatherV2
	OpGather4x1Offset
	OpGatherDOffset
	OpGatherH2Offset
	OpGatherV2Offset

	// Others.
	OpSparseTexelsResident
	OpFragmentMaskFetch
	OpFragmentFetch
	OpCubeFaceIndex
	OpCubeFaceCoord
	OpTime
	OpReadClockSubgroup
	OpReadClockDevice
	OpDebugPrintf
	OpAbort
	OpBitcastExtract

	OpCount
)
