package codegen

// This file works out what an expression designates.
//
// GLSL evaluates an l-value apart from reading or writing it: an out argument is
// evaluated before the call and written after it. So evaluating one gives a
// description, and emits only what its indices need. SPIR-V then decides its use:
//
//	                  in memory                 in a value
//	constant indices  OpAccessChain             OpCompositeExtract
//	a variable index  OpAccessChain             a copy in memory, and as on the left
//	one lane          one more index            the same, or OpVectorExtractDynamic
//	several lanes     the whole vector, and OpVectorShuffle

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An access is a part of a variable or of a value. Copies of it are independent.
type access struct {
	base    id
	isValue bool // base is the value itself, not a pointer to it
	path    path
	lanes   lanes // of the vector that path leads to
	address id    // the pointer to the end of path, once there is one
	provenance
}

// A provenance is what a memory instruction must say about the way to its pointer.
type provenance struct {
	flags      types.Flags  // the memory qualifiers and nonuniformity met on the way
	divergent  bool         // invocations may differ in the descriptor that they chose
	alignment  uint32       // of the base, if that is a buffer reference
	inVector   bool         // components of a vector were selected
	byOffsets  bool         // the stated alignment is that of the offsets alone, where that is safe
	descriptor *heapElement // what the base stands for, until it is emitted
}

// A path is a range of generator.indices, which only grows within a function.
type path struct{ start, end int32 }

func rvalue(x id) access       { return access{base: x, isValue: true} }
func lvalue(pointer id) access { return access{base: pointer} }

// isSwizzled reports whether a swizzle of several components is part of the access.
func (a *access) isSwizzled() bool { return a.lanes.fixed.Len > 1 }

// indicesOf returns the indices of a, for reading only.
func (g *generator) indicesOf(a *access) []id { return g.indices[a.path.start:a.path.end] }

