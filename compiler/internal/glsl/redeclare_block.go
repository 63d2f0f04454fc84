package glsl

// This file holds the redeclaration of built-in blocks.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var redeclarableBlocks = []string{
	"gl_PerVertex", "gl_PerFragment", "gl_MeshPerVertexNV", "gl_MeshPerPrimitiveNV", "gl_MeshPerVertexEXT", "gl_MeshPerPrimitiveEXT",
}

// redeclareBlock narrows a built-in block to the members that b lists.
func (p *parser) redeclareBlock(b *block) {
	sym := p.blockToRedeclare(b)
	if sym == nil {
		return
	}
	v := sym.Var
	p.inheritOutputDefaults(&b.qual)
	p.assignXfbOffsets(b)
	for i := range b.Fields {
		if f := &b.Fields[i]; v.Type.Record.Index(f.Name) < 0 {
			p.errorf(b.pos, "%s has no member '%s'", b.Name, f.Name)
		}
	}
	p.keepMembers(b, v)
	switch t := v.Type; {
	case t.Rank() != b.typ.Rank() || t.IsSized() && b.typ.IsSized() && t.Len.N != b.typ.Len.N:
		p.errorf(b.pos, "a redeclaration cannot change the array dimensions of %s", b.Name)
	case t.IsUnsized():
		t.Len = b.typ.Len
	}
	if b.qual.Layout().Has(types.Passthrough) {
		v.Qual.EditLayout().Flags |= types.Passthrough
	}
	v.Pos = b.pos
	p.adopt(sym)
	p.fitArrayedIO(b.pos, v)
	p.unit.Globals = append(p.unit.Globals, v)
}

// keepMembers leaves the built-in block v the members that b lists. Without an
// instance name the others stay, hidden, since their symbols hold their indices.
func (p *parser) keepMembers(b *block, v *ast.Var) {
	kept := make([]types.Field, 0, len(v.Type.Record.Fields))
	for _, f := range v.Type.Record.Fields {
		i := b.Index(f.Name)
		if f.Hidden = i < 0; !f.Hidden {
			p.redeclareMember(b, &f, &b.Fields[i])
			if l := f.Qual.Layout(); l.XfbOffset.IsSet() {
				v.Qual.EditLayout().XfbBuffer = l.XfbBuffer
			}
		}
		if stream := b.qual.Layout().Stream; p.vulkan && stream.IsSet() {
			p.b.EditLayout(&v.Qual).Stream, p.b.EditLayout(&f.Qual).Stream = stream, stream
		}
		if !f.Hidden || v.Anonymous {
			kept = append(kept, f)
		}
	}
	if len(kept) > 0 {
		v.Type.Record.Fields = kept
	}
}

func (p *parser) blockToRedeclare(b *block) *sema.Symbol {
	g := ioBlockGate
	g.desktop = 410
	p.require(b.pos, "a redeclaration of a built-in block", g)
	name := b.instance
	if name == "" {
		name = b.Fields[0].Name
	}
	switch sym := p.lookup(name); {
	case !slices.Contains(redeclarableBlocks, b.Name):
		p.errorf(b.pos, "'%s' is not a built-in block, and names that start with gl_ are reserved", b.Name)
	case sym == nil || sym.Var == nil || !sym.Var.Predeclared || sym.Var.Type.Kind != types.Block:
		p.errorf(b.pos, "this stage has no block %s with an instance or a member named '%s'", b.Name, name)
	case sym.Var.Qual.Storage != b.qual.Storage && !b.qual.Layout().Has(types.Passthrough):
		p.errorf(b.pos, "'%s' belongs to the block %s that is '%s', not '%s'", name, b.Name, sym.Var.Qual.Storage, b.qual.Storage)
	case sym.Depth != sema.BuiltInDepth:
		p.errorf(b.pos, "%s can be redeclared only once, and before it is used", b.Name)
	default:
		return sym
	}
	return nil
}

// redeclareMember applies to the built-in member f what its redeclaration may change.
func (p *parser) redeclareMember(b *block, f, given *types.Field) {
	q, l, blockLayout := given.Qual, given.Qual.Layout(), b.qual.Layout()
	if q.Has(types.PerView) {
		p.checkViewDimension(given.Pos, given.Type, true)
	}
	switch {
	case !types.Identical(f.Type.Base(), given.Type.Base()) || f.Type.Rank() != given.Type.Rank(),
		f.Type.IsSized() && f.Type.Len.N != given.Type.Len.N:
		p.errorf(given.Pos, "%s is of type %s, and a redeclaration cannot change that", f.Name, f.Type)
	case f.Type.IsArray():
		p.checkBuiltInLength(b.pos, f.Name, f.Qual.BuiltIn, given.Type.Len.N)
		f.Type = given.Type
	}
	others := *l
	others.XfbBuffer, others.XfbOffset, others.XfbStride = types.Number{}, types.Number{}, types.Number{}
	p.rule(given.Pos, (f.Qual.Flags^q.Flags)&(types.PerView|types.PerPrimitive) != 0, "a redeclaration cannot add or drop perviewNV or perprimitive")
	p.rule(given.Pos, q.Has(types.MemoryFlags), "a redeclaration cannot add a memory qualifier to a built-in member")
	p.rule(given.Pos, others.IsPresent(), "the only layout qualifiers of a built-in member are those of transform feedback")
	p.rule(given.Pos, l.XfbBuffer.IsSet() && l.XfbBuffer != blockLayout.XfbBuffer, "a member cannot have another xfb_buffer than its block")
	const changeable = types.Centroid | types.Sample | types.Invariant | types.Precise | types.InterpolationFlags
	f.Qual.Flags = f.Qual.Flags&^changeable | q.Flags&changeable
	if l.HasXfb() {
		own := f.Qual.EditLayout()
		own.XfbBuffer, own.XfbOffset, own.XfbStride = l.XfbBuffer, l.XfbOffset, l.XfbStride
		if l.XfbOffset.IsSet() {
			own.XfbBuffer = blockLayout.XfbBuffer
		}
		p.checkLayout(b.pos, f.Type, f.Qual)
	}
}
