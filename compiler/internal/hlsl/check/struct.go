package check

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// This file checks the definitions of structs, and finds members in them and their bases.

// structType checks a struct's definition, or its name after the keyword.
func (c *checker) structType(d *lower.Declared, s *syntax.Struct) {
	var named *namedType
	switch {
	case s.Name == nil:
	case s.HasBody && s.Name.IsPlain():
		named = c.declaredHere(s.Name.Text)
	default:
		named = c.lookupType(s.Name)
	}
	var r *lower.Record
	if named != nil && named.Type != nil {
		r = c.RecordOf(named.Type)
	}
	switch {
	case !s.HasBody && named != nil:
		if r == nil {
			c.Fatalf(s.Pos, "'%s' is not a struct", s.Name)
		}
		c.Adopt(d, &named.Declared)
		return
	case s.Name == nil:
		r = c.newRecord("", s.Pos)
	case r == nil || r.Defined:
		r = c.newRecord(s.Name.Text, s.Pos)
		c.declareType(s.Name.Text, s.Pos, namedType{Declared: lower.Declared{Type: r.Plain}})
	}
	if d.Type = r.Plain; s.HasBody {
		c.defineStruct(r, s)
	}
}

func (c *checker) newRecord(name string, pos source.Pos) *lower.Record {
	r, ns := c.AddRecord(name, pos), c.newNamespace(name)
	ns.record, c.spaces[r] = r, ns
	return r
}

func (c *checker) defineStruct(r *lower.Record, s *syntax.Struct) {
	r.Defined, r.Plain.Record.Pos = true, s.Pos
	c.defining = append(c.defining, c.namesOf(r))
	for _, base := range s.Bases {
		c.addBase(r, c.typeOf(base))
	}
	outer := c.namespace
	c.namespace = c.namesOf(r)
	c.namespace.isInterface = s.IsInterface
	var unit bitUnit
	for _, decl := range s.Members {
		if decl.Kind == syntax.Objects {
			c.structMembers(r, decl, &unit)
		} else {
			c.declaration(decl)
		}
	}
	c.closeUnit(&unit)
	c.checkMembers(r, s)
	c.CompleteStruct(r)
	c.defining = c.defining[:len(c.defining)-1]
	if ns := c.namespace; outer.record != nil && outer.record.Uniform == nil {
		outer.waiting = append(outer.waiting, ns.waiting...)
	} else {
		for _, f := range ns.waiting {
			c.defineFunction(f)
		}
	}
	c.namespace = outer
}

// addBase starts r with a struct that it derives from.
func (c *checker) addBase(r *lower.Record, d lower.Declared) {
	base := c.RecordOf(d.Type)
	switch {
	case base == nil || base.Uniform == nil:
		c.Fatalf(d.Pos, "a struct can only derive from another, complete struct")
	case c.Rules.Strict && slices.Contains(r.Bases, base):
		c.Errorf(d.Pos, "the struct already has this base")
	case len(base.Members) == 0:
	case r.Base != nil:
		c.Fatalf(d.Pos, "only one of a struct's bases can have members")
	case c.Rules.NestedBases:
		r.Base, r.Members = base, []lower.Declared{{Name: base.Plain.Record.Name, Pos: d.Pos, Type: base.Plain}}
	default:
		r.Base, r.Members = base, slices.Clone(base.Members)
	}
	if r.Generations = max(r.Generations, base.Generations+1); r.Generations > lower.MaxStructDepth {
		c.Fatalf(d.Pos, "the struct derives from too many others: the limit is %d levels", lower.MaxStructDepth)
	}
	ns := c.namesOf(r)
	r.Bases, ns.uses = append(r.Bases, base), append(ns.uses, c.namesOf(base))
}

// structMembers checks one declaration within a struct.
func (c *checker) structMembers(r *lower.Record, decl *syntax.Decl, unit *bitUnit) {
	attributes, base := c.attributes(decl.Attributes), c.typeOf(decl.Type)
	if s := decl.Type.Struct; decl.Declarators == nil && s != nil && s.Name == nil && c.Rules.Strict {
		c.Errorf(s.Pos, "a member that is a struct without any name is not supported; name the member")
	}
	for _, v := range decl.Declarators {
		if v.Func != nil {
			if c.declareForAnyLength(decl, v) {
				continue
			}
			f := c.functionHeader(base, v, attributes, r)
			c.checkFunction(f, decl.Type)
			f = c.declareFunction(f)
			if f.lazy = c.isInInstance(); !f.lazy {
				c.namespace.waiting = append(c.namespace.waiting, f)
			}
			continue
		}
		d := c.declarator(base, v, attributes)
		switch {
		case d.Has(lower.ModStatic) && c.fn != nil:
			c.Fatalf(d.Pos, "a struct within a function cannot have static members")
		case d.Has(lower.ModStatic) && v.Width != nil:
			c.Fatalf(d.Pos, "a static member cannot be a bit-field")
		case d.Has(lower.ModStatic):
			c.declareStaticMember(&d, c.initializer(v.Init))
		case v.Init != nil && c.Rules.Strict: // hlsl-specs, proposal 32
			c.Errorf(v.Init.Pos, "a member cannot have an initializer unless it is static")
			r.Members = lower.Extend(&c.MemberSlab, r.Members, d)
		default:
			c.checkKeywords(decl.Type, asMember)
			c.ignoreInitializer(v.Init)
			if c.placeMember(&d, v, unit); v.Name != nil {
				r.Members = lower.Extend(&c.MemberSlab, r.Members, d)
			}
		}
	}
}

// declareStaticMember lets a const one get its value from a later definition.
func (c *checker) declareStaticMember(d *lower.Declared, init *lower.Initializer) {
	later := init == nil && d.Has(lower.ModConst)
	if later {
		d.Modifiers &^= lower.ModConst
	}
	c.AddGlobalCode(c.declareVariable(d, init))
	if sym := c.lookupIn(&c.variables, c.namespace, d.Name); later && sym != nil {
		lower.Put(&c.Constants, sym.Var, true)
	}
}
