package gen

// This file loads the user's own Go types and constants, for the model and to check them against it.

import (
	"cmp"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/emit"
	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/model"
	"github.com/go-shadergen/shadergen/gen/internal/support"
	"github.com/go-shadergen/shadergen/gen/internal/usertypes"
)

// source returns a package, which is the output's if it has no path. That is seen with
// the support code, which the user's types may be made of on the first run.
func (g *generator) source(pkg usertypes.Location) (usertypes.Source, error) {
	dir, err := filepath.Abs(g.dir())
	src := usertypes.Source{Dir: dir, Path: pkg.Path}
	for !exists(src.Dir) && filepath.Dir(src.Dir) != src.Dir {
		src.Dir = filepath.Dir(src.Dir)
	}
	if err != nil || pkg.Path != "" || src.Dir != dir {
		return src, err
	}
	text, err := emit.Support(&model.Model{}, g.Package, support.Core())
	src.Overlay = map[string][]byte{filepath.Join(dir, support.CoreName): text}
	return src, err
}

// locate finds the package that a flag names. It has no path if it is the output's, as "" is.
func (g *generator) locate(name string) (usertypes.Location, error) {
	if name == "" {
		return usertypes.Location{}, nil
	}
	src, err := g.source(usertypes.Location{Path: name})
	if err != nil {
		return usertypes.Location{}, err
	}
	found, err := src.Find(g.pkg.Build, name, g.pkg.Imports)
	ours, _ := os.Stat(g.dir())
	if theirs, _ := os.Stat(found.Dir); os.SameFile(ours, theirs) {
		return usertypes.Location{}, err
	}
	if found.Name == "main" {
		return found, fmt.Errorf("%s is a program, which cannot be imported", found.Path)
	}
	return found, err
}

// splitType splits a name such as example.com/game/scene.Vertex. The type is empty if it names a package.
func splitType(qualified string) (pkg, name string) {
	dot := strings.LastIndexByte(qualified, '.')
	if name = qualified[dot+1:]; token.IsIdentifier(name) && token.IsExported(name) {
		return qualified[:max(dot, 0)], name
	}
	return qualified, ""
}

// loadVertices returns the vertex buffers: those of the flag, or else the package's own.
func (g *generator) loadVertices() ([]*model.Mesh, error) {
	var names []string
	for _, list := range g.Vertices {
		names = append(names, strings.Split(list, ",")...)
	}
	if len(names) == 0 {
		for _, claim := range g.pkg.Vertices {
			names = append(names, claim.Type)
		}
	}
	if slices.Equal(names, []string{"none"}) {
		return nil, nil
	}
	var meshes []*model.Mesh
	for _, name := range names {
		mesh, err := g.loadVertex(name)
		if err != nil {
			return nil, err
		}
		if slices.Contains(names[:len(meshes)], name) {
			return nil, fmt.Errorf("-vertex lists %s twice; each buffer needs a type of its own", name)
		}
		meshes = append(meshes, mesh)
	}
	return meshes, nil
}

func (g *generator) loadVertex(qualified string) (*model.Mesh, error) {
	pkgName, name := splitType(qualified)
	if token.IsIdentifier(qualified) {
		pkgName, name = "", qualified
	} else if name == "" {
		return nil, fmt.Errorf("-vertex needs an exported type, such as scene.Vertex, not %q", qualified)
	}
	pkg, err := g.locate(pkgName)
	claims := g.pkg.Vertices
	if err == nil && pkg.Path != "" {
		claims, err = gopkg.VertexClaims(pkg.Dir, g.Tags)
	}
	if err != nil {
		return nil, fmt.Errorf("-vertex %s: %w", qualified, err)
	}
	i := slices.IndexFunc(claims, func(c gopkg.Claim) bool { return c.Type == name })
	if i < 0 {
		return nil, fmt.Errorf("-vertex %s: package %s marks no type of that name; put //shadergen:vertex above the struct", qualified, cmp.Or(pkg.Name, g.Package))
	}
	first := claims[i]
	first.Builds = first.Builds[:min(len(first.Builds), 1)]
	loaded, err := g.loadDeclarations(pkg, first)
	if err != nil {
		return nil, err
	}
	vertex, err := loaded.Vertex(first)
	if err != nil {
		return nil, err
	}
	return model.NewMesh(first, vertex, pkg)
}

