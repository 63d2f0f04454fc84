package validate

// This file checks types, global variables, and where decorations stand.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// hasDeclarationRules lists the opcodes of checkDeclaration, and those that visit looks into.
func hasDeclarationRules(op spirv.Op) bool {
	switch op {
	case spirv.OpDecorate, spirv.OpDecorateId, spirv.OpVariable, spirv.OpTypeStruct, spirv.OpTypeImage, spirv.OpTypeInt, spirv.OpTypeFloat,
		spirv.OpTypeVector, spirv.OpTypeMatrix, spirv.OpTypeCooperativeMatrixKHR, spirv.OpTypeCooperativeMatrixNV, spirv.OpExecutionMode,
		spirv.OpExecutionModeId, spirv.OpLine:
		return true
	}
	return false
}

func (c *checker) checkDeclaration(in inst) {
	switch in.Op {
	case spirv.OpDecorate:
		c.checkDecoration(in.arg(0), decorationOf(in))
	case spirv.OpDecorateId:
		c.enforce(rule{!takesID(in), "this decoration takes numbers, and not constants by id"})
	case spirv.OpVariable:
		c.checkVariable(in)
	case spirv.OpTypeStruct:
		c.checkStruct(in)
	case spirv.OpTypeImage:
		c.checkImageType(in)
	case spirv.OpTypeInt, spirv.OpTypeFloat:
		c.checkNumberType(in)
	case spirv.OpTypeVector, spirv.OpTypeMatrix:
		if t := c.element(in); (in.arg(1) < 2 || in.arg(1) > 4) && (in.Op == spirv.OpTypeMatrix || !c.can(spirv.CapabilityLongVectorEXT)) ||
			t.hasElements() != (in.Op == spirv.OpTypeMatrix) || t.Op == spirv.OpTypeStruct ||
			in.Op == spirv.OpTypeMatrix && c.scalar(t).Op != spirv.OpTypeFloat {
			c.fail("SPIR-V has only vectors of two to four scalars, and matrices of two to four float vectors")
		}
	case spirv.OpTypeCooperativeMatrixKHR, spirv.OpTypeCooperativeMatrixNV:
		c.checkCooperativeType(in)
	case spirv.OpExecutionMode:
		if mode := spirv.ExecutionMode(in.arg(1)); c.Vulkan && (mode == spirv.ExecutionModePixelCenterInteger || mode == spirv.ExecutionModeOriginLowerLeft) {
			c.fail("Vulkan has no %v: its pixels are counted from the upper left, and their centers lie at halves", mode) // 04653, 04654
		}
	}
}

func takesID(decoration inst) bool {
	last := spirv.KindLiteralInteger
	decoration.eachOperand(func(kind spirv.OperandKind, _ []uint32) { last = kind })
	return last.IsID()
}

func (c *checker) checkNumberType(t inst) {
	if t.arg(0) == 32 {
		return
	}
	storesHalves := c.can(spirv.CapabilityStorageBuffer16BitAccess) || c.can(spirv.CapabilityStoragePushConstant16) || c.can(spirv.CapabilityStorageInputOutput16) ||
		c.can(spirv.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR)
	ok := true
	switch width, isFloat := t.arg(0), t.Op == spirv.OpTypeFloat; {
	case isFloat && len(t.Operands) > 1:
	case isFloat && width == 16:
		ok = storesHalves || c.can(spirv.CapabilityFloat16) || c.hasExtension("SPV_AMD_gpu_shader_half_float")
	case isFloat && width == 64:
		ok = c.can(spirv.CapabilityFloat64)
	case !isFloat && width == 8:
		ok = c.can(spirv.CapabilityInt8) || c.can(spirv.CapabilityStorageBuffer8BitAccess) || c.can(spirv.CapabilityStoragePushConstant8) ||
			c.can(spirv.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR)
	case !isFloat && width == 16:
		ok = storesHalves || c.can(spirv.CapabilityInt16) || c.hasExtension("SPV_AMD_gpu_shader_int16")
	case !isFloat && width == 64:
		ok = c.can(spirv.CapabilityInt64)
	}
	if !ok {
		c.fail("a %d-bit type is not supported in this place", t.arg(0))
	}
}

func (c *checker) checkStruct(t inst) {
	for i, x := range t.Operands {
		member := c.def(x)
		if member.Op < spirv.OpTypeImage {
			continue // numbers, as most are
		}
		if c.Vulkan && c.base(member).isOpaque() && !c.can(spirv.CapabilityDescriptorHeapEXT) { // 04667
			c.fail("%v holds a sampler, an image or another opaque type, which no struct may in Vulkan: declare that member by itself", c.named(t.Result))
		}
		if c.Vulkan && member.Op == spirv.OpTypeRuntimeArray && i < len(t.Operands)-1 {
			c.fail("only the last member of %v can be an array without a length", c.named(t.Result))
		}
	}
	if !c.can(spirv.CapabilityTransformFeedback) && (c.Operands && c.anyMemberHas(t.Result, spirv.DecorationOffset) || c.hasOutgrownArray(t)) {
		c.checkLayout(t)
	}
}

