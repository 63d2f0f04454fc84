package emit

// This file prints the key of a pipeline's variants, and the list in which to look them up.

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
)

func (p *printer) family(f *model.Family) {
	p.doc(f.Key + " chooses one of [" + f.Var + "].")
	p.Type().Id(f.Key).StructFunc(func(g *jen.Group) {
		for _, axis := range f.Fields {
			field(g, axis.Name, jen.Id(axis.Type), axis.Macro, nil)
		}
	})
	for _, axis := range f.Fields {
		if !axis.Switch {
			p.axis(axis)
		}
	}
	p.doc(f.Type + " has the fields that all of [" + f.Var + "] have alike.")
	p.Type().Id(f.Type).Op("=").Add(p.structOf(p.support("ShaderPipeline"), f.Members))
	generic := func(name string) *jen.Statement { return p.support(name).Types(jen.Id(f.Key), jen.Id(f.Type)) }
	p.doc(f.Var + " is the variants of " + f.Name + ".")
	p.Var().Id(f.Var).Op("=").Add(generic("ShaderVariants"), multiline(
		keyed("Name", quoted(f.Name)),
		keyed("All", jen.Index().Add(generic("ShaderVariant"), multiline(each(f.Pipelines, func(pl *model.Pipeline) jen.Code { return p.variant(f, pl) })...))),
		keyed("Needs", p.needs(f.Needs)),
	))
}

func (p *printer) axis(axis *model.KeyField) {
	underlying, literal := "string", strconv.Quote
	if axis.IsNumeric() {
		underlying, literal = "int", func(value string) string { return value }
	}
	p.doc(axis.Type + " is a value of " + axis.Macro + ".")
	p.Type().Id(axis.Type).Id(underlying)
	p.doc("The values of " + axis.Macro + ".")
	p.Const().DefsFunc(func(g *jen.Group) {
		for i, value := range axis.Values {
			g.Id(axis.Constants[i]).Id(axis.Type).Op("=").Id(literal(value))
		}
	})
}

func (p *printer) variant(f *model.Family, pl *model.Pipeline) jen.Code {
	var key []jen.Code
	for i, choice := range pl.Variant.Combination {
		value := strconv.FormatBool(choice.Value == model.On)
		if !choice.Switch {
			value = f.Fields[i].Constants[slices.Index(choice.Values, choice.Value)]
		}
		key = append(key, keyed(f.Fields[i].Name, jen.Id(value)))
	}
	value := jen.Id(pl.Var)
	if !slices.EqualFunc(pl.Members, f.Members, func(a, b *model.Member) bool { return a.Name == b.Name }) {
		names := append([]string{p.supportName("ShaderPipeline")}, each(f.Members, func(m *model.Member) string { return m.Name })...)
		value = jen.Id(f.Type).Add(multiline(each(names, func(name string) jen.Code { return keyed(name, jen.Id(pl.Var).Dot(name)) })...))
	}
	return jen.Values(keyed("Key", jen.Id(f.Key).Values(key...)), keyed("Pipeline", value))
}
