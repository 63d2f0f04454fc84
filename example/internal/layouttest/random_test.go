package layouttest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A scalar is a scalar type of GLSL.
type scalar struct {
	name, prefix string
	size         int
	float        bool
}

var scalars = []scalar{
	{"float", "", 4, true}, {"float", "", 4, true}, {"double", "d", 8, true}, {"float16_t", "f16", 2, true},
	{"int", "i", 4, false}, {"uint", "u", 4, false}, {"bool", "b", 4, false},
	{"int8_t", "i8", 1, false}, {"uint8_t", "u8", 1, false}, {"int16_t", "i16", 2, false}, {"uint16_t", "u16", 2, false},
	{"int64_t", "i64", 8, false}, {"uint64_t", "u64", 8, false},
}

// A member is a member of a random struct or block.
type member struct {
	qualifiers    string
	scalar        scalar
	columns, rows int // 1 where there is no such dimension
	record        *record
	lengths       []int // outermost first; 0 is a runtime array
}

// A record is a random struct or block.
type record struct {
	name    string
	members []member
}

// A block is a record with a layout.
type block struct {
	record
	layout  string
	uniform bool
	structs []*record // those that it uses, innermost first
}

const (
	maxScalars = 120 // in a block, which so ends well before farOffset
	farOffset  = 8192
	tailLength = 2 // as in fill.go
)

func randomBlock(r *rand.Rand, name string) *block {
	for {
		b := &block{layout: []string{"std140", "std430", "scalar"}[r.IntN(3)], uniform: r.IntN(3) == 0}
		b.record = *b.randomRecord(r, name, 0)
		for i := range b.members {
			b.members[i].qualifiers = []string{"", "", "", "layout(row_major) ", "layout(row_major) ", "layout(align = 32) "}[r.IntN(6)]
		}
		if b.layout == "scalar" && r.IntN(2) == 0 {
			b.members = append(b.tailSharers(r), b.members...)
		}
		switch last := &b.members[len(b.members)-1]; r.IntN(5) {
		case 0:
			last.qualifiers += fmt.Sprintf("layout(offset = %d) ", farOffset)
		case 1:
			if !b.uniform {
				last.lengths = append([]int{0}, last.lengths...)
			}
		}
		if len(b.paths("")) <= maxScalars {
			return b
		}
	}
}

// tailSharers returns an array of structs that end in padding, and a member that
// scalar layout puts in the last of that padding. Chance alone seldom gives these.
func (b *block) tailSharers(r *rand.Rand) []member {
	one := func(sizes ...int) member {
		for {
			if s := scalars[r.IntN(len(scalars))]; slices.Contains(sizes, s.size) {
				return member{scalar: s, columns: 1, rows: 1}
			}
		}
	}
	element := &record{name: b.name + "Padded", members: []member{one(4, 8), one(1, 2)}}
	b.structs = append(b.structs, element)
	return []member{{record: element, columns: 1, rows: 1, lengths: []int{1 + r.IntN(3)}}, one(1, 2)}
}

func (b *block) randomRecord(r *rand.Rand, name string, depth int) *record {
	rec := &record{name: name}
	for i := range 1 + r.IntN(6-depth) {
		m := member{scalar: scalars[r.IntN(len(scalars))], columns: 1, rows: 1}
		switch kind := r.IntN(10); {
		case kind < 2 && depth < 3:
			m.record = b.randomRecord(r, fmt.Sprintf("%sS%d", name, i), depth+1)
			b.structs = append(b.structs, m.record)
		case kind < 6 && m.scalar.float && r.IntN(2) == 0:
			m.columns, m.rows = 2+r.IntN(3), 2+r.IntN(3)
		case kind < 7:
			m.rows = 2 + r.IntN(3)
		}
		for len(m.lengths) < 3 && r.IntN(4) == 0 {
			m.lengths = append(m.lengths, 1+r.IntN(3))
		}
		rec.members = append(rec.members, m)
	}
	return rec
}

func (m member) typeName() string {
	switch {
	case m.record != nil:
		return m.record.name
	case m.columns > 1:
		return fmt.Sprintf("%smat%dx%d", m.scalar.prefix, m.columns, m.rows)
	case m.rows > 1:
		return fmt.Sprintf("%svec%d", m.scalar.prefix, m.rows)
	}
	return m.scalar.name
}

func (rec *record) body() string {
	var text strings.Builder
	for i, m := range rec.members {
		fmt.Fprintf(&text, "    %s%s m%d", m.qualifiers, m.typeName(), i)
		for _, n := range m.lengths {
			text.WriteString(strings.Replace(fmt.Sprintf("[%d]", n), "[0]", "[]", 1))
		}
		text.WriteString(";\n")
	}
	return rec.name + " {\n" + text.String() + "}"
}

// A path leads to one scalar of a block.
type path struct {
	text   string
	scalar scalar
}

// paths lists the scalars in order of declaration, and matrices column by column.
func (rec *record) paths(prefix string) []path {
	var all []path
	for i, m := range rec.members {
		places := []string{fmt.Sprintf("%s.m%d", prefix, i)}
		for _, n := range m.lengths {
			places = indexed(places, cmp.Or(n, tailLength))
		}
		for _, n := range []int{m.columns, m.rows} {
			if n > 1 {
				places = indexed(places, n)
			}
		}
		for _, place := range places {
			if m.record != nil {
				all = append(all, m.record.paths(place)...)
			} else {
				all = append(all, path{place, m.scalar})
			}
		}
	}
	return all
}

func indexed(places []string, n int) []string {
	var all []string
	for _, place := range places {
		for i := range n {
			all = append(all, fmt.Sprintf("%s[%d]", place, i))
		}
	}
	return all
}

// value returns what fill.go stores in the nth scalar of a block.
func (p path) value(n int) int {
	if p.scalar.name == "bool" {
		return min(n%3, 1)
	}
	return n%127 + 1
}

// shader returns a compute shader that declares the blocks from binding 1 on,
// and copies each of their scalars to binding 0.
func shader(blocks ...*block) string {
	var declarations, reads strings.Builder
	n := 0
	for i, b := range blocks {
		for _, s := range b.structs {
			fmt.Fprintf(&declarations, "struct %s;\n", s.body())
		}
		storage := "buffer"
		if b.uniform {
			storage = "uniform"
		}
		fmt.Fprintf(&declarations, "layout(binding = %d, %s) %s %s b%d;\n", i+1, b.layout, storage, b.body(), i)
		for _, p := range b.paths(fmt.Sprint("b", i)) {
			fmt.Fprintf(&reads, "    seen[%d] = int(%s);\n", n, p.text)
			n++
		}
	}
	return `#version 450
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Seen { int seen[]; };
` + declarations.String() + "void main() {\n" + reads.String() + "}\n"
}
