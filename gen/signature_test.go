package gen

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/constant"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/reflect"
)

// evaluate returns the value of a sum of string literals and of the file's constants.
func evaluate(e ast.Expr, constants map[string]ast.Expr) string {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		return evaluate(e.X, constants) + evaluate(e.Y, constants)
	case *ast.Ident:
		return evaluate(constants[e.Name], constants)
	}
	return constant.StringVal(constant.MakeFromLiteral(e.(*ast.BasicLit).Value, token.STRING, 0))
}

func signaturesIn(t *testing.T, text []byte) (signatures []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	constants := map[string]ast.Expr{}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
			constants[spec.Names[0].Name] = spec.Values[0]
		}
	}
	for node := range ast.Preorder(file) {
		if pair, ok := node.(*ast.KeyValueExpr); ok && fmt.Sprint(pair.Key) == "Signature" {
			signatures = append(signatures, evaluate(pair.Value, constants))
		}
	}
	return signatures
}

func TestLongSignaturesShareTheirLines(t *testing.T) {
	var members strings.Builder
	for i := range 400 {
		fmt.Fprintf(&members, "vec4 member%d;\n", i)
	}
	dir := t.TempDir()
	var want []string
	for i := range 8 {
		src := compiler.Source{Name: filepath.Join(dir, strconv.Itoa(i)+".comp"), Text: fmt.Appendf(nil,
			"#version 450\nlayout(local_size_x = %d) in;\nlayout(binding = 0) uniform Frame {\n%s};\nlayout(binding = %[1]d) uniform sampler2D map;\nvoid main() {}\n", i+1, &members)}
		if err := os.WriteFile(src.Name, src.Text, 0o666); err != nil {
			t.Fatal(err)
		}
		compiled, err := Compile(compiler.Options{}, src)
		if err != nil {
			t.Fatal(err)
		}
		m, err := reflect.ReadWords(compiled.SPIRV)
		if err != nil {
			t.Fatal(err)
		}
		p, err := reflect.NewPipeline(reflect.Shader{Module: m, Entry: m.EntryPoints[0]})
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, p.Signature())
	}
	result, err := Generate(Config{Shaders: []string{filepath.Join(dir, "*.comp")}, Output: filepath.Join(dir, DefaultOutput), Package: "p"})
	if err != nil {
		t.Fatal(err)
	}
	text := result.Files[len(result.Files)-1].Data
	if got := signaturesIn(t, text); strings.Join(got, "\x00") != strings.Join(want, "\x00") {
		t.Errorf("the signatures are\n%q\nand should be\n%q", got, want)
	}
	if n := bytes.Count(text, []byte(`: vec4 member200\n`)); n != 1 {
		t.Errorf("a line of all the signatures stands %d times", n)
	}
	if formatted, err := format.Source(text); err != nil || !bytes.Equal(formatted, text) {
		t.Errorf("gofmt would change the output: %v", err)
	}
}
