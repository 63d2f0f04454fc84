package pp

import (
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// An expander is the stack of token lists that are read before the file.
type expander struct {
	frames  []frame
	spare   [][]Token
	nesting int // arguments being expanded
}

type frame struct {
	tokens []Token
	next   int
	macro  *macro     // nil for an argument, whose end cannot be read past
	pos    source.Pos // if set, tokens is the macro's own body, to be reported here
}

func (e *expander) buffer() []Token {
	n := len(e.spare)
	if n == 0 {
		return make([]Token, 0, 16)
	}
	b := e.spare[n-1]
	e.spare = e.spare[:n-1]
	return b
}

func (e *expander) release(b []Token) { e.spare = append(e.spare, b[:0]) }

// read returns the next token, without expanding it.
func (p *Preprocessor) read(t *Token) {
	for n := len(p.frames); n > 0; n-- {
		f := &p.frames[n-1]
		if f.next < len(f.tokens) {
			*t = f.tokens[f.next]
			f.next++
			if f.pos != source.NoPos {
				t.Pos = f.pos
			}
			return
		}
		if f.macro == nil {
			*t = Token{Kind: endOfArgument, Pos: t.Pos}
			return
		}
		p.pop()
	}
	p.scan(t)
}

func (p *Preprocessor) pop() {
	f := &p.frames[len(p.frames)-1]
	if f.macro != nil {
		f.macro.busy = false
		if f.pos == source.NoPos {
			p.release(f.tokens)
		}
	}
	p.frames = p.frames[:len(p.frames)-1]
}

// unread gives back the token that read just returned.
func (p *Preprocessor) unread(t Token) {
	switch n := len(p.frames); {
	case t.Kind == endOfArgument || t.Kind == newline:
		// Neither is ever passed, so it will be read again.
	case n > 0:
		p.frames[n-1].next--
	default:
		p.held, p.holding = t, true
	}
}

// expand reports whether the identifier t was a macro, whose expansion is now
// the next thing to read. __LINE__ and its kin replace t itself.
func (p *Preprocessor) expand(t *Token) bool {
	if t.flags&noExpand != 0 {
		return false
	}
	if isDynamic(t.Text) {
		p.replaceDynamic(t)
		return false
	}
	m := p.lookup(t.Text)
	if m == nil {
		return false
	}
	p.noteUse(m)
	switch {
	case m.busy:
		t.flags |= noExpand
		return false
	case m.takesArguments:
		return p.call(m, t)
	case !p.spend(len(m.body)+1, t.Pos):
		return true
	}
	pos := p.diags.Set.Expansion(t.Pos, t.Pos, m.pos)
	f := frame{tokens: m.body, macro: m, pos: pos}
	if m.joins {
		f = frame{tokens: p.substitute(m, nil, nil, pos), macro: m}
	}
	if m.counts {
		m.body = []Token{intToken(int(m.body[0].Value) + 1)}
	}
	m.busy = true
	p.frames = append(p.frames, f)
	return true
}

func (p *Preprocessor) replaceDynamic(t *Token) {
	pos, flags := t.Pos, t.flags
	switch here := p.diags.Set.Line(pos); t.Text {
	case "__LINE__":
		*t = intToken(here.Line)
	case "__VERSION__":
		*t = intToken(p.Version)
	default:
		if p.AsInC {
			*t = Token{Kind: StringLit, Text: here.File}
			break
		}
		number, _ := strconv.Atoi(here.Source)
		if *t = intToken(number); p.numbered {
			break
		}
		// As in glslang, it is spelt as the name and still has the number's value.
		if t.Text = `"` + here.File + `"`; !p.Strings && !p.enabled("GL_GOOGLE_cpp_style_line_directive") {
			p.diags.Errorf(pos, "__FILE__ needs the extension GL_GOOGLE_cpp_style_line_directive, or a #line with a source string number")
		}
	}
	t.Pos, t.flags = pos, flags
}

// arguments are the tokens of a macro call, without the commas between them.
type arguments struct {
	tokens []Token
	ends   []int
}

func (a *arguments) at(i uint64) []Token {
	if i == 0 {
		return a.tokens[:a.ends[0]]
	}
	return a.tokens[a.ends[i-1]:a.ends[i]]
}

// call expands a macro that takes arguments, if a parenthesis follows its name.
func (p *Preprocessor) call(m *macro, name *Token) bool {
	line := p.line
	t := *name
	if p.read(&t); t.Kind != LParen {
		p.unread(t)
		return false
	}
	var ends [8]int
	tokens, argumentEnds, ok := p.collect(m, &t, ends[:0])
	defer p.release(tokens)
	if !ok || !p.spend(len(tokens)+1, name.Pos) {
		return true
	}
	args := arguments{tokens, argumentEnds}

	// A call that spans lines is reported where it ends, as glslang does.
	at := name.Pos
	if p.line != line {
		at = t.Pos
	}
	pos := p.diags.Set.Expansion(at, name.Pos, m.pos)
	for i := 0; p.line != line && i < len(tokens); i++ {
		tokens[i].Pos = pos
	}
	var expandedEnds [8]int
	expanded := arguments{p.buffer(), expandedEnds[:0]}
	for i := range m.parameters {
		expanded.tokens = p.expandAll(expanded.tokens, args.at(uint64(i)))
		expanded.ends = append(expanded.ends, len(expanded.tokens))
	}
	expansion := p.substitute(m, &args, &expanded, pos)
	p.release(expanded.tokens)
	m.busy = true
	p.frames = append(p.frames, frame{tokens: expansion, macro: m})
	return true
}

// collect reads the arguments of a call, and leaves its closing parenthesis in t.
// There is an end for each parameter, even after an error in their number.
func (p *Preprocessor) collect(m *macro, t *Token, ends []int) ([]Token, []int, bool) {
	open, tokens := t.Pos, p.buffer()
	for depth := 0; depth >= 0; {
		p.read(t)
		switch t.Kind {
		case newline:
			p.diags.Errorf(open, "the call of macro '%s' has no closing parenthesis on this line", m.name)
			p.skipBrokenCall()
			return tokens, nil, false
		case EOF, endOfArgument:
			p.stop(open, "the call of macro '%s' has no closing parenthesis", m.name)
			return tokens, nil, false
		case hash:
			p.stop(t.Pos, "a directive cannot stand within the arguments of macro '%s'", m.name)
			return tokens, nil, false
		case LParen:
			depth++
		case RParen:
			depth--
		case LBrace, RBrace:
			depth = p.braceDepth(t.Kind, depth)
		}
		if depth < 0 || depth == 0 && t.Kind == Comma && (!m.variadic || len(ends) < len(m.parameters)-1) {
			ends = append(ends, len(tokens))
		} else {
			tokens = append(tokens, *t)
		}
	}
	given := len(ends)
	if given == 1 && len(tokens) == 0 {
		given = 0
	}
	if given != len(m.parameters) && (!m.variadic || given != len(m.parameters)-1) {
		p.diags.Errorf(open, "macro '%s' takes %d arguments, but got %d", m.name, len(m.parameters), given).
			Notef(m.pos, "it is defined here")
	}
	for len(ends) < len(m.parameters) {
		ends = append(ends, len(tokens))
	}
	return tokens, ends, true
}

// skipBrokenCall passes the next line, where the rest of the call most likely is.
func (p *Preprocessor) skipBrokenCall() {
	rest := strings.TrimPrefix(p.text[p.offset:], "\n")
	if line, _, _ := strings.Cut(rest, "\n"); !strings.Contains(line, "#") {
		p.offset = len(p.text) - len(rest) + len(line)
	}
}

// braceDepth lets braces keep an initializer list in one argument.
func (p *Preprocessor) braceDepth(brace Kind, depth int) int {
	switch {
	case !p.BracesGroupArguments:
		return depth
	case brace == LBrace:
		return depth + 1
	}
	return max(depth-1, 0)
}

// expandAll appends the full expansion of tokens to out.
func (p *Preprocessor) expandAll(out, tokens []Token) []Token {
	if len(tokens) == 0 {
		return out
	}
	if p.nesting == MaxNesting {
		p.stop(tokens[0].Pos, "macro calls are nested too deeply: the limit is %d", MaxNesting)
		return out
	}
	p.nesting++
	base := len(p.frames)
	p.frames = append(p.frames, frame{tokens: tokens})
	var t Token
	var space tokenFlags // of the macro names that t replaces
	for p.read(&t); t.Kind != endOfArgument && !p.stopped; p.read(&t) {
		t.flags |= space
		if space = t.flags & afterSpace; t.Kind != Ident || !p.macros.mayHold(t.Text) || !p.expand(&t) {
			t.flags |= forwarded
			out, space = append(out, t), 0
		}
	}
	for len(p.frames) > base {
		p.pop()
	}
	p.nesting--
	return out
}
