package known

// This file holds the operators and the built-in functions.

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// An operator works on each component. Its masks keep an integer operand where the result is defined.
type operator struct {
	symbol      string
	integer     func(k *kind, a, b int64) int64
	float       func(a, b float64) float64
	left, right *mask
}

// A mask stands for (x & and) | or.
type mask struct {
	and func(*kind) int64
	or  int64
}

var (
	add      = operator{symbol: "+", integer: func(_ *kind, a, b int64) int64 { return a + b }, float: func(a, b float64) float64 { return a + b }}
	subtract = operator{symbol: "-", integer: func(_ *kind, a, b int64) int64 { return a - b }, float: func(a, b float64) float64 { return a - b }}
	multiply = operator{symbol: "*", integer: func(_ *kind, a, b int64) int64 { return a * b }, float: func(a, b float64) float64 { return a * b }}
	and      = operator{symbol: "&", integer: func(_ *kind, a, b int64) int64 { return a & b }}
	or       = operator{symbol: "|", integer: func(_ *kind, a, b int64) int64 { return a | b }}

	divisor  = &mask{func(*kind) int64 { return 15 }, 1}
	count    = &mask{func(k *kind) int64 { return int64(k.bits) - 1 }, 0}
	positive = &mask{func(k *kind) int64 { return 1<<(k.bits-1) - 1 }, 0}
	small    = &mask{func(*kind) int64 { return 7 }, 0}

	integerOperators = []operator{
		add, add, subtract, multiply, and, or,
		{symbol: "^", integer: func(_ *kind, a, b int64) int64 { return a ^ b }},
		{symbol: "%", left: positive, right: divisor, integer: func(_ *kind, a, b int64) int64 { return a % b }},
		{symbol: "<<", right: count, integer: func(_ *kind, a, b int64) int64 { return a << b }},
		{symbol: "/", right: divisor, integer: func(k *kind, a, b int64) int64 {
			if k.signed {
				return a / b
			}
			return int64(uint64(a) / uint64(b))
		}},
		{symbol: ">>", right: count, integer: func(k *kind, a, b int64) int64 {
			if k.signed {
				return a >> b
			}
			return int64(uint64(a) >> b)
		}},
	}
)

func (g *generator) operatorFor(k *kind) operator {
	if k.isFloat() {
		return pick(g, add, add, subtract, multiply)
	}
	return pick(g, integerOperators...)
}

// eachComponent applies o. A scalar goes with each component of the other operand.
func (g *generator) eachComponent(o operator, k *kind, a, b value) value {
	v := make(value, max(len(a), len(b)))
	for i := range v {
		if x, y := a[i%len(a)], b[i%len(b)]; k.isFloat() {
			v[i] = g.exact(k, o.float(x.f, y.f))
		} else {
			v[i] = k.wrap(o.integer(k, x.n, y.n))
		}
	}
	return v
}

func (g *generator) binary(o operator, t *typ, a, b expression) expression {
	return expression{fmt.Sprintf("(%s %s %s)", a.text, o.symbol, b.text), t, func() value { return g.eachComponent(o, t.kind, a.run(), b.run()) }}
}

func (g *generator) guard(m *mask, e expression) expression {
	if m == nil {
		return e
	}
	k := e.typ.kind
	if e = g.binary(and, e.typ, e, constant(k, scalar{n: m.and(k)})); m.or != 0 {
		e = g.binary(or, e.typ, e, constant(k, scalar{n: m.or}))
	}
	return e
}

func (g *generator) sameOrScalar(t *typ) *typ { return pick(g, t, t, scalarOf(t.kind)) }

// operands returns two whose order does not matter: if one has effects, the other is a literal.
func (g *generator) operands(a, b *typ, depth int, effects bool) (left, right expression) {
	if effects && g.oneIn(3) {
		return g.expression(a, depth, true), g.literal(b)
	}
	left = g.expression(a, depth, false)
	if a.name == b.name && g.oneIn(12) {
		return left, left
	}
	return left, g.expression(b, depth-g.IntN(2), false)
}

