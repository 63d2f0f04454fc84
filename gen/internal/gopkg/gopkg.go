// Package gopkg reads what the generator must know of the Go package that it
// writes into: the names in use, the marked types, and the output of other
// directives. It only parses, so the package need not compile.
package gopkg

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Package is the Go files around one output file.
type Package struct {
	Name string // empty if there is no file yet

	Names   map[string]token.Position // the user's top-level names
	Methods map[string][]string       // the user's methods and fields, by type
	Claims  []Claim

	Previous Manifest // of the output file as it stands
	Peers    []Peer
	// MoreToCome says that another directive runs after this one.
	MoreToCome bool
}

// A Peer is the output of another directive.
type Peer struct {
	File string
	Manifest
	Names []string
	// Later says that its directive runs after ours. It may be stale, and will
	// then adapt to us; so one run of go generate gives the same files whatever
	// was there before.
	Later bool
}

type scanner struct {
	Package
	positions  *token.FileSet
	directives []directive
	errs       []error
}

// Scan reads the package of the Go file output. The files in skip are ignored.
// If name is not empty, so are the files of any other package.
func Scan(output, name string, skip ...string) (*Package, error) {
	dir, base := filepath.Dir(output), filepath.Base(output)
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	s := &scanner{positions: token.NewFileSet()}
	s.Package = Package{Name: name, Names: map[string]token.Position{}, Methods: map[string][]string{}}
	for _, entry := range entries {
		file := entry.Name()
		if entry.IsDir() || filepath.Ext(file) != ".go" || file[0] == '.' || file[0] == '_' || slices.Contains(skip, file) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, file))
		switch {
		case err != nil:
			return nil, err
		case file != base:
			s.readFile(filepath.Join(dir, file), text)
		case IsGenerated(text):
			s.Previous = s.readManifest(filepath.Join(dir, file), text)
		}
	}
	s.order(base)
	return &s.Package, errors.Join(s.errs...)
}

func (s *scanner) errorf(at token.Position, format string, args ...any) {
	s.errs = append(s.errs, fmt.Errorf("%v: error: %s", at, fmt.Sprintf(format, args...)))
}

func (s *scanner) readFile(path string, text []byte) {
	// A file with syntax errors still yields the declarations that parse.
	file, _ := parser.ParseFile(s.positions, path, text, parser.ParseComments|parser.SkipObjectResolution)
	name := file.Name.Name
	if s.Name == "" && !strings.HasSuffix(name, "_test") && !isIgnored(file) {
		s.Name = name
	}
	if IsGenerated(text) {
		peer := Peer{File: filepath.Base(path), Manifest: s.readManifest(path, text)}
		eachName(file, func(name *ast.Ident) { peer.Names = append(peer.Names, name.Name) })
		s.Peers = append(s.Peers, peer)
		return
	}
	s.readDirectives(file)
	if name == s.Name {
		eachName(file, func(name *ast.Ident) { s.Names[name.Name] = s.positions.Position(name.Pos()) })
		s.readMethods(file)
		s.readClaims(file)
	}
}

func isIgnored(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(g *ast.CommentGroup) bool { return g.List[0].Text == "//go:build ignore" })
}

func eachName(file *ast.File, visit func(*ast.Ident)) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				visit(decl.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					visit(spec.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						visit(name)
					}
				}
			}
		}
	}
}

func (s *scanner) readMethods(file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv.NumFields() == 1 {
				receiver := node.Recv.List[0].Type
				if pointer, ok := receiver.(*ast.StarExpr); ok {
					receiver = pointer.X
				}
				if name, ok := receiver.(*ast.Ident); ok {
					s.Methods[name.Name] = append(s.Methods[name.Name], node.Name.Name)
				}
			}
			return false
		case *ast.TypeSpec:
			if fields, ok := node.Type.(*ast.StructType); ok {
				for _, field := range fields.Fields.List {
					for _, name := range field.Names {
						s.Methods[node.Name.Name] = append(s.Methods[node.Name.Name], name.Name)
					}
				}
			}
			return false
		}
		return true
	})
}

// order places the peers before or after output, as go generate runs them.
func (s *scanner) order(output string) {
	writes := func(file string) func(directive) bool {
		return func(d directive) bool { return d.output == file }
	}
	ours := slices.IndexFunc(s.directives, writes(output))
	if ours < 0 {
		return
	}
	first, later := s.directives[ours], s.directives[ours+1:]
	for _, d := range later {
		if d.output == output && !d.tagged && !first.tagged {
			s.errorf(d.at, "this directive and the one at %v both write %s; give each its own file with -o", first.at, output)
		}
	}
	s.MoreToCome = len(later) > 0
	for i := range s.Peers {
		s.Peers[i].Later = slices.ContainsFunc(later, writes(s.Peers[i].File))
	}
}