func (c *checker) checkImageType(t inst) {
	if texel := c.element(t); c.Vulkan && texel.arg(0) != 32 && (texel.Op != spirv.OpTypeInt || texel.arg(0) != 64) { // 04656
		c.fail("in Vulkan an image holds 32-bit numbers or 64-bit integers, and not these of %d bits", texel.arg(0))
	}
}

// imageOf returns the OpTypeImage within t, if there is one.
func (c *checker) imageOf(t inst) inst {
	if t = c.base(t); t.Op == spirv.OpTypeSampledImage {
		t = c.element(t)
	}
	if t.Op != spirv.OpTypeImage {
		return inst{}
	}
	return t
}

func (c *checker) checkVariable(v inst) {
	class, t, name := spirv.StorageClass(v.arg(0)), c.pointee(v.Result), c.named(v.Result)
	if what, allowed := stagesOfClass(class); c.outside(allowed) && (c.Vulkan || class > spirv.StorageClassStorageBuffer) {
		c.restricted = append(c.restricted, restriction{v.Result, fmt.Sprintf("%v is %s, which %v shaders cannot use", name, what, c.stages)})
	}
	if !c.Vulkan {
		return
	}
	base := c.base(t)
	if base.Op < spirv.OpTypeImage && !t.isArray() && class != spirv.StorageClassPushConstant && !isResourceClass(class) {
		return // numbers, as most are
	}
	isResource := isResourceClass(class)
	isBuffer := class == spirv.StorageClassStorageBuffer || class == spirv.StorageClassUniform && c.has(base.Result, spirv.DecorationBufferBlock)
	switch {
	case isResource && t.isArray() && c.element(t).isArray(): // 04655, 06807
		c.fail("%v is an array of arrays of resources, which Vulkan can bind only if each use names one element and no length is specialized: give it one dimension", name)
	case spirv.Dim(c.imageOf(t).arg(1)) == spirv.DimRect: // 09638
		c.fail("%v is a rectangle texture, which Vulkan does not have: use a 2D one, with texelFetch or unnormalized coordinates", name)
	case class == spirv.StorageClassPushConstant && t.Op != spirv.OpTypeStruct: // 06808
		c.fail("the push constants %v must be one block or struct", name)
	case isResource && class != spirv.StorageClassUniformConstant && base.Op != spirv.OpTypeStruct: // 06807
		c.fail("the buffer %v must be a block or a struct", name)
	case isResource && !c.has(v.Result, spirv.DecorationBinding): // 06677
		c.fail("the resource %v needs a binding", name)
	case t.Op == spirv.OpTypeRuntimeArray && !isResource, // 04680
		!isBuffer && base.Op == spirv.OpTypeStruct && c.part(base, c.count(base)-1).Op == spirv.OpTypeRuntimeArray &&
			(class != spirv.StorageClassUniform || !c.can(spirv.CapabilityRuntimeDescriptorArray)):
		c.fail("%v is or holds an array without a length, which only a storage buffer may: give it one", name)
	}
}

func isResourceClass(class spirv.StorageClass) bool {
	return class == spirv.StorageClassUniformConstant || class == spirv.StorageClassUniform || class == spirv.StorageClassStorageBuffer
}

// spelling returns how the languages write a decoration.
func spelling(d spirv.Decoration) string {
	switch d {
	case spirv.DecorationNonWritable:
		return "readonly"
	case spirv.DecorationNonReadable:
		return "writeonly"
	case spirv.DecorationDescriptorSet:
		return "set"
	case spirv.DecorationSpecId:
		return "constant_id"
	case spirv.DecorationInputAttachmentIndex:
		return "input_attachment_index"
	case spirv.DecorationPerVertexKHR:
		return "pervertexEXT"
	}
	return strings.ToLower(d.String())
}

// fitsAnywhere holds for the commonest of the decorations that misplaced has no rule for.
func fitsAnywhere(d spirv.Decoration) bool {
	return d == spirv.DecorationRelaxedPrecision || d == spirv.DecorationBlock || d == spirv.DecorationArrayStride
}

func (c *checker) checkDecoration(x id, d decoration) {
	if only := c.misplaced(c.def(x), d.kind); only != "" {
		c.fail("%v cannot have the qualifier %s, which is only for %s", c.named(x), spelling(d.kind), only)
	}
}

