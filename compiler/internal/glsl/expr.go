package glsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file is the grammar of expressions. Their rules are in the expr_*.go files.

// maxOperators bounds the operators in one expression, and so the depth of its tree.
const maxOperators = 100_000

// binaryOperators is indexed by token. Higher precedences bind tighter.
var binaryOperators = [256]struct {
	op         ast.Op
	precedence uint8
}{
	pp.OrOr: {ast.OpLogicalOr, 1}, pp.XorXor: {ast.OpLogicalXor, 2}, pp.AndAnd: {ast.OpLogicalAnd, 3},
	pp.Pipe: {ast.OpOr, 4}, pp.Caret: {ast.OpXor, 5}, pp.Amp: {ast.OpAnd, 6},
	pp.Eq: {ast.OpEqual, 7}, pp.NotEq: {ast.OpNotEqual, 7},
	pp.Less: {ast.OpLess, 8}, pp.Greater: {ast.OpGreater, 8},
	pp.LessEq: {ast.OpLessEqual, 8}, pp.GreaterEq: {ast.OpGreaterEqual, 8},
	pp.Shl: {ast.OpShiftLeft, 9}, pp.Shr: {ast.OpShiftRight, 9},
	pp.Plus: {ast.OpAdd, 10}, pp.Minus: {ast.OpSub, 10},
	pp.Star: {ast.OpMul, 11}, pp.Slash: {ast.OpDiv, 11}, pp.Percent: {ast.OpMod, 11},
}

var assignmentOperators = [256]ast.Op{
	pp.Assign: ast.OpAssign, pp.AddAssign: ast.OpAddAssign, pp.SubAssign: ast.OpSubAssign,
	pp.MulAssign: ast.OpMulAssign, pp.DivAssign: ast.OpDivAssign, pp.ModAssign: ast.OpModAssign,
	pp.AndAssign: ast.OpAndAssign, pp.OrAssign: ast.OpOrAssign, pp.XorAssign: ast.OpXorAssign,
	pp.ShlAssign: ast.OpShiftLeftAssign, pp.ShrAssign: ast.OpShiftRightAssign,
}

var prefixOperators = [256]ast.Op{
	pp.Inc: ast.OpPreIncrement, pp.Dec: ast.OpPreDecrement,
	pp.Plus: ast.OpAdd, pp.Minus: ast.OpNegate, pp.Bang: ast.OpLogicalNot, pp.Tilde: ast.OpBitwiseNot,
}

func (p *parser) enterExpression() {
	p.enter()
	if p.expressionDepth == 0 {
		p.operators = 0
	}
	p.expressionDepth++
}

func (p *parser) leaveExpression() {
	p.expressionDepth--
	p.leave()
}

// counted returns n, a link in a chain that the parser builds without recursion.
func (p *parser) counted(n *ast.Node) *ast.Node {
	if len(n.Args) > 0 {
		p.operators++
	}
	if p.operators > maxOperators {
		p.fatalf(n.Pos, "the expression is too long: the limit is %d operators", maxOperators)
	}
	return n
}

func (p *parser) expression() *ast.Node {
	p.enterExpression()
	n := p.assignmentExpr()
	for p.tok.Kind == pp.Comma {
		pos := p.next()
		right := p.assignmentExpr()
		p.checkSamplerConstructorUse(right)
		if p.holdsHandle(right.Type) && right.Op != ast.OpConstructSampler || right.Type.Kind == types.Block {
			p.errorf(pos, "the operator , does not take %s", right.Type)
		}
		n = p.counted(p.b.Comma(pos, n, right))
	}
	p.leaveExpression()
	return n
}

func (p *parser) assignmentExpr() *ast.Node {
	n := p.conditionalExpr()
	op := assignmentOperators[p.tok.Kind]
	if op == ast.OpInvalid {
		return n
	}
	pos := p.next()
	p.enterExpression()
	n = p.assignment(pos, op, n, p.assignmentExpr())
	p.leaveExpression()
	return n
}

func (p *parser) conditionalExpr() *ast.Node {
	p.enterExpression()
	n := p.binaryExpr(0)
	if p.tok.Kind == pp.Question {
		pos := p.next()
		p.controlFlowDepth++
		yes := p.expression()
		p.expect(pp.Colon)
		n = p.selection(pos, n, yes, p.assignmentExpr())
		p.controlFlowDepth--
	}
	p.leaveExpression()
	return n
}

// constantExpr parses an expression where a constant must stand. The caller checks that it is one.
func (p *parser) constantExpr() *ast.Node { return p.inConstant(true, (*parser).conditionalExpr) }

// inConstant returns what parse does, with all built-in functions folded if the condition holds.
func (p *parser) inConstant(condition bool, parse func(*parser) *ast.Node) *ast.Node {
	outer := p.b.InConstant
	p.b.InConstant = outer || condition
	n := parse(p)
	p.b.InConstant = outer
	return n
}

// binaryExpr parses the operators that bind tighter than floor.
func (p *parser) binaryExpr(floor uint8) *ast.Node {
	n := p.unaryExpr()
	for {
		operator := binaryOperators[p.tok.Kind]
		if operator.precedence <= floor {
			return n
		}
		pos := p.next()
		n = p.counted(p.binary(pos, operator.op, n, p.binaryExpr(operator.precedence)))
	}
}

