package support

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"testing"
)

// Names reads the text without parsing it, so the parser must agree.
func TestNames(t *testing.T) {
	for _, f := range []File{Core(), Vkngwrapper(), Core().Lean(), Vkngwrapper().Lean(), Push()} {
		text := "package p\n\n" + f.Text(nil)
		if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
			t.Fatalf("%s is not formatted Go: %v", f.Name, err)
		}
		file, err := parser.ParseFile(token.NewFileSet(), f.Name, text, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		var want []string
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil {
					want = append(want, node.Name.Name)
				}
				return false
			case *ast.TypeSpec:
				want = append(want, node.Name.Name)
			case *ast.ValueSpec:
				want = append(want, node.Names[0].Name)
			}
			return true
		})
		if got := f.Names()[len(f.imports):]; !slices.Equal(got, want) {
			t.Errorf("%s declares %v, but Names gives %v", f.Name, want, got)
		}
	}
}

// Packages from before Go 1.21 declare their own min, max and clear, which the copy would then call.
func TestNoNewBuiltins(t *testing.T) {
	for _, f := range []File{Core(), Vkngwrapper(), Push()} {
		if call := regexp.MustCompile(`[^.\w](min|max|clear)\(.*`).FindString(f.body); call != "" {
			t.Errorf("%s calls %s", f.Name, call)
		}
	}
}
