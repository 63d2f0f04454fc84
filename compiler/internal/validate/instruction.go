package validate

// This file checks the instructions of functions, and sends each family to its rules.

import (
	"math/bits"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// concernsInFunction says when an instruction is worth decoding. Most are plain arithmetic, and never are.
func concernsInFunction(op spirv.Op) concerns {
	switch op {
	case spirv.OpLoad, spirv.OpStore:
		return accessesMemory
	case spirv.OpExtInst:
		return isExtended
	case spirv.OpVariable, spirv.OpAccessChain, spirv.OpLabel, spirv.OpBranch, spirv.OpBranchConditional, spirv.OpSelectionMerge, spirv.OpPhi,
		spirv.OpReturn, spirv.OpReturnValue:
		return 0
	}
	if op >= spirv.OpFunction && op <= spirv.OpFunctionEnd || op >= spirv.OpVectorShuffle && op <= spirv.OpTranspose || op >= spirv.OpSNegate && op <= spirv.OpNot {
		return 0
	}
	return ruledInFunction
}

// wantedInFunctions returns the concerns that count with the module's stages and capabilities.
func (c *checker) wantedInFunctions() concerns {
	wanted := hasRequirements | ruledInFunction
	if c.stages&(meshEXT|anyHit|closestHit) != 0 || c.can(spirv.CapabilityPhysicalStorageBufferAddresses) || c.limitsScopes() {
		wanted |= accessesMemory
	}
	if c.can(spirv.CapabilityInt8) || c.can(spirv.CapabilityInt16) || c.can(spirv.CapabilityInt64) {
		wanted |= isExtended
	}
	return wanted
}

func (c *checker) checkInstruction(in inst) {
	switch op := in.Op; {
	case op == spirv.OpLoad, op == spirv.OpStore:
		c.checkAccess(in)
	case op == spirv.OpExtInst:
		if n := spirv.GLSLstd450(in.arg(1)); (n == spirv.GLSLstd450FindSMsb || n == spirv.GLSLstd450FindUMsb) && c.isGLSLSet(in.arg(0)) {
			c.enforce(rule{c.scalar(c.typeOf(in.arg(2))).arg(0) != 32, "SPIR-V finds the highest bit only of 32-bit integers: convert the operand"})
		}
	case op == spirv.OpFunctionCall:
		c.checkCall(in)
	case op >= spirv.OpSampledImage && op <= spirv.OpImageQuerySamples, op == spirv.OpImageTexelPointer,
		op >= spirv.OpImageSparseSampleImplicitLod && op <= spirv.OpImageSparseDrefGather, op == spirv.OpImageSparseRead:
		c.checkImageInstruction(in)
	case op >= spirv.OpConvertFToU && op <= spirv.OpFConvert, op == spirv.OpBitcast:
		c.checkConversion(in)
	case op >= spirv.OpDPdx && op <= spirv.OpFwidthCoarse:
		c.requireStage("a derivative", fragment|workgroups)
		if width := c.scalar(c.typeOf(in.Result)).arg(0); width != 32 && (width != 16 || !c.hasExtension("SPV_AMD_gpu_shader_half_float")) {
			c.fail("a derivative needs 32-bit floats: convert the operand")
		}
	case op >= spirv.OpAtomicLoad && op <= spirv.OpAtomicXor, op == spirv.OpAtomicFAddEXT, op == spirv.OpAtomicFMinEXT, op == spirv.OpAtomicFMaxEXT:
		c.checkAtomic(in)
	case op >= spirv.OpBitFieldInsert && op <= spirv.OpBitCount:
		if c.Vulkan && c.scalar(c.typeOf(in.arg(0))).arg(0) != 32 {
			c.fail("Vulkan has %v only for 32-bit integers: convert the operand", op)
		}
	case op >= spirv.OpGroupNonUniformIAdd && op <= spirv.OpGroupNonUniformLogicalXor && spirv.GroupOperation(in.arg(1)) == spirv.GroupOperationClusteredReduce,
		op == spirv.OpGroupNonUniformRotateKHR:
		if size, ok := c.constant(in.arg(3)); ok && bits.OnesCount32(size) != 1 {
			c.fail("the size of a cluster must be a power of 2, and not %d", int32(size))
		}
	default:
		c.checkRareInstruction(in)
	}
}

func (c *checker) checkRareInstruction(in inst) {
	switch in.Op {
	case spirv.OpControlBarrier, spirv.OpControlBarrierArriveEXT, spirv.OpControlBarrierWaitEXT:
		c.checkControlBarrier(in)
	case spirv.OpMemoryBarrier:
		c.checkSemantics(in.arg(0), in.arg(1))
	case spirv.OpKill, spirv.OpTerminateInvocation, spirv.OpDemoteToHelperInvocation, spirv.OpIsHelperInvocationEXT:
		c.requireStage("discarding", fragment)
	case spirv.OpEmitVertex, spirv.OpEndPrimitive, spirv.OpEmitStreamVertex, spirv.OpEndStreamPrimitive:
		c.requireStage("emitting a vertex or a primitive", geometry)
	case spirv.OpTraceRayKHR:
		c.requireStage("tracing a ray", rayGeneration|closestHit|miss)
		c.checkRayFlags(in.arg(1))
	case spirv.OpRayQueryInitializeKHR:
		c.checkRayFlags(in.arg(2))
	case spirv.OpExecuteCallableKHR:
		c.requireStage("calling a shader", rayGeneration|closestHit|miss|callable)
	case spirv.OpReportIntersectionKHR:
		c.requireStage("reporting a hit", intersection)
	case spirv.OpIgnoreIntersectionKHR, spirv.OpTerminateRayKHR:
		c.requireStage("ignoring a hit or ending a ray", anyHit)
	case spirv.OpSetMeshOutputsEXT:
		c.checkMeshCount("vertices", in.arg(0), spirv.ExecutionModeOutputVertices)
		c.checkMeshCount("primitives", in.arg(1), spirv.ExecutionModeOutputPrimitivesEXT)
	case spirv.OpTensorReadARM, spirv.OpTensorWriteARM:
		c.enforce(rule{(&spirv.Instruction{Op: in.Op, Type: c.typeID(in.Result), Result: in.Result, Operands: in.Operands}).Check() != nil, "these are not the flags and values of a tensor access"},
			rule{c.typeOf(in.Result).Op == spirv.OpTypeRuntimeArray || in.Result == 0 && c.typeOf(in.arg(2)).Op == spirv.OpTypeRuntimeArray,
				"the values of a tensor access need an array with a length"})
	case spirv.OpReadClockKHR: // 04652
		if scope, ok := c.constant(in.arg(0)); ok && c.Vulkan && spirv.Scope(scope) != spirv.ScopeSubgroup && spirv.Scope(scope) != spirv.ScopeDevice {
			c.fail("a clock has the scope of a subgroup or of the device")
		}
	default:
		c.checkCooperativeInstruction(in)
	}
}

func (c *checker) checkAccess(in inst) {
	c.checkAccessScopes(in)
	switch class := c.classOf(in.arg(0)); {
	case class == spirv.StorageClassOutput && in.Op == spirv.OpLoad && c.stages == meshEXT && c.Vulkan: // 07107
		c.fail("a mesh shader cannot read its output %v: keep the value in a variable", c.named(c.root(in.arg(0)).Result))
	case class == spirv.StorageClassHitAttributeKHR && in.Op == spirv.OpStore: // 04703
		c.requireStage("writing a hit attribute", intersection)
	case class == spirv.StorageClassPhysicalStorageBuffer: // 06314
		access := in.from(1)
		if in.Op == spirv.OpStore {
			access = in.from(2)
		}
		if len(access) < 2 || spirv.MemoryAccess(access[0])&spirv.MemoryAccessAligned == 0 {
			c.fail("an access through a buffer address needs an alignment") // 04708
		} else if t := c.pointee(in.arg(0)); bits.OnesCount32(access[1]) != 1 ||
			c.holds(t, func(t inst) bool {
				return (t.Op == spirv.OpTypeInt || t.Op == spirv.OpTypeFloat) && t.arg(0)/8 > access[1] || t.Op == spirv.OpTypePointer && access[1] < 8
			}) {
			c.fail("this access is aligned to %d bytes, but must be to a power of 2 that its numbers fit", access[1])
		}
	}
}

func (c *checker) checkCall(in inst) {
	callee := c.def(c.def(in.arg(0)).arg(1))
	for i, argument := range in.from(1) {
		arg := c.def(argument)
		t := c.typeOf(arg.Result)
		switch class := spirv.StorageClass(t.arg(0)); {
		case c.typeID(arg.Result) != callee.arg(i+1) && c.imageOf(c.pointee(argument)).Op != 0:
			c.fail("argument %d and its parameter are images of different formats: give both the same", i+1)
		case c.typeID(arg.Result) != callee.arg(i+1):
			c.fail("argument %d lies in other memory than its parameter, or has another layout: pass a copy", i+1)
		case t.Op != spirv.OpTypePointer || class == spirv.StorageClassPhysicalStorageBuffer || class == spirv.StorageClassUniformConstant:
		case arg.Op != spirv.OpVariable && arg.Op != spirv.OpFunctionParameter && !c.can(spirv.CapabilityVariablePointersStorageBuffer):
			c.fail("argument %d is passed by reference, so it must be a whole variable and not a part of one", i+1)
		}
	}
}

func (c *checker) checkConversion(in inst) {
	to, from := c.typeOf(in.Result), c.typeOf(in.arg(0))
	switch {
	case in.Op == spirv.OpBitcast:
	case c.Vulkan && (c.scalar(to).isMicroscaling() || c.scalar(from).isMicroscaling() && in.Op != spirv.OpFConvert): // 12465, 12466
		c.fail("in Vulkan a microscaling float converts only to a wider float: go through one, or use its bits")
	}
	if to.isCooperativeMatrix() && from.isCooperativeMatrix() {
		c.checkCooperativeConversion(in, to, from)
	}
}

func (c *checker) checkMeshCount(what string, x id, limit spirv.ExecutionMode) {
	n, known := c.constant(x)
	if most, ok := c.mode(limit); known && ok && n > most {
		c.fail("this asks for %d %s, but the shader declares at most %d", n, what, most)
	}
}

func (c *checker) checkRayFlags(x id) {
	if flags, _ := c.constant(x); spirv.RayFlags(flags)&spirv.RayFlagsForceOpacityMicromap2StateKHR != 0 && !c.can(spirv.CapabilityRayTracingOpacityMicromapKHR) {
		c.fail("the ray flags %#x ask for opacity micromaps, whose extension is not enabled", flags)
	}
}
