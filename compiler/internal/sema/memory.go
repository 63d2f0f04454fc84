package sema

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Memory holds the trees and symbols of one compilation. Reusing it for the
// next spares the garbage collector most of its work. The zero value is ready.
type Memory struct {
	nodes   ast.Slab[nodeCell]
	leaves  ast.Slab[ast.Node]
	args    ast.Slab[*ast.Node]
	values  ast.Slab[ast.Value]
	vars    ast.Slab[ast.Var]
	symbols ast.Slab[Symbol]

	funcs     ast.Slab[ast.Func]
	params    ast.Slab[*ast.Var]
	overloads ast.Slab[*ast.Func]
	structs   ast.Slab[structType]
	fields    ast.Slab[types.Field]
	layouts   ast.Slab[types.Layout]
	types     ast.Slab[types.Type]
	lengths   ast.Slab[types.Length]

	tables ast.Spares[nameTable]

	// FrontEnd is what a front end keeps of its own, or nil. It is reset with the rest.
	FrontEnd interface{ Reset() }
}

// A nodeCell is a node with room for as many operands as most have.
type nodeCell struct {
	node ast.Node
	args [2]*ast.Node
}

// Reset makes all of m free again. Nothing that was made in it may still be in use.
func (m *Memory) Reset() {
	m.nodes.Reset()
	m.leaves.Reset()
	m.args.Reset()
	m.values.Reset()
	m.vars.Reset()
	m.symbols.Reset()
	m.funcs.Reset()
	m.params.Reset()
	m.overloads.Reset()
	m.structs.Reset()
	m.fields.Reset()
	m.layouts.Reset()
	m.types.Reset()
	m.lengths.Reset()
	m.tables.Reset((*nameTable).reset)
	if m.FrontEnd != nil {
		m.FrontEnd.Reset()
	}
}

func (m *Memory) table() *nameTable { return m.tables.Take() }

// ensure returns *m, which is made if a Builder or Scopes was given none.
func ensure(m **Memory) *Memory {
	if *m == nil {
		*m = new(Memory)
	}
	return *m
}

func (b *Builder) memory() *Memory { return ensure(&b.Memory) }

// Func returns a copy of f.
func (b *Builder) Func(f ast.Func) *ast.Func {
	kept := b.memory().funcs.New()
	*kept = f
	return kept
}

// Params returns a copy of params that may serve as a function's Params.
func (b *Builder) Params(params []*ast.Var) []*ast.Var { return b.memory().params.Clone(params) }

// Funcs returns a copy of funcs that may serve as a symbol's Funcs.
func (b *Builder) Funcs(funcs []*ast.Func) []*ast.Func { return b.memory().overloads.Clone(funcs) }

type structType struct {
	typ    types.Type
	record types.Record
}

// Struct returns a new struct type with a copy of fields.
func (b *Builder) Struct(name string, pos source.Pos, fields []types.Field) *types.Type {
	s := b.memory().structs.New()
	s.record = types.Record{Name: name, Pos: pos, Fields: b.memory().fields.Clone(fields)}
	s.typ = *types.StructOf(&s.record)
	return &s.typ
}

// Type returns a copy of a type that was just made, which then need not be on the heap.
func (b *Builder) Type(t *types.Type) *types.Type {
	kept := b.memory().types.New()
	*kept = *t
	return kept
}

// Lists returns empty lists, with room for the body and the globals of a small shader.
func (b *Builder) Lists() ([]*ast.Node, []*ast.Var) {
	return b.memory().args.Make(8)[:0], b.memory().params.Make(16)[:0]
}

// EditLayout is [types.Qualifier.EditLayout], with the copy in b's memory.
func (b *Builder) EditLayout(q *types.Qualifier) *types.Layout {
	l := b.memory().layouts.New()
	*l = *q.Layout()
	q.SetLayout(l)
	return l
}

// Values returns room for n values.
func (b *Builder) Values(n int) []ast.Value { return b.memory().values.Make(n) }

// Lengths returns room for n parameters of a type.
func (b *Builder) Lengths(n int) []types.Length { return b.memory().lengths.Make(n) }

// CopyVar returns a copy of v that shares nothing that may change: not its value, its arrays or its members.
func (b *Builder) CopyVar(v *ast.Var) *ast.Var {
	own := b.memory().vars.New()
	*own = *v
	if own.Type = b.copyType(v.Type); v.Values != nil {
		own.Values = b.Memory.values.Clone(v.Values)
	}
	return own
}

func (b *Builder) copyType(t *types.Type) *types.Type {
	own := t
	switch {
	case t.IsArray():
		own = b.Type(t)
		own.Elem = b.copyType(t.Elem)
		own.Record = own.Elem.Record
	case t.Record != nil:
		own = b.Struct(t.Record.Name, t.Record.Pos, t.Record.Fields)
		own.Kind = t.Kind
		for i := range own.Record.Fields {
			f := &own.Record.Fields[i]
			f.Type = b.copyType(f.Type)
		}
	}
	return own
}
