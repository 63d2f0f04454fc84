package sema

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// Scopes must behave as a stack of maps, also in memory that was used before.
func TestScopesAgainstMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	memory := new(Memory)
	for _, names := range []int{3000, 5, 300} {
		scopes := Scopes{Memory: memory}
		model := []map[string]int{{}, {}} // the built-in and the global scope
		for serial := 1; serial < 10_000; serial++ {
			name := "n" + strconv.Itoa(random.IntN(names))
			switch action := random.IntN(10); {
			case action == 0 && len(model) < 10:
				scopes.Push()
				model = append(model, map[string]int{})
			case action == 1 && !scopes.AtGlobal():
				scopes.Pop()
				model = model[:len(model)-1]
			case action < 6:
				depth := []int{BuiltInDepth, GlobalDepth, scopes.Depth(), scopes.Depth()}[random.IntN(4)]
				scope := model[depth-BuiltInDepth]
				if scope[name] == 0 {
					scope[name] = serial
				}
				if sym, added := scopes.DeclareAt(depth, Symbol{Name: name, Index: serial}); sym.Index != scope[name] || added != (sym.Index == serial) {
					t.Fatalf("declaring %s gave symbol %d, %v; want %d", name, sym.Index, added, scope[name])
				}
			}
			want, got := 0, 0
			for _, scope := range slices.Backward(model) {
				if want = scope[name]; want != 0 {
					break
				}
			}
			if sym := scopes.Lookup(name); sym != nil {
				got = sym.Index
			}
			if got != want {
				t.Fatalf("%s is symbol %d, want %d", name, got, want)
			}
		}
		memory.Reset()
	}
}
