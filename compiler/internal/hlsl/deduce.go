package hlsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A deduction finds the arguments of a template, by matching the types written in it against real ones.
// It only proposes: what does not match is passed over, and shows when the result is checked.
type deduction struct {
	*program
	template *template
	args     []argument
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
func (d *deduction) call(params []*syntax.Decl, given []argument) {
	for _, d.yielding = range []bool{false, true} {
		for i := range given {
			if arg := given[i]; (arg.flavor == literalFlavor) == d.yielding {
				if d.yielding {
					arg.flavor = ordinary
				}
				d.typ(params[i].Type.Name, params[i].Declarators[0].Dims, arg.declared)
			}
		}
	}
}

func (d *deduction) argument(pattern *syntax.Expr, arg *argument) {
	switch {
	case arg.value != nil:
		d.set(d.template.indexOf(nameIn(pattern)), *arg)
	case pattern.Kind == syntax.TypeArg:
		d.typ(pattern.Type.Name, pattern.Type.Dims, arg.declared)
	}
}

func (d *deduction) typ(name *syntax.Name, dims []syntax.Dimension, actual declared) {
	d.weigh(actual.pos, declaratorWeight)
	for _, dim := range dims {
		if !actual.typ.IsArray() {
			return
		}
		if dim.Length != nil {
			d.argument(dim.Length, &argument{value: d.b.Int(dim.Pos, actual.typ.Len.N)})
		}
		actual.typ = actual.typ.Elem
	}
	if name == nil || !name.HasArgs {
		actual.keywords, actual.primitive, actual.name = 0, ast.NoPrimitive, ""
		d.set(d.template.indexOf(name), argument{declared: actual})
		return
	}
	args := d.argumentsOf(name.Text, actual)
	for i, pattern := range name.Args[:min(len(name.Args), len(args))] {
		d.argument(pattern, &args[i])
	}
}

func (d *deduction) set(i int, arg argument) {
	if i < d.written {
		return
	}
	switch known := &d.args[i]; {
	case !known.isKnown():
		*known = arg
	case known.value != nil || arg.value != nil:
		d.conflict = d.conflict || known.value == nil || arg.value == nil || known.value.Values[0].Int() != arg.value.Values[0].Int()
	case d.yielding && known.typ.IsScalar() && known.typ.Kind.IsFloat() == arg.typ.Kind.IsFloat():
	case !sameType(known.typ, arg.typ):
		d.conflict = true
	default:
		known.flavor = min(known.flavor, arg.flavor)
	}
}

// argumentsOf returns the arguments with which the template of a name makes a type, or nil if it does not.
func (p *program) argumentsOf(name string, d declared) []argument {
	t := d.typ
	number := func(n int) argument { return argument{value: p.b.Int(d.pos, n)} }
	typ := func(t *types.Type) argument { return argument{declared: declared{pos: d.pos, typ: t}} }
	scalar := argument{declared: declared{pos: d.pos, typ: types.Of(t.Kind), flavor: d.flavor, qual: d.qual.Temporary()}}
	for r := p.recordOf(t); r != nil; r = r.base {
		if r.origin != nil && r.origin.name == name {
			return r.args
		}
	}
	switch o := lookupObject(name); {
	case o == nil:
	case o.role == vectorTemplate && t.IsVector():
		return []argument{scalar, number(int(t.Rows))}
	case o.role == matrixTemplate && t.IsMatrix():
		return []argument{scalar, number(int(t.Cols)), number(int(t.Rows))}
	case o.role == texture && isTexture(t):
		return []argument{{declared: declared{pos: d.pos, typ: p.texelType(t.Sampler), flavor: flavor(t.Sampler.Tag)}}}
	case o.role.isBuffer() && isBuffer(t):
		return []argument{{declared: p.sharedBlocks[t.Record].element}}
	case (o.role == inputPatch || o.role == outputPatch) && t.IsSized():
		return []argument{typ(t.Elem), number(t.Len.N)}
	case o.role == constantBuffer && p.contents[t.Record] != nil:
		return []argument{typ(p.contents[t.Record])}
	case o.role == constantBuffer || o.role.isStream():
		return []argument{typ(t)}
	case o.role == rayQuery && t.Kind == types.RayQuery && !t.IsArray():
		return []argument{number(t.Params[0].N)}
	case o.role == bufferPointer && t.IsReference():
		return []argument{{declared: p.pointees[t.Referent]}, number(t.Referent.Alignment())}
	}
	return nil
}

// specificity counts what a specialization's pattern demands beyond parameters that each stand alone.
func (*program) specificity(t *template, pattern []*syntax.Expr) int {
	return t.rankOfArguments(pattern, make([]bool, len(t.params)))
}

func (t *template) rankOfArguments(args []*syntax.Expr, seen []bool) (n int) {
	for _, e := range args {
		if n += t.rankOf(nameIn(e), seen); e.Kind == syntax.TypeArg {
			n += len(e.Type.Dims)
		}
	}
	return n
}

func (t *template) rankOf(name *syntax.Name, seen []bool) int {
	const fixed = 64 // a type that is spelled in full outranks any pattern for it
	switch i := t.indexOf(name); {
	case i >= 0 && !seen[i]:
		seen[i] = true
		return 0
	case i >= 0:
		return 1
	case name == nil || !name.HasArgs:
		return fixed
	}
	if inner := t.rankOfArguments(name.Args, seen); inner < fixed*len(name.Args) {
		return 1 + inner/len(name.Args)/2
	}
	return fixed
}
