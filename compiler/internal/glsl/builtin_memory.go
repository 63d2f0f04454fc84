package glsl

// This file checks atomics and barriers.

import (
	"math/bits"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (p *parser) checkAtomic(c builtinUse) {
	memory := c.args[0]
	scopedInteger := len(c.args) > 3 && memory.Type.Kind.IsInteger() // which the extension of scopes provides
	if needs := atomicExtensions(c.Op, memory.Type); needs != nil && !scopedInteger {
		p.requireExtension(c.pos, c.name()+" of "+memory.Type.String(), needs...)
	}
	p.checkAtomicSemantics(c, c.Op, 1)
	if !isInMemory(memory) {
		p.errorf(c.pos, "the first argument of %s must be in a buffer or in shared memory", c.name())
	}
}

// isInMemory reports whether other invocations can reach what n designates.
func isInMemory(n *ast.Node) bool {
	for ; n.Op.IsAccess(); n = n.Args[0] {
		if t := n.Args[0].Type; t.IsReference() {
			return t.Referent.Qual.Storage != types.Uniform
		}
	}
	s := n.Qual.Storage
	return s == types.Buffer || s == types.Shared || s == types.TaskPayload || s == types.SpirvStorage
}

func atomicExtensions(op ast.Op, t *types.Type) []ext.ID {
	switch {
	case t.IsVector():
		return []ext.ID{ext.NV_shader_atomic_fp16_vector}
	case t.Kind == types.Int64 || t.Kind == types.Uint64:
		return []ext.ID{ext.EXT_shader_atomic_int64, ext.NV_shader_atomic_int64}
	case !t.Kind.IsFloat():
		return nil
	case t.Kind == types.Float16 || op == ast.OpAtomicMin || op == ast.OpAtomicMax:
		return []ext.ID{ext.EXT_shader_atomic_float2}
	default:
		return []ext.ID{ext.EXT_shader_atomic_float}
	}
}

// checkAtomicSemantics checks the scope and semantics of an atomic whose data starts at the given argument.
func (p *parser) checkAtomicSemantics(c builtinUse, op ast.Op, data int) {
	scope := data + 1
	switch op {
	case ast.OpAtomicLoad:
		scope--
	case ast.OpAtomicCompSwap:
		scope++
	}
	if len(c.args) > scope {
		p.requireExtension(c.pos, c.name()+" with a scope", ext.KHR_memory_scope_semantics)
		p.checkSemantics(c, op, c.args[scope+1:])
	}
}

const (
	acquire        = spirv.MemorySemanticsAcquire
	release        = spirv.MemorySemanticsRelease
	acquireRelease = spirv.MemorySemanticsAcquireRelease
	makeAvailable  = spirv.MemorySemanticsMakeAvailable
	makeVisible    = spirv.MemorySemanticsMakeVisible
	volatileAccess = spirv.MemorySemanticsVolatile

	orderings        = acquire | release | acquireRelease
	storageSemantics = spirv.MemorySemanticsUniformMemory | spirv.MemorySemanticsWorkgroupMemory |
		spirv.MemorySemanticsImageMemory | spirv.MemorySemanticsOutputMemory
)

// checkSemantics checks pairs of storage semantics and semantics.
func (p *parser) checkSemantics(c builtinUse, op ast.Op, args []*ast.Node) {
	var values [4]spirv.MemorySemantics
	for i, arg := range args {
		if !arg.IsConstant() {
			if !arg.Qual.IsConstant() {
				p.errorf(c.pos, "the semantics of %s must be constant expressions", c.name())
			}
			return
		}
		values[i] = spirv.MemorySemantics(arg.Values[0].Int())
	}
	problem := semanticsProblem(op, values[0], values[1])
	if problem == "" && op == ast.OpAtomicCompSwap {
		problem = unequalProblem(values[0], values[1], values[2], values[3])
	}
	if problem != "" {
		p.errorf(c.pos, "in this call of %s, %s", c.name(), problem)
	}
}

// unequalProblem checks the semantics of a comparison that fails against those of one that succeeds.
func unequalProblem(storage, semantics, unequalStorage, unequal spirv.MemorySemantics) string {
	switch {
	case (semantics^unequal)&volatileAccess != 0:
		return "gl_SemanticsVolatile must be in both semantics or in neither"
	case unequal&acquire != 0 && semantics&(acquire|acquireRelease) == 0, unequal&^semantics&makeVisible != 0, unequalStorage&^storage != 0:
		return "the semantics for unequal values cannot be stronger than those for equal ones"
	default:
		return semanticsProblem(ast.OpAtomicLoad, unequalStorage, unequal)
	}
}

func semanticsProblem(op ast.Op, storage, semantics spirv.MemorySemantics) string {
	ordering := semantics & orderings
	switch {
	case semantics&^(orderings|makeAvailable|makeVisible|volatileAccess) != 0:
		return "the semantics must be made of gl_Semantics constants"
	case storage&^storageSemantics != 0:
		return "the storage semantics must be made of gl_StorageSemantics constants"
	case bits.OnesCount32(uint32(ordering)) > 1:
		return "the semantics can have only one of acquire, release and acquire-release"
	case op == ast.OpAtomicLoad && ordering&^acquire != 0:
		return "a load cannot release"
	case op == ast.OpAtomicStore && ordering&^release != 0:
		return "a store cannot acquire"
	case op == ast.OpBarrierArrive && ordering&^release != 0:
		return "arriving at a barrier cannot acquire"
	case op == ast.OpBarrierWait && ordering&^acquire != 0:
		return "waiting at a barrier cannot release"
	case op == ast.OpMemoryBarrier && ordering == 0:
		return "the semantics need one of acquire, release and acquire-release"
	case ordering != 0 && storage == 0:
		return "semantics that acquire or release need storage semantics"
	case ordering == 0 && storage != 0:
		return "storage semantics need semantics that acquire or release"
	case semantics&makeAvailable != 0 && ordering&^acquire == 0:
		return "gl_SemanticsMakeAvailable needs semantics that release"
	case semantics&makeVisible != 0 && ordering&^release == 0:
		return "gl_SemanticsMakeVisible needs semantics that acquire"
	case semantics&volatileAccess != 0 && op.IsBarrier():
		return "a barrier cannot be volatile"
	default:
		return ""
	}
}

func (p *parser) checkBarrier(c builtinUse) {
	if c.Op >= ast.OpSubgroupBarrier && c.Op <= ast.OpSubgroupMemoryBarrierShared {
		p.requireSubgroupTarget(c)
	}
	if c.Op == ast.OpBarrier && p.stage == ast.TessControl {
		p.checkAlwaysReached(c)
	}
	if len(c.args) == 0 {
		return
	}
	if c.Op != ast.OpBarrier {
		p.requireExtension(c.pos, c.name()+" with a scope", ext.KHR_memory_scope_semantics)
	}
	p.checkSemantics(c, c.Op, c.args[len(c.args)-2:])
}

// checkAlwaysReached checks a call that every invocation must make exactly once.
func (p *parser) checkAlwaysReached(c builtinUse) {
	switch {
	case p.controlFlowDepth > 0:
		p.errorf(c.pos, "in a %s shader, %s cannot stand within a branch or a loop", p.stage, c.name())
	case !p.inEntryPoint():
		p.errorf(c.pos, "in a %s shader, %s can only stand in main", p.stage, c.name())
	case p.returnedFromEntry:
		p.errorf(c.pos, "in a %s shader, %s cannot stand after a return", p.stage, c.name())
	}
}

func (p *parser) checkInterlock(c builtinUse, begins bool) {
	p.requireExtension(c.pos, c.name(), ext.ARB_fragment_shader_interlock)
	p.checkAlwaysReached(c)
	switch {
	case p.interlockEnded || begins && p.interlockBegun:
		p.errorf(c.pos, "a shader can have only one critical section, so %s cannot stand here", c.name())
	case !begins && !p.interlockBegun:
		p.errorf(c.pos, "%s must follow 'beginInvocationInterlockARB'", c.name())
	}
	p.interlockBegun, p.interlockEnded = p.interlockBegun || begins, p.interlockEnded || !begins
	if modes := &p.unit.Modes; begins && modes.Interlock == ast.NoInterlock {
		modes.Interlock = ast.PixelInterlockOrdered
	}
}
