package gen

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

// generateLines generates from a shader of n lines, in which %[1]d is the line's number.
func generateLines(t *testing.T, format string, n int) error {
	t.Helper()
	text := []byte("#version 450\nvoid main() {}\n")
	for i := range n {
		text = fmt.Appendf(text, format+"\n", i)
	}
	dir := t.TempDir()
	shader := filepath.Join(dir, "a.comp")
	if err := os.WriteFile(shader, text, 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := Generate(Config{Shaders: []string{shader}, Output: filepath.Join(dir, DefaultOutput), Package: "p"})
	return err
}

func TestLimits(t *testing.T) {
	for _, test := range []struct {
		format string
		limit  int
		valid  bool
	}{
		{"const int c%d = 1;", 65_536, true},
		{"layout(binding = 0) uniform sampler s%d;", 1024, true},
		{"// shadergen:nothing%d", 1000, false},
	} {
		want := fmt.Sprint("the limit is ", test.limit)
		if err := generateLines(t, test.format, test.limit); (err == nil) != test.valid || strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s, at the limit: %.300v", test.format, err)
		}
		if err := generateLines(t, test.format, test.limit+1); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s, past the limit: %.300v", test.format, err)
		}
	}
}

func TestEachUnnamedStructIsOneType(t *testing.T) {
	const levels = 10
	text := "#version 450\n#extension GL_EXT_buffer_reference : require\n" +
		"layout(buffer_reference) buffer Node;\nlayout(buffer_reference) buffer Node { Node left, right; };\nstruct S0 { Node root; };\n"
	for i := range levels {
		text += fmt.Sprintf("struct S%d { S%d a, b; };\n", i+1, i)
	}
	text += fmt.Sprintf("layout(binding = 0) buffer B { S%d s; }; void main() {}", levels)
	compiled, err := compiler.Compile(&compiler.Options{Debug: compiler.DebugNone}, compiler.Source{Name: "a.comp", Text: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	module, err := binary.Append(nil, binary.LittleEndian, compiled.SPIRV)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	shader, output := filepath.Join(dir, "a.spv"), filepath.Join(dir, DefaultOutput)
	if err := os.WriteFile(shader, module, 0o666); err != nil {
		t.Fatal(err)
	}
	result, err := Generate(Config{Shaders: []string{shader}, Output: output, Package: "p"})
	if err != nil {
		t.Fatal(err)
	}
	types := 0
	for _, f := range result.Files {
		types += strings.Count(string(f.Data), "\ntype Set0Binding0")
	}
	if want := levels + 3; types != want { // with S0, Node and the block
		t.Errorf("%d types, want %d", types, want)
	}
}
