package glsl

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file holds the rules of constructors for scalars, vectors, matrices, structs and arrays.

// construct returns t(args).
func (p *parser) construct(pos source.Pos, t *types.Type, args []*ast.Node) *ast.Node {
	if t.IsInvalid() || ast.AnyInvalid(args...) {
		return p.b.Invalid(pos)
	}
	if len(args) == 0 {
		return p.refuse(pos, "the constructor of %s needs arguments", t)
	}
	if n := p.constructHandle(pos, t, args); n != nil {
		return n
	}
	for _, arg := range args {
		p.checkReadable(arg)
		if arg.Type.IsUnsized() {
			return p.refuse(pos, "%s needs a size before it is used in a constructor", describeOperand(arg))
		}
	}
	if t.IsArray() {
		p.require(pos, "an array constructor", arrayValueGate)
		p.requireArithmetic(pos, "an array constructor", t)
	}
	switch {
	case t.IsArray() || t.Kind == types.Struct:
		return p.constructComposite(pos, t, args)
	case t.IsCoopMatrix():
		return p.constructCoopMatrix(pos, t, args)
	case t.IsBasic() || t.IsWideVector():
		return p.constructBasic(pos, t, args)
	default:
		return p.refuse(pos, "%s has no constructor", t)
	}
}

// cast returns (t)operand, from GL_NV_explicit_typecast.
func (p *parser) cast(pos source.Pos, t *types.Type, operand *ast.Node) *ast.Node {
	if !t.IsBasic() && !t.IsReference() {
		return p.refuse(pos, "a cast must be to a scalar, vector, matrix or buffer reference, not to %s", t)
	}
	return p.construct(pos, t, []*ast.Node{operand})
}

// constructComposite returns a struct or array of exactly the arguments.
func (p *parser) constructComposite(pos source.Pos, t *types.Type, args []*ast.Node) *ast.Node {
	if t.IsArray() {
		t = p.sizedLike(t, len(args), args[0].Type)
	}
	if t.ContainsKind(types.Invalid) {
		return p.b.Invalid(pos)
	}
	if want := t.Parts(); len(args) != want {
		return p.refuse(pos, "%s takes %d values, not %d", t, want, len(args))
	}
	if t.IsOpaque() || p.holdsHandle(t) {
		return p.refuse(pos, "%s has no constructor, since it is or holds an opaque type", t)
	}
	for i, arg := range args {
		part := t.Part(i)
		args[i] = p.b.Convert(ast.OpConstruct, arg, part)
		if args[i] == nil || !types.Identical(args[i].Type, part) {
			p.explainConversion(p.errorf(pos, "value %d of %s must be %s, not %s", i+1, t, part, arg.Type), arg.Type, part)
			return p.b.Invalid(pos)
		}
		if !t.IsArray() {
			p.requireArithmetic(pos, "a struct constructor", part)
		}
	}
	if t.Components() > maxConstantSize && ast.AllConstant(args) {
		return p.refuse(pos, "the constant is too large: the limit is %d scalars", maxConstantSize)
	}
	n := p.chargeConstant(p.b.Aggregate(pos, t, types.Qualifier{}, args...))
	if t.IsArray() && len(args) > 1 && !n.IsConstant() {
		p.b.InferPrecision(n)
	}
	if p.on(ext.EXT_spec_constant_composites) && sema.DependsOnSpecConstant(args...) {
		sema.MakeSpecConstant(n)
	}
	return n
}

// sizedLike fills in the unsized dimensions of t: the outer one with n, the inner ones from elem.
func (p *parser) sizedLike(t *types.Type, n int, elem *types.Type) *types.Type {
	inner, length := t.Elem, t.Len
	if inner.IsArray() && elem.IsSized() {
		inner = p.sizedLike(inner, elem.Len.N, elem.Elem)
	}
	if length.N == 0 {
		length.N = n
	}
	return p.b.Type(types.ArrayOf(inner, length))
}

func (p *parser) constructBasic(pos source.Pos, t *types.Type, args []*ast.Node) *ast.Node {
	if !p.checkComponents(pos, t, args) {
		return p.b.Invalid(pos)
	}
	if !p.hasArithmetic(t.Kind) && t.IsVector() && (len(args) > 1 || !args[0].Type.IsVector()) {
		p.requireArithmetic(pos, "a vector constructor of several values", t)
	}
	var q types.Qualifier
	if specializes(t, args) || p.on(ext.EXT_spec_constant_composites) && sema.DependsOnSpecConstant(args...) {
		q = types.Qualifier{Storage: types.Const, Flags: types.SpecConstant}
	}
	from := args[0].Type
	var n *ast.Node
	if len(args) == 1 && !p.hasArithmetic(t.Kind) && from.Kind != t.Kind {
		n = p.constructStored(t, args[0])
	} else {
		n = p.b.Construct(pos, t, q, args...)
	}
	if n == nil {
		return p.refuse(pos, "%s converts only to its 32-bit kin without the extension for its arithmetic", from)
	}
	return p.chargeConstant(n)
}

