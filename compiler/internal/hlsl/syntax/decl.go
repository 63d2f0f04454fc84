package syntax

import "github.com/go-shadergen/shadergen/compiler/internal/pp"

// A place is where a declaration stands.
type place uint8

const (
	atGlobal place = iota // also in a namespace or a cbuffer
	inStruct
	inFunction
)

func (p *Parser) newDecl(kind DeclKind, attributes []Attribute) *Decl {
	p.countNode()
	d := p.decls.nodes.New()
	d.Kind, d.Pos, d.Attributes = kind, p.tok.Pos, attributes
	return d
}

func (p *Parser) newDeclarator(name *Name) *Declarator {
	p.countNode()
	d := p.declaratorPool.nodes.New()
	if d.Name, d.Pos = name, p.tok.Pos; name != nil {
		d.Pos = name.Pos
	}
	return d
}

// atDeclaration reports whether the statement ahead declares something.
func (p *Parser) atDeclaration() bool {
	if !p.is(pp.Ident) && !p.is(pp.ColonColon) {
		return false
	}
	switch p.tok.Text {
	case "struct", "class", "typedef", "cbuffer", "tbuffer":
		return true
	case "enum":
		return p.peek(1).Kind == pp.Ident || p.peek(1).Kind == pp.LBrace
	}
	if after := p.peek(1).Kind; after == pp.Less || after == pp.ColonColon || p.is(pp.ColonColon) {
		end, _ := p.scanName(0)
		return p.peek(end).Kind == pp.Ident
	}
	return p.peek(1).Kind == pp.Ident || p.atLayout() || p.atAssertion()
}

func (p *Parser) atAssertion() bool {
	return p.isKeyword("static_assert") || p.isKeyword("_Static_assert")
}

// members parses declarations in braces.
func (p *Parser) members(where place) (list []*Decl) {
	defer p.restore(p.deepen(nestingCost))
	p.expect(pp.LBrace)
	for !p.failed && !p.accept(pp.RBrace) {
		if !p.accept(pp.Semicolon) {
			list = p.decls.append(list, p.declaration(p.attributeList(), where))
		}
	}
	return list
}

func (p *Parser) declaration(attributes []Attribute, where place) *Decl {
	d := p.newDecl(Objects, attributes)
	switch {
	case where == atGlobal && p.acceptWord("namespace"):
		p.namespace(d)
	case where != inFunction && p.isKeyword("template") && p.peek(1).Kind == pp.Less:
		p.template(d, where)
	case p.isKeyword("using"):
		p.using(d)
	case p.atAssertion():
		p.next()
		d.Kind, d.Args = StaticAssert, p.arguments()
		p.expect(pp.Semicolon)
	case p.acceptWord("typedef"):
		d.Kind, d.Type = Typedef, p.typeWithKeywords()
		for more := true; more; more = p.accept(pp.Comma) {
			name := p.newDeclarator(p.simpleName())
			name.Dims = p.dimensionList()
			p.declareAlias(d, name)
		}
		p.expect(pp.Semicolon)
	case p.isWord("technique") || p.isWord("technique10") || p.isWord("technique11"):
		if p.lookup(p.tok.Text).class == 0 {
			p.fatalf(d.Pos, "'%s' is not supported", p.tok.Text)
		}
		fallthrough
	default:
		p.objects(d, where)
	}
	return d
}

func (p *Parser) declareAlias(d *Decl, name *Declarator) {
	d.Declarators = p.declaratorPool.append(d.Declarators, name)
	p.declareType(name.Name.Text, p.membersOf(d.Type))
}

func (p *Parser) namespace(d *Decl) {
	d.Kind = Namespace
	outer := p.scope
	if !p.is(pp.LBrace) {
		d.Name = p.simpleName()
		if e := outer.names[d.Name.Text]; e.class == namespaceName {
			p.scope = e.members
		} else if p.push(); e.class == 0 {
			outer.set(d.Name.Text, entry{namespaceName, p.scope})
		}
	}
	d.Members = p.members(atGlobal)
	p.scope = outer
}

func (p *Parser) using(d *Decl) {
	p.next()
	switch {
	case p.acceptWord("namespace"):
		d.Kind, d.Name = UsingNamespace, p.name()
		p.scope.uses = append(p.scope.uses, p.resolve(d.Name).members)
	case p.peek(1).Kind == pp.Assign || p.peek(1).Kind == pp.LBracket:
		name := p.newDeclarator(p.simpleName())
		d.Attributes = append(d.Attributes, p.attributeList()...)
		p.expect(pp.Assign)
		d.Kind, d.Type = Typedef, p.typeWithDimensions()
		p.declareAlias(d, name)
	default:
		d.Kind, d.Name = Using, p.name()
		p.scope.set(d.Name.Text, p.resolve(d.Name))
	}
	p.expect(pp.Semicolon)
}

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

