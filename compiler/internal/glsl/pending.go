package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

type bodyState struct{}

func (p *parser) rules() sema.Rules { return sema.Rules{} }
func (p *parser) finishBodies()     {}

func (p *parser) unsupportedBody() *ast.Node {
	p.fatalf(p.tok.Pos, "expressions and statements are not supported")
	return nil
}

func (p *parser) expression() *ast.Node            { return p.unsupportedBody() }
func (p *parser) assignmentExpr() *ast.Node        { return p.unsupportedBody() }
func (p *parser) conditionalExpr() *ast.Node       { return p.unsupportedBody() }
func (p *parser) unaryExpr() *ast.Node             { return p.unsupportedBody() }
func (p *parser) initializer() *ast.Node           { return p.unsupportedBody() }
func (p *parser) functionBody(*ast.Func) *ast.Node { return p.unsupportedBody() }
func (p *parser) convertInitializerList(source.Pos, *types.Type, *ast.Node) *ast.Node {
	return p.unsupportedBody()
}
