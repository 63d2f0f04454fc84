package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

var atomicInstructions = [...]struct{ signed, unsigned, float spirv.Op }{
	{spirv.OpAtomicIAdd, spirv.OpAtomicIAdd, spirv.OpAtomicFAddEXT},
	{spirv.OpAtomicSMin, spirv.OpAtomicUMin, spirv.OpAtomicFMinEXT},
	{spirv.OpAtomicSMax, spirv.OpAtomicUMax, spirv.OpAtomicFMaxEXT},
	{signed: spirv.OpAtomicAnd},
	{signed: spirv.OpAtomicOr},
	{signed: spirv.OpAtomicXor},
	{signed: spirv.OpAtomicExchange},
	{signed: spirv.OpAtomicCompareExchange},
	{signed: spirv.OpAtomicLoad},
	{signed: spirv.OpAtomicStore},
}

// atomicInstruction returns the instruction of an atomic on memory, on a texel
// or on a counter. The three lists of ops start alike, in the order of the table.
func atomicInstruction(op ast.Op, k types.Kind) spirv.Op {
	switch {
	case op == ast.OpAtomicCounterSubtract:
		return spirv.OpAtomicISub
	case op == ast.OpAtomicCounterIncrement:
		return spirv.OpAtomicIIncrement
	case op == ast.OpAtomicCounterDecrement:
		return spirv.OpAtomicIDecrement
	case op == ast.OpAtomicCounter:
		return spirv.OpAtomicLoad
	case op.IsAtomicCounter():
		op -= ast.OpAtomicCounterAdd
	case op.IsImageAtomic():
		op -= ast.OpImageAtomicAdd
	default:
		op -= ast.OpAtomicAdd
	}
	switch row := atomicInstructions[op]; {
	case row.float == 0 || k.IsSigned():
		return row.signed
	case k.IsFloat():
		return row.float
	default:
		return row.unsigned
	}
}

func (g *generator) atomic(n *ast.Node) id {
	place := g.access(n.Args[0])
	pointer := g.pointer(&place)
	if n.Op.IsAtomicCounter() && len(n.Args) > 1 && g.unit.Target.Client != ast.Vulkan {
		g.feature(spirv.CapabilityAtomicStorageOps, "SPV_KHR_shader_atomic_counter_ops")
	}
	x := g.atomicAt(n, pointer, place.flags|memoryFlags(n.Args[0].Qual), g.appendValues(make([]id, 0, 8), n.Args[1:]))
	if n.Op == ast.OpAtomicCounterDecrement { // which returns the new value
		x = g.op(spirv.OpISub, g.typeOf(x), x, g.intConst(1))
	}
	return x
}

// atomicAt applies n to memory. Args holds its data, and then perhaps a scope and pairs of semantics.
func (g *generator) atomicAt(n *ast.Node, pointer id, flags types.Flags, args []id) id {
	t := g.elemType(g.typeOf(pointer))
	op, data, pairs := atomicInstruction(n.Op, g.kindOf(t)), 1, 1
	switch op {
	case spirv.OpAtomicLoad, spirv.OpAtomicIIncrement, spirv.OpAtomicIDecrement:
		data = 0
	case spirv.OpAtomicCompareExchange:
		data, pairs = 2, 2
	}
	g.declareAtomicType(op, t)
	operands := append(make([]id, 0, 6), pointer)
	if len(args) > data {
		operands = append(operands, g.scopeOperand(args[data]))
		for i := range pairs {
			operands = append(operands, g.semanticsOperand(args[data+1+2*i], args[data+2+2*i]))
		}
	} else {
		operands = append(operands, g.uintConst(uint32(g.widestScope())))
		for range pairs {
			isVolatile := g.vulkanModel && flags&types.Volatile != 0
			operands = append(operands, g.uintConst(uint32(choose(isVolatile, spirv.MemorySemanticsVolatile, 0))))
		}
	}
	for i := range data { // a comparison comes first in the source, and last here
		operands = append(operands, args[data-1-i])
	}
	if op == spirv.OpAtomicStore {
		g.do(op, operands...)
		return 0
	}
	return g.op(op, g.nodeType(n), operands...)
}

