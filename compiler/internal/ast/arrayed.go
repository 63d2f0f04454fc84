package ast

import "github.com/go-shadergen/shadergen/compiler/internal/types"

// IsArrayed reports whether q is that of an input or output with an element for
// each vertex or primitive that the stage handles at once.
func (s Stage) IsArrayed(q types.Qualifier) bool {
	in, out := q.Storage.IsInput(), q.Storage.IsOutput()
	switch s {
	case Geometry:
		return in
	case TessControl:
		return (in || out) && !q.Has(types.Patch)
	case TessEvaluation:
		return in && !q.Has(types.Patch)
	case Fragment:
		return in && q.Has(types.PerVertex|types.PerVertexNV)
	case Mesh:
		return out && !q.Has(types.PerTask)
	default:
		return false
	}
}
