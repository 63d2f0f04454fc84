package hlsl_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var lexeme = regexp.MustCompile(`//.*|#.*\n|"[^"\n]*"|[\w.]+\b|[-+*/<>=!&|:]+|\S`)

// mutate changes a few tokens, mostly to others of the same shader, so that much of the result still parses.
func mutate(tokens []string, r *rand.Rand) string {
	tokens = slices.Clone(tokens)
	isWord := func(s string) bool { return s[0] >= '0' && s[0] != ';' && !strings.ContainsAny(s[:1], "<=>?[]{}|:") }
	for range 1 + r.IntN(2) {
		at, other := r.IntN(len(tokens)), tokens[r.IntN(len(tokens))]
		switch r.IntN(8) {
		case 0:
			tokens = slices.Delete(tokens, at, at+1)
		case 1:
			tokens = slices.Insert(tokens, at, other)
		default:
			for !isWord(tokens[at]) || !isWord(other) {
				at, other = r.IntN(len(tokens)), tokens[r.IntN(len(tokens))]
			}
			tokens[at] = other
		}
	}
	return strings.Join(tokens, " ")
}

func TestMutationsDoNotCrash(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/*/hlsl/*.hlsl")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no shaders: %v", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		tokens := slices.DeleteFunc(lexeme.FindAllString(string(text), -1), func(s string) bool { return strings.HasPrefix(s, "//") })
		r := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			mutant := mutate(tokens, r)
			if _, err := compile(filepath.Base(path), mutant); err != nil && strings.Contains(err.Error(), "internal compiler error") {
				t.Fatalf("%v\n%s", err, mutant)
			}
		}
	}
}
