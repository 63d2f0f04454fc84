package sema

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// ConvertShape spreads a scalar over, or cuts a vector or matrix down to, the
// type to, if Rules.ImplicitShapes allows. Otherwise it returns n as it is. The
// constructor that it makes takes the qualifier q.
func (b *Builder) ConvertShape(n *ast.Node, to *types.Type, q types.Qualifier) *ast.Node {
	from := n.Type
	if !b.Rules.ImplicitShapes || from == to || !from.IsBasic() || !to.IsBasic() || !shapeConverts(from, to) {
		return n
	}
	args := []*ast.Node{n}
	if from.IsScalarOrVector1() && to.IsMatrix() { // a lone scalar would fill only the diagonal
		args = slices.Repeat(args, to.Components())
	}
	return b.Aggregate(n.Pos, to, q, args...)
}

func shapeConverts(from, to *types.Type) bool {
	switch {
	case from.IsScalarOrVector1() || to.IsScalar():
		return from.Shape != to.Shape || from.Rows != to.Rows
	case from.Shape == to.Shape:
		return from.Rows >= to.Rows && from.Cols >= to.Cols && from.Components() > to.Components()
	default: // between a 2x2 matrix and a vector of four
		return from.Components() == 4 && to.Components() == 4 && max(from.Cols, to.Cols) == 2
	}
}

// matchShapes brings the operands of op to one shape, but leaves a scalar where
// the operator takes one.
func (b *Builder) matchShapes(op ast.Op, left, right *ast.Node) (_, _ *ast.Node) {
	if !b.Rules.ImplicitShapes {
		return left, right
	}
	leftScalar, rightScalar := left.Type.IsScalarOrVector1(), right.Type.IsScalarOrVector1()
	switch {
	case op == ast.OpMod,
		op == ast.OpMul && left.Type.IsMatrix() && right.Type.IsMatrix(),
		op.IsElementary() && (leftScalar || rightScalar),
		op.IsShift() && rightScalar:
		return left, right
	case rightScalar && !leftScalar:
		right = b.ConvertShape(right, left.Type, left.Qual)
	}
	left = b.ConvertShape(left, right.Type, right.Qual)
	return left, b.ConvertShape(right, left.Type, left.Qual)
}
