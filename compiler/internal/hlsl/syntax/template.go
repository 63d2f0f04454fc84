package syntax

import "github.com/go-shadergen/shadergen/compiler/internal/pp"

// This file parses the declarations of templates.

func (p *Parser) template(d *Decl, where place) {
	defer p.restore(p.deepen(nestingCost))
	d.Kind = Template
	p.next()
	p.expect(pp.Less)
	p.push()
	for more := !p.is(pp.Greater); more; more = p.accept(pp.Comma) {
		d.Params = append(d.Params, p.templateParameter())
	}
	p.closeAngle()
	outer := p.templateScope
	p.templateScope = p.scope
	inner := p.declaration(append(d.Attributes, p.attributeList()...), where)
	d.Members, p.templateScope = p.decls.append(nil, inner), outer
	p.pop()
}

// instantiation parses a declaration that asks for an instance, such as "template struct Box<int>;".
func (p *Parser) instantiation(d *Decl) {
	p.next()
	inner := p.newDecl(Objects, nil)
	d.Kind, d.Members = Instantiation, p.decls.append(nil, inner)
	p.push()
	outer := p.templateScope
	p.templateScope = p.scope
	p.objects(inner, atGlobal)
	p.templateScope = outer
	p.pop()
}

func (p *Parser) templateParameter() (param TemplateParam) {
	param.Pos = p.tok.Pos
	switch {
	case p.isWord("template") && p.peek(1).Kind == pp.Less:
		for range p.skipArguments(1) {
			p.next()
		}
		if param.IsTemplate = true; !p.acceptWord("class") && !p.acceptWord("typename") {
			p.expected("'class'")
		}
	case (p.isWord("typename") || p.isWord("class")) && p.peek(2).Kind != pp.ColonColon && p.peek(2).Kind != pp.Less:
		p.next()
	default:
		param.Type = p.typeWithKeywords()
	}
	if p.is(pp.Ellipsis) {
		p.fatalf(p.tok.Pos, "HLSL has no variadic templates")
	}
	if p.is(pp.Ident) {
		if param.Name, param.Pos = p.identifier(); param.IsTemplate {
			p.scope.set(param.Name, entry{class: TypeName | TemplateName})
		} else if param.Type == nil {
			p.declareType(param.Name, nil)
		} else {
			p.declareValue(param.Name, false)
		}
	}
	if p.accept(pp.Assign) {
		param.Default = p.templateArgument()
	}
	return param
}
