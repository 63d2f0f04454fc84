package sema

// This file keeps an l-value's indices from being evaluated late or twice, where
// one expression of the source becomes several of the tree.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// pin returns target with its variable indices and buffer references held in
// temporaries, and appends the assignments that fill those, in order.
func (b *Builder) pin(steps []*ast.Node, target *ast.Node) ([]*ast.Node, *ast.Node) {
	if !target.Op.IsAccess() {
		return steps, target
	}
	pinned := b.Copy(target)
	if whole := target.Args[0]; whole.Type.IsReference() {
		steps, pinned.Args[0] = b.hold(steps, whole)
	} else {
		steps, pinned.Args[0] = b.pin(steps, whole)
	}
	if target.Op == ast.OpIndexIndirect {
		steps, pinned.Args[1] = b.hold(steps, target.Args[1])
	}
	return steps, pinned
}

func (b *Builder) hold(steps []*ast.Node, value *ast.Node) ([]*ast.Node, *ast.Node) {
	held := b.Var(value.Pos, "held", value.Type, value.Qual.Temporary())
	use := b.Symbol(value.Pos, held)
	use.Qual.Flags |= value.Qual.Flags & types.NonUniform
	return append(steps, b.Node(ast.OpAssign, value.Pos, value.Type, b.Symbol(value.Pos, held), value)), use
}

// after returns an expression that takes the steps and then designates last.
func (b *Builder) after(steps []*ast.Node, last *ast.Node) *ast.Node {
	if len(steps) == 0 {
		return last
	}
	n := b.Node(ast.OpComma, last.Pos, last.Type, append(steps, last)...)
	n.Qual = last.Qual
	return n
}

// hasEffects reports whether evaluating n may change anything.
func hasEffects(n *ast.Node) bool {
	return n != nil && (n.Op.Writes() || n.Func != nil || slices.ContainsFunc(n.Args, hasEffects))
}
