package codegen

import (
	"math/bits"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An internTable is a hash table of the types and constants, by their words.
type internTable struct {
	entries []internEntry // a power of two of them
	spare   []internEntry // holds the entries while they grow
	count   int
}

// An internEntry keeps its hash, so that passing over it or moving it reads no other memory.
type internEntry struct {
	hash uint32
	id   id // 0 if the entry is free
}

const firstTableSize = 128

// intern is declare for an instruction that the module holds only once.
func (m *module) intern(op spirv.Op, typ id, operands ...uint32) id {
	entry := m.find(op, typ, operands)
	if entry.id != 0 {
		return entry.id
	}
	result := m.declare(op, typ, operands...)
	m.interned.fill(entry, result)
	return result
}

// find returns the entry of an instruction, or the free one for it.
func (m *module) find(op spirv.Op, typ id, operands []uint32) *internEntry {
	const multiplier = 0x9e3779b97f4a7c15
	mixed := (uint64(op)<<32 | uint64(typ)) * multiplier
	for _, w := range operands {
		mixed = (bits.RotateLeft64(mixed, 23) ^ uint64(w)) * multiplier
	}
	hash := uint32(mixed >> 32)
	for i := m.interned.home(hash); ; i++ {
		e := m.interned.at(i)
		if e.id == 0 {
			e.hash = hash
			return e
		}
		if e.hash == hash && m.opOf(e.id) == op && m.typeOf(e.id) == typ && slices.Equal(m.operands(e.id), operands) {
			return e
		}
	}
}

// home uses the high bits of a hash, so that growing moves the entries in order.
func (t *internTable) home(hash uint32) int { return int(uint64(hash) * uint64(len(t.entries)) >> 32) }

func (t *internTable) at(i int) *internEntry { return &t.entries[i&(len(t.entries)-1)] }

// fill takes a free entry, which is not valid afterwards.
func (t *internTable) fill(entry *internEntry, x id) {
	entry.id = x
	if t.count++; 2*t.count < len(t.entries) {
		return
	}
	t.spare = append(t.spare[:0], t.entries...)
	t.entries = append(t.entries[:0], make([]internEntry, 2*len(t.entries))...)
	for _, e := range t.spare {
		if e.id != 0 {
			i := t.home(e.hash)
			for t.at(i).id != 0 {
				i++
			}
			*t.at(i) = e
		}
	}
}
