package validate

// This file checks offsets and strides by the scalar rules of Vulkan's "Offset and Stride Assignment", the laxest.

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A placed member has what its decorations say.
type placed struct {
	typ                  inst
	offset, matrixStride uint64
	rowMajor             bool
}

func (c *checker) placedMembers(t inst) []placed {
	members := make([]placed, len(t.Operands))
	for i := range members {
		members[i].typ = c.def(t.Operands[i])
	}
	for d := range c.decorations(t.Result) {
		switch {
		case int64(d.member) >= int64(len(members)):
		case d.kind == spirv.DecorationOffset:
			members[d.member].offset = uint64(d.value)
		case d.kind == spirv.DecorationMatrixStride:
			members[d.member].matrixStride = uint64(d.value)
		case d.kind == spirv.DecorationRowMajor:
			members[d.member].rowMajor = true
		}
	}
	slices.SortStableFunc(members, func(a, b placed) int { return cmp.Compare(a.offset, b.offset) })
	return members
}

// hasOutgrownArray is a quick test for an array that reaches the member after it,
// as one may whose length came from its uses. Decorations come last to first.
func (c *checker) hasOutgrownArray(t inst) bool {
	next := uint64(0)
	for d := range c.decorations(t.Result) {
		if d.kind != spirv.DecorationOffset {
			continue
		}
		if member, offset := c.part(t, d.member), uint64(d.value); member.Op == spirv.OpTypeArray && offset < next {
			if stride, _ := c.lookUp(member.Result, whole, spirv.DecorationArrayStride); offset+uint64(c.count(member))*uint64(stride) >= next+uint64(stride) && stride != 0 {
				return true
			}
		}
		next = uint64(d.value)
	}
	return false
}

func (c *checker) checkLayout(t inst) {
	end := uint64(0)
	for _, m := range c.placedMembers(t) {
		size, align := c.measure(m)
		switch {
		case m.offset < end:
			c.fail("the member of %v at offset %d overlaps the one before it, which ends at %d", c.named(t.Result), m.offset, end)
		case m.offset%align != 0:
			c.fail("the member of %v at offset %d must lie at a multiple of %d", c.named(t.Result), m.offset, align)
		}
		for end = m.offset + size; m.typ.isArray(); {
			stride, ok := c.lookUp(m.typ.Result, whole, spirv.DecorationArrayStride)
			m.typ = c.element(m.typ)
			if size, _ := c.measure(m); ok && (uint64(stride) < size || uint64(stride)%align != 0) {
				c.fail("the elements of an array in %v take %d bytes, but lie %d apart: check the offsets of their members", c.named(t.Result), size, stride)
			}
		}
	}
}

// measure returns the bytes up to the end of m's last number, and its largest number's.
func (c *checker) measure(m placed) (size, align uint64) {
	t, count := m.typ, uint64(c.count(m.typ))
	switch t.Op {
	case spirv.OpTypeStruct:
		align = 1
		for _, member := range c.placedMembers(t) {
			s, a := c.measure(member)
			size, align = max(size, member.offset+s), max(align, a)
		}
		return size, align
	case spirv.OpTypeArray, spirv.OpTypeRuntimeArray:
		stride, _ := c.lookUp(t.Result, whole, spirv.DecorationArrayStride)
		m.typ = c.element(t)
		if size, align = c.measure(m); count == 0 {
			return 0, align
		}
		return (count-1)*uint64(stride) + size, align
	case spirv.OpTypePointer:
		return 8, 8
	}
	align = max(uint64(c.scalar(t).arg(0)/8), 1)
	if t.Op != spirv.OpTypeMatrix {
		return count * align, align
	}
	rows := uint64(c.count(c.element(t)))
	if m.rowMajor {
		count, rows = rows, count
	}
	return (count-1)*m.matrixStride + rows*align, align
}
