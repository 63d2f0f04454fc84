package usertypes

// This file finds the package that a flag names.

import (
	"fmt"
	"go/build"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
)

// A Location is a package that has been found.
type Location struct{ Name, Path, Dir string }

// Find takes an import path, a folder that begins with . or .., or a package's bare name.
// A name is looked for among the preferred paths, and then among the module's
// packages and what they import.
func (src Source) Find(b gopkg.Build, name string, preferred []string) (Location, error) {
	const mode = packages.NeedName | packages.NeedFiles
	pattern := name
	switch {
	case build.IsLocalImport(name):
		var err error
		if pattern, err = filepath.Abs(name); err != nil {
			return Location{}, err
		}
	case token.IsIdentifier(name):
		roots, err := src.list(b, mode|packages.NeedImports|packages.NeedDeps, "work")
		if err != nil {
			return Location{}, err
		}
		if found := named(roots, name, preferred); len(found) == 1 {
			return locationOf(found[0]), nil
		} else if len(found) > 1 {
			return Location{}, fmt.Errorf("both %s and %s are named %s; write the whole import path", found[0].PkgPath, found[1].PkgPath, name)
		}
	case strings.Contains(name, "...") || strings.HasPrefix(name, "-") || strings.Contains(name, "="):
		return Location{}, fmt.Errorf("%q is not an import path", name)
	}
	found, err := src.list(b, mode, pattern)
	switch {
	case err != nil:
		return Location{}, err
	case len(found) == 1 && len(found[0].GoFiles) > 0:
		return locationOf(found[0]), nil
	case len(found) == 1 && len(found[0].Errors) > 0 && !token.IsIdentifier(name):
		return Location{}, fmt.Errorf("cannot find the package %s: %s", name, found[0].Errors[0].Msg)
	}
	return Location{}, fmt.Errorf("the module neither has nor imports a package named %s; write its whole import path", name)
}

func named(roots []*packages.Package, name string, preferred []string) []*packages.Package {
	byPath := map[string]*packages.Package{}
	for _, root := range roots {
		for _, pkg := range append(slices.Collect(maps.Values(root.Imports)), root) {
			if pkg.Name == name && len(pkg.GoFiles) > 0 {
				byPath[pkg.PkgPath] = pkg
			}
		}
	}
	if slices.ContainsFunc(preferred, func(path string) bool { return byPath[path] != nil }) {
		maps.DeleteFunc(byPath, func(path string, _ *packages.Package) bool { return !slices.Contains(preferred, path) })
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
}

func locationOf(pkg *packages.Package) Location {
	return Location{pkg.Name, pkg.PkgPath, filepath.Dir(pkg.GoFiles[0])}
}
