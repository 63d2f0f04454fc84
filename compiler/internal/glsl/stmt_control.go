package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file parses and checks selections and loops.

func (p *parser) controlStatement(attributes []attribute) *ast.Node {
	var n *ast.Node
	p.controlFlowDepth++
	switch p.tok.Kind {
	case kwIf:
		n = p.ifStatement()
	case kwSwitch:
		n = p.switchStatement()
	case kwWhile:
		n = p.whileStatement()
	case kwDo:
		n = p.doStatement()
	case kwFor:
		n = p.forStatement()
	default:
		p.expected("if, switch or a loop after the attributes")
	}
	p.controlFlowDepth--
	if attributes != nil {
		p.applyControlAttributes(n, attributes)
	}
	return n
}

// parenthesizedCondition parses the condition of an if or do statement.
func (p *parser) parenthesizedCondition(pos source.Pos) *ast.Node {
	condition := p.attempt(inCondition, (*parser).parenthesizedValue)
	p.checkCondition(pos, condition)
	return condition
}

func (p *parser) parenthesizedValue() *ast.Node {
	p.expect(pp.LParen)
	n := p.expression()
	p.warnOfWriteOnly(n)
	p.expect(pp.RParen)
	return n
}

func (p *parser) ifStatement() *ast.Node {
	pos := p.next()
	p.controlFlowDepth-- // the condition is always reached
	condition := p.parenthesizedCondition(pos)
	p.controlFlowDepth++
	var no *ast.Node
	yes := p.scopedStatement()
	if p.accept(kwElse) {
		no = p.scopedStatement()
	}
	return p.b.Statement(ast.OpSelect, pos, condition, yes, no)
}

func (p *parser) scopedStatement() *ast.Node {
	p.scopes.Push()
	n := p.statement()
	p.popScope()
	return n
}

// loopCondition parses an expression, or the declaration of a bool.
func (p *parser) loopCondition() *ast.Node {
	if p.atDeclaration() {
		return p.conditionDeclaration()
	}
	n := p.expression()
	p.warnOfWriteOnly(n)
	p.checkCondition(n.Pos, n)
	return n
}

// loopBody parses the body of a for or while loop, which shares the scope of its header.
func (p *parser) loopBody() *ast.Node {
	var n *ast.Node
	p.loopDepth++
	if p.tok.Kind == pp.LBrace {
		p.enter()
		n = p.block(false)
		p.leave()
	} else {
		n = p.statement()
	}
	p.loopDepth--
	return n
}

func (p *parser) whileStatement() *ast.Node {
	pos := p.next()
	p.scopes.Push()
	condition := p.attempt(inCondition, func(p *parser) *ast.Node {
		p.expect(pp.LParen)
		n := p.loopCondition()
		p.expect(pp.RParen)
		return n
	})
	body := p.loopBody()
	p.popScope()
	return p.b.Statement(ast.OpLoop, pos, condition, body, nil)
}

func (p *parser) doStatement() *ast.Node {
	p.next()
	p.loopDepth++
	body := p.scopedStatement()
	p.loopDepth--
	pos := p.expect(kwWhile)
	condition := p.parenthesizedCondition(pos)
	p.expect(pp.Semicolon)
	return p.b.Statement(ast.OpDoWhile, pos, condition, body, nil)
}

// forStatement returns a sequence of the initializer, if there is one, and the loop.
func (p *parser) forStatement() *ast.Node {
	pos := p.next()
	p.scopes.Push()
	var initializer, condition, step *ast.Node
	p.attempt(inForHeader, func(p *parser) *ast.Node {
		p.expect(pp.LParen)
		initializer = p.simpleStatement()
		if p.tok.Kind != pp.Semicolon {
			condition = p.loopCondition()
		}
		p.expect(pp.Semicolon)
		if p.tok.Kind != pp.RParen {
			step = p.expression()
		}
		p.expect(pp.RParen)
		return nil
	})
	loop := p.b.Statement(ast.OpLoop, pos, condition, p.loopBody(), step)
	p.popScope()
	if initializer == nil {
		return p.b.Statement(ast.OpSequence, pos, loop)
	}
	return p.b.Statement(ast.OpSequence, pos, initializer, loop)
}

