package emit

import (
	"fmt"
	"math"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/reflect"
)

// pipeline adds the variable through which a pipeline is used. It is one literal
// that refers to no other variable but the modules, so that the compiler lays it out
// as data: anything else becomes start-up code, in one function that is slow to compile.
func (p *printer) pipeline(pl *model.Pipeline) {
	embedded := p.supportName("ShaderPipeline")
	values := []jen.Code{keyed(embedded, p.tables(pl))}
	for _, m := range pl.Members {
		values = append(values, keyed(m.Name, p.memberValue(pl, m)))
	}
	p.doc(pl.Type + " is the type of [" + pl.Var + "], and of any pipeline with the same fields.")
	p.Type().Id(pl.Type).Op("=").Add(p.structOf(p.support("ShaderPipeline"), pl.Members))
	p.doc(pl.Var + " " + pl.Summary)
	p.Var().Id(pl.Var).Op("=").Id(pl.Type).Add(multiline(values...))
	if !p.model.Lean && p.model.Support.Path == "" {
		p.Line()
		p.Var().Id(pl.Tables).Op("=").Id(pl.Var).Dot(embedded)
	}
}

func (p *printer) structOf(embedded jen.Code, members []*model.Member) jen.Code {
	return jen.StructFunc(func(g *jen.Group) {
		g.Add(embedded)
		for _, m := range members {
			field(g, m.Name, p.memberType(m, true), m.Summary, m.Doc)
		}
	})
}

// embedding returns a literal of a type that embeds one support type, whose literal has the given braces.
func (p *printer) embedding(outer *model.Type, inner, braces string) jen.Code {
	return p.verbatim(p.typeText(outer) + "{" + p.supportName(inner) + ": " + p.supportText(inner) + braces + "}")
}

func (p *printer) bindingValue(m *model.Member, b model.Binding) jen.Code {
	if m.Type.Name == "ShaderBinding" {
		return p.verbatim(p.typeText(m.Type) + p.binding(b))
	}
	return p.embedding(m.Type, "ShaderBinding", p.binding(b))
}

func (p *printer) memberType(m *model.Member, documented bool) *jen.Statement {
	if _, ok := m.Value.([]reflect.DescriptorType); ok {
		return jen.Index().Add(p.support("ShaderDescriptorType"))
	}
	outputs, ok := m.Value.([]*model.Output)
	if !ok {
		return p.goType(m.Type)
	}
	return jen.StructFunc(func(g *jen.Group) {
		for _, out := range outputs {
			if documented {
				field(g, out.Name, p.support("ShaderOutput"), out.Summary, out.Doc)
			} else {
				field(g, out.Name, p.support("ShaderOutput"), "", nil)
			}
		}
	})
}

func (p *printer) memberValue(pl *model.Pipeline, m *model.Member) jen.Code {
	literal := p.memberType(m, false)
	switch v := m.Value.(type) {
	case model.StageIndex:
		return p.verbatim(p.typeText(m.Type) + p.code(pl.Stages[v]))
	case model.VertexBinding:
		return p.embedding(m.Type, "ShaderVertexBinding", vertexBinding(v))
	case model.BindingIndex:
		return p.bindingValue(m, pl.Sets[v.Set][v.Index])
	case model.HeapView:
		view := pl.Sets[v.Set][v.Index]
		view.Descriptor = v.Descriptor
		return p.bindingValue(m, view)
	case []reflect.DescriptorType:
		return literal.Values(rowsOf(p, v, p.descriptor)...)
	case reflect.PushRange:
		return p.embedding(m.Type, "ShaderPushRange", p.pushRange(v))
	case model.Workgroup:
		return literal.Values(number(v[0]), number(v[1]), number(v[2]))
	case *model.Constants:
		return literal.Add(p.specialization(v))
	case []*model.Output:
		var values []jen.Code
		for _, out := range v {
			values = append(values, p.verbatim(fmt.Sprintf("%s{Location: %d, Index: %d}", p.supportText("ShaderOutput"), out.Location, out.Index)))
		}
		return literal.Values(values...)
	}
	panic(fmt.Sprintf("emit: a member holds a %T", m.Value))
}

func (p *printer) specialization(c *model.Constants) jen.Code {
	var defaults, entries []jen.Code
	for _, e := range c.Entries {
		defaults = append(defaults, keyed(e.Field.Name, p.defaultValue(e.SpecConstant)))
		entries = append(entries, jen.Values(
			keyed("ID", number(e.ID)), keyed("Offset", number(e.Field.Offset)), keyed("Size", number(e.Size())), keyed("Stages", jen.Id(p.stages(e.Stages)))))
	}
	return multiline(
		keyed("Defaults", p.literal(c.Decl, multiline(defaults...))),
		keyed("Entries", p.list("ShaderSpecializationEntry", entries)),
	)
}

func (p *printer) defaultValue(c reflect.SpecConstant) jen.Code {
	f, isFloat := c.Default().(float64)
	bits := jen.Id(fmt.Sprintf("%#x", c.Bits))
	switch {
	case !isFloat:
		return jen.Id(fmt.Sprint(c.Default()))
	case c.Type.Width == 16:
		return p.support("ShaderHalf").Values(keyed("Bits", bits))
	case math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f):
		return p.imported("math", fmt.Sprintf("Float%dfrombits", c.Type.Width)).Call(bits)
	}
	return jen.Id(strconv.FormatFloat(f, 'g', -1, c.Type.Width))
}

// workgroupMethod reads the fields through view, if the type is the user's.
func (p *printer) workgroupMethod(d *model.Decl, w model.SpecializedWorkgroup, typeName string, view jen.Code) {
	var body, sizes []jen.Code
	fields := "v"
	if view != nil {
		fields, body = "value", append(body, jen.Id("value").Op(":=").Add(view))
	}
	for axis, i := range w.Fields {
		if i >= 0 {
			sizes = append(sizes, jen.Uint32().Call(jen.Id(fields).Dot(d.Fields[i].Name)))
		} else {
			sizes = append(sizes, number(w.Fixed[axis]))
		}
	}
	p.doc(w.Method + " returns the local size under these constants.")
	p.Func().Params(jen.Id("v").Id(typeName)).Id(w.Method).Params().Add(p.support("ShaderWorkgroup")).Block(
		append(body, jen.Return(p.support("ShaderWorkgroup").Values(sizes...)))...,
	)
}
