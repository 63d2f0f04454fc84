package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// With GL_EXT_descriptor_heap a resource is no variable, but an element of one of
// two untyped heaps, which each declaration views as an array of descriptors.

// heaps is what the translation remembers of them.
type heaps struct {
	heapViews   ast.Map[*ast.Var, heapView]
	heapShifts  map[*ast.Var]heapShift
	heapStructs map[placedStruct]heapExtent
	bufferTypes map[*types.Referent]id
	heapBytes   id // the type of a heap as an array of bytes
}

// A heapView is how one declaration sees a heap.
type heapView struct {
	heap    id
	typ     id   // the array of descriptors, or a block around it
	wrapped bool // the block carries an image's memory qualifiers
	qual    types.Qualifier
	block   *ast.Var // set if the declaration is a heap block, which is then its type
}

// A heapElement is a part of a view, chosen but not yet addressed.
type heapElement struct {
	view     heapView
	indices  []id // none for a heap block, whose access has them
	isBuffer bool // it is the descriptor of a block
}

func isInHeap(q types.Qualifier) bool { return q.Layout().Has(types.DescriptorHeap | types.HeapBlock) }

func (g *generator) useHeaps() {
	g.feature(spirv.CapabilityDescriptorHeapEXT, "SPV_EXT_descriptor_heap")
}

func (g *generator) untypedPointer(class spirv.StorageClass) id {
	g.feature(spirv.CapabilityUntypedPointersKHR, "SPV_KHR_untyped_pointers")
	return g.intern(spirv.OpTypeUntypedPointerKHR, 0, uint32(class))
}

// heapOf returns the heap that holds v.
func (g *generator) heapOf(v *ast.Var) id {
	b, name := spirv.BuiltInResourceHeapEXT, "resource_heap"
	if v.Type.Kind == types.Sampler && v.Type.Sampler.Class == types.SamplerState || v.Qual.Layout().Has(types.SamplerHeap) {
		b, name = spirv.BuiltInSamplerHeapEXT, "sampler_heap"
	}
	if g.sharedBuiltIns[b] == 0 {
		g.useHeaps()
		const class = spirv.StorageClassUniformConstant
		heap := g.declare(spirv.OpUntypedVariableKHR, g.untypedPointer(class), uint32(class))
		put(&g.sharedBuiltIns, b, heap)
		g.name(heap, name)
		g.decorate(heap, spirv.DecorationBuiltIn, uint32(b))
		if g.atLeast(4) {
			g.interfaces = append(g.interfaces, heap)
		}
	}
	return g.sharedBuiltIns[b]
}

func (g *generator) heapView(v *ast.Var) heapView {
	view, known := g.heapViews.Find(v)
	if known {
		return view
	}
	view = heapView{heap: g.heapOf(v), qual: v.Qual}
	var descriptor, stride id
	if v.Type.Kind == types.Block {
		descriptor = g.intern(spirv.OpTypeBufferEXT, 0, uint32(g.heapBlockClass(v.Qual)))
	} else {
		descriptor = g.qualifiedType(v.Type.Elem, v.Qual)
	}
	if given := v.Qual.Layout().DescriptorStride; given.IsSet() {
		stride = g.uintConst(uint32(given.Int()))
	} else {
		stride = g.intern(spirv.OpConstantSizeOfEXT, g.scalarType(types.Uint), descriptor)
	}
	view.typ = g.declare(spirv.OpTypeRuntimeArray, 0, descriptor)
	g.decorations = appendInstruction(g.decorations, spirv.OpDecorateId, view.typ, uint32(spirv.DecorationArrayStrideIdEXT), stride)
	if v.Type.Kind != types.Block && v.Qual.Has(types.MemoryFlags) {
		view.typ, view.wrapped = g.wrapDescriptors(v, view.typ), true
	}
	g.heapViews.Put(v, view)
	return view
}

