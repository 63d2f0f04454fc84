package glsl

// This file reports errors and warnings.

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// endOfParse is the panic that unwinds the parser at a limit, or where the file ends too early.
type endOfParse struct{}

// expected reports that the current token is not the thing described, and abandons the construct.
func (p *parser) expected(what string) {
	p.reportExpected(what)
	p.abandon()
}

func (p *parser) reportExpected(what string) {
	reported := p.tok.Kind == pp.EOF && p.source.Stopped() || p.tok.Kind == kwReserved // when it was read
	if reported || p.onOneLine(p.unsureLine, p.tok.Pos) || p.tok.Kind == pp.EOF && p.fn != nil && p.syntaxErrors > p.errorsBefore {
		return
	}
	found := p.token().String()
	if p.atKeyword() {
		found = "the keyword " + found
	}
	d := p.errorf(p.tok.Pos, "expected %s, found %s", what, found)
	if strings.HasSuffix(what, "';'") && p.startsLine() {
		d.Notef(p.prev, "a semicolon may be missing after this")
	}
	if p.tok.Kind == pp.Ident {
		p.explainKeyword(d, p.text())
	}
}

// fatalf reports an error and ends the parse.
func (p *parser) fatalf(pos source.Pos, format string, args ...any) {
	p.errorf(pos, format, args...)
	panic(endOfParse{})
}

func (p *parser) errorf(pos source.Pos, format string, args ...any) *source.Diagnostic {
	return p.diags.Errorf(pos, format, args...)
}

func (p *parser) warnf(pos source.Pos, format string, args ...any) *source.Diagnostic {
	return p.diags.Warnf(pos, format, args...)
}

// refuse reports an error and returns an invalid operand.
func (p *parser) refuse(pos source.Pos, format string, args ...any) *ast.Node {
	p.errorf(pos, format, args...)
	return p.b.Invalid(pos)
}

// rule reports the message of a rule, if it is broken.
func (p *parser) rule(pos source.Pos, broken bool, message string) {
	if broken {
		p.report(pos, message)
	}
}

// report stays a call, so that each rule is inlined as no more than a test.
//
//go:noinline
func (p *parser) report(pos source.Pos, message string) { p.errorf(pos, "%s", message) }

// quote returns a name as messages show it.
func quote(name string) string { return "'" + name + "'" }

// alternatives joins words as in "a, b or c".
func alternatives(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// describeOperand names the variable or member that n is part of.
func describeOperand(n *ast.Node) string {
	for ; n.Op.IsAccess(); n = n.Args[0] {
		if n.Op == ast.OpMember {
			return quote(n.Field().Name)
		}
	}
	if n.Op == ast.OpSymbol {
		return quote(n.Var.Name)
	}
	return "the value"
}
