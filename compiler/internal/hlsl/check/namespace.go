package check

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
)

// This file declares namespaces, and brings the names of one into another scope.

func (c *checker) namespaceDecl(decl *syntax.Decl, check func(*syntax.Decl)) {
	outer, unnamed := c.namespace, c.unnamedNamespaces
	if decl.Name != nil {
		named := c.declaredHere(decl.Name.Text)
		if named == nil || named.space == nil {
			c.checkOneMeaning(decl.Name.Text, decl.Name.Pos, aliasName)
			c.declareType(decl.Name.Text, decl.Name.Pos, namedType{space: c.newNamespace(decl.Name.Text)})
			named = c.namedTypes[len(c.namedTypes)-1]
		}
		c.namespace = named.space
	} else {
		c.unnamedNamespaces++
	}
	c.declarations(decl.Members, check)
	c.namespace, c.unnamedNamespaces = outer, unnamed
}

func (c *checker) namespaceNamed(name *syntax.Name) *namespace {
	named := c.lookupType(name)
	if named == nil || named.space == nil {
		c.bailIfLost(name)
		c.Fatalf(name.Pos, "'%s' is not a namespace", name)
	}
	return named.space
}

func (c *checker) namespaceAlias(decl *syntax.Decl) {
	ns, v := c.namespaceNamed(decl.Name), decl.Declarators[0]
	if earlier := c.declaredHere(v.Name.Text); earlier == nil || earlier.space != ns {
		c.declareType(v.Name.Text, v.Pos, namedType{space: ns})
	}
}

// usingNamespace makes the names of a namespace visible. In a function, that lasts to the end of the block.
func (c *checker) usingNamespace(name *syntax.Name) {
	used, ns := c.namespaceNamed(name), c.namespace
	if c.fn != nil {
		ns = ns.enclosing()
		c.directed = append(c.directed, ns)
	} else if ns.record != nil && c.Rules.Strict {
		c.Fatalf(name.Pos, "'using namespace' cannot stand in a struct")
	}
	ns.uses = append(ns.uses, used)
}

// endDirectives takes back the using directives of blocks, but for the first n.
func (c *checker) endDirectives(n int) {
	for _, ns := range c.directed[n:] {
		ns.uses = ns.uses[:len(ns.uses)-1]
	}
	c.directed = c.directed[:n]
}

// enclosing returns the nearest namespace that the shader has declared as one, or the global one.
func (ns *namespace) enclosing() *namespace {
	for ns.record != nil || ns.key != ns.prefix {
		ns = ns.outer
	}
	return ns
}

// using declares in the current scope whatever a name means in another.
func (c *checker) using(name *syntax.Name) {
	found := false
	for _, scopes := range []*sema.Scopes{&c.variables, &c.typeNames} {
		sym := c.lookup(scopes, name)
		if sym == nil {
			continue
		}
		alias := *sym
		alias.Name, found = name.Text, true
		if earlier := c.symbolHere(scopes, name.Text); earlier == nil || earlier.Var != sym.Var || earlier.Index != sym.Index {
			c.declare(scopes, alias)
		}
	}
	if more := c.lookupFunctions(name); !more.isEmpty() {
		c.useFunctions(name.Text, more)
		found = true
	}
	if ns := c.qualifier(name); !found && ns != nil && c.DerivesFrom(c.namespace.record, ns.record) {
		holder, _ := c.FindMember(ns.record, name.Text)
		found = holder != nil
		lower.Put(&c.namespace.exposes, name.Text, true)
	}
	if !found {
		c.bailIfLost(name)
		c.Errorf(name.Pos, "'%s' is not declared", name)
	}
}

func (c *checker) useFunctions(name string, more overloadSet) {
	if !c.atGlobal() { // functions have no local scopes, so the rest of the block gets a namespace
		c.namespace = c.bind(c.namespace, nil, nil)
	}
	set := c.functions[c.namespace.key+name]
	if c.namespace.record != nil { // a struct's own method hides that of its base
		more.functions = slices.DeleteFunc(slices.Clone(more.functions), func(f *overload) bool {
			return slices.ContainsFunc(set.functions, func(own *overload) bool { return c.takesSame(own, f) })
		})
	}
	set.add(more)
	c.functions[c.namespace.key+name] = set
}
