package opt

// This file propagates constants and copies. constant.go, composite.go and algebra.go know the values.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// fold replaces each instruction whose value is known with that value, and each
// branch on a constant with a jump.
func (m *module) fold(f *function) (again bool) {
	changed, jumps := false, false
	for _, b := range f.Blocks {
		if dropFoldedEdges(b); !b.Reached {
			continue
		}
		b.Phis = slices.DeleteFunc(b.Phis, func(phi *inst) bool {
			m.ResolveOperands(phi)
			phi.Block = b
			folded := m.foldPhi(b, phi)
			changed = changed || folded
			return folded
		})
		b.Code = slices.DeleteFunc(b.Code, func(in *inst) bool {
			m.ResolveOperands(in)
			in.Block = b
			value := m.value(in)
			// An image in a struct or a parameter lacks the format of the one that it stands for.
			if value == 0 || m.TypeOf(value) != in.Type && !m.IsResource(in.Type) || !m.replace(in, value) {
				return false
			}
			changed = true
			return true
		})
		jumps = m.foldBranch(b) || jumps
	}
	if jumps {
		m.Analyze(f)
	}
	// One pass in order finds all that does not come around a loop, or wait in a variable.
	return jumps || changed && (len(f.Locals) > 0 || slices.ContainsFunc(f.Blocks, (*block).IsLoop))
}

// dropFoldedEdges brings b up to date with the branches before it, so that a chain
// of them folds in one pass.
func dropFoldedEdges(b *block) {
	b.Preds = slices.DeleteFunc(b.Preds, func(pred *block) bool {
		in := pred.Terminator()
		isJump := in.Op == spirv.OpBranch || in.Op == spirv.OpSwitch && len(in.Operands) == 2
		return pred.Index < b.Index && (!pred.Reached || isJump && in.Operands[len(in.Operands)-1] != b.Label)
	})
	b.Reached = b.Index == 0 || len(b.Preds) > 0 && b.Preds[0].Index < b.Index
}

// foldPhi replaces a phi that can have only one value. An undefined operand may have
// that value too, if it is defined on every path.
func (m *module) foldPhi(b *block, phi *inst) bool {
	var only id
	undefined := false
	operands := phi.Operands
	for _, pred := range b.Preds {
		for operands[1] != pred.Label { // an edge that is never taken; both are in the order of the blocks
			operands = operands[2:]
		}
		switch value := operands[0]; {
		case value == phi.Result || value == only:
		case m.IsUndef(value):
			undefined = true
		case only != 0:
			return false
		default:
			only = value
		}
	}
	if only == 0 {
		only = m.Undef(phi.Type)
	}
	if def := m.Def(only); undefined && !def.Global && (b.IsLoop() || def.Block == nil || !def.Block.Dominates(b)) {
		return false
	}
	m.Replace(phi.Result, only)
	return true
}

// value returns an id that in can be replaced with, or 0. It may also make in simpler.
func (m *module) value(in *inst) id {
	switch args := in.Operands; in.Op {
	case spirv.OpLoad, spirv.OpStore, spirv.OpBranch:
		return 0
	case spirv.OpUndef:
		return m.Undef(in.Type)
	case spirv.OpCopyObject:
		return args[0]
	case spirv.OpCopyLogical:
		return m.copyLogical(in)
	case spirv.OpAccessChain:
		return m.joinChain(in)
	case spirv.OpCompositeExtract:
		return m.extract(in)
	case spirv.OpCompositeConstruct, spirv.OpCompositeInsert, spirv.OpVectorShuffle:
		return m.composite(in)
	case spirv.OpVectorExtractDynamic:
		if i, ok := m.Scalar(args[1]); ok && i < m.Length(m.TypeOf(args[0])) {
			in.Op, args[1] = spirv.OpCompositeExtract, i
			return m.extract(in)
		}
		return 0
	case spirv.OpVectorInsertDynamic:
		if i, ok := m.Scalar(args[2]); ok && i < m.Length(in.Type) {
			m.Become(in, spirv.OpCompositeInsert, args[1], args[0], i)
			return m.composite(in)
		}
		return 0
	case spirv.OpSelect:
		if condition, ok := m.splat(args[0]); ok {
			return args[2-condition]
		} else if args[1] == args[2] {
			return args[1]
		}
	}
	if constant := m.computeInst(in, in.Operands); constant != 0 || !m.optimizing() {
		return constant
	}
	return m.identity(in)
}

func (m *module) copyLogical(in *inst) id {
	switch from := m.Def(in.Operands[0]); {
	case m.IsHandle(in.Type):
		return from.Result
	case from.Op == spirv.OpCopyLogical:
		return m.Resolve(from.Operands[0]) // if that has the type
	}
	return 0
}

// joinChain makes one access chain of two, so that the variable at their root can be split.
func (m *module) joinChain(in *inst) id {
	if len(in.Operands) == 1 {
		return in.Operands[0]
	}
	if base := m.Def(in.Operands[0]); base.IsChain() && base.Notes == nil && m.Root(base.Result).IsLocal() {
		in.Operands = slices.Concat(base.Operands, in.Operands[1:])
	}
	return 0
}

func (m *module) foldBranch(b *block) bool {
	in := b.Terminator()
	if in.Op != spirv.OpBranchConditional && in.Op != spirv.OpSwitch {
		return false
	}
	if not := m.Def(in.Operands[0]); not.Op == spirv.OpLogicalNot && m.optimizing() {
		m.Become(in, in.Op, m.Resolve(not.Operands[0]), in.Operands[2], in.Operands[1])
	}
	value, ok := m.Scalar(in.Operands[0])
	if !ok || len(in.Operands) == 2 {
		return false
	}
	if in.Op == spirv.OpSwitch { // it stays, for the breaks in its case
		for i := 2; i < len(in.Operands); i += 2 {
			if in.Operands[i] == value {
				in.Operands[1] = in.Operands[i+1]
			}
		}
		in.Operands = in.Operands[:2]
		return true
	}
	taken, other := in.Operands[2-value], in.Operands[1+value]
	if b.Loop != nil && other == b.Loop.Label || b.IsLoop() {
		return false // a loop must keep its back edge
	}
	m.Jump(b, taken)
	return true
}
