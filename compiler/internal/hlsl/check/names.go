package check

import (
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// names holds what identifiers mean. Variables, types and functions each have
// their own names. Those outside functions are stored under the key of their namespace.
type names struct {
	variables         sema.Scopes
	typeNames         sema.Scopes // a symbol's Index is into namedTypes
	global            namespace
	searches          int
	directed          []*namespace // those to which the open blocks have each added a using directive
	entryHome         *namespace
	unnamedNamespaces int               // around the current declaration
	ambiguous         [2]*sema.Symbol   // what the last look-up of a variable could not choose between
	leaked            map[*ast.Var]bool // the variables of for loops that live on
}

// A namespace is also what a struct, an enum and an instance of a template have for their names.
type namespace struct {
	outer       *namespace
	key         string       // what its names start with in the tables
	prefix      string       // and in messages and the module, such as "outer::inner::"
	uses        []*namespace // bases, and those of using directives
	record      *lower.Record
	origin      *template // if it is that of a struct
	instance    *instance // of one
	pending     bool      // which has yet to get its members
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
	for ns := c.namespace; ns != nil; ns = ns.outer {
		if sym = c.lookupIn(scopes, ns, name); sym != nil {
			break
		}
	}
	return sym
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
	for ns := c.namespace; ns != nil; ns = ns.outer {
		found := c.functionsIn(ns, name.Text)
		if set.add(found); found.isEmpty() {
			continue
		}
		if own := c.functions[ns.key+name.Text]; ns.record != nil || !own.isEmpty() { // what a using directive brings hides nothing
			break
		}
	}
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

// use returns the value that a name stands for.
func (c *checker) use(name *syntax.Name) *ast.Node {
	c.ambiguous[0] = nil
	pos, sym := name.Start(), c.lookup(&c.variables, name)
	if sym != nil && sym == c.ambiguous[0] {
		return c.Errorf(pos, "'%s' could be '%s' or '%s'; qualify it", name, sym.Name, c.ambiguous[1].Name)
	}
	if sym == nil {
		sym = c.variableInstance(name)
	}
	if member := c.implicitMember(name, sym); member != nil {
		return member
	}
	if sym == nil {
		return c.undeclared(name)
	}
	return c.useSymbol(pos, sym)
}

func (c *checker) useSymbol(pos source.Pos, sym *sema.Symbol) *ast.Node {
	switch {
	case sym.Kind == sema.Member:
		n := c.B.AnonymousMember(pos, sym.Var, sym.Index)
		return lower.Flavored(n, lower.Flavor(n.Field().Tag))
	case sym.Var.Type.Kind == types.String && sym.Var.Init != nil:
		return c.B.Text(pos, sym.Var.Init.Detail.Text)
	}
	n := c.B.Use(pos, sym.Var)
	c.NoteResourceUse(n)
	return lower.Flavored(n, c.OfVariable[sym.Var])
}

// implicitMember returns the member of a method's object that a name stands for, unless the local sym hides it.
func (c *checker) implicitMember(name *syntax.Name, sym *sema.Symbol) *ast.Node {
	if c.fn == nil || !c.fn.ImplicitThis || name.Global || sym != nil && sym.Depth > c.fn.depth {
		return nil
	}
	pos, owner := name.Start(), c.fn.Owner
	if name.Outer != nil {
		ns := c.qualifier(name)
		if ns == nil || !c.DerivesFrom(owner, ns.record) {
			return nil
		}
		owner = ns.record
	}
	c.Weigh(pos, len(owner.Members))
	switch holder, i := c.FindMember(owner, name.Text); {
	case name.Text == "this":
		return c.B.Symbol(pos, c.fn.Params[0])
	case holder == nil || c.staticHides(owner, holder, name.Text):
		return nil
	case holder == c.fn.Owner || !c.Rules.NestedBases:
		n := c.B.AnonymousMember(pos, c.fn.Params[0], i)
		return lower.Flavored(n, lower.Flavor(n.Field().Tag))
	default:
		return c.Member(pos, c.BasePart(pos, c.B.Use(pos, c.fn.Params[0]), holder), i)
	}
}

// staticHides reports whether r, or a struct between it and its base holder, has a static member of a name.
func (c *checker) staticHides(r, holder *lower.Record, name string) bool {
	for ; r != holder && r != nil; r = r.Base {
		if c.variables.Lookup(c.namesOf(r).key+name) != nil {
			return true
		}
	}
	return false
}

func (c *checker) undeclared(name *syntax.Name) *ast.Node {
	pos, text := name.Start(), name.String()
	if n := c.builtInValue(pos, text); n != nil {
		return n
	}
	if set := c.lookupFunctions(name); !set.isEmpty() {
		return c.Errorf(pos, "'%s' is a function; call it with parentheses", text)
	}
	c.unknown(name)
	if text == "this" {
		return c.Errorf(pos, "only a method that is not static has a 'this'")
	}
	if c.fn != nil && name.IsPlain() {
		if holder, _ := c.FindMember(c.fn.Owner, text); holder != nil {
			return c.Errorf(pos, "a static method has no object whose '%s' it could use", text)
		}
	}
	c.Diags.Suggest(c.Report(pos, "'%s' is not declared", text), text, c.variables.Names())
	if name.IsPlain() && !c.isOnTrial() {
		c.variables.Declare(sema.Symbol{Name: text, Pos: pos, Var: c.B.Var(pos, text, types.InvalidType, types.Qualifier{})})
	}
	return c.B.Invalid(pos)
}

// builtInValue returns the value of a name that the language declares, or nil.
func (c *checker) builtInValue(pos source.Pos, name string) *ast.Node {
	if value, ok := lower.BuiltInConstants()[name]; ok {
		return c.B.Uint(pos, value)
	}
	return c.DescriptorHeap(pos, name)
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
