package codegen

// This file gives each instruction its lexical scope and its line.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A debugScope is a function, or a block within one.
type debugScope struct {
	id    id // 0 until an instruction needs it
	start source.Pos
	outer *debugScope
}

// scoped translates a branch or the body of a loop, which is a scope even without braces.
func (g *generator) scoped(n, owner *ast.Node) {
	if g.info == nil || n == nil {
		g.statement(n)
		return
	}
	start := g.startOf(n)
	if g.unit.Files.Precedes(owner.Pos, start) { // a declaration without a value may lie between
		start = owner.Pos
	}
	defer g.enterScope(start)()
	g.access(n)
}

func (g *generator) enterScope(start source.Pos) (leave func()) {
	f := g.fn
	f.scope = &debugScope{start: start, outer: f.scope}
	return func() { f.scope = f.scope.outer }
}

// describedStatement translates a statement, in a scope of its own if it has one.
func (g *generator) describedStatement(n *ast.Node) {
	if opensScope(n) {
		defer g.enterScope(g.startOf(n))()
	}
	g.access(n)
}

// opensScope reports whether n is a switch, or a block or for statement that may declare something.
// A declaration is a sequence too, but of assignments alone.
func opensScope(n *ast.Node) bool {
	if n.Op != ast.OpSequence {
		return n.Op == ast.OpSwitch
	}
	for _, s := range n.Args {
		if s != nil && s.Op == ast.OpSequence {
			return true
		}
	}
	return false
}

// startOf returns the earliest position of n's first operand, and of the first operand of that.
func (g *generator) startOf(n *ast.Node) source.Pos {
	start := n.Pos
	for len(n.Args) > 0 && n.Args[0] != nil {
		if n = n.Args[0]; start == source.NoPos || g.unit.Files.Precedes(n.Pos, start) {
			start = n.Pos
		}
	}
	return start
}

func (g *generator) scopeID(s *debugScope) id {
	if s.id == 0 {
		at := g.debugPlaceOf(s.start)
		s.id = g.describeAnew(spirv.DebugInfoDebugLexicalBlock, at.source, at.line, g.uintConst(0), g.scopeID(s.outer))
	}
	return s.id
}

// noteDebugPlace states the scope and the line of what follows, unless the block has just stated them.
func (g *generator) noteDebugPlace() {
	f, scope := g.fn, g.scopeID(g.fn.scope)
	if f.stated.label != f.label() || f.stated.scope != scope {
		f.code = g.appendDebug(f.code, spirv.DebugInfoDebugScope, scope)
		f.stated = statedPlace{label: f.label(), scope: scope}
	}
	if g.pos == source.NoPos {
		return
	}
	if at := g.debugPlaceOf(g.pos); at != f.stated.debugPlace {
		f.code, f.stated.debugPlace = g.appendDebugLine(f.code, at), at
	}
}

// A statedPlace is the scope and line that are in force in a block.
type statedPlace struct {
	label, scope id
	debugPlace
}

func (g *generator) appendPlace(code []uint32, scope id, at debugPlace) []uint32 {
	return g.appendDebugLine(g.appendDebug(code, spirv.DebugInfoDebugScope, scope), at)
}

func (g *generator) appendDebugLine(code []uint32, at debugPlace) []uint32 {
	return g.appendDebug(code, spirv.DebugInfoDebugLine, at.source, at.line, at.line, g.uintConst(0), g.uintConst(0))
}
