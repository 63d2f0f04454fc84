package ast

import (
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An Enum is an enumeration, kept for the facts. In the tree, its values are plain integers.
type Enum struct {
	Name    string // empty if it has none
	Pos     source.Pos
	Kind    types.Kind
	Members []EnumMember
	Uses    []source.Pos // of the members and globals that are declared with it, or with arrays of it
}

// An EnumMember is an enumerator.
type EnumMember struct {
	Name  string
	Pos   source.Pos
	Value Value
}
