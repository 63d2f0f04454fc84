package check

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file calls methods.

// callMethod returns object.name(args).
func (c *checker) callMethod(object *ast.Node, name *syntax.Name, args []*ast.Node) *ast.Node {
	t, pos := object.Type, name.Pos
	var n *ast.Node
	switch {
	case object.IsInvalid() || ast.AnyInvalid(args...):
		return c.B.Invalid(pos)
	case lower.IsBuffer(t):
		n = c.CallBufferMethod(pos, object, name.Text, c.builtInArguments(name.Args), args)
	case object.Op == ast.OpSymbol && c.Streams[object.Var] != lower.Plain:
		n = c.CallStreamMethod(pos, object, name.Text, args)
	case c.RecordOf(t) != nil:
		ns := c.namesOf(c.RecordOf(t))
		if name.Outer != nil {
			ns = cmp.Or(c.qualifier(name), ns)
		}
		n = c.callStructMethod(object, c.functionsIn(ns, name.Text), name, args)
	case name.HasArgs:
	case lower.IsTexture(t):
		n = c.CallTextureMethod(pos, object, name.Text, args)
	case t.Kind == types.RayQuery && !t.IsArray():
		n = c.CallRayQuery(pos, object, name.Text, args)
	case t.IsReference() && name.Text == "Get" && len(args) == 0:
		n = c.Pointee(pos, object)
	}
	if n == nil {
		return c.Errorf(pos, "%s has no method '%s' that takes %s", c.ObjectName(object), name.Text, c.ArgumentTypes(args))
	}
	return n
}

func (c *checker) callStructMethod(object *ast.Node, set overloadSet, name *syntax.Name, args []*ast.Node) *ast.Node {
	if set.isEmpty() {
		return nil
	}
	c.Weigh(name.Pos, len(set.functions)*len(set.functions))
	overloads := c.candidates(set, name, args)
	if len(overloads) > 1 && c.WhyReadOnly(object) != "" && object.Root().Op != ast.OpCall { // a const object prefers a const method
		overloads = without(overloads, func(f *overload) bool {
			return !f.IsConst && slices.ContainsFunc(overloads, func(g *overload) bool { return g.IsConst && c.takesSame(f, g) })
		})
	}
	switch f := c.pick(name, set, overloads, args); {
	case f == nil:
		return c.B.Invalid(name.Pos)
	case !f.ImplicitThis:
		return c.callOverload(name.Pos, f, nil, args)
	case c.DerivesFrom(c.RecordOf(object.Type), f.Owner):
		return c.callOverload(name.Pos, f, object, args)
	}
	return nil
}
