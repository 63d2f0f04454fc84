package ir

// This file finds the ids among operands, and the uses of each id.

import (
	"iter"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// idRange spares the commonest instructions a walk through the grammar. It says which
// operands are ids, if those stand together. The set of an OpExtInst does not count.
func idRange(in *Inst) (from, to int, ok bool) {
	n := len(in.Operands)
	switch in.Op {
	case spirv.OpLoad:
		return 0, 1, n == 1
	case spirv.OpStore:
		return 0, 2, n == 2
	case spirv.OpAccessChain, spirv.OpPhi, spirv.OpCompositeConstruct, spirv.OpBranch, spirv.OpFunctionCall, spirv.OpReturn,
		spirv.OpReturnValue, spirv.OpConstantComposite, spirv.OpTypeStruct, spirv.OpControlBarrier,
		spirv.OpTypeArray, spirv.OpTypeRuntimeArray, spirv.OpTypeFunction, spirv.OpTypeSampledImage, spirv.OpSampledImage, spirv.OpImage,
		spirv.OpImageQuerySizeLod, spirv.OpImageQuerySize, spirv.OpImageQueryLevels, spirv.OpImageTexelPointer:
		return 0, n, true
	case spirv.OpCompositeExtract, spirv.OpSelectionMerge, spirv.OpTypeVector, spirv.OpTypeMatrix, spirv.OpTypeImage:
		return 0, 1, true
	case spirv.OpCompositeInsert, spirv.OpVectorShuffle, spirv.OpLoopMerge:
		return 0, 2, true
	case spirv.OpBranchConditional:
		return 0, 3, true
	case spirv.OpConstant, spirv.OpTypeVoid, spirv.OpTypeBool, spirv.OpTypeInt, spirv.OpTypeFloat, spirv.OpTypeSampler:
		return 0, 0, true
	case spirv.OpVariable, spirv.OpTypePointer:
		return 1, n, true
	case spirv.OpExtInst, spirv.OpExtInstWithForwardRefsKHR, OpDebugDeclare, OpDebugValue, OpDebugFunction:
		return 2, n, true
	}
	return 0, n, in.Op >= spirv.OpConvertFToU && in.Op <= spirv.OpBitCount && in.Op != spirv.OpGenericCastToPtrExplicit
}

// EachID calls visit with the place of each id among in's operands.
func (m *Module) EachID(in *Inst, visit func(*ID)) {
	if from, to, ok := idRange(in); ok {
		for i := from; i < to; i++ {
			visit(&in.Operands[i])
		}
		return
	}
	in.EachOperand(in.Op == spirv.OpSwitch && m.Width(m.TypeOf(in.Operands[0])) == 64, func(kind spirv.OperandKind, words []uint32) {
		if kind.IsID() {
			visit(&words[0])
		}
	})
}

// ResolveOperands makes in name what stands for its operands now.
func (m *Module) ResolveOperands(in *Inst) {
	from, to, ok := idRange(in)
	if !ok {
		m.EachID(in, func(x *ID) { *x = m.Resolve(*x) })
		return
	}
	for i, x := range in.Operands[from:to] {
		if m.slots[x].alias != 0 {
			in.Operands[from+i] = m.follow(x)
		}
	}
}

// A use is a link in the list of one definition.
type use struct {
	def, user *Inst
	operand   *ID
	previous  int32
}

// FindUses resolves the operands in f, sets each instruction's Block, and lists the uses
// of the definitions in f for which wanted is true. The lists hold until the next call.
func (m *Module) FindUses(f *Function, wanted func(def *Inst) bool) {
	for _, u := range m.uses {
		u.def.lastUse = 0
	}
	m.uses = m.uses[:0]
	for _, b := range f.Blocks {
		b.Each(func(in *Inst) {
			in.Block = b
			m.EachID(in, func(x *ID) {
				*x = m.Resolve(*x)
				if def := m.slots[*x].def; !def.Global && def != None && wanted(def) {
					m.uses = append(m.uses, use{def, in, x, def.lastUse})
					def.lastUse = int32(len(m.uses))
				}
			})
		})
	}
}

// Uses yields each user of def that [Module.FindUses] found, with its operand, from the last to the first.
func (m *Module) Uses(def *Inst) iter.Seq2[*Inst, *ID] {
	return func(yield func(*Inst, *ID) bool) {
		for at := def.lastUse; at != 0; at = m.uses[at-1].previous {
			if u := &m.uses[at-1]; !yield(u.user, u.operand) {
				return
			}
		}
	}
}
