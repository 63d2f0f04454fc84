package codegen

// This file puts the decorations in the order of the module.

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A decorationKey stands for a decoration while they are sorted.
type decorationKey struct {
	rank    uint64 // tells most apart: the target, the opcode, and as much of two more words as fits
	at, end uint32
}

func rankOf(decoration []uint32) uint64 {
	const bits, most = 14, 1<<14 - 1
	first, second := min(decoration[2], most), uint32(0)
	if first == most {
		second = most
	} else if len(decoration) > 3 {
		second = min(decoration[3], most)
	}
	return uint64(decoration[1])<<(3*bits) | uint64(spirv.Op(decoration[0]))<<(2*bits) | uint64(first<<bits|second)
}

// appendDecorations sorts the decorations by target, opcode and operands, and leaves out
// repeats and those of unreachable instructions.
func (g *generator) appendDecorations(words []uint32) []uint32 {
	const reach = 64 // most come nearly in order, and are put in place at once
	all, keys, sorted := g.decorations, g.sortKeys, true
	for at := uint32(0); int(at) < len(all); at += all[at] >> 16 {
		if g.opOf(all[at+1]) == spirv.OpNop {
			continue
		}
		end := at + all[at]>>16
		key, i := decorationKey{rankOf(all[at:end]), at, end}, len(keys)
		for keys = append(keys, key); sorted && i > 0 && key.rank <= keys[i-1].rank; i-- {
			if key.rank == keys[i-1].rank && g.compareDecorations(key, keys[i-1]) >= 0 {
				break
			}
			keys[i], sorted = keys[i-1], len(keys)-i < reach
		}
		keys[i] = key
	}
	if g.sortKeys = keys; !sorted {
		slices.SortFunc(keys, g.compareDecorations)
	}
	for i, key := range keys {
		if i == 0 || key.rank != keys[i-1].rank || g.compareDecorations(key, keys[i-1]) != 0 {
			extend(&words, all[key.at:key.end])
		}
	}
	return words
}

func (g *generator) compareDecorations(a, b decorationKey) int {
	if a.rank != b.rank {
		return cmp.Compare(a.rank, b.rank)
	}
	return slices.Compare(g.decorations[a.at+2:a.end], g.decorations[b.at+2:b.end])
}
