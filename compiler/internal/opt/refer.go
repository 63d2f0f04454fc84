package opt

// This file traces a copy of a global variable back to it.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// referToGlobals turns a local variable that only ever holds copies of global ones
// into a variable that holds a pointer to them, where the copy cannot be split: an
// array of resources or of inputs with a varying index.
func (m *module) referToGlobals(f *function, accesses []access) (changed bool) {
	if m.optimizing() {
		return false
	}
	references := map[id]id{}
	for i, v := range f.Locals {
		if t := m.Pointee(v.Result); m.standsForGlobal(v, &accesses[i]) {
			// resolveResources gives the access chains their true storage class.
			references[v.Result] = m.PointerTo(t, spirv.StorageClassUniformConstant)
			v.Type = m.PointerTo(references[v.Result], spirv.StorageClassFunction)
		}
	}
	if len(references) == 0 {
		return false
	}
	m.rewrite(f, func(w *rewriter, _ *block, in *inst) bool {
		switch {
		case len(in.Operands) == 0 || references[in.Operands[0]] == 0:
		case in.Op == spirv.OpStore && m.IsUndef(in.Operands[1]):
			in.Operands[1] = m.Undef(references[in.Operands[0]])
		case in.Op == spirv.OpStore:
			in.Operands[1] = w.pointerFor(in.Operands[1])
		case in.Op == spirv.OpLoad || in.IsChain():
			in.Operands[0] = w.emit(spirv.OpLoad, references[in.Operands[0]], in.Operands[0])
		}
		return true
	})
	return true
}

func (m *module) standsForGlobal(v *inst, a *access) bool {
	if a.escapes || a.partStore || !a.varying {
		return false
	}
	t, sources := m.Pointee(v.Result), map[id]bool{}
	for _, value := range m.stored(v) {
		if m.IsUndef(value) {
			continue
		}
		pointer, _ := m.loadedFrom(value)
		class := m.RootClass(pointer)
		if pointer == 0 || class == spirv.StorageClassFunction || class == spirv.StorageClassPrivate || !m.IsHandle(t) && class != spirv.StorageClassInput {
			return false
		}
		sources[value] = true
	}
	// A copy of either of two inputs is legal as it is, and a choice of pointers is not.
	return len(sources) == 1 || len(sources) > 1 && m.IsHandle(t)
}

// loadedFrom returns the pointer that x, or the aggregate that holds x at path, was loaded through.
func (m *module) loadedFrom(x id) (pointer id, path []uint32) {
	def := m.Def(x)
	for ; def.Op == spirv.OpCompositeExtract || def.Op == spirv.OpCopyObject; def = m.Def(def.Operands[0]) {
		path = slices.Concat(def.Operands[1:], path)
	}
	if def.Op != spirv.OpLoad {
		return 0, nil
	}
	return def.Operands[0], path
}

// pointerFor returns a pointer to the memory that x was loaded from, or 0.
func (w *rewriter) pointerFor(x id) id {
	pointer, path := w.loadedFrom(x)
	if len(path) == 0 {
		return pointer
	}
	operands := []id{pointer}
	for _, i := range path {
		operands = append(operands, w.Index(i))
	}
	chain := w.emit(spirv.OpAccessChain, w.PointerTo(w.TypeOf(x), w.RootClass(pointer)), operands...)
	w.retype(w.Def(chain))
	return chain
}
