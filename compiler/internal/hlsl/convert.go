package hlsl

import (
	"cmp"

	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func (p *program) expressionRules() sema.Rules {
	return sema.Rules{
		Converts: converts, LeftKindWins: true, ImplicitShapes: true, NumericBools: true, ComponentwiseLogic: true,
		FloatRemainder: true, SelectEvaluatesBoth: !p.rules.shortCircuit,
	}
}

// converts lets any kind be stored as any other. Operands only widen, in the order of the kinds.
func converts(from, to types.Kind, op ast.Op) bool { return from < to || op.IsAssignment() }

// isConvertible reports whether a value converts implicitly.
func isConvertible(from, to *types.Type) bool {
	switch {
	case isHeapElement(from):
		return heapFor(to) == from
	case !from.IsBasic() || !to.IsBasic():
		return sameType(from, to) && from.Kind != types.Void
	case from.Components() == 1 || to.Components() == 1:
		return true
	case from.Shape == to.Shape:
		return from.Rows >= to.Rows && from.Cols >= to.Cols
	}
	return from.Components() == to.Components() || isLine(from) && isLine(to) && from.Components() > to.Components()
}

// convert converts n implicitly, or returns nil. A change of shape takes the qualifier q.
func (p *program) convert(n *ast.Node, to *types.Type, q types.Qualifier) *ast.Node {
	switch {
	case n.Type == to && to.Kind != types.Void, n.IsInvalid():
		return n
	case to.IsInvalid():
		return p.b.Invalid(n.Pos)
	case p.isBaseOf(to, n.Type):
		return p.basePart(n.Pos, n, p.recordOf(to))
	case !isConvertible(n.Type, to):
		return p.callConversion(n.Pos, n, to)
	case isHeapElement(n.Type):
		return p.fromHeap(n, to)
	case !to.IsBasic():
		return n
	}
	return p.reshape(p.b.ConvertKind(n, to.Kind), to, q)
}

func (p *program) convertOrReport(n *ast.Node, to *types.Type, q types.Qualifier) *ast.Node {
	if converted := p.convert(n, to, q); converted != nil {
		return converted
	}
	pos := source.NoPos // lowering makes nodes that have no place of their own
	ast.Inspect(n, func(n *ast.Node) bool { pos = cmp.Or(pos, n.Pos); return pos == source.NoPos })
	return p.errorf(pos, "cannot convert %s to %s", TypeName(n.Type), TypeName(to))
}

// argument converts n to the type of a built-in function's parameter.
func (p *program) argument(n *ast.Node, to *types.Type) *ast.Node {
	return p.convertOrReport(n, to, types.Qualifier{Storage: types.ParamIn})
}

// reshape spreads or truncates n to a type of its own kind.
func (p *program) reshape(n *ast.Node, to *types.Type, q types.Qualifier) *ast.Node {
	if n.Type == to {
		return n
	}
	if q.IsConstant() {
		q = q.Temporary()
	}
	if n.Type.Components() > 1 || !to.IsMatrix() {
		return p.b.Aggregate(n.Pos, to, q, n)
	}
	var s steps // a lone scalar would fill only the diagonal
	each := slices.Repeat([]*ast.Node{p.share(&s, n)}, to.Components())
	return p.then(n.Pos, s, p.b.Aggregate(n.Pos, to, q, each...))
}

// commonShape returns the shape at which two basic types meet, with a's kind, or nil.
func commonShape(a, b *types.Type) *types.Type {
	switch {
	case b.Components() == 1:
		return a
	case a.Components() == 1:
		return b.WithKind(a.Kind)
	case a.IsVector() && b.IsVector():
		return types.VectorOf(a.Kind, int(min(a.Rows, b.Rows)))
	case a.IsMatrix() && b.IsMatrix():
		return types.MatrixOf(a.Kind, int(min(a.Cols, b.Cols)), int(min(a.Rows, b.Rows)))
	case a.Components() == b.Components():
		return a
	}
	return nil
}

// integer converts an index that is a float or a bool.
func (p *program) integer(n *ast.Node, what string) *ast.Node {
	switch {
	case n.IsInvalid():
		return n
	case !n.Type.IsScalarOrVector():
		return p.errorf(n.Pos, "%s must be an integer, not %s", what, TypeName(n.Type))
	case n.Type.Kind.IsInteger():
		return n
	}
	return p.b.ConvertKind(n, types.Uint)
}

// scalarInteger is integer for one component.
func (p *program) scalarInteger(n *ast.Node, what string) *ast.Node {
	if n = p.integer(n, what); n.Type.Components() > 1 {
		return p.errorf(n.Pos, "%s must be one integer, not %s", what, TypeName(n.Type))
	}
	return p.reshape(n, types.Of(n.Type.Kind), types.Qualifier{})
}

// condition converts what an if statement or a loop tests.
func (p *program) condition(n *ast.Node) *ast.Node {
	switch {
	case n.IsInvalid():
		return n
	case !n.Type.IsBasic():
		return p.errorf(n.Pos, "a condition must be a bool or a number, not %s", TypeName(n.Type))
	case n.Type.Components() > 1:
		return p.errorf(n.Pos, "a condition must be a scalar; reduce this %s with any() or all()", TypeName(n.Type))
	}
	if n.Type.IsVector() && n.Type.Kind != types.Bool && !n.IsConstant() {
		return p.b.Node(ast.OpConvert, n.Pos, types.BoolType, n)
	}
	return p.convert(n, types.BoolType, types.Qualifier{})
}

// selector converts the value of a switch or of a case label.
func (p *program) selector(n *ast.Node) *ast.Node {
	if n.Type.Kind.IsFloat() || n.Type.Kind.Bits() == 64 && !p.rules.ownTypes {
		return p.errorf(n.Pos, "a switch works on int or uint, not %s", TypeName(n.Type))
	}
	return p.scalarInteger(n, "the value of a switch")
}

// isLine reports whether t is a vector, or a matrix of one row or column.
func isLine(t *types.Type) bool { return t.IsVector() || t.IsMatrix() && min(t.Rows, t.Cols) == 1 }
