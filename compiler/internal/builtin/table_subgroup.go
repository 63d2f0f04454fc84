package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
)

const (
	anyKind = numbers | boolean
	bitwise = integers | boolean

	withLane      = "T(T, uint)"
	withPartition = "T(T, uvec4)"
)

var subgroupFunctions = []functionGroup{
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.KHR_shader_subgroup_basic}}, allKinds: true, families: []family{
		{"subgroupBarrier", ast.OpSubgroupBarrier, plain, "void()"},
		{"subgroupMemoryBarrier", ast.OpSubgroupMemoryBarrier, plain, "void()"},
		{"subgroupMemoryBarrierBuffer", ast.OpSubgroupMemoryBarrierBuffer, plain, "void()"},
		{"subgroupMemoryBarrierImage", ast.OpSubgroupMemoryBarrierImage, plain, "void()"},
		{"subgroupElect", ast.OpSubgroupElect, plain, "bool()"},
	}},
	{when: availability{es: 310, desktop: 140, stages: workgroups, extensions: []ext.ID{ext.KHR_shader_subgroup_basic}}, allKinds: true, families: []family{
		{"subgroupMemoryBarrierShared", ast.OpSubgroupMemoryBarrierShared, plain, "void()"},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.KHR_shader_subgroup_vote}}, allKinds: true, families: []family{
		{"subgroupAll", ast.OpSubgroupAll, plain, "bool(bool)"},
		{"subgroupAny", ast.OpSubgroupAny, plain, "bool(bool)"},
		{"subgroupQuadAll", ast.OpSubgroupQuadAll, plain, "bool(bool)"},
		{"subgroupQuadAny", ast.OpSubgroupQuadAny, plain, "bool(bool)"},
		{"subgroupAllEqual", ast.OpSubgroupAllEqual, anyKind, "bool(T)"},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.KHR_shader_subgroup_ballot}}, allKinds: true, families: []family{
		{"subgroupBroadcast", ast.OpSubgroupBroadcast, anyKind, withLane},
		{"subgroupBroadcastFirst", ast.OpSubgroupBroadcastFirst, anyKind, unary},
		{"subgroupBallot", ast.OpSubgroupBallot, plain, "uvec4(bool)"},
		{"subgroupInverseBallot", ast.OpSubgroupInverseBallot, plain, "bool(uvec4)"},
		{"subgroupBallotBitExtract", ast.OpSubgroupBallotBitExtract, plain, "bool(uvec4, uint)"},
		{"subgroupBallotBitCount", ast.OpSubgroupBallotBitCount, plain, "uint(uvec4)"},
		{"subgroupBallotInclusiveBitCount", ast.OpSubgroupBallotInclusiveBitCount, plain, "uint(uvec4)"},
		{"subgroupBallotExclusiveBitCount", ast.OpSubgroupBallotExclusiveBitCount, plain, "uint(uvec4)"},
		{"subgroupBallotFindLSB", ast.OpSubgroupBallotFindLSB, plain, "uint(uvec4)"},
		{"subgroupBallotFindMSB", ast.OpSubgroupBallotFindMSB, plain, "uint(uvec4)"},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.KHR_shader_subgroup_shuffle}}, allKinds: true, families: []family{
		{"subgroupShuffle", ast.OpSubgroupShuffle, anyKind, withLane},
		{"subgroupShuffleXor", ast.OpSubgroupShuffleXor, anyKind, withLane},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.KHR_shader_subgroup_shuffle_relative}}, allKinds: true, families: []family{
		{"subgroupShuffleUp", ast.OpSubgroupShuffleUp, anyKind, withLane},
		{"subgroupShuffleDown", ast.OpSubgroupShuffleDown, anyKind, withLane},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.KHR_shader_subgroup_rotate}}, allKinds: true, families: []family{
		{"subgroupRotate", ast.OpSubgroupRotate, anyKind, withLane},
		{"subgroupClusteredRotate", ast.OpSubgroupClusteredRotate, anyKind, "T(T, uint, uint)"},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.KHR_shader_subgroup_arithmetic}}, allKinds: true, families: []family{
		{"subgroupAdd", ast.OpSubgroupAdd, numbers, unary},
		{"subgroupMul", ast.OpSubgroupMul, numbers, unary},
		{"subgroupMin", ast.OpSubgroupMin, numbers, unary},
		{"subgroupMax", ast.OpSubgroupMax, numbers, unary},
		{"subgroupAnd", ast.OpSubgroupAnd, bitwise, unary},
		{"subgroupOr", ast.OpSubgroupOr, bitwise, unary},
		{"subgroupXor", ast.OpSubgroupXor, bitwise, unary},
		{"subgroupInclusiveAdd", ast.OpSubgroupInclusiveAdd, numbers, unary},
		{"subgroupInclusiveMul", ast.OpSubgroupInclusiveMul, numbers, unary},
		{"subgroupInclusiveMin", ast.OpSubgroupInclusiveMin, numbers, unary},
		{"subgroupInclusiveMax", ast.OpSubgroupInclusiveMax, numbers, unary},
		{"subgroupInclusiveAnd", ast.OpSubgroupInclusiveAnd, bitwise, unary},
		{"subgroupInclusiveOr", ast.OpSubgroupInclusiveOr, bitwise, unary},
		{"subgroupInclusiveXor", ast.OpSubgroupInclusiveXor, bitwise, unary},
		{"subgroupExclusiveAdd", ast.OpSubgroupExclusiveAdd, numbers, unary},
		{"subgroupExclusiveMul", ast.OpSubgroupExclusiveMul, numbers, unary},
		{"subgroupExclusiveMin", ast.OpSubgroupExclusiveMin, numbers, unary},
		{"subgroupExclusiveMax", ast.OpSubgroupExclusiveMax, numbers, unary},
		{"subgroupExclusiveAnd", ast.OpSubgroupExclusiveAnd, bitwise, unary},
		{"subgroupExclusiveOr", ast.OpSubgroupExclusiveOr, bitwise, unary},
		{"subgroupExclusiveXor", ast.OpSubgroupExclusiveXor, bitwise, unary},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.KHR_shader_subgroup_clustered}}, allKinds: true, families: []family{
		{"subgroupClusteredAdd", ast.OpSubgroupClusteredAdd, numbers, withLane},
		{"subgroupClusteredMul", ast.OpSubgroupClusteredMul, numbers, withLane},
		{"subgroupClusteredMin", ast.OpSubgroupClusteredMin, numbers, withLane},
		{"subgroupClusteredMax", ast.OpSubgroupClusteredMax, numbers, withLane},
		{"subgroupClusteredAnd", ast.OpSubgroupClusteredAnd, bitwise, withLane},
		{"subgroupClusteredOr", ast.OpSubgroupClusteredOr, bitwise, withLane},
		{"subgroupClusteredXor", ast.OpSubgroupClusteredXor, bitwise, withLane},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.KHR_shader_subgroup_quad}}, allKinds: true, families: []family{
		{"subgroupQuadBroadcast", ast.OpSubgroupQuadBroadcast, anyKind, withLane},
		{"subgroupQuadSwapHorizontal", ast.OpSubgroupQuadSwapHorizontal, anyKind, unary},
		{"subgroupQuadSwapVertical", ast.OpSubgroupQuadSwapVertical, anyKind, unary},
		{"subgroupQuadSwapDiagonal", ast.OpSubgroupQuadSwapDiagonal, anyKind, unary},
	}},
	{when: availability{es: 310, desktop: 140, laxES: true, extensions: []ext.ID{ext.NV_shader_subgroup_partitioned}}, allKinds: true, families: []family{
		{"subgroupPartitionNV", ast.OpSubgroupPartition, anyKind, "uvec4(T)"},
		{"subgroupPartitionedAddNV", ast.OpSubgroupPartitionedAdd, numbers, withPartition},
		{"subgroupPartitionedMulNV", ast.OpSubgroupPartitionedMul, numbers, withPartition},
		{"subgroupPartitionedMinNV", ast.OpSubgroupPartitionedMin, numbers, withPartition},
		{"subgroupPartitionedMaxNV", ast.OpSubgroupPartitionedMax, numbers, withPartition},
		{"subgroupPartitionedAndNV", ast.OpSubgroupPartitionedAnd, bitwise, withPartition},
		{"subgroupPartitionedOrNV", ast.OpSubgroupPartitionedOr, bitwise, withPartition},
		{"subgroupPartitionedXorNV", ast.OpSubgroupPartitionedXor, bitwise, withPartition},
		{"subgroupPartitionedInclusiveAddNV", ast.OpSubgroupPartitionedInclusiveAdd, numbers, withPartition},
		{"subgroupPartitionedInclusiveMulNV", ast.OpSubgroupPartitionedInclusiveMul, numbers, withPartition},
		{"subgroupPartitionedInclusiveMinNV", ast.OpSubgroupPartitionedInclusiveMin, numbers, withPartition},
		{"subgroupPartitionedInclusiveMaxNV", ast.OpSubgroupPartitionedInclusiveMax, numbers, withPartition},
		{"subgroupPartitionedInclusiveAndNV", ast.OpSubgroupPartitionedInclusiveAnd, bitwise, withPartition},
		{"subgroupPartitionedInclusiveOrNV", ast.OpSubgroupPartitionedInclusiveOr, bitwise, withPartition},
		{"subgroupPartitionedInclusiveXorNV", ast.OpSubgroupPartitionedInclusiveXor, bitwise, withPartition},
		{"subgroupPartitionedExclusiveAddNV", ast.OpSubgroupPartitionedExclusiveAdd, numbers, withPartition},
		{"subgroupPartitionedExclusiveMulNV", ast.OpSubgroupPartitionedExclusiveMul, numbers, withPartition},
		{"subgroupPartitionedExclusiveMinNV", ast.OpSubgroupPartitionedExclusiveMin, numbers, withPartition},
		{"subgroupPartitionedExclusiveMaxNV", ast.OpSubgroupPartitionedExclusiveMax, numbers, withPartition},
		{"subgroupPartitionedExclusiveAndNV", ast.OpSubgroupPartitionedExclusiveAnd, bitwise, withPartition},
		{"subgroupPartitionedExclusiveOrNV", ast.OpSubgroupPartitionedExclusiveOr, bitwise, withPartition},
		{"subgroupPartitionedExclusiveXorNV", ast.OpSubgroupPartitionedExclusiveXor, bitwise, withPartition},
	}},

	{when: availability{desktop: 460}, families: []family{
		{"anyInvocation", ast.OpAnyInvocation, plain, "bool(bool)"},
		{"allInvocations", ast.OpAllInvocations, plain, "bool(bool)"},
		{"allInvocationsEqual", ast.OpAllInvocationsEqual, plain, "bool(bool)"},
	}},
	{when: availability{desktop: 430, extensions: []ext.ID{ext.ARB_shader_group_vote}}, families: []family{
		{"anyInvocationARB", ast.OpAnyInvocation, plain, "bool(bool)"},
		{"allInvocationsARB", ast.OpAllInvocations, plain, "bool(bool)"},
		{"allInvocationsEqualARB", ast.OpAllInvocationsEqual, plain, "bool(bool)"},
	}},
	{when: availability{desktop: 150, extensions: []ext.ID{ext.NV_gpu_shader5}}, families: []family{
		{"anyThreadNV", ast.OpAnyInvocation, plain, "bool(bool)"},
		{"allThreadsNV", ast.OpAllInvocations, plain, "bool(bool)"},
		{"allThreadsEqualNV", ast.OpAllInvocationsEqual, plain, "bool(bool)"},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.ARB_shader_ballot}}, families: []family{
		{"ballotARB", ast.OpBallot, plain, "uint64_t(bool)"},
		{"readInvocationARB", ast.OpReadInvocation, f32 | ints32, withLane},
		{"readFirstInvocationARB", ast.OpReadFirstInvocation, f32 | ints32, unary},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.AMD_shader_ballot}}, families: []family{
		{"minInvocationsAMD", ast.OpMinInvocations, numbers &^ ints8, unary},
		{"maxInvocationsAMD", ast.OpMaxInvocations, numbers &^ ints8, unary},
		{"addInvocationsAMD", ast.OpAddInvocations, numbers &^ ints8, unary},
		{"minInvocationsInclusiveScanAMD", ast.OpMinInvocationsInclusiveScan, numbers &^ ints8, unary},
		{"maxInvocationsInclusiveScanAMD", ast.OpMaxInvocationsInclusiveScan, numbers &^ ints8, unary},
		{"addInvocationsInclusiveScanAMD", ast.OpAddInvocationsInclusiveScan, numbers &^ ints8, unary},
		{"minInvocationsExclusiveScanAMD", ast.OpMinInvocationsExclusiveScan, numbers &^ ints8, unary},
		{"maxInvocationsExclusiveScanAMD", ast.OpMaxInvocationsExclusiveScan, numbers &^ ints8, unary},
		{"addInvocationsExclusiveScanAMD", ast.OpAddInvocationsExclusiveScan, numbers &^ ints8, unary},
		{"minInvocationsNonUniformAMD", ast.OpMinInvocationsNonUniform, numbers &^ ints8, unary},
		{"maxInvocationsNonUniformAMD", ast.OpMaxInvocationsNonUniform, numbers &^ ints8, unary},
		{"addInvocationsNonUniformAMD", ast.OpAddInvocationsNonUniform, numbers &^ ints8, unary},
		{"minInvocationsInclusiveScanNonUniformAMD", ast.OpMinInvocationsInclusiveScanNonUniform, numbers &^ ints8, unary},
		{"maxInvocationsInclusiveScanNonUniformAMD", ast.OpMaxInvocationsInclusiveScanNonUniform, numbers &^ ints8, unary},
		{"addInvocationsInclusiveScanNonUniformAMD", ast.OpAddInvocationsInclusiveScanNonUniform, numbers &^ ints8, unary},
		{"minInvocationsExclusiveScanNonUniformAMD", ast.OpMinInvocationsExclusiveScanNonUniform, numbers &^ ints8, unary},
		{"maxInvocationsExclusiveScanNonUniformAMD", ast.OpMaxInvocationsExclusiveScanNonUniform, numbers &^ ints8, unary},
		{"addInvocationsExclusiveScanNonUniformAMD", ast.OpAddInvocationsExclusiveScanNonUniform, numbers &^ ints8, unary},
		{"swizzleInvocationsAMD", ast.OpSwizzleInvocations, f32 | ints32, "T(T, uvec4)"},
		{"swizzleInvocationsMaskedAMD", ast.OpSwizzleInvocationsMasked, f32 | ints32, "T(T, uvec3)"},
		{"writeInvocationAMD", ast.OpWriteInvocation, f32 | ints32, "T(T, T, uint)"},
		{"mbcntAMD", ast.OpMbcnt, plain, "uint(uint64_t)"},
	}},
}
