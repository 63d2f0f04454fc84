package hlsl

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
	role    role
	flavor  flavor
}

// A sharedBlock is the type of buffer objects. It is named after the first of
// them that the code uses, and has no name if a function takes one.
type sharedBlock struct {
	name           string
	used, nameless bool
	role           role
	qual           types.Qualifier
	element        declared
}

// sharedBlock returns the block type for key, and whether it is new and so has no members.
func (p *program) sharedBlock(key blockKey, d, element *declared, q types.Qualifier) (*types.Type, bool) {
	if t := p.blockTypes[key]; t != nil {
		return t, false
	}
	t := types.BlockOf(&types.Record{Pos: d.pos})
	put(&p.blockTypes, key, t)
	put(&p.sharedBlocks, t.Record, &sharedBlock{role: d.role, qual: q, element: *element})
	return t, true
}

// makeConstantBuffer makes d a ConstantBuffer or TextureBuffer of the content.
func (p *program) makeConstantBuffer(d, content *declared) {
	if !content.typ.IsRecord() || content.typ.Kind != types.Struct {
		p.fatalf(content.pos, "a ConstantBuffer or TextureBuffer holds a struct, not %s", TypeName(content.typ))
	}
	p.requireComplete(content)
	d.typ = p.constantBufferType(d, content.typ)
}

func (p *program) constantBufferType(d *declared, content *types.Type) *types.Type {
	q := p.blockQualifier(d)
	l := q.Layout()
	t, isNew := p.sharedBlock(blockKey{record: content.Record, order: l.Matrix, role: d.role, packing: l.Packing, layout: l.Flags}, d, &declared{typ: content}, q)
	if isNew {
		p.fillBlock(t.Record, p.membersOf(content), q)
		if l.Has(types.PushConstant) {
			p.fixOffsets(t.Record, l)
		}
		put(&p.contents, t.Record, content)
	}
	return t
}

// dataField is the name of the one member of a structured or byte-address buffer.
const dataField = "@data"

// makeBuffer makes d a structured or byte-address buffer of the elements.
func (p *program) makeBuffer(d, element *declared) {
	if element.typ.Kind == types.Block {
		p.fatalf(element.pos, "a buffer cannot hold another")
	}
	if element.typ.ContainsUnsized() && !p.rules.verbatim {
		p.errorf(element.pos, "the arrays within the elements of a buffer need a length")
	}
	p.inheritLayout(&d.qual, element.qual.Layout())
	q := p.blockQualifier(d)
	if p.rules.ownTypes { // the variable says it, and the type stays one
		q.Flags &^= types.Coherent | types.Volatile
	}
	l := q.Layout()
	key := blockKey{record: element.typ.Record, mangled: string(element.typ.AppendMangled(nil)), order: l.Matrix, packing: l.Packing, flags: q.Flags}
	if p.rules.ownTypes {
		key.flavor = element.flavor
	}
	if key.role = d.role; d.role == consumeBuffer {
		key.role = appendBuffer
	}
	t, isNew := p.sharedBlock(key, d, element, q)
	if d.typ = t; isNew {
		data := declared{name: dataField, pos: element.pos, flavor: element.flavor, typ: types.ArrayOf(element.typ, types.Length{})}
		t.Record.Fields = []types.Field{p.blockField(&data, q)}
		p.checkBlockSize(t.Record)
	}
}

// isBuffer reports whether t is a structured or byte-address buffer.
func isBuffer(t *types.Type) bool {
	return t.Kind == types.Block && t.IsRecord() && len(t.Record.Fields) == 1 && t.Record.Fields[0].Name == dataField
}

// nameBlock offers the name of a variable to its block type.
func (p *program) nameBlock(v *ast.Var, used bool) {
	if b := p.sharedBlocks[v.Type.Record]; b != nil && !b.used && (used || b.name == "") {
		b.name, b.used = v.Name, used
	}
}

func (p *program) finishBlockNames() {
	for r, b := range p.sharedBlocks {
		if !b.nameless {
			r.Name = b.name
		}
	}
}

func (p *program) roleOf(t *types.Type) role {
	if b := p.sharedBlocks[t.Record]; b != nil {
		return b.role
	}
	return plain
}

func (p *program) qualifierOfBlock(r *types.Record) types.Qualifier { return p.sharedBlocks[r].qual }

// noteValue notes a type that a variable, a member or a result has. Lowering makes a buffer there a pointer.
func (p *program) noteValue(t *types.Type) {
	p.needsLowering = p.needsLowering || t.Kind == types.Block
}
