package fold

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func apply(op ast.Op, operands ...float64) float64 {
	var args []*ast.Node
	for _, x := range operands {
		args = append(args, constantOf(types.Double, x))
	}
	return Intrinsic(op, args[0].Type, args)[0].Float()
}

// The answers are rounded from 300 bits.
func TestElementaryFunctionsAreRounded(t *testing.T) {
	for _, test := range []struct {
		op   ast.Op
		args []float64
		want float64
	}{
		{ast.OpSin, []float64{3.141592653589793}, 1.2246467991473532e-16},
		{ast.OpSin, []float64{1e22}, -0.8522008497671888},
		{ast.OpSin, []float64{-4}, 0.7568024953079282},
		{ast.OpCos, []float64{1.5707963267948966}, 6.123233995736766e-17},
		{ast.OpCos, []float64{0x1.6ac5b262ca1ffp+849}, -4.687165924254628e-19},
		{ast.OpCos, []float64{1.7976931348623157e308}, -0.9999876894265599},
		{ast.OpTan, []float64{1.5707963267948966}, 1.633123935319537e+16},
		{ast.OpTan, []float64{-0.3}, -0.30933624960962325},
		{ast.OpAsin, []float64{0.5}, 0.5235987755982989},
		{ast.OpAsin, []float64{-1}, -1.5707963267948966},
		{ast.OpAcos, []float64{0.5}, 1.0471975511965979},
		{ast.OpAcos, []float64{-0.9999999999}, 3.1415785114535844},
		{ast.OpAtan, []float64{1}, 0.7853981633974483},
		{ast.OpAtan, []float64{-1e300}, -1.5707963267948966},
		{ast.OpSinh, []float64{1e-5}, 1.0000000000166668e-05},
		{ast.OpSinh, []float64{710}, 1.1169973830808555e+308},
		{ast.OpCosh, []float64{-2.25}, 4.796567530460195},
		{ast.OpTanh, []float64{0.1}, 0.09966799462495582},
		{ast.OpTanh, []float64{800}, 1.0},
		{ast.OpAsinh, []float64{-0.001}, -0.0009999998333334083},
		{ast.OpAsinh, []float64{1e300}, 691.4686750787737},
		{ast.OpAcosh, []float64{1.0000000001}, 1.4142136208675862e-05},
		{ast.OpAtanh, []float64{0.7}, 0.8673005276940531},
		{ast.OpExp, []float64{1}, 2.718281828459045},
		{ast.OpExp, []float64{-700}, 9.85967654375977e-305},
		{ast.OpExp2, []float64{0.5}, 1.4142135623730951},
		{ast.OpExp2, []float64{-1074}, 5e-324},
		{ast.OpLog, []float64{10}, 2.302585092994046},
		{ast.OpLog, []float64{5e-324}, -744.4400719213812},
		{ast.OpLog, []float64{1.0000001}, 9.999999505838704e-08},
		{ast.OpLog2, []float64{8}, 3.0},
		{ast.OpLog2, []float64{0.1}, -3.321928094887362},
		{ast.OpPow, []float64{10, 22}, 1e+22},
		{ast.OpPow, []float64{-1.1, 301}, -2878712095807.31},
		{ast.OpPow, []float64{0.5, 2.2}, 0.217637640824031},
		{ast.OpAtan, []float64{-0.1, -3}, -3.108271657711546},
		{ast.OpAtan, []float64{1e+308, 1.5e+308}, 0.5880026035475675},
	} {
		if got := apply(test.op, test.args...); got != test.want {
			t.Errorf("%s%v = %v, want %v", test.op, test.args, got, test.want)
		}
	}
}

// isNear allows for the errors of package math, but not for another sign, even of a zero.
func isNear(got, want float64) bool {
	if math.IsNaN(got) || math.IsNaN(want) {
		return math.IsNaN(got) && math.IsNaN(want)
	}
	return math.Signbit(got) == math.Signbit(want) && (got == want || math.Abs(got/want-1) < 1e-11)
}

func TestElementaryFunctionsEverywhere(t *testing.T) {
	var xs []float64
	for _, x := range []float64{0, 1e-300, 0.5, 1, 2, 3, 2000, 1e300, math.Inf(1), math.NaN()} {
		xs = append(xs, x, -x)
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 100 {
		xs = append(xs, math.Ldexp(random.NormFloat64(), random.IntN(8)-4), math.Ldexp(random.NormFloat64(), random.IntN(2000)-1000))
	}
	for op, reference := range map[ast.Op]func(float64) float64{
		ast.OpSin: math.Sin, ast.OpCos: math.Cos, ast.OpTan: math.Tan, ast.OpAsin: math.Asin, ast.OpAcos: math.Acos, ast.OpAtan: math.Atan,
		ast.OpSinh: math.Sinh, ast.OpCosh: math.Cosh, ast.OpTanh: math.Tanh, ast.OpAsinh: math.Asinh, ast.OpAcosh: math.Acosh,
		ast.OpAtanh: math.Atanh, ast.OpExp: math.Exp, ast.OpExp2: math.Exp2, ast.OpLog: math.Log, ast.OpLog2: math.Log2,
	} {
		for _, x := range xs {
			if got, want := apply(op, x), reference(x); !isNear(got, want) {
				t.Errorf("%s(%v) = %v, want about %v", op, x, got, want)
			}
		}
	}
	for _, x := range xs {
		for _, y := range xs[:60] {
			if got, want := apply(ast.OpPow, x, y), math.Pow(x, y); !isNear(got, want) {
				t.Errorf("pow(%v, %v) = %v, want about %v", x, y, got, want)
			}
			// Package math loses the sign of x where x/y underflows.
			if got, want := apply(ast.OpAtan, x, y), math.Copysign(math.Atan2(x, y), x); !isNear(got, want) {
				t.Errorf("atan(%v, %v) = %v, want about %v", x, y, got, want)
			}
		}
	}
}
