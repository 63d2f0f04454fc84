package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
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
}

// A sharedBlock is the type of buffer objects. It is named after the first of
// them that the code uses, and has no name if a function takes one.
type sharedBlock struct {
	name           string
	used, nameless bool
}

// sharedBlock returns the block type for key, and whether it is new and so has no members.
func (p *parser) sharedBlock(key blockKey, pos source.Pos) (*types.Type, bool) {
	if t := p.blockTypes[key]; t != nil {
		return t, false
	}
	t := types.BlockOf(&types.Record{Pos: pos})
	put(&p.blockTypes, key, t)
	put(&p.sharedBlocks, t.Record, &sharedBlock{})
	return t, true
}

// makeConstantBuffer makes d a ConstantBuffer or TextureBuffer of the content.
func (p *parser) makeConstantBuffer(d, content *declared) {
	if !content.typ.IsRecord() || content.typ.Kind != types.Struct {
		p.fatalf(content.pos, "a ConstantBuffer or TextureBuffer holds a struct, not %s", TypeName(content.typ))
	}
	p.requireComplete(content)
	d.typ = p.constantBufferType(d, content.typ)
}

func (p *parser) constantBufferType(d *declared, content *types.Type) *types.Type {
	q := p.blockQualifier(d)
	l := q.Layout()
	t, isNew := p.sharedBlock(blockKey{record: content.Record, order: l.Matrix, role: d.role, packing: l.Packing, layout: l.Flags}, d.pos)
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
func (p *parser) makeBuffer(d, element *declared) {
	if element.typ.Kind == types.Block {
		p.fatalf(element.pos, "a buffer cannot hold another")
	}
	if element.typ.ContainsUnsized() && !p.opts.Unlegalized {
		p.errorf(element.pos, "the arrays within the elements of a buffer need a length")
	}
	p.inheritLayout(&d.qual, element.qual.Layout())
	q := p.blockQualifier(d)
	l := q.Layout()
	key := blockKey{record: element.typ.Record, mangled: string(element.typ.AppendMangled(nil)), order: l.Matrix, packing: l.Packing, flags: q.Flags}
	if key.role = d.role; d.role == consumeBuffer {
		key.role = appendBuffer
	}
	t, isNew := p.sharedBlock(key, d.pos)
	if d.typ = t; isNew {
		data := declared{name: dataField, pos: element.pos, typ: types.ArrayOf(element.typ, types.Length{})}
		t.Record.Fields = []types.Field{p.blockField(&data, q)}
		p.checkBlockSize(t.Record)
	}
}

// isBuffer reports whether t is a structured or byte-address buffer.
func isBuffer(t *types.Type) bool {
	return t.Kind == types.Block && t.IsRecord() && len(t.Record.Fields) == 1 && t.Record.Fields[0].Name == dataField
}

// nameBlock offers the name of a variable to its block type.
func (p *parser) nameBlock(v *ast.Var, used bool) {
	if b := p.sharedBlocks[v.Type.Record]; b != nil && !b.used && (used || b.name == "") {
		b.name, b.used = v.Name, used
	}
}

func (p *parser) finishBlockNames() {
	for r, b := range p.sharedBlocks {
		if !b.nameless {
			r.Name = b.name
		}
	}
}
