package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file parses and checks statements. One that has no effect on the tree is nil.

// bodyState is where the parser is within a function or an expression.
type bodyState struct {
	controlFlowDepth  int  // enclosing selections and loops
	returnedFromEntry bool // a return statement of the entry point lies behind
	returnsValue      bool
	errorsBefore      int // syntax errors before this function
	loopDepth         int
	switchDepth       int

	expressionDepth int
	operators       int // in the outermost expression so far
	constantsInAll  int // in the file so far

	signedLength *ast.Node // the last length() that had to be converted to int

	pendingNodes []*ast.Node // a stack of the unfinished argument and statement lists
}

// inEntryPoint reports whether the parser is within the entry point's own body.
func (p *parser) inEntryPoint() bool {
	return p.fn != nil && p.fn == p.unit.Entry
}

// functionBody parses the body of p.fn, in the scope of its parameters.
func (p *parser) functionBody(f *ast.Func) *ast.Node {
	p.returnsValue, p.returnedFromEntry, p.errorsBefore = false, false, p.syntaxErrors
	ownScope := p.es && p.version == 100 // there a local may hide a parameter
	body := p.block(ownScope)
	if f.Result.Kind != types.Void && !f.Result.IsInvalid() && !p.returnsValue && p.syntaxErrors == p.errorsBefore {
		p.errorf(f.Pos, "'%s' must return %s, but has no return statement", f.Name, f.Result)
	}
	return body
}

func (p *parser) finishBodies() {
	if p.metFlags&types.Precise != 0 && p.diags.ErrorCount() == 0 {
		p.b.PropagatePrecise(p.unit)
	}
}

// block parses statements in braces.
func (p *parser) block(ownScope bool) *ast.Node {
	p.expect(pp.LBrace)
	if ownScope {
		p.scopes.Push()
	}
	start, pos := len(p.pendingNodes), source.NoPos
	for first := true; p.tok.Kind != pp.RBrace; first = false {
		if s := p.statement(); s != nil {
			p.pushNode(s)
			if first {
				pos = s.Pos
			}
		}
	}
	if ownScope {
		p.popScope()
	}
	p.next()
	return p.sequence(pos, start)
}

// sequence makes a statement of the pending nodes from start on, if there are any.
func (p *parser) sequence(pos source.Pos, start int) *ast.Node {
	if len(p.pendingNodes) == start {
		return nil
	}
	n := p.b.Statement(ast.OpSequence, pos)
	n.Args = p.takeNodes(start)
	return n
}

func (p *parser) statement() *ast.Node { return p.attempt(inStatement, (*parser).wholeStatement) }

func (p *parser) wholeStatement() *ast.Node {
	p.enter()
	var n *ast.Node
	switch p.tok.Kind {
	case pp.LBrace:
		n = p.block(true)
	case pp.EOF:
		p.expected("'}'")
	case kwIf, kwSwitch, kwWhile, kwDo, kwFor:
		n = p.controlStatement(nil)
	case kwCase, kwDefault:
		p.errorf(p.label().Pos, "a case label must stand directly within a switch statement")
	case kwBreak, kwContinue, kwReturn, kwDiscard, kwDemote, kwTerminateInvocation, kwTerminateRay, kwIgnoreIntersection:
		n = p.jump()
	case pp.LBracket:
		n = p.controlStatement(p.attributes())
	default:
		n = p.simpleStatement()
	}
	p.leave()
	return n
}

// simpleStatement parses a declaration, an expression or nothing, and the semicolon.
func (p *parser) simpleStatement() *ast.Node {
	if p.accept(pp.Semicolon) {
		return nil
	}
	if p.atDeclaration() {
		return p.declaration()
	}
	n := p.expression()
	p.expect(pp.Semicolon)
	return n
}

var jumps = [256]struct {
	op     ast.Op
	stages ast.Stages
}{
	kwBreak:               {ast.OpBreak, ast.AllStages},
	kwContinue:            {ast.OpContinue, ast.AllStages},
	kwReturn:              {ast.OpReturn, ast.AllStages},
	kwDiscard:             {ast.OpDiscard, fragmentStage},
	kwDemote:              {ast.OpDemote, fragmentStage},
	kwTerminateInvocation: {ast.OpTerminateInvocation, fragmentStage},
	kwTerminateRay:        {ast.OpTerminateRay, anyHitStage},
	kwIgnoreIntersection:  {ast.OpIgnoreIntersection, anyHitStage},
}

func (p *parser) jump() *ast.Node {
	jump := jumps[p.tok.Kind]
	n := p.b.Statement(jump.op, p.next())
	p.requireStage(n.Pos, jump.op.Source(), jump.stages)
	switch {
	case jump.op == ast.OpBreak && p.loopDepth+p.switchDepth == 0:
		p.errorf(n.Pos, "break must be within a loop or a switch statement")
	case jump.op == ast.OpContinue && p.loopDepth == 0:
		p.errorf(n.Pos, "continue must be within a loop")
	case jump.op == ast.OpReturn:
		p.returnValue(n)
	}
	p.expect(pp.Semicolon)
	return n
}

// returnValue parses and checks what follows the keyword of the return statement n.
func (p *parser) returnValue(n *ast.Node) {
	f := p.fn
	p.returnedFromEntry = p.returnedFromEntry || p.inEntryPoint()
	if p.tok.Kind == pp.Semicolon {
		if f.Result.Kind != types.Void {
			p.errorf(n.Pos, "'%s' must return %s", f.Name, f.Result)
		}
		return
	}
	value := p.expression()
	p.returnsValue = true
	p.warnOfWriteOnly(value)
	p.checkAggregateCopy(n.Pos, value.Type)
	converted := p.b.Convert(ast.OpReturn, value, f.Result)
	switch {
	case f.Result.Kind == types.Void:
		p.errorf(n.Pos, "'%s' is void, so it cannot return a value", f.Name)
	case value.IsInvalid() || f.Result.IsInvalid():
	case p.holdsHandle(value.Type):
		p.errorf(n.Pos, "%s is or holds an opaque type, so it cannot be returned", value.Type)
	case converted == nil || !types.Identical(converted.Type, f.Result):
		p.explainConversion(p.errorf(n.Pos, "'%s' must return %s, not %s", f.Name, f.Result, value.Type), value.Type, f.Result)
	default:
		if converted != value && !p.atLeast(310, 420) {
			p.warnf(n.Pos, "the returned %s is converted to %s, which only #version 420 and later promise", value.Type, f.Result)
		}
		p.b.PropagatePrecision(converted, f.ResultQual.Precision)
		n.Args = p.b.List([]*ast.Node{converted})
	}
}
