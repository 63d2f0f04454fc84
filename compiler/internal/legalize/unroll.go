package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// unrollOnce peels one iteration off a loop on which something illegal depends, and
// reports whether it found one. Folding then makes that iteration's counter a
// constant, and in the end removes the loop.
func (m *module) unrollOnce(f *function) bool {
	var needed []id
	f.each(func(in *inst) {
		if x := m.variableOperand(in); x != 0 {
			needed = append(needed, x)
		}
		if isChain(in) && isLocal(m.root(in.Result)) && m.handles[m.pointee(in.Operands[0])] {
			needed = append(needed, in.Operands[1:]...)
		}
		if (in.Op == spirv.OpPhi || in.Op == spirv.OpSelect) && m.isChoice(in) {
			needed = append(needed, in.Result)
		}
	})
	if len(needed) == 0 {
		return false
	}
	m.markSources(f, needed)
	for _, b := range f.blocks {
		if b.isLoop() && slices.ContainsFunc(b.phis, func(phi *inst) bool { return m.marked(phi.Result) }) && m.isCounted(f, b) {
			m.peel(f, b)
			return true
		}
	}
	return false
}

// markSources marks the values that others are computed from, and the conditions
// that choose between them.
func (m *module) markSources(f *function, work []id) {
	indirect := map[id][]id{}
	for _, b := range f.blocks {
		if b.merge != nil && !b.isLoop() {
			for _, phi := range b.merge.phis {
				indirect[phi.Result] = b.terminator().Operands[:1]
			}
		}
		for _, in := range b.code {
			if in.Op == spirv.OpStore {
				root := m.root(in.Operands[0]).Result
				indirect[root] = append(indirect[root], in.Operands[:2]...)
			}
		}
	}
	m.clearMarks()
	for ; len(work) > 0; work = work[1:] {
		if def := m.def(work[0]); !def.global && m.mark(def.Result) {
			m.eachID(def, func(x *id) { work = append(work, *x) })
			work = append(work, indirect[def.Result]...)
		}
	}
}

// isCounted reports whether a loop has a way out whose condition is computed from
// constants alone, so that unrolling can come to an end.
func (m *module) isCounted(f *function, header *block) bool {
	for _, b := range f.blocks[header.index:header.merge.index] {
		in := b.terminator()
		if in.Op != spirv.OpBranchConditional || b.loop != header || m.isConstant(in.Operands[0]) {
			continue
		}
		leaves := slices.Contains(in.Operands[1:3], header.merge.label) || b.merge != nil && slices.ContainsFunc(header.merge.preds, func(p *block) bool {
			return b.index < p.index && p.index < b.merge.index
		})
		if leaves && m.fromConstants(in.Operands[0], map[id]bool{}) {
			return true
		}
	}
	return false
}

func (m *module) fromConstants(x id, seen map[id]bool) bool {
	def := m.def(x)
	if seen[x] || def == &noInst || m.isConstant(x) || m.isUndef(x) {
		return true
	}
	seen[x] = true
	all := !def.global && def.Op != spirv.OpLoad && def.Op != spirv.OpFunctionCall && def.Op != spirv.OpFunctionParameter
	m.eachID(def, func(operand *id) { all = all && m.fromConstants(*operand, seen) })
	return all
}

// peel puts a copy of a loop, which runs once, before it:
//
//	again = false
//	do { body; again = true } while (false)
//	if (again) { the loop }
//
// Values that cross its edges go through variables, which promote removes again.
func (m *module) peel(f *function, header *block) {
	blocks, merge := f.byLabel(), header.merge
	before, loop, after := f.blocks[:header.index], f.blocks[header.index:merge.index], f.blocks[merge.index:]
	m.demotePhis(f, merge, blocks)
	carried := m.demotePhis(f, header, blocks)
	m.demoteEscaping(f, loop, after)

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
	for _, v := range carried {
		first[0].code = slices.Insert(first[0].code, len(carried), m.store(v, m.undef(m.pointee(v))))
	}

	m.redirect(before, header.label, first[0].label)
	m.redirect(loop, merge.label, leave.label)
	goesOn := m.newInst(spirv.OpLoad, m.boolType(), again)
	test.code = []*inst{goesOn, m.newInst(spirv.OpSelectionMerge, 0, merge.label, 0), m.newInst(spirv.OpBranchConditional, 0, goesOn.Result, enter.label, merge.label)}
	enter.code, leave.code = []*inst{m.branch(header.label)}, []*inst{m.branch(merge.label)}
	f.blocks = slices.Concat(before, first, []*block{test, enter}, loop, []*block{leave}, after)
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

// demoteEscaping passes each value that a loop defines, and later blocks use, through a variable.
func (m *module) demoteEscaping(f *function, loop, after []*block) {
	homes, loads := map[id]*block{}, map[id]id{}
	for _, b := range loop {
		b.each(func(in *inst) { homes[in.Result] = b })
	}
	var reloads []*inst
	visit := func(in *inst) {
		m.eachID(in, func(x *id) {
			if homes[*x] == nil {
				return
			}
			if loads[*x] == 0 {
				v := m.newLocal(f, m.typeOf(*x), m.def(*x).origin)
				homes[*x].append(m.store(v, *x))
				reloads = append(reloads, m.newInst(spirv.OpLoad, m.typeOf(*x), v))
				loads[*x] = reloads[len(reloads)-1].Result
			}
			*x = loads[*x]
		})
	}
	for _, b := range after {
		b.each(visit)
	}
	for outer := loop[0].loop; outer != nil; outer = outer.loop {
		for _, phi := range outer.phis {
			visit(phi)
		}
	}
	after[0].prepend(reloads...)
}
