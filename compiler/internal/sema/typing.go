package sema

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file says which operand types each binary operator takes, once they
// have been converted, and what it gives.

// typeBinary returns the exact operator and its result type, which is nil if there is none.
func (b *Builder) typeBinary(op ast.Op, l, r *types.Type) (ast.Op, *types.Type) {
	switch {
	case op == ast.OpEqual || op == ast.OpNotEqual:
		return b.typeEquality(op, l, r)
	case l.IsArray() || r.IsArray() || !b.takesKinds(op, l.Kind, r.Kind):
		return op, nil
	case op.IsComparison() || op.IsLogical():
		if l == r && (l.IsScalar() || b.Rules.ComponentwiseLogic && l.IsVector()) {
			return op, types.VectorOf(types.Bool, int(l.Rows))
		}
		return op, nil
	case l.Shape > types.Array || r.Shape > types.Array:
		return typeParameterized(op, l, r)
	case op == ast.OpMul:
		return typeProduct(l, r)
	case op.IsShift() && r.IsVector() && r.Rows != l.Rows && r.Rows > 1:
		return op, nil
	case op.IsShift():
		return op, l
	case l.IsScalarOrVector1() && !r.IsScalar(), l == r:
		return op, r
	case r.IsScalarOrVector1():
		return op, l
	default:
		return op, nil
	}
}

func (b *Builder) takesKinds(op ast.Op, l, r types.Kind) bool {
	switch {
	case op.IsShift():
		return l.IsInteger() && r.IsInteger()
	case l != r || l.IsStorageOnly():
		return false
	case op.IsLogical():
		return l == types.Bool
	case op.IsIntegral() && (op != ast.OpMod || !b.Rules.FloatRemainder):
		return l.IsInteger()
	default:
		return l.IsNumeric()
	}
}

func (b *Builder) typeEquality(op ast.Op, l, r *types.Type) (ast.Op, *types.Type) {
	switch {
	case !types.Identical(l, r) || l.IsOpaque() || l.Kind.IsStorageOnly() || l.IsCoopMatrix() || l.Shape == types.CoopVector:
		return op, nil
	case b.Rules.ComponentwiseLogic && l.IsVector() && l.Rows > 1:
		if op == ast.OpEqual {
			return ast.OpVectorEqual, l.WithKind(types.Bool)
		}
		return ast.OpVectorNotEqual, l.WithKind(types.Bool)
	default:
		return op, types.BoolType
	}
}

func typeProduct(l, r *types.Type) (ast.Op, *types.Type) {
	only := func(fits bool, t *types.Type) *types.Type {
		if fits {
			return t
		}
		return nil
	}
	switch k := l.Kind; {
	case l.IsMatrix() && r.IsMatrix():
		return ast.OpMatrixTimesMatrix, only(l.Cols == r.Rows, types.MatrixOf(k, int(r.Cols), int(l.Rows)))
	case l.IsMatrix() && r.IsVector():
		return ast.OpMatrixTimesVector, only(l.Cols == r.Rows, types.VectorOf(k, int(l.Rows)))
	case l.IsVector() && r.IsMatrix():
		return ast.OpVectorTimesMatrix, only(l.Rows == r.Rows, types.VectorOf(k, int(r.Cols)))
	case l.IsMatrix():
		return ast.OpMatrixTimesScalar, l
	case r.IsMatrix():
		return ast.OpMatrixTimesScalar, r
	case l.Shape == r.Shape:
		return ast.OpMul, only(l.Rows == r.Rows || r.Rows == 1, l)
	case l.IsVector():
		return ast.OpVectorTimesScalar, l
	default:
		return ast.OpVectorTimesScalar, types.VectorOf(k, int(r.Rows))
	}
}

// typeParameterized types arithmetic on cooperative matrices, cooperative vectors and long vectors.
func typeParameterized(op ast.Op, l, r *types.Type) (ast.Op, *types.Type) {
	wide, other := l, r
	if l.Shape < types.Array {
		wide, other = r, l
	}
	sameShape := types.Identical(l, r.WithKind(l.Kind))
	switch {
	case wide.Shape == types.Tensor, op.IsShift() && wide != l:
		return op, nil
	case op == ast.OpMul && other.IsScalar() && wide.IsCoopMatrix():
		return ast.OpMatrixTimesScalar, wide
	case op == ast.OpMul && other.IsScalar() && wide.Shape == types.CoopVector:
		return ast.OpVectorTimesScalar, wide
	case wide.IsCoopMatrix() && (!op.IsElementary() || op == ast.OpMul && wide.Shape == types.CoopMatrixNV):
		return op, nil
	case sameShape, other.IsScalar() && wide.IsWideVector():
		return op, wide
	default:
		return op, nil
	}
}

// typeAssignment returns the exact operator, and whether its result has the target's type.
func (b *Builder) typeAssignment(op ast.Op, target, value *types.Type) (ast.Op, bool) {
	if op == ast.OpAssign {
		return op, types.Identical(target, value)
	}
	operation, t := b.typeBinary(op.Operation(), target, value)
	op = operation.Assigning()
	return op, op != ast.OpInvalid && t != nil && types.Identical(t, target)
}
