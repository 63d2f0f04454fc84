package link

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

const maxLocation = 0xffe

// locate numbers the inputs or the outputs that have no location, from 0 in
// the order of their declarations. glslang pays no heed to the locations that
// the source gave. We step over them where Vulkan would refuse the overlap.
func (s *Stage) locate(storage types.Storage) {
	var open []*ast.Var
	for _, v := range s.Globals {
		if v.Qual.Storage == storage && !isBuiltIn(v) && !isLocated(v) {
			open = append(open, v)
		}
	}
	if len(open) == 0 {
		return
	}
	var taken, takenByPatches slots
	takenFor := func(v *ast.Var) *slots {
		if v.Qual.Has(types.Patch) {
			return &takenByPatches
		}
		return &taken
	}
	for _, v := range s.Globals {
		if v.Qual.Storage == storage && s.Target.Client == ast.Vulkan && s.Stage <= ast.Fragment {
			s.reserve(takenFor(v), v)
		}
	}
	next := 0
	for _, v := range open {
		count := s.locations(v)
		next = takenFor(v).free(next, count)
		s.setLocation(v, next)
		next += count
	}
}

func isLocated(v *ast.Var) bool {
	if layout := v.Qual.Layout(); layout.Location.IsSet() || layout.Spirv != nil {
		return true
	}
	return v.Type.Kind == types.Block &&
		slices.ContainsFunc(v.Type.Record.Fields, func(f types.Field) bool { return f.Qual.Layout().Location.IsSet() })
}

// locations counts two for a dvec3 or dvec4 attribute in Vulkan, and one in OpenGL.
func (s *Stage) locations(v *ast.Var) int {
	return types.Locations(s.perVertexType(v), s.Stage == ast.Vertex && v.Qual.Storage == types.In && s.Target.Client != ast.Vulkan)
}

// reserve takes the locations whose first component v has by its own layout.
func (s *Stage) reserve(taken *slots, v *ast.Var) {
	claims := func(l *types.Layout) bool { return l.Location.IsSet() && l.Component.Int() == 0 && l.Index.Int() == 0 }
	if layout := v.Qual.Layout(); claims(layout) {
		taken.take(layout.Location.Int(), s.locations(v))
	} else if v.Type.Kind == types.Block {
		for _, f := range v.Type.Record.Fields {
			if layout := f.Qual.Layout(); claims(layout) {
				taken.take(layout.Location.Int(), types.Locations(f.Type, false))
			}
		}
	}
}

// locateUniforms numbers the uniforms outside blocks, which only OpenGL locates.
func (s *Stage) locateUniforms(uniforms []*ast.Var) {
	next := 0
	for _, v := range uniforms {
		switch t := v.Type; {
		case v.Qual.Layout().Location.IsSet(), t.Kind == types.Block, t.Kind == types.AtomicUint, isBuiltIn(v):
		case s.Target.Client != ast.OpenGL && (t.Kind == types.SpirvType || t.ContainsOpaque()):
		default:
			s.setLocation(v, next)
			next += types.UniformLocations(t)
		}
	}
}

func (s *Stage) setLocation(v *ast.Var, location int) {
	if location > maxLocation {
		s.diags.Errorf(v.Pos, "'%s' would get location %d: the limit is %d", nameOf(v), location, maxLocation)
	}
	v.Qual.EditLayout().Location = types.Some(location)
}
