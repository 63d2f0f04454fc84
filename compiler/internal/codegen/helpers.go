package codegen

func choose[T any](condition bool, a, b T) T {
	if condition {
		return a
	}
	return b
}

func bit(b bool) uint32 { return choose[uint32](b, 1, 0) }

// put stores into a map that most shaders never need.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
