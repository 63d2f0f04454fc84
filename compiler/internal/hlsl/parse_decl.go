package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func (p *parser) parseFile() {
	for !p.is(pp.EOF) {
		p.parseGlobal()
	}
}

func (p *parser) parseGlobal() {
	p.forget()
	switch {
	case p.accept(pp.Semicolon):
	case p.acceptWord("namespace"):
		defer p.restore(p.deepen(nestingCost))
		outer := p.namespace
		name, _ := p.identifier()
		p.namespace += name + "::"
		p.expect(pp.LBrace)
		for !p.accept(pp.RBrace) {
			p.parseGlobal()
		}
		p.namespace = outer
	default:
		p.addGlobalCode(p.parseDeclaration(p.parseAttributes())...)
	}
}

// addGlobalCode adds initializers that run before the entry point.
func (p *parser) addGlobalCode(steps ...*ast.Node) {
	if len(steps) > 0 && steps[0] != nil {
		p.unit.Body = append(p.unit.Body, p.sequence(steps[0].Pos, steps...))
	}
}

// atDeclaration reports whether the statement ahead declares something.
func (p *parser) atDeclaration() bool {
	if !p.is(pp.Ident) {
		return false
	}
	switch p.tok.Text {
	case "struct", "class", "typedef", "cbuffer", "tbuffer":
		return true
	}
	switch p.peek(1).Kind {
	case pp.Ident:
		return true
	case pp.Less, pp.ColonColon:
		end, found, hidden := p.scanType(0)
		return found && !hidden && p.afterTemplate(end).Kind == pp.Ident
	}
	return p.atLayout()
}

// afterTemplate returns the token n places ahead, or if that opens template arguments the one after them.
func (p *parser) afterTemplate(n int) *token {
	const longest = 64
	for open, limit := 0, n+longest; n < limit; n++ {
		switch kind := p.peek(n).Kind; {
		case kind == pp.Less:
			open++
		case open <= 0:
			return p.peek(n)
		case kind == pp.Greater:
			open--
		case kind == pp.Shr:
			open -= 2
		}
	}
	return p.peek(n)
}

// parseDeclaration parses any declaration, and returns the code that initializes its variables.
func (p *parser) parseDeclaration(attributes []attribute) (steps []*ast.Node) {
	if p.isWord("typedef") {
		p.parseTypedef()
		return nil
	}
	base := declared{pos: p.tok.Pos, pack: p.tok.pack}
	p.parseKeywords(&base)
	if p.isWord("cbuffer") || p.isWord("tbuffer") {
		p.parseBlock(base, attributes)
		return nil
	}
	p.parseTypeAfterKeywords(&base)
	for more := !p.is(pp.Semicolon); more; more = p.accept(pp.Comma) {
		d := base
		if d.name, d.pos = p.identifier(); p.is(pp.ColonColon) {
			p.parseQualifiedDefinition(d, attributes)
			return nil
		}
		if p.is(pp.LParen) {
			p.parseFunction(d, attributes, nil)
			return steps
		}
		p.parseDeclarator(&d, attributes)
		if step := p.parseVariable(&d); step != nil {
			steps = extend(&p.nodeSlab, steps, step)
		}
	}
	p.expect(pp.Semicolon)
	if base.has(modStatic) && p.fn != nil {
		return p.initializeStatics(steps)
	}
	return steps
}

func (p *parser) parseTypedef() {
	p.next()
	base := p.parseQualifiedType()
	for more := true; more; more = p.accept(pp.Comma) {
		d := base
		d.name, d.pos = p.identifier()
		d.typ = p.parseDimensions(d.typ)
		p.declareType(d.name, d.pos, d)
	}
	p.expect(pp.Semicolon)
}

// parseDeclarator parses what follows a declared name, up to its initializer.
func (p *parser) parseDeclarator(d *declared, attributes []attribute) {
	d.typ = p.parseDimensions(d.typ)
	if d.enum != nil {
		d.enum.Uses = append(d.enum.Uses, d.pos)
	}
	p.applyAttributes(d, attributes)
	p.parseTrailers(d)
	if d.typ.Kind == types.Void {
		p.errorf(d.pos, "'%s' cannot be void", d.name)
		d.typ = types.InvalidType
	}
}

// parseVariable parses the initializer, if any, and declares the variable.
func (p *parser) parseVariable(d *declared) *ast.Node {
	if d.role == samplerState && (p.is(pp.LBrace) || p.is(pp.Assign) && p.peek(1).Text == "sampler_state") {
		p.diags.Warnf(p.tok.Pos, "sampler state in a shader is ignored; set it in the application")
		if p.accept(pp.Assign) {
			p.next()
		}
		p.skipBraces()
	}
	if p.accept(pp.Assign) {
		return p.declareVariable(d, p.parseInitializer())
	}
	return p.declareVariable(d, nil)
}

func (p *parser) parseInitializer() *initializer {
	if !p.is(pp.LBrace) {
		value := p.parseAssignment()
		return keep(&p.initializerSlab, initializer{pos: value.Pos, value: value})
	}
	defer p.restore(p.deepen(nestingCost))
	list := keep(&p.initializerSlab, initializer{pos: p.next()})
	for !p.is(pp.RBrace) {
		list.items = extend(&p.initializerSlab, list.items, *p.parseInitializer())
		if !p.accept(pp.Comma) {
			break
		}
	}
	p.expect(pp.RBrace)
	return list
}