func (g *generator) heapBlockClass(q types.Qualifier) spirv.StorageClass {
	if q.Storage != types.Buffer {
		return spirv.StorageClassUniform
	}
	g.extensionBefore(3, "SPV_KHR_storage_buffer_storage_class")
	return spirv.StorageClassStorageBuffer
}

func (g *generator) wrapDescriptors(v *ast.Var, array id) id {
	offset := g.uintConst(0)
	block := g.declare(spirv.OpTypeStruct, 0, array)
	g.name(block, v.Name+"_heap")
	g.memberName(block, 0, v.Name)
	g.decorate(block, spirv.DecorationBlock)
	member := target{g, block, 0}
	member.memory(v.Qual)
	member.addAs(spirv.OpDecorateId, spirv.OpMemberDecorateIdEXT, spirv.DecorationOffsetIdEXT, []id{offset})
	return block
}

// heapAccess translates the indexing of a declaration in a heap.
func (g *generator) heapAccess(n *ast.Node) access {
	array, index := n.Args[0], n.Args[1]
	v := array.Var
	if v.Type.Rank() != 1 {
		g.errorAt(n.Pos, "an array of arrays in a descriptor heap")
	}
	element := heapElement{view: g.heapView(v), isBuffer: v.Type.Kind == types.Block}
	if element.view.wrapped {
		element.indices = []id{g.intConst(0)}
	}
	if n.Op == ast.OpIndex {
		element.indices = append(element.indices, g.intConst(n.FieldIndex()))
	} else {
		element.indices = append(element.indices, g.value(index))
		g.declareIndexing(array, index.Qual.Has(types.NonUniform))
	}
	class := spirv.StorageClassUniformConstant
	if v.Type.Kind == types.Block {
		class = g.heapBlockClass(v.Qual)
	}
	a := g.standIn(class, g.qualifiedType(v.Type.Elem, v.Qual), element)
	a.flags = memoryFlags(v.Qual) | index.Qual.Flags&types.NonUniform
	return a
}

// standIn designates an element of type t. Its base only lends its type, until addressDescriptor replaces it.
func (g *generator) standIn(class spirv.StorageClass, t id, element heapElement) access {
	a := lvalue(g.newID(spirv.OpUntypedAccessChainKHR, g.pointerType(class, t)))
	a.descriptor = &element
	return a
}

func (g *generator) addressDescriptor(a *access) {
	element, typed := a.descriptor, g.typeOf(a.base)
	view, indices := element.view, element.indices
	if indices == nil { // one instruction goes all the way into a heap block
		typed = g.pointerType(spirv.StorageClassUniformConstant, g.pointeeOf(a))
		indices, a.path = g.indicesOf(a), path{}
	}
	a.base = g.op(spirv.OpUntypedAccessChainKHR, g.typeOf(view.heap), append([]id{view.typ, g.heapStart(view)}, indices...)...)
	if a.descriptor = nil; !element.isBuffer {
		g.ids[a.base].typ = typed // so that loading it knows the type
		return
	}
	a.base = g.op(spirv.OpBufferPointerEXT, typed, a.base)
	to := target{g, a.base, wholeObject}
	if view.block != nil {
		to.memory(view.qual)
		return
	}
	to.addIf(view.qual.Has(types.NonWritable), spirv.DecorationNonWritable)
	to.addIf(view.qual.Has(types.NonReadable), spirv.DecorationNonReadable)
}

// texelPointer returns a pointer to a texel of type t. The first operand points to the image.
func (g *generator) texelPointer(t id, operands []id) id {
	if g.opOf(operands[0]) != spirv.OpUntypedAccessChainKHR {
		return g.op(spirv.OpImageTexelPointer, g.pointerType(spirv.StorageClassImage, t), operands...)
	}
	image := g.elemType(g.typeOf(operands[0]))
	pointer := g.op(spirv.OpUntypedImageTexelPointerEXT, g.untypedPointer(spirv.StorageClassImage), append([]id{image}, operands...)...)
	g.ids[pointer].typ = g.pointerType(spirv.StorageClassImage, t)
	return pointer
}
