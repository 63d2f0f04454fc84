package sema

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// PropagatePrecision gives p to n and to the operands beneath it, as far down
// as they have no precision of their own.
func (b *Builder) PropagatePrecision(n *ast.Node, p types.Precision) {
	if n.Qual.Precision == types.NoPrecision {
		b.givePrecision(n, p)
	}
}

func (b *Builder) givePrecision(n *ast.Node, p types.Precision) {
	takesOne := n.Type.Kind.HasPrecision() || n.Type.Kind == types.Float16 // which never gives one
	if p == types.NoPrecision || !takesOne {
		return
	}
	n.Qual.Precision = p
	operands := n.Args
	if n.Op == ast.OpSelect {
		operands = operands[1:]
	}
	for _, operand := range operands {
		b.PropagatePrecision(operand, p)
	}
}

// InferPrecision gives n the highest precision of its operands, and hands that
// down to those that have none. A shift follows its left operand alone.
func (b *Builder) InferPrecision(n *ast.Node) {
	if !n.Type.Kind.HasPrecision() {
		return
	}
	if n.Op == ast.OpShiftLeft || n.Op == ast.OpShiftRight {
		n.Qual.Precision = n.Args[0].Qual.Precision
		return
	}
	p := types.NoPrecision
	for _, operand := range n.Args {
		p = max(p, operand.Qual.Precision)
	}
	n.Qual.Precision = p
	for _, operand := range n.Args {
		b.PropagatePrecision(operand, p)
	}
}
