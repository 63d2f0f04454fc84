package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func isTerminator(op spirv.Op) bool {
	switch op {
	case spirv.OpBranch, spirv.OpBranchConditional, spirv.OpSwitch, spirv.OpReturn, spirv.OpReturnValue, spirv.OpUnreachable:
		return true
	}
	return endsInvocation(op)
}

func endsInvocation(op spirv.Op) bool {
	switch op {
	case spirv.OpKill, spirv.OpTerminateInvocation, spirv.OpTerminateRayKHR, spirv.OpIgnoreIntersectionKHR, spirv.OpEmitMeshTasksEXT:
		return true
	}
	return false
}

func (b *block) terminator() *inst { return b.code[len(b.code)-1] }

// mergeInst returns the OpSelectionMerge or OpLoopMerge of b, or an OpNop.
func (b *block) mergeInst() *inst {
	if n := len(b.code); n > 1 && (b.code[n-2].Op == spirv.OpSelectionMerge || b.code[n-2].Op == spirv.OpLoopMerge) {
		return b.code[n-2]
	}
	return &noInst
}

func (b *block) isLoop() bool { return b.mergeInst().Op == spirv.OpLoopMerge }

// body returns the length of b's code without its merge instruction and terminator.
func (b *block) body() int {
	if b.mergeInst() != &noInst {
		return len(b.code) - 2
	}
	return len(b.code) - 1
}

func (b *block) prepend(code ...*inst) { b.code = slices.Insert(b.code, 0, code...) }
func (b *block) append(code ...*inst)  { b.code = slices.Insert(b.code, b.body(), code...) }

// end replaces b's terminator.
func (b *block) end(code ...*inst) { b.code = append(b.code[:len(b.code)-1], code...) }

// targets returns the labels that b branches to.
func (m *module) targets(b *block) []id {
	switch in := b.terminator(); in.Op {
	case spirv.OpBranch:
		return in.Operands
	case spirv.OpBranchConditional:
		return in.Operands[1:3]
	case spirv.OpSwitch:
		var ids []id
		m.eachID(in, func(x *id) { ids = append(ids, *x) })
		return ids[1:]
	}
	return nil
}

// flow is one run of analyze.
type flow struct {
	*module
	order []*block
}

// analyze drops the blocks that control cannot reach, and puts the others in an order
// in which each construct is the run of blocks from its header up to its merge block.
// An unreachable merge block or continue target has to stay, and is emptied.
func (m *module) analyze(f *function) {
	for _, b := range f.blocks {
		*b = block{label: b.label, phis: b.phis, code: b.code, index: -1, preds: b.preds[:0], edges: b.edges[:0]}
		m.blocks[b.label] = b
	}
	a := &flow{module: m, order: make([]*block, 0, len(f.blocks))}
	a.reach(f.blocks[0])
	a.visit(f.blocks[0])
	slices.Reverse(a.order)
	f.blocks = a.order
	for i, b := range f.blocks {
		b.index = i
	}
	a.nest()
	a.link()
}

func (a *flow) reach(entry *block) {
	entry.reached = true
	for work := []*block{entry}; len(work) > 0; work = work[1:] {
		for _, label := range a.targets(work[0]) {
			if next := a.blocks[label]; !next.reached {
				next.reached = true
				work = append(work, next)
			}
		}
	}
}

// visit lists blocks in postorder, with merge blocks and continue targets taken first.
func (a *flow) visit(b *block) {
	if b.index == 0 {
		return
	}
	b.index = 0
	if merge := b.mergeInst(); merge != &noInst {
		b.merge = a.blocks[merge.Operands[0]]
		b.merge.header = b
		a.visitStructural(b.merge, spirv.OpUnreachable)
		if b.isLoop() {
			a.visitStructural(a.blocks[merge.Operands[1]], spirv.OpBranch, b.label)
		}
	}
	for _, label := range slices.Backward(a.targets(b)) {
		a.visit(a.blocks[label])
	}
	a.order = append(a.order, b)
}

func (a *flow) visitStructural(b *block, ending spirv.Op, operands ...uint32) {
	if !b.reached {
		b.phis, b.code = nil, []*inst{a.newInst(ending, 0, operands...)}
	}
	a.visit(b)
}

