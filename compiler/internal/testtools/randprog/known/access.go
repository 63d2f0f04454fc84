package known

// This file names variables and their parts.

import (
	"fmt"
	"slices"
)

// A place is a variable or a part of one. Finding its scalars runs its indices.
type place struct {
	text string
	typ  *typ
	root *variable
	find func() []*scalar
}

func (g *generator) whole(v *variable) place {
	scalars := make([]*scalar, len(v.value))
	for i := range scalars {
		scalars[i] = &v.value[i]
	}
	return place{v.name, v.typ, v, func() []*scalar { return scalars }}
}

func load(scalars []*scalar) value {
	v := make(value, len(scalars))
	for i, s := range scalars {
		v[i] = *s
	}
	return v
}

func store(scalars []*scalar, v value) {
	for i, s := range scalars {
		*s = v[i]
	}
}

func (p place) read() expression {
	return expression{p.text, p.typ, func() value { return load(p.find()) }}
}

// part returns element or member i.
func (p place) part(i int) place {
	parts, start, text := p.typ.parts(), 0, fmt.Sprintf("%s[%d]", p.text, i)
	for _, earlier := range parts[:i] {
		start += earlier.size()
	}
	if p.typ.members != nil {
		text = fmt.Sprintf("%s.m%d", p.text, i)
	}
	return place{text, parts[i], p.root, func() []*scalar { return p.find()[start : start+parts[i].size()] }}
}

// element returns the element that an int chooses, which is first brought into range.
func (p place) element(index expression) place {
	size := p.typ.element.size()
	return place{fmt.Sprintf("%s[uint(%s) %% %du]", p.text, index.text, p.typ.n), p.typ.element, p.root, func() []*scalar {
		scalars := p.find()
		start := int(uint32(index.run()[0].n)%uint32(p.typ.n)) * size
		return scalars[start : start+size]
	}}
}

func swizzleText(components []int) string {
	letters := []byte{'.'}
	for _, i := range components {
		letters = append(letters, "xyzw"[i])
	}
	return string(letters)
}

func gather[T any](from []T, components []int) []T {
	chosen := make([]T, len(components))
	for i, c := range components {
		chosen[i] = from[c]
	}
	return chosen
}

// narrow goes down from p to a part of type t. Index makes the indices that are not constants; it may be nil.
func (g *generator) narrow(p place, t *typ, index func() expression) place {
	switch {
	case p.typ.isVector() && (t.isVector() && (t.n < p.typ.n || g.oneIn(4)) || t.n == 0 && g.oneIn(2)):
		components := g.Perm(p.typ.n)[:max(t.n, 1)]
		return place{p.text + swizzleText(components), t, p.root, func() []*scalar { return gather(p.find(), components) }}
	case p.typ.name == t.name:
		return p
	case p.typ.element != nil && index != nil && g.oneIn(3):
		return g.narrow(p.element(index()), t, index)
	}
	parts := p.typ.parts()
	for {
		if i := g.IntN(len(parts)); parts[i].holds(t) {
			return g.narrow(p.part(i), t, index)
		}
	}
}

// holder returns a variable in scope with a part of type t, or nil. The latest are the likeliest.
func (g *generator) holder(t *typ, allowed func(*variable) bool) *variable {
	fit := slices.DeleteFunc(slices.Clone(g.variables), func(v *variable) bool { return !v.typ.holds(t) || !allowed(v) })
	if len(fit) == 0 {
		return nil
	}
	return fit[max(g.IntN(len(fit)), g.IntN(len(fit)))]
}

func (g *generator) canWrite(v *variable) bool { return v.writable && (!v.global || !g.current.pure) }

func (g *generator) pureIndex() expression { return g.expression(scalarOf(intKind), g.IntN(2), false) }

// target returns something of type t to write to, outside the taken variables.
func (g *generator) target(t *typ, taken ...*variable) (p place, ok bool) {
	v := g.holder(t, func(v *variable) bool { return g.canWrite(v) && !slices.Contains(taken, v) })
	if v == nil {
		return place{}, false
	}
	if !g.oneIn(8) {
		return g.narrow(g.whole(v), t, g.pureIndex), true
	}
	// The order of two indices is open, so one with an effect has only constants beside it.
	first := true
	return g.narrow(g.whole(v), t, func() expression {
		counter := g.holder(scalarOf(intKind), func(c *variable) bool { return g.canWrite(c) && c != v })
		if !first || counter == nil {
			return g.literal(scalarOf(intKind))
		}
		first = false
		return g.step(g.narrow(g.whole(counter), scalarOf(intKind), nil))
	}), true
}

// partType returns the type of some part of a variable in scope.
func (g *generator) partType() *typ {
	t := g.variables[max(g.IntN(len(g.variables)), g.IntN(len(g.variables)))].typ
	for t.parts() != nil && (g.oneIn(2) || t.size() > 4 && !g.oneIn(3)) {
		t = pick(g, t.parts()...)
	}
	return t
}
