package compiler_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/randprog"
	"github.com/go-shadergen/shadergen/compiler/internal/reftest"
	"github.com/go-shadergen/shadergen/compiler/internal/workload"
	"github.com/go-shadergen/shadergen/compiler/spirv"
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
	reftest.SameModule(t, settle(want), settle(got))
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

// settle returns a module without the last bits of its doubles, in which Go's
// sines and logarithms differ from those of the C library that glslang folds with.
func settle(module []uint32) []uint32 {
	module = slices.Clone(module)
	isFloat := map[uint32]bool{}
	for rest := module[5:]; len(rest) > 0; rest = rest[rest[0]>>16:] {
		switch in := rest[:rest[0]>>16]; {
		case spirv.Op(in[0]) == spirv.OpTypeFloat:
			isFloat[in[1]] = true
		case spirv.Op(in[0]) != spirv.OpConstant || !isFloat[in[1]]:
		case len(in) == 5:
			bits := uint64(in[4])<<32 | uint64(in[3])
			const lastBits = 1<<16 - 1
			bits = (bits + lastBits/2) &^ lastBits
			in[3], in[4] = uint32(bits), uint32(bits>>32)
		}
	}
	return module
}
