package opt

// This file finds the loops that legalization has to unroll.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Legalization gives up after so many rounds of unrolling, or when it has simplified so many instructions in all.
const (
	maxUnrollRounds = 130
	maxSimplified   = 1 << 20
)

func (m *module) simplifyUntilLegal(f *function) {
	for round, spent := 0, 0; ; round, spent = round+1, spent+f.Size() {
		m.simplify(f)
		m.reloadPhis(f)
		if round == maxUnrollRounds || spent > maxSimplified || !m.unrollOnce(f) {
			break
		}
	}
	if m.chooses {
		m.chooseIndices(f)
		m.simplify(f)
	}
}

// unrollOnce unrolls each outermost loop on which something illegal depends, and reports whether it
// found one. A loop with more than one way out or on only loses its first iteration. Folding
// then makes that iteration's counter a constant, and in the end removes the loop.
func (m *module) unrollOnce(f *function) bool {
	var needed []id
	f.Each(func(in *inst) {
		if x := m.variableOperand(in); x != 0 {
			needed = append(needed, x)
		}
		if m.indexesLocalResources(in) {
			needed = append(needed, in.Operands[1:]...)
		}
		if (in.Op == spirv.OpPhi || in.Op == spirv.OpSelect) && m.isChoice(in) {
			needed, m.chooses = append(needed, in.Result), true
		}
	})
	if len(needed) == 0 {
		return false
	}
	m.markSources(f, needed)
	var headers []*block
	for i := 0; i < len(f.Blocks); i++ {
		b := f.Blocks[i]
		if b.IsLoop() && slices.ContainsFunc(b.Phis, func(phi *inst) bool { return m.Marked(phi.Result) }) && m.isCounted(f, b) {
			headers, i = append(headers, b), b.Merge.Index-1
		}
	}
	if len(headers) > 0 && !m.unroll(f, headers) {
		m.peel(f, headers)
	}
	return len(headers) > 0
}

// markSources marks the values that others are computed from, and the conditions
// that choose between them.
func (m *module) markSources(f *function, work []id) {
	indirect := map[id][]id{}
	for _, b := range f.Blocks {
		if b.Merge != nil && !b.IsLoop() {
			for _, phi := range b.Merge.Phis {
				indirect[phi.Result] = b.Terminator().Operands[:1:1] // a store through the phi appends to it
			}
		}
		for _, in := range b.Code {
			if in.Op == spirv.OpStore {
				root := m.Root(in.Operands[0]).Result
				indirect[root] = append(indirect[root], in.Operands[:2]...)
			}
		}
	}
	m.ClearMarks()
	for ; len(work) > 0; work = work[1:] {
		if def := m.Def(work[0]); !def.Global && m.Mark(def.Result) {
			m.EachID(def, func(x *id) { work = append(work, *x) })
			work = append(work, indirect[def.Result]...)
		}
	}
}

// isCounted reports whether a loop has a way out whose condition is computed from
// constants alone, so that unrolling can come to an end.
func (m *module) isCounted(f *function, header *block) bool {
	for _, b := range f.Blocks[header.Index:header.Merge.Index] {
		in := b.Terminator()
		if in.Op != spirv.OpBranchConditional || b.Loop != header || m.IsConstant(in.Operands[0]) {
			continue
		}
		leaves := slices.Contains(in.Operands[1:3], header.Merge.Label) || b.Merge != nil && slices.ContainsFunc(header.Merge.Preds, func(p *block) bool {
			return b.Index < p.Index && p.Index < b.Merge.Index
		})
		if leaves && m.fromConstants(in.Operands[0], map[id]bool{}) {
			return true
		}
	}
	return false
}

func (m *module) fromConstants(x id, seen map[id]bool) bool {
	def := m.Def(x)
	if seen[x] || def == ir.None || m.IsConstant(x) || m.IsUndef(x) {
		return true
	}
	seen[x] = true
	all := !def.Global && def.Op != spirv.OpLoad && def.Op != spirv.OpFunctionCall && def.Op != spirv.OpFunctionParameter
	m.EachID(def, func(operand *id) { all = all && m.fromConstants(*operand, seen) })
	return all
}
