package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// guards adds assignments that compile only while a struct has its layout.
// The compiler's message quotes the field, its offset and the right one.
func (p *printer) guards(d *model.Decl) {
	for _, twin := range d.Twins {
		p.twinGuards(d, twin)
	}
	if replaced := d.Replaced || len(d.Twins) > 0 && !d.Borrowed; replaced || d.Kind == model.Vector {
		return
	}
	value := d.Name + "{}"
	guards := []jen.Code{p.guard("Sizeof", value, d.Type.Size)}
	for _, f := range d.Fields {
		guards = append(guards, p.guard("Offsetof", value+"."+f.Name, f.Offset))
	}
	p.doc("If one of these fails to compile, " + d.Name + " does not match its shader: run go generate.")
	p.Var().Defs(guards...)
}

func (p *printer) twinGuards(d *model.Decl, twin *model.Twin) {
	value := twin.Type + "{}"
	guards := []jen.Code{p.guard("Sizeof", value, twin.Size)}
	for _, f := range twin.Fields {
		guards = append(guards, p.guard("Offsetof", value+"."+f.Path, f.Offset), p.guard("Sizeof", value+"."+f.Path, f.Size))
		if f.Type != "" { // only pointers to the same underlying type convert
			guards = append(guards, jen.Id("_").Op("=").Parens(jen.Op("*").Id(f.Type)).Call(jen.Op("&").New(jen.Id(twin.Type)).Dot(f.Path)))
		}
	}
	p.doc("If one of these fails to compile, " + twin.Type + " has changed since it was checked against\n" +
		"the shader's " + d.Name + ". Run go generate, which shows both layouts.")
	p.Var().Defs(guards...)
}

func (p *printer) guard(measure, operand string, want int) jen.Code {
	return jen.Id("_").Index(number(want)).Byte().Op("=").Index(p.imported("unsafe", measure).Call(jen.Id(operand))).Byte().Values()
}
