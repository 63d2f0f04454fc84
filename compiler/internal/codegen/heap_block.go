package codegen

// This file translates the heap blocks of GL_EXT_structured_descriptor_heap.
//
// They have the scalar layout, but only the driver knows the size of a
// descriptor. So the offsets and strides around one are specialization constants,
// computed as the extension's "Mapping to SPIR-V" outlines.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A heapExtent is a type in a heap, with constants for its size and alignment. A runtime array has no size.
type heapExtent struct{ typ, size, align id }

// A heapShift is the address at which a heap block starts. It can be used within the code block that computed it.
type heapShift struct{ pointer, label id }

func isHeapBlock(q types.Qualifier) bool { return q.Layout().Has(types.HeapBlock) }

func (g *generator) sizeOp(op spirv.Op, operands ...id) id {
	return g.specOp(op, g.scalarType(choose(op == spirv.OpUGreaterThan, types.Bool, types.Uint)), operands)
}

func (g *generator) alignedUp(offset, align id) id {
	missing := g.sizeOp(spirv.OpISub, align, g.sizeOp(spirv.OpUMod, offset, align))
	return g.sizeOp(spirv.OpIAdd, offset, g.sizeOp(spirv.OpUMod, missing, align))
}

func (g *generator) larger(a, b id) id {
	if a == 0 || a == b {
		return b
	}
	return g.sizeOp(spirv.OpSelect, g.sizeOp(spirv.OpUGreaterThan, a, b), a, b)
}

func (g *generator) heapExtentOf(t *types.Type, p placement) heapExtent {
	switch {
	case !t.Contains((*types.Type).IsDescriptor):
		e := types.Measure(t, p.packing, p.order == types.RowMajor)
		return heapExtent{g.placedType(t, p), g.uintConst(offsetWord(e.Size)), g.uintConst(uint32(e.Align))}
	case t.IsArray():
		return g.heapArray(t, g.heapExtentOf(t.Elem, p))
	case t.Record != nil:
		key := placedStruct{t.Record, structForm{order: p.order}}
		if _, known := g.heapStructs[key]; !known {
			put(&g.heapStructs, key, g.heapStruct(t, p))
		}
		return g.heapStructs[key]
	}
	var e heapExtent
	if t.IsBufferType() {
		e.typ = g.intern(spirv.OpTypeBufferEXT, 0, uint32(g.heapBlockClass(t.Referent.Qual)))
	} else {
		e.typ = g.placedType(t, p)
	}
	e.size = g.intern(spirv.OpConstantSizeOfEXT, g.scalarType(types.Uint), e.typ)
	e.align = e.size
	if given := p.qual.Layout().DescriptorSize; given.IsSet() {
		e.size = g.uintConst(uint32(given.Int()))
	}
	return e
}

func (g *generator) heapArray(t *types.Type, elem heapExtent) heapExtent {
	e := heapExtent{align: elem.align}
	if t.IsUnsized() {
		e.typ = g.declare(spirv.OpTypeRuntimeArray, 0, elem.typ)
	} else {
		e.typ = g.declare(spirv.OpTypeArray, 0, elem.typ, g.lengthID(t.Len))
		e.size = g.sizeOp(spirv.OpIMul, elem.size, g.lengthID(t.Len))
	}
	g.decorations = appendInstruction(g.decorations, spirv.OpDecorateId, e.typ, uint32(spirv.DecorationArrayStrideIdEXT), elem.size)
	return e
}

func (g *generator) heapStruct(t *types.Type, p placement) (e heapExtent) {
	fields := t.Record.Fields
	members, offsets, outer := make([]id, len(fields)), make([]id, len(fields)), len(g.undefined)
	var last heapExtent
	for i := range fields {
		place, l := p.member(&fields[i]), fields[i].Qual.Layout()
		place.endsBuffer = true
		member := g.heapExtentOf(fields[i].Type, place)
		switch {
		case l.Offset.IsSet():
			offsets[i] = g.uintConst(uint32(types.RoundUp(l.Offset.Int(), l.Align.Or(1))))
		case i == 0:
			offsets[i] = g.uintConst(0)
		case l.Align.IsSet():
			offsets[i] = g.alignedUp(g.sizeOp(spirv.OpIAdd, offsets[i-1], last.size), g.larger(g.uintConst(uint32(l.Align.Int())), member.align))
		default:
			offsets[i] = g.alignedUp(g.sizeOp(spirv.OpIAdd, offsets[i-1], last.size), member.align)
		}
		if members[i], last = member.typ, member; t.Kind != types.Block {
			e.align = g.larger(e.align, member.align)
		}
	}
	if t.Kind != types.Block {
		e.size = g.alignedUp(g.sizeOp(spirv.OpIAdd, offsets[len(fields)-1], last.size), e.align)
	}
	e.typ = g.declare(spirv.OpTypeStruct, 0, members...)
	g.name(e.typ, t.Record.Name)
	if fields[len(fields)-1].Type.IsUnsized() {
		g.decorate(e.typ, spirv.DecorationBlock)
	}
	for i := range fields {
		g.decorateHeapMember(target{g, e.typ, i}, &fields[i], p.member(&fields[i]), offsets[i])
	}
	for _, r := range g.undefined[outer:] {
		g.defineReference(r)
	}
	g.undefined = g.undefined[:outer]
	return e
}

