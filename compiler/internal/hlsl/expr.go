package hlsl

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file walks the expressions of the syntax tree.

var binaryOperators = [pp.NumKinds]ast.Op{
	pp.OrOr: ast.OpLogicalOr, pp.XorXor: ast.OpLogicalXor, pp.AndAnd: ast.OpLogicalAnd,
	pp.Pipe: ast.OpOr, pp.Caret: ast.OpXor, pp.Amp: ast.OpAnd, pp.Eq: ast.OpEqual, pp.NotEq: ast.OpNotEqual,
	pp.Less: ast.OpLess, pp.Greater: ast.OpGreater, pp.LessEq: ast.OpLessEqual, pp.GreaterEq: ast.OpGreaterEqual,
	pp.Shl: ast.OpShiftLeft, pp.Shr: ast.OpShiftRight, pp.Plus: ast.OpAdd, pp.Minus: ast.OpSub,
	pp.Star: ast.OpMul, pp.Slash: ast.OpDiv, pp.Percent: ast.OpMod,

	pp.Assign: ast.OpAssign, pp.AddAssign: ast.OpAddAssign, pp.SubAssign: ast.OpSubAssign, pp.MulAssign: ast.OpMulAssign,
	pp.DivAssign: ast.OpDivAssign, pp.ModAssign: ast.OpModAssign, pp.AndAssign: ast.OpAndAssign, pp.OrAssign: ast.OpOrAssign,
	pp.XorAssign: ast.OpXorAssign, pp.ShlAssign: ast.OpShiftLeftAssign, pp.ShrAssign: ast.OpShiftRightAssign,
}

var prefixOperators = [pp.NumKinds]ast.Op{
	pp.Plus: ast.OpAdd, pp.Minus: ast.OpNegate, pp.Bang: ast.OpLogicalNot, pp.Tilde: ast.OpBitwiseNot,
	pp.Inc: ast.OpPreIncrement, pp.Dec: ast.OpPreDecrement,
}

var postfixOperators = [pp.NumKinds]ast.Op{pp.Inc: ast.OpPostIncrement, pp.Dec: ast.OpPostDecrement}

// expr returns the value of an expression.
func (p *program) expr(e *syntax.Expr) *ast.Node { return p.whole(p.operand(e)) }

func (p *program) exprs(list []*syntax.Expr) []*ast.Node {
	if len(list) == 0 {
		return nil
	}
	nodes := p.nodeSlab.Make(len(list))
	for i, e := range list {
		nodes[i] = p.expr(e)
	}
	return nodes
}

// operand is expr for something of which only a part may be wanted.
func (p *program) operand(e *syntax.Expr) *ast.Node {
	p.descend(e.Pos)
	n := p.evaluate(e)
	p.depth--
	if n.Type.Shape == types.Matrix {
		p.noteType(n.Type)
	}
	return n
}

func (p *program) evaluate(e *syntax.Expr) *ast.Node {
	switch e.Kind {
	case syntax.IntLit, syntax.FloatLit:
		return p.number(e)
	case syntax.BoolLit:
		return p.literal(e.Pos, ast.BoolValue(e.Value != 0))
	case syntax.StringLit:
		return p.b.Text(e.Pos, e.Text)
	case syntax.Named:
		return p.use(e.Name)
	case syntax.Prefix, syntax.Postfix:
		return p.unaryExpr(e)
	case syntax.Binary:
		return p.binaryExpr(e)
	case syntax.Assignment:
		return p.assignmentExpr(e)
	case syntax.Comma:
		left, right := p.expr(e.X), p.expr(e.Y)
		return flavored(p.b.Comma(e.Pos, left, right), flavorOf(right))
	case syntax.Conditional:
		return p.conditionalExpr(e)
	case syntax.Cast:
		d := p.typeOf(e.Type)
		return p.rounded(flavored(p.cast(e.Pos, &d, p.expr(e.X)), d.flavor))
	case syntax.Construct:
		d := p.typeOf(e.Type)
		return p.rounded(flavored(p.construct(d.pos, &d, p.exprs(e.List)), d.flavor))
	case syntax.Call:
		return p.callExpr(e)
	case syntax.Member:
		return p.selectName(p.operand(e.X), e.Name)
	case syntax.Index:
		return p.indexExpr(e)
	case syntax.SizeOf:
		return p.sizeOf(e)
	case syntax.Braces:
		return p.errorf(e.Pos, "a list in braces can only initialize a variable")
	default:
		return p.errorf(e.Pos, "expected a value, found a type")
	}
}

