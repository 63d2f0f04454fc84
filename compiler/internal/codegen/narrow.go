package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A type of 8 or 16 bits may be only stored, which many more devices support
// than arithmetic. Which capability it needs therefore depends on each use.

const (
	int8Kinds  kindSet = 1<<types.Int8 | 1<<types.Uint8
	int16Kinds kindSet = 1<<types.Int16 | 1<<types.Uint16
	halfKinds  kindSet = 1 << types.Float16

	kinds8  = int8Kinds
	kinds16 = int16Kinds | halfKinds
)

type narrowUse struct {
	declared  bool    // the module has such a type
	computed  kindSet // whose arithmetic is declared
	converted kindSet // what conversions take or give
}

func narrowKind(k types.Kind) kindSet { return 1 << k & (kinds8 | kinds16) }

func (g *generator) narrowKinds(t id) kindSet {
	if !g.narrow.declared {
		return 0
	}
	return g.kindsIn(t) & (kinds8 | kinds16)
}

// computeWith declares the capabilities for arithmetic on the kinds.
func (g *generator) computeWith(kinds kindSet) {
	if kinds&^g.narrow.computed != 0 {
		g.declareArithmetic(kinds)
	}
}

func (g *generator) declareArithmetic(kinds kindSet) {
	g.narrow.computed |= kinds
	if kinds&int8Kinds != 0 {
		g.capability(spirv.CapabilityInt8)
	}
	if kinds&int16Kinds != 0 {
		g.capability(spirv.CapabilityInt16)
	}
	if kinds&halfKinds != 0 {
		g.capability(spirv.CapabilityFloat16)
	}
}

// noteNarrow looks at the types of the instruction that was just emitted.
func (g *generator) noteNarrow(op spirv.Op, typ id, operands int) {
	in := spirv.Instruction{Op: op, Operands: g.fn.code[len(g.fn.code)-operands:]}
	g.noteNarrowType(&in, typ)
	note := func(x id) {
		if int(x) < len(g.ids) {
			g.noteNarrowType(&in, g.typeOf(x))
		}
	}
	if takesOnlyIDs(op, operands) {
		for _, x := range in.Operands {
			note(x)
		}
		return
	}
	in.EachOperand(false, func(kind spirv.OperandKind, words []uint32) {
		if kind.IsID() {
			note(words[0])
		}
	})
}

// takesOnlyIDs spares the commonest instructions a walk through the grammar.
func takesOnlyIDs(op spirv.Op, operands int) bool {
	switch op {
	case spirv.OpAccessChain, spirv.OpCompositeConstruct:
		return true
	case spirv.OpLoad:
		return operands == 1
	case spirv.OpStore:
		return operands == 2
	}
	return operands == 1 && op >= spirv.OpConvertFToU && op <= spirv.OpFConvert || operands == 2 && op >= spirv.OpIAdd && op <= spirv.OpDot
}

// byWidth returns the narrow kinds of a set. As in glslang, an instruction on a
// bfloat16 counts as one on a float16.
func byWidth(kinds kindSet) kindSet {
	if kinds.has(types.BFloat16) {
		kinds |= halfKinds
	}
	return kinds & (kinds8 | kinds16)
}

func (g *generator) noteNarrowType(in *spirv.Instruction, t id) {
	k := g.kindOf(t)
	if k != types.Invalid && k.Bits() >= 32 && in.Op != spirv.OpExtInst {
		return
	}
	kinds := byWidth(1 << k)
	switch in.Op {
	case spirv.OpLoad, spirv.OpStore:
		if g.opOf(g.scalarOf(t)) == spirv.OpTypeStruct {
			g.computeWith(byWidth(g.kindsIn(t)))
		} else {
			if k.Bits() == 8 { // floats too
				kinds = int8Kinds
			}
			g.computeWith(kinds &^ storableKinds(g.storageClassOf(in.Operands[0])))
		}
	case spirv.OpCopyObject:
	case spirv.OpFConvert, spirv.OpSConvert, spirv.OpUConvert:
		g.narrow.converted |= kinds
	case spirv.OpAccessChain:
		if g.opOf(t) != spirv.OpTypePointer {
			g.computeWith(kinds)
		}
	case spirv.OpExtInst:
		g.computeWith(kinds)
		g.noteNarrowExtended(in, t)
	default:
		g.computeWith(kinds)
	}
}

