package sema

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Unary returns a negation, increment or decrement of n.
func (b *Builder) Unary(pos source.Pos, op ast.Op, n *ast.Node) *ast.Node {
	if op == ast.OpLogicalNot && b.Rules.NumericBools {
		n = b.ConvertKind(n, types.Bool)
	}
	if n == nil || n.IsInvalid() {
		return n
	}
	if !b.takesUnary(op, n.Type) {
		return nil
	}
	if n.IsConstant() && !op.IsIncrement() {
		values := b.memory().values.Make(len(n.Values))
		for i, v := range n.Values {
			values[i] = fold.Unary(op, v)
		}
		return b.folded(n.Pos, n.Type, n.Qual.Precision, values)
	}
	result := b.Node(op, pos, n.Type, n)
	result.Qual = n.Qual.Temporary()
	result.Qual.Flags |= n.Qual.Flags & types.NonUniform
	if n.IsSpecConstant() && !op.IsIncrement() && !n.Type.Kind.IsFloat() {
		MakeSpecConstant(result)
	}
	return result
}

func (b *Builder) takesUnary(op ast.Op, t *types.Type) bool {
	switch {
	case t.IsArray() || t.Shape == types.Tensor || t.Kind.IsStorageOnly():
		return false
	case op == ast.OpLogicalNot:
		return t.Kind == types.Bool && (t.IsScalar() || b.Rules.ComponentwiseLogic)
	case op == ast.OpBitwiseNot:
		return t.Kind.IsInteger()
	default:
		return t.Kind.IsNumeric()
	}
}

// Binary returns left op right. An ast.OpMul becomes the product that the shapes call for.
func (b *Builder) Binary(pos source.Pos, op ast.Op, left, right *ast.Node) *ast.Node {
	switch {
	case left.IsInvalid() || right.IsInvalid():
		return b.Invalid(pos)
	case left.Type.Kind == types.Block || right.Type.Kind == types.Block:
		return nil
	case left.Type.IsReference() || right.Type.IsReference():
		return b.referenceArithmetic(pos, op, left, right)
	}
	varies := (left.Qual.Flags | right.Qual.Flags) & types.NonUniform // which a conversion drops
	if left, right = b.convertPair(op, left, right); left == nil || right == nil {
		return nil
	}
	left, right = b.matchShapes(op, left, right)
	if b.Rules.NumericBools && !op.IsLogical() && op != ast.OpEqual && op != ast.OpNotEqual {
		left, right = b.boolAsInt(left), b.boolAsInt(right)
	}
	op, t := b.typeBinary(op, left.Type, right.Type)
	if t == nil {
		return nil
	}
	if left.IsConstant() && right.IsConstant() {
		return b.foldBinary(op, t, left, right)
	}
	n := b.Node(op, pos, t, left, right)
	b.InferPrecision(n)
	reduces := op.IsComparison() && !left.Type.IsScalar() // SPIR-V cannot specialize OpAll or OpAny
	if DependsOnSpecConstant(left, right) && !left.Type.Kind.IsFloat() && !reduces {
		MakeSpecConstant(n)
	}
	n.Qual.Flags |= varies
	return n
}

func (b *Builder) boolAsInt(n *ast.Node) *ast.Node {
	if n.Type.Kind == types.Bool && n.Type.IsBasic() {
		return b.ConvertKind(n, types.Int)
	}
	return n
}

func (b *Builder) foldBinary(op ast.Op, t *types.Type, left, right *ast.Node) *ast.Node {
	values := b.memory().values.Make(t.Components())
	fold.Binary(values, op, left, right)
	precision := cmp.Or(left.Qual.Precision, right.Qual.Precision)
	switch {
	case !t.Kind.HasPrecision(), op == ast.OpVectorTimesMatrix, op == ast.OpMatrixTimesVector, op == ast.OpMatrixTimesMatrix:
		precision = types.NoPrecision
	case op.IsShift():
		precision = left.Qual.Precision
	case left.Type != t:
		precision = cmp.Or(right.Qual.Precision, precision)
	}
	return b.folded(left.Pos, t, precision, values)
}

