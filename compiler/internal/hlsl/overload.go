package hlsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file chooses among overloads. The names in square brackets are sections of the HLSL specification.

// A cost says how far arguments are from parameters. Its tiers lie so far apart that no sum carries into the next.
type cost int64

const (
	defaulted  cost = 1       // a parameter takes its default
	respelled  cost = 2       // between a scalar and a vector of one
	kindStep   cost = 1 << 10 // times kindDistance
	shapeTier  cost = 1 << 28
	rankStride cost = 4 // between two ranks, so that a worse one outweighs a few better ones
)

// The ranks of a conversion, best first ([Overload.ICS.SCS]).
const (
	exactMatch = iota
	extension
	promotion
	promotionExtension
	conversion
	conversionExtension
	truncation
	promotionTruncation
	conversionTruncation
)

// kindDistance counts the steps between two kinds in the order of their conversion ranks ([Conv.rank]), where the
// floats follow the integers. Staying among the integers or the floats, and at one width, is nearer than any step.
func kindDistance(from, to types.Kind) int {
	const kinds = int(types.Double - types.Bool)
	d := 2 * max(int(from)-int(to), int(to)-int(from))
	if to > from {
		d++ // of two that are equally far, the lower
	}
	if from.IsFloat() != to.IsFloat() {
		return d + 4*kinds
	}
	if from.Bits() != to.Bits() || from == types.Bool != (to == types.Bool) {
		d += 2
	}
	return d
}

// isPromotion reports whether a type of higher rank holds every value of another ([Conv.ipromote], [Conv.fppromote]).
func isPromotion(from, to types.Kind, own, wanted flavor) bool {
	switch {
	case from == to:
		return own > wanted
	case wanted != ordinary && from != types.Bool:
		return false
	case from.IsFloat() || to.IsFloat():
		return from.IsFloat() && to > from
	}
	return from == types.Bool || to != types.Bool && to.Bits() > from.Bits() && (to.IsSigned() || from.IsUnsigned())
}

// rankOf returns the rank of the conversion between two basic types.
func rankOf(from, to *types.Type, own, wanted flavor) int {
	rank := conversion
	switch isLiteral := own == literalFlavor; {
	case from.Kind == to.Kind && (own == wanted || isLiteral && wanted == ordinary):
		rank = exactMatch
	case isLiteral && from.Kind.IsFloat() == to.Kind.IsFloat() && to.Kind != types.Bool, !isLiteral && isPromotion(from.Kind, to.Kind, own, wanted):
		rank = promotion
	}
	switch have, want := from.Components(), to.Components(); {
	case have < want:
		return rank + extension
	case have > want:
		return truncation + rank/promotion
	}
	return rank
}

func (p *program) conversionCost(arg *ast.Node, param *parameter) cost {
	from, to := arg.Type, param.typ
	if !from.IsBasic() || !to.IsBasic() {
		if r, base := p.recordOf(from), p.recordOf(to); r != nil && base != nil && !types.Identical(from, to) {
			return shapeTier*rankWeight(conversion) + cost(r.generations-base.generations)*kindStep
		}
		return 0
	}
	var c cost
	distance := kindDistance(from.Kind, to.Kind)
	if from.Shape != to.Shape && from.Components() == to.Components() {
		c = respelled
	}
	lost := cost(max(from.Components()-to.Components(), 0))
	if p.rules.ownTypes {
		if from.Kind.IsFloat() != to.Kind.IsFloat() { // the specification prefers none; a word is the natural choice
			distance = kindDistance(types.Bool, types.Double) + kindDistance(wordLike(to.Kind), to.Kind)
			if to.Kind == types.Uint {
				distance -= kindDistance(types.Int, types.Uint)
			}
		}
		if param.flavor != ordinary && param.flavor != flavorOf(arg) {
			distance += int(min(param.flavor, firstEnum))
		}
		return c + (cost(distance)+lost)*kindStep + shapeTier*rankWeight(rankOf(from, to, flavorOf(arg), param.flavor))
	}
	// glslang's dialect lets any change of shape outweigh any change of kind.
	if from.Components() < to.Components() {
		c += shapeTier
	}
	return c + cost(distance)*kindStep + lost*shapeTier<<10
}

// wordLike returns the 32-bit kind of k's family.
func wordLike(k types.Kind) types.Kind {
	if k.IsFloat() {
		return types.Float
	}
	return types.Int
}

func rankWeight(rank int) cost {
	weight := cost(0)
	for range rank {
		weight = max(1, weight*rankStride)
	}
	return weight
}

func (p *program) accepts(f *function, args []*ast.Node) bool {
	if len(args) > len(f.params) || len(args) < len(f.params) && f.params[len(args)].fallback == nil {
		return false
	}
	for i, arg := range args {
		if !p.acceptsOne(&f.params[i], arg) {
			return false
		}
	}
	return true
}

func (p *program) acceptsOne(param *parameter, arg *ast.Node) bool {
	t := arg.Type
	switch {
	case isHeapElement(t):
		return param.isRead() && isConvertible(t, param.typ)
	case param.role.isStream() || param.typ.Kind == types.Block:
		return sameType(t, param.typ)
	case p.isBaseOf(param.typ, t):
		return !param.isWritten() || p.rules.nestedBases
	case t.IsBasic() && !p.enumConverts(flavorOf(arg), param.flavor):
		return false
	}
	return (!param.isRead() || isConvertible(t, param.typ)) && (!param.isWritten() || isConvertible(param.typ, t))
}

// costOf sums over the arguments.
func (p *program) costOf(f *function, args []*ast.Node) (total cost) {
	for i, arg := range args {
		total += p.conversionCost(arg, &f.params[i])
		if f.params[i].isWritten() && p.rules.ownTypes && p.whyReadOnly(arg) != "" {
			total += shapeTier * rankWeight(conversionTruncation+1)
		}
	}
	if len(args) < len(f.params) || f.isConst {
		total += defaulted
	}
	return total
}

// resolve returns the overload that suits the arguments best, if any does, and one that suits them as well.
func (p *program) resolve(overloads []*function, args []*ast.Node) (best, rival *function) {
	if len(overloads) == 1 && p.accepts(overloads[0], args) {
		return overloads[0], nil
	}
	var lowest cost
	for _, f := range overloads {
		if !p.accepts(f, args) {
			continue
		}
		if c := p.costOf(f, args); best == nil || c < lowest || c == lowest && p.outranks(f, best) {
			best, rival, lowest = f, nil, c
		} else if c == lowest && !p.outranks(best, f) {
			rival = f
		}
	}
	return best, rival
}

// hides reports whether f is called in place of the intrinsic of its name. It must take the
// arguments in their shapes, and also in their kinds if the intrinsic does.
func (f *function) hides(in *intrinsic, args []*ast.Node) bool {
	exact := in.takesKinds(args)
	for i, arg := range args {
		from, to := arg.Type, f.params[i].typ
		if from.IsBasic() && (from.Components() != to.Components() || exact && from.Kind != to.Kind) {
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
