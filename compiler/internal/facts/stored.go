package facts

// This file lays out the structs that a shader loads from buffers of plain words.

import "github.com/go-shadergen/shadergen/compiler/internal/types"

// A StoredStruct is a struct as it lies in a byte-address buffer.
type StoredStruct struct {
	Declaration
	Size   int
	Layout []StoredMember
}

// A StoredMember is the place and the type of a member.
type StoredMember struct {
	Offset  int
	Lengths []int
	Struct  *StoredStruct

	Scalar               string
	Width, Columns, Rows int
	RowMajor             bool
}

// stored places each member at the next multiple of its widest scalar, whatever offset it asks for in a block.
func (c *collector) stored(t *types.Type) *StoredStruct {
	s, end, align := &StoredStruct{}, 0, 1
	s.Declaration = c.record(t.Record, func(f *types.Field) Declaration {
		m, base := StoredMember{}, f.Type
		for ; base.IsArray(); base = base.Elem {
			m.Lengths = append(m.Lengths, base.Len.N)
		}
		e := types.Measure(base, types.NaturalPacking, false)
		if base.Record != nil {
			m.Struct = c.stored(base)
			e.Size = m.Struct.Size
		} else {
			m.describeScalars(base, f.IsRowMajor(true))
		}
		m.Offset = types.RoundUp(end, e.Align)
		end, align = m.Offset+e.Size*f.Type.Elements(), max(align, e.Align)
		s.Layout = append(s.Layout, m)
		d := c.declaration(f.Name, f.Pos, types.UintType) // its own type would be listed among the module's
		if d.Boolean = base.Kind == types.Bool; base.IsReference() {
			d.Struct = base.Referent.Block.Record.Name
		}
		return d
	})
	s.Size = types.RoundUp(end, align)
	return s
}

func (m *StoredMember) describeScalars(t *types.Type, rowMajor bool) {
	if t.IsReference() {
		m.Scalar, m.Width, m.Columns, m.Rows = "address", 64, 1, 1
		return
	}
	m.Scalar, m.Columns, m.Rows = "uint", 1, t.Components()
	m.Width = 8 * types.Measure(t, types.NaturalPacking, false).Align
	switch {
	case t.Kind.IsFloat():
		m.Scalar = "float"
	case t.Kind.IsSigned():
		m.Scalar = "int"
	}
	if t.IsMatrix() && t.Cols > 1 && t.Rows > 1 {
		m.Columns, m.Rows, m.RowMajor = int(t.Cols), int(t.Rows), rowMajor
	}
}
