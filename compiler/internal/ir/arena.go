package ir

// This file lends each module the emptied memory of an earlier one.

import (
	"sync"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A slab hands out zeroed elements from chunks that it keeps.
type slab[T any] struct {
	chunks [][]T // those in use are as long as their used part
	at     int
}

const chunkLength = 256

func (s *slab[T]) take(n int) []T {
	if n > chunkLength {
		return make([]T, n)
	}
	for s.at < len(s.chunks) && len(s.chunks[s.at])+n > cap(s.chunks[s.at]) {
		s.at++
	}
	if s.at == len(s.chunks) {
		s.chunks = append(s.chunks, make([]T, 0, chunkLength))
	}
	chunk := s.chunks[s.at]
	end := len(chunk) + n
	s.chunks[s.at] = chunk[:end]
	return chunk[len(chunk):end:end]
}

func (s *slab[T]) clone(elements []T) []T {
	c := s.take(len(elements))
	copy(c, elements)
	return c
}

func (s *slab[T]) reset() {
	for i, chunk := range s.chunks {
		clear(chunk)
		s.chunks[i] = chunk[:0]
	}
	s.at = 0
}

type arena struct {
	insts    slab[Inst]
	blocks   slab[Block]
	lists    slab[*Inst]
	notes    slab[spirv.Instruction]
	operands slab[uint32]

	unattached []spirv.Instruction // the notes that Parse has read
	code       []*Inst             // of the block that it is reading
	input      []uint32
	output     [3][]uint32 // the sections that Words fills
	slots      []slot      // by id
	known      []*Inst     // a hash table of types and constants
	filled     int         // of that table
	uses       []use
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

// Release gives the module's memory to a later one. Only what [Module.Words] returned outlives it.
func (m *Module) Release() {
	a := m.arena
	m.arena = arena{}
	a.insts.reset()
	a.blocks.reset()
	a.lists.reset()
	a.notes.reset()
	a.operands.reset()
	a.uses, a.unattached, a.code, a.filled = a.uses[:0], a.unattached[:0], a.code[:0], 0
	arenas.Put(&a)
}
