package check

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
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
func (c *checker) expr(e *syntax.Expr) *ast.Node { return c.Whole(c.operand(e)) }

func (c *checker) exprs(list []*syntax.Expr) []*ast.Node {
	if len(list) == 0 {
		return nil
	}
	nodes := c.NodeSlab.Make(len(list))
	for i, e := range list {
		nodes[i] = c.expr(e)
	}
	return nodes
}

// operand is expr for something of which only a part may be wanted.
func (c *checker) operand(e *syntax.Expr) *ast.Node {
	c.Descend(e.Pos)
	n := c.evaluate(e)
	c.Depth--
	if n.Type.Shape == types.Matrix {
		c.NoteType(n.Type)
	}
	return n
}

func (c *checker) evaluate(e *syntax.Expr) *ast.Node {
	switch e.Kind {
	case syntax.IntLit, syntax.FloatLit:
		return c.number(e)
	case syntax.BoolLit:
		return c.literal(e.Pos, ast.BoolValue(e.Value != 0))
	case syntax.StringLit:
		return c.B.Text(e.Pos, e.Text)
	case syntax.Named:
		return c.use(e.Name)
	case syntax.Prefix, syntax.Postfix:
		return c.unaryExpr(e)
	case syntax.Binary:
		return c.binaryExpr(e)
	case syntax.Assignment:
		return c.assignmentExpr(e)
	case syntax.Comma:
		left, right := c.expr(e.X), c.expr(e.Y)
		return lower.Flavored(c.B.Comma(e.Pos, left, right), lower.FlavorOf(right))
	case syntax.Conditional:
		return c.conditionalExpr(e)
	case syntax.Cast:
		d := c.typeOf(e.Type)
		return c.Rounded(lower.Flavored(c.Cast(e.Pos, &d, c.expr(e.X)), d.Flavor))
	case syntax.Construct:
		return c.construct(c.typeOf(e.Type), e)
	case syntax.Call:
		return c.callExpr(e)
	case syntax.Member:
		return c.selectName(c.operand(e.X), e.Name)
	case syntax.Index:
		return c.indexExpr(e)
	case syntax.SizeOf:
		return c.sizeOf(e)
	case syntax.Braces:
		return c.Errorf(e.Pos, "a list in braces can only initialize a variable")
	default:
		return c.Errorf(e.Pos, "expected a value, found a type")
	}
}

// construct returns the value of type d that e lists the parts of.
func (c *checker) construct(d lower.Declared, e *syntax.Expr) *ast.Node {
	var n *ast.Node
	switch args := c.exprs(e.List); {
	case e.Kind == syntax.Construct && e.X != nil:
		n = c.InitialValue(d.Type, types.Qualifier{}, c.initializer(e.X))
	case args == nil && lower.IsData(d.Type):
		c.RequireComplete(&d)
		n = c.Zero(d.Pos, d.Type)
	case len(args) == 1 && c.Rules.Strict && d.Type.Kind == types.Struct && !args[0].IsInvalid() &&
		!types.Identical(args[0].Type, d.Type) && !c.IsBaseOf(d.Type, args[0].Type) && c.Conversion(d.Pos, args[0].Type, d.Type) == nil:
		return c.Errorf(d.Pos, "%s has no constructor; use a cast, or initialize a variable with a list in braces", lower.TypeName(d.Type))
	default:
		n = c.Construct(d.Pos, &d, args)
	}
	return c.Rounded(lower.Flavored(n, d.Flavor))
}

// typeNamed returns the type that a qualified name stands for, of which the parser may not have known.
func (c *checker) typeNamed(e *syntax.Expr) (d lower.Declared, ok bool) {
	if e.Kind != syntax.Named || e.Name.Outer == nil || c.lookup(&c.variables, e.Name) != nil {
		return d, false
	}
	if sym := c.lookup(&c.typeNames, e.Name); sym == nil || c.namedTypes[sym.Index].Type == nil {
		return d, false
	}
	return c.typeOf(&syntax.Type{Pos: e.Pos, Name: e.Name}), true
}

func (c *checker) unaryExpr(e *syntax.Expr) *ast.Node {
	x, op := c.expr(e.X), prefixOperators[e.Op]
	var extra []*ast.Node
	if e.Kind == syntax.Postfix {
		op = postfixOperators[e.Op]
	}
	if isOfOwnType(x) {
		if e.Kind == syntax.Postfix {
			extra = append(extra, c.B.Int(e.Pos, 0))
		}
		if n := c.callOperator(e.Pos, e.Op.String(), x, extra...); n != nil {
			return n
		}
	}
	if c.refusesScoped(x) {
		return c.B.Invalid(e.Pos)
	}
	if op.IsIncrement() {
		c.checkConstMember(x)
	}
	if isLiteralScalar(x) {
		return c.narrowed(c.Unary(e.Pos, op, c.widened(x)))
	}
	return c.Meet(c.Unary(e.Pos, op, x), x)
}