// nest finds the construct and the loop around each block.
func (a *flow) nest() {
	var construct, loop *block
	continuesUntil := 0
	for _, b := range a.order {
		for loop != nil && b.index >= loop.merge.index {
			loop = loop.loop
		}
		for construct != nil && b.index >= construct.merge.index {
			construct = construct.construct
		}
		b.construct, b.loop = construct, loop
		if loop != nil && b.label == loop.mergeInst().Operands[1] {
			continuesUntil = max(continuesUntil, loop.merge.index)
		}
		// Every path through a continue construct must come to its end, even one that is never taken.
		if !b.reached && b.index < continuesUntil && b.terminator().Op == spirv.OpUnreachable {
			b.end(a.branch(a.wayOn(b).label))
		}
		if b.merge != nil {
			construct = b
		}
		if b.isLoop() {
			loop = b
		}
	}
}

// wayOn returns where an unreachable block within a continue construct can lead.
func (a *flow) wayOn(b *block) *block {
	switch next := a.order[b.index+1]; {
	case b.index < a.blocks[b.loop.mergeInst().Operands[1]].index: // in the body of a loop within the construct
		return b.loop.merge
	case next == b.loop.merge:
		return b.loop
	default:
		return next
	}
}

// link sets the predecessors, and gives each phi one operand for each edge.
func (a *flow) link() {
	for _, b := range a.order {
		for i, label := range a.targets(b) {
			next := a.blocks[label]
			if b.reached && !a.isDeadEdge(b, i) {
				next.preds = appendOnce(next.preds, b)
			}
			if len(next.phis) > 0 {
				next.edges = appendOnce(next.edges, b)
			}
		}
	}
	for _, b := range a.order {
		for _, phi := range b.phis {
			a.alignPhi(phi, b.edges)
		}
	}
}

// appendOnce appends b unless it is the last already.
func appendOnce(blocks []*block, b *block) []*block {
	if len(blocks) > 0 && blocks[len(blocks)-1] == b {
		return blocks
	}
	return append(blocks, b)
}

// isDeadEdge reports whether target i of b is a back edge that is never taken. A
// loop cannot do without it.
func (a *flow) isDeadEdge(b *block, i int) bool {
	in := b.terminator()
	if in.Op != spirv.OpBranchConditional || a.blocks[in.Operands[1+i]].index > b.index {
		return false
	}
	condition, ok := a.scalar(in.Operands[0])
	return ok && int(condition) == i
}

// alignPhi gives a phi its operands in the order of the edges.
func (a *flow) alignPhi(phi *inst, edges []*block) {
	old, at := phi.Operands, 0 // the order seldom changes, so each search starts where the last one ended
	phi.Operands = make([]uint32, 0, 2*len(edges))
	for _, from := range edges {
		value := id(0)
		for left := len(old); left > 0 && value == 0 && from.reached; left, at = left-2, (at+2)%len(old) {
			if a.resolve(old[at+1]) == from.label {
				value = old[at]
			}
		}
		if value == 0 {
			value = a.undef(phi.Type)
		}
		phi.Operands = append(phi.Operands, value, from.label)
	}
}

// joinBlocks appends each block to the one before it if nothing else leads to it.
func (m *module) joinBlocks(f *function) (changed bool) {
	m.clearMarks()
	for _, b := range f.blocks {
		if merge := b.mergeInst(); merge != &noInst {
			m.eachID(merge, func(label *id) { m.mark(*label) })
		}
	}
	kept := f.blocks[:1]
	for _, b := range f.blocks[1:] {
		last := kept[len(kept)-1]
		jump := last.terminator()
		if len(b.preds) != 1 || len(b.phis) > 0 || m.marked(b.label) || b.isLoop() || last.isLoop() || jump.Op != spirv.OpBranch || jump.Operands[0] != b.label {
			kept = append(kept, b)
			continue
		}
		last.end(b.code...)
		m.aliases[b.label], changed = last.label, true
	}
	f.blocks = kept
	return changed
}

// demotePhis turns the phis of b into variables, which lets a pass change the edges
// that lead to b. It returns the variables.
func (m *module) demotePhis(f *function, b *block) (variables []id) {
	for _, phi := range b.phis {
		v := m.newLocal(f, phi.Type, phi.origin)
		for i := 0; i < len(phi.Operands); i += 2 {
			m.blocks[phi.Operands[i+1]].append(m.store(v, phi.Operands[i]))
		}
		phi.Op, phi.Operands = spirv.OpLoad, []uint32{v}
		variables = append(variables, v)
	}
	b.prepend(b.phis...)
	b.phis = nil
	return variables
}
