package glsl

// This file parses and declares interface blocks.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var ioBlockGate = since(320, 150, ext.EXT_shader_io_blocks, ext.OES_shader_io_blocks, ext.ARB_separate_shader_objects)

// A block is an interface block being declared.
type block struct {
	*types.Record
	pos  source.Pos // of the first qualifier
	typ  *types.Type
	qual types.Qualifier

	instance    string // or ""
	instancePos source.Pos
}

// blockDeclaration parses "Name { ... } instance[n]", after the qualifiers.
func (p *parser) blockDeclaration(q *qualifiers) {
	p.fixStorage(q.pos, q)
	p.rejectModes(q)
	b := &block{Record: p.memberList(p.identifier()).Record, pos: q.pos, qual: q.Qualifier}
	b.typ, b.instancePos = p.b.Type(types.BlockOf(b.Record)), b.Pos
	if p.tok.Kind == pp.Ident {
		b.instance, b.instancePos = p.identifier()
		b.typ = p.arraySuffix(b.typ)
	}
	p.want(pp.Semicolon)

	if isHeapBlock(b.qual) {
		p.checkHeapBlock(b)
	}
	p.checkBlockStorage(b)
	p.checkBlock(b)
	for i := range b.Fields {
		p.checkMember(b, &b.Fields[i], i == len(b.Fields)-1)
	}
	if isBuiltInName(b.Name) {
		p.redeclareBlock(b)
		return
	}
	p.checkName(b.pos, b.Name)
	p.checkName(b.pos, b.instance)
	for i := range b.Fields {
		p.checkName(b.Fields[i].Pos, b.Fields[i].Name)
	}
	p.layOutBlock(b)
	p.declareBlock(b)
}

// checkBlockStorage checks that this version and stage have blocks of b's storage.
func (p *parser) checkBlockStorage(b *block) {
	l := b.qual.Layout()
	switch b.qual.Storage {
	case types.Uniform:
		p.require(b.pos, "a uniform block", since(300, 140, ext.ARB_uniform_buffer_object))
		if l.Packing == types.Std430 && !l.Has(types.PushConstant) {
			p.requireExtension(b.pos, "std430 on a uniform block", ext.EXT_scalar_block_layout)
		}
	case types.In:
		p.checkInterfaceBlock(b, "an input block", tessStages|geometryStage|fragmentStage|meshStage, p.stage == ast.Mesh)
	case types.Out:
		p.checkInterfaceBlock(b, "an output block", preRasterStages|taskStage|meshStage, p.stage == ast.Task)
	case types.Shared:
		if p.spirv {
			p.requireSPIRV(b.pos, "a shared block", 4)
		}
		p.requireExtension(b.pos, "a shared block", ext.EXT_shared_memory_block)
	case types.Temp, types.Const, types.ReadOnly, types.TileImage, types.TaskPayload:
		p.errorf(b.pos, "a block must be uniform, buffer, in or out, or hold shared memory or the data of rays")
	}
}

func (p *parser) checkInterfaceBlock(b *block, what string, stages ast.Stages, wantTask bool) {
	if !p.es || p.stage == ast.Vertex || p.stage == ast.Fragment {
		p.require(b.pos, what, ioBlockGate)
	}
	if p.requireStage(b.pos, what, stages) && b.qual.Has(types.PerTask) != wantTask {
		p.errorf(b.pos, "taskNV must be on the output blocks of a task shader and the input blocks of a mesh shader, and on no others")
	}
}

func (p *parser) checkBlock(b *block) {
	if b.qual.Has(types.InterpolationFlags|types.Centroid|types.Sample) || b.qual.Has(types.Invariant) && !p.unit.Modes.InvariantAll {
		p.errorf(b.pos, "interpolation qualifiers, centroid, sample and invariant go on the members, not on the block")
	}
	if !b.typ.IsArray() {
		return
	}
	p.checkLengths(b.pos, b.typ, b.qual, false)
	if b.typ.Elem.IsArray() {
		p.require(b.pos, "an array of arrays of blocks", desktopOnly)
	}
}

// checkMember checks a member, and gives it the storage and the flags of its block.
func (p *parser) checkMember(b *block, f *types.Field, isLast bool) {
	const inherited = types.NonWritable | types.NonReadable | types.Coherent | types.Volatile | types.NonTemporal | types.Restrict |
		types.PerPrimitive | types.PerView | types.PerTask
	q, storage := &f.Qual, b.qual.Storage
	if q.Storage > types.Global && q.Storage != storage {
		p.errorf(f.Pos, "'%s' is declared '%s' in a block that is '%s'", f.Name, q.Storage, storage)
	}
	q.Storage = storage
	q.Flags |= b.qual.Flags & inherited
	p.checkInvariant(f.Pos, *q)
	p.checkMemberQualifiers(b, f)
	if !isHeapBlock(b.qual) {
		p.rejectBufferType(f.Pos, f.Type)
	}
	if f.Type.IsArray() {
		p.checkLengths(f.Pos, f.Type, b.qual, isLast)
	}
	if q.Layout().Offset.IsSet() && !p.spirv {
		p.require(f.Pos, "an offset on a member", since(300, 440, ext.ARB_enhanced_layouts))
	}
	if (storage == types.In || storage == types.Out) && !isBuiltInName(f.Name) && f.Type.ContainsKind(types.Bool) {
		p.errorf(b.pos, "an input or output block cannot hold a bool: use an int").Notef(f.Pos, "'%s' is or holds one", f.Name)
	}
	if f.Type.Kind == types.Sampler && p.on(ext.ARB_bindless_texture) {
		flag := types.BindlessSampler
		if isImageType(f.Type) {
			flag = types.BindlessImage
		}
		q.EditLayout().Flags |= flag
	}
	p.rule(f.Pos, storage.IsUniformOrBuffer() && q.Has(types.InterpolationFlags|types.AuxiliaryFlags), "a member of a uniform or buffer block is not interpolated, and takes no qualifier for that")
	if f.Type.IsOrdinary() {
		return
	}
	p.rule(f.Pos, f.Type.ContainsOpaque() && !isHeapBlock(b.qual) && !p.on(ext.ARB_bindless_texture), "a block cannot hold a sampler, image or other opaque type: declare it as a uniform of its own")
	p.rule(f.Pos, f.Type.Contains(isSubByte), "a block cannot hold a type of less than a byte")
	p.rule(f.Pos, f.Type.Contains(isCooperative), "a block cannot hold a cooperative matrix or vector")
}

