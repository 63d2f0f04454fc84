package codegen

// This file tells whether evaluating one expression may change what another reads.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A region is memory that a write may change: one variable, or, if nil, all
// that has other names too. That is buffers, shared memory, and the object of a
// member function.
type region = *ast.Var

// regionOf returns where the expression n reads or writes. It returns false for
// a value, and for memory that never changes.
func (g *generator) regionOf(n *ast.Node) (_ region, changes bool) {
	for n != nil && n.Op != ast.OpSymbol {
		switch {
		case n.Op.IsAccess() && n.Args[0].Type.IsReference():
			return nil, true
		case n.Op.IsAccess():
			n = n.Args[0]
		case (n.Op == ast.OpComma || n.Op == ast.OpSequence) && len(n.Args) > 0:
			n = n.Args[len(n.Args)-1]
		default:
			return nil, false
		}
	}
	if n == nil {
		return nil, false
	}
	switch s := n.Qual.Storage; {
	case s == types.Buffer, s == types.Shared, s == types.TaskPayload, n.Type.Kind == types.Block && s.IsWrittenParam():
		return nil, true
	default:
		return n.Var, s != types.Uniform && s != types.Const && !s.IsInput()
	}
}

// isChangedBy reports whether evaluating any of the later expressions may change the value of n.
func (g *generator) isChangedBy(n *ast.Node, later []*ast.Node) bool {
	r, changes := g.regionOf(n)
	return changes && slices.ContainsFunc(later, func(e *ast.Node) bool { return g.writes(e, r) })
}

// writes reports whether evaluating n may write to r.
func (g *generator) writes(n *ast.Node, r region) bool {
	if n == nil {
		return false
	}
	hits := func(target *ast.Node) bool {
		written, changes := g.regionOf(target)
		return changes && written == r
	}
	switch {
	case n.Op.Writes() && hits(n.Args[0]),
		r == nil && (n.Op.IsAtomic() || n.Op.IsBarrier() || n.Op.IsImageAtomic() || n.Op == ast.OpImageStore),
		(n.Op == ast.OpInstruction || n.Op == ast.OpSpirvInstruction) && !isPrivateToCall(r),
		n.Op == ast.OpCall && !isPrivateToCall(r) && g.functionWrites(n.Func, r):
		return true
	}
	for i, arg := range n.Args {
		if g.writes(arg, r) || isOutput(n, i) && hits(arg) {
			return true
		}
	}
	return false
}

// isOutput reports whether n is a call that may write to its argument i.
func isOutput(n *ast.Node, i int) bool {
	if n.Func == nil || i >= len(n.Func.Params) {
		return n.Op.IsIntrinsic() && i > 0 && writesArgument(n)
	}
	q := n.Func.Params[i].Qual
	return q.Storage.IsWrittenParam() || q.Has(types.SpirvByReference) || n.Func.ImplicitThis && i == 0
}

// isPrivateToCall reports whether no other function can name r.
func isPrivateToCall(r region) bool {
	return r != nil && (r.Qual.Storage == types.Temp || r.Qual.Storage == types.ParamIn || r.Qual.Storage.IsWrittenParam())
}

type functionRegion struct {
	function *ast.Node
	region   region
}

// maxEffectQuestions bounds the answers that functionWrites works out. After that it says yes, which is safe.
const maxEffectQuestions = 1 << 10

func (g *generator) functionWrites(f *ast.Func, r region) bool {
	key := functionRegion{f.Definition, r}
	answer, known := g.effects[key]
	if known || f.Definition == nil {
		return answer
	}
	if len(g.effects) >= maxEffectQuestions {
		return true
	}
	put(&g.effects, key, true)
	g.effects[key] = g.writes(f.Definition.Args[0], r)
	return g.effects[key]
}
