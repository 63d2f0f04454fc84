package randprog

import (
	"fmt"
	"strings"
)

// A form writes one kind of expression of a type, or "" if it has none.
type form func(g *generator, t *typ, depth int) string

// expression returns an expression of exactly type t, which is safe as any operand.
func (g *generator) expression(t *typ, depth int) string {
	forms := [...]form{
		(*generator).arithmetic, (*generator).arithmetic, (*generator).arithmetic, (*generator).product,
		(*generator).unary, (*generator).logic, (*generator).logic, (*generator).selection, (*generator).assignment,
		(*generator).builtIn, (*generator).builtIn, (*generator).userCall, (*generator).constructor,
		(*generator).part, (*generator).part,
	}
	for try := 0; depth > 0 && try < 6; try++ {
		if text := pick(g, forms[:]...)(g, t, depth-1); text != "" {
			return "(" + text + ")"
		}
	}
	if text := g.access(t, false, depth); text != "" && !g.chance(5) {
		return text
	}
	if t.isScalar() {
		return g.literal(t.kind)
	}
	return g.constructor(t, 0)
}

// convertible returns an expression that converts implicitly to t.
func (g *generator) convertible(t *typ, depth int) string {
	if !g.es && t.isBasic() && t.kind > intKind && g.chance(4) {
		from := intKind + kind(g.IntN(int(t.kind-intKind)))
		if !t.isMatrix() || from == floatKind {
			t = t.withKind(from)
		}
	}
	return g.expression(t, depth)
}

func (g *generator) literal(k kind) string {
	switch k {
	case boolKind:
		return pick(g, "true", "false")
	case intKind:
		return pick(g, "0", "1", "2", "7", "(-1)", "(-13)", "0x7fffffff", fmt.Sprint(g.IntN(1000)))
	case uintKind:
		return pick(g, "0u", "1u", "3u", "0xffffffffu", "0x80000000u", fmt.Sprint(g.IntN(1000), "u"))
	case floatKind:
		return pick(g, "0.0", "1.0", "0.5", "(-2.25)", "0.1", "1e-3", fmt.Sprintf("%.3f", 50*g.Float64()))
	}
	return pick(g, "1.0lf", "0.1lf", "(-3.5lf)", fmt.Sprintf("%.9flf", 50*g.Float64()))
}

// operands returns two operands whose common type is t; one may be a scalar.
func (g *generator) operands(t *typ, depth int, broadcast bool) (left, right string) {
	other := t
	if broadcast && g.chance(3) {
		other = scalar(t.kind)
	}
	left, right = g.expression(t, depth), g.convertible(other, depth)
	if g.chance(2) {
		return right, left
	}
	return left, right
}

func (g *generator) operator(t *typ) string {
	switch {
	case t.isInteger():
		return pick(g, "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>")
	case t.isMatrix() && t.rows != t.cols:
		return pick(g, "+", "-", "/")
	}
	return pick(g, "+", "-", "*", "/")
}

// shiftCount keeps a shift within the width, past which its result is undefined.
func (g *generator) shiftCount(t *typ, depth int) string {
	count := vector(pick(g, intKind, uintKind), pick(g, 1, t.rows))
	return fmt.Sprintf("(%s & %s(31))", g.expression(count, depth), scalar(count.kind))
}

func (g *generator) arithmetic(t *typ, depth int) string {
	if !t.isBasic() || t.kind == boolKind {
		return ""
	}
	op := g.operator(t)
	if op == "<<" || op == ">>" {
		return g.expression(t, depth) + op + g.shiftCount(t, depth)
	}
	if op == "/" && !t.isInteger() { // 0.0 / 0.0 is undefined
		divisor := pick(g, scalar(t.kind), vector(t.kind, t.rows))
		if t.isMatrix() {
			divisor = scalar(t.kind)
		}
		return g.convertible(t, depth) + " / " + confine('P', g.expression(divisor, depth))
	}
	left, right := g.operands(t, depth, true)
	return left + " " + op + " " + right
}

// product writes the products of linear algebra.
func (g *generator) product(t *typ, depth int) string {
	if t.kind != floatKind && t.kind != doubleKind || t.isScalar() {
		return ""
	}
	n := g.size()
	left, right := &typ{kind: t.kind, rows: t.rows, cols: n}, &typ{kind: t.kind, rows: n, cols: t.cols}
	if !t.isMatrix() && g.chance(2) {
		left, right = vector(t.kind, n), &typ{kind: t.kind, rows: n, cols: t.rows}
	}
	return g.expression(left, depth) + " * " + g.expression(right, depth)
}

