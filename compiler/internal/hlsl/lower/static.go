package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file initializes static variables.

// InitializeStatics makes the initializers of a function's static variables
// run once. They run before the entry point, unless they need the function.
func (p *Program) InitializeStatics(initializers []*ast.Node) (inPlace []*ast.Node) {
	if !slices.ContainsFunc(initializers, needsFunction) {
		p.AddGlobalCode(initializers...)
		return nil
	}
	pos := initializers[0].Pos
	done := p.B.Symbol(pos, p.B.Var(pos, "initialized", types.BoolType, types.Qualifier{Storage: types.Global}))
	p.AddGlobalCode(p.move(pos, done, p.filled(pos, types.BoolType, 0)))
	once := p.Sequence(pos, append(initializers, p.move(pos, done, p.filled(pos, types.BoolType, 1)))...)
	return []*ast.Node{p.B.Statement(ast.OpSelect, pos, p.Unary(pos, ast.OpLogicalNot, done), once, nil)}
}

// needsFunction reports whether n makes a call, or reads what may be local or may have changed.
func needsFunction(n *ast.Node) (needs bool) {
	if n.Op == ast.OpAssign {
		n = n.Args[1]
	}
	ast.Inspect(n, func(m *ast.Node) bool {
		isFixed := m.Qual.IsConstant() || m.Qual.Storage == types.Uniform && m.Op == ast.OpSymbol && m.Type.Kind == types.Block
		needs = needs || m.Op == ast.OpCall || m.Op == ast.OpSymbol && !isFixed
		return !needs
	})
	return needs
}

// AddGlobalCode adds initializers that run before the entry point.
func (p *Program) AddGlobalCode(steps ...*ast.Node) {
	if len(steps) > 0 && steps[0] != nil {
		p.Unit.Body = append(p.Unit.Body, p.Sequence(steps[0].Pos, steps...))
	}
}
