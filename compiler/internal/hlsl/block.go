package hlsl

import (
	"cmp"
	"math"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// blockQualifier returns the qualifier of a cbuffer, a tbuffer or a buffer object.
func (p *program) blockQualifier(d *declared) types.Qualifier {
	own := d.qual.Layout()
	l := types.Layout{
		Set: own.Set, Binding: own.Binding, Flags: own.Flags & (types.PushConstant | types.ShaderRecord),
		Matrix: cmp.Or(own.Matrix, d.pack, defaultOrder), Packing: p.opts.StoragePacking,
	}
	q := types.Qualifier{Storage: types.Buffer, Flags: d.qual.Flags & (types.Coherent | types.Volatile)}
	switch d.role {
	case constantBuffer:
		if !l.Has(types.ShaderRecord) {
			q.Storage = types.Uniform
		}
		if l.Flags == 0 {
			l.Packing = p.opts.ConstantPacking
		}
	case textureBuffer, structuredBuffer, byteBuffer:
		q.Flags |= types.NonWritable
		if d.role == textureBuffer && p.opts.ConstantPacking == types.RegisterPacking {
			l.Packing = types.RegisterPacking
		}
	}
	if l.Flags != 0 {
		l.Set, l.Binding = types.Number{}, types.Number{}
	}
	l.Packing = cmp.Or(own.Packing, l.Packing)
	p.setLayout(&q, l)
	return q
}

// blockField returns a member of a block that has the qualifier q.
func (p *program) blockField(m *declared, q types.Qualifier) types.Field {
	p.requireComplete(m)
	if m.has(syntax.In | syntax.Out) {
		p.errorf(m.pos, "only a parameter can be 'in' or 'out'")
	}
	if holdsResource(m.typ) || m.typ.Kind == types.String {
		p.errorf(m.pos, "a buffer cannot hold '%s', which is or contains a resource", m.name)
	} else if m.typ.ContainsKind(types.SpirvType) {
		p.errorf(m.pos, "a vk::SpirvType in a buffer is not supported")
	}
	own, block := m.qual.Layout(), q.Layout()
	if own.Offset.IsSet() && !isAligned(m.typ, own.Offset.Int(), block.Packing != p.opts.StoragePacking) {
		p.diags.Warnf(m.pos, "a %s cannot start at offset %d, so '%s' is moved up", TypeName(m.typ), own.Offset.Int(), m.name)
	}
	order := own.Matrix
	if m.typ.Base().IsMatrix() {
		order = cmp.Or(order, m.pack)
	}
	f := types.Field{Name: m.name, Pos: m.pos, Type: p.uniformType(m.typ), Qual: m.qual.Temporary(), Tag: uint16(m.flavor), Width: m.width}
	f.Qual.Storage = q.Storage
	p.setLayout(&f.Qual, types.Layout{
		Matrix: cmp.Or(order, block.Matrix), Packing: block.Packing, Offset: own.Offset, Flags: own.Flags & types.ExplicitOffset,
		Spirv: own.Spirv,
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

func (p *program) fillBlock(r *types.Record, members []declared, q types.Qualifier) {
	for i := range members {
		r.Fields = append(r.Fields, p.blockField(&members[i], q))
	}
	p.checkBlock(r, members, q)
}

func (p *program) checkBlock(r *types.Record, members []declared, q types.Qualifier) {
	sharesRegisters := q.Layout().Packing == types.RegisterPacking || q.Layout().Packing == types.Std140 && !p.rules.dxcInterface
	for i := range members {
		m := &members[i]
		if m.typ.ContainsUnsized() && (q.Storage != types.Buffer || i < len(members)-1) {
			p.errorf(m.pos, "the array '%s' needs a length", m.name)
		}
		if i > 0 && sharesRegisters && sharesLastRow(&r.Fields[i-1], &r.Fields[i]) {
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
func (p *program) checkBlockSize(r *types.Record) {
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
func (p *program) fixOffsets(r *types.Record, l *types.Layout) {
	if p.rules.dxcInterface {
		return
	}
	offset := 0
	for i := range r.Fields {
		f := &r.Fields[i]
		e := types.Measure(f.Type, l.Packing, f.IsRowMajor(l.Matrix == types.RowMajor))
		offset = f.Qual.Layout().Offset.Or(types.RoundUp(offset, e.Align))
		p.b.EditLayout(&f.Qual).Offset = types.Some(offset)
		offset += e.Size
	}
}

func (p *program) anonymousBlock(pos source.Pos, t *types.Type, q types.Qualifier) *ast.Var {
	v := p.b.Var(pos, "anon@"+strconv.Itoa(p.anonymousBlocks), t, q)
	v.Anonymous = true
	p.anonymousBlocks++
	return v
}

// An openBlock is a cbuffer or tbuffer whose members are being declared. A static among them can use those before it.
type openBlock struct {
	declared
	v       *ast.Var
	members []declared
}

// openBlock declares a cbuffer or tbuffer, whose type t has no members yet.
func (p *program) openBlock(d *declared, t *types.Type, instance string) *openBlock {
	if d.qual.Layout().Has(types.PushConstant) && !p.rules.verbatim {
		d.role = constantBuffer
	}
	b := &openBlock{declared: *d}
	if q := p.blockQualifier(d); instance != "" {
		b.v = p.b.Var(d.pos, instance, t, q)
		p.declareVar(instance, b.v)
	} else {
		b.v = p.anonymousBlock(d.pos, t, q)
	}
	return b
}

func (p *program) addBlockMember(b *openBlock, m declared) {
	r := b.v.Type.Record
	b.members, r.Fields = extend(&p.memberSlab, b.members, m), append(r.Fields, p.blockField(&m, b.v.Qual))
	if b.v.Anonymous {
		p.declareMember(b.v, len(r.Fields)-1)
	}
}

func (p *program) closeBlock(b *openBlock) {
	r := b.v.Type.Record
	p.checkBlock(r, b.members, b.v.Qual)
	if l := b.qual.Layout(); l.Packing != types.NoPacking || l.Has(types.PushConstant) {
		p.fixOffsets(r, b.v.Qual.Layout())
	}
	p.addResource(b.v, &b.declared)
}

// declareStructAsBlock declares a global struct that is marked as push constants or a shader record.
func (p *program) declareStructAsBlock(d *declared) {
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
	p.addResource(v, d)
}

func (p *program) layoutOfGlobals() *types.Layout {
	if p.globalLayout == nil {
		p.globalLayout = &types.Layout{Packing: p.opts.ConstantPacking}
	}
	return p.globalLayout
}

const globalBlockName = "$Global"

// addGlobalMember adds a uniform to the block $Global, and returns its index.
func (p *program) addGlobalMember(d *declared, name string) int {
	if p.globalBlock == nil {
		q := types.Qualifier{Storage: types.Uniform}
		l := p.layoutOfGlobals()
		l.Matrix = cmp.Or(d.pack, defaultOrder)
		q.SetLayout(l)
		p.globalBlock = p.anonymousBlock(d.pos, types.BlockOf(&types.Record{Name: globalBlockName, Pos: d.pos}), q)
		p.addResource(p.globalBlock, &declared{role: constantBuffer})
	}
	if d.typ.ContainsUnsized() {
		p.errorf(d.pos, "the array '%s' needs a length", d.name)
	}
	if d.qual.Layout().Has(types.PushConstant) {
		p.errorf(d.pos, "push constants must be one struct, cbuffer or ConstantBuffer")
	}
	if d.qual.Layout().Binding.IsSet() || d.register.Number.IsSet() {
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
