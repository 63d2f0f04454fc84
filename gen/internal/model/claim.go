package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/usertypes"
)

// matchClaims finds the Decl that each of the user's marked types stands for.
func (b *builder) matchClaims() error {
	var errs []error
	for _, claim := range b.pkg.Claims {
		if b.checkedByPeer(claim) {
			continue
		}
		switch found := b.claimed(claim); {
		case len(found) == 1:
			found[0].addTwin(&Twin{Claim: claim, Omitted: scopeOf(b.pkg.Methods[claim.Type]...)})
		case len(found) > 1:
			errs = append(errs, fmt.Errorf("%v: error: '%s' has several layouts; name one of %s", claim.At, claim.Target, declNames(found)))
		case !b.pkg.MoreToCome:
			errs = append(errs, fmt.Errorf("%v: error: no block, struct or vertex type is named '%s'; the shaders have %s",
				claim.At, claim.Target, declNames(b.structs())))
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

func (b *builder) checkedByPeer(claim gopkg.Claim) bool {
	return slices.ContainsFunc(b.pkg.Peers, func(p gopkg.Peer) bool {
		return !p.Later && slices.ContainsFunc(p.Checks, func(s gopkg.Shared) bool { return s.Name == claim.Type })
	})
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
	var claims []usertypes.Claim
	var twins []*Twin
	for _, d := range m.Decls {
		for _, twin := range d.Twins {
			claims, twins = append(claims, d.claim(twin)), append(twins, twin)
		}
	}
	checked, err := usertypes.Check(dir, overlay, claims)
	if err != nil {
		return err
	}
	for i, twin := range twins {
		twin.Checked = checked[i]
	}
	return nil
}

func (d *Decl) claim(twin *Twin) usertypes.Claim {
	c := usertypes.Claim{
		GoType: twin.Type, Target: twin.Target, Layout: d.source, Size: d.Type.Size, MinSize: d.minSize,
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
