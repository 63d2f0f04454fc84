package model

// This file gives the types that the user has marked //shadergen:layout their Decls.

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/gen/internal/usertypes"
	"github.com/go-shadergen/shadergen/reflect"
)

// Marks is what the user's own declarations add to a model.
type Marks struct {
	Resolves   []gopkg.Shared // the marks that this file checks, with their targets
	Equalities []*Equality
	Meshes     []*Mesh     // the vertex buffers, if any pipeline reads them
	MathUsed   []*MathType // in order of first use
}

// A Twin is a type of the user's that claims the layout of a Decl.
type Twin struct {
	gopkg.Claim
	usertypes.Checked
	Replaces bool            // the Decl is an alias of it; otherwise it gets a method that converts
	Omitted  map[string]bool // the methods and fields that it has already
}

// Replacement returns the user's type that takes the place of d in this file, or nil.
func (d *Decl) Replacement() *Twin {
	if i := slices.IndexFunc(d.Twins, func(t *Twin) bool { return t.Replaces }); i >= 0 {
		return d.Twins[i]
	}
	return nil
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
			found[0].addTwin(claim)
		case len(found) > 1:
			errs = append(errs, fmt.Errorf("%v: error: '%s' has several layouts; name one of %s", claim.At, claim.Target, declNames(found)))
		default:
			errs = append(errs, b.pkg.Unresolved(claim, fmt.Sprintf("no block, struct or vertex type is named '%s'; the shaders have %s",
				claim.Target, declNames(b.markable()))))
		}
	}
	b.chooseReplacements()
	return errors.Join(errs...)
}

// addTwin merges two marks that name one Decl in two ways.
func (d *Decl) addTwin(claim gopkg.Claim) {
	if i := slices.IndexFunc(d.Twins, func(t *Twin) bool { return t.Type == claim.Type }); i >= 0 {
		d.Twins[i].Strict = d.Twins[i].Strict || claim.Strict
	} else {
		d.Twins = append(d.Twins, &Twin{Claim: claim})
	}
}

// A methodSet is what a type of the user's has, with what it has been given so far.
type methodSet struct {
	names scope
	own   string // the ownMethods of a Decl that it replaces
}

// ownMethods stands for the methods whose meaning depends on more than d's layout. It is empty if there are none.
func (d *Decl) ownMethods() string {
	switch {
	case d.Tail != nil:
		return "tail " + d.Tail.key()
	case d.Growing != nil || len(d.Workgroups) > 0:
		return d.Key
	}
	return ""
}

// chooseReplacements lets one twin of each Decl take its place: that of its name, or else the
// first, with those that are always built before the others. A type with several marks gets each
// method once, and so cannot replace two Decls that need different methods of one name.
func (b *builder) chooseReplacements() {
	sets := map[string]*methodSet{}
	for _, d := range b.Decls {
		for _, t := range d.Twins {
			sets[t.Type] = b.methodsOf(t.Type)
			t.Omitted = scopeOf(b.pkg.Methods[t.Type]...)
		}
	}
	for _, eligible := range []func(*Decl, *Twin) bool{
		func(d *Decl, t *Twin) bool { return t.Type == d.Name },
		func(d *Decl, t *Twin) bool { return t.Constraint == "" && sets[t.Type].suits(d) },
		func(d *Decl, t *Twin) bool { return sets[t.Type].suits(d) },
	} {
		for _, d := range b.Decls {
			for _, t := range d.Twins {
				if !d.Borrowed && d.Replacement() == nil && eligible(d, t) {
					t.Replaces, t.Omitted = true, maps.Clone(sets[t.Type].names)
					sets[t.Type].add(d)
				}
			}
		}
	}
}

func (b *builder) methodsOf(typeName string) *methodSet {
	set := &methodSet{names: scopeOf(b.pkg.Methods[typeName]...)}
	for _, peer := range b.pkg.Peers {
		for _, method := range peer.Methods[typeName] {
			if set.names[method] = set.names[method] || !peer.Later; !peer.Later && (method == "Array" || strings.HasSuffix(method, "Workgroup")) {
				set.own = peer.File
			}
		}
	}
	return set
}

func (s *methodSet) suits(d *Decl) bool {
	return s.own == "" || d.ownMethods() == "" || d.ownMethods() == s.own
}

func (s *methodSet) add(d *Decl) {
	s.names["Bytes"] = s.names["Bytes"] || d.Kind == Struct
	s.names["Array"] = s.names["Array"] || d.Tail != nil || d.Growing != nil
	for _, w := range d.Workgroups {
		s.names[w.Method] = true
	}
	if own := d.ownMethods(); own != "" {
		s.own = own
	}
}

