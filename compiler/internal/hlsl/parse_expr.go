package hlsl

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// The levels at which binary operators bind, loosest first.
const (
	logicalOr = iota + 1
	logicalXor
	logicalAnd
	bitwiseOr
	bitwiseXor
	bitwiseAnd
	equality
	relational
	shift
	additive
	multiplicative
)

var binaryOperators = [pp.NumKinds]struct {
	op    ast.Op
	level int
}{
	pp.OrOr: {ast.OpLogicalOr, logicalOr}, pp.XorXor: {ast.OpLogicalXor, logicalXor}, pp.AndAnd: {ast.OpLogicalAnd, logicalAnd},
	pp.Pipe: {ast.OpOr, bitwiseOr}, pp.Caret: {ast.OpXor, bitwiseXor}, pp.Amp: {ast.OpAnd, bitwiseAnd},
	pp.Eq: {ast.OpEqual, equality}, pp.NotEq: {ast.OpNotEqual, equality},
	pp.Less: {ast.OpLess, relational}, pp.Greater: {ast.OpGreater, relational},
	pp.LessEq: {ast.OpLessEqual, relational}, pp.GreaterEq: {ast.OpGreaterEqual, relational},
	pp.Shl: {ast.OpShiftLeft, shift}, pp.Shr: {ast.OpShiftRight, shift},
	pp.Plus: {ast.OpAdd, additive}, pp.Minus: {ast.OpSub, additive},
	pp.Star: {ast.OpMul, multiplicative}, pp.Slash: {ast.OpDiv, multiplicative}, pp.Percent: {ast.OpMod, multiplicative},
}

var assignmentOperators = [pp.NumKinds]ast.Op{
	pp.Assign: ast.OpAssign, pp.AddAssign: ast.OpAddAssign, pp.SubAssign: ast.OpSubAssign, pp.MulAssign: ast.OpMulAssign,
	pp.DivAssign: ast.OpDivAssign, pp.ModAssign: ast.OpModAssign, pp.AndAssign: ast.OpAndAssign, pp.OrAssign: ast.OpOrAssign,
	pp.XorAssign: ast.OpXorAssign, pp.ShlAssign: ast.OpShiftLeftAssign, pp.ShrAssign: ast.OpShiftRightAssign,
}

var prefixOperators = [pp.NumKinds]ast.Op{
	pp.Plus: ast.OpAdd, pp.Minus: ast.OpNegate, pp.Bang: ast.OpLogicalNot, pp.Tilde: ast.OpBitwiseNot,
	pp.Inc: ast.OpPreIncrement, pp.Dec: ast.OpPreDecrement,
}

func (p *parser) parseExpression() *ast.Node {
	defer p.restore(p.depth)
	n := p.parseAssignment()
	for p.is(pp.Comma) {
		p.deepen(1)
		n = p.b.Comma(p.next(), n, p.parseAssignment())
	}
	return n
}

func (p *parser) parseAssignment() *ast.Node {
	depth := p.deepen(nestingCost)
	n := p.parseConditional()
	if op := assignmentOperators[p.tok.Kind]; op != ast.OpInvalid {
		n = p.parseAssigned(op, n)
	}
	p.restore(depth)
	return n
}

func (p *parser) parseAssigned(op ast.Op, target *ast.Node) *ast.Node {
	pos := p.next()
	if op == ast.OpAssign && p.is(pp.LBrace) {
		return p.assign(pos, op, target, p.initialValue(target.Type, types.Qualifier{}, p.parseInitializer()))
	}
	return p.assign(pos, op, target, p.parseAssignment())
}

func (p *parser) parseConditional() *ast.Node {
	condition := p.parseBinary(logicalOr)
	if !p.accept(pp.Question) {
		return condition
	}
	yes := p.parseExpression()
	pos := p.expect(pp.Colon)
	return p.choose(pos, condition, yes, p.parseAssignment())
}

// parseBinary parses operators of the given level and tighter ones.
func (p *parser) parseBinary(level int) *ast.Node {
	depth := p.depth
	n := p.parseUnary()
	for o := binaryOperators[p.tok.Kind]; o.level >= level; o = binaryOperators[p.tok.Kind] {
		p.deepen(1)
		pos := p.next()
		n = p.binary(pos, o.op, n, p.parseBinary(o.level+1))
	}
	p.restore(depth)
	return n
}

func (p *parser) parseUnary() *ast.Node {
	if op := prefixOperators[p.tok.Kind]; op != ast.OpInvalid {
		defer p.restore(p.deepen(nestingCost))
		pos := p.next()
		return p.unary(pos, op, p.parseUnary())
	}
	if !p.atCast() {
		return p.parsePostfix(p.parsePrimary())
	}
	defer p.restore(p.deepen(nestingCost))
	p.next()
	d := p.parseQualifiedType()
	d.typ = p.parseDimensions(d.typ)
	pos := p.expect(pp.RParen)
	return p.cast(pos, &d, p.parseUnary())
}

