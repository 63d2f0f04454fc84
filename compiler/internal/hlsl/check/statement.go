package check

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file checks statements.

func (c *checker) statements(list []*syntax.Stmt) (nodes []*ast.Node) {
	c.eachStatement(list, func(s *syntax.Stmt) {
		if n := c.statement(s); n != nil {
			nodes = lower.Extend(&c.NodeSlab, nodes, n)
		}
	})
	return nodes
}

// eachStatement checks those of a block, whose using declarations and directives end with it.
func (c *checker) eachStatement(list []*syntax.Stmt, check func(*syntax.Stmt)) {
	ns, directed := c.namespace, len(c.directed)
	each(c, list, func(s *syntax.Stmt) *syntax.Decl { return s.Decl }, check)
	c.namespace = ns
	c.endDirectives(directed)
}

func (c *checker) scopedStatement(s *syntax.Stmt) *ast.Node {
	c.pushScope()
	n := c.statement(s)
	c.popScope()
	return n
}

// statement returns nil for one that does nothing.
func (c *checker) statement(s *syntax.Stmt) (n *ast.Node) {
	c.Descend(s.Pos)
	attributes := c.attributes(s.Attributes)
	if s.Kind == syntax.Evaluate && attributes != nil {
		c.WhenReached(func() { c.RequireOfSpirv(attributes) })
	}
	if attributes != nil && c.Rules.Strict {
		c.checkHints(s, attributes)
	}
	switch s.Kind {
	case syntax.Evaluate:
		n = c.expr(s.X)
	case syntax.Declare:
		if steps := c.declaration(s.Decl); steps != nil {
			n = c.Sequence(steps[0].Pos, steps...)
		}
	case syntax.For:
		n = c.forStatement(s, attributes)
	case syntax.Return:
		n = c.returnStatement(s)
	case syntax.Break:
		n = c.jump(s, ast.OpBreak, c.fn.loops+c.fn.switches > 0, "a loop or a switch")
	case syntax.Continue:
		n = c.jump(s, ast.OpContinue, c.fn.loops > 0, "a loop")
	case syntax.Discard:
		c.RequireStage(s.Pos, "discard", lower.Pixel)
		n = c.Discard(s.Pos)
	case syntax.Empty:
	default:
		c.pushScope()
		n = c.compound(s, attributes)
		c.popScope()
	}
	c.Depth--
	return n
}

// compound checks a statement that has a scope of its own.
func (c *checker) compound(s *syntax.Stmt, attributes []lower.Attribute) *ast.Node {
	var n *ast.Node
	switch s.Kind {
	case syntax.If:
		n = c.B.Statement(ast.OpSelect, s.Pos, c.condition(c.control(s)), c.scopedStatement(s.Body), nil)
		if s.Else != nil {
			n.Args[2] = c.scopedStatement(s.Else)
		}
	case syntax.While:
		n = c.B.Statement(ast.OpLoop, s.Pos, c.condition(c.control(s)), c.loopBody(s), nil)
	case syntax.DoWhile:
		loopBody := c.loopBody(s)
		n = c.B.Statement(ast.OpDoWhile, s.Pos, c.condition(c.expr(s.X)), loopBody, nil)
	case syntax.Switch:
		return c.switchStatement(s, attributes)
	default:
		return c.Sequence(source.NoPos, c.statements(s.List)...)
	}
	return lower.WithHints(n, attributes)
}

func (c *checker) condition(n *ast.Node) *ast.Node {
	c.refusesScoped(n)
	return c.Condition(n)
}

// control returns what a statement tests, which may be a variable that it declares.
func (c *checker) control(s *syntax.Stmt) *ast.Node {
	if s.Decl == nil {
		return c.expr(s.X)
	}
	if steps := c.declaration(s.Decl); steps != nil {
		return steps[0]
	}
	return c.use(s.Decl.Declarators[0].Name)
}

func (c *checker) loopBody(s *syntax.Stmt) *ast.Node {
	c.fn.loops++
	n := c.scopedStatement(s.Body)
	c.fn.loops--
	return n
}

func (c *checker) forStatement(s *syntax.Stmt, attributes []lower.Attribute) *ast.Node {
	c.pushScope()
	first := c.statement(s.Init)
	var condition, step *ast.Node
	if s.X != nil || s.Decl != nil {
		condition = c.condition(c.control(s))
	}
	if s.Step != nil {
		step = c.expr(s.Step)
	}
	loop := lower.WithHints(c.B.Statement(ast.OpLoop, s.Pos, condition, c.loopBody(s), step), attributes)
	c.endLoopScope(s.Init.Decl)
	switch {
	case first == nil:
		return c.Sequence(source.NoPos, loop)
	case s.Init.Kind == syntax.Declare:
		return c.Sequence(first.Pos, append(first.Args, loop)...)
	case first.Op == ast.OpComma:
		return c.Sequence(source.NoPos, first, loop)
	default:
		return c.Sequence(first.Pos, first, loop)
	}
}

