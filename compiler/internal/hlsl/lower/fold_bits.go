package lower

import (
	"math"
	"math/bits"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// foldBits returns the constant that an intrinsic on the bits of words gives, or nil.
func (p *Program) foldBits(pos source.Pos, op ast.Op, result *types.Type, args []*ast.Node) *ast.Node {
	if !p.Rules.roundConstants || len(args) != 1 || !args[0].IsConstant() || args[0].Type.Kind.Bits() != 32 || !result.IsScalarOrVector() {
		return nil
	}
	var values []ast.Value
	for _, v := range args[0].Values {
		word, ok := onBits(op, v)
		switch f := float64(math.Float32frombits(word)); {
		case !ok || result.Kind == types.Float && math.IsNaN(f):
			return nil
		case result.Kind == types.Float:
			values = append(values, ast.FloatValue(types.Float, f))
		default:
			values = append(values, ast.IntValue(result.Kind, int64(word)))
		}
	}
	p.charge(pos, len(values))
	return p.B.Constant(pos, result, values)
}

func onBits(op ast.Op, v ast.Value) (word uint32, ok bool) {
	if word = uint32(v.Uint()); v.Kind == types.Float {
		word = math.Float32bits(float32(v.Float()))
	}
	switch op {
	case ast.OpIntBitsToFloat, ast.OpFloatBitsToInt, ast.OpFloatBitsToUint:
		return word, v.Kind != types.Float || !math.IsNaN(v.Float()) // a constant does not keep the bits of a NaN
	case ast.OpBitCount:
		return uint32(bits.OnesCount32(word)), true
	case ast.OpBitfieldReverse:
		return bits.Reverse32(word), true
	case ast.OpFindLSB:
		return uint32(bits.Len32(word&-word) - 1), true
	case ast.OpFindMSB:
		if v.Kind.IsSigned() && v.Int() < 0 {
			word = ^word
		}
		return uint32(bits.Len32(word) - 1), true
	}
	return 0, false
}
