package glsl

// This file hands a block's layout down to its members, and places them.

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// maxBlockSize is the most that an offset in SPIR-V can reach.
const maxBlockSize int64 = math.MaxUint32

var memberLocationGate = since(320, 440, ext.ARB_enhanced_layouts, ext.EXT_shader_io_blocks, ext.OES_shader_io_blocks)

func (p *parser) layOutBlock(b *block) {
	own := p.b.EditLayout(&b.qual)
	if own.Packing == types.NoPacking && (own.Has(types.PushConstant|types.ShaderRecord) || b.qual.Has(types.PerTask)) {
		own.Packing = types.Std430
	}
	stated := choose(own.Has(types.HeapBlock), types.NoPacking, own.Packing)
	handed := p.b.EditLayout(&types.Qualifier{})
	if defaults := p.defaults.of(b.qual.Storage); defaults != nil {
		*handed = *defaults
	}
	inheritLayout(handed, own)
	if own.Align.IsSet() && !handed.Packing.IsExplicit() {
		p.errorf(b.pos, "align needs the packing std140, std430 or scalar")
		handed.Align = types.Number{}
	}
	inheritLayout(own, handed)

	for i := range b.Fields {
		p.inheritMemberLayout(&b.Fields[i], handed)
	}
	p.assignLocations(b)
	p.assignXfbOffsets(b)
	if hasMemoryLayout(b.qual) && own.Packing.IsExplicit() && (!own.Has(types.HeapBlock) || !b.typ.Contains((*types.Type).IsDescriptor)) {
		p.assignOffsets(b, stated.IsExplicit())
	}
	for i := range b.Fields {
		f := &b.Fields[i]
		if f.Qual.Has(types.PerView) {
			p.checkViewDimension(f.Pos, f.Type, true)
		}
		f.Type = p.laidOut(f.Type, f.Qual.Layout().Matrix, stated)
		if !f.Type.IsInvalid() {
			p.checkLayout(f.Pos, f.Type, f.Qual)
			p.placeLocation(f.Pos, f.Type, f.Qual)
		}
	}
}

func (p *parser) inheritMemberLayout(f *types.Field, handed *types.Layout) {
	given := f.Qual.Layout()
	if !f.Qual.HasLayout() {
		f.Qual.SetLayout(handed)
		return
	}
	p.rule(f.Pos, given.Stream.IsSet() && given.Stream != handed.Stream, "a member cannot have another stream than its block")
	p.rule(f.Pos, given.XfbBuffer.IsSet() && given.XfbBuffer != handed.XfbBuffer, "a member cannot have another xfb_buffer than its block")
	p.rule(f.Pos, given.Packing != types.NoPacking, "a packing goes on the block, not on a member")
	p.rule(f.Pos, (given.Align.IsSet() || given.Offset.IsSet()) && !handed.Packing.IsExplicit(), "offset and align need the packing std140, std430 or scalar")
	l := p.b.EditLayout(&f.Qual)
	inheritLayout(l, handed)
	inheritLayout(l, given)
}

// assignLocations gives every member a location if any has one. The block then has none.
func (p *parser) assignLocations(b *block) {
	located := 0
	for i := range b.Fields {
		switch f := &b.Fields[i]; {
		case !f.Qual.Layout().Location.IsSet():
		case b.qual.Storage != types.In && b.qual.Storage != types.Out:
			p.errorf(f.Pos, "only a member of an input or output block can have a location")
		default:
			p.require(f.Pos, "a location on a member", memberLocationGate)
			located++
		}
	}
	if located == 0 {
		return
	}
	if rank := b.typ.Rank(); rank > 1 || rank == 1 && !p.stage.IsArrayed(b.qual) {
		p.errorf(b.pos, "the members of an array of blocks cannot have locations, since each element needs its own")
	}
	own := p.b.EditLayout(&b.qual)
	if !own.Location.IsSet() && located < len(b.Fields) {
		p.errorf(b.pos, "give a location to the block, to all of its members, or to none")
		return
	}
	next := own.Location.Int()
	own.Location = types.Number{}
	for i := range b.Fields {
		f := &b.Fields[i]
		if l := p.b.EditLayout(&f.Qual); !l.Location.IsSet() {
			if next > maxLocation {
				p.errorf(f.Pos, "'%s' would lie beyond the last location, %d", f.Name, maxLocation)
			}
			l.Location, l.Component = types.Some(next), types.Number{}
		}
		next = f.Qual.Layout().Location.Int() + types.Locations(oneView(f.Type, f.Qual), false)
	}
}

