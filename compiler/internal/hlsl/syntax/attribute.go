package syntax

import "github.com/go-shadergen/shadergen/compiler/internal/pp"

// This file parses what stands around a declaration: attributes before it, and semantics and registers after.

// attributeList parses any number of [name(arguments)] and [[namespace::name(arguments)]].
func (p *Parser) attributeList() (list []Attribute) {
	for p.accept(pp.LBracket) {
		double := p.accept(pp.LBracket)
		for more := !p.is(pp.RBracket); more; more = p.accept(pp.Comma) {
			a := p.item("the name of an attribute")
			for len(a.Name) < pp.MaxTokenLength && p.accept(pp.ColonColon) {
				a.Name += "::" + p.item("the name of an attribute").Name
			}
			if p.is(pp.LParen) {
				a.Args = p.arguments()
			}
			list = extend(&p.attributes, list, a)
		}
		if p.expect(pp.RBracket); double {
			p.expect(pp.RBracket)
		}
	}
	return list
}

// item consumes any word.
func (p *Parser) item(what string) Attribute {
	if !p.is(pp.Ident) {
		p.expected(what)
	}
	p.countNode()
	word := p.tok.Text
	return Attribute{Name: word, Pos: p.next()}
}

func (p *Parser) atLayout() bool { return p.isKeyword("layout") && p.peek(1).Kind == pp.LParen }

// layout parses GLSL's layout(...), which glslang allows in HLSL.
func (p *Parser) layout() (list []Attribute) {
	p.next()
	p.expect(pp.LParen)
	for more := !p.is(pp.RParen); more; more = p.accept(pp.Comma) {
		a := p.item("a layout qualifier")
		if p.accept(pp.Assign) {
			a.Args = p.exprs.append(nil, p.conditional())
		}
		list = extend(&p.attributes, list, a)
	}
	p.expect(pp.RParen)
	return list
}

// trailerList parses semantics, registers, offsets, annotations and the width of a bit-field.
func (p *Parser) trailerList(d *Declarator, where place) {
	for {
		var t Trailer
		switch {
		case p.is(pp.Less):
			d.Effect = p.skip(pp.Less, pp.Greater)
			continue
		case !p.accept(pp.Colon):
			return
		case p.atLayout():
			t = Trailer{Layout, p.layout()}
		case p.acceptWord("register"):
			t = Trailer{Register, p.register()}
		case p.acceptWord("packoffset"):
			t = Trailer{PackOffset, p.packOffset()}
		case (p.isWord("read") || p.isWord("write")) && p.peek(1).Kind == pp.LParen: // who may access a payload, which Vulkan is not told
			p.next()
			p.skip(pp.LParen, pp.RParen)
			continue
		case where == inStruct && d.Func == nil && p.atWidth():
			d.Width = p.conditional()
			continue
		default:
			word, pos := p.identifier()
			t = Trailer{Semantic, extend(&p.attributes, nil, Attribute{Name: word, Pos: pos})}
		}
		d.Trailers = extend(&p.trailers, d.Trailers, t)
	}
}

// atWidth reports whether more than a semantic follows the colon of a member. The checker decides on a lone word.
func (p *Parser) atWidth() bool {
	if !p.is(pp.Ident) {
		return true
	}
	after := p.peek(1).Kind
	if after == pp.Less { // or annotations
		return p.lookup(p.tok.Text).class&TemplateName != 0
	}
	return levels[after] > 0 || after == pp.ColonColon || after == pp.LParen || after == pp.Question
}

func (p *Parser) register() (list []Attribute) {
	p.expect(pp.LParen)
	for more := true; more; more = p.accept(pp.Comma) {
		a := p.item("a name")
		if p.accept(pp.LBracket) {
			a.Args = p.exprs.append(nil, p.assignment())
			p.expect(pp.RBracket)
		}
		list = extend(&p.attributes, list, a)
	}
	p.expect(pp.RParen)
	return list
}

func (p *Parser) packOffset() []Attribute {
	p.expect(pp.LParen)
	list := extend(&p.attributes, nil, p.item("a name"))
	if p.accept(pp.Dot) {
		list = extend(&p.attributes, list, p.item("a name"))
	}
	p.expect(pp.RParen)
	return list
}
