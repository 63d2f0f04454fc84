// Package known writes random compute programs that know their own answer.
//
// Each construct is made as GLSL text together with a Go function that runs it by the rules
// of the GLSL 4.60 specification. The package shares no code with the compiler. A program
// does nothing undefined: it has side effects only where the specification orders them, and its
// floats stay so small that every operation on them is exact.
package known

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Program is one invocation of a compute shader, and what it must leave in its buffer.
type Program struct {
	Text string
	// Inputs are its push constants.
	Inputs [8]int32
	// Special is the value to give specialization constant 0, which differs from its default.
	Special int32
	// Answer is the storage buffer at binding 0, which starts as zeros: a hash of the values
	// that the program passed on its way, then cells that it used as variables.
	Answer [8]uint32
}

const prologue = `#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(push_constant) uniform Inputs { int inputs[8]; };
layout(binding = 0) buffer Answer { uint answer; int cells[7]; };
layout(constant_id = 0) const int special = 7;
uint hash = 1u;
`

// Generate returns the program for a seed.
func Generate(seed uint64) Program {
	for attempt := uint64(0); ; attempt++ {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, attempt))}
		if p, ok := g.program(); ok {
			return p
		}
	}
}

type generator struct {
	*rand.Rand
	out strings.Builder

	kinds     []*kind // those that this program favors
	structs   []*typ
	functions []*function
	variables []*variable // those in scope
	hash      *variable
	names     int
	room      int // for more statements, counting those of each call again

	current         *function
	loops, switches int

	steps   int  // that the run has taken
	spoiled bool // the run was too long, or a float was not exact
}

// A variable holds its value itself, since GLSL has no recursion.
type variable struct {
	name     string
	typ      *typ
	value    value
	writable bool
	global   bool
}

func (g *generator) line(format string, args ...any) {
	fmt.Fprintf(&g.out, format+"\n", args...)
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) declare(name string, t *typ, writable bool) *variable {
	v := &variable{name, t, make(value, t.size()), writable, g.current == nil}
	g.variables = append(g.variables, v)
	return v
}

func (g *generator) program() (p Program, ok bool) {
	g.out.WriteString(prologue)
	g.kinds = []*kind{intKind, intKind, uintKind, floatKind, boolKind, pick(g, allKinds...), pick(g, allKinds...)}
	g.hash = &variable{"hash", scalarOf(uintKind), value{{n: 1}}, false, true}
	inputs, cells := g.declare("inputs", arrayOf(scalarOf(intKind), 8), false), g.declare("cells", arrayOf(scalarOf(intKind), 7), true)
	for i := range p.Inputs {
		inputs.value[i] = g.number(intKind)
		p.Inputs[i] = int32(inputs.value[i].n)
	}
	p.Special = g.Int32N(4)
	g.declare("special", scalarOf(intKind), false).value[0].n = int64(p.Special)
	for range g.IntN(3) {
		g.structure()
	}
	var start []statement
	for range 1 + g.IntN(3) {
		start = append(start, g.global())
	}
	globals := g.variables[3:]
	for range g.IntN(4) {
		g.function()
	}

	g.line("void main() {")
	g.current, g.room = &function{}, 24
	for _, v := range globals {
		if strings.HasPrefix(v.name, "shared") {
			start = append(start, g.initialize(v))
		}
	}
	body := g.block(6 + g.IntN(5))
	var end []statement
	for _, v := range globals {
		end = append(end, g.observe(g.whole(v)))
	}
	g.line("answer = hash;\n}")

	sequence(start)()
	if body() != returning {
		sequence(end)()
		p.Answer[0] = uint32(g.hash.value[0].n)
	}
	for i, cell := range cells.value {
		p.Answer[1+i] = uint32(cell.n)
	}
	p.Text = g.out.String()
	return p, !g.spoiled && p.Answer[0] != 0
}

func (g *generator) structure() {
	t := &typ{name: g.name("S")}
	var members []string
	for i := range 1 + g.IntN(3) {
		t.members = append(t.members, g.anyType())
		members = append(members, fmt.Sprintf("%s m%d;", t.members[i].name, i))
	}
	g.line("struct %s { %s };", t.name, strings.Join(members, " "))
	g.structs = append(g.structs, t)
}

// global declares a variable or a constant, and returns what gives it its first value.
func (g *generator) global() statement {
	if g.oneIn(6) {
		v := g.declare(g.name("shared"), pick(g, scalarOf(intKind), arrayOf(scalarOf(uintKind), 3)), true)
		g.line("shared %s %s;", v.typ.name, v.name)
		return sequence(nil)
	}
	t, constant := g.anyType(), g.oneIn(3)
	first, v := g.literal(t), g.declare(g.name("g"), t, !constant)
	if constant {
		g.out.WriteString("const ")
	}
	g.line("%s %s = %s;", t.name, v.name, first.text)
	return func() flow {
		copy(v.value, first.run())
		return onward
	}
}
