package fold

// This file folds the built-in functions that glslang folds. Every product is
// wrapped in float64(), so that no machine fuses it with a sum.

import (
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Intrinsic returns the value of a built-in function, or nil if it is not folded.
func Intrinsic(op ast.Op, result *types.Type, args []*ast.Node) []ast.Value {
	switch {
	case !isFoldable(result, args):
		return nil
	case op == ast.OpAny:
		return []ast.Value{ast.BoolValue(slices.ContainsFunc(args[0].Values, ast.Value.Bool))}
	case op == ast.OpAll:
		return []ast.Value{ast.BoolValue(!slices.ContainsFunc(args[0].Values, isFalse))}
	case op.IsGeometric():
		return geometric(op, result, args)
	}
	return byComponent(result, args, func(v []ast.Value) (ast.Value, bool) { return component(op, result.Kind, v) })
}

func isFoldable(result *types.Type, args []*ast.Node) bool {
	return (result.IsBasic() || result.Shape == types.LongVector) &&
		!slices.ContainsFunc(args, func(arg *ast.Node) bool { return arg.Type.HasSpecParameter() })
}

// byComponent applies f to each component of the arguments, of which a scalar stands for all.
func byComponent(result *types.Type, args []*ast.Node, f func([]ast.Value) (ast.Value, bool)) []ast.Value {
	var out []ast.Value
	var room [4]ast.Value
	for i := range result.Components() {
		operands := room[:0]
		for _, arg := range args {
			operands = append(operands, Rounded(arg.Values[min(i, len(arg.Values)-1)]))
		}
		v, ok := f(operands)
		if !ok {
			return nil
		}
		out = append(slices.Grow(out, result.Components()-i), v)
	}
	return out
}

func isFalse(v ast.Value) bool { return !v.Bool() }

// component folds a function that works on each component by itself.
func component(op ast.Op, k types.Kind, v []ast.Value) (ast.Value, bool) {
	switch {
	case op == ast.OpVectorLogicalNot:
		return Unary(op, v[0]), true
	case op.IsBinary():
		return Scalar(op, v[0], v[1]), true
	case op == ast.OpMin:
		return lesser(v[0], v[1]), true
	case op == ast.OpMax:
		return greater(v[0], v[1]), true
	case op == ast.OpClamp:
		return lesser(greater(v[0], v[1]), v[2]), true
	case op.IsBitcast():
		return bitcast(op, k, v[0])
	case !v[0].Kind.IsFloat():
		return integerFunction(op, v[0])
	case op == ast.OpAbs: // which also clears the sign of a NaN
		return ast.FloatValue(k, math.Abs(v[0].Float())), true
	case op == ast.OpIsNan:
		return ast.BoolValue(math.IsNaN(v[0].Float())), true
	case op == ast.OpIsInf:
		return ast.BoolValue(math.IsInf(v[0].Float(), 0)), true
	}
	f, ok := floatFunction(op, v)
	return floatValue(k, f), ok
}

// floatValue makes every NaN the same, since machines differ in the sign that they give it.
func floatValue(k types.Kind, f float64) ast.Value {
	if math.IsNaN(f) {
		f = math.Float64frombits(defaultNaN)
	}
	return ast.FloatValue(k, f)
}

func lesser(a, b ast.Value) ast.Value {
	if compareValues(ast.OpLess, b, a) {
		return b
	}
	return a
}

func greater(a, b ast.Value) ast.Value {
	if compareValues(ast.OpLess, a, b) {
		return b
	}
	return a
}

func integerFunction(op ast.Op, v ast.Value) (ast.Value, bool) {
	switch {
	case !v.Kind.IsSigned():
		return v, false
	case op == ast.OpAbs:
		return ast.IntValue(v.Kind, max(v.Int(), -v.Int())), true
	default:
		return ast.IntValue(v.Kind, min(max(v.Int(), -1), 1)), op == ast.OpSign
	}
}

func bitcast(op ast.Op, k types.Kind, v ast.Value) (ast.Value, bool) {
	switch {
	case op > ast.OpUint64BitsToDouble || v.Kind.Bits() != k.Bits():
		return v, false
	case v.Kind == types.Float && k.IsInteger():
		return ast.IntValue(k, int64(math.Float32bits(float32(v.Float())))), true
	case v.Kind == types.Double && k.IsInteger():
		return ast.IntValue(k, int64(math.Float64bits(v.Float()))), true
	case k == types.Float:
		return ast.FloatValue(k, float64(math.Float32frombits(uint32(v.Uint())))), v.Kind.IsInteger()
	default:
		return ast.FloatValue(k, math.Float64frombits(v.Uint())), k == types.Double && v.Kind.IsInteger()
	}
}

var unaryFunctions = [ast.OpFract + 1]func(float64) float64{
	ast.OpRadians:     func(x float64) float64 { return float64(x*math.Pi) / 180 },
	ast.OpDegrees:     func(x float64) float64 { return float64(x*180) / math.Pi },
	ast.OpSin:         sin,
	ast.OpCos:         cos,
	ast.OpTan:         tan,
	ast.OpAsin:        asin,
	ast.OpAcos:        acos,
	ast.OpAtan:        atan,
	ast.OpSinh:        sinh,
	ast.OpCosh:        cosh,
	ast.OpTanh:        tanh,
	ast.OpAsinh:       asinh,
	ast.OpAcosh:       acosh,
	ast.OpAtanh:       atanh,
	ast.OpExp:         exp,
	ast.OpLog:         log,
	ast.OpExp2:        exp2,
	ast.OpLog2:        log2,
	ast.OpSqrt:        math.Sqrt,
	ast.OpInverseSqrt: func(x float64) float64 { return 1 / math.Sqrt(x) },
	ast.OpSign:        sign,
	ast.OpFloor:       math.Floor,
	ast.OpTrunc:       math.Trunc,
	ast.OpRound:       func(x float64) float64 { return math.Floor(x + 0.5) },
	ast.OpRoundEven:   roundEven,
	ast.OpCeil:        math.Ceil,
	ast.OpFract:       func(x float64) float64 { return x - math.Floor(x) },
}

// roundEven differs from math.RoundToEven in the sign of a zero, which is glslang's.
func roundEven(x float64) float64 {
	if math.Mod(math.Floor(x), 2) == 0 {
		return math.Ceil(x - 0.5)
	}
	return math.Floor(x + 0.5)
}

func sign(x float64) float64 {
	switch {
	case x == 0:
		return 0
	case x < 0:
		return -1
	default:
		return 1
	}
}

func floatFunction(op ast.Op, v []ast.Value) (float64, bool) {
	x := v[0].Float()
	if len(v) == 1 {
		if int(op) < len(unaryFunctions) && unaryFunctions[op] != nil {
			return unaryFunctions[op](x), true
		}
		return 0, op.IsDerivative()
	}
	switch y := v[1].Float(); op {
	case ast.OpAtan:
		return atan2(x, y), true
	case ast.OpPow:
		return pow(x, y), true
	case ast.OpStep:
		return ast.BoolValue(!(y < x)).Float(), true
	case ast.OpMix:
		return mix(x, y, v[2]), true
	case ast.OpSmoothStep:
		t := min(max((v[2].Float()-x)/(y-x), 0), 1)
		return float64(t*t) * (3 - float64(2*t)), true
	default:
		return 0, false
	}
}

func mix(x, y float64, a ast.Value) float64 {
	switch {
	case a.Kind != types.Bool:
		return float64(x*(1-a.Float())) + float64(y*a.Float())
	case a.Bool():
		return y
	default:
		return x
	}
}
