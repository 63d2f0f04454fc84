package opt

// This file makes interpolations read inputs.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// interpolant is the place of the operand that an interpolation reads.
const interpolant = 2

func (m *module) isInterpolation(in *inst) bool {
	if in.Op != spirv.OpExtInst || len(in.Operands) <= interpolant {
		return false
	}
	switch spirv.GLSLstd450(in.Operands[1]) {
	case spirv.GLSLstd450InterpolateAtCentroid, spirv.GLSLstd450InterpolateAtSample, spirv.GLSLstd450InterpolateAtOffset:
		return in.Operands[0] == m.Standard
	}
	return false
}

// resolveInterpolants makes each interpolation of a value read the input that the value came from.
func (m *module) resolveInterpolants(f *function) {
	m.rewrite(f, func(w *rewriter, _ *block, in *inst) bool {
		if !m.isInterpolation(in) {
			return true
		}
		value := w.interpolate(in, in.Operands[interpolant], 0)
		m.Replace(in.Result, value)
		return value == 0
	})
}

// maxSwizzles bounds the search for the inputs that a vector is put together from.
const maxSwizzles = 6

// interpolate emits what like does for the value x, or returns 0 if x is not made of inputs.
func (w *rewriter) interpolate(like *inst, x id, depth int) id {
	def := w.Def(x)
	operands := slices.Clone(def.Operands)
	var parts []id
	switch pointer, _ := w.loadedFrom(x); {
	case depth > maxSwizzles:
		return 0
	case def.Op == spirv.OpCompositeExtract && w.Def(w.TypeOf(operands[0])).Op == spirv.OpTypeVector:
		parts = operands[:1]
	case pointer != 0 && w.RootClass(pointer) == spirv.StorageClassInput:
		operands = slices.Clone(like.Operands)
		operands[interpolant] = w.pointerFor(x)
		return w.emit(spirv.OpExtInst, def.Type, operands...)
	case def.Op == spirv.OpVectorShuffle:
		parts = operands[:2]
	case def.Op == spirv.OpCompositeConstruct:
		parts = operands
	default:
		return 0
	}
	for i, part := range parts {
		if parts[i] = w.interpolate(like, part, depth+1); parts[i] == 0 {
			return 0
		}
	}
	return w.emit(def.Op, def.Type, operands...)
}
