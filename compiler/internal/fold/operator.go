package fold

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Unary applies a negation to v.
func Unary(op ast.Op, v ast.Value) ast.Value {
	switch {
	case op == ast.OpBitwiseNot:
		return ast.IntValue(v.Kind, ^v.Int())
	case op != ast.OpNegate:
		return ast.BoolValue(!v.Bool())
	case v.Kind.IsFloat():
		return ast.FloatValue(v.Kind, -v.Float())
	default:
		return ast.IntValue(v.Kind, -v.Int())
	}
}

// Binary fills out, which has room for the result, with left op right.
func Binary(out []ast.Value, op ast.Op, left, right *ast.Node) {
	a, b := left.Values, right.Values
	switch op {
	case ast.OpEqual, ast.OpNotEqual:
		out[0] = ast.BoolValue(slices.EqualFunc(a, b, valuesEqual) == (op == ast.OpEqual))
	case ast.OpMatrixTimesMatrix, ast.OpMatrixTimesVector:
		matrixProduct(out, a, b, int(left.Type.Rows))
	case ast.OpVectorTimesMatrix:
		matrixProduct(out, a, b, 1)
	default:
		for i := range out {
			out[i] = Scalar(op, a[min(i, len(a)-1)], b[min(i, len(b)-1)])
		}
	}
}

// matrixProduct multiplies column-major matrices, of which a has the given number of rows.
func matrixProduct(out, a, b []ast.Value, rows int) {
	inner := len(a) / rows
	for i := range out {
		col, row := i/rows, i%rows
		sum := Convert(ast.BoolValue(false), a[0].Kind)
		for k := range inner {
			sum = Scalar(ast.OpAdd, sum, Scalar(ast.OpMul, a[k*rows+row], b[col*inner+k]))
		}
		out[i] = sum
	}
}

// Scalar applies a binary operator to two scalars of one kind; a shift count may have another.
func Scalar(op ast.Op, a, b ast.Value) ast.Value {
	switch a, b = Rounded(a), Rounded(b); {
	case op.IsComparison():
		return ast.BoolValue(compareValues(op, a, b))
	case a.Kind.IsFloat():
		return ast.FloatValue(a.Kind, floatArithmetic(op, a.Float(), b.Float()))
	case a.Kind == types.Bool:
		return ast.BoolValue(integerArithmetic(op, a, b) != 0)
	default:
		return ast.IntValue(a.Kind, integerArithmetic(op, a, b))
	}
}

func valuesEqual(a, b ast.Value) bool { return compareValues(ast.OpEqual, Rounded(a), Rounded(b)) }

func compareValues(op ast.Op, a, b ast.Value) bool {
	switch {
	case a.Kind.IsFloat():
		return compareOrdered(op, a.Float(), b.Float())
	case a.Kind.IsSigned():
		return compareOrdered(op, a.Int(), b.Int())
	default:
		return compareOrdered(op, a.Uint(), b.Uint())
	}
}

func compareOrdered[T cmp.Ordered](op ast.Op, a, b T) bool {
	switch op {
	case ast.OpLess:
		return a < b
	case ast.OpGreater:
		return a > b
	case ast.OpLessEqual:
		return a <= b
	case ast.OpGreaterEqual:
		return a >= b
	case ast.OpEqual, ast.OpVectorEqual:
		return a == b
	default:
		return a != b
	}
}

func floatArithmetic(op ast.Op, a, b float64) float64 {
	var result float64
	switch op {
	case ast.OpAdd:
		result = a + b
	case ast.OpSub:
		result = a - b
	case ast.OpDiv:
		if b == 0 {
			return overZero(a)
		}
		result = a / b
	case ast.OpMod:
		result = a - float64(b*math.Floor(a/b))
	default:
		result = float64(a * b) // the conversion keeps arm64 from fusing it with a sum
	}
	if math.IsNaN(result) {
		return nanFrom(a, b)
	}
	return result
}

// The bits of the NaN with no payload, and of the one that amd64 makes from numbers.
const quietNaN, defaultNaN = 0x7ff8 << 48, 0xfff8 << 48

// nanFrom returns the NaN that amd64 gives for an operation. Other machines choose other bits.
func nanFrom(operands ...float64) float64 {
	if i := slices.IndexFunc(operands, math.IsNaN); i >= 0 {
		return math.Float64frombits(math.Float64bits(operands[i]) | quietNaN)
	}
	return math.Float64frombits(defaultNaN)
}

// overZero divides by zero, whose sign it ignores, as glslang does.
func overZero(a float64) float64 {
	switch {
	case a > 0:
		return math.Inf(1)
	case a < 0:
		return math.Inf(-1)
	default:
		return math.Float64frombits(quietNaN)
	}
}

func integerArithmetic(op ast.Op, a, b ast.Value) int64 {
	x, y := a.Int(), b.Int()
	count := uint(y) & uint(max(a.Kind.Bits(), 32)-1)
	switch op {
	case ast.OpAdd:
		return x + y
	case ast.OpSub:
		return x - y
	case ast.OpDiv, ast.OpMod:
		return divideIntegers(op, a, b)
	case ast.OpShiftLeft:
		return x << count
	case ast.OpShiftRight:
		if a.Kind.IsSigned() {
			return x >> count
		}
		return int64(a.Uint() >> count)
	case ast.OpAnd, ast.OpLogicalAnd:
		return x & y
	case ast.OpOr, ast.OpLogicalOr:
		return x | y
	case ast.OpXor, ast.OpLogicalXor:
		return x ^ y
	default:
		return x * y
	}
}

// divideIntegers gives the kind's greatest value for x/0, and x for x%0.
func divideIntegers(op ast.Op, a, b ast.Value) int64 {
	switch signed, remainder := a.Kind.IsSigned(), op == ast.OpMod; {
	case b.Int() == 0 && remainder:
		return a.Int()
	case b.Int() == 0 && signed:
		return 1<<(a.Kind.Bits()-1) - 1
	case b.Int() == 0:
		return -1
	case signed && remainder:
		return a.Int() % b.Int()
	case signed:
		return a.Int() / b.Int()
	case remainder:
		return int64(a.Uint() % b.Uint())
	default:
		return int64(a.Uint() / b.Uint())
	}
}
