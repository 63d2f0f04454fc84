package codegen

import (
	"cmp"
	"math/bits"

	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An access through a buffer reference states its alignment. Alignments are
// gathered by OR, so that the lowest bit set is the one that holds.

func lowestBit(x uint32) uint32 { return x & -x }

// offsetBits returns the offsets and strides that an access passes, and the
// same with constant indices taken into account. t is the type that it ends at.
func (g *generator) offsetBits(a *access) (strides, exact uint32, t id) {
	t = g.elemType(g.typeOf(a.base))
	for _, index := range g.indicesOf(a) {
		d, times := g.ids[t], uint32(1)
		if g.opOf(index) == spirv.OpConstant {
			times = g.constWord(index)
		}
		switch {
		case d.op == spirv.OpTypeStruct && d.extra != 0:
			offset := g.memberOffsets[d.extra-1+times]
			strides, exact = strides|offset, exact|offset
		case d.op == spirv.OpTypeArray, d.op == spirv.OpTypeRuntimeArray:
			strides, exact = strides|d.extra, exact|d.extra*times
		case g.isVector(t):
			exact |= g.scalarSize(t) * times
		}
		t = g.indexedType(t, []id{index})
	}
	return strides, exact, t
}

// scalarSize returns the size of the widest scalar in t.
func (g *generator) scalarSize(t id) uint32 {
	size := 1
	for kinds := g.kindsIn(t); kinds != 0; kinds &= kinds - 1 {
		size = max(size, types.Kind(bits.TrailingZeros32(uint32(kinds))).Bits()/8)
	}
	return uint32(size)
}

// certainAlignment returns all that is known of an access's address.
func (g *generator) certainAlignment(a *access) uint32 {
	_, exact, _ := g.offsetBits(a)
	return lowestBit(a.alignment | exact)
}

// alignmentOf returns the alignment that a load or store states.
func (g *generator) alignmentOf(a *access) uint32 {
	strides, exact, t := g.offsetBits(a)
	switch {
	case g.isBufferPointer(t):
		return 8
	case a.byOffsets:
		return min(cmp.Or(lowestBit(strides), g.scalarSize(t)), lowestBit(a.alignment|exact))
	case a.inVector:
		strides |= g.scalarSize(t)
	}
	return lowestBit(a.alignment | strides)
}
