package emit

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/go-shadergen/shadergen/gen/internal/model"
)

// bitField adds the getter and the setter of some bits of the field unit.
func (p *printer) bitField(d *model.Decl, unit *model.Field, f *model.BitField) {
	bits := 8 * unit.Type.Size
	place := func() *jen.Statement { return jen.Id("v").Dot(unit.Name) }
	mask := jen.Id(fmt.Sprintf("%#x", ^uint64(0)>>(64-f.Width)<<f.Offset))
	if !d.Omitted[f.Getter] {
		// The shift to the right extends the sign of a signed type.
		value := shifted(shifted(p.goType(f.Type).Call(get(place(), unit.Type)), "<<", bits-f.Offset-f.Width), ">>", bits-f.Width)
		if f.Boolean {
			value = get(place(), unit.Type).Op("&").Add(mask).Op("!=").Add(number(0))
		}
		p.doc(f.Getter+" returns "+f.Summary+".", f.Doc...)
		p.declare(receiver(d.Name).Id(f.Getter).Params().Add(p.goType(f.Type)).Block(jen.Return(value)))
	}
	switch {
	case d.Omitted[f.Setter]:
	case f.Boolean:
		p.doc(fmt.Sprintf("%s stores value in %s.", f.Setter, f.Summary))
		p.declare(receiver(d.Name).Id(f.Setter).Params(jen.Id("value").Add(p.goType(f.Type))).Block(
			set(place(), unit.Type, get(place(), unit.Type).Op("&^").Add(mask)),
			jen.If(jen.Id("value")).Block(set(place(), unit.Type, get(place(), unit.Type).Op("|").Id(fmt.Sprintf("%#x", uint64(1)<<f.Offset)))),
		))
	default:
		moved := shifted(jen.Id(fmt.Sprint("uint", bits)).Call(jen.Id("value")), "<<", f.Offset).Op("&").Add(mask)
		p.doc(fmt.Sprintf("%s stores the low bits of value in %s.", f.Setter, f.Summary))
		p.declare(receiver(d.Name).Id(f.Setter).Params(jen.Id("value").Add(p.goType(f.Type))).Block(
			set(place(), unit.Type, get(place(), unit.Type).Op("&^").Add(mask).Op("|").Add(moved)),
		))
	}
}

func shifted(value *jen.Statement, op string, bits int) *jen.Statement {
	if bits == 0 {
		return value
	}
	return value.Op(op).Add(number(bits))
}
