package sema

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Conversion is what passing one argument takes. For an out parameter it
// leads from the parameter's type to the argument's.
type Conversion struct{ From, To *types.Type }

// Matching says how a language fits arguments to parameters.
type Matching interface {
	// Allows reports whether the conversion is implicit, or none at all.
	Allows(c Conversion) bool

	// Better reports whether a ranks above b, for one argument.
	Better(a, b Conversion) bool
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

// Resolve returns the index of the candidate that a call means, or -1 if none
// fits. If the call is ambiguous, rival is that of a second one, and else -1.
//
// GLSL 4.60, "Function Definitions", picks the candidate that is better than every
// other: worse for no argument, and better for some. So each argument strikes out
// the candidates that it suits worse than another, and one must remain.
func Resolve(m Matching, candidates []*ast.Func, args []*ast.Node) (best, rival int) {
	var room [16]contender
	field := room[:0]
	for i, f := range candidates {
		if takes(m, f, args) {
			field = append(field, contender{index: i, params: f.Params})
		}
	}
	switch len(field) {
	case 0:
		return -1, -1
	case 1:
		return field[0].index, -1
	}
	for i, arg := range args {
		strikeOut(m, field, i, arg.Type)
	}
	winner := field[max(slices.IndexFunc(field, func(c contender) bool { return !c.struck }), 0)]
	for _, other := range field {
		if other.index != winner.index && (winner.struck && other.beats(m, winner, args) || !winner.beats(m, other, args)) {
			return winner.index, other.index
		}
	}
	return winner.index, -1
}

// A contender is a candidate that takes the arguments.
type contender struct {
	index  int
	params []*ast.Var
	struck bool // some argument suits another better
}

// conversion returns what argument i, of type t, takes. A variadic one takes none.
func (c contender) conversion(i int, t *types.Type) Conversion {
	switch {
	case i >= len(c.params):
		return Conversion{t, t}
	case c.params[i].Qual.Storage == types.ParamOut:
		return Conversion{c.params[i].Type, t}
	default:
		return Conversion{t, c.params[i].Type}
	}
}

// beats reports whether some argument suits c better than other.
func (c contender) beats(m Matching, other contender, args []*ast.Node) bool {
	for i, arg := range args {
		if m.Better(c.conversion(i, arg.Type), other.conversion(i, arg.Type)) {
			return true
		}
	}
	return false
}

// strikeOut applies argument i. However large the field, its conversions are of few kinds.
func strikeOut(m Matching, field []contender, i int, t *types.Type) {
	var room [8]Conversion
	offered := room[:0]
	for _, c := range field {
		own := c.conversion(i, t)
		if !slices.ContainsFunc(offered, func(o Conversion) bool { return o.From.Kind == own.From.Kind && o.To.Kind == own.To.Kind }) {
			offered = append(offered, own)
		}
	}
	for j := range field {
		for _, other := range offered {
			field[j].struck = field[j].struck || m.Better(other, field[j].conversion(i, t))
		}
	}
}

// takes reports whether each argument converts to its parameter on the way in, and back on the way out.
func takes(m Matching, f *ast.Func, args []*ast.Node) bool {
	if len(args) > len(f.Params) && !f.Variadic {
		return false
	}
	for i, p := range f.Params {
		if i == len(args) {
			return p.Init != nil // from here on all have defaults
		}
		in, out := p.Qual.Storage != types.ParamOut, p.Qual.Storage.IsWrittenParam()
		if t := args[i].Type; in && !m.Allows(Conversion{t, p.Type}) || out && !m.Allows(Conversion{p.Type, t}) {
			return false
		}
	}
	return true
}