func (g *generator) unary(t *typ, depth int) string {
	switch {
	case t.kind == boolKind && t.isScalar():
		return "!" + g.expression(t, depth)
	case !t.isBasic() || t.kind == boolKind:
		return ""
	case t.isInteger():
		return pick(g, "-", "~") + g.expression(t, depth)
	}
	return pick(g, "-", "-", "+") + g.expression(t, depth)
}

func (g *generator) logic(t *typ, depth int) string {
	if t.kind != boolKind || !t.isScalar() {
		return ""
	}
	op := pick(g, "&&", "||", "^^")
	switch g.IntN(3) {
	case 0:
		t, op = scalar(g.numericKind()), pick(g, "<", "<=", ">", ">=")
	case 1:
		t, op = g.anyType(), pick(g, "==", "!=")
	}
	left, right := g.operands(t, depth, false)
	if !t.isScalar() {
		// glslang folds "(a == b) == false" wrongly for constant vectors, unless an operator stands between.
		return "!(" + left + " " + op + " " + right + ")"
	}
	return left + " " + op + " " + right
}

func (g *generator) selection(t *typ, depth int) string {
	if !g.constant && t.kind != arrayKind && g.chance(4) {
		return g.expression(vector(g.basicKind(), g.size()), depth) + ", " + g.expression(t, depth)
	}
	// glslang takes an array of vectors for a vector, and keeps a struct's matrix order for its temporary.
	if g.cautious && (t.kind == arrayKind && t.base().isVector() || t.hasMatrixMember()) {
		return ""
	}
	left, right := g.operands(t, depth, false)
	return g.expression(scalar(boolKind), depth) + " ? " + left + " : " + right
}

func (g *generator) assignment(t *typ, depth int) string {
	target := g.access(t, true, depth)
	if target == "" {
		return ""
	}
	if !t.isBasic() || t.kind == boolKind || g.chance(2) {
		return target + " = " + g.convertible(t, depth)
	}
	switch op := g.operator(t); {
	case g.chance(4):
		return pick(g, "++"+target, "--"+target, target+"++", target+"--")
	case op == "<<" || op == ">>":
		return target + " " + op + "= " + g.shiftCount(t, depth)
	default:
		return target + " " + op + "= " + g.convertible(pick(g, t, scalar(t.kind)), depth)
	}
}

func (g *generator) userCall(t *typ, depth int) string {
	for _, i := range g.Perm(len(g.functions)) {
		if f := g.functions[i]; !g.constant && f.result != nil && f.result.equals(t) {
			return g.call(f, depth)
		}
	}
	return ""
}

func (g *generator) call(f *function, depth int) string {
	args := make([]string, len(f.params))
	for i, p := range f.params {
		if p.writable {
			args[i] = g.access(p.typ, true, depth)
		} else {
			args[i] = g.convertible(p.typ, depth)
		}
	}
	return f.name + "(" + strings.Join(args, ", ") + ")"
}

func (g *generator) constructor(t *typ, depth int) string {
	var args []string
	switch {
	case t.kind == structKind:
		for _, f := range t.fields {
			args = append(args, g.convertible(f.typ, depth/2))
		}
	case t.kind == arrayKind:
		for range t.rows {
			args = append(args, g.expression(t.elem, depth/2))
		}
	case t.isMatrix() && depth > 0 && g.chance(3):
		args = append(args, g.expression(&typ{kind: g.floatKind(), rows: g.size(), cols: g.size()}, depth))
	case g.chance(3) || t.isMatrix() && depth == 0:
		args = append(args, g.component(t, 1, depth))
	default:
		for left := t.rows * max(t.cols, 1); left > 0; {
			n := 1
			if depth > 0 {
				n += g.IntN(4) // the last argument may have more than is needed
			}
			args = append(args, g.component(t, n, depth/2))
			left -= n
		}
	}
	return t.String() + "(" + strings.Join(args, ", ") + ")"
}

// component returns n components for a constructor of t. A float is brought
// into range for an integer, since the result is undefined outside it.
func (g *generator) component(t *typ, n, depth int) string {
	from := vector(pick(g, t.kind, g.basicKind()), n)
	text := g.expression(from, depth)
	if t.isInteger() && from.kind >= floatKind {
		return "clamp(" + text + ", 0.0, 1000.0)"
	}
	return text
}
