package emit

// This file prints the key of a pipeline's variants, and the list in which to look them up.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
)

func (p *printer) family(f *model.Family) {
	p.doc(f.Key + " chooses one of [" + f.Var + "].")
	p.open("type ", f.Key, " struct {")
	for _, axis := range f.Fields {
		p.field(axis.Name, axis.Type, axis.Macro, nil)
	}
	p.close("}")
	for _, axis := range f.Fields {
		if !axis.Switch {
			p.axis(axis)
		}
	}
	p.doc(f.Type + " has the fields that all of [" + f.Var + "] have alike.")
	p.aliasOfStruct(f.Type, p.supportText("ShaderPipeline"), f.Members)
	generic := func(name string) string { return p.supportText(name) + "[" + f.Key + ", " + f.Type + "]" }
	p.doc(f.Var + " is the variants of " + f.Name + ".")
	p.open("var ", f.Var, " = ", generic("ShaderVariants"), "{")
	p.pair("Name", quote(f.Name))
	p.open("All: []", generic("ShaderVariant"), "{")
	for _, pl := range f.Pipelines {
		p.variant(f, pl)
	}
	p.close("},")
	p.needs(f.Needs)
	p.close("}")
}

func (p *printer) axis(axis *model.KeyField) {
	underlying, literal := "string", strconv.Quote
	if axis.IsNumeric() {
		underlying, literal = "int", func(value string) string { return value }
	}
	p.doc(axis.Type + " is a value of " + axis.Macro + ".")
	p.line("type ", axis.Type, " ", underlying)
	p.doc("The values of " + axis.Macro + ".")
	p.declare(jen.Const().DefsFunc(func(g *jen.Group) {
		for i, value := range axis.Values {
			g.Id(axis.Constants[i]).Id(axis.Type).Op("=").Id(literal(value))
		}
	}))
}

func (p *printer) variant(f *model.Family, pl *model.Pipeline) {
	var key []string
	for i, choice := range pl.Variant.Combination {
		value := strconv.FormatBool(choice.Value == model.On)
		if !choice.Switch {
			value = f.Fields[i].Constants[slices.Index(choice.Values, choice.Value)]
		}
		key = append(key, f.Fields[i].Name+": "+value)
	}
	head := "{Key: " + f.Key + "{" + strings.Join(key, ", ") + "}, Pipeline: "
	if slices.EqualFunc(pl.Members, f.Members, func(a, b *model.Member) bool { return a.Name == b.Name }) {
		p.line(head, pl.Var, "},")
		return
	}
	p.open(head, f.Type, "{")
	p.pair(p.supportName("ShaderPipeline"), pl.Var+"."+p.supportName("ShaderPipeline"))
	for _, m := range f.Members {
		p.pair(m.Name, pl.Var+"."+m.Name)
	}
	p.close("}},")
}
