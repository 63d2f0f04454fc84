package hlsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// cast returns (d)n.
func (p *program) cast(pos source.Pos, d *declared, n *ast.Node) *ast.Node {
	from, to := n.Type, d.typ
	q := types.Qualifier{Precision: d.qual.Precision}
	switch {
	case n.IsInvalid():
		return n
	case to.Kind == types.Void:
		return p.sequence(pos, n)
	case types.Identical(from, to):
		return n
	case isHeapElement(from) || p.isBaseOf(to, from) || p.conversionOf(from, to) != nil:
		return p.convertOrReport(n, to, q)
	case from.IsReference() || to.IsReference():
		return p.castPointer(pos, to, n)
	case from.IsBasic() && from.Components() == 1 && to.Kind == types.Struct && holdsOnlyPointers(to):
		return p.spreadScalar(pos, to, n)
	case !isCastable(from, to):
		return p.errorf(pos, "cannot cast %s to %s", TypeName(from), TypeName(to))
	case !p.checkSpelledOut(pos, to) || !p.checkSpelledOut(pos, from):
		return p.b.Invalid(pos)
	case from.IsBasic() && to.IsMatrix() && from.Components() == 1:
		return p.convert(n, to, q)
	case from.IsBasic() && to.IsBasic():
		return p.b.Construct(pos, to, q, n)
	case from.IsBasic() && from.Components() == 1:
		return p.spreadScalar(pos, to, n)
	}
	f := flow{program: p, pos: pos, convertLast: true}
	return f.build(to, []*ast.Node{n})
}

// isCastable reports whether from is a lone number, which spreads, or has enough scalars for to.
func isCastable(from, to *types.Type) bool {
	switch {
	case !isData(from) || !isData(to) || from.Components() == 0:
		return false
	case from.IsMatrix() && to.IsMatrix():
		return isConvertible(from, to)
	}
	return from.IsBasic() && from.Components() == 1 || from.Components() >= to.Components()
}

// isData reports whether t is made of numbers and bools alone, and has a known size.
func isData(t *types.Type) bool {
	return t.IsBasic() || !t.Contains(func(u *types.Type) bool {
		return u.IsUnsized() || u.Len.Spec != nil || !u.Kind.IsBasic() && u.Kind != types.Struct
	})
}

func (p *program) checkSpelledOut(pos source.Pos, t *types.Type) bool {
	fits := t.Components() <= maxElements && !t.Contains(func(u *types.Type) bool { return u.Elements() > maxElements })
	if !fits {
		p.errorf(pos, "%s is too large to be given a value at once; the limit is %d scalars", TypeName(t), maxElements)
		return false
	}
	p.expand(pos, max(t.Components(), t.Elements()))
	return true
}

// spreadScalar gives every scalar of a struct or array the value n.
func (p *program) spreadScalar(pos source.Pos, t *types.Type, n *ast.Node) *ast.Node {
	if n.IsConstant() || n.Op == ast.OpSymbol {
		return p.spread(pos, t, n)
	}
	var s steps
	n = p.save(&s, pos, "scalarCopy", n)
	return p.b.Comma(pos, s[0], p.spread(pos, t, n))
}

func (p *program) spread(pos source.Pos, t *types.Type, n *ast.Node) *ast.Node {
	if t.IsReference() {
		return p.castPointer(pos, t, n)
	}
	if t.IsScalarOrVector1() {
		return p.convert(n, t, types.Qualifier{})
	}
	if t.Components() == 0 {
		return p.filled(pos, t, 0)
	}
	parts := make([]*ast.Node, t.Parts())
	for i := range parts {
		parts[i] = p.spread(pos, t.Part(i), n)
	}
	return p.b.Aggregate(pos, t, types.Qualifier{}, parts...)
}

