package link

import (
	"cmp"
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
	if s.Target.Client != ast.NoClient && s.diags.ErrorCount() == 0 {
		s.checkBuiltInBlocks()
		s.checkWorkGroupSize()
	}
}

// checkBuiltInBlocks refuses a built-in block that has other members in one file
// than in another, since a module has the block once.
func (s *Stage) checkBuiltInBlocks() {
	first := map[key]*ast.Var{}
	for _, v := range slices.Concat(s.declarations(), s.Unlisted) {
		if !v.Predeclared || v.Type.Kind != types.Block {
			continue
		}
		other := cmp.Or(first[keyOf(v)], v)
		first[keyOf(v)] = other
		if !slices.EqualFunc(other.Type.Record.Fields, v.Type.Record.Fields, func(f, g types.Field) bool {
			return f.Name == g.Name && f.Hidden == g.Hidden
		}) {
			s.diags.Errorf(cmp.Or(v.Pos, other.Pos), "every file of the %s stage that uses %s must redeclare it with the same members", s.Stage, nameOf(v))
		}
	}
}

// checkWorkGroupSize refuses a file that declares only part of the local size,
// since its gl_WorkGroupSize may become the module's.
func (s *Stage) checkWorkGroupSize() {
	isSpecialized := s.Modes.LocalSizeID != [3]types.Number{}
	for _, v := range s.declarations() {
		if v.Qual.BuiltIn != types.BuiltInWorkGroupSize {
			continue
		}
		isWhole := v.Qual.Has(types.SpecConstant) == isSpecialized
		for axis, size := range v.Values {
			isWhole = isWhole && size.Int() == int64(s.Modes.LocalSize[axis].Or(1))
		}
		if !isWhole {
			s.diags.Errorf(s.place(), "every file of the %s stage that declares a local size must declare all of it", s.Stage)
			return
		}
	}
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
	if s.Stage.IsArrayed(v.Qual) && v.Type.IsArray() {
		return v.Type.Elem
	}
	return v.Type
}
