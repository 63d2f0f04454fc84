package types

// An Extent is the room that a type takes in a block.
type Extent struct {
	Size   int
	Align  int
	Stride int // between array elements, or a matrix's columns (rows, if row-major); else 0
}

const vec4Alignment = 16

// Measure lays t out under the packing rules. One that is not explicit
// is taken as std430. An unsized array counts one element, and a
// specialization constant its default.
func Measure(t *Type, packing Packing, rowMajor bool) Extent {
	switch {
	case packing.IsPlaced():
		return measurePlaced(t, packing, rowMajor)
	case t.Shape == Array:
		return repeat(Measure(t.Elem, packing, rowMajor), max(t.Len.N, 1), packing)
	case t.Record != nil:
		return measureRecord(t.Record, packing, rowMajor)
	case t.Shape == Matrix && rowMajor:
		return repeat(measureVector(t.Kind, int(t.Cols), packing), int(t.Rows), packing)
	case t.Shape == Matrix:
		return repeat(measureVector(t.Kind, int(t.Rows), packing), int(t.Cols), packing)
	default:
		return measureVector(t.Kind, t.Components(), packing)
	}
}

func measureVector(k Kind, n int, packing Packing) Extent {
	scalar := k.Bits() / 8
	switch {
	case k == Sampler: // a bindless handle
		scalar = 8
	case scalar == 0:
		scalar = 4
	}
	e := Extent{Size: multiply(scalar, n), Align: scalar}
	if packing != ScalarPacking && n > 1 {
		e.Align *= min(RoundUp(n, 2), 4)
	}
	return e
}

func repeat(elem Extent, n int, packing Packing) Extent {
	align := elem.Align
	if packing == Std140 {
		align = max(align, vec4Alignment)
	}
	stride := RoundUp(elem.Size, align)
	size := multiply(stride, n)
	if packing == ScalarPacking { // the last element has no padding
		size += elem.Size - stride
	}
	return Extent{size, align, stride}
}

func measureRecord(r *Record, packing Packing, rowMajor bool) Extent {
	e := Extent{Align: 1}
	if packing == Std140 {
		e.Align = vec4Alignment
	}
	for i := range r.Fields {
		f := &r.Fields[i]
		member := Measure(f.Type, packing, f.IsRowMajor(rowMajor))
		e.Align = max(e.Align, member.Align)
		e.Size = min(RoundUp(e.Size, member.Align)+member.Size, saturated)
	}
	if packing != ScalarPacking {
		e.Size = RoundUp(e.Size, e.Align)
	}
	return e
}

// IsRowMajor returns the field's matrix order, given that of what holds it.
func (f *Field) IsRowMajor(inherited bool) bool {
	if order := f.Qual.Layout().Matrix; order != NoOrder {
		return order == RowMajor
	}
	return inherited
}

// RoundUp returns the least multiple of align, a power of two, that is not below n.
func RoundUp(n, align int) int { return (n + align - 1) &^ (align - 1) }

// Straddles reports whether a vector at this offset crosses a 16-byte boundary
// in a way that HLSL's packing and Vulkan's relaxed layout forbid.
func Straddles(size, offset int) bool {
	if size > vec4Alignment {
		return offset%vec4Alignment != 0
	}
	return offset/vec4Alignment != (offset+size-1)/vec4Alignment
}

// Stride is the distance between the blocks that adding 1 to a reference moves over.
func (r *Referent) Stride() int {
	l, end, size := r.Qual.Layout(), 0, 0
	for i := range r.Block.Record.Fields {
		f := &r.Block.Record.Fields[i]
		member := Measure(f.Type, l.Packing, f.IsRowMajor(l.Matrix == RowMajor))
		end = RoundUp(f.Qual.Layout().Offset.Or(end), max(member.Align, f.Qual.Layout().Align.Int())) + member.Size
		size = max(size, end)
	}
	return RoundUp(size, r.Alignment())
}

// Locations is the number of locations that a stage input or output takes. A
// dvec3 or dvec4 takes two, except as a vertex attribute. Per-view members lose
// their outer dimension.
func Locations(t *Type, vertexInput bool) int {
	switch {
	case t.Shape == Array:
		return multiply(max(t.Len.N, 1), Locations(t.Elem, vertexInput))
	case t.Record != nil:
		n := 0
		for i := range t.Record.Fields {
			member := t.Record.Fields[i].Type
			if t.Record.Fields[i].Qual.Has(PerView) && member.IsArray() {
				member = member.Elem
			}
			n = min(n+Locations(member, vertexInput), saturated)
		}
		return n
	case t.Shape == Matrix:
		return int(t.Cols) * Locations(t.Element(), vertexInput)
	case t.Kind.Bits() == 64 && t.Rows > 2 && !vertexInput:
		return 2
	default:
		return 1
	}
}

// UniformLocations is the number of locations that a uniform outside a block takes.
func UniformLocations(t *Type) int {
	n := 1
	if t.Record != nil {
		n = 0
		for i := range t.Record.Fields {
			n = min(n+UniformLocations(t.Record.Fields[i].Type), saturated)
		}
	}
	return multiply(n, t.Elements())
}

// MeasureXfb is the room that t takes in a transform feedback buffer. Align is
// the size of its widest scalar.
func MeasureXfb(t *Type) Extent {
	if t.Shape == Array {
		e := MeasureXfb(t.Elem)
		return Extent{Size: multiply(e.Size, t.Len.N), Align: e.Align}
	}
	if t.Record == nil {
		return measureVector(t.Kind, t.Components(), ScalarPacking)
	}
	e := Extent{Align: 1}
	for i := range t.Record.Fields {
		member := MeasureXfb(t.Record.Fields[i].Type)
		e.Align = max(e.Align, member.Align)
		e.Size = min(RoundUp(e.Size, member.Align)+member.Size, saturated)
	}
	e.Size = RoundUp(e.Size, e.Align)
	return e
}
