package ast

import "slices"

// Spares hands out large values of which a compilation needs few. Unlike a
// [Slab] it makes them one by one, and does not clear them, so that their
// buffers can serve again. The zero value is ready.
type Spares[T any] struct {
	all  []*T // the first used of them are in use
	used int
}

const maxSpares = 16

// Take returns a zero T, or one as its last user left it.
func (s *Spares[T]) Take() *T {
	if s.used == len(s.all) {
		s.all = append(s.all, new(T))
	}
	s.used++
	return s.all[s.used-1]
}

// Reset takes back every value, and calls release on each. None may still be in use.
func (s *Spares[T]) Reset(release func(*T)) {
	for _, value := range s.all[:s.used] {
		release(value)
	}
	if s.used = 0; len(s.all) > maxSpares {
		s.all = slices.Delete(s.all, maxSpares, len(s.all))
	}
}
