package opt

// This file finds members of a buffer that share bytes.

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A span is where a member of a struct lies, with its matrices' layout.
type span struct {
	start, end   uint64
	matrixStride uint64
	rowMajor     bool
}

// hasOverlap reports whether t is a struct with two members that share bytes.
func (m *module) hasOverlap(t *inst) bool {
	if t.Op != spirv.OpTypeStruct || !slices.ContainsFunc(t.Notes, isOffset) {
		return false
	}
	spans := m.spans(t)
	slices.SortFunc(spans, func(a, b span) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end)) })
	for i := 1; i < len(spans); i++ {
		if spans[i].start < spans[i-1].end {
			return true
		}
	}
	return false
}

func (m *module) spans(t *inst) []span {
	spans := make([]span, len(t.Operands))
	for _, note := range t.Notes {
		if note.Op != spirv.OpMemberDecorate {
			continue
		}
		switch s := &spans[note.Operands[1]]; spirv.Decoration(note.Operands[2]) {
		case spirv.DecorationOffset:
			s.start = uint64(note.Operands[3])
		case spirv.DecorationMatrixStride:
			s.matrixStride = uint64(note.Operands[3])
		case spirv.DecorationRowMajor:
			s.rowMajor = true
		}
	}
	for i, member := range t.Operands {
		spans[i].end = spans[i].start + m.extent(member, spans[i])
	}
	return spans
}

// extent returns the bytes from the start of a member of type t to the end of its last scalar.
func (m *module) extent(t id, layout span) (size uint64) {
	element, n := m.ElementType(t, 0), uint64(max(m.Length(t), 1))
	switch def := m.Def(t); def.Op {
	case spirv.OpTypeVector:
		return n * m.extent(element, layout)
	case spirv.OpTypeMatrix:
		components := uint64(m.Length(element))
		if layout.rowMajor {
			n, components = components, n
		}
		return (n-1)*layout.matrixStride + components*m.extent(m.ElementType(element, 0), layout)
	case spirv.OpTypeArray, spirv.OpTypeRuntimeArray:
		if stride, ok := m.Decoration(t, spirv.DecorationArrayStride); ok {
			size = (n - 1) * uint64(stride[0])
		}
		return size + m.extent(element, layout)
	case spirv.OpTypeStruct:
		for _, s := range m.spans(def) {
			size = max(size, s.end)
		}
		return size
	}
	return uint64(m.Width(t) / 8)
}
