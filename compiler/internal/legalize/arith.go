package legalize

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// compute returns the constant that an operation on constant booleans and 32-bit
// numbers, or vectors of them, gives. It returns 0 for any other instruction.
func (m *module) compute(in *inst) id {
	if in.Type == 0 || in.Op < spirv.OpConvertFToU || in.Op > spirv.OpNot || len(in.Operands) > 3 {
		return 0
	}
	for _, x := range in.Operands {
		if !m.isConstant(x) {
			return 0
		}
	}
	if m.def(in.Type).Op != spirv.OpTypeVector {
		return m.computeScalar(in.Op, in.Type, in.Operands)
	}
	components := make([]id, m.length(in.Type))
	for i := range components {
		var operands [3]id
		for j, x := range in.Operands {
			operands[j] = m.element(x, uint32(i))
		}
		if components[i] = m.computeScalar(in.Op, m.elementType(in.Type, 0), operands[:len(in.Operands)]); components[i] == 0 {
			return 0
		}
	}
	return m.intern(spirv.OpConstantComposite, in.Type, components...)
}

func (m *module) computeScalar(op spirv.Op, t id, operands []id) id {
	var v [3]uint32
	for i, x := range operands {
		var ok bool
		if v[i], ok = m.scalar(x); !ok {
			return 0
		}
	}
	if op == spirv.OpSelect {
		return operands[2-min(v[0], 1)]
	}
	if m.def(t).Op == spirv.OpTypeBool {
		if holds, ok := compare(op, v[0], v[1]); ok {
			return m.boolean(holds)
		}
	} else if bits, ok := arithmetic(op, v[0], v[1]); ok && m.width(t) == 32 {
		return m.intern(spirv.OpConstant, t, bits)
	}
	return 0
}

// arithmetic leaves alone whatever SPIR-V gives no one result for.
func arithmetic(op spirv.Op, a, b uint32) (bits uint32, ok bool) {
	switch op {
	case spirv.OpBitcast:
		return a, true
	case spirv.OpSNegate:
		return -a, true
	case spirv.OpNot:
		return ^a, true
	case spirv.OpIAdd:
		return a + b, true
	case spirv.OpISub:
		return a - b, true
	case spirv.OpIMul:
		return a * b, true
	case spirv.OpUDiv:
		return a / max(b, 1), b != 0
	case spirv.OpUMod:
		return a % max(b, 1), b != 0
	case spirv.OpSDiv:
		return uint32(int32(a) / max(int32(b), 1)), int32(b) > 0
	case spirv.OpSRem, spirv.OpSMod:
		return a % max(b, 1), int32(a) >= 0 && int32(b) > 0
	case spirv.OpShiftLeftLogical:
		return a << b, b < 32
	case spirv.OpShiftRightLogical:
		return a >> b, b < 32
	case spirv.OpShiftRightArithmetic:
		return uint32(int32(a) >> b), b < 32
	case spirv.OpBitwiseAnd:
		return a & b, true
	case spirv.OpBitwiseOr:
		return a | b, true
	case spirv.OpBitwiseXor:
		return a ^ b, true
	}
	return floatArithmetic(op, a, b)
}

func floatArithmetic(op spirv.Op, a, b uint32) (bits uint32, ok bool) {
	var result float32
	switch x, y := math.Float32frombits(a), math.Float32frombits(b); op {
	case spirv.OpConvertFToS:
		return uint32(int32(x)), x > math.MinInt32 && x < math.MaxInt32
	case spirv.OpConvertFToU:
		return uint32(x), x >= 0 && x < math.MaxUint32
	case spirv.OpConvertSToF:
		result = float32(int32(a))
	case spirv.OpConvertUToF:
		result = float32(a)
	case spirv.OpFNegate:
		result = -x
	case spirv.OpFAdd:
		result = x + y
	case spirv.OpFSub:
		result = x - y
	case spirv.OpFMul:
		result = x * y
	default:
		return 0, false
	}
	return math.Float32bits(result), !math.IsNaN(float64(result)) // a NaN's bits differ between machines
}

func compare(op spirv.Op, a, b uint32) (holds, ok bool) {
	switch op {
	case spirv.OpLogicalNot:
		return a == 0, true
	case spirv.OpLogicalAnd:
		return a&b != 0, true
	case spirv.OpLogicalOr:
		return a|b != 0, true
	case spirv.OpIEqual, spirv.OpLogicalEqual:
		return a == b, true
	case spirv.OpINotEqual, spirv.OpLogicalNotEqual:
		return a != b, true
	case spirv.OpULessThan:
		return a < b, true
	case spirv.OpULessThanEqual:
		return a <= b, true
	case spirv.OpUGreaterThan:
		return a > b, true
	case spirv.OpUGreaterThanEqual:
		return a >= b, true
	case spirv.OpSLessThan:
		return int32(a) < int32(b), true
	case spirv.OpSLessThanEqual:
		return int32(a) <= int32(b), true
	case spirv.OpSGreaterThan:
		return int32(a) > int32(b), true
	case spirv.OpSGreaterThanEqual:
		return int32(a) >= int32(b), true
	}
	return compareFloats(op, math.Float32frombits(a), math.Float32frombits(b))
}

func compareFloats(op spirv.Op, x, y float32) (holds, ok bool) {
	switch op {
	case spirv.OpFOrdEqual:
		return x == y, true
	case spirv.OpFUnordNotEqual:
		return x != y, true
	case spirv.OpFOrdLessThan:
		return x < y, true
	case spirv.OpFOrdLessThanEqual:
		return x <= y, true
	case spirv.OpFOrdGreaterThan:
		return x > y, true
	case spirv.OpFOrdGreaterThanEqual:
		return x >= y, true
	}
	return false, false
}
