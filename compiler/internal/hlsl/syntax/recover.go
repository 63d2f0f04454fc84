package syntax

import (
	"fmt"

	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// This file reports syntax errors, and finds the next statement or declaration after one.

// A recovery is what the parser knows of its errors.
type recovery struct {
	errors  int
	pending []problem // they are reported after what the checker finds before them
	stopped bool      // nothing more is parsed
	inSync  bool      // the last error left the parser at the start of the next item
	noStray bool      // no '}' ahead lacks its '{'
	lost    map[string]bool
}

type problem struct {
	pos  source.Pos
	text string
}

// Lose notes a name whose declaration was dropped for an error.
func (p *Parser) Lose(name string) {
	if p.lost == nil {
		p.lost = map[string]bool{}
	}
	p.lost[name] = true
}

// IsLost reports whether an error about a name may only follow from an earlier one.
func (p *Parser) IsLost(name string) bool { return p.lost[name] }

// A bailout unwinds the parser to the innermost list.
type bailout struct{}

func (p *Parser) expected(what string) {
	switch {
	case p.is(pp.EOF) && (p.errors > 0 || p.config.Source.Stopped()):
		p.stopped = true
		p.abandon()
	case p.is(pp.Ident) && Missing(p.tok.Text) != "":
		p.fatalf(p.tok.Pos, "%s", Missing(p.tok.Text))
	case Missing(p.lastWord) != "":
		p.fatalf(p.tok.Pos, "%s", Missing(p.lastWord))
	}
	p.fatalf(p.tok.Pos, "expected %s, found %s", what, p.tok.Token)
}

// fatalf reports an error that ends the statement or declaration.
func (p *Parser) fatalf(pos source.Pos, format string, args ...any) {
	if !p.stopped {
		p.pending = append(p.pending, problem{pos, fmt.Sprintf(format, args...)})
	}
	p.stopped = p.stopped || p.errors > source.MaxErrors
	p.abandon()
}

// stopf reports an error that ends the parse.
func (p *Parser) stopf(pos source.Pos, format string, args ...any) {
	defer func() { p.stopped = true }()
	p.fatalf(pos, format, args...)
}

func (p *Parser) abandon() {
	p.errors++
	panic(bailout{})
}

func (p *Parser) flush() {
	for _, e := range p.pending {
		p.config.Diags.Errorf(e.pos, "%s", e.text)
	}
	p.pending = nil
}

// try reports whether parse ran to its end.
func (*Parser) try(parse func()) (completed bool) {
	defer func() {
		if r := recover(); r != nil && r != (bailout{}) {
			panic(r)
		}
	}()
	parse()
	return true
}

// A progress is how many tokens have been consumed, and what they have left open.
type progress struct{ tokens, braces, parens int32 }

// list parses items up to and with a '}', and reports whether none had to be dropped.
func (p *Parser) list(where place, item func()) (whole bool) {
	return p.items(where, func() bool {
		if p.accept(pp.RBrace) {
			return false
		}
		item()
		return true
	})
}

// items calls item until it returns false.
func (p *Parser) items(where place, item func() bool) (whole bool) {
	var start progress
	scope, templateScope, depth, inAngles := p.scope, p.templateScope, p.depth, p.inAngles
	whole = true
	for !p.try(func() {
		for more := true; more && !p.stopped; more = item() {
			if start, p.lastWord, p.inHeader = p.progress, "", false; where == atGlobal {
				p.declared = p.declared[:0]
			}
		}
	}) {
		whole, p.scope, p.templateScope, p.depth, p.inAngles = false, scope, templateScope, depth, inAngles
		if !p.stopped {
			p.try(func() { p.skipItem(start, where) })
		}
		p.braces, p.parens = start.braces, start.parens
	}
	return whole && !p.stopped
}

// skipItem consumes the rest of the statement or declaration that began at start.
func (p *Parser) skipItem(start progress, where place) {
	if where == atGlobal {
		for _, name := range p.declared {
			p.Lose(name)
		}
	}
	inSync := p.inSync
	if p.inSync = false; where != inFunction && p.skipToStrayBrace() {
		p.stopped = start.braces > 0 // which list it would have closed is unknown
		return
	}
	if inSync {
		return
	}
	if p.braces > start.braces && !p.listCloses() {
		p.braces = start.braces
	}
	for before := pp.EOF; !p.is(pp.EOF); {
		kind, level := p.tok.Kind, p.braces == start.braces
		switch {
		case level && kind == pp.RBrace && start.braces > 0:
			return
		case level && where == inFunction && p.tokens > start.tokens && (p.atStatementKeyword() || kind == pp.LBrace && before == pp.RParen):
			return
		case kind == pp.Ident && where == atGlobal:
			p.Lose(p.tok.Text)
		}
		p.next()
		ended := kind == pp.Semicolon && (!p.inHeader || p.parens <= start.parens) || kind == pp.RBrace && !p.continuesAfterBrace()
		if before = kind; ended && p.braces <= start.braces {
			return
		}
	}
}

func (p *Parser) continuesAfterBrace() bool {
	if after := p.peek(1).Kind; p.is(pp.Ident) {
		return after == pp.Semicolon && !isReserved(p.tok.Text) || after == pp.Colon && !p.atStatementKeyword()
	}
	return p.is(pp.Comma) || p.is(pp.RParen)
}

func (p *Parser) atStatementKeyword() bool {
	switch p.tok.Text {
	case "if", "for", "while", "do", "switch", "return", "break", "continue", "discard", "case", "default":
		return p.is(pp.Ident)
	}
	return false
}

// listCloses reports whether the initializer or enum in which an error lies has its closing brace.
func (p *Parser) listCloses() bool {
	sawEnd := false
	for n := 0; p.peek(n).Kind != pp.EOF; n++ {
		p.spend()
		switch p.peek(n).Kind {
		case pp.Semicolon:
			sawEnd = true
		case pp.RBrace:
			return !sawEnd || p.peek(n+1).Kind == pp.Semicolon
		case pp.LBrace:
			if sawEnd {
				return false
			}
		}
	}
	return false
}

// skipToStrayBrace looks for a '}' that closes nothing. What stands before one is the rest of a body that ended too early.
func (p *Parser) skipToStrayBrace() bool {
	for n, open := 0, p.braces; !p.noStray; n++ {
		p.spend()
		switch p.peek(n).Kind {
		case pp.LBrace:
			open++
		case pp.RBrace:
			open--
		case pp.EOF:
			p.noStray = true
		}
		if open < 0 {
			for range n + 1 {
				p.Lose(p.tok.Text)
				p.next()
			}
			return true
		}
	}
	return false
}

// end consumes the semicolon that ends a statement or declaration.
func (p *Parser) end() source.Pos {
	if !p.is(pp.Semicolon) {
		p.inSync = !p.inHeader && p.is(pp.Ident) && p.peek(1).Kind == pp.Ident && p.startsLine()
	}
	return p.expect(pp.Semicolon)
}

func (p *Parser) startsLine() bool {
	files := p.config.Diags.Set
	return files.Line(p.tok.Pos) != files.Line(p.last)
}
