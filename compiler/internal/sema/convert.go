package sema

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Converts reports whether from is to, or converts to it implicitly under op.
func (b *Builder) Converts(from, to types.Kind, op ast.Op) bool {
	return from == to || from.IsBasic() && to.IsBasic() && b.Rules.Converts != nil && b.Rules.Converts(from, to, op)
}

// Convert implicitly converts n to the kind of the type to, for the assignment
// op, ast.OpCall, ast.OpReturn or ast.OpConstruct. It leaves the shape as it
// is, so the caller still compares the types. It returns nil if no conversion exists.
func (b *Builder) Convert(op ast.Op, n *ast.Node, to *types.Type) *ast.Node {
	from := n.Type
	switch {
	case n.IsInvalid() || to.IsInvalid():
		return n
	case from.Kind == types.Void:
		return nil
	case types.Identical(from, to):
		return n
	case !hasConvertibleKind(from) || !hasConvertibleKind(to):
		return nil
	case SameVector(from, to):
		return b.Convert(op, b.retype(n, to.WithKind(from.Kind)), to)
	case from.Kind != to.Kind && (from.IsCoopMatrix() || from.Shape == types.Tensor):
		return nil
	case op.IsShift() && from.Kind.IsInteger() && to.Kind.IsInteger(), from.Kind == to.Kind:
		return n
	case op.IsShift() && from.Kind != types.Bool, !b.Converts(from.Kind, to.Kind, op):
		return nil
	default:
		return b.ConvertKind(n, to.Kind)
	}
}

// SameVector reports whether one type is a vector and the other a long vector
// of the same length, which stand for each other.
func SameVector(a, b *types.Type) bool {
	if a.Shape == types.LongVector {
		a, b = b, a
	}
	return a.IsVector() && b.Shape == types.LongVector && b.Params[0] == types.Length{N: int(a.Rows)}
}

func (b *Builder) retype(n *ast.Node, t *types.Type) *ast.Node {
	n = b.Copy(n)
	n.Type = t
	return n
}

func hasConvertibleKind(t *types.Type) bool { return t.Kind.IsBasic() && !t.IsArray() }

// ConvertKind converts each component of n to the basic kind k, as a
// constructor may. It returns nil if n has no such components, or if a kind
// without arithmetic would have to cross between integers, floats and bools.
func (b *Builder) ConvertKind(n *ast.Node, k types.Kind) *ast.Node {
	from := n.Type.Kind
	switch {
	case n.IsInvalid() || from == k:
		return n
	case !hasConvertibleKind(n.Type):
		return nil
	case n.IsConstant() && b.hasArithmetic(k):
		values := b.memory().values.Make(len(n.Values))
		for i, v := range n.Values {
			if values[i] = fold.Convert(v, k); k == types.Float && b.Rules.RoundsToNearest {
				values[i] = ast.FloatValue(k, float64(float32(values[i].Float())))
			}
		}
		return b.Constant(n.Pos, n.Type.WithKind(k), values)
	}
	sameFamily := from.IsFloat() && k.IsFloat() || from.IsInteger() && k.IsInteger()
	if !sameFamily && (!b.hasArithmetic(from) || !b.hasArithmetic(k)) {
		return nil
	}
	converted := b.Node(ast.OpConvert, n.Pos, n.Type.WithKind(k), n)
	if n.IsSpecConstant() && from.IsFloat() == k.IsFloat() {
		MakeSpecConstant(converted)
	}
	return converted
}

func (b *Builder) hasArithmetic(k types.Kind) bool {
	return k.Bits() >= 32 || b.Rules.HasArithmetic == nil || b.Rules.HasArithmetic(k)
}

// convertPair brings the operands of op, or the sides of an ast.OpSelect, to
// one kind. Either result is nil if they have none in common.
func (b *Builder) convertPair(op ast.Op, left, right *ast.Node) (_, _ *ast.Node) {
	l, r := left.Type, right.Type
	switch {
	case l.Kind == r.Kind && l.IsBasic() && r.IsBasic() && !b.Rules.NumericBools: // as most are
		return left, right
	case l.Kind == types.Void || r.Kind == types.Void:
		return nil, nil
	case l.Kind.IsOpaque() && !b.Rules.ImplicitShapes:
		return nil, nil
	case !hasConvertibleKind(l) || !hasConvertibleKind(r):
		if !types.Identical(l, r) {
			return nil, nil
		}
		return left, right
	case l.IsCoopMatrix() || r.IsCoopMatrix():
		return left, right
	case SameVector(l, r) && l.IsVector():
		return b.convertPair(op, left, b.retype(right, l.WithKind(r.Kind)))
	case SameVector(l, r):
		return b.convertPair(op, b.retype(left, r.WithKind(l.Kind)), right)
	case op.IsLogical() && b.Rules.NumericBools:
		return b.ConvertKind(left, types.Bool), b.ConvertKind(right, types.Bool)
	case op.IsLogical(), op.IsShift(), l.Kind == r.Kind:
		return left, right
	}
	k := b.commonKind(op, l.Kind, r.Kind)
	if k == types.Invalid {
		return nil, nil
	}
	return b.ConvertKind(left, k), b.ConvertKind(right, k)
}

func (b *Builder) commonKind(op ast.Op, l, r types.Kind) types.Kind {
	toLeft, toRight := b.Converts(r, l, op), b.Converts(l, r, op)
	switch {
	case !toLeft && !toRight:
		return types.Invalid
	case !b.Rules.LeftKindWins && l.IsInteger() && r.IsInteger():
		return max(l, r) // the wider one, or of one width the unsigned one
	case toLeft:
		return l
	default:
		return r
	}
}

// MakeSpecConstant marks n as computed from specialization constants alone.
func MakeSpecConstant(n *ast.Node) {
	n.Qual.Storage = types.Const
	n.Qual.Flags |= types.SpecConstant
}

// DependsOnSpecConstant reports whether all operands are constant, and some not yet known.
func DependsOnSpecConstant(operands ...*ast.Node) bool {
	specialized := false
	for _, n := range operands {
		if !n.Qual.IsConstant() {
			return false
		}
		specialized = specialized || n.IsSpecConstant()
	}
	return specialized
}
