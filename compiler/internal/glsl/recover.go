package glsl

// This file lets the parser go on after a syntax error.
//
// The error unwinds to the innermost statement, member, loop header or global
// declaration, whose remaining tokens are skipped. Whatever that construct may
// have declared is then in doubt, and its uses are invalid without a message.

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

func (p *parser) mark(at *checkpoint) {
	at.before, at.start, at.first = p.prev, p.tok.Pos, p.tok.Kind
	at.scope, at.nesting, at.parens = p.scopes.Depth(), p.nesting, p.parens
	at.flow, at.loops, at.switches = p.controlFlowDepth, p.loopDepth, p.switchDepth
	at.records, at.initializers = p.openRecords, p.initializers
	at.nodes, at.fields, at.named = len(p.pendingNodes), len(p.pendingFields), len(p.named)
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
	var at checkpoint
	p.mark(&at)
	done := false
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
	p.openRecords, p.initializers, p.expressionDepth, p.b.InConstant = at.records, at.initializers, 0, false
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
