package judge

// This file makes the variables that one stage passes to the next.

import (
	"fmt"
	"slices"
)

// A value is a scalar, a vector or a matrix, or an array of them.
type value struct {
	scalar                string
	rows, columns, length int // the last two are 0 for what is no matrix, and no array
}

var vectorPrefixes = map[string]string{
	"float": "", "int": "i", "uint": "u", "double": "d", "float16_t": "f16", "int16_t": "i16", "uint8_t": "u8", "int64_t": "i64",
}

func (d *draft) value(scalars ...string) value {
	t := value{scalar: pick(d, scalars...), rows: 1 + d.IntN(4)}
	if t.scalar == "float" && t.rows > 1 && d.oneIn(5) {
		t.columns = 2
	}
	return t
}

func (t value) String() string {
	name := t.scalar
	if t.columns > 0 {
		name = fmt.Sprintf("mat%dx%d", t.columns, t.rows)
	} else if t.rows > 1 {
		name = fmt.Sprint(vectorPrefixes[t.scalar], "vec", t.rows)
	}
	if t.length > 0 {
		return fmt.Sprintf("%s[%d]", name, t.length)
	}
	return name
}

// firstScalar returns the indexes that lead to it.
func (t value) firstScalar() (indexes string) {
	for _, n := range []int{t.length, t.columns, t.rows - 1} {
		if n > 0 {
			indexes += "[0]"
		}
	}
	return indexes
}

func (t value) locations() int {
	n := max(t.columns, 1) * max(t.length, 1)
	if t.scalar == "double" && t.rows > 2 {
		return 2 * n
	}
	return n
}

// A varying is one side of a variable between two stages.
type varying struct {
	location, component int
	form                string // "loose", "block" or "struct"
	members             []value
	qualifier           string // "patch", "perprimitiveEXT" or nothing
}

type link struct {
	from, to *stage
	out, in  []varying // in[i] is fed by out[i]
}

func (d *draft) addLink(from, to *stage) {
	l := &link{from: from, to: to}
	for location := d.IntN(2); !d.oneIn(5) && location < 10; location += d.IntN(2) {
		v := varying{location: location, form: pick(d, "loose", "loose", "loose", "block", "struct")}
		for len(v.members) == 0 || v.form != "loose" && len(v.members) < 3 && d.oneIn(2) {
			t := d.value("float", "float", "float", "float", "int", "uint", "double")
			if d.oneIn(5) {
				t.length = 2
			}
			v.members, location = append(v.members, t), location+t.locations()
		}
		if d.oneIn(3) {
			v.qualifier = map[string]string{"tesc": "patch", "mesh": "perprimitiveEXT"}[from.suffix]
		}
		l.add(d, v)
		if t := v.members[0]; v.form == "loose" && t == (value{scalar: "float", rows: 2}) {
			v.component = 2
			l.add(d, v)
		}
	}
	if d.oneIn(3) { // an output that nothing reads
		l.out = append(l.out, varying{location: 26, form: "loose", members: []value{{scalar: "float", rows: 4}}})
	}
	d.links = append(d.links, l)
}

func (l *link) add(d *draft, out varying) {
	in := out
	out.members, in.members = slices.Clone(out.members), slices.Clone(out.members)
	if t := &in.members[0]; d.minor >= 3 && t.rows > 2 && t.columns+t.length == 0 && t.scalar != "double" && d.oneIn(4) {
		t.rows--
	}
	l.out, l.in = append(l.out, out), append(l.in, in)
}

func (l *link) declare(s *stage) {
	if s.suffix == l.from.suffix {
		for i, v := range l.out {
			index := map[string]string{"tesc": "[gl_InvocationID]", "mesh": "[0]"}[s.suffix]
			for j, place := range v.declare(s, "out", fmt.Sprint("o", i), index) {
				s.writes += fmt.Sprintf("%s = %s(v);", place, v.members[j].scalar)
			}
		}
	}
	if s.suffix == l.to.suffix {
		for i, v := range l.in {
			index := "[0]"
			if s.suffix == "frag" {
				index = ""
			}
			for _, place := range v.declare(s, "in", fmt.Sprint("i", i), index) {
				s.reads += "v += float(" + place + ");"
			}
		}
	}
}

// declare returns an expression for a scalar of each member. A per-vertex array takes the index.
func (v varying) declare(s *stage, direction, name, index string) (places []string) {
	declarator := name + "[]"
	if v.qualifier == "patch" || index == "" {
		declarator, index = name, ""
	}
	if v.qualifier == "perprimitiveEXT" {
		s.extensions = append(slices.Clip(s.extensions), "EXT_mesh_shader")
	}
	head := fmt.Sprintf("layout(location = %d) %s %s", v.location, v.qualifier, direction)
	if v.component > 0 {
		head = fmt.Sprintf("layout(component = %d) %s", v.component, head)
	}
	var members, flat string
	if s.suffix == "frag" && v.form == "block" {
		flat = "flat "
	} else if s.suffix == "frag" {
		head = "flat " + head
	}
	for i, t := range v.members {
		members += fmt.Sprintf("%s%v m%d; ", flat, t, i)
		places = append(places, fmt.Sprintf("%s%s.m%d%s", name, index, i, t.firstScalar()))
	}
	switch v.form {
	case "block":
		s.globals += fmt.Sprintf("%s B%s { %s} %s;\n", head, name, members, declarator)
	case "struct":
		s.globals += fmt.Sprintf("struct S%s { %s}; %s S%[1]s %[4]s;\n", name, members, head, declarator)
	default:
		s.globals += fmt.Sprintf("%s %v %s;\n", head, v.members[0], declarator)
		places[0] = name + index + v.members[0].firstScalar()
	}
	return places
}
