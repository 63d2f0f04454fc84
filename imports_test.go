package shadergen

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/go-shadergen/shadergen/"

// passes are the packages of compiler/internal. Each may import only earlier ones.
var passes = []string{
	"source", "pp", "ext", "types", "ast", "fold", "builtin", "sema", "glsl", "hlsl", "link", "facts", "codegen", "validate", "ir", "opt",
}

var frontEnds = []string{"pp", "sema", "glsl", "hlsl"}

// testTools is the folder of compiler/internal that serves tests and measurement, and not the product.
const testTools = "testtools"

// public says what each package outside compiler/internal may import, beside its own subpackages.
var public = map[string][]string{
	"cmd/shadergen":  {"gen", "reflect", "compiler", "compiler/spirv"},
	"gen":            {"gen/shader", "reflect", "compiler", "compiler/spirv"},
	"gen/compute":    {"gen/shader", "reflect", "compiler/spirv"},
	"gen/device":     {"reflect"},
	"gen/shader":     nil,
	"reflect":        {"compiler/spirv"},
	"compiler":       {"compiler/spirv"},
	"compiler/spirv": nil,
}

// owner returns the package of the architecture that a folder belongs to.
func owner(dir string) (name string, internal bool) {
	if rest, ok := strings.CutPrefix(dir, "compiler/internal/"); ok {
		name, _, _ = strings.Cut(rest, "/")
		return name, true
	}
	for _, known := public[dir]; !known && dir != "."; _, known = public[dir] {
		dir = path.Dir(dir)
	}
	return dir, false
}

func mayImport(fromDir, toDir string) bool {
	from, fromInternal := owner(fromDir)
	to, toInternal := owner(toDir)
	switch {
	case from == to, fromInternal && from == testTools:
		return true
	case !fromInternal:
		return slices.Contains(public[from], to) || from == "compiler" && slices.Contains(passes, to)
	case !toInternal:
		return to == "compiler/spirv"
	case from == "facts" && to == "pp": // it reads what the preprocessor recorded
		return true
	case from == "hlsl" && to == "glsl", slices.Index(passes, from) > slices.Index(passes, "hlsl") && slices.Contains(frontEnds, to):
		return false
	}
	return slices.Contains(passes[:max(slices.Index(passes, from), 0)], to)
}

func TestImportRules(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "example" || entry.Name() == "testdata":
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			to, ours := strings.CutPrefix(imported, module)
			if imported == "C" || ours && !mayImport(filepath.ToSlash(filepath.Dir(name)), to) {
				t.Errorf("%s may not import %s", name, to)
			}
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestImportRulesRefuse(t *testing.T) {
	const in = "compiler/internal/"
	for _, pair := range [][2]string{
		{"reflect", "compiler"}, {"gen", "gen/compute"}, {"gen/compute", "compiler"}, {"compiler", "gen"}, {"compiler/spirv", "reflect"}, {"compiler", in + "testtools/reftest"},
		{in + "hlsl", in + "glsl"}, {in + "codegen", in + "sema"}, {in + "types", in + "ast"}, {in + "link", "compiler"},
		{in + "unlisted", in + "ast"},
	} {
		if mayImport(pair[0], pair[1]) {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}
