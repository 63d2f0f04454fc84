package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// unrollOnce peels one iteration off each outermost loop on which something illegal
// depends, and reports whether it found one. Folding then makes that iteration's counter a
// constant, and in the end removes the loop.
func (m *module) unrollOnce(f *function) bool {
	var needed []id
	f.each(func(in *inst) {
		if x := m.variableOperand(in); x != 0 {
			needed = append(needed, x)
		}
		if m.indexesLocalResources(in) {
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
	var headers []*block
	for i := 0; i < len(f.blocks); i++ {
		b := f.blocks[i]
		if b.isLoop() && slices.ContainsFunc(b.phis, func(phi *inst) bool { return m.marked(phi.Result) }) && m.isCounted(f, b) {
			headers, i = append(headers, b), b.merge.index-1
		}
	}
	m.peel(f, headers)
	return len(headers) > 0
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
