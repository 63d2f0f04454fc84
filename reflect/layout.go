package reflect

import (
	"cmp"
	"math/bits"
	"slices"
)

// Layout names the rules that a block's offsets and strides follow. A module
// holds only the numbers, so the name is inferred. Where several fit, it is
// Std140 for a uniform buffer and Std430 for any other block.
type Layout string

// The layouts.
const (
	Std140 Layout = "std140"
	Std430 Layout = "std430"
	Scalar Layout = "scalar"
	// Relaxed is std140 or std430 with vectors aligned only to their scalars, as
	// HLSL packs them.
	Relaxed Layout = "relaxed"
	Custom  Layout = "custom"

	// relaxedStd140 is what Relaxed means in a uniform buffer.
	relaxedStd140 Layout = "relaxed std140"
)

// A fit says how a type's numbers compare with a layout's rules.
type fit struct {
	align   int
	size    int  // the bytes that the rules give the type
	exact   bool // the rules give these very numbers
	allowed bool // the numbers are aligned as the rules ask

	// straddles has bit n set if a vector would improperly straddle 16 bytes were the
	// type n bytes past a multiple of 16. Only relaxed layouts set it.
	straddles uint16
	sizes     int // of its scalars, as a set of bits
}

// valid reports whether Vulkan allows the type as a whole buffer.
func (f fit) valid() bool { return f.allowed && f.straddles&1 == 0 }

// at returns straddles for the type that holds this one at an offset.
func (f fit) at(offset int) uint16 { return bits.RotateLeft16(f.straddles, -offset) }

type fitKey struct {
	t      *Type
	layout Layout
}

// layoutNamer infers layouts. It remembers structs, which may be nested many times over.
type layoutNamer map[fitKey]fit

// name sets the Layout of a block and of the structs inside it.
// With preferRelaxed, a block that is both relaxed and scalar is the first, which asks less of a device.
func (n layoutNamer) name(block *Type, uniform, preferRelaxed bool) {
	if block.Layout == "" {
		setLayout(block, n.infer(block, uniform, preferRelaxed))
	}
}

func setLayout(t *Type, layout Layout) {
	if t = t.Base(); t.Kind == Struct && t.Layout == "" {
		t.Layout = layout
		for _, m := range t.Members {
			setLayout(m.Type, layout)
		}
	}
}

func (n layoutNamer) infer(block *Type, uniform, preferRelaxed bool) Layout {
	own, other, relaxed := Std430, Std140, Relaxed
	if uniform {
		own, other, relaxed = Std140, Std430, relaxedStd140
	}
	fits := func(layout Layout) fit { return n.fit(block, layout) }
	switch {
	case fits(own).exact:
		return own
	case fits(other).exact:
		return other
	case fits(Scalar).exact && (!preferRelaxed || !fits(relaxed).valid()):
		return Scalar
	case fits(own).allowed:
		return own
	case fits(other).allowed:
		return other
	case fits(relaxed).valid():
		return Relaxed
	case fits(Scalar).allowed:
		return Scalar
	default:
		return Custom
	}
}

// roundsToVec4 reports whether arrays and structs are aligned to 16 bytes.
func (l Layout) roundsToVec4() bool { return l == Std140 || l == relaxedStd140 }

func (l Layout) isRelaxed() bool { return l == Relaxed || l == relaxedStd140 }

func (n layoutNamer) fit(t *Type, layout Layout) fit {
	switch t.Kind {
	case Vector:
		return vectorFit(t.Elem, t.Len, layout)
	case Matrix:
		count, length := t.vectors()
		return arrayFit(vectorFit(t.Elem, length, layout), count, t.Stride, layout)
	case Array:
		return arrayFit(n.fit(t.Elem, layout), t.Len, t.Stride, layout)
	case Struct:
		f, ok := n[fitKey{t, layout}]
		if !ok {
			f = n.structFit(t, layout)
			n[fitKey{t, layout}] = f
		}
		return f
	}
	return fit{align: max(t.Size, 1), size: t.Size, exact: true, allowed: true, sizes: t.Size}
}

// vectors returns how many vectors a matrix is stored as, and their length.
func (t *Type) vectors() (count, length int) {
	if t.RowMajor {
		return t.Rows, t.Columns
	}
	return t.Columns, t.Rows
}

func vectorFit(scalar *Type, length int, layout Layout) fit {
	f := fit{align: scalar.Size, size: scalar.Size * length, exact: true, allowed: true, sizes: scalar.Size}
	if layout.isRelaxed() {
		f.straddles = 0xffff << max(17-f.size, 1)
	}
	if layout != Scalar {
		f.align *= min(length+length%2, 4)
	}
	return f
}

func arrayFit(elem fit, length, stride int, layout Layout) fit {
	f := elem
	if layout.roundsToVec4() {
		f.align = roundUp(f.align, 16)
	}
	f.exact = elem.exact && stride == roundUp(elem.size, f.align)
	f.allowed = elem.allowed && stride%f.align == 0
	f.size = length * stride
	for i := range min(cmp.Or(length, 16), 16) {
		f.straddles |= elem.at(i * stride)
	}
	if layout == Scalar && length > 0 {
		f.size += elem.size - stride
	}
	return f
}

func (n layoutNamer) structFit(t *Type, layout Layout) fit {
	f := fit{align: 1, exact: true, allowed: true}
	if layout.roundsToVec4() {
		f.align = 16
	}
	for _, m := range t.membersByOffset() {
		mf := n.fit(m.Type, layout)
		aligned := m.Offset%mf.align == 0
		if layout.isRelaxed() && m.Type.Kind == Vector {
			aligned = m.Offset%m.Type.Elem.Size == 0
		}
		f.straddles, f.sizes = f.straddles|mf.at(m.Offset), f.sizes|mf.sizes
		f.exact = f.exact && mf.exact && m.Offset == roundUp(f.size, mf.align)
		f.allowed = f.allowed && mf.allowed && aligned && m.Offset >= f.size
		f.align, f.size = max(f.align, mf.align), m.Offset+mf.size
	}
	if layout != Scalar {
		f.size = roundUp(f.size, f.align)
	}
	return f
}

// membersByOffset returns a list that is only to be read.
func (t *Type) membersByOffset() []Member {
	byOffset := func(a, b Member) int { return cmp.Compare(a.Offset, b.Offset) }
	if slices.IsSortedFunc(t.Members, byOffset) {
		return t.Members
	}
	return slices.SortedStableFunc(slices.Values(t.Members), byOffset)
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
