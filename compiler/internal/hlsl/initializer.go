package hlsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An initializer is an expression, or a list in braces.
//
// In HLSL the braces within a list mean nothing: only the number of scalars
// must agree. A list that is too short follows its braces, and is filled up
// with zeros, as glslang has it.
type initializer struct {
	pos   source.Pos
	value *ast.Node // nil for a list
	items []initializer
}

// values appends the expressions within in.
func (in *initializer) values(list []*ast.Node) []*ast.Node {
	if in.value != nil {
		return append(list, in.value)
	}
	for i := range in.items {
		list = in.items[i].values(list)
	}
	return list
}

func (in *initializer) components() int {
	if in.value != nil {
		return min(leavesIn(in.value.Type), maxElements+1)
	}
	n := 0
	for i := range in.items {
		n += in.items[i].components()
	}
	return n
}

// mirrors reports whether the braces of in follow the structure of t, with nothing missing.
func (in *initializer) mirrors(t *types.Type) bool {
	switch {
	case in.value != nil:
		return hasShape(in.value.Type, t)
	case t.IsBasic():
		return in.components() == leavesIn(t) && !slices.ContainsFunc(in.items, func(item initializer) bool {
			return item.value == nil && !item.mirrors(t.Element()) || item.value != nil && !item.value.Type.IsScalarOrVector()
		})
	case !t.IsArray() && !t.IsRecord() || len(in.items) != t.Parts():
		return false
	}
	for i := range in.items {
		if !in.items[i].mirrors(t.Part(i)) {
			return false
		}
	}
	return true
}

// complete returns t with the length that in gives to an unsized array.
func (in *initializer) complete(t *types.Type) *types.Type {
	switch {
	case !t.IsUnsized():
		return t
	case in.value != nil && in.value.Type.IsSized():
		return types.ArrayOf(t.Elem, in.value.Type.Len)
	}
	length := len(in.items)
	if total, each := in.components(), leavesIn(t.Elem); each > 0 && total%each == 0 {
		length = total / each
	}
	return types.ArrayOf(t.Elem, types.Length{N: max(length, 1)})
}

// initialValue returns in as a value of type t. A change of shape takes the qualifier q.
func (p *program) initialValue(t *types.Type, q types.Qualifier, in *initializer) *ast.Node {
	if in.value != nil {
		return p.convertOrReport(in.value, t, q)
	}
	values := in.values(p.nodeSlab.Make(len(in.items))[:0])
	if t.IsInvalid() || ast.AnyInvalid(values...) || !p.checkSpelledOut(in.pos, t) {
		return p.b.Invalid(in.pos)
	}
	switch count := in.components(); {
	case lacksLength(t) || t.ContainsSpecLength():
		return p.errorf(in.pos, "a list cannot initialize %s, whose length is not fixed", TypeName(t))
	case count != leavesIn(t) && p.rules.strict, count > leavesIn(t) && (!t.IsScalarOrVector() || len(values) > 1):
		return p.errorf(in.pos, "%s has %d scalars, but its initializer has %d", TypeName(t), leavesIn(t), count)
	case count == leavesIn(t) && !in.mirrors(t) && (p.rules.strict || isData(t) && !slices.ContainsFunc(values, isNotData)):
		f := flow{program: p, pos: in.pos}
		return f.build(t, values)
	case t.IsBasic():
		return p.initialBasic(t, in)
	case !t.IsArray() && t.Kind != types.Struct || len(in.items) > t.Parts():
		return p.errorf(in.pos, "this list does not match %s", TypeName(t))
	}
	parts := make([]*ast.Node, t.Parts())
	for i := range parts {
		if i < len(in.items) {
			parts[i] = p.initialValue(t.Part(i), types.Qualifier{}, &in.items[i])
		} else {
			parts[i] = p.zero(in.pos, t.Part(i))
		}
		if parts[i].IsInvalid() {
			return parts[i]
		}
	}
	return p.b.Aggregate(in.pos, t, types.Qualifier{}, parts...)
}

func isNotData(n *ast.Node) bool { return !isData(n.Type) }

func (p *program) initialBasic(t *types.Type, in *initializer) *ast.Node {
	var args []*ast.Node
	missing := t.Components()
	for i := range in.items {
		arg := in.items[i].value
		if arg == nil {
			arg = p.initialValue(t.Element(), types.Qualifier{}, &in.items[i])
		}
		if arg.IsInvalid() {
			return arg
		}
		args, missing = extend(&p.nodeSlab, args, arg), missing-arg.Type.Components()
	}
	for ; missing > 0; missing-- {
		args = append(args, p.zero(in.pos, types.Of(t.Kind)))
	}
	if len(args) == 1 {
		return p.convertOrReport(args[0], t, types.Qualifier{})
	}
	return p.constructBasic(in.pos, t, types.Qualifier{}, args)
}

func (p *program) zero(pos source.Pos, t *types.Type) *ast.Node {
	if !isData(t) {
		return p.errorf(pos, "a %s needs an initial value here", TypeName(t))
	}
	if !p.checkSpelledOut(pos, t) {
		return p.b.Invalid(pos)
	}
	return p.filled(pos, t, 0)
}
