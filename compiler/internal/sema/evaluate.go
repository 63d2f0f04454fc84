package sema

// This file computes expressions that were not folded when they were built.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
)

// Demand returns the value of n, or n itself if it has none. It is InConstant for
// an expression that turns out to need a constant only after it is built.
func (b *Builder) Demand(n *ast.Node) *ast.Node {
	if b.leftUnfolded && !n.IsConstant() {
		if value := b.evaluate(n, false); value != nil {
			return value
		}
	}
	return n
}

// Default returns the value that n has if no constant is specialized, or nil if it has none.
func (b *Builder) Default(n *ast.Node) *ast.Node { return b.evaluate(n, true) }

// maxEvaluated bounds the scalars of one step, since each may double them.
const maxEvaluated = 1 << 16

func (b *Builder) evaluate(n *ast.Node, withDefaults bool) *ast.Node {
	switch {
	case n == nil || n.IsConstant():
		return n
	case n.Op == ast.OpSymbol && withDefaults && n.IsSpecConstant():
		return b.defaultOf(n)
	case len(n.Args) == 0 || n.Op.Writes() || n.Type.Components() > maxEvaluated:
		return nil
	}
	var args []*ast.Node
	for _, arg := range n.Args {
		if arg = b.evaluate(arg, withDefaults); arg == nil {
			return nil
		}
		args = append(args, arg)
	}
	if withDefaults && n.Op == ast.OpDiv && !args[1].Values[0].Bool() { // the divisor is yet to be specialized
		return nil
	}
	if value := b.apply(n, args); value != nil && value.IsConstant() {
		return value
	}
	return nil
}

func (b *Builder) defaultOf(n *ast.Node) *ast.Node {
	if n.Values != nil {
		return b.Constant(n.Pos, n.Type, n.Values)
	}
	value, known := b.defaults[n.Var]
	if !known {
		value = b.Default(n.Var.Init)
		if b.defaults == nil {
			b.defaults = map[*ast.Var]*ast.Node{}
		}
		b.defaults[n.Var] = value
	}
	return value
}

// apply repeats the operation of n on constant operands.
func (b *Builder) apply(n *ast.Node, args []*ast.Node) *ast.Node {
	switch op, first := n.Op, args[0]; {
	case op == ast.OpConstruct && n.Type.Referent == nil:
		return b.Aggregate(n.Pos, n.Type, n.Qual, args...)
	case n.Type.IsCoopMatrix() || first.Type.IsCoopMatrix() || first.Type.HasSpecParameter():
		return nil
	case op == ast.OpIndex, op == ast.OpIndexIndirect:
		if i := args[1].Values[0].Int(); i >= 0 && i < int64(first.Type.Parts()) {
			return b.Index(n.Pos, first, args[1])
		}
	case op == ast.OpMember && first.Type.IsRecord():
		return b.Member(n.Pos, first, n.FieldIndex())
	case op == ast.OpSwizzle:
		return b.Swizzle(n.Pos, first, n.Swizzle)
	case op == ast.OpSelect && first.Type.IsScalar():
		return args[2-first.Values[0].Int()]
	case op == ast.OpConvert:
		return b.eachValue(n, first, func(v ast.Value) ast.Value { return fold.Convert(v, n.Type.Kind) })
	case op == ast.OpNegate, op == ast.OpLogicalNot, op == ast.OpVectorLogicalNot, op == ast.OpBitwiseNot:
		return b.eachValue(n, first, func(v ast.Value) ast.Value { return fold.Unary(op, v) })
	case op.IsBinary():
		return b.foldBinary(op, n.Type, first, args[1])
	case op.IsIntrinsic():
		if values := fold.Demanded(op, n.Type, args); values != nil {
			return b.Constant(n.Pos, n.Type, values)
		}
	}
	return nil
}

// eachValue returns a constant of n's type, with f of each value of from.
func (b *Builder) eachValue(n, from *ast.Node, f func(ast.Value) ast.Value) *ast.Node {
	values := b.memory().values.Make(len(from.Values))
	for i, v := range from.Values {
		values[i] = f(v)
	}
	return b.Constant(n.Pos, n.Type, values)
}
