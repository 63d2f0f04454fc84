package randprog

import "fmt"

// access returns a variable of type t, or such a part of one, or "".
func (g *generator) access(t *typ, write bool, depth int) string {
	for _, i := range g.Perm(len(g.variables)) {
		v := g.variables[i]
		if (v.writable || !write) && (v.constant || !g.constant) && holds(v.typ, t, write) {
			return v.name + g.path(v.typ, t, write, depth)
		}
	}
	return ""
}

// part selects a t from a value that is not a variable.
func (g *generator) part(t *typ, depth int) string {
	if whole := g.anyType(); holds(whole, t, false) {
		text := g.expression(whole, depth)
		// To index a value by a variable, glslang copies it to a variable, with any layout that it has.
		g.fixedIndices = g.cautious && !whole.isBasic()
		text += g.path(whole, t, false, depth)
		g.fixedIndices = false
		return text
	}
	if t.isBasic() && !t.isMatrix() {
		whole := vector(t.kind, g.size())
		return g.expression(whole, depth) + g.path(whole, t, false, depth)
	}
	return ""
}

// holds reports whether indexing, members and swizzles lead from whole to t.
func holds(whole, t *typ, write bool) bool {
	switch {
	case whole.equals(t):
		return true
	case whole.kind == arrayKind:
		return holds(whole.elem, t, write)
	case whole.kind == structKind:
		for _, f := range whole.fields {
			if holds(f.typ, t, write) {
				return true
			}
		}
		return false
	}
	return whole.kind == t.kind && !t.isMatrix() && !whole.isScalar() && (!write || t.rows <= whole.rows)
}

func (g *generator) path(whole, t *typ, write bool, depth int) string {
	switch {
	case whole.equals(t) && (!whole.isVector() || !g.chance(4)):
		return ""
	case whole.kind == arrayKind:
		return g.index(whole.rows, depth) + g.path(whole.elem, t, write, depth)
	case whole.kind == structKind:
		for {
			if f := pick(g, whole.fields...); holds(f.typ, t, write) {
				return "." + f.name + g.path(f.typ, t, write, depth)
			}
		}
	case whole.isMatrix():
		return g.index(whole.cols, depth) + g.path(vector(whole.kind, whole.rows), t, write, depth)
	case t.isScalar() && g.chance(3):
		return g.index(whole.rows, depth)
	case g.chance(6):
		return g.swizzle(whole.rows, whole.rows, write) + g.path(whole, t, write, depth)
	}
	return g.swizzle(whole.rows, t.rows, write)
}

func (g *generator) swizzle(from, n int, distinct bool) string {
	letters, order, text := pick(g, "xyzw", "rgba", "stpq"), g.Perm(from), "."
	for i := range n {
		if distinct {
			text += letters[order[i]:][:1]
		} else {
			text += letters[g.IntN(from):][:1]
		}
	}
	return text
}

// index is within n if it is constant.
func (g *generator) index(n, depth int) string {
	switch {
	case g.constant || g.fixedIndices || !g.chance(3):
		return fmt.Sprintf("[%d]", g.IntN(n))
	case depth == 0:
		return "[index]"
	}
	return "[index + " + g.expression(scalar(intKind), depth-1) + "]"
}