// push makes a lead one index further.
func (g *generator) push(a *access, index id) {
	if top := int32(len(g.indices)); a.path.end != top { // another path has grown since
		extend(&g.indices, g.indicesOf(a))
		a.path.start = top
	}
	g.indices = append(g.indices, index)
	a.path.end, a.address = int32(len(g.indices)), 0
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

// pointeeOf returns the type at the end of the path of an access to memory.
func (g *generator) pointeeOf(a *access) id {
	return g.indexedType(g.elemType(g.typeOf(a.base)), g.indicesOf(a))
}

// selectPart evaluates indexing, member selection or a swizzle.
func (g *generator) selectPart(a *access, n *ast.Node) {
	whole := n.Args[0]
	t := whole.Type
	if whole.Op == ast.OpSymbol && t.IsArray() && isInHeap(whole.Qual) {
		*a = g.heapAccess(n)
		return
	}
	if whole.Op == ast.OpSymbol && isHeapBlock(whole.Qual) {
		*a = g.heapBlockAccess(whole.Var)
	} else if g.accessInto(a, whole); t.IsReference() {
		*a = g.dereference(a, whole)
	}
	a.flags |= memoryFlags(whole.Qual) &^ types.NonUniform
	a.inVector = t.IsVector() || t.IsWideVector()
	switch {
	case n.Op == ast.OpMember:
		g.selectMember(a, n)
	case n.Op == ast.OpSwizzle:
		a.flags |= whole.Qual.Flags & types.NonUniform
		a.lanes = a.lanes.then(n.Swizzle, t)
	case !t.IsVector():
		g.push(a, g.subscript(a, n))
	case n.Op == ast.OpIndex:
		a.lanes = a.lanes.then(oneLane(uint8(n.FieldIndex())), t)
	default:
		if index := g.subscript(a, n); t.Rows > 1 {
			a.lanes.variable = index
		}
	}
}

// dereference returns the block that the buffer reference n points to.
func (g *generator) dereference(a *access, n *ast.Node) access {
	if n.Type.IsBufferType() {
		return g.bufferTypeAccess(a, n)
	}
	block := lvalue(g.load(a, n))
	block.alignment = uint32(n.Type.Referent.Alignment())
	return block
}

func (g *generator) selectMember(a *access, n *ast.Node) {
	owner, f := n.Args[0].Type, n.Field()
	if owner.Kind != types.Block {
		g.push(a, g.intConst(n.FieldIndex()))
		return
	}
	if f.Qual.BuiltIn != types.NotBuiltIn {
		g.useBuiltInMember(f.Qual.BuiltIn)
	}
	if g.isOmitted(f) {
		g.errorAt(n.Pos, "the undeclared block member "+f.Name)
		*a = lvalue(g.local(g.nodeType(n), "", types.NoPrecision))
		return
	}
	g.push(a, g.intConst(g.memberIndex(owner.Record, n.FieldIndex())))
}

// subscript evaluates the index of n, and notes in a whether it is uniform.
func (g *generator) subscript(a *access, n *ast.Node) id {
	whole, index := n.Args[0], n.Args[1]
	if n.Op == ast.OpIndex {
		if v := index.Values[0]; v.Int() > math.MaxInt32 {
			return g.scalarAs(types.Int64, v, false)
		}
		return g.intConst(n.FieldIndex())
	}
	x, varies := g.value(index), index.Qual.Has(types.NonUniform)
	g.declareIndexing(whole, varies)
	if varies {
		a.flags |= types.NonUniform
		a.divergent = a.divergent || whole.Type.Kind == types.Block && whole.Qual.Storage.IsUniformOrBuffer()
	}
	if k := index.Type.Kind; k.IsUnsigned() && k.Bits() < 32 { // SPIR-V reads every index as signed
		return g.convert(x, types.UintType)
	}
	if g.unit.Modes.PromoteUint32Indices && whole.Type.IsArray() && index.Type.Kind == types.Uint {
		return g.convert(x, types.Of(types.Uint64))
	}
	return x
}

// pointer returns the address of a, or of the vector if a is several of its lanes.
// It leaves in a only what the pointer does not cover.
func (g *generator) pointer(a *access) id {
	if a.isValue {
		a.base, a.isValue = g.copyToMemory(a.base), false
	}
	if a.lanes.areOne() {
		g.push(a, g.laneIndex(a.lanes))
		a.lanes = lanes{}
	}
	if a.descriptor != nil {
		g.addressDescriptor(a)
	}
	switch indices := g.indicesOf(a); {
	case len(indices) == 0:
		a.address = a.base
	case a.address == 0:
		t := g.pointerType(g.storageClassOf(a.base), g.pointeeOf(a))
		a.address = g.op(spirv.OpAccessChain, t, append(append(make([]id, 0, 8), a.base), indices...)...)
	}
	if a.divergent { // Vulkan's VUID-RuntimeSpirv-None-10148 wants the mark on the pointer, whatever uses it
		g.nonUniform(a.address, types.NonUniform)
	}
	return a.address
}

// copyToMemory returns a variable that holds x. From SPIR-V 1.4 on, a constant
// is its initializer, and the variable says that it never changes.
func (g *generator) copyToMemory(x id) id {
	const name = "indexable"
	x = g.relayout(x, g.withoutLayout(g.typeOf(x)))
	if !g.atLeast(4) || !g.isConstant(x) {
		variable := g.local(g.typeOf(x), name, types.NoPrecision)
		g.do(spirv.OpStore, variable, x)
		return variable
	}
	table := g.local(g.typeOf(x), name, types.NoPrecision, x)
	g.decorate(table, spirv.DecorationNonWritable)
	return table
}

// partOfValue follows the path of a through a value, and its lanes too if they are one fixed one.
func (g *generator) partOfValue(a *access, p types.Precision) id {
	if a.lanes.fixed.Len == 1 {
		g.push(a, g.laneIndex(a.lanes))
		a.lanes = lanes{}
	}
	indices := g.indicesOf(a)
	if len(indices) == 0 {
		return a.base
	}
	literals := make([]uint32, 0, 8)
	for _, index := range indices {
		if g.opOf(index) == spirv.OpConstant {
			literals = append(literals, g.constWord(index))
		}
	}
	whole := g.typeOf(a.base)
	switch t := g.indexedType(whole, indices); {
	case len(literals) == len(indices):
		return g.relax(g.extract(t, a.base, literals...), p)
	case g.isVector(whole):
		return g.relax(g.op(spirv.OpVectorExtractDynamic, t, a.base, indices[0]), p)
	case g.specMode && (g.isScalar(t) || g.isVector(t)) && g.hasFewChoices(whole, indices):
		return g.choosePart(a.base, indices)
	}
	defer func(outer bool) { g.specMode = outer }(g.specMode)
	g.specMode = false // memory is no constant
	return g.relax(g.loadPointer(g.pointer(a)), p)
}
