package codegen

// Vulkan has the bit instructions only for 32 bits, unless a device adds the
// rest (rule 10824 of its run-time validation). This file builds the other widths from those.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// bitOperation returns op of args as a value of type t, or 0 if the instruction itself will do.
func (g *generator) bitOperation(op spirv.Op, t id, args []id) id {
	if op < spirv.OpBitFieldInsert || op > spirv.OpBitCount || g.unit.Target.Client != ast.Vulkan {
		return 0
	}
	x, from := args[0], g.typeOf(args[0])
	width := g.kindOf(from).Bits()
	if width == 32 || width == 64 && op < spirv.OpBitReverse {
		return 0
	}
	words := g.reshape(from, g.scalarType(types.Uint))
	word := func(x id) id { return g.op(spirv.OpUConvert, words, x) }
	shift := func(op spirv.Op, x id, by int) id {
		return g.op(op, g.typeOf(x), x, g.smearConst(g.uintConst(uint32(by)), words))
	}
	if width == 64 {
		low, high := g.op(op, words, word(x)), g.op(op, words, word(shift(spirv.OpShiftRightLogical, x, 32)))
		if op == spirv.OpBitCount {
			return g.fromWords(g.op(spirv.OpIAdd, words, low, high), t)
		}
		wide := g.reshape(from, g.scalarType(types.Uint64))
		return g.op(spirv.OpBitwiseOr, t, shift(spirv.OpShiftLeftLogical, g.op(spirv.OpUConvert, wide, low), 32), g.op(spirv.OpUConvert, wide, high))
	}
	if args[0] = word(x); op == spirv.OpBitFieldInsert {
		args[1] = word(args[1])
	}
	if x = g.op(op, words, args...); op == spirv.OpBitReverse {
		x = shift(spirv.OpShiftRightLogical, x, 32-width)
	}
	return g.fromWords(x, t)
}

// fromWords converts unsigned 32-bit integers that fit, or whose high bits do not matter.
func (g *generator) fromWords(x, t id) id {
	switch k := g.kindOf(t); k {
	case types.Uint:
		return x
	case types.Int:
		return g.op(spirv.OpBitcast, t, x)
	default:
		return g.op(choose(k.IsSigned(), spirv.OpSConvert, spirv.OpUConvert), t, x)
	}
}
