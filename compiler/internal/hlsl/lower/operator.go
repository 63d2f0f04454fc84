package lower

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Unary applies a prefix or postfix operator. The unary plus is ast.OpAdd.
func (p *Program) Unary(pos source.Pos, op ast.Op, n *ast.Node) *ast.Node {
	switch {
	case n.IsInvalid():
		return n
	case !n.Type.IsBasic() || op.IsIncrement() && n.Type.Kind == types.Bool || op == ast.OpBitwiseNot && n.Type.Kind.IsFloat():
		return p.Errorf(pos, "'%s' does not apply to %s", op.Source(), TypeName(n.Type))
	case op.IsIncrement():
		return p.increment(pos, op, n)
	case op == ast.OpAdd:
		return n
	case op != ast.OpLogicalNot && n.Type.Kind == types.Bool,
		op == ast.OpNegate && n.Literal && n.Values[0] == ast.IntValue(types.Uint, math.MinInt32): // the lowest int
		n = p.B.ConvertKind(n, types.Int)
	}
	return p.B.Unary(pos, op, n)
}

// Binary applies an operator, which in HLSL always works component by component.
func (p *Program) Binary(pos source.Pos, op ast.Op, left, right *ast.Node) *ast.Node {
	l, r := left.Type, right.Type
	var n *ast.Node
	switch {
	case l.IsInvalid() || r.IsInvalid():
		return p.B.Invalid(pos)
	case l.ContainsOpaque() || l.Kind == types.String || op.IsShift() && (l.Kind.IsFloat() || r.Kind.IsFloat()):
	case !l.IsBasic() || !r.IsBasic() || l.IsScalar() && r.IsScalar():
		n = p.operate(pos, op, left, right)
	case commonShape(l, r) != nil:
		n = p.componentwise(pos, op, left, right)
	}
	if n == nil {
		return p.Errorf(pos, "'%s' does not apply to %s and %s", op.Source(), TypeName(l), TypeName(r))
	}
	return p.keepVector1(n, l)
}

// keepVector1 makes the scalar result of an operation on each component a vector again, if the operand was one.
func (p *Program) keepVector1(n *ast.Node, operand *types.Type) *ast.Node {
	if operand.Rows == 1 && operand.IsVector() && p.Rules.OwnTypes && n.Type.IsScalar() && n.Type.IsBasic() {
		return p.reshape(n, types.Vector1Of(n.Type.Kind), types.Qualifier{})
	}
	return n
}

func (p *Program) componentwise(pos source.Pos, op ast.Op, left, right *ast.Node) *ast.Node {
	shape := commonShape(left.Type, right.Type)
	if !op.IsShift() && !op.IsLogical() {
		left, right = p.B.Balance(left, right)
	}
	perComponent := shape.IsMatrix() && (op.IsComparison() || op.IsLogical())
	fit := func(n, other *ast.Node) *ast.Node {
		switch {
		case n.Type.Components() > 1 || perComponent || op.IsShift() && n == left:
			return p.reshape(n, shape.WithKind(n.Type.Kind), other.Qual)
		case shape.Components() > 1 && (shape.IsMatrix() || n.Type.IsMatrix() || op == ast.OpMul && n == left):
			return p.reshape(n, types.Of(n.Type.Kind), other.Qual)
		}
		return n
	}
	left, right = fit(left, right), fit(right, left)
	if perComponent || op == ast.OpMul && left.Type.IsMatrix() && right.Type.IsMatrix() {
		return p.byRow(pos, []*ast.Node{left, right}, func(rows []*ast.Node) *ast.Node {
			return p.operate(pos, op, rows[0], rows[1])
		})
	}
	return p.operate(pos, op, left, right)
}

