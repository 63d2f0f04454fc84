package ast

import (
	"maps"
	"math/rand/v2"
	"testing"
)

func TestMapAgreesWithGos(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var m Map[int, int]
	for range 200 {
		want := map[int]int{}
		for value := range random.IntN(20) {
			key := random.IntN(12)
			m.Put(key, value)
			want[key] = value
		}
		for key := range 12 {
			value, has := want[key]
			if got, ok := m.Find(key); got != value || ok != has {
				t.Fatalf("Find(%d) = %d, %v in %v", key, got, ok, want)
			}
		}
		if got := maps.Collect(m.All); !maps.Equal(got, want) || m.IsEmpty() != (len(want) == 0) {
			t.Fatalf("it holds %v, want %v", got, want)
		}
		m.Clear()
	}
}
