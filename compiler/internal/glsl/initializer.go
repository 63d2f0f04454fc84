package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file turns initializers in braces into constructors.

var initializerListGate = since(0, 420, ext.ARB_shading_language_420pack)

// initializer parses an expression, or a list in braces as an OpSequence, which may be empty.
func (p *parser) initializer() *ast.Node {
	if p.tok.Kind != pp.LBrace {
		n := p.assignmentExpr()
		p.checkReadable(n)
		return n
	}
	p.enter()
	list := p.b.Statement(ast.OpSequence, p.next())
	start := len(p.pendingNodes)
	for more := true; more && p.tok.Kind != pp.RBrace; more = p.accept(pp.Comma) {
		item := p.initializer()
		p.pendingNodes = append(p.pendingNodes, item)
	}
	if list.Args = p.takeNodes(start); len(list.Args) == 0 {
		p.requireExtension(list.Pos, "an empty initializer", ext.EXT_null_initializer)
	} else {
		p.require(list.Pos, "an initializer in braces", initializerListGate)
	}
	p.expect(pp.RBrace)
	p.leave()
	return list
}

// convertInitializerList returns the constructor of t that a list stands for,
// and any other initializer as it is. The list gives the lengths that t lacks.
func (p *parser) convertInitializerList(pos source.Pos, t *types.Type, list *ast.Node) *ast.Node {
	items := list.Args
	switch {
	case list.Op != ast.OpSequence:
		return list
	case t.IsInvalid():
		return p.b.Invalid(pos)
	case t.IsScalar() || t.IsCoopMatrix() || t.Shape == types.Tensor:
		return p.refuse(pos, "%s cannot be initialized with a list in braces", t)
	case len(items) == 0:
		return p.refuse(pos, "an empty list can only initialize a whole variable")
	case !t.IsUnsized() && len(items) != t.Parts():
		return p.refuse(pos, "%s takes %d values, not %d", t, t.Parts(), len(items))
	}
	for i, item := range items {
		items[i] = p.convertInitializerList(pos, t.Part(i), item)
		if n := items[i]; n != item && n.Op == ast.OpConstruct && t.IsRecord() && !n.IsSpecConstant() {
			n.Qual.Storage = t.Record.Fields[i].Qual.Storage
		}
	}
	if ast.AnyInvalid(items...) {
		return p.b.Invalid(pos)
	}
	if t.IsArray() || t.IsRecord() {
		return p.constructComposite(pos, t, items)
	}
	for i, item := range items {
		if !(matching{p}).Fits(item.Type, t.Element(), nil, i) {
			return p.refuse(pos, "value %d of %s must be %s, not %s", i+1, t, t.Element(), item.Type)
		}
	}
	return p.constructBasic(pos, t, items)
}
