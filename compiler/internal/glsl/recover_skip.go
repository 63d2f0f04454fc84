package glsl

// This file finds where parsing can go on after a syntax error. Where braces do
// not match, the indentation tells what was meant.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// skip consumes a token. A name is put in doubt if it is unknown, or if a type may stand before it.
func (p *parser) skip() {
	if p.tok.Kind == pp.Ident && p.lookupToken() == nil && p.env.Functions(p.text()) == nil {
		p.doubt(p.text())
	}
	if (p.tok.Kind == kwType || p.tok.Kind == pp.Ident) && p.peek(1).Kind == pp.Ident {
		p.doubt(p.peek(1).Text)
	}
	p.next()
}

// skipBraces consumes "{ ... }". The names in a function's body concern nothing outside it.
func (p *parser) skipBraces(isBody bool) {
	for depth := 0; p.tok.Kind != pp.EOF; {
		switch p.tok.Kind {
		case pp.LBrace:
			depth++
		case pp.RBrace:
			depth--
		}
		if isBody {
			p.next()
		} else {
			p.skip()
		}
		if depth == 0 {
			return
		}
	}
}

func (p *parser) place(pos source.Pos) source.Position { return p.diags.Set.Position(pos) }

func (p *parser) onOneLine(a, b source.Pos) bool {
	return a != source.NoPos && p.diags.Set.Line(a) == p.diags.Set.Line(b)
}

func (p *parser) startsLine() bool { return !p.onOneLine(p.prev, p.tok.Pos) }

// atKeywordOfStatement reports whether the current token can only start a statement.
func (p *parser) atKeywordOfStatement() bool {
	return p.tok.Kind >= kwIf && p.tok.Kind <= kwPrecision && p.tok.Kind != kwElse
}

func (p *parser) atNamedType() bool { return p.atType() && p.peek(1).Kind == pp.Ident }

// skipStatement skips to the end of a statement, member or label, in which some initializer lists are open.
func (p *parser) skipStatement(kind resumption, at *checkpoint, lists int) {
	for previous := pp.EOF; p.tok.Kind != pp.EOF; {
		switch k := p.tok.Kind; {
		case k == pp.Semicolon, k == pp.Colon && kind == inLabel:
			if p.next(); p.parens > at.parens {
				p.unsureLine = p.prev
			}
			return
		case k == pp.RBrace && lists == 0 && p.tok.Pos != at.start:
			return
		case k == pp.RBrace:
			lists = max(lists-1, 0)
		case k == pp.LBrace && (lists > 0 || previous == pp.Assign):
			lists++
		case k == pp.LBrace:
			if p.skipBraces(false); p.tok.Kind != kwElse && p.startsLine() {
				return
			}
			continue
		case p.tok.Pos != at.start && p.startsLine() && (p.atKeywordOfStatement() || p.atNamedType()):
			p.unsureLine = p.tok.Pos
			return
		}
		previous = p.tok.Kind
		p.skip()
	}
}

// skipHeader skips to the statement that a condition or a for loop's header controls.
func (p *parser) skipHeader(at *checkpoint, hasSemicolons bool) {
	defer func() { p.unsureLine = p.prev }()
	for p.tok.Kind != pp.EOF && p.tok.Kind != pp.LBrace && p.tok.Kind != pp.RBrace && !p.atKeywordOfStatement() {
		k := p.tok.Kind
		if k == pp.Semicolon && (!hasSemicolons || !p.onOneLine(at.start, p.tok.Pos) && p.parens <= at.parens) {
			return
		}
		if p.skip(); k == pp.RParen && p.parens <= at.parens && (p.startsLine() || p.tok.Kind == pp.Ident) {
			return
		}
	}
}

// margin is the column in which global declarations start.
func (p *parser) margin() int { return max(p.place(p.firstGlobal).Column, 1) }

// skipGlobal skips to the next global declaration.
func (p *parser) skipGlobal(at *checkpoint, lists int) {
	margin := p.margin()
	atMargin := func() bool {
		return p.tok.Pos != at.start && p.startsLine() && p.place(p.tok.Pos).Column <= margin &&
			(p.atQualifier() || p.atType() || p.tok.Kind == kwPrecision || p.tok.Kind == pp.Ident && p.peek(1).Kind == pp.Ident)
	}
	// A declaration that is indented further than the first is the rest of a function that closed too early.
	isStray := p.place(at.start).Column > margin && !p.onOneLine(at.before, at.start) && p.firstGlobal != source.NoPos
	for previous := p.prevKind; p.tok.Kind != pp.EOF && !atMargin(); {
		k := p.tok.Kind
		if k == pp.LBrace && lists == 0 && !isStray {
			p.skipBraces(previous == pp.RParen)
		} else {
			p.skip()
		}
		ended := k == pp.Semicolon || k == pp.LBrace && previous == pp.RParen || k == pp.RBrace && p.prev == at.start
		isPeer := !p.startsLine() && p.onOneLine(at.start, p.tok.Pos) || p.place(p.tok.Pos).Column <= p.place(at.start).Column
		if ended && !isStray && isPeer && (p.atQualifier() || p.atType()) {
			p.unsureLine = p.prev
			return
		}
		previous = k
	}
}

// lacksClosingBrace reports whether a list of indented members, the first of them at first, has run into the margin.
func (p *parser) lacksClosingBrace(first source.Pos) bool {
	return p.scopes.AtGlobal() && p.tok.Pos != first && p.startsLine() && p.place(p.tok.Pos).Column <= p.margin() && p.place(first).Column > p.margin()
}

// supplySemicolon reports a semicolon that is missing at the end of a line, and goes on as if it were there.
func (p *parser) supplySemicolon(what string) bool {
	startsSomething := p.tok.Kind == pp.Ident || p.tok.Kind == pp.RBrace || p.atKeyword() && p.tok.Kind != kwReserved
	if !startsSomething || !p.startsLine() && p.tok.Kind != pp.RBrace {
		return false
	}
	p.supply(pp.Semicolon, what)
	return true
}

// supply reports that what is missing, and puts a token of that kind before the current one.
func (p *parser) supply(kind pp.Kind, what string) {
	p.reportExpected(what)
	p.countSyntaxError()
	p.unsureLine = p.tok.Pos
	p.insert(kind)
}

// mendFunctionEnd handles a function's header that is followed by neither a semicolon nor a body that it can have.
func (p *parser) mendFunctionEnd(start source.Pos) {
	indented := p.startsLine() && p.place(p.tok.Pos).Column > p.place(start).Column
	switch {
	case p.scopes.AtGlobal() && p.tok.Kind != pp.EOF && p.tok.Kind != pp.LBrace && (indented || p.tok.Kind == pp.RBrace):
		p.supply(pp.LBrace, "'{' or ';'")
	case p.tok.Kind == pp.LBrace && p.fn != nil && p.place(start).Column <= p.margin():
		p.errorf(p.tok.Pos, "a function cannot be defined inside another").Notef(p.fn.Pos, "'%s' may lack a closing brace", p.fn.Name)
		panic(syntaxError{toGlobal: true})
	default:
		p.want(pp.Semicolon)
	}
}
