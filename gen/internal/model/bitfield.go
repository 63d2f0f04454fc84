package model

// This file gives HLSL's bit-fields a getter and a setter, on the struct that has their unit as a field.

import (
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
)

// A BitField is some bits of a Field.
type BitField struct {
	Getter, Setter string
	Type           *Type // of its value
	Offset, Width  int
	Signed         bool
	Boolean        bool
	Summary        string
	Doc            []string
}

// addBitFields makes f the unit of those that a member holds. The plain name is left to the first one's getter.
func (b *builder) addBitFields(s *Shader, f *Field, source *compiler.Declaration) {
	bits := 8 * f.Type.Size
	f.Name, f.Type, f.Doc = f.Name+"Bits", basic(fmt.Sprint("uint", bits), f.Type.Size), nil
	var names []string
	for _, field := range source.BitFields {
		value := f.Type
		if e := s.typedEnums[field.Enum]; e != nil && e.Width == bits && e.Signed == field.Signed {
			value = b.enumDecl(s, e).Type
		} else if field.Boolean {
			value = basic("bool", 1)
		} else if field.Signed {
			value = basic(fmt.Sprint("int", bits), f.Type.Size)
		}
		name := s.goName(&field.Declaration, field.Name)
		if name == "" { // it only pads
			continue
		}
		names = append(names, field.Name)
		place := fmt.Sprint("bit ", field.Offset)
		if field.Width > 1 {
			place = fmt.Sprintf("bits %d to %d", field.Offset, field.Offset+field.Width-1)
		}
		f.BitFields = append(f.BitFields, &BitField{
			Getter: name, Type: value, Offset: field.Offset, Width: field.Width, Signed: field.Signed, Boolean: field.Boolean,
			Summary: fmt.Sprintf("the bit-field %s, %s of its unit", field.Name, place), Doc: s.prose(&field.Declaration),
		})
	}
	if len(names) > 0 {
		f.Summary += ", holds " + joinWords(names)
	}
}

// vetted holds the names of methods to which go vet allows only a standard signature.
var vetted = []string{
	"Format", "GobDecode", "GobEncode", "MarshalJSON", "MarshalXML", "ReadByte", "ReadRune",
	"UnmarshalJSON", "UnmarshalXML", "UnreadByte", "UnreadRune", "WriteByte",
}

// nameBitFields comes after the fields and their setters.
func (d *Decl) nameBitFields(names scope) {
	var getters, setters []request
	for _, f := range d.Fields {
		for _, field := range f.BitFields {
			candidates := []string{field.Getter, "Get" + field.Getter}
			if slices.Contains(vetted, field.Getter) {
				candidates = candidates[1:]
			}
			getters = append(getters, request{name: &field.Getter, candidates: candidates})
			setters = append(setters, request{name: &field.Setter, candidates: []string{"Set" + field.Getter}})
		}
	}
	names.assign(getters)
	names.assign(setters)
}

// appendBitFields adds a member's bit-fields to the text of a digest.
func (s *Shader) appendBitFields(text []byte, member *compiler.Declaration) []byte {
	for _, f := range member.BitFields {
		text = appendNumbers(append(text, s.goName(&f.Declaration, f.Name)...), f.Offset, f.Width, bit(f.Signed)+2*bit(f.Boolean))
		if e := s.typedEnums[f.Enum]; e != nil {
			text = append(text, s.enumKey(e)...)
		}
	}
	return text
}

// checkBitFields refuses a struct whose bit-fields could be another's: a module names a struct without its namespace.
func (b *builder) checkBitFields(d *Decl, found *compiler.Declaration) {
	same := func(x, y compiler.Declaration) bool {
		return slices.EqualFunc(x.BitFields, y.BitFields, func(f, g compiler.BitField) bool {
			return f.Name == g.Name && f.Width == g.Width && f.Signed == g.Signed && f.Boolean == g.Boolean
		})
	}
	rivals := d.shader.structs[d.source.Name]
	if !slices.Contains(rivals, found) {
		return
	}
	for _, other := range rivals {
		if hasMembersOf(other, d.source) && !slices.EqualFunc(other.Members, found.Members, same) {
			b.conflict(d.at, d.shader.place(other), "this is the other", "two structs named '%s' differ in their bit-fields, which the module does not keep; rename one", found.Name)
			return
		}
	}
}
