package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An Initializer is an expression, or a list in braces.
//
// In HLSL the braces within a list mean nothing: only the number of scalars
// must agree. A list that is too short follows its braces, and is filled up
// with zeros, as glslang has it.
type Initializer struct {
	Pos   source.Pos
	Value *ast.Node // nil for a list
	Items []Initializer
}

// values appends the expressions within in.
func (in *Initializer) values(list []*ast.Node) []*ast.Node {
	if in.Value != nil {
		return append(list, in.Value)
	}
	for i := range in.Items {
		list = in.Items[i].values(list)
	}
	return list
}

func (in *Initializer) components() int {
	if in.Value != nil {
		return min(leavesIn(in.Value.Type), maxElements+1)
	}
	n := 0
	for i := range in.Items {
		n += in.Items[i].components()
	}
	return n
}

// mirrors reports whether the braces of in follow the structure of t, with nothing missing.
func (in *Initializer) mirrors(t *types.Type) bool {
	switch {
	case in.Value != nil:
		return hasShape(in.Value.Type, t)
	case t.IsBasic():
		return in.components() == leavesIn(t) && !slices.ContainsFunc(in.Items, func(item Initializer) bool {
			return item.Value == nil && !item.mirrors(t.Element()) || item.Value != nil && !item.Value.Type.IsScalarOrVector()
		})
	case !t.IsArray() && !t.IsRecord() || len(in.Items) != t.Parts():
		return false
	}
	for i := range in.Items {
		if !in.Items[i].mirrors(t.Part(i)) {
			return false
		}
	}
	return true
}

// Complete returns t with the length that in gives to an unsized array.
func (in *Initializer) Complete(t *types.Type) *types.Type {
	switch {
	case !t.IsUnsized():
		return t
	case in.Value != nil && in.Value.Type.IsSized():
		return types.ArrayOf(t.Elem, in.Value.Type.Len)
	}
	length := len(in.Items)
	if total, each := in.components(), leavesIn(t.Elem); each > 0 && total%each == 0 {
		length = total / each
	}
	return types.ArrayOf(t.Elem, types.Length{N: max(length, 1)})
}

// InitialValue returns in as a value of type t. A change of shape takes the qualifier q.
func (p *Program) InitialValue(t *types.Type, q types.Qualifier, in *Initializer) *ast.Node {
	if in.Value != nil {
		return p.ConvertOrReport(in.Value, t, q)
	}
	values := in.values(p.NodeSlab.Make(len(in.Items))[:0])
	if t.IsInvalid() || ast.AnyInvalid(values...) || !p.checkSpelledOut(in.Pos, t) {
		return p.B.Invalid(in.Pos)
	}
	switch count := in.components(); {
	case LacksLength(t) || t.ContainsSpecLength():
		return p.Errorf(in.Pos, "a list cannot initialize %s, whose length is not fixed", TypeName(t))
	case count != leavesIn(t) && p.Rules.Strict, count > leavesIn(t) && (!t.IsScalarOrVector() || len(values) > 1):
		return p.Errorf(in.Pos, "%s has %d scalars, but its initializer has %d", TypeName(t), leavesIn(t), count)
	case count == leavesIn(t) && !in.mirrors(t) && (p.Rules.Strict || IsData(t) && !slices.ContainsFunc(values, isNotData)):
		f := flow{Program: p, pos: in.Pos}
		return f.build(t, values)
	case t.IsBasic():
		return p.initialBasic(t, in)
	case !t.IsArray() && t.Kind != types.Struct || len(in.Items) > t.Parts():
		return p.Errorf(in.Pos, "this list does not match %s", TypeName(t))
	}
	parts := make([]*ast.Node, t.Parts())
	for i := range parts {
		if i < len(in.Items) {
			parts[i] = p.InitialValue(t.Part(i), types.Qualifier{}, &in.Items[i])
		} else {
			parts[i] = p.Zero(in.Pos, t.Part(i))
		}
		if parts[i].IsInvalid() {
			return parts[i]
		}
	}
	return p.B.Aggregate(in.Pos, t, types.Qualifier{}, parts...)
}

func isNotData(n *ast.Node) bool { return !IsData(n.Type) }

func (p *Program) initialBasic(t *types.Type, in *Initializer) *ast.Node {
	var args []*ast.Node
	missing := t.Components()
	for i := range in.Items {
		arg := in.Items[i].Value
		if arg == nil {
			arg = p.InitialValue(t.Element(), types.Qualifier{}, &in.Items[i])
		}
		if arg.IsInvalid() {
			return arg
		}
		args, missing = Extend(&p.NodeSlab, args, arg), missing-arg.Type.Components()
	}
	for ; missing > 0; missing-- {
		args = append(args, p.Zero(in.Pos, types.Of(t.Kind)))
	}
	if len(args) == 1 {
		return p.ConvertOrReport(args[0], t, types.Qualifier{})
	}
	return p.constructBasic(in.Pos, t, types.Qualifier{}, args)
}

func (p *Program) Zero(pos source.Pos, t *types.Type) *ast.Node {
	if !IsData(t) {
		return p.Errorf(pos, "a %s needs an initial value here", TypeName(t))
	}
	if !p.checkSpelledOut(pos, t) {
		return p.B.Invalid(pos)
	}
	return p.filled(pos, t, 0)
}
