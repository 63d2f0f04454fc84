package hlsl

import (
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A deferredBody is a method whose body waits until its struct is complete.
type deferredBody struct {
	f  *function
	at int // its '{' in the token window
}

// parseStruct parses a struct's definition, or its name after the keyword.
func (p *parser) parseStruct(d *declared) {
	name, pos := "", p.next()
	if p.is(pp.Ident) {
		name, pos = p.identifier()
	}
	if !p.is(pp.LBrace) && !p.is(pp.Colon) {
		p.parseStructReference(d, name, pos)
		return
	}
	t := p.b.Struct(name, pos, nil)
	r := keep(&p.recordSlab, record{plain: t, namespace: p.namespaceOf(name)})
	if p.accept(pp.Colon) {
		p.parseBase(r)
	}
	p.records[t.Record], d.typ = r, t
	if name != "" {
		p.declareType(name, pos, declared{typ: t})
	}

	outer := p.namespace
	p.namespace = r.namespace
	var methods []deferredBody
	p.expect(pp.LBrace)
	for !p.is(pp.RBrace) {
		if !p.accept(pp.Semicolon) {
			p.forget()
			methods = p.parseMembers(r, methods)
		}
	}
	p.completeStruct(r)
	end := p.at + 1
	for _, m := range methods {
		p.seek(m.at)
		p.parseFunctionBody(m.f)
	}
	p.namespace, p.pendingBodies = outer, p.pendingBodies-len(methods)
	p.seek(end)
}

// namespaceOf returns the namespace of a new struct's methods, which is its own even
// if it is local or unnamed.
func (p *parser) namespaceOf(name string) string {
	namespace := p.namespace + name
	if p.fn != nil || name == "" {
		namespace += "@" + strconv.Itoa(len(p.records))
	}
	return namespace + "::"
}

func (p *parser) parseStructReference(d *declared, name string, pos source.Pos) {
	sym := p.lookup(&p.typeNames, name)
	switch {
	case sym != nil:
		p.adopt(d, &p.typedefs[sym.Index])
	case name != "" && p.is(pp.Semicolon): // a forward declaration says nothing that is needed
		d.typ = types.VoidType
	default:
		p.expected("'{' and the members of the struct")
	}
	if d.typ.Record == nil && sym != nil {
		p.errorf(pos, "'%s' is not a struct", name)
	}
}

// parseBase starts r with the members of the struct that it derives from.
func (p *parser) parseBase(r *record) {
	base := p.parseQualifiedType()
	if r.base = p.records[base.typ.Record]; r.base == nil || base.typ.IsArray() || r.base.uniform == nil {
		p.fatalf(base.pos, "a struct can only derive from another, complete struct")
	}
	r.members = append(r.members, r.base.members...)
}

// parseMembers parses one declaration within a struct.
func (p *parser) parseMembers(r *record, methods []deferredBody) []deferredBody {
	if p.isWord("typedef") {
		p.parseTypedef()
		return methods
	}
	attributes := p.parseAttributes()
	base := p.parseQualifiedType()
	for more := !p.is(pp.Semicolon); more; more = p.accept(pp.Comma) {
		d := base
		d.name, d.pos = p.identifier()
		if p.is(pp.LParen) {
			f := p.parseFunctionHeader(d, attributes, r)
			if p.is(pp.LBrace) {
				methods = append(methods, deferredBody{f, p.at})
				p.pendingBodies++
				p.skipBraces()
				return methods
			}
			break
		}
		p.parseDeclarator(&d, attributes)
		if d.has(modStatic) {
			if p.fn != nil {
				p.fatalf(d.pos, "a struct within a function cannot have static members")
			}
			p.addGlobalCode(p.parseVariable(&d))
			continue
		}
		p.skipMemberInitializer()
		r.members = extend(&p.memberSlab, r.members, d)
	}
	p.expect(pp.Semicolon)
	return methods
}

func (p *parser) skipMemberInitializer() {
	if p.is(pp.Assign) {
		p.diags.Warnf(p.next(), "the initializer of a member is ignored")
		p.parseInitializer()
	}
}

// parseBlock parses a cbuffer or tbuffer.
func (p *parser) parseBlock(d declared, attributes []attribute) {
	if p.fn != nil {
		p.fatalf(p.tok.Pos, "a cbuffer or tbuffer must be declared outside any function")
	}
	d.role = constantBuffer
	if p.isWord("tbuffer") {
		d.role = textureBuffer
	}
	if d.pos = p.next(); p.is(pp.Ident) {
		d.name, d.pos = p.identifier()
	}
	p.applyAttributes(&d, attributes)
	p.parseTrailers(&d)
	p.expect(pp.LBrace)
	var members []declared
	for !p.accept(pp.RBrace) {
		if !p.accept(pp.Semicolon) {
			p.forget()
			members = p.parseBlockMembers(members)
		}
	}
	instance, t := "", types.BlockOf(&types.Record{Name: d.name, Pos: d.pos})
	if after := p.peek(1).Kind; p.is(pp.Ident) && (after == pp.Semicolon || after == pp.LBracket) {
		instance, _ = p.identifier()
		t = p.parseDimensions(t)
	}
	p.declareBlock(&d, t, instance, members)
}

func (p *parser) parseBlockMembers(members []declared) []declared {
	attributes := p.parseAttributes()
	base := p.parseQualifiedType()
	for more := !p.is(pp.Semicolon); more; more = p.accept(pp.Comma) {
		d := base
		d.name, d.pos = p.identifier()
		p.parseDeclarator(&d, attributes)
		if d.has(modStatic) || d.typ.ContainsOpaque() || d.typ.Kind == types.Block { // these take no room in the block
			p.addGlobalCode(p.parseVariable(&d))
			continue
		}
		p.skipMemberInitializer()
		members = extend(&p.memberSlab, members, d)
	}
	p.expect(pp.Semicolon)
	return members
}

// parseEnum parses an enumeration, whose type is that of its values.
func (p *parser) parseEnum(d *declared) {
	name, pos := "", p.next()
	scoped := p.acceptWord("class") || p.acceptWord("struct")
	if p.is(pp.Ident) {
		name, pos = p.identifier()
	}
	if d.typ = types.IntType; p.accept(pp.Colon) {
		if d.typ = p.parseQualifiedType().typ; !d.typ.IsScalar() || !d.typ.Kind.IsInteger() {
			p.fatalf(pos, "an enum's values must be integers")
		}
	}
	if d.enum = (&ast.Enum{Name: name, Pos: pos, Kind: d.typ.Kind}); p.fn == nil {
		p.unit.Enums = append(p.unit.Enums, d.enum)
	}
	if name != "" {
		p.declareType(name, pos, declared{typ: d.typ, enum: d.enum})
	}
	p.expect(pp.LBrace)
	for value := 0; !p.is(pp.RBrace); value++ {
		member, at := p.identifier()
		if p.accept(pp.Assign) {
			value = p.requireInt(p.parseAssignment(), "the value of an enumerator")
		}
		v := p.b.Var(at, member, d.typ, types.Qualifier{Storage: types.Const})
		v.Values = []ast.Value{ast.IntValue(d.typ.Kind, int64(value))}
		d.enum.Members = append(d.enum.Members, ast.EnumMember{Name: member, Pos: at, Value: v.Values[0]})
		if !scoped {
			p.declareVar(member, v)
		}
		if name != "" {
			p.declareVar(name+"::"+member, v)
		}
		if !p.accept(pp.Comma) {
			break
		}
	}
	p.expect(pp.RBrace)
}
