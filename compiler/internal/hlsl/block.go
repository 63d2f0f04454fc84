package hlsl

import (
	"cmp"
	"math"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// blockQualifier returns the qualifier of a cbuffer, a tbuffer or a buffer object.
func (p *parser) blockQualifier(d *declared) types.Qualifier {
	own := d.qual.Layout()
	l := types.Layout{
		Set: own.Set, Binding: own.Binding, Flags: own.Flags & (types.PushConstant | types.ShaderRecord),
		Matrix: cmp.Or(own.Matrix, d.pack, defaultOrder), Packing: types.Std430,
	}
	q := types.Qualifier{Storage: types.Buffer, Flags: d.qual.Flags & (types.Coherent | types.Volatile)}
	switch d.role {
	case constantBuffer:
		if !l.Has(types.ShaderRecord) {
			q.Storage = types.Uniform
		}
		if l.Flags == 0 {
			l.Packing = types.Std140
		}
	case textureBuffer, structuredBuffer, byteBuffer:
		q.Flags |= types.NonWritable
	}
	if l.Flags != 0 {
		l.Set, l.Binding = types.Number{}, types.Number{}
	}
	l.Packing = cmp.Or(own.Packing, l.Packing)
	p.setLayout(&q, l)
	return q
}

// blockField returns a member of a block that has the qualifier q.
func (p *parser) blockField(m *declared, q types.Qualifier) types.Field {
	p.requireComplete(m)
	if m.has(modIn | modOut) {
		p.errorf(m.pos, "only a parameter can be 'in' or 'out'")
	}
	if m.typ.ContainsOpaque() || m.typ.Kind == types.String {
		p.errorf(m.pos, "a buffer cannot hold '%s', which is or contains a resource", m.name)
	}
	own, block := m.qual.Layout(), q.Layout()
	if own.Offset.IsSet() && !isAligned(m.typ, own.Offset.Int(), block.Packing != types.Std430) {
		p.diags.Warnf(m.pos, "a %s cannot start at offset %d, so '%s' is moved up", TypeName(m.typ), own.Offset.Int(), m.name)
	}
	order := own.Matrix
	if m.typ.Base().IsMatrix() {
		order = cmp.Or(order, m.pack)
	}
	f := types.Field{Name: m.name, Pos: m.pos, Type: p.uniformType(m.typ), Qual: m.qual.Temporary()}
	f.Qual.Storage = q.Storage
	p.setLayout(&f.Qual, types.Layout{
		Matrix: cmp.Or(order, block.Matrix), Packing: block.Packing, Offset: own.Offset, Flags: own.Flags & types.ExplicitOffset,
	})
	return f
}

// isAligned reports whether a member may start at an offset, in a block that is laid out in registers or not.
func isAligned(t *types.Type, offset int, inRegisters bool) bool {
	if t.IsScalarOrVector() {
		size := t.Kind.Bits() / 8
		return offset%size == 0 && !types.Straddles(size*t.Components(), offset)
	}
	return !inRegisters || offset%registerSize == 0
}

func (p *parser) fillBlock(r *types.Record, members []declared, q types.Qualifier) {
	for i := range members {
		m := &members[i]
		if m.typ.ContainsUnsized() && (q.Storage != types.Buffer || i < len(members)-1) {
			p.errorf(m.pos, "the array '%s' needs a length", m.name)
		}
		r.Fields = append(r.Fields, p.blockField(m, q))
		if i > 0 && q.Layout().Packing == types.Std140 && sharesLastRow(&r.Fields[i-1], &r.Fields[i]) {
			p.diags.Warnf(m.pos, "'%s' lies in the padding of a row_major matrix, which Vulkan's validation refuses; move it, or give the matrix four columns", m.name)
		}
	}
	p.checkBlockSize(r)
}

// sharesLastRow reports whether a member is packed into the register of the row_major matrix before it.
func sharesLastRow(before, f *types.Field) bool {
	m := before.Type.Base()
	return m.IsMatrix() && !before.IsRowMajor(true) && f.Type.IsScalarOrVector() && !f.Qual.Layout().Offset.IsSet() &&
		int(m.Rows)*m.Kind.Bits()+f.Type.Components()*f.Type.Kind.Bits() <= 8*registerSize
}

// checkBlockSize keeps offsets within SPIR-V's words. It measures by std140, which never packs tighter than HLSL.
func (p *parser) checkBlockSize(r *types.Record) {
	const limit int64 = math.MaxUint32
	end := int64(0)
	for i := range r.Fields {
		f := &r.Fields[i]
		e := types.Measure(f.Type, types.Std140, f.IsRowMajor(true))
		if end = max(end, int64(f.Qual.Layout().Offset.Int())) + int64(e.Align) + int64(e.Size); end > limit {
			p.errorf(f.Pos, "the buffer is too large: the limit is %d bytes", limit)
			return
		}
	}
}

// fixOffsets places the members of a block whose packing was asked for by the
// rules of that packing alone, not by HLSL's.
func (p *parser) fixOffsets(r *types.Record, l *types.Layout) {
	offset := 0
	for i := range r.Fields {
		f := &r.Fields[i]
		e := types.Measure(f.Type, l.Packing, f.IsRowMajor(l.Matrix == types.RowMajor))
		offset = f.Qual.Layout().Offset.Or(types.RoundUp(offset, e.Align))
		p.b.EditLayout(&f.Qual).Offset = types.Some(offset)
		offset += e.Size
	}
}

func (p *parser) anonymousBlock(pos source.Pos, t *types.Type, q types.Qualifier) *ast.Var {
	v := p.b.Var(pos, "anon@"+strconv.Itoa(p.anonymousBlocks), t, q)
	v.Anonymous = true
	p.anonymousBlocks++
	return v
}

// declareBlock declares a cbuffer or tbuffer, whose type t has no members yet.
func (p *parser) declareBlock(d *declared, t *types.Type, instance string, members []declared) {
	if d.qual.Layout().Has(types.PushConstant) && !p.opts.Unlegalized {
		d.role = constantBuffer
	}
	q := p.blockQualifier(d)
	p.fillBlock(t.Record, members, q)
	if l := d.qual.Layout(); l.Packing != types.NoPacking || l.Has(types.PushConstant) {
		p.fixOffsets(t.Record, q.Layout())
	}
	var v *ast.Var
	if instance != "" {
		v = p.b.Var(d.pos, instance, t, q)
		p.declareVar(instance, v)
	} else {
		v = p.anonymousBlock(d.pos, t, q)
		for i := range members {
			p.declareMember(v, i)
		}
	}
	p.unit.Globals = append(p.unit.Globals, v)
}

// declareStructAsBlock declares a global struct that is marked as push constants or a shader record.
func (p *parser) declareStructAsBlock(d *declared) {
	if d.typ.IsArray() {
		p.errorf(d.pos, "push constants and shader records cannot be arrays")
	}
	d.role = constantBuffer
	q := p.blockQualifier(d)
	r := &types.Record{Name: d.typ.Record.Name, Pos: d.pos}
	p.fillBlock(r, p.membersOf(d.typ), q)
	v := p.b.Var(d.pos, p.qualified(d.name), types.BlockOf(r), q)
	put(&p.contents, r, d.typ.Base())
	p.declareVar(d.name, v)
	p.unit.Globals = append(p.unit.Globals, v)
}

func (p *parser) layoutOfGlobals() *types.Layout {
	if p.globalLayout == nil {
		p.globalLayout = &types.Layout{Packing: types.Std140}
	}
	return p.globalLayout
}

// addGlobalMember adds a uniform to the block $Global, and returns its index.
func (p *parser) addGlobalMember(d *declared, name string) int {
	if p.globalBlock == nil {
		q := types.Qualifier{Storage: types.Uniform}
		l := p.layoutOfGlobals()
		l.Matrix = cmp.Or(d.pack, defaultOrder)
		q.SetLayout(l)
		p.globalBlock = p.anonymousBlock(d.pos, types.BlockOf(&types.Record{Name: "$Global", Pos: d.pos}), q)
		p.unit.Globals = append(p.unit.Globals, p.globalBlock)
	}
	if d.typ.ContainsUnsized() {
		p.errorf(d.pos, "the array '%s' needs a length", d.name)
	}
	if d.qual.Layout().Has(types.PushConstant) {
		p.errorf(d.pos, "push constants must be one struct, cbuffer or ConstantBuffer")
	}
	if d.qual.Layout().Binding.IsSet() {
		p.diags.Warnf(d.pos, "the binding of '%s' is ignored, since it is a member of $Global; put it in a cbuffer", d.name)
	}
	member := *d
	if member.name = name; d.pack == p.globalLayout.Matrix {
		member.pack = types.NoOrder
	}
	f := p.blockField(&member, types.Qualifier{Storage: types.Uniform})
	r := p.globalBlock.Type.Record
	r.Fields = append(r.Fields, f)
	return len(r.Fields) - 1
}
