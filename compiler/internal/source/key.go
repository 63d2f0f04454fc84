package source

// This file turns names into numbers, by which tables find them.

import (
	"math/bits"
	"math/rand/v2"
)

// A Key stands for a name. That of a name of up to [KeyBytes] is its bytes, the
// first lowest, so most names are compared as one word. That of a longer one is a hash.
type Key uint64

// KeyBytes is the number of bytes in a Key.
const KeyBytes = 8

// The seed is random, so that no input can be made to collide.
var keySeed = rand.Uint64()

// KeyOf returns the key of a name. It differs between processes.
func KeyOf(name string) Key {
	switch n := len(name); {
	case n > KeyBytes:
		h := keySeed + uint64(n)
		for i := 0; i < n-KeyBytes; i += KeyBytes {
			h = mix(Word(name[i:])^keySeed, h)
		}
		return Key(mix(Word(name[n-KeyBytes:])^keySeed, h))
	case n >= 4: // the halves may overlap
		return Key(halfWord(name) | halfWord(name[n-4:])<<(8*(n-4)&63))
	case n > 0:
		return Key(name[0]) | Key(name[n/2])<<(8*(n/2)&63) | Key(name[n-1])<<(8*(n-1)&63)
	}
	return 0
}

// Hash returns bits of which any will do to place k in a table.
func (k Key) Hash() uint32 { return uint32(mix(uint64(k)^keySeed, 0x9e3779b97f4a7c15)) }

// SameName is a == b for names that have the same key.
func SameName(a, b string) bool { return len(a) == len(b) && (len(a) <= KeyBytes || a == b) }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// Word returns the first eight bytes of s, the first lowest. Go makes one load of it.
func Word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func halfWord(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}
