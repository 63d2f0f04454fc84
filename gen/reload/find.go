package reload

// This file finds the pipelines in generated variables, and their sources on disk.
// It uses Go's reflection, as each package may have its own copy of the support types.

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	goreflect "reflect"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/go-shadergen/shadergen/gen/internal/recipe"
	"github.com/go-shadergen/shadergen/reflect"
)

// walk calls visit for v and for the exported parts of those values for which it returns true.
func walk(v goreflect.Value, visit func(goreflect.Value) bool) {
	if !v.CanSet() || !visit(v) {
		return
	}
	switch v.Kind() {
	case goreflect.Struct:
		for _, field := range v.Fields() {
			walk(field, visit)
		}
	case goreflect.Slice, goreflect.Array:
		for i := range v.Len() {
			walk(v.Index(i), visit)
		}
	}
}

// isSupport recognises a support type, also under the name that it takes when the package has one like it.
func isSupport(t goreflect.Type, name string) bool {
	return t.Name() == "Shader"+name || t.Name() == "Shadergen"+name
}

func findPipelines(variables []any) (found []*pipeline, err error) {
	for i, variable := range variables {
		before := len(found)
		if pointer := goreflect.ValueOf(variable); pointer.Kind() == goreflect.Pointer {
			walk(pointer.Elem(), func(v goreflect.Value) bool {
				if v.Kind() != goreflect.Struct {
					return true
				}
				for field, tables := range v.Fields() {
					if field.Anonymous && isSupport(field.Type, "Pipeline") {
						found = append(found, newPipeline(v, tables))
						return false
					}
				}
				return true
			})
		}
		if len(found) == before {
			return nil, fmt.Errorf("argument %d is no pointer to a generated pipeline, as &LitPipeline is", i+1)
		}
	}
	if len(found) == 0 {
		return nil, errors.New("no pipeline is given")
	}
	return found, nil
}

func newPipeline(whole, tables goreflect.Value) *pipeline {
	p := &pipeline{
		pointer: whole.Addr().Interface(),
		name:    tables.FieldByName("Name").String(), signature: tables.FieldByName("Signature").String(),
	}
	if home := tables.FieldByName("Home"); home.IsValid() && home.Elem().Kind() == goreflect.Struct && home.Elem().NumField() > 0 {
		p.pkg, p.recipe = home.Elem().Type().Field(0).PkgPath, tables.FieldByName("Recipe").String()
	}
	needs := tables.FieldByName("Needs")
	p.apiVersion = uint32(needs.FieldByName("APIVersion").Uint())
	p.features, _ = goreflect.TypeAssert[[]string](needs.FieldByName("Features"))

	var named []goreflect.Value // the fields Vert, Frag and so on, which repeat the list
	walk(whole, func(v goreflect.Value) bool {
		if isSupport(v.Type(), "Code") {
			named = append(named, v)
		}
		return v.Type() != tables.Type() && !isSupport(v.Type(), "Code")
	})
	list := tables.FieldByName("Shaders")
	list.Set(goreflect.AppendSlice(goreflect.Zero(list.Type()), list)) // copies of the pipeline keep theirs
	for _, code := range list.Seq2() {
		s := slot{
			stage: reflect.Stage(code.FieldByName("Stage").Uint()), entryPoint: code.FieldByName("EntryPoint").String(),
			code: code.FieldByName("SPIRV").Bytes(), places: []goreflect.Value{code.FieldByName("SPIRV")},
		}
		if i := slices.IndexFunc(named, func(v goreflect.Value) bool { return goreflect.DeepEqual(v.Interface(), code.Interface()) }); i >= 0 {
			s.places = append(s.places, named[i].FieldByName("SPIRV"))
			named = slices.Delete(named, i, i+1)
		}
		p.slots = append(p.slots, s)
	}
	return p
}

// findStages gives each pipeline its stages, and returns them all. What pipelines share is compiled once.
func findStages(dir string, pipelines []*pipeline) (all []*stage, err error) {
	folders, err := findPackages(dir, pipelines)
	if err != nil {
		return nil, err
	}
	known := map[[2]string]*stage{}
	for _, p := range pipelines {
		sources, err := recipe.Parse(p.recipe)
		if err != nil || len(sources) != len(p.slots) {
			return nil, fmt.Errorf("the recipe of %s is of another release, or was changed; run go generate", p.name)
		}
		for _, source := range sources {
			key := [2]string{folders[p.pkg], recipe.Format(&source)}
			if known[key] == nil {
				if _, err := os.Stat(filepath.Join(key[0], source.File)); err != nil {
					return nil, fmt.Errorf("a source of %s is missing: %w", p.name, err)
				}
				known[key] = &stage{dir: key[0], Source: source}
				all = append(all, known[key])
			}
			p.stages = append(p.stages, known[key])
		}
	}
	return all, nil
}

// findPackages returns the folder of each pipeline's package.
func findPackages(dir string, pipelines []*pipeline) (map[string]string, error) {
	var paths []string
	for _, p := range pipelines {
		if p.recipe == "" {
			return nil, fmt.Errorf("%s has no recipe; run go generate, and name its sources and include folders by relative paths", p.name)
		}
		if info, ok := debug.ReadBuildInfo(); ok && p.pkg == "main" {
			p.pkg = info.Path
		}
		if p.pkg = strings.TrimSuffix(p.pkg, "_test"); p.pkg != unnamedPackage {
			paths = append(paths, p.pkg)
		}
	}
	folders := map[string]string{unnamedPackage: cmp.Or(dir, ".")}
	if paths == nil {
		return folders, nil
	}
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedFiles}, paths...)
	for _, pkg := range loaded {
		folders[pkg.PkgPath] = pkg.Dir
	}
	for _, path := range paths {
		if folders[path] == "" {
			return nil, errors.Join(fmt.Errorf("cannot find the folder of %s; run the program inside its module, or set Options.Dir", path), err)
		}
	}
	return folders, nil
}

// unnamedPackage is the path of a program that was built from a list of files.
const unnamedPackage = "command-line-arguments"
