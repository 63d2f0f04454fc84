package ir

// This file finds the structure of a function's control flow.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// flow is one run of Analyze.
type flow struct {
	*Module
	order []*Block
}

// Analyze drops the blocks that control cannot reach, and puts the others in an order
// in which each construct is the run of blocks from its header up to its merge block.
// An unreachable merge block or continue target has to stay, and is emptied.
// A pass that changes an edge calls it again.
func (m *Module) Analyze(f *Function) {
	for _, b := range f.Blocks {
		*b = Block{Label: b.Label, Phis: b.Phis, Code: b.Code, Index: -1, Preds: b.Preds[:0], edges: b.edges[:0]}
		m.slots[b.Label].block = b
	}
	a := &flow{Module: m, order: f.Blocks[:0]}
	entry := f.Blocks[0]
	a.reach(entry)
	a.visit(entry)
	slices.Reverse(a.order)
	f.Blocks = a.order
	for i, b := range f.Blocks {
		b.Index = i
	}
	a.nest()
	a.link()
	dominate(f)
}

func (a *flow) reach(entry *Block) {
	entry.Reached = true
	work := a.order // whose memory visit uses afterwards
	work = append(work, entry)
	for i := 0; i < len(work); i++ {
		for _, label := range a.Targets(work[i]) {
			if next := a.Block(label); !next.Reached {
				next.Reached = true
				work = append(work, next)
			}
		}
	}
}

// visit lists blocks in postorder, with merge blocks and continue targets taken first.
func (a *flow) visit(b *Block) {
	if b.Index == 0 {
		return
	}
	b.Index = 0
	if merge := b.MergeInst(); merge != None {
		b.Merge = a.Block(merge.Operands[0])
		b.Merge.Header = b
		a.visitStructural(b.Merge, spirv.OpUnreachable)
		if b.IsLoop() {
			a.visitStructural(a.Block(b.Continue()), spirv.OpBranch, b.Label)
		}
	}
	for _, label := range slices.Backward(a.Targets(b)) {
		a.visit(a.Block(label))
	}
	a.order = append(a.order, b)
}

func (a *flow) visitStructural(b *Block, ending spirv.Op, operands ...uint32) {
	if !b.Reached {
		b.Phis, b.Code = nil, append(b.Code[:0], a.NewInst(ending, 0, operands...))
	}
	a.visit(b)
}

// nest finds the construct and the loop around each block.
func (a *flow) nest() {
	var construct, loop *Block
	continuesUntil := 0
	for _, b := range a.order {
		for loop != nil && b.Index >= loop.Merge.Index {
			loop = loop.Loop
		}
		for construct != nil && b.Index >= construct.Merge.Index {
			construct = construct.Construct
		}
		b.Construct, b.Loop = construct, loop
		if loop != nil && b.Label == loop.Continue() {
			continuesUntil = max(continuesUntil, loop.Merge.Index)
		}
		// Every path through a continue construct must come to its end, even one that is never taken.
		if !b.Reached && b.Index < continuesUntil && b.Terminator().Op == spirv.OpUnreachable {
			b.End(a.Branch(a.wayOn(b).Label))
		}
		if b.Merge != nil {
			construct = b
		}
		if b.IsLoop() {
			loop = b
		}
	}
}

// wayOn returns where an unreachable block within a continue construct can lead.
func (a *flow) wayOn(b *Block) *Block {
	switch next := a.order[b.Index+1]; {
	case b.Construct != b.Loop:
		return b.Construct.Merge
	case b.Index < a.Block(b.Loop.Continue()).Index: // in the body of a loop within the construct
		return b.Loop.Merge
	case next == b.Loop.Merge:
		return b.Loop
	default:
		return next
	}
}

// link sets the predecessors, and gives each phi one operand for each edge.
func (a *flow) link() {
	for _, b := range a.order {
		for i, label := range a.Targets(b) {
			next := a.Block(label)
			if b.Reached && !a.isDeadEdge(b, i) {
				next.Preds = appendOnce(next.Preds, b)
			}
			if len(next.Phis) > 0 {
				next.edges = appendOnce(next.edges, b)
			}
		}
	}
	for _, b := range a.order {
		for _, phi := range b.Phis {
			if !isAligned(phi, b.edges) {
				a.alignPhi(phi, b.edges)
			}
		}
	}
}

// appendOnce appends b unless it is the last already.
func appendOnce(blocks []*Block, b *Block) []*Block {
	if len(blocks) > 0 && blocks[len(blocks)-1] == b {
		return blocks
	}
	return append(blocks, b)
}

// isDeadEdge reports whether target i of b is a back edge that is never taken. A
// loop cannot do without it.
func (a *flow) isDeadEdge(b *Block, i int) bool {
	in := b.Terminator()
	if in.Op != spirv.OpBranchConditional || a.Block(in.Operands[1+i]).Index > b.Index {
		return false
	}
	condition, ok := a.Scalar(in.Operands[0])
	return ok && int(condition) == i
}

func isAligned(phi *Inst, edges []*Block) bool {
	if len(phi.Operands) != 2*len(edges) {
		return false
	}
	for i, from := range edges {
		if phi.Operands[2*i+1] != from.Label || !from.Reached {
			return false
		}
	}
	return true
}

// alignPhi gives a phi its operands in the order of the edges.
func (a *flow) alignPhi(phi *Inst, edges []*Block) {
	old, at := phi.Operands, 0 // the order seldom changes, so each search starts where the last one ended
	operands := make([]uint32, 0, 16)
	for _, from := range edges {
		value := ID(0)
		for left := len(old); left > 0 && value == 0 && from.Reached; left, at = left-2, (at+2)%len(old) {
			if a.Resolve(old[at+1]) == from.Label {
				value = old[at]
			}
		}
		if value == 0 {
			value = a.Undef(phi.Type)
		}
		operands = append(operands, value, from.Label)
	}
	a.Become(phi, spirv.OpPhi, operands...)
}
