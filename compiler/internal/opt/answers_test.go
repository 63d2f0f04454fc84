package opt_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/interp"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/randprog/known"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

var programs = flag.Uint64("programs", 60, "the `number` of random programs")

var levels = map[string]compiler.Optimization{"O0": compiler.OptimizeNone, "O": compiler.OptimizeSpeed, "Os": compiler.OptimizeSize}

// TestAnswers needs no device: testtools/answers runs the same programs on one. Here each pass is verified.
func TestAnswers(t *testing.T) {
	validate := reftest.Has(t, "spirv-val")
	for name, level := range levels {
		for seed := range *programs {
			p := known.Generate(seed)
			options := compiler.Options{Target: []compiler.Target{compiler.Vulkan1_1, compiler.Vulkan1_2}[seed%2], Optimize: level}
			if seed%5 == 4 {
				options.Debug = compiler.DebugInfoSource
			}
			result, err := compiler.Compile(&options, compiler.Source{Name: "a.comp", Text: []byte(p.Text)})
			if err != nil {
				t.Fatalf("-%s, seed %d: %v", name, seed, err)
			}
			if got, err := interp.Run(result.SPIRV, p.Inputs[:], p.Special); !slices.Equal(got, p.Answer[:]) {
				t.Errorf("-%s, seed %d: got %d, %v; want %d", name, seed, got, err, p.Answer)
			}
			if validate && seed%5 >= 3 {
				if problem := reftest.Invalid(t, result.SPIRV, options.Target.String()); problem != "" {
					t.Errorf("-%s, seed %d: %s", name, seed, problem)
				}
			}
		}
	}
}
