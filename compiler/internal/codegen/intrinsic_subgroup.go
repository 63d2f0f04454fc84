package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// noGroupOperation marks an instruction that takes none.
const noGroupOperation = ^spirv.GroupOperation(0)

// A subgroupRow describes a subgroup function that is not arithmetic.
type subgroupRow struct {
	op         spirv.Op
	capability spirv.Capability
}

var subgroupInstructions = [ast.OpSubgroupAdd]subgroupRow{
	ast.OpSubgroupElect:                   {spirv.OpGroupNonUniformElect, spirv.CapabilityGroupNonUniform},
	ast.OpSubgroupAll:                     {spirv.OpGroupNonUniformAll, spirv.CapabilityGroupNonUniformVote},
	ast.OpSubgroupAny:                     {spirv.OpGroupNonUniformAny, spirv.CapabilityGroupNonUniformVote},
	ast.OpSubgroupAllEqual:                {spirv.OpGroupNonUniformAllEqual, spirv.CapabilityGroupNonUniformVote},
	ast.OpSubgroupBroadcast:               {spirv.OpGroupNonUniformBroadcast, spirv.CapabilityGroupNonUniformBallot},
	ast.OpSubgroupBroadcastFirst:          {spirv.OpGroupNonUniformBroadcastFirst, spirv.CapabilityGroupNonUniformBallot},
	ast.OpSubgroupBallot:                  {spirv.OpGroupNonUniformBallot, spirv.CapabilityGroupNonUniformBallot},
	ast.OpSubgroupInverseBallot:           {spirv.OpGroupNonUniformInverseBallot, spirv.CapabilityGroupNonUniformBallot},
	ast.OpSubgroupBallotBitExtract:        {spirv.OpGroupNonUniformBallotBitExtract, spirv.CapabilityGroupNonUniformBallot},
	ast.OpSubgroupBallotBitCount:          {spirv.OpGroupNonUniformBallotBitCount, spirv.CapabilityGroupNonUniformBallot},
	ast.OpSubgroupBallotInclusiveBitCount: {spirv.OpGroupNonUniformBallotBitCount, spirv.CapabilityGroupNonUniformBallot},
	ast.OpSubgroupBallotExclusiveBitCount: {spirv.OpGroupNonUniformBallotBitCount, spirv.CapabilityGroupNonUniformBallot},
	ast.OpSubgroupBallotFindLSB:           {spirv.OpGroupNonUniformBallotFindLSB, spirv.CapabilityGroupNonUniformBallot},
	ast.OpSubgroupBallotFindMSB:           {spirv.OpGroupNonUniformBallotFindMSB, spirv.CapabilityGroupNonUniformBallot},
	ast.OpSubgroupShuffle:                 {spirv.OpGroupNonUniformShuffle, spirv.CapabilityGroupNonUniformShuffle},
	ast.OpSubgroupShuffleXor:              {spirv.OpGroupNonUniformShuffleXor, spirv.CapabilityGroupNonUniformShuffle},
	ast.OpSubgroupShuffleUp:               {spirv.OpGroupNonUniformShuffleUp, spirv.CapabilityGroupNonUniformShuffleRelative},
	ast.OpSubgroupShuffleDown:             {spirv.OpGroupNonUniformShuffleDown, spirv.CapabilityGroupNonUniformShuffleRelative},
	ast.OpSubgroupRotate:                  {spirv.OpGroupNonUniformRotateKHR, spirv.CapabilityGroupNonUniformRotateKHR},
	ast.OpSubgroupClusteredRotate:         {spirv.OpGroupNonUniformRotateKHR, spirv.CapabilityGroupNonUniformRotateKHR},
	ast.OpSubgroupQuadBroadcast:           {spirv.OpGroupNonUniformQuadBroadcast, spirv.CapabilityGroupNonUniformQuad},
	ast.OpSubgroupQuadSwapHorizontal:      {spirv.OpGroupNonUniformQuadSwap, spirv.CapabilityGroupNonUniformQuad},
	ast.OpSubgroupQuadSwapVertical:        {spirv.OpGroupNonUniformQuadSwap, spirv.CapabilityGroupNonUniformQuad},
	ast.OpSubgroupQuadSwapDiagonal:        {spirv.OpGroupNonUniformQuadSwap, spirv.CapabilityGroupNonUniformQuad},
	ast.OpSubgroupQuadAll:                 {spirv.OpGroupNonUniformQuadAllKHR, spirv.CapabilityQuadControlKHR},
	ast.OpSubgroupQuadAny:                 {spirv.OpGroupNonUniformQuadAnyKHR, spirv.CapabilityQuadControlKHR},
	ast.OpSubgroupPartition:               {spirv.OpGroupNonUniformPartitionNV, spirv.CapabilityGroupNonUniformPartitionedNV},
}

