package lower

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file says what lowering is told of a declaration.

// A Declared is a type with all that a declaration says beside it.
type Declared struct {
	Name       string
	Pos        source.Pos
	Modifiers  Modifiers
	Type       *types.Type
	Qual       types.Qualifier // its storage is not yet decided
	Flavor     Flavor
	Role       Role
	Primitive  ast.Primitive // of a geometry shader's input
	Pack       types.MatrixOrder
	Ordered    bool  // by the rasterizer
	Width, Gap uint8 // of a bit-field, as in types.Field
	Shares     bool

	Register       Register
	counterBinding types.Number
	Requirements   []Attribute // of inline SPIR-V
}

// Modifiers are the keywords that decide where a variable lives.
type Modifiers uint16

const (
	ModStatic Modifiers = 1 << iota
	ModConst
	ModUniform
	ModGroupShared
	ModIn
	ModOut
	ModVertices
	ModIndices
	ModPrimitives
	ModPayload
)

func (d *Declared) Has(m Modifiers) bool { return d.Modifiers&m != 0 }

// defaultOrder is HLSL's column_major.
const defaultOrder = types.RowMajor

// NoteType notes a matrix that SPIR-V does not have.
func (p *Program) NoteType(t *types.Type) {
	p.NeedsLowering = p.NeedsLowering || isForeignMatrix(t.Base())
}

// Adopt gives d the type that a typedef or struct declared.
func (p *Program) Adopt(d, named *Declared) {
	d.Type, d.Role, d.Flavor, d.Ordered = named.Type, named.Role, named.Flavor, named.Ordered
	d.Modifiers |= named.Modifiers & ModConst
	d.Qual.Precision = named.Qual.Precision
	d.Qual.Flags |= named.Qual.Flags
	p.InheritLayout(&d.Qual, named.Qual.Layout())
}

// DeclaredAs returns the type of an expression as a declaration would give it.
func (p *Program) DeclaredAs(n *ast.Node) Declared {
	d := Declared{Pos: n.Pos, Type: n.Type, Flavor: FlavorOf(n)}
	if d.Flavor == LiteralFlavor {
		d.Flavor = Ordinary
	}
	switch t := n.Type.Base(); {
	case t.Kind == types.Block && p.SharedBlocks[t.Record] != nil:
		d.Role = p.SharedBlocks[t.Record].role
	case t.Kind == types.Struct && p.Records[t.Record] != nil:
		d.Type = n.Type.WithBase(p.Records[t.Record].Plain)
	case IsTexture(t):
		d.Role = Texture
		p.InheritLayout(&d.Qual, &types.Layout{Format: cmp.Or(n.Qual.Layout().Format, p.impliedFormat(t.Sampler))})
	}
	if n.Op == ast.OpSymbol && p.Streams[n.Var] != Plain {
		d.Role = p.Streams[n.Var]
	}
	return d
}

// InheritLayout gives q the order, packing and format of l, where it has none of its own.
func (p *Program) InheritLayout(q *types.Qualifier, l *types.Layout) {
	if l.Matrix == types.NoOrder && l.Packing == types.NoPacking && l.Format == types.NoFormat {
		return
	}
	own := *q.Layout()
	own.Matrix, own.Packing, own.Format = cmp.Or(own.Matrix, l.Matrix), cmp.Or(own.Packing, l.Packing), cmp.Or(own.Format, l.Format)
	p.setLayout(q, own)
}

// HoldsResource reports whether t is or contains a texture, a sampler or a buffer.
func HoldsResource(t *types.Type) bool { return t.ContainsOpaque() || t.ContainsKind(types.Block) }

// LacksLength reports whether a value holds an unsized array. What lies in a buffer is no part of the value.
func LacksLength(t *types.Type) bool {
	if t.IsArray() {
		return t.IsUnsized() || LacksLength(t.Elem)
	}
	return t.Kind == types.Struct && slices.ContainsFunc(t.Record.Fields, func(f types.Field) bool { return LacksLength(f.Type) })
}

// leavesIn is the number of values that a list needs to initialize t: its scalars, where a buffer is one.
func leavesIn(t *types.Type) int {
	if !t.ContainsKind(types.Block) {
		return t.Components()
	}
	if t.Kind == types.Block {
		return t.Elements()
	}
	n := 0
	for _, f := range t.Record.Fields {
		n += min(leavesIn(f.Type), maxElements+1)
	}
	return min(n, maxElements+1) * min(t.Elements(), maxElements+1)
}

// MaxSlot bounds registers, bindings, sets and locations.
const MaxSlot = 1<<24 - 1

// RegisterSize is the size in bytes of a constant register.
const RegisterSize = 16

func SetOffset(l *types.Layout, offset int) {
	l.Offset = types.Some(offset)
	l.Flags |= types.ExplicitOffset
}

// An Argument is what a template is given: a type, or a constant. The zero value is one that is not yet known.
type Argument struct {
	Declared
	Value *ast.Node
}

func (a *Argument) IsKnown() bool { return a.Type != nil || a.Value != nil }
