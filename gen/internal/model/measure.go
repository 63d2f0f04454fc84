package model

import (
	"github.com/go-shadergen/shadergen/reflect"
)

// A module gives offsets and strides, but not where a struct's tail padding
// ends. This file chooses that, so that a struct gets the same Go type wherever
// it stands. The choice is always cut to the room that the offsets leave.

// A packing is how far structs are rounded up.
type packing int

const (
	toScalars packing = iota
	toVectors
	toSixteen
)

func (s *Shader) packing(block *reflect.Type, r role) packing {
	switch {
	case r == uniformBlock && s.isHLSL(), block.Layout == reflect.Std140:
		return toSixteen
	case block.Layout == reflect.Scalar:
		return toScalars
	}
	return toVectors
}

type measureKey struct {
	t *reflect.Type
	packing
}

type measure struct {
	end     int // of the last member, with that member's own tail padding
	align   int // by the packing
	used    int // where the last scalar ends
	largest int // the size of the largest scalar, which is Go's alignment
}

func (m measure) size() int { return roundUp(m.end, m.align) }

func (b *builder) measure(t *reflect.Type, p packing) measure {
	switch t.Kind {
	case reflect.Struct:
		return b.measureStruct(t, p)
	case reflect.Array:
		m := b.measure(t.Elem, p)
		m.end, m.used = t.Size, max(t.Size-t.Stride+m.used, 0)
		return m
	case reflect.Vector, reflect.Matrix:
		scalar, length := max(t.Elem.Size, 1), max(t.Len, t.Rows)
		if t.RowMajor {
			length = t.Columns
		}
		m := measure{end: t.Size, used: t.Size, align: scalar, largest: scalar}
		if t.Kind == reflect.Matrix {
			m.used += length*scalar - t.Stride
		}
		if p != toScalars {
			m.align *= min(max(length+length%2, 1), 4)
		}
		return m
	}
	return measure{end: t.Size, used: t.Size, align: max(t.Size, 1), largest: max(t.Size, 1)}
}

func (b *builder) measureStruct(t *reflect.Type, p packing) measure {
	m, ok := b.measures[measureKey{t, p}]
	if ok {
		return m
	}
	m = measure{align: 1, largest: 1}
	if p == toSixteen {
		m.align = 16
	}
	for _, member := range t.Members {
		inner := b.measure(member.Type, p)
		if member.Type.Kind == reflect.Struct {
			inner.end = inner.size()
		}
		m.end, m.used = max(m.end, member.Offset+inner.end), max(m.used, member.Offset+inner.used)
		m.align, m.largest = max(m.align, inner.align), max(m.largest, inner.largest)
	}
	b.measures[measureKey{t, p}] = m
	return m
}

// blockSize returns the size of a block's Go type. For a block that ends in a
// runtime array, that is the offset of the array.
func (b *builder) blockSize(s *Shader, t *reflect.Type, r role) int {
	if tail := t.RuntimeArray(); tail != nil {
		return tail.Offset
	}
	m := b.measure(t, s.packing(t, r))
	if r == pushBlock { // push constant space is scarce
		return roundUp(m.end, max(m.largest, 4))
	}
	return m.size()
}
