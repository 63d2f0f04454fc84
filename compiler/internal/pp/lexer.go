package pp

import (
	"strings"
	"unicode/utf8"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A lexer is the state of reading one file.
type lexer struct {
	file   *source.File
	text   string // the file's text without its line continuations
	offset int

	splices []int32 // the offsets in text at which a continuation was removed
	passed  int     // how many of them lie behind
	line    int     // changes whenever a line end is passed

	atLineStart bool
	inDirective bool // line ends are tokens
	skipping    bool // in a group whose condition is false
	rawStrings  bool // a backslash in a string is itself, as in a file name

	numbered bool // a #line gave a source string number, in place of the name

	held    Token // a token that was read too early
	holding bool
}

const continuation = "\\\n"

func newLexer(file *source.File) lexer {
	l := lexer{file: file, text: file.Text, atLineStart: true}
	n := strings.Count(l.text, continuation)
	if n == 0 {
		return l
	}
	l.splices = make([]int32, 0, n+1)
	var b strings.Builder
	b.Grow(len(l.text))
	for part := range strings.SplitSeq(l.text, continuation) {
		b.WriteString(part)
		l.splices = append(l.splices, int32(b.Len()))
	}
	l.text, l.splices = b.String(), l.splices[:n]
	return l
}

// pos returns the position of an offset, which must not lie before one already asked for.
func (p *Preprocessor) pos(offset int) source.Pos {
	if p.passed < len(p.splices) {
		p.passSplices(offset)
	}
	return p.file.Pos(offset + p.passed*len(continuation))
}

func (p *Preprocessor) passSplices(offset int) {
	for p.splicedBy(offset) {
		if !p.continuesLines() && p.printer == nil {
			p.diags.Errorf(p.nextSplice(), "a line continuation needs version 420, ESSL 300 or the extension GL_ARB_shading_language_420pack")
		}
		p.passed++
		p.line++
	}
}

// splicedBy reports whether the next continuation lies at or before offset.
func (l *lexer) splicedBy(offset int) bool {
	return l.passed < len(l.splices) && int(l.splices[l.passed]) <= offset
}

func (l *lexer) nextSplice() source.Pos {
	return l.file.Pos(int(l.splices[l.passed]) + l.passed*len(continuation))
}

func (p *Preprocessor) continuesLines() bool {
	return p.Splices || p.handler.Enabled("GL_ARB_shading_language_420pack")
}

// Classes of characters.
const (
	isLetter = 1 << iota
	isDigit
	isHexDigit
)

func classOf(c byte) uint8 { return classes[c] }

var classes = [256]uint8{
	'0': 6, 6, 6, 6, 6, 6, 6, 6, 6, 6,
	'A': 5, 5, 5, 5, 5, 5, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
	'a': 5, 5, 5, 5, 5, 5, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
	'_': 1,
}

// span returns the end of the run of characters of a class that starts at i.
func span(s string, i int, class uint8) int {
	for i < len(s) && classes[s[i]]&class != 0 {
		i++
	}
	return i
}

// at returns s[i], or 0 past the end.
func at(s string, i int) byte {
	if i < len(s) {
		return s[i]
	}
	return 0
}

// scan reads the next token of the file.
func (p *Preprocessor) scan(t *Token) {
	if p.holding {
		*t, p.holding = p.held, false
		return
	}
	var flags tokenFlags
	s, start := p.text, p.offset
	if at(s, start) == ' ' {
		flags, start = afterSpace, start+1
	}
	if c := at(s, start); p.atLineStart || c <= ' ' || c == '/' { // most tokens follow another at once, or after one space
		flags = p.skipSpace()
		s, start = p.text, p.offset
	}
	p.offset = start
	t.Pos, t.Value, t.Suffix, t.flags = p.pos(start), 0, NoSuffix, flags
	if start == len(s) || s[start] == '\n' {
		if t.Kind, t.Text = EOF, ""; p.inDirective {
			t.Kind = newline
		}
		return
	}
	p.atLineStart = false
	if !p.skipping && p.spent < MaxTokens { // as count does, without a call for each token
		p.spent++
	} else if !p.skipping && !p.count(1, t.Pos) {
		p.scan(t)
		return
	}

	var end int
	switch c := s[start]; {
	case classOf(c)&isLetter != 0:
		t.Kind, end = Ident, nameEnd(s, start)
	case classOf(c)&isDigit != 0, c == '.' && classOf(at(s, start+1))&isDigit != 0:
		end = start + p.number(t, s[start:])
	case c == '"':
		p.offset += p.quoted(t, s[start:])
		return
	case c == '\'' && p.CharacterLiterals:
		end = start + p.character(t, s[start:])
	case c == 0:
		p.stop(t.Pos, "the file holds a zero byte: save it as UTF-8, or as UTF-16 with a byte order mark")
		p.offset = len(s)
		p.scan(t)
		return
	default:
		t.Kind, end = punctuator(s, start)
	}
	t.Text, p.offset = s[start:end], end
	if end-start > MaxTokenLength {
		p.tooLong(t)
	}
}

// count is spend for what the file holds. At the limit it passes the rest of the
// file, so that even a directive's line ends there.
func (p *Preprocessor) count(n int, pos source.Pos) bool {
	if p.spent+n <= MaxTokens {
		p.spent += n
		return true
	}
	p.offset = len(p.text)
	return p.spend(n, pos)
}

func (p *Preprocessor) tooLong(t *Token) {
	p.lexError(t, "this token is too long: the limit is %d characters", MaxTokenLength)
	t.Text = t.Text[:MaxTokenLength]
}

// lexError reports a malformed token, unless it is being skipped.
func (p *Preprocessor) lexError(t *Token, format string, args ...any) {
	if !p.skipping {
		p.diags.Errorf(t.Pos, format, args...)
	}
}

// skipSpace passes white space and comments, and returns the next token's flags.
// Within a directive it stays before the line end.
func (p *Preprocessor) skipSpace() tokenFlags {
	s, i := p.text, p.offset
scan:
	for i < len(s) {
		switch c := s[i]; {
		case c == ' ' || c == '\t':
			i++
		case c == '\n' && !p.inDirective:
			p.atLineStart = true
			p.line++
			i++
		case c == '/' && at(s, i+1) == '/':
			i = p.lineComment(i)
			s = p.text
		case c == '/' && at(s, i+1) == '*':
			i = p.blockComment(i)
		default:
			break scan
		}
	}
	var flags tokenFlags
	if i != p.offset {
		flags = afterSpace
	}
	if p.atLineStart {
		flags |= startsLine
	}
	p.offset = i
	return flags
}

func (p *Preprocessor) lineComment(start int) (end int) {
	pos := p.pos(start)
	end = len(p.text)
	if n := strings.IndexByte(p.text[start:], '\n'); n >= 0 {
		end = start + n
	}
	if p.splicedBy(end) && !p.continuesLines() {
		p.diags.Warnf(p.nextSplice(), "this version does not continue a comment after a backslash")
		end = int(p.splices[p.passed])
		p.comment(pos, start, end)
		p.atLineStart = true
		return end
	}
	if p.splicedBy(end) && !p.SplicedComments {
		p.diags.Warnf(p.nextSplice(), "the backslash makes the next line part of this comment")
	}
	p.comment(pos, start, end)
	return end
}

func (p *Preprocessor) blockComment(start int) (end int) {
	pos := p.pos(start)
	n := strings.Index(p.text[start+2:], "*/")
	if n < 0 {
		p.comment(pos, start, len(p.text))
		p.diags.Errorf(p.pos(len(p.text)), "the file ends inside a comment").Notef(pos, "the comment opens here")
		p.stopped = true
		return len(p.text)
	}
	end = start + n + len("/**/")
	if strings.Contains(p.text[start:end], "\n") {
		p.line++
	}
	p.comment(pos, start, end)
	return end
}

// A recorded line of comment takes the memory of this many tokens.
const commentCost = 2

// comment passes a comment, in which any version allows a backslash.
func (p *Preprocessor) comment(pos source.Pos, start, end int) {
	for p.splicedBy(end) {
		p.passed++
		p.line++
	}
	if record := p.in.Record; record != nil && !p.skipping {
		if text := p.text[start:end]; p.spend(commentCost*(1+strings.Count(text, "\n")), pos) {
			record.Comments = append(record.Comments, Comment{pos, text})
		}
	}
}

// operators gives, for the first character of a punctuator, its kind alone,
// before '=', doubled, and doubled before '='.
var operators = [utf8.RuneSelf]struct{ alone, equals, doubled, doubledEquals Kind }{
	'(': {alone: LParen}, ')': {alone: RParen}, '[': {alone: LBracket}, ']': {alone: RBracket},
	'{': {alone: LBrace}, '}': {alone: RBrace}, ',': {alone: Comma}, ';': {alone: Semicolon},
	'.': {alone: Dot}, '?': {alone: Question}, '~': {alone: Tilde}, '\'': {alone: apostrophe},
	':': {alone: Colon, doubled: ColonColon},
	'#': {alone: hash, doubled: hashHash},
	'=': {alone: Assign, equals: Eq},
	'!': {alone: Bang, equals: NotEq},
	'*': {alone: Star, equals: MulAssign},
	'/': {alone: Slash, equals: DivAssign},
	'%': {alone: Percent, equals: ModAssign},
	'+': {alone: Plus, equals: AddAssign, doubled: Inc},
	'-': {alone: Minus, equals: SubAssign, doubled: Dec},
	'&': {alone: Amp, equals: AndAssign, doubled: AndAnd},
	'|': {alone: Pipe, equals: OrAssign, doubled: OrOr},
	'^': {alone: Caret, equals: XorAssign, doubled: XorXor},
	'<': {Less, LessEq, Shl, ShlAssign},
	'>': {Greater, GreaterEq, Shr, ShrAssign},
}

func punctuator(s string, i int) (kind Kind, end int) {
	c, next := s[i], at(s, i+1)
	if c >= utf8.RuneSelf || operators[c].alone == EOF {
		_, size := utf8.DecodeRuneInString(s[i:])
		return Illegal, i + size
	}
	switch op := &operators[c]; {
	case next == '=' && op.equals != EOF:
		return op.equals, i + 2
	case next != c:
	case op.doubledEquals != EOF && at(s, i+2) == '=':
		return op.doubledEquals, i + 3
	case op.doubled != EOF:
		return op.doubled, i + 2
	case c == '.' && at(s, i+2) == '.':
		return Ellipsis, i + 3
	}
	return operators[c].alone, i + 1
}