var floatAtomicCapabilities = [...]struct{ add, minMax spirv.Capability }{
	types.Float16: {spirv.CapabilityAtomicFloat16AddEXT, spirv.CapabilityAtomicFloat16MinMaxEXT},
	types.Float:   {spirv.CapabilityAtomicFloat32AddEXT, spirv.CapabilityAtomicFloat32MinMaxEXT},
	types.Double:  {spirv.CapabilityAtomicFloat64AddEXT, spirv.CapabilityAtomicFloat64MinMaxEXT},
}

func (g *generator) declareAtomicType(op spirv.Op, t id) {
	switch k := g.kindOf(t); {
	case k == types.Int64 || k == types.Uint64:
		g.capability(spirv.CapabilityInt64Atomics)
	case k == types.Float16 && g.isVector(t):
		g.feature(spirv.CapabilityAtomicFloat16VectorNV, "SPV_NV_shader_atomic_fp16_vector")
	case op == spirv.OpAtomicFAddEXT:
		g.feature(floatAtomicCapabilities[k].add, "SPV_EXT_shader_atomic_float_add")
		if k == types.Float16 {
			g.extension("SPV_EXT_shader_atomic_float16_add")
		}
	case op == spirv.OpAtomicFMinEXT || op == spirv.OpAtomicFMaxEXT:
		g.feature(floatAtomicCapabilities[k].minMax, "SPV_EXT_shader_atomic_float_min_max")
	}
}

// scopeOperand declares what a memory scope from the source needs.
func (g *generator) scopeOperand(scope id) id {
	if !g.isConstant(scope) {
		return scope
	}
	switch s := spirv.Scope(g.constWord(scope)); {
	case s == spirv.ScopeQueueFamily:
		g.capability(spirv.CapabilityVulkanMemoryModel)
	case s == spirv.ScopeDevice && g.vulkanModel:
		g.capability(spirv.CapabilityVulkanMemoryModelDeviceScope)
	}
	return scope
}

// semanticsOperand joins the storage semantics and the semantics from the source.
func (g *generator) semanticsOperand(storage, semantics id) id {
	const ofVulkanModel = spirv.MemorySemanticsMakeAvailable | spirv.MemorySemanticsMakeVisible |
		spirv.MemorySemanticsOutputMemory | spirv.MemorySemanticsVolatile
	if !g.isConstant(storage) || !g.isConstant(semantics) {
		g.errorAt(g.pos, "a memory semantics that is not constant")
		return semantics
	}
	joined := g.constWord(storage) | g.constWord(semantics)
	if spirv.MemorySemantics(joined)&ofVulkanModel != 0 {
		g.capability(spirv.CapabilityVulkanMemoryModel)
	}
	return g.uintConst(joined)
}

const (
	bufferMemory = spirv.MemorySemanticsUniformMemory
	sharedMemory = spirv.MemorySemanticsWorkgroupMemory
	imageMemory  = spirv.MemorySemanticsImageMemory
	allMemory    = bufferMemory | sharedMemory | imageMemory | spirv.MemorySemanticsAtomicCounterMemory
)

