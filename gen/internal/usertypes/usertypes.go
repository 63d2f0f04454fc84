// Package usertypes reads the user's Go types and constants, and checks structs against
// the layouts of shader blocks, on each architecture that Vulkan programs run on.
package usertypes

import (
	"cmp"
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/reflect"
)

// Claim says that a Go type has the layout of a block, a struct or a vertex.
type Claim struct {
	gopkg.Claim

	// Layout is a struct. A runtime array that ends it is no part of the Go type.
	// A scalar of kind Bool stands for any 32-bit integer.
	Layout *reflect.Type
	// The Go type's size must lie between MinSize and Size.
	Size, MinSize int
	// GoBools says that a Go bool may stand for a Bool too, as its padding is zeroed on the way.
	GoBools bool

	Pos       string            // of the target, as "file:line:column"
	MemberPos map[string]string // by name, for the members of Layout itself
	GoNames   map[string]string // the generated field's name, by the member's path, such as lights[0].color
}

// Checked describes a Go type that passed, for the guards that keep it so.
type Checked struct {
	Size   int
	Fields []Field // each before the fields inside it
}

// Field is a field that holds shader data and that the package can name.
type Field struct {
	Path   string // such as "Eye", "Light.Color" or "Lights[0].Color"
	Offset int    // in the struct that declares it, as unsafe.Offsetof counts
	Size   int
	Type   string // the underlying type if predeclared names alone spell it, such as "[3]float32"
	Len    int    // of an array that Type does not spell
}

// A Source says where a package is.
type Source struct {
	Dir  string // where the go command runs
	Path string // the import path, if it is not the package in Dir
	// Overlay holds contents, by absolute path, to read in place of files or beside them.
	Overlay map[string][]byte
}

// A Package is some declarations of a package, in each build that they are needed in.
type Package struct{ builds map[gopkg.Build]*goPackage }

// Load type-checks the declarations that marks name. The package need not compile.
func (src Source) Load(marks ...gopkg.Claim) (*Package, error) {
	var builds []gopkg.Build
	names := map[gopkg.Build][]string{}
	for _, mark := range marks {
		if mark.Unbuilt != nil {
			return nil, mark.Unbuilt
		}
		for _, build := range mark.Builds {
			if names[build] == nil {
				builds = append(builds, build)
			}
			names[build] = append(names[build], mark.Type)
		}
	}
	loaded, errs := make([]*goPackage, len(builds)), make([]error, len(builds))
	var wg sync.WaitGroup
	for i, build := range builds {
		wg.Go(func() { loaded[i], errs[i] = src.load(build, names[build]) })
	}
	wg.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, fmt.Errorf("error: cannot load the Go package to check its types: %w", err)
	}
	p := &Package{map[gopkg.Build]*goPackage{}}
	for i, build := range builds {
		p.builds[build] = loaded[i]
	}
	return p, nil
}

func notDeclared(mark gopkg.Claim) error {
	return fmt.Errorf("%v: error: %s is marked, but the go command does not find it in the package", mark.At, mark.Type)
}

// Check checks a claim in each of its builds. The error is ready to print.
func (p *Package) Check(claim Claim) (Checked, error) {
	var results []*comparison
	for _, build := range claim.Builds {
		pkg := p.builds[build]
		name, ok := pkg.types.Scope().Lookup(claim.Type).(*types.TypeName)
		if !ok {
			return Checked{}, notDeclared(claim.Claim)
		}
		results = append(results, compare(pkg, name, claim))
	}
	failed := slices.DeleteFunc(slices.Clone(results), func(c *comparison) bool { return len(c.faults) == 0 })
	if len(failed) > 0 && len(failed) < len(results) {
		passed := results[slices.IndexFunc(results, func(c *comparison) bool { return len(c.faults) == 0 })]
		return Checked{}, errors.New(failed[0].report("on " + failed[0].unlike(passed.Build) + ", "))
	} else if len(failed) > 0 {
		return Checked{}, errors.New(failed[0].report(""))
	}
	first := results[0]
	for _, other := range results {
		if first.checked.Size != other.checked.Size {
			first.fault(first.name.Pos(), "", "%s is %d bytes on %s and %d on %s; give it one size",
				claim.Type, first.checked.Size, first.unlike(other.Build), other.checked.Size, other.unlike(first.Build))
			return Checked{}, errors.New(first.report(""))
		}
		// The guards are built with every declaration, which may name its fields in its own way.
		first.checked.Fields = slices.DeleteFunc(slices.Clone(first.checked.Fields), func(f Field) bool { return !slices.Contains(other.checked.Fields, f) })
	}
	return first.checked, nil
}

// unlike names the build of p by what tells it from another.
func (p *goPackage) unlike(other gopkg.Build) string {
	switch {
	case p.GOOS != other.GOOS:
		return p.GOOS + "/" + p.GOARCH
	case p.Tags != other.Tags:
		return fmt.Sprintf("%s with the tags '%s'", p.GOARCH, p.Tags)
	}
	return p.GOARCH
}

// Constant returns the value of a marked constant in each of its builds.
func (p *Package) Constant(mark gopkg.Claim) ([]constant.Value, error) {
	var values []constant.Value
	for _, build := range mark.Builds {
		c, ok := p.builds[build].types.Scope().Lookup(mark.Type).(*types.Const)
		if !ok {
			return nil, notDeclared(mark)
		}
		if constant.ToFloat(c.Val()).Kind() != constant.Float {
			return nil, fmt.Errorf("%v: error: %s must be a number to equal %s; its declaration is of another kind, or does not compile", mark.At, mark.Type, mark.Target)
		}
		values = append(values, c.Val())
	}
	return values, nil
}
