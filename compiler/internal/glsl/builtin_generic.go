package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// genericBuiltinCall returns the call of a built-in that takes arguments of
// more types than overloads can list, or nil if this is no such call.
func (p *parser) genericBuiltinCall(pos source.Pos, name string, args []*ast.Node) *ast.Node {
	overloads := p.env.Functions(name)
	if len(overloads) == 0 || overloads[0].Op != ast.OpDebugPrintf && overloads[0].Op != ast.OpAbort {
		return nil
	}
	if len(args) == 0 || args[0].Type.Kind != types.String {
		return p.refuse(pos, "the first argument of '%s' must be a string", name)
	}
	return p.builtinCall(pos, overloads[0], args)
}
