package ir

// This file holds blocks.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A Block's Code ends with its terminator, after its merge instruction if it has one.
type Block struct {
	Label ID
	Phis  []*Inst
	Code  []*Inst

	// Set by Analyze.
	Index     int
	Reached   bool
	Preds     []*Block // those from which control can really come, in order
	Merge     *Block   // of the construct that this block heads
	Header    *Block   // of the construct that ends here
	Construct *Block   // the header of the innermost if, switch or loop around it; not itself
	Loop      *Block   // and of the innermost loop
	Dominator *Block   // the immediate one
	// A block dominates those whose Enter lies from its own up to its Leave.
	Enter, Leave int

	fewPreds [2]*Block // room for Preds
	edges    []*Block  // all that branch to it, if it has phis
}

// IsTerminator reports whether op ends a block.
func IsTerminator(op spirv.Op) bool {
	switch op {
	case spirv.OpBranch, spirv.OpBranchConditional, spirv.OpSwitch, spirv.OpReturn, spirv.OpReturnValue, spirv.OpUnreachable:
		return true
	}
	return EndsInvocation(op)
}

// EndsInvocation reports whether op is a terminator after which nothing more runs.
func EndsInvocation(op spirv.Op) bool {
	switch op {
	case spirv.OpKill, spirv.OpTerminateInvocation, spirv.OpTerminateRayKHR, spirv.OpIgnoreIntersectionKHR, spirv.OpEmitMeshTasksEXT, spirv.OpAbortKHR:
		return true
	}
	return false
}

// Each calls visit with each phi and instruction of b.
func (b *Block) Each(visit func(*Inst)) {
	for _, in := range b.Phis {
		visit(in)
	}
	for _, in := range b.Code {
		visit(in)
	}
}

// Size counts b's instructions and its label.
func (b *Block) Size() int { return 1 + len(b.Phis) + len(b.Code) }

// Terminator returns b's last instruction.
func (b *Block) Terminator() *Inst { return b.Code[len(b.Code)-1] }

// MergeInst returns the OpSelectionMerge or OpLoopMerge of b, or [None].
func (b *Block) MergeInst() *Inst {
	if n := len(b.Code); n > 1 && (b.Code[n-2].Op == spirv.OpSelectionMerge || b.Code[n-2].Op == spirv.OpLoopMerge) {
		return b.Code[n-2]
	}
	return None
}

// IsLoop reports whether b heads a loop.
func (b *Block) IsLoop() bool { return b.MergeInst().Op == spirv.OpLoopMerge }

// Continue returns the label of the continue target of the loop that b heads.
func (b *Block) Continue() ID { return b.MergeInst().Operands[1] }

// Contains reports whether inner is the header b, or lies in its construct.
func (b *Block) Contains(inner *Block) bool {
	return b.Index <= inner.Index && inner.Index < b.Merge.Index
}

// Body returns the length of b's code without its merge instruction and terminator.
func (b *Block) Body() int {
	if b.MergeInst() != None {
		return len(b.Code) - 2
	}
	return len(b.Code) - 1
}

// Prepend adds code after b's phis.
func (b *Block) Prepend(code ...*Inst) { b.Code = slices.Insert(b.Code, 0, code...) }

// Append adds code to the end of b's body.
func (b *Block) Append(code ...*Inst) { b.Code = slices.Insert(b.Code, b.Body(), code...) }

// End replaces b's terminator.
func (b *Block) End(code ...*Inst) { b.Code = append(b.Code[:len(b.Code)-1], code...) }

// Jump replaces b's merge instruction and terminator with a branch.
func (m *Module) Jump(b *Block, to ID) {
	in := b.Terminator()
	m.Become(in, spirv.OpBranch, to)
	b.Code = append(b.Code[:b.Body()], in)
}

// Block returns the block with a label, as [Module.Analyze] last saw it.
func (m *Module) Block(label ID) *Block { return m.slots[label].block }

// Targets returns the labels that b branches to.
func (m *Module) Targets(b *Block) []ID {
	switch in := b.Terminator(); in.Op {
	case spirv.OpBranch:
		return in.Operands
	case spirv.OpBranchConditional:
		return in.Operands[1:3]
	case spirv.OpSwitch:
		var ids []ID
		m.EachID(in, func(x *ID) { ids = append(ids, *x) })
		return ids[1:]
	}
	return nil
}

// Incoming returns the value that a phi has when control comes from a block, or 0.
func (m *Module) Incoming(phi *Inst, from *Block) ID {
	for i := 0; i < len(phi.Operands); i += 2 {
		if phi.Operands[i+1] == from.Label {
			return m.Resolve(phi.Operands[i])
		}
	}
	return 0
}
