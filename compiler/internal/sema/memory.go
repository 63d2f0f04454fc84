package sema

import "github.com/go-shadergen/shadergen/compiler/internal/ast"

// A Memory holds the trees and symbols of one compilation. Reusing it for the
// next spares the garbage collector most of its work. The zero value is ready.
type Memory struct {
	nodes   ast.Slab[ast.Node]
	args    ast.Slab[*ast.Node]
	values  ast.Slab[ast.Value]
	vars    ast.Slab[ast.Var]
	symbols ast.Slab[Symbol]

	tables     []*nameTable // the first tablesUsed of them belong to a Scopes
	tablesUsed int
}

// Reset makes all of m free again. Nothing that was made in it may still be in use.
func (m *Memory) Reset() {
	m.nodes.Reset()
	m.args.Reset()
	m.values.Reset()
	m.vars.Reset()
	m.symbols.Reset()
	for i := range m.tablesUsed {
		m.tables[i].reset()
	}
	m.tablesUsed = 0
}

func (m *Memory) table() *nameTable {
	if m.tablesUsed == len(m.tables) {
		m.tables = append(m.tables, new(nameTable))
	}
	m.tablesUsed++
	return m.tables[m.tablesUsed-1]
}

// ensure returns *m, which is made if a Builder or Scopes was given none.
func ensure(m **Memory) *Memory {
	if *m == nil {
		*m = new(Memory)
	}
	return *m
}

func (b *Builder) memory() *Memory { return ensure(&b.Memory) }
