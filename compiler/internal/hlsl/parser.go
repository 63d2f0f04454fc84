package hlsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A parser holds all the state of one compilation.
type parser struct {
	state
	scratch
}

// A state is the part of a parser that starts from zero.
type state struct {
	opts  Options
	diags *source.Diagnostics
	unit  *ast.Unit
	b     sema.Builder

	source     *pp.Preprocessor
	directives directives
	at         int // of tok in window
	tok        *token
	depth      int
	expanded   int
	weight     int

	pendingBodies int // methods that were skipped, and wait in window

	names
	fn *body // the function being parsed, or nil

	scattered     map[*ast.Node][]*ast.Node // the components that a matrix swizzle was made of
	changesObject map[*ast.Func]bool        // what mayChangeObject has found
	demands       []demand
	lastLayout    *types.Layout
	hasPrecise    bool
	resources
	stageInterface
}

// A token also knows which #pragma pack_matrix it stands under.
type token struct {
	pp.Token
	pack types.MatrixOrder
}

// A bailout unwinds the parser after a syntax error.
type bailout struct{}

func (p *parser) run(parse func()) {
	defer func() {
		if r := recover(); r != nil && r != (bailout{}) {
			panic(r)
		}
	}()
	p.seek(0)
	parse()
}

// peek returns the token n places after the current one.
func (p *parser) peek(n int) *token {
	if p.at+n >= len(p.window) {
		p.fill(p.at + n)
	}
	return &p.window[p.at+n]
}

// fill reads tokens up to an index of the window.
func (p *parser) fill(last int) {
	for i := len(p.window); i <= last; i++ {
		p.window = slices.Grow(p.window, 1)[:i+1]
		t := &p.window[i]
		p.source.Scan(&t.Token)
		t.pack = p.directives.pack
	}
}

func (p *parser) seek(at int) {
	p.at = at
	p.tok = p.peek(0)
}

// next consumes the current token and returns its position.
func (p *parser) next() source.Pos {
	pos := p.tok.Pos
	if p.at++; p.at == len(p.window) {
		p.fill(p.at)
	}
	p.tok = &p.window[p.at]
	return pos
}

// forget drops the tokens that have been consumed, unless the parser will go back to them.
func (p *parser) forget() {
	const enough = 64 // to be worth the move
	if p.pendingBodies > 0 || p.at < enough {
		return
	}
	p.window, p.at = append(p.window[:0], p.window[p.at:]...), 0
	p.tok = &p.window[0]
}

func (p *parser) is(kind pp.Kind) bool { return p.tok.Kind == kind }

func (p *parser) isWord(word string) bool { return p.tok.Kind == pp.Ident && p.tok.Text == word }

func (p *parser) accept(kind pp.Kind) bool {
	found := p.is(kind)
	if found {
		p.next()
	}
	return found
}

func (p *parser) acceptWord(word string) bool {
	found := p.isWord(word)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(kind pp.Kind) source.Pos {
	if !p.is(kind) {
		p.expected("'" + kind.String() + "'")
	}
	return p.next()
}

// closeAngle consumes a '>', which may be the first half of a '>>'.
func (p *parser) closeAngle() {
	if p.is(pp.Shr) {
		p.tok.Kind = pp.Greater
		return
	}
	p.expect(pp.Greater)
}

// identifier consumes a name that is not reserved.
func (p *parser) identifier() (string, source.Pos) {
	name := p.tok.Text
	if !p.is(pp.Ident) || isReserved(name) {
		p.expected("a name")
	}
	return name, p.next()
}

// skipBraces consumes a '{' and everything up to its '}'.
func (p *parser) skipBraces() {
	p.expect(pp.LBrace)
	for open := 1; open > 0; p.next() {
		switch p.tok.Kind {
		case pp.LBrace:
			open++
		case pp.RBrace:
			open--
		case pp.EOF:
			p.expected("'}'")
		}
	}
}

func (p *parser) expected(what string) {
	if p.is(pp.EOF) && p.source.Stopped() {
		panic(bailout{})
	}
	p.fatalf(p.tok.Pos, "expected %s, found %s", what, p.tok.Token)
}

// fatalf reports an error that ends the parse.
func (p *parser) fatalf(pos source.Pos, format string, args ...any) {
	p.diags.Errorf(pos, format, args...)
	panic(bailout{})
}

// errorf reports an error, and returns an operand that silences its consequences.
func (p *parser) errorf(pos source.Pos, format string, args ...any) *ast.Node {
	p.diags.Errorf(pos, format, args...)
	return p.b.Invalid(pos)
}

func isReserved(word string) bool {
	switch word {
	case "break", "case", "cbuffer", "class", "column_major", "const", "continue", "default", "discard", "do", "else",
		"extern", "false", "for", "groupshared", "if", "in", "inline", "inout", "namespace", "nointerpolation", "out",
		"return", "row_major", "static", "struct", "switch", "tbuffer", "true", "typedef", "uniform", "void", "volatile",
		"while":
		return true
	}
	return false
}
