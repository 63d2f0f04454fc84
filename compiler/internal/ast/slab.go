package ast

import "slices"

// A Slab hands out values from chunks, to spare the allocator. The zero value is ready.
type Slab[T any] struct {
	chunk  []T   // the current one
	taken  int   // of it; a count, since the collector must hear of each change of a pointer
	chunks [][]T // the first used of them are in use; the length of another is what it has yet to clear
	used   int
}

// Chunks start small, since most shaders are, and grow with the input.
const firstChunk, doublings = 32, 5

// New returns a pointer to a zero T.
func (s *Slab[T]) New() *T {
	if s.taken == len(s.chunk) {
		s.nextChunk(1)
	}
	s.taken++
	return &s.chunk[s.taken-1]
}

// Spare is New, or nil if that would have to move on to another chunk. Unlike New, it is inlined.
func (s *Slab[T]) Spare() *T {
	if uint(s.taken) >= uint(len(s.chunk)) {
		return nil
	}
	s.taken++
	return &s.chunk[s.taken-1]
}

// Make returns n zero values. Appending to them does not touch their neighbours.
func (s *Slab[T]) Make(n int) []T {
	if n > len(s.chunk)-s.taken && !s.nextChunk(n) {
		return make([]T, n)
	}
	s.taken += n
	return s.chunk[s.taken-n : s.taken : s.taken]
}

// nextChunk moves on to a chunk that holds n values, unless they would waste much of it.
func (s *Slab[T]) nextChunk(n int) bool {
	size := firstChunk << min(s.used, doublings)
	if n > size/2 {
		return false
	}
	if s.used == len(s.chunks) {
		s.chunks = append(s.chunks, make([]T, 0, size))
	}
	clear(s.chunks[s.used]) // now and not in Reset, so that it is still in the cache when it is filled
	s.chunks[s.used] = s.chunks[s.used][:size]
	s.chunk, s.taken = s.chunks[s.used], 0
	s.used++
	return true
}

// Clone returns a copy of values.
func (s *Slab[T]) Clone(values []T) []T {
	clone := s.Make(len(values))
	copy(clone, values)
	return clone
}

// Reset takes back every value, to hand it out again. None may still be in use.
func (s *Slab[T]) Reset() {
	if s.used == 1 && len(s.chunks) < 8 { // as in most shaders; the chunk stays current
		clear(s.chunk[:s.taken])
		s.taken = 0
		return
	}
	if s.used > 0 {
		s.chunks[s.used-1] = s.chunks[s.used-1][:s.taken]
	}
	// Idle chunks go by degrees, so that one huge shader does not hold memory for ever.
	if drop := (len(s.chunks) - s.used) / 8; drop > 0 {
		s.chunks = slices.Delete(s.chunks, len(s.chunks)-drop, len(s.chunks))
	}
	s.chunk, s.taken, s.used = s.chunk[:0], 0, 0
}
