package model

import (
	"fmt"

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

// maxShared bounds the work of a digest. A struct that reaches more structs than
// this gets a digest of its own, and so is not shared between shaders.
const maxShared = 256

// layoutDigest stands for a struct and all that it reaches: names, offsets and types.
func (s *Shader) layoutDigest(root *reflect.Type) string {
	if d, ok := s.digests[root]; ok {
		return d
	}
	var text []byte
	structs, numbers := []*reflect.Type{root}, map[*reflect.Type]int{root: 0}
	for i := 0; i < len(structs); i++ {
		if i == maxShared {
			text = fmt.Appendln(text, s.Embed, len(s.digests))
			break
		}
		facts := s.structFacts(structs[i])
		text = fmt.Appendln(text, s.goName(facts.Declaration, structs[i].Name))
		for j, m := range structs[i].Members {
			text = fmt.Appendln(text, s.goName(facts.members[j], m.Name), m.Offset, facts.members[j].Boolean)
			var inner *reflect.Type
			if text, inner = s.appendShape(text, m.Type); inner == nil {
				continue
			}
			if _, ok := numbers[inner]; !ok {
				numbers[inner], structs = len(structs), append(structs, inner)
			}
			text = fmt.Appendln(text, numbers[inner])
		}
	}
	s.digests[root] = digest(string(text))
	return s.digests[root]
}

// appendShape describes t up to the struct that it holds or points to, and returns that.
func (s *Shader) appendShape(text []byte, t *reflect.Type) (_ []byte, inner *reflect.Type) {
	for pointers := 0; t != nil && pointers < 2; t = t.Elem {
		switch t.Kind {
		case reflect.Struct:
			return text, t
		case reflect.Pointer:
			pointers++
		case reflect.Matrix:
			text = fmt.Append(text, s.grid(t))
		}
		text = fmt.Appendln(text, t.Kind, t.Width, t.Encoding, t.Len, t.Spec != nil, t.Stride)
	}
	return text, nil
}
