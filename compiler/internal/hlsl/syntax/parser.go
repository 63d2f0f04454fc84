package syntax

import (
	"iter"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A Config is what a Parser reads.
type Config struct {
	Source *pp.Preprocessor
	Diags  *source.Diagnostics
	// Pack is where the handler of the source keeps what #pragma pack_matrix last said.
	Pack *Keywords
	// BuiltIn classes the names that the language declares, such as float3 and vk::BufferPointer.
	BuiltIn func(name string) Class
	// Strict keeps the reserved words of HLSL from being names.
	Strict bool
}

// A Parser parses one file after another. The zero value is ready.
type Parser struct {
	state
	memory
}

type state struct {
	config Config
	at     int // of tok in window
	tok    *token
	last   source.Pos // of the token before it
	depth  int
	work   int
	progress
	recovery

	inAngles bool   // a '>' ends the expression
	inHeader bool   // of a for loop
	lastWord string // the last name of this statement or declaration

	scope, global *scope
	templateScope *scope // that of the parameters of the template being declared
	searches      int
}

// A memory holds the tree. The next file takes it over, which spares the garbage collector.
type memory struct {
	window          []token  // for looking ahead
	declared        []string // by the declaration under way, outside functions
	globalNames     map[string]entry
	memberTemplates map[string]bool

	scopes         ast.Slab[scope]
	names          ast.Slab[Name]
	types          ast.Slab[Type]
	structs        ast.Slab[Struct]
	funcs          ast.Slab[Func]
	attributes     ast.Slab[Attribute]
	trailers       ast.Slab[Trailer]
	dimensions     ast.Slab[Dimension]
	exprs          pool[Expr]
	stmts          pool[Stmt]
	decls          pool[Decl]
	declaratorPool pool[Declarator]
}

// A pool hands out nodes, and lists of them.
type pool[T any] struct {
	nodes ast.Slab[T]
	lists ast.Slab[*T]
}

func (p *pool[T]) reset() {
	p.nodes.Reset()
	p.lists.Reset()
}

func (p *pool[T]) append(list []*T, node *T) []*T { return extend(&p.lists, list, node) }

func extend[T any](slab *ast.Slab[T], list []T, value T) []T {
	if len(list) == cap(list) {
		list = append(slab.Make(2 * (len(list) + 1))[:0], list...)
	}
	return append(list, value)
}

// Reset takes back the memory of the last tree, and reports whether p is small enough to be worth keeping.
func (p *Parser) Reset() bool {
	const large = 2048
	small := max(cap(p.window), len(p.globalNames)) <= large
	p.state, p.window, p.declared = state{}, p.window[:0], p.declared[:0]
	clear(p.globalNames)
	clear(p.memberTemplates)
	for _, reset := range [...]func(){
		p.scopes.Reset, p.names.Reset, p.types.Reset, p.structs.Reset, p.funcs.Reset, p.attributes.Reset, p.trailers.Reset,
		p.dimensions.Reset, p.exprs.reset, p.stmts.reset, p.decls.reset, p.declaratorPool.reset,
	} {
		reset()
	}
	return small
}

// File yields the declarations of a file as it parses them. One with a syntax error is left out,
// but a function keeps the statements before its first.
func (p *Parser) File(config Config) iter.Seq[*Decl] {
	return func(yield func(*Decl) bool) {
		if p.globalNames == nil {
			p.globalNames, p.memberTemplates = map[string]entry{}, map[string]bool{}
		}
		p.config = config
		p.push()
		p.global, p.scope.names, p.tok = p.scope, p.globalNames, p.peek(0)
		for d := p.nextDecl(); d != nil && yield(d); {
			d = p.nextDecl()
		}
	}
}

func (p *Parser) nextDecl() (d *Decl) {
	if len(p.pending) > 0 {
		p.try(func() { p.skipToStrayBrace() })
	}
	p.flush()
	earlier := 0
	p.items(atGlobal, func() bool {
		if earlier = len(p.pending); p.is(pp.EOF) {
			return false
		}
		d = p.member(atGlobal)
		return d == nil
	})
	if d == nil {
		earlier = len(p.pending)
	}
	own := p.pending[earlier:]
	p.pending = p.pending[:earlier]
	p.flush()
	p.pending = own
	return d
}

// A token also knows which #pragma pack_matrix it stands under.
type token struct {
	pp.Token
	pack Keywords
}

// peek returns the token n places after the current one.
func (p *Parser) peek(n int) *token {
	if p.at+n >= len(p.window) {
		p.fill(p.at + n)
	}
	return &p.window[p.at+n]
}

// fill reads tokens up to an index of the window.
func (p *Parser) fill(last int) {
	for i := len(p.window); i <= last; i++ {
		p.window = slices.Grow(p.window, 1)[:i+1]
		t := &p.window[i]
		p.config.Source.Scan(&t.Token)
		t.pack = *p.config.Pack
	}
	p.tok = &p.window[p.at]
}

// next consumes the current token and returns its position.
func (p *Parser) next() source.Pos {
	const enough = 64 // consumed tokens, to be worth moving the rest
	pos := p.tok.Pos
	p.last = pos
	switch p.tokens++; p.tok.Kind {
	case pp.LBrace:
		p.braces++
	case pp.RBrace:
		p.braces--
	case pp.LParen:
		p.parens++
	case pp.RParen:
		p.parens--
	}
	if p.at++; p.at >= enough && 2*p.at >= len(p.window) {
		p.window, p.at = append(p.window[:0], p.window[p.at:]...), 0
	}
	p.tok = p.peek(0)
	return pos
}

func (p *Parser) is(kind pp.Kind) bool { return p.tok.Kind == kind }

func (p *Parser) isWord(word string) bool { return p.tok.Kind == pp.Ident && p.tok.Text == word }

// isKeyword is isWord for a word that a shader may also declare as a name.
func (p *Parser) isKeyword(word string) bool { return p.isWord(word) && p.lookup(word).class == 0 }

func (p *Parser) accept(kind pp.Kind) bool {
	found := p.is(kind)
	if found {
		p.next()
	}
	return found
}

func (p *Parser) acceptWord(word string) bool {
	found := p.isWord(word)
	if found {
		p.next()
	}
	return found
}

func (p *Parser) expect(kind pp.Kind) source.Pos {
	if !p.is(kind) {
		p.expected("'" + kind.String() + "'")
	}
	return p.next()
}

// closeAngle consumes a '>', which may be the first half of a '>>' or '>='.
func (p *Parser) closeAngle() {
	switch p.tok.Kind {
	case pp.Shr:
		p.tok.Kind = pp.Greater
	case pp.GreaterEq:
		p.tok.Kind = pp.Assign
	default:
		p.expect(pp.Greater)
	}
}

// identifier consumes a word that is not reserved.
func (p *Parser) identifier() (string, source.Pos) {
	word := p.tok.Text
	if !p.is(pp.Ident) || isReserved(word) {
		p.expected("a name")
	}
	p.lastWord = word
	return word, p.next()
}

// skip consumes an opening token and everything up to the one that closes it.
func (p *Parser) skip(opening, closing pp.Kind) source.Pos {
	pos := p.expect(opening)
	for open := 1; open > 0; p.next() {
		switch p.tok.Kind {
		case opening:
			open++
		case closing:
			open--
		case pp.EOF:
			p.expected("'" + closing.String() + "'")
		}
	}
	return pos
}

// The limits on runaway input.
const (
	maxDepth      = 8192    // of the tree, where an operator in a chain costs 1
	statementCost = 8       // a nested statement this much
	nestingCost   = 32      // and any other nested construct this much
	maxWork       = 1 << 24 // tokens looked over and scopes searched
	maxNodes      = 1 << 21
)

// deepen accounts for deeper nesting, and returns the depth to restore.
func (p *Parser) deepen(cost int) int {
	outer := p.depth
	if p.depth += cost; p.depth > maxDepth {
		p.stopf(p.tok.Pos, "the code is nested too deeply: the limit is %d levels of expressions, %d of statements, or %d operators",
			maxDepth/nestingCost, maxDepth/statementCost, maxDepth)
	}
	return outer
}

func (p *Parser) restore(depth int) { p.depth = depth }

func (p *Parser) spend() { p.charge(1) }

func (p *Parser) countNode() { p.charge(maxWork / maxNodes) }

func (p *Parser) charge(work int) {
	if p.work += work; p.work > maxWork {
		p.stopf(p.tok.Pos, "the shader is too large: the limit is %d operations and operands in all", maxNodes)
	}
}
