package opt

// This file removes common subexpressions.

import (
	"math/bits"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// shareValues replaces each pure instruction with an equal one that dominates it.
func (m *module) shareValues(f *function) (changed bool) {
	size := 1 << bits.Len(uint(f.Size()*3/2))
	m.hashed = append(m.hashed[:0], make([]*inst, size)...)
	table, mask := m.hashed, uint32(size-1) // open addressing
	for _, b := range f.Blocks {
		shared := func(in *inst) bool {
			m.ResolveOperands(in)
			local := in.Op == spirv.OpPhi || in.Op == spirv.OpSampledImage || in.Op == spirv.OpImage
			if in.Block = b; in.Result == 0 || !local && m.conductOf(in) != pure {
				return false
			}
			at := hash(in) & mask
			for table[at] != nil && !equal(table[at], in) {
				at = (at + 1) & mask
			}
			if known := table[at]; known != nil && (known.Block == b || !local && known.Block.Dominates(b)) {
				m.Replace(in.Result, known.Result)
				changed = true
				return true
			}
			table[at] = in
			return false
		}
		if b.Reached {
			b.Phis = slices.DeleteFunc(b.Phis, shared)
			b.Code = slices.DeleteFunc(b.Code, shared)
		}
	}
	return changed
}

func commutes(in *inst) bool { return int(in.Op) < len(laws) && laws[in.Op].commutes }

func hash(in *inst) uint32 {
	if commutes(in) {
		return ir.Hash(in.Op, in.Type, min(in.Operands[0], in.Operands[1]), max(in.Operands[0], in.Operands[1]))
	}
	return ir.Hash(in.Op, in.Type, in.Operands...)
}

// equal includes the decorations, which say whether a value is precise, relaxed or not uniform.
func equal(a, b *inst) bool {
	return a.Op == b.Op && a.Type == b.Type &&
		(slices.Equal(a.Operands, b.Operands) || commutes(a) && a.Operands[0] == b.Operands[1] && a.Operands[1] == b.Operands[0]) &&
		slices.EqualFunc(a.Notes, b.Notes, func(x, y spirv.Instruction) bool { return x.Op == y.Op && slices.Equal(x.Operands[1:], y.Operands[1:]) })
}
