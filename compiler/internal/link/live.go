package link

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A use says how a shader reaches a resource. The zero value is not at all, or
// only in a branch that a constant rules out.
type use uint8

const (
	// fromEntry is what glslang counts as used: from the entry point, and from the
	// initializer of a global that is used and is declared by itself.
	fromEntry use = iota + 1
	// fromInitializer is from any other global's initializer, which also runs.
	fromInitializer
)

// resourceUses returns the uniforms and buffers that the stage uses.
func (s *Stage) resourceUses() map[*ast.Var]use {
	w := liveWalk{uses: map[*ast.Var]use{}}
	for _, n := range s.Body {
		if n != nil && n.Op == ast.OpSequence && len(n.Args) == 1 && n.Args[0].Op == ast.OpAssign {
			if w.initializers == nil {
				w.initializers = map[*ast.Var]*ast.Node{}
			}
			w.initializers[n.Args[0].Args[0].Var] = n
		}
	}
	w.walk(fromEntry, s.Entry.Definition)
	for _, n := range s.Body {
		if n != nil && n.Op != ast.OpFunction {
			w.walk(fromInitializer, n)
		}
	}
	return w.uses
}

type liveWalk struct {
	uses         map[*ast.Var]use
	current      use
	initializers map[*ast.Var]*ast.Node // those not yet walked
	pending      []*ast.Node
}

func (w *liveWalk) walk(how use, root *ast.Node) {
	w.current, w.pending = how, append(w.pending, root)
	for len(w.pending) > 0 {
		n := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		ast.Inspect(n, w.visit)
	}
}

func (w *liveWalk) visit(n *ast.Node) bool {
	switch n.Op {
	case ast.OpSymbol:
		if storage := n.Var.Qual.Storage; storage.IsUniformOrBuffer() {
			w.uses[n.Var] = cmp.Or(w.uses[n.Var], w.current)
			if offset, ok := n.Var.Qual.Layout().HeapOffset.(*ast.Node); ok {
				w.pending = append(w.pending, offset)
			}
		} else if storage == types.Global && w.initializers[n.Var] != nil {
			w.pending = append(w.pending, w.initializers[n.Var])
			delete(w.initializers, n.Var)
		}
	case ast.OpCall, ast.OpFunctionRef:
		if mark(n.Func, walked) {
			w.pending = append(w.pending, n.Func.Definition)
		}
	case ast.OpSelect:
		if condition := n.Args[0]; condition.IsConstant() {
			taken := n.Args[2]
			if condition.Values[0].Bool() {
				taken = n.Args[1]
			}
			w.pending = append(w.pending, taken)
			return false
		}
	case ast.OpSwitch:
		if n.Args[0].IsConstant() && n.Args[1] != nil {
			w.pending = append(w.pending, takenCases(n.Args[0].Values[0], n.Args[1].Args)...)
			return false
		}
	}
	return true
}

// takenCases returns the part of a switch's body that runs for a constant selector.
func takenCases(selector ast.Value, body []*ast.Node) []*ast.Node {
	start := slices.IndexFunc(body, func(n *ast.Node) bool {
		return n.Op == ast.OpCase && n.Args[0].IsConstant() && n.Args[0].Values[0].Int() == selector.Int()
	})
	if start < 0 {
		start = slices.IndexFunc(body, func(n *ast.Node) bool { return n.Op == ast.OpDefault })
	}
	if start < 0 {
		return nil
	}
	var taken []*ast.Node
	for _, group := range body[start:] {
		if group.Op != ast.OpSequence {
			continue
		}
		for _, statement := range group.Args {
			if statement != nil && statement.Op == ast.OpBreak {
				return taken
			}
			taken = append(taken, statement)
		}
	}
	return taken
}
