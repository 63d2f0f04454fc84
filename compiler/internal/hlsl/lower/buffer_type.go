package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file makes the block types of buffer objects, such as ConstantBuffer<T> and StructuredBuffer<T>.

// A blockKey says which buffer objects share one block type.
type blockKey struct {
	record  *types.Record
	mangled string
	order   types.MatrixOrder
	flags   types.Flags
	packing types.Packing
	layout  types.LayoutFlags
	role    Role
	flavor  Flavor
}

// A sharedBlock is the type of buffer objects. It is named after the first of
// them that the code uses, and has no name if a function takes one.
type sharedBlock struct {
	name           string
	used, nameless bool
	role           Role
	qual           types.Qualifier
	Element        Declared
}

// sharedBlock returns the block type for key, and whether it is new and so has no members.
func (p *Program) sharedBlock(key blockKey, d, element *Declared, q types.Qualifier) (*types.Type, bool) {
	if t := p.blockTypes[key]; t != nil {
		return t, false
	}
	t := types.BlockOf(&types.Record{Pos: d.Pos})
	Put(&p.blockTypes, key, t)
	Put(&p.SharedBlocks, t.Record, &sharedBlock{role: d.Role, qual: q, Element: *element})
	return t, true
}

// MakeConstantBuffer makes d a ConstantBuffer or TextureBuffer of the content.
func (p *Program) MakeConstantBuffer(d, content *Declared) {
	if !content.Type.IsRecord() || content.Type.Kind != types.Struct {
		p.Fatalf(content.Pos, "a ConstantBuffer or TextureBuffer holds a struct, not %s", TypeName(content.Type))
	}
	p.RequireComplete(content)
	d.Type = p.constantBufferType(d, content.Type)
}

func (p *Program) constantBufferType(d *Declared, content *types.Type) *types.Type {
	q := p.blockQualifier(d)
	l := q.Layout()
	t, isNew := p.sharedBlock(blockKey{record: content.Record, order: l.Matrix, role: d.Role, packing: l.Packing, layout: l.Flags}, d, &Declared{Type: content}, q)
	if isNew {
		p.fillBlock(t.Record, p.membersOf(content), q)
		if l.Has(types.PushConstant) {
			p.fixOffsets(t.Record, l)
		}
		Put(&p.Contents, t.Record, content)
	}
	return t
}

// dataField is the name of the one member of a structured or byte-address buffer.
const dataField = "@data"

// MakeBuffer makes d a structured or byte-address buffer of the elements.
func (p *Program) MakeBuffer(d, element *Declared) {
	if element.Type.Kind == types.Block {
		p.Fatalf(element.Pos, "a buffer cannot hold another")
	}
	if element.Type.ContainsUnsized() && p.legalizes() {
		p.Errorf(element.Pos, "the arrays within the elements of a buffer need a length")
	}
	p.InheritLayout(&d.Qual, element.Qual.Layout())
	q := p.blockQualifier(d)
	if p.Rules.OwnTypes { // the variable says it, and the type stays one
		q.Flags &^= types.Coherent | types.Volatile
	}
	l := q.Layout()
	key := blockKey{record: element.Type.Record, mangled: string(element.Type.AppendMangled(nil)), order: l.Matrix, packing: l.Packing, flags: q.Flags}
	if p.Rules.OwnTypes {
		key.flavor = element.Flavor
	}
	if key.role = d.Role; d.Role == consumeBuffer && !p.Rules.Strict {
		key.role = appendBuffer
	}
	t, isNew := p.sharedBlock(key, d, element, q)
	if d.Type = t; isNew {
		data := Declared{Name: dataField, Pos: element.Pos, Flavor: element.Flavor, Type: types.ArrayOf(element.Type, types.Length{})}
		t.Record.Fields = []types.Field{p.blockField(&data, q)}
		p.checkBlockSize(t.Record)
	}
}

// IsBuffer reports whether t is a structured or byte-address buffer.
func IsBuffer(t *types.Type) bool {
	return t.Kind == types.Block && t.IsRecord() && len(t.Record.Fields) == 1 && t.Record.Fields[0].Name == dataField
}

// nameBlock offers the name of a variable to its block type.
func (p *Program) nameBlock(v *ast.Var, used bool) {
	if b := p.SharedBlocks[v.Type.Record]; b != nil && !b.used && (used || b.name == "") {
		b.name, b.used = v.Name, used
	}
}

func (p *Program) finishBlockNames() {
	for r, b := range p.SharedBlocks {
		if !b.nameless {
			r.Name = b.name
		}
	}
}

func (p *Program) roleOf(t *types.Type) Role {
	if b := p.SharedBlocks[t.Record]; b != nil {
		return b.role
	}
	return Plain
}

func (p *Program) qualifierOfBlock(r *types.Record) types.Qualifier { return p.SharedBlocks[r].qual }

// NoteValue notes a type that a variable, a member or a result has. Lowering makes a buffer there a pointer.
func (p *Program) NoteValue(t *types.Type) {
	if t.Kind == types.Block {
		p.NeedsLowering, p.hasHandles = true, true
	}
}
