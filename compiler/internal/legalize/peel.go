package legalize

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
		m.demotePhis(f, header.merge)
		carried[i] = m.demotePhis(f, header)
	}
	m.demoteEscaping(f, headers)
	var blocks []*block
	done := 0
	for i, header := range headers {
		blocks = append(blocks, f.blocks[done:header.index]...)
		done = header.merge.index
		blocks = append(blocks, m.peeled(f, f.blocks[header.index:done], carried[i])...)
	}
	f.blocks = append(blocks, f.blocks[done:]...)
}

// peeled returns the blocks that replace one loop. Carried holds the variables that
// were its header's phis.
func (m *module) peeled(f *function, loop []*block, carried []id) []*block {
	header, merge := loop[0], loop[0].merge
	names, rename := m.freshIDs(loop)
	test, enter, leave := &block{label: m.newID()}, &block{label: m.newID()}, &block{label: m.newID()}
	names[merge.label] = test.label
	again := m.newLocal(f, m.boolType(), 0)
	first := make([]*block, len(loop))
	for i, b := range loop {
		first[i] = &block{label: rename(b.label)}
		for _, phi := range b.phis {
			first[i].phis = append(first[i].phis, m.copyRenamed(phi, rename))
		}
		for _, in := range b.code {
			first[i].code = append(first[i].code, m.copyRenamed(in, rename))
		}
		if slices.Contains(m.targets(b), header.label) {
			m.cutBackEdge(first[i], first[0].label, test.label, again)
		}
	}
	// After a break the carried values are not read. Saying so lets them stay constants.
	first[0].append(m.store(again, m.boolean(false)))
	forget := make([]*inst, len(carried))
	for i, v := range carried {
		forget[i] = m.store(v, m.undef(m.pointee(v)))
	}
	first[0].code = slices.Insert(first[0].code, len(carried), forget...)

	m.redirect(header.preds[:1], header.label, first[0].label)
	m.redirect(loop, merge.label, leave.label)
	goesOn := m.newInst(spirv.OpLoad, m.boolType(), again)
	test.code = []*inst{goesOn, m.newInst(spirv.OpSelectionMerge, 0, merge.label, 0), m.newInst(spirv.OpBranchConditional, 0, goesOn.Result, enter.label, merge.label)}
	enter.code, leave.code = []*inst{m.branch(header.label)}, []*inst{m.branch(merge.label)}
	return slices.Concat(first, []*block{test, enter}, loop, []*block{leave})
}

// cutBackEdge makes b record whether the loop would go on, and leave it.
func (m *module) cutBackEdge(b *block, header, merge, again id) {
	goesOn := m.boolean(true)
	if in := b.terminator(); in.Op == spirv.OpBranchConditional && in.Operands[1] == header {
		goesOn = in.Operands[0]
	} else if in.Op == spirv.OpBranchConditional {
		not := m.newInst(spirv.OpLogicalNot, m.boolType(), in.Operands[0])
		b.append(not)
		goesOn = not.Result
	}
	b.end(m.store(again, goesOn), m.newInst(spirv.OpBranchConditional, 0, m.boolean(false), header, merge))
}

func (m *module) redirect(blocks []*block, from, to id) {
	for _, b := range blocks {
		for _, in := range b.code[b.body():] {
			m.eachID(in, func(x *id) {
				if *x == from {
					*x = to
				}
			})
		}
	}
}

// demoteEscaping passes each value that one of the loops defines, and that is used
// outside it, through a variable.
func (m *module) demoteEscaping(f *function, headers []*block) {
	type home struct{ block, header *block }
	homes, loads, reloads := map[id]home{}, map[id]id{}, map[*block][]*inst{}
	for _, header := range headers {
		for _, b := range f.blocks[header.index:header.merge.index] {
			b.each(func(in *inst) { homes[in.Result] = home{b, header} })
		}
	}
	stores := map[*block][]*inst{}
	for _, b := range f.blocks {
		b.each(func(in *inst) {
			m.eachID(in, func(x *id) {
				h, ok := homes[*x]
				if !ok || h.header.index <= b.index && b.index < h.header.merge.index {
					return
				}
				if loads[*x] == 0 {
					v := m.newLocal(f, m.typeOf(*x), m.def(*x).origin)
					load := m.newInst(spirv.OpLoad, m.typeOf(*x), v)
					loads[*x] = load.Result
					stores[h.block] = append(stores[h.block], m.store(v, *x))
					reloads[h.header.merge] = append(reloads[h.header.merge], load)
				}
				*x = loads[*x]
			})
		})
	}
	for _, b := range f.blocks {
		b.append(stores[b]...)
		b.prepend(reloads[b]...)
	}
}