func (p *program) unaryExpr(e *syntax.Expr) *ast.Node {
	x, op := p.expr(e.X), prefixOperators[e.Op]
	var extra []*ast.Node
	if e.Kind == syntax.Postfix {
		op = postfixOperators[e.Op]
	}
	if x.Type.Kind == types.Struct {
		if e.Kind == syntax.Postfix {
			extra = append(extra, p.b.Int(e.Pos, 0))
		}
		if n := p.callOperator(e.Pos, e.Op.String(), x, extra...); n != nil {
			return n
		}
	}
	if isLiteralScalar(x) {
		return p.narrowed(p.unary(e.Pos, op, p.widened(x)))
	}
	return p.meet(p.unary(e.Pos, op, x), x)
}

func (p *program) binaryExpr(e *syntax.Expr) *ast.Node {
	op, left, right := binaryOperators[e.Op], p.expr(e.X), p.expr(e.Y)
	if left.Type.Kind == types.Struct || right.Type.Kind == types.Struct {
		if n := p.callOperator(e.Pos, e.Op.String(), left, right); n != nil {
			return n
		}
	}
	switch {
	case ast.AnyInvalid(left, right):
		return p.b.Invalid(e.Pos)
	case p.rules.strict && (!left.Type.IsBasic() || !right.Type.IsBasic() || op == ast.OpLogicalXor):
		return p.errorf(e.Pos, "'%s' does not apply to %s and %s", e.Op, TypeName(left.Type), TypeName(right.Type))
	case op == ast.OpLogicalAnd || op == ast.OpLogicalOr:
		if !p.checkLogic(e, left, right) {
			return p.b.Invalid(e.Pos)
		}
	case isLiteralScalar(left) && isLiteralScalar(right):
		left = p.widened(left)
		return p.narrowed(p.binary(e.Pos, op, left, p.rightOperand(op, left, p.widened(right))))
	case op.IsShift():
		return p.meet(p.binary(e.Pos, op, left, p.rightOperand(op, left, right)), left)
	default:
		operands := [...]*ast.Node{left, right}
		p.adaptAll(operands[:])
		left, right = operands[0], operands[1]
	}
	return p.rounded(p.meet(p.binary(e.Pos, op, left, right), left, right))
}

// rightOperand returns the amount of a shift with only the bits that count, and any other operand as it is.
func (p *program) rightOperand(op ast.Op, left, right *ast.Node) *ast.Node {
	if !op.IsShift() || !p.rules.maskShifts || !right.Type.IsBasic() || !right.Type.Kind.IsInteger() {
		return right
	}
	return p.binary(right.Pos, ast.OpAnd, right, p.scalarLike(right.Pos, right, float64(left.Type.Kind.Bits()-1)))
}

// checkLogic reports whether the dialect lets && or || take its operands.
func (p *program) checkLogic(e *syntax.Expr, left, right *ast.Node) bool {
	scalars := left.Type.Components() == 1 && right.Type.Components() == 1
	if p.rules.shortCircuit && !scalars {
		instead := map[pp.Kind]string{pp.AndAnd: "and", pp.OrOr: "or"}[e.Op]
		p.errorf(e.Pos, "in HLSL 2021 '%s' takes scalars; use %s() for vectors and matrices", e.Op, instead)
		return false
	}
	if scalars {
		p.warnIfSkipped(e.Pos, e.Op.String(), right)
	}
	return true
}

func (p *program) conditionalExpr(e *syntax.Expr) *ast.Node {
	condition := p.expr(e.X)
	sides := [...]*ast.Node{p.expr(e.Y), p.expr(e.Z)}
	switch isScalar := condition.Type.Components() == 1; {
	case isScalar:
		p.warnIfSkipped(e.Pos, "?:", sides[:]...)
	case p.rules.shortCircuit:
		return p.errorf(e.Pos, "in HLSL 2021 the condition of '?:' is a scalar; use select() for vectors and matrices")
	}
	p.adaptAll(sides[:])
	yes, no := flavorOf(sides[0]), flavorOf(sides[1])
	n := p.meet(p.choose(e.Pos, condition, sides[0], sides[1]), sides[:]...)
	if yes == no {
		flavored(n, yes)
	}
	return n
}

