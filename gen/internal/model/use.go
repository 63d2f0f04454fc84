package model

// This file takes types and sets from the output of other directives and packages,
// and records this one's for them.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/gopkg"
	"github.com/go-shadergen/shadergen/reflect"
)

// borrowSets starts from the sets that used packages and earlier directives declare.
func (b *builder) borrowSets() {
	b.sets = map[string]*Set{}
	add := func(owner string, sets []gopkg.Set) {
		for _, recorded := range sets {
			set := setFromRecord(recorded, owner)
			if other := b.sets[set.Name]; other != nil && other.record().Digest() != recorded.Digest() {
				b.conflict(set.at, other.at, "here is the other", "two different sets are named %s; rename one, or run go generate for both", set.Name)
			}
			b.sets[set.Name] = set
		}
	}
	for _, used := range b.Use {
		for _, m := range used.Manifests {
			add("package "+used.Path, m.Sets)
		}
	}
	for _, peer := range b.pkg.Peers {
		if !peer.Later && slices.ContainsFunc(peer.Sets, func(s gopkg.Set) bool { return slices.Contains(peer.Names, s.Name+"Set") }) {
			add(peer.File, peer.Sets)
		}
	}
}

func setFromRecord(r gopkg.Set, owner string) *Set {
	at := func(where string) place { return place{file: where + ", in " + owner} }
	set := &Set{setMark: setMark{r.Name, r.Number, reflect.Stage(r.Stages), r.PushBytes, r.Pushed, at(r.At)}, Borrowed: true, owner: owner}
	for _, b := range r.Bindings {
		layout := reflect.LayoutBinding{Set: r.Number, Binding: b.Number, Descriptor: reflect.DescriptorType(b.Type), Count: b.Count, Stages: reflect.Stage(b.Stages)}
		set.Bindings = append(set.Bindings, Binding{LayoutBinding: layout, Flags: b.Flags, label: b.Label, holds: b.Holds, at: at(b.At)})
	}
	for _, lower := range r.Below {
		set.below = append(set.below, setFromRecord(lower, owner))
	}
	return set
}

func (s *Set) record() gopkg.Set {
	r := gopkg.Set{Name: s.Name, Number: s.Number, Stages: int(s.stages), PushBytes: s.pushBytes, Pushed: s.pushed, At: s.at.portable()}
	for _, b := range s.Bindings {
		r.Bindings = append(r.Bindings, gopkg.Binding{
			Number: b.Binding, Type: int(b.Descriptor), Count: b.Count, Stages: int(b.Stages), Flags: b.Flags, Label: b.label, Holds: b.holds, At: b.at.portable(),
		})
	}
	for _, lower := range s.below {
		alone := *lower
		alone.below = nil
		r.Below = append(r.Below, alone.record())
	}
	return r
}

// portable leaves out the folder, which would differ between machines.
func (p place) portable() string {
	if p.position.IsValid() {
		return fmt.Sprint(path.Base(p.position.File), ":", p.position.Line)
	}
	file, _, _ := strings.Cut(p.file, ", in ") // if it has been recorded before
	return path.Base(file)
}

// borrowUsed takes the types and constants that the used packages declare alike.
func (b *builder) borrowUsed() {
	type name struct{ pkg, name string }
	names := map[string]name{}
	for _, used := range slices.Backward(b.Use) {
		for _, m := range used.Manifests {
			for _, shared := range m.Declares {
				names[shared.Key] = name{used.Path, shared.Name}
			}
		}
	}
	for _, d := range b.Decls {
		if found, ok := names[d.Key]; ok && !d.Borrowed && d.Kind != Specialization {
			d.Pkg, d.Name, d.Borrowed = found.pkg, found.name, true
		}
	}
	for _, c := range b.Constants {
		if found, ok := names[c.Key]; ok && !c.Borrowed {
			c.Name, c.Borrowed = found.name, true
		}
	}
}

// matchUsedConstants holds the shaders to the constants that the used packages have marked. One
// with the Go name of a shader's constant takes that one's place, as it does in its own package.
func (b *builder) matchUsedConstants() {
	for _, used := range b.Use {
		for _, m := range used.Manifests {
			for _, tie := range m.Ties {
				b.matchTie(used, tie)
			}
		}
	}
}

