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
	p.doc(pl.Type + " is the type of [" + pl.Var + "], and of any pipeline with the same fields.")
	p.aliasOfStruct(pl.Type, p.supportText("ShaderPipeline"), pl.Members)
	p.doc(pl.Var + " " + pl.Summary)
	p.open("var ", pl.Var, " = ", pl.Type, "{")
	p.open(embedded, ": ", p.supportText("ShaderPipeline"), "{")
	p.tables(pl)
	p.close("},")
	for _, m := range pl.Members {
		p.member(pl, m)
	}
	p.close("}")
	if !p.model.Lean && p.model.Support.Path == "" {
		p.line("\nvar ", pl.Tables, " = ", pl.Var, ".", embedded)
	}
}

func (p *printer) aliasOfStruct(name, embedded string, members []*model.Member) {
	p.open("type ", name, " = struct {")
	p.line(embedded)
	for _, m := range members {
		outputs, ok := m.Value.([]*model.Output)
		if !ok {
			p.field(m.Name, p.memberType(m), m.Summary, m.Doc)
			continue
		}
		p.openField(m.Name)
		for _, out := range outputs {
			p.field(out.Name, p.supportText("ShaderOutput"), out.Summary, out.Doc)
		}
		p.close("}")
	}
	p.close("}")
}

// embedding returns a literal of a type that embeds one support type, whose literal has the given braces.
func (p *printer) embedding(outer *model.Type, inner, braces string) string {
	return p.typeText(outer) + "{" + p.supportName(inner) + ": " + p.supportText(inner) + braces + "}"
}

func (p *printer) bindingValue(m *model.Member, b model.Binding) string {
	if m.Type.Name == "ShaderBinding" {
		return p.typeText(m.Type) + p.binding(b)
	}
	return p.embedding(m.Type, "ShaderBinding", p.binding(b))
}

func (p *printer) memberType(m *model.Member) string {
	if _, ok := m.Value.([]reflect.DescriptorType); ok {
		return "[]" + p.supportText("ShaderDescriptorType")
	}
	return p.typeText(m.Type)
}

// member adds an element of a pipeline's literal.
func (p *printer) member(pl *model.Pipeline, m *model.Member) {
	switch v := m.Value.(type) {
	case *model.Constants:
		p.open(m.Name, ": ", p.memberType(m), "{")
		p.defaults(v)
		list(p, "Entries", "ShaderSpecializationEntry", v.Entries, p.specializationEntry)
		p.close("},")
	case []*model.Output:
		output := p.supportText("ShaderOutput")
		p.open(m.Name, ": struct {")
		for _, out := range v {
			p.field(out.Name, output, "", nil)
		}
		p.close("}", inline(v, func(out *model.Output) string {
			return fmt.Sprintf("%s{Location: %d, Index: %d}", output, out.Location, out.Index)
		}), ",")
	default:
		p.pair(m.Name, p.memberValue(pl, m))
	}
}

func (p *printer) memberValue(pl *model.Pipeline, m *model.Member) string {
	switch v := m.Value.(type) {
	case model.StageIndex:
		return p.typeText(m.Type) + p.code(pl.Stages[v])
	case model.VertexBinding:
		return p.embedding(m.Type, "ShaderVertexBinding", vertexBinding(v))
	case model.BindingIndex:
		return p.bindingValue(m, pl.Sets[v.Set][v.Index])
	case model.HeapView:
		view := pl.Sets[v.Set][v.Index]
		view.Descriptor = v.Descriptor
		return p.bindingValue(m, view)
	case []reflect.DescriptorType:
		return p.memberType(m) + inline(v, p.descriptor)
	case reflect.PushRange:
		return p.embedding(m.Type, "ShaderPushRange", p.pushRange(v))
	case model.Workgroup:
		return p.memberType(m) + inline(v[:], strconv.Itoa)
	}
	panic(fmt.Sprintf("emit: a member holds a %T", m.Value))
}

// defaults adds a value of the constants' struct, which may be one of the user's with field names of its own.
func (p *printer) defaults(c *model.Constants) {
	name, end := p.importedText(c.Decl.Pkg, c.Decl.Name), "},"
	if c.Decl.Replacement() == nil && !c.Decl.Replaced {
		p.open("Defaults: ", name, "{")
	} else {
		p.open("Defaults: *(*", name, ")(", p.use("unsafe"), ".Pointer(&struct {")
		p.fields(c.Decl)
		p.reopen()
		end = "})),"
	}
	for _, e := range c.Entries {
		p.pair(e.Field.Name, p.defaultValue(e.SpecConstant))
	}
	p.close(end)
}

func (p *printer) specializationEntry(e *model.ConstantEntry) string {
	return fmt.Sprintf("{ID: %d, Offset: %d, Size: %d, Stages: %s}", e.ID, e.Field.Offset, e.Size(), p.stages(e.Stages))
}

func (p *printer) defaultValue(c reflect.SpecConstant) string {
	switch f, isFloat := c.Default().(float64); {
	case !isFloat:
		return fmt.Sprint(c.Default())
	case c.Type.Width == 16:
		return fmt.Sprintf("%s{Bits: %#x}", p.supportText("ShaderHalf"), c.Bits)
	case math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f):
		return fmt.Sprintf("%s.Float%dfrombits(%#x)", p.use("math"), c.Type.Width, c.Bits)
	default:
		return strconv.FormatFloat(f, 'g', -1, c.Type.Width)
	}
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
	p.declare(jen.Func().Params(jen.Id("v").Id(typeName)).Id(w.Method).Params().Add(p.support("ShaderWorkgroup")).Block(
		append(body, jen.Return(p.support("ShaderWorkgroup").Values(sizes...)))...,
	))
}
