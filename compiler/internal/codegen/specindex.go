package codegen

// A specialization constant has no instruction that indexes by another one, so
// this file compares the index with each value that it can have.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const maxChoices = 1024

// hasFewChoices reports whether specialized indices select from t, in no more than maxChoices ways.
func (g *generator) hasFewChoices(t id, indices []id) bool {
	choices, specialized := 1, false
	for _, index := range indices {
		if g.opOf(index) != spirv.OpConstant {
			fixedLength := g.opOf(t) != spirv.OpTypeArray || !g.isSpecConstant(g.operands(t)[1])
			if choices *= min(g.count(t), maxChoices+1); !fixedLength || !g.isConstant(index) || choices > maxChoices {
				return false
			}
			specialized = true
		}
		t = g.indexedType(t, []id{index})
	}
	return specialized
}

// choosePart returns the scalar or vector that the indices select from x.
func (g *generator) choosePart(x id, indices []id) id {
	if len(indices) == 0 {
		return x
	}
	index, rest := indices[0], indices[1:]
	if g.opOf(index) == spirv.OpConstant {
		return g.choosePart(g.part(x, int(g.constWord(index))), rest)
	}
	chosen := g.choosePart(g.part(x, 0), rest)
	for i := 1; i < g.count(g.typeOf(x)); i++ {
		isIndex := g.op(spirv.OpIEqual, g.scalarType(types.Bool), index, g.numberConst(g.kindOf(g.typeOf(index)), float64(i)))
		if t := g.typeOf(chosen); g.isVector(t) { // lavapipe applies a scalar condition to the first component only
			isIndex = g.smear(isIndex, g.reshape(t, g.typeOf(isIndex)))
		}
		chosen = g.selectValue(g.typeOf(chosen), isIndex, [2]id{g.choosePart(g.part(x, i), rest), chosen})
	}
	return chosen
}
