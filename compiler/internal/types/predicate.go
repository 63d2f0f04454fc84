package types

import (
	"math"
	"slices"
)

// IsScalar reports whether t is one value: not a vector, matrix, array, struct or block.
func (t *Type) IsScalar() bool { return t.Shape == Single && t.Record == nil }

func (t *Type) IsVector() bool  { return t.Shape == Vector }
func (t *Type) IsMatrix() bool  { return t.Shape == Matrix }
func (t *Type) IsArray() bool   { return t.Shape == Array }
func (t *Type) IsInvalid() bool { return t.Kind == Invalid }

// IsRecord reports whether t is a struct or block, and not an array of them.
func (t *Type) IsRecord() bool { return t.Shape == Single && t.Record != nil }

// IsReference reports whether t is a buffer reference, and not an array of them.
func (t *Type) IsReference() bool { return t.Shape == Single && t.Kind == Reference }

// IsScalarOrVector reports whether t is a scalar or vector of a basic kind.
func (t *Type) IsScalarOrVector() bool { return t.Shape <= Vector && t.Kind.IsBasic() }

// IsScalarOrVector1 reports whether t is a scalar or a vector of one component.
func (t *Type) IsScalarOrVector1() bool { return t.IsScalar() || t.Shape == Vector && t.Rows == 1 }

// IsBasic reports whether t is a scalar, vector or matrix of a basic kind.
func (t *Type) IsBasic() bool { return t.Shape <= Matrix && t.Kind.IsBasic() }

// IsOrdinary reports whether t is basic, or an array of such, and has 32 bits or more. Few rules concern those.
func (t *Type) IsOrdinary() bool { return t.Base().IsBasic() && t.Kind.Bits() >= 32 }

// IsCoopMatrix reports whether t is a cooperative matrix of either extension.
func (t *Type) IsCoopMatrix() bool { return t.Shape == CoopMatrix || t.Shape == CoopMatrixNV }

// IsWideVector reports whether t is a vector whose length is a type parameter.
func (t *Type) IsWideVector() bool { return t.Shape == CoopVector || t.Shape == LongVector }

// IsUnsized reports whether t is an array whose outer length is not known.
func (t *Type) IsUnsized() bool { return t.Shape == Array && t.Len.N == 0 }

// IsSized reports whether t is an array whose outer length is known.
func (t *Type) IsSized() bool { return t.Shape == Array && t.Len.N != 0 }

// IsOpaque reports whether t, or its elements, are handles rather than data.
func (t *Type) IsOpaque() bool { return t.Kind.IsOpaque() || t.Base().Shape == Tensor }

// IsBufferType reports whether t, or its elements, are descriptors of blocks in a heap.
func (t *Type) IsBufferType() bool {
	return t.Referent != nil && t.Referent.Qual.Layout().Has(BufferType)
}

// IsDescriptor reports whether only the driver knows the size of t, or of its elements.
func (t *Type) IsDescriptor() bool { return t.IsOpaque() || t.IsBufferType() }

// Rank is the number of array dimensions.
func (t *Type) Rank() int {
	n := 0
	for ; t.Shape == Array; t = t.Elem {
		n++
	}
	return n
}

// Contains reports whether match holds for t or for any element or member
// within it. It does not follow buffer references.
func (t *Type) Contains(match func(*Type) bool) bool {
	switch {
	case match(t):
		return true
	case t.Shape == Array:
		return t.Elem.Contains(match)
	case t.Record != nil:
		for i := range t.Record.Fields {
			if t.Record.Fields[i].Type.Contains(match) {
				return true
			}
		}
	}
	return false
}

// ContainsKind reports whether t or any member within it is of kind k.
func (t *Type) ContainsKind(k Kind) bool {
	return t.Kind == k || t.Record != nil && t.Contains(func(u *Type) bool { return u.Kind == k })
}

func (t *Type) ContainsOpaque() bool  { return t.Contains((*Type).IsOpaque) }
func (t *Type) ContainsArray() bool   { return t.Contains((*Type).IsArray) }
func (t *Type) ContainsUnsized() bool { return !t.IsBasic() && t.Contains((*Type).IsUnsized) }

// ContainsSpecLength reports whether a specialization constant sizes any array within t.
func (t *Type) ContainsSpecLength() bool {
	return !t.IsBasic() && t.Contains(func(u *Type) bool { return u.Len.Spec != nil })
}

// HasSpecParameter reports whether a specialization constant gives one of t's parameters.
func (t *Type) HasSpecParameter() bool {
	return slices.ContainsFunc(t.Params, func(p Length) bool { return p.Spec != nil })
}

// Components is the number of scalars in t. It saturates instead of overflowing.
func (t *Type) Components() int {
	switch t.Shape {
	case Vector:
		return int(t.Rows)
	case Matrix:
		return int(t.Rows) * int(t.Cols)
	case Array:
		return multiply(t.Len.N, t.Elem.Components())
	case CoopVector, LongVector:
		return max(t.Params[0].N, 1) // a specialized length may default to 0
	}
	if t.Record == nil {
		return 1
	}
	n := 0
	for i := range t.Record.Fields {
		n = min(n+t.Record.Fields[i].Type.Components(), saturated)
	}
	return n
}

// Elements is the number of base elements in an array of any rank, and 1 for
// any other type. An unsized dimension counts as 1.
func (t *Type) Elements() int {
	n := 1
	for ; t.Shape == Array; t = t.Elem {
		n = multiply(n, max(t.Len.N, 1))
	}
	return n
}

// saturated caps sizes so that sums of them cannot overflow.
const saturated = math.MaxInt >> 2

func multiply(a, b int) int {
	if uint(a|b) > math.MaxInt16>>1 && a != 0 && b > saturated/a { // small factors need no division
		return saturated
	}
	return a * b
}
