package syntax

import "github.com/go-shadergen/shadergen/compiler/internal/pp"

func (p *Parser) newStmt(kind StmtKind) *Stmt {
	p.countNode()
	s := p.stmts.nodes.New()
	s.Kind, s.Pos = kind, p.tok.Pos
	return s
}

// keywordStmt starts a statement at its keyword.
func (p *Parser) keywordStmt(kind StmtKind) *Stmt {
	s := p.newStmt(kind)
	p.next()
	return s
}

func (p *Parser) block() *Stmt {
	s := p.keywordStmt(Block)
	p.fillBlock(s)
	return s
}

func (p *Parser) fillBlock(s *Stmt) {
	p.push()
	for !p.accept(pp.RBrace) {
		s.List = p.stmts.append(s.List, p.statement())
	}
	p.pop()
}

// body is block for a function, and keeps what comes before a syntax error.
func (p *Parser) body() *Stmt {
	s := p.keywordStmt(Block)
	s.Cut = !p.try(func() { p.fillBlock(s) })
	return s
}

func (p *Parser) scopedStatement() *Stmt {
	p.push()
	defer p.pop()
	return p.statement()
}

func (p *Parser) statement() (s *Stmt) {
	defer p.restore(p.deepen(statementCost))
	attributes := p.attributeList()
	word := ""
	if p.is(pp.Ident) {
		word = p.tok.Text
	}
	switch word {
	case "if", "switch", "for", "while":
		p.push()
		s = p.controlled(word)
		p.pop()
	case "do":
		s = p.doWhile()
	case "return":
		s = p.keywordStmt(Return)
		if !p.accept(pp.Semicolon) {
			s.X = p.initializer()
			for p.is(pp.Comma) {
				p.deepen(1)
				s.X = p.operator(Comma, s.X)
				s.X.Y = p.assignment()
			}
			s.Pos = p.expect(pp.Semicolon)
		}
	case "break":
		s = p.jump(Break)
	case "continue":
		s = p.jump(Continue)
	case "discard":
		s = p.jump(Discard)
	case "case", "default":
		p.fatalf(p.tok.Pos, "'%s' must stand directly within a switch", word)
	default:
		if s = p.simpleStatement(attributes); s.Kind == Declare {
			return s
		}
	}
	s.Attributes = attributes
	return s
}

func (p *Parser) jump(kind StmtKind) *Stmt {
	s := p.keywordStmt(kind)
	p.expect(pp.Semicolon)
	return s
}

func (p *Parser) simpleStatement(attributes []Attribute) *Stmt {
	switch {
	case p.is(pp.LBrace):
		return p.block()
	case p.is(pp.Semicolon):
		return p.keywordStmt(Empty)
	case p.atDeclaration():
		s := p.newStmt(Declare)
		s.Decl = p.declaration(attributes, inFunction)
		return s
	}
	s := p.newStmt(Evaluate)
	s.X = p.expression()
	p.expect(pp.Semicolon)
	return s
}

// controlled parses a statement whose parentheses may declare a variable.
func (p *Parser) controlled(word string) (s *Stmt) {
	switch word {
	case "if":
		s = p.condition(p.keywordStmt(If))
		if s.Body = p.scopedStatement(); p.acceptWord("else") {
			s.Else = p.scopedStatement()
		}
	case "while":
		s = p.condition(p.keywordStmt(While))
		s.Body = p.scopedStatement()
	case "switch":
		s = p.condition(p.keywordStmt(Switch))
		p.expect(pp.LBrace)
		for !p.accept(pp.RBrace) {
			s.List = p.stmts.append(s.List, p.switchItem())
		}
	default:
		s = p.forLoop()
	}
	return s
}

func (p *Parser) condition(s *Stmt) *Stmt {
	p.expect(pp.LParen)
	if p.atDeclaration() {
		s.Decl = p.newDecl(Objects, nil)
		s.Decl.Type = p.typeWithKeywords()
		v := p.newDeclarator(p.simpleName())
		if !p.is(pp.Assign) {
			p.expected("'='")
		}
		p.variable(v, inFunction)
		s.Decl.Declarators = p.declaratorPool.append(nil, v)
	} else {
		s.X = p.expression()
	}
	p.expect(pp.RParen)
	return s
}

func (p *Parser) switchItem() (s *Stmt) {
	switch {
	case p.isWord("case"):
		s = p.keywordStmt(Case)
		s.X = p.conditional()
	case p.isWord("default"):
		s = p.keywordStmt(Default)
	default:
		return p.statement()
	}
	p.expect(pp.Colon)
	return s
}

func (p *Parser) forLoop() *Stmt {
	s := p.keywordStmt(For)
	if p.expect(pp.LParen); p.is(pp.LBrace) {
		p.expected("an expression")
	}
	if s.Init = p.simpleStatement(nil); !p.is(pp.Semicolon) {
		s.X = p.expression()
	}
	if p.expect(pp.Semicolon); !p.is(pp.RParen) {
		s.Step = p.expression()
	}
	p.expect(pp.RParen)
	s.Body = p.scopedStatement()
	return s
}

func (p *Parser) doWhile() *Stmt {
	s := p.keywordStmt(DoWhile)
	if s.Body = p.scopedStatement(); !p.acceptWord("while") {
		p.expected("'while'")
	}
	p.expect(pp.LParen)
	s.X = p.expression()
	p.expect(pp.RParen)
	p.expect(pp.Semicolon)
	return s
}
