package emit

import (
	"fmt"
	"math"
	"strconv"

	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/reflect"
)

// pipeline adds the variable through which a pipeline is used, and its tables.
func (p *printer) pipeline(pl *model.Pipeline) {
	embedded := p.supportName("ShaderPipeline")
	fields, values := []line{{embedded}}, []line{p.element(embedded, pl.Tables)}
	for _, m := range pl.Members {
		fields = append(fields, fieldLines(m.Name, p.memberType(m, true), m.Summary, m.Doc)...)
		values = append(values, p.element(m.Name, p.memberValue(pl, m)))
	}
	p.writeDoc(pl.Type + " is the type of [" + pl.Var + "], and of any pipeline with the same fields.")
	p.write("type ", pl.Type, " = struct ", braces(fields), "\n")
	p.writeDoc(pl.Var + " " + pl.Summary)
	p.write("var ", pl.Var, " = ", pl.Type, braces(values), "\n")
	p.write("\nvar ", pl.Tables, " = ", embedded, braces(p.tables(pl)), "\n")
}

func (p *printer) memberType(m *model.Member, documented bool) string {
	outputs, ok := m.Value.([]*model.Output)
	if !ok {
		return p.typeName(m.Type)
	}
	var fields []line
	for _, out := range outputs {
		if documented {
			fields = append(fields, fieldLines(out.Name, p.supportName("ShaderOutput"), out.Summary, out.Doc)...)
		} else {
			fields = append(fields, line{out.Name, p.supportName("ShaderOutput")})
		}
	}
	return "struct " + braces(fields)
}

func (p *printer) memberValue(pl *model.Pipeline, m *model.Member) string {
	literal := p.memberType(m, false)
	switch v := m.Value.(type) {
	case model.StageIndex:
		return pl.Tables + ".Shaders" + index(int(v))
	case model.VertexIndex:
		return literal + inline(pl.Tables+".VertexBindings"+index(int(v)))
	case model.BindingIndex:
		binding := pl.Tables + ".Sets" + index(v.Set) + index(v.Index)
		switch m.Type.Name {
		case "ShaderBinding":
			return binding
		case "ShaderArrayBuffer":
			return literal + inline(p.supportName("ShaderBinding")+": "+binding)
		}
		return literal + inline(binding)
	case reflect.PushRange:
		return literal + inline(p.supportName("ShaderPushRange")+p.pushRange(v))
	case model.Workgroup:
		return literal + inline(each(v[:], strconv.Itoa)...)
	case *model.Constants:
		return literal + p.specialization(v)
	case []*model.Output:
		return literal + inline(each(v, p.output)...)
	}
	panic(fmt.Sprintf("emit: a member holds a %T", m.Value))
}

func index(i int) string { return "[" + strconv.Itoa(i) + "]" }

func (p *printer) output(out *model.Output) string {
	return p.supportName("ShaderOutput") + inline(keyed("Location", out.Location), keyed("Index", out.Index))
}

func (p *printer) specialization(c *model.Constants) string {
	defaults := each(c.Entries, func(e *model.ConstantEntry) line { return p.element(e.Field.Name, p.defaultValue(e.SpecConstant)) })
	entries := rows(c.Entries, func(e *model.ConstantEntry) string {
		return inline(keyed("ID", e.ID), keyed("Offset", e.Field.Offset), keyed("Size", e.Size()), "Stages: "+p.stages(e.Stages))
	})
	return braces([]line{
		p.element("Defaults", c.Decl.Name+braces(defaults)),
		p.element("Entries", "[]"+p.supportName("ShaderSpecializationEntry")+entries),
	})
}

func (p *printer) defaultValue(c reflect.SpecConstant) string {
	f, isFloat := c.Default().(float64)
	switch {
	case !isFloat:
		return fmt.Sprint(c.Default())
	case c.Type.Width == 16:
		return fmt.Sprintf("%s{Bits: %#x}", p.supportName("ShaderHalf"), c.Bits)
	case math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f):
		return fmt.Sprintf("%s(%#x)", p.supportName("shaderFloat"+strconv.Itoa(c.Type.Width)), c.Bits)
	}
	return strconv.FormatFloat(f, 'g', -1, c.Type.Width)
}

// module embeds a module, whose name has been made safe.
func (p *printer) module(s *model.Shader) {
	p.write("\n//go:embed ", s.Embed, "\nvar ", s.Var, " []byte\n")
}
