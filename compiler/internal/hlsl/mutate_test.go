package hlsl_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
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

var (
	mutants = flag.Int("mutants", 12, "how many mutants of each shader to compile in DXC's dialect")
	seed    = flag.Uint64("seed", 1, "the seed of those mutants")
)

// Each mutant must end in a plain error or in a valid module.
func TestMutantsOfDXCShadersAreValid(t *testing.T) {
	try := func(name, text string, options *compiler.Options) {
		tokens := slices.DeleteFunc(lexeme.FindAllString(text, -1), func(s string) bool { return strings.HasPrefix(s, "//") })
		r := rand.New(rand.NewPCG(*seed, 2))
		for range *mutants {
			mutant := strings.ReplaceAll(mutate(tokens, r), " #", "\n#")
			result, err := compiler.Compile(options, compiler.Source{Name: name, Text: []byte(mutant)})
			problem := ""
			if err != nil && strings.Contains(err.Error(), "internal") {
				problem = err.Error()
			} else if err == nil && !strings.Contains(mutant, "ext_") { // inline SPIR-V is its author's affair
				problem = reftest.Invalid(t, result.Unoptimized, "vulkan1.2")
			}
			if problem != "" {
				t.Errorf("%s: %s\n%s", name, problem, mutant)
			}
		}
	}
	for _, c := range dxcInterfaces {
		try(c.name+".hlsl", c.text, &compiler.Options{Target: compiler.Vulkan1_2, HLSLVersion: compiler.HLSL2021, DXC: &c.options})
	}
	for _, s := range runShaders(t) {
		try(strings.TrimSuffix(s.path, ".hlsl")+".comp.hlsl", s.text, s.options)
	}
}
