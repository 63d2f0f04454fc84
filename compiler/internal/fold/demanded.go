package fold

// This file folds the built-in functions that glslang leaves for the shader to
// compute. GLSL 4.60 and ESSL 3.20, "Constant Expressions", allow any that only
// computes a result. The formulas are those of their chapter "Built-In Functions".

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Demanded is [Intrinsic] for a call that must be a constant, and folds more functions.
func Demanded(op ast.Op, result *types.Type, args []*ast.Node) []ast.Value {
	if values := Intrinsic(op, result, args); values != nil || !isFoldable(result, args) {
		return values
	}
	first := args[0]
	switch op {
	case ast.OpTranspose, ast.OpDeterminant, ast.OpInverse:
		return matrixFunction(op, result.Kind, first)
	case ast.OpDot, ast.OpDotAccSat, ast.OpDotPacked, ast.OpDotPackedAccSat:
		return integerDot(op, result.Kind, args)
	case ast.OpPackDouble2x32, ast.OpUnpackDouble2x32:
		return reinterpret(first.Values, result)
	}
	if i := slices.IndexFunc(packings[:], func(p packing) bool { return op == p.pack || op == p.unpack }); i >= 0 {
		return packings[i].apply(op, first.Values, result)
	}
	if op.IsBitcast() {
		return reinterpret(first.Values, result)
	}
	return byComponent(result, args, func(v []ast.Value) (ast.Value, bool) { return demandedComponent(op, result.Kind, v) })
}

func demandedComponent(op ast.Op, k types.Kind, v []ast.Value) (ast.Value, bool) {
	switch op {
	case ast.OpMix: // of integers or bools
		return v[v[2].Int()&1], v[2].Kind == types.Bool
	case ast.OpFma:
		return floatValue(k, math.FMA(v[0].Float(), v[1].Float(), v[2].Float())), k.IsFloat()
	case ast.OpLdexp:
		return floatValue(k, math.Ldexp(v[0].Float(), int(v[1].Int()))), v[1].Kind.IsInteger()
	case ast.OpMin3:
		return lesser(lesser(v[0], v[1]), v[2]), true
	case ast.OpMax3:
		return greater(greater(v[0], v[1]), v[2]), true
	case ast.OpMid3:
		return greater(lesser(v[0], v[1]), lesser(greater(v[0], v[1]), v[2])), true
	}
	if !v[0].Kind.IsInteger() {
		return v[0], false
	}
	n, ok := bitFunction(op, v)
	return ast.IntValue(k, n), ok
}

func bitFunction(op ast.Op, v []ast.Value) (int64, bool) {
	word, width := bitsOf(v[0]), v[0].Kind.Bits()
	switch op {
	case ast.OpBitCount:
		return int64(bits.OnesCount64(word)), true
	case ast.OpBitfieldReverse:
		return int64(bits.Reverse64(word) >> (64 - width)), true
	case ast.OpFindLSB:
		return int64(bits.Len64(word&-word)) - 1, true
	case ast.OpFindMSB: // of a negative number, the highest bit that is clear
		if v[0].Kind.IsSigned() && v[0].Int() < 0 {
			word = uint64(^v[0].Int())
		}
		return int64(bits.Len64(word)) - 1, true
	case ast.OpBitfieldExtract:
		field, spare := word>>v[1].Uint(), 64-min(v[2].Uint(), 64)
		if v[0].Kind.IsSigned() {
			return int64(field) << spare >> spare, true
		}
		return int64(field << spare >> spare), true
	case ast.OpBitfieldInsert:
		offset := v[2].Uint()
		mask := (uint64(1)<<v[3].Uint() - 1) << offset
		return int64(word&^mask | v[1].Uint()<<offset&mask), true
	default:
		return 0, false
	}
}

// reinterpret reads the bits of some scalars as a t. The first component has the lowest bits.
func reinterpret(from []ast.Value, t *types.Type) []ast.Value {
	have, want := from[0].Kind.Bits(), t.Kind.Bits()
	if have*len(from) != want*t.Components() || have%8 != 0 {
		return nil
	}
	out := make([]ast.Value, t.Components())
	for i := range out {
		var word uint64
		for at := 0; at < want; at += min(have, want) {
			position := i*want + at
			word |= bitsOf(from[position/have]) >> (position % have) << at
		}
		out[i] = fromBits(t.Kind, word)
	}
	return out
}

