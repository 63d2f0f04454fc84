// Package builtin describes GLSL's built-in functions, variables and constants:
// their types, and the versions, stages and extensions that have them.
//
// The tables are static data. A family of functions is expanded when a shader
// first names it, and the expansion is shared by the whole process.
package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// An Env is what decides which built-ins a shader sees. Extensions do not: a
// built-in of an extension is found, and names the extensions that allow its use.
type Env struct {
	Version int
	Profile ast.Profile
	Stage   ast.Stage
	Target  ast.Target
}

// A Variable is a built-in variable, constant, block or struct type, or a
// member of an anonymous block. Each look-up makes a new one.
type Variable struct {
	// Var is the variable. For a member it is the anonymous block, whose other
	// members must then be declared with it, so that they share one Var.
	Var *ast.Var

	// Member is the index of the member of an anonymous block, or -1.
	Member int

	// IsType says that the name is that of the struct Var.Type.
	IsType bool

	// Extensions lists those of which one must be on to use the name, if any.
	// For block members, see [Env.MemberExtensions].
	Extensions []ext.ID
}

// An Overload is one signature of a built-in function. It is shared, and never changes.
type Overload struct {
	Func *ast.Func
	Op   ast.Op

	// Extensions lists those of which one must be on to call it, if any.
	Extensions []ext.ID
}

// Variable returns the built-in variable, constant or struct type of that name.
func (e Env) Variable(name string) (Variable, bool) { return Variable{}, false }

// Block returns the built-in block with that block name, such as gl_PerVertex,
// among the stage's inputs or outputs.
func (e Env) Block(name string, storage types.Storage) (Variable, bool) { return Variable{}, false }

// MemberExtensions lists the extensions of which one must be on to use a member of a built-in block.
func (e Env) MemberExtensions(block *ast.Var, member string) []ext.ID { return nil }

// Functions returns the overloads of a built-in function, or nil.
func (e Env) Functions(name string) []*Overload { return nil }

// Exact returns the overload whose parameters have the arguments' very types, or nil.
func (e Env) Exact(name string, args []*ast.Node) *Overload { return nil }

// Requirement says what a shader needs to have a name that this one lacks, as
// in "a fragment shader". It is empty if no shader has the name.
func (e Env) Requirement(name string) string { return "" }

// Names returns the names of the built-ins, for suggestions.
func (e Env) Names() []string { return nil }
