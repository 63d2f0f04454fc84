package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Cast returns (d)n.
func (p *Program) Cast(pos source.Pos, d *Declared, n *ast.Node) *ast.Node {
	from, to := n.Type, d.Type
	q := types.Qualifier{Precision: d.Qual.Precision}
	switch {
	case n.IsInvalid():
		return n
	case to.Kind == types.Void:
		return p.Sequence(pos, n)
	case types.Identical(from, to):
		return n
	case IsHeapElement(from) || p.IsBaseOf(to, from) || p.resolver.Conversion(pos, from, to) != nil:
		return p.ConvertOrReport(n, to, q)
	case from.IsReference() || to.IsReference():
		return p.castPointer(pos, to, n)
	case from.IsBasic() && from.Components() == 1 && to.Kind == types.Struct && holdsOnlyPointers(to):
		return p.spreadScalar(pos, to, n)
	case !isCastable(from, to):
		return p.Errorf(pos, "cannot cast %s to %s", TypeName(from), TypeName(to))
	case !p.checkSpelledOut(pos, to) || !p.checkSpelledOut(pos, from):
		return p.B.Invalid(pos)
	case from.IsBasic() && to.IsMatrix() && from.Components() == 1:
		return p.Convert(n, to, q)
	case from.IsBasic() && to.IsBasic():
		return p.B.Construct(pos, to, q, n)
	case from.IsBasic() && from.Components() == 1:
		return p.spreadScalar(pos, to, n)
	}
	f := flow{Program: p, pos: pos, convertLast: true}
	return f.build(to, []*ast.Node{n})
}

// isCastable reports whether from is a lone number, which spreads, or has enough scalars for to.
func isCastable(from, to *types.Type) bool {
	switch {
	case !IsData(from) || !IsData(to) || from.Components() == 0:
		return false
	case from.IsMatrix() && to.IsMatrix():
		return IsConvertible(from, to)
	}
	return from.IsBasic() && from.Components() == 1 || from.Components() >= to.Components()
}

// IsData reports whether t is made of numbers and bools alone, and has a known size.
func IsData(t *types.Type) bool {
	return t.IsBasic() || !t.Contains(func(u *types.Type) bool {
		return u.IsUnsized() || u.Len.Spec != nil || !u.Kind.IsBasic() && u.Kind != types.Struct
	})
}

func (p *Program) checkSpelledOut(pos source.Pos, t *types.Type) bool {
	fits := t.Components() <= maxElements && !t.Contains(func(u *types.Type) bool { return u.Elements() > maxElements })
	if !fits {
		p.Errorf(pos, "%s is too large to be given a value at once; the limit is %d scalars", TypeName(t), maxElements)
		return false
	}
	p.expand(pos, max(t.Components(), t.Elements()))
	return true
}

// spreadScalar gives every scalar of a struct or array the value n.
func (p *Program) spreadScalar(pos source.Pos, t *types.Type, n *ast.Node) *ast.Node {
	if n.IsConstant() || n.Op == ast.OpSymbol {
		return p.spread(pos, t, n)
	}
	var s steps
	n = p.save(&s, pos, "scalarCopy", n)
	return p.B.Comma(pos, s[0], p.spread(pos, t, n))
}

func (p *Program) spread(pos source.Pos, t *types.Type, n *ast.Node) *ast.Node {
	if t.IsReference() {
		return p.castPointer(pos, t, n)
	}
	if t.IsScalarOrVector1() {
		return p.Convert(n, t, types.Qualifier{})
	}
	if t.Components() == 0 {
		return p.filled(pos, t, 0)
	}
	parts := make([]*ast.Node, t.Parts())
	for i := range parts {
		parts[i] = p.spread(pos, t.Part(i), n)
	}
	return p.B.Aggregate(pos, t, types.Qualifier{}, parts...)
}

// Construct returns d(args).
func (p *Program) Construct(pos source.Pos, d *Declared, args []*ast.Node) *ast.Node {
	t := d.Type
	switch {
	case ast.AnyInvalid(args...):
		return p.B.Invalid(pos)
	case len(args) == 1 && p.Rules.Strict && t.IsBasic() && t.Components() > 1 && args[0].Type.IsBasic() && args[0].Type.Components() != t.Components():
		return p.Errorf(pos, "%s has %d components, but its constructor has %d; use a cast", TypeName(t), t.Components(), args[0].Type.Components())
	case len(args) > 1 && p.Rules.Strict && !t.IsBasic():
		return p.Errorf(pos, "%s has no constructor; initialize a variable with a list in braces", TypeName(t))
	case len(args) == 0:
		return p.Errorf(pos, "a constructor of %s needs arguments", TypeName(t))
	case len(args) == 1 && !t.IsUnsized() && (!t.IsRecord() || t.Parts() != 1 || args[0].Type.IsRecord()):
		return p.Cast(pos, d, args[0])
	case t.IsArray() || t.Kind == types.Struct:
		list := &Initializer{Pos: pos}
		for _, arg := range args {
			list.Items = append(list.Items, Initializer{Pos: arg.Pos, Value: arg})
		}
		if t = list.Complete(t); len(args) != t.Parts() && list.components() != t.Components() {
			return p.Errorf(pos, "%s has %d parts, but its constructor has %d arguments", TypeName(t), t.Parts(), len(args))
		}
		return p.InitialValue(t, types.Qualifier{}, list)
	case !t.IsBasic():
		return p.Errorf(pos, "%s has no constructor", TypeName(t))
	}
	return p.constructBasic(pos, t, types.Qualifier{Precision: d.Qual.Precision}, args)
}

