package check

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// warnIfSkipped warns of an operand that this dialect always evaluates and HLSL 2021 may skip, if that would show.
func (c *checker) warnIfSkipped(pos source.Pos, operator string, operands ...*ast.Node) {
	if !c.Rules.WarnsOf2021 {
		return
	}
	for _, n := range operands {
		if c.hasSideEffect(n, false) {
			c.Diags.Warnf(pos, "'%s' evaluates every operand here, and one has a side effect that HLSL 2021 may skip; use an if statement, or -HV 2021", operator)
			return
		}
	}
}

// hasSideEffect reports whether n changes what other code can see. Within a function's body, locals do not count.
func (c *checker) hasSideEffect(n *ast.Node, isBody bool) (found bool) {
	budget := 256 // for an operand, so that a chain of operators stays linear
	ast.Inspect(n, func(m *ast.Node) bool {
		switch op := m.Op; {
		case op.IsAssignment() || op.IsIncrement():
			found = found || c.isVisible(m.Args[0], isBody)
		case op.IsAtomic() || op.IsImageAtomic() || op == ast.OpImageStore || op == ast.OpDiscard:
			found = true
		case op == ast.OpCall:
			for i, arg := range m.Args {
				found = found || c.WritesArgument(m.Func, i) && c.isVisible(arg, isBody)
			}
			found = found || c.functionHasSideEffect(m.Func)
		}
		budget--
		return !found && (isBody || budget > 0)
	})
	return found
}

// isVisible reports whether a write to n shows outside the operand or body that holds it.
// A variable that only the tree has, and no scope, is a temporary.
func (c *checker) isVisible(n *ast.Node, isBody bool) bool {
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

func (c *checker) functionHasSideEffect(f *ast.Func) bool {
	found, known := c.effects[f]
	if !known && f.Definition != nil && c.Depth < lower.MaxDepth/2 {
		lower.Put(&c.effects, f, false) // which ends a recursion
		c.Depth += lower.CallCost
		found = c.hasSideEffect(f.Definition, true)
		c.Depth -= lower.CallCost
		c.effects[f] = found
	}
	return found
}
