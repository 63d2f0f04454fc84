package glsl

// This file keeps track of the locations and offsets in use, to find overlaps.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

type places struct {
	locations   [noLocations][]locationUse
	xfb         [ast.MaxXfbBuffers][]span
	counters    [builtin.MaxAtomicCounterBindings][]span
	nextCounter [builtin.MaxAtomicCounterBindings]int
}

// A span is the numbers from start up to, but not including, end.
type span struct{ start, end int }

func (s span) overlaps(o span) bool { return s.start < o.end && o.start < s.end }

// claim adds s to spans, unless it overlaps one. Then it returns the first number that they share.
func claim(spans *[]span, s span) (shared int, ok bool) {
	for _, other := range *spans {
		if s.overlaps(other) {
			return max(s.start, other.start), false
		}
	}
	*spans = append(*spans, s)
	return 0, true
}

// A locationSpace is a set of storages whose locations must differ.
type locationSpace uint8

const (
	inputLocations locationSpace = iota
	outputLocations
	uniformLocations
	tileImageLocations
	payloadLocations
	callableLocations
	hitObjectLocations
	spirvLocations
	noLocations
)

func locationSpaceOf(s types.Storage) locationSpace {
	switch s {
	case types.In:
		return inputLocations
	case types.Out:
		return outputLocations
	case types.Uniform, types.Buffer:
		return uniformLocations
	case types.TileImage:
		return tileImageLocations
	case types.RayPayload, types.RayPayloadIn:
		return payloadLocations
	case types.CallableData, types.CallableDataIn:
		return callableLocations
	case types.HitObjectAttributeNV, types.HitObjectAttributeEXT:
		return hitObjectLocations
	case types.SpirvStorage:
		return spirvLocations
	default:
		return noLocations
	}
}

// A locationUse is the same components of some consecutive locations.
type locationUse struct {
	locations, components span
	index                 int
	kind                  types.Kind
	flags                 types.Flags
	pos                   source.Pos
}

// locationComponents is the number of 32-bit components that a scalar or vector, or each in an array, takes.
func locationComponents(t *types.Type) int {
	if takesTwoComponents(t.Kind) {
		return 2 * int(t.Base().Rows)
	}
	return int(t.Base().Rows)
}

func takesTwoComponents(k types.Kind) bool { return k.IsBasic() && k.Bits() == 64 }

// placeLocation records the locations of a variable, block or member, if it has any.
func (p *parser) placeLocation(pos source.Pos, t *types.Type, q types.Qualifier) {
	l, space := q.Layout(), locationSpaceOf(q.Storage)
	isAttribute := space == inputLocations && p.stage == ast.Vertex
	if !l.Location.IsSet() || space >= spirvLocations || isAttribute && !p.es && !p.vulkan { // OpenGL lets attributes alias
		return
	}
	count := 1
	switch {
	case space == uniformLocations:
		count = t.Elements()
	case space > tileImageLocations:
	default:
		count = types.Locations(oneView(t, q), isAttribute)
	}
	first := l.Location.Int()
	use := locationUse{
		locations: span{first, first + count}, components: span{0, 4}, index: l.Index.Int(), pos: pos,
		kind: t.Kind, flags: q.Flags & (types.Centroid | types.Smooth | types.Flat | types.Sample | types.Patch),
	}
	if t.Kind == types.Sampler {
		use.kind = t.Sampler.Texel
	}
	if t.Base().IsScalarOrVector() && space <= outputLocations {
		use.components = span{l.Component.Int(), l.Component.Int() + locationComponents(t)}
	}
	if count == 2 && t.Base().Rows == 3 && use.components.end == 6 { // a dvec3 leaves half of its second location free
		use.locations.end--
		if !p.claimLocation(space, use) {
			return
		}
		use.locations, use.components = span{first + 1, first + 2}, span{0, 2}
	}
	p.claimLocation(space, use)
}