// builtIn applies f to each component of the arguments, which run from left to right.
func builtIn(name string, t *typ, f func(s ...scalar) scalar, args ...expression) expression {
	return expression{fmt.Sprintf("%s(%s)", name, texts(args)), t, func() value {
		values, v := make([]value, len(args)), make(value, t.size())
		for i, arg := range args {
			values[i] = arg.run()
		}
		for i := range v {
			var scalars []scalar
			for _, arg := range values {
				scalars = append(scalars, arg[i%len(arg)])
			}
			v[i] = f(scalars...)
		}
		return v
	}}
}

func prefix(symbol string, e expression, f func(s ...scalar) scalar) expression {
	e = builtIn(symbol, e.typ, f, e)
	e.text = "(" + e.text + ")"
	return e
}

// operation returns a scalar or a vector.
func (g *generator) operation(t *typ, depth int, effects bool) expression {
	k := t.kind
	next := func(t *typ) expression { return g.expression(t, depth, effects) }
	switch n := g.IntN(16); {
	case n <= 1:
		return g.convert(t, next(vectorOf(pick(g, g.kinds...), t.n)))
	case n == 2:
		return builtIn("mix", t, func(s ...scalar) scalar { return s[s[2].n] }, next(t), next(t), next(vectorOf(boolKind, t.n)))
	case k == boolKind:
		return g.test(t, depth, effects)
	case n == 3:
		return prefix("-", next(t), func(s ...scalar) scalar { return g.eachComponent(subtract, k, value{{}}, s)[0] })
	case n == 4:
		name := pick(g, "min", "max")
		return builtIn(name, t, func(s ...scalar) scalar { return s[truth(k.less(s[1], s[0]) == (name == "min")).n] }, next(t), next(g.sameOrScalar(t)))
	case n == 5 && k.isInteger():
		return prefix("~", next(t), func(s ...scalar) scalar { return k.wrap(^s[0].n) })
	case n == 5:
		return builtIn("floor", t, func(s ...scalar) scalar { return scalar{f: math.Floor(s[0].f)} }, next(t))
	case n == 6 && k.isFloat():
		return builtIn("abs", t, func(s ...scalar) scalar { return scalar{f: math.Abs(s[0].f)} }, next(t))
	case n == 6 && k == intKind:
		return builtIn("bitCount", t, func(s ...scalar) scalar { return scalar{n: int64(bits.OnesCount32(uint32(s[0].n)))} }, next(t))
	case n == 6 && k == uintKind: // an int converts by itself
		a, b := g.operands(t, vectorOf(intKind, t.n), depth, effects)
		return g.binary(pick(g, add, multiply), t, a, b)
	case n <= 8 && k == floatKind:
		return g.product(t, depth)
	}
	o := g.operatorFor(k)
	a, b := g.operands(t, g.sameOrScalar(t), depth, effects)
	return g.binary(o, t, g.guard(o.left, a), g.guard(o.right, b))
}

// convert follows section 5.4.1. It makes an integer small before it becomes a float, and a float
// goes through int, since a negative one has no unsigned value.
func (g *generator) convert(t *typ, e expression) expression {
	from, to := e.typ.kind, t.kind
	switch {
	case from.isInteger() && to.isFloat():
		e = g.guard(small, e)
	case from.isFloat() && to.isInteger() && to != intKind:
		return g.convert(t, g.convert(vectorOf(intKind, t.n), e))
	}
	return builtIn(t.name, t, func(s ...scalar) scalar {
		switch {
		case to == boolKind:
			return truth(s[0].n != 0 || s[0].f != 0)
		case to.isFloat():
			return g.exact(to, s[0].f+float64(s[0].n))
		}
		return to.wrap(s[0].n + int64(s[0].f))
	}, e)
}

var comparisons = []struct {
	symbol, function   string
	less, same, higher bool
}{
	{"<", "lessThan", true, false, false}, {"<=", "lessThanEqual", true, true, false}, {">", "greaterThan", false, false, true},
	{">=", "greaterThanEqual", false, true, true}, {"==", "equal", false, true, false}, {"!=", "notEqual", true, false, true},
}

