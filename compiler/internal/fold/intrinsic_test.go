package fold

import (
	"math"
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func constantOf(k types.Kind, numbers ...float64) *ast.Node {
	n := &ast.Node{Op: ast.OpConstant, Type: types.VectorOf(k, len(numbers))}
	for _, f := range numbers {
		n.Values = append(n.Values, Convert(ast.FloatValue(types.Double, f), k))
	}
	return n
}

func TestIntrinsic(t *testing.T) {
	f := func(numbers ...float64) *ast.Node { return constantOf(types.Float, numbers...) }
	i := func(numbers ...float64) *ast.Node { return constantOf(types.Int, numbers...) }
	b := func(numbers ...float64) *ast.Node { return constantOf(types.Bool, numbers...) }
	tests := []struct {
		op   ast.Op
		args []*ast.Node
		want *ast.Node
	}{
		{ast.OpRound, []*ast.Node{f(-2.5, 2.5)}, f(-2, 3)},
		{ast.OpRoundEven, []*ast.Node{f(-2.5, 2.5, 3.5, -3.5)}, f(-2, 2, 4, -4)},
		{ast.OpFract, []*ast.Node{f(-0.25)}, f(0.75)},
		{ast.OpMod, []*ast.Node{f(-1, 7), f(3)}, f(2, 1)},
		{ast.OpAbs, []*ast.Node{i(math.MinInt32, -3)}, i(math.MinInt32, 3)},
		{ast.OpSign, []*ast.Node{i(-9, 0, 9)}, i(-1, 0, 1)},
		{ast.OpMax, []*ast.Node{constantOf(types.Uint, 1<<31), constantOf(types.Uint, 1)}, constantOf(types.Uint, 1<<31)},
		{ast.OpClamp, []*ast.Node{i(-5, 2, 5), i(0), i(3)}, i(0, 2, 3)},
		{ast.OpStep, []*ast.Node{f(1), f(0.5, 1, 2)}, f(0, 1, 1)},
		{ast.OpSmoothStep, []*ast.Node{f(0), f(2), f(-1, 1, 3)}, f(0, 0.5, 1)},
		{ast.OpMix, []*ast.Node{f(1, 2), f(3, math.Inf(1)), b(1, 0)}, f(3, 2)},
		{ast.OpFloatBitsToInt, []*ast.Node{f(1)}, i(0x3f800000)},
		{ast.OpIntBitsToFloat, []*ast.Node{i(-0x40000000)}, f(-2)},
		{ast.OpLess, []*ast.Node{i(-1, 1), i(0, 0)}, b(1, 0)},
		{ast.OpAll, []*ast.Node{b(1, 0)}, b(0)},
		{ast.OpDistance, []*ast.Node{f(1, 1), f(4, 5)}, f(5)},
		{ast.OpCross, []*ast.Node{f(1, 2, 3), f(4, 5, 6)}, f(-3, 6, -3)},
		{ast.OpReflect, []*ast.Node{f(1, -1), f(0, 1)}, f(1, 1)},
		{ast.OpRefract, []*ast.Node{f(1, 0), f(0, 1), f(2)}, f(0, 0)},
	}
	for _, test := range tests {
		if got := Intrinsic(test.op, test.want.Type, test.args); !slices.Equal(got, test.want.Values) {
			t.Errorf("%s of %v = %v, want %v", test.op, test.args[0].Values, got, test.want.Values)
		}
	}
}

func TestIntrinsicLeavesCalls(t *testing.T) {
	x, n := constantOf(types.Float, 1, 2), constantOf(types.Int, 1, 2)
	for op, args := range map[ast.Op][]*ast.Node{
		ast.OpFma: {x, x, x}, ast.OpLdexp: {x, n}, ast.OpBitCount: {n}, ast.OpMix: {n, n, constantOf(types.Bool, 1, 0)},
		ast.OpSubgroupAdd: {x}, ast.OpDot: {n, n}, ast.OpDebugPrintf: {x, x, x, x},
	} {
		if got := Intrinsic(op, args[0].Type, args); got != nil {
			t.Errorf("%s was folded to %v", op, got)
		}
	}
}
