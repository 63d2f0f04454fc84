package codegen

// This file selects the components of a vector.
//
// GLSL 4.60, "Vector and Scalar Components and Length", lets swizzles and an
// index follow one another freely. Any such run equals one swizzle, perhaps with
// one variable index after it, and SPIR-V has an instruction for each of the two.

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// lanes are the selected components of a vector. The zero value selects all of any object.
type lanes struct {
	fixed    ast.Swizzle // empty for all, in order
	width    uint8       // of the vector
	variable id          // picks one of them as the shader runs, or 0
}

func oneLane(c uint8) ast.Swizzle { return ast.Swizzle{Len: 1, Index: [4]uint8{c}} }

// then returns the lanes that s selects from l, whose type is t.
func (l lanes) then(s ast.Swizzle, t *types.Type) lanes {
	if l.fixed.Len == 0 {
		l.width = uint8(min(t.Components(), math.MaxUint8))
		l.fixed = s
	} else {
		var composed ast.Swizzle
		for _, c := range s.Components() {
			composed.Append(int(l.fixed.Index[c]))
		}
		l.fixed = composed
	}
	if inOrder := [...]uint8{0, 1, 2, 3}; l.fixed.Len == l.width && string(l.fixed.Components()) == string(inOrder[:l.width]) {
		return lanes{}
	}
	return l
}

// areSeveral reports whether the lanes make a new vector, which no pointer can point to.
func (l lanes) areSeveral() bool { return l.fixed.Len > 1 && l.variable == 0 }

func (l lanes) areOne() bool { return l.fixed.Len == 1 || l.variable != 0 }

// laneIndex returns the index in the vector of a single lane.
func (g *generator) laneIndex(l lanes) id {
	switch l.fixed.Len {
	case 1:
		return g.uintConst(uint32(l.fixed.Index[0]))
	case 0:
		return l.variable
	}
	var positions [4]id // of the swizzle's components, for the variable to pick from
	for i, c := range l.fixed.Components() {
		positions[i] = g.uintConst(uint32(c))
	}
	word, n := g.scalarType(types.Uint), int(l.fixed.Len)
	return g.op(spirv.OpVectorExtractDynamic, word, g.compositeConst(g.vectorType(word, n), positions[:n]...), l.variable)
}

// takeLanes selects from the value of a vector, for the expression n.
func (g *generator) takeLanes(x id, l lanes, n *ast.Node) id {
	m := marks{n.Qual.Precision, n.Qual.Flags & types.NonUniform}
	if l.fixed.Len != 0 {
		x = g.mark(g.swizzle(g.vectorType(g.scalarOf(g.typeOf(x)), int(l.fixed.Len)), x, l.fixed.Components()), m)
	}
	switch {
	case l.variable == 0:
		return x
	case g.specMode:
		return g.choosePart(x, []id{l.variable})
	default:
		return g.mark(g.op(spirv.OpVectorExtractDynamic, g.scalarOf(g.typeOf(x)), x, l.variable), m)
	}
}

// matrixSwizzle gathers components of a matrix into a vector.
func (g *generator) matrixSwizzle(n *ast.Node) id {
	matrix, parts := g.value(n.Args[0]), make([]id, 0, 4)
	for _, c := range n.Swizzle.Components() {
		parts = append(parts, g.extract(g.scalarType(n.Type.Kind), matrix, uint32(c/4), uint32(c%4)))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return g.construct(g.nodeType(n), parts...)
}