// test returns a bool or a vector of them.
func (g *generator) test(t *typ, depth int, effects bool) expression {
	infix := func(a expression, symbol string, b expression, holds func() bool) expression {
		return expression{fmt.Sprintf("(%s %s %s)", a.text, symbol, b.text), t, func() value { return value{truth(holds())} }}
	}
	next := func(t *typ) expression { return g.expression(t, depth, effects) }
	not := func(s ...scalar) scalar { return truth(s[0].n == 0) }
	switch n := g.IntN(12); {
	case n == 0 && t.isVector():
		return builtIn("not", t, not, next(t))
	case t.isVector():
	case n == 0:
		return prefix("!", next(t), not)
	case n == 1:
		a, b := next(t), next(t)
		return infix(a, "&&", b, func() bool { return a.holds() && b.holds() })
	case n == 2:
		a, b := next(t), next(t)
		return infix(a, "||", b, func() bool { return a.holds() || b.holds() })
	case n == 3:
		compared, symbol := g.partType(), pick(g, "==", "!=")
		a, b := g.operands(compared, compared, depth, effects)
		return infix(a, symbol, b, func() bool { return slices.Equal(a.run(), b.run()) == (symbol == "==") })
	case n == 4:
		v, name := next(vectorOf(boolKind, 2+g.IntN(3))), pick(g, "any", "all")
		return expression{fmt.Sprintf("%s(%s)", name, v.text), t, func() value {
			return value{truth(slices.Contains(v.run(), truth(name == "any")) == (name == "any"))}
		}}
	}
	k, c := pick(g, g.kinds...), pick(g, comparisons...)
	if k == boolKind {
		k = intKind
	}
	a, b := g.operands(vectorOf(k, t.n), vectorOf(k, t.n), depth, effects)
	e := builtIn(c.function, t, func(s ...scalar) scalar {
		return truth(c.less && k.less(s[0], s[1]) || c.same && s[0] == s[1] || c.higher && k.less(s[1], s[0]))
	}, a, b)
	if t.isVector() {
		return e
	}
	return infix(a, c.symbol, b, e.holds)
}

// linear multiplies a, which has so many rows, by b. A vector is a row on the left and a column on the right.
func (g *generator) linear(format string, t *typ, a, b expression, rows int) expression {
	return expression{fmt.Sprintf(format, a.text, b.text), t, func() value {
		left, right, v := a.run(), b.run(), make(value, t.size())
		inner := len(left) / rows
		for i := range v {
			for j := range inner {
				v[i].f += g.exact(floatKind, left[j*rows+i%rows].f*right[i/rows*inner+j].f).f
			}
			v[i] = g.exact(floatKind, v[i].f)
		}
		return v
	}}
}

// product returns a float or a vector of them, by linear algebra.
func (g *generator) product(t *typ, depth int) expression {
	n := 2 + g.IntN(2)
	v := g.expression(vectorOf(floatKind, n), depth, false)
	switch {
	case t.n == 0:
		return g.linear("dot(%s, %s)", t, v, g.expression(v.typ, depth, false), 1)
	case g.oneIn(2):
		return g.linear("(%s * %s)", t, g.expression(matrixOf(n, t.n), depth, false), v, t.n)
	}
	return g.linear("(%s * %s)", t, v, g.expression(matrixOf(t.n, n), depth, false), 1)
}

func (g *generator) matrix(t *typ, depth int) expression {
	rows := t.element.n
	next := func(t *typ) expression { return g.expression(t, depth, false) }
	switch g.IntN(4) {
	case 0:
		return g.linear("(%s * %s)", t, next(matrixOf(2, rows)), next(matrixOf(t.n, 2)), rows)
	case 1:
		return g.linear("outerProduct(%s, %s)", t, next(t.element), next(vectorOf(floatKind, t.n)), rows)
	case 2:
		if rows != t.n { // lavapipe gets products with such transposes wrong, or crashes
			break
		}
		m, order := next(matrixOf(rows, t.n)), make([]int, t.size())
		for i := range order {
			order[i] = i%rows*t.n + i/rows
		}
		return expression{"transpose(" + m.text + ")", t, func() value { return gather(m.run(), order) }}
	}
	return g.binary(pick(g, add, subtract), t, next(t), next(g.sameOrScalar(t)))
}
