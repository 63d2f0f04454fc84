// Package gopkg reads what the generator must know of the Go package that it
// writes into: the names in use, the marked declarations, and the other
// directives and their output. It only parses, so the package need not compile.
package gopkg

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
)

// Options say which package to read.
type Options struct {
	Output  string    // the Go file to be written
	Package string    // its package, if the user has named it
	Tags    []string  // build tags, or lists of them
	Running Directive // the directive that is being run, as far as that is known
	Skip    []string  // the files of support code
}

// A Package is the Go files around one output file.
type Package struct {
	Name  string // empty if there is no file yet
	Build Build  // one that has the output

	Names    map[string]token.Position // the user's top-level names
	Methods  map[string][]string       // the user's methods and fields, by type
	Literals map[string]string         // the user's constants that are one literal
	Imports  []string                  // the paths that the user's files import

	Claims    []Claim   // marked //shadergen:layout
	Vertices  []Claim   // marked //shadergen:vertex
	Constants []Claim   // marked //shadergen:const
	Warnings  []Warning // of comments that only look like marks

	Previous Manifest // of the output file as it stands
	Parts    []string // the files that hold its constrained parts
	Peers    []Peer
	Stamp    Stamp

	followers  []Directive // those of the peers that are Later, in order
	moreToCome bool        // another directive is sure to run, and will report the marks that are left
	unrun      string      // the place of a directive in a file that go generate passes over here
}

// A Peer is the output of another directive.
type Peer struct {
	File string
	Manifest
	Names   []string
	Methods map[string][]string // by type
	// Later says that its directive runs after ours. It may be stale, and will
	// then adapt to us; so one run of go generate gives the same files whatever
	// was there before.
	Later bool
}

type scanner struct {
	Package
	Options
	constraint   Constraint              // of the output
	declarations map[string][]Constraint // of the files that declare each of the user's names
	positions    *token.FileSet
	errs         []error
}

func newScanner(opts Options) *scanner {
	opts.Tags = allTags(opts.Tags)
	return &scanner{
		Options: opts, constraint: constraintOfName(filepath.Base(opts.Output)), positions: token.NewFileSet(),
		declarations: map[string][]Constraint{},
		Package:      Package{Names: map[string]token.Position{}, Methods: map[string][]string{}, Literals: map[string]string{}},
	}
}

// Scan reads the package of the output file.
func Scan(opts Options) (*Package, error) {
	files, err := readFolder(filepath.Dir(opts.Output))
	if err != nil {
		return nil, err
	}
	s := newScanner(opts)
	s.Stamp = stamp(opts, files)
	s.Build = append(s.constraint.checkedBuilds(s.Tags), hostBuild(s.Tags...))[0]
	s.read(files)
	if err := s.order(files); err != nil {
		return nil, err
	}
	return &s.Package, errors.Join(s.errs...)
}

func (s *scanner) errorf(at token.Position, format string, args ...any) {
	s.errs = append(s.errs, fmt.Errorf("%v: error: %s", at, fmt.Sprintf(format, args...)))
}

func (s *scanner) read(files []*goFile) {
	s.Name = cmp.Or(s.Options.Package, s.packageName(files))
	output := filepath.Base(s.Output)
	for _, f := range files {
		switch {
		case slices.Contains(s.Skip, f.name()):
		case f.name() == output && f.generated:
			s.Previous = s.readManifest(f.path, f.text)
		case f.name() == output:
		case f.isPartOf(output):
			s.Parts = append(s.Parts, f.path)
		case f.generated && f.whole() == "":
			s.readPeer(f, files)
		case !f.generated && s.constraint.And(f.constraint).possible():
			s.readUsers(f)
		}
	}
	for _, claims := range [][]Claim{s.Claims, s.Vertices, s.Constants} {
		for i := range claims {
			s.placeClaim(&claims[i])
		}
	}
}

// parse still yields the other declarations of a file with syntax errors.
func (s *scanner) parse(f *goFile) *ast.File {
	file, _ := parser.ParseFile(s.positions, f.path, f.text, parser.ParseComments|parser.SkipObjectResolution)
	return file
}

// readPeer keeps the names of a file that may be built with the output, and what
// it shares only if it always is.
func (s *scanner) readPeer(f *goFile, files []*goFile) {
	peer := Peer{File: f.name(), Manifest: s.readManifest(f.path, f.text), Methods: map[string][]string{}}
	together := f.pkg() == s.Name && s.constraint.And(f.constraint).possible()
	if !together || !s.constraint.implies(f.constraint) || isTest(f.path) && !isTest(s.Output) {
		peer.Declares = nil
	}
	if !together {
		peer.Checks, peer.Resolves = nil, nil
	}
	for _, part := range files {
		if together && (part == f || part.isPartOf(f.name())) {
			file := s.parse(part)
			readMethods(peer.Methods, file)
			eachName(file, func(name *ast.Ident) { peer.Names = append(peer.Names, name.Name) })
		}
	}
	s.Peers = append(s.Peers, peer)
}

func (s *scanner) readUsers(f *goFile) {
	if f.pkg() != s.Name && !isTest(f.path) {
		return
	}
	file := s.parse(f)
	s.readClaims(f, file)
	if f.pkg() != s.Name {
		return
	}
	eachName(file, func(name *ast.Ident) {
		s.Names[name.Name] = s.positions.Position(name.Pos())
		s.declarations[name.Name] = append(s.declarations[name.Name], f.constraint)
	})
	readMethods(s.Methods, file)
	s.readLiterals(file)
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // a malformed path finds no package
		s.Imports = append(s.Imports, path)
	}
}

func (s *scanner) readLiterals(file *ast.File) {
	for _, d := range file.Decls {
		decl, ok := d.(*ast.GenDecl)
		if !ok || decl.Tok != token.CONST {
			continue
		}
		for _, spec := range decl.Specs {
			spec := spec.(*ast.ValueSpec)
			for i, value := range spec.Values[:min(len(spec.Values), len(spec.Names))] {
				if literal, ok := value.(*ast.BasicLit); ok && literal.Kind == token.INT {
					s.Literals[spec.Names[i].Name] = literal.Value
				}
			}
		}
	}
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

func readMethods(methods map[string][]string, file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv.NumFields() == 1 {
				receiver := node.Recv.List[0].Type
				if pointer, ok := receiver.(*ast.StarExpr); ok {
					receiver = pointer.X
				}
				if name, ok := receiver.(*ast.Ident); ok {
					methods[name.Name] = append(methods[name.Name], node.Name.Name)
				}
			}
			return false
		case *ast.TypeSpec:
			if fields, ok := node.Type.(*ast.StructType); ok {
				for _, field := range fields.Fields.List {
					for _, name := range field.Names {
						methods[node.Name.Name] = append(methods[node.Name.Name], name.Name)
					}
				}
			}
			return false
		}
		return true
	})
}
