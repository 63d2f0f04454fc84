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

// block keeps what comes before a syntax error.
func (p *Parser) block() *Stmt {
	s, errors := p.keywordStmt(Block), p.errors
	p.push()
	p.list(inFunction, func() {
		if item := p.statement(); p.errors == errors {
			s.List = p.stmts.append(s.List, item)
		}
	})
	p.pop()
	s.Cut = p.errors != errors
	return s
}

func (p *Parser) scopedStatement() *Stmt {
	p.push()
	defer p.pop()
	return p.statement()
}

func (p *Parser) statement() (s *Stmt) {
	defer p.restore(p.deepen(statementCost))
	for p.acceptPragma() {
		if p.is(pp.RBrace) {
			return p.newStmt(Empty)
		}
	}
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
			s.Pos = p.end()
		}
	case "break":
		s = p.jump(Break)
	case "continue":
		s = p.jump(Continue)
	case "discard":
		s = p.jump(Discard)
	case "case", "default":
		if p.errors == 0 {
			p.fatalf(p.tok.Pos, "'%s' must stand directly within a switch", word)
		}
		s = p.switchItem() // its switch may have been skipped
	case "else":
		if p.errors == 0 {
			p.fatalf(p.tok.Pos, "this 'else' has no 'if'")
		}
		s = p.keywordStmt(Empty)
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
	p.end()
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
	p.end()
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
		p.switchBody(s)
	default:
		s = p.forLoop()
	}
	return s
}

func (p *Parser) condition(s *Stmt) *Stmt {
	p.expect(pp.LParen)
	p.test(s)
	p.expect(pp.RParen)
	return s
}

// test parses an expression, or the declaration of a variable with its value.
func (p *Parser) test(s *Stmt) {
	if !p.atDeclaration() {
		s.X = p.expression()
		return
	}
	s.Decl = p.newDecl(Objects, nil)
	s.Decl.Type = p.typeWithKeywords()
	v := p.newDeclarator(p.simpleName())
	if !p.is(pp.Assign) {
		p.expected("'='")
	}
	p.variable(v, inFunction)
	s.Decl.Declarators = p.declaratorPool.append(nil, v)
}

// switchBody parses a list in braces, or one statement with its labels.
func (p *Parser) switchBody(s *Stmt) {
	item := func() { s.List = p.stmts.append(s.List, p.switchItem()) }
	if p.accept(pp.LBrace) {
		p.list(inFunction, item)
		return
	}
	if !p.isWord("case") && !p.isWord("default") {
		p.expected("'{'")
	}
	for p.isWord("case") || p.isWord("default") {
		item()
	}
	item()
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
	p.inHeader = true
	if p.expect(pp.LParen); p.is(pp.LBrace) {
		p.expected("an expression")
	}
	if s.Init = p.simpleStatement(nil); !p.is(pp.Semicolon) {
		p.test(s)
	}
	if p.end(); !p.is(pp.RParen) {
		s.Step = p.expression()
	}
	p.expect(pp.RParen)
	p.inHeader = false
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
	p.end()
	return s
}
