package link

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A key is what makes the globals of two files the same object: a variable's
// name, or a block's name within its kind of interface.
type key struct {
	name  string
	block types.Storage // Temp for a variable
}

func keyOf(v *ast.Var) key {
	if v.Type.Kind == types.Block {
		return key{v.Type.Record.Name, v.Qual.Storage}
	}
	return key{name: v.Name}
}

func nameOf(v *ast.Var) string { return keyOf(v).name }

// declarations returns the globals, and then again those of the later units.
func (s *Stage) declarations() []*ast.Var {
	all := slices.Clip(s.Globals)
	for _, u := range s.later {
		all = append(all, u.Globals...)
	}
	return all
}

func index(vars []*ast.Var) map[key]*ast.Var {
	byKey := make(map[key]*ast.Var, len(vars))
	for _, v := range vars {
		byKey[keyOf(v)] = v
	}
	return byKey
}

// merge adds another unit of the same stage.
func (s *Stage) merge(u *ast.Unit, start source.Pos) {
	switch {
	case s.Dialect.OneFilePerStage || u.Dialect.OneFilePerStage:
		s.diags.Errorf(start, "an ESSL shader must be the only file of its stage, but the %s stage has several", s.Stage)
	case s.Dialect.SourceLanguage != u.Dialect.SourceLanguage:
		s.diags.Errorf(start, "the files of the %s stage are in different languages", s.Stage)
	}
	s.later = append(s.later, u)
	s.Version, s.Profile = max(s.Version, u.Version), max(s.Profile, u.Profile)
	s.Entry = cmp.Or(s.Entry, u.Entry)
	s.Body = append(s.Body, u.Body...)
	s.Unlisted = append(s.Unlisted, u.Unlisted...)
	s.Enums = append(s.Enums, u.Enums...)
	s.GlobalCalls = append(s.GlobalCalls, u.GlobalCalls...)
	s.Extensions = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Extensions, u.Extensions))))
	s.mergeModes(&u.Modes)

	known := index(s.Globals)
	for _, v := range u.Globals {
		if first := known[keyOf(v)]; first != nil {
			complete(first, v)
			if first.Name != v.Name && !first.Anonymous && !v.Anonymous {
				s.renamed = append(s.renamed, [2]*ast.Var{first, v})
			}
		} else {
			s.Globals = append(s.Globals, v)
		}
	}
}

// complete gives the first declaration of a global what only a later one says.
func complete(first, later *ast.Var) {
	if first.Values == nil {
		first.Values = later.Values
	}
	first.Used = first.Used || later.Used
	a, b := first.Qual.EditLayout(), later.Qual.Layout()
	a.Set, a.Binding = cmp.Or(a.Set, b.Set), cmp.Or(a.Binding, b.Binding)
	a.Location, a.Component, a.Index = cmp.Or(a.Location, b.Location), cmp.Or(a.Component, b.Component), cmp.Or(a.Index, b.Index)
}
