package check

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
)

// This file goes on after an error that ends a statement or declaration, and keeps quiet about what follows from it.

// each checks items one by one. It drops one that ends with a lower.Bailout, and loses the names of its declaration.
func each[T any](c *checker, items []T, declOf func(T) *syntax.Decl, check func(T)) {
	outer, scopes, depth, underWay, defining := c.context, c.variables.Depth(), c.Depth, len(c.UnderWay), len(c.defining)
	var loops, switches int
	if c.fn != nil {
		loops, switches = c.fn.loops, c.fn.switches
	}
	for i := 0; !c.Try(func() {
		for ; i < len(items); i++ {
			check(items[i])
		}
	}); i++ {
		if c.Diags.Full() || c.isOnTrial() {
			panic(lower.Bailout{})
		}
		for c.variables.Depth() > scopes {
			c.popScope()
		}
		for _, ns := range c.defining[defining:] {
			ns.broken = true
		}
		c.Depth, c.UnderWay, c.defining = depth, c.UnderWay[:underWay], c.defining[:defining]
		if c.enter(outer); c.fn != nil {
			c.fn.loops, c.fn.switches, c.fn.returns = loops, switches, true
		}
		c.lose(declOf(items[i]))
	}
}

// declarations checks those outside a function.
func (c *checker) declarations(list []*syntax.Decl, check func(*syntax.Decl)) {
	each(c, list, func(d *syntax.Decl) *syntax.Decl { return d }, check)
}

func (c *checker) globalDeclaration(d *syntax.Decl) { c.AddGlobalCode(c.declaration(d)...) }

func (c *checker) lose(d *syntax.Decl) {
	if d == nil {
		return
	}
	names, declarators := []*syntax.Name{d.Name}, d.Declarators
	if d.Type != nil && d.Type.Struct != nil {
		names = append(names, d.Type.Struct.Name)
	}
	if d.Type != nil && d.Type.Enum != nil {
		names, declarators = append(names, d.Type.Enum.Name), slices.Concat(d.Type.Enum.Values, declarators)
	}
	for _, v := range declarators {
		names = append(names, v.Name)
	}
	for _, name := range names {
		if name != nil {
			c.parser.Lose(name.Text)
		}
	}
	for _, member := range d.Members {
		c.lose(member)
	}
}

// bailIfLost comes before an error about a name, and ends the statement or declaration if that error would be a consequence.
func (c *checker) bailIfLost(name *syntax.Name) {
	for ; name != nil; name = name.Outer {
		if c.parser.IsLost(name.Text) {
			panic(lower.Bailout{})
		}
	}
}

// unknown comes before the error for a name that means nothing.
func (c *checker) unknown(name *syntax.Name) {
	if why := syntax.Missing(name.Text); why != "" {
		c.Fatalf(name.Pos, "%s", why)
	}
	c.bailIfLost(name)
}
