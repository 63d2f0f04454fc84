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

	extensionRoom [4]string // for the unit's Extensions

	tokenState
	nesting int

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
	if p.tok.Kind != kind {
		p.missing(kind)
	}
}

func (p *parser) missing(kind pp.Kind) {
	if kind != pp.Semicolon || !p.supplySemicolon("';'") {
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
	name := p.text()
	p.want(pp.Ident)
	p.named = append(p.named, name)
	return name, p.next()
}

// enter counts one level of recursion, which leave undoes.
func (p *parser) enter() {
	if p.nesting++; p.nesting > maxNesting {
		p.tooDeep()
	}
}

func (p *parser) tooDeep() {
	p.fatalf(p.tok.Pos, "the code is nested too deeply: the limit is %d levels", maxNesting)
}

func (p *parser) leave() { p.nesting-- }
