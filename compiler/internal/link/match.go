package link

import (
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// checkRedeclarations compares the globals that several files of the stage declare.
func (s *Stage) checkRedeclarations() {
	if len(s.later) == 0 {
		return
	}
	first := index(s.Globals)
	for _, u := range s.later {
		for _, v := range u.Globals {
			if other := first[keyOf(v)]; other != v {
				s.reportDifference(other, v, differenceInStage(other, v))
			}
		}
	}
	s.checkBlockMembers()
}

// checkBlockMembers refuses a name that one file gives to a member of a
// nameless block, and another to something else.
func (s *Stage) checkBlockMembers() {
	owners := map[string]*ast.Var{}
	claim := func(name string, v *ast.Var) {
		if other := owners[name]; other != nil && !v.Predeclared {
			s.diags.Errorf(v.Pos, "'%s' names different things in two files", name).Notef(other.Pos, "the other is declared here")
		}
		owners[name] = v
	}
	for _, v := range s.Globals {
		switch {
		case v.Type.Kind != types.Block:
			claim(v.Name, v)
		case v.Anonymous:
			for _, f := range v.Type.Record.Fields {
				claim(f.Name, v)
			}
		}
	}
}

// checkProgram compares the uniforms that stages share, and each stage's
// inputs with the outputs of the same names in the stage before.
func checkProgram(stages []*Stage) {
	if len(stages) == 1 {
		return
	}
	uniforms := map[key]*ast.Var{}
	for _, s := range stages {
		for _, v := range s.Globals {
			if !v.Qual.Storage.IsUniformOrBuffer() {
				continue
			}
			if other := uniforms[keyOf(v)]; other != nil {
				s.reportDifference(other, v, difference(other, v, other.Type, v.Type))
			}
			uniforms[keyOf(v)] = v
		}
	}
	var previous *Stage
	for _, stage := range [...]ast.Stage{ast.Task, ast.Mesh, ast.Vertex, ast.TessControl, ast.TessEvaluation, ast.Geometry, ast.Fragment} {
		if i := slices.IndexFunc(stages, func(s *Stage) bool { return s.Stage == stage }); i >= 0 {
			if previous != nil {
				stages[i].checkInputs(previous)
			}
			previous = stages[i]
		}
	}
}

func (s *Stage) checkInputs(previous *Stage) {
	outputs := map[string]*ast.Var{}
	for _, v := range previous.Globals {
		if v.Qual.Storage == types.Out && !isBuiltIn(v) {
			outputs[nameOf(v)] = v
		}
	}
	for _, in := range s.Globals {
		if out := outputs[nameOf(in)]; out != nil && in.Qual.Storage == types.In {
			s.reportDifference(out, in, difference(out, in, previous.perVertexType(out), s.perVertexType(in)))
		}
	}
}

// perVertexType returns an input's or output's type without the dimension
// that runs over a patch, primitive or mesh.
func (s *Stage) perVertexType(v *ast.Var) *types.Type {
	in, q := v.Qual.Storage.IsInput(), v.Qual
	arrayed := false
	switch s.Stage {
	case ast.TessControl:
		arrayed = !q.Has(types.Patch)
	case ast.TessEvaluation, ast.Geometry:
		arrayed = in && !q.Has(types.Patch)
	case ast.Fragment:
		arrayed = in && q.Has(types.PerVertex|types.PerVertexNV)
	case ast.Mesh:
		arrayed = !in && !q.Has(types.PerTask)
	}
	if arrayed && v.Type.IsArray() {
		return v.Type.Elem
	}
	return v.Type
}

func (s *Stage) reportDifference(first, second *ast.Var, what string) {
	if what != "" {
		s.diags.Errorf(second.Pos, "two declarations of '%s' differ in %s", nameOf(second), what).
			Notef(first.Pos, "the other is here")
	}
}

// differenceInStage is difference for two files of one stage, which must agree in more.
func differenceInStage(a, b *ast.Var) string {
	switch {
	case a.Qual.Storage != b.Qual.Storage:
		return fmt.Sprintf("storage: %s and %s", a.Qual.Storage, b.Qual.Storage)
	case a.Qual.Precision != b.Qual.Precision:
		return "precision"
	case (a.Qual.Flags^b.Qual.Flags)&(types.Invariant|types.Precise|types.InterpolationFlags|types.AuxiliaryFlags) != 0:
		return "their qualifiers:" + (a.Qual.Flags ^ b.Qual.Flags).String()
	case a.Anonymous != b.Anonymous && a.Qual.Storage.IsUniformOrBuffer():
		return "that only one has an instance name"
	}
	return difference(a, b, a.Type, b.Type)
}

// difference says how two declarations of one object conflict, or returns "".
func difference(a, b *ast.Var, typeA, typeB *types.Type) string {
	switch {
	case a.Predeclared && b.Predeclared && (a.Type.Kind == types.Block || a.Values != nil):
		return ""
	case !sameType(typeA, typeB):
		return typeDifference(typeA, typeB)
	case (a.Qual.Flags^b.Qual.Flags)&(types.MemoryFlags|types.Patch) != 0:
		return "their qualifiers:" + (a.Qual.Flags ^ b.Qual.Flags).String()
	case a.Values != nil && b.Values != nil && !slices.Equal(a.Values, b.Values):
		return "their initializers"
	}
	if what := layoutDifference(a.Qual.Layout(), b.Qual.Layout()); what != "" || typeA.Kind != types.Block {
		return what
	}
	for i, f := range typeA.Record.Fields {
		if what := layoutDifference(f.Qual.Layout(), typeB.Record.Fields[i].Qual.Layout()); what != "" {
			return what + ", at member '" + f.Name + "'"
		}
	}
	return ""
}

// sameType is types.Identical, but for the lengths that are specialization
// constants, of which each file has its own declaration.
func sameType(a, b *types.Type) bool {
	for a.IsArray() && b.IsArray() && a.Len.N == b.Len.N {
		a, b = a.Elem, b.Elem
	}
	return types.Identical(a, b)
}

func typeDifference(a, b *types.Type) string {
	if a.Record == nil || b.Record == nil || a.String() != b.String() {
		return fmt.Sprintf("type: %s and %s", a, b)
	}
	fieldsA, fieldsB := a.Record.Fields, b.Record.Fields
	for i := range min(len(fieldsA), len(fieldsB)) {
		if f, g := fieldsA[i], fieldsB[i]; f.Name != g.Name || !types.Identical(f.Type, g.Type) {
			return fmt.Sprintf("a member: '%s %s' and '%s %s'", f.Type, f.Name, g.Type, g.Name)
		}
	}
	return fmt.Sprintf("their number of members: %d and %d", len(fieldsA), len(fieldsB))
}

func layoutDifference(a, b *types.Layout) string {
	for _, n := range [...]struct {
		name string
		a, b types.Number
	}{
		{"location", a.Location, b.Location}, {"component", a.Component, b.Component}, {"index", a.Index, b.Index},
		{"binding", a.Binding, b.Binding}, {"offset", a.Offset, b.Offset},
	} {
		if n.a.IsSet() && n.b.IsSet() && n.a != n.b {
			return fmt.Sprintf("%s: %d and %d", n.name, n.a.Int(), n.b.Int())
		}
	}
	switch {
	case a.Matrix != b.Matrix:
		return "matrix order"
	case a.Packing != b.Packing:
		return fmt.Sprintf("packing: %s and %s", a.Packing, b.Packing)
	}
	return ""
}
