package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// enter makes n the node being translated, and returns what to restore afterwards.
func (g *generator) enter(n *ast.Node) (pos source.Pos, specMode bool) {
	pos, specMode = g.pos, g.specMode
	if n.Pos != source.NoPos {
		g.pos = n.Pos
	}
	if n.IsSpecConstant() && n.Op != ast.OpSelect && !n.Op.IsAssignment() && !g.shortCircuits(n) {
		g.specMode = true
	}
	return pos, specMode
}

// value evaluates an expression. It returns 0 for one of type void.
func (g *generator) value(n *ast.Node) id {
	if n.Op == ast.OpSymbol && g.isPlainLoad(n) {
		pointer := g.variables[n.Var.Slot].id
		return g.relax(g.op(spirv.OpLoad, g.elemType(g.typeOf(pointer)), pointer), n.Qual.Precision)
	}
	if n.Op.Designates() {
		var a access
		g.accessInto(&a, n)
		return g.load(&a, n)
	}
	pos, specMode := g.enter(n)
	x := g.compute(n)
	g.pos, g.specMode = pos, specMode
	g.nonUniform(0, n.Qual.Flags)
	return x
}

// isPlainLoad reports whether reading a symbol takes nothing but an OpLoad, as it mostly does.
func (g *generator) isPlainLoad(n *ast.Node) bool {
	v, known := g.knownVariable(n.Var)
	return known && !v.isValue && n.Qual.BuiltIn == types.NotBuiltIn && !n.Qual.Has(types.NonUniform) &&
		n.Type.Kind != types.Bool && !g.needsMemoryOperands(v.id)
}

// appendValues evaluates arguments in order, and appends them.
func (g *generator) appendValues(list []id, args []*ast.Node) []id {
	for _, arg := range args {
		list = append(list, g.value(arg))
	}
	return list
}

// fillArguments evaluates those of a constructor or an image function, where a
// variable named twice in a row is read once.
func (g *generator) fillArguments(values []id, args []*ast.Node) {
	for i, arg := range args {
		if i > 0 && arg.Op == ast.OpSymbol && args[i-1].Op == ast.OpSymbol && arg.Var == args[i-1].Var {
			values[i] = values[i-1]
		} else {
			values[i] = g.value(arg)
		}
	}
	if len(args) > 1 && args[0].Type.Kind == types.Sampler {
		values[0] = g.inCurrentBlock(values[0], args[0])
	}
}

// access translates an expression or statement. Reading what it designates is left to the caller.
func (g *generator) access(n *ast.Node) (a access) {
	g.accessInto(&a, n)
	return a
}

// accessInto is access without copies. a starts as the zero value.
func (g *generator) accessInto(a *access, n *ast.Node) {
	pos, specMode := g.enter(n)
	switch op := n.Op; {
	case !op.Designates():
		a.base, a.isValue = g.compute(n), true
	case op == ast.OpSymbol:
		v := g.symbol(n)
		a.base, a.isValue = v.id, v.isValue
	case op == ast.OpSelect:
		*a = g.selection(n)
	case op.IsAccess():
		g.selectPart(a, n)
	default:
		g.sequence(a, n.Args)
	}
	g.pos, g.specMode = pos, specMode
}

func (g *generator) sequence(a *access, all []*ast.Node) {
	for i, n := range all {
		if i == len(all)-1 && n != nil && (g.info == nil || n.Type.Kind != types.Void) {
			g.accessInto(a, n)
			return
		}
		g.statement(n)
	}
	a.isValue = true
}

// compute translates a node that designates no memory.
func (g *generator) compute(n *ast.Node) id {
	switch op := n.Op; {
	case op == ast.OpConstant && len(n.Values) == 1 && n.Type.IsScalar() && n.Type.Kind.Bits() == 32:
		return g.scalarAs(n.Type.Kind, n.Values[0], false)
	case op == ast.OpConstant:
		return g.constantAs(n.Type, g.nodeType(n), n.Values)
	case op.IsIntrinsic():
		return g.intrinsic(n)
	case op.IsAssignment() && g.invertsY(n):
		return g.invertY(n)
	case op.IsAssignment():
		return g.assignment(n)
	case g.shortCircuits(n):
		return g.shortCircuit(n)
	case op.IsBinary():
		left := g.value(n.Args[0])
		return g.binary(op, n, left, g.value(n.Args[1]))
	case op.IsIncrement():
		return g.increment(n)
	case op == ast.OpArrayLength:
		return g.arrayLength(n)
	case op.IsUnary():
		return g.unary(n, g.value(n.Args[0]))
	}
	switch n.Op {
	case ast.OpConstruct:
		return g.constructor(n)
	case ast.OpConstructSampler:
		return g.combineSampler(n)
	case ast.OpCall:
		return g.call(n)
	case ast.OpSpirvInstruction:
		return g.spirvInstruction(n)
	case ast.OpMatrixSwizzle:
		return g.matrixSwizzle(n)
	case ast.OpString:
		return g.stringID(n.Detail.Text)
	case ast.OpFunctionRef:
		return g.signatureOf(n).id
	default:
		g.control(n)
		return 0
	}
}

