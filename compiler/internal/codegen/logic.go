package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// shortCircuits reports whether n is a && or || that branches around its right side.
func (g *generator) shortCircuits(n *ast.Node) bool {
	return (n.Op == ast.OpLogicalAnd || n.Op == ast.OpLogicalOr) && !g.unit.Dialect.EagerLogic && !g.specMode && isWorthSkipping(n.Args[1])
}

func isWorthSkipping(n *ast.Node) bool {
	if !n.Type.IsScalarOrVector1() || isCheap(n) {
		return false
	}
	switch n.Op {
	case ast.OpLogicalNot, ast.OpConvert, ast.OpEqual, ast.OpNotEqual, ast.OpLess, ast.OpGreater, ast.OpLessEqual,
		ast.OpGreaterEqual, ast.OpIndex, ast.OpMember, ast.OpLogicalXor, ast.OpAny, ast.OpAll:
		return slices.ContainsFunc(n.Args, func(arg *ast.Node) bool { return !isCheap(arg) })
	default:
		return true
	}
}

// isCheap reports whether n can be read at no risk and at little cost.
func isCheap(n *ast.Node) bool {
	if n.Op != ast.OpSymbol {
		return n.IsConstant()
	}
	switch n.Qual.Storage {
	case types.Temp, types.Global, types.ParamIn, types.ParamInOut, types.Const, types.ReadOnly, types.Uniform:
		return true
	default:
		return false
	}
}

func (g *generator) shortCircuit(n *ast.Node) id {
	t := g.scalarType(types.Bool)
	left := g.logicOperand(n, 0)
	leftBlock, undecided := g.fn.label(), left
	if n.Op == ast.OpLogicalOr {
		g.specMode = n.IsSpecConstant() && g.isConstant(left)
		undecided = g.op(spirv.OpLogicalNot, t, left)
		g.specMode = false
	}
	branch := g.beginIf(undecided, spirv.SelectionControlNone)
	right := g.logicOperand(n, 1)
	rightBlock := g.fn.label()
	g.endIf(branch)
	return g.op(spirv.OpPhi, t, left, leftBlock, right, rightBlock)
}

// logicOperand evaluates one side of n. A part of a specialization constant stays one if n is.
func (g *generator) logicOperand(n *ast.Node, side int) id {
	a := g.access(n.Args[side])
	g.specMode = n.IsSpecConstant() && g.isConstant(a.base)
	x := g.load(&a, n.Args[side])
	g.specMode = false
	return x
}
