package check

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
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

// isPromotion reports whether a type of higher rank holds every value of another ([Conv.ipromote], [Conv.fppromote]).
func isPromotion(from, to types.Kind, own, wanted lower.Flavor) bool {
	switch {
	case from == to:
		return own > wanted
	case wanted != lower.Ordinary && from != types.Bool:
		return false
	case from.IsFloat() || to.IsFloat():
		return from.IsFloat() && to > from
	}
	return from == types.Bool || to != types.Bool && to.Bits() > from.Bits() && (to.IsSigned() || from.IsUnsigned())
}

// rankOf returns the rank of the conversion between two basic types.
func rankOf(from, to *types.Type, own, wanted lower.Flavor) int {
	rank := conversion
	switch isLiteral := own == lower.LiteralFlavor; {
	case from.Kind == to.Kind && (own == wanted || isLiteral && wanted == lower.Ordinary):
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

func (c *checker) conversionCost(arg *ast.Node, param *lower.Parameter) cost {
	from, to := arg.Type, param.Type
	if !from.IsBasic() || !to.IsBasic() {
		if r, base := c.RecordOf(from), c.RecordOf(to); r != nil && base != nil && !types.Identical(from, to) {
			return shapeTier*rankWeight(conversion) + cost(r.Generations-base.Generations)*kindStep
		}
		return 0
	}
	var total cost
	distance := lower.KindDistance(from.Kind, to.Kind)
	if from.Shape != to.Shape && from.Components() == to.Components() {
		total = respelled
	}
	lost := cost(max(from.Components()-to.Components(), 0))
	if c.Rules.OwnTypes {
		if from.Kind.IsFloat() != to.Kind.IsFloat() { // the specification prefers none; a word is the natural choice
			distance = lower.KindDistance(types.Bool, types.Double) + lower.KindDistance(wordLike(to.Kind), to.Kind)
			if to.Kind == types.Uint {
				distance -= lower.KindDistance(types.Int, types.Uint)
			}
		}
		if param.Flavor != lower.Ordinary && param.Flavor != lower.FlavorOf(arg) {
			distance += int(min(param.Flavor, lower.FirstEnum))
		}
		return total + (cost(distance)+lost)*kindStep + shapeTier*rankWeight(rankOf(from, to, lower.FlavorOf(arg), param.Flavor))
	}
	// glslang's dialect lets any change of shape outweigh any change of kind.
	if from.Components() < to.Components() {
		total += shapeTier
	}
	return total + cost(distance)*kindStep + lost*shapeTier<<10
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

func (c *checker) accepts(f *overload, args []*ast.Node) bool {
	if len(args) > len(f.Parameters) || len(args) < len(f.Parameters) && f.Parameters[len(args)].Fallback == nil {
		return false
	}
	for i, arg := range args {
		if !c.acceptsOne(&f.Parameters[i], arg) {
			return false
		}
	}
	return true
}

func (c *checker) acceptsOne(param *lower.Parameter, arg *ast.Node) bool {
	t := arg.Type
	switch {
	case c.isByAddress(param):
		return types.Identical(t, param.Type) && arg.Root().Op == ast.OpSymbol && arg.Root().Var.Qual.Storage == types.Shared
	case lower.IsHeapElement(t):
		return param.IsRead() && lower.IsConvertible(t, param.Type)
	case param.Role.IsStream() || param.Type.Kind == types.Block:
		return lower.SameType(t, param.Type)
	case c.IsBaseOf(param.Type, t):
		return !param.IsWritten() || c.Rules.NestedBases
	case c.AreAlike(t, param.Type):
		return true
	case t.IsBasic() && !c.enumConverts(lower.FlavorOf(arg), param.Flavor):
		return false
	}
	return (!param.IsRead() || lower.IsConvertible(t, param.Type)) && (!param.IsWritten() || lower.IsConvertible(param.Type, t))
}

// costOf sums over the arguments.
func (c *checker) costOf(f *overload, args []*ast.Node) (total cost) {
	for i, arg := range args {
		total += c.conversionCost(arg, &f.Parameters[i])
		if f.Parameters[i].IsWritten() && c.Rules.OwnTypes && c.WhyReadOnly(arg) != "" {
			total += shapeTier * rankWeight(conversionTruncation+1)
		}
	}
	if len(args) < len(f.Parameters) || f.IsConst {
		total += defaulted
	}
	return total
}

// resolve returns the overload that suits the arguments best, if any does, and one that suits them as well.
func (c *checker) resolve(overloads []*overload, args []*ast.Node) (best, rival *overload) {
	if len(overloads) == 1 && c.accepts(overloads[0], args) {
		return overloads[0], nil
	}
	var lowest cost
	for _, f := range overloads {
		if !c.accepts(f, args) {
			continue
		}
		if total := c.costOf(f, args); best == nil || total < lowest || total == lowest && c.outranks(f, best) {
			best, rival, lowest = f, nil, total
		} else if total == lowest && !c.outranks(best, f) {
			rival = f
		}
	}
	return best, rival
}

// hides reports whether f is called in place of the intrinsic of its name. It must take the
// arguments in their shapes, and also in their kinds if the intrinsic does.
func (f *overload) hides(in *lower.Intrinsic, args []*ast.Node) bool {
	exact := in.TakesKinds(args)
	for i, arg := range args {
		from, to := arg.Type, f.Parameters[i].Type
		if from.IsBasic() && (from.Components() != to.Components() || exact && from.Kind != to.Kind) {
			return false
		}
	}
	return true
}
