package opt

// This file restores the rules of SPIR-V that the other passes are free to ignore.

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (m *module) mend(f *function) {
	m.rewrite(f, func(w *rewriter, b *block, in *inst) bool {
		if in.Block = b; in.IsChain() {
			m.avoidNegativeIndices(in)
		} else if in.Op >= spirv.OpSampledImage && in.Op <= spirv.OpImageQuerySamples || in.Op > spirv.OpUnreachable {
			w.combineAgain(b, in)
		}
		return true
	})
}

// combineAgain repeats an OpSampledImage of another block, since it must be used in the block that makes it.
func (w *rewriter) combineAgain(b *block, in *inst) {
	w.EachID(in, func(x *id) {
		if def := w.Def(*x); def.Op == spirv.OpSampledImage && def.Block != b {
			again := w.CopyInst(def, w.NewID())
			w.emitted, *x = append(w.emitted, again), again.Result
		}
	})
}

// avoidNegativeIndices replaces each index that has folded to a negative constant, which
// SPIR-V refuses even in code that never runs, with another that is out of range.
func (m *module) avoidNegativeIndices(chain *inst) {
	for i, index := range chain.Operands[1:] {
		if bits, ok := m.bitsOf(index); ok && bits>>(m.Width(m.TypeOf(index))-1) != 0 && m.kindOf(m.TypeOf(index), asDeclared).IsSigned() {
			chain.Operands[1+i] = m.Index(math.MaxInt32)
		}
	}
}
