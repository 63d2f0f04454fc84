// Package facts collects what a shader's source says and its module does not:
// positions, comments, booleans and named numbers. The types of the same names in
// package compiler document these.
package facts

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// Facts are those of one stage.
type Facts struct {
	Variables, Structs []Declaration
	Constants          []Constant
	Enums              []Enum
	Comments           []Comment
	Stored             []*StoredStruct
}

// A Record holds what the later passes lose of a stage's sources.
type Record struct {
	pp.Record
	unsized ast.Map[*ast.Var, bool]

	// What Collect makes the facts in.
	lines              []Comment
	code               []byte
	comments           ast.Slab[Comment]
	declarations       ast.Slab[Declaration]
	variables, structs []Declaration
}

// Reset empties r for another stage. The facts that were collected with it must no longer be in use.
func (r *Record) Reset() {
	r.Comments, r.Macros = r.Comments[:0], r.Macros[:0]
	r.unsized.Clear()
	r.comments.Reset()
	r.declarations.Reset()
}

// Parsed notes what linking would change in a unit.
func (r *Record) Parsed(unit *ast.Unit) {
	for _, v := range unit.Globals {
		if v.Type.IsUnsized() {
			r.unsized.Put(v, true)
		}
	}
}

// A Declaration is a variable, a struct, a block, a member or a constant.
type Declaration struct {
	Name     string
	Position source.Position
	LineText string
	Comments []Comment

	Boolean, AutoBound, Unsized bool
	Struct, Enum, Semantic      string
	Members                     []Declaration
	BitFields                   []BitField
}

// A BitField is some bits of an integer member.
type BitField struct {
	Declaration
	Offset, Width int
	Signed        bool
}

// A Constant is a named number.
type Constant struct {
	Declaration
	Value any
	Given bool
	Width int
}

// An Enum is an enumeration.
type Enum struct {
	Declaration
	Signed bool
	Width  int
	Values []Constant
}

// A Comment is one line of a comment, without its markers.
type Comment struct {
	Text     string
	Position source.Position
	LineText string
}
