package hlsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file checks the definitions of structs, and finds members in them and their bases.

// structType checks a struct's definition, or its name after the keyword.
func (p *program) structType(d *declared, s *syntax.Struct) {
	var named *namedType
	switch {
	case s.Name == nil:
	case s.HasBody && s.Name.IsPlain():
		named = p.declaredHere(s.Name.Text)
	default:
		named = p.lookupType(s.Name)
	}
	var r *record
	if named != nil && named.typ != nil {
		r = p.recordOf(named.typ)
	}
	switch {
	case !s.HasBody && named != nil:
		if r == nil {
			p.fatalf(s.Pos, "'%s' is not a struct", s.Name)
		}
		p.adopt(d, &named.declared)
		return
	case s.Name == nil:
		r = p.newRecord("", s.Pos)
	case r == nil || r.defined:
		r = p.newRecord(s.Name.Text, s.Pos)
		p.declareType(s.Name.Text, s.Pos, namedType{declared: declared{typ: r.plain}})
	}
	if d.typ = r.plain; s.HasBody {
		p.defineStruct(r, s)
	}
}

func (p *program) newRecord(name string, pos source.Pos) *record {
	r := keep(&p.recordSlab, record{plain: p.b.Struct(name, pos, nil), space: p.newNamespace(name)})
	r.space.record, p.records[r.plain.Record] = r, r
	return r
}

// recordOf returns the declaration of a struct, or nil for any other type.
func (p *program) recordOf(t *types.Type) *record {
	if t.Kind != types.Struct || t.IsArray() {
		return nil
	}
	return p.records[t.Record]
}

func (p *program) defineStruct(r *record, s *syntax.Struct) {
	r.defined, r.plain.Record.Pos = true, s.Pos
	for _, base := range s.Bases {
		p.addBase(r, p.typeOf(base))
	}
	outer := p.namespace
	p.namespace = r.space
	var methods []*function
	for _, decl := range s.Members {
		if decl.Kind == syntax.Objects {
			methods = p.structMembers(r, decl, methods)
		} else {
			p.declaration(decl)
		}
	}
	p.completeStruct(r)
	for _, f := range methods { // their bodies see the whole struct
		p.defineFunction(f)
	}
	p.namespace = outer
}

// addBase starts r with a struct that it derives from.
func (p *program) addBase(r *record, d declared) {
	base := p.recordOf(d.typ)
	switch {
	case base == nil || base.uniform == nil:
		p.fatalf(d.pos, "a struct can only derive from another, complete struct")
	case len(base.members) == 0:
	case r.base != nil:
		p.fatalf(d.pos, "only one of a struct's bases can have members")
	case p.rules.nestedBases:
		r.base, r.members = base, []declared{{name: base.plain.Record.Name, pos: d.pos, typ: base.plain}}
	default:
		r.base, r.members = base, slices.Clone(base.members)
	}
	if r.generations = max(r.generations, base.generations+1); r.generations > maxStructDepth {
		p.fatalf(d.pos, "the struct derives from too many others: the limit is %d levels", maxStructDepth)
	}
	r.space.uses = append(r.space.uses, base.space)
}

// structMembers checks one declaration within a struct, and appends the methods whose bodies wait for its end.
func (p *program) structMembers(r *record, decl *syntax.Decl, methods []*function) []*function {
	attributes, base := p.attributes(decl.Attributes), p.typeOf(decl.Type)
	for _, v := range decl.Declarators {
		if v.Func != nil {
			f := p.declareFunction(p.functionHeader(base, v, attributes, r))
			if f.lazy = p.isInInstance(); !f.lazy {
				methods = append(methods, f)
			}
			continue
		}
		d := p.declarator(base, v, attributes)
		switch {
		case d.has(syntax.Static) && p.fn != nil:
			p.fatalf(d.pos, "a struct within a function cannot have static members")
		case d.has(syntax.Static):
			p.declareStaticMember(&d, p.initializer(v.Init))
		default:
			p.ignoreInitializer(v.Init)
			p.applyWidth(&d, v)
			r.members = extend(&p.memberSlab, r.members, d)
		}
	}
	return methods
}

