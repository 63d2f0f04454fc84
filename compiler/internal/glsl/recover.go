package glsl

// This file lets the parser go on after a syntax error.
//
// The error unwinds to the innermost statement, member, loop header or global
// declaration, whose remaining tokens are skipped. Whatever that construct may
// have declared is then in doubt, and its uses are invalid without a message.
// Where braces do not match, the indentation tells what was meant.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A syntaxError is the panic that abandons a construct.
type syntaxError struct {
	toGlobal bool // a closing brace is missing, so the whole function ends
}

// recovery is what the parser keeps in order to go on.
type recovery struct {
	syntaxErrors int // unknown types among them
	resumptions  int
	lostGlobal   bool       // a global declaration was skipped, and with it perhaps a location or a size
	unsureLine   source.Pos // parsing resumed here by a guess, so a syntax error on its line is no news
	firstGlobal  source.Pos // the start of the first whole global declaration

	prevKind     pp.Kind    // of the last token consumed
	parens       int        // and brackets, opened and not closed so far
	initializers int        // open lists in braces
	named        []string   // what the unfinished constructs declare
	initializing declarator // the variable whose initializer is being parsed, if it has a name

	doubts      map[string]doubt // by name
	localDoubts []string         // those of the inner scopes, innermost last
}

// A doubt is a name whose absence is no news in a scope.
type doubt struct {
	depth int
	hides bool // it may have been declared there, so that its other meanings are no guide
}

// A checkpoint is the parser's state at the start of a construct.
type checkpoint struct {
	before, start          source.Pos
	first                  pp.Kind
	scope, nesting, parens int
	flow, loops, switches  int
	records, initializers  int
	nodes, fields, named   int
}

func (p *parser) checkpoint() checkpoint {
	return checkpoint{
		p.prev, p.tok.Pos, p.tok.Kind, p.scopes.Depth(), p.nesting, p.parens, p.controlFlowDepth, p.loopDepth, p.switchDepth,
		p.openRecords, p.initializers, len(p.pendingNodes), len(p.pendingFields), len(p.named),
	}
}

// A resumption is a kind of place at which parsing can resume.
type resumption uint8

const (
	inStatement resumption = iota
	inMember
	inLabel
	inCondition // the parentheses after if, while or switch
	inForHeader
	inGlobal
)

// attempt returns what parse returns, or skips the construct and returns an invalid node.
func (p *parser) attempt(kind resumption, parse func(*parser) *ast.Node) (n *ast.Node) {
	at, done := p.checkpoint(), false
	defer func() {
		if done {
			return
		}
		r := recover()
		if e, ok := r.(syntaxError); !ok || e.toGlobal && kind != inGlobal {
			panic(r)
		}
		p.resume(kind, &at)
		n = p.b.Invalid(at.start)
	}()
	n, done = parse(p), true
	if kind != inMember { // whose names are lost with their struct or block
		p.named = p.named[:at.named]
	}
	return n
}

// abandon leaves the current construct, whose error has been reported.
func (p *parser) abandon() {
	if p.tok.Kind == pp.EOF {
		panic(endOfParse{})
	}
	panic(syntaxError{})
}

// maxSyntaxErrors ends the parse of what is plainly no shader.
const maxSyntaxErrors = 100

func (p *parser) countSyntaxError() {
	p.syntaxErrors++
	if p.resumptions++; p.resumptions > maxSyntaxErrors {
		p.fatalf(p.tok.Pos, "too many syntax errors: the limit is %d", maxSyntaxErrors)
	}
}

func (p *parser) resume(kind resumption, at *checkpoint) {
	p.countSyntaxError()
	for p.scopes.Depth() > at.scope {
		p.popScope()
	}
	lists := p.initializers - at.initializers
	p.nesting, p.controlFlowDepth, p.loopDepth, p.switchDepth = at.nesting, at.flow, at.loops, at.switches
	p.openRecords, p.initializers, p.expressionDepth = at.records, at.initializers, 0
	p.pendingNodes, p.pendingFields = p.pendingNodes[:at.nodes], p.pendingFields[:at.fields]
	p.salvageNames(at)
	switch kind {
	case inCondition, inForHeader:
		p.skipHeader(at, kind == inForHeader)
	case inGlobal:
		p.fn, p.lostGlobal = nil, true
		p.skipGlobal(at, lists)
	default:
		p.skipStatement(kind, at, lists)
	}
	if p.parens = at.parens; p.tok.Kind == pp.EOF {
		panic(endOfParse{})
	}
}

