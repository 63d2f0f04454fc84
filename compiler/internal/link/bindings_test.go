package link

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSlotsAgreeWithABitmap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var s slots
		var taken [200]bool
		for range 20 {
			start, count := r.IntN(60), 1+r.IntN(4)
			want := start
			for slices.Contains(taken[want:want+count], true) {
				want++
			}
			if got := s.free(start, count); got != want {
				t.Fatalf("free(%d, %d) in %v is %d, want %d", start, count, s.runs, got, want)
			}
			s.take(start, count)
			for i := range count {
				taken[start+i] = true
			}
		}
	}
}
