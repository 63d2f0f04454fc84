package check

import (
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file handles the parameters that need more than a copy of their argument. The tree has no
// references, so their function is checked anew for each length or groupshared variable that it is given.

// declareForAnyLength declares a function with an array parameter that has no length ([Expr.Post.Call]), or returns false.
// It becomes a template of the lengths. Such an array is passed by address, so it must be 'out' to be written.
func (c *checker) declareForAnyLength(decl *syntax.Decl, v *syntax.Declarator) bool {
	if !c.Rules.Strict || c.Rules.NoLegacy || v.Name.Text == c.Opts.Entry || !c.atGlobal() || !slices.ContainsFunc(v.Func.Params, c.lacksLength) {
		return false
	}
	own, fn, whole := *v, *v.Func, *decl
	t := &template{decl: &whole, home: c.namespace}
	whole.Declarators, own.Func, fn.Params = []*syntax.Declarator{&own}, &fn, slices.Clone(fn.Params)
	for i, param := range fn.Params {
		if !c.lacksLength(param) {
			continue
		}
		closed, typ, array := *param, *param.Type, *param.Declarators[0]
		length := &syntax.Name{Text: "@length" + strconv.Itoa(i), Pos: array.Pos}
		if !typ.Keywords.Has(syntax.Out) {
			typ.Keywords |= syntax.Const
		}
		array.Dims = slices.Clone(array.Dims)
		array.Dims[0].Length = &syntax.Expr{Kind: syntax.Named, Pos: array.Pos, Name: length}
		closed.Type, closed.Declarators, fn.Params[i] = &typ, []*syntax.Declarator{&array}, &closed
		t.params = append(t.params, syntax.TemplateParam{Name: length.Text, Pos: array.Pos, Type: &syntax.Type{Name: &syntax.Name{Text: "int"}}})
	}
	c.declareFunctionTemplate(t)
	return true
}

func (c *checker) lacksLength(param *syntax.Decl) bool {
	dims := param.Declarators[0].Dims
	return dims != nil && dims[0].Length == nil && param.Type.Name != nil && !lower.HoldsResource(c.typeOf(param.Type).Type)
}

// isByAddress reports whether a parameter is the groupshared variable that it is given (hlsl-specs, proposal 43).
func (c *checker) isByAddress(param *lower.Parameter) bool {
	return param.Has(lower.ModGroupShared) && c.Rules.Strict
}

// An alias is the name of a parameter for a groupshared variable.
type alias struct {
	name     string
	variable *ast.Var
}

// bindShared returns f without its groupshared parameters, which become aliases, and the other arguments.
func (c *checker) bindShared(pos source.Pos, f *overload, args []*ast.Node) (*overload, []*ast.Node) {
	g := &overload{Function: f.Function, code: f.code, home: f.home, horizon: f.horizon, lazy: true}
	g.Parameters = nil
	var rest []*ast.Node
	for i, param := range f.Parameters {
		switch {
		case !c.isByAddress(&param):
			g.Parameters, rest = append(g.Parameters, param), append(rest, args[min(i, len(args)):min(i+1, len(args))]...)
		case i >= len(args) || args[i].Op != ast.OpSymbol:
			c.Fatalf(pos, "the argument for the groupshared parameter '%s' must be a whole variable", param.Name)
		default:
			g.aliases = append(g.aliases, alias{param.Name, args[i].Var})
		}
	}
	c.Weigh(pos, len(f.bound)*len(f.Parameters))
	for _, earlier := range f.bound {
		if slices.Equal(earlier.aliases, g.aliases) {
			return earlier, rest
		}
	}
	if g.code == nil {
		c.Fatalf(pos, "a function with a groupshared parameter must be defined before it is called")
	}
	c.within(f.home, func() { c.makeFunction(g) })
	f.bound = append(f.bound, g)
	return g, rest
}

// A computedDefault is a default argument that each call evaluates anew.
type computedDefault struct {
	value *syntax.Expr
	home  *namespace
}

func (c *checker) defaultArgument(param *lower.Parameter, e *syntax.Expr) (n *ast.Node) {
	c.withoutCalls(func() { n = c.InitialValue(param.Type, types.Qualifier{Storage: types.ParamIn}, c.initializer(e)) })
	switch {
	case n.IsInvalid():
	case param.Has(lower.ModOut):
		return c.Errorf(n.Pos, "an 'out' parameter cannot have a default value")
	case n.IsConstant():
	case c.Rules.OwnTypes && c.atGlobal():
		lower.Put(&c.defaults, n, computedDefault{e, c.namespace})
	default:
		return c.Errorf(n.Pos, "a default argument must be a constant")
	}
	return n
}

// withDefaults appends the default arguments of f, if any has to be computed.
func (c *checker) withDefaults(f *overload, args []*ast.Node) []*ast.Node {
	for i := len(args); c.defaults != nil && i < len(f.Parameters); i++ {
		param := &f.Parameters[i]
		value, outer := param.Fallback, c.context
		if d, ok := c.defaults[value]; ok {
			c.Weigh(d.value.Pos, bindingWeight)
			c.enter(context{d.home, c.fn, c.variables.Depth()})
			value = c.InitialValue(param.Type, types.Qualifier{Storage: types.ParamIn}, c.initializer(d.value))
			c.enter(outer)
		}
		args = append(slices.Clip(args), value)
	}
	return args
}
