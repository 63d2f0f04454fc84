package opt

// This file breaks up local aggregates, so that their parts can be promoted.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Arrays up to these lengths are split. The longer are those that are never copied, which costs
// an instruction for each element, and those of resources or texel offsets, on which legality can depend.
const (
	maxSplitData   = 16
	maxSplitNeeded = 1024
)

// A cut is a way to get rid of the access chains into a variable.
type cut uint8

const (
	uncut      cut = iota
	intoParts      // a variable for each part
	intoValues     // loads and stores of the whole, with extracts and inserts
)

func (m *module) cutFor(t id, a *access) cut {
	op, n := m.Def(t).Op, m.Length(t)
	asValue := m.optimizing() && !a.tangled && !a.lent
	switch {
	case a.escapes || n == 0 || !a.indexed && (op != spirv.OpTypeStruct || !m.IsHandle(t)):
		return uncut
	case asValue && op == spirv.OpTypeVector:
		return intoValues
	case a.varying, m.optimizing() && !asValue && op != spirv.OpTypeStruct && op != spirv.OpTypeArray:
		return uncut
	case op == spirv.OpTypeStruct || n <= maxSplitData:
		return intoParts
	case n <= maxSplitNeeded && asValue && !a.copied:
		return intoParts
	case n <= maxSplitNeeded && !m.optimizing() && (m.IsHandle(t) || m.Def(m.ComponentType(m.BaseType(t))).Op == spirv.OpTypeInt):
		return intoParts
	}
	return uncut
}

// split cuts each local aggregate whose parts are named by constants. Parts that are
// aggregates themselves wait for the next call.
func (m *module) split(f *function, accesses []access) (changed bool) {
	var initializers []*inst
	locals, parts := f.Locals, map[id][]id{}
	f.Locals = make([]*inst, 0, len(locals))
	m.ClearMarks()
	for i, v := range locals {
		t := m.Pointee(v.Result)
		how := m.cutFor(t, &accesses[i])
		if how == intoParts && m.optimizing() && !m.spend(m.splitCost(v)) {
			how = uncut
		}
		if how != uncut {
			changed = m.Mark(v.Result)
		}
		if how != intoParts {
			f.Locals = append(f.Locals, v)
			continue
		}
		for i := range m.Length(t) {
			part := m.NewLocal(f, m.ElementType(t, i), v.Origin)
			if parts[v.Result] = append(parts[v.Result], part); m.Decorated(v.Result, spirv.DecorationRelaxedPrecision) {
				m.Decorate(part, spirv.DecorationRelaxedPrecision)
			}
		}
		if len(v.Operands) > 1 {
			initializers = append(initializers, m.Store(v.Result, v.Operands[1]))
		}
	}
	if !changed {
		return false
	}
	f.Blocks[0].Prepend(initializers...)
	m.rewrite(f, func(w *rewriter, _ *block, in *inst) bool {
		switch {
		case in.Op == ir.OpDebugDeclare:
			return w.splitDeclaration(in, parts[in.Operands[ir.Described]])
		case in.Op != spirv.OpLoad && in.Op != spirv.OpStore && !in.IsChain():
			return true
		case m.Marked(in.Operands[0]) && parts[in.Operands[0]] != nil:
			return w.splitAccess(in, parts[in.Operands[0]])
		case m.Marked(in.Operands[0]):
			return !in.IsChain()
		}
		if chain := m.Def(in.Operands[0]); chain.IsChain() && m.Marked(chain.Operands[0]) {
			w.accessComponent(in, chain)
		}
		return true
	})
	return true
}

// splitCost returns how many variables and instructions splitting v adds.
func (m *module) splitCost(v *inst) int {
	wholes := 1
	for user := range m.Uses(v) {
		if !user.IsChain() {
			wholes++
		}
	}
	return wholes * int(m.Length(m.Pointee(v.Result)))
}

func (w *rewriter) splitAccess(in *inst, parts []id) (keep bool) {
	switch in.Op {
	case spirv.OpLoad:
		in.Op, in.Operands = spirv.OpCompositeConstruct, make([]id, len(parts))
		for i, part := range parts {
			in.Operands[i] = w.emit(spirv.OpLoad, w.Pointee(part), part)
		}
		return true
	case spirv.OpStore:
		for i, part := range parts {
			t, value := w.Pointee(part), w.element(in.Operands[1], uint32(i))
			if value == 0 || w.TypeOf(value) != t {
				value = w.emit(spirv.OpCompositeExtract, t, in.Operands[1], uint32(i))
			}
			w.emit(spirv.OpStore, 0, part, value)
		}
		return false
	}
	i, _ := w.Scalar(in.Operands[1])
	if in.Operands = slices.Replace(in.Operands, 0, 2, parts[i]); len(in.Operands) == 1 {
		w.Replace(in.Result, parts[i])
	}
	return len(in.Operands) > 1
}

// accessComponent makes a load or a store through a chain into a vector work on the whole of it.
// Folding makes the index a literal, if it can.
func (w *rewriter) accessComponent(in, chain *inst) {
	v, index := chain.Operands[0], chain.Operands[1]
	whole := w.emit(spirv.OpLoad, w.Pointee(v), v)
	if in.Op == spirv.OpLoad {
		w.Become(in, spirv.OpVectorExtractDynamic, whole, index)
	} else {
		w.Become(in, spirv.OpStore, v, w.emit(spirv.OpVectorInsertDynamic, w.Pointee(v), whole, in.Operands[1], index))
	}
}

// splitDeclaration declares each part of a variable, by its index.
func (w *rewriter) splitDeclaration(in *inst, parts []id) (keep bool) {
	for i, part := range parts {
		declaration := w.CopyInst(in, w.NewID())
		declaration.Operands = append(declaration.Operands, w.Unsigned(uint32(i)))
		declaration.Operands[ir.Described] = part
		w.emitted = append(w.emitted, declaration)
	}
	return parts == nil
}
