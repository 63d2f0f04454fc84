package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (g *generator) loadPointer(pointer id) id {
	return g.op(spirv.OpLoad, g.elemType(g.typeOf(pointer)), pointer)
}

// load reads what the expression n designates.
func (g *generator) load(a *access, n *ast.Node) id {
	var x id
	if a.isValue {
		x = g.partOfValue(a, n.Qual.Precision)
	} else {
		x = g.nonUniform(g.relax(g.loadIndexed(a, n), n.Qual.Precision), n.Qual.Flags)
	}
	if a.lanes.fixed.Len != 0 || a.lanes.variable != 0 {
		x = g.takeLanes(x, a.lanes, n)
	}
	g.nonUniform(0, a.flags|n.Qual.Flags)
	if n.Type.Kind == types.Bool && x != 0 && g.kindOf(g.typeOf(x)) != types.Bool {
		return g.boolFromWord(x, g.typeID(n.Type))
	}
	return x
}

func (g *generator) loadIndexed(a *access, n *ast.Node) id {
	if a.descriptor != nil && n.Type.Contains((*types.Type).IsDescriptor) && (!n.Type.IsScalar() || n.Type.IsBufferType()) {
		return g.unsupported(n, "a copy of descriptors from a heap")
	}
	pointer := g.nonUniform(g.pointer(a), a.flags)
	operands := append(make([]uint32, 0, 4), pointer)
	if g.needsMemoryOperands(pointer) {
		b := a.of(n.Type, n.Qual)
		if n.Qual.BuiltIn == types.BuiltInHelperInvocation && g.atLeast(6) {
			b.flags |= types.Volatile
		}
		operands = g.appendMemoryOperands(operands, &b, false)
	}
	return g.op(spirv.OpLoad, g.elemType(g.typeOf(pointer)), operands...)
}

// of returns a with what the type and qualifier of its last part add.
func (a *access) of(t *types.Type, q types.Qualifier) access {
	b := *a
	b.flags |= memoryFlags(q) &^ types.NonUniform
	if t.Kind == types.Sampler { // the qualifiers speak of the texels, not of the handle
		b.flags &= types.NonUniform
	}
	return b
}

// boolFromWord converts bools from the form that they have in a block.
func (g *generator) boolFromWord(x, to id) id {
	from := g.typeOf(x)
	if !g.isAggregate(from) && !g.isMatrix(from) {
		return g.op(spirv.OpINotEqual, to, x, g.smearConst(g.uintConst(0), from))
	}
	parts := make([]id, g.partCount(from))
	for i := range parts {
		parts[i] = g.boolFromWord(g.part(x, i), g.elemType(to))
	}
	return g.construct(to, parts...)
}

// partCount is count for a value that is about to be taken apart.
func (g *generator) partCount(t id) int {
	if g.opOf(t) == spirv.OpTypeArray && g.isSpecConstant(g.operands(t)[1]) {
		g.errorAt(g.pos, "comparing an array whose length is a specialization constant, or copying it to another layout,")
		return 1
	}
	if g.count(t) > spirv.MaxBound {
		panic(limitError("an array is too long to be copied or compared element by element"))
	}
	return g.count(t)
}

// store writes x to what the expression n designates.
func (g *generator) store(a *access, n *ast.Node, x id) { g.storeAs(a, n.Type, n.Qual, x) }

// storeAs writes a value, which may have another layout than its place.
func (g *generator) storeAs(a *access, t *types.Type, q types.Qualifier, x id) {
	if a.isValue {
		g.errorAt(g.pos, "an assignment to this expression")
		return
	}
	if !t.IsArray() && t.Record == nil {
		if t.Kind == types.Bool {
			x = g.boolForPlace(a, x)
		}
		g.storePlain(a.of(t, q), x)
		return
	}
	pointer := g.pointer(a)
	switch to, from := g.elemType(g.typeOf(pointer)), g.typeOf(x); {
	case to == from:
		g.storePlain(a.of(t, q), x)
	case g.copiesLogically(to, from):
		g.storePlain(a.of(t, q), g.op(spirv.OpCopyLogical, to, x))
	default:
		g.storeParts(a, t, q, x)
	}
}

func (g *generator) copiesLogically(to, from id) bool {
	return g.atLeast(4) && g.kindsIn(to).has(types.Bool) == g.kindsIn(from).has(types.Bool)
}

func (g *generator) storeParts(a *access, t *types.Type, q types.Qualifier, x id) {
	whole := lvalue(a.address)
	whole.flags, whole.divergent = a.flags, a.divergent
	whole = whole.of(t, q)
	whole.flags |= q.Flags & types.NonUniform
	whole.alignment, whole.byOffsets = g.certainAlignment(a), true
	var place access
	for i := range g.partCount(g.typeOf(x)) {
		part := g.part(x, i)
		place = whole
		g.push(&place, g.intConst(i))
		if t.IsArray() {
			g.storeAs(&place, t.Elem, q, part)
		} else {
			g.storeAs(&place, t.Record.Fields[i].Type, t.Record.Fields[i].Qual, part)
		}
	}
}

// boolForPlace converts a bool to or from the form that it has in a block.
func (g *generator) boolForPlace(a *access, x id) id {
	from := g.typeOf(x)
	switch want := g.kindOf(g.pointeeOf(a)); {
	case want == g.kindOf(from):
		return x
	case want == types.Bool:
		return g.boolFromWord(x, g.reshape(from, g.scalarType(types.Bool)))
	default:
		return g.wordFromBool(x)
	}
}

func (g *generator) wordFromBool(x id) id {
	to := g.reshape(g.typeOf(x), g.scalarType(types.Uint))
	one := g.smearConst(g.uintConst(1), to)
	return g.op(spirv.OpSelect, to, x, one, g.smearConst(g.uintConst(0), to))
}

// storePlain writes a value that has the type of its place.
func (g *generator) storePlain(a access, x id) {
	if a.lanes.areSeveral() && (a.lanes.fixed.Len != a.lanes.width || g.isMeshOutput(a.base)) {
		// Other invocations may write the other components, so they must stay untouched.
		for i, c := range a.lanes.fixed.Components() {
			one := a
			one.lanes.fixed = oneLane(c)
			g.pointer(&one)
			g.storePlain(one, g.part(x, i))
		}
		return
	}
	pointer := g.nonUniform(g.pointer(&a), a.flags)
	if a.lanes.areSeveral() {
		operands := append(make([]uint32, 0, 6), g.loadWhole(&a), x)[:2+a.lanes.width]
		for i, c := range a.lanes.fixed.Components() {
			operands[2+c] = uint32(a.lanes.width) + uint32(i)
		}
		x = g.op(spirv.OpVectorShuffle, g.typeOf(x), operands...)
	}
	operands := append(make([]uint32, 0, 5), pointer, x)
	if g.needsMemoryOperands(a.base) {
		operands = g.appendMemoryOperands(operands, &a, true)
	}
	g.do(spirv.OpStore, operands...)
}

// loadWhole reads a vector all of whose components are about to be replaced.
func (g *generator) loadWhole(a *access) id {
	plain := *a
	plain.flags = 0
	pointer := a.address
	return g.op(spirv.OpLoad, g.elemType(g.typeOf(pointer)), g.appendMemoryOperands([]uint32{pointer}, &plain, false)...)
}

// isMeshOutput reports whether a pointer is to memory that cannot be read.
func (g *generator) isMeshOutput(pointer id) bool {
	return g.storageClassOf(pointer) == spirv.StorageClassOutput && g.hasCapability(spirv.CapabilityMeshShadingEXT)
}