func (b *Builder) folded(pos source.Pos, t *types.Type, p types.Precision, values []ast.Value) *ast.Node {
	n := b.Constant(pos, t, values)
	n.Qual.Precision = p
	return n
}

// Assign returns an assignment, simple or compound. The caller checks that
// target can be written.
func (b *Builder) Assign(pos source.Pos, op ast.Op, target, value *ast.Node) *ast.Node {
	switch {
	case target.IsInvalid() || value.IsInvalid():
		return b.Invalid(pos)
	case target.Type.Kind == types.Block || value.Type.Kind == types.Block:
		return nil
	case target.Type.IsReference() && op != ast.OpAssign:
		var indices []*ast.Node
		if hasEffects(target) { // the tree names it twice
			indices, target = b.pin(nil, target)
		}
		if value = b.referenceArithmetic(pos, op.Operation(), target, value); value == nil {
			return nil
		}
		op, target = ast.OpAssign, b.after(indices, b.Copy(target))
	case op == ast.OpAssign && value.Type == target.Type && value.Type.IsBasic(): // as most are
		n := b.Node(op, pos, target.Type, target, value)
		b.InferPrecision(n)
		return n
	}
	if value = b.Convert(op, value, target.Type); value == nil {
		return nil
	}
	if op == ast.OpAssign || op != ast.OpModAssign && !value.Type.IsScalarOrVector1() {
		value = b.ConvertShape(value, target.Type, target.Qual)
	}
	op, ok := b.typeAssignment(op, target.Type, value.Type)
	if !ok {
		return nil
	}
	n := b.Node(op, pos, target.Type, target, value)
	b.InferPrecision(n)
	return n
}

// Select returns condition ? yes : no, for a scalar bool condition.
func (b *Builder) Select(pos source.Pos, condition, yes, no *ast.Node) *ast.Node {
	if condition.IsInvalid() || yes.IsInvalid() || no.IsInvalid() {
		return b.Invalid(pos)
	}
	varies := (condition.Qual.Flags | yes.Qual.Flags | no.Qual.Flags) & types.NonUniform
	if yes.Type.Kind != types.Void || no.Type.Kind != types.Void {
		if yes, no = b.Balance(yes, no); yes == nil {
			return nil
		}
		if yes, no = b.matchShapes(ast.OpSelect, yes, no); !types.Identical(yes.Type, no.Type) {
			return nil
		}
	}
	if condition.IsConstant() && yes.IsConstant() && no.IsConstant() {
		if condition.Values[0].Bool() {
			return yes
		}
		return no
	}
	n := b.Node(ast.OpSelect, pos, yes.Type, condition, yes, no)
	n.Qual = yes.Qual.Temporary()
	n.Qual.Flags |= varies
	n.Qual.Precision = max(yes.Qual.Precision, no.Qual.Precision)
	if DependsOnSpecConstant(condition, yes, no) {
		MakeSpecConstant(n)
	}
	if b.Rules.SelectEvaluatesBoth {
		n.Detail = &ast.Detail{NoShortCircuit: true}
	}
	return n
}

// Balance converts the two sides of a selection to one kind, or returns two nils.
func (b *Builder) Balance(yes, no *ast.Node) (_, _ *ast.Node) {
	if yes, no = b.convertPair(ast.OpSelect, yes, no); yes == nil || no == nil {
		return nil, nil
	}
	return yes, no
}

// Comma returns the sequence operator, which is never constant.
func (b *Builder) Comma(pos source.Pos, left, right *ast.Node) *ast.Node {
	n := b.Node(ast.OpComma, pos, right.Type, left, right)
	n.Qual = right.Qual.Temporary()
	return n
}
