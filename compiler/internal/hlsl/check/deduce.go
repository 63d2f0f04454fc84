package check

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A deduction finds the arguments of a template, by matching the types written in it against real ones.
// It only proposes: what does not match is passed over, and shows when the result is checked.
type deduction struct {
	*checker
	template *template
	args     []lower.Argument
	written  int  // so many were given, and are not deduced
	yielding bool // the value is a literal, whose type counts only if no other does
	conflict bool
}

// indexOf returns the index of the template parameter that a name is, or -1.
func (t *template) indexOf(name *syntax.Name) int {
	if name == nil || !name.IsPlain() {
		return -1
	}
	return slices.IndexFunc(t.params, func(param syntax.TemplateParam) bool { return param.Name == name.Text })
}

// nameIn returns the name that a template argument consists of, or nil.
func nameIn(e *syntax.Expr) *syntax.Name {
	switch e.Kind {
	case syntax.TypeArg:
		return e.Type.Name
	case syntax.Named:
		return e.Name
	}
	return nil
}

// call matches the parameters of a function against what a call gives them.
func (d *deduction) call(params []*syntax.Decl, given []lower.Argument) {
	for _, d.yielding = range []bool{false, true} {
		for i := range given {
			if arg := given[i]; (arg.Flavor == lower.LiteralFlavor) == d.yielding {
				if d.yielding {
					arg.Flavor = lower.Ordinary
				}
				arg.Modifiers = 0
				d.typ(params[i].Type.Name, params[i].Declarators[0].Dims, arg.Declared)
			}
		}
	}
}

func (d *deduction) argument(pattern *syntax.Expr, arg *lower.Argument) {
	switch {
	case arg.Value != nil:
		d.set(d.template.indexOf(nameIn(pattern)), *arg)
	case pattern.Kind == syntax.TypeArg:
		actual := arg.Declared
		if pattern.Type.Keywords.Has(syntax.Const) {
			actual.Modifiers = 0
		}
		d.typ(pattern.Type.Name, pattern.Type.Dims, actual)
	}
}

func (d *deduction) typ(name *syntax.Name, dims []syntax.Dimension, actual lower.Declared) {
	d.Weigh(actual.Pos, declaratorWeight)
	for _, dim := range dims {
		if !actual.Type.IsArray() {
			return
		}
		if dim.Length != nil {
			d.argument(dim.Length, &lower.Argument{Value: d.B.Int(dim.Pos, actual.Type.Len.N)})
		}
		actual.Type = actual.Type.Elem
	}
	if name == nil || !name.HasArgs {
		actual.Modifiers, actual.Primitive, actual.Name = actual.Modifiers&lower.ModConst, ast.NoPrimitive, ""
		d.set(d.template.indexOf(name), lower.Argument{Declared: actual})
		return
	}
	args := d.argumentsFor(name, actual)
	for i, pattern := range name.Args[:min(len(name.Args), len(args))] {
		if args[i].IsKnown() {
			d.argument(pattern, &args[i])
		}
	}
}

// argumentsFor is argumentsOf, but also for a template that is an alias or a parameter.
func (d *deduction) argumentsFor(name *syntax.Name, actual lower.Declared) []lower.Argument {
	if i, r := d.template.indexOf(&syntax.Name{Text: name.Text, Outer: name.Outer}), d.RecordOf(actual.Type); i >= 0 && r != nil {
		ns := d.namesOf(r)
		if ns.origin == nil {
			return nil
		}
		d.set(i, d.asArgument(ns.origin))
		return ns.instance.args
	}
	var t *template
	if ownerOf(name) == nil {
		d.within(d.template.home, func() { t = d.lookupTemplate(name) })
	}
	switch {
	case t == nil:
		return d.argumentsOf(name.Text, actual)
	case t.decl.Kind != syntax.Typedef:
		return d.argumentsOf(t.name, actual)
	}
	d.Descend(name.Pos)
	inner := deduction{checker: d.checker, template: t, args: make([]lower.Argument, len(t.params))}
	inner.typ(t.decl.Type.Name, t.decl.Type.Dims, actual)
	d.Depth--
	return inner.args
}

func (d *deduction) set(i int, arg lower.Argument) {
	if i < d.written {
		return
	}
	switch known := &d.args[i]; {
	case !known.IsKnown():
		*known = arg
	case known.Value != nil || arg.Value != nil:
		d.conflict = d.conflict || known.Value == nil || arg.Value == nil || known.Value.Values[0].Int() != arg.Value.Values[0].Int()
	case d.yielding && known.Type.IsScalar() && known.Type.Kind.IsFloat() == arg.Type.Kind.IsFloat():
	case !lower.SameType(known.Type, arg.Type):
		d.conflict = true
	default:
		known.Flavor = min(known.Flavor, arg.Flavor)
	}
}

// argumentsOf returns the arguments with which the template of a name makes a type, or nil if it does not.
func (c *checker) argumentsOf(name string, d lower.Declared) []lower.Argument {
	t := d.Type
	number := func(n int) lower.Argument { return lower.Argument{Value: c.B.Int(d.Pos, n)} }
	typ := func(t *types.Type) lower.Argument {
		return lower.Argument{Declared: lower.Declared{Pos: d.Pos, Type: t}}
	}
	scalar := lower.Argument{Declared: lower.Declared{Pos: d.Pos, Type: types.Of(t.Kind), Flavor: d.Flavor, Qual: d.Qual.Temporary()}}
	for r := c.RecordOf(t); r != nil; r = r.Base {
		if c.namesOf(r).origin != nil && c.namesOf(r).origin.name == name {
			return c.namesOf(r).instance.args
		}
	}
	switch o := lower.LookupObject(name); {
	case o == nil:
	case o.Role == lower.VectorTemplate && t.IsVector():
		return []lower.Argument{scalar, number(int(t.Rows))}
	case o.Role == lower.MatrixTemplate && t.IsMatrix():
		return []lower.Argument{scalar, number(int(t.Cols)), number(int(t.Rows))}
	case o.Role == lower.Texture && lower.IsTexture(t):
		return []lower.Argument{{Declared: lower.Declared{Pos: d.Pos, Type: c.TexelType(t.Sampler), Flavor: lower.Flavor(t.Sampler.Tag)}}}
	case o.Role.IsBuffer() && lower.IsBuffer(t):
		return []lower.Argument{{Declared: c.SharedBlocks[t.Record].Element}}
	case (o.Role == lower.InputPatch || o.Role == lower.OutputPatch) && t.IsSized():
		return []lower.Argument{typ(t.Elem), number(t.Len.N)}
	case o.Role == lower.ConstantBuffer && c.Contents[t.Record] != nil:
		return []lower.Argument{typ(c.Contents[t.Record])}
	case o.Role == lower.ConstantBuffer || o.Role.IsStream():
		return []lower.Argument{typ(t)}
	case o.Role == lower.RayQuery && t.Kind == types.RayQuery && !t.IsArray():
		return []lower.Argument{number(t.Params[0].N)}
	case o.Role == lower.BufferPointer && t.IsReference():
		return []lower.Argument{{Declared: c.Pointees[t.Referent]}, number(t.Referent.Alignment())}
	}
	return nil
}
