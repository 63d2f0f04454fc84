package ast

// A Slab hands out values from chunks, to spare the allocator. The zero value is ready.
type Slab[T any] struct {
	free   []T   // the rest of the current chunk
	chunks [][]T // the first used of them have been handed out
	used   int
}

// Chunks start small, since most shaders are, and grow with the input.
const firstChunk, doublings = 32, 5

// New returns a pointer to a zero T.
func (s *Slab[T]) New() *T { return &s.Make(1)[0] }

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
		s.chunks = append(s.chunks, make([]T, size))
	}
	s.free = s.chunks[s.used]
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
	for i, chunk := range s.chunks[:s.used] {
		if i == s.used-1 {
			chunk = chunk[:len(chunk)-len(s.free)]
		}
		clear(chunk)
	}
	s.free, s.used = nil, 0
}
