package known

// This file makes statements. Each writes its text, and returns what runs it.

import (
	"fmt"
	"slices"
)

// A flow says how a statement ends.
type flow uint8

const (
	onward flow = iota
	breaking
	continuing
	returning
)

type statement func() flow

func sequence(statements []statement) statement {
	return func() flow {
		for _, s := range statements {
			if f := s(); f != onward {
				return f
			}
		}
		return onward
	}
}

func (g *generator) do(e expression) statement {
	g.line("%s;", e.text)
	return func() flow {
		e.run()
		return onward
	}
}

func (g *generator) initialize(v *variable) statement {
	return g.do(assign(g.whole(v), g.literal(v.typ)))
}

// observe mixes up to four scalars of p into the hash.
func (g *generator) observe(p place) statement {
	var mixes []statement
	word := scalarOf(uintKind)
	for range min(p.typ.size(), 4) {
		part := p
		for i := len(mixes); part.typ.parts() != nil; i = g.IntN(maxScalars) {
			part = part.part(i % len(part.typ.parts()))
		}
		e := part.read()
		switch k := e.typ.kind; {
		case k.isFloat():
			e = g.binary(multiply, scalarOf(floatKind), g.convert(scalarOf(floatKind), e), constant(floatKind, scalar{f: 4}))
		case k.bits == 64:
			high := integerOperators[len(integerOperators)-1]
			e = g.binary(add, e.typ, e, g.binary(high, e.typ, e, constant(k, scalar{n: 32})))
		}
		hash := g.whole(g.hash)
		mixes = append(mixes, g.do(assign(hash, g.binary(add, word, g.binary(multiply, word, hash.read(), constant(uintKind, scalar{n: 31})), g.convert(word, e)))))
	}
	return sequence(mixes)
}

// block writes statements in a scope of their own, and at its end observes its variables.
func (g *generator) block(n int) statement {
	outer := len(g.variables)
	var statements []statement
	for range n {
		statements = append(statements, g.statement())
	}
	for _, v := range g.variables[outer:] {
		if !g.current.pure && !g.oneIn(6) {
			statements = append(statements, g.observe(g.whole(v)))
		}
	}
	g.variables = g.variables[:outer]
	return sequence(statements)
}

// arm writes a block that may end in a jump.
func (g *generator) arm(jumpsOneIn int) statement {
	body := g.block(g.IntN(3))
	if !g.oneIn(jumpsOneIn) {
		return body
	}
	var jump statement
	switch n := g.IntN(3); {
	case n == 0 && g.loops > 0:
		g.line("continue;")
		jump = func() flow { return continuing }
	case n <= 1 && g.loops+g.switches > 0:
		g.line("break;")
		jump = func() flow { return breaking }
	case g.current.name != "" || g.oneIn(4):
		jump = g.leave()
	default:
		return body
	}
	return sequence([]statement{body, jump})
}

func (g *generator) statement() statement {
	g.room--
	switch n := g.IntN(16); {
	case n < 3 && g.room > 0:
		return g.ifStatement()
	case n < 5 && g.room > 0 && g.loops < 2:
		return g.loop()
	case n == 5 && g.room > 2:
		return g.switchStatement()
	case n < 9:
		if f := g.callable(func(f *function) bool { return !f.pure }); f != nil {
			if e, ok := g.call(f, 1, true); ok && f.result != nil {
				return g.define(e)
			} else if ok {
				return g.do(e)
			}
		}
	case n < 14:
		if e, ok := g.effect(g.partType(), 2); ok {
			return g.do(e)
		}
	}
	return g.define(g.expression(g.anyType(), 2, true))
}

func (g *generator) define(e expression) statement {
	v := g.declare(g.name("v"), e.typ, true)
	g.line("%s %s = %s;", e.typ.name, v.name, e.text)
	return func() flow {
		copy(v.value, e.run())
		return onward
	}
}

func (g *generator) ifStatement() statement {
	condition := g.expression(scalarOf(boolKind), 2, true)
	g.line("%sif (%s) {", pick(g, "", "", "", "", "[[flatten]] ", "[[branch]] "), condition.text)
	yes, no := g.arm(2), sequence(nil)
	if g.oneIn(2) {
		g.line("} else {")
		no = g.arm(4)
	}
	g.line("}")
	return func() flow {
		if condition.holds() {
			return yes()
		}
		return no()
	}
}

func (g *generator) switchStatement() statement {
	const byDefault = 8
	selector := g.guard(small, g.expression(scalarOf(intKind), 1, true))
	g.line("switch (%s) {", selector.text)
	labels := g.Perm(byDefault)[:1+g.IntN(3)]
	if g.oneIn(2) {
		labels = slices.Insert(labels, g.IntN(len(labels)+1), byDefault)
	}
	g.switches++
	var cases []statement
	for _, label := range labels {
		if label == byDefault {
			g.line("default: {")
		} else {
			g.line("case %d: {", label)
		}
		cases = append(cases, g.arm(1+g.IntN(2)))
		g.line("}")
	}
	g.switches--
	g.line("break;\n}")
	return func() flow {
		start := slices.Index(labels, int(selector.run()[0].n))
		if start < 0 {
			start = slices.Index(labels, byDefault)
		}
		if start >= 0 {
			if f := sequence(cases[start:])(); f != breaking {
				return f
			}
		}
		return onward
	}
}

// maxSteps bounds the iterations of a run.
const maxSteps = 400

// loop writes a for, a while or a do. Only the loop changes its counter, and its bound is at most 7.
func (g *generator) loop() statement {
	integer := scalarOf(intKind)
	bound := constant(intKind, scalar{n: g.Int64N(5)})
	if last := g.variables[len(g.variables)-1]; g.oneIn(3) {
		bound = g.guard(small, g.expression(integer, 1, false))
	} else if !last.writable && last.typ.name == integer.name && !last.global {
		bound = g.whole(last).read() // the counter of the loop around this one
	}
	outer, hint := len(g.variables), pick(g, "", "[[unroll]] ", "[[unroll]] ", "[[dont_unroll]] ")
	counter := g.declare(g.name("i"), integer, false)
	i, shape := &counter.value[0].n, g.IntN(5)
	step := constant(intKind, scalar{})
	switch shape {
	case 0:
		g.line("int %s = 0;\n%swhile (%[1]s++ < %[3]s) {", counter.name, hint, bound.text)
	case 1:
		g.line("int %s = 0;\n%sdo {", counter.name, hint)
	default:
		text := counter.name + "++"
		if g.oneIn(4) {
			step = g.expression(integer, 2, true)
			text = fmt.Sprintf("%s, %s", step.text, text)
		}
		g.line("%sfor (int %s = 0; %[2]s < %[3]s; %[4]s) {", hint, counter.name, bound.text, text)
	}
	g.loops++
	body := sequence([]statement{g.block(1), g.arm(10)})
	g.loops--
	if g.variables = g.variables[:outer]; shape == 1 {
		g.line("} while (++%s < %s);", counter.name, bound.text)
	} else {
		g.line("}")
	}
	return func() flow {
		for *i = 0; !g.spoiled; {
			goesOn := shape == 1 && *i == 0 || *i < bound.run()[0].n
			if shape == 0 {
				*i++
			}
			if g.steps++; g.steps > maxSteps {
				g.spoiled = true
			}
			if !goesOn {
				break
			}
			if f := body(); f == returning {
				return f
			} else if f == breaking {
				break
			}
			if step.run(); shape != 0 {
				*i++
			}
		}
		return onward
	}
}
