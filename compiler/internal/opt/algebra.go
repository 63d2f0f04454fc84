package opt

// This file applies the identities of algebra. Those of floats are exact, but for the sign of a
// zero, which Vulkan does not preserve unless asked to. No float operation is ever reordered or fused.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A special is a constant that an identity needs.
type special uint8

const (
	zero special = iota + 1
	one
	allOnes
)

// A law says what a binary operation gives for special operands.
type law struct {
	commutes   bool
	associates bool
	neutral    special // on the right, it gives the left operand
	absorbing  special // on the right, it gives itself
	idempotent bool    // equal operands give that operand
	cancels    bool    // equal operands give zero
}

var laws = [spirv.OpBitCount + 1]law{
	spirv.OpIAdd:                 {commutes: true, associates: true, neutral: zero},
	spirv.OpISub:                 {neutral: zero, cancels: true},
	spirv.OpIMul:                 {commutes: true, associates: true, neutral: one, absorbing: zero},
	spirv.OpUDiv:                 {neutral: one},
	spirv.OpSDiv:                 {neutral: one},
	spirv.OpShiftLeftLogical:     {neutral: zero},
	spirv.OpShiftRightLogical:    {neutral: zero},
	spirv.OpShiftRightArithmetic: {neutral: zero},
	spirv.OpBitwiseOr:            {commutes: true, associates: true, neutral: zero, absorbing: allOnes, idempotent: true},
	spirv.OpBitwiseXor:           {commutes: true, associates: true, neutral: zero, cancels: true},
	spirv.OpBitwiseAnd:           {commutes: true, associates: true, neutral: allOnes, absorbing: zero, idempotent: true},
	spirv.OpLogicalOr:            {commutes: true, neutral: zero, absorbing: one, idempotent: true},
	spirv.OpLogicalAnd:           {commutes: true, neutral: one, absorbing: zero, idempotent: true},
	spirv.OpLogicalEqual:         {commutes: true, neutral: one},
	spirv.OpLogicalNotEqual:      {commutes: true, neutral: zero, cancels: true},
	spirv.OpIEqual:               {commutes: true},
	spirv.OpINotEqual:            {commutes: true, cancels: true},
	spirv.OpULessThan:            {cancels: true},
	spirv.OpSLessThan:            {cancels: true},
	spirv.OpFAdd:                 {commutes: true, neutral: zero},
	spirv.OpFSub:                 {neutral: zero},
	spirv.OpFMul:                 {commutes: true, neutral: one},
	spirv.OpFDiv:                 {neutral: one},
	spirv.OpVectorTimesScalar:    {neutral: one},
}

func (m *module) is(x id, s special) bool {
	bits, ok := m.splat(x)
	if !ok {
		return false
	}
	switch kind := m.kindOf(m.ComponentType(m.TypeOf(x)), asDeclared); {
	case kind == types.Invalid:
		return false
	case s == one && kind.IsFloat():
		return floatFromBits(kind, bits) == 1
	case s == allOnes:
		return bits == ones(uint32(kind.Bits()))
	}
	return s == zero && bits == 0 || s == one && bits == 1
}

// identity returns an id that an operation can be replaced with, or 0. It may also make in simpler.
func (m *module) identity(in *inst) id {
	if in.Op < spirv.OpConvertFToU || in.Op > spirv.OpBitCount {
		return 0
	}
	kind := m.kindOf(m.ComponentType(in.Type), asDeclared)
	if kind == types.Invalid || kind.IsFloat() && (m.strictFloats || m.isPrecise(in)) {
		return 0
	}
	switch first := m.Def(in.Operands[0]); in.Op {
	case spirv.OpSNegate, spirv.OpFNegate, spirv.OpNot, spirv.OpLogicalNot:
		if first.Op == in.Op {
			return m.Resolve(first.Operands[0])
		}
	case spirv.OpBitcast:
		if first.Op == in.Op && m.TypeOf(first.Operands[0]) == in.Type {
			return m.Resolve(first.Operands[0])
		}
	case spirv.OpUMod:
		if m.is(in.Operands[1], one) {
			return m.filled(in.Type, 0)
		}
	case spirv.OpSelect:
		return m.simplifySelect(in)
	default:
		if l := laws[in.Op]; l != (law{}) {
			return m.applyLaw(in, l)
		}
	}
	return 0
}

func (m *module) applyLaw(in *inst, l law) id {
	args := in.Operands
	if l.commutes && m.IsConstant(args[0]) {
		args[0], args[1] = args[1], args[0]
	}
	switch {
	case args[0] == args[1] && l.idempotent:
		return args[0]
	case args[0] == args[1] && l.cancels:
		return m.filled(in.Type, 0)
	case !m.IsConstant(args[1]):
		return 0
	}
	// (x op a) op b is x op (a op b).
	if inner := m.Def(args[0]); l.associates && inner.Op == in.Op && inner.Notes == nil && in.Notes == nil {
		if both := m.compute(in.Op, in.Type, []id{inner.Operands[1], args[1]}); both != 0 {
			args[0], args[1] = m.Resolve(inner.Operands[0]), both
		}
	}
	switch {
	case m.is(args[1], l.neutral):
		return args[0]
	case m.is(args[1], l.absorbing):
		return args[1]
	}
	return 0
}

func (m *module) simplifySelect(in *inst) id {
	condition, yes, no := in.Operands[0], in.Operands[1], in.Operands[2]
	if not := m.Def(condition); not.Op == spirv.OpLogicalNot {
		condition, yes, no = m.Resolve(not.Operands[0]), no, yes
		m.Become(in, in.Op, condition, yes, no)
	}
	switch {
	case m.IsUndef(yes):
		return no
	case m.IsUndef(no):
		return yes
	case m.TypeOf(condition) != in.Type:
	case no == condition || m.is(no, zero):
		m.Become(in, spirv.OpLogicalAnd, condition, yes)
		return m.identity(in)
	case yes == condition || m.is(yes, one):
		m.Become(in, spirv.OpLogicalOr, condition, no)
		return m.identity(in)
	}
	return 0
}
