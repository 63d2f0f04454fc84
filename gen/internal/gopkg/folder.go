package gopkg

// This file reads the Go files of a folder, and decides which package they make.

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type goFile struct {
	path       string
	text       []byte
	header     *ast.File // up to the imports
	constraint Constraint
	outside    bool // no build of the package has it
	generated  bool // by shadergen
}

func (f *goFile) name() string { return filepath.Base(f.path) }
func (f *goFile) pkg() string  { return f.header.Name.Name }

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

func (f *goFile) isExternalTest() bool { return isTest(f.path) && strings.HasSuffix(f.pkg(), "_test") }

// readFolder returns the Go files in the order of go generate: by name, with the external tests last.
func readFolder(dir string) ([]*goFile, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var files, external []*goFile
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || filepath.Ext(name) != ".go" || name[0] == '.' || name[0] == '_' {
			continue
		}
		f := &goFile{path: filepath.Join(dir, name)}
		if f.text, err = os.ReadFile(f.path); errors.Is(err, fs.ErrNotExist) { // another run has just removed it
			continue
		} else if err != nil {
			return nil, err
		}
		f.header, _ = parser.ParseFile(token.NewFileSet(), f.path, f.text, parser.ImportsOnly|parser.ParseComments)
		f.constraint, f.generated = constraintOf(name, f.header), IsGenerated(f.text)
		f.outside = !f.constraint.possible()
		switch {
		case f.pkg() == "" || f.pkg() == "documentation": // go/build passes over both
		case f.isExternalTest():
			external = append(external, f)
		default:
			files = append(files, f)
		}
	}
	return append(files, external...), nil
}

// packageName returns the package of the output file, or "" if nothing in its folder tells.
func (s *scanner) packageName(files []*goFile) string {
	// The ranks, from the file that is surest to belong to the package to one that does not.
	var built, constrained, generated, tested, given, outside string
	if SameFolder(cmp.Or(s.Running.Dir, "."), filepath.Dir(s.Output)) {
		if isTest(s.Output) && strings.HasSuffix(s.Running.Package, "_test") {
			return s.Running.Package
		}
		given = s.Running.Package
	}
	for _, f := range files {
		running := f.name() == filepath.Base(s.Running.File) && f.pkg() == given
		if running {
			given = ""
		}
		switch {
		case f.generated && (f.name() == filepath.Base(s.Output) || isTest(f.path) || slices.Contains(s.Skip, f.name())):
		case f.generated:
			generated = cmp.Or(generated, f.pkg())
		case f.outside && f.pkg() == "main":
		case f.outside:
			outside = cmp.Or(outside, f.pkg())
		case isTest(f.path):
			tested = cmp.Or(tested, strings.TrimSuffix(f.pkg(), "_test"))
		case !hostBuild(s.Tags...).meets(f.constraint):
			constrained = cmp.Or(constrained, f.pkg())
		case built == "" || running:
			built = f.pkg()
		}
	}
	return cmp.Or(built, constrained, tested, generated, given, outside)
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// SameFolder reports whether two paths name one folder. It allows for links, and for a folder that does not exist yet.
func SameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil {
		return absolute(a) == absolute(b)
	}
	return os.SameFile(infoA, infoB)
}
