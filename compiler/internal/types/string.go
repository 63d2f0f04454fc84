package types

import (
	"strconv"
	"strings"
)

// String returns the type as GLSL spells it, for messages.
func (t *Type) String() string {
	name := t.Base().baseName()
	for ; t.Shape == Array; t = t.Elem {
		name += "[" + when(t.Len.N != 0, strconv.Itoa(t.Len.N)) + "]"
	}
	return name
}

var parameterizedNames = [...]string{
	CoopMatrix: "coopmat", CoopMatrixNV: "coopmatNV", CoopVector: "coopvecNV", LongVector: "vector", Tensor: "tensorARM",
}

func (t *Type) baseName() string {
	switch {
	case t.Shape == Vector:
		return t.Kind.Prefix() + "vec" + digit(t.Rows)
	case t.Shape == Matrix:
		return t.Kind.Prefix() + "mat" + digit(t.Cols) + when(t.Rows != t.Cols, "x"+digit(t.Rows))
	case t.Shape != Single:
		name := parameterizedNames[t.Shape] + "<" + t.Kind.String()
		for _, p := range t.Params {
			name += ", " + strconv.Itoa(p.N)
		}
		return name + ">"
	case t.Kind == Sampler:
		return t.Sampler.String()
	case t.Kind == AccelerationStructure:
		return "accelerationStructureEXT"
	case t.Referent != nil:
		return t.Referent.Block.Record.Name
	case t.Record != nil && t.Record.Name != "":
		return t.Record.Name
	default:
		return t.Kind.String()
	}
}

func digit(n uint8) string { return strconv.Itoa(int(n)) }

// Describe returns a qualified type as the tree dump spells it.
func Describe(t *Type, q Qualifier) string {
	var b strings.Builder
	describe(&b, t, q)
	return b.String()
}

func describe(b *strings.Builder, t *Type, q Qualifier) {
	b.WriteString(q.Layout().String() + q.Flags.String() + " " + q.Storage.String())
	for outer := true; t.Shape == Array; t, outer = t.Elem, false {
		switch {
		case t.Len.N != 0:
			b.WriteString(" " + strconv.Itoa(t.Len.N) + "-element")
		case outer && t.VariablyIndexed:
			b.WriteString(" runtime-sized")
		default:
			b.WriteString(" unsized" + when(outer, " "+strconv.Itoa(max(t.ImplicitLen, 1))+"-element"))
		}
		b.WriteString(" array of")
	}
	b.WriteString(when(q.Precision != NoPrecision, " "+q.Precision.String()))
	switch t.Shape {
	case Matrix:
		b.WriteString(" " + digit(t.Cols) + "X" + digit(t.Rows) + " matrix of")
	case Vector:
		b.WriteString(" " + digit(t.Rows) + "-component vector of")
	}
	b.WriteString(" " + t.dumpName() + when(q.BuiltIn != NotBuiltIn, " "+q.BuiltIn.String()))
	if t.Record != nil {
		describeFields(b, t.Record.Fields)
	}
}

func (t *Type) dumpName() string {
	s := t.Sampler
	switch {
	case t.Shape > Array:
		return t.baseName()
	case t.Kind != Sampler:
		return t.Kind.String()
	case s.Class == SamplerState:
		return "sampler"
	case s.Class == SubpassInput:
		return s.Texel.Prefix() + "subpassInput" + when(s.MS, "MS")
	default:
		return s.String()
	}
}

func describeFields(b *strings.Builder, fields []Field) {
	b.WriteByte('{')
	separator := ""
	for i := range fields {
		if f := &fields[i]; !f.Hidden {
			b.WriteString(separator)
			describe(b, f.Type, f.Qual)
			b.WriteString(" " + f.Name)
			separator = ", "
		}
	}
	b.WriteByte('}')
}

// AppendMangled appends the type as it stands in a function's mangled name.
func (t *Type) AppendMangled(b []byte) []byte {
	base := t.Base()
	switch base.Shape {
	case Matrix:
		b = append(b, 'm')
	case Vector:
		b = append(b, 'v')
	}
	b = append(b, kinds[t.Kind].mangle...)
	switch {
	case t.Kind == Sampler:
		b = t.Sampler.appendMangled(b)
	case t.Record != nil:
		b = append(b, t.Record.Name...)
		for i := range t.Record.Fields {
			if f := &t.Record.Fields[i]; !f.Hidden {
				b = f.Type.AppendMangled(append(b, '-'))
			}
		}
	}
	if base.Shape == Matrix {
		b = append(b, '0'+base.Cols)
	}
	b = append(b, '0'+base.Rows)
	for _, p := range base.Params {
		b = append(strconv.AppendInt(append(b, '<'), int64(p.N), 10), '>')
	}
	for ; t.Shape == Array; t = t.Elem {
		b = append(strconv.AppendInt(append(b, '['), int64(t.Len.N), 10), ']')
	}
	return b
}

func (s SamplerType) appendMangled(b []byte) []byte {
	b = append(b, s.Texel.Prefix()+samplerClasses[s.Class].mangle+when(s.Arrayed, "A")+when(s.Shadow, "S")+
		when(s.External, "E")+when(s.YUV, "Y")+dims[s.Dim].mangle+when(s.Class == SubpassInput, "P")...)
	if s.TexelStruct != 0 {
		b = append(b, "-tx-struct"+digit(s.TexelStruct-1)+"-"...)
	} else if s.TexelComponents != 0 {
		b = append(b, '0'+s.TexelComponents)
	}
	return append(b, when(s.MS, "M")...)
}
