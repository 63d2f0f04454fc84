package emit

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// grid declares a vector or a matrix that is filled through Set.
func (p *printer) grid(d *model.Decl) {
	g := d.Grid
	p.doc(d.Name + " " + d.Summary)
	place := "v[i]"
	if d.Kind == model.Vector {
		p.declare(jen.Type().Id(d.Name).Index(number(g.Rows)).Add(p.goType(g.Scalar)))
	} else {
		lines, _ := g.Lines()
		p.declare(jen.Type().Id(d.Name).Struct(
			jen.Id("_").Add(p.imported("structs", "HostLayout")),
			jen.Id("m").Index(number(lines)).Index(number(g.Stride)).Add(p.goType(g.Scalar)),
		))
		if place = fmt.Sprintf("v.m[i/%d][i%%%[1]d]", g.Rows); g.ByRows {
			place = fmt.Sprintf("v.m[i%%%d][i/%[1]d]", g.Rows)
		}
	}
	each := func(body jen.Code) jen.Code { return jen.For(jen.Id("i").Op(":=").Range().Id("value")).Block(body) }
	p.accessors(d,
		each(jen.Id("value[i]").Op("=").Add(get(jen.Id(place), g.Scalar))),
		each(set(jen.Id(place), g.Scalar, jen.Id("value[i]"))))
	p.constructor(d)
}

// trimmed declares a type that goes through a whole, padded copy of its value.
func (p *printer) trimmed(d *model.Decl) {
	p.doc(d.Name + " " + d.Summary)
	p.declare(jen.Type().Id(d.Name).Struct(jen.Id("_").Add(p.imported("structs", "HostLayout")), jen.Id("bytes").Index(number(d.Type.Size)).Byte()))

	base, _ := d.Whole.Base()
	var indices []string
	for t := d.Whole; t != base; t = t.Elem {
		indices = append(indices, fmt.Sprint("i", len(indices)))
	}
	at := func(name string, depth int) *jen.Statement {
		for _, index := range indices[:depth] {
			name += "[" + index + "]"
		}
		return jen.Id(name)
	}
	each := func(body *jen.Statement) *jen.Statement {
		for depth, index := range slices.Backward(indices) {
			body = jen.For(jen.Id(index).Op(":=").Range().Add(at("value", depth))).Block(body)
		}
		return body
	}
	rank := len(indices)
	declare, ours, whole := jen.Var().Id("whole").Add(p.goType(d.Whole)), jen.Id("v.bytes[:]"), jen.Id(p.memory("&whole", "whole"))
	p.accessors(d,
		declare.Clone().Line().Copy(whole, ours).Line().Add(each(at("value", rank).Op("=").Add(get(at("whole", rank), base)))),
		declare.Clone().Line().Add(each(set(at("whole", rank), base, at("value", rank)))).Line().Copy(ours, whole))
	if rank > 0 {
		p.elementAccessors(d)
	}
	p.constructor(d)
}

func (p *printer) elementAccessors(d *model.Decl) {
	elem := p.goType(d.Type.Plain.Elem)
	if !d.Omitted["At"] {
		p.doc("At returns element i.")
		p.declare(receiver(d.Name).Id("At").Params(jen.Id("i").Int()).Add(elem).Values(jen.Return(jen.Id("v.Get()[i]"))))
	}
	if !d.Omitted["SetAt"] {
		p.doc("SetAt stores element i. It copies the array, so prefer Set for many.")
		p.declare(receiver(d.Name).Id("SetAt").Params(jen.Id("i").Int(), jen.Id("element").Add(elem)).Block(
			jen.Id("value := v.Get()"), jen.Id("value[i] = element"), jen.Id("v.Set(value)"),
		))
	}
}

func (p *printer) constructor(d *model.Decl) {
	p.doc(d.Name + model.Constructor + " converts a value, as Set does.")
	p.declare(jen.Func().Id(d.Name+model.Constructor).Params(jen.Id("value").Add(p.goType(d.Type.Plain))).Params(jen.Id("v").Id(d.Name)).Block(
		set(jen.Id("v"), d.Type, jen.Id("value")),
		jen.Return(jen.Id("v")),
	))
}
