package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/usertypes"
)

// Marks is what the user's own declarations add to a model.
type Marks struct {
	Resolves []gopkg.Shared // the marks that this file checks, with their targets
}

// matchClaims finds the Decl that each of the user's marked types stands for.
func (b *builder) matchClaims() error {
	var errs []error
	for _, claim := range b.pkg.Claims {
		if b.pkg.Resolved(claim) {
			continue
		}
		switch found := b.claimed(claim); {
		case len(found) == 1:
			b.Resolves = append(b.Resolves, gopkg.Shared{Name: claim.Type, Key: claim.Target})
			found[0].addTwin(&Twin{Claim: claim, Omitted: scopeOf(b.pkg.Methods[claim.Type]...)})
		case len(found) > 1:
			errs = append(errs, fmt.Errorf("%v: error: '%s' has several layouts; name one of %s", claim.At, claim.Target, declNames(found)))
		default:
			errs = append(errs, b.pkg.Unresolved(claim, fmt.Sprintf("no block, struct or vertex type is named '%s'; the shaders have %s",
				claim.Target, declNames(b.structs()))))
		}
	}
	return errors.Join(errs...)
}

// addTwin puts first the twin that has the Decl's own name.
func (d *Decl) addTwin(t *Twin) {
	if t.Type == d.Name {
		d.Twins = slices.Insert(d.Twins, 0, t)
	} else {
		d.Twins = append(d.Twins, t)
	}
}

func (b *builder) structs() []*Decl {
	return slices.DeleteFunc(slices.Clone(b.Decls), func(d *Decl) bool { return d.Kind != Struct })
}

// claimed looks for a generated name first, and then for a shader's.
func (b *builder) claimed(claim gopkg.Claim) []*Decl {
	if found := slices.DeleteFunc(b.structs(), func(d *Decl) bool { return d.Name != claim.Target }); len(found) > 0 {
		return found
	}
	return slices.DeleteFunc(b.structs(), func(d *Decl) bool { return d.source.Name != claim.Target && d.wanted != claim.Target })
}

func declNames(decls []*Decl) string {
	const shown = 20
	var names []string
	for _, d := range decls[:min(len(decls), shown)] {
		names = append(names, d.Name)
	}
	switch {
	case len(decls) == 0:
		return "none"
	case len(decls) > shown:
		names = append(names, "more")
	}
	return strings.Join(names, ", ")
}

// HasTwins reports whether the user has marked any type for this model.
func (m *Model) HasTwins() bool {
	return slices.ContainsFunc(m.Decls, func(d *Decl) bool { return len(d.Twins) > 0 })
}

// CheckTwins checks the user's types in the package in dir, and notes their
// layouts. overlay holds the generated files that the package should see.
func (m *Model) CheckTwins(dir string, overlay map[string][]byte) error {
	var marks []gopkg.Claim
	for _, d := range m.Decls {
		for _, twin := range d.Twins {
			marks = append(marks, twin.Claim)
		}
	}
	pkg, err := usertypes.Source{Dir: dir, Overlay: overlay}.Load(marks...)
	if err != nil {
		return err
	}
	var errs []error
	for _, d := range m.Decls {
		for _, twin := range d.Twins {
			twin.Checked, err = pkg.Check(d.claim(twin))
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

func (d *Decl) claim(twin *Twin) usertypes.Claim {
	c := usertypes.Claim{
		Claim: twin.Claim, Layout: d.source, Size: d.Type.Size, MinSize: d.minSize,
		Pos: d.at.String(), MemberPos: map[string]string{}, GoNames: map[string]string{},
	}
	if len(d.Twins) > 1 || d.Borrowed { // a pointer to one is converted to a pointer to another
		c.MinSize = c.Size
	}
	for _, f := range d.Fields {
		c.MemberPos[f.member], c.GoNames[f.member] = f.at.String(), f.Name
	}
	return c
}
