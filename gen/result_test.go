package gen_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-shadergen/shadergen/gen"
)

func TestWriteSeesWhatAnotherRunHasWritten(t *testing.T) {
	dir := t.TempDir()
	shader := filepath.Join(dir, "a.comp")
	if err := os.WriteFile(shader, []byte("#version 450\nlayout(binding = 0) buffer Light { vec4 color; };\nvoid main() {}\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	var results []*gen.Result
	for _, name := range []string{"one", "two"} {
		result, err := gen.Generate(gen.Config{Shaders: []string{name + "=" + shader}, Output: filepath.Join(dir, name+"_gen.go"), Package: "p"})
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, result)
	}
	declarations := 0
	for _, result := range results {
		if err := result.Write(); err != nil {
			t.Fatal(err)
		}
		text, err := os.ReadFile(result.Files[len(result.Files)-1].Path)
		if err != nil {
			t.Fatal(err)
		}
		declarations += bytes.Count(text, []byte("\ntype Light struct"))
	}
	if declarations != 1 {
		t.Errorf("Light is declared %d times", declarations)
	}
}
