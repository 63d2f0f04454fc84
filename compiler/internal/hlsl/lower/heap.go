package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A descriptor heap is one binding. Each type that the shader takes from it is an unsized array at that binding.

// The types of the heaps, and of their elements until those are converted to resources.
var (
	resourceHeap    = heapType("ResourceDescriptorHeap")
	samplerHeap     = heapType("SamplerDescriptorHeap")
	resourceElement = heapType("an element of ResourceDescriptorHeap")
	samplerElement  = heapType("an element of SamplerDescriptorHeap")
)

func heapType(name string) *types.Type {
	return types.SpirvTypeOf(&types.SpirvTypeSpec{Instruction: types.SpirvInstruction{Set: name}})
}

func IsHeapElement(t *types.Type) bool { return t == resourceElement || t == samplerElement }

// heapFor returns the type of the elements that convert to t, or nil.
func heapFor(t *types.Type) *types.Type {
	switch {
	case t.IsArray():
		return nil
	case t.Kind == types.Sampler && t.Sampler.Class == types.SamplerState:
		return samplerElement
	case t.Kind == types.Sampler || t.Kind == types.Block || t.Kind == types.AccelerationStructure:
		return resourceElement
	}
	return nil
}

// DescriptorHeap returns the heap of a name, or nil.
func (p *Program) DescriptorHeap(pos source.Pos, name string) *ast.Node {
	for _, t := range [...]*types.Type{resourceHeap, samplerHeap} {
		if name != t.Spirv.Instruction.Set {
			continue
		}
		p.RequireModel(pos, name, 66)
		return p.B.Node(ast.OpSequence, pos, t)
	}
	return nil
}

func (p *Program) indexHeap(pos source.Pos, heap, index *ast.Node) *ast.Node {
	if index = p.scalarInteger(index, "an index"); index.IsInvalid() {
		return index
	}
	if heap.Type == samplerHeap {
		return p.B.Node(ast.OpSequence, pos, samplerElement, p.toWord(index))
	}
	return p.B.Node(ast.OpSequence, pos, resourceElement, p.toWord(index))
}

// fromHeap returns an element of a heap as a resource of type t.
func (p *Program) fromHeap(element *ast.Node, t *types.Type) *ast.Node {
	pos := element.Pos
	if element.Op != ast.OpSequence || IsHeapElement(element.Args[len(element.Args)-1].Type) {
		return p.Errorf(pos, "%s must be converted to a resource where it is taken", TypeName(element.Type))
	}
	v := p.heaps[t]
	if v == nil {
		heap, q := resourceHeap, types.Qualifier{Storage: types.Uniform}
		switch {
		case element.Type == samplerElement:
			heap = samplerHeap
		case t.Kind == types.Block:
			q = p.qualifierOfBlock(t.Record)
		case t.Kind == types.Sampler:
			p.B.EditLayout(&q).Format = p.impliedFormat(t.Sampler)
		}
		v = p.B.Var(pos, TypeName(heap), types.ArrayOf(t, types.Length{}), q)
		Put(&p.heaps, t, v)
		p.Unit.Globals, p.heapViews = append(p.Unit.Globals, v), append(p.heapViews, v)
		p.nameBlock(v, false)
		if b := p.SharedBlocks[t.Record]; b != nil && b.role == ConstantBuffer && b.name == v.Name { // its members are those of the struct
			b.name = p.Spelling(&b.Element)
		}
	}
	n := p.B.Index(pos, p.B.Use(pos, v), element.Args[0])
	v.Type.VariablyIndexed = true // so that it stays unsized
	return n
}
