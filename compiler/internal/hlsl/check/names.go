package check

import (
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// names holds what identifiers mean. Variables, types and functions each have
// their own names. Those outside functions are stored under the key of their namespace.
type names struct {
	variables                   sema.Scopes
	typeNames                   sema.Scopes // a symbol's Index is into namedTypes
	global                      namespace
	searches                    int
	directed                    []*namespace // those to which the open blocks have each added a using directive
	entryHome                   *namespace
	unnamedNamespaces           int               // around the current declaration
	ambiguous                   [2]*sema.Symbol   // what the last look-up of a variable could not choose between
	hasDependent, skipDependent bool              // some namespace is dependent; the search under way leaves out the bases of those
	leaked                      map[*ast.Var]bool // the variables of for loops that live on
}

// A namespace is also what a struct, an enum and an instance of a template have for their names.
type namespace struct {
	outer       *namespace
	key         string       // what its names start with in the tables
	prefix      string       // and in messages and the module, such as "outer::inner::"
	uses        []*namespace // bases, and those of using directives
	record      *lower.Record
	origin      *template       // if it is that of a struct
	instance    *instance       // of one
	pending     bool            // which has yet to get its members
	waiting     []*overload     // methods, whose bodies see the whole of the outermost struct
	dependent   bool            // a base of its struct depends on the parameters of a template
	exposes     map[string]bool // the members of its bases that using declarations name
	isInterface bool
	broken      bool // an error has ended the definition of its struct
	mark        int  // the last search that passed through
}

// A namedType is a type, a template of types, or a namespace.
type namedType struct {
	lower.Declared
	space    *namespace
	template *template
}

func (c *checker) pushScope() {
	c.variables.Push()
	c.typeNames.Push()
}

func (c *checker) popScope() {
	c.variables.Pop()
	c.typeNames.Pop()
}

func (c *checker) atGlobal() bool { return c.variables.Depth() == c.baseDepth }

// qualified returns the name that a declaration in the current scope has in the module.
func (c *checker) qualified(name string) string {
	if c.atGlobal() {
		return c.namespace.prefix + name
	}
	return name
}

// newNamespace returns one within the current one. Its key is its own even if it is local or unnamed.
func (c *checker) newNamespace(name string) *namespace {
	if c.searches++; !c.atGlobal() || name == "" {
		name += "@" + strconv.Itoa(c.searches)
	}
	ns := lower.Keep(&c.namespaceSlab, namespace{outer: c.namespace, prefix: c.namespace.prefix + name + "::"})
	if ns.key = ns.prefix; c.namespace.key != c.namespace.prefix {
		ns.key = c.namespace.key + name + "::"
	}
	return ns
}

// search calls found for ns and then, until it returns true, for the namespaces that ns uses.
func (c *checker) search(ns *namespace, found func(*namespace) bool) bool {
	if ns.mark == c.searches {
		return false
	}
	if ns.mark = c.searches; found(ns) {
		return true
	}
	if ns.dependent && c.skipDependent {
		return false
	}
	c.Weigh(source.NoPos, len(ns.uses))
	return slices.ContainsFunc(ns.uses, func(used *namespace) bool { return c.search(used, found) })
}

// lookupIn searches one namespace.
func (c *checker) lookupIn(scopes *sema.Scopes, ns *namespace, name string) (found *sema.Symbol) {
	c.searches++
	c.search(ns, func(in *namespace) bool {
		sym := scopes.Lookup(in.key + name)
		for sym != nil && sym.Depth > sema.GlobalDepth {
			sym = sym.Outer
		}
		switch {
		case sym == nil:
			return false
		case found == nil: // a variable that one using directive brings, another may bring too
			found = sym
			return in == ns || ns.record != nil || scopes != &c.variables
		case sym.Var != found.Var || sym.Index != found.Index:
			c.ambiguous = [2]*sema.Symbol{found, sym}
		}
		return true
	})
	return found
}

// lookupWord searches the local scopes, and then the namespaces from the inside out.
func (c *checker) lookupWord(scopes *sema.Scopes, name string) *sema.Symbol {
	sym := scopes.Lookup(name)
	if sym != nil && (sym.Depth > c.baseDepth || sym.Depth == sema.GlobalDepth && c.namespace == &c.global) {
		return sym
	}
	c.outwards(func(ns *namespace) bool {
		sym = c.lookupIn(scopes, ns, name)
		return sym != nil
	}, func() bool { return sym != nil })
	return sym
}

// outwards calls visit for the namespaces from the inside out, until it returns true.
// C++ does not look into a base that depends on a template's parameters, so that comes only if nothing else was found.
func (c *checker) outwards(visit func(*namespace) bool, found func() bool) {
	for c.skipDependent = c.hasDependent; ; c.skipDependent = false {
		for ns := c.namespace; ns != nil && !visit(ns); {
			ns = ns.outer
		}
		if !c.skipDependent || found() {
			c.skipDependent = false
			return
		}
	}
}

func (c *checker) lookup(scopes *sema.Scopes, name *syntax.Name) *sema.Symbol {
	if name.Outer == nil && !name.Global {
		return c.lookupWord(scopes, name.Text)
	}
	if ns := c.qualifier(name); ns != nil {
		return c.lookupIn(scopes, ns, name.Text)
	}
	return nil
}

// qualifier returns the namespace that a qualified name is in, or nil.
func (c *checker) qualifier(name *syntax.Name) *namespace {
	if name.Outer == nil {
		return &c.global
	}
	if named := c.lookupType(name.Outer); named != nil {
		return c.spaceOf(named)
	}
	return nil
}

func (c *checker) spaceOf(named *namedType) *namespace {
	switch {
	case named.space != nil || named.Type == nil:
		return named.space
	case named.Type.IsRecord() && c.Records[named.Type.Record] != nil:
		c.complete(named.Type)
		return c.namesOf(c.Records[named.Type.Record])
	case named.Flavor >= lower.FirstEnum:
		return c.enums[named.Flavor-lower.FirstEnum].space
	}
	return nil
}

// lookupType returns the type or namespace that the shader has declared under a name, or nil.
func (c *checker) lookupType(name *syntax.Name) *namedType {
	sym := c.lookup(&c.typeNames, name)
	if sym == nil {
		return nil
	}
	named := c.namedTypes[sym.Index]
	if named.template != nil && (name.HasArgs || named.Type == nil) {
		named = c.instantiateType(named.template, name)
	} else if name.HasArgs {
		c.Fatalf(name.Pos, "'%s' is not a template", name.Text)
	}
	return named
}

// An overloadSet is the functions of one name.
type overloadSet struct {
	functions []*overload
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
func (c *checker) functionsIn(ns *namespace, name string) (set overloadSet) {
	c.searches++
	c.search(ns, func(ns *namespace) bool {
		set.add(c.functions[ns.key+name])
		return ns.record != nil && !set.isEmpty()
	})
	return set
}

func (c *checker) lookupFunctions(name *syntax.Name) (set overloadSet) {
	if name.Outer != nil || name.Global {
		if ns := c.qualifier(name); ns != nil {
			set = c.functionsIn(ns, name.Text)
		}
		return set
	}
	c.outwards(func(ns *namespace) bool {
		found := c.functionsIn(ns, name.Text)
		if set.add(found); found.isEmpty() {
			return false
		}
		own := c.functions[ns.key+name.Text]
		return ns.record != nil || !own.isEmpty() // what a using directive brings hides nothing
	}, func() bool { return !set.isEmpty() || lower.LookupIntrinsic(name.Text) != nil })
	return set
}

func (c *checker) declare(scopes *sema.Scopes, sym sema.Symbol) {
	name, depth := sym.Name, scopes.Depth()
	if c.atGlobal() {
		sym.Name, depth = c.namespace.key+name, sema.GlobalDepth
	}
	earlier, added := scopes.DeclareAt(depth, sym)
	switch {
	case added:
	case earlier.Var != nil && c.leaked[earlier.Var]:
		earlier.Var = sym.Var
	default:
		c.Report(sym.Pos, "'%s' is already declared in this scope", c.qualified(name)).Notef(earlier.Pos, "declared here")
	}
}

func (c *checker) declareVar(name string, v *ast.Var) {
	c.declare(&c.variables, sema.Symbol{Kind: sema.Variable, Name: name, Pos: v.Pos, Var: v})
}

// declareMember lets a member of v be named on its own.
func (c *checker) declareMember(v *ast.Var, index int) {
	f := &v.Type.Record.Fields[index]
	c.declare(&c.variables, sema.Symbol{Kind: sema.Member, Name: f.Name, Pos: f.Pos, Var: v, Index: index})
}

func (c *checker) declareType(name string, pos source.Pos, named namedType) {
	c.declare(&c.typeNames, sema.Symbol{Kind: sema.TypeName, Name: name, Pos: pos, Index: len(c.namedTypes)})
	c.namedTypes = append(c.namedTypes, lower.Keep(&c.namedTypeSlab, named))
}

// symbolHere returns the meaning of a name in the innermost scope alone, or nil.
func (c *checker) symbolHere(scopes *sema.Scopes, name string) *sema.Symbol {
	depth := scopes.Depth()
	if c.atGlobal() {
		name, depth = c.namespace.key+name, sema.GlobalDepth
	}
	sym := scopes.Lookup(name)
	for sym != nil && sym.Depth != depth {
		sym = sym.Outer
	}
	return sym
}

// declaredHere returns the type of a name in the innermost scope alone, or nil.
func (c *checker) declaredHere(name string) *namedType {
	if sym := c.symbolHere(&c.typeNames, name); sym != nil {
		return c.namedTypes[sym.Index]
	}
	return nil
}

// within runs check in a namespace, where no local name is visible.
func (c *checker) within(ns *namespace, check func()) {
	outer := c.context
	c.enter(context{namespace: ns, baseDepth: c.variables.Depth()})
	check()
	c.enter(outer)
}

// OnlyFunction implements [lower.Resolver].
func (c *checker) OnlyFunction(name string) *lower.Function {
	if found := c.functions[c.entryHome.key+name].functions; len(found) == 1 {
		return &found[0].Function
	}
	return nil
}

// namesOf returns the namespace of a struct, which is empty for a built-in one.
func (c *checker) namesOf(r *lower.Record) *namespace {
	if c.spaces[r] == nil {
		c.spaces[r] = &namespace{outer: &c.global, key: "#::", prefix: "#::", record: r}
	}
	return c.spaces[r]
}
