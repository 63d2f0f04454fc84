package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A classRow holds an instruction for each class of operands.
type classRow struct{ float, signed, unsigned, logical spirv.Op }

func (r classRow) pick(k types.Kind) spirv.Op {
	switch {
	case k.IsFloat():
		return r.float
	case k.IsSigned():
		return r.signed
	case k.IsUnsigned():
		return r.unsigned
	case k == types.Bool:
		return r.logical
	default:
		return 0
	}
}

// opcodes holds the instruction of each binary operator by the class of its operands.
var opcodes = [...]classRow{
	ast.OpAdd:               {float: spirv.OpFAdd, signed: spirv.OpIAdd, unsigned: spirv.OpIAdd},
	ast.OpSub:               {float: spirv.OpFSub, signed: spirv.OpISub, unsigned: spirv.OpISub},
	ast.OpMul:               {float: spirv.OpFMul, signed: spirv.OpIMul, unsigned: spirv.OpIMul},
	ast.OpDiv:               {float: spirv.OpFDiv, signed: spirv.OpSDiv, unsigned: spirv.OpUDiv},
	ast.OpMod:               {float: spirv.OpFMod, signed: spirv.OpSMod, unsigned: spirv.OpUMod},
	ast.OpShiftRight:        {signed: spirv.OpShiftRightArithmetic, unsigned: spirv.OpShiftRightLogical},
	ast.OpShiftLeft:         {signed: spirv.OpShiftLeftLogical, unsigned: spirv.OpShiftLeftLogical},
	ast.OpAnd:               {0, spirv.OpBitwiseAnd, spirv.OpBitwiseAnd, spirv.OpLogicalAnd},
	ast.OpOr:                {0, spirv.OpBitwiseOr, spirv.OpBitwiseOr, spirv.OpLogicalOr},
	ast.OpXor:               {0, spirv.OpBitwiseXor, spirv.OpBitwiseXor, spirv.OpLogicalNotEqual},
	ast.OpVectorTimesScalar: {float: spirv.OpFMul, signed: spirv.OpIMul, unsigned: spirv.OpIMul},
	ast.OpEqual:             {spirv.OpFOrdEqual, spirv.OpIEqual, spirv.OpIEqual, spirv.OpLogicalEqual},
	ast.OpNotEqual:          {spirv.OpFUnordNotEqual, spirv.OpINotEqual, spirv.OpINotEqual, spirv.OpLogicalNotEqual},
	ast.OpVectorEqual:       {spirv.OpFOrdEqual, spirv.OpIEqual, spirv.OpIEqual, spirv.OpLogicalEqual},
	ast.OpVectorNotEqual:    {spirv.OpFUnordNotEqual, spirv.OpINotEqual, spirv.OpINotEqual, spirv.OpLogicalNotEqual},
	ast.OpLess:              {float: spirv.OpFOrdLessThan, signed: spirv.OpSLessThan, unsigned: spirv.OpULessThan},
	ast.OpGreater:           {float: spirv.OpFOrdGreaterThan, signed: spirv.OpSGreaterThan, unsigned: spirv.OpUGreaterThan},
	ast.OpLessEqual:         {float: spirv.OpFOrdLessThanEqual, signed: spirv.OpSLessThanEqual, unsigned: spirv.OpULessThanEqual},
	ast.OpGreaterEqual:      {float: spirv.OpFOrdGreaterThanEqual, signed: spirv.OpSGreaterThanEqual, unsigned: spirv.OpUGreaterThanEqual},
	ast.OpLogicalOr:         {logical: spirv.OpLogicalOr},
	ast.OpLogicalXor:        {logical: spirv.OpLogicalNotEqual},
	ast.OpLogicalAnd:        {logical: spirv.OpLogicalAnd},
}

func (g *generator) opcode(op ast.Op, k types.Kind) spirv.Op {
	code := opcodes[op].pick(k)
	if op == ast.OpMod && g.unit.Dialect.TruncatedRemainder {
		code = classRow{float: spirv.OpFRem, signed: spirv.OpSRem, unsigned: spirv.OpUMod}.pick(k)
	}
	if code == 0 {
		g.errorAt(g.pos, "the operator "+op.Source()+" on "+k.String()+" operands")
		return spirv.OpIAdd
	}
	return code
}

// binary applies an operator, with the result type and decorations of n.
func (g *generator) binary(op ast.Op, n *ast.Node, a, b id) id {
	t, m := g.nodeType(n), marksOf(n)
	switch {
	case (op == ast.OpEqual || op == ast.OpNotEqual) && g.isScalar(t):
		return g.nonUniform(g.compareWhole(op, a, b, m.precision), m.flags)
	case op.IsComparison():
		m = m.exact()
	}
	return g.arithmetic(op, g.kindOf(g.typeOf(a)), t, a, b, m)
}

