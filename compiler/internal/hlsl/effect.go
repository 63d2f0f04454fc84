package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// warnIfSkipped warns of an operand that this dialect always evaluates and HLSL 2021 may skip, if that would show.
func (p *program) warnIfSkipped(pos source.Pos, operator string, operands ...*ast.Node) {
	if !p.rules.warnsOf2021 {
		return
	}
	for _, n := range operands {
		if p.hasSideEffect(n, false) {
			p.diags.Warnf(pos, "'%s' evaluates every operand here, and one has a side effect that HLSL 2021 may skip; use an if statement, or -HV 2021", operator)
			return
		}
	}
}

// hasSideEffect reports whether n changes what other code can see. Within a function's body, locals do not count.
func (p *program) hasSideEffect(n *ast.Node, isBody bool) (found bool) {
	budget := 256 // for an operand, so that a chain of operators stays linear
	ast.Inspect(n, func(m *ast.Node) bool {
		switch op := m.Op; {
		case op.IsAssignment() || op.IsIncrement():
			found = found || p.isVisible(m.Args[0], isBody)
		case op.IsAtomic() || op.IsImageAtomic() || op == ast.OpImageStore || op == ast.OpDiscard:
			found = true
		case op == ast.OpCall:
			for i, arg := range m.Args {
				found = found || p.writesArgument(m.Func, i) && p.isVisible(arg, isBody)
			}
			found = found || p.functionHasSideEffect(m.Func)
		}
		budget--
		return !found && (isBody || budget > 0)
	})
	return found
}

// isVisible reports whether a write to n shows outside the operand or body that holds it.
// A variable that only the tree has, and no scope, is a temporary.
func (p *program) isVisible(n *ast.Node, isBody bool) bool {
	v := n.Root().Var
	if v == nil {
		return true
	}
	switch v.Qual.Storage {
	case types.Temp, types.ParamIn, types.ParamOut, types.ParamInOut:
		return !isBody && v.Used
	}
	return true
}

func (p *program) writesArgument(f *ast.Func, i int) bool {
	return f.Params[i].Qual.Storage.IsWrittenParam() || i == 0 && f.ImplicitThis && p.useOfObject(f).changes()
}

func (p *program) functionHasSideEffect(f *ast.Func) bool {
	found, known := p.effects[f]
	if !known && f.Definition != nil && p.depth < maxDepth/2 {
		put(&p.effects, f, false) // which ends a recursion
		p.depth += callCost
		found = p.hasSideEffect(f.Definition, true)
		p.depth -= callCost
		p.effects[f] = found
	}
	return found
}