// construct returns d(args).
func (p *program) construct(pos source.Pos, d *declared, args []*ast.Node) *ast.Node {
	t := d.typ
	switch {
	case ast.AnyInvalid(args...):
		return p.b.Invalid(pos)
	case len(args) == 1 && p.rules.strict && t.IsBasic() && t.Components() > 1 && args[0].Type.IsBasic() && args[0].Type.Components() != t.Components():
		return p.errorf(pos, "%s has %d components, but its constructor has %d; use a cast", TypeName(t), t.Components(), args[0].Type.Components())
	case len(args) > 1 && p.rules.strict && !t.IsBasic():
		return p.errorf(pos, "%s has no constructor; initialize a variable with a list in braces", TypeName(t))
	case len(args) == 0:
		return p.errorf(pos, "a constructor of %s needs arguments", TypeName(t))
	case len(args) == 1 && !t.IsUnsized() && (!t.IsRecord() || t.Parts() != 1 || args[0].Type.IsRecord()):
		return p.cast(pos, d, args[0])
	case t.IsArray() || t.Kind == types.Struct:
		list := &initializer{pos: pos}
		for _, arg := range args {
			list.items = append(list.items, initializer{pos: arg.Pos, value: arg})
		}
		if t = list.complete(t); len(args) != t.Parts() && list.components() != t.Components() {
			return p.errorf(pos, "%s has %d parts, but its constructor has %d arguments", TypeName(t), t.Parts(), len(args))
		}
		return p.initialValue(t, types.Qualifier{}, list)
	case !t.IsBasic():
		return p.errorf(pos, "%s has no constructor", TypeName(t))
	}
	return p.constructBasic(pos, t, types.Qualifier{Precision: d.qual.Precision}, args)
}

func (p *program) constructBasic(pos source.Pos, t *types.Type, q types.Qualifier, args []*ast.Node) *ast.Node {
	count, beforeLast := 0, 0
	for _, arg := range args {
		if !isData(arg.Type) {
			return p.errorf(arg.Pos, "%s cannot be part of a %s", TypeName(arg.Type), TypeName(t))
		}
		count, beforeLast = count+min(arg.Type.Components(), maxElements), count
	}
	if count < t.Components() || beforeLast >= t.Components() || p.rules.strict && count > t.Components() || count > maxElements {
		return p.errorf(pos, "%s has %d components, but its constructor has %d", TypeName(t), t.Components(), count)
	}
	if slices.ContainsFunc(args, func(n *ast.Node) bool { return !n.Type.IsScalarOrVector() }) {
		f := flow{program: p, pos: pos}
		return f.build(t, args)
	}
	return p.assemble(pos, t, q, args)
}

// assemble returns a vector or matrix of scalars and vectors, which each keep their own precision.
func (p *program) assemble(pos source.Pos, t *types.Type, q types.Qualifier, parts []*ast.Node) *ast.Node {
	for i, part := range parts {
		parts[i] = p.b.ConvertKind(part, t.Kind)
	}
	return p.b.Aggregate(pos, t, q, parts...)
}

// A flow pours the scalars of some values, in order, into a value of another
// type. It keeps together what fits as it is.
type flow struct {
	*program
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
			if !n.IsConstant() && !isHeapElement(n.Type) {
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
			f.fatalf(f.pos, "these values do not match what they initialize")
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
		return f.convertOrReport(f.pop(func(u *types.Type) bool { return u.Kind == types.Block && !u.IsArray() }), t, types.Qualifier{})
	}
	if last := len(f.pending) - 1; last >= 0 && hasShape(f.pending[last].Type, t) {
		return f.convert(f.pop(func(*types.Type) bool { return true }), t, types.Qualifier{})
	}
	parts := make([]*ast.Node, t.Parts())
	for i := range parts {
		parts[i] = f.take(t.Part(i))
	}
	return f.b.Aggregate(f.pos, t, types.Qualifier{}, parts...)
}

func (f *flow) takeVector(t *types.Type) *ast.Node {
	var parts []*ast.Node
	oneKind := true
	for missing := t.Components(); missing > 0; {
		n := f.pop(func(u *types.Type) bool { return u.IsVector() && u.Components() <= missing })
		if !n.Type.IsBasic() {
			n = f.convertOrReport(n, types.Of(t.Kind), types.Qualifier{})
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
		return f.convert(parts[0], t, q)
	case f.convertLast && oneKind:
		return f.convert(f.b.Aggregate(f.pos, t.WithKind(parts[0].Type.Kind), q, parts...), t, q)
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
	return t.ContainsKind(types.Reference) && !holdsResource(t) && !t.ContainsUnsized() && !t.ContainsSpecLength()
}
