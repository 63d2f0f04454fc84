package types

// This file has the packings of DXC's manual of its SPIR-V mapping, and Direct3D's rules for constant buffers.

// IsPlaced reports whether [Place] gives the offsets of this packing.
func (p Packing) IsPlaced() bool { return p >= Relaxed140 }

// Place returns the first offset that suits a member from the given one on, and the room that it takes.
func Place(f *Field, packing Packing, rowMajor bool, offset int) (int, Extent) {
	e := measurePlaced(f.Type, packing, rowMajor)
	offset = f.Qual.Layout().Offset.Or(offset)
	switch {
	case f.Type.IsVector() && packing != NaturalPacking:
		if offset = RoundUp(offset, f.Type.Kind.Bits()/8); Straddles(e.Size, offset) {
			offset = RoundUp(offset, vec4Alignment)
		}
	case packing == Relaxed430 && e.Align < vec4Alignment && f.Type.Record != nil && hasLooseVector(f.Type.Record, rowMajor):
		offset = RoundUp(offset, vec4Alignment) // anywhere else that vector would straddle, which Vulkan forbids
	default:
		offset = RoundUp(offset, e.Align)
	}
	return offset, e
}

// hasLooseVector reports whether a struct itself has a vector off its own alignment.
func hasLooseVector(r *Record, rowMajor bool) bool {
	end := 0
	for i := range r.Fields {
		f := &r.Fields[i]
		if f.Type.Record != nil {
			return false
		}
		offset, e := Place(f, Relaxed430, f.IsRowMajor(rowMajor), end)
		if offset%e.Align != 0 {
			return true
		}
		end = offset + e.Size
	}
	return false
}

func measurePlaced(t *Type, packing Packing, rowMajor bool) Extent {
	vectors := [...]Packing{Relaxed140: Std140, Relaxed430: Std430, RegisterPacking: ScalarPacking, NaturalPacking: ScalarPacking}[packing]
	switch {
	case t.Shape == Array:
		return repeatPlaced(measurePlaced(t.Elem, packing, rowMajor), max(t.Len.N, 1), packing)
	case t.Record != nil:
		return measurePlacedRecord(t.Record, packing, rowMajor)
	case t.Shape == Matrix && rowMajor:
		return repeatPlaced(measureVector(t.Kind, int(t.Cols), vectors), int(t.Rows), packing)
	case t.Shape == Matrix:
		return repeatPlaced(measureVector(t.Kind, int(t.Rows), vectors), int(t.Cols), packing)
	}
	return measureVector(t.Kind, t.Components(), vectors)
}

func repeatPlaced(elem Extent, n int, packing Packing) Extent {
	if packing == Relaxed430 || packing == NaturalPacking {
		return repeat(elem, n, Std430)
	}
	e := repeat(elem, n, Std140)
	if packing == RegisterPacking { // the next member may use the rest of the last register
		e.Size -= e.Stride - elem.Size
	}
	return e
}

func measurePlacedRecord(r *Record, packing Packing, rowMajor bool) Extent {
	e, end := Extent{Align: 1}, 0
	if packing == Relaxed140 || packing == RegisterPacking {
		e.Align = vec4Alignment
	}
	for i := range r.Fields {
		f := &r.Fields[i]
		offset, member := Place(f, packing, f.IsRowMajor(rowMajor), end)
		end = min(offset+member.Size, saturated)
		e.Align, e.Size = max(e.Align, member.Align), max(e.Size, end)
	}
	if packing != RegisterPacking {
		e.Size = RoundUp(e.Size, e.Align)
	}
	return e
}
