package codegen

import (
	"cmp"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A structForm tells the SPIR-V types of one struct apart: it has one for each layout.
type structForm struct {
	referent  *types.Record
	packing   types.Packing
	order     types.MatrixOrder
	invariant bool
	phases    phases // only where a vector would straddle
}

// A structTable holds the types of the structs. Most have only their plain
// form, for which a map by the pointer alone is much quicker.
type structTable struct {
	plain  ast.Map[*types.Record, id]
	placed ast.Map[placedStruct, id]
}

type placedStruct struct {
	record *types.Record
	structForm
}

func (t *structTable) get(r *types.Record, form structForm) id {
	if form == (structForm{}) {
		return t.plain.Get(r)
	}
	return t.placed.Get(placedStruct{r, form})
}

func (t *structTable) set(r *types.Record, form structForm, x id) {
	if form == (structForm{}) {
		t.plain.Put(r, x)
	} else {
		t.placed.Put(placedStruct{r, form}, x)
	}
}

// inheritedFlags are the qualifiers of a block or struct that also hold for its members.
const inheritedFlags = types.Invariant | types.NoPerspective | types.ExplicitInterp | types.Flat | types.Centroid |
	types.Patch | types.Sample | types.PerPrimitive | types.PerView | types.PerTask | types.MemoryFlags

func (g *generator) structType(t *types.Type, p placement) id {
	form := structForm{p.referent, p.packing, p.order, p.qual.Has(types.Invariant), 0}
	if g.checksStraddling(p) && g.needsOwnForm(t.Record, p) {
		form.phases = max(p.phases, 1)
	}
	if known := g.structs.get(t.Record, form); known != 0 {
		return known
	}
	fields, outer := t.Record.Fields, len(g.undefined)
	members := make([]id, 0, 16)
	var starts []phases
	if form.phases != 0 {
		if starts, p.aligned = g.placeMembers(t.Record, p); p.aligned {
			starts, _ = g.placeMembers(t.Record, p)
		}
	}
	for i := range fields {
		if f := &fields[i]; !g.isOmitted(f) {
			member := p.member(f)
			member.endsBuffer = p.qual.Storage == types.Buffer && i == len(fields)-1
			if member.aligned = false; starts != nil {
				member.phases = starts[i]
			}
			members = append(members, g.placedType(f.Type, member))
		}
	}
	result := g.declare(spirv.OpTypeStruct, 0, members...)
	g.structs.set(t.Record, form, result)
	g.name(result, t.Record.Name)
	g.decorateMembers(result, t, p)
	if t.Kind == types.Block || p.qual.Storage == types.Buffer && len(fields) > 0 && fields[len(fields)-1].Type.IsUnsized() {
		g.decorateBlock(result, p.qual)
	}
	for _, r := range g.undefined[outer:] {
		g.defineReference(r)
	}
	g.undefined = g.undefined[:outer]
	return result
}

// member returns the placement of a field of a struct that is placed by p.
func (p placement) member(f *types.Field) placement {
	m := placement{inStruct: true, aligned: p.aligned, qual: f.Qual, referent: p.referent, packing: p.packing, order: cmp.Or(f.Qual.Layout().Matrix, p.order)}
	m.qual.Flags |= p.qual.Flags & inheritedFlags
	return m
}

// isOmitted reports whether a member of a built-in block has no place in SPIR-V.
func (g *generator) isOmitted(f *types.Field) bool {
	if f.Hidden || f.Qual.BuiltIn == types.NotBuiltIn {
		return f.Hidden
	}
	mesh := g.unit.Stage == ast.Mesh
	switch f.Name {
	case "gl_SecondaryViewportMaskNV", "gl_SecondaryPositionNV":
		return !g.hasExtension("GL_NV_stereo_view_rendering")
	case "gl_ViewportMask":
		return !mesh && !g.hasExtension("GL_NV_viewport_array2")
	case "gl_PositionPerViewNV", "gl_ViewportMaskPerViewNV":
		return !mesh && !g.hasExtension("GL_NVX_multiview_per_view_attributes")
	case "gl_PrimitiveShadingRateEXT":
		return mesh && !g.hasExtension("GL_EXT_fragment_shading_rate")
	default:
		return false
	}
}

// memberIndex returns the index in SPIR-V of a field.
func (g *generator) memberIndex(r *types.Record, field int) int {
	index := field
	if strings.HasPrefix(r.Name, "gl_") {
		for i := range field {
			if g.isOmitted(&r.Fields[i]) {
				index--
			}
		}
	}
	return index
}

func (g *generator) decorateBlock(block id, q types.Qualifier) {
	if q.Storage == types.Buffer && !g.usesStorageBuffers() {
		g.decorate(block, spirv.DecorationBufferBlock)
	} else {
		g.decorate(block, spirv.DecorationBlock)
	}
	target{g, block, wholeObject}.bank(q.Layout())
	switch q.Layout().Packing {
	case types.PackShared:
		g.decorate(block, spirv.DecorationGLSLShared)
	case types.PackPacked:
		g.decorate(block, spirv.DecorationGLSLPacked)
	}
}

func (g *generator) usesStorageBuffers() bool { return g.unit.Modes.UseStorageBuffer || g.atLeast(3) }

func (g *generator) decorateMembers(result id, t *types.Type, p placement) {
	if p.packing != types.NoPacking {
		g.ids[result].extra = uint32(len(g.memberOffsets)) + 1
	}
	to, end := target{g, result, 0}, 0
	for i := range t.Record.Fields {
		f := &t.Record.Fields[i]
		if g.isOmitted(f) {
			continue
		}
		member := p.member(f)
		g.memberName(result, to.member, f.Name)
		to.memberQualifiers(t, p.qual, member.qual)
		if f.Type.Base().IsMatrix() && member.order != types.NoOrder {
			g.ids[result].ordered = true
			to.add(choose(member.order == types.RowMajor, spirv.DecorationRowMajor, spirv.DecorationColMajor))
		}
		if p.packing != types.NoPacking {
			end = g.placeMember(to, t.Record, f, member, end)
		} else {
			to.number(spirv.DecorationOffset, f.Qual.Layout().XfbOffset)
		}
		to.member++
	}
}

// offsetOf returns the first offset that suits a member from the given one on, and its size.
func (g *generator) offsetOf(r *types.Record, f *types.Field, p placement, offset int) (_, size int) {
	if p.packing.IsPlaced() {
		offset, e := types.Place(f, p.packing, p.order == types.RowMajor, offset)
		return offset, e.Size
	}
	e := types.Measure(f.Type, p.packing, p.order == types.RowMajor)
	if given := f.Qual.Layout().Offset; given.IsSet() {
		offset = given.Int()
	}
	isVector := f.Type.IsVector()
	if g.unit.Dialect.RelaxedOffsets && !p.aligned && (r.Name != g.unit.Dialect.StrictBlock || r.Name == "") && f.Type.Kind.IsBasic() {
		e, isVector = relaxExtent(e, f.Type, p)
	}
	offset = types.RoundUp(offset, max(e.Align, f.Qual.Layout().Align.Int()))
	if p.packing != types.ScalarPacking && isVector && types.Straddles(e.Size, offset) {
		offset = types.RoundUp(offset, 16)
	}
	return offset, e.Size
}

// placeMember decorates a member that starts at end or later, and returns its own end.
func (g *generator) placeMember(to target, r *types.Record, f *types.Field, p placement, end int) int {
	offset, size := g.offsetOf(r, f, p, end)
	to.add(spirv.DecorationOffset, offsetWord(offset))
	stride := 0
	if base := f.Type.Base(); base.IsMatrix() {
		stride = types.Measure(base, p.packing, p.order == types.RowMajor).Stride
		to.add(spirv.DecorationMatrixStride, uint32(stride))
	}
	g.memberOffsets = append(g.memberOffsets, uint32(offset|stride))
	return offset + size
}

// relaxExtent applies Dialect.RelaxedOffsets, and reports whether t is one vector in memory.
func relaxExtent(e types.Extent, t *types.Type, p placement) (types.Extent, bool) {
	base, scalar := t.Base(), t.Kind.Bits()/8
	vectors, components := int(base.Cols), int(base.Rows)
	if base.IsMatrix() && p.order == types.RowMajor {
		vectors, components = components, vectors
	}
	isVector := t.IsVector() || t.IsMatrix() && vectors == 1
	if isVector && scalar <= 4 {
		e.Align = scalar
	}
	if p.packing == types.Std140 && (t.IsArray() || t.IsMatrix()) { // the next member may use the last vector's padding
		size := scalar * components
		e.Size -= types.RoundUp(size, 16) - size
	}
	return e, isVector
}
