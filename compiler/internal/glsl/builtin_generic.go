package glsl

// This file resolves the calls of built-ins that take more types than
// overloads can list. Each makes an overload of its own, for the arguments at hand.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// genericInstance returns the overload that a generic built-in has for args, or nil if this is no such call.
func (p *parser) genericInstance(overloads []*builtin.Overload, args []*ast.Node) *builtin.Overload {
	switch {
	case len(overloads) == 0:
	case overloads[0].IsGeneric():
		for _, o := range overloads {
			if instance := p.instantiate(o, args); instance != nil {
				return instance
			}
		}
	case slices.ContainsFunc(args, isWide):
		return p.widen(overloads, args)
	}
	return nil
}

// instanceOf returns a copy of o that has n parameters, the last of o's repeating.
func (p *parser) instanceOf(o *builtin.Overload, n int) *builtin.Overload {
	params := make([]*ast.Var, 0, 16)
	for i := range n {
		from := o.Func.Params[min(i, len(o.Func.Params)-1)]
		params = append(params, p.b.Var(from.Pos, from.Name, from.Type, from.Qual))
	}
	instance := *o
	instance.Func = p.b.Func(*o.Func)
	instance.Func.Params = p.b.Params(params)
	return &instance
}

// instantiate gives o's generic parameters the types of the arguments. It returns nil if they do not fit.
func (p *parser) instantiate(o *builtin.Overload, args []*ast.Node) *builtin.Overload {
	if n := len(o.Func.Params); len(args) < n || len(args) > n && !o.Func.Variadic {
		return nil
	}
	for i, arg := range args {
		switch t, param := arg.Type, o.Func.Params[min(i, len(o.Func.Params)-1)]; {
		case t.Kind == types.Function && arg.Op != ast.OpFunctionRef: // a function is passed by its bare name
			return nil
		case builtin.IsPattern(param.Type):
			if !fitsPattern(t, param.Type) {
				return nil
			}
		case !types.Identical(t, param.Type) && !(matching{p}).Allows(sema.Conversion{From: t, To: param.Type}):
			return nil
		}
	}
	instance := p.instanceOf(o, len(args))
	for i, param := range instance.Func.Params {
		if builtin.IsPattern(param.Type) {
			param.Type = args[i].Type
		}
	}
	return instance
}

func fitsPattern(t, pattern *types.Type) bool {
	switch {
	case pattern.IsArray():
		return t.IsArray() && !t.ContainsOpaque() && (pattern.Kind == types.Void || t.Elem == pattern.Elem)
	case pattern.Kind == types.Void:
		return pattern.Shape == types.Single && t.Kind != types.Void || pattern.Shape == t.Shape
	default:
		return t.Kind == pattern.Kind && !t.IsArray()
	}
}

func (p *parser) callGeneric(c callSite, o *builtin.Overload) *ast.Node {
	p.passArguments(c.pos, o.Func, c.args)
	if o.Op == ast.OpInstruction && !p.checkCooperative(builtinUse{o, c.pos, c.args}) {
		return p.b.Invalid(c.pos)
	}
	return p.throughTemporaries(p.builtinCall(c.pos, o, c.args), o.Func)
}

// throughTemporaries makes a call write its wide vectors to temporaries first, as if they were converted.
func (p *parser) throughTemporaries(call *ast.Node, f *ast.Func) *ast.Node {
	pos, steps := call.Pos, []*ast.Node{call}
	for i, arg := range call.Args {
		if f.Params[i].Qual.Storage == types.ParamOut && isWide(arg) && call.Op != ast.OpFrexp && f.Name != "saturatedConvertEXT" {
			temporary := p.b.Var(pos, "tempArg", f.Params[i].Type, types.Qualifier{})
			call.Args[i] = p.b.Symbol(pos, temporary)
			steps = append(steps, p.b.Assign(pos, ast.OpAssign, arg, p.b.Symbol(pos, temporary)))
		}
	}
	if slices.Contains(steps, nil) {
		return p.refuse(pos, "an out argument of '%s' does not have the parameter's type", f.Name)
	}
	if len(steps) == 1 {
		return call
	}
	if call.Type.Kind != types.Void {
		result := p.b.Var(pos, "tempReturn", call.Type, call.Qual.Temporary())
		steps[0] = p.b.Assign(pos, ast.OpAssign, p.b.Symbol(pos, result), call)
		steps = append(steps, p.b.Symbol(pos, result))
	}
	return p.b.Node(ast.OpComma, pos, call.Type, steps...)
}

func isWide(n *ast.Node) bool { return n.Type.IsWideVector() }

// widen resolves a call that has long or cooperative vectors among its
// arguments. They fit where vectors of any size would.
func (p *parser) widen(overloads []*builtin.Overload, args []*ast.Node) *builtin.Overload {
	wide := args[slices.IndexFunc(args, isWide)].Type
	for _, arg := range args {
		if isWide(arg) && (arg.Type.Shape != wide.Shape || !arg.Type.Params[0].Equal(wide.Params[0])) {
			return nil
		}
	}
	small, large := p.pickAtSize(overloads, args, 2), p.pickAtSize(overloads, args, 3)
	if small == nil || large == nil || !takesWide(large.Op, wide.Shape, len(args)) {
		return nil
	}
	instance := p.instanceOf(large, len(args))
	grown := func(small, large *types.Type) *types.Type {
		return choose(small != large, wide.WithKind(large.Kind), large)
	}
	for i, param := range instance.Func.Params {
		param.Type = grown(small.Func.Params[i].Type, param.Type)
	}
	instance.Func.Result = grown(small.Func.Result, large.Func.Result)
	anyKind := large.Op >= ast.OpMin && large.Op <= ast.OpMix
	for i, arg := range args { // a wide vector does not convert, nor does a scalar where that leaves the kind open
		if t := instance.Func.Params[i].Type; t.Kind != arg.Type.Kind && (t.IsWideVector() || anyKind) {
			return nil
		}
	}
	return instance
}

// pickAtSize returns the overload that would be called if the wide vectors had n components.
func (p *parser) pickAtSize(overloads []*builtin.Overload, args []*ast.Node, n int) *builtin.Overload {
	c := callSite{name: overloads[0].Func.Name, pos: args[0].Pos, args: slices.Clone(args)}
	for i, arg := range args {
		if isWide(arg) {
			c.args[i] = p.b.Node(ast.OpInvalid, arg.Pos, types.VectorOf(arg.Type.Kind, n))
		}
	}
	if o := p.env.Exact(c.name, c.args); o != nil {
		return o
	}
	if i := p.pick(c, funcsOf(overloads)); i >= 0 {
		return overloads[i]
	}
	return nil
}

// takesWide reports whether the extension of a wide vector gives it a function.
func takesWide(op ast.Op, shape types.Shape, args int) bool {
	if shape == types.LongVector {
		return op != ast.OpOuterProduct && !op.IsAtomic() && !op.IsInterpolation() && (op < ast.OpAnyInvocation || op == ast.OpBitcastExtract) &&
			(op < ast.OpMin3 || op > ast.OpMid3)
	}
	switch op {
	case ast.OpExp, ast.OpLog, ast.OpTanh, ast.OpMin, ast.OpMax, ast.OpClamp, ast.OpStep, ast.OpFma:
		return true
	default:
		return op == ast.OpAtan && args == 1
	}
}
