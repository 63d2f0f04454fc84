package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A located is an input or output that takes locations.
type located struct {
	v      *ast.Var
	layout *types.Layout // its own, whose location may still be unset
	count  int
}

func (l located) first() int { return l.layout.Location.Int() }

// locationOf returns the location that an attribute or SV_Target gives.
func (b *portBuilder) locationOf(d *Declared) (int, bool) {
	l := d.Qual.Layout()
	if l.Location.IsSet() {
		return l.Location.Int(), true
	}
	name, index := splitSemantic(l.Semantic)
	isTarget := name == "SV_TARGET" && b.Opts.Stage == ast.Fragment && b.storage == types.Out
	if isTarget {
		b.firstFreeTarget = max(b.firstFreeTarget, index+1)
	}
	return index, isTarget
}

// assignLocations gives each input and output without a location the next free one.
func (p *Program) assignLocations() {
	p.assignLocationsFrom(types.In, 0)
	p.assignLocationsFrom(types.Out, p.firstFreeTarget)
}

func (p *Program) assignLocationsFrom(storage types.Storage, next int) {
	taken := make([]located, 0, 8)
	for _, l := range p.located {
		if l.v.Qual.Storage == storage && l.layout.Location.IsSet() {
			taken = append(taken, l)
		}
	}
	slices.SortFunc(taken, func(a, b located) int { return a.first() - b.first() })
	order := p.located
	if p.isAlphabetical(storage) {
		order = slices.SortedStableFunc(slices.Values(order), func(a, b located) int { return strings.Compare(a.semantic(), b.semantic()) })
	}
	if p.Rules.Strict {
		p.checkSemantics(storage)
	}
	for _, l := range order {
		if l.v.Qual.Storage != storage || l.layout.Location.IsSet() {
			continue
		}
		for ; len(taken) > 0 && taken[0].first() < next+l.count; taken = taken[1:] {
			next = max(next, taken[0].first()+taken[0].count)
		}
		l.layout.Location = types.Some(next)
		next += l.count
	}
}

// semantic returns it with its number, which may be left out for 0.
func (l located) semantic() string {
	name, index := splitSemantic(l.layout.Semantic)
	return name + strconv.Itoa(index)
}

// isAlphabetical reports whether locations go by semantic. A hull shader's two functions
// and a domain shader's parameters have no order of declaration in common.
func (p *Program) isAlphabetical(storage types.Storage) bool {
	return p.Opts.AlphabeticalLocations || p.Rules.DXCInterface &&
		(p.Opts.Stage == ast.TessControl && storage == types.Out || p.Opts.Stage == ast.TessEvaluation && storage == types.In)
}

func (p *Program) checkSemantics(storage types.Storage) {
	type key struct {
		semantic string
		patch    bool
	}
	seen := map[key]bool{}
	for _, l := range p.located {
		if k := (key{l.semantic(), l.v.Qual.Has(types.Patch)}); l.v.Qual.Storage == storage && l.layout.Semantic != "" {
			if seen[k] {
				p.Errorf(l.v.Pos, "the semantic '%s' is used twice", l.layout.Semantic)
			}
			seen[k] = true
		}
	}
}
