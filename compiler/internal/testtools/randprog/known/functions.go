package known

// This file makes functions and calls, by section 6.1.1 of the specification.

import (
	"fmt"
	"slices"
	"strings"
)

type function struct {
	name     string
	result   *typ // nil for void
	params   []parameter
	pure     bool // it writes only to its own variables
	size     int  // in statements, with those of its calls
	body     statement
	returned value
}

type parameter struct {
	*variable
	in, out bool
}

func (g *generator) function() {
	const room = 8
	f := &function{name: g.name("f"), pure: g.oneIn(3)}
	result := "void"
	if f.pure || !g.oneIn(4) {
		f.result = pick(g, scalarOf(intKind), g.plainType(), g.partType())
		result = f.result.name
	}
	outer := len(g.variables)
	g.current, g.room = f, room
	var params []string
	for range g.IntN(4) {
		qualifier := pick(g, "in", "in", "out", "inout")
		if f.pure {
			qualifier = "in"
		}
		v := g.declare(g.name("p"), pick(g, scalarOf(intKind), g.partType()), true)
		f.params = append(f.params, parameter{v, qualifier != "out", qualifier != "in"})
		params = append(params, fmt.Sprintf("%s %s %s", qualifier, v.typ.name, v.name))
	}
	g.line("%s %s(%s) {", result, f.name, strings.Join(params, ", "))
	var body []statement
	for _, p := range f.params {
		if !p.in {
			body = append(body, g.initialize(p.variable))
		}
	}
	for range 1 + g.IntN(3) {
		body = append(body, g.statement())
	}
	f.body = sequence(append(body, g.leave()))
	g.line("}")
	f.size, g.variables, g.current = room-g.room, g.variables[:outer], nil
	g.functions = append(g.functions, f)
}

// callable returns a function that fits, and for which there is room, or nil.
func (g *generator) callable(fits func(*function) bool) *function {
	fit := slices.DeleteFunc(slices.Clone(g.functions), func(f *function) bool {
		return !fits(f) || f.size > g.room || g.current.pure && !f.pure
	})
	if len(fit) == 0 {
		return nil
	}
	return pick(g, fit...)
}

// call runs the arguments from left to right, each once, and copies the results out at the
// end. The order of those copies is open, so each goes to another variable.
func (g *generator) call(f *function, depth int, effects bool) (e expression, ok bool) {
	g.room -= f.size
	args, places := make([]expression, len(f.params)), make([]place, len(f.params))
	var taken []*variable
	for i, p := range f.params {
		if !p.out {
			args[i] = g.expression(p.typ, depth, effects)
		} else if places[i], ok = g.target(p.typ, taken...); ok {
			args[i], taken = places[i].read(), append(taken, places[i].root)
		} else {
			g.room += f.size
			return e, false
		}
	}
	return expression{fmt.Sprintf("%s(%s)", f.name, texts(args)), f.result, func() value {
		values, targets := make([]value, len(args)), make([][]*scalar, len(args))
		for i, p := range f.params {
			if p.out {
				targets[i] = places[i].find()
				values[i] = load(targets[i])
			} else {
				values[i] = args[i].run()
			}
		}
		for i, p := range f.params {
			copy(p.value, values[i])
		}
		f.body()
		for i, p := range f.params {
			store(targets[i], p.value)
		}
		return slices.Clone(f.returned)
	}}, true
}

// leave writes a return.
func (g *generator) leave() statement {
	f := g.current
	if f.result == nil {
		g.line("return;")
		return func() flow { return returning }
	}
	e := g.expression(f.result, 2, true)
	g.line("return %s;", e.text)
	return func() flow {
		f.returned = e.run()
		return returning
	}
}
