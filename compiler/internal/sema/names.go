package sema

import (
	"hash/maphash"
	"slices"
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
	hash   uint32
	symbol *Symbol // nil once its scope is closed
}

type nameSlot struct {
	hash  uint32
	entry uint32 // counted from 1, and 0 in a free slot
}

// The seed is random, so that no input can be made to collide.
var nameSeed = maphash.MakeSeed()

func hashName(name string) uint32 { return uint32(maphash.String(nameSeed, name)) }

// slot returns the slot that holds name, or the free one where it belongs.
func (t *nameTable) slot(name string, hash uint32) *nameSlot {
	mask := uint32(len(t.slots) - 1)
	for i := hash; ; i++ {
		s := &t.slots[i&mask]
		if s.entry == 0 || s.hash == hash && t.entries[s.entry-1].name == name {
			return s
		}
	}
}

func (t *nameTable) lookup(name string) *Symbol {
	if len(t.entries) == 0 {
		return nil
	}
	if s := t.slot(name, hashName(name)); s.entry != 0 {
		return t.entries[s.entry-1].symbol
	}
	return nil
}

// enter returns the index of name's entry, which it adds if there is none.
func (t *nameTable) enter(name string) uint32 {
	if 2*len(t.entries) >= len(t.slots) {
		t.grow()
	}
	hash := hashName(name)
	s := t.slot(name, hash)
	if s.entry == 0 {
		t.entries = append(t.entries, nameEntry{name: name, hash: hash})
		*s = nameSlot{hash, uint32(len(t.entries))}
	}
	return s.entry - 1
}

func (t *nameTable) grow() {
	size := max(4*len(t.slots), 128)
	t.slots = slices.Grow(t.slots[:0], size)[:size]
	clear(t.slots)
	for i, e := range t.entries {
		*t.slot(e.name, e.hash) = nameSlot{e.hash, uint32(i + 1)}
	}
}

// reset empties t and keeps its memory.
func (t *nameTable) reset() {
	clear(t.entries)
	t.entries, t.slots, t.locals = t.entries[:0], t.slots[:0], t.locals[:0]
}
