package sema

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A nameTable finds the innermost symbol of a name. It stands in for a map,
// which costs three cache misses in a large shader where this costs one, and
// which is slow to empty for the next compilation. The zero value is ready.
type nameTable struct {
	entries []nameEntry // in the order of first declaration
	slots   []nameSlot  // open addressing; a power of two, at most half full
	locals  []uint32    // the entries of the symbols of the inner scopes, innermost last
}

type nameEntry struct {
	name   string
	key    source.Key
	symbol *Symbol // nil once its scope is closed
}

type nameSlot struct {
	hash  uint32
	entry uint32 // counted from 1, and 0 in a free slot
}

// slot returns the slot that holds name, or the free one where it belongs.
func (t *nameTable) slot(name string, key source.Key) *nameSlot {
	hash := key.Hash()
	for i := hash; ; i++ {
		s := &t.slots[i&uint32(len(t.slots)-1)]
		if s.entry == 0 {
			return s
		}
		if s.hash == hash {
			if e := &t.entries[s.entry-1]; e.key == key && source.SameName(e.name, name) {
				return s
			}
		}
	}
}

// enter returns the index of name's entry, which it adds if there is none.
func (t *nameTable) enter(name string) uint32 {
	if 2*len(t.entries) >= len(t.slots) {
		t.grow()
	}
	key := source.KeyOf(name)
	s := t.slot(name, key)
	if s.entry == 0 {
		t.entries = append(t.entries, nameEntry{name: name, key: key})
		*s = nameSlot{key.Hash(), uint32(len(t.entries))}
	}
	return s.entry - 1
}

func (t *nameTable) grow() {
	size := max(4*len(t.slots), 128)
	t.slots = slices.Grow(t.slots[:0], size)[:size]
	clear(t.slots)
	for i, e := range t.entries {
		*t.slot(e.name, e.key) = nameSlot{e.key.Hash(), uint32(i + 1)}
	}
}

// reset empties t and keeps its memory.
func (t *nameTable) reset() {
	clear(t.entries)
	t.entries, t.slots, t.locals = t.entries[:0], t.slots[:0], t.locals[:0]
}
