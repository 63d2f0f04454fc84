package syntax

import "github.com/go-shadergen/shadergen/compiler/internal/pp"

// simpleName parses one word, or the name of an operator's function.
func (p *Parser) simpleName() *Name {
	p.countNode()
	n := p.names.New()
	if n.Text, n.Pos = p.identifier(); n.Text == "operator" {
		n.Text += p.operatorSpelling()
	}
	return n
}

// operatorSpelling consumes the operator after the word "operator", unless that word is a name like any other.
func (p *Parser) operatorSpelling() string {
	switch k := p.tok.Kind; {
	case (k == pp.LParen && p.peek(1).Kind == pp.RParen || k == pp.LBracket && p.peek(1).Kind == pp.RBracket) && (p.peek(2).Kind == pp.LParen || p.peek(2).Kind == pp.Less):
		spelling := k.String() + p.peek(1).Kind.String()
		p.next()
		p.next()
		return spelling
	case (levels[k] > 0 || isPrefix(k) || isAssignment(k) || k == pp.Comma) && (p.config.Strict || p.peek(1).Kind == pp.LParen && p.startsParameters(2)):
		p.next()
		return k.String()
	}
	return ""
}

func (p *Parser) startsParameters(n int) bool { return p.peek(n).Kind == pp.RParen || p.atType(n) }

// name parses a name with its qualifiers and template arguments.
func (p *Parser) name() *Name {
	global := p.accept(pp.ColonColon)
	depth := p.depth
	var outer *Name
	for {
		forced := outer != nil && p.acceptTemplateWord()
		n := p.simpleName()
		n.Outer, n.Global = outer, global && outer == nil
		if p.is(pp.Less) && (forced || p.opensArguments(0, p.resolve(n))) {
			p.templateArguments(n)
		}
		if !p.accept(pp.ColonColon) {
			p.restore(depth)
			return n
		}
		p.deepen(nestingCost)
		outer = n
	}
}

func (p *Parser) acceptTemplateWord() bool {
	return p.isWord("template") && p.peek(1).Kind == pp.Ident && p.acceptWord("template")
}

// memberName parses what follows a dot. It may be qualified by a base.
func (p *Parser) memberName() *Name {
	forced := p.acceptTemplateWord()
	if p.peek(1).Kind == pp.ColonColon {
		return p.name()
	}
	n := p.simpleName()
	if !p.is(pp.Less) {
		return n
	}
	if forced || (p.memberTemplates[n.Text] || p.atType(1)) && p.peek(p.skipArguments(0)).Kind == pp.LParen {
		p.templateArguments(n)
	}
	return n
}

func (p *Parser) templateArguments(n *Name) {
	defer p.restore(p.deepen(nestingCost))
	p.expect(pp.Less)
	n.HasArgs = true
	for more := !p.is(pp.Greater) && !p.is(pp.Shr); more; more = p.accept(pp.Comma) {
		n.Args = p.exprs.append(n.Args, p.templateArgument())
	}
	p.closeAngle()
}

func (p *Parser) templateArgument() *Expr {
	if p.atType(0) {
		return p.typeArg(p.typeWithDimensions())
	}
	inAngles := p.inAngles
	p.inAngles = true
	e := p.conditional()
	p.inAngles = inAngles
	return e
}