// salvageNames declares a plain variable that lacks only its value, and puts the other names in doubt.
func (p *parser) salvageNames(at *checkpoint) {
	d := p.initializing
	whole := d.name != "" && d.qual.Storage <= types.Global && !d.typ.IsUnsized()
	if whole {
		p.scopes.Declare(sema.Symbol{Kind: sema.Variable, Name: d.name, Pos: d.pos, Var: p.b.Var(d.pos, d.name, d.typ, d.qual)})
	}
	for _, name := range p.named[at.named:] {
		if !whole || name != d.name {
			p.doubt(name)
		}
	}
	p.named, p.initializing = p.named[:at.named], declarator{}
	if at.first == kwPrecision {
		p.precisions.unknown = true
	}
}

func (p *parser) doubt(name string) { p.addDoubt(name, doubt{p.scopes.Depth(), true}) }

func (p *parser) addDoubt(name string, d doubt) {
	if _, known := p.doubts[name]; known {
		return
	}
	if put(&p.doubts, name, d); d.depth > sema.GlobalDepth {
		p.localDoubts = append(p.localDoubts, name)
	}
}

// isInDoubt reports whether a skipped construct may have given name another meaning than sym, which may be nil.
func (p *parser) isInDoubt(name string, sym *sema.Symbol) bool {
	if p.doubts == nil {
		return false
	}
	d, doubted := p.doubts[name]
	return doubted && (sym == nil || d.hides && sym.Depth <= d.depth)
}

// forgetDoubts ends those of the innermost scope.
func (p *parser) forgetDoubts() {
	for n := len(p.localDoubts) - 1; n >= 0 && p.doubts[p.localDoubts[n]].depth == p.scopes.Depth(); n-- {
		delete(p.doubts, p.localDoubts[n])
		p.localDoubts = p.localDoubts[:n]
	}
}

// skip consumes a token. A name is put in doubt if it is unknown, or if a type stands before it.
func (p *parser) skip() {
	if p.tok.Kind == pp.Ident && p.lookup(p.tok.Text) == nil && p.env.Functions(p.tok.Text) == nil {
		p.doubt(p.tok.Text)
	}
	if (p.tok.Kind == kwType || p.tok.Kind == pp.Ident) && p.peek(1).Kind == pp.Ident {
		p.doubt(p.peek(1).Text)
	}
	p.next()
}

// skipBraces consumes "{ ... }". The names in a function's body concern nothing outside it.
func (p *parser) skipBraces(isBody bool) {
	for depth := 0; p.tok.Kind != pp.EOF; {
		switch p.tok.Kind {
		case pp.LBrace:
			depth++
		case pp.RBrace:
			depth--
		}
		if isBody {
			p.next()
		} else {
			p.skip()
		}
		if depth == 0 {
			return
		}
	}
}

func (p *parser) place(pos source.Pos) source.Position { return p.diags.Set.Position(pos) }

func (p *parser) onOneLine(a, b source.Pos) bool {
	return a != source.NoPos && p.diags.Set.Line(a) == p.diags.Set.Line(b)
}

func (p *parser) startsLine() bool { return !p.onOneLine(p.prev, p.tok.Pos) }

// atKeywordOfStatement reports whether the current token can only start a statement.
func (p *parser) atKeywordOfStatement() bool {
	return p.tok.Kind >= kwIf && p.tok.Kind <= kwPrecision && p.tok.Kind != kwElse
}

func (p *parser) atNamedType() bool { return p.atType() && p.peek(1).Kind == pp.Ident }

// skipStatement skips to the end of a statement, member or label, in which some initializer lists are open.
func (p *parser) skipStatement(kind resumption, at *checkpoint, lists int) {
	for previous := pp.EOF; p.tok.Kind != pp.EOF; {
		switch k := p.tok.Kind; {
		case k == pp.Semicolon, k == pp.Colon && kind == inLabel:
			if p.next(); p.parens > at.parens {
				p.unsureLine = p.prev
			}
			return
		case k == pp.RBrace && lists == 0 && p.tok.Pos != at.start:
			return
		case k == pp.RBrace:
			lists = max(lists-1, 0)
		case k == pp.LBrace && (lists > 0 || previous == pp.Assign):
			lists++
		case k == pp.LBrace:
			if p.skipBraces(false); p.tok.Kind != kwElse && p.startsLine() {
				return
			}
			continue
		case p.tok.Pos != at.start && p.startsLine() && (p.atKeywordOfStatement() || p.atNamedType()):
			p.unsureLine = p.tok.Pos
			return
		}
		previous = p.tok.Kind
		p.skip()
	}
}

