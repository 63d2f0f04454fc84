package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A program holds all the state of checking one file.
type program struct {
	state
	scratch
}

// A state is the part of a program that starts from zero.
type state struct {
	opts       Options
	rules      rules
	diags      *source.Diagnostics
	directives directives
	unit       *ast.Unit
	b          sema.Builder

	spent
	names
	context
	templates
	flavors

	scattered     map[*ast.Node][]*ast.Node // the components that a matrix swizzle was made of
	objectUses    map[*ast.Func]*objectUse
	effects       map[*ast.Func]bool // what hasSideEffect has found
	demands       []demand
	lastLayout    *types.Layout
	hasPrecise    bool
	needsLowering bool // some type is one that SPIR-V does not have
	resources
	stageInterface
}

// A context is where the code being checked stands. An instance of a template is checked in another.
type context struct {
	namespace *namespace
	fn        *body // nil outside any function
	baseDepth int   // the local scopes up to this one belong to another context
}

// A bailout unwinds the checker after an error that it cannot go on from.
type bailout struct{}

// try reports whether check ran to its end.
func (p *program) try(check func()) (completed bool) {
	defer func() {
		if r := recover(); r != nil && r != (bailout{}) {
			panic(r)
		}
	}()
	check()
	return true
}

// fatalf reports an error that ends the checking.
func (p *program) fatalf(pos source.Pos, format string, args ...any) {
	p.report(pos, format, args...)
	panic(bailout{})
}

// errorf reports an error, and returns an operand that silences its consequences.
func (p *program) errorf(pos source.Pos, format string, args ...any) *ast.Node {
	p.report(pos, format, args...)
	return p.b.Invalid(pos)
}

// report adds an error, with the uses that led to it if it lies in a template.
func (p *program) report(pos source.Pos, format string, args ...any) *source.Diagnostic {
	const maxNotes = 4
	if pos == source.NoPos && p.entry != nil { // in the code that wraps it
		pos = p.entry.Pos
	}
	d := p.diags.Errorf(pos, format, args...)
	for i := len(p.underWay) - 1; i >= max(len(p.underWay)-maxNotes, 0); i-- {
		d.Notef(p.underWay[i].pos, "in '%s', which is used here", p.underWay[i].name)
	}
	return d
}
