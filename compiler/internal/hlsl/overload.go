package hlsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A cost says how far an argument is from a parameter. A change of shape outweighs any change of kind.
type cost int64

const (
	respelled cost = 1 // between a scalar and a vector of one
	spreading cost = 1 << 10
	truncated cost = 1 << 20
)

// kindPlaces puts the kinds on a line, where those that are alike lie close.
var kindPlaces = [...]int{
	types.Bool: 1, types.Int16: 8, types.Uint16: 9, types.Int: 10, types.Uint: 11, types.Int64: 20, types.Uint64: 21,
	types.Float16: 95, types.Float: 100, types.Double: 110,
}

func kindDistance(a, b types.Kind) int {
	return max(kindPlaces[a]-kindPlaces[b], kindPlaces[b]-kindPlaces[a])
}

func conversionCost(from, to *types.Type) cost {
	if !from.IsBasic() {
		return 0
	}
	c := 2 * cost(kindDistance(from.Kind, to.Kind))
	switch have, want := from.Components(), to.Components(); {
	case have < want:
		c += spreading
	case have > want:
		c += truncated * cost(have-want)
	case from.Shape != to.Shape:
		c += respelled
	}
	return c
}

func (f *function) accepts(args []*ast.Node) bool {
	if len(args) > len(f.params) || len(args) < len(f.params) && f.params[len(args)].fallback == nil {
		return false
	}
	for i, arg := range args {
		if !f.params[i].accepts(arg.Type) {
			return false
		}
	}
	return true
}

func (param *parameter) accepts(t *types.Type) bool {
	if param.role.isStream() || param.typ.Kind == types.Block {
		return sameType(t, param.typ)
	}
	return (!param.isRead() || isConvertible(t, param.typ)) && (!param.isWritten() || isConvertible(param.typ, t))
}

// cost sums over the arguments. Of two that are otherwise equal, one that needs no default argument wins.
func (f *function) cost(args []*ast.Node) (total cost) {
	for i, arg := range args {
		total += 2 * conversionCost(arg.Type, f.params[i].typ)
	}
	if len(args) < len(f.params) {
		total++
	}
	return total
}

// resolve returns the overload that suits the arguments best, if any does, and one that suits them as well.
func resolve(overloads []*function, args []*ast.Node) (best, rival *function) {
	var lowest cost
	for _, f := range overloads {
		if !f.accepts(args) {
			continue
		}
		if c := f.cost(args); best == nil || c < lowest {
			best, rival, lowest = f, nil, c
		} else if c == lowest {
			rival = f
		}
	}
	return best, rival
}

// hides reports whether f is called in place of the intrinsic of its name. It must take the
// arguments in their shapes, and also in their kinds if the intrinsic does.
func (f *function) hides(in *intrinsic, args []*ast.Node) bool {
	limit := spreading
	if in.takesKinds(args) {
		limit = respelled + 1
	}
	for i, arg := range args {
		if conversionCost(arg.Type, f.params[i].typ) >= limit {
			return false
		}
	}
	return true
}

// takesKinds reports whether the intrinsic takes that many arguments, and converts none to another kind.
func (in *intrinsic) takesKinds(args []*ast.Node) bool {
	count := len(in.signature) - len("T:")
	if in.name == "mul" {
		count = 2
	}
	return len(args) == count && !slices.ContainsFunc(args, func(arg *ast.Node) bool {
		return !arg.Type.IsBasic() || arg.Type.Kind != args[0].Type.Kind || in.kinds&(1<<arg.Type.Kind) == 0
	})
}
