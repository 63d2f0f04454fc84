package lower

import (
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file spells out the intrinsics that are not one operation of the tree.

func (p *Program) lowerAbs(s *site) *ast.Node {
	if s.result.Kind.IsUnsigned() {
		return s.args[0]
	}
	return p.lowerPlain(s)
}

func (p *Program) lowerSign(s *site) *ast.Node {
	if s.result.Kind.IsUnsigned() {
		return p.apply(s.pos, ast.OpMin, s.args[0], p.filled(s.pos, s.result, 1))
	}
	return p.lowerPlain(s)
}

// lowerDerivative computes with 32 bits, the only width that SPIR-V's derivatives take.
func (p *Program) lowerDerivative(s *site) *ast.Node {
	if s.result.Kind != types.Float16 {
		return p.lowerPlain(s)
	}
	return p.B.ConvertKind(p.apply(s.pos, s.op, p.B.ConvertKind(s.args[0], types.Float)), types.Float16)
}

func (p *Program) lowerBound(s *site) *ast.Node { return p.bounded(s.pos, s.op, s.args...) }

// bounded is min, max or clamp of operands of one type. They prefer a number to a NaN, but the
// folder keeps a NaN that comes first, so that one gives way to the next operand that is a number.
func (p *Program) bounded(pos source.Pos, op ast.Op, args ...*ast.Node) *ast.Node {
	if x := args[0]; x.Type.Kind.IsFloat() && ast.AllConstant(args) {
		values := slices.Clone(x.Values)
		for _, other := range args[1:] {
			for i, v := range values {
				if math.IsNaN(v.Float()) {
					values[i] = other.Values[i]
				}
			}
		}
		args[0] = p.B.Copy(x)
		args[0].Values = values
	}
	return p.apply(pos, op, args...)
}

// lowerFmod gives the result the sign of the dividend, which the tree's remainder does not.
func (p *Program) lowerFmod(s *site) *ast.Node {
	x, y := s.args[0], s.args[1]
	if !x.IsConstant() || !y.IsConstant() {
		return p.instruction(s.pos, spirv.OpFRem, s.result, x, y)
	}
	return p.foldEach(s.pos, s.result, x, y, math.Mod)
}

// foldEach takes constants of the shape of t, or scalars. Any NaN comes out as the same one on every machine.
func (p *Program) foldEach(pos source.Pos, t *types.Type, x, y *ast.Node, apply func(x, y float64) float64) *ast.Node {
	x, y = p.B.ConvertKind(x, t.Kind), p.B.ConvertKind(y, t.Kind)
	values := make([]ast.Value, t.Components())
	for i := range values {
		f := apply(x.Values[i%len(x.Values)].Float(), y.Values[i%len(y.Values)].Float())
		if math.IsNaN(f) {
			f = math.NaN()
		}
		values[i] = ast.FloatValue(t.Kind, f)
	}
	return p.B.Constant(pos, t, values)
}

// lowerAsFloat does not fold a signalling NaN, whose bits a constant would not keep.
func (p *Program) lowerAsFloat(s *site) *ast.Node {
	const exponent, quiet, payload = 0xff << 23, 1 << 22, 1<<22 - 1
	signals := func(v ast.Value) bool { return v.Uint()&(exponent|quiet) == exponent && v.Uint()&payload != 0 }
	if x := s.args[0]; x.IsConstant() && x.Type.Kind.IsInteger() && slices.ContainsFunc(x.Values, signals) {
		return p.B.Node(s.op, s.pos, s.result, x)
	}
	return p.lowerPlain(s)
}

func (p *Program) lowerIsFinite(s *site) *ast.Node {
	var before steps
	x := p.save(&before, s.pos, "@finitetmp", s.args[0])
	not := func(op ast.Op) *ast.Node {
		return p.Unary(s.pos, ast.OpLogicalNot, p.B.Intrinsic(s.pos, op, s.result, x))
	}
	return p.then(s.pos, before, p.Binary(s.pos, ast.OpLogicalAnd, not(ast.OpIsNan), not(ast.OpIsInf)))
}

// lowerLdexp allows a fraction in the exponent, which SPIR-V's Ldexp does not.
func (p *Program) lowerLdexp(s *site) *ast.Node {
	return p.Binary(s.pos, ast.OpMul, s.args[0], p.apply(s.pos, ast.OpExp2, s.args[1]))
}

func (p *Program) lowerLog10(s *site) *ast.Node {
	x := s.args[0]
	return p.Binary(s.pos, ast.OpMul, p.apply(s.pos, ast.OpLog2, x), p.ScalarLike(s.pos, x, math.Ln2/math.Ln10))
}

func (p *Program) lowerMad(s *site) *ast.Node {
	if s.result.Kind.IsFloat() {
		return p.lowerPlain(s)
	}
	return p.Binary(s.pos, ast.OpAdd, p.Binary(s.pos, ast.OpMul, s.args[0], s.args[1]), s.args[2])
}

func (p *Program) lowerRcp(s *site) *ast.Node {
	return p.Binary(s.pos, ast.OpDiv, p.ScalarLike(s.pos, s.args[0], 1), s.args[0])
}

func (p *Program) lowerSaturate(s *site) *ast.Node {
	x := s.args[0]
	if x.IsConstant() && p.Current == nil { // for constants that are declared with it
		return p.bounded(s.pos, s.op, x, p.filled(s.pos, x.Type, 0), p.filled(s.pos, x.Type, 1))
	}
	return p.B.Node(s.op, s.pos, s.result, x, p.ScalarLike(s.pos, x, 0), p.ScalarLike(s.pos, x, 1))
}

func (p *Program) lowerSinCos(s *site) *ast.Node {
	if !s.takesBasic(3) {
		return nil
	}
	var all steps
	x := p.B.ConvertKind(s.args[0], s.kinds.nearest(s.args[0].Type.Kind))
	if hasSymbol(x, func(v *ast.Var) bool { return v == writtenVariable(s.args[1]) }) {
		x = p.save(&all, s.pos, "angle", x)
	}
	x = p.share(&all, x)
	for i, op := range []ast.Op{ast.OpSin, ast.OpCos} {
		value := p.lowerByShape(&site{Intrinsic: &Intrinsic{op: op}, pos: s.pos, result: x.Type, args: []*ast.Node{x}})
		p.add(&all, p.Assign(s.pos, ast.OpAssign, s.args[1+i], value))
	}
	return p.Sequence(s.pos, all...)
}

func (p *Program) lowerDst(s *site) *ast.Node {
	var before steps
	a, b := p.share(&before, s.args[0]), p.share(&before, s.args[1])
	product := p.Binary(s.pos, ast.OpMul, p.part(s.pos, a, 1), p.part(s.pos, b, 1))
	return p.then(s.pos, before,
		p.B.Aggregate(s.pos, s.result, types.Qualifier{}, p.ScalarLike(s.pos, a, 1), product, p.part(s.pos, a, 2), p.part(s.pos, b, 3)))
}

func (p *Program) lowerLit(s *site) *ast.Node {
	var before steps
	light, half, shininess := p.share(&before, s.args[0]), p.share(&before, s.args[1]), s.args[2]
	zero, one := p.ScalarLike(s.pos, light, 0), p.ScalarLike(s.pos, light, 1)
	unlit := p.Binary(s.pos, ast.OpLess, p.apply(s.pos, ast.OpMin, light, half), zero)
	specular := p.Choose(s.pos, unlit, zero, p.apply(s.pos, ast.OpPow, half, shininess))
	return p.then(s.pos, before,
		p.B.Aggregate(s.pos, types.VectorOf(s.result.Kind, 4), types.Qualifier{}, one, p.apply(s.pos, ast.OpMax, light, zero), specular, one))
}

func (p *Program) lowerDeterminant(s *site) *ast.Node {
	if !s.takesBasic(1) || s.args[0].Type.Cols != s.args[0].Type.Rows {
		return nil
	}
	m := p.B.ConvertKind(s.args[0], s.kinds.nearest(s.args[0].Type.Kind))
	return p.B.Intrinsic(s.pos, s.op, types.Of(m.Type.Kind), m)
}

func (p *Program) lowerTranspose(s *site) *ast.Node {
	if !s.takesBasic(1) || !s.args[0].Type.IsMatrix() {
		return nil
	}
	t := s.args[0].Type
	return p.B.Intrinsic(s.pos, s.op, types.MatrixOf(t.Kind, int(t.Rows), int(t.Cols)), s.args...)
}

// lowerMul multiplies the transposed operands in the opposite order.
func (p *Program) lowerMul(s *site) *ast.Node {
	if !s.takesBasic(2) {
		return nil
	}
	return p.inOrder(s.args, func() *ast.Node { return p.multiply(s) })
}

func (p *Program) multiply(s *site) *ast.Node {
	kind := s.kinds.nearest(max(s.args[0].Type.Kind, s.args[1].Type.Kind))
	a, b := p.B.ConvertKind(s.args[0], kind), p.B.ConvertKind(s.args[1], kind)
	switch {
	case a.Type.IsScalarOrVector1() && !b.Type.IsMatrix() || b.Type.IsScalarOrVector1() && !a.Type.IsMatrix(),
		a.Type.IsScalar() || b.Type.IsScalar():
		return p.Binary(s.pos, ast.OpMul, b, a)
	case a.Type.IsVector() && b.Type.IsVector():
		t := commonShape(a.Type, b.Type)
		return p.B.Intrinsic(s.pos, ast.OpDot, types.Of(kind), p.argument(a, t), p.argument(b, t))
	}
	columns, rows := int(a.Type.Rows), b.Type.Parts()
	inner := min(columns, rows)
	if columns != rows {
		p.Diags.Warnf(s.pos, "mul of %s and %s leaves out part of the larger one", TypeName(a.Type), TypeName(b.Type))
	}
	left, right := VectorOf(kind, inner), VectorOf(kind, inner)
	if a.Type.IsMatrix() {
		left = types.MatrixOf(kind, int(a.Type.Cols), inner)
	}
	if b.Type.IsMatrix() {
		right = types.MatrixOf(kind, inner, int(b.Type.Rows))
	}
	own := func(n *ast.Node) types.Qualifier { return types.Qualifier{Storage: n.Qual.Storage} }
	n := p.B.Binary(s.pos, ast.OpMul, p.reshape(b, right, own(b)), p.reshape(a, left, own(a)))
	return p.keepVector1(n, types.Vector1Of(kind))
}

func (p *Program) lowerAs16(s *site) *ast.Node {
	kind := types.Float16
	switch s.op {
	case ast.OpFloat16BitsToInt16:
		kind = types.Int16
	case ast.OpFloat16BitsToUint16:
		kind = types.Uint16
	}
	return p.B.Node(s.op, s.pos, s.result.WithKind(kind), s.args...)
}

func (p *Program) lowerAsDouble(s *site) *ast.Node {
	return p.eachComponent(s, func(halves []*ast.Node) *ast.Node {
		pair := p.B.Aggregate(s.pos, fixedType('p'), types.Qualifier{}, halves...)
		return p.B.Node(ast.OpUint64BitsToDouble, s.pos, types.Of(types.Double), pair)
	})
}

// lowerSplitDouble is asuint(value, out low, out high).
func (p *Program) lowerSplitDouble(s *site) *ast.Node {
	if !s.takesBasic(3) {
		return nil
	}
	var all steps
	x := p.save(&all, s.pos, "bits", p.B.ConvertKind(s.args[0], types.Double))
	for i, target := range s.args[1:] {
		words := func(args []*ast.Node) *ast.Node {
			return p.eachComponent(&site{pos: s.pos, result: args[0].Type, args: args}, func(c []*ast.Node) *ast.Node {
				return p.part(s.pos, p.B.Node(ast.OpUnpackDouble2x32, s.pos, fixedType('p'), c...), i)
			})
		}
		if args := []*ast.Node{x}; x.Type.IsMatrix() {
			p.add(&all, p.Assign(s.pos, ast.OpAssign, target, p.byRow(s.pos, args, words)))
		} else {
			p.add(&all, p.Assign(s.pos, ast.OpAssign, target, words(args)))
		}
	}
	return p.Sequence(s.pos, all...)
}

func (p *Program) lowerColorToBytes(s *site) *ast.Node {
	const scale = 255.001953
	color := p.B.Swizzle(s.pos, s.args[0], ast.Swizzle{Len: 4, Index: [4]uint8{2, 1, 0, 3}})
	return p.B.ConvertKind(p.Binary(s.pos, ast.OpMul, p.ScalarLike(s.pos, color, scale), color), types.Int)
}

func (p *Program) lowerHalfToFloat(s *site) *ast.Node {
	return p.eachComponent(s, func(c []*ast.Node) *ast.Node {
		return p.part(s.pos, p.B.Node(ast.OpUnpackHalf2x16, s.pos, types.VectorOf(types.Float, 2), c...), 0)
	})
}

func (p *Program) lowerFloatToHalf(s *site) *ast.Node {
	return p.eachComponent(s, func(c []*ast.Node) *ast.Node {
		pair := p.B.Node(ast.OpConstruct, s.pos, types.VectorOf(types.Float, 2), c[0], p.ScalarLike(s.pos, c[0], 0))
		return p.B.Node(ast.OpPackHalf2x16, s.pos, types.UintType, pair)
	})
}

// lowerMsad4 adds to each accumulator the differences between the bytes of the
// reference and four bytes of the source, leaving out reference bytes of zero.
func (p *Program) lowerMsad4(s *site) *ast.Node {
	var all steps
	pos := s.pos
	reference, source, sums := p.save(&all, pos, "reference", s.args[0]), p.save(&all, pos, "source", s.args[1]), s.args[2]
	byteOf := func(word *ast.Node, i int) *ast.Node {
		return p.Binary(pos, ast.OpAnd, p.Binary(pos, ast.OpShiftRight, word, p.B.Uint(pos, 8*i)), p.B.Uint(pos, 0xff))
	}
	for i := range 4 {
		window := make([]*ast.Node, 4)
		for j := range window {
			window[j] = byteOf(p.part(pos, source, (i+j)/4), (i+j)%4)
		}
		want := p.save(&all, pos, "byte", p.B.ConvertKind(byteOf(reference, i), types.Int))
		have := p.B.Construct(pos, types.VectorOf(types.Int, 4), types.Qualifier{}, window...)
		difference := p.apply(pos, ast.OpAbs, p.Binary(pos, ast.OpSub, have, want))
		sums = p.Binary(pos, ast.OpAdd, sums, p.Choose(pos, want, difference, p.B.Int(pos, 0)))
	}
	return p.then(pos, all, sums)
}
