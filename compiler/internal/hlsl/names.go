package hlsl

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// names holds what identifiers mean. Variables, types and functions each have
// their own names. Those at global scope are stored with their namespace.
type names struct {
	variables sema.Scopes
	typeNames sema.Scopes // a symbol's Index is into typedefs
	namespace string      // such as "outer::inner::"; a struct is one for its methods

	constants map[*ast.Var]bool // const globals that are computed at run time
}

func (p *parser) pushScope() {
	p.variables.Push()
	p.typeNames.Push()
}

func (p *parser) popScope() {
	p.variables.Pop()
	p.typeNames.Pop()
}

// qualified returns the name under which a declaration in the current scope is stored.
func (p *parser) qualified(name string) string {
	if p.variables.AtGlobal() {
		return p.namespace + name
	}
	return name
}

// enclosing returns the namespace around a non-empty one.
func enclosing(namespace string) string {
	if i := strings.LastIndex(namespace[:len(namespace)-2], "::"); i >= 0 {
		return namespace[:i+2]
	}
	return ""
}

// lookup searches the local scopes, and then the namespaces from the inside out.
func (p *parser) lookup(scopes *sema.Scopes, name string) *sema.Symbol {
	if global, ok := strings.CutPrefix(name, "::"); ok {
		sym := scopes.Lookup(global)
		for sym != nil && sym.Depth > sema.GlobalDepth {
			sym = sym.Outer
		}
		return sym
	}
	plain := scopes.Lookup(name)
	if plain != nil && plain.Depth > sema.GlobalDepth {
		return plain
	}
	for ns := p.namespace; ns != ""; ns = enclosing(ns) {
		if sym := scopes.Lookup(ns + name); sym != nil {
			return sym
		}
	}
	return plain
}

func (p *parser) lookupFunctions(name string) []*function {
	if end := strings.LastIndex(name, "::"); end > 0 { // the struct may be local, or named by a typedef
		if sym := p.lookup(&p.typeNames, name[:end]); sym != nil {
			if r := p.records[p.typedefs[sym.Index].typ.Record]; r != nil {
				return p.functions[r.namespace+name[end+len("::"):]]
			}
		}
	}
	for ns := p.namespace; ns != ""; ns = enclosing(ns) {
		if found := p.functions[ns+name]; found != nil {
			return found
		}
	}
	return p.functions[strings.TrimPrefix(name, "::")]
}

func (p *parser) declare(scopes *sema.Scopes, sym sema.Symbol) {
	sym.Name = p.qualified(sym.Name)
	if earlier, added := scopes.Declare(sym); !added {
		p.diags.Errorf(sym.Pos, "'%s' is already declared in this scope", sym.Name).Notef(earlier.Pos, "declared here")
	}
}

func (p *parser) declareVar(name string, v *ast.Var) {
	p.declare(&p.variables, sema.Symbol{Kind: sema.Variable, Name: name, Pos: v.Pos, Var: v})
}

// declareMember lets a member of v be named on its own.
func (p *parser) declareMember(v *ast.Var, index int) {
	f := &v.Type.Record.Fields[index]
	p.declare(&p.variables, sema.Symbol{Kind: sema.Member, Name: f.Name, Pos: f.Pos, Var: v, Index: index})
}

func (p *parser) declareType(name string, pos source.Pos, d declared) {
	p.declare(&p.typeNames, sema.Symbol{Kind: sema.TypeName, Name: name, Pos: pos, Index: len(p.typedefs)})
	p.typedefs = append(p.typedefs, d)
}

// use returns the value that a name stands for.
func (p *parser) use(name string, pos source.Pos) *ast.Node {
	sym := p.lookup(&p.variables, name)
	switch {
	case sym == nil:
		return p.undeclared(name, pos)
	case sym.Kind == sema.Member:
		return p.b.AnonymousMember(pos, sym.Var, sym.Index)
	case sym.Var.Type.Kind == types.String && sym.Var.Init != nil:
		return p.b.Text(pos, sym.Var.Init.Detail.Text)
	}
	n := p.b.Use(pos, sym.Var)
	p.noteResourceUse(n)
	return n
}

func (p *parser) undeclared(name string, pos source.Pos) *ast.Node {
	if value, ok := rayConstant(name); ok {
		return p.b.Uint(pos, value)
	}
	p.refuseUnsupported(name, pos)
	if p.lookupFunctions(name) != nil {
		return p.errorf(pos, "'%s' is a function; call it with parentheses", name)
	}
	p.diags.Suggest(p.diags.Errorf(pos, "'%s' is not declared", name), name, p.variables.Names())
	p.variables.Declare(sema.Symbol{Name: name, Pos: pos, Var: p.b.Var(pos, name, types.InvalidType, types.Qualifier{})})
	return p.b.Invalid(pos)
}
