package ast

// A Slab hands out values from chunks, to spare the allocator. The zero value is ready.
type Slab[T any] struct {
	free []T
	size int
}

// Chunks start small, since most shaders are, and grow with the input.
const firstChunk, largestChunk = 32, 1024

// New returns a pointer to a zero T.
func (s *Slab[T]) New() *T { return &s.Make(1)[0] }

// Make returns n zero values. Appending to them does not touch their neighbours.
func (s *Slab[T]) Make(n int) []T {
	if n > len(s.free) {
		s.size = min(max(2*s.size, firstChunk), largestChunk)
		if n > s.size/2 {
			return make([]T, n)
		}
		s.free = make([]T, s.size)
	}
	values := s.free[:n:n]
	s.free = s.free[n:]
	return values
}

// Clone returns a copy of values.
func (s *Slab[T]) Clone(values []T) []T {
	clone := s.Make(len(values))
	copy(clone, values)
	return clone
}
