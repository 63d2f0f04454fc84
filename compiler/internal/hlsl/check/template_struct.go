package check

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file makes the instances of struct templates. As in C++, one gets its members only when they are needed.

func (c *checker) instantiateType(t *template, name *syntax.Name) *namedType {
	if t.isVariable() {
		c.Fatalf(name.Pos, "'%s' is a variable, not a type", t.name)
	}
	in, ns := c.namedInstance(t, name)
	switch {
	case in.named != nil:
	case t.decl.Kind == syntax.Typedef:
		c.within(ns, func() { in.named = &namedType{Declared: c.mention(t.decl.Type)} })
	default:
		c.within(ns, func() { c.nameStruct(t, in, name.Pos) })
	}
	return in.named
}

// nameStruct gives an instance its type, which has no members yet.
func (c *checker) nameStruct(t *template, in *instance, pos source.Pos) {
	r := c.newRecord(c.instanceName(t, in.args), t.decl.Type.Struct.Pos)
	ns := c.namesOf(r)
	ns.origin, ns.instance, ns.pending = t, in, true
	in.named, in.pos = &namedType{Declared: lower.Declared{Type: r.Plain}, template: t}, pos
}

// complete readies a struct, or an array of one, to have values or to be looked into.
func (c *checker) complete(t *types.Type) {
	if t.Record == nil {
		return
	}
	ns := c.spaces[c.Records[t.Record]]
	if ns != nil && ns.broken {
		panic(lower.Bailout{})
	}
	if ns != nil && ns.pending {
		c.makeStruct(ns)
	}
}

func (c *checker) makeStruct(ns *namespace) {
	t, in, r := ns.origin, ns.instance, ns.record
	ns.pending = false
	c.instantiate(r.Plain.Record.Name, in.pos, t.home, func() {
		chosen := c.enterSpecialization(t, in)
		s := chosen.decl.Type.Struct
		if !s.HasBody { // it may get one later
			ns.pending = true
			return
		}
		ns.outer, ns.dependent = c.namespace, slices.ContainsFunc(s.Bases, chosen.isIn)
		c.hasDependent = c.hasDependent || ns.dependent
		c.declareType(t.name, s.Pos, *in.named) // within itself, its name needs no arguments
		c.defineStruct(r, s)
		t.made = append(t.made, in)
		for _, member := range t.members {
			c.defineMemberOutside(t, member, in)
		}
	})
}

// isIn reports whether a type mentions a parameter of t.
func (t *template) isIn(typ *syntax.Type) bool { return typ != nil && t.isInName(typ.Name) }

func (t *template) isInName(name *syntax.Name) bool {
	return name != nil && (t.indexOf(&syntax.Name{Text: name.Text, Outer: name.Outer}) >= 0 || t.isInName(name.Outer) || slices.ContainsFunc(name.Args, t.isInExpr))
}

func (t *template) isInExpr(e *syntax.Expr) bool {
	return e != nil && (t.isInName(e.Name) || t.isIn(e.Type) || t.isInExpr(e.X) || t.isInExpr(e.Y) || t.isInExpr(e.Z) || slices.ContainsFunc(e.List, t.isInExpr))
}
