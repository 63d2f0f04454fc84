package syntax

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/pp"
)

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
		p.noteDeclared(name)
	}
	return d
}

func (p *Parser) noteDeclared(name *Name) {
	if p.config.Strict && isReservedByDXC(name.Text) {
		p.fatalf(name.Pos, "'%s' is a reserved word", name.Text)
	}
	p.declared = append(p.declared, name.Text)
}

// atDeclaration reports whether the statement ahead declares something.
func (p *Parser) atDeclaration() bool {
	if !p.is(pp.Ident) && !p.is(pp.ColonColon) {
		return false
	}
	switch p.tok.Text {
	case "struct", "class", "typedef", "cbuffer", "tbuffer":
		return true
	case "template":
		if p.isKeyword("template") && p.peek(1).Kind == pp.Less {
			p.stopf(p.tok.Pos, "a template cannot be declared inside a function")
		}
	case "enum":
		return p.peek(1).Kind == pp.Ident || p.peek(1).Kind == pp.LBrace
	}
	if after := p.peek(1).Kind; after == pp.Star || after == pp.Amp { // to be refused
		return p.lookup(p.tok.Text).class&TypeName != 0 && p.config.Strict && p.peek(2).Kind == pp.Ident
	} else if after == pp.Less || after == pp.ColonColon || p.is(pp.ColonColon) {
		end, _ := p.scanName(0)
		return p.peek(end).Kind == pp.Ident
	}
	return p.peek(1).Kind == pp.Ident || p.atLayout() || p.atAssertion()
}

func (p *Parser) atAssertion() bool {
	return p.isKeyword("static_assert") || p.isKeyword("_Static_assert")
}

// members parses declarations in braces. A struct is of no use without all of its own.
func (p *Parser) members(where place) (list []*Decl) {
	defer p.restore(p.deepen(nestingCost))
	p.expect(pp.LBrace)
	whole := p.list(where, func() {
		if d := p.member(where); d != nil {
			list = p.decls.append(list, d)
		}
	})
	if !whole && where == inStruct {
		p.abandon()
	}
	return list
}

// member returns nil for an empty declaration.
func (p *Parser) member(where place) *Decl {
	if p.accept(pp.Semicolon) || p.acceptPragma() {
		return nil
	}
	return p.declaration(p.attributeList(), where)
}

// acceptPragma skips the operator _Pragma, unless its pragma would mean something.
func (p *Parser) acceptPragma() bool {
	if !p.isWord("_Pragma") || p.peek(1).Kind != pp.LParen || p.peek(2).Kind != pp.StringLit {
		return false
	}
	if text := strings.TrimSpace(p.peek(2).Text); text == "once" || strings.HasPrefix(strings.ToLower(text), "pack_matrix") {
		p.fatalf(p.tok.Pos, "_Pragma is not supported for '%s'; use #pragma", text)
	}
	p.next()
	p.skip(pp.LParen, pp.RParen)
	return true
}

func (p *Parser) declaration(attributes []Attribute, where place) *Decl {
	d := p.newDecl(Objects, attributes)
	switch {
	case p.isWord("namespace") && p.peek(2).Kind == pp.Assign:
		p.namespaceAlias(d)
	case where == atGlobal && p.acceptWord("namespace"):
		p.namespace(d)
	case where == atGlobal && p.isWord("export") && p.peek(1).Kind == pp.LBrace:
		p.next()
		d.Kind, d.Members = ExportGroup, p.members(atGlobal)
	case where != inFunction && p.isKeyword("template") && p.peek(1).Kind == pp.Less:
		p.template(d, where)
	case where == atGlobal && p.isKeyword("template") && p.peek(1).Kind == pp.Ident:
		p.instantiation(d)
	case p.isKeyword("using"):
		p.using(d)
	case p.atAssertion():
		p.next()
		d.Kind, d.Args = StaticAssert, p.arguments()
		p.end()
	case p.acceptWord("typedef"):
		d.Kind, d.Type = Typedef, p.typeWithKeywords()
		for more := true; more; more = p.accept(pp.Comma) {
			name := p.newDeclarator(p.simpleName())
			name.Dims = p.dimensionList()
			p.declareAlias(d, name)
		}
		p.end()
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
		p.noteDeclared(d.Name)
		if e := outer.names[d.Name.Text]; e.class == namespaceName {
			p.scope = e.members
		} else if p.push(); e.class == 0 {
			outer.set(d.Name.Text, entry{namespaceName, p.scope})
		}
	}
	if d.Name != nil && p.accept(pp.ColonColon) {
		defer p.restore(p.deepen(nestingCost))
		d.Members = p.decls.append(nil, p.newDecl(Namespace, nil))
		p.namespace(d.Members[0])
	} else {
		d.Members = p.members(atGlobal)
	}
	p.scope = outer
}

