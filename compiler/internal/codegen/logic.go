package codegen

// This file translates && and ||.
//
// GLSL 4.60, "Expressions": the right operand is evaluated only if the left one
// leaves the result open. That takes a branch, unless nobody could tell that the
// right operand ran. glslang's modules have no branch where it is a private or
// uniform variable, a constant, or one trivial operation on those.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// readsUnnoticed holds the storage that no other invocation writes, and that always has a value.
const readsUnnoticed uint64 = 1<<types.Temp | 1<<types.Global | 1<<types.Const | 1<<types.ReadOnly |
	1<<types.ParamIn | 1<<types.ParamInOut | 1<<types.Uniform

// runsUnnoticed reports whether n may be evaluated where the source skips it,
// if that is worth no more than the given levels of operations.
func runsUnnoticed(n *ast.Node, levels int) bool {
	switch {
	case n.Op == ast.OpSymbol:
		return readsUnnoticed>>n.Qual.Storage&1 != 0
	case levels == 0 || !n.Op.IsTrivial():
		return n.IsConstant()
	}
	for _, operand := range n.Args {
		if !runsUnnoticed(operand, levels-1) {
			return false
		}
	}
	return true
}

// shortCircuits reports whether n is a && or || that branches around its right side.
func (g *generator) shortCircuits(n *ast.Node) bool {
	if n.Op != ast.OpLogicalAnd && n.Op != ast.OpLogicalOr || g.unit.Dialect.EagerLogic || g.specMode {
		return false
	}
	return n.Type.IsScalarOrVector1() && !runsUnnoticed(n.Args[1], 1)
}

// shortCircuit gives the result as an OpPhi of the two operands: whichever was evaluated last decides.
func (g *generator) shortCircuit(n *ast.Node) id {
	if mayEnd(n.Args[1]) {
		return g.endingShortCircuit(n)
	}
	boolean := g.scalarType(types.Bool)
	var incoming [4]id // pairs of a value and its block
	var skippable branching
	for side, operand := range n.Args {
		a := g.access(operand)
		g.specMode = n.IsSpecConstant() && g.isConstant(a.base) // a part of a specialization constant stays one
		x := g.load(&a, operand)
		incoming[2*side], incoming[2*side+1] = x, g.fn.label()
		if side == 0 && n.Op == ast.OpLogicalOr {
			g.specMode = n.IsSpecConstant() && g.isConstant(x)
			x = g.op(spirv.OpLogicalNot, boolean, x)
		}
		if g.specMode = false; side == 0 {
			skippable = g.beginIf(x, spirv.SelectionControlNone)
		}
	}
	g.endIf(skippable)
	return g.op(spirv.OpPhi, boolean, incoming[:]...)
}
