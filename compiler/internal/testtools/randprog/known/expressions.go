package known

// This file makes expressions of any type, and those that have side effects.

import (
	"fmt"
	"slices"
	"strings"
)

// An expression's run returns a value that nothing else holds.
type expression struct {
	text string
	typ  *typ
	run  func() value
}

func (e expression) holds() bool { return e.run()[0].n != 0 }

func constant(k *kind, s scalar) expression {
	return expression{k.format(s), scalarOf(k), func() value { return value{s} }}
}

func texts(args []expression) string {
	list := make([]string, len(args))
	for i, arg := range args {
		list[i] = arg.text
	}
	return strings.Join(list, ", ")
}

// construct runs its arguments from left to right, as any call does.
func construct(t *typ, args ...expression) expression {
	return expression{fmt.Sprintf("%s(%s)", t.name, texts(args)), t, func() (v value) {
		for _, arg := range args {
			v = append(v, arg.run()...)
		}
		if t.isVector() && len(v) == 1 {
			return slices.Repeat(v, t.n)
		}
		return v
	}}
}

func (g *generator) fromParts(t *typ, part func(*typ) expression) expression {
	var args []expression
	for _, p := range t.parts() {
		args = append(args, part(p))
	}
	return construct(t, args...)
}

func (g *generator) literal(t *typ) expression {
	switch {
	case t.parts() == nil:
		return constant(t.kind, g.number(t.kind))
	case t.isVector() && g.oneIn(3):
		return construct(t, g.literal(t.element))
	}
	return g.fromParts(t, g.literal)
}

func (g *generator) leaf(t *typ, depth int) expression {
	index := g.pureIndex
	if depth < 0 || g.oneIn(2) {
		index = nil
	}
	switch v := g.holder(t, func(*variable) bool { return true }); {
	case g.oneIn(5):
	case v != nil:
		return g.narrow(g.whole(v), t, index).read()
	case t.parts() == nil:
		return g.convert(t, g.leaf(scalarOf(intKind), -1))
	case t.size() <= 4:
		return g.fromParts(t, func(part *typ) expression { return g.leaf(part, -1) })
	}
	return g.literal(t)
}

// expression returns one of type t, which writes to no variable unless effects is set.
func (g *generator) expression(t *typ, depth int, effects bool) expression {
	if depth <= 0 {
		return g.leaf(t, depth)
	}
	depth--
	if effects && g.oneIn(3) {
		if e, ok := g.effect(t, depth); ok {
			return e
		}
	}
	switch n := g.IntN(12); {
	case n == 0 && !t.holdsMatrix(): // lavapipe crashes when it multiplies the result of an OpSelect of matrices, glslang's too
		condition, yes, no := g.expression(scalarOf(boolKind), depth, effects), g.expression(t, depth, effects), g.expression(t, depth, effects)
		if t.parts() != nil && strings.Contains(condition.text+yes.text+no.text, "special") {
			condition.text = "(0, " + condition.text + ")" // which is no constant: lavapipe specializes such a choice wrongly
		}
		return expression{fmt.Sprintf("(%s ? %s : %s)", condition.text, yes.text, no.text), t, func() value {
			if condition.holds() {
				return yes.run()
			}
			return no.run()
		}}
	case n <= 2:
		if f := g.callable(func(f *function) bool { return f.result != nil && f.result.name == t.name && (f.pure || effects) }); f != nil {
			if e, ok := g.call(f, depth, effects); ok {
				return e
			}
		}
	case n == 3 && t.isVector() && t.n > 2:
		first := 1 + g.IntN(t.n-1)
		return construct(t, g.expression(vectorOf(t.kind, first), depth, effects), g.expression(vectorOf(t.kind, t.n-first), depth, effects))
	case n == 4 && t.parts() != nil && t.size() <= 6:
		return g.fromParts(t, func(part *typ) expression { return g.expression(part, depth-1, effects) })
	case n == 5 && t.isPlain():
		from, components := g.expression(vectorOf(t.kind, 2+g.IntN(3)), depth, effects), make([]int, t.size())
		for i := range components {
			components[i] = g.IntN(from.typ.n)
		}
		return expression{from.text + swizzleText(components), t, func() value { return gather(from.run(), components) }}
	}
	switch {
	case t.isMatrix():
		return g.matrix(t, depth)
	case t.isPlain():
		return g.operation(t, depth, effects)
	}
	return g.leaf(t, depth)
}

// effect returns an assignment, an increment or a sequence.
func (g *generator) effect(t *typ, depth int) (e expression, ok bool) {
	if g.oneIn(6) && t.isPlain() {
		first, second := g.expression(g.plainType(), depth, true), g.expression(t, depth, true)
		return expression{fmt.Sprintf("(%s, %s)", first.text, second.text), t, func() value {
			first.run()
			return second.run()
		}}, true
	}
	p, ok := g.target(t)
	switch numeric := t.isPlain() && t.kind != boolKind; {
	case !ok:
		return e, false
	case numeric && g.oneIn(4):
		return g.step(p), true
	case numeric && g.oneIn(2):
		o := g.operatorFor(t.kind)
		if o.left == nil {
			// When the left side is read is open, so the right has no effects.
			right := g.guard(o.right, g.expression(g.sameOrScalar(t), depth, false))
			return expression{fmt.Sprintf("(%s %s= %s)", p.text, o.symbol, right.text), t, func() value {
				scalars := p.find()
				v := g.eachComponent(o, t.kind, load(scalars), right.run())
				store(scalars, v)
				return v
			}}, true
		}
	}
	return assign(p, g.expression(t, depth, true)), true
}

// assign follows section 5.8: the left side runs before the right.
func assign(p place, e expression) expression {
	return expression{fmt.Sprintf("(%s = %s)", p.text, e.text), p.typ, func() value {
		scalars := p.find()
		v := e.run()
		store(scalars, v)
		return v
	}}
}

// step returns an increment or a decrement.
func (g *generator) step(p place) expression {
	o, before := pick(g, add, subtract), g.oneIn(2)
	text := "(" + p.text + o.symbol + o.symbol + ")"
	if before {
		text = "(" + o.symbol + o.symbol + p.text + ")"
	}
	return expression{text, p.typ, func() value {
		scalars := p.find()
		old := load(scalars)
		store(scalars, g.eachComponent(o, p.typ.kind, old, value{{1, 1}}))
		if before {
			return load(scalars)
		}
		return old
	}}
}