// A packing keeps floats as fields of one uint.
type packing struct {
	pack, unpack ast.Op
	field        types.Kind
	scale        float64 // the field that stands for 1, or 0 if the field is a float
}

var packings = [...]packing{
	{ast.OpPackUnorm2x16, ast.OpUnpackUnorm2x16, types.Uint16, math.MaxUint16},
	{ast.OpPackSnorm2x16, ast.OpUnpackSnorm2x16, types.Int16, math.MaxInt16},
	{ast.OpPackUnorm4x8, ast.OpUnpackUnorm4x8, types.Uint8, math.MaxUint8},
	{ast.OpPackSnorm4x8, ast.OpUnpackSnorm4x8, types.Int8, math.MaxInt8},
	{ast.OpPackHalf2x16, ast.OpUnpackHalf2x16, types.Float16, 0},
}

func (p packing) apply(op ast.Op, from []ast.Value, result *types.Type) []ast.Value {
	if op == p.pack {
		fields := make([]ast.Value, len(from))
		for i, v := range from {
			fields[i] = p.encode(v)
		}
		return reinterpret(fields, result)
	}
	out := reinterpret(from, result.WithKind(p.field))
	for i, v := range out {
		if out[i] = Convert(v, result.Kind); p.scale != 0 {
			out[i] = ast.FloatValue(result.Kind, max(v.Float()/p.scale, -1))
		}
	}
	return out
}

func (p packing) encode(v ast.Value) ast.Value {
	lowest := -1.0
	switch {
	case p.scale == 0:
		return nearest(p.field, v.Float())
	case p.field.IsUnsigned():
		lowest = 0
	}
	return Convert(ast.FloatValue(v.Kind, math.Round(min(max(v.Float(), lowest), 1)*p.scale)), p.field)
}

// nearest returns the narrow float that is nearest to f, or of two the even one, as drivers pack it.
func nearest(k types.Kind, f float64) ast.Value {
	word := FloatBits(k, f)
	toward, away := fromBits(k, word), fromBits(k, word+1)
	if below, above := math.Abs(f-toward.Float()), math.Abs(away.Float()-f); above < below || above == below && word%2 == 1 {
		return away
	}
	return toward
}

// integerDot follows GL_EXT_integer_dot_product: the sum wraps, unless there is an accumulator.
func integerDot(op ast.Op, k types.Kind, args []*ast.Node) []ast.Value {
	if !k.IsInteger() {
		return nil
	}
	factors := [2][]ast.Value{args[0].Values, args[1].Values}
	for i, packed := range factors {
		if op == ast.OpDotPacked || op == ast.OpDotPackedAccSat {
			factors[i] = reinterpret(packed, types.VectorOf(types.IntegerKind(8, packed[0].Kind.IsSigned()), 4))
		}
	}
	sum := new(big.Int)
	for i, x := range factors[0] {
		sum.Add(sum, new(big.Int).Mul(exact(x), exact(factors[1][i])))
	}
	if len(args) > 2 {
		least, most := ast.IntValue(k, 0), ast.IntValue(k, -1)
		if k.IsSigned() {
			least = ast.IntValue(k, -1<<(k.Bits()-1))
			most = ast.IntValue(k, ^least.Int())
		}
		switch sum.Add(sum, exact(args[2].Values[0])); {
		case sum.Cmp(exact(least)) < 0:
			return []ast.Value{least}
		case sum.Cmp(exact(most)) > 0:
			return []ast.Value{most}
		}
	}
	return []ast.Value{ast.IntValue(k, int64(sum.And(sum, new(big.Int).SetUint64(math.MaxUint64)).Uint64()))}
}

func exact(v ast.Value) *big.Int {
	if v.Kind.IsSigned() {
		return big.NewInt(v.Int())
	}
	return new(big.Int).SetUint64(v.Uint())
}
