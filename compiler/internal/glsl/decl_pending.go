package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

type declState struct{ precisions precisions }

// An attribute is one entry of [[...]].
type attribute struct {
	name string
	pos  source.Pos
	args []*ast.Node // none or one
}

func (p *parser) initDeclarations()     { p.initPrecisions() }
func (p *parser) translationUnit()      { p.unsupportedBody() }
func (p *parser) finishDeclarations()   {}
func (p *parser) makeOutputsInvariant() {}

func (p *parser) lookup(name string) *sema.Symbol { return p.scopes.Lookup(name) }
func (p *parser) atDeclaration() bool             { return false }
func (p *parser) atType() bool                    { return false }
func (p *parser) atAttributes() bool              { return false }
func (p *parser) attributes() []attribute         { return nil }
func (p *parser) declaration() *ast.Node          { return nil }
func (p *parser) conditionDeclaration() *ast.Node { return nil }
func (p *parser) typeSpecifier() *types.Type      { return nil }

func (p *parser) noteUse(source.Pos, *sema.Symbol)           {}
func (p *parser) noteMemberUse(source.Pos, *ast.Node, int)   {}
func (p *parser) noteIndex(source.Pos, *ast.Node, *ast.Node) {}
