package model

// This file tells of names that a clash has changed: as errors under StrictNames,
// and otherwise as warnings where they differ from the last run's.

import (
	"fmt"

	"github.com/go-shadergen/shadergen/compiler"
)

// A named is a type or a constant of a shader's.
type named struct {
	name, wanted, key string
	at                place
	variant           bool // it is of one variant's compilation
	borrowed          bool
}

func (b *builder) listNamed() []named {
	all := make([]named, 0, len(b.Decls)+len(b.Constants))
	for _, d := range b.Decls {
		if d.Pkg == "" && (d.Kind == Struct || d.Kind == Specialization || d.Kind == Enum) {
			at := d.at
			at.file = d.shader.File
			all = append(all, named{d.Name, d.wanted, d.Key, at, d.shader.Varies, d.Borrowed})
		}
	}
	listed := map[*Constant]bool{}
	for _, c := range b.Constants {
		listed[c] = !c.Borrowed
	}
	for _, s := range b.Shaders {
		for _, c := range s.constants {
			if listed[c] {
				all = append(all, named{c.Name, c.candidates[0], c.Key, c.at, s.Varies, false})
			}
		}
	}
	return all
}

const renameAdvice = "rename one, or give one a shadergen:name"

func (b *builder) checkNames() {
	if !b.StrictNames && len(b.pkg.Previous.Declares) == 0 {
		return
	}
	all := b.listNamed()
	rivals, holders := map[string][]named{}, map[string]named{}
	for _, n := range all {
		rivals[n.wanted], holders[n.name] = append(rivals[n.wanted], n), n
	}
	nameOfKey, hadName := map[string]string{}, map[string]bool{}
	for _, was := range b.pkg.Previous.Declares {
		nameOfKey[was.Key], hadName[was.Name] = was.Name, true
	}
	for _, n := range all {
		notes, onlyVariants := b.rivalNotes(n, rivals[n.wanted])
		was, known := nameOfKey[n.key]
		switch {
		case b.StrictNames && n.name != n.wanted && !n.borrowed && !onlyVariants:
			b.report(compiler.SeverityError, n.at.note(fmt.Sprintf("the Go name %s is wanted twice, and this would become %s; %s", n.wanted, n.name, renameAdvice)), notes...)
		case known && was != n.name, !known && n.name != n.wanted && hadName[n.wanted] && !hadName[n.name]:
			if !known {
				was = n.wanted
			}
			b.warnRenamed(n, was, known, holders, notes)
		}
	}
}

func (b *builder) warnRenamed(n named, was string, known bool, holders map[string]named, notes []compiler.Note) {
	message := fmt.Sprintf("the Go name %s is now %s", was, n.name)
	if !known { // it is new, or has changed too; which of the two, no record tells
		if _, kept := holders[was]; kept || b.anyKnownRenamed(was) {
			return
		}
		message = fmt.Sprintf("the Go name %s is gone, and this is %s", was, n.name)
	}
	if holder, moved := holders[was]; moved || b.peerDeclares(was) {
		if message += ", and " + was + " stands for another declaration"; moved && holder.wanted != n.wanted {
			notes = append(notes, holder.at.note("this is "+was+" now"))
		}
	}
	if n.name != n.wanted {
		message += "; to keep it, " + renameAdvice
	}
	b.report(compiler.SeverityWarning, n.at.note(message+" (-strict-names makes a clash an error)"), notes...)
}

// anyKnownRenamed reports whether the declaration that had a name is still there, and so has its own warning.
func (b *builder) anyKnownRenamed(name string) bool {
	for _, was := range b.pkg.Previous.Declares {
		if was.Name == name {
			return b.decls[was.Key] != nil || b.constants[was.Key]
		}
	}
	return false
}

func (b *builder) peerDeclares(name string) bool {
	for _, peer := range b.pkg.Peers {
		for _, shared := range peer.Declares {
			if shared.Name == name && !peer.Later {
				return true
			}
		}
	}
	return false
}

// rivalNotes names who else wants n's name. Variants of one declaration cannot be named apart.
func (b *builder) rivalNotes(n named, rivals []named) (notes []compiler.Note, onlyVariants bool) {
	const shown = 3
	for _, rival := range rivals {
		switch same := rival.at.position == n.at.position && (n.at.position.IsValid() || rival.at.file == n.at.file); {
		case rival.key == n.key || len(notes) == shown:
		case same && n.variant && rival.variant:
			onlyVariants = true
		case same:
			notes = append(notes, rival.at.note("it also has another layout or value, as "+rival.name))
		default:
			notes = append(notes, rival.at.note("this wants the name too"))
		}
	}
	if at, ok := b.pkg.Names[n.wanted]; ok {
		notes = append(notes, place{file: at.String()}.note("the package declares "+n.wanted))
	} else if len(notes) == 0 && b.peerDeclares(n.wanted) {
		notes = append(notes, compiler.Note{Message: "an earlier directive of the package declares another " + n.wanted})
	}
	return notes, onlyVariants && len(notes) == 0
}