// declareStaticMember lets a const one get its value from a later definition.
func (p *program) declareStaticMember(d *declared, init *initializer) {
	later := init == nil && d.has(syntax.Const)
	if later {
		d.keywords &^= syntax.Const
	}
	p.addGlobalCode(p.declareVariable(d, init))
	if sym := p.lookupIn(&p.variables, p.namespace, d.name); later && sym != nil {
		put(&p.constants, sym.Var, true)
	}
}

// applyWidth makes d a bit-field if a number, or the name of a constant, follows its colon.
func (p *program) applyWidth(d *declared, v *syntax.Declarator) {
	width := v.Width
	if len(v.Trailers) == 1 && v.Trailers[0].Kind == syntax.Semantic && p.rules.ownTypes && !p.rules.noTemplates && d.typ.Kind.IsInteger() {
		word := v.Trailers[0].Items[0]
		if sym := p.lookupWord(&p.variables, word.Name); sym != nil && sym.Var.Qual.IsFolded() {
			width = &syntax.Expr{Kind: syntax.Named, Pos: word.Pos, Name: &syntax.Name{Text: word.Name, Pos: word.Pos}}
			p.b.EditLayout(&d.qual).Semantic = ""
		}
	}
	if width == nil {
		return
	}
	p.requireModern(width.Pos, "bit-fields")
	switch n := p.requireInt(p.expr(width), "the width of a bit-field"); {
	case !d.typ.IsScalar() || !d.typ.Kind.IsInteger():
		p.errorf(d.pos, "a bit-field must be an integer or an enum, not %s", TypeName(d.typ))
	case v.Name == nil:
		p.errorf(d.pos, "a bit-field without a name is not supported; name it")
	case n < 1 || n > d.typ.Kind.Bits():
		p.errorf(width.Pos, "a bit-field of %s has 1 to %d bits", TypeName(d.typ), d.typ.Kind.Bits())
	default:
		d.width, p.needsLowering = uint8(n), true
	}
}

// derivesFrom reports whether base is r, or one of its bases at any remove.
func (p *program) derivesFrom(r, base *record) bool {
	p.searches++
	return r != nil && base != nil && p.search(r.space, func(ns *namespace) bool { return ns == base.space })
}

// findMember returns the struct, r or a base, that has a member of a name, and the member's index there.
func (p *program) findMember(r *record, name string) (*record, int) {
	for ; r != nil; r = r.base {
		first := 0
		if p.rules.nestedBases && r.base != nil {
			first = 1
		}
		for i := first; i < len(r.members); i++ {
			if r.members[i].name == name {
				return r, i
			}
		}
	}
	return nil, 0
}

// basePart returns the part of an object that is its base. It is a place only where bases are nested.
func (p *program) basePart(pos source.Pos, object *ast.Node, base *record) *ast.Node {
	r := p.recordOf(object.Type)
	if r == nil {
		r = p.recordOf(p.contents[object.Type.Record])
	}
	switch {
	case r == base:
		return object
	case len(base.members) == 0:
		return p.filled(pos, base.plain, 0)
	case p.rules.nestedBases:
		return p.basePart(pos, p.member(pos, object, 0), base)
	}
	var s steps
	object = p.share(&s, object)
	parts := make([]*ast.Node, len(base.members))
	for i := range parts {
		parts[i] = p.b.Member(pos, object, i)
	}
	p.expand(pos, len(parts))
	return p.then(pos, s, p.b.Aggregate(pos, base.plain, types.Qualifier{}, parts...))
}

// isBaseOf reports whether to is a base of the struct from.
func (p *program) isBaseOf(to, from *types.Type) bool {
	r, base := p.recordOf(from), p.recordOf(to)
	return r != nil && r != base && r.generations > 0 && p.derivesFrom(r, base)
}