func (p *parser) declareBlock(b *block) {
	if !b.typ.IsArray() {
		p.requireArrayedIO(b.pos, b.Name, b.qual)
	}
	if b.qual.Layout().Has(types.BufferType) {
		p.declareBufferType(b)
		return
	}
	if b.qual.Layout().Has(types.BufferReference) {
		if p.defineReference(b); b.instance == "" {
			return
		}
	} else if !p.declareBlockName(b) {
		return
	}
	v := p.b.Var(b.instancePos, b.instance, b.typ, b.qual)
	if b.instance == "" {
		v.Name, v.Anonymous = p.nextAnonymousName(), true
		for i := range b.Fields {
			p.declareAnonymousMember(b, v, i)
		}
	} else if p.declare(sema.Symbol{Kind: sema.Variable, Name: b.instance, Pos: b.pos, Var: v}) == nil {
		return
	}
	p.checkObjectLayout(b.pos, v)
	p.fitArrayedIO(b.pos, v)
	p.unit.Globals = append(p.unit.Globals, v)
}

func (p *parser) declareAnonymousMember(b *block, v *ast.Var, i int) {
	f := &b.Fields[i]
	earlier, ok := p.scopes.Declare(sema.Symbol{Kind: sema.Member, Name: f.Name, Pos: f.Pos, Var: v, Index: i})
	if !ok && earlier.Var != v {
		p.errorf(b.pos, "the member '%s' of this block is already declared: rename it, or give the block an instance name", f.Name).
			Notef(earlier.Pos, "the earlier declaration is here")
	}
}

// declareBlockName reserves b's name, which only blocks of other storages may share.
func (p *parser) declareBlockName(b *block) bool {
	earlier, ok := p.scopes.Declare(sema.Symbol{Kind: sema.BlockName, Name: b.Name, Pos: b.Pos})
	if storage := 1 << b.qual.Storage; ok || earlier.Kind == sema.BlockName && earlier.Index&storage == 0 {
		earlier.Index |= storage
		return true
	}
	p.redefinition(b.pos, earlier)
	return false
}

// declareReferenceName returns what the buffer reference type of that name points to, declaring the type if need be.
func (p *parser) declareReferenceName(pos source.Pos, name string, q types.Qualifier) *types.Referent {
	if sym := p.scopes.Lookup(name); sym != nil && sym.Kind == sema.TypeName && sym.Type.Referent != nil {
		return sym.Type.Referent
	}
	r := &types.Referent{Block: p.b.Type(types.BlockOf(&types.Record{Name: name, Pos: pos})), Qual: q}
	p.declare(sema.Symbol{Kind: sema.TypeName, Name: name, Pos: pos, Type: p.b.Type(types.ReferenceTo(r))})
	return r
}

func (p *parser) defineReference(b *block) {
	p.checkLayoutStorage(b.pos, b.qual)
	r := p.declareReferenceName(b.pos, b.Name, b.qual)
	if earlier := r.Block.Record; earlier.Fields != nil {
		p.errorf(b.pos, "the buffer reference '%s' is already defined", b.Name).Notef(earlier.Pos, "the earlier definition is here")
		return
	}
	for i := range len(b.Fields) - 1 {
		if f := &b.Fields[i]; f.Type.IsUnsized() {
			p.errorf(f.Pos, "'%s' needs a length, since it is not the last member of the buffer reference", f.Name)
		}
	}
	*r.Block.Record, r.Qual = *b.Record, b.qual
	p.checkReferenceAlignment(b, r.Alignment())
}

// checkReferenceAlignment holds a rule of GL_EXT_buffer_reference: the alignment is at least the size of the largest scalar.
func (p *parser) checkReferenceAlignment(b *block, alignment int) {
	var widest *types.Field
	size := alignment
	for i := range b.Fields {
		b.Fields[i].Type.Contains(func(t *types.Type) bool {
			if t.Kind.Bits()/8 > size {
				widest, size = &b.Fields[i], t.Kind.Bits()/8
			}
			return false
		})
	}
	if widest != nil {
		p.errorf(b.pos, "buffer_reference_align must be at least %d, the size of the largest scalar in %s, not %d", size, b.Name, alignment).
			Notef(widest.Pos, "'%s' is or holds that scalar", widest.Name)
	}
}