// operate applies an operator to operands whose shapes fit. A folded remainder
// gets the sign that legalization gives to a computed one.
func (p *Program) operate(pos source.Pos, op ast.Op, left, right *ast.Node) *ast.Node {
	n := p.B.Binary(pos, op, left, right)
	if p.Opts.StrictMath && n != nil && !n.IsConstant() && n.Type.Kind.IsFloat() {
		n.Qual.Flags |= types.Precise
	}
	if op == ast.OpNotEqual && p.Rules.orderedNotEqual && n != nil && left.Type.IsBasic() && max(left.Type.Kind, right.Type.Kind).IsFloat() {
		if n.IsConstant() {
			return p.B.Binary(pos, ast.OpLogicalOr, p.B.Binary(pos, ast.OpLess, left, right), p.B.Binary(pos, ast.OpGreater, left, right))
		}
		return p.instruction(pos, spirv.OpFOrdNotEqual, n.Type, n.Args...)
	}
	switch {
	case n == nil || !n.IsConstant() || !n.Type.Kind.IsFloat():
	case op == ast.OpMod:
		return p.foldEach(pos, n.Type, left, right, math.Mod)
	case op == ast.OpDiv && p.Rules.roundConstants: // the folder ignores the sign of a zero
		return p.foldEach(pos, n.Type, left, right, func(x, y float64) float64 { return x / y })
	}
	return n
}

// byRow applies a function of vectors to each row of the matrices among args.
func (p *Program) byRow(pos source.Pos, args []*ast.Node, apply func([]*ast.Node) *ast.Node) *ast.Node {
	var s steps
	var shape *types.Type
	for i, arg := range args {
		if args[i] = p.share(&s, arg); arg.Type.IsMatrix() {
			shape = arg.Type
		}
	}
	results := make([]*ast.Node, shape.Cols)
	for row := range results {
		operands := make([]*ast.Node, len(args))
		for i, arg := range args {
			if operands[i] = arg; arg.Type.IsMatrix() {
				operands[i] = p.part(pos, arg, row)
			}
		}
		if results[row] = apply(operands); results[row] == nil || results[row].IsInvalid() {
			return results[row]
		}
	}
	p.NoteType(shape.WithKind(results[0].Type.Kind))
	return p.then(pos, s, p.B.Aggregate(pos, shape.WithKind(results[0].Type.Kind), types.Qualifier{}, results...))
}

// Choose returns condition ? yes : no.
func (p *Program) Choose(pos source.Pos, condition, yes, no *ast.Node) *ast.Node {
	if ast.AnyInvalid(condition, yes, no) {
		return p.B.Invalid(pos)
	}
	var n *ast.Node
	switch basic := yes.Type.IsBasic() && no.Type.IsBasic(); {
	case basic && commonShape(yes.Type, no.Type) == nil:
	case basic && condition.Type.IsBasic() && condition.Type.Components() > 1:
		args := []*ast.Node{condition, yes, no}
		n = p.inOrder(args, func() *ast.Node { return p.chooseEach(pos, args[0], args[1], args[2]) })
	case basic:
		yes, no = p.B.Balance(yes, no)
		t := commonShape(yes.Type, no.Type)
		n = p.B.Select(pos, p.Condition(condition), p.reshape(yes, t, no.Qual), p.reshape(no, t, yes.Qual))
	default:
		p.NoteValue(yes.Type)
		n = p.B.Select(pos, p.Condition(condition), yes, no)
	}
	if n == nil {
		return p.Errorf(pos, "'?:' cannot choose between %s and %s by a %s",
			TypeName(yes.Type), TypeName(no.Type), TypeName(condition.Type))
	}
	return n
}

func (p *Program) chooseEach(pos source.Pos, condition, yes, no *ast.Node) *ast.Node {
	yes, no = p.B.Balance(yes, no)
	t := commonShape(commonShape(yes.Type, no.Type), condition.Type)
	if t == nil {
		return nil
	}
	var q types.Qualifier
	args := []*ast.Node{p.reshape(no, t, q), p.reshape(yes, t, q), p.Convert(condition, t.WithKind(types.Bool), q)}
	mix := func(args []*ast.Node) *ast.Node { return p.B.Intrinsic(pos, ast.OpMix, args[0].Type, args...) }
	if t.IsMatrix() {
		return p.byRow(pos, args, mix)
	}
	return mix(args)
}
