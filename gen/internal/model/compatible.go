package model

// This file makes the pipelines that share a set compatible for it. By "Pipeline
// Layout Compatibility" in the Vulkan specification, they must also have identical
// lower sets and push constant ranges.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/go-shadergen/shadergen/reflect"
)

func (b *builder) alignLowerSets() {
	highestFirst := slices.SortedFunc(maps.Values(b.sets), func(x, y *Set) int { return cmp.Or(cmp.Compare(y.Number, x.Number), cmp.Compare(x.Name, y.Name)) })
	// A pipeline that gains a lower set gains what lies below that, which the second round sees.
	for range 2 {
		for _, set := range highestFirst {
			if !set.Borrowed {
				set.below = b.findBelow(set)
			}
			for _, p := range set.users {
				b.variant = p.Variant
				for _, lower := range set.below {
					b.align(p, set, lower)
				}
			}
		}
	}
}

// findBelow returns, for each lower number, the first set that a user has there. If none
// has one and other packages may come, it is the only named set with that number.
func (b *builder) findBelow(set *Set) []*Set {
	below := make([]*Set, set.Number)
	for number := range below {
		user := slices.IndexFunc(set.users, func(p *Pipeline) bool { return len(p.Sets[number]) > 0 })
		below[number] = set.users[max(user, 0)].layout(number)
		named := slices.DeleteFunc(slices.Collect(maps.Values(b.sets)), func(s *Set) bool { return s.Number != number })
		if user < 0 && b.Exported && len(named) == 1 {
			below[number] = named[0]
		}
	}
	return below
}

// align holds a pipeline to one of the lower sets of set. It adds a named one that the pipeline lacks.
func (b *builder) align(p *Pipeline, set, want *Set) {
	have := p.layout(want.Number)
	switch {
	case have.pushed == want.pushed && slices.EqualFunc(have.Bindings, want.Bindings, func(x, y Binding) bool { return x.layoutKey() == y.layoutKey() }):
	case len(have.Bindings) == 0 && want.Name != "":
		want.users = append(want.users, p)
		p.adopt(want)
	case len(have.Bindings) > 0 || !p.Stages[0].Header:
		b.conflict(have.at, want.at, fmt.Sprintf("where %s is used elsewhere, set %d is %s", set.Name, want.Number, want.outline()),
			"%s shares set %d, %s, so Vulkan needs its set %d to be the same too, and that is %s; share that with shadergen:set as well, or give %s the lower number",
			p.title(), set.Number, set.Name, want.Number, have.outline(), set.Name)
	}
}

func (s *Set) outline() string {
	switch {
	case s.Name != "":
		return s.Name
	case len(s.Bindings) == 0:
		return "empty"
	}
	var parts []string
	for _, binding := range s.Bindings {
		parts = append(parts, fmt.Sprintf("%s at binding %d (%v)", binding.describe(), binding.Binding, binding.Stages))
	}
	return joinWords(parts)
}

// sharePushRange gives a pipeline with named sets the one range that they state.
func (b *builder) sharePushRange(p *Pipeline) {
	var first *Set
	for _, number := range slices.Sorted(maps.Keys(p.Named)) {
		set := p.Named[number]
		if first = cmp.Or(first, set); set.pushBytes != first.pushBytes {
			b.conflict(set.at, first.at, fmt.Sprintf("%s has %d", first.Name, first.pushBytes),
				"set %s goes with %d bytes of push constants, and %s also has %s; give both the same shadergen:push-constants", set.Name, set.pushBytes, p.title(), first.Name)
		}
	}
	if first == nil {
		return
	}
	if p.PushRanges = nil; first.pushBytes > 0 {
		p.PushRanges = []reflect.PushRange{{Stages: AllStages, Range: reflect.Range{Size: first.pushBytes}}}
	}
	for _, m := range p.Members {
		if block, ok := m.Value.(reflect.PushRange); ok {
			if m.Value = (reflect.PushRange{Stages: AllStages, Range: block.Range}); block.End() > first.pushBytes {
				b.conflict(m.Type.Args[0].Decl.at, first.at, "the set is declared here",
					"these push constants end at byte %d, and the pipelines that share set %s have %d; shorten them, or mark the set shadergen:push-constants %[1]d",
					block.End(), first.Name, first.pushBytes)
			}
		}
	}
}
