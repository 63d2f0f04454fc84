package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file checks statements.

func (p *program) statements(list []*syntax.Stmt) (nodes []*ast.Node) {
	for _, s := range list {
		if n := p.statement(s); n != nil {
			nodes = extend(&p.nodeSlab, nodes, n)
		}
	}
	return nodes
}

func (p *program) scopedStatement(s *syntax.Stmt) *ast.Node {
	p.pushScope()
	n := p.statement(s)
	p.popScope()
	return n
}

// statement returns nil for one that does nothing.
func (p *program) statement(s *syntax.Stmt) (n *ast.Node) {
	p.descend(s.Pos)
	attributes := p.attributes(s.Attributes)
	if s.Kind == syntax.Evaluate && attributes != nil {
		p.whenReached(func() { p.requireOfSpirv(attributes) })
	}
	switch s.Kind {
	case syntax.Evaluate:
		n = p.expr(s.X)
	case syntax.Declare:
		if steps := p.declaration(s.Decl); steps != nil {
			n = p.sequence(steps[0].Pos, steps...)
		}
	case syntax.For:
		n = p.forStatement(s, attributes)
	case syntax.Return:
		n = p.returnStatement(s)
	case syntax.Break:
		n = p.jump(s, ast.OpBreak, p.fn.loops+p.fn.switches > 0, "a loop or a switch")
	case syntax.Continue:
		n = p.jump(s, ast.OpContinue, p.fn.loops > 0, "a loop")
	case syntax.Discard:
		p.requireStage(s.Pos, "discard", pixel)
		n = p.discard(s.Pos)
	case syntax.Empty:
	default:
		p.pushScope()
		n = p.compound(s, attributes)
		p.popScope()
	}
	p.depth--
	return n
}

// compound checks a statement that has a scope of its own.
func (p *program) compound(s *syntax.Stmt, attributes []attribute) *ast.Node {
	var n *ast.Node
	switch s.Kind {
	case syntax.If:
		n = p.b.Statement(ast.OpSelect, s.Pos, p.condition(p.control(s)), p.scopedStatement(s.Body), nil)
		if s.Else != nil {
			n.Args[2] = p.scopedStatement(s.Else)
		}
	case syntax.While:
		n = p.b.Statement(ast.OpLoop, s.Pos, p.condition(p.control(s)), p.loopBody(s), nil)
	case syntax.DoWhile:
		loopBody := p.loopBody(s)
		n = p.b.Statement(ast.OpDoWhile, s.Pos, p.condition(p.expr(s.X)), loopBody, nil)
	case syntax.Switch:
		return p.switchStatement(s, attributes)
	default:
		return p.sequence(source.NoPos, p.statements(s.List)...)
	}
	return withHints(n, attributes)
}

// control returns what a statement tests, which may be a variable that it declares.
func (p *program) control(s *syntax.Stmt) *ast.Node {
	if s.Decl == nil {
		return p.expr(s.X)
	}
	if steps := p.declaration(s.Decl); steps != nil {
		return steps[0]
	}
	return p.use(s.Decl.Declarators[0].Name)
}

func (p *program) loopBody(s *syntax.Stmt) *ast.Node {
	p.fn.loops++
	n := p.scopedStatement(s.Body)
	p.fn.loops--
	return n
}

func (p *program) forStatement(s *syntax.Stmt, attributes []attribute) *ast.Node {
	p.pushScope()
	first := p.statement(s.Init)
	var condition, step *ast.Node
	if s.X != nil {
		condition = p.condition(p.expr(s.X))
	}
	if s.Step != nil {
		step = p.expr(s.Step)
	}
	loop := withHints(p.b.Statement(ast.OpLoop, s.Pos, condition, p.loopBody(s), step), attributes)
	p.endLoopScope(s.Init.Decl)
	switch {
	case first == nil:
		return p.sequence(source.NoPos, loop)
	case s.Init.Kind == syntax.Declare:
		return p.sequence(first.Pos, append(first.Args, loop)...)
	case first.Op == ast.OpComma:
		return p.sequence(source.NoPos, first, loop)
	default:
		return p.sequence(first.Pos, first, loop)
	}
}

