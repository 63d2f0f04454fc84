package ast

import "maps"

// A Map is a map that holds its first entries itself. Most shaders have no
// more, and so spare the making and the hashing of a real one. The zero value is empty.
type Map[K comparable, V any] struct {
	count  int
	keys   [4]K
	values [4]V
	more   map[K]V
}

// IsEmpty reports whether m has no entry.
func (m *Map[K, V]) IsEmpty() bool { return m.count == 0 }

// Find returns the value of key, and whether it has one.
func (m *Map[K, V]) Find(key K) (value V, ok bool) {
	for i := range m.count {
		if m.keys[i] == key {
			return m.values[i], true
		}
	}
	if m.count == len(m.keys) {
		value, ok = m.more[key]
	}
	return value, ok
}

// Get returns the value of key, or zero.
func (m *Map[K, V]) Get(key K) V {
	value, _ := m.Find(key)
	return value
}

// Put gives key a value.
func (m *Map[K, V]) Put(key K, value V) {
	for i := range m.count {
		if m.keys[i] == key {
			m.values[i] = value
			return
		}
	}
	if m.count < len(m.keys) {
		m.keys[m.count], m.values[m.count] = key, value
		m.count++
		return
	}
	if m.more == nil {
		m.more = map[K]V{}
	}
	m.more[key] = value
}

// All yields the entries, in no fixed order.
func (m *Map[K, V]) All(yield func(K, V) bool) {
	for i := range m.count {
		if !yield(m.keys[i], m.values[i]) {
			return
		}
	}
	maps.All(m.more)(yield)
}

// Clear empties m and keeps its memory.
func (m *Map[K, V]) Clear() {
	if len(m.more) > 0 {
		clear(m.more)
	}
	if m.count > 0 {
		*m = Map[K, V]{more: m.more}
	}
}
