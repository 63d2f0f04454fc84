package emit

// This file prints what -compute adds.

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/reflect"
)

var argumentTypes = map[model.ArgumentForm]string{
	model.BufferArgument: "Buffer", model.BlockArgument: "Block", model.TexelsArgument: "Texels", model.ImageArgument: "Image",
	model.TextureArgument: "Texture", model.SamplerArgument: "Sampler", model.SceneArgument: "Scene", model.AnyArgument: "Resource",
}

func (p *printer) compute(name string) *jen.Statement { return p.imported(model.ComputePath, name) }

func (p *printer) kernel(k *model.Kernel) {
	p.arguments(k)
	var list []jen.Code
	var constants *model.Argument
	for _, a := range k.Fields {
		if a.Form == model.ConstantsArgument {
			constants = &a
		} else {
			list = append(list, p.argument(a))
		}
	}
	args := p.compute("Args").Add(multiline(list...))
	body := []jen.Code{jen.Return(args)}
	if constants != nil {
		body = []jen.Code{jen.Id("values").Op(":=").Add(args), p.appendConstants(constants.Member), jen.Return(jen.Id("values"))}
	}
	stage := k.Pipeline.Stages[0]
	p.doc(k.Var + " runs the pipeline " + k.Pipeline.Name + " on a device of package compute.")
	p.declare(jen.Var().Id(k.Var).Op("=").Add(p.compute("NewKernel")).Call(quoted(k.Pipeline.Name), jen.Id(stage.Var), quoted(stage.Entry.Name),
		jen.Func().Params(jen.Id("v").Id(k.Args)).Add(p.compute("Args")).Block(body...)))
}

// arguments declares an alias, so that the variants of a shader have kernels of one type.
func (p *printer) arguments(k *model.Kernel) {
	p.doc(k.Args + " holds the arguments of [" + k.Var + "].")
	if len(k.Fields) == 0 {
		p.line("type ", k.Args, " = struct{}")
		return
	}
	p.open("type ", k.Args, " = struct {")
	for _, a := range k.Fields {
		summary := a.Member.Summary
		switch a.Form {
		case model.ConstantsArgument:
			summary = "nil for the defaults"
		case model.AnyArgument:
			summary += ", which several variables share"
		}
		p.field(a.Member.Name, p.argumentType(a), summary, a.Member.Doc)
	}
	p.close("}")
}

func (p *printer) argumentType(a model.Argument) (text string) {
	switch {
	case a.Count == 0:
		text = "[]"
	case a.Count > 1:
		text = "[" + strconv.Itoa(a.Count) + "]"
	}
	switch a.Form {
	case model.ConstantsArgument, model.BufferArgument, model.BlockArgument, model.ImageArgument, model.SceneArgument:
		text += "*"
	}
	name, ok := argumentTypes[a.Form]
	if !ok {
		return text + p.typeText(a.Types[0])
	}
	if text += p.importedText(model.ComputePath, name); len(a.Types) > 0 {
		text += "[" + strings.Join(each(a.Types, p.typeText), ", ") + "]"
	}
	return text
}

func (p *printer) argument(a model.Argument) jen.Code {
	value := jen.Id("v").Dot(a.Member.Name)
	if a.Count > 1 {
		value.Index(jen.Op(":"))
	}
	switch {
	case a.Form == model.PushArgument:
		return p.compute("Push").Call(value)
	case a.Form == model.ValueArgument && a.Count == 1:
		value = p.compute("Value").Call(value)
	case a.Form == model.ValueArgument:
		value = p.compute("Values").Call(value)
	}
	if a.Count != 1 {
		value.Op("...")
	}
	return p.compute("Bind").Call(number(a.Set), number(a.Binding), value)
}

func (p *printer) appendConstants(m *model.Member) jen.Code {
	values := []jen.Code{jen.Id("values")}
	for _, e := range m.Value.(*model.Constants).Entries {
		value := jen.Id("value").Dot(e.Field.Name)
		if e.Type.Kind == reflect.Float && e.Field.Type.Name == "ShaderHalf" {
			value.Dot("Bits")
		}
		values = append(values, p.compute("Constant").Call(number(e.ID), value))
	}
	return jen.If(jen.Id("value").Op(":=").Id("v").Dot(m.Name), jen.Id("value").Op("!=").Nil()).Block(
		jen.Id("values").Op("=").Append(values...),
	)
}
