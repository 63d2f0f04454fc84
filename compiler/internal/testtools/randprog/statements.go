package randprog

const expressionDepth = 3

func (g *generator) statements(n, depth int) {
	for range n {
		g.statement(depth)
	}
}

// body writes statements in a scope of their own, perhaps ending in a jump.
func (g *generator) body(depth int) {
	outer := len(g.variables)
	g.statements(g.IntN(3), depth)
	switch n := g.IntN(16); {
	case n < 3 && g.loops+g.switches > 0:
		g.line("break;")
	case n < 5 && g.loops > 0:
		g.line("continue;")
	case n == 5:
		g.returnStatement()
	case n == 6:
		g.line("discard;")
	}
	g.variables = g.variables[:outer]
}

func (g *generator) returnStatement() {
	if g.result == nil {
		g.line("return;")
	} else {
		g.line("return %s;", g.convertible(g.result, expressionDepth))
	}
}

func (g *generator) statement(depth int) {
	switch n := g.IntN(16); {
	case n < 2 && depth > 0:
		g.line("if (%s) {", g.condition())
		if g.body(depth - 1); g.chance(2) {
			g.line("} else {")
			g.body(depth - 1)
		}
		g.line("}")
	case n < 4 && depth > 0:
		g.loop(depth - 1)
	case n < 5 && depth > 0:
		g.switchStatement(depth - 1)
	case n < 7:
		g.constantDeclaration()
	case n < 11:
		t := g.anyType()
		value := g.convertible(t, expressionDepth)
		g.line("%s%s %s = %s;", g.precision(t), t, g.declare(variable{name: g.name("v"), typ: t, writable: true}), value)
	default:
		t := pick(g, g.variables...).typ
		if text := g.assignment(t, expressionDepth); text != "" {
			g.line("%s;", text)
		}
	}
}

func (g *generator) condition() string { return g.expression(scalar(boolKind), expressionDepth-1) }

func (g *generator) constantDeclaration() {
	t := g.anyType()
	g.constant = true
	value := g.convertible(t, expressionDepth)
	g.constant = false
	g.line("const %s%s %s = %s;", g.precision(t), t, g.declare(variable{name: g.name("c"), typ: t, constant: true}), value)
}

func (g *generator) loop(depth int) {
	outer, end := len(g.variables), "}"
	switch g.IntN(4) {
	case 0:
		g.line("while (%s) {", g.condition())
	case 1:
		g.line("do {")
		end = "} while (" + g.condition() + ");"
	default:
		limit := g.expression(scalar(intKind), 1)
		i := g.declare(variable{name: g.name("i"), typ: scalar(intKind), writable: true})
		g.line("for (int %s = 0; %s; %s) {", i, pick(g, i+" < "+limit, i+" < "+limit, ""), pick(g, i+"++", "++"+i, i+" += 2", ""))
	}
	g.loops++
	g.body(depth)
	g.loops--
	g.line("%s", end)
	g.variables = g.variables[:outer]
}

func (g *generator) switchStatement(depth int) {
	g.line("switch (%s) {", g.expression(scalar(intKind), 1))
	g.switches++
	labels := 1 + g.IntN(4)
	defaultAt := g.IntN(labels + 1)
	for i := range labels {
		if i == defaultAt {
			g.line("default:")
		} else {
			g.line("case %d:", 2*i-1)
		}
		if i == labels-1 || !g.chance(4) {
			g.line("{")
			g.body(depth)
			g.line("} %s", pick(g, "break;", "break;", ""))
		}
	}
	g.line("break;\n}")
	g.switches--
}
