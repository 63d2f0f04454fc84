package compiler_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/randprog"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/workload"
)

var programs = flag.Uint64("programs", 16, "the `number` of random programs to compare with glslang")

func sameAsGlslang(t *testing.T, target compiler.Target, text string) {
	t.Helper()
	want := reftest.GlslangSource(t, "a.frag", text, "-V", "--target-env", target.String()).Accepted(t).Module
	got := mustCompile(t, &compiler.Options{Target: target}, sourceOf("a.frag", text))
	reftest.Validate(t, got, target.String())
	if problem := reftest.Invalid(t, want, target.String()); problem != "" {
		t.Logf("ours is only validated, since glslang's is invalid: %s", problem)
		return
	}
	reftest.SameModule(t, want, got)
}

func TestRandomPrograms(t *testing.T) {
	for seed := range *programs {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			target := []compiler.Target{compiler.Vulkan1_0, compiler.Vulkan1_3}[seed/4%2]
			text := randprog.Generate(seed, 4)
			defer func() {
				if t.Failed() {
					t.Logf("for %s:\n%s", target, text)
				}
			}()
			sameAsGlslang(t, target, text)
		})
	}
}

func TestBenchmarkShader(t *testing.T) { sameAsGlslang(t, compiler.Vulkan1_2, workload.Uber(0, 2)) }
