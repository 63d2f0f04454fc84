package main

import (
	"bytes"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/gen"
)

// TestCorpusGenerates gives the generator each of glslang's modules. What it
// accepts is then generated many to a package, where names clash too, and
// checked by gofmt and go vet.
func TestCorpusGenerates(t *testing.T) {
	modules := corpusModules(t)
	dir := t.TempDir()
	errs := make([]error, len(modules))
	inParallel(len(modules), func(i int) {
		_, errs[i] = gen.Generate(gen.Config{Shaders: []string{modules[i].Path}, Output: filepath.Join(dir, "x.go"), Package: "x"})
	})
	var accepted []string
	for i, err := range errs {
		switch {
		case err == nil:
			accepted = append(accepted, fmt.Sprintf("case%d=%s", i, modules[i].Path))
		case strings.Contains(err.Error(), "internal error"):
			t.Errorf("%s: %v", modules[i].Name, err)
		default:
			t.Logf("refused %s: %v", modules[i].Name, err)
		}
	}
	refused := len(modules) - len(accepted)
	t.Logf("%d of %d modules refused", refused, len(modules))
	if refused*50 > len(modules) {
		t.Error("that is more than 2%")
	}
	for batch := range slices.Chunk(accepted, 150) {
		name, _, _ := strings.Cut(batch[0], "=")
		result, err := gen.Generate(gen.Config{Shaders: batch, Output: filepath.Join(dir, name, gen.DefaultOutput)})
		if err != nil {
			t.Fatal(err)
		}
		if err := result.Write(); err != nil {
			t.Fatal(err)
		}
		text := result.Files[len(result.Files)-1].Data
		if formatted, err := format.Source(text); err != nil || !bytes.Equal(formatted, text) {
			t.Errorf("gofmt would change the package of %s: %v", name, err)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module corpus\n\ngo 1.23\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	vet := exec.Command("go", "vet", "./...")
	vet.Dir = dir
	if out, err := vet.CombinedOutput(); err != nil {
		t.Errorf("go vet: %v\n%.4000s", err, out)
	}
}
