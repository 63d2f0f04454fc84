package glsl

// This file holds GL_EXT_structured_descriptor_heap.
//
// A heap block is a uniform block with a flag, so it is read-only. A buffer type
// is a reference with a flag, since its members too lie in other memory.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var structuredHeapGate = with(ext.EXT_structured_descriptor_heap)

func isHeapBlock(q types.Qualifier) bool { return q.Layout().Has(types.HeapBlock) }

// heapOffset obeys "heap_offset = value", which alone among layout qualifiers may name a variable.
func (p *parser) heapOffset(pos source.Pos, value *ast.Node, l *types.Layout) {
	switch {
	case !p.require(pos, "'heap_offset'", structuredHeapGate):
	case value == nil:
		p.errorf(pos, "'heap_offset' needs a value, as in heap_offset = 256")
	case value.IsInvalid():
	case value.Type != types.IntType && value.Type != types.UintType:
		p.errorf(pos, "the value of 'heap_offset' must be an int or a uint, not %s", value.Type)
	case value.IsConstant() && value.Values[0].Int() < 0:
		p.errorf(pos, "'heap_offset' must be at least 0")
	case !isFixedAtRunTime(value):
		p.errorf(pos, "the value of 'heap_offset' must be a constant, or a variable that the shader cannot write")
	default:
		l.HeapOffset = p.b.ConvertKind(value, types.Uint)
	}
}

func isFixedAtRunTime(n *ast.Node) bool {
	for ; n.Op == ast.OpIndex || n.Op == ast.OpMember && !n.Args[0].Type.IsReference(); n = n.Args[0] {
		if n.Qual.Storage == types.Buffer && n.Qual.Has(types.NonWritable) && n.Args[0].Op == ast.OpSymbol {
			return true
		}
	}
	return n.Qual.IsConstant() || n.Op == ast.OpSymbol && n.Qual.Storage == types.Uniform
}

// inlineReference parses "buffer { ... }" as the type of a heap block's member, after the qualifiers.
func (p *parser) inlineReference(q qualifiers) qualifiedType {
	if !q.Layout().Has(types.BufferReference) {
		p.errorf(q.pos, "a block within a block must be a buffer_reference: declare any other before, with layout(buffer_type)")
	}
	b := &block{Record: p.memberList("", q.pos).Record, pos: q.pos, qual: q.Qualifier}
	b.typ = types.BlockOf(b.Record)
	for i := range b.Fields {
		p.checkMember(b, &b.Fields[i], i == len(b.Fields)-1)
	}
	offset := b.qual.Layout().Offset // which is the member's
	b.qual.EditLayout().Offset = types.Number{}
	p.layOutBlock(b)
	r := &types.Referent{Block: b.typ, Qual: b.qual}
	p.checkReferenceAlignment(b, r.Alignment())
	member := qualifiedType{qualifiers{pos: q.pos}, types.ReferenceTo(r), q.pos}
	member.EditLayout().Offset = offset
	return member
}

func (p *parser) atInlineReference(q *qualifiers) bool {
	return p.tok.Kind == pp.LBrace && q.Storage.IsUniformOrBuffer() && p.allows(structuredHeapGate)
}

// declareBufferType declares the name of a layout(buffer_type) block as a type.
func (p *parser) declareBufferType(b *block) {
	l := b.qual.Layout()
	p.rule(b.pos, !b.qual.Storage.IsUniformOrBuffer() || l.Has(types.BufferReference|types.PushConstant|types.HeapBlock), "buffer_type is for plain uniform and buffer blocks")
	p.rule(b.pos, b.instance != "", "a buffer_type has no instance name: make it a member of a resourceheap")
	p.rule(b.pos, l.Set.IsSet() || l.Binding.IsSet(), "a buffer_type has no set or binding")
	p.declare(sema.Symbol{Kind: sema.TypeName, Name: b.Name, Pos: b.Pos, Type: types.ReferenceTo(&types.Referent{Block: b.typ, Qual: b.qual})})
}

// rejectBufferType checks the type of anything but a struct's or a heap block's member.
func (p *parser) rejectBufferType(pos source.Pos, t *types.Type) {
	if p.requested.Has(ext.EXT_structured_descriptor_heap) && t.Contains((*types.Type).IsBufferType) {
		p.errorf(pos, "%s is or holds a buffer_type, so it can only be the type of a resourceheap's member", t)
	}
}

// checkHeapBlock checks b, and gives it the layout that every heap has.
func (p *parser) checkHeapBlock(b *block) {
	l := b.qual.EditLayout()
	p.requireVulkan(b.pos, "a heap block")
	p.rule(b.pos, b.typ.IsArray(), "a heap block cannot be an array")
	p.rule(b.pos, l.Set.IsSet() || l.Binding.IsSet() || l.Has(types.PushConstant), "a heap block has no set or binding, and is no push constant")
	p.rule(b.pos, l.Packing != types.NoPacking && l.Packing != types.ScalarPacking, "a heap block is always laid out as scalar")
	l.Packing, p.unit.Modes.UseStorageBuffer = types.ScalarPacking, true
	for i := range b.Fields {
		f := &b.Fields[i]
		p.checkHeapMember(f, l.Has(types.SamplerHeap))
		if f.Type.IsBufferType() && f.Qual.Storage == f.Type.Referent.Qual.Storage {
			f.Qual.Storage = types.Temp
		}
		if f.Type.IsUnsized() && i < len(b.Fields)-1 {
			p.errorf(f.Pos, "'%s' needs a length, since it is not the last member of the heap block", f.Name)
		}
		f.Qual.EditLayout().Flags |= l.Flags & types.HeapBlock
	}
}

func (p *parser) checkHeapMember(f *types.Field, ofSamplers bool) {
	isForeign := func(t *types.Type) bool {
		switch class := t.Sampler.Class; {
		case !t.IsDescriptor():
			return false
		case t.Kind == types.Sampler && class == types.SamplerState:
			return !ofSamplers
		default:
			return ofSamplers || t.Kind == types.Sampler && class != types.Texture && class != types.Image ||
				t.Kind != types.Sampler && t.Kind != types.AccelerationStructure && !t.IsBufferType()
		}
	}
	if f.Type.Contains(isForeign) {
		p.errorf(f.Pos, "this heap cannot hold %s: a samplerheap holds samplers, and a resourceheap textures, images, buffer types and acceleration structures", f.Type)
	}
	if f.Qual.Layout().DescriptorSize.IsSet() && !f.Type.IsDescriptor() {
		p.errorf(f.Pos, "descriptor_size is for descriptors, not for %s", f.Type)
	}
}