// switchStatement returns the switch, or only its selector if it has no labels.
func (p *parser) switchStatement() *ast.Node {
	pos := p.next()
	selector := p.attempt(inCondition, (*parser).parenthesizedValue)
	if t := selector.Type; !t.IsInvalid() && t != types.IntType && t != types.UintType {
		p.errorf(pos, "a switch statement selects on an int or a uint, not on %s", t)
	}
	if p.atLabel() {
		p.supply(pp.LBrace, "'{'")
	}
	p.expect(pp.LBrace)
	p.scopes.Push()
	p.switchDepth++
	body := p.switchBody(pos, selector.Type)
	p.switchDepth--
	p.popScope()
	p.next()
	if body == nil {
		return selector
	}
	return p.b.Statement(ast.OpSwitch, pos, selector, body)
}

// switchBody parses labels, and the runs of statements between them, up to the closing brace.
func (p *parser) switchBody(pos source.Pos, selector *types.Type) *ast.Node {
	start := len(p.pendingNodes)
	seen := map[labelKey]source.Pos{}
	for p.tok.Kind != pp.RBrace {
		if p.atLabel() {
			label := p.attempt(inLabel, (*parser).label)
			p.checkLabel(label, selector, seen)
			p.pushNode(label)
		}
		isEmpty := p.tok.Kind == pp.RBrace
		run := p.labelledStatements()
		if run != nil && len(seen) == 0 {
			p.errorf(run.Args[0].Pos, "a statement in a switch must follow a case or default label")
		}
		if run == nil && len(seen) > 0 && p.tok.Kind == pp.RBrace {
			run = p.lastStatement(pos, isEmpty)
		}
		if run != nil {
			p.pushNode(run)
		}
	}
	return p.sequence(pos, start)
}

func (p *parser) atLabel() bool { return p.tok.Kind == kwCase || p.tok.Kind == kwDefault }

func (p *parser) labelledStatements() *ast.Node {
	start := len(p.pendingNodes)
	for !p.atLabel() && p.tok.Kind != pp.RBrace {
		if s := p.statement(); s != nil {
			p.pushNode(s)
		}
	}
	return p.sequence(source.NoPos, start)
}

// lastStatement returns a break to stand after a final label that has no code. A few versions allow it to have no statement.
func (p *parser) lastStatement(pos source.Pos, isMissing bool) *ast.Node {
	report := p.errorf
	if p.atLeast(310, 440) && !p.atLeast(320, 460) {
		report = p.warnf
	}
	if isMissing {
		report(pos, "the last label of this switch needs a statement after it, such as break")
	}
	return p.b.Statement(ast.OpSequence, pos, p.b.Statement(ast.OpBreak, pos))
}

func (p *parser) label() *ast.Node {
	var n *ast.Node
	if p.tok.Kind == kwDefault {
		n = p.b.Statement(ast.OpDefault, p.next())
	} else {
		pos := p.next()
		n = p.b.Statement(ast.OpCase, pos, p.b.Demand(p.expression()))
	}
	p.expect(pp.Colon)
	return n
}

// A labelKey is what no two labels of a switch may share.
type labelKey struct {
	op    ast.Op
	value int32
}

func (p *parser) checkLabel(label *ast.Node, selector *types.Type, seen map[labelKey]source.Pos) {
	key := labelKey{op: label.Op}
	if label.Op == ast.OpCase {
		value := label.Args[0]
		if !value.IsConstant() || !isNarrowInteger(value.Type) {
			if !value.IsInvalid() {
				p.errorf(value.Pos, "a case label must be a constant integer of at most 32 bits, and no specialization constant")
			}
			seen[labelKey{}] = label.Pos
			return
		}
		if k := value.Type.Kind; selector.Kind.IsInteger() && !p.b.Converts(min(k, selector.Kind), max(k, selector.Kind), ast.OpEqual) {
			p.warnf(value.Pos, "this label is %s, and this version wants the type of the selector, %s", k, selector).Advise()
		}
		key.value = int32(value.Values[0].Int())
	}
	if earlier, ok := seen[key]; ok && !label.IsInvalid() {
		p.errorf(label.Pos, "this label is in the switch twice").Notef(earlier, "the first is here")
	}
	seen[key] = label.Pos
}
