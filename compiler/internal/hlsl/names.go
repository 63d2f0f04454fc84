package hlsl

import (
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// names holds what identifiers mean. Variables, types and functions each have
// their own names. Those outside functions are stored under the key of their namespace.
type names struct {
	variables sema.Scopes
	typeNames sema.Scopes // a symbol's Index is into namedTypes
	global    namespace
	searches  int

	constants map[*ast.Var]bool // const globals that are computed at run time
	leaked    map[*ast.Var]bool // the variables of for loops that live on
}

// A namespace is also what a struct, an enum and an instance of a template have for their names.
type namespace struct {
	outer  *namespace
	key    string       // what its names start with in the tables
	prefix string       // and in messages and the module, such as "outer::inner::"
	uses   []*namespace // bases, and those of using directives
	record *record
	mark   int // the last search that passed through
}

// A namedType is a type, a template of types, or a namespace.
type namedType struct {
	declared
	space    *namespace
	template *template
}

func (p *program) pushScope() {
	p.variables.Push()
	p.typeNames.Push()
}

func (p *program) popScope() {
	p.variables.Pop()
	p.typeNames.Pop()
}

func (p *program) atGlobal() bool { return p.variables.Depth() == p.baseDepth }

// qualified returns the name that a declaration in the current scope has in the module.
func (p *program) qualified(name string) string {
	if p.atGlobal() {
		return p.namespace.prefix + name
	}
	return name
}

// newNamespace returns one within the current one. Its key is its own even if it is local or unnamed.
func (p *program) newNamespace(name string) *namespace {
	if p.searches++; !p.atGlobal() || name == "" {
		name += "@" + strconv.Itoa(p.searches)
	}
	ns := keep(&p.namespaceSlab, namespace{outer: p.namespace, prefix: p.namespace.prefix + name + "::"})
	if ns.key = ns.prefix; p.namespace.key != p.namespace.prefix {
		ns.key = p.namespace.key + name + "::"
	}
	return ns
}

// search calls found for ns and then, until it returns true, for the namespaces that ns uses.
func (p *program) search(ns *namespace, found func(*namespace) bool) bool {
	if ns.mark == p.searches {
		return false
	}
	if ns.mark = p.searches; found(ns) {
		return true
	}
	p.weigh(source.NoPos, len(ns.uses))
	return slices.ContainsFunc(ns.uses, func(used *namespace) bool { return p.search(used, found) })
}

// lookupIn searches one namespace.
func (p *program) lookupIn(scopes *sema.Scopes, ns *namespace, name string) (sym *sema.Symbol) {
	p.searches++
	p.search(ns, func(ns *namespace) bool {
		for sym = scopes.Lookup(ns.key + name); sym != nil && sym.Depth > sema.GlobalDepth; {
			sym = sym.Outer
		}
		return sym != nil
	})
	return sym
}

// lookupWord searches the local scopes, and then the namespaces from the inside out.
func (p *program) lookupWord(scopes *sema.Scopes, name string) *sema.Symbol {
	sym := scopes.Lookup(name)
	if sym != nil && (sym.Depth > p.baseDepth || sym.Depth == sema.GlobalDepth && p.namespace == &p.global) {
		return sym
	}
	for ns := p.namespace; ns != nil; ns = ns.outer {
		if sym = p.lookupIn(scopes, ns, name); sym != nil {
			break
		}
	}
	return sym
}

func (p *program) lookup(scopes *sema.Scopes, name *syntax.Name) *sema.Symbol {
	if name.Outer == nil && !name.Global {
		return p.lookupWord(scopes, name.Text)
	}
	if ns := p.qualifier(name); ns != nil {
		return p.lookupIn(scopes, ns, name.Text)
	}
	return nil
}

// qualifier returns the namespace that a qualified name is in, or nil.
func (p *program) qualifier(name *syntax.Name) *namespace {
	if name.Outer == nil {
		return &p.global
	}
	if named := p.lookupType(name.Outer); named != nil {
		return p.spaceOf(named)
	}
	return nil
}

func (p *program) spaceOf(named *namedType) *namespace {
	switch {
	case named.space != nil || named.typ == nil:
		return named.space
	case named.typ.IsRecord() && p.records[named.typ.Record] != nil:
		return p.records[named.typ.Record].space
	case named.flavor >= firstEnum:
		return p.enums[named.flavor-firstEnum].space
	}
	return nil
}

// lookupType returns the type or namespace that the shader has declared under a name, or nil.
func (p *program) lookupType(name *syntax.Name) *namedType {
	sym := p.lookup(&p.typeNames, name)
	if sym == nil {
		return nil
	}
	named := p.namedTypes[sym.Index]
	if named.template != nil && (name.HasArgs || named.typ == nil) {
		return p.instantiateType(named.template, name)
	}
	if name.HasArgs {
		p.fatalf(name.Pos, "'%s' is not a template", name.Text)
	}
	return named
}

// An overloadSet is the functions of one name.
type overloadSet struct {
	functions []*function
	templates []*template
}

func (s *overloadSet) isEmpty() bool { return s.functions == nil && s.templates == nil }

func (s *overloadSet) add(more overloadSet) {
	s.functions, s.templates = union(s.functions, more.functions), union(s.templates, more.templates)
}

func union[T comparable](a, b []T) []T {
	if a == nil {
		return slices.Clip(b)
	}
	for _, item := range b {
		if !slices.Contains(a, item) {
			a = append(a, item)
		}
	}
	return a
}

// functionsIn searches one namespace. A struct's functions hide those of its base.
func (p *program) functionsIn(ns *namespace, name string) (set overloadSet) {
	p.searches++
	p.search(ns, func(ns *namespace) bool {
		set.add(p.functions[ns.key+name])
		return ns.record != nil && !set.isEmpty()
	})
	return set
}

func (p *program) lookupFunctions(name *syntax.Name) (set overloadSet) {
	if name.Outer != nil || name.Global {
		if ns := p.qualifier(name); ns != nil {
			set = p.functionsIn(ns, name.Text)
		}
		return set
	}
	for ns := p.namespace; ns != nil && set.isEmpty(); ns = ns.outer {
		set = p.functionsIn(ns, name.Text)
	}
	return set
}

func (p *program) declare(scopes *sema.Scopes, sym sema.Symbol) {
	name, depth := sym.Name, scopes.Depth()
	if p.atGlobal() {
		sym.Name, depth = p.namespace.key+name, sema.GlobalDepth
	}
	earlier, added := scopes.DeclareAt(depth, sym)
	switch {
	case added:
	case earlier.Var != nil && p.leaked[earlier.Var]:
		earlier.Var = sym.Var
	default:
		p.report(sym.Pos, "'%s' is already declared in this scope", p.qualified(name)).Notef(earlier.Pos, "declared here")
	}
}

func (p *program) declareVar(name string, v *ast.Var) {
	p.declare(&p.variables, sema.Symbol{Kind: sema.Variable, Name: name, Pos: v.Pos, Var: v})
}

// declareMember lets a member of v be named on its own.
func (p *program) declareMember(v *ast.Var, index int) {
	f := &v.Type.Record.Fields[index]
	p.declare(&p.variables, sema.Symbol{Kind: sema.Member, Name: f.Name, Pos: f.Pos, Var: v, Index: index})
}

func (p *program) declareType(name string, pos source.Pos, named namedType) {
	p.declare(&p.typeNames, sema.Symbol{Kind: sema.TypeName, Name: name, Pos: pos, Index: len(p.namedTypes)})
	p.namedTypes = append(p.namedTypes, keep(&p.namedTypeSlab, named))
}

// declaredHere returns the type of a name in the innermost scope alone, or nil.
func (p *program) declaredHere(name string) *namedType {
	depth := p.typeNames.Depth()
	if p.atGlobal() {
		name, depth = p.namespace.key+name, sema.GlobalDepth
	}
	for sym := p.typeNames.Lookup(name); sym != nil; sym = sym.Outer {
		if sym.Depth == depth {
			return p.namedTypes[sym.Index]
		}
	}
	return nil
}

// within runs check in a namespace, where no local name is visible.
func (p *program) within(ns *namespace, check func()) {
	outer := p.context
	p.context = context{namespace: ns, baseDepth: p.variables.Depth()}
	check()
	p.context = outer
}

// use returns the value that a name stands for.
func (p *program) use(name *syntax.Name) *ast.Node {
	pos, sym := name.Start(), p.lookup(&p.variables, name)
	if member := p.implicitMember(name, sym); member != nil {
		return member
	}
	if sym == nil {
		return p.undeclared(name)
	}
	return p.useSymbol(pos, sym)
}

func (p *program) useSymbol(pos source.Pos, sym *sema.Symbol) *ast.Node {
	switch {
	case sym.Kind == sema.Member:
		n := p.b.AnonymousMember(pos, sym.Var, sym.Index)
		return flavored(n, flavor(n.Field().Tag))
	case sym.Var.Type.Kind == types.String && sym.Var.Init != nil:
		return p.b.Text(pos, sym.Var.Init.Detail.Text)
	}
	n := p.b.Use(pos, sym.Var)
	p.noteResourceUse(n)
	return flavored(n, p.ofVariable[sym.Var])
}

// implicitMember returns the member of a method's object that a name stands for, unless the local sym hides it.
func (p *program) implicitMember(name *syntax.Name, sym *sema.Symbol) *ast.Node {
	if p.fn == nil || !p.fn.ImplicitThis || name.Global || sym != nil && sym.Depth > p.fn.depth {
		return nil
	}
	pos, owner := name.Start(), p.fn.owner
	if name.Outer != nil {
		ns := p.qualifier(name)
		if ns == nil || !p.derivesFrom(owner, ns.record) {
			return nil
		}
		owner = ns.record
	}
	p.weigh(pos, len(owner.members))
	switch holder, i := p.findMember(owner, name.Text); {
	case name.Text == "this":
		return p.b.Symbol(pos, p.fn.Params[0])
	case holder == nil:
		return nil
	case holder == p.fn.owner || !p.rules.nestedBases:
		n := p.b.AnonymousMember(pos, p.fn.Params[0], i)
		return flavored(n, flavor(n.Field().Tag))
	default:
		return p.member(pos, p.basePart(pos, p.b.Use(pos, p.fn.Params[0]), holder), i)
	}
}

func (p *program) undeclared(name *syntax.Name) *ast.Node {
	pos, text := name.Start(), name.String()
	if n := p.builtInValue(pos, text); n != nil {
		return n
	}
	if set := p.lookupFunctions(name); !set.isEmpty() {
		return p.errorf(pos, "'%s' is a function; call it with parentheses", text)
	}
	p.diags.Suggest(p.report(pos, "'%s' is not declared", text), text, p.variables.Names())
	if name.IsPlain() && !p.onTrial {
		p.variables.Declare(sema.Symbol{Name: text, Pos: pos, Var: p.b.Var(pos, text, types.InvalidType, types.Qualifier{})})
	}
	return p.b.Invalid(pos)
}

// builtInValue returns the value of a name that the language declares, or nil.
func (p *program) builtInValue(pos source.Pos, name string) *ast.Node {
	if value, ok := builtInConstants[name]; ok {
		return p.b.Uint(pos, value)
	}
	return p.descriptorHeap(pos, name)
}