// barriers describes those without operands. A scope of 0 stands for the widest.
var barriers = [...]struct {
	waits  spirv.Scope // or 0 if it only orders memory
	scope  spirv.Scope
	memory spirv.MemorySemantics
}{
	ast.OpBarrier:                             {spirv.ScopeWorkgroup, spirv.ScopeWorkgroup, sharedMemory},
	ast.OpMemoryBarrier:                       {memory: allMemory},
	ast.OpMemoryBarrierAtomicCounter:          {memory: spirv.MemorySemanticsAtomicCounterMemory},
	ast.OpMemoryBarrierBuffer:                 {memory: bufferMemory},
	ast.OpMemoryBarrierImage:                  {memory: imageMemory},
	ast.OpMemoryBarrierShared:                 {memory: sharedMemory},
	ast.OpGroupMemoryBarrier:                  {0, spirv.ScopeWorkgroup, allMemory},
	ast.OpAllMemoryBarrierWithGroupSync:       {spirv.ScopeWorkgroup, 0, allMemory},
	ast.OpDeviceMemoryBarrier:                 {memory: bufferMemory | imageMemory},
	ast.OpDeviceMemoryBarrierWithGroupSync:    {spirv.ScopeWorkgroup, 0, bufferMemory | imageMemory},
	ast.OpWorkgroupMemoryBarrier:              {0, spirv.ScopeWorkgroup, sharedMemory},
	ast.OpWorkgroupMemoryBarrierWithGroupSync: {spirv.ScopeWorkgroup, spirv.ScopeWorkgroup, sharedMemory},
	ast.OpSubgroupBarrier:                     {spirv.ScopeSubgroup, spirv.ScopeSubgroup, allMemory},
	ast.OpSubgroupMemoryBarrier:               {0, spirv.ScopeSubgroup, allMemory},
	ast.OpSubgroupMemoryBarrierBuffer:         {0, spirv.ScopeSubgroup, bufferMemory},
	ast.OpSubgroupMemoryBarrierImage:          {0, spirv.ScopeSubgroup, imageMemory},
	ast.OpSubgroupMemoryBarrierShared:         {0, spirv.ScopeSubgroup, sharedMemory},
	ast.OpBarrierArrive:                       {spirv.ScopeWorkgroup, spirv.ScopeWorkgroup, sharedMemory},
	ast.OpBarrierWait:                         {spirv.ScopeWorkgroup, spirv.ScopeWorkgroup, sharedMemory},
}

func (g *generator) barrier(n *ast.Node) {
	op, order := spirv.OpControlBarrier, spirv.MemorySemanticsAcquireRelease
	switch n.Op {
	case ast.OpBarrierArrive:
		op, order = spirv.OpControlBarrierArriveEXT, spirv.MemorySemanticsRelease
	case ast.OpBarrierWait:
		op, order = spirv.OpControlBarrierWaitEXT, spirv.MemorySemanticsAcquire
	}
	if op != spirv.OpControlBarrier {
		g.feature(spirv.CapabilitySplitBarrierEXT, "SPV_EXT_split_barrier")
	}
	operands := g.barrierOperands(n, order)
	g.do(choose(len(operands) == 2, spirv.OpMemoryBarrier, op), operands...)
}

func (g *generator) barrierOperands(n *ast.Node, order spirv.MemorySemantics) []id {
	b := barriers[n.Op]
	semantics := g.appendValues(make([]id, 0, 4), n.Args)
	operands := make([]id, 0, 3)
	if len(semantics) > 0 {
		scopes := len(semantics) - 2
		for _, scope := range semantics[:scopes] {
			if g.isConstant(scope) && !g.isSpecConstant(scope) {
				scope = g.uintConst(g.constWord(scope))
			}
			operands = append(operands, g.scopeOperand(scope))
		}
		return append(operands, g.semanticsOperand(semantics[scopes], semantics[scopes+1]))
	}
	switch isPatch := n.Op == ast.OpBarrier && g.unit.Stage == ast.TessControl; {
	case isPatch && g.vulkanModel:
		b.memory = spirv.MemorySemanticsOutputMemory
	case isPatch:
		b.scope, b.memory, order = spirv.ScopeInvocation, 0, 0
	case b.scope == 0:
		b.scope = g.widestScope()
	}
	if b.waits != 0 {
		operands = append(operands, g.uintConst(uint32(b.waits)))
	}
	return append(operands, g.uintConst(uint32(b.scope)), g.uintConst(uint32(b.memory|order)))
}
