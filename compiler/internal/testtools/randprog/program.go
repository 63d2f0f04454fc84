// Package randprog writes random, well-typed GLSL programs, for comparing the
// compiler with glslang on code that no person thought of.
package randprog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Generate returns a fragment shader for Vulkan with that many functions
// beside main, one statement to a line. The seed decides everything in it:
// every fourth is ESSL, which has precisions and no implicit conversions, and
// all but every fifteenth avoid the common code for which glslang's module is invalid.
func Generate(seed uint64, functions int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), es: seed%4 == 3, cautious: seed%15 != 14}
	g.prologue()
	for range functions {
		g.function()
	}
	g.line("void main() {")
	for _, f := range g.functions {
		g.line("%s;", g.call(f, 1))
	}
	g.line("color = %s;\n}", g.expression(vector(floatKind, 4), expressionDepth))
	return g.out.String()
}

type generator struct {
	*rand.Rand
	es       bool
	cautious bool // glslang's module should be valid, so that there is one to compare with
	out      strings.Builder

	structs   []*typ
	functions []*function
	variables []variable // those in scope
	names     int

	result       *typ // of the current function; nil for void
	loops        int
	switches     int
	constant     bool // only constant expressions may be written
	fixedIndices bool // only constant indices may be written
}

type variable struct {
	name     string
	typ      *typ
	writable bool
	constant bool
}

type function struct {
	name   string
	result *typ
	params []variable // writable if out or inout
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.out, format+"\n", args...) }

// chance is true one time in n.
func (g *generator) chance(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) declare(v variable) string {
	g.variables = append(g.variables, v)
	return v.name
}

// precision returns a qualifier for t, now and then.
func (g *generator) precision(t *typ) string {
	if kind := t.base().kind; !g.es || kind == boolKind || kind == structKind || g.chance(2) {
		return ""
	}
	return pick(g, "lowp ", "mediump ", "highp ")
}

func (g *generator) prologue() {
	if g.es {
		g.line("#version 320 es\nprecision %s float;", pick(g, "mediump", "highp"))
	} else {
		g.line("#version 460")
	}
	for range 3 {
		s := &typ{kind: structKind, name: g.name("S")}
		g.line("struct %s { %s};", s.name, g.members(&s.fields, g.anyType))
		g.structs = append(g.structs, s)
	}
	g.block("layout(binding = 0, std140) uniform", false)
	g.block("layout(binding = 1, "+pick(g, "std430", "std140", "std430, row_major")+") buffer", true)
	g.line("layout(binding = 2) uniform %s sampler2D tex;", pick(g, "mediump", "highp"))
	g.line("layout(location = 0) in vec4 %s;", g.declare(variable{name: "varied", typ: vector(floatKind, 4)}))
	g.line("layout(location = 1) flat in int %s;", g.declare(variable{name: "index", typ: scalar(intKind)}))
	g.line("layout(location = 0) out vec4 color;")
	for id, kind := range []kind{boolKind, intKind, uintKind, floatKind} {
		t := scalar(kind)
		g.line("layout(constant_id = %d) const %s %s = %s;", id, t, g.declare(variable{name: g.name("spec"), typ: t}), g.literal(kind))
	}
	for range 4 {
		g.constantDeclaration()
		t := g.anyType()
		g.line("%s%s %s;", g.precision(t), t, g.declare(variable{name: g.name("g"), typ: t, writable: true}))
	}
}

func (g *generator) members(fields *[]variable, nextType func() *typ) string {
	text := ""
	for range 2 + g.IntN(3) {
		f := variable{name: g.name("m"), typ: nextType()}
		*fields = append(*fields, f)
		text += fmt.Sprintf("%s%s %s; ", g.precision(f.typ), f.typ, f.name)
	}
	return text
}

func (g *generator) block(qualifiers string, writable bool) {
	var fields []variable
	members, instance, prefix := g.members(&fields, g.blockMemberType)+g.members(&fields, g.blockMemberType), "", ""
	if g.chance(2) {
		instance = g.name("block")
		prefix = instance + "."
	}
	g.line("%s %s { %s} %s;", qualifiers, g.name("Block"), members, instance)
	for _, f := range fields {
		g.declare(variable{name: prefix + f.name, typ: f.typ, writable: writable})
	}
}

func (g *generator) function() {
	outer := len(g.variables)
	f, result := &function{name: g.name("f")}, "void"
	if !g.chance(4) {
		f.result = g.anyType()
		result = g.precision(f.result) + f.result.String()
	}
	var params []string
	for range g.IntN(4) {
		t, mode := g.anyType(), pick(g, "", "", "const ", "out ", "inout ")
		name := g.declare(variable{name: g.name("p"), typ: t, writable: mode != "const "})
		f.params = append(f.params, variable{typ: t, writable: strings.HasSuffix(mode, "out ")})
		params = append(params, mode+g.precision(t)+t.String()+" "+name)
	}
	for _, p := range f.params {
		if p.writable { // so that every caller has something to pass
			global := variable{name: g.name("g"), typ: p.typ, writable: true}
			g.line("%s %s;", global.typ, global.name)
			g.variables = slices.Insert(g.variables, outer, global)
			outer++
		}
	}
	g.line("%s %s(%s) {", result, f.name, strings.Join(params, ", "))
	g.result = f.result
	g.statements(2+g.IntN(4), 2)
	g.returnStatement()
	g.line("}")
	g.variables, g.functions = g.variables[:outer], append(g.functions, f)
}
