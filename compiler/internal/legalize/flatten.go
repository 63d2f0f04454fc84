package legalize

import (
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// flattenResourceArrays gives one dimension, which is all that Vulkan allows, to each
// array of arrays of resources. Element [i][j] of [m][n] becomes [i*n+j].
func (m *module) flattenResourceArrays() {
	for _, v := range slices.Clone(m.globals) {
		if v.Op != spirv.OpVariable || !isResourceClass(m.classOf(v.Type)) {
			continue
		}
		lengths, total := m.dimensions(m.pointee(v.Result))
		if len(lengths) < 2 || slices.Contains(lengths[1:], 0) || total > math.MaxInt32 || !m.onlyElementsUsed(v, len(lengths)) {
			continue
		}
		for _, f := range m.functions {
			m.rewrite(f, func(w *rewriter, _ *block, in *inst) bool {
				if indices := m.indicesFrom(v, in); len(indices) >= len(lengths) && in.Operands[0] == v.Result {
					in.Operands = slices.Concat([]id{v.Result, w.linearIndex(indices, lengths)}, indices[len(lengths):])
				}
				return true
			})
		}
		element := m.baseType(m.pointee(v.Result))
		flat := m.intern(spirv.OpTypeRuntimeArray, 0, element)
		if total > 0 {
			flat = m.intern(spirv.OpTypeArray, 0, element, m.index(uint32(total)))
		}
		v.Type = m.pointerTo(flat, m.classOf(v.Type))
		m.globals = append(slices.DeleteFunc(m.globals, func(in *inst) bool { return in == v }), v) // after its new type
	}
}

func isResourceClass(class spirv.StorageClass) bool {
	return class == spirv.StorageClassUniform || class == spirv.StorageClassStorageBuffer || class == spirv.StorageClassUniformConstant
}

// dimensions returns the lengths of nested arrays, 0 for a runtime array, and their
// product. It returns none if a specialization constant sets one.
func (m *module) dimensions(t id) (lengths []uint32, total uint64) {
	total = 1
	for base := m.baseType(t); t != base; t = m.elementType(t, 0) {
		if m.length(t) == 0 && m.def(t).Op == spirv.OpTypeArray {
			return nil, 0
		}
		lengths, total = append(lengths, m.length(t)), min(total*uint64(m.length(t)), math.MaxUint32)
	}
	return lengths, total
}

// indicesFrom returns all the indices that lead from v to the access chain in.
func (m *module) indicesFrom(v, in *inst) (indices []id) {
	for ; isChain(in); in = m.def(in.Operands[0]) {
		indices = slices.Concat(in.Operands[1:], indices)
	}
	if in != v {
		return nil
	}
	return indices
}

// onlyElementsUsed joins the chains into v that stop at a row with those that go on
// from there, and reports whether each use of v then names one resource.
func (m *module) onlyElementsUsed(v *inst, dimensions int) bool {
	only := true
	for _, f := range m.functions {
		f.each(func(in *inst) {
			if indices := m.indicesFrom(v, in); len(indices) > 0 {
				in.Operands = append([]id{v.Result}, indices...)
			}
		})
		m.removeDead(f)
		f.each(func(in *inst) {
			m.eachID(in, func(x *id) { only = only && (*x != v.Result || isChain(in) && len(in.Operands) > dimensions) })
		})
	}
	return only
}

func (w *rewriter) linearIndex(indices []id, lengths []uint32) id {
	t := w.typeOf(w.index(0))
	apply := func(op spirv.Op, a, b id) id {
		if constant := w.computeScalar(op, t, []id{a, b}); constant != 0 {
			return constant
		}
		return w.emit(op, t, a, b)
	}
	linear := indices[0]
	for i, n := range lengths[1:] {
		linear = apply(spirv.OpIAdd, apply(spirv.OpIMul, linear, w.index(n)), indices[1+i])
	}
	return linear
}
