package lower

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func (p *Program) expressionRules() sema.Rules {
	return sema.Rules{
		Converts: converts, LeftKindWins: true, ImplicitShapes: true, NumericBools: true, ComponentwiseLogic: true,
		FloatRemainder: true, SelectEvaluatesBoth: !p.Rules.ShortCircuit, RoundsToNearest: p.Rules.roundConstants,
	}
}

// converts lets any kind be stored as any other. Operands only widen, in the order of the kinds.
func converts(from, to types.Kind, op ast.Op) bool { return from < to || op.IsAssignment() }

// IsConvertible reports whether a value converts implicitly.
func IsConvertible(from, to *types.Type) bool {
	switch {
	case IsHeapElement(from):
		return heapFor(to) == from
	case !from.IsBasic() || !to.IsBasic():
		return SameType(from, to) && from.Kind != types.Void
	case from.Components() == 1 || to.Components() == 1:
		return true
	case from.Shape == to.Shape:
		return from.Rows >= to.Rows && from.Cols >= to.Cols
	}
	return from.Components() == to.Components() || isLine(from) && isLine(to) && from.Components() > to.Components()
}

// AreAlike reports whether two structs differ but convert, as before HLSL 2021 those with the same scalars do ([Basic.types.scalarized]).
func (p *Program) AreAlike(a, b *types.Type) bool {
	if !p.Rules.looseStructs || p.RecordOf(a) == nil || p.RecordOf(b) == nil || types.Identical(a, b) ||
		!IsData(a) || !IsData(b) || a.Components() != b.Components() || a.Components() == 0 || a.Components() > maxElements {
		return false
	}
	p.Weigh(source.NoPos, a.Components())
	return slices.Equal(appendFilled(nil, a, 0), appendFilled(nil, b, 0))
}

// Convert converts n implicitly, or returns nil. A change of shape takes the qualifier q.
func (p *Program) Convert(n *ast.Node, to *types.Type, q types.Qualifier) *ast.Node {
	switch {
	case n.Type == to && to.Kind != types.Void, n.IsInvalid():
		return n
	case to.IsInvalid():
		return p.B.Invalid(n.Pos)
	case p.IsBaseOf(to, n.Type):
		return p.BasePart(n.Pos, n, p.RecordOf(to))
	case p.AreAlike(n.Type, to):
		return p.Cast(n.Pos, &Declared{Type: to}, n)
	case !IsConvertible(n.Type, to):
		return p.callConversion(n.Pos, n, to)
	case IsHeapElement(n.Type):
		return p.fromHeap(n, to)
	case !to.IsBasic():
		return n
	}
	return p.reshape(p.B.ConvertKind(n, to.Kind), to, q)
}

func (p *Program) ConvertOrReport(n *ast.Node, to *types.Type, q types.Qualifier) *ast.Node {
	if converted := p.Convert(n, to, q); converted != nil {
		return converted
	}
	pos := source.NoPos // lowering makes nodes that have no place of their own
	ast.Inspect(n, func(n *ast.Node) bool { pos = cmp.Or(pos, n.Pos); return pos == source.NoPos })
	return p.Errorf(pos, "cannot convert %s to %s", TypeName(n.Type), TypeName(to))
}

// argument converts n to the type of a built-in function's parameter.
func (p *Program) argument(n *ast.Node, to *types.Type) *ast.Node {
	return p.ConvertOrReport(n, to, types.Qualifier{Storage: types.ParamIn})
}

// reshape spreads or truncates n to a type of its own kind.
func (p *Program) reshape(n *ast.Node, to *types.Type, q types.Qualifier) *ast.Node {
	if n.Type == to {
		return n
	}
	if q.IsConstant() {
		q = q.Temporary()
	}
	if n.Type.Components() > 1 || !to.IsMatrix() {
		return p.B.Aggregate(n.Pos, to, q, n)
	}
	var s steps // a lone scalar would fill only the diagonal
	each := slices.Repeat([]*ast.Node{p.share(&s, n)}, to.Components())
	return p.then(n.Pos, s, p.B.Aggregate(n.Pos, to, q, each...))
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
func (p *Program) integer(n *ast.Node, what string) *ast.Node {
	switch {
	case n.IsInvalid():
		return n
	case !n.Type.IsScalarOrVector():
		return p.Errorf(n.Pos, "%s must be an integer, not %s", what, TypeName(n.Type))
	case n.Type.Kind.IsInteger():
		return n
	}
	return p.B.ConvertKind(n, types.Uint)
}

// scalarInteger is integer for one component.
func (p *Program) scalarInteger(n *ast.Node, what string) *ast.Node {
	if n = p.integer(n, what); n.Type.Components() > 1 {
		return p.Errorf(n.Pos, "%s must be one integer, not %s", what, TypeName(n.Type))
	}
	return p.reshape(n, types.Of(n.Type.Kind), types.Qualifier{})
}

// Condition converts what an if statement or a loop tests.
func (p *Program) Condition(n *ast.Node) *ast.Node {
	switch {
	case n.IsInvalid():
		return n
	case !n.Type.IsBasic():
		return p.Errorf(n.Pos, "a condition must be a bool or a number, not %s", TypeName(n.Type))
	case n.Type.Components() > 1:
		return p.Errorf(n.Pos, "a condition must be a scalar; reduce this %s with any() or all()", TypeName(n.Type))
	}
	if n.Type.IsVector() && n.Type.Kind != types.Bool && !n.IsConstant() {
		return p.B.Node(ast.OpConvert, n.Pos, types.BoolType, n)
	}
	return p.Convert(n, types.BoolType, types.Qualifier{})
}

// Selector converts the value of a switch or of a case label.
func (p *Program) Selector(n *ast.Node) *ast.Node {
	if n.Type.Kind.IsFloat() || n.Type.Kind.Bits() == 64 && !p.Rules.OwnTypes {
		return p.Errorf(n.Pos, "a switch works on int or uint, not %s", TypeName(n.Type))
	}
	return p.scalarInteger(n, "the value of a switch")
}

// isLine reports whether t is a vector, or a matrix of one row or column.
func isLine(t *types.Type) bool { return t.IsVector() || t.IsMatrix() && min(t.Rows, t.Cols) == 1 }

// callConversion calls a struct's conversion operator for a type, or returns nil if it has none that suits.
func (p *Program) callConversion(pos source.Pos, object *ast.Node, to *types.Type) *ast.Node {
	if f := p.resolver.Conversion(pos, object.Type, to); f != nil {
		return p.Convert(p.CallFunction(pos, f, object, nil), to, types.Qualifier{})
	}
	return nil
}
