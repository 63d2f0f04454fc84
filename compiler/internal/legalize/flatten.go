package legalize

import (
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A grid is the shape of an array of arrays of resources.
type grid struct {
	lengths []uint32 // 0 for a runtime array
	total   uint64
}

// flattenResourceArrays gives one dimension, which is all that Vulkan allows, to each
// array of arrays of resources. Element [i][j] of [m][n] becomes [i*n+j].
func (m *module) flattenResourceArrays() {
	grids := m.findGrids()
	if len(grids) == 0 {
		return
	}
	for _, f := range m.functions {
		m.joinChains(f, grids)
	}
	for _, f := range m.functions {
		m.rewrite(f, func(w *rewriter, _ *block, in *inst) bool {
			if isChain(in) && grids[in.Operands[0]] != nil {
				lengths := grids[in.Operands[0]].lengths
				in.Operands = slices.Replace(in.Operands, 1, 1+len(lengths), w.linearIndex(in.Operands[1:], lengths))
			}
			return true
		})
	}
	var flattened []*inst
	m.globals = slices.DeleteFunc(m.globals, func(v *inst) bool {
		if grids[v.Result] != nil {
			flattened = append(flattened, v)
		}
		return grids[v.Result] != nil
	})
	for _, v := range flattened {
		v.Type = m.pointerTo(m.arrayOf(m.baseType(m.pointee(v.Result)), uint32(grids[v.Result].total)), m.classOf(v.Type))
		m.globals = append(m.globals, v) // after its new type
	}
}

func (m *module) findGrids() map[id]*grid {
	grids := map[id]*grid{}
	for _, v := range m.globals {
		if v.Op != spirv.OpVariable || !isResourceClass(m.classOf(v.Type)) {
			continue
		}
		if g := m.dimensions(m.pointee(v.Result)); len(g.lengths) > 1 && !slices.Contains(g.lengths[1:], 0) && g.total <= math.MaxInt32 {
			grids[v.Result] = &g
		}
	}
	return grids
}

// arrayOf returns a new array type, which is a runtime array if length is 0.
func (m *module) arrayOf(element id, length uint32) id {
	if length == 0 {
		return m.intern(spirv.OpTypeRuntimeArray, 0, element)
	}
	return m.intern(spirv.OpTypeArray, 0, element, m.index(length))
}

func isResourceClass(class spirv.StorageClass) bool {
	return class == spirv.StorageClassUniform || class == spirv.StorageClassStorageBuffer || class == spirv.StorageClassUniformConstant
}

// dimensions returns the lengths of nested arrays, or none if a specialization constant sets one.
func (m *module) dimensions(t id) grid {
	g := grid{total: 1}
	for base := m.baseType(t); t != base; t = m.elementType(t, 0) {
		if m.length(t) == 0 && m.def(t).Op == spirv.OpTypeArray {
			return grid{}
		}
		g.lengths, g.total = append(g.lengths, m.length(t)), min(g.total*uint64(m.length(t)), math.MaxUint32)
	}
	return g
}

// joinChains joins the chains into a grid that stop at a row with those that go on from
// there. It forgets each grid that still has a use which does not name one resource.
func (m *module) joinChains(f *function, grids map[id]*grid) {
	f.each(func(in *inst) {
		if !isChain(in) {
			return
		}
		if row := m.def(in.Operands[0]); isChain(row) && grids[row.Operands[0]] != nil {
			in.Operands = slices.Concat(row.Operands, in.Operands[1:])
		}
	})
	m.removeDead(f)
	f.each(func(in *inst) {
		m.eachID(in, func(x *id) {
			if g := grids[*x]; g != nil && (!isChain(in) || len(in.Operands) <= len(g.lengths)) {
				delete(grids, *x)
			}
		})
	})
}

func (w *rewriter) linearIndex(indices []id, lengths []uint32) id {
	t := w.typeOf(w.index(0))
	apply := func(op spirv.Op, a, b id) id {
		if constant := w.computeScalar(op, t, []id{a, b}); constant != 0 {
			return constant
		}
		return w.emit(op, t, a, b)
	}
	word := func(index id) id {
		if w.width(w.typeOf(index)) != w.width(t) {
			return w.emit(spirv.OpSConvert, t, index)
		}
		return index
	}
	linear := word(indices[0])
	for i, n := range lengths[1:] {
		linear = apply(spirv.OpIAdd, apply(spirv.OpIMul, linear, w.index(n)), word(indices[1+i]))
	}
	return linear
}