func (g *generator) assignment(n *ast.Node) id {
	left, right := n.Args[0], n.Args[1]
	var place access
	g.accessInto(&place, left)
	x := g.value(right)
	if n.Op != ast.OpAssign {
		from := place
		m := marks{n.Precision(), n.Qual.Flags&types.Precise | (left.Qual.Flags|right.Qual.Flags)&types.NonUniform}
		old := g.load(&from, left)
		x = g.arithmetic(n.Op.Operation(), n.Type.Kind, g.nodeType(n), old, x, m)
	}
	g.store(&place, left, x)
	return x
}

func (g *generator) increment(n *ast.Node) id {
	place := g.access(n.Args[0])
	old := g.load(&place, n.Args[0])
	k := n.Type.Kind
	if k.IsInteger() {
		k = types.IntegerKind(k.Bits(), true)
	}
	op := choose(n.Op == ast.OpPreIncrement || n.Op == ast.OpPostIncrement, ast.OpAdd, ast.OpSub)
	one := g.numberConst(k, 1)
	x := g.arithmetic(op, n.Type.Kind, g.nodeType(n), old, one, marksOf(n))
	place.byOffsets = true
	g.storePlain(place.of(n.Type, n.Args[0].Qual), x)
	return choose(n.Op == ast.OpPreIncrement || n.Op == ast.OpPreDecrement, x, old)
}

func (g *generator) unary(n *ast.Node, x id) id {
	var op spirv.Op
	switch n.Op {
	case ast.OpConvert:
		return g.convertMarked(x, n.Type, marksOf(n).exact())
	case ast.OpNegate:
		op = choose(n.Type.Kind.IsFloat(), spirv.OpFNegate, spirv.OpSNegate)
	case ast.OpLogicalNot, ast.OpVectorLogicalNot:
		op = spirv.OpLogicalNot
	case ast.OpBitwiseNot:
		op = spirv.OpNot
	case ast.OpCopyObject:
		return g.decorated(g.op(spirv.OpCopyObject, g.typeOf(x), x), n)
	case ast.OpUint64ToPointer:
		op = spirv.OpConvertUToPtr
	case ast.OpPointerToUint64:
		op = spirv.OpConvertPtrToU
	case ast.OpUvec2ToPointer, ast.OpPointerToUvec2:
		op = spirv.OpBitcast
	case ast.OpUint64ToAccelerationStructure, ast.OpUvec2ToAccelerationStructure:
		op = spirv.OpConvertUToAccelerationStructureKHR
	default:
		return g.unsupported(n, "a bindless texture handle")
	}
	t := g.nodeType(n)
	if op == spirv.OpFNegate && g.isMatrix(t) {
		return g.byColumn(t, marksOf(n), func(i int) id { return g.op(op, g.elemType(t), g.part(x, i)) })
	}
	return g.decorated(g.op(op, t, x), n)
}

// byColumn builds a matrix, since most instructions take only vectors.
func (g *generator) byColumn(t id, m marks, column func(i int) id) id {
	parts := make([]id, 0, 4)
	for i := range g.count(t) {
		parts = append(parts, g.mark(column(i), m))
	}
	return g.mark(g.construct(t, parts...), m.exact())
}

// arrayLength translates a length that is not known before the shader runs.
func (g *generator) arrayLength(n *ast.Node) id {
	array := n.Args[0]
	word := g.scalarType(types.IntegerKind(n.Type.Kind.Bits(), false))
	var length id
	switch {
	case array.Type.IsCoopMatrix():
		op := choose(array.Type.Shape == types.CoopMatrix, spirv.OpCooperativeMatrixLengthKHR, spirv.OpCooperativeMatrixLengthNV)
		length = g.op(op, word, g.nodeType(array))
	case array.Type.IsWideVector():
		if n := array.Type.Params[0]; n.Spec != nil || array.Type.Shape == types.CoopVector {
			length = g.lengthID(n)
		} else {
			length = g.intConst(n.N)
		}
	case array.Op == ast.OpMember:
		block := g.access(array.Args[0])
		if array.Args[0].Type.IsReference() {
			block = g.dereference(&block, array.Args[0])
		}
		length = g.op(spirv.OpArrayLength, word, g.pointer(&block), uint32(array.FieldIndex()))
	default:
		return g.unsupported(n, "the length of an array that does not end a buffer block")
	}
	switch {
	case g.unit.Dialect.UnsignedLength:
		return length
	case g.specMode:
		return g.op(spirv.OpIAdd, g.nodeType(n), length, g.intConst(0))
	default:
		return g.op(spirv.OpBitcast, g.nodeType(n), length)
	}
}