func (p *parser) claimLocation(space locationSpace, use locationUse) bool {
	for _, other := range p.places.locations[space] {
		if !use.locations.overlaps(other.locations) {
			continue
		}
		at := max(use.locations.start, other.locations.start)
		switch {
		case use.components.overlaps(other.components) && use.index == other.index:
			p.errorf(use.pos, "location %d is already in use", at).Notef(other.pos, "it is first used here")
		case !sameNumberClass(use.kind, other.kind) || use.flags != other.flags:
			p.errorf(use.pos, "variables that share location %d must have the same type of component and the same interpolation", at).
				Notef(other.pos, "the other one is declared here")
		default:
			continue
		}
		return false
	}
	p.checkTileImageKind(space, use)
	p.places.locations[space] = append(p.places.locations[space], use)
	return true
}

func sameNumberClass(a, b types.Kind) bool {
	return a == b || a.IsInteger() && b.IsInteger() && a.Bits() == b.Bits()
}

// checkTileImageKind checks that a fragment output and the tile image that reads it back agree.
func (p *parser) checkTileImageKind(space locationSpace, use locationUse) {
	if space != outputLocations && space != tileImageLocations {
		return
	}
	for _, other := range p.places.locations[outputLocations+tileImageLocations-space] {
		if use.locations.overlaps(other.locations) && use.kind != other.kind {
			p.errorf(use.pos, "an output and a tile image of one location must have the same type of component").
				Notef(other.pos, "the other one is declared here")
		}
	}
}

// placeXfb records the place of an output in its transform feedback buffer.
func (p *parser) placeXfb(pos source.Pos, t *types.Type, l *types.Layout) {
	p.declareXfbStride(pos, l.XfbBuffer, l.XfbStride)
	if !l.XfbOffset.IsSet() {
		return
	}
	if t.IsUnsized() {
		p.errorf(pos, "an array that transform feedback captures needs a length")
		return
	}
	buffer, offset, extent := l.XfbBuffer.Int(), l.XfbOffset.Int(), types.MeasureXfb(t)
	stride := &p.unit.Modes.XfbStrides[buffer]
	stride.Implicit, stride.Align = max(stride.Implicit, offset+extent.Size), max(stride.Align, extent.Align)
	if shared, ok := claim(&p.places.xfb[buffer], span{offset, offset + extent.Size}); !ok {
		p.errorf(pos, "offset %d of transform feedback buffer %d is already in use", shared, buffer)
	}
	if offset%extent.Align != 0 {
		p.errorf(pos, "the xfb_offset of this type must be a multiple of %d", extent.Align)
	}
}

func (p *parser) declareXfbStride(pos source.Pos, buffer, stride types.Number) {
	if !buffer.IsSet() || !stride.IsSet() {
		return
	}
	if declared := &p.unit.Modes.XfbStrides[buffer.Int()].Declared; !declared.IsSet() {
		*declared = stride
	} else if *declared != stride {
		p.errorf(pos, "transform feedback buffer %d already has the stride %d", buffer.Int(), declared.Int())
	}
}

// placeCounter gives an atomic counter its offset.
func (p *parser) placeCounter(pos source.Pos, v *ast.Var) {
	const size = 4
	binding := v.Qual.Layout().Binding.Or(builtin.MaxAtomicCounterBindings)
	if v.Type.Kind != types.AtomicUint || binding >= builtin.MaxAtomicCounterBindings {
		return
	}
	l := p.b.EditLayout(&v.Qual)
	offset := l.Offset.Or(p.places.nextCounter[binding])
	end := offset + size*v.Type.Elements()
	l.Offset, p.places.nextCounter[binding] = types.Some(offset), end
	p.requireLengths(pos, v.Type)
	if end > builtin.MaxAtomicCounterBufferSize {
		p.errorf(pos, "atomic counters must lie within gl_MaxAtomicCounterBufferSize, which is %d", builtin.MaxAtomicCounterBufferSize)
	}
	if offset%size != 0 {
		p.errorf(pos, "the offset of an atomic counter must be a multiple of %d", size)
	}
	if most := builtin.MaxAtomicCounterBufferSize / size; len(p.places.counters[binding]) == most {
		p.fatalf(pos, "too many atomic counters: the limit is %d for a binding", most)
	}
	if shared, ok := claim(&p.places.counters[binding], span{offset, end}); !ok {
		p.errorf(pos, "offset %d of this binding is already in use", shared)
	}
}
