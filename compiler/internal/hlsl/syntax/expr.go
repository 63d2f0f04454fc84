package syntax

import (
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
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

var levels = [pp.NumKinds]int{
	pp.OrOr: logicalOr, pp.XorXor: logicalXor, pp.AndAnd: logicalAnd, pp.Pipe: bitwiseOr, pp.Caret: bitwiseXor, pp.Amp: bitwiseAnd,
	pp.Eq: equality, pp.NotEq: equality, pp.Less: relational, pp.Greater: relational, pp.LessEq: relational, pp.GreaterEq: relational,
	pp.Shl: shift, pp.Shr: shift, pp.Plus: additive, pp.Minus: additive,
	pp.Star: multiplicative, pp.Slash: multiplicative, pp.Percent: multiplicative,
}

func isAssignment(k pp.Kind) bool { return k >= pp.Assign && k <= pp.ShrAssign }

func isPrefix(k pp.Kind) bool {
	return k == pp.Plus || k == pp.Minus || k == pp.Bang || k == pp.Tilde || k == pp.Inc || k == pp.Dec
}

func (p *Parser) newExpr(kind ExprKind, pos source.Pos, x *Expr) *Expr {
	p.countNode()
	e := p.exprs.nodes.New()
	e.Kind, e.Pos, e.X = kind, pos, x
	return e
}

// operator consumes the current token as the operator of a new expression.
func (p *Parser) operator(kind ExprKind, x *Expr) *Expr {
	op := p.tok.Kind
	e := p.newExpr(kind, p.next(), x)
	e.Op = op
	return e
}

// expression parses what stands within brackets of any kind, or by itself.
func (p *Parser) expression() *Expr {
	depth, inAngles := p.depth, p.inAngles
	p.inAngles = false
	e := p.assignment()
	for p.is(pp.Comma) {
		p.deepen(1)
		e = p.operator(Comma, e)
		e.Y = p.assignment()
	}
	p.depth, p.inAngles = depth, inAngles
	return e
}

func (p *Parser) assignment() *Expr {
	depth := p.deepen(nestingCost)
	e := p.conditional()
	if isAssignment(p.tok.Kind) {
		if e = p.operator(Assignment, e); e.Op == pp.Assign {
			e.Y = p.initializer()
		} else {
			e.Y = p.assignment()
		}
	}
	p.restore(depth)
	return e
}

func (p *Parser) initializer() *Expr {
	if !p.is(pp.LBrace) {
		return p.assignment()
	}
	defer p.restore(p.deepen(nestingCost))
	e := p.newExpr(Braces, p.next(), nil)
	for !p.is(pp.RBrace) {
		if e.List = p.exprs.append(e.List, p.initializer()); !p.accept(pp.Comma) {
			break
		}
	}
	p.expect(pp.RBrace)
	return e
}

func (p *Parser) conditional() *Expr {
	e := p.binary(logicalOr)
	if !p.accept(pp.Question) {
		return e
	}
	yes := p.expression()
	e = p.newExpr(Conditional, p.expect(pp.Colon), e)
	e.Y, e.Z = yes, p.assignment()
	return e
}

// binary parses operators of the given level and tighter ones.
func (p *Parser) binary(level int) *Expr {
	depth := p.depth
	e := p.unary()
	for levels[p.tok.Kind] >= level && (!p.inAngles || !p.is(pp.Greater) && !p.is(pp.Shr)) {
		if p.deepen(1); p.is(pp.Minus) && p.peek(1).Kind == pp.Greater {
			p.fatalf(p.tok.Pos, "HLSL has no '->'; use '.', also after 'this'")
		}
		e = p.operator(Binary, e)
		e.Y = p.binary(levels[e.Op] + 1)
	}
	p.restore(depth)
	return e
}

func (p *Parser) unary() *Expr {
	var e *Expr
	depth := p.depth
	switch {
	case isPrefix(p.tok.Kind):
		e = p.operator(Prefix, nil)
	case p.atCast():
		t := p.parenthesizedType()
		e = p.newExpr(Cast, p.expect(pp.RParen), nil)
		e.Type = t
	case p.isKeyword("sizeof"):
		if e = p.newExpr(SizeOf, p.next(), nil); p.atCast() {
			e.X = p.typeArg(p.parenthesizedType())
			p.expect(pp.RParen)
			return e
		}
	default:
		return p.postfix(p.primary())
	}
	p.deepen(nestingCost)
	e.X = p.unary()
	p.restore(depth)
	return e
}

func (p *Parser) parenthesizedType() *Type {
	p.next()
	return p.typeWithDimensions()
}

func (p *Parser) typeArg(t *Type) *Expr {
	e := p.newExpr(TypeArg, t.Pos, nil)
	e.Type = t
	return e
}

// atCast also takes a name of which nothing is known for a type, if only a cast can stand there.
func (p *Parser) atCast() bool {
	switch {
	case !p.is(pp.LParen):
		return false
	case p.atType(1):
		return true
	}
	if after := p.peek(2).Kind; p.peek(1).Kind != pp.Ident || after != pp.RParen && after != pp.ColonColon && after != pp.Less {
		return false
	}
	end, _ := p.scanName(1)
	if p.peek(end).Kind != pp.RParen {
		return false
	}
	operand := p.peek(end + 1)
	return operand.Kind == pp.IntLit || operand.Kind == pp.FloatLit || end > 2 && operand.Kind == pp.Ident || p.lost[p.peek(1).Text] && operand.Kind == pp.Ident
}

// atType reports whether a type starts n tokens ahead, and not a constructor or another expression.
func (p *Parser) atType(n int) bool {
	switch first := p.peek(n); {
	case first.Kind != pp.Ident && first.Kind != pp.ColonColon:
		return false
	case first.Kind == pp.Ident && p.peek(n+1).Kind == pp.Ident: // two words never start an expression
		return p.peek(n).Text != "sizeof"
	}
	end, e := p.scanName(n)
	return e.class&TypeName != 0 && p.peek(end).Kind != pp.LParen && p.peek(end).Kind != pp.LBrace
}

func (p *Parser) postfix(e *Expr) *Expr {
	depth := p.depth
	for ; ; p.deepen(1) {
		switch p.tok.Kind {
		case pp.Dot:
			p.next()
			name := p.memberName()
			e = p.newExpr(Member, name.Pos, e)
			e.Name = name
		case pp.LBracket:
			e = p.newExpr(Index, p.next(), e)
			e.Y = p.expression()
			p.expect(pp.RBracket)
		case pp.LParen:
			e = p.newExpr(Call, e.Pos, e)
			e.List = p.arguments()
		case pp.Inc, pp.Dec:
			e = p.operator(Postfix, e)
		default:
			p.restore(depth)
			return e
		}
	}
}

// arguments parses a list of expressions in parentheses.
func (p *Parser) arguments() (args []*Expr) {
	inAngles := p.inAngles
	p.inAngles = false
	p.expect(pp.LParen)
	for more := !p.is(pp.RParen); more; more = p.accept(pp.Comma) {
		args = p.exprs.append(args, p.assignment())
	}
	p.expect(pp.RParen)
	p.inAngles = inAngles
	return args
}

func (p *Parser) primary() *Expr {
	switch t := p.tok.Token; t.Kind {
	case pp.IntLit, pp.FloatLit:
		e := p.newExpr(IntLit, p.next(), nil)
		if e.Text, e.Value, e.Suffix = t.Text, t.Value, t.Suffix; t.Kind == pp.FloatLit {
			e.Kind = FloatLit
		}
		return e
	case pp.StringLit:
		defer p.restore(p.depth)
		e := p.newExpr(StringLit, t.Pos, nil)
		for ; p.is(pp.StringLit); p.next() {
			e.Text += p.tok.Text
			p.deepen(1)
		}
		return e
	case pp.LParen:
		p.next()
		e := p.expression()
		p.expect(pp.RParen)
		return e
	case pp.Ident, pp.ColonColon:
		return p.word()
	case pp.Amp, pp.Star:
		if p.peek(1).Kind == pp.Ident && p.config.Strict {
			p.fatalf(t.Pos, "expected an expression, found %s; HLSL has no pointers", t)
		}
	}
	p.expected("an expression")
	return nil
}

func (p *Parser) word() *Expr {
	pos := p.tok.Pos
	switch word := p.tok.Text; {
	case word == "true" || word == "false":
		e := p.newExpr(BoolLit, p.next(), nil)
		if word == "true" {
			e.Value = 1
		}
		return e
	case isReserved(word), word == "decltype" && p.config.Strict && p.peek(1).Kind == pp.LParen:
		p.expected("an expression")
	}
	if p.atConstructor() {
		e := p.newExpr(Construct, pos, nil)
		if e.Type = p.typeWithDimensions(); p.is(pp.LBrace) {
			e.X = p.initializer()
		} else {
			e.List = p.arguments()
		}
		return e
	}
	e := p.newExpr(Named, pos, nil)
	e.Name = p.name()
	return e
}

func (p *Parser) atConstructor() bool {
	switch after := p.peek(1).Kind; {
	case after == pp.Ident && p.is(pp.Ident):
		return p.isWord("typename") || p.isWord("unsigned")
	case after != pp.LParen && after != pp.LBracket && after != pp.LBrace && after != pp.Less && after != pp.ColonColon && p.is(pp.Ident):
		return false
	}
	end, e := p.scanName(0)
	after := p.peek(end).Kind
	if e.class == valueName && after == pp.LParen { // a variable does not hide a constructor
		return e.members != nil || p.config.BuiltIn(p.tok.Text)&TypeName != 0
	}
	return e.class&TypeName != 0 && (after == pp.LParen || after == pp.LBracket || after == pp.LBrace)
}