func (g *generator) loadDeclarations(pkg usertypes.Location, claims ...gopkg.Claim) (*usertypes.Package, error) {
	src, err := g.source(pkg)
	if err != nil {
		return nil, err
	}
	return src.Load(claims...)
}

// loadMath returns the user's types for vectors and matrices. A later flag overrides an earlier one.
func (g *generator) loadMath() (map[model.MathShape]*model.MathType, error) {
	types := map[model.MathShape]*model.MathType{}
	for _, list := range g.Math {
		for item := range strings.SplitSeq(list, ",") {
			if err := g.addMath(types, item); err != nil {
				return nil, err
			}
		}
	}
	return types, nil
}

// addMath adds one type, as in vec3=mgl32.Vec3, or those of a package that have the usual names.
func (g *generator) addMath(types map[model.MathShape]*model.MathType, item string) error {
	pkgName, names, shapes := item, []string(nil), map[string]model.MathShape{}
	if shapeName, qualified, one := strings.Cut(item, "="); one {
		shape, ok := model.MathShapeNamed(shapeName)
		var name string
		if pkgName, name = splitType(qualified); !ok || name == "" {
			return fmt.Errorf("-math %s: name a vector or a matrix and an exported type, as in vec3=mgl32.Vec3", item)
		}
		names, shapes[name] = []string{name}, shape
	} else {
		for name, shape := range model.MathNames {
			names, shapes[name] = append(names, name), shape
		}
	}
	pkg, err := g.locate(pkgName)
	if err != nil {
		return fmt.Errorf("-math %s: %w", item, err)
	}
	var claims []gopkg.Claim
	for _, name := range names {
		claims = append(claims, gopkg.Claim{Type: name, Builds: []gopkg.Build{g.pkg.Build}})
	}
	loaded, err := g.loadDeclarations(pkg, claims...)
	if err != nil {
		return err
	}
	found := false
	for _, name := range slices.Backward(names) {
		t, ok := loaded.Math(g.pkg.Build, name)
		if _, theirs := g.pkg.Names[name]; !ok || pkg.Path == "" && !theirs {
			continue
		}
		shape := shapes[name].OfScalars(t.Scalars)
		if err := shape.Check(t); err != nil {
			return err
		}
		types[shape], found = &model.MathType{Math: t, Package: pkg}, true
	}
	if !found {
		return fmt.Errorf("-math %s: package %s has no such type; name each that it has, as in -math vec3=%[2]s.Vec3", item, cmp.Or(pkg.Name, g.Package))
	}
	return nil
}

// checkUserTypes shows the package its new types, so that the user's may be made of them on the first run.
func (g *generator) checkUserTypes(m *model.Model) error {
	claims := m.Claims()
	if len(claims) == 0 {
		return nil
	}
	src, err := g.source(usertypes.Location{})
	if err != nil {
		return err
	}
	src.Overlay = map[string][]byte{}
	for _, path := range g.pkg.Parts {
		src.Overlay[filepath.Join(src.Dir, filepath.Base(path))] = []byte("package " + g.Package + "\n")
	}
	for _, f := range g.result.Files {
		if filepath.Base(f.Path) == support.CoreName {
			src.Overlay[filepath.Join(src.Dir, support.CoreName)] = f.Data
		}
	}
	if src.Overlay[filepath.Join(src.Dir, filepath.Base(g.Output))], err = emit.Types(m, g.Package); err != nil {
		return err
	}
	pkg, err := src.Load(claims...)
	if err != nil {
		return err
	}
	return m.Check(pkg)
}

// printParts adds a file for each build constraint that the marked declarations have.
func (g *generator) printParts(m *model.Model) error {
	var paths []string
	for i, c := range m.Constraints() {
		text, err := emit.Part(m, g.Package, c)
		if err != nil {
			return err
		}
		paths = append(paths, filepath.Clean(gopkg.PartName(g.Output, i+1)))
		g.result.Files = append(g.result.Files, File{Path: paths[i], Data: text})
	}
	for _, path := range g.pkg.Parts {
		if !slices.Contains(paths, path) {
			g.result.obsolete = append(g.result.obsolete, File{Path: path})
		}
	}
	return nil
}