func (p *Program) constructBasic(pos source.Pos, t *types.Type, q types.Qualifier, args []*ast.Node) *ast.Node {
	count, beforeLast := 0, 0
	for _, arg := range args {
		if !IsData(arg.Type) {
			return p.Errorf(arg.Pos, "%s cannot be part of a %s", TypeName(arg.Type), TypeName(t))
		}
		count, beforeLast = count+min(arg.Type.Components(), maxElements), count
	}
	if count < t.Components() || beforeLast >= t.Components() || p.Rules.Strict && count > t.Components() || count > maxElements {
		return p.Errorf(pos, "%s has %d components, but its constructor has %d", TypeName(t), t.Components(), count)
	}
	if slices.ContainsFunc(args, func(n *ast.Node) bool { return !n.Type.IsScalarOrVector() }) {
		f := flow{Program: p, pos: pos}
		return f.build(t, args)
	}
	return p.assemble(pos, t, q, args)
}

// assemble returns a vector or matrix of scalars and vectors, which each keep their own precision.
func (p *Program) assemble(pos source.Pos, t *types.Type, q types.Qualifier, parts []*ast.Node) *ast.Node {
	for i, part := range parts {
		parts[i] = p.B.ConvertKind(part, t.Kind)
	}
	return p.B.Aggregate(pos, t, q, parts...)
}

// A flow pours the scalars of some values, in order, into a value of another
// type. It keeps together what fits as it is.
type flow struct {
	*Program
	pos         source.Pos
	convertLast bool // convert a vector after assembling it

	pending []*ast.Node // in reverse order
	steps   steps
	failed  bool
}

// build returns a t made of the values, which have enough scalars.
func (f *flow) build(t *types.Type, values []*ast.Node) *ast.Node {
	if slices.ContainsFunc(values, func(n *ast.Node) bool { return !isRepeatable(n) }) {
		for i, n := range values { // all of them, to keep their order
			if !n.IsConstant() && !IsHeapElement(n.Type) {
				values[i] = f.save(&f.steps, f.pos, "element", n)
			}
		}
	}
	f.pending = values
	slices.Reverse(f.pending)
	value := f.take(t)
	return f.then(f.pos, f.steps, value)
}

// pop removes the next value that satisfies fits, taking apart those that do not.
func (f *flow) pop(fits func(*types.Type) bool) *ast.Node {
	for {
		last := len(f.pending) - 1
		if last < 0 {
			f.Fatalf(f.pos, "these values do not match what they initialize")
		}
		n := f.pending[last]
		if f.pending = f.pending[:last]; n.Type.IsScalar() || fits(n.Type) {
			return n
		}
		for i := n.Type.Parts() - 1; i >= 0 && leavesIn(n.Type) > 0; i-- {
			f.pending = append(f.pending, f.part(f.pos, n, i))
		}
	}
}

func (f *flow) take(t *types.Type) *ast.Node {
	if leavesIn(t) == 0 {
		return f.filled(f.pos, t, 0)
	}
	if t.IsScalarOrVector() {
		return f.takeVector(t)
	}
	if t.IsScalar() || t.Kind == types.Block && !t.IsArray() { // a resource or a pointer
		return f.ConvertOrReport(f.pop(func(u *types.Type) bool { return u.Kind == types.Block && !u.IsArray() }), t, types.Qualifier{})
	}
	if last := len(f.pending) - 1; last >= 0 && hasShape(f.pending[last].Type, t) {
		return f.Convert(f.pop(func(*types.Type) bool { return true }), t, types.Qualifier{})
	}
	parts := make([]*ast.Node, t.Parts())
	for i := range parts {
		parts[i] = f.take(t.Part(i))
	}
	return f.B.Aggregate(f.pos, t, types.Qualifier{}, parts...)
}

func (f *flow) takeVector(t *types.Type) *ast.Node {
	var parts []*ast.Node
	oneKind := true
	for missing := t.Components(); missing > 0; {
		n := f.pop(func(u *types.Type) bool { return u.IsVector() && u.Components() <= missing })
		if !n.Type.IsBasic() {
			n = f.ConvertOrReport(n, types.Of(t.Kind), types.Qualifier{})
			f.failed = true
		}
		parts, missing = append(parts, n), missing-n.Type.Components()
		oneKind = oneKind && n.Type.Kind == parts[0].Type.Kind
	}
	var q types.Qualifier
	switch {
	case f.failed:
		return f.filled(f.pos, t, 0)
	case len(parts) == 1:
		return f.Convert(parts[0], t, q)
	case f.convertLast && oneKind:
		return f.Convert(f.B.Aggregate(f.pos, t.WithKind(parts[0].Type.Kind), q, parts...), t, q)
	}
	return f.assemble(f.pos, t, q, parts)
}

// hasShape reports whether two types differ at most in the kind of a scalar, vector or matrix.
func hasShape(a, b *types.Type) bool {
	if a.IsBasic() && b.IsBasic() {
		return a.WithKind(b.Kind) == b || a.Components() == 1 && b.Components() == 1
	}
	return types.Identical(a, b)
}

// holdsOnlyPointers reports whether t is data but for its buffer pointers.
func holdsOnlyPointers(t *types.Type) bool {
	return t.ContainsKind(types.Reference) && !HoldsResource(t) && !t.ContainsUnsized() && !t.ContainsSpecLength()
}
