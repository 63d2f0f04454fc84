package known

// This file holds types and their values.

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A kind is a scalar type.
type kind struct {
	name, vector string
	bits         uint // of an integer
	signed       bool
	// A float is a multiple of step, and at most limit. Together they leave the sums of a product exact.
	step, limit float64
}

var (
	boolKind  = &kind{name: "bool", vector: "bvec"}
	intKind   = &kind{name: "int", vector: "ivec", bits: 32, signed: true}
	uintKind  = &kind{name: "uint", vector: "uvec", bits: 32}
	floatKind = &kind{name: "float", vector: "vec", step: 0x1p-8, limit: 0x1p14}

	allKinds = []*kind{
		boolKind, intKind, uintKind, floatKind,
		{name: "int8_t", vector: "i8vec", bits: 8, signed: true}, {name: "uint8_t", vector: "u8vec", bits: 8},
		{name: "int16_t", vector: "i16vec", bits: 16, signed: true}, {name: "uint16_t", vector: "u16vec", bits: 16},
		{name: "int64_t", vector: "i64vec", bits: 64, signed: true}, {name: "uint64_t", vector: "u64vec", bits: 64},
		{name: "float16_t", vector: "f16vec", step: 0x1p-3, limit: 0x1p8}, {name: "double", vector: "dvec", step: 0x1p-16, limit: 0x1p20},
	}
)

func (k *kind) isFloat() bool   { return k.step != 0 }
func (k *kind) isInteger() bool { return k.bits != 0 }

// A scalar is a float in f, or else an integer or a bool in n, extended by its sign if it has one.
type scalar struct {
	n int64
	f float64
}

// A value lists the scalars of any type in order, a matrix by columns.
type value []scalar

// wrap keeps the low bits of an integer, which is what GLSL's overflow does.
func (k *kind) wrap(n int64) scalar {
	spare := 64 - k.bits
	if k.signed {
		return scalar{n: n << spare >> spare}
	}
	return scalar{n: int64(uint64(n) << spare >> spare)}
}

func truth(holds bool) scalar {
	if holds {
		return scalar{n: 1}
	}
	return scalar{}
}

// exact spoils the program unless a device must give just f.
func (g *generator) exact(k *kind, f float64) scalar {
	if math.Abs(f) > k.limit || math.Mod(f, k.step) != 0 {
		g.spoiled = true
		return scalar{}
	}
	return scalar{f: f}
}

func (k *kind) less(a, b scalar) bool {
	switch {
	case k.isFloat():
		return a.f < b.f
	case k.signed:
		return a.n < b.n
	}
	return uint64(a.n) < uint64(b.n)
}

// A typ is a scalar, a struct, or else n elements: the components of a vector, the columns of a matrix or those of an array.
type typ struct {
	name    string
	kind    *kind // of a scalar, a vector or a matrix
	element *typ
	n       int
	members []*typ
}

func scalarOf(k *kind) *typ { return &typ{name: k.name, kind: k} }

func vectorOf(k *kind, n int) *typ {
	if n <= 1 {
		return scalarOf(k)
	}
	return &typ{name: fmt.Sprint(k.vector, n), kind: k, element: scalarOf(k), n: n}
}

func matrixOf(columns, rows int) *typ {
	return &typ{name: fmt.Sprintf("mat%dx%d", columns, rows), kind: floatKind, element: vectorOf(floatKind, rows), n: columns}
}

func arrayOf(element *typ, n int) *typ {
	base, inner, isArray := strings.Cut(element.name, "[")
	if isArray {
		inner = "[" + inner
	}
	return &typ{name: fmt.Sprintf("%s[%d]%s", base, n, inner), element: element, n: n}
}

func (t *typ) isMatrix() bool { return t.kind != nil && t.n > 0 && t.element.n > 0 }
func (t *typ) isVector() bool { return t.kind != nil && t.n > 0 && t.element.n == 0 }

// isPlain reports whether t is a scalar or a vector.
func (t *typ) isPlain() bool { return t.kind != nil && !t.isMatrix() }

// parts returns the types of the elements or the members.
func (t *typ) parts() []*typ {
	if t.element != nil {
		return slices.Repeat([]*typ{t.element}, t.n)
	}
	return t.members
}

func (t *typ) size() (n int) {
	for _, part := range t.parts() {
		n += part.size()
	}
	return max(n, 1)
}

func (t *typ) holdsMatrix() bool {
	return t.isMatrix() || slices.ContainsFunc(t.parts(), (*typ).holdsMatrix)
}

// holds reports whether a part of t, or a swizzle of one, has type want.
func (t *typ) holds(want *typ) bool {
	return t.name == want.name || t.isVector() && want.isVector() && t.kind == want.kind && want.n <= t.n ||
		slices.ContainsFunc(t.parts(), func(part *typ) bool { return part.holds(want) })
}

func (g *generator) plainType() *typ { return vectorOf(pick(g, g.kinds...), pick(g, 1, 1, 1, 2, 3, 4)) }

// maxScalars keeps values, and so the driver's work, small.
const maxScalars = 18

func (g *generator) anyType() *typ {
	switch n := g.IntN(12); {
	case n == 0:
		return matrixOf(2+g.IntN(2), 2+g.IntN(2))
	case n <= 2 && len(g.structs) > 0:
		return pick(g, g.structs...)
	case n <= 4:
		if t := arrayOf(g.anyType(), pick(g, 1, 2, 2, 3, 3, 4, 17)); t.size() <= maxScalars {
			return t
		}
	}
	return g.plainType()
}

// number favors the values at which identities and overflow begin.
func (g *generator) number(k *kind) scalar {
	switch {
	case k == boolKind:
		return truth(g.oneIn(2))
	case k.isFloat():
		return scalar{f: pick(g, 0, 1, 1, -1, 2, 0.5, -1.5, 3, 4, -2)}
	case g.oneIn(5):
		return k.wrap(pick(g, int64(g.Uint64()), 1<<(k.bits-1), 1<<(k.bits-1)-1))
	}
	return k.wrap(pick(g, 0, 1, -1, 2, g.Int64N(8), g.Int64N(64)-32))
}

func (k *kind) format(s scalar) string {
	switch {
	case k == boolKind:
		return fmt.Sprint(s.n != 0)
	case k == floatKind:
		return fmt.Sprintf("(%.2f)", s.f)
	case k.isFloat():
		return fmt.Sprintf("%s(%.2f)", k.name, s.f)
	case k.bits == 64:
		return fmt.Sprintf("%s(%#xul)", k.name, uint64(s.n))
	case k == uintKind:
		return fmt.Sprintf("%du", s.n)
	case k == intKind && s.n >= 0:
		return fmt.Sprint(s.n)
	case k == intKind && s.n == math.MinInt32:
		return "int(0x80000000u)"
	}
	return fmt.Sprintf("%s(%d)", k.name, s.n)
}
