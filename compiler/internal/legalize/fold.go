package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// fold replaces each instruction whose value is known with that value, and each
// branch on a constant with a jump.
func (m *module) fold(f *function) (changed bool) {
	for _, b := range f.blocks {
		if b.dropFoldedEdges(); !b.reached {
			continue
		}
		b.phis = slices.DeleteFunc(b.phis, func(phi *inst) bool {
			m.resolveOperands(phi)
			folded := m.foldPhi(b, phi)
			changed = changed || folded
			return folded
		})
		b.code = slices.DeleteFunc(b.code, func(in *inst) bool {
			m.resolveOperands(in)
			value := m.value(in)
			// An image in a struct or a parameter lacks the format of the one that it stands for.
			if value == 0 || m.typeOf(value) != in.Type && !m.handles[in.Type] {
				return false
			}
			m.aliases[in.Result], changed = value, true
			return true
		})
		changed = m.foldBranch(b) || changed
	}
	return changed
}

// dropFoldedEdges brings b up to date with the branches before it, so that a chain
// of them folds in one pass.
func (b *block) dropFoldedEdges() {
	b.preds = slices.DeleteFunc(b.preds, func(pred *block) bool {
		in := pred.terminator()
		isJump := in.Op == spirv.OpBranch || in.Op == spirv.OpSwitch && len(in.Operands) == 2
		return pred.index < b.index && (!pred.reached || isJump && in.Operands[len(in.Operands)-1] != b.label)
	})
	b.reached = b.index == 0 || len(b.preds) > 0 && b.preds[0].index < b.index
}

// foldPhi replaces a phi that can have only one value. An undefined operand may have
// that value too, but only a global one is sure to be defined on every path.
func (m *module) foldPhi(b *block, phi *inst) bool {
	var only id
	undefined := false
	operands := phi.Operands
	for _, pred := range b.preds {
		for operands[1] != pred.label { // an edge that is never taken; both are in the order of the blocks
			operands = operands[2:]
		}
		switch value := operands[0]; {
		case value == phi.Result || value == only:
		case m.isUndef(value):
			undefined = true
		case only != 0:
			return false
		default:
			only = value
		}
	}
	if only == 0 {
		only = m.undef(phi.Type)
	}
	if undefined && !m.def(only).global {
		return false
	}
	m.aliases[phi.Result] = only
	return true
}

// value returns an id that in can be replaced with, or 0.
func (m *module) value(in *inst) id {
	switch args := in.Operands; in.Op {
	case spirv.OpUndef:
		return m.undef(in.Type)
	case spirv.OpCopyObject:
		if m.def(args[0]).global || m.handles[in.Type] || !m.decorated(in.Result, spirv.DecorationNonUniform) {
			return args[0]
		}
		return 0
	case spirv.OpCopyLogical:
		if m.handles[in.Type] {
			return args[0]
		}
		return 0
	case spirv.OpCompositeExtract:
		return m.extract(in)
	case spirv.OpCompositeConstruct, spirv.OpCompositeInsert, spirv.OpVectorShuffle:
		return m.composite(in)
	case spirv.OpVectorExtractDynamic:
		if i, ok := m.scalar(args[1]); ok && i < m.length(m.typeOf(args[0])) {
			in.Op, args[1] = spirv.OpCompositeExtract, i
			return m.extract(in)
		}
		return 0
	case spirv.OpSelect:
		if condition, ok := m.scalar(args[0]); ok {
			return args[2-condition]
		} else if args[1] == args[2] {
			return args[1]
		}
	}
	return m.compute(in)
}

// extract looks for the value that an OpCompositeExtract takes, and shortens its way there.
func (m *module) extract(in *inst) id {
	for len(in.Operands) > 1 {
		element := m.element(in.Operands[0], in.Operands[1])
		if element == 0 {
			return 0
		}
		if len(in.Operands) == 2 {
			return element
		}
		in.Operands = in.Operands[1:]
		in.Operands[0] = element
	}
	return 0
}

// element returns the id that element i of x has of its own, or 0.
func (m *module) element(x id, i uint32) id {
	for {
		def := m.def(x)
		if i >= m.length(def.Type) {
			return 0
		}
		switch args := def.Operands; def.Op {
		case spirv.OpUndef, spirv.OpConstantNull:
			return m.intern(def.Op, m.elementType(def.Type, i))
		case spirv.OpConstantComposite, spirv.OpSpecConstantComposite, spirv.OpCompositeConstruct:
			if uint32(len(args)) == m.length(def.Type) {
				return m.resolve(args[i])
			}
			if x, i = m.vectorPart(args, i); m.length(m.typeOf(x)) == 0 {
				return x
			}
		case spirv.OpVectorShuffle:
			if int(i)+2 >= len(args) {
				return 0
			}
			x, i = m.vectorPart(args[:2], args[2+i])
		case spirv.OpCompositeInsert:
			if len(args) == 3 && args[2] == i {
				return m.resolve(args[0])
			} else if len(args) < 3 || args[2] == i {
				return 0
			}
			x = args[1]
		default:
			return 0
		}
	}
}

// vectorPart finds component i of scalars and vectors laid end to end.
func (m *module) vectorPart(parts []id, i uint32) (part id, component uint32) {
	for _, part := range parts {
		n := max(m.length(m.typeOf(part)), 1)
		if i < n {
			return m.resolve(part), i
		}
		i -= n
	}
	return 0, 0
}

// composite returns the constant that in builds, or the aggregate whose elements it
// only puts back together.
func (m *module) composite(in *inst) id {
	n := m.length(in.Type)
	if n == 0 || n > maxSplitNeeded {
		return 0
	}
	elements := make([]id, 0, 4)
	constant, undefined, whole := true, true, id(0)
	for i := range n {
		e := m.element(in.Result, i)
		def := m.def(e)
		if e == 0 || def.Type != m.elementType(in.Type, i) {
			return 0
		}
		if def.Op != spirv.OpCompositeExtract || len(def.Operands) != 2 || def.Operands[1] != i || i > 0 && m.resolve(def.Operands[0]) != whole {
			whole = 0
		} else {
			whole = m.resolve(def.Operands[0])
		}
		constant, undefined = constant && m.isConstant(e), undefined && m.isUndef(e)
		elements = append(elements, e)
	}
	switch {
	case constant:
		return m.intern(spirv.OpConstantComposite, in.Type, elements...)
	case undefined:
		return m.undef(in.Type)
	}
	return whole
}

func (m *module) foldBranch(b *block) bool {
	in := b.terminator()
	if in.Op != spirv.OpBranchConditional && in.Op != spirv.OpSwitch {
		return false
	}
	value, ok := m.scalar(in.Operands[0])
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
	if b.loop != nil && other == b.loop.label || b.isLoop() {
		return false // a loop must keep its back edge
	}
	b.code = append(b.code[:b.body()], m.branch(taken))
	return true
}
