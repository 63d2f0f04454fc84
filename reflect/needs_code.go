package reflect

// This file notes, while a module is read, the features that its instructions and variables
// need. A number such as 06278 is that of a statement under "Runtime SPIR-V Validation".

import (
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func (r *reader) need(feature string) {
	if !slices.Contains(r.module.features, feature) {
		r.module.features = append(r.module.features, feature)
	}
}

// operandType returns the type of an operand, which is Opaque if it has none.
func (r *reader) operandType(in *spirv.Instruction, i int) *typeDef {
	if i >= len(in.Operands) {
		return &noType
	}
	return r.knownType(r.ids.typeOf(in.Operands[i]))
}

var noType = typeDef{Type: &Type{Kind: Opaque}, notes: &noNotes}

func (r *reader) knownType(id spirv.ID) *typeDef {
	if d := r.ids.at(id).typeDef; d != nil {
		return d
	}
	return &noType
}

func (t *Type) scalar() *Type {
	if t.Kind == Vector {
		return t.Elem
	}
	return t
}

func (r *reader) isScope(id spirv.ID, scope spirv.Scope) bool {
	c := r.ids.at(id).constant
	return c != nil && c.known && c.bits == uint64(scope)
}

func (r *reader) noteMemoryScope(id spirv.ID) {
	r.module.deviceScope = r.module.deviceScope || r.isScope(id, spirv.ScopeDevice)
}

func (r *reader) noteInstruction(in *spirv.Instruction) {
	switch op := in.Op; op {
	case spirv.OpAtomicLoad, spirv.OpAtomicStore, spirv.OpAtomicExchange, spirv.OpAtomicCompareExchange, spirv.OpAtomicIIncrement,
		spirv.OpAtomicIDecrement, spirv.OpAtomicIAdd, spirv.OpAtomicISub, spirv.OpAtomicSMin, spirv.OpAtomicUMin, spirv.OpAtomicSMax,
		spirv.OpAtomicUMax, spirv.OpAtomicAnd, spirv.OpAtomicOr, spirv.OpAtomicXor:
		r.noteAtomic(in, "Atomics")
	case spirv.OpAtomicFAddEXT:
		r.noteAtomic(in, "AtomicAdd")
	case spirv.OpAtomicFMinEXT, spirv.OpAtomicFMaxEXT:
		r.noteAtomic(in, "AtomicMinMax")
	case spirv.OpMemoryBarrier:
		r.noteMemoryScope(in.Operands[0])
	case spirv.OpControlBarrier:
		r.noteMemoryScope(in.Operands[1])
	case spirv.OpReadClockKHR: // 06267 and 06268
		if r.isScope(in.Operands[0], spirv.ScopeSubgroup) {
			r.need("shaderSubgroupClock")
		} else {
			r.need("shaderDeviceClock")
		}
	case spirv.OpTerminateInvocation:
		r.need("shaderTerminateInvocation")
	case spirv.OpFmaKHR: // 10977 to 10979
		if t := r.knownType(in.Type).scalar(); t.Kind == Float {
			r.need("shaderFmaFloat" + strconv.Itoa(t.Width))
		}
	case spirv.OpBitCount, spirv.OpBitReverse, spirv.OpBitFieldInsert, spirv.OpBitFieldSExtract, spirv.OpBitFieldUExtract:
		if t := r.operandType(in, 0).scalar(); t.IsScalar() && t.Width != 32 {
			r.need("maintenance9") // 10824
		}
	case spirv.OpImageSampleImplicitLod, spirv.OpImageSampleExplicitLod, spirv.OpImageSampleProjImplicitLod, spirv.OpImageSampleProjExplicitLod,
		spirv.OpImageFetch, spirv.OpImageRead, spirv.OpImageSparseSampleImplicitLod, spirv.OpImageSparseSampleExplicitLod,
		spirv.OpImageSparseFetch, spirv.OpImageSparseRead:
		r.noteImageOperands(in.Operands[2:])
	case spirv.OpImageSampleDrefImplicitLod, spirv.OpImageSampleDrefExplicitLod, spirv.OpImageSampleProjDrefImplicitLod,
		spirv.OpImageSampleProjDrefExplicitLod, spirv.OpImageSparseSampleDrefImplicitLod, spirv.OpImageSparseSampleDrefExplicitLod, spirv.OpImageWrite:
		r.noteImageOperands(in.Operands[3:])
	case spirv.OpExtInstWithForwardRefsKHR:
		r.need("shaderRelaxedExtendedInstruction") // 10773
	default:
		if op >= spirv.OpGroupNonUniformElect && op <= spirv.OpGroupNonUniformQuadSwap || op == spirv.OpGroupNonUniformRotateKHR {
			r.noteGroupOperation(in)
		}
	}
}

// noteAtomic follows 06278, 06279, 06284 to 06288 and the descriptions of their features,
// whose names are made of the memory, the type and the operation.
func (r *reader) noteAtomic(in *spirv.Instruction, operation string) {
	r.noteMemoryScope(in.Operands[1])
	t, memory := r.knownType(in.Type), "Buffer"
	if in.Op == spirv.OpAtomicStore {
		t = r.operandType(in, 3)
	}
	switch r.operandType(in, 0).class {
	case spirv.StorageClassWorkgroup, spirv.StorageClassTaskPayloadWorkgroupEXT:
		memory = "Shared"
	case spirv.StorageClassImage:
		memory = "Image"
	}
	switch {
	case t.Kind == Float:
		r.need("shader" + memory + "Float" + strconv.Itoa(t.Width) + operation)
	case t.Width == 64:
		r.need("shader" + memory + "Int64Atomics")
	}
}

func (r *reader) noteImageOperands(operands []uint32) {
	if len(operands) > 0 && spirv.ImageOperands(operands[0])&spirv.ImageOperandsOffset != 0 {
		r.need("maintenance8") // 10213
	}
}

func (r *reader) noteGroupOperation(in *spirv.Instruction) {
	t := r.knownType(in.Type).scalar()
	switch in.Op {
	case spirv.OpGroupNonUniformAllEqual:
		t = r.operandType(in, 1).scalar()
	case spirv.OpGroupNonUniformBroadcast, spirv.OpGroupNonUniformQuadBroadcast:
		if r.ids.at(in.Operands[2]).constant == nil {
			r.need("subgroupBroadcastDynamicId") // 06276 and 06277
		}
	case spirv.OpGroupNonUniformRotateKHR:
		if len(in.Operands) > 3 {
			r.need("shaderSubgroupRotateClustered") // 09566
		}
	}
	if t.IsScalar() && t.Width != 32 && (t.Kind != Float || t.Width == 16) {
		r.need("shaderSubgroupExtendedTypes") // 06275
	}
}

// noteIndexes follows "Descriptor Set Interface": without a feature, only constants may index
// an array of descriptors. Compilers leave out the capabilities that would say so.
func (r *reader) noteIndexes(v *variable, indexes []spirv.ID) {
	if !v.holdsBlocks() && v.storage != spirv.StorageClassUniformConstant {
		return
	}
	if c := r.ids.at(indexes[0]).constant; c != nil && c.known && c.spec == nil && v.def.Kind == Array && v.def.Len == 0 {
		v.indexed = max(v.indexed, int(min(c.bits, maxSize-1))+1)
	}
	for t := v.def.Type; t.Kind == Array && len(indexes) > 0; t, indexes = t.Elem, indexes[1:] {
		if r.ids.at(indexes[0]).constant != nil {
			continue
		}
		if kind := r.descriptor(v).indexingKind(); kind != "" {
			r.need("shader" + kind + "ArrayDynamicIndexing")
		}
		return
	}
}

func (d DescriptorType) indexingKind() string {
	switch d {
	case Sampler, CombinedImageSampler, SampledImage:
		return "SampledImage"
	case StorageImage:
		return "StorageImage"
	case UniformTexelBuffer:
		return "UniformTexelBuffer"
	case StorageTexelBuffer:
		return "StorageTexelBuffer"
	case UniformBuffer:
		return "UniformBuffer"
	case StorageBuffer:
		return "StorageBuffer"
	case InputAttachment:
		return "InputAttachment"
	case Tensor:
		return "StorageTensor"
	}
	return ""
}

func (r *reader) noteVariable(v *variable, initialized bool) {
	if v.def.invalid != nil {
		return
	}
	base, class := v.def.Base(), v.storage
	switch {
	case class == spirv.StorageClassWorkgroup && initialized:
		r.need("shaderZeroInitializeWorkgroupMemory") // 06372
	case base.Kind == Image && base.Image.Dim == spirv.DimSubpassData && !v.attachment.set:
		r.need("dynamicRenderingLocalRead") // 09558
		r.module.indexesAttachments = false
	case v.isInputOrOutput() && v.def.holdsHalves:
		r.need("storageInputOutput16") // 11162
	}
	if d := r.defs[base]; v.holdsBlocks() || class == spirv.StorageClassWorkgroup && d.block {
		r.noteBuffer(d, class)
	}
}

func (r *reader) noteBuffer(d *typeDef, class spirv.StorageClass) {
	if d.problem(true) == nil {
		r.module.buffers = append(r.module.buffers, buffer{d.Type, class, d.bufferBlock})
	}
}

// noteCapabilities adds the features that the registry leaves out of a capability's row,
// although their descriptions say that they allow it.
func (r *reader) noteCapabilities() {
	for _, c := range r.module.Capabilities {
		if c == spirv.CapabilityShaderInvocationReorderNV || c == spirv.CapabilityShaderInvocationReorderEXT {
			r.need("rayTracingInvocationReorder")
		}
	}
	if slices.Contains(r.module.Extensions, "SPV_KHR_terminate_invocation") {
		r.need("shaderTerminateInvocation")
	}
}