func (p *parser) unaryExpr() *ast.Node {
	op := prefixOperators[p.tok.Kind]
	if op == ast.OpInvalid {
		return p.postfixExpr()
	}
	pos := p.next()
	p.enterExpression()
	operand := p.unaryExpr()
	p.leaveExpression()
	if op != ast.OpAdd {
		return p.unary(pos, op, operand)
	}
	if t := operand.Type; !t.IsInvalid() && (t.IsArray() || !t.Kind.IsNumeric()) {
		return p.refuse(pos, "the operator + does not take %s", t)
	}
	operand.Literal = false
	return operand
}

func (p *parser) postfixExpr() *ast.Node {
	n := p.primaryExpr()
	for {
		switch p.tok.Kind {
		case pp.LBracket:
			pos := p.next()
			index := p.expression()
			p.want(pp.RBracket)
			n = p.index(pos, n, index)
			p.next()
		case pp.Dot:
			p.next()
			n = p.selector(n)
		case pp.Inc:
			n = p.unary(p.next(), ast.OpPostIncrement, n)
		case pp.Dec:
			n = p.unary(p.next(), ast.OpPostDecrement, n)
		case pp.LParen:
			if _, pos := p.arguments(); !n.IsInvalid() {
				p.errorf(pos, "a value of type %s cannot be called", n.Type)
			}
			n = p.b.Invalid(p.next())
		default:
			return n
		}
		p.counted(n)
	}
}

// selector parses what follows a dot.
func (p *parser) selector(base *ast.Node) *ast.Node {
	if p.tok.Kind != pp.Ident {
		p.expected("a member name or a swizzle")
	}
	name, pos := p.text(), p.tok.Pos
	if name != "length" && name != "length64" || p.peek(1).Kind != pp.LParen {
		n := p.field(pos, base, name)
		p.next()
		return n
	}
	p.next()
	args, end := p.arguments()
	if len(args) > 0 {
		p.errorf(end, "%s() takes no arguments", name)
	}
	method := p.length
	if name == "length64" {
		method = p.length64
	}
	n := method(end, base)
	p.next()
	return n
}

func (p *parser) primaryExpr() *ast.Node {
	var n *ast.Node
	switch tok := p.token(); {
	case tok.Kind == pp.IntLit || tok.Kind == pp.FloatLit || tok.Kind == kwTrue || tok.Kind == kwFalse:
		n = p.b.Scalar(tok.Pos, p.literal(tok))
		n.Literal = true
	case tok.Kind == pp.StringLit:
		n = p.b.Text(tok.Pos, tok.Text)
	case tok.Kind == pp.LParen:
		return p.parenthesized()
	case tok.Kind == kwNonUniform:
		p.next()
		n = p.nonUniform(p.arguments())
	case tok.Kind == pp.Ident:
		if sym := p.lookupToken(); sym == nil || sym.Kind != sema.TypeName {
			return p.name(sym)
		}
		fallthrough
	case p.atType():
		t := p.typeSpecifier()
		args, pos := p.arguments()
		n = p.construct(pos, t, args)
	default:
		p.expected("an expression")
	}
	p.next()
	return n
}

func (p *parser) parenthesized() *ast.Node {
	pos := p.next()
	if p.on(ext.NV_explicit_typecast) && p.atType() && p.peek(1).Kind == pp.RParen {
		t := p.typeSpecifier()
		p.next()
		p.enterExpression()
		operand := p.unaryExpr()
		p.leaveExpression()
		return p.cast(pos, t, operand)
	}
	n := p.expression()
	p.expect(pp.RParen)
	n.Literal = false
	return n
}

// name parses a variable or a call. Sym is the meaning of the current identifier, if it has one.
func (p *parser) name(sym *sema.Symbol) *ast.Node {
	name, pos := p.text(), p.tok.Pos
	var n *ast.Node
	switch isCall := p.peek(1).Kind == pp.LParen; {
	case p.isInDoubt(name, sym) && (!isCall || p.doubts[name].hides || p.env.Functions(name) == nil):
		if n = p.b.Invalid(pos); isCall {
			p.next()
			p.arguments()
		}
	case isCall:
		p.next()
		args, end := p.arguments()
		n = p.call(callSite{name, pos, end, args}, sym)
	default:
		n = p.variable(pos, name, sym)
	}
	p.next()
	return n
}

// arguments parses an argument list up to its closing parenthesis, which it
// leaves, and returns with the arguments. Their slice holds only until more is parsed.
func (p *parser) arguments() ([]*ast.Node, source.Pos) {
	p.expect(pp.LParen)
	if p.tok.Kind == kwType && p.text() == "void" && p.peek(1).Kind == pp.RParen {
		p.next()
	}
	start := len(p.pendingNodes)
	for more := p.tok.Kind != pp.RParen; more; more = p.accept(pp.Comma) {
		p.pushNode(p.assignmentExpr())
	}
	if p.tok.Kind != pp.RParen {
		p.expected("',' or ')'")
	}
	args := slices.Clip(p.pendingNodes[start:])
	p.pendingNodes = p.pendingNodes[:start]
	return args, p.tok.Pos
}

// pushNode adds to the list being parsed. The stack doubles, as append would copy a long one much more often.
func (p *parser) pushNode(n *ast.Node) {
	if size := len(p.pendingNodes); size == cap(p.pendingNodes) {
		p.pendingNodes = slices.Grow(p.pendingNodes, max(size, 16))
	}
	p.pendingNodes = append(p.pendingNodes, n)
}

// takeNodes removes and returns the pending nodes from start on.
func (p *parser) takeNodes(start int) []*ast.Node {
	nodes := p.b.List(p.pendingNodes[start:])
	p.pendingNodes = p.pendingNodes[:start]
	return nodes
}
