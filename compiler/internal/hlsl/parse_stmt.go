package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// parseStatements parses up to and including a '}'.
func (p *parser) parseStatements() (list []*ast.Node) {
	for !p.accept(pp.RBrace) {
		if n := p.parseStatement(); n != nil {
			list = extend(&p.nodeSlab, list, n)
		}
	}
	return list
}

func (p *parser) parseScopedStatement() *ast.Node {
	p.pushScope()
	defer p.popScope()
	return p.parseStatement()
}

// parseStatement returns nil for a statement that does nothing.
func (p *parser) parseStatement() *ast.Node {
	defer p.restore(p.deepen(statementCost))
	p.forget()
	attributes := p.parseAttributes()
	if p.accept(pp.LBrace) {
		p.pushScope()
		defer p.popScope()
		return p.sequence(source.NoPos, p.parseStatements()...)
	}
	if p.is(pp.Ident) {
		switch p.tok.Text {
		case "if":
			return p.parseIf(attributes)
		case "switch":
			return p.parseSwitch(attributes)
		case "for":
			return p.parseFor(attributes)
		case "while":
			return p.parseWhile(attributes)
		case "do":
			return p.parseDo(attributes)
		case "return":
			return p.parseReturn()
		case "break":
			return p.parseJump(ast.OpBreak, p.fn.loops+p.fn.switches > 0, "a loop or a switch")
		case "continue":
			return p.parseJump(ast.OpContinue, p.fn.loops > 0, "a loop")
		case "discard":
			return p.parseJump(ast.OpDiscard, true, "")
		case "case", "default":
			p.fatalf(p.tok.Pos, "'%s' must stand directly within a switch", p.tok.Text)
		}
	}
	return p.parseSimpleStatement(attributes)
}

func (p *parser) parseSimpleStatement(attributes []attribute) *ast.Node {
	if p.accept(pp.Semicolon) {
		return nil
	}
	if p.atDeclaration() {
		steps := p.parseDeclaration(attributes)
		if steps == nil {
			return nil
		}
		return p.sequence(steps[0].Pos, steps...)
	}
	n := p.parseExpression()
	p.expect(pp.Semicolon)
	return n
}

// parseControl parses an expression in parentheses, which may declare a variable.
func (p *parser) parseControl() *ast.Node {
	p.expect(pp.LParen)
	var n *ast.Node
	if p.atDeclaration() {
		d := p.parseQualifiedType()
		d.name, d.pos = p.identifier()
		p.expect(pp.Assign)
		if n = p.declareVariable(&d, p.parseInitializer()); n == nil {
			n = p.use(d.name, d.pos)
		}
	} else {
		n = p.parseExpression()
	}
	p.expect(pp.RParen)
	return n
}

func (p *parser) parseIf(attributes []attribute) *ast.Node {
	pos := p.next()
	p.pushScope()
	defer p.popScope()
	condition := p.condition(p.parseControl())
	n := p.b.Statement(ast.OpSelect, pos, condition, p.parseScopedStatement(), nil)
	if p.acceptWord("else") {
		n.Args[2] = p.parseScopedStatement()
	}
	return withHints(n, attributes)
}

func (p *parser) parseLoopBody() *ast.Node {
	p.fn.loops++
	n := p.parseScopedStatement()
	p.fn.loops--
	return n
}

func (p *parser) parseWhile(attributes []attribute) *ast.Node {
	pos := p.next()
	p.pushScope()
	defer p.popScope()
	condition := p.condition(p.parseControl())
	return withHints(p.b.Statement(ast.OpLoop, pos, condition, p.parseLoopBody(), nil), attributes)
}

func (p *parser) parseDo(attributes []attribute) *ast.Node {
	pos := p.next()
	loopBody := p.parseLoopBody()
	if !p.acceptWord("while") {
		p.expected("'while'")
	}
	p.expect(pp.LParen)
	condition := p.condition(p.parseExpression())
	p.expect(pp.RParen)
	p.expect(pp.Semicolon)
	return withHints(p.b.Statement(ast.OpDoWhile, pos, condition, loopBody, nil), attributes)
}

func (p *parser) parseFor(attributes []attribute) *ast.Node {
	pos := p.next()
	p.expect(pp.LParen)
	p.pushScope()
	defer p.popScope()
	declares := p.atDeclaration()
	first := p.parseSimpleStatement(nil)
	var condition, step *ast.Node
	if !p.is(pp.Semicolon) {
		condition = p.condition(p.parseExpression())
	}
	if p.expect(pp.Semicolon); !p.is(pp.RParen) {
		step = p.parseExpression()
	}
	p.expect(pp.RParen)
	loop := withHints(p.b.Statement(ast.OpLoop, pos, condition, p.parseLoopBody(), step), attributes)
	switch {
	case first == nil:
		return p.sequence(source.NoPos, loop)
	case declares:
		return p.sequence(first.Pos, append(first.Args, loop)...)
	case first.Op == ast.OpComma:
		return p.sequence(source.NoPos, first, loop)
	default:
		return p.sequence(first.Pos, first, loop)
	}
}

func (p *parser) parseSwitch(attributes []attribute) *ast.Node {
	pos := p.next()
	p.pushScope()
	defer p.popScope()
	selector := p.selector(p.parseControl())
	p.expect(pp.LBrace)
	p.fn.switches++
	var parts, run []*ast.Node
	labels := map[ast.Value]bool{}
	for !p.accept(pp.RBrace) {
		if p.isWord("case") || p.isWord("default") {
			if run != nil {
				parts, run = append(parts, p.sequence(source.NoPos, run...)), nil
			}
			parts = append(parts, p.parseLabel(labels))
		} else if n := p.parseStatement(); n != nil && parts == nil {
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
		parts = append(parts, p.sequence(pos, p.b.Statement(ast.OpBreak, pos)))
	default:
		parts = append(parts, p.sequence(source.NoPos, run...))
	}
	return withHints(p.b.Statement(ast.OpSwitch, pos, selector, p.sequence(pos, parts...)), attributes)
}

// parseLabel parses a case or default label. The zero Value stands for default in seen.
func (p *parser) parseLabel(seen map[ast.Value]bool) *ast.Node {
	isCase := p.isWord("case")
	pos := p.next()
	label, key := p.b.Statement(ast.OpDefault, pos), ast.Value{}
	if isCase {
		n := p.selector(p.parseConditional())
		if !n.IsConstant() {
			p.requireInt(n, "a case label")
			p.expect(pp.Colon)
			return label
		}
		label, key = p.b.Statement(ast.OpCase, pos, n), ast.IntValue(types.Int, n.Values[0].Int())
	}
	if seen[key] {
		p.errorf(pos, "this switch already has this label")
	}
	seen[key] = true
	p.expect(pp.Colon)
	return label
}

func (p *parser) parseJump(op ast.Op, allowed bool, place string) *ast.Node {
	pos := p.next()
	if !allowed {
		p.errorf(pos, "'%s' must be inside %s", op.Source(), place)
	}
	p.expect(pp.Semicolon)
	n := p.b.Statement(op, pos)
	if op == ast.OpDiscard {
		p.requireStage(pos, "discard", 1<<ast.Fragment)
	}
	return n
}

func (p *parser) parseReturn() *ast.Node {
	pos := p.next()
	if p.accept(pp.Semicolon) {
		return p.returnValue(pos, nil)
	}
	value := p.parseExpression()
	return p.returnValue(p.expect(pp.Semicolon), value)
}
