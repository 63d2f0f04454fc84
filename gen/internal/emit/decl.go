package emit

import (
	"fmt"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
)

func (p *printer) decl(d *model.Decl) {
	if len(d.Twins) > 0 {
		p.marked(d)
	} else {
		p.unmarked(d)
	}
}

func (p *printer) unmarked(d *model.Decl) {
	switch {
	case d.Borrowed:
	case d.SameAs != nil:
		p.doc(d.Name+" "+d.Summary, d.Doc...)
		p.line("type ", d.Name, " = ", d.SameAs.Name)
	case d.Kind == model.Enum:
		p.doc(d.Name+" "+d.Summary, d.Doc...)
		p.line("type ", d.Name, " ", p.typeText(d.Grid.Scalar))
	case d.Kind == model.Vector || d.Kind == model.Matrix:
		p.grid(d)
	case d.Kind == model.Trimmed:
		p.trimmed(d)
	default:
		p.structType(d)
	}
}

func receiver(name string) *jen.Statement { return jen.Func().Params(jen.Id("v").Op("*").Id(name)) }

// fields adds those of d, with its padding.
func (p *printer) fields(d *model.Decl) {
	p.field("_", p.importedText("structs", "HostLayout"), "", nil)
	end := 0
	padTo := func(offset int) {
		if offset > end {
			p.field("_", "["+strconv.Itoa(offset-end)+"]byte", "", nil)
		}
	}
	for _, f := range d.Fields {
		padTo(f.Offset)
		p.field(f.Name, p.typeText(f.Type), f.Summary, f.Doc)
		end = f.Offset + f.Type.Size
	}
	padTo(d.Type.Size)
}

// layout returns the struct with the fields of d.
func (p *printer) layout(d *model.Decl) *jen.Statement {
	outer := p.page
	defer func() { p.page = outer }()
	p.page = page{}
	p.fields(d)
	p.align()
	return jen.Id("struct {\n" + string(p.text) + "}")
}

func (p *printer) structType(d *model.Decl) {
	p.doc(d.Name+" "+d.Summary, d.Doc...)
	p.open("type ", d.Name, " struct {")
	p.fields(d)
	p.close("}")
	switch d.Kind {
	case model.Struct:
		p.blockMethods(d, d.Name, d.Omitted)
	case model.Specialization:
		for _, w := range d.Workgroups {
			if !d.Omitted[w.Method] {
				p.workgroupMethod(d, w, d.Name, nil)
			}
		}
	case model.Padded:
		elem := d.Fields[0].Type
		p.accessors(d, jen.Id("value").Op("=").Add(get(jen.Id("v.V"), elem)), set(jen.Id("v.V"), elem, jen.Id("value")))
	}
	for _, f := range d.Fields {
		if f.Setter != "" && !d.Omitted[f.Setter] {
			p.setter(d, f)
		}
		for _, bits := range f.BitFields {
			p.bitField(d, f, bits)
		}
	}
}

func (p *printer) blockMethods(d *model.Decl, name string, omitted map[string]bool) {
	if !omitted["Bytes"] {
		p.doc("Bytes returns the memory of v, without copying it.")
		p.oneLiner("func (v *"+name+") Bytes() []byte", "return "+p.memory("v", "*v"))
	}
	var array *jen.Statement
	switch f := d.Growing; {
	case omitted["Array"]:
		return
	case d.Tail != nil:
		p.doc("Array sizes, writes and views the block with its runtime array.")
		array = p.support("ShaderArray").Types(jen.Id(name), p.goType(d.Tail))
	case f != nil && f.Type.Elem != nil:
		p.doc("Array sizes, writes and views the block when " + f.Name + " is specialized to another length.")
		array = p.support("ShaderArray").Types(jen.Index(number(f.Offset)).Byte(), p.goType(f.Type.Elem))
	default:
		return
	}
	p.declare(jen.Func().Params(jen.Id(name)).Id("Array").Params().Add(array).Block(jen.Return(array.Clone().Values())))
}

// get returns the plain value of a place of type t.
func get(place *jen.Statement, t *model.Type) *jen.Statement {
	if t.Plain != nil {
		return place.Dot("Get").Call()
	}
	return place
}

// set stores a plain value in a place of type t.
func set(place *jen.Statement, t *model.Type, value jen.Code) *jen.Statement {
	if t.Plain != nil {
		return place.Dot("Set").Call(value)
	}
	return place.Op("=").Add(value)
}

// accessors adds Get, whose result is named value, and Set, whose parameter is.
func (p *printer) accessors(d *model.Decl, getBody, setBody jen.Code) {
	order := ""
	if d.Kind == model.Matrix || d.Whole != nil && d.Whole.Elem == nil {
		order = ", given column by column as in mgl32"
	}
	value := jen.Id("value").Add(p.goType(d.Type.Plain))
	if !d.Omitted["Get"] {
		p.doc("Get returns the value" + order + ".")
		p.declare(receiver(d.Name).Id("Get").Params().Params(value).Block(getBody, jen.Return(jen.Id("value"))))
	}
	if !d.Omitted["Set"] {
		p.doc("Set stores the value" + order + ".")
		p.declare(receiver(d.Name).Id("Set").Params(value).Block(setBody))
	}
}

func (p *printer) setter(d *model.Decl, f *model.Field) {
	place := jen.Id("v").Dot(f.Name)
	base, count := f.Type.Base()
	if base == f.Type {
		p.doc(fmt.Sprintf("%s stores %s.", f.Setter, f.Name))
		p.declare(receiver(d.Name).Id(f.Setter).Params(jen.Id("value").Add(p.goType(base.Plain))).Values(set(place, base, jen.Id("value"))))
		return
	}
	doc := fmt.Sprintf("%s stores the first elements of %s. More than %d values are an error.", f.Setter, f.Name, count)
	if f.Type.Elem == base {
		place.Index(jen.Op(":"))
	} else {
		doc += "\nThe last index varies fastest."
		for t := f.Type; t != base; t = t.Elem {
			place.Index(number(0))
		}
		place = p.imported("unsafe", "Slice").Call(jen.Op("&").Add(place), number(count))
	}
	p.doc(doc)
	p.declare(receiver(d.Name).Id(f.Setter).Params(jen.Id("values").Index().Add(p.goType(base.Plain))).Error().Block(
		jen.Return(p.support("ShaderSetEach").Call(place, jen.Id("values"))),
	))
}
