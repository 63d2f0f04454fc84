package opt

// This file says what instructions and memory do, by the SPIR-V specification and
// Vulkan's memory model. Whatever it does not list may do anything.

import (
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A conduct is how much an instruction does beside computing from its operands.
type conduct uint8

const (
	// pure instructions give equal results for equal operands.
	pure conduct = iota
	// observing instructions also depend on where they stand: on memory, on the other
	// invocations or on the path taken. They go if unused, and never move or merge.
	observing
	// acting instructions stay, in their order, and may read and write any memory.
	acting
)

var conducts = []struct {
	first, last spirv.Op
	conduct     conduct
}{
	{spirv.OpUndef, spirv.OpUndef, pure},
	{spirv.OpImageTexelPointer, spirv.OpImageTexelPointer, pure},
	{spirv.OpAccessChain, spirv.OpInBoundsAccessChain, pure},
	{spirv.OpArrayLength, spirv.OpArrayLength, pure},
	{spirv.OpVectorExtractDynamic, spirv.OpTranspose, pure},
	{spirv.OpConvertFToU, spirv.OpBitCount, pure},
	{spirv.OpImageSparseTexelsResident, spirv.OpImageSparseTexelsResident, pure},
	{spirv.OpCopyLogical, spirv.OpCopyLogical, pure},
	{spirv.OpFmaKHR, spirv.OpFmaKHR, pure},
	{spirv.OpSDot, spirv.OpSUDotAccSat, pure},
	{spirv.OpCooperativeMatrixLengthKHR, spirv.OpCooperativeMatrixLengthKHR, pure},
	{spirv.OpCompositeConstructReplicateEXT, spirv.OpCompositeConstructReplicateEXT, pure},

	{spirv.OpPhi, spirv.OpPhi, observing},
	{spirv.OpSampledImage, spirv.OpImageDrefGather, observing},
	{spirv.OpImage, spirv.OpImageQuerySamples, observing},
	{spirv.OpDPdx, spirv.OpFwidthCoarse, observing},
	{spirv.OpImageSparseSampleImplicitLod, spirv.OpImageSparseDrefGather, observing},
	{spirv.OpGroupNonUniformElect, spirv.OpGroupNonUniformQuadSwap, observing},
	{spirv.OpSubgroupBallotKHR, spirv.OpSubgroupFirstInvocationKHR, observing},
	{spirv.OpSubgroupAllKHR, spirv.OpSubgroupReadInvocationKHR, observing},
	{spirv.OpCooperativeMatrixMulAddKHR, spirv.OpCooperativeMatrixMulAddKHR, observing},
	{spirv.OpIsHelperInvocationEXT, spirv.OpIsHelperInvocationEXT, observing},
}

// coreConducts holds the first few hundred opcodes, which are nearly all that occur.
var coreConducts = sync.OnceValue(func() *[spirv.OpCopyLogical]conduct {
	table := new([spirv.OpCopyLogical]conduct)
	for op := range table {
		table[op] = listedConduct(spirv.Op(op))
	}
	return table
})

func listedConduct(op spirv.Op) conduct {
	for _, row := range conducts {
		if row.first <= op && op <= row.last {
			return row.conduct
		}
	}
	return acting
}

func (m *module) conductOf(in *inst) conduct {
	switch op := in.Op; {
	case op == spirv.OpLoad:
		return m.loadConduct(in)
	case op == spirv.OpExtInst:
		return m.extendedConduct(in)
	case op == spirv.OpImageRead || op == spirv.OpImageSparseRead:
		return m.readConduct(in)
	case int(op) < len(m.conducts):
		return m.conducts[op]
	case in.IsDebug():
		return observing
	}
	return listedConduct(in.Op)
}

func (m *module) extendedConduct(in *inst) conduct {
	switch number := spirv.GLSLstd450(in.Operands[1]); {
	case in.Operands[0] != m.Standard, number == spirv.GLSLstd450Modf, number == spirv.GLSLstd450Frexp: // which store
		return acting
	case m.isInterpolation(in):
		return observing
	}
	return pure
}

func (m *module) loadConduct(load *inst) conduct {
	switch kind := m.memoryOf(m.Root(load.Operands[0])); {
	case kind == ordered || isOrdered(load.Operands[1:]):
		return acting
	case kind == readOnly:
		return pure
	}
	return observing
}

// readConduct keeps a read of a storage image unless the image is known to be neither coherent nor volatile.
func (m *module) readConduct(read *inst) conduct {
	const maskAt, ordering = 2, spirv.ImageOperandsMakeTexelVisible | spirv.ImageOperandsNonPrivateTexel | spirv.ImageOperandsVolatileTexel
	image := m.Def(read.Operands[0])
	if len(read.Operands) > maskAt && spirv.ImageOperands(read.Operands[maskAt])&ordering != 0 || image.Op != spirv.OpLoad {
		return acting
	}
	if v := m.Root(image.Operands[0]); !v.Global || m.isCoherent(v) {
		return acting
	}
	return observing
}

// isOrdered reports whether the memory operands of a load or a store make it matter to other invocations.
func isOrdered(operands []uint32) bool {
	return len(operands) > 0 && spirv.MemoryAccess(operands[0])&^(spirv.MemoryAccessAligned|spirv.MemoryAccessNontemporal) != 0
}

// A memory is a kind of storage, by who can change it.
type memory uint8

const (
	readOnly  memory = iota + 1
	own              // only this invocation, through this variable
	aliased          // also this invocation through other pointers: buffers and parameters
	exchanged        // other invocations or stages, between the barriers and calls
	ordered          // anybody at any time: volatile, coherent, or not understood
)

// memoryOf returns the kind of memory at the root of a pointer.
func (m *module) memoryOf(root *inst) memory {
	if root.IsLocal() && root.Notes == nil {
		return own
	}
	kind, ok := m.memories[root]
	if !ok {
		kind = m.classify(root)
		m.memories[root] = kind
	}
	return kind
}

func (m *module) classify(root *inst) memory {
	class, t := m.ClassOf(root.Type), m.Pointee(root.Result)
	switch {
	case m.IsHandle(t) && class == spirv.StorageClassUniformConstant: // even if the texels are volatile
		return readOnly
	case m.isCoherent(root) || m.holds(t, hasCoherentMember, map[id]bool{}):
		return ordered
	case class == spirv.StorageClassPhysicalStorageBuffer, class == spirv.StorageClassFunction && !root.IsLocal():
		return aliased
	case root.Op != spirv.OpVariable && m.optimizing():
		return ordered
	}
	switch class {
	case spirv.StorageClassFunction, spirv.StorageClassPrivate:
		return own
	case spirv.StorageClassUniformConstant, spirv.StorageClassPushConstant:
		return readOnly
	case spirv.StorageClassUniform:
		if m.Decorated(m.BaseType(t), spirv.DecorationBlock) {
			return readOnly
		}
		return aliased
	case spirv.StorageClassStorageBuffer:
		return aliased
	case spirv.StorageClassInput:
		if !m.changesUnderway(root) {
			return readOnly
		}
	case spirv.StorageClassOutput:
		if model := m.model(); model == spirv.ExecutionModelVertex || model == spirv.ExecutionModelFragment {
			return own
		}
	}
	return exchanged
}

func (m *module) isCoherent(v *inst) bool {
	return m.Decorated(v.Result, spirv.DecorationVolatile) || m.Decorated(v.Result, spirv.DecorationCoherent)
}

func hasCoherentMember(t *inst) bool {
	return slices.ContainsFunc(t.Notes, func(note spirv.Instruction) bool {
		return note.Op == spirv.OpMemberDecorate && (note.Operands[2] == uint32(spirv.DecorationVolatile) || note.Operands[2] == uint32(spirv.DecorationCoherent))
	})
}

// changesUnderway reports whether an input may change while the shader runs: demoting
// makes a helper, and tracing a ray may move an invocation to another subgroup.
func (m *module) changesUnderway(input *inst) bool {
	builtIn, ok := m.Decoration(input.Result, spirv.DecorationBuiltIn)
	model := m.model()
	return ok && (builtIn[0] == uint32(spirv.BuiltInHelperInvocation) || model >= spirv.ExecutionModelRayGenerationKHR && model <= spirv.ExecutionModelCallableKHR)
}

func (m *module) model() spirv.ExecutionModel {
	if i := slices.IndexFunc(m.Preamble, func(in *inst) bool { return in.Op == spirv.OpEntryPoint }); i >= 0 {
		return spirv.ExecutionModel(m.Preamble[i].Operands[0])
	}
	return spirv.ExecutionModelVertex
}

// canSpeculate reports whether in may run where the program would not have run it.
// A division by zero and an index out of range have undefined behavior, and not just an undefined result.
func (m *module) canSpeculate(in *inst) bool {
	switch in.Op {
	case spirv.OpUDiv, spirv.OpSDiv, spirv.OpUMod, spirv.OpSRem, spirv.OpSMod, spirv.OpConvertFToU, spirv.OpConvertFToS,
		spirv.OpVectorExtractDynamic, spirv.OpVectorInsertDynamic, spirv.OpLoad, spirv.OpArrayLength:
		return false
	}
	return m.conductOf(in) == pure && m.ClassOf(in.Type) == ir.NotPointer && m.kindOf(m.ComponentType(in.Type), asDeclared).IsBasic()
}
