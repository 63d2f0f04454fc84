package fold

import (
	"math"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func TestScalarEdges(t *testing.T) {
	i := func(n int64) ast.Value { return ast.IntValue(types.Int, n) }
	u := func(n int64) ast.Value { return ast.IntValue(types.Uint, n) }
	f := func(x float64) ast.Value { return ast.FloatValue(types.Float, x) }
	tests := []struct {
		op         ast.Op
		a, b, want ast.Value
	}{
		{ast.OpAdd, i(math.MaxInt32), i(1), i(math.MinInt32)},
		{ast.OpSub, u(0), u(1), u(math.MaxUint32)},
		{ast.OpDiv, i(7), i(0), i(math.MaxInt32)},
		{ast.OpDiv, u(7), u(0), u(math.MaxUint32)},
		{ast.OpDiv, i(math.MinInt32), i(-1), i(math.MinInt32)},
		{ast.OpDiv, ast.IntValue(types.Int64, math.MinInt64), ast.IntValue(types.Int64, -1), ast.IntValue(types.Int64, math.MinInt64)},
		{ast.OpDiv, f(-1), f(0), f(math.Inf(-1))},
		{ast.OpMod, i(-7), i(0), i(-7)},
		{ast.OpMod, i(-7), i(3), i(-1)},
		{ast.OpShiftRight, i(-8), u(1), i(-4)},
		{ast.OpShiftRight, u(-8), i(1), u(0x7ffffffc)},
		{ast.OpShiftLeft, i(1), i(33), i(2)},
		{ast.OpLess, u(-1), u(1), ast.BoolValue(false)},
		{ast.OpLess, i(-1), i(1), ast.BoolValue(true)},
		{ast.OpSub, f(math.Inf(1)), f(math.Inf(1)), f(math.Float64frombits(0xfff8 << 48))},
		{ast.OpMul, f(2), f(math.Float64frombits(0x7ff8 << 48)), f(math.Float64frombits(0x7ff8 << 48))},
		{ast.OpNotEqual, f(math.NaN()), f(math.NaN()), ast.BoolValue(true)},
	}
	for _, test := range tests {
		if got := Scalar(test.op, test.a, test.b); got != test.want {
			t.Errorf("%s %s %s = %s, want %s", test.a, test.op.Source(), test.b, got, test.want)
		}
	}
}

func TestConvertEdges(t *testing.T) {
	tests := []struct{ from, want ast.Value }{
		{ast.FloatValue(types.Float, -2.9), ast.IntValue(types.Int, -2)},
		{ast.FloatValue(types.Float, 1e20), ast.IntValue(types.Int, math.MinInt32)},
		{ast.FloatValue(types.Float, math.NaN()), ast.IntValue(types.Int, math.MinInt32)},
		{ast.FloatValue(types.Float, 0.5), ast.BoolValue(true)},
		{ast.FloatValue(types.Double, 1<<63), ast.IntValue(types.Uint64, math.MinInt64)},
		{ast.IntValue(types.Int, -1), ast.IntValue(types.Uint64, -1)},
		{ast.IntValue(types.Uint, -1), ast.IntValue(types.Int64, math.MaxUint32)},
		{ast.IntValue(types.Int, 200), ast.IntValue(types.Int8, -56)},
		{ast.IntValue(types.Uint64, -1), ast.FloatValue(types.Double, 1<<64)},
	}
	for _, test := range tests {
		if got := Convert(test.from, test.want.Kind); got != test.want {
			t.Errorf("%s(%s) = %s, want %s", test.want.Kind, test.from, got, test.want)
		}
	}
}
