package opt

// This file hands operations on constants to package fold, which the front ends use
// too. It holds no arithmetic. It only leaves to the device what SPIR-V gives no one
// result for, and the floats that devices treat differently: subnormals, infinities and NaNs.

import (
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A reading says how an instruction takes integers, whatever their types say.
type reading uint8

const (
	asDeclared reading = iota
	asSigned
	asUnsigned
)

// A form says which function of package fold computes an operation.
type form uint8

const (
	unary form = iota + 1
	binary
	conversion
	intrinsic
)

type operation struct {
	form  form
	op    ast.Op
	reads reading
}

var operations = [spirv.OpBitCount + 1]operation{
	spirv.OpConvertFToU: {conversion, 0, asUnsigned}, spirv.OpConvertFToS: {conversion, 0, asSigned},
	spirv.OpConvertUToF: {conversion, 0, asUnsigned}, spirv.OpConvertSToF: {conversion, 0, asSigned},
	spirv.OpUConvert: {conversion, 0, asUnsigned}, spirv.OpSConvert: {conversion, 0, asSigned}, spirv.OpFConvert: {conversion, 0, 0},

	spirv.OpSNegate: {unary, ast.OpNegate, asSigned}, spirv.OpFNegate: {unary, ast.OpNegate, 0},
	spirv.OpNot: {unary, ast.OpBitwiseNot, 0}, spirv.OpLogicalNot: {unary, ast.OpLogicalNot, 0},

	spirv.OpIAdd: {binary, ast.OpAdd, 0}, spirv.OpFAdd: {binary, ast.OpAdd, 0},
	spirv.OpISub: {binary, ast.OpSub, 0}, spirv.OpFSub: {binary, ast.OpSub, 0},
	spirv.OpIMul: {binary, ast.OpMul, 0}, spirv.OpFMul: {binary, ast.OpMul, 0}, spirv.OpVectorTimesScalar: {binary, ast.OpMul, 0},
	spirv.OpUDiv: {binary, ast.OpDiv, asUnsigned}, spirv.OpSDiv: {binary, ast.OpDiv, asSigned}, spirv.OpFDiv: {binary, ast.OpDiv, 0},
	spirv.OpUMod: {binary, ast.OpMod, asUnsigned}, spirv.OpSMod: {binary, ast.OpMod, asSigned}, spirv.OpSRem: {binary, ast.OpMod, asSigned},

	spirv.OpShiftLeftLogical: {binary, ast.OpShiftLeft, asUnsigned}, spirv.OpShiftRightLogical: {binary, ast.OpShiftRight, asUnsigned},
	spirv.OpShiftRightArithmetic: {binary, ast.OpShiftRight, asSigned},
	spirv.OpBitwiseAnd:           {binary, ast.OpAnd, 0}, spirv.OpBitwiseOr: {binary, ast.OpOr, 0}, spirv.OpBitwiseXor: {binary, ast.OpXor, 0},
	spirv.OpLogicalAnd: {binary, ast.OpLogicalAnd, 0}, spirv.OpLogicalOr: {binary, ast.OpLogicalOr, 0},

	spirv.OpLogicalEqual: {binary, ast.OpEqual, 0}, spirv.OpLogicalNotEqual: {binary, ast.OpNotEqual, 0},
	spirv.OpIEqual: {binary, ast.OpEqual, asUnsigned}, spirv.OpINotEqual: {binary, ast.OpNotEqual, asUnsigned},
	spirv.OpFOrdEqual: {binary, ast.OpEqual, 0}, spirv.OpFUnordNotEqual: {binary, ast.OpNotEqual, 0}, spirv.OpFOrdNotEqual: {binary, ast.OpNotEqual, 0},
	spirv.OpULessThan: {binary, ast.OpLess, asUnsigned}, spirv.OpULessThanEqual: {binary, ast.OpLessEqual, asUnsigned},
	spirv.OpSLessThan: {binary, ast.OpLess, asSigned}, spirv.OpSLessThanEqual: {binary, ast.OpLessEqual, asSigned},
	spirv.OpFOrdLessThan: {binary, ast.OpLess, 0}, spirv.OpFOrdLessThanEqual: {binary, ast.OpLessEqual, 0},
	spirv.OpUGreaterThan: {binary, ast.OpGreater, asUnsigned}, spirv.OpUGreaterThanEqual: {binary, ast.OpGreaterEqual, asUnsigned},
	spirv.OpSGreaterThan: {binary, ast.OpGreater, asSigned}, spirv.OpSGreaterThanEqual: {binary, ast.OpGreaterEqual, asSigned},
	spirv.OpFOrdGreaterThan: {binary, ast.OpGreater, 0}, spirv.OpFOrdGreaterThanEqual: {binary, ast.OpGreaterEqual, 0},

	spirv.OpAny: {intrinsic, ast.OpAny, 0}, spirv.OpAll: {intrinsic, ast.OpAll, 0}, spirv.OpDot: {intrinsic, ast.OpDot, 0},
}

// standardOperations holds the functions of GLSL.std.450.
var standardOperations = [spirv.GLSLstd450NClamp + 1]struct {
	op    ast.Op
	reads reading
}{
	spirv.GLSLstd450FAbs: {ast.OpAbs, 0}, spirv.GLSLstd450SAbs: {ast.OpAbs, asSigned},
	spirv.GLSLstd450FSign: {ast.OpSign, 0}, spirv.GLSLstd450SSign: {ast.OpSign, asSigned},
	spirv.GLSLstd450FMin: {ast.OpMin, 0}, spirv.GLSLstd450NMin: {ast.OpMin, 0}, spirv.GLSLstd450UMin: {ast.OpMin, asUnsigned}, spirv.GLSLstd450SMin: {ast.OpMin, asSigned},
	spirv.GLSLstd450FMax: {ast.OpMax, 0}, spirv.GLSLstd450NMax: {ast.OpMax, 0}, spirv.GLSLstd450UMax: {ast.OpMax, asUnsigned}, spirv.GLSLstd450SMax: {ast.OpMax, asSigned},
	spirv.GLSLstd450FClamp: {ast.OpClamp, 0}, spirv.GLSLstd450NClamp: {ast.OpClamp, 0},
	spirv.GLSLstd450UClamp: {ast.OpClamp, asUnsigned}, spirv.GLSLstd450SClamp: {ast.OpClamp, asSigned},
	spirv.GLSLstd450Floor: {ast.OpFloor, 0}, spirv.GLSLstd450Ceil: {ast.OpCeil, 0}, spirv.GLSLstd450Trunc: {ast.OpTrunc, 0}, spirv.GLSLstd450Fract: {ast.OpFract, 0},
	spirv.GLSLstd450Radians: {ast.OpRadians, 0}, spirv.GLSLstd450Degrees: {ast.OpDegrees, 0},
	spirv.GLSLstd450Sin: {ast.OpSin, 0}, spirv.GLSLstd450Cos: {ast.OpCos, 0}, spirv.GLSLstd450Tan: {ast.OpTan, 0},
	spirv.GLSLstd450Exp: {ast.OpExp, 0}, spirv.GLSLstd450Exp2: {ast.OpExp2, 0}, spirv.GLSLstd450Log: {ast.OpLog, 0}, spirv.GLSLstd450Log2: {ast.OpLog2, 0},
	spirv.GLSLstd450Pow: {ast.OpPow, 0}, spirv.GLSLstd450Sqrt: {ast.OpSqrt, 0}, spirv.GLSLstd450InverseSqrt: {ast.OpInverseSqrt, 0},
	spirv.GLSLstd450FMix: {ast.OpMix, 0}, spirv.GLSLstd450Step: {ast.OpStep, 0},
	spirv.GLSLstd450Length: {ast.OpLength, 0}, spirv.GLSLstd450Normalize: {ast.OpNormalize, 0}, spirv.GLSLstd450Cross: {ast.OpCross, 0},
}

// controlsFloats reports whether an execution mode changes how floats behave.
func (m *module) controlsFloats() bool {
	return slices.ContainsFunc(m.Preamble, func(in *inst) bool {
		if in.Op != spirv.OpExecutionMode && in.Op != spirv.OpExecutionModeId {
			return false
		}
		mode := spirv.ExecutionMode(in.Operands[1])
		return mode >= spirv.ExecutionModeDenormPreserve && mode <= spirv.ExecutionModeRoundingModeRTZ || mode == spirv.ExecutionModeFPFastMathDefault
	})
}

// computeInst returns the constant that in would give with these operands, or 0.
func (m *module) computeInst(in *inst, operands []id) id {
	switch {
	case in.Op == spirv.OpExtInst && operands[0] == m.Standard && int(operands[1]) < len(standardOperations):
		if row := standardOperations[operands[1]]; row.op != 0 && !m.isPrecise(in) {
			return m.apply(operation{intrinsic, row.op, row.reads}, in.Type, operands[2:])
		}
	case in.Op < spirv.OpConvertFToU || in.Op > spirv.OpBitCount:
	case in.Op == spirv.OpDot && m.isPrecise(in): // fold rounds only the whole sum
	case !m.Decorated(in.Result, spirv.DecorationFPRoundingMode):
		return m.compute(in.Op, in.Type, operands)
	}
	return 0
}

func (m *module) isPrecise(in *inst) bool {
	return in.Notes != nil && m.Decorated(in.Result, spirv.DecorationNoContraction)
}

// compute returns the constant that a core operation on constant scalars or vectors gives, or 0.
func (m *module) compute(op spirv.Op, t id, operands []id) id {
	if op == spirv.OpBitcast || op == spirv.OpSelect {
		return m.moveBits(op, t, operands)
	}
	return m.apply(operations[op], t, operands)
}

func (m *module) allConstant(ids []id) bool {
	for _, x := range ids {
		if !m.IsConstant(x) {
			return false
		}
	}
	return true
}

func (m *module) apply(o operation, t id, operands []id) id {
	if o.form == 0 || !m.allConstant(operands) {
		return 0
	}
	kind, n := m.kindOf(m.ComponentType(t), o.reads), max(int(m.Length(t)), 1)
	if kind == types.Invalid || n > 4 {
		return 0
	}
	var room [3][4]ast.Value
	var args [3][]ast.Value
	for i, x := range operands {
		if args[i] = m.values(room[i][:0], x, o.reads); args[i] == nil {
			return 0
		}
	}
	results := make([]ast.Value, 0, 4)
	if o.form == intrinsic {
		results = foldIntrinsic(o.op, kind, n, args[:len(operands)])
	}
	for i := 0; i < n && o.form != intrinsic; i++ {
		result, ok := o.component(kind, args[0][i], args[1], i)
		if !ok {
			return 0
		}
		results = append(results, result)
	}
	if len(results) != n {
		return 0
	}
	return m.constantOf(t, func(scalar id, i int) id { return m.scalarOf(scalar, results[i]) })
}

func foldIntrinsic(op ast.Op, kind types.Kind, n int, args [][]ast.Value) []ast.Value {
	typeOf := func(kind types.Kind, n int) *types.Type {
		if n == 1 {
			return types.Of(kind)
		}
		return types.VectorOf(kind, n)
	}
	nodes := make([]*ast.Node, len(args))
	for i, values := range args {
		nodes[i] = &ast.Node{Type: typeOf(values[0].Kind, len(values)), Values: slices.Clone(values)}
	}
	return fold.Intrinsic(op, typeOf(kind, n), nodes)
}

// component computes component i of a result of a kind.
func (o operation) component(kind types.Kind, a ast.Value, second []ast.Value, i int) (result ast.Value, defined bool) {
	switch o.form {
	case unary:
		return fold.Unary(o.op, a), true
	case conversion:
		result = fold.Convert(a, kind)
		if a.Kind.IsFloat() && kind.IsInteger() {
			return result, result.Float() == math.Trunc(a.Float())
		}
		return result, !kind.IsFloat() || a.Kind.IsFloat() || math.Abs(a.Float()) < 1<<53 // more would be rounded twice
	}
	b := second[min(i, len(second)-1)]
	switch o.op {
	case ast.OpDiv:
		defined = b.Bool()
	case ast.OpMod: // Vulkan leaves negative operands undefined
		defined = a.Float() >= 0 && b.Float() > 0
	case ast.OpShiftLeft, ast.OpShiftRight:
		defined = b.Uint() < uint64(a.Kind.Bits())
	default:
		defined = true
	}
	return fold.Scalar(o.op, a, b), defined
}

// moveBits computes a selection, or a bitcast that keeps the number of components.
func (m *module) moveBits(op spirv.Op, t id, operands []id) id {
	if !m.allConstant(operands) || m.Length(t) != m.Length(m.TypeOf(operands[0])) || m.kindOf(m.ComponentType(t), asDeclared) == types.Invalid {
		return 0
	}
	return m.constantOf(t, func(scalar id, i int) id {
		bits, ok := m.bitsOf(m.component(operands[0], i))
		switch {
		case !ok:
			return 0
		case op == spirv.OpSelect:
			return m.component(operands[2-bits], i)
		}
		return m.withBits(scalar, bits)
	})
}
