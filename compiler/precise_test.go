package compiler_test

import (
	"os"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// glslang runs out of memory on this shader, so there is no module to compare with.
func TestPreciseAroundACycle(t *testing.T) {
	result, err := compiler.CompileFS(&compiler.Options{Target: compiler.Vulkan1_2}, os.DirFS("testdata"), "precise_cycle.comp")
	if err != nil {
		t.Fatal(err)
	}
	module, err := spirv.Parse(result.SPIRV)
	if err != nil {
		t.Fatal(err)
	}
	const operations = 4 // two products and two sums feed the precise variable
	if got := strings.Count(module.Listing(), "NoContraction"); got != operations {
		t.Errorf("%d operations are NoContraction, want %d", got, operations)
	}
}
