package opt

// This file gives arrays of resources one dimension.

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
	for _, f := range m.Functions {
		m.joinChains(f, grids)
	}
	for _, f := range m.Functions {
		m.rewrite(f, func(w *rewriter, _ *block, in *inst) bool {
			if in.IsChain() && grids[in.Operands[0]] != nil {
				lengths := grids[in.Operands[0]].lengths
				in.Operands = slices.Replace(in.Operands, 1, 1+len(lengths), w.linearIndex(in.Operands[1:], lengths))
			}
			return true
		})
	}
	var flattened []*inst
	m.Globals = slices.DeleteFunc(m.Globals, func(v *inst) bool {
		if grids[v.Result] != nil {
			flattened = append(flattened, v)
		}
		return grids[v.Result] != nil
	})
	for _, v := range flattened {
		v.Type = m.PointerTo(m.arrayOf(m.BaseType(m.Pointee(v.Result)), uint32(grids[v.Result].total)), m.ClassOf(v.Type))
		m.Globals = append(m.Globals, v) // after its new type
	}
}

func (m *module) findGrids() map[id]*grid {
	grids := map[id]*grid{}
	for _, v := range m.Globals {
		if v.Op != spirv.OpVariable || !isResourceClass(m.ClassOf(v.Type)) {
			continue
		}
		if g := m.dimensions(m.Pointee(v.Result)); len(g.lengths) > 1 && !slices.Contains(g.lengths[1:], 0) && g.total <= math.MaxInt32 {
			grids[v.Result] = &g
		}
	}
	return grids
}

// arrayOf returns a new array type, which is a runtime array if length is 0.
func (m *module) arrayOf(element id, length uint32) id {
	if length == 0 {
		return m.Intern(spirv.OpTypeRuntimeArray, 0, element)
	}
	return m.Intern(spirv.OpTypeArray, 0, element, m.Index(length))
}

func isResourceClass(class spirv.StorageClass) bool {
	return class == spirv.StorageClassUniform || class == spirv.StorageClassStorageBuffer || class == spirv.StorageClassUniformConstant
}

// dimensions returns the lengths of nested arrays, or none if a specialization constant sets one.
func (m *module) dimensions(t id) grid {
	g := grid{total: 1}
	for base := m.BaseType(t); t != base; t = m.ElementType(t, 0) {
		if m.Length(t) == 0 && m.Def(t).Op == spirv.OpTypeArray {
			return grid{}
		}
		g.lengths, g.total = append(g.lengths, m.Length(t)), min(g.total*uint64(m.Length(t)), math.MaxUint32)
	}
	return g
}

// joinChains joins the chains into a grid that stop at a row with those that go on from
// there. It forgets each grid that still has a use which does not name one resource.
func (m *module) joinChains(f *function, grids map[id]*grid) {
	f.Each(func(in *inst) {
		if !in.IsChain() {
			return
		}
		if row := m.Def(in.Operands[0]); row.IsChain() && grids[row.Operands[0]] != nil {
			in.Operands = slices.Concat(row.Operands, in.Operands[1:])
		}
	})
	m.removeDead(f)
	f.Each(func(in *inst) {
		m.EachID(in, func(x *id) {
			if g := grids[*x]; g != nil && (!in.IsChain() || len(in.Operands) <= len(g.lengths)) {
				delete(grids, *x)
			}
		})
	})
}

func (w *rewriter) linearIndex(indices []id, lengths []uint32) id {
	t := w.TypeOf(w.Index(0))
	apply := func(op spirv.Op, a, b id) id {
		if constant := w.compute(op, t, []id{a, b}); constant != 0 {
			return constant
		}
		return w.emit(op, t, a, b)
	}
	word := func(index id) id {
		if w.Width(w.TypeOf(index)) != w.Width(t) {
			return w.emit(spirv.OpSConvert, t, index)
		}
		return index
	}
	linear := word(indices[0])
	for i, n := range lengths[1:] {
		linear = apply(spirv.OpIAdd, apply(spirv.OpIMul, linear, w.Index(n)), word(indices[1+i]))
	}
	return linear
}
