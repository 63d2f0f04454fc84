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
	case s.Profile == ast.ES || u.Profile == ast.ES:
		s.diags.Errorf(start, "an ESSL shader must be the only file of its stage, but the %s stage has several", s.Stage)
	case s.Dialect.SourceLanguage != u.Dialect.SourceLanguage:
		s.diags.Errorf(start, "the files of the %s stage are in different languages", s.Stage)
	}
	s.later = append(s.later, u)
	s.Version, s.Profile = max(s.Version, u.Version), max(s.Profile, u.Profile)
	s.Entry = cmp.Or(s.Entry, u.Entry)
	s.Body = append(s.Body, u.Body...)
	s.Unlisted = append(s.Unlisted, u.Unlisted...)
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
	a, b := first.Qual.Layout(), later.Qual.Layout()
	if !a.Binding.IsSet() && b.Binding.IsSet() {
		first.Qual.EditLayout().Binding = b.Binding
	}
	if !a.Location.IsSet() && b.Location.IsSet() {
		first.Qual.EditLayout().Location = b.Location
	}
}

// Resolve makes the nodes of all units name one declaration of each global,
// and one of each struct, as code generation needs.
func (s *Stage) Resolve() {
	if len(s.later) == 0 {
		return
	}
	r := resolver{
		globals: index(s.Globals), shared: map[*ast.Var]bool{},
		records: map[string][]*types.Record{}, types: map[*types.Type]*types.Type{},
	}
	for _, v := range s.declarations() {
		r.shared[v] = true
		v.Type = r.typ(v.Type)
	}
	for _, n := range s.Body {
		ast.Inspect(n, r.visit)
	}
}

type resolver struct {
	globals map[key]*ast.Var
	shared  map[*ast.Var]bool // the variables that are globals
	records map[string][]*types.Record
	types   map[*types.Type]*types.Type
}

func (r *resolver) visit(n *ast.Node) bool {
	n.Type = r.typ(n.Type)
	if v := n.Var; v != nil {
		if r.shared[v] || v.Predeclared {
			k := keyOf(v)
			r.globals[k] = cmp.Or(r.globals[k], v)
			n.Var = r.globals[k]
		}
		n.Var.Type = r.typ(n.Var.Type)
	}
	if isFunction(n) {
		n.Func.Result = r.typ(n.Func.Result)
		for _, p := range n.Func.Params {
			p.Type = r.typ(p.Type)
		}
	}
	return true
}

// typ returns t with the first of the identical declarations of its struct.
func (r *resolver) typ(t *types.Type) *types.Type {
	if t == nil || t.Record == nil {
		return t
	}
	if known := r.types[t]; known != nil {
		return known
	}
	resolved := *t
	if t.IsArray() {
		resolved.Elem = r.typ(t.Elem)
		resolved.Record = resolved.Elem.Record
	} else {
		resolved.Record = r.record(t)
	}
	r.types[t] = t
	if resolved.Record != t.Record {
		r.types[t] = &resolved
	}
	return r.types[t]
}

func (r *resolver) record(t *types.Type) *types.Record {
	record := t.Record
	for i := range record.Fields {
		record.Fields[i].Type = r.typ(record.Fields[i].Type)
	}
	if t.Kind != types.Struct {
		return record
	}
	for _, first := range r.records[record.Name] {
		if slices.EqualFunc(first.Fields, record.Fields, func(f, g types.Field) bool {
			return f.Name == g.Name && f.Qual == g.Qual && types.Identical(f.Type, g.Type)
		}) {
			return first
		}
	}
	r.records[record.Name] = append(r.records[record.Name], record)
	return record
}
