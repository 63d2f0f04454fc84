package glsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// maxNesting bounds the depth of expressions, statements and declarations together.
const maxNesting = 2000

// A parser holds the state of one file's compilation.
type parser struct {
	opts  Options
	diags *source.Diagnostics

	// The language.
	version int
	profile ast.Profile
	stage   ast.Stage
	es      bool
	spirv   bool // the target is SPIR-V, for Vulkan or OpenGL
	vulkan  bool
	env     builtin.Env

	enabled   ext.Set // now
	warned    ext.Set // enabled by the behavior "warn"
	requested ext.Set // at any time

	source   *pp.Preprocessor
	keywords *keywordTable
	tok      token      // the current token, not yet consumed
	prev     source.Pos // of the last token consumed
	ahead    []token    // read by peek, from aheadAt on
	aheadAt  int
	nesting  int

	memory *memory
	b      sema.Builder
	scopes sema.Scopes
	unit   *ast.Unit
	fn     *ast.Func // the function being defined, or nil

	declState
	bodyState
	builtinState
	recovery
}

// A token is a preprocessed token whose Kind tells keywords from identifiers.
//
// Reading a token obeys the directives before it. So a construct is checked
// before its last token is consumed, or a following #extension would apply to it.
type token struct {
	pp.Token
	word *keyword // nil unless it is a keyword
}

var parenSteps = [256]int8{pp.LParen: 1, pp.RParen: -1, pp.LBracket: 1, pp.RBracket: -1}

// next consumes the current token and returns its position.
func (p *parser) next() source.Pos {
	p.prev, p.prevKind = p.tok.Pos, p.tok.Kind
	p.parens += int(parenSteps[p.tok.Kind])
	if len(p.ahead) == 0 {
		p.scan(&p.tok)
		return p.prev
	}
	p.tok = p.ahead[p.aheadAt]
	if p.aheadAt++; p.aheadAt == len(p.ahead) {
		p.ahead, p.aheadAt = p.ahead[:0], 0
	}
	return p.prev
}

// peek returns the token that lies n after the current one, for n from 1.
func (p *parser) peek(n int) *token {
	for len(p.ahead) < p.aheadAt+n {
		p.ahead = append(p.ahead, token{})
		p.scan(&p.ahead[len(p.ahead)-1])
	}
	return &p.ahead[p.aheadAt+n-1]
}

func (p *parser) scan(t *token) {
	p.source.Scan(&t.Token)
	t.word = nil
	switch {
	case t.Kind == pp.Ident:
		if word := p.keywords.find(t.Text); word != nil {
			p.classify(t, word)
		}
	case t.Suffix != pp.NoSuffix:
		p.checkSuffix(t)
	}
}

// accept consumes the current token if it is of that kind.
func (p *parser) accept(kind pp.Kind) bool {
	if p.tok.Kind != kind {
		return false
	}
	p.next()
	return true
}

// want reports a syntax error unless the current token is of that kind. It consumes nothing.
func (p *parser) want(kind pp.Kind) {
	if p.tok.Kind != kind && (kind != pp.Semicolon || !p.supplySemicolon("';'")) {
		p.expected(describeKind(kind))
	}
}

// expect consumes a token of that kind and returns its position.
func (p *parser) expect(kind pp.Kind) source.Pos {
	p.want(kind)
	return p.next()
}

// identifier consumes a name that is being declared.
func (p *parser) identifier() (string, source.Pos) {
	name := p.tok.Text
	p.want(pp.Ident)
	p.named = append(p.named, name)
	return name, p.next()
}

// enter counts one level of recursion, which leave undoes.
func (p *parser) enter() {
	if p.nesting++; p.nesting > maxNesting {
		p.fatalf(p.tok.Pos, "the code is nested too deeply: the limit is %d levels", maxNesting)
	}
}

func (p *parser) leave() { p.nesting-- }