func (p *Parser) templateParameter() (param TemplateParam) {
	param.Pos = p.tok.Pos
	switch {
	case p.isWord("template"):
		p.fatalf(param.Pos, "a template as the parameter of a template is not supported")
	case (p.isWord("typename") || p.isWord("class")) && p.peek(2).Kind != pp.ColonColon && p.peek(2).Kind != pp.Less:
		p.next()
	default:
		param.Type = p.typeWithKeywords()
	}
	if p.is(pp.Ellipsis) {
		p.fatalf(p.tok.Pos, "HLSL has no variadic templates")
	}
	if p.is(pp.Ident) {
		if param.Name, param.Pos = p.identifier(); param.Type == nil {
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

// objects parses variables, a function, a buffer, or a type alone.
func (p *Parser) objects(d *Decl, where place) {
	d.Type = p.keywordsOfType()
	if p.isWord("cbuffer") || p.isWord("tbuffer") {
		p.buffer(d, where)
		return
	}
	var conversion *Name
	if where == inStruct && p.isKeyword("operator") {
		conversion = p.implied(Conversion)
	}
	p.typeAfter(d.Type)
	for more := !p.is(pp.Semicolon); more; more = p.accept(pp.Comma) {
		name := conversion
		if name == nil && (where != inStruct || !p.is(pp.Colon)) {
			name = p.declaredName(d, where)
		}
		v := p.newDeclarator(name)
		d.Declarators = p.declaratorPool.append(d.Declarators, v)
		if name != nil && p.is(pp.LParen) {
			if p.function(v, where); v.Func.Body != nil {
				return
			}
			continue
		}
		p.variable(v, where)
	}
	p.expect(pp.Semicolon)
}

// declaredName is name, but leaves the angle brackets of annotations alone.
func (p *Parser) declaredName(d *Decl, where place) *Name {
	switch {
	case p.is(pp.Amp) || p.is(pp.Star):
		p.fatalf(p.tok.Pos, "HLSL has no pointers or references; use an 'inout' parameter")
	case p.is(pp.LParen) && where == inStruct && d.Type.Name != nil && p.resolve(d.Type.Name).members != nil:
		p.fatalf(d.Type.Pos, "HLSL has no constructors; use a static method that returns the struct")
	case p.peek(1).Kind == pp.Less && p.scope != p.templateScope:
		return p.simpleName()
	}
	return p.name()
}

func (p *Parser) variable(v *Declarator, where place) {
	v.Dims = p.dimensionList()
	p.trailerList(v, where)
	if p.is(pp.Assign) && p.peek(1).Text == "sampler_state" {
		p.next()
		p.next()
	}
	if p.is(pp.LBrace) {
		v.Effect, v.HasState = p.skip(pp.LBrace, pp.RBrace), true
	}
	if p.accept(pp.Assign) {
		v.Init = p.initializer()
	}
	if v.Name != nil && v.Name.IsPlain() {
		p.declareValue(v.Name.Text, false)
	}
}

func (p *Parser) function(v *Declarator, where place) {
	outer := p.scope
	if v.Name.Outer == nil {
		p.declareValue(v.Name.Text, true)
	}
	if where == inStruct && outer == p.templateScope {
		p.memberTemplates[v.Name.Text] = true
	}
	if p.push(); v.Name.Outer != nil {
		p.scope.uses = append(p.scope.uses, p.resolve(v.Name.Outer).members)
	}
	v.Func = p.funcs.New()
	p.expect(pp.LParen)
	if p.isWord("void") && p.peek(1).Kind == pp.RParen {
		p.next()
	}
	for more := !p.is(pp.RParen); more; more = p.accept(pp.Comma) {
		v.Func.Params = p.decls.append(v.Func.Params, p.parameter())
	}
	p.expect(pp.RParen)
	v.Func.Const = p.acceptWord("const")
	p.trailerList(v, where)
	if p.is(pp.LBrace) {
		if where == inFunction {
			p.fatalf(v.Pos, "a function cannot be defined inside another")
		}
		if v.Func.Body = p.body(); p.failed && where == inStruct {
			panic(bailout{})
		}
	}
	p.scope = outer
}

func (p *Parser) parameter() *Decl {
	d := p.newDecl(Objects, p.attributeList())
	d.Type = p.typeWithKeywords()
	v := p.newDeclarator(nil)
	if v.Pos = d.Type.Pos; p.is(pp.Ident) || p.is(pp.Amp) || p.is(pp.Star) {
		v.Name = p.declaredName(d, inFunction)
		v.Pos = v.Name.Pos
	}
	p.variable(v, inFunction)
	d.Declarators = p.declaratorPool.append(nil, v)
	return d
}

// buffer parses a cbuffer or tbuffer.
func (p *Parser) buffer(d *Decl, where place) {
	if where != atGlobal {
		p.fatalf(p.tok.Pos, "a cbuffer or tbuffer must be declared outside any function")
	}
	if d.Kind = CBuffer; p.isWord("tbuffer") {
		d.Kind = TBuffer
	}
	own := p.newDeclarator(nil)
	if p.next(); p.is(pp.Ident) {
		own = p.newDeclarator(p.simpleName())
	}
	p.trailerList(own, where)
	d.Declarators, d.Members = p.declaratorPool.append(nil, own), p.members(atGlobal)
	if after := p.peek(1).Kind; p.is(pp.Ident) && !isReserved(p.tok.Text) && (after == pp.Semicolon || after == pp.LBracket) {
		instance := p.newDeclarator(p.simpleName())
		instance.Dims = p.dimensionList()
		d.Declarators = p.declaratorPool.append(d.Declarators, instance)
	}
}
