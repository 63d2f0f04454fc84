package check

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file finds the value that a name stands for in an expression.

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
	case holder != owner && sym != nil && name.Outer == nil && c.namesOf(owner).dependent && !c.namesOf(owner).exposes[name.Text]:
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