// misplaced says what a decoration is for, if target is something else.
func (c *checker) misplaced(target inst, d spirv.Decoration) (only string) {
	class := c.classOf(target.Result)
	isVariable := target.Op == spirv.OpVariable || target.Op == spirv.OpUntypedVariableKHR
	in := func(classes ...spirv.StorageClass) bool {
		return isVariable && (!c.Vulkan || slices.Contains(classes, class))
	}
	unless := func(allowed bool, only string) string {
		if allowed {
			return ""
		}
		return only
	}
	switch d {
	case spirv.DecorationSpecId:
		return unless(target.Op >= spirv.OpSpecConstantTrue && target.Op <= spirv.OpSpecConstant || target.Op == spirv.OpSpecConstantDataKHR,
			"a scalar constant whose value depends on no other specialization constant")
	case spirv.DecorationFlat, spirv.DecorationNoPerspective, spirv.DecorationCentroid, spirv.DecorationSample: // 04670, 06201, 06202
		return unless(in(spirv.StorageClassInput, spirv.StorageClassOutput) &&
			(!c.Vulkan || c.stages != vertex && class == spirv.StorageClassInput || c.stages != fragment && class == spirv.StorageClassOutput),
			"what passes between stages")
	case spirv.DecorationRowMajor, spirv.DecorationColMajor, spirv.DecorationMatrixStride:
		return "the members of blocks"
	case spirv.DecorationInvariant: // 04677
		return unless(in(spirv.StorageClassInput, spirv.StorageClassOutput), "inputs and outputs")
	case spirv.DecorationPatch, spirv.DecorationStream, spirv.DecorationXfbBuffer, spirv.DecorationXfbStride:
		return unless(isVariable, "inputs and outputs")
	case spirv.DecorationPerPrimitiveEXT:
		return unless(isVariable && (!c.Vulkan || (c.stages != meshEXT || class == spirv.StorageClassOutput) && (c.stages != fragment || class == spirv.StorageClassInput)),
			"a mesh shader's outputs and a fragment shader's inputs")
	case spirv.DecorationComponent:
		return unless(in(spirv.StorageClassInput, spirv.StorageClassOutput), "inputs and outputs")
	case spirv.DecorationPerVertexKHR: // 06777, 06778
		return unless(!c.Vulkan || in(spirv.StorageClassInput) && !c.outside(fragment) && c.pointee(target.Result).isArray(), "a fragment shader's input arrays")
	case spirv.DecorationIndex:
		return unless(in(spirv.StorageClassOutput) && (!c.Vulkan || !c.outside(fragment)), "a fragment shader's outputs")
	case spirv.DecorationLocation: // 06672
		return unless(in(spirv.StorageClassInput, spirv.StorageClassOutput) || isVariable && class > spirv.StorageClassStorageBuffer &&
			class != spirv.StorageClassTaskPayloadWorkgroupEXT && class != spirv.StorageClassTileAttachmentQCOM, "inputs, outputs and the data of rays")
	case spirv.DecorationBinding, spirv.DecorationDescriptorSet: // 06491
		return unless(in(spirv.StorageClassUniformConstant, spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassTileAttachmentQCOM),
			"resources")
	case spirv.DecorationInputAttachmentIndex: // 06678
		return unless(in(spirv.StorageClassUniformConstant), "subpass inputs")
	case spirv.DecorationBuiltIn:
		b, _ := c.lookUp(target.Result, whole, d)
		_, hasRules := builtInRule(spirv.BuiltIn(b))
		return unless(c.isConstant(target.Result) || in(spirv.StorageClassInput, spirv.StorageClassOutput) || isVariable && !hasRules,
			"inputs and outputs")
	case spirv.DecorationCoherent, spirv.DecorationVolatile, spirv.DecorationRestrict, spirv.DecorationAliased:
		return unless(c.isPointer(target.Result), "images and buffers")
	case spirv.DecorationNonWritable, spirv.DecorationNonReadable:
		isPrivate := isVariable && (class == spirv.StorageClassFunction || class == spirv.StorageClassPrivate)
		return unless(c.isMemory(target, d) || d == spirv.DecorationNonWritable && isPrivate && c.version >= spirv.Version1_4, "storage images and buffers")
	}
	return ""
}

func (c *checker) isPointer(x id) bool {
	op := c.typeOf(x).Op
	return op == spirv.OpTypePointer || op == spirv.OpTypeUntypedPointerKHR
}

// isMemory reports whether target points to a storage image, a tensor or a block of a buffer.
func (c *checker) isMemory(target inst, d spirv.Decoration) bool {
	t := c.base(c.pointee(target.Result))
	switch class := c.classOf(target.Result); {
	case target.Op == spirv.OpBufferPointerEXT:
		return class != spirv.StorageClassUniform || d != spirv.DecorationNonWritable
	case c.typeOf(target.Result).Op == spirv.OpTypeUntypedPointerKHR:
		return true
	case class == spirv.StorageClassUniform, class == spirv.StorageClassStorageBuffer:
		return t.Op == spirv.OpTypeStruct
	}
	return t.Op == spirv.OpTypeImage && t.arg(imageSampled) == 2 || t.Op == spirv.OpTypeTensorARM
}
