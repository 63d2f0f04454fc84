package ast

import (
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Var is a variable, parameter, named constant or block instance. Each
// OpSymbol has a copy of its qualifier as it stood then; what is declared in
// SPIR-V follows the Var, which linking may still give a location or binding.
type Var struct {
	Name string // "anon@N" for a block without an instance name
	Pos  source.Pos
	Type *types.Type
	Qual types.Qualifier

	// Values is the value of a constant, the default of a specialization
	// constant, or the initializer of a uniform.
	Values []Value

	// Init is the expression of a constant that depends on specialization
	// constants, or a parameter's default argument.
	Init *Node

	Anonymous   bool // a block whose members are named directly
	Predeclared bool // a built-in variable or block, redeclared or not
	AutoBound   bool // linking chose its binding
	Used        bool // an expression has named it

	// Slot is for code generation to find its translation without a map.
	Slot int32
}

// A Func is a function that the shader declares.
type Func struct {
	Name       string
	Pos        source.Pos
	Params     []*Var // a parameter's name may be empty
	Result     *types.Type
	ResultQual types.Qualifier

	// Definition is the OpFunction node, or nil while there is only a prototype.
	Definition *Node

	// Calls lists the OpCall and OpFunctionRef nodes in the body, in order.
	Calls []*Node

	// Marks is for linking to note its walks of the call graph.
	Marks uint8

	// Slot is as in a Var.
	Slot int32

	Inline, DontInline bool
	Variadic           bool

	// ImplicitThis says that Params[0] is the object of a member function. It
	// is passed by reference, and is no part of the name or the signature.
	ImplicitThis bool

	Instruction *types.SpirvInstruction // set by spirv_instruction
}

func (f *Func) writtenParams() []*Var {
	if f.ImplicitThis {
		return f.Params[1:]
	}
	return f.Params
}

// MangledName returns the name with the parameter types, as in "mix(vf3;f1;".
func (f *Func) MangledName() string { return string(f.appendMangledName(make([]byte, 0, 64))) }

func (f *Func) appendMangledName(name []byte) []byte {
	name = append(append(name, f.Name...), '(')
	for _, p := range f.writtenParams() {
		name = append(p.Type.AppendMangled(name), ';')
	}
	return name
}

// SameParams reports whether two functions take the same types.
func (f *Func) SameParams(g *Func) bool {
	if len(f.Params) != len(g.Params) {
		return false
	}
	for i, p := range f.Params {
		if !types.Identical(p.Type, g.Params[i].Type) {
			return false
		}
	}
	return true
}

// Signature returns the function's name and parameter types as GLSL spells them, for messages.
func (f *Func) Signature() string {
	text := f.Name + "("
	for i, p := range f.writtenParams() {
		if i > 0 {
			text += ", "
		}
		if p.Qual.Storage.IsWrittenParam() {
			text += p.Qual.Storage.String() + " "
		}
		text += p.Type.String()
	}
	return text + ")"
}
