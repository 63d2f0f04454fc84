package sema

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Matching says how a language fits arguments to parameters.
type Matching interface {
	// Fits reports whether a value of type from can stand for one of type to,
	// as argument i of candidate f.
	Fits(from, to *types.Type, f *ast.Func, i int) bool

	// Prefers reports whether converting from to a is better than converting it to b.
	Prefers(from, a, b *types.Type) bool
}

// Exact returns the index of the candidate that takes exactly the arguments' types, or -1.
func Exact(candidates []*ast.Func, args []*ast.Node) int {
next:
	for i, f := range candidates {
		if len(f.Params) != len(args) {
			continue
		}
		for j, arg := range args {
			if t := f.Params[j].Type; t != arg.Type && (t.IsBasic() || !types.Identical(t, arg.Type)) {
				continue next
			}
		}
		return i
	}
	return -1
}

// Resolve returns the index of the best candidate for the arguments, or -1 if
// none fits. Rival is that of another one that is as good, or -1.
func Resolve(m Matching, candidates []*ast.Func, args []*ast.Node) (best, rival int) {
	var room [16]int
	viable := room[:0]
	for i, f := range candidates {
		if accepts(m, f, args) {
			viable = append(viable, i)
		}
	}
	if len(viable) == 0 {
		return -1, -1
	}
	anyBetter := func(f, g int) bool {
		fp, gp := candidates[f].Params, candidates[g].Params
		for i, arg := range args[:min(len(args), len(fp), len(gp))] {
			if m.Prefers(arg.Type, fp[i].Type, gp[i].Type) {
				return true
			}
		}
		return false
	}
	best = viable[0]
	for _, other := range viable[1:] {
		if anyBetter(other, best) && !anyBetter(best, other) {
			best = other
		}
	}
	for _, other := range viable {
		if other != best && (anyBetter(other, best) || !anyBetter(best, other)) {
			return best, other
		}
	}
	return best, -1
}

func accepts(m Matching, f *ast.Func, args []*ast.Node) bool {
	if len(args) > len(f.Params) && !f.Variadic || len(args) < len(f.Params) && f.Params[len(args)].Init == nil {
		return false
	}
	for i, arg := range args[:min(len(args), len(f.Params))] {
		p := f.Params[i]
		if p.Qual.Storage != types.ParamOut && !m.Fits(arg.Type, p.Type, f, i) ||
			p.Qual.Storage.IsWrittenParam() && !m.Fits(p.Type, arg.Type, f, i) {
			return false
		}
	}
	return true
}
