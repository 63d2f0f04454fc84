package gen

// This file finds the packages that -use names, and reads what they share.

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/model"
)

func (g *generator) findUsed(name string) (used model.Used, err error) {
	found, err := g.locate(name)
	if err != nil {
		return used, fmt.Errorf("-use %s: %w", name, err)
	} else if found.Path == "" {
		return used, fmt.Errorf("-use %s names this package, whose directives share types and sets without it", name)
	}
	used = model.Used{Path: found.Path, Name: found.Name}
	if used.Manifests, err = gopkg.ReadShared(found.Dir); err == nil && len(used.Manifests) == 0 {
		err = fmt.Errorf("-use %s: the package shares nothing; run go generate there first, with -shared if its directive has shaders", name)
	}
	return used, err
}

// use adds a package to the options, with those that it uses, and takes the support types from where it does.
func (g *generator) use(opts *model.Options, name string) error {
	used, err := g.findUsed(name)
	if err != nil || isUsed(opts, used.Path) {
		return err
	}
	opts.Use = append(opts.Use, used)
	g.pkg.Imports = append(g.pkg.Imports, used.Path) // so that other flags can call it by its name
	adapted := false
	for _, m := range used.Manifests {
		support := model.Support{Path: used.Path, Name: used.Name, Renamed: m.Renamed}
		if m.Support != "" {
			support.Path, support.Name = m.Support, "shader"
		}
		if opts.Support.Path != "" && opts.Support.Path != support.Path {
			return fmt.Errorf("package %s has the support types of %s, and this one is to have those of %s; let all take them from one package, with -use or -import",
				used.Path, support.Path, opts.Support.Path)
		}
		opts.Support, adapted = support, adapted || m.Adapter == string(g.Adapter)
		g.manifest.Adapter = cmp.Or(g.manifest.Adapter, m.Adapter)
	}
	if g.Adapter != "" && !adapted {
		return fmt.Errorf("the support types come from %s, so give -vulkan %s to the directive there", opts.Support.Path, g.Adapter)
	}
	for _, m := range used.Manifests {
		for _, path := range m.Uses {
			if isUsed(opts, path) {
				continue
			}
			if err := g.use(opts, path); err != nil {
				return fmt.Errorf("through package %s: %w", used.Path, err)
			}
		}
	}
	return nil
}

func isUsed(opts *model.Options, path string) bool {
	return slices.ContainsFunc(opts.Use, func(used model.Used) bool { return used.Path == path })
}

// findNeighbours returns the shared output in the folders of the includes, but for this package's and that which it uses.
func (g *generator) findNeighbours(units []*unit, use []model.Used) (neighbours []model.Neighbour) {
	var dirs []string
	for _, u := range units {
		for _, file := range u.includes {
			if dir := filepath.Dir(file); !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	seen := map[string]bool{}
	for _, used := range use {
		for _, m := range used.Manifests {
			seen[m.Guard] = true
		}
	}
	for _, dir := range dirs {
		if gopkg.SameFolder(dir, g.dir()) {
			continue
		}
		manifests, _ := gopkg.ReadShared(dir) // the faults of a package that is not used are not this one's
		for _, m := range manifests {
			if !seen[m.Guard] {
				seen[m.Guard], neighbours = true, append(neighbours, model.Neighbour{Dir: asFolder(dir), Manifest: m})
			}
		}
	}
	return neighbours
}

// asFolder spells a path so that -use takes it for a folder, and not for an import path.
func asFolder(dir string) string {
	if filepath.IsLocal(dir) && dir != "." {
		return "./" + filepath.ToSlash(dir)
	}
	return filepath.ToSlash(dir)
}
