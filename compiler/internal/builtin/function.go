package builtin

import (
	"sync"
	"sync/atomic"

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

func eachFamily(visit func(*functionGroup, *family)) {
	for _, table := range functionTables {
		for i := range table {
			g := &table[i]
			for j := range g.families {
				visit(g, &g.families[j])
			}
			for _, in := range g.instructions {
				visit(g, &family{in.name, ast.OpInstruction, in.kinds, in.signatures})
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

// familiesNamed scans the tables, which is quicker than to build an index for
// the dozen names that a shader uses.
func familiesNamed(name string) []source {
	var found []source
	for _, table := range functionTables {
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

// An expansion holds the overloads of one name in one environment.
type expansion struct {
	env       Env
	overloads []*Overload
	next      *expansion
}

// expansions maps the name of a built-in to an *atomic.Pointer[expansion].
var expansions sync.Map

// Functions returns the overloads of a built-in function, or nil.
func (e Env) Functions(name string) []*Overload {
	e.Target = ast.Target{Client: e.Target.Client}
	known, ok := expansions.Load(name)
	if ok {
		for x := known.(*atomic.Pointer[expansion]).Load(); x != nil; x = x.next {
			if x.env == e {
				return x.overloads
			}
		}
	}
	sources := familiesNamed(name)
	if sources == nil {
		return nil
	}
	x := &expansion{env: e, overloads: e.expand(sources)}
	known, _ = expansions.LoadOrStore(sources[0].name, new(atomic.Pointer[expansion]))
	list := known.(*atomic.Pointer[expansion])
	for x.next = list.Load(); !list.CompareAndSwap(x.next, x); {
		x.next = list.Load()
	}
	return x.overloads
}

// Exact returns the overload whose parameters have the arguments' very types, or nil.
// A generic function has none.
func (e Env) Exact(name string, args []*ast.Node) *Overload {
next:
	for _, o := range e.Functions(name) {
		if len(o.Func.Params) != len(args) {
			continue
		}
		for i, p := range o.Func.Params {
			if t := args[i].Type; p.Type != t && (p.Type.IsBasic() || t.Shape == types.Single && t.Record == nil || !types.Identical(p.Type, t)) {
				continue next
			}
		}
		if !o.IsGeneric() {
			return o
		}
	}
	return nil
}

// An expander turns families into overloads.
type expander struct {
	Env
	source
	extensions []ext.ID
	overloads  []*Overload

	vars   ast.Slab[ast.Var]
	params ast.Slab[*ast.Var]
}

func (e Env) expand(sources []source) []*Overload {
	x := expander{Env: e}
	for _, x.source = range sources {
		if !x.group.when.holds(e) {
			continue
		}
		x.extensions = x.group.when.needs(e)
		if x.signatures == "" {
			x.expandSamplers()
		} else {
			x.expandSignatures()
		}
	}
	return x.overloads
}

// A slot is a parameter or a result.
type slot struct {
	typ  *types.Type
	qual types.Qualifier
}

// add records one overload.
func (x *expander) add(result slot, params ...slot) *Overload {
	made := &struct {
		overload Overload
		function ast.Func
	}{}
	f := &made.function
	f.Name, f.Result, f.ResultQual = x.name, result.typ, result.qual
	f.ResultQual.Storage = types.Global
	f.Params = x.params.Make(len(params))
	for i, p := range params {
		v := x.vars.New()
		v.Type, v.Qual = p.typ, p.qual
		if v.Qual.Storage == types.Temp {
			v.Qual.Storage = types.ParamIn
		}
		f.Params[i] = v
	}
	made.overload = Overload{f, x.op, x.extensions}
	if x.op == ast.OpInstruction {
		f.Instruction = &types.SpirvInstruction{ID: int(x.opcode)}
	}
	x.overloads = append(x.overloads, &made.overload)
	return &made.overload
}
