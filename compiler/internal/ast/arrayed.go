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

// IsSizedByLayout reports whether t is an array whose length follows from the stage's layout qualifiers.
func (s Stage) IsSizedByLayout(t *types.Type, q types.Qualifier) bool {
	isPatchInput := (s == TessControl || s == TessEvaluation) && q.Storage.IsInput()
	return t.IsArray() && s.IsArrayed(q) && !isPatchInput
}

// ArrayedLength returns the length that the layout qualifiers so far give such an array, or 0.
func (u *Unit) ArrayedLength(q types.Qualifier) int {
	switch modes := &u.Modes; {
	case u.Stage == Geometry:
		return modes.InputPrimitive.Vertices()
	case u.Stage == Fragment:
		return Triangles.Vertices()
	case q.BuiltIn == types.BuiltInPrimitiveIndicesNV:
		return modes.Primitives.Int() * modes.OutputPrimitive.Vertices()
	case q.Has(types.PerPrimitive), q.BuiltIn >= types.BuiltInPrimitivePointIndices && q.BuiltIn <= types.BuiltInPrimitiveTriangleIndices:
		return modes.Primitives.Int()
	default:
		return modes.Vertices.Int()
	}
}
