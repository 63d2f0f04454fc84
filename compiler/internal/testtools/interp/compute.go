package interp

// This file holds the arithmetic.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A number is one scalar operand, read in each way.
type number struct {
	u uint64
	s int64
	f float64
}

func truth(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

func float(f float64) uint64 { return math.Float64bits(f) }

var scalarOperations = map[spirv.Op]func(a, b number) uint64{
	spirv.OpIAdd: func(a, b number) uint64 { return a.u + b.u },
	spirv.OpISub: func(a, b number) uint64 { return a.u - b.u },
	spirv.OpIMul: func(a, b number) uint64 { return a.u * b.u },
	spirv.OpUDiv: func(a, b number) uint64 { return a.u / b.u },
	spirv.OpSDiv: func(a, b number) uint64 { return uint64(a.s / b.s) },
	spirv.OpUMod: func(a, b number) uint64 { return a.u % b.u },
	spirv.OpSMod: func(a, b number) uint64 { return uint64((a.s%b.s + b.s) % b.s) },

	spirv.OpSNegate:              func(a, _ number) uint64 { return -a.u },
	spirv.OpNot:                  func(a, _ number) uint64 { return ^a.u },
	spirv.OpBitwiseAnd:           func(a, b number) uint64 { return a.u & b.u },
	spirv.OpBitwiseOr:            func(a, b number) uint64 { return a.u | b.u },
	spirv.OpBitwiseXor:           func(a, b number) uint64 { return a.u ^ b.u },
	spirv.OpShiftLeftLogical:     func(a, b number) uint64 { return a.u << b.u },
	spirv.OpShiftRightLogical:    func(a, b number) uint64 { return a.u >> b.u },
	spirv.OpShiftRightArithmetic: func(a, b number) uint64 { return uint64(a.s >> b.u) },
	spirv.OpBitCount:             func(a, _ number) uint64 { return uint64(bits.OnesCount64(a.u)) },

	spirv.OpLogicalNot:      func(a, _ number) uint64 { return ^a.u },
	spirv.OpLogicalAnd:      func(a, b number) uint64 { return a.u & b.u },
	spirv.OpLogicalOr:       func(a, b number) uint64 { return a.u | b.u },
	spirv.OpLogicalEqual:    func(a, b number) uint64 { return truth(a.u == b.u) },
	spirv.OpLogicalNotEqual: func(a, b number) uint64 { return truth(a.u != b.u) },

	spirv.OpIEqual:               func(a, b number) uint64 { return truth(a.u == b.u) },
	spirv.OpINotEqual:            func(a, b number) uint64 { return truth(a.u != b.u) },
	spirv.OpULessThan:            func(a, b number) uint64 { return truth(a.u < b.u) },
	spirv.OpULessThanEqual:       func(a, b number) uint64 { return truth(a.u <= b.u) },
	spirv.OpUGreaterThan:         func(a, b number) uint64 { return truth(a.u > b.u) },
	spirv.OpUGreaterThanEqual:    func(a, b number) uint64 { return truth(a.u >= b.u) },
	spirv.OpSLessThan:            func(a, b number) uint64 { return truth(a.s < b.s) },
	spirv.OpSLessThanEqual:       func(a, b number) uint64 { return truth(a.s <= b.s) },
	spirv.OpSGreaterThan:         func(a, b number) uint64 { return truth(a.s > b.s) },
	spirv.OpSGreaterThanEqual:    func(a, b number) uint64 { return truth(a.s >= b.s) },
	spirv.OpFOrdEqual:            func(a, b number) uint64 { return truth(a.f == b.f) },
	spirv.OpFUnordNotEqual:       func(a, b number) uint64 { return truth(a.f != b.f) },
	spirv.OpFOrdLessThan:         func(a, b number) uint64 { return truth(a.f < b.f) },
	spirv.OpFOrdLessThanEqual:    func(a, b number) uint64 { return truth(a.f <= b.f) },
	spirv.OpFOrdGreaterThan:      func(a, b number) uint64 { return truth(a.f > b.f) },
	spirv.OpFOrdGreaterThanEqual: func(a, b number) uint64 { return truth(a.f >= b.f) },

	spirv.OpFNegate:           func(a, _ number) uint64 { return float(-a.f) },
	spirv.OpFAdd:              func(a, b number) uint64 { return float(a.f + b.f) },
	spirv.OpFSub:              func(a, b number) uint64 { return float(a.f - b.f) },
	spirv.OpFMul:              func(a, b number) uint64 { return float(a.f * b.f) },
	spirv.OpVectorTimesScalar: func(a, b number) uint64 { return float(a.f * b.f) },
	spirv.OpMatrixTimesScalar: func(a, b number) uint64 { return float(a.f * b.f) },

	spirv.OpBitcast:     func(a, _ number) uint64 { return a.u }, // between integers
	spirv.OpUConvert:    func(a, _ number) uint64 { return a.u },
	spirv.OpSConvert:    func(a, _ number) uint64 { return uint64(a.s) },
	spirv.OpFConvert:    func(a, _ number) uint64 { return a.u },
	spirv.OpConvertFToS: func(a, _ number) uint64 { return uint64(int64(a.f)) },
	spirv.OpConvertSToF: func(a, _ number) uint64 { return float(float64(a.s)) },
	spirv.OpConvertUToF: func(a, _ number) uint64 { return float(float64(a.u)) },
}

var standardOperations = map[spirv.GLSLstd450]func(a, b number) uint64{
	spirv.GLSLstd450UMin:  func(a, b number) uint64 { return min(a.u, b.u) },
	spirv.GLSLstd450UMax:  func(a, b number) uint64 { return max(a.u, b.u) },
	spirv.GLSLstd450SMin:  func(a, b number) uint64 { return uint64(min(a.s, b.s)) },
	spirv.GLSLstd450SMax:  func(a, b number) uint64 { return uint64(max(a.s, b.s)) },
	spirv.GLSLstd450FMin:  func(a, b number) uint64 { return float(min(a.f, b.f)) },
	spirv.GLSLstd450FMax:  func(a, b number) uint64 { return float(max(a.f, b.f)) },
	spirv.GLSLstd450Floor: func(a, _ number) uint64 { return float(math.Floor(a.f)) },
	spirv.GLSLstd450FAbs:  func(a, _ number) uint64 { return float(math.Abs(a.f)) },
}

func (m *machine) compute(in spirv.Instruction) value {
	args, operation := in.Operands, scalarOperations[in.Op]
	v := make(value, m.size(in.Type))
	switch in.Op {
	case spirv.OpExtInst:
		if m.def(in.Type).Op == spirv.OpTypeVoid { // debug information
			return nil
		}
		args, operation = args[2:], standardOperations[spirv.GLSLstd450(args[1])]
	case spirv.OpSelect:
		condition := m.get(args[0])
		for i := range v {
			v[i] = m.get(args[2-condition[i%len(condition)]&1])[i]
		}
		return v
	case spirv.OpAny:
		return value{truth(slices.Contains(m.get(args[0]), 1))}
	case spirv.OpAll:
		return value{truth(!slices.Contains(m.get(args[0]), 0))}
	case spirv.OpTranspose:
		columns := len(m.parts(in.Type))
		for i := range v {
			v[i] = m.get(args[0])[i%(len(v)/columns)*columns+i/(len(v)/columns)]
		}
		return v
	case spirv.OpDot, spirv.OpVectorTimesMatrix:
		return product(v, m.get(args[0]), m.get(args[1]), 1)
	case spirv.OpMatrixTimesVector:
		return product(v, m.get(args[0]), m.get(args[1]), len(v))
	case spirv.OpMatrixTimesMatrix, spirv.OpOuterProduct:
		return product(v, m.get(args[0]), m.get(args[1]), len(v)/len(m.parts(in.Type)))
	}
	if operation == nil {
		panic(in.Op.String() + " is not supported")
	}
	spare := 64 - m.width(in.Type)
	if scalar := slices.Concat(m.parts(in.Type), []spirv.ID{in.Type})[0]; m.def(scalar).Op != spirv.OpTypeInt && m.def(scalar).Op != spirv.OpTypeBool {
		spare = 0
	}
	for i := range v {
		v[i] = operation(m.number(args[0], i), m.number(args[len(args)-1], i)) << spare >> spare
	}
	return v
}

func (m *machine) number(x spirv.ID, i int) number {
	v, spare := m.get(x), 64-m.width(m.def(x).Type)
	u := v[i%len(v)]
	return number{u, int64(u<<spare) >> spare, math.Float64frombits(u)}
}

// product fills v with a times b. A has so many rows.
func product(v, a, b value, rows int) value {
	inner := len(a) / rows
	for i := range v {
		sum := 0.0
		for j := range inner {
			sum += math.Float64frombits(a[j*rows+i%rows]) * math.Float64frombits(b[i/rows*inner+j])
		}
		v[i] = float(sum)
	}
	return v
}
