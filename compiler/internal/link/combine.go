package link

// This file turns separate textures into combined image samplers, for APIs that have only those.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// CombineSamplers gives each texture a sampler of its own, and removes the separate ones. It runs after Map.
func (s *Stage) CombineSamplers() {
	c := combiner{}
	s.Globals = slices.DeleteFunc(s.Globals, func(v *ast.Var) bool { return isSampler(v.Type) })
	for _, v := range s.Globals {
		v.Type = c.combined(v.Type)
	}
	for _, n := range s.Body {
		ast.Inspect(n, c.rewrite)
	}
}

// A combiner holds the structs whose members it has changed.
type combiner map[*types.Record]bool

func isSampler(t *types.Type) bool {
	return t.Kind == types.Sampler && t.Sampler.Class == types.SamplerState
}

func (c combiner) combined(t *types.Type) *types.Type {
	if r := t.Record; r != nil && !c[r] {
		c[r] = true
		for i := range r.Fields {
			r.Fields[i].Type = c.combined(r.Fields[i].Type)
		}
	}
	s := t.Sampler
	if t.Kind != types.Sampler || s.Class != types.Texture || s.Dim == types.DimBuffer {
		return t
	}
	s.Class = types.Combined
	return t.WithBase(types.SamplerOf(s))
}

func (c combiner) rewrite(n *ast.Node) bool {
	givesSampler := func(n *ast.Node) bool { return isSampler(n.Type) }
	switch {
	case n.Op == ast.OpConstructSampler:
		n.Op, n.Args = ast.OpSequence, n.Args[:1] // which keeps the type, and so whether it compares
	case n.Op == ast.OpCall:
		n.Args = slices.DeleteFunc(n.Args, givesSampler)
	case n.Op.IsAssignment() && givesSampler(n):
		n.Op, n.Args, n.Type = ast.OpSequence, nil, types.VoidType
	case n.Op == ast.OpFunction:
		n.Func.Params = slices.DeleteFunc(n.Func.Params, func(v *ast.Var) bool { return isSampler(v.Type) })
		n.Func.Result = c.combined(n.Func.Result)
		for _, v := range n.Func.Params {
			v.Type = c.combined(v.Type)
		}
	case n.Var != nil:
		n.Var.Type = c.combined(n.Var.Type)
	}
	n.Type = c.combined(n.Type)
	return true
}