// endLoopScope closes the scope of a for loop. Where its variables live on, they replace earlier ones of their names.
func (p *program) endLoopScope(d *syntax.Decl) {
	var kept []sema.Symbol
	for i := 0; p.rules.leakyFor && d != nil && d.Kind == syntax.Objects && i < len(d.Declarators); i++ {
		if sym := p.variables.Lookup(d.Declarators[i].Name.Text); sym != nil && sym.Kind == sema.Variable {
			kept = append(kept, *sym)
		}
	}
	p.popScope()
	for _, sym := range kept {
		put(&p.leaked, sym.Var, true)
		if earlier, added := p.variables.Declare(sym); !added {
			earlier.Var = sym.Var
		}
	}
}

func (p *program) switchStatement(s *syntax.Stmt, attributes []attribute) *ast.Node {
	selector := p.selector(p.control(s))
	p.fn.switches++
	var parts, run []*ast.Node
	labels := map[ast.Value]bool{}
	for _, item := range s.List {
		if item.Kind == syntax.Case || item.Kind == syntax.Default {
			if run != nil {
				parts, run = append(parts, p.sequence(source.NoPos, run...)), nil
			}
			parts = append(parts, p.label(item, selector.Type.Kind, labels))
		} else if n := p.statement(item); n != nil && parts == nil {
			p.errorf(n.Pos, "this statement is never run; put a case label before it")
		} else if n != nil {
			run = append(run, n)
		}
	}
	p.fn.switches--
	switch {
	case parts == nil:
		return selector
	case run == nil:
		parts = append(parts, p.sequence(s.Pos, p.b.Statement(ast.OpBreak, s.Pos)))
	default:
		parts = append(parts, p.sequence(source.NoPos, run...))
	}
	return withHints(p.b.Statement(ast.OpSwitch, s.Pos, selector, p.sequence(s.Pos, parts...)), attributes)
}

// label checks a case or default label of a switch on the kind k. The zero Value stands for default in seen.
func (p *program) label(s *syntax.Stmt, k types.Kind, seen map[ast.Value]bool) *ast.Node {
	label, key := p.b.Statement(ast.OpDefault, s.Pos), ast.Value{}
	if s.Kind == syntax.Case {
		n := p.selector(p.expr(s.X))
		if !n.IsConstant() {
			p.requireInt(n, "a case label")
			return label
		}
		if k.IsInteger() && k.Bits() != n.Type.Kind.Bits() {
			n = p.b.ConvertKind(n, k)
		}
		label, key = p.b.Statement(ast.OpCase, s.Pos, n), ast.IntValue(types.IntegerKind(n.Type.Kind.Bits(), true), n.Values[0].Int())
	}
	if seen[key] {
		p.errorf(s.Pos, "this switch already has this label")
	}
	seen[key] = true
	return label
}

func (p *program) jump(s *syntax.Stmt, op ast.Op, allowed bool, place string) *ast.Node {
	if !allowed {
		p.errorf(s.Pos, "'%s' must be inside %s", op.Source(), place)
	}
	return p.b.Statement(op, s.Pos)
}

// discard keeps the invocation as a helper where every device can, since Direct3D's derivatives stay defined after it.
func (p *program) discard(pos source.Pos) *ast.Node {
	if p.rules.demotes && p.opts.Target.AtLeastSPIRV(6) {
		return p.b.Statement(ast.OpDemote, pos)
	}
	return p.b.Statement(ast.OpDiscard, pos)
}

func (p *program) returnStatement(s *syntax.Stmt) *ast.Node {
	switch {
	case s.X == nil:
		return p.returnValue(s.Pos, nil)
	case s.X.Kind == syntax.Braces:
		return p.returnValue(s.Pos, p.initialValue(p.fn.Result, types.Qualifier{}, p.initializer(s.X)))
	}
	value := p.expr(s.X)
	p.checkEnum(value, p.fn.Result, p.fn.result.flavor)
	return p.returnValue(s.Pos, value)
}
