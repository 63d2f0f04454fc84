// Package usertypes checks Go structs that the user wrote against the layouts of
// shader blocks, on each architecture that Vulkan programs run on.
package usertypes

import (
	"errors"
	"fmt"
	"go/types"
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/reflect"
)

// Claim says that a Go type has the layout of a block, a struct or a vertex.
type Claim struct {
	GoType string // declared in the package
	Target string // the name in the directive

	// Layout is a struct. A runtime array that ends it is no part of the Go type.
	// A scalar of kind Bool stands for any 32-bit integer.
	Layout *reflect.Type
	// The Go type's size must lie between MinSize and Size.
	Size, MinSize int

	Pos       string            // of the target, as "file:line:column"
	MemberPos map[string]string // by name, for the members of Layout itself
	GoNames   map[string]string // the generated field's name, by member name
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
}

var architectures = [...]string{"amd64", "arm64"}

// Check checks claims against the package in dir, which need not compile. Overlay
// holds contents, by absolute path, to read in place of files or beside them.
// The error describes each claim that fails, and is ready to print.
func Check(dir string, overlay map[string][]byte, claims []Claim) ([]Checked, error) {
	names := make([]string, len(claims))
	for i, c := range claims {
		names[i] = c.GoType
	}
	var loaded [len(architectures)]*goPackage
	var failures [len(architectures)]error
	var wg sync.WaitGroup
	for i, arch := range architectures {
		wg.Go(func() { loaded[i], failures[i] = load(dir, arch, overlay, names) })
	}
	wg.Wait()
	for _, err := range failures {
		if err != nil {
			return nil, fmt.Errorf("error: cannot load the Go package to check its //shadergen:layout types: %w", err)
		}
	}

	checked, errs := make([]Checked, len(claims)), make([]error, len(claims))
	for i, c := range claims {
		checked[i], errs[i] = checkEverywhere(loaded[:], c)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return checked, nil
}

func checkEverywhere(loaded []*goPackage, claim Claim) (Checked, error) {
	var results []*comparison
	for _, pkg := range loaded {
		if name, ok := pkg.types.Scope().Lookup(claim.GoType).(*types.TypeName); ok {
			results = append(results, compare(pkg, name, claim))
		}
	}
	if len(results) == 0 {
		return Checked{}, fmt.Errorf("error: type %s is marked //shadergen:layout, but no file that is built for amd64 or arm64 declares it", claim.GoType)
	}
	failed := slices.DeleteFunc(slices.Clone(results), func(c *comparison) bool { return len(c.faults) == 0 })
	if len(failed) > 0 {
		return Checked{}, errors.New(failed[0].report(len(failed) < len(loaded)))
	}
	first, last := results[0], results[len(results)-1]
	if first.checked.Size != last.checked.Size {
		first.fault(first.name.Pos(), "", "%s is %d bytes on %s and %d on %s; give it one size",
			claim.GoType, first.checked.Size, first.arch, last.checked.Size, last.arch)
		return Checked{}, errors.New(first.report(false))
	}
	return first.checked, nil
}
