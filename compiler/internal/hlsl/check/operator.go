package check

import (
	"math"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file checks and calls overloaded operators.

// checkOperator reports an operator's function that HLSL does not allow (hlsl-specs, proposals 6 and 8).
func (c *checker) checkOperator(f *overload) {
	spelling := operatorOf(f.Returns.Name)
	if spelling == "" {
		return
	}
	pos, operands := f.Returns.Pos, len(f.Parameters)
	c.requireModern(pos, "overloaded operators")
	if f.Owner != nil {
		operands++
	}
	switch least, most := operandsOf(spelling); {
	case spelling == "=" || spelling == ",":
		c.Errorf(pos, "'%s' cannot be overloaded", spelling)
	case c.Rules.Strict && changesOperand(spelling):
		c.Errorf(pos, "'%s' cannot be overloaded, since HLSL has no references for it to return; use a method", spelling)
	case f.Owner == nil && c.Rules.MemberOperators:
		c.Errorf(pos, "before HLSL 202x, an operator must be a member of its struct")
	case f.Owner != nil && f.Returns.Has(lower.ModStatic):
		c.Errorf(pos, "an operator cannot be static")
	case operands < least || operands > most:
		c.Errorf(pos, "'%s' cannot have %d operands; in a method, the object is the first", f.Returns.Name, operands)
	case spelling != "()" && slices.ContainsFunc(f.Parameters, func(param lower.Parameter) bool { return param.Fallback != nil }):
		c.Errorf(pos, "an operator cannot have default arguments")
	case f.Owner == nil && !slices.ContainsFunc(f.Parameters, func(param lower.Parameter) bool {
		return param.Type.Kind == types.Struct || param.Flavor >= lower.FirstEnum || param.Type.IsInvalid()
	}):
		c.Errorf(pos, "an operator needs a parameter that is a struct or an enum")
	}
	c.hasOperators = true
}

// operatorOf returns the operator that a function of a name overloads, if any.
func operatorOf(name string) string {
	if spelling, ok := strings.CutPrefix(name, "operator"); ok && spelling != "" && strings.ContainsAny(spelling[:1], " +-*/%^&|~!=<>,([") {
		return spelling
	}
	return ""
}

func operandsOf(operator string) (least, most int) {
	switch operator {
	case "()":
		return 1, math.MaxInt
	case "!", "~", " cast":
		return 1, 1
	case "+", "-", "*", "&", "++", "--":
		return 1, 2
	}
	return 2, 2
}

func changesOperand(operator string) bool {
	switch operator {
	case "==", "!=", "<=", ">=":
		return false
	}
	return operator == "++" || operator == "--" || strings.HasSuffix(operator, "=")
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
		slices.ContainsFunc(args, isOfOwnType) {
		var set overloadSet
		for ns := c.namespace; ns != nil; ns = ns.outer {
			if ns.record == nil {
				set.add(c.functionsIn(ns, name.Text))
			}
		}
		c.addNeighbours(&set, name.Text, args)
		overloads := c.candidates(set, name, args)
		if f, _ := c.resolve(overloads, args); f != nil {
			return c.callChosen(name, set, overloads, args)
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