func (p *parser) atCast() bool {
	if !p.is(pp.LParen) || p.peek(1).Kind != pp.Ident {
		return false
	}
	if p.peek(2).Kind == pp.Ident { // two words never start an expression
		return true
	}
	end, found, hidden := p.scanType(1)
	return found && !hidden && p.afterTemplate(end).Kind != pp.LParen
}

func (p *parser) parsePostfix(n *ast.Node) *ast.Node {
	depth := p.depth
	for ; ; p.deepen(1) {
		switch p.tok.Kind {
		case pp.Dot:
			p.next()
			n = p.parseSelection(n)
		case pp.LBracket:
			pos := p.tok.Pos
			n = p.index(pos, n, p.parseSubscript())
		case pp.Inc:
			n = p.unary(p.next(), ast.OpPostIncrement, p.whole(n))
		case pp.Dec:
			n = p.unary(p.next(), ast.OpPostDecrement, p.whole(n))
		default:
			p.restore(depth)
			return p.whole(n)
		}
	}
}

func (p *parser) parseSubscript() *ast.Node {
	p.expect(pp.LBracket)
	n := p.parseExpression()
	p.expect(pp.RBracket)
	return n
}

// parseSelection parses what follows a dot.
func (p *parser) parseSelection(base *ast.Node) *ast.Node {
	name, pos := p.identifier()
	switch {
	case p.is(pp.LParen):
		return p.callMethod(pos, p.whole(base), name, p.parseArguments())
	case p.is(pp.Less) && isBuffer(base.Type) && (name == "Load" || name == "Store"):
		element, _ := p.parseTemplateArguments(false)
		return p.accessTyped(pos, base, name, element.typ, p.parseArguments())
	case isTexture(base.Type) && (name == "mips" || name == "sample"):
		level := p.parseSubscript()
		return p.indexTexture(pos, base, p.parseSubscript(), level)
	}
	return p.selectName(pos, base, name)
}

func (p *parser) parsePrimary() *ast.Node {
	switch p.tok.Kind {
	case pp.IntLit, pp.FloatLit:
		return p.parseNumber()
	case pp.StringLit:
		text, pos := "", p.tok.Pos
		for ; p.is(pp.StringLit); p.next() {
			text += p.tok.Text
			p.deepen(1)
		}
		return p.b.Text(pos, text)
	case pp.LParen:
		p.next()
		n := p.parseExpression()
		p.expect(pp.RParen)
		return n
	case pp.ColonColon:
		p.next()
		name, end := p.scanName(0)
		return p.parseNamed(name, end, true)
	case pp.Ident:
		return p.parseWord()
	}
	p.expected("an expression")
	return nil
}

func (p *parser) parseWord() *ast.Node {
	switch word := p.tok.Text; {
	case word == "true" || word == "false":
		return p.literal(p.next(), ast.BoolValue(word == "true"))
	case word == "this" && p.fn != nil && p.fn.ImplicitThis:
		return p.b.Symbol(p.next(), p.fn.Params[0])
	case isReserved(word):
		p.expected("an expression")
	}
	name, end := p.scanName(0)
	if after := p.peek(end).Kind; after == pp.LParen || after == pp.Less || after == pp.LBracket {
		if _, found, hidden := p.scanType(0); found && (!hidden || after == pp.LParen) {
			d := p.parseQualifiedType()
			d.typ = p.parseDimensions(d.typ)
			return p.construct(d.pos, &d, p.parseArguments())
		}
	}
	return p.parseNamed(name, end, false)
}

// parseNamed parses a variable or a call, whose name ends that many tokens ahead.
func (p *parser) parseNamed(name string, end int, global bool) *ast.Node {
	if !p.is(pp.Ident) {
		p.expected("a name")
	}
	pos := p.tok.Pos
	p.seek(p.at + end)
	if global {
		name = "::" + name
	}
	if p.is(pp.LParen) {
		return p.call(pos, name, p.parseArguments())
	}
	return p.use(name, pos)
}

func (p *parser) parseNumber() *ast.Node {
	t := *p.tok
	if t.Kind == pp.IntLit {
		kind := types.Int
		switch t.Suffix {
		case pp.NoSuffix:
			if t.Value > math.MaxInt32 {
				kind = types.Uint
			}
		case pp.SuffixU:
			kind = types.Uint
		case pp.SuffixL:
			kind = types.Int64
		case pp.SuffixUL:
			kind = types.Uint64
		}
		return p.literal(p.next(), ast.IntValue(kind, int64(t.Value)))
	}
	kind := types.Float
	if t.Suffix == pp.SuffixLF {
		kind = types.Double
	} else if t.Suffix == pp.SuffixHF && p.opts.Native16 {
		kind = types.Float16
	}
	return p.literal(p.next(), ast.FloatValue(kind, t.Float()))
}

func (p *parser) literal(pos source.Pos, v ast.Value) *ast.Node {
	n := p.b.Scalar(pos, v)
	n.Literal = true
	return n
}
