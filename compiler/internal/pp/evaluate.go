package pp

// An evaluator computes the integer expression of an #if or #line.
type evaluator struct {
	p      *Preprocessor
	token  Token
	depth  int
	unused int // inside the operand of a && or || that is already decided
	failed bool
}

func (p *Preprocessor) newEvaluator() evaluator {
	e := evaluator{p: p}
	e.next()
	return e
}

// next reads a token, expanding macros.
func (e *evaluator) next() {
	for p := e.p; ; {
		if p.stopped {
			e.token.Kind, e.failed = newline, true
			return
		}
		p.read(&e.token)
		errors := p.diags.ErrorCount()
		if e.token.Kind != Ident || e.token.Text == "defined" || !p.expand(&e.token) {
			return
		}
		e.failed = e.failed || p.diags.ErrorCount() > errors
	}
}

func (e *evaluator) fail(format string, args ...any) int64 {
	if !e.failed {
		e.p.diags.Errorf(e.token.Pos, format, args...)
	}
	e.failed = true
	return 0
}

var precedence = [NumKinds]uint8{
	OrOr: 1, AndAnd: 2, Pipe: 3, Caret: 4, Amp: 5, Eq: 6, NotEq: 6, Less: 7, Greater: 7, LessEq: 7, GreaterEq: 7,
	Shl: 8, Shr: 8, Plus: 9, Minus: 9, Star: 10, Slash: 10, Percent: 10,
}

func (e *evaluator) expression() int64 {
	x := e.binary(0)
	if e.token.Kind != Question || !e.p.AsInC || e.failed {
		return x
	}
	yes := e.branch()
	if e.token.Kind != Colon {
		return e.fail("expected ':', found %s", e.token)
	}
	if no := e.branch(); x == 0 {
		return no
	}
	return yes
}

// branch passes a '?' or ':' and computes what follows.
func (e *evaluator) branch() int64 {
	if e.depth == MaxNesting {
		return e.fail("the expression is nested too deeply: the limit is %d", MaxNesting)
	}
	e.depth++
	defer func() { e.depth-- }()
	e.next()
	return e.expression()
}

// wrapped keeps the bits of x that the dialect computes with.
func (e *evaluator) wrapped(x int64) int64 {
	if e.p.AsInC {
		return x
	}
	return int64(int32(x))
}

// probe computes __has_include("name") or __has_feature(name), which only the handler can answer.
func (e *evaluator) probe() int64 {
	p, word := e.p, e.token.Text
	if p.read(&e.token); e.token.Kind != LParen {
		return e.fail("expected '(' after %s, found %s", word, e.token)
	}
	found := false
	if word == "__has_feature" {
		p.read(&e.token)
		_, found = p.handler.Predefined(word + " " + e.token.Text)
	} else if len(p.frames) > 0 {
		return e.fail("%s cannot come from the expansion of a macro", word)
	} else if name, system, ok := p.headerName(); ok && p.in.Includer != nil {
		_, _, err := p.in.Includer.Include(name, system, p.file)
		found = err == nil
	}
	e.next()
	return e.closed(truth(found))
}

func isProbe(name string) bool { return name == "__has_include" || name == "__has_feature" }

func (e *evaluator) binary(above uint8) int64 {
	x := e.unary()
	for !e.failed && precedence[e.token.Kind] > above {
		op := e.token
		decided := truth(op.Kind == OrOr && x != 0 || op.Kind == AndAnd && x == 0)
		e.unused += int(decided)
		e.next()
		y := e.binary(precedence[op.Kind])
		e.unused -= int(decided)
		if y == 0 && (op.Kind == Slash || op.Kind == Percent) {
			if y = 1; !e.failed {
				e.p.diags.Errorf(op.Pos, "division by zero")
			}
		}
		if !e.p.AsInC && (op.Kind == Shl || op.Kind == Shr) {
			y &= 31
		}
		x = e.wrapped(apply(op.Kind, x, y))
	}
	return x
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func apply(op Kind, x, y int64) int64 {
	switch op {
	case OrOr:
		return truth(x != 0 || y != 0)
	case AndAnd:
		return truth(x != 0 && y != 0)
	case Pipe:
		return x | y
	case Caret:
		return x ^ y
	case Amp:
		return x & y
	case Eq:
		return truth(x == y)
	case NotEq:
		return truth(x != y)
	case Less:
		return truth(x < y)
	case Greater:
		return truth(x > y)
	case LessEq:
		return truth(x <= y)
	case GreaterEq:
		return truth(x >= y)
	case Shl:
		return x << (y & 63)
	case Shr:
		return x >> (y & 63)
	case Plus:
		return x + y
	case Minus:
		return x - y
	case Star:
		return x * y
	case Slash:
		return x / y
	}
	return x % y
}

func (e *evaluator) unary() int64 {
	if e.depth == MaxNesting {
		return e.fail("the expression is nested too deeply: the limit is %d", MaxNesting)
	}
	e.depth++
	defer func() { e.depth-- }()

	t := e.token
	switch {
	case t.Kind == Ident && t.Text == "defined":
		return e.defined()
	case t.Kind == Ident && e.p.AsInC && isProbe(t.Text):
		return e.probe()
	case t.Kind == Ident && e.p.AsInC && t.Text == "true":
		e.next()
		return 1
	case t.Kind == Ident:
		if e.p.UndefinedIsError && e.unused == 0 {
			e.p.diags.Errorf(t.Pos, "%s is not defined, which ESSL does not allow in an expression; test it with 'defined' first", t)
		}
		e.next()
		return 0
	case t.Kind == IntLit && (t.Suffix == NoSuffix || e.p.AsInC):
		e.next()
		return e.wrapped(int64(t.Value))
	case t.Kind == LParen:
		e.next()
		return e.closed(e.expression())
	case t.Kind != Plus && t.Kind != Minus && t.Kind != Tilde && t.Kind != Bang:
		return e.fail("expected an integer without a suffix, a macro or '(', found %s", t)
	}
	e.next()
	switch x := e.unary(); t.Kind {
	case Minus:
		return e.wrapped(-x)
	case Tilde:
		return ^x
	case Bang:
		return truth(x == 0)
	default:
		return x
	}
}

// closed passes the ')' after x.
func (e *evaluator) closed(x int64) int64 {
	if e.token.Kind != RParen {
		return e.fail("expected ')', found %s", e.token)
	}
	e.next()
	return x
}

func (e *evaluator) defined() int64 {
	p := e.p
	if len(p.frames) > 0 && !p.DefinedFromMacros {
		p.diags.Errorf(e.token.Pos, "'defined' cannot come from the expansion of a macro")
	}
	p.read(&e.token)
	parenthesized := e.token.Kind == LParen
	if parenthesized {
		p.read(&e.token)
	}
	if e.token.Kind != Ident {
		return e.fail("'defined' needs the name of a macro, found %s", e.token)
	}
	x := truth(p.isDefined(e.token.Text) || p.AsInC && isProbe(e.token.Text))
	if e.next(); parenthesized {
		return e.closed(x)
	}
	return x
}