func (p *Parser) namespaceAlias(d *Decl) {
	p.next()
	alias := p.newDeclarator(p.simpleName())
	p.next()
	d.Kind, d.Name, d.Declarators = NamespaceAlias, p.name(), p.declaratorPool.append(nil, alias)
	p.scope.set(alias.Name.Text, entry{namespaceName, p.resolve(d.Name).members})
	p.end()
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
		isType := p.peek(1).Kind == pp.Ident && p.acceptWord("typename")
		d.Kind, d.Name = Using, p.name()
		p.noteDeclared(d.Name)
		e := p.resolve(d.Name)
		if isType {
			e.class |= TypeName
		}
		p.scope.set(d.Name.Text, e)
	}
	p.end()
}

// objects parses variables, a function, a buffer, or a type alone.
func (p *Parser) objects(d *Decl, where place) {
	d.Type = p.keywordsOfType()
	if p.isWord("cbuffer") || p.isWord("tbuffer") {
		p.buffer(d, where)
		return
	}
	if where == inStruct && p.is(pp.Tilde) {
		p.fatalf(p.tok.Pos, "HLSL has no destructors")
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
		if name != nil && p.is(pp.LParen) && where == inFunction && !p.startsParameters(1) && p.peek(1).Kind != pp.LBracket {
			p.directInitializer(v)
			continue
		}
		if name != nil && p.is(pp.LParen) {
			if p.function(v, where); v.Func.Body != nil {
				return
			}
			continue
		}
		p.variable(v, where)
	}
	p.end()
}

// declaredName is name, but leaves the angle brackets of annotations alone.
func (p *Parser) declaredName(d *Decl, where place) *Name {
	switch {
	case p.is(pp.Amp) || p.is(pp.Star):
		p.fatalf(p.tok.Pos, "HLSL has no pointers or references; use an 'inout' parameter")
	case p.is(pp.LParen) && where == inStruct && d.Type.Name != nil && p.resolve(d.Type.Name).members != nil:
		p.fatalf(d.Type.Pos, "HLSL has no constructors; use a static method that returns the struct")
	case p.peek(1).Kind == pp.Less && p.scope != p.templateScope && p.peek(p.skipArguments(1)).Kind != pp.ColonColon:
		return p.simpleName()
	}
	return p.name()
}

func (p *Parser) variable(v *Declarator, where place) {
	v.Dims = p.dimensionList()
	if p.inHeader && p.is(pp.Colon) && p.peek(2).Kind == pp.RParen {
		p.fatalf(p.tok.Pos, "HLSL has no range-based for loops")
	}
	p.trailerList(v, where)
	if p.is(pp.Assign) && p.peek(1).Text == "sampler_state" {
		p.next()
		p.next()
	}
	if p.is(pp.LBrace) {
		v.Effect, v.HasState = p.skip(pp.LBrace, pp.RBrace), true
	}
	if p.scope == p.templateScope && v.Name != nil && v.Name.IsPlain() { // its value may use another of its instances
		p.declareValue(v.Name.Text, false)
	}
	if p.accept(pp.Assign) {
		v.Init = p.initializer()
	}
	if v.Name != nil && v.Name.IsPlain() {
		p.declareValue(v.Name.Text, false)
	}
}

// directInitializer parses the parentheses of a variable such as x(1).
func (p *Parser) directInitializer(v *Declarator) {
	v.Init = p.newExpr(Braces, p.tok.Pos, nil)
	if v.Init.List = p.arguments(); len(v.Init.List) == 1 {
		v.Init = v.Init.List[0]
	}
	p.declareValue(v.Name.Text, false)
}

func (p *Parser) function(v *Declarator, where place) {
	outer := p.scope
	members, _ := p.declaring()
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
	v.Func.Order = int(p.tokens)
	p.expect(pp.LParen)
	if p.isWord("void") && p.peek(1).Kind == pp.RParen {
		p.next()
	}
	for more := !p.is(pp.RParen); more; more = p.accept(pp.Comma) {
		v.Func.Params = p.decls.append(v.Func.Params, p.parameter())
	}
	p.expect(pp.RParen)
	v.Dims, v.Func.Const = p.dimensionList(), p.acceptWord("const")
	p.trailerList(v, where)
	if p.is(pp.LBrace) {
		if where == inFunction {
			p.stopf(v.Pos, "a function cannot be defined inside another")
		}
		if where == inStruct {
			p.foresee(members)
		}
		v.Func.Body = p.block()
	}
	p.scope = outer
}

func (p *Parser) parameter() *Decl {
	if p.is(pp.Ellipsis) {
		p.fatalf(p.tok.Pos, "HLSL has no variadic functions")
	}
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
