package link

// This file makes the trees of several files refer to one declaration of each thing.

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Resolve makes the nodes of all units name one declaration of each global,
// struct and buffer reference, as code generation needs.
func (s *Stage) Resolve() {
	if len(s.later) == 0 {
		return
	}
	r := resolver{
		Stage: s, globals: index(s.Globals), shared: map[*ast.Var]bool{}, seen: map[*ast.Node]bool{},
		records: map[string][]*types.Record{}, referents: map[string]*types.Referent{}, types: map[*types.Type]*types.Type{},
	}
	for _, v := range s.declarations() {
		r.shared[v] = true
		r.variable(v)
	}
	for r.pending = append(r.pending, s.Body...); len(r.pending) > 0; {
		n := r.pending[0]
		r.pending = r.pending[1:]
		ast.Inspect(n, r.visit)
	}
}

type resolver struct {
	*Stage
	globals   map[key]*ast.Var
	shared    map[*ast.Var]bool // the variables that are globals
	records   map[string][]*types.Record
	referents map[string]*types.Referent
	types     map[*types.Type]*types.Type

	pending []*ast.Node        // trees still to visit
	seen    map[*ast.Node]bool // the specialization constant expressions among them, now or before
}

func (r *resolver) visit(n *ast.Node) bool {
	n.Type = r.typ(n.Type)
	if v := n.Var; v != nil {
		if r.shared[v] || v.Predeclared {
			k := keyOf(v)
			r.globals[k] = cmp.Or(r.globals[k], v)
			n.Var = r.globals[k]
		}
		r.variable(n.Var)
	}
	if isFunction(n) {
		n.Func.Result = r.typ(n.Func.Result)
		for _, p := range n.Func.Params {
			r.variable(p)
		}
	}
	return true
}

func (r *resolver) variable(v *ast.Var) {
	v.Type = r.typ(v.Type)
	r.specialization(v.Init)
}

// specialization queues an expression that lies outside the unit's body, if there is one.
func (r *resolver) specialization(e types.SpecExpr) {
	if n, _ := e.(*ast.Node); n != nil && !r.seen[n] {
		r.seen[n] = true
		r.pending = append(r.pending, n)
	}
}

// typ returns t with the first of the identical declarations of its struct or buffer reference.
func (r *resolver) typ(t *types.Type) *types.Type {
	if t == nil || t.IsBasic() {
		return t
	}
	if known := r.types[t]; known != nil {
		return known
	}
	r.specialization(t.Len.Spec)
	for _, param := range t.Params {
		r.specialization(param.Spec)
	}
	resolved := *t
	switch {
	case t.IsArray():
		resolved.Elem = r.typ(t.Elem)
		resolved.Record, resolved.Referent = resolved.Elem.Record, resolved.Elem.Referent
	case t.Referent != nil:
		resolved.Referent = r.referent(t.Referent)
	case t.Record != nil:
		resolved.Record = r.record(t)
	}
	r.types[t] = t
	if resolved.Record != t.Record || resolved.Referent != t.Referent {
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

// referent returns the first buffer reference block with the name of ref, whose definitions must agree.
func (r *resolver) referent(ref *types.Referent) *types.Referent {
	record := ref.Block.Record
	first := r.referents[record.Name]
	switch {
	case first == nil:
		first, r.referents[record.Name] = ref, ref
		r.record(first.Block)
	case first == ref || record.Fields == nil:
	case first.Block.Record.Fields == nil: // the first file has only a forward declaration
		*first.Block.Record, first.Qual = *record, ref.Qual
		r.record(first.Block)
	default:
		a := &ast.Var{Pos: first.Block.Record.Pos, Type: first.Block, Qual: first.Qual}
		b := &ast.Var{Pos: record.Pos, Type: ref.Block, Qual: ref.Qual}
		r.reportDifference(a, b, differenceInStage(a, b))
	}
	return first
}
