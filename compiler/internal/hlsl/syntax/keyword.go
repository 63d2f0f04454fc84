package syntax

import "sync"

// Keywords is a set of the words that stand before a type.
type Keywords uint32

const (
	Static Keywords = 1 << iota
	Const
	Uniform
	GroupShared
	In
	Out
	Precise
	Volatile
	GloballyCoherent
	Linear
	Centroid
	NoInterpolation
	NoPerspective
	Sample
	Point
	Line
	Triangle
	LineAdj
	TriangleAdj
	RowMajor
	ColumnMajor
	Unsigned
	Export
	Vertices
	Indices
	Primitives
	Payload
	meaningless
)

// Has reports whether any of the keywords is in the set.
func (set Keywords) Has(k Keywords) bool { return set&k != 0 }

var keywords = sync.OnceValue(func() map[string]Keywords {
	return map[string]Keywords{
		"static": Static, "const": Const, "uniform": Uniform, "groupshared": GroupShared, "in": In, "out": Out, "inout": In | Out,
		"precise": Precise, "volatile": Volatile, "globallycoherent": GloballyCoherent,
		"linear": Linear, "centroid": Centroid, "nointerpolation": NoInterpolation, "noperspective": NoPerspective, "sample": Sample,
		"point": Point, "line": Line, "triangle": Triangle, "lineadj": LineAdj, "triangleadj": TriangleAdj,
		"row_major": RowMajor, "column_major": ColumnMajor, "export": Export,
		"vertices": Vertices, "indices": Indices, "primitives": Primitives, "payload": Payload,
		"extern": meaningless, "shared": meaningless, "inline": meaningless, "snorm": meaningless, "unorm": meaningless,
		"center": meaningless, "typename": meaningless,
	}
})

func isReserved(word string) bool {
	switch word {
	case "break", "case", "cbuffer", "class", "column_major", "const", "continue", "default", "discard", "do", "else",
		"extern", "false", "for", "groupshared", "if", "in", "inline", "inout", "namespace", "nointerpolation", "out",
		"return", "row_major", "static", "struct", "switch", "tbuffer", "true", "typedef", "uniform", "void", "volatile",
		"while":
		return true
	}
	return false
}

// isContextual reports whether a word is a keyword only where the shader has not declared it as a name.
func isContextual(word string) bool {
	switch word {
	case "layout", "sizeof", "template", "using", "static_assert", "_Static_assert", "interface":
		return true
	}
	return false
}