func (p *program) assignmentExpr(e *syntax.Expr) *ast.Node {
	op, target := binaryOperators[e.Op], p.expr(e.X)
	if e.Y.Kind == syntax.Braces {
		return p.assign(e.Pos, op, target, p.initialValue(target.Type, types.Qualifier{}, p.initializer(e.Y)))
	}
	value := p.expr(e.Y)
	if op == ast.OpAssign {
		p.checkEnum(value, target.Type, flavorOf(target))
	} else if n := p.callOperator(e.Pos, e.Op.String(), target, value); n != nil {
		return n
	}
	return flavored(p.assign(e.Pos, op, target, p.rightOperand(op, target, p.adapt(value, target.Type.Kind))), flavorOf(target))
}

func (p *program) indexExpr(e *syntax.Expr) *ast.Node {
	if inner := e.X; inner.Kind == syntax.Index && inner.X.Kind == syntax.Member && (inner.X.Name.Text == "mips" || inner.X.Name.Text == "sample") {
		object := p.operand(inner.X.X)
		if isTexture(object.Type) {
			level := p.expr(inner.Y)
			return p.indexTexture(inner.X.Pos, object, p.expr(e.Y), level)
		}
		base := p.subscript(inner, p.selectName(object, inner.X.Name))
		return p.subscript(e, base)
	}
	return p.subscript(e, p.operand(e.X))
}

func (p *program) subscript(e *syntax.Expr, base *ast.Node) *ast.Node {
	index := p.expr(e.Y)
	if base.Type.IsRecord() && !isBuffer(base.Type) {
		if n := p.callOperator(e.Pos, "[]", p.whole(base), index); n != nil {
			return n
		}
	}
	f := flavorOf(base)
	if isBuffer(base.Type) {
		f = flavor(base.Type.Record.Fields[0].Tag)
	} else if isTexture(base.Type) {
		f = flavor(base.Type.Sampler.Tag)
	}
	return flavored(p.index(e.Pos, base, index), f)
}

func (p *program) callExpr(e *syntax.Expr) *ast.Node {
	switch callee := e.X; {
	case callee.Kind == syntax.Member:
		object := p.whole(p.operand(callee.X))
		if r := p.recordOf(object.Type); r == nil || !p.hasFunctor(r, callee.Name.Text) {
			return p.callMethod(object, callee.Name, p.exprs(e.List))
		}
		return p.callObject(e, p.selectName(object, callee.Name))
	case callee.Kind == syntax.Named && !p.namesFunctor(callee.Name):
		return p.call(callee.Name, p.exprs(e.List))
	default:
		return p.callObject(e, p.expr(callee))
	}
}

func (p *program) callObject(e *syntax.Expr, object *ast.Node) *ast.Node {
	args := p.exprs(e.List)
	if object.IsInvalid() {
		return object
	}
	if n := p.callOperator(e.Pos, "()", object, args...); n != nil {
		return n
	}
	return p.errorf(e.Pos, "%s cannot be called", TypeName(object.Type))
}

func (p *program) sizeOf(e *syntax.Expr) *ast.Node {
	var t *types.Type
	if e.X.Kind == syntax.TypeArg {
		d := p.typeOf(e.X.Type)
		p.requireComplete(&d)
		t = d.typ
	} else {
		t = p.unevaluated(e.X).Type
	}
	switch {
	case t.IsInvalid():
		return p.b.Invalid(e.Pos)
	case t.ContainsOpaque() || t.ContainsKind(types.Block) || t.ContainsUnsized() || t.Kind == types.Void || t.Kind == types.String:
		return p.errorf(e.Pos, "%s has no size", TypeName(t))
	}
	return p.b.Uint(e.Pos, naturalExtent(t).Size)
}

// unevaluated checks an expression that never runs, so that what it calls does not count as called.
func (p *program) unevaluated(e *syntax.Expr) *ast.Node {
	calls := &p.unit.GlobalCalls
	if p.fn != nil {
		calls = &p.fn.Calls
	}
	before := len(*calls)
	n := p.expr(e)
	*calls = (*calls)[:before]
	return n
}

func (p *program) initializer(e *syntax.Expr) *initializer {
	if e == nil {
		return nil
	}
	if e.Kind != syntax.Braces {
		value := p.expr(e)
		return keep(&p.initializerSlab, initializer{pos: value.Pos, value: value})
	}
	list := keep(&p.initializerSlab, initializer{pos: e.Pos, items: p.initializerSlab.Make(len(e.List))})
	for i, item := range e.List {
		list.items[i] = *p.initializer(item)
	}
	return list
}
