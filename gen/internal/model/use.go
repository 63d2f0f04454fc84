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
		manifest.Guard = "RunGoGenerateIfUndefined_" + digest(append(sum, manifest.Renamed)...)
	}
}

func (b *builder) recordOrigins() {
	seen := map[gopkg.Shared]bool{}
	for _, o := range b.origins() {
		if !seen[o.Shared] {
			seen[o.Shared], b.sharedOrigins = true, append(b.sharedOrigins, o.Shared)
		}
	}
}
