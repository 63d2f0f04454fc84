package recipe

import (
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
)

// Constants returns what generated code takes from a source and not from its module, and so
// must not change under a running program: named numbers, bit-fields, and the layouts of Load<T>.
func Constants(facts *compiler.Facts) []compiler.Constant {
	l := constantList(slices.Clip(facts.Constants))
	for i := range facts.Structs {
		l.addBitFields(&facts.Structs[i])
	}
	for _, s := range facts.Stored {
		l.addStored(s)
	}
	return l
}

type constantList []compiler.Constant

func (l *constantList) add(name, format string, args ...any) {
	*l = append(*l, compiler.Constant{Declaration: compiler.Declaration{Name: name}, Value: fmt.Sprintf(format, args...)})
}

func (l *constantList) addBitFields(d *compiler.Declaration) {
	for i, m := range d.Members {
		for _, f := range m.BitFields {
			kind := "unsigned"
			if f.Signed {
				kind = "signed"
			}
			l.add(d.Name+"."+f.Name, "%d %s bits from bit %d of member %d", f.Width, kind, f.Offset, i)
		}
	}
}

func (l *constantList) addStored(s *compiler.StoredStruct) {
	name := "Load<" + s.Name + ">"
	l.add(name, "%d bytes in %d members", s.Size, len(s.Layout))
	l.addBitFields(&s.Declaration)
	for i, m := range s.Layout {
		held := fmt.Sprintf("%dx%d %s%d", m.Columns, m.Rows, m.Scalar, m.Width)
		if m.Struct != nil {
			held = m.Struct.Name
			l.addStored(m.Struct)
		} else if m.RowMajor {
			held += " by columns" // of HLSL's
		}
		l.add(name+"."+s.Members[i].Name, "%s%v at %d", held, m.Lengths, m.Offset)
	}
}
