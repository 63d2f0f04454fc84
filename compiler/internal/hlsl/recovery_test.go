package hlsl_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

// One slip of punctuation is one mistake, and should seldom give more than one error.
func TestOneSlipGivesFewErrors(t *testing.T) {
	punctuation, random := regexp.MustCompile(`[;,(){}\[\]=]`), rand.New(rand.NewPCG(1, 2))
	refused, several := 0, 0
	for _, s := range runShaders(t) {
		places := punctuation.FindAllStringIndex(s.text, -1)
		for range 100 {
			at := places[random.IntN(len(places))]
			line := s.text[strings.LastIndex(s.text[:at[0]], "\n")+1 : at[1]]
			if strings.Contains(line, "CHECK") || strings.Contains(line, "#") { // the preprocessor would take the slip
				continue
			}
			_, err := compiler.Compile(s.options, compiler.Source{Name: s.path, Text: []byte(s.text[:at[0]] + " " + s.text[at[1]:]), Stage: compiler.Compute})
			if err == nil {
				continue
			}
			if refused++; strings.Contains(err.Error(), "internal compiler error") {
				t.Fatalf("without the end of %q: %v", line, err)
			}
			if errors := regexp.MustCompile(`error: .*`).FindAllString(err.Error(), -1); len(errors) > 1 {
				several++
				t.Logf("without the end of %q: %d errors: %q", line, len(errors), errors[:2])
			}
		}
	}
	if t.Logf("%d of %d slips gave several errors", several, refused); refused == 0 || several*20 > refused {
		t.Error("that is more than one in twenty")
	}
}
