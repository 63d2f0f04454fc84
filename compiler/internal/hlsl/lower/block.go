package lower

import (
	"cmp"
	"math"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// blockQualifier returns the qualifier of a cbuffer, a tbuffer or a buffer object.
func (p *Program) blockQualifier(d *Declared) types.Qualifier {
	own := d.Qual.Layout()
	l := types.Layout{
		Set: own.Set, Binding: own.Binding, Flags: own.Flags & (types.PushConstant | types.ShaderRecord),
		Matrix: cmp.Or(own.Matrix, d.Pack, defaultOrder), Packing: p.Opts.StoragePacking,
	}
	q := types.Qualifier{Storage: types.Buffer, Flags: d.Qual.Flags & (types.Coherent | types.Volatile)}
	switch d.Role {
	case ConstantBuffer:
		if !l.Has(types.ShaderRecord) {
			q.Storage = types.Uniform
		}
		if l.Flags == 0 {
			l.Packing = p.Opts.ConstantPacking
		}
	case TextureBuffer, structuredBuffer, ByteBuffer:
		q.Flags |= types.NonWritable
		if d.Role == TextureBuffer && p.Opts.ConstantPacking == types.RegisterPacking {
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
func (p *Program) blockField(m *Declared, q types.Qualifier) types.Field {
	p.RequireComplete(m)
	if m.Has(ModIn | ModOut) {
		p.Errorf(m.Pos, "only a parameter can be 'in' or 'out'")
	}
	if HoldsResource(m.Type) || m.Type.Kind == types.String {
		p.Errorf(m.Pos, "a buffer cannot hold '%s', which is or contains a resource", m.Name)
	} else if m.Type.ContainsKind(types.SpirvType) {
		p.Errorf(m.Pos, "a vk::SpirvType in a buffer is not supported")
	}
	own, block := m.Qual.Layout(), q.Layout()
	if own.Offset.IsSet() && !isAligned(m.Type, own.Offset.Int(), block.Packing != p.Opts.StoragePacking) {
		p.Diags.Warnf(m.Pos, "a %s cannot start at offset %d, so '%s' is moved up", TypeName(m.Type), own.Offset.Int(), m.Name)
	}
	order := own.Matrix
	if m.Type.Base().IsMatrix() {
		order = cmp.Or(order, m.Pack)
	}
	f := types.Field{Name: m.Name, Pos: m.Pos, Type: p.uniformType(m.Type), Qual: m.Qual.Temporary(), Tag: uint16(m.Flavor)}
	m.placeBits(&f)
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
	return !inRegisters || offset%RegisterSize == 0
}

func (p *Program) fillBlock(r *types.Record, members []Declared, q types.Qualifier) {
	for i := range members {
		r.Fields = append(r.Fields, p.blockField(&members[i], q))
	}
	p.checkBlock(r, members, q)
}

func (p *Program) checkBlock(r *types.Record, members []Declared, q types.Qualifier) {
	sharesRegisters := q.Layout().Packing == types.RegisterPacking || q.Layout().Packing == types.Std140 && !p.Rules.DXCInterface
	for i := range members {
		m := &members[i]
		if m.Type.ContainsUnsized() && (q.Storage != types.Buffer || i < len(members)-1) {
			p.Errorf(m.Pos, "the array '%s' needs a length", m.Name)
		}
		if i > 0 && sharesRegisters && sharesLastRow(&r.Fields[i-1], &r.Fields[i], q.Layout().Packing == types.RegisterPacking) {
			p.Diags.Warnf(m.Pos, "'%s' lies in the padding of a row_major matrix, which Vulkan's validation refuses; move it, or give the matrix four columns", m.Name)
		}
	}
	p.checkBlockSize(r)
}

// sharesLastRow reports whether a member is packed into the register of the row_major matrix before it.
// That may end a struct, if a member can use the padding of one.
func sharesLastRow(before, f *types.Field, intoStructs bool) bool {
	m, byColumns := before.Type.Base(), before.IsRowMajor(true)
	for intoStructs && m.IsRecord() && m.Parts() > 0 {
		before = &m.Record.Fields[m.Parts()-1]
		m, byColumns = before.Type.Base(), before.IsRowMajor(byColumns)
	}
	return m.IsMatrix() && !byColumns && f.Type.IsScalarOrVector() && !f.Qual.Layout().Offset.IsSet() &&
		(int(m.Rows)*m.Kind.Bits()-1)%(8*RegisterSize)+1+f.Type.Components()*f.Type.Kind.Bits() <= 8*RegisterSize
}

// checkBlockSize keeps offsets within SPIR-V's words. It measures by std140, which never packs tighter than HLSL.
func (p *Program) checkBlockSize(r *types.Record) {
	const limit int64 = math.MaxUint32
	end := int64(0)
	for i := range r.Fields {
		f := &r.Fields[i]
		e := types.Measure(f.Type, types.Std140, f.IsRowMajor(true))
		if end = max(end, int64(f.Qual.Layout().Offset.Int())) + int64(e.Align) + int64(e.Size); end > limit {
			p.Errorf(f.Pos, "the buffer is too large: the limit is %d bytes", limit)
			return
		}
	}
}

// fixOffsets places the members of a block whose packing was asked for by the
// rules of that packing alone, not by HLSL's.
func (p *Program) fixOffsets(r *types.Record, l *types.Layout) {
	if p.Rules.DXCInterface {
		return
	}
	offset := 0
	for i := range r.Fields {
		f := &r.Fields[i]
		e := types.Measure(f.Type, l.Packing, f.IsRowMajor(l.Matrix == types.RowMajor))
		offset = f.Qual.Layout().Offset.Or(types.RoundUp(offset, e.Align))
		p.B.EditLayout(&f.Qual).Offset = types.Some(offset)
		offset += e.Size
	}
}

func (p *Program) anonymousBlock(pos source.Pos, t *types.Type, q types.Qualifier) *ast.Var {
	v := p.B.Var(pos, "anon@"+strconv.Itoa(p.anonymousBlocks), t, q)
	v.Anonymous = true
	p.anonymousBlocks++
	return v
}

// A PendingBlock is a cbuffer or tbuffer whose members are being declared. A static among them can use those before it.
type PendingBlock struct {
	Declared
	Var     *ast.Var
	members []Declared
}

// OpenBlock declares a cbuffer or tbuffer, whose type t has no members yet.
func (p *Program) OpenBlock(d *Declared, t *types.Type, instance string) *PendingBlock {
	if d.Qual.Layout().Has(types.PushConstant) {
		d.Role = ConstantBuffer
	}
	b := &PendingBlock{Declared: *d}
	if q := p.blockQualifier(d); instance != "" {
		b.Var = p.B.Var(d.Pos, instance, t, q)
	} else {
		b.Var = p.anonymousBlock(d.Pos, t, q)
	}
	return b
}

func (p *Program) AddBlockMember(b *PendingBlock, m Declared) {
	r := b.Var.Type.Record
	b.members, r.Fields = Extend(&p.MemberSlab, b.members, m), append(r.Fields, p.blockField(&m, b.Var.Qual))
}

func (p *Program) CloseBlock(b *PendingBlock) {
	r := b.Var.Type.Record
	p.checkBlock(r, b.members, b.Var.Qual)
	if l := b.Qual.Layout(); l.Packing != types.NoPacking || l.Has(types.PushConstant) {
		p.fixOffsets(r, b.Var.Qual.Layout())
	}
	p.addResource(b.Var, &b.Declared)
}

func (p *Program) layoutOfGlobals() *types.Layout {
	if p.globalLayout == nil {
		p.globalLayout = &types.Layout{Packing: p.Opts.ConstantPacking}
	}
	return p.globalLayout
}

const globalBlockName = "$Global"

// addGlobalMember adds a uniform to the block $Global, and returns its index.
func (p *Program) addGlobalMember(d *Declared, name string) int {
	if p.globalBlock == nil {
		q := types.Qualifier{Storage: types.Uniform}
		l := p.layoutOfGlobals()
		l.Matrix = cmp.Or(d.Pack, defaultOrder)
		q.SetLayout(l)
		p.globalBlock = p.anonymousBlock(d.Pos, types.BlockOf(&types.Record{Name: globalBlockName, Pos: d.Pos}), q)
		p.addResource(p.globalBlock, &Declared{Role: ConstantBuffer})
	}
	if d.Type.ContainsUnsized() {
		p.Errorf(d.Pos, "the array '%s' needs a length", d.Name)
	}
	if d.Qual.Layout().Has(types.PushConstant) {
		p.Errorf(d.Pos, "push constants must be one struct, cbuffer or ConstantBuffer")
	}
	if d.Qual.Layout().Binding.IsSet() || d.Register.Number.IsSet() {
		p.Diags.Warnf(d.Pos, "the binding of '%s' is ignored, since it is a member of $Global; put it in a cbuffer", d.Name)
	}
	member := *d
	if member.Name = name; d.Pack == p.globalLayout.Matrix {
		member.Pack = types.NoOrder
	}
	f := p.blockField(&member, types.Qualifier{Storage: types.Uniform})
	r := p.globalBlock.Type.Record
	r.Fields = append(r.Fields, f)
	return len(r.Fields) - 1
}

// StructAsBlock makes the variable of a global struct that is marked as push constants or a shader record.
func (p *Program) StructAsBlock(d *Declared, name string) *ast.Var {
	if d.Type.IsArray() {
		p.Errorf(d.Pos, "push constants and shader records cannot be arrays")
	}
	d.Role = ConstantBuffer
	q := p.blockQualifier(d)
	r := &types.Record{Name: d.Type.Record.Name, Pos: d.Pos}
	p.fillBlock(r, p.membersOf(d.Type), q)
	v := p.B.Var(d.Pos, name, types.BlockOf(r), q)
	Put(&p.Contents, r, d.Type.Base())
	p.addResource(v, d)
	return v
}
