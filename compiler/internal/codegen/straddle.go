package codegen

// This file keeps Dialect.RelaxedOffsets valid within nested structs.
//
// Vulkan's "Offset and Stride Assignment" forbids a vector to straddle 16 bytes,
// counted from the start of its block. A struct's own offsets cannot know where
// it starts. So where one of its vectors would straddle, the struct gets plain
// alignment at that place. It is measured with that anyway, so nothing else moves.

import "github.com/go-shadergen/shadergen/compiler/internal/types"

// phases holds the offsets, modulo 16, at which an object starts: a bit for each.
type phases uint16

func (s phases) shifted(offset int) phases { return s<<(offset%16) | s>>(16-offset%16) }

// ofElements returns the phases of the innermost elements of t, which is placed by p.
// Of a runtime array only the first counts, as for spirv-val.
func (s phases) ofElements(t *types.Type, p placement) phases {
	for ; t.IsArray(); t = t.Elem {
		stride := types.Measure(t, p.packing, p.order == types.RowMajor).Stride
		for range min(t.Len.N, 16) - 1 {
			s |= s.shifted(stride)
		}
	}
	return s
}

// checksStraddling reports whether p may start a struct with relaxed offsets off a multiple of 16.
func (g *generator) checksStraddling(p placement) bool {
	return g.unit.Dialect.RelaxedOffsets && p.packing == types.Std430
}

// placeMembers returns the phases of each member of a struct or block that is
// placed by p, and whether one of them is a vector that straddles.
func (g *generator) placeMembers(r *types.Record, p placement) (members []phases, straddles bool) {
	end := 0
	for i := range r.Fields {
		f := &r.Fields[i]
		member := p.member(f)
		offset, size := g.offsetOf(r, f, member, end)
		at := max(p.phases, 1).shifted(offset)
		for phase := range 16 {
			straddles = straddles || at>>phase&1 != 0 && f.Type.IsVector() && types.Straddles(size, phase)
		}
		members, end = append(members, at.ofElements(f.Type, member)), offset+size
	}
	return members, straddles
}

// needsOwnForm reports whether a vector straddles anywhere within a struct that is placed by p.
func (g *generator) needsOwnForm(r *types.Record, p placement) bool {
	members, straddles := g.placeMembers(r, p)
	for i := 0; i < len(members) && !straddles; i++ {
		if f := &r.Fields[i]; f.Type.Record != nil {
			member := p.member(f)
			member.phases = members[i]
			straddles = g.needsOwnForm(f.Type.Record, member)
		}
	}
	return straddles
}
