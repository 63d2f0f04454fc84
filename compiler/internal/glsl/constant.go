package glsl

// This file bounds the work of folding constants.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

const (
	maxConstantSize   = 1 << 20 // scalars in one folded constant, which doubling would otherwise blow up
	maxConstantsInAll = 1 << 25 // scalars in all that is charged, each of which may be walked or computed

	functionCost = 8 // how much more a built-in function costs than an operator
)

// chargeConstant counts n, if it is a constant array, struct or long vector, against maxConstantsInAll.
func (p *parser) chargeConstant(n *ast.Node) *ast.Node {
	if n.Values != nil && !n.Type.IsBasic() {
		p.chargeScalars(n.Pos, len(n.Values))
	}
	return n
}

func (p *parser) chargeScalars(pos source.Pos, count int) {
	if p.constantsInAll += count; p.constantsInAll > maxConstantsInAll {
		p.fatalf(pos, "the shader uses large constants too often: the limit is %d scalars in all", maxConstantsInAll)
	}
}