// The ops of subgroup arithmetic run through these operations for each of these groupings.
var (
	subgroupArithmetic = [...]classRow{
		{spirv.OpGroupNonUniformFAdd, spirv.OpGroupNonUniformIAdd, spirv.OpGroupNonUniformIAdd, spirv.OpGroupNonUniformIAdd},
		{spirv.OpGroupNonUniformFMul, spirv.OpGroupNonUniformIMul, spirv.OpGroupNonUniformIMul, spirv.OpGroupNonUniformIMul},
		{spirv.OpGroupNonUniformFMin, spirv.OpGroupNonUniformSMin, spirv.OpGroupNonUniformUMin, spirv.OpGroupNonUniformSMin},
		{spirv.OpGroupNonUniformFMax, spirv.OpGroupNonUniformSMax, spirv.OpGroupNonUniformUMax, spirv.OpGroupNonUniformSMax},
		{0, spirv.OpGroupNonUniformBitwiseAnd, spirv.OpGroupNonUniformBitwiseAnd, spirv.OpGroupNonUniformLogicalAnd},
		{0, spirv.OpGroupNonUniformBitwiseOr, spirv.OpGroupNonUniformBitwiseOr, spirv.OpGroupNonUniformLogicalOr},
		{0, spirv.OpGroupNonUniformBitwiseXor, spirv.OpGroupNonUniformBitwiseXor, spirv.OpGroupNonUniformLogicalXor},
	}
	subgroupGroupings = [...]struct {
		operation  spirv.GroupOperation
		capability spirv.Capability
	}{
		{spirv.GroupOperationReduce, spirv.CapabilityGroupNonUniformArithmetic},
		{spirv.GroupOperationInclusiveScan, spirv.CapabilityGroupNonUniformArithmetic},
		{spirv.GroupOperationExclusiveScan, spirv.CapabilityGroupNonUniformArithmetic},
		{spirv.GroupOperationClusteredReduce, spirv.CapabilityGroupNonUniformClustered},
		{spirv.GroupOperationPartitionedReduceNV, spirv.CapabilityGroupNonUniformPartitionedNV},
		{spirv.GroupOperationPartitionedInclusiveScanNV, spirv.CapabilityGroupNonUniformPartitionedNV},
		{spirv.GroupOperationPartitionedExclusiveScanNV, spirv.CapabilityGroupNonUniformPartitionedNV},
	}
)

func describeSubgroup(n *ast.Node) (subgroupRow, spirv.GroupOperation) {
	switch {
	case n.Op >= ast.OpSubgroupAdd:
		i, count := int(n.Op-ast.OpSubgroupAdd), len(subgroupArithmetic)
		grouping := subgroupGroupings[i/count]
		return subgroupRow{subgroupArithmetic[i%count].pick(n.Args[0].Type.Kind), grouping.capability}, grouping.operation
	case n.Op >= ast.OpSubgroupBallotBitCount && n.Op <= ast.OpSubgroupBallotExclusiveBitCount:
		return subgroupInstructions[n.Op], subgroupGroupings[n.Op-ast.OpSubgroupBallotBitCount].operation
	default:
		return subgroupInstructions[n.Op], noGroupOperation
	}
}

func (g *generator) subgroup(n *ast.Node) id {
	args := g.appendValues(make([]id, 0, 3), n.Args)
	row, operation := describeSubgroup(n)
	switch row.capability {
	case spirv.CapabilityGroupNonUniformPartitionedNV:
		g.feature(row.capability, "SPV_NV_shader_subgroup_partitioned")
	case spirv.CapabilityGroupNonUniformRotateKHR:
		g.feature(row.capability, "SPV_KHR_subgroup_rotate")
	case spirv.CapabilityQuadControlKHR:
		g.feature(row.capability, "SPV_KHR_quad_control")
		g.capability(spirv.CapabilityGroupNonUniform, spirv.CapabilityGroupNonUniformVote)
	default:
		g.capability(spirv.CapabilityGroupNonUniform, row.capability)
	}
	operands := make([]id, 0, 5)
	if n.Op < ast.OpSubgroupQuadAll || n.Op > ast.OpSubgroupPartition {
		operands = append(operands, g.uintConst(uint32(spirv.ScopeSubgroup)))
	}
	if operation != noGroupOperation {
		operands = append(operands, uint32(operation))
	}
	operands = append(operands, args...)
	if row.op == spirv.OpGroupNonUniformQuadSwap {
		operands = append(operands, g.uintConst(uint32(n.Op-ast.OpSubgroupQuadSwapHorizontal)))
	}
	x := g.op(row.op, g.nodeType(n), operands...)
	if n.Op == ast.OpSubgroupPartition {
		return g.decorated(x, n)
	}
	return x
}

