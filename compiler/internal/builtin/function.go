package builtin

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// An Overload is one signature of a built-in function. It is shared, and never changes.
type Overload struct {
	Func *ast.Func
	Op   ast.Op

	// Extensions lists those of which one must be on to call it, if any.
	Extensions []ext.ID
}

// A family is the overloads of one name that one line describes.
type family struct {
	name string
	op   ast.Op

	// signatures is in the notation of signature.go, where T stands for each of
	// the kinds. It is empty for a texture or image function, whose op implies them.
	kinds      kinds
	signatures string
}

// An instruction is a function that is one SPIR-V instruction.
type instruction struct {
	name       string
	opcode     spirv.Op
	kinds      kinds
	signatures string
}

// A functionGroup holds functions that the same shaders have.
type functionGroup struct {
	when availability

	// allKinds says that the overloads for the sized types are as
	// old as the others. Otherwise they start with the versions of those types.
	allKinds bool

	families     []family
	instructions []instruction
}

var functionTables = [...][]functionGroup{
	mathFunctions, bitFunctions, stageFunctions, memoryFunctions, subgroupFunctions,
	textureFunctions, legacyTextureFunctions, rayFunctions, cooperativeFunctions,
}

func eachFamily(visit func(table int, g *functionGroup, name string)) {
	for t, table := range functionTables {
		for i := range table {
			g := &table[i]
			for j := range g.families {
				visit(t, g, g.families[j].name)
			}
			for _, in := range g.instructions {
				visit(t, g, in.name)
			}
		}
	}
}

// A source is where the tables describe some overloads of a name.
type source struct {
	group *functionGroup
	family
	opcode spirv.Op
}

// familiesNamed scans a table or two, which is quicker than to build an index for
// the dozen names that a shader uses.
func familiesNamed(name string) []source {
	if !mayBeFunction(name) {
		return nil
	}
	var found []source
	likely := nameTables[tablesSlot(name)]
	for t, table := range functionTables {
		if likely&(1<<t) == 0 {
			continue
		}
		for i := range table {
			g := &table[i]
			for j := range g.families {
				if g.families[j].name == name {
					found = append(found, source{group: g, family: g.families[j]})
				}
			}
			for j := range g.instructions {
				if in := &g.instructions[j]; in.name == name {
					found = append(found, source{g, family{name, ast.OpInstruction, in.kinds, in.signatures}, in.opcode})
				}
			}
		}
	}
	return found
}

// Functions returns the overloads of a built-in function, or nil.
func (e Env) Functions(name string) []*Overload {
	if !mayBeFunction(name) {
		return nil
	}
	e.Target.SPIRV = 0
	if x := e.find(name); x != nil {
		return x.overloads
	}
	sources := familiesNamed(name)
	if sources == nil {
		return nil
	}
	x := &expansion{hash: e.hashOf(name), name: sources[0].name, env: e, overloads: e.expand(sources, nil)}
	remember(x)
	return x.overloads
}

// Exact returns the overload whose parameters have the arguments' very types, or nil.
// A generic function has none. It makes no other overload than that one.
func (e Env) Exact(name string, args []*ast.Node) *Overload {
	e.Target.SPIRV = 0
	hash := e.hashOfCall(name, args)
	for x := expansionsLike(hash).Load(); x != nil; x = x.next {
		if x.hash == hash && x.match != nil && x.env == e && x.name == name && takesExactly(x.match, args) {
			return x.match
		}
	}
	if !mayBeFunction(name) {
		return nil
	}
	var o *Overload
	if all := e.find(name); all != nil {
		o = exactAmong(all.overloads, args)
	} else {
		o = exactAmong(e.expand(familiesNamed(name), args), args)
	}
	if o != nil {
		remember(&expansion{hash: hash, name: strings.Clone(name), env: e, match: o})
	}
	return o
}

func takesExactly(o *Overload, args []*ast.Node) bool {
	return slices.EqualFunc(o.Func.Params, args, func(p *ast.Var, arg *ast.Node) bool { return isExactly(p.Type, arg) })
}

func exactAmong(overloads []*Overload, args []*ast.Node) *Overload {
	for _, o := range overloads {
		if takesExactly(o, args) && !o.IsGeneric() {
			return o
		}
	}
	return nil
}

func isExactly(t *types.Type, arg *ast.Node) bool {
	return t == arg.Type || (t.Shape >= types.Array || t.Record != nil) && types.Identical(t, arg.Type)
}