func (g *generator) noteNarrowExtended(in *spirv.Instruction, t id) {
	if in.Operands[0] != g.importSet(spirv.ImportGLSLstd450) {
		return
	}
	switch spirv.GLSLstd450(in.Operands[1]) {
	case spirv.GLSLstd450Frexp, spirv.GLSLstd450FrexpStruct:
		if g.kindsIn(t)&int16Kinds != 0 {
			g.extensionBefore(3, "SPV_AMD_gpu_shader_int16")
		}
	case spirv.GLSLstd450InterpolateAtCentroid, spirv.GLSLstd450InterpolateAtSample, spirv.GLSLstd450InterpolateAtOffset:
		if g.kindsIn(t)&halfKinds != 0 {
			g.extensionBefore(3, "SPV_AMD_gpu_shader_half_float")
		}
	}
}

// storableKinds returns the kinds for which a storage class has a capability of its own.
func storableKinds(class spirv.StorageClass) kindSet {
	switch class {
	case spirv.StorageClassPhysicalStorageBuffer, spirv.StorageClassUniform, spirv.StorageClassStorageBuffer,
		spirv.StorageClassPushConstant:
		return kinds8 | kinds16
	case spirv.StorageClassInput, spirv.StorageClassOutput:
		return kinds16
	default:
		return 0
	}
}

// declareNarrowStorage declares what a variable of type t needs.
func (g *generator) declareNarrowStorage(t id, class spirv.StorageClass, v *ast.Var) {
	kinds := g.narrowKinds(t)
	if kinds == 0 {
		return
	}
	if class == spirv.StorageClassWorkgroup && v.Type.Kind == types.Block {
		if kinds&kinds8 != 0 {
			g.capability(spirv.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR)
		}
		if kinds&kinds16 != 0 {
			g.capability(spirv.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR)
		}
		return
	}
	g.computeWith(kinds &^ storableKinds(class))
	with8, with16 := spirv.CapabilityStorageBuffer8BitAccess, spirv.CapabilityStorageBuffer16BitAccess
	switch class {
	case spirv.StorageClassInput, spirv.StorageClassOutput:
		with16 = spirv.CapabilityStorageInputOutput16
	case spirv.StorageClassPushConstant:
		with8, with16 = spirv.CapabilityStoragePushConstant8, spirv.CapabilityStoragePushConstant16
	case spirv.StorageClassUniform:
		with8 = spirv.CapabilityUniformAndStorageBuffer8BitAccess
		if v.Qual.Storage != types.Buffer {
			with16 = spirv.CapabilityUniformAndStorageBuffer16BitAccess
		}
	}
	g.storeWith(kinds&storableKinds(class), with8, with16)
}

func (g *generator) storeWith(kinds kindSet, with8, with16 spirv.Capability) {
	if kinds&kinds8 != 0 {
		g.extensionBefore(5, "SPV_KHR_8bit_storage")
		g.capability(with8)
	}
	if kinds&kinds16 != 0 {
		g.extensionBefore(3, "SPV_KHR_16bit_storage")
		g.capability(with16)
	}
}

// declareNarrowFeatures runs last: a conversion needs the arithmetic capability
// only if no storage capability allows it.
func (g *generator) declareNarrowFeatures() {
	if !g.narrow.declared {
		return
	}
	for x := range id(len(g.ids)) {
		if g.isBufferPointer(x) {
			g.storeWith(g.narrowKinds(g.elemType(x)), spirv.CapabilityStorageBuffer8BitAccess, spirv.CapabilityStorageBuffer16BitAccess)
		}
	}
	if !g.hasCapability(spirv.CapabilityStorageInputOutput16, spirv.CapabilityStoragePushConstant16,
		spirv.CapabilityStorageBuffer16BitAccess, spirv.CapabilityUniformAndStorageBuffer16BitAccess) {
		g.computeWith(g.narrow.converted & kinds16)
	}
	if !g.hasCapability(spirv.CapabilityStoragePushConstant8, spirv.CapabilityStorageBuffer8BitAccess,
		spirv.CapabilityUniformAndStorageBuffer8BitAccess) {
		g.computeWith(g.narrow.converted & kinds8)
	}
}