// assignXfbOffsets captures every member if the block has an xfb_offset. The block then has none.
func (p *parser) assignXfbOffsets(b *block) {
	if l := b.qual.Layout(); !l.XfbBuffer.IsSet() || !l.XfbOffset.IsSet() {
		return
	}
	own := p.b.EditLayout(&b.qual)
	next := own.XfbOffset.Int()
	own.XfbOffset = types.Number{}
	if align := types.MeasureXfb(b.Fields[0].Type).Align; next%align != 0 {
		p.errorf(b.pos, "the xfb_offset of this block must be a multiple of %d", align)
	}
	for i := range b.Fields {
		f := &b.Fields[i]
		extent, l := types.MeasureXfb(f.Type), p.b.EditLayout(&f.Qual)
		l.XfbOffset = types.Some(l.XfbOffset.Or(types.RoundUp(next, extent.Align)))
		next = l.XfbOffset.Int() + extent.Size
	}
}

// A placedMember is the bytes that a member takes in its block.
type placedMember struct {
	span
	field *types.Field
}

// assignOffsets places the members of a block in memory. The tree shows the
// offsets only if the block states its packing. Code generation finds the others again.
func (p *parser) assignOffsets(b *block, stated bool) {
	packing := b.qual.Layout().Packing
	placed := make([]placedMember, 0, 16)
	next, ordered := 0, true
	for i := range b.Fields {
		f := &b.Fields[i]
		l := f.Qual.Layout()
		extent := types.Measure(f.Type, packing, l.Matrix == types.RowMajor)
		offset := l.Offset.Or(next)
		switch {
		case l.Offset.IsSet() && offset%extent.Align != 0:
			p.errorf(f.Pos, "the offset of '%s' must be a multiple of %d, the alignment of %s in %s", f.Name, extent.Align, f.Type, packing)
		case offset < next && !p.spirv:
			p.errorf(f.Pos, "the offset of '%s' must be at least %d, where the member before it ends", f.Name, next)
			offset = next
		}
		offset = types.RoundUp(offset, max(extent.Align, l.Align.Int()))
		ordered = ordered && offset >= next
		if next = offset + extent.Size; int64(next) > maxBlockSize {
			p.errorf(f.Pos, "the block is too large: the limit is %d bytes", maxBlockSize)
			return
		}
		placed = append(placed, placedMember{span{offset, next}, f})
		if stated {
			p.b.EditLayout(&f.Qual).Offset = types.Some(offset)
		}
	}
	if !ordered {
		p.checkOverlap(placed)
	}
}

func (p *parser) checkOverlap(placed []placedMember) {
	slices.SortStableFunc(placed, func(a, b placedMember) int { return cmp.Compare(a.start, b.start) })
	for i := 1; i < len(placed); i++ {
		if before, m := placed[i-1], placed[i]; m.overlaps(before.span) {
			p.errorf(m.field.Pos, "'%s' at offset %d overlaps '%s', which ends at %d", m.field.Name, m.start, before.field.Name, before.end)
		}
	}
}

// A recordLayout is a struct as the blocks of one layout hold it.
type recordLayout struct {
	record  *types.Record
	matrix  types.MatrixOrder
	packing types.Packing
}

// laidOut returns t with a block's matrix order and packing on the members, of
// the structs within it, that they matter to.
func (p *parser) laidOut(t *types.Type, matrix types.MatrixOrder, packing types.Packing) *types.Type {
	if t.Record == nil || matrix == types.NoOrder && packing == types.NoPacking {
		return t
	}
	key := recordLayout{t.Record, matrix, packing}
	base := p.laidOutStructs.Get(key)
	if base == nil {
		base = p.laidOutCopy(t.Base(), matrix, packing)
		p.laidOutStructs.Put(key, base)
	}
	if base == t.Base() {
		return t
	}
	return t.WithBase(base)
}

// laidOutCopy returns the struct t itself if the layout matters to none of its members.
func (p *parser) laidOutCopy(t *types.Type, matrix types.MatrixOrder, packing types.Packing) *types.Type {
	laidOut, changed := p.b.Struct(t.Record.Name, t.Record.Pos, t.Record.Fields), false
	r := laidOut.Record
	for i := range r.Fields {
		f, l := &r.Fields[i], types.Layout{Packing: packing}
		if f.Type.Record != nil || f.Type.Base().IsMatrix() {
			l.Matrix = matrix
		}
		if f.Type.Shape > types.Vector || f.Type.Record != nil {
			inheritLayout(p.b.EditLayout(&f.Qual), &l)
			f.Type, changed = p.laidOut(f.Type, matrix, packing), changed || l != types.Layout{}
		}
	}
	if !changed {
		return t
	}
	p.measureRecord(r)
	return laidOut
}