func (c *checker) binaryExpr(e *syntax.Expr) *ast.Node {
	op, left, right := binaryOperators[e.Op], c.expr(e.X), c.expr(e.Y)
	if isOfOwnType(left) || isOfOwnType(right) {
		if n := c.callOperator(e.Pos, e.Op.String(), left, right); n != nil {
			return n
		}
	}
	switch {
	case ast.AnyInvalid(left, right):
		return c.B.Invalid(e.Pos)
	case (!op.IsComparison() || lower.FlavorOf(left) != lower.FlavorOf(right)) && (c.refusesScoped(left) || c.refusesScoped(right)):
		return c.B.Invalid(e.Pos)
	case c.Rules.Strict && (!left.Type.IsBasic() || !right.Type.IsBasic() || op == ast.OpLogicalXor):
		return c.Errorf(e.Pos, "'%s' does not apply to %s and %s", e.Op, lower.TypeName(left.Type), lower.TypeName(right.Type))
	case op == ast.OpLogicalAnd || op == ast.OpLogicalOr:
		if !c.checkLogic(e, left, right) {
			return c.B.Invalid(e.Pos)
		}
	case isLiteralScalar(left) && isLiteralScalar(right):
		left = c.widened(left)
		return c.narrowed(c.Binary(e.Pos, op, left, c.rightOperand(op, left, c.widened(right))))
	case op.IsShift():
		return c.Meet(c.Binary(e.Pos, op, left, c.rightOperand(op, left, right)), left)
	default:
		operands := [...]*ast.Node{left, right}
		c.AdaptAll(operands[:])
		left, right = operands[0], operands[1]
	}
	return c.Rounded(c.Meet(c.Binary(e.Pos, op, left, right), left, right))
}

// rightOperand returns the amount of a shift with only the bits that count, and any other operand as it is.
func (c *checker) rightOperand(op ast.Op, left, right *ast.Node) *ast.Node {
	if !op.IsShift() || !c.Rules.MaskShifts || !right.Type.IsBasic() || !right.Type.Kind.IsInteger() {
		return right
	}
	return c.Binary(right.Pos, ast.OpAnd, right, c.ScalarLike(right.Pos, right, float64(left.Type.Kind.Bits()-1)))
}

// checkLogic reports whether the dialect lets && or || take its operands.
func (c *checker) checkLogic(e *syntax.Expr, left, right *ast.Node) bool {
	scalars := left.Type.Components() == 1 && right.Type.Components() == 1
	if c.Rules.ShortCircuit && !scalars {
		instead := map[pp.Kind]string{pp.AndAnd: "and", pp.OrOr: "or"}[e.Op]
		c.Errorf(e.Pos, "in HLSL 2021 '%s' takes scalars; use %s() for vectors and matrices", e.Op, instead)
		return false
	}
	if scalars {
		c.warnIfSkipped(e.Pos, e.Op.String(), right)
	}
	return true
}

func (c *checker) conditionalExpr(e *syntax.Expr) *ast.Node {
	condition := c.expr(e.X)
	c.refusesScoped(condition)
	sides := [...]*ast.Node{c.expr(e.Y), c.expr(e.Z)}
	switch isScalar := condition.Type.Components() == 1; {
	case isScalar:
		c.warnIfSkipped(e.Pos, "?:", sides[:]...)
	case c.Rules.ShortCircuit:
		return c.Errorf(e.Pos, "in HLSL 2021 the condition of '?:' is a scalar; use select() for vectors and matrices")
	}
	c.AdaptAll(sides[:])
	yes, no := lower.FlavorOf(sides[0]), lower.FlavorOf(sides[1])
	n := c.Meet(c.Choose(e.Pos, condition, sides[0], sides[1]), sides[:]...)
	if yes == no {
		lower.Flavored(n, yes)
	}
	return n
}

func (c *checker) assignmentExpr(e *syntax.Expr) *ast.Node {
	op, target := binaryOperators[e.Op], c.expr(e.X)
	c.checkConstMember(target)
	if e.Y.Kind == syntax.Braces {
		return c.Assign(e.Pos, op, target, c.InitialValue(target.Type, types.Qualifier{}, c.initializer(e.Y)))
	}
	value := c.expr(e.Y)
	if op == ast.OpAssign {
		c.checkEnum(value, target.Type, lower.FlavorOf(target))
	} else if n := c.callOperator(e.Pos, e.Op.String(), target, value); n != nil {
		return n
	} else if c.refusesScoped(target) || c.refusesScoped(value) {
		return c.B.Invalid(e.Pos)
	}
	return lower.Flavored(c.Assign(e.Pos, op, target, c.rightOperand(op, target, c.Adapt(value, target.Type.Kind))), lower.FlavorOf(target))
}

