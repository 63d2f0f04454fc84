package opt

// This file peels iterations off loops of any shape.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// peel puts before each of some loops a copy that runs once:
//
//	again = false
//	do { body; again = true } while (false)
//	if (again) { the loop }
//
// Values that cross their edges go through variables, which promote removes again.
func (m *module) peel(f *function, headers []*block) {
	carried := make([][]id, len(headers))
	for i, header := range headers {
		m.demotePhis(f, header.Merge)
		carried[i] = m.demotePhis(f, header)
	}
	loops := make([]*block, len(f.Blocks))
	for _, header := range headers {
		for i := header.Index; i < header.Merge.Index; i++ {
			loops[i] = header
		}
	}
	m.demoteEscapes(f, m.findEscapes(f, func(b *block) *block { return loops[b.Index] }))
	var blocks []*block
	done := 0
	for i, header := range headers {
		blocks = append(blocks, f.Blocks[done:header.Index]...)
		done = header.Merge.Index
		blocks = append(blocks, m.peeled(f, f.Blocks[header.Index:done], carried[i])...)
	}
	f.Blocks = append(blocks, f.Blocks[done:]...)
}

// peeled returns the blocks that replace one loop. Carried holds the variables that
// were its header's phis.
func (m *module) peeled(f *function, loop []*block, carried []id) []*block {
	header, merge := loop[0], loop[0].Merge
	m.nameAnew(loop)
	defer m.names.forget(0)
	test, enter, leave := &block{Label: m.NewID()}, &block{Label: m.NewID()}, &block{Label: m.NewID()}
	m.names.set(merge.Label, test.Label)
	again := m.NewLocal(f, m.BoolType(), 0)
	first := m.copyBlocks(loop)
	for i, b := range loop {
		if slices.Contains(m.Targets(b), header.Label) {
			m.cutBackEdge(first[i], first[0].Label, test.Label, again)
		}
	}
	// After a break the carried values are not read. Saying so lets them stay constants.
	first[0].Append(m.Store(again, m.Boolean(false)))
	forget := make([]*inst, len(carried))
	for i, v := range carried {
		forget[i] = m.Store(v, m.Undef(m.Pointee(v)))
	}
	first[0].Code = slices.Insert(first[0].Code, len(carried), forget...)

	m.redirect(header.Preds[:1], header.Label, first[0].Label)
	m.redirect(loop, merge.Label, leave.Label)
	goesOn := m.NewInst(spirv.OpLoad, m.BoolType(), again)
	test.Code = []*inst{goesOn, m.NewInst(spirv.OpSelectionMerge, 0, merge.Label, 0), m.NewInst(spirv.OpBranchConditional, 0, goesOn.Result, enter.Label, merge.Label)}
	enter.Code, leave.Code = []*inst{m.Branch(header.Label)}, []*inst{m.Branch(merge.Label)}
	return slices.Concat(first, []*block{test, enter}, loop, []*block{leave})
}

// cutBackEdge makes b record whether the loop would go on, and leave it.
func (m *module) cutBackEdge(b *block, header, merge, again id) {
	goesOn := m.Boolean(true)
	if in := b.Terminator(); in.Op == spirv.OpBranchConditional && in.Operands[1] == header {
		goesOn = in.Operands[0]
	} else if in.Op == spirv.OpBranchConditional {
		not := m.NewInst(spirv.OpLogicalNot, m.BoolType(), in.Operands[0])
		b.Append(not)
		goesOn = not.Result
	}
	b.End(m.Store(again, goesOn), m.NewInst(spirv.OpBranchConditional, 0, m.Boolean(false), header, merge))
}
