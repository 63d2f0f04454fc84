package fold

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Convert returns v as a value of the basic kind k.
func Convert(v ast.Value, k types.Kind) ast.Value {
	if v.Kind == k {
		return v
	}
	switch v = Rounded(v); {
	case k == types.Bool:
		return ast.BoolValue(v.Bool())
	case k.IsFloat():
		return ast.FloatValue(k, v.Float())
	case v.Kind.IsFloat():
		return ast.IntValue(k, truncateFloat(v.Float(), k))
	default:
		return ast.IntValue(k, v.Int())
	}
}

// truncateFloat rounds toward zero. Out of range, which the languages leave
// undefined, it answers as amd64 does.
func truncateFloat(f float64, k types.Kind) int64 {
	switch {
	case k == types.Uint64 && f >= 1<<63 && f < 1<<64:
		return int64(uint64(f))
	case k == types.Uint64 && f >= 1<<64:
		return 0
	case k != types.Uint && k.Bits() <= 32 && !(f > math.MinInt32-1 && f < math.MaxInt32+1):
		return math.MinInt32
	case !(f >= -(1<<63) && f < 1<<63):
		return math.MinInt64
	default:
		return int64(f)
	}
}
