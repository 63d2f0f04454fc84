package sema

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Reinterpret returns the 64 bits of n as a t. Between buffer references and
// uint64_t it folds, and a constant reference holds its address.
func (b *Builder) Reinterpret(op ast.Op, t *types.Type, n *ast.Node) *ast.Node {
	if n.IsConstant() && (op == ast.OpUint64ToPointer || op == ast.OpPointerToUint64 || op == ast.OpConstruct) {
		return b.Constant(n.Pos, t, n.Values)
	}
	return b.Node(op, n.Pos, t, n)
}

// referenceArithmetic lowers a buffer reference plus or minus an integer, or
// the difference of two references, to arithmetic on addresses.
func (b *Builder) referenceArithmetic(pos source.Pos, op ast.Op, left, right *ast.Node) *ast.Node {
	reference, other := left, right
	if !left.Type.IsReference() {
		reference, other = right, left
	}
	referent := reference.Type.Referent
	if op != ast.OpAdd && op != ast.OpSub || referent.Block.ContainsUnsized() {
		return nil
	}
	address := func(n *ast.Node) *ast.Node {
		return b.Reinterpret(ast.OpPointerToUint64, types.Of(types.Uint64), n)
	}
	stride := func(k types.Kind) *ast.Node { return b.Scalar(pos, ast.IntValue(k, int64(referent.Stride()))) }

	if op == ast.OpSub && types.Identical(left.Type, right.Type) {
		from, to := b.ConvertKind(address(left), types.Int64), b.ConvertKind(address(right), types.Int64)
		return b.Binary(pos, ast.OpDiv, b.Binary(pos, ast.OpSub, from, to), stride(types.Int64))
	}
	if !other.Type.IsScalar() || !other.Type.Kind.IsInteger() || op == ast.OpSub && reference == right {
		return nil
	}
	count := b.ConvertKind(b.ConvertKind(other, types.Int64), types.Uint64)
	offset := b.Binary(pos, ast.OpMul, count, stride(types.Uint64))
	if reference == left {
		left, right = address(left), offset
	} else {
		left, right = offset, address(right)
	}
	return b.Reinterpret(ast.OpUint64ToPointer, reference.Type, b.Binary(pos, op, left, right))
}
