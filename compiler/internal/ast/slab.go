package ast

import "slices"

// A Slab hands out values from chunks, to spare the allocator. The zero value is ready.
type Slab[T any] struct {
	free   []T   // the rest of the current chunk
	chunks [][]T // the first used of them are in use; the length of another is what it has yet to clear
	used   int
}

// Chunks start small, since most shaders are, and grow with the input.
const firstChunk, doublings = 32, 5

// New returns a pointer to a zero T.
func (s *Slab[T]) New() *T {
	if len(s.free) == 0 {
		s.nextChunk(1)
	}
	value := &s.free[0]
	s.free = s.free[1:]
	return value
}

// Make returns n zero values. Appending to them does not touch their neighbours.
func (s *Slab[T]) Make(n int) []T {
	if n > len(s.free) && !s.nextChunk(n) {
		return make([]T, n)
	}
	values := s.free[:n:n]
	s.free = s.free[n:]
	return values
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
	s.free = s.chunks[s.used][:size]
	s.chunks[s.used] = s.free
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
	if s.used > 0 {
		last := &s.chunks[s.used-1]
		*last = (*last)[:len(*last)-len(s.free)]
	}
	// Idle chunks go by degrees, so that one huge shader does not hold memory for ever.
	idle := len(s.chunks) - s.used
	s.chunks = slices.Delete(s.chunks, len(s.chunks)-idle/8, len(s.chunks))
	s.free, s.used = nil, 0
}
