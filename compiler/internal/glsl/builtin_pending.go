package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

type builtinState struct{}

func (p *parser) genericBuiltinCall(source.Pos, string, []*ast.Node) *ast.Node { return nil }

func (p *parser) builtinCall(pos source.Pos, o *builtin.Overload, _ []*ast.Node) *ast.Node {
	return p.refuse(pos, "'%s' is not supported", o.Func.Name)
}