// endLoopScope closes the scope of a for loop. Where its variables live on, they replace earlier ones of their names.
func (c *checker) endLoopScope(d *syntax.Decl) {
	var kept []sema.Symbol
	for i := 0; c.Rules.LeakyFor && d != nil && d.Kind == syntax.Objects && i < len(d.Declarators); i++ {
		if sym := c.variables.Lookup(d.Declarators[i].Name.Text); sym != nil && sym.Kind == sema.Variable {
			kept = append(kept, *sym)
		}
	}
	c.popScope()
	for _, sym := range kept {
		lower.Put(&c.leaked, sym.Var, true)
		if earlier, added := c.variables.Declare(sym); !added {
			earlier.Var = sym.Var
		}
	}
}

func (c *checker) switchStatement(s *syntax.Stmt, attributes []lower.Attribute) *ast.Node {
	value := c.control(s)
	flavor, selector := lower.FlavorOf(value), c.Selector(value)
	c.fn.switches++
	var parts, run []*ast.Node
	labels := map[ast.Value]bool{}
	c.eachStatement(s.List, func(item *syntax.Stmt) {
		if item.Kind == syntax.Case || item.Kind == syntax.Default {
			if run != nil {
				parts, run = append(parts, c.Sequence(source.NoPos, run...)), nil
			}
			parts = append(parts, c.label(item, selector.Type.Kind, flavor, labels))
			return
		}
		const neverRun = "this statement is never run; put a case label before it"
		switch n := c.statement(item); {
		case n == nil:
		case parts != nil:
			run = append(run, n)
		case c.Rules.Strict:
			c.Diags.Warnf(item.Pos, neverRun)
		default:
			c.Errorf(n.Pos, neverRun)
		}
	})
	c.fn.switches--
	switch {
	case parts == nil:
		return selector
	case run == nil:
		parts = append(parts, c.Sequence(s.Pos, c.B.Statement(ast.OpBreak, s.Pos)))
	default:
		parts = append(parts, c.Sequence(source.NoPos, run...))
	}
	return lower.WithHints(c.B.Statement(ast.OpSwitch, s.Pos, selector, c.Sequence(s.Pos, parts...)), attributes)
}

// label checks a case or default label of a switch on the kind k. The zero Value stands for default in seen.
func (c *checker) label(s *syntax.Stmt, k types.Kind, f lower.Flavor, seen map[ast.Value]bool) *ast.Node {
	label, key := c.B.Statement(ast.OpDefault, s.Pos), ast.Value{}
	if s.Kind == syntax.Case {
		n := c.expr(s.X)
		if !c.enumConverts(f, lower.Ordinary) {
			c.checkEnum(n, n.Type, f)
		} else {
			c.refusesScoped(n)
		}
		if n = c.Selector(n); !n.IsConstant() {
			c.RequireInt(n, "a case label")
			return label
		}
		if k.IsInteger() && k.Bits() != n.Type.Kind.Bits() {
			n = c.B.ConvertKind(n, k)
		}
		label, key = c.B.Statement(ast.OpCase, s.Pos, n), ast.IntValue(types.IntegerKind(n.Type.Kind.Bits(), true), n.Values[0].Int())
	}
	if seen[key] {
		c.Errorf(s.Pos, "this switch already has this label")
	}
	seen[key] = true
	return label
}

func (c *checker) jump(s *syntax.Stmt, op ast.Op, allowed bool, place string) *ast.Node {
	if !allowed {
		c.Errorf(s.Pos, "'%s' must be inside %s", op.Source(), place)
	}
	return c.B.Statement(op, s.Pos)
}

func (c *checker) returnStatement(s *syntax.Stmt) *ast.Node {
	switch {
	case s.X == nil:
		return c.returnValue(s.Pos, nil)
	case s.X.Kind == syntax.Braces:
		return c.returnValue(s.Pos, c.InitialValue(c.fn.Result, types.Qualifier{}, c.initializer(s.X)))
	}
	value := c.expr(s.X)
	c.checkEnum(value, c.fn.Result, c.fn.Returns.Flavor)
	return c.returnValue(s.Pos, value)
}
