package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A placement is what, beside a type itself, decides its SPIR-V form.
type placement struct {
	qual       types.Qualifier
	packing    types.Packing // explicit, or NoPacking
	order      types.MatrixOrder
	referent   *types.Record // the block of a buffer reference that it lies in
	endsBuffer bool          // it is the last member of a buffer block
	phases     phases        // where a struct with relaxed offsets starts; 0 at a multiple of 16
	aligned    bool          // it is, or is a member of, a struct that cannot have relaxed offsets there
	inStruct   bool          // so a reference is defined only after that struct
}

// typeID returns the type of a value that lies in no block.
func (g *generator) typeID(t *types.Type) id { return g.qualifiedType(t, types.Qualifier{}) }

// nodeType returns the type of an expression's value.
func (g *generator) nodeType(n *ast.Node) id { return g.qualifiedType(n.Type, n.Qual) }

// qualifiedType returns the type of a variable declared with q.
func (g *generator) qualifiedType(t *types.Type, q types.Qualifier) id {
	if t.IsBasic() {
		return g.basicType(t)
	}
	p := placement{qual: q, order: q.Layout().Matrix}
	if packing := q.Layout().Packing; t.Kind == types.Block && packing.IsExplicit() &&
		(q.Storage.IsUniformOrBuffer() || q.Storage == types.Shared || q.Has(types.PerTask)) {
		p.packing = packing
	}
	if t.Kind == types.Block && q.Layout().Has(types.BufferReference) {
		p.referent = t.Record
	}
	return g.placedType(t, p)
}

func (g *generator) basicType(t *types.Type) id {
	cached := &g.basicTypes[t.Kind][t.Cols][t.Rows]
	if *cached == 0 {
		if scalar := g.scalarType(t.Kind); t.IsMatrix() {
			*cached = g.intern(spirv.OpTypeMatrix, 0, g.intern(spirv.OpTypeVector, 0, scalar, uint32(t.Rows)), uint32(t.Cols))
		} else {
			*cached = g.vectorType(scalar, int(t.Rows))
		}
	}
	return *cached
}

func (g *generator) placedType(t *types.Type, p placement) id {
	switch {
	case t.IsArray():
		return g.placedArray(t, p)
	case t.Kind == types.Bool && p.packing != types.NoPacking: // a bool has no size in SPIR-V
		return g.placedType(t.WithKind(types.Uint), p)
	case t.IsBasic():
		return g.basicType(t)
	case t.Shape != types.Single:
		return g.parameterizedType(t)
	}
	switch t.Kind {
	case types.Struct, types.Block:
		return g.structType(t, p)
	case types.Reference:
		return g.referenceType(t.Referent, p.inStruct)
	case types.Sampler:
		return g.samplerType(t.Sampler, p.qual.Layout().Format)
	case types.SpirvType:
		return g.spirvType(t.Spirv)
	case types.TensorLayout, types.TensorView:
		return g.tensorAddressingType(t)
	default:
		return g.simpleType(t.Kind)
	}
}

func (g *generator) placedArray(t *types.Type, p placement) id {
	elem := g.placedType(t.Elem, p)
	stride := 0
	if p.packing != types.NoPacking && t.Kind != types.Block {
		stride = types.Measure(t, p.packing, p.order == types.RowMajor).Stride
	}
	if t.IsSized() || t.Len.Spec != nil {
		return g.arrayType(elem, g.lengthID(t.Len), stride)
	}
	if !p.endsBuffer {
		g.indexingCapability(spirv.CapabilityRuntimeDescriptorArray)
	}
	return g.withStride(g.declare(spirv.OpTypeRuntimeArray, 0, elem), stride)
}

// lengthID returns the constant that is an array's length or a type's parameter.
func (g *generator) lengthID(length types.Length) id {
	n, ok := length.Spec.(*ast.Node)
	if !ok {
		return g.uintConst(uint32(length.N))
	}
	x, known := g.specLength.Find(n)
	if !known {
		x = g.specValue(n)
		g.specLength.Put(n, x)
	}
	return x
}

// specValue evaluates a constant expression outside any function.
func (g *generator) specValue(n *ast.Node) id {
	outer := g.specMode
	g.specMode = true
	x := g.value(n)
	g.specMode = outer
	return x
}

// referenceType returns a pointer type. Since references may form cycles, it is
// declared ahead, and defined once the struct that holds it is complete.
func (g *generator) referenceType(r *types.Referent, inStruct bool) id {
	if !r.Qual.Layout().Has(types.BufferReference) { // a pointer to a bound buffer, which legalization resolves
		return g.pointerType(g.storageClass(r.Block, r.Qual), g.qualifiedType(r.Block, r.Qual))
	}
	if t, known := g.references.Find(r); known {
		return t
	}
	g.useBufferAddresses()
	t := g.newID(spirv.OpTypeForwardPointer, 0)
	g.references.Put(r, t)
	g.globals = appendInstruction(g.globals, spirv.OpTypeForwardPointer, t, uint32(spirv.StorageClassPhysicalStorageBuffer))
	if inStruct {
		g.undefined = append(g.undefined, r)
	} else {
		g.defineReference(r)
	}
	return t
}

func (g *generator) defineReference(r *types.Referent) {
	t, block := g.references.Get(r), g.qualifiedType(r.Block, r.Qual)
	g.ids[t].op = spirv.OpTypePointer
	g.define(t, uint32(spirv.StorageClassPhysicalStorageBuffer), block)
	if entry := g.find(spirv.OpTypePointer, 0, g.operands(t)); entry.id == 0 {
		g.interned.fill(entry, t)
	}
}

func (g *generator) useBufferAddresses() {
	g.extensionBefore(5, "SPV_KHR_physical_storage_buffer")
	g.capability(spirv.CapabilityPhysicalStorageBufferAddresses)
}

func (g *generator) isBufferPointer(t id) bool {
	return g.opOf(t) == spirv.OpTypePointer && g.operands(t)[0] == uint32(spirv.StorageClassPhysicalStorageBuffer)
}

// simpleType returns the type of a kind that has no parameters.
func (g *generator) simpleType(k types.Kind) id {
	switch k {
	case types.AtomicUint:
		g.capability(spirv.CapabilityAtomicStorage)
		return g.scalarType(types.Uint)
	case types.AccelerationStructure:
		if !isRayTracing(g.unit.Stage) {
			g.feature(spirv.CapabilityRayQueryKHR, "SPV_KHR_ray_query")
		}
		return g.intern(spirv.OpTypeAccelerationStructureKHR, 0)
	case types.RayQuery:
		g.feature(spirv.CapabilityRayQueryKHR, "SPV_KHR_ray_query")
		return g.intern(spirv.OpTypeRayQueryKHR, 0)
	case types.HitObjectNV:
		g.feature(spirv.CapabilityShaderInvocationReorderNV, "SPV_NV_shader_invocation_reorder")
		return g.intern(spirv.OpTypeHitObjectNV, 0)
	case types.HitObjectEXT:
		g.feature(spirv.CapabilityShaderInvocationReorderEXT, "SPV_EXT_shader_invocation_reorder")
		return g.intern(spirv.OpTypeHitObjectEXT, 0)
	case types.Void:
	default:
		g.errorAt(g.pos, "a value of type "+k.String())
	}
	return g.scalarType(types.Void)
}
