package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// convert converts x, component by component, to a type of the same shape.
func (g *generator) convert(x id, to *types.Type) id { return g.convertMarked(x, to, marks{}) }

func (g *generator) convertMarked(x id, to *types.Type, m marks) id {
	t := g.typeID(to)
	if g.isMatrix(t) {
		return g.byColumn(t, m, func(i int) id { return g.convertTo(g.part(x, i), g.elemType(t)) })
	}
	result := g.convertTo(x, t)
	if to.Kind == types.Bool || result == x || g.specMode && g.constOp(result) == spirv.OpIAdd {
		return result
	}
	return g.mark(result, m)
}

func (g *generator) convertTo(x, t id) id {
	g.declareChangeOfUse(g.typeOf(x), t)
	switch from, to := g.kindOf(g.typeOf(x)), g.kindOf(t); {
	case from == to:
		return x
	case to == types.Bool && from.IsFloat():
		return g.op(spirv.OpFUnordNotEqual, t, x, g.numberLike(t, from, 0))
	case to == types.Bool:
		return g.op(spirv.OpINotEqual, t, x, g.numberLike(t, types.IntegerKind(from.Bits(), false), 0))
	case from == types.Bool:
		zero, one := g.numberConst(to, 0), g.numberConst(to, 1)
		zero = g.smearConst(zero, t)
		return g.op(spirv.OpSelect, t, x, g.smearConst(one, t), zero)
	case from.IsFloat() && to.IsFloat():
		return g.op(spirv.OpFConvert, t, x)
	case from.IsFloat():
		return g.op(choose(to.IsSigned(), spirv.OpConvertFToS, spirv.OpConvertFToU), t, x)
	case to.IsFloat():
		return g.op(choose(from.IsSigned(), spirv.OpConvertSToF, spirv.OpConvertUToF), t, x)
	case from.Bits() != to.Bits(): // the width changes under the old sign
		x = g.resize(x, g.reshape(t, g.scalarType(types.IntegerKind(to.Bits(), from.IsSigned()))))
	}
	return g.changeSign(x, t)
}

// resize gives an integer another type of the same sign.
func (g *generator) resize(x, t id) id {
	from, to := g.kindOf(g.typeOf(x)), g.kindOf(t)
	if from.IsUnsigned() && (!g.specMode || g.atLeast(4)) { // before which OpSpecConstantOp lacks it
		return g.op(spirv.OpUConvert, t, x)
	}
	x = g.op(spirv.OpSConvert, t, x)
	if from.IsUnsigned() && from.Bits() < to.Bits() {
		return g.op(spirv.OpBitwiseAnd, t, x, g.numberLike(t, to, float64(uint64(1)<<from.Bits()-1)))
	}
	return x
}

// numberLike returns a constant of kind k in the shape of type t.
func (g *generator) numberLike(t id, k types.Kind, n float64) id {
	scalar := g.numberConst(k, n)
	return g.smearConst(scalar, g.reshape(t, g.typeOf(scalar)))
}

// changeSign gives an integer another type of the same width.
func (g *generator) changeSign(x, t id) id {
	switch {
	case g.typeOf(x) == t:
		return x
	case g.specMode: // OpSpecConstantOp has no bit cast for shaders
		return g.op(spirv.OpIAdd, t, x, g.numberLike(t, types.IntegerKind(g.kindOf(t).Bits(), false), 0))
	default:
		return g.op(spirv.OpBitcast, t, x)
	}
}

// withoutLayout returns the form of t that a function's variable may have.
// From SPIR-V 1.5 on, that excludes offsets, strides and matrix orders.
func (g *generator) withoutLayout(t id) id {
	if !g.atLeast(5) || !g.isAggregate(t) {
		return t
	}
	plain, known := g.plainTypes.Find(t)
	if known {
		return plain
	}
	operands := slices.Clone(g.operands(t))
	for i, part := range operands {
		operands[i] = g.withoutLayout(part)
	}
	if plain = t; g.ids[t].extra != 0 || g.ids[t].ordered || !slices.Equal(operands, g.operands(t)) {
		plain = g.intern(g.opOf(t), 0, operands...)
	}
	g.plainTypes.Put(t, plain)
	return plain
}

// relayout gives a struct or array the type that it has in another layout.
func (g *generator) relayout(x, to id) id {
	switch from := g.typeOf(x); {
	case from == to:
		return x
	case !g.isAggregate(from) && g.kindOf(to) == types.Bool:
		return g.boolFromWord(x, to)
	case !g.isAggregate(from) && g.kindOf(from) == types.Bool:
		return g.wordFromBool(x)
	case !g.isAggregate(from):
		return x
	case g.copiesLogically(to, from):
		return g.op(spirv.OpCopyLogical, to, x)
	}
	parts := make([]id, g.partCount(g.typeOf(x)))
	for i := range parts {
		parts[i] = g.part(x, i)
	}
	return g.constructAggregate(to, parts)
}
