package ast

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSlabHandsOutZeroesThatDoNotOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var slab Slab[int]
	for round := range 200 {
		held := make([][]int, random.IntN(1<<random.IntN(11)))
		for i := range held {
			held[i] = slab.Make(1 + random.IntN(40))
			if slices.Max(held[i]) != 0 {
				t.Fatalf("round %d: got %v, from an earlier use", round, held[i])
			}
			for j := range held[i] {
				held[i][j] = i + 1
			}
		}
		slab.Reset()
	}
}

func TestSlabLetsGoOfIdleChunks(t *testing.T) {
	var slab Slab[int]
	for range 1_000_000 {
		slab.New()
	}
	for range 100 {
		slab.Reset()
		slab.New()
	}
	if n := len(slab.chunks); n > 10 {
		t.Errorf("%d chunks are kept for one value", n)
	}
}
