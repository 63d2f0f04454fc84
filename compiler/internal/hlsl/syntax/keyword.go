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
	Extern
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
		"extern": Extern, "shared": meaningless, "inline": meaningless, "snorm": meaningless, "unorm": meaningless,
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

// Missing says why a word of C++ has no meaning, or nothing if it is another word.
func Missing(word string) string {
	switch word {
	case "public", "private", "protected", "friend":
		return "HLSL has no '" + word + "': every member is public"
	case "static_cast", "const_cast", "dynamic_cast", "reinterpret_cast":
		return "HLSL has no '" + word + "'; use a cast such as (int)x, or asuint and its kin"
	case "char", "short", "long", "signed":
		return "HLSL has no '" + word + "'; use int, or a type such as int16_t or int64_t"
	case "constexpr":
		return "HLSL has no 'constexpr'; use 'static const'"
	case "catch", "decltype", "delete", "explicit", "goto", "mutable", "new", "throw", "try", "union", "virtual":
		return "HLSL has no '" + word + "'"
	}
	return ""
}

// isReservedByDXC reports whether a word that glslang takes as a name is a keyword or a reserved word in Microsoft's reference.
func isReservedByDXC(word string) bool {
	switch word {
	case "bool", "double", "float", "int", "enum", "operator", "sizeof", "template", "this", "typename", "unsigned", "using":
		return true
	case "constexpr", "decltype":
		return false
	}
	return Missing(word) != ""
}