// acrossInvocations translates the functions that came before subgroups.
func (g *generator) acrossInvocations(n *ast.Node) id {
	args, t := g.appendValues(make([]id, 0, 3), n.Args), g.nodeType(n)
	switch n.Op {
	case ast.OpAnyInvocation, ast.OpAllInvocations, ast.OpAllInvocationsEqual:
		g.feature(spirv.CapabilitySubgroupVoteKHR, "SPV_KHR_subgroup_vote")
		votes := [...]spirv.Op{spirv.OpSubgroupAnyKHR, spirv.OpSubgroupAllKHR, spirv.OpSubgroupAllEqualKHR}
		return g.op(votes[n.Op-ast.OpAnyInvocation], t, args...)
	case ast.OpBallot:
		g.feature(spirv.CapabilitySubgroupBallotKHR, "SPV_KHR_shader_ballot")
		word := g.scalarType(types.Uint)
		mask := g.op(spirv.OpSubgroupBallotKHR, g.vectorType(word, 4), args...)
		low, high := g.part(mask, 0), g.part(mask, 1)
		return g.op(spirv.OpBitcast, t, g.construct(g.vectorType(word, 2), low, high))
	case ast.OpReadInvocation, ast.OpReadFirstInvocation:
		g.feature(spirv.CapabilitySubgroupBallotKHR, "SPV_KHR_shader_ballot")
		op := choose(n.Op == ast.OpReadInvocation, spirv.OpSubgroupReadInvocationKHR, spirv.OpSubgroupFirstInvocationKHR)
		return g.byComponent(args[0], func(x id) id { return g.op(op, g.typeOf(x), append([]id{x}, args[1:]...)...) })
	case ast.OpSwizzleInvocations, ast.OpSwizzleInvocationsMasked, ast.OpWriteInvocation, ast.OpMbcnt:
		instruction := uint32(spirv.AMDShaderBallotSwizzleInvocationsAMD) + uint32(n.Op-ast.OpSwizzleInvocations)
		return g.intrinsicResult(g.ext(spirv.ImportAMDShaderBallot, instruction, t, args...), n)
	default:
		return g.groupArithmetic(n, args[0])
	}
}

// groupInstructions holds min, max and add, for uniform and for non-uniform control flow.
var groupInstructions = [2][3]classRow{{
	{float: spirv.OpGroupFMin, signed: spirv.OpGroupSMin, unsigned: spirv.OpGroupUMin},
	{float: spirv.OpGroupFMax, signed: spirv.OpGroupSMax, unsigned: spirv.OpGroupUMax},
	{float: spirv.OpGroupFAdd, signed: spirv.OpGroupIAdd, unsigned: spirv.OpGroupIAdd},
}, {
	{float: spirv.OpGroupFMinNonUniformAMD, signed: spirv.OpGroupSMinNonUniformAMD, unsigned: spirv.OpGroupUMinNonUniformAMD},
	{float: spirv.OpGroupFMaxNonUniformAMD, signed: spirv.OpGroupSMaxNonUniformAMD, unsigned: spirv.OpGroupUMaxNonUniformAMD},
	{float: spirv.OpGroupFAddNonUniformAMD, signed: spirv.OpGroupIAddNonUniformAMD, unsigned: spirv.OpGroupIAddNonUniformAMD},
}}

func (g *generator) groupArithmetic(n *ast.Node, value id) id {
	i := int(n.Op - ast.OpMinInvocations)
	op, operation := groupInstructions[i/9][i%3].pick(n.Type.Kind), subgroupGroupings[i/3%3].operation
	g.capability(spirv.CapabilityGroups)
	if n.Op >= ast.OpMinInvocationsNonUniform {
		g.extension(spirv.ImportAMDShaderBallot)
	}
	return g.byComponent(value, func(x id) id {
		return g.op(op, g.typeOf(x), g.uintConst(uint32(spirv.ScopeSubgroup)), uint32(operation), x)
	})
}

// byComponent applies an instruction that takes only scalars.
func (g *generator) byComponent(x id, apply func(scalar id) id) id {
	t := g.typeOf(x)
	if !g.isVector(t) {
		return apply(x)
	}
	parts := make([]id, g.count(t))
	for i := range parts {
		parts[i] = apply(g.part(x, i))
	}
	return g.construct(t, parts...)
}
