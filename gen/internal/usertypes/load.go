package usertypes

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
)

// goPackage is the user's package as one build sees it.
type goPackage struct {
	gopkg.Build
	foreign bool // it is not the package that the output belongs to
	fset    *token.FileSet
	types   *types.Package
	sizes   types.Sizes
}

// load lists the package's files and imports, and type-checks from source only the
// packages that the named types lead to. Nothing is compiled, so neither errors
// elsewhere in the package nor a missing C compiler get in the way.
func (src Source) load(build gopkg.Build, names []string) (*goPackage, error) {
	roots, err := src.list(build, packages.NeedName|packages.NeedFiles|packages.NeedImports|packages.NeedDeps, cmp.Or(src.Path, "."))
	if err != nil {
		return nil, err
	}
	if len(roots) != 1 {
		return nil, fmt.Errorf("%s holds no Go package of a module", src.Dir)
	}
	l := &loader{fset: token.NewFileSet(), sizes: types.SizesFor("gc", build.GOARCH), overlay: src.Overlay, sources: map[*packages.Package]*source{}}
	root := l.parse(roots[0])
	for _, name := range names {
		l.demand(root, name)
	}
	return &goPackage{build, src.Path != "", l.fset, l.check(root), l.sizes}, l.err
}

func (src Source) list(build gopkg.Build, mode packages.LoadMode, pattern string) ([]*packages.Package, error) {
	config := &packages.Config{Mode: mode, Dir: src.Dir, Overlay: src.Overlay}
	config.Env = append(os.Environ(), "GOOS="+build.GOOS, "GOARCH="+build.GOARCH, "CGO_ENABLED=0")
	if build.Cgo {
		config.Env = append(config.Env, "CGO_ENABLED=1")
	}
	if build.Tags != "" || strings.Contains(os.Getenv("GOFLAGS"), "tags=") {
		config.BuildFlags = []string{"-tags=" + build.Tags}
	}
	return packages.Load(config, pattern)
}

func (p *goPackage) position(pos token.Pos) string {
	position := p.fset.Position(pos)
	if position.Filename = filepath.Base(position.Filename); p.foreign {
		position.Filename = p.types.Path() + "/" + position.Filename
	}
	return position.String()
}

type loader struct {
	fset    *token.FileSet
	sizes   types.Sizes
	overlay map[string][]byte
	sources map[*packages.Package]*source // those that are needed
	err     error
}

// source is a parsed package.
type source struct {
	*packages.Package
	files   []*ast.File
	pending map[string]declaration // those that nothing has demanded yet
	checked *types.Package
}

type declaration struct {
	file *ast.File
	node ast.Node
}

func (l *loader) parse(pkg *packages.Package) *source {
	if s := l.sources[pkg]; s != nil {
		return s
	}
	s := &source{Package: pkg, pending: map[string]declaration{}}
	l.sources[pkg] = s
	for _, path := range pkg.GoFiles {
		var text any
		if content, ok := l.overlay[path]; ok {
			text = content
		}
		// A file with syntax errors still yields its other declarations.
		file, err := parser.ParseFile(l.fset, path, text, parser.SkipObjectResolution)
		if file == nil {
			l.err = errors.Join(l.err, err)
			continue
		}
		s.files = append(s.files, file)
		s.index(file)
	}
	return s
}

func (s *source) index(file *ast.File) {
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				s.pending[spec.Name.Name] = declaration{file, spec}
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					s.pending[name.Name] = declaration{file, group} // a constant may repeat an earlier expression
				}
			}
		}
	}
}

// demand parses the packages that a declaration mentions, and so on from there.
func (l *loader) demand(s *source, name string) {
	d, ok := s.pending[name]
	if !ok {
		return
	}
	delete(s.pending, name)
	ast.Inspect(d.node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.SelectorExpr:
			if qualifier, ok := n.X.(*ast.Ident); ok {
				l.demandImported(s, d.file, qualifier.Name, n.Sel.Name)
			}
		case *ast.Ident:
			l.demand(s, n.Name)
			l.demandImported(s, d.file, ".", n.Name)
		}
		return true
	})
}

func (l *loader) demandImported(s *source, file *ast.File, qualifier, name string) {
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // a malformed path finds no package
		pkg := s.Imports[path]
		if pkg != nil && (spec.Name == nil && pkg.Name == qualifier || spec.Name != nil && spec.Name.Name == qualifier) {
			l.demand(l.parse(pkg), name)
		}
	}
}

// check type-checks s. Errors are left to the compiler: one that matters here
// shows as a field of invalid type.
func (l *loader) check(s *source) *types.Package {
	if s.checked != nil {
		return s.checked
	}
	s.checked = types.NewPackage(s.PkgPath, s.Name)
	config := &types.Config{
		IgnoreFuncBodies: true, FakeImportC: true, Sizes: l.sizes, Error: func(error) {},
		Importer: importer(func(path string) (*types.Package, error) {
			imported := s.Imports[path]
			switch {
			case path == "unsafe":
				return types.Unsafe, nil
			case l.sources[imported] == nil:
				return nil, errors.New("not needed")
			}
			return l.check(l.sources[imported]), nil
		}),
	}
	_ = types.NewChecker(config, l.fset, s.checked, nil).Files(s.files)
	return s.checked
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }
