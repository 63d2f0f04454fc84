package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// invertY negates the y of a value that is assigned to the position as a whole.
func (g *generator) invertY(n *ast.Node) id {
	place, from := n.Args[0], n.Args[1]
	copied := lvalue(g.local(g.nodeType(place), "", from.Qual.Precision))
	g.name(copied.base, "")
	x := g.value(from)
	g.do(spirv.OpStore, copied.base, x)
	g.push(&copied, g.uintConst(1))
	y := copied
	old := g.relax(g.loadPointer(g.pointer(&y)), from.Qual.Precision)
	g.storePlain(copied, g.relax(g.op(spirv.OpFNegate, g.typeOf(old), old), from.Qual.Precision))
	a := g.access(place)
	g.store(&a, place, g.relax(g.loadPointer(copied.base), from.Qual.Precision))
	return x
}

// invertsY reports whether Options.InvertY applies to an assignment, and warns
// of one that escapes it.
func (g *generator) invertsY(n *ast.Node) bool {
	if !g.options.InvertY || g.unit.Stage == ast.TessControl {
		return false
	}
	switch place := n.Args[0]; {
	case n.Op == ast.OpAssign && isPosition(place) && g.unit.Stage != ast.Mesh:
		return true
	case isPosition(place), place.Op.IsAccess() && isPosition(place.Args[0]) && mayWriteY(place):
		g.diags.Warnf(n.Pos, "this write of the position is not inverted: only a plain assignment to the whole of gl_Position is").Advise()
	}
	return false
}

func isPosition(n *ast.Node) bool {
	if n.Op == ast.OpMember {
		return n.Field().Qual.BuiltIn == types.BuiltInPosition
	}
	return n.Op == ast.OpSymbol && n.Qual.BuiltIn == types.BuiltInPosition
}

func mayWriteY(n *ast.Node) bool {
	switch n.Op {
	case ast.OpIndex:
		return n.FieldIndex() == 1
	case ast.OpSwizzle:
		return slices.Contains(n.Swizzle.Components(), 1)
	default:
		return true
	}
}