func (b *builder) markable() []*Decl {
	return slices.DeleteFunc(slices.Clone(b.Decls), func(d *Decl) bool { return d.Kind != Struct && d.Kind != Specialization })
}

// claimed looks for a generated name first, and then for a shader's.
func (b *builder) claimed(claim gopkg.Claim) []*Decl {
	if found := slices.DeleteFunc(b.markable(), func(d *Decl) bool { return d.Name != claim.Target }); len(found) > 0 {
		return found
	}
	found := slices.DeleteFunc(b.markable(), func(d *Decl) bool { return d.source.Name != claim.Target && d.wanted != claim.Target })
	if inBlocks := slices.DeleteFunc(slices.Clone(found), func(d *Decl) bool { return d.access != "" }); len(inBlocks) > 0 {
		return inBlocks
	}
	return found
}

func declNames(decls []*Decl) string {
	var names []string
	for _, d := range decls {
		names = append(names, d.Name)
	}
	return someOf(names)
}

// someOf lists the first names, for a message.
func someOf(names []string) string {
	const shown = 20
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > shown:
		names = append(names[:shown:shown], "more")
	}
	return strings.Join(names, ", ")
}

// Claims returns the marks on types and constants that this model must check.
func (m *Model) Claims() (claims []gopkg.Claim) {
	for _, d := range m.Decls {
		for _, twin := range d.Twins {
			claims = append(claims, twin.Claim)
		}
	}
	for _, e := range m.Equalities {
		claims = append(claims, e.Claim)
	}
	return claims
}

// Check checks the user's marked types and constants, and notes the layouts for the guards.
func (m *Model) Check(pkg *usertypes.Package) error {
	var errs []error
	for _, d := range m.Decls {
		for _, twin := range d.Twins {
			var err error
			twin.Checked, err = pkg.Check(d.claim(twin))
			errs = append(errs, err)
		}
	}
	for _, e := range m.Equalities {
		errs = append(errs, e.check(pkg))
	}
	return errors.Join(errs...)
}

// Constraints returns those under which the generated code differs, each once.
func (m *Model) Constraints() (all []gopkg.Constraint) {
	for _, claim := range m.Claims() {
		all = append(all, claim.Constraint)
	}
	for _, d := range m.Decls {
		if t := d.Replacement(); t != nil && t.Constraint != "" {
			all = append(all, t.Constraint.Not())
		}
	}
	for _, mesh := range m.Meshes {
		if mesh.Constraint != "" {
			all = append(all, mesh.Constraint, mesh.Constraint.Not())
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(c gopkg.Constraint) bool { return c == "" })
}

func (d *Decl) claim(twin *Twin) usertypes.Claim {
	c := usertypes.Claim{
		Claim: twin.Claim, Layout: d.source, Size: d.Type.Size, MinSize: d.minSize, GoBools: d.Kind == Specialization,
		Pos: d.at.String(), MemberPos: map[string]string{}, GoNames: map[string]string{},
	}
	if len(d.Twins) > 1 || !twin.Replaces { // a pointer to one is converted to a pointer to another
		c.MinSize = c.Size
	}
	for _, f := range d.Fields {
		c.MemberPos[f.member] = f.at.String()
	}
	d.addGoNames(c.GoNames, "")
	return c
}

// maxGoNames bounds a walk that doubles with each struct that holds another twice.
const maxGoNames = 1 << 16

// addGoNames adds the names of the generated fields at any depth, by the member's path.
func (d *Decl) addGoNames(names map[string]string, prefix string) {
	for _, f := range d.Fields {
		path, t := prefix+f.member, f.Type
		for names[path] = f.Name; t.Elem != nil; t = t.Elem {
			path += "[0]"
		}
		if t.Decl != nil && t.Decl.Kind == Struct && len(names) < maxGoNames {
			t.Decl.addGoNames(names, path+".")
		}
	}
}

// layout returns the constants as a struct, for the check of the user's type.
func (c *Constants) layout() *reflect.Type {
	t := &reflect.Type{Kind: reflect.Struct}
	for _, e := range c.Entries {
		scalar := *e.Type
		scalar.Size = e.Size()
		if e.Field.member == "" {
			e.Field.member = e.Field.Name
		}
		t.Members = append(t.Members, reflect.Member{Name: e.Field.member, Offset: e.Field.Offset, Type: &scalar})
	}
	return t
}