func (c *checker) indexExpr(e *syntax.Expr) *ast.Node {
	if inner := e.X; inner.Kind == syntax.Index && inner.X.Kind == syntax.Member && (inner.X.Name.Text == "mips" || inner.X.Name.Text == "sample") {
		object := c.operand(inner.X.X)
		if lower.IsTexture(object.Type) {
			level := c.expr(inner.Y)
			return c.IndexTexture(inner.X.Pos, object, c.expr(e.Y), level)
		}
		base := c.subscript(inner, c.selectName(object, inner.X.Name))
		return c.subscript(e, base)
	}
	return c.subscript(e, c.operand(e.X))
}

func (c *checker) subscript(e *syntax.Expr, base *ast.Node) *ast.Node {
	index := c.expr(e.Y)
	if lower.IsBuffer(base.Type) {
		return c.IndexBuffer(e.Pos, base, index)
	}
	if base.Type.IsRecord() {
		if n := c.callOperator(e.Pos, "[]", c.Whole(base), index); n != nil {
			return n
		}
	}
	c.refusesScoped(index)
	f := lower.FlavorOf(base)
	if lower.IsTexture(base.Type) {
		f = lower.Flavor(base.Type.Sampler.Tag)
	}
	return lower.Flavored(c.Index(e.Pos, base, index), f)
}

func (c *checker) callExpr(e *syntax.Expr) *ast.Node {
	if d, ok := c.typeNamed(e.X); ok {
		return c.construct(d, e)
	}
	switch callee := e.X; {
	case callee.Kind == syntax.Member:
		object := c.Whole(c.operand(callee.X))
		if r := c.RecordOf(object.Type); r == nil || !c.hasFunctor(r, callee.Name.Text) {
			return c.callMethod(object, callee.Name, c.exprs(e.List))
		}
		return c.callObject(e, c.selectName(object, callee.Name))
	case callee.Kind == syntax.Named && !c.namesFunctor(callee.Name):
		return c.call(callee.Name, c.exprs(e.List))
	default:
		return c.callObject(e, c.expr(callee))
	}
}

func (c *checker) callObject(e *syntax.Expr, object *ast.Node) *ast.Node {
	args := c.exprs(e.List)
	if object.IsInvalid() {
		return object
	}
	if n := c.callOperator(e.Pos, "()", object, args...); n != nil {
		return n
	}
	return c.Errorf(e.Pos, "%s cannot be called", lower.TypeName(object.Type))
}

func (c *checker) sizeOf(e *syntax.Expr) *ast.Node {
	var t *types.Type
	if e.X.Kind == syntax.TypeArg {
		d := c.typeOf(e.X.Type)
		c.RequireComplete(&d)
		t = d.Type
	} else if d, ok := c.typeNamed(e.X); ok {
		t = d.Type
	} else {
		c.withoutCalls(func() { t = c.expr(e.X).Type })
	}
	switch {
	case t.IsInvalid():
		return c.B.Invalid(e.Pos)
	case t.ContainsOpaque() || t.ContainsKind(types.Block) || t.ContainsUnsized() || t.Kind == types.Void || t.Kind == types.String:
		return c.Errorf(e.Pos, "%s has no size", lower.TypeName(t))
	}
	return c.B.Uint(e.Pos, lower.NaturalExtent(t).Size)
}

// withoutCalls checks code that does not run here, so that what it calls does not count as called.
func (c *checker) withoutCalls(check func()) {
	calls := &c.Unit.GlobalCalls
	if c.fn != nil {
		calls = &c.fn.Calls
	}
	before := len(*calls)
	check()
	*calls = (*calls)[:before]
}

func (c *checker) initializer(e *syntax.Expr) *lower.Initializer {
	if e == nil {
		return nil
	}
	if e.Kind != syntax.Braces {
		value := c.expr(e)
		return lower.Keep(&c.initializerSlab, lower.Initializer{Pos: value.Pos, Value: value})
	}
	list := lower.Keep(&c.initializerSlab, lower.Initializer{Pos: e.Pos, Items: c.initializerSlab.Make(len(e.List))})
	for i, item := range e.List {
		list.Items[i] = *c.initializer(item)
	}
	return list
}