func (g *generator) decorateHeapMember(to target, f *types.Field, p placement, offset id) {
	to.addAs(spirv.OpDecorateId, spirv.OpMemberDecorateIdEXT, spirv.DecorationOffsetIdEXT, []id{offset})
	if base := f.Type.Base(); base.IsMatrix() {
		to.add(choose(p.order == types.RowMajor, spirv.DecorationRowMajor, spirv.DecorationColMajor))
		to.add(spirv.DecorationMatrixStride, uint32(types.Measure(base, p.packing, p.order == types.RowMajor).Stride))
	} else if base.Kind == types.Sampler {
		to.memory(f.Qual)
	}
}

// heapBlockAccess designates the heap block v.
func (g *generator) heapBlockAccess(v *ast.Var) access {
	view, known := g.heapViews.Find(v)
	if !known {
		p := placement{qual: types.Qualifier{Storage: types.Buffer}, packing: types.ScalarPacking, order: v.Qual.Layout().Matrix}
		view = heapView{heap: g.heapOf(v), typ: g.heapExtentOf(v.Type, p).typ, block: v}
		g.heapViews.Put(v, view)
	}
	return g.standIn(spirv.StorageClassUniformConstant, view.typ, heapElement{view: view})
}

// bufferTypeAccess designates the block whose descriptor a designates. N is the expression of a.
func (g *generator) bufferTypeAccess(a *access, n *ast.Node) access {
	r := n.Type.Referent
	if g.bufferTypes[r] == 0 { // what qualifies the whole block goes on each pointer to it
		record := *r.Block.Record
		record.Fields = slices.Clone(record.Fields)
		q := r.Qual
		for i := range record.Fields {
			record.Fields[i].Qual.Flags &^= q.Flags & (types.NonWritable | types.NonReadable)
		}
		q.Flags &^= types.NonWritable | types.NonReadable
		put(&g.bufferTypes, r, g.qualifiedType(types.BlockOf(&record), q))
	}
	if a.descriptor == nil {
		g.errorAt(n.Pos, "a buffer type outside a heap")
		return lvalue(g.local(g.bufferTypes[r], "", types.NoPrecision))
	}
	element := heapElement{view: a.descriptor.view, indices: slices.Clone(g.indicesOf(a)), isBuffer: true}
	element.view.qual.Flags = r.Qual.Flags&(types.NonWritable|types.NonReadable) | n.Qual.Flags&types.MemoryFlags
	block := g.standIn(g.heapBlockClass(r.Qual), g.bufferTypes[r], element)
	block.flags = a.flags | memoryFlags(n.Qual)
	return block
}

// heapStart returns the address from which a view counts.
func (g *generator) heapStart(view heapView) id {
	if view.block == nil {
		return view.heap
	}
	given, _ := view.block.Qual.Layout().HeapOffset.(*ast.Node)
	if given == nil || given.IsConstant() && given.Values[0].Int() == 0 {
		return view.heap
	}
	if shift := g.heapShifts[view.block]; shift.label == g.fn.label() {
		return shift.pointer
	}
	if g.heapBytes == 0 {
		g.capability(spirv.CapabilityInt8)
		g.heapBytes = g.withStride(g.declare(spirv.OpTypeRuntimeArray, 0, g.scalarType(types.Uint8)), 1)
	}
	offset := g.value(given)
	pointer := g.op(spirv.OpUntypedAccessChainKHR, g.typeOf(view.heap), g.heapBytes, view.heap, offset)
	put(&g.heapShifts, view.block, heapShift{pointer, g.fn.label()})
	return pointer
}
