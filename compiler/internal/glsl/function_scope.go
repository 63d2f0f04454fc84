package glsl

// This file puts functions in scope, and finds the earlier declarations of a signature.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// signatures is what the scopes do not say of the functions declared so far.
type signatures struct {
	// byMangledName holds overloads and local prototypes. The first global
	// function of each name, which most are, is found through its symbol alone.
	byMangledName      map[string][]*ast.Func
	hasLocalPrototypes bool

	prototyped  map[*ast.Func]bool // in a version that allows only one prototype
	spirvSets   []string           // the instruction sets that they name
	comparisons int                // of arguments with parameters
	bodiless    int                // functions that have only a prototype
}

// declareFunction puts f in scope, and returns the Func that all declarations of its signature share.
func (p *parser) declareFunction(pos source.Pos, f *ast.Func) *ast.Func {
	if !p.scopes.AtGlobal() {
		p.require(pos, "a prototype inside a function", desktopOnly)
		p.hasLocalPrototypes = true
	}
	p.checkAgainstBuiltIn(pos, f)
	sym := p.functionSymbol(pos, f)
	known := p.firstDeclaration(f, sym)
	if known != f {
		p.checkSameFunction(pos, f, known)
	} else if f.Instruction == nil {
		p.bodiless++
	}
	switch {
	case sym == nil:
	case sym.Funcs == nil:
		sym.Funcs = p.b.Funcs([]*ast.Func{known})
	case known == f || !p.isListed(pos, sym, known):
		sym.Funcs = append(sym.Funcs, known)
	}
	return known
}

func (p *parser) isListed(pos source.Pos, sym *sema.Symbol, f *ast.Func) bool {
	p.chargeOverloads(pos, len(sym.Funcs), 1)
	return slices.Contains(sym.Funcs, f)
}

// functionSymbol declares f's name, unless its scope has functions of that name. It returns nil if that is an error.
func (p *parser) functionSymbol(pos source.Pos, f *ast.Func) *sema.Symbol {
	if p.hidesBuiltInFunction(pos, f.Name) {
		return nil
	}
	depth := p.scopes.Depth()
	if !p.es && p.version == 110 { // where a variable may share a function's name
		depth = sema.BuiltInDepth
	}
	sym, _ := p.scopes.DeclareAt(depth, sema.Symbol{Kind: sema.Functions, Name: f.Name, Pos: f.Pos})
	if sym.Kind != sema.Functions {
		p.redefinition(pos, sym)
		return nil
	}
	return sym
}

// firstDeclaration returns the first function with f's signature, which may be f. Sym is f's symbol, or nil.
func (p *parser) firstDeclaration(f *ast.Func, sym *sema.Symbol) *ast.Func {
	if sym != nil && len(sym.Funcs) == 0 && !p.hasLocalPrototypes {
		return f
	}
	for ; sym != nil; sym = sym.Outer {
		if len(sym.Funcs) > 0 && sym.Funcs[0].SameParams(f) {
			return sym.Funcs[0]
		}
	}
	key := f.MangledName()
	alike := p.byMangledName[key] // structs of different scopes may share a name
	p.chargeOverloads(f.Pos, len(alike), len(f.Params))
	if i := slices.IndexFunc(alike, f.SameParams); i >= 0 {
		return alike[i]
	}
	put(&p.byMangledName, key, append(alike, f))
	return f
}

var secondPrototypeGate = since(300, anyDesktop)

// notePrototype reports the second prototype of f, where that is an error.
func (p *parser) notePrototype(pos source.Pos, f *ast.Func) {
	switch {
	case p.allows(secondPrototypeGate):
	case p.prototyped[f]:
		p.require(pos, "a second prototype of a function", secondPrototypeGate)
	default:
		put(&p.prototyped, f, true)
	}
}

// checkAgainstBuiltIn checks a function that has the signature of a built-in one.
func (p *parser) checkAgainstBuiltIn(pos source.Pos, f *ast.Func) {
	for _, o := range p.env.Functions(f.Name) {
		if f.Instruction != nil || !o.Func.SameParams(f) {
			continue
		}
		if p.es && p.version < 300 {
			p.errorf(pos, "ESSL does not let a shader redefine the built-in function %s", f.Signature())
		} else if !types.Identical(f.Result, o.Func.Result) {
			p.errorf(pos, "the built-in function %s returns %s, and a redefinition cannot change that", f.Signature(), o.Func.Result)
		}
	}
}

func (p *parser) checkSameFunction(pos source.Pos, f, earlier *ast.Func) {
	differs := func(what string) {
		p.errorf(pos, "this declaration of '%s' differs from an earlier one only in %s", f.Name, what).
			Notef(earlier.Pos, "the earlier declaration is here")
	}
	if !types.Identical(f.Result, earlier.Result) {
		differs("the type of its result")
	}
	if p.es && f.ResultQual.Precision != earlier.ResultQual.Precision {
		differs("the precision of its result")
	}
	if a, b := f.Instruction, earlier.Instruction; a != b && (a == nil || b == nil || *a != *b) {
		differs("its spirv_instruction")
	}
	for i, param := range f.Params {
		if q := earlier.Params[i].Qual; q.Storage != param.Qual.Storage || q.Precision != param.Qual.Precision || (q.Flags^param.Qual.Flags)&types.MemoryFlags != 0 {
			differs("the qualifiers of a parameter")
			break
		}
	}
}