// constructStored converts arg to a type without arithmetic, by way of the 32-bit one.
func (p *parser) constructStored(t *types.Type, arg *ast.Node) *ast.Node {
	wide := types.Float
	if t.Kind.IsInteger() {
		wide = types.IntegerKind(32, t.Kind.IsSigned())
	}
	if arg.Type != t.WithKind(wide) {
		if arg = p.b.Construct(arg.Pos, t.WithKind(wide), types.Qualifier{}, arg); arg == nil {
			return nil
		}
	}
	return p.b.ConvertKind(arg, t.Kind)
}

// checkComponents checks that the arguments fill t, and that each gives something.
func (p *parser) checkComponents(pos source.Pos, t *types.Type, args []*ast.Node) bool {
	have, want := 0, t.Components()
	fixed := t.IsBasic() || t.Params[0].Spec == nil
	for _, arg := range args {
		switch from := arg.Type; {
		case !from.IsBasic() && !from.IsWideVector():
			p.errorf(pos, "cannot construct %s from %s", t, from)
		case t.Kind == types.Bool && from.Kind.IsStorageOnly(), t.Kind.IsStorageOnly() && from.Kind == types.Bool:
			p.errorf(pos, "cannot construct %s from %s: convert to float first", t, from)
		case t.Kind.IsMicroscaling() && from.Kind != t.Kind && !arg.IsConstant():
			p.errorf(pos, "%s can only be constructed from constants that are no specialization constants", t)
		case t.IsMatrix() && from.IsMatrix() && len(args) > 1:
			p.errorf(pos, "a matrix that is constructed from a matrix takes no other argument")
		case t.IsMatrix() && from.IsMatrix():
			return p.require(pos, "constructing a matrix from a matrix", since(anyES, 120))
		case have >= want && fixed:
			p.errorf(pos, "too many arguments: %s has only %d components", t, want)
		default:
			have += from.Components()
			continue
		}
		return false
	}
	if have < want && have != 1 && fixed {
		p.errorf(pos, "too few arguments: %s has %d components, and they give %d", t, want, have)
		return false
	}
	return true
}

// specializes reports whether t(args) is itself a specialization constant. SPIR-V
// has no specialization constant operation between integers and floats.
func specializes(t *types.Type, args []*ast.Node) bool {
	foreign := types.Kind.IsFloat
	if t.Kind.IsFloat() {
		if t.IsScalar() || t.Kind == types.Double {
			return false
		}
		foreign = types.Kind.IsInteger
	}
	return !t.IsMatrix() && sema.DependsOnSpecConstant(args...) &&
		!slices.ContainsFunc(args, func(n *ast.Node) bool { return foreign(n.Type.Kind) })
}

func (p *parser) constructCoopMatrix(pos source.Pos, t *types.Type, args []*ast.Node) *ast.Node {
	from := args[0].Type
	if len(args) != 1 || !from.IsCoopMatrix() && (!from.IsScalar() || !from.Kind.IsBasic()) {
		return p.refuse(pos, "%s is constructed from one scalar or one cooperative matrix", t)
	}
	if from.IsScalar() {
		n := cmp.Or(p.b.Construct(pos, t, types.Qualifier{}, args...), p.b.Invalid(pos))
		if n.Op == ast.OpConstruct && n.Args[0].IsSpecConstant() {
			sema.MakeSpecConstant(n)
		}
		return n
	}
	const shapeParams = 3 // scope, rows and columns, without the use
	sameUse := types.Identical(from.WithKind(t.Kind), t)
	switch {
	case from.Shape != t.Shape || !slices.EqualFunc(from.Params[:shapeParams], t.Params[:shapeParams], types.Length.Equal):
		return p.refuse(pos, "cannot construct %s from %s: the scope, rows and columns must be the same", t, from)
	case !sameUse:
		p.requireExtension(pos, "changing the use of a cooperative matrix", ext.NV_cooperative_matrix2)
	}
	switch {
	case args[0].IsConstant():
		return p.b.Constant(args[0].Pos, t, []ast.Value{fold.Convert(args[0].Values[0], t.Kind)})
	case from.Kind != t.Kind:
		return p.b.Node(ast.OpConvert, args[0].Pos, t, args[0])
	case sameUse:
		return args[0]
	default:
		return p.b.Node(ast.OpConstruct, pos, t, args[0])
	}
}
