package main

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

func ownSeeds(t *testing.T) []shader {
	t.Helper()
	seeds, err := loadSeeds("", []string{"../../../testdata/same"})
	if err != nil {
		t.Fatal(err)
	}
	return seeds
}

func TestMutantsEndInValidModulesOrErrors(t *testing.T) {
	reftest.Tool(t, "spirv-val")
	const count = 3000
	result, err := try(ownSeeds(t), 0, count)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range result.faults {
		t.Errorf("%v\n%s", f.mutant, f.problem)
	}
	if result.modules < count/10 || result.refused < count/10 {
		t.Errorf("%d mutants compile and %d do not: one side is hardly tested", result.modules, result.refused)
	}
}

func TestNumberDecidesTheMutant(t *testing.T) {
	seeds := ownSeeds(t)
	text := func(number int) []byte { return newMutant(seeds, number).standalone() }
	if !slices.Equal(text(1234), text(1234)) || slices.Equal(text(1234), text(1234+len(seeds))) {
		t.Error("mutants must differ by their numbers alone")
	}
}

func TestAnInvalidModuleIsFound(t *testing.T) {
	reftest.Tool(t, "spirv-val")
	result, err := compiler.Compile(&compiler.Options{Target: compiler.OpenGL}, compiler.Source{Name: "a.frag", Text: []byte("#version 450\nvoid main() {}")})
	if err != nil {
		t.Fatal(err)
	}
	code, _ := binary.Append(nil, binary.LittleEndian, result.SPIRV)
	folder := filepath.Join(t.TempDir(), "vulkan1.0")
	if err := os.CopyFS(folder, fstest.MapFS{"7.spv": {Data: code}}); err != nil {
		t.Fatal(err)
	}
	if problems, err := validate(folder); err != nil || !strings.Contains(problems[7], "OriginLowerLeft") {
		t.Errorf("got %v, %v", problems, err)
	}
}