// skipHeader skips to the statement that a condition or a for loop's header controls.
func (p *parser) skipHeader(at *checkpoint, hasSemicolons bool) {
	defer func() { p.unsureLine = p.prev }()
	for p.tok.Kind != pp.EOF && p.tok.Kind != pp.LBrace && p.tok.Kind != pp.RBrace && !p.atKeywordOfStatement() {
		k := p.tok.Kind
		if k == pp.Semicolon && (!hasSemicolons || !p.onOneLine(at.start, p.tok.Pos) && p.parens <= at.parens) {
			return
		}
		if p.skip(); k == pp.RParen && p.parens <= at.parens && (p.startsLine() || p.tok.Kind == pp.Ident) {
			return
		}
	}
}

// margin is the column in which global declarations start.
func (p *parser) margin() int { return max(p.place(p.firstGlobal).Column, 1) }

// skipGlobal skips to the next global declaration.
func (p *parser) skipGlobal(at *checkpoint, lists int) {
	margin := p.margin()
	atMargin := func() bool {
		return p.tok.Pos != at.start && p.startsLine() && p.place(p.tok.Pos).Column <= margin &&
			(p.atQualifier() || p.atType() || p.tok.Kind == kwPrecision || p.tok.Kind == pp.Ident && p.peek(1).Kind == pp.Ident)
	}
	// A declaration that is indented further than the first is the rest of a function that closed too early.
	isStray := p.place(at.start).Column > margin && !p.onOneLine(at.before, at.start) && p.firstGlobal != source.NoPos
	for previous := p.prevKind; p.tok.Kind != pp.EOF && !atMargin(); {
		k := p.tok.Kind
		if k == pp.LBrace && lists == 0 && !isStray {
			p.skipBraces(previous == pp.RParen)
		} else {
			p.skip()
		}
		ended := k == pp.Semicolon || k == pp.LBrace && previous == pp.RParen || k == pp.RBrace && p.prev == at.start
		isPeer := !p.startsLine() && p.onOneLine(at.start, p.tok.Pos) || p.place(p.tok.Pos).Column <= p.place(at.start).Column
		if ended && !isStray && isPeer && (p.atQualifier() || p.atType()) {
			p.unsureLine = p.prev
			return
		}
		previous = k
	}
}

// lacksClosingBrace reports whether a list of indented members, the first of them at first, has run into the margin.
func (p *parser) lacksClosingBrace(first source.Pos) bool {
	return p.scopes.AtGlobal() && p.tok.Pos != first && p.startsLine() && p.place(p.tok.Pos).Column <= p.margin() && p.place(first).Column > p.margin()
}

// supplySemicolon reports a semicolon that is missing at the end of a line, and goes on as if it were there.
func (p *parser) supplySemicolon(what string) bool {
	startsSomething := p.tok.Kind == pp.Ident || p.tok.Kind == pp.RBrace || p.tok.word != nil && p.tok.Kind != kwReserved
	if !startsSomething || !p.startsLine() && p.tok.Kind != pp.RBrace {
		return false
	}
	p.supply(pp.Semicolon, what)
	return true
}

// supply reports that what is missing, and puts a token of that kind before the current one.
func (p *parser) supply(kind pp.Kind, what string) {
	p.reportExpected(what)
	p.countSyntaxError()
	p.unsureLine = p.tok.Pos
	p.ahead, p.aheadAt = append([]token{p.tok}, p.ahead[p.aheadAt:]...), 0
	p.tok = token{Token: pp.Token{Kind: kind, Pos: p.prev}}
}

// mendFunctionEnd handles a function's header that is followed by neither a semicolon nor a body that it can have.
func (p *parser) mendFunctionEnd(start source.Pos) {
	indented := p.startsLine() && p.place(p.tok.Pos).Column > p.place(start).Column
	switch {
	case p.scopes.AtGlobal() && p.tok.Kind != pp.EOF && p.tok.Kind != pp.LBrace && (indented || p.tok.Kind == pp.RBrace):
		p.supply(pp.LBrace, "'{' or ';'")
	case p.tok.Kind == pp.LBrace && p.fn != nil && p.place(start).Column <= p.margin():
		p.errorf(p.tok.Pos, "a function cannot be defined inside another").Notef(p.fn.Pos, "'%s' may lack a closing brace", p.fn.Name)
		panic(syntaxError{toGlobal: true})
	default:
		p.want(pp.Semicolon)
	}
}