func (b *builder) matchTie(used Used, tie gopkg.Tie) {
	for _, s := range b.Shaders {
		for _, n := range s.numbers() {
			switch {
			case n.Name != tie.Name:
			case !n.equalsLiteral(tie.Value):
				b.errorf(n.at, "%s is %v here, but %s.%s is marked as equal to it, and was %s when that package was generated; give both one value and run go generate there first, or rename this one",
					n.Name, n, used.Name, tie.Constant, tie.Value)
			case n.goName == tie.Constant:
				b.Constants = slices.DeleteFunc(b.Constants, func(c *Constant) bool { return c.candidates[0] == tie.Constant && c.at == n.at })
			}
		}
	}
}

// warnOfUsedNamesakes points out a constant that a used package has with another value, as under another -D.
func (b *builder) warnOfUsedNamesakes(used Used) {
	for _, s := range b.Shaders {
		for _, c := range s.constants {
			if c.Name == "" || c.Borrowed || s.Varies { // the first is a repeat, or has given way to a marked one
				continue
			}
			namesake := func(d gopkg.Shared) bool { return d.Name == c.candidates[0] }
			if slices.ContainsFunc(used.Manifests, func(m gopkg.Manifest) bool { return slices.ContainsFunc(m.Declares, namesake) }) {
				b.warnf(c.at, "%s is %v here, which %s.%[1]s is not; give both packages the same macros, or %[4]s", c.candidates[0], c.Value, used.Name, renameAdvice)
			}
		}
	}
}

// An origin is a struct, a block or a constant as a source file spells it.
type origin struct {
	gopkg.Shared // the file and the name, and a digest of the lines
	name         string
	at           place
	decl         *Decl // nil for a constant
}

func (b *builder) origins() (all []origin) {
	add := func(s *Shader, d *compiler.Declaration, text string, decl *Decl) {
		for _, m := range d.Members {
			text += "\n" + strings.TrimSpace(m.LineText)
		}
		all = append(all, origin{gopkg.Shared{Name: digest(s.origin(d), d.Name), Key: digest(text)}, d.Name, s.place(d), decl})
	}
	for _, d := range b.Decls {
		if d.Kind == Struct && d.role != vertexStruct {
			if facts := d.shader.structFacts(d.source); facts.Declaration != unknown {
				add(d.shader, facts.Declaration, strings.TrimSpace(facts.LineText), d)
			}
		}
	}
	for _, s := range b.Shaders {
		for i := range s.Facts.Constants {
			if c := &s.Facts.Constants[i]; !c.Given {
				code, _, _ := strings.Cut(c.LineText, "//")
				add(s, &c.Declaration, strings.TrimSpace(code), nil)
			}
		}
	}
	return all
}

// checkUsedAreCurrent finds what a used package was generated from, and has been edited since.
// It would otherwise be declared here a second time, with another layout or value.
func (b *builder) checkUsedAreCurrent() {
	if len(b.Use) == 0 {
		return
	}
	origins := b.origins()
	for _, used := range b.Use {
		b.checkSetsAreNamed(used)
		b.warnOfUsedNamesakes(used)
		recorded := map[string][]string{}
		for _, m := range used.Manifests {
			for _, o := range m.Origins {
				recorded[o.Name] = append(recorded[o.Name], o.Key)
			}
		}
		for _, o := range origins {
			if was := recorded[o.Name]; len(was) > 0 && !slices.Contains(was, o.Key) && (o.decl == nil || !o.decl.Borrowed) {
				b.errorf(o.at, "package %s is stale: its '%s' was generated from another version of this file; run go generate there first", used.Path, o.name)
			}
		}
	}
}

