package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// access says how a function uses one of its variables.
type access struct {
	indexed   bool // an access chain leads into it
	varying   bool // and the first index of one is not a constant in range
	escapes   bool // it is an operand of something other than a load, a store or a chain
	partStore bool // something is stored through a chain
	stored    []id // the values stored to the whole of it

	traffic // filled in by promote
}

func (m *module) accesses(f *function) map[id]*access {
	uses := make(map[id]*access, len(f.locals))
	all := make([]access, len(f.locals))
	for i, v := range f.locals {
		all[i].stored = v.Operands[1:len(v.Operands):len(v.Operands)]
		uses[v.Result] = &all[i]
	}
	f.each(func(in *inst) {
		m.eachID(in, func(x *id) {
			*x = m.resolve(*x)
			if isLocal(m.def(*x)) {
				m.noteAccess(uses[*x], in, x == &in.Operands[0])
			}
		})
		if in.Op == spirv.OpStore && isChain(m.def(in.Operands[0])) {
			if a := uses[m.root(in.Operands[0]).Result]; a != nil {
				a.partStore = true
			}
		}
	})
	return uses
}

func (m *module) noteAccess(a *access, in *inst, first bool) {
	switch {
	case first && in.Op == spirv.OpLoad:
	case first && in.Op == spirv.OpStore:
		a.stored = append(a.stored, in.Operands[1])
	case first && isChain(in) && len(in.Operands) > 1:
		i, ok := m.scalar(in.Operands[1])
		a.indexed, a.varying = true, a.varying || !ok || i >= m.length(m.pointee(in.Operands[0]))
	default:
		a.escapes = true
	}
}

// Arrays up to these lengths are split. Legality can depend on the elements of an
// array of resources or of texel offsets, and so those may be longer.
const (
	maxSplitData   = 16
	maxSplitNeeded = 1024
)

func (m *module) worthSplitting(t id, a *access) bool {
	op, n := m.def(t).Op, m.length(t)
	switch {
	case a.escapes || a.varying || n == 0:
		return false
	case op == spirv.OpTypeStruct:
		return a.indexed || m.handles[t]
	case !a.indexed:
		return false
	}
	scalar := m.baseType(t)
	if m.def(scalar).Op == spirv.OpTypeVector {
		scalar = m.elementType(scalar, 0)
	}
	return n <= maxSplitData || n <= maxSplitNeeded && (m.handles[t] || m.def(scalar).Op == spirv.OpTypeInt)
}

// split replaces each local aggregate whose parts are named by constants with a
// variable for each part. Parts that are aggregates themselves wait for the next round.
func (m *module) split(f *function, uses map[id]*access) (changed bool) {
	var initializers []*inst
	locals, parts := f.locals, map[id][]id{}
	f.locals = nil
	for _, v := range locals {
		t := m.pointee(v.Result)
		if !m.worthSplitting(t, uses[v.Result]) {
			f.locals = append(f.locals, v)
			continue
		}
		for i := range m.length(t) {
			parts[v.Result] = append(parts[v.Result], m.newLocal(f, m.elementType(t, i), v.origin))
		}
		if len(v.Operands) > 1 {
			initializers = append(initializers, m.store(v.Result, v.Operands[1]))
		}
	}
	if len(parts) == 0 {
		return false
	}
	f.blocks[0].prepend(initializers...)
	m.rewrite(f, func(w *rewriter, _ *block, in *inst) bool {
		if in.Op != spirv.OpLoad && in.Op != spirv.OpStore && !isChain(in) || parts[in.Operands[0]] == nil {
			return true
		}
		return w.splitAccess(in, parts[in.Operands[0]])
	})
	return true
}

func (w *rewriter) splitAccess(in *inst, parts []id) (keep bool) {
	switch in.Op {
	case spirv.OpLoad:
		in.Op, in.Operands = spirv.OpCompositeConstruct, make([]id, len(parts))
		for i, part := range parts {
			in.Operands[i] = w.emit(spirv.OpLoad, w.pointee(part), part)
		}
		return true
	case spirv.OpStore:
		for i, part := range parts {
			w.emit(spirv.OpStore, 0, part, w.emit(spirv.OpCompositeExtract, w.pointee(part), in.Operands[1], uint32(i)))
		}
		return false
	}
	i, _ := w.scalar(in.Operands[1])
	if in.Operands = slices.Replace(in.Operands, 0, 2, parts[i]); len(in.Operands) == 1 {
		w.aliases[in.Result] = parts[i]
	}
	return len(in.Operands) > 1
}

// referToGlobals turns a local variable that only ever holds copies of global ones
// into a variable that holds a pointer to them, where the copy cannot be split: an
// array of resources or of inputs with a varying index.
func (m *module) referToGlobals(f *function, uses map[id]*access) (changed bool) {
	references := map[id]id{}
	for _, v := range f.locals {
		if t := m.pointee(v.Result); m.standsForGlobal(t, uses[v.Result]) {
			// resolveResources gives the access chains their true storage class.
			references[v.Result] = m.pointerTo(t, spirv.StorageClassUniformConstant)
			v.Type = m.pointerTo(references[v.Result], spirv.StorageClassFunction)
		}
	}
	if len(references) == 0 {
		return false
	}
	m.rewrite(f, func(w *rewriter, _ *block, in *inst) bool {
		switch {
		case len(in.Operands) == 0 || references[in.Operands[0]] == 0:
		case in.Op == spirv.OpStore && m.isUndef(in.Operands[1]):
			in.Operands[1] = m.undef(references[in.Operands[0]])
		case in.Op == spirv.OpStore:
			in.Operands[1] = w.pointerFor(in.Operands[1])
		case in.Op == spirv.OpLoad || isChain(in):
			in.Operands[0] = w.emit(spirv.OpLoad, references[in.Operands[0]], in.Operands[0])
		}
		return true
	})
	return true
}

func (m *module) standsForGlobal(t id, a *access) bool {
	if a.escapes || a.partStore || !a.varying {
		return false
	}
	sources := map[id]bool{}
	for _, value := range a.stored {
		if m.isUndef(value) {
			continue
		}
		pointer, _ := m.loadedFrom(value)
		class := m.rootClass(pointer)
		if pointer == 0 || class == spirv.StorageClassFunction || class == spirv.StorageClassPrivate || !m.handles[t] && class != spirv.StorageClassInput {
			return false
		}
		sources[value] = true
	}
	// A copy of either of two inputs is legal as it is, and a choice of pointers is not.
	return len(sources) == 1 || len(sources) > 1 && m.handles[t]
}

// loadedFrom returns the pointer that x, or the aggregate that holds x at path, was loaded through.
func (m *module) loadedFrom(x id) (pointer id, path []uint32) {
	def := m.def(x)
	for ; def.Op == spirv.OpCompositeExtract || def.Op == spirv.OpCopyObject; def = m.def(def.Operands[0]) {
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
		operands = append(operands, w.index(i))
	}
	chain := w.emit(spirv.OpAccessChain, w.pointerTo(w.typeOf(x), w.rootClass(pointer)), operands...)
	w.retype(w.def(chain))
	return chain
}