// arithmetic applies an operator to operands of kind k, for a result of type t.
func (g *generator) arithmetic(op ast.Op, k types.Kind, t, a, b id, m marks) id {
	ta, tb := g.typeOf(a), g.typeOf(b)
	switch op {
	case ast.OpVectorTimesMatrix:
		return g.mark(g.op(spirv.OpVectorTimesMatrix, t, a, b), m)
	case ast.OpMatrixTimesVector:
		return g.mark(g.op(spirv.OpMatrixTimesVector, t, a, b), m)
	case ast.OpMatrixTimesMatrix:
		return g.mark(g.op(spirv.OpMatrixTimesMatrix, t, a, b), m)
	case ast.OpMatrixTimesScalar:
		return g.scale(spirv.OpMatrixTimesScalar, t, a, b, m)
	case ast.OpVectorTimesScalar:
		if k.IsFloat() && g.isVector(ta) != g.isVector(tb) {
			return g.scale(spirv.OpVectorTimesScalar, t, a, b, m)
		}
		if g.isScalar(ta) && g.opOf(tb) == spirv.OpTypeVectorIdEXT { // a cooperative vector always comes first
			a, b = b, a
		}
	}
	code := g.opcode(op, k)
	switch {
	case code == spirv.OpFDiv && (g.isMatrix(ta) || g.isCoopMatrix(ta)) && g.isScalar(tb):
		return g.scale(spirv.OpMatrixTimesScalar, t, a, g.op(spirv.OpFDiv, tb, g.numberConst(k, 1), b), m)
	case g.isMatrix(ta) || g.isMatrix(tb):
		return g.columnwise(code, t, a, b, m)
	}
	a, b = g.smearBeside(m.precision, a, b)
	return g.mark(g.op(code, t, a, b), m)
}

// scale multiplies by a scalar, which the instruction wants last.
func (g *generator) scale(op spirv.Op, t, a, b id, m marks) id {
	if g.isScalar(g.typeOf(a)) {
		a, b = b, a
	}
	return g.mark(g.op(op, t, a, b), m)
}

func (g *generator) columnwise(op spirv.Op, t, a, b id, m marks) id {
	operands := [2]id{a, b}
	for i, x := range operands {
		if scalar := g.typeOf(x); g.isScalar(scalar) {
			operands[i] = g.relax(g.smear(x, g.reshape(g.elemType(t), scalar)), m.precision)
		}
	}
	return g.byColumn(t, m, func(column int) id {
		columns := operands
		for i, x := range operands {
			if g.isMatrix(g.typeOf(x)) {
				columns[i] = g.part(x, column)
			}
		}
		return g.op(op, g.elemType(t), columns[0], columns[1])
	})
}

// compareWhole applies == or != to two objects, for one bool.
func (g *generator) compareWhole(op ast.Op, a, b id, p types.Precision) id {
	t, result := g.typeOf(a), g.scalarType(types.Bool)
	if g.isBufferPointer(t) {
		word := g.scalarType(types.Uint64)
		a, b = g.op(spirv.OpConvertPtrToU, word, a), g.op(spirv.OpConvertPtrToU, word, b)
	}
	if !g.isAggregate(t) && !g.isMatrix(t) {
		return g.compareComponents(op, a, b, p)
	}
	var all id
	for i := range g.partCount(t) {
		left := g.part(a, i)
		one := g.compareWhole(op, left, g.part(b, i), p)
		if all != 0 {
			one = g.relax(g.op(choose(op == ast.OpEqual, spirv.OpLogicalAnd, spirv.OpLogicalOr), result, all, one), p)
		}
		all = one
	}
	if all == 0 {
		return g.boolConst(op == ast.OpEqual)
	}
	return all
}

func (g *generator) compareComponents(op ast.Op, a, b id, p types.Precision) id {
	result := g.scalarType(types.Bool)
	switch ta, tb := g.typeOf(a), g.typeOf(b); { // a bool from a block is a number
	case g.kindOf(ta) == types.Bool && g.kindOf(tb) != types.Bool:
		b = g.boolFromWord(b, ta)
	case g.kindOf(tb) == types.Bool && g.kindOf(ta) != types.Bool:
		a = g.boolFromWord(a, tb)
	}
	t := g.typeOf(a)
	code := g.opcode(op, g.kindOf(t))
	if !g.isVector(t) {
		return g.relax(g.op(code, result, a, b), p)
	}
	each := g.relax(g.op(code, g.reshape(t, result), a, b), p)
	return g.relax(g.op(choose(op == ast.OpEqual, spirv.OpAll, spirv.OpAny), result, each), p)
}
