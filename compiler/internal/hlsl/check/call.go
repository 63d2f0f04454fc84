package check

import (
	"maps"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// call calls a function of the shader, or an intrinsic.
func (c *checker) call(name *syntax.Name, args []*ast.Node) *ast.Node {
	pos, set := name.Start(), c.lookupFunctions(name)
	in := lower.LookupIntrinsic(name.String())
	if earlier := c.visible(set); (in != nil || !earlier.isEmpty()) && !slices.ContainsFunc(args, isOfOwnType) {
		set = earlier
	}
	if name.Outer == nil && !name.Global && (set.isEmpty() || c.Rules.OwnTypes && !set.hasMethod()) {
		c.addNeighbours(&set, name.Text, args)
	}
	if name.IsPlain() && !set.isEmpty() && c.Rules.Strict { // [Expr.Post.Call]
		if sym := c.variables.Lookup(name.Text); sym != nil && sym.Depth > c.baseDepth && !sym.Var.Type.IsInvalid() {
			return c.Errorf(pos, "'%s' is a variable here, which hides the function", name)
		}
	}
	switch {
	case set.isEmpty() && in == nil:
		c.unknown(name)
		return c.unknownFunction(pos, name.String())
	case ast.AnyInvalid(args...):
		return c.B.Invalid(pos)
	}
	overloads := c.candidates(set, name, args)
	if in != nil {
		c.Weigh(pos, len(overloads)*len(args))
		if best, _ := c.resolve(overloads, args); best == nil || !best.hides(in, args) && (!c.Rules.OwnTypes || !slices.ContainsFunc(args, isStruct)) {
			return c.CallIntrinsic(pos, in, c.builtInArguments(name.Args), args)
		}
	}
	return c.callChosen(name, set, overloads, args)
}

func isStruct(n *ast.Node) bool { return n.Type.Kind == types.Struct }

// isOfOwnType reports whether the shader may have declared the type of n.
func isOfOwnType(n *ast.Node) bool {
	return isStruct(n) || lower.FlavorOf(n) >= lower.FirstEnum
}

func (s *overloadSet) hasMethod() bool {
	return s.functions != nil && s.functions[0].Owner != nil || s.templates != nil && s.templates[0].owner != nil
}

// addNeighbours adds the functions of a name from the namespaces of the arguments' types and of their bases, as C++ does.
func (c *checker) addNeighbours(set *overloadSet, name string, args []*ast.Node) {
	add := func(ns *namespace) {
		if ns = ns.enclosing(); ns != &c.global || c.namespace != &c.global {
			set.add(c.functions[ns.key+name])
		}
	}
	for _, arg := range args {
		if f := lower.FlavorOf(arg); f >= lower.FirstEnum && c.Rules.OwnTypes {
			add(c.enums[f-lower.FirstEnum].space.outer)
		}
		for r := c.RecordOf(arg.Type); r != nil; r = r.Base {
			add(c.namesOf(r))
		}
	}
}

// callChosen calls the best of the overloads. A method gets the object of the one that calls it.
func (c *checker) callChosen(name *syntax.Name, set overloadSet, overloads []*overload, args []*ast.Node) *ast.Node {
	pos, f := name.Start(), c.pick(name, set, overloads, args)
	switch {
	case f == nil:
		return c.B.Invalid(pos)
	case !f.ImplicitThis:
		return c.callOverload(pos, f, nil, args)
	case c.fn == nil || !c.fn.ImplicitThis || !c.DerivesFrom(c.fn.Owner, f.Owner):
		return c.Errorf(pos, "the method '%s' needs an object, as in object.%s()", name, f.Returns.Name)
	}
	return c.callOverload(pos, f, c.B.Symbol(source.NoPos, c.fn.Params[0]), args)
}

// candidates returns the functions of a set, with the instance of each template that the arguments call for.
func (c *checker) candidates(set overloadSet, name *syntax.Name, args []*ast.Node) []*overload {
	overloads := slices.Clip(set.functions)
	if name.HasArgs {
		overloads = nil
	}
	if set.templates == nil {
		return overloads
	}
	given := make([]lower.Argument, len(args))
	for i, arg := range args {
		given[i].Declared = c.DeclaredAs(arg)
		given[i].Flavor = lower.FlavorOf(arg)
	}
	for _, t := range set.templates {
		if f := c.functionInstance(t, name, given); f != nil {
			overloads = append(overloads, f)
		}
	}
	return overloads
}

func (c *checker) unknownFunction(pos source.Pos, name string) *ast.Node {
	if why := lower.UnsupportedIntrinsic(name); why != "" {
		return c.Errorf(pos, "'%s' is not supported: %s", name, why)
	}
	if own := ownName(name); own != "" {
		return c.Errorf(pos, "there is no function '%s'; that is GLSL's name for '%s'", name, own)
	}
	if d := c.Report(pos, "there is no function '%s'", name); !c.Diags.Suggest(d, name, maps.Keys(c.functions)) {
		c.Diags.Suggest(d, name, maps.Keys(lower.IntrinsicsByName()))
	}
	return c.B.Invalid(pos)
}

// ownName returns HLSL's name for a function of GLSL, where a guess by spelling would mislead.
func ownName(glsl string) string {
	for _, pair := range [...][2]string{{"mix", "lerp"}, {"fract", "frac"}, {"inversesqrt", "rsqrt"}, {"dFdx", "ddx"}, {"dFdy", "ddy"}} {
		if pair[0] == glsl {
			return pair[1]
		}
	}
	return ""
}

// pick returns the best of the overloads that come from a set, or reports why there is none.
func (c *checker) pick(name *syntax.Name, set overloadSet, overloads []*overload, args []*ast.Node) *overload {
	const maxNotes = 8
	pos := name.Start()
	c.Weigh(pos, len(overloads)*len(args))
	best, rival := c.resolve(overloads, args)
	problem := "no '%s' takes %s"
	switch {
	case rival != nil:
		problem, overloads, set.templates = "more than one '%s' suits %s; cast the arguments", []*overload{best, rival}, nil
	case best != nil:
		return best
	}
	c.bailIfLost(name)
	d := c.Report(pos, problem, name.Text, c.ArgumentTypes(args))
	for _, f := range overloads[:min(len(overloads), maxNotes)] {
		d.Notef(f.Pos, "there is %s", c.signature(f))
	}
	for _, t := range set.templates[:min(len(set.templates), maxNotes)] {
		if !slices.ContainsFunc(overloads, func(f *overload) bool { return f.origin == t }) {
			d.Notef(t.declarator().Pos, "this template has no arguments that suit; give them in angle brackets, or cast the values to one type")
		}
	}
	if best == nil && slices.ContainsFunc(args, func(arg *ast.Node) bool { return lower.IsBuffer(arg.Type) }) {
		d.Notef(source.NoPos, "a buffer must agree with its parameter in kind, matrix order and globallycoherent")
	}
	return nil
}

// callOverload calls f, which accepts args, on the object of a method.
func (c *checker) callOverload(pos source.Pos, f *overload, object *ast.Node, args []*ast.Node) *ast.Node {
	if f.byAddress {
		f, args = c.bindShared(pos, f, args)
	}
	c.require(f, pos)
	return c.CallFunction(pos, &f.Function, object, c.withDefaults(f, args))
}
