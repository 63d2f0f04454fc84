package codegen

import (
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An access is a part of a variable or of a value, chosen by indices and then by
// a swizzle or a variable component. Nothing is emitted for it until it is used,
// so that a whole chain becomes one instruction.
type access struct {
	base      id
	last      int32 // 1 + the index in generator.links of the last index, or 0
	collapsed id    // the OpAccessChain, once it is emitted
	component id
	swizzle   ast.Swizzle
	width     uint8       // of the vector that swizzle selects from
	isValue   bool        // base is a value, not a pointer
	flags     types.Flags // the memory qualifiers and nonuniformity met on the way
	alignment uint32      // of the base, if that is a buffer reference
	inVector  bool        // components of a vector were selected
	byOffsets bool        // the stated alignment is that of the offsets alone, where that is safe

	descriptor *heapElement // what the base stands for, until it is emitted
}

// A link is one index of an access. Links never change, so accesses can be copied.
type link struct {
	index    id
	previous int32
}

func rvalue(x id) access       { return access{base: x, isValue: true} }
func lvalue(pointer id) access { return access{base: pointer} }

// isSwizzled reports whether no pointer can point to the access.
func (a *access) isSwizzled() bool { return a.swizzle.Len > 1 }

func (g *generator) push(a *access, index id) {
	g.links = append(g.links, link{index, a.last})
	a.last, a.collapsed = int32(len(g.links)), 0
}

func (g *generator) appendIndices(indices []id, a *access) []id {
	start := len(indices)
	for at := a.last; at != 0; at = g.links[at-1].previous {
		indices = append(indices, g.links[at-1].index)
	}
	slices.Reverse(indices[start:])
	return indices
}

// indexedType returns the type that the indices select from t.
func (g *generator) indexedType(t id, indices []id) id {
	for _, index := range indices {
		if g.opOf(t) == spirv.OpTypeStruct {
			t = g.memberType(t, int(g.constWord(index)))
		} else {
			t = g.elemType(t)
		}
	}
	return t
}

// memoryFlags returns what a qualifier says of accesses to memory.
func memoryFlags(q types.Qualifier) types.Flags {
	flags := q.Flags & (types.CoherenceFlags | types.NonPrivate | types.Volatile | types.NonTemporal | types.NonUniform)
	if q.Storage == types.Shared {
		flags |= types.WorkgroupCoherent
	}
	if flags&(types.CoherenceFlags|types.Volatile) != 0 {
		flags |= types.NonPrivate
	}
	return flags
}

// dereference returns the block that the buffer reference n points to.
func (g *generator) dereference(a *access, n *ast.Node) access {
	return access{base: g.load(a, n), alignment: uint32(n.Type.Referent.Alignment())}
}

// selectPart translates indexing, member selection or a swizzle.
func (g *generator) selectPart(a *access, n *ast.Node) {
	whole := n.Args[0]
	if whole.Op == ast.OpSymbol && whole.Type.IsArray() && isInHeap(whole.Qual) {
		*a = g.heapAccess(n)
		return
	}
	g.accessInto(a, whole)
	if n.Op == ast.OpMember && whole.Type.IsReference() {
		*a = g.dereference(a, whole)
	}
	a.flags |= memoryFlags(whole.Qual) &^ types.NonUniform
	a.inVector = whole.Type.IsVector() || whole.Type.IsWideVector()
	switch {
	case n.Op == ast.OpSwizzle:
		a.flags |= whole.Qual.Flags & types.NonUniform
		a.addSwizzle(n.Swizzle, whole.Type)
	case n.Op == ast.OpIndexIndirect:
		g.indexByVariable(a, whole, n.Args[1])
	case n.Op == ast.OpMember:
		g.selectMember(a, n)
	case whole.Type.IsVector():
		a.addSwizzle(ast.Swizzle{Len: 1, Index: [4]uint8{uint8(n.FieldIndex())}}, whole.Type)
	case n.Args[1].Values[0].Int() > math.MaxInt32:
		g.push(a, g.scalarAs(types.Int64, n.Args[1].Values[0], false))
	default:
		g.push(a, g.intConst(n.FieldIndex()))
	}
}

func (g *generator) selectMember(a *access, n *ast.Node) {
	index := n.FieldIndex()
	if t := n.Args[0].Type; t.Kind == types.Block {
		if b := n.Field().Qual.BuiltIn; b != types.NotBuiltIn {
			g.useBuiltInMember(b)
		}
		if g.isOmitted(n.Field()) {
			g.errorAt(n.Pos, "the undeclared block member "+n.Field().Name)
			*a = lvalue(g.local(g.nodeType(n), "", types.NoPrecision))
			return
		}
		index = g.memberIndex(t.Record, index)
	}
	g.push(a, g.intConst(index))
}

func (g *generator) indexByVariable(a *access, whole, index *ast.Node) {
	x := g.value(index)
	a.flags |= index.Qual.Flags & types.NonUniform
	g.declareIndexing(whole, index.Qual.Has(types.NonUniform))
	switch {
	case whole.Type.IsArray() && index.Type.Kind == types.Uint && g.unit.Modes.PromoteUint32Indices:
		g.push(a, g.convert(x, types.Of(types.Uint64)))
	case !whole.Type.IsVector():
		g.push(a, x)
	case whole.Type.Rows > 1:
		a.component = x
	}
}

// addSwizzle selects from the components that are selected so far, whose type is t.
func (a *access) addSwizzle(s ast.Swizzle, t *types.Type) {
	if a.swizzle.Len == 0 {
		a.width = uint8(min(t.Components(), math.MaxUint8))
	}
	inOrder := s.Len == a.width
	for i, c := range s.Components() {
		if a.swizzle.Len != 0 {
			s.Index[i] = a.swizzle.Index[c]
		}
		inOrder = inOrder && int(s.Index[i]) == i
	}
	a.swizzle = choose(inOrder, ast.Swizzle{}, s)
}

// indexComponent turns the choice of one component into an index.
func (g *generator) indexComponent(a *access) {
	switch {
	case a.swizzle.Len == 1:
		g.push(a, g.uintConst(uint32(a.swizzle.Index[0])))
		a.swizzle.Len = 0
	case a.swizzle.Len == 0 && a.component != 0 && !a.isValue:
		g.push(a, a.component)
		a.component = 0
	}
}

// pointer emits the access chain. A swizzle of several components stays in a.
func (g *generator) pointer(a *access) id {
	if a.isValue {
		g.spill(a)
	}
	if a.component != 0 && a.swizzle.Len > 1 {
		g.unswizzleComponent(a)
	}
	g.indexComponent(a)
	if a.descriptor != nil {
		g.addressDescriptor(a)
	}
	if a.last == 0 {
		return a.base
	}
	if a.collapsed == 0 {
		operands := g.appendIndices(append(make([]id, 0, 8), a.base), a)
		part := g.indexedType(g.elemType(g.typeOf(a.base)), operands[1:])
		a.collapsed = g.op(spirv.OpAccessChain, g.pointerType(g.storageClassOf(a.base), part), operands...)
	}
	return a.collapsed
}

// unswizzleComponent maps an index into a swizzle to an index into the vector.
func (g *generator) unswizzleComponent(a *access) {
	parts := make([]id, 0, 4)
	for _, c := range a.swizzle.Components() {
		parts = append(parts, g.uintConst(uint32(c)))
	}
	index := g.scalarType(types.Uint)
	table := g.compositeConst(g.vectorType(index, len(parts)), parts...)
	a.component, a.swizzle.Len = g.op(spirv.OpVectorExtractDynamic, index, table, a.component), 0
}

// spill moves a value to a variable, which alone can be indexed by a variable.
func (g *generator) spill(a *access) {
	value := g.relayout(a.base, g.withoutLayout(g.typeOf(a.base)))
	if g.atLeast(4) && g.isConstant(value) {
		a.base = g.local(g.typeOf(value), "indexable", types.NoPrecision, value)
		g.decorate(a.base, spirv.DecorationNonWritable)
	} else {
		a.base = g.local(g.typeOf(value), "indexable", types.NoPrecision)
		g.do(spirv.OpStore, a.base, value)
	}
	a.isValue = false
}

// matrixSwizzle gathers components of a matrix into a vector.
func (g *generator) matrixSwizzle(n *ast.Node) id {
	matrix, parts := g.value(n.Args[0]), make([]id, 0, 4)
	for _, c := range n.Swizzle.Components() {
		parts = append(parts, g.extract(g.scalarType(n.Type.Kind), matrix, uint32(c/4), uint32(c%4)))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return g.construct(g.nodeType(n), parts...)
}
