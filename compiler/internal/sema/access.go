package sema

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Index returns base[index]. The caller has checked that base can be indexed,
// and that a folded index is in range. An unsized array learns of the index.
func (b *Builder) Index(pos source.Pos, base, index *ast.Node) *ast.Node {
	t := base.Type
	if base.IsConstant() && index.IsConstant() {
		if t.IsCoopMatrix() || t.HasSpecParameter() { // one value may stand for all
			return b.Scalar(pos, base.Values[min(int(index.Values[0].Int()), len(base.Values)-1)])
		}
		return b.folded(pos, t.Element(), base.Qual.Precision, fold.Part(base, int(index.Values[0].Int())))
	}
	op := ast.OpIndexIndirect
	if index.IsConstant() {
		op = ast.OpIndex
	}
	switch {
	case t.IsUnsized() && index.IsConstant():
		t.NoteIndex(int(index.Values[0].Int()))
	case t.IsUnsized():
		t.VariablyIndexed = true
	}
	n := b.Node(op, pos, t.Element(), base, index)
	n.Qual = base.Qual
	n.Qual.Storage = types.Temp
	n.Qual.Flags = base.Qual.Flags&^types.SpecConstant | index.Qual.Flags&types.NonUniform
	if DependsOnSpecConstant(base, index) {
		MakeSpecConstant(n)
	}
	return n
}

// inheritedByMembers are the flags that hold for a member if they hold for its container.
const inheritedByMembers = types.NonWritable | types.NonReadable | types.Coherent | types.Volatile | types.NonTemporal |
	types.Restrict | types.Precise | types.NonUniform

// Member returns member i of a struct, a block, or the block behind a buffer reference.
func (b *Builder) Member(pos source.Pos, base *ast.Node, i int) *ast.Node {
	if base.IsConstant() && base.Type.IsRecord() {
		f := &base.Type.Record.Fields[i]
		return b.folded(pos, f.Type, f.Qual.Precision, fold.Part(base, i))
	}
	n := b.member(pos, base, b.Int(pos, i))
	n.Qual.Flags |= base.Qual.Flags & inheritedByMembers
	return n
}

// AnonymousMember returns member i of a block that has no instance name.
func (b *Builder) AnonymousMember(pos source.Pos, block *ast.Var, i int) *ast.Node {
	return b.member(pos, b.Use(pos, block), b.Uint(pos, i))
}

func (b *Builder) member(pos source.Pos, base, index *ast.Node) *ast.Node {
	n := b.Node(ast.OpMember, pos, nil, base, index)
	f := n.Field()
	n.Type, n.Qual = f.Type, f.Qual
	return n
}

// Swizzle returns the selected components, which are in range, of a vector.
func (b *Builder) Swizzle(pos source.Pos, base *ast.Node, s ast.Swizzle) *ast.Node {
	t := types.VectorOf(base.Type.Kind, int(s.Len))
	var n *ast.Node
	switch {
	case base.IsConstant():
		values := b.memory().values.Make(int(s.Len))
		for i, c := range s.Components() {
			values[i] = base.Values[c]
		}
		return b.Constant(pos, t, values)
	case s.Len == 1:
		n = b.Node(ast.OpIndex, pos, t, base, b.Int(pos, int(s.Index[0])))
	default:
		n = b.Node(ast.OpSwizzle, pos, t, base)
		n.Swizzle = s
	}
	n.Qual.Precision = base.Qual.Precision
	n.Qual.Flags = base.Qual.Flags & (types.Precise | types.NonUniform)
	if base.IsSpecConstant() {
		MakeSpecConstant(n)
	}
	return n
}
