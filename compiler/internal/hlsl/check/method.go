package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file calls methods and overloaded operators, and passes objects to them.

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
	switch f := c.pick(name, set, c.candidates(set, name, args), args); {
	case f == nil:
		return c.B.Invalid(name.Pos)
	case !f.ImplicitThis:
		return c.callOverload(name.Pos, f, nil, args)
	case c.DerivesFrom(c.RecordOf(object.Type), f.Owner):
		return c.callOverload(name.Pos, f, object, args)
	}
	return nil
}

// checkOperator reports an operator's function that HLSL does not allow.
func (c *checker) checkOperator(v *syntax.Declarator, owner *lower.Record) {
	spelling, isOperator := strings.CutPrefix(v.Name.Text, "operator")
	if !isOperator || spelling == "" || spelling[0] == '_' || spelling[0] >= '0' && spelling[0] <= '9' || spelling[0]|0x20 >= 'a' && spelling[0]|0x20 <= 'z' {
		return
	}
	c.requireModern(v.Pos, "overloaded operators")
	switch {
	case spelling == "=" || spelling == ",":
		c.Errorf(v.Pos, "'%s' cannot be overloaded", spelling)
	case owner == nil && c.Rules.MemberOperators:
		c.Errorf(v.Pos, "before HLSL 202x, an operator must be a member of its struct")
	}
	c.hasOperators = true
}

// callOperator calls the function that overloads an operator for its operands, or returns nil if there is none.
func (c *checker) callOperator(pos source.Pos, operator string, first *ast.Node, rest ...*ast.Node) *ast.Node {
	if !c.hasOperators || first.IsInvalid() || ast.AnyInvalid(rest...) {
		return nil
	}
	name := &syntax.Name{Text: "operator" + operator, Pos: pos}
	args := append([]*ast.Node{first}, rest...)
	var methods overloadSet
	if r := c.RecordOf(first.Type); r != nil {
		methods = c.functionsIn(c.namesOf(r), name.Text)
	}
	if best, _ := c.resolve(c.candidates(methods, name, args[1:]), args[1:]); best == nil &&
		slices.ContainsFunc(args, func(n *ast.Node) bool { return c.RecordOf(n.Type) != nil }) {
		var set overloadSet
		for ns := c.namespace; ns != nil; ns = ns.outer {
			if ns.record == nil {
				set.add(c.functionsIn(ns, name.Text))
			}
		}
		c.addNeighbours(&set, name.Text, args)
		if f, _ := c.resolve(c.candidates(set, name, args), args); f != nil {
			return c.callChosen(name, set, c.candidates(set, name, args), args)
		}
	}
	return c.callStructMethod(first, methods, name, args[1:])
}

// Conversion implements [lower.Resolver].
func (c *checker) Conversion(pos source.Pos, from, to *types.Type) *lower.Function {
	r := c.RecordOf(from)
	if r == nil || !c.hasOperators || types.Identical(from, to) {
		return nil
	}
	var found *overload
	for _, f := range c.functionsIn(c.namesOf(r), syntax.Conversion).functions {
		if f.ImplicitThis && len(f.Parameters) == 0 && (types.Identical(f.Result, to) || found == nil && lower.IsConvertible(f.Result, to)) {
			found = f
		}
	}
	if found == nil {
		return nil
	}
	c.require(found, pos)
	return &found.Function
}

// namesFunctor reports whether a name before parentheses is that of an object to call.
func (c *checker) namesFunctor(name *syntax.Name) bool {
	if !c.hasOperators {
		return false
	}
	if sym := c.lookup(&c.variables, name); sym != nil && sym.Kind == sema.Variable {
		return c.isFunctor(sym.Var.Type)
	}
	return c.fn != nil && c.fn.ImplicitThis && (name.Text == "this" || c.hasFunctor(c.fn.Owner, name.Text))
}

// hasFunctor reports whether a struct's member of a name is an object to call.
func (c *checker) hasFunctor(r *lower.Record, name string) bool {
	if !c.hasOperators {
		return false
	}
	holder, i := c.FindMember(r, name)
	return holder != nil && c.isFunctor(holder.Members[i].Type)
}

func (c *checker) isFunctor(t *types.Type) bool {
	r := c.RecordOf(t)
	if r == nil {
		return false
	}
	set := c.functionsIn(c.namesOf(r), "operator()")
	return !set.isEmpty()
}
