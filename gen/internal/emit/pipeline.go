package emit

import (
	"fmt"
	"math"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/reflect"
)

// pipeline adds the variable through which a pipeline is used, and its tables.
func (p *printer) pipeline(pl *model.Pipeline) {
	embedded := p.support("ShaderPipeline")
	values := []jen.Code{embedded.Clone().Op(":").Id(pl.Tables)}
	p.doc(pl.Type + " is the type of [" + pl.Var + "], and of any pipeline with the same fields.")
	p.Type().Id(pl.Type).Op("=").StructFunc(func(g *jen.Group) {
		g.Add(embedded)
		for _, m := range pl.Members {
			field(g, m.Name, p.memberType(m, true), m.Summary, m.Doc)
			values = append(values, keyed(m.Name, p.memberValue(pl, m)))
		}
	})
	p.doc(pl.Var + " " + pl.Summary)
	p.Var().Id(pl.Var).Op("=").Id(pl.Type).Add(multiline(values...))
	p.tables(pl)
}

func (p *printer) memberType(m *model.Member, documented bool) *jen.Statement {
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
	tables, literal := jen.Id(pl.Tables), p.memberType(m, false)
	switch v := m.Value.(type) {
	case model.StageIndex:
		return tables.Dot("Shaders").Index(number(int(v)))
	case model.VertexIndex:
		return literal.Values(tables.Dot("VertexBindings").Index(number(int(v))))
	case model.BindingIndex:
		binding := tables.Dot("Sets").Index(number(v.Set)).Index(number(v.Index))
		switch m.Type.Name {
		case "ShaderBinding":
			return binding
		case "ShaderArrayBuffer":
			return literal.Values(p.support("ShaderBinding").Op(":").Add(binding))
		}
		return literal.Values(binding)
	case reflect.PushRange:
		return literal.Values(p.support("ShaderPushRange").Add(p.pushRange(v)))
	case model.Workgroup:
		return literal.Values(number(v[0]), number(v[1]), number(v[2]))
	case *model.Constants:
		return literal.Add(p.specialization(v))
	case []*model.Output:
		var values []jen.Code
		for _, out := range v {
			values = append(values, p.support("ShaderOutput").Values(keyed("Location", number(out.Location)), keyed("Index", number(out.Index))))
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
			keyed("ID", number(e.ID)), keyed("Offset", number(e.Field.Offset)), keyed("Size", number(e.Size())), keyed("Stages", p.stages(e.Stages))))
	}
	return multiline(
		keyed("Defaults", jen.Id(c.Decl.Name).Add(multiline(defaults...))),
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
		return p.support("shaderFloat" + strconv.Itoa(c.Type.Width)).Call(bits)
	}
	return jen.Id(strconv.FormatFloat(f, 'g', -1, c.Type.Width))
}

func (p *printer) workgroupMethod(d *model.Decl, w model.SpecializedWorkgroup) {
	if d.Omitted[w.Method] {
		return
	}
	var sizes []jen.Code
	for axis, i := range w.Fields {
		if i >= 0 {
			sizes = append(sizes, jen.Uint32().Call(jen.Id("v").Dot(d.Fields[i].Name)))
		} else {
			sizes = append(sizes, number(w.Fixed[axis]))
		}
	}
	p.doc(w.Method + " returns the local size under these constants.")
	p.Func().Params(jen.Id("v").Id(d.Name)).Id(w.Method).Params().Add(p.support("ShaderWorkgroup")).Block(
		jen.Return(p.support("ShaderWorkgroup").Values(sizes...)),
	)
}