// warnOfCopies points out the first thing that each neighbour has generated too. Its types would
// not be those of the other packages, and nothing would hold its sets to their layouts.
func (b *builder) warnOfCopies() {
	if len(b.Neighbours) == 0 {
		return
	}
	origins := b.origins()
	for _, n := range b.Neighbours {
		warn := func(at place, what string) {
			b.warnf(at, "the package in %s shares %s, and this one gets a copy of its own; add -use %[1]s", n.Dir, what)
		}
		shared := map[string]bool{}
		for _, o := range n.Origins {
			shared[o.Name] = true
		}
		set := slices.IndexFunc(b.Sets, func(ours *Set) bool {
			return slices.ContainsFunc(n.Sets, func(theirs gopkg.Set) bool {
				return theirs.Name == ours.Name && ours.at.sameFile(place{file: theirs.At})
			})
		})
		if set >= 0 {
			warn(b.Sets[set].at, "the set "+b.Sets[set].Name)
		} else if i := slices.IndexFunc(origins, func(o origin) bool { return shared[o.Name] && (o.decl == nil || o.decl.Pkg == "") }); i >= 0 {
			warn(origins[i].at, "'"+origins[i].name+"'")
		}
	}
}

// checkSetsAreNamed finds a pipeline that has a shared set's bindings, from that set's include, but not
// its name. It would get a layout of its own, with which the program's one bind is not valid.
func (b *builder) checkSetsAreNamed(used Used) {
	for _, m := range used.Manifests {
		for _, recorded := range m.Sets {
			set := b.sets[recorded.Name]
			for _, p := range b.Pipelines {
				if named := p.Named[set.Number]; set.Number >= len(p.Sets) || named != nil && named.Borrowed {
					continue
				}
				if i := slices.IndexFunc(p.Sets[set.Number], set.includeDeclares); i >= 0 {
					b.conflict(p.Sets[set.Number][i].at, set.at, "the set is declared here",
						"this is in set %s of package %s, but %s does not name that set; put back shadergen:set %[1]s, or run go generate there first", set.Name, used.Path, p.title())
				}
			}
		}
	}
}

// includeDeclares reports whether a binding is one of the set's, from the file that names the set.
func (s *Set) includeDeclares(binding Binding) bool {
	i, found := s.find(binding.Binding)
	return found && binding.at.sameFile(s.at) && binding.at.sameFile(s.Bindings[i].at) && binding.label == s.Bindings[i].label
}

// sameFile compares the files' names, which is all that a record has.
func (p place) sameFile(other place) bool {
	ours, _, _ := strings.Cut(p.portable(), ":")
	theirs, _, _ := strings.Cut(other.portable(), ":")
	return ours == theirs
}

// Record adds to a manifest what other directives and packages need to know. For a
// shared package it also names the guard, after all that the manifest declares.
func (m *Model) Record(manifest *gopkg.Manifest, output string) {
	sum := []any{path.Base(output), manifest.Declares, m.Support.Path}
	for _, set := range m.Sets {
		record := set.record()
		manifest.Sets, sum = append(manifest.Sets, record), append(sum, record.Digest())
	}
	if m.Exported {
		manifest.Origins, manifest.Renamed = m.sharedOrigins, m.Renamed
		if m.Support.Path != "" {
			manifest.Renamed = m.Support.Renamed
		}
		for _, used := range m.Use {
			manifest.Uses, sum = append(manifest.Uses, used.Path), append(sum, used.Path)
		}
		for _, e := range m.Equalities {
			for _, n := range e.Numbers {
				tie := gopkg.Tie{Constant: e.Type, Name: n.Name, Value: n.String()}
				manifest.Ties, sum = append(manifest.Ties, tie), append(sum, tie)
			}
		}
		manifest.Guard = "RunGoGenerateIfUndefined_" + digest(append(sum, manifest.Renamed)...)
	}
}

// recordOrigins leaves out those of the used packages, so that an edit is laid to the package that owns it.
func (b *builder) recordOrigins() {
	seen := map[gopkg.Shared]bool{}
	for _, used := range b.Use {
		for _, m := range used.Manifests {
			for _, o := range m.Origins {
				seen[o] = true
			}
		}
	}
	for _, o := range b.origins() {
		if !seen[o.Shared] {
			seen[o.Shared], b.sharedOrigins = true, append(b.sharedOrigins, o.Shared)
		}
	}
}
