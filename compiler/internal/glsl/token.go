package glsl

// This file hands the parser its tokens, with keywords told from identifiers.
//
// Reading a token obeys the directives before it. So a construct is checked
// before its last token is consumed, or a following #extension would apply to it.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

type tokenState struct {
	tok struct { // of the current token, not yet consumed, what is asked all the time
		Kind pp.Kind
		Pos  source.Pos
	}
	prev source.Pos // of the last token consumed

	tokens  []pp.Token // the Value of a keyword is the number of its word
	current int
	ready   int // the tokens from here on are yet to be classified

	source       *pp.Preprocessor
	samplerWords []keyword // numbered after keywordEntries
}

// token returns the current token. Like that of peek, it holds until another is asked for.
func (p *parser) token() *pp.Token { return &p.tokens[p.current] }

func (p *parser) text() string { return p.tokens[p.current].Text }

func (p *parser) atKeyword() bool { return p.tok.Kind >= pp.NumKinds }

// word returns the keyword that the current token is.
func (p *parser) word() keyword {
	number := int(p.token().Value)
	if number < len(keywordEntries) {
		return keywordEntries[number].keyword()
	}
	return p.samplerWords[number-len(keywordEntries)]
}

// qualifier returns what the current token, a kwQualifier, says.
func (p *parser) qualifier() *qualifierWord {
	return &qualifierWords[keywordEntries[p.token().Value].row]
}

// namedType returns the type of the current token, a kwType.
func (p *parser) namedType() *types.Type {
	if number := p.token().Value; number < uint64(len(keywordEntries)) && keywordEntries[number].table == inNumericTypes {
		return keywordEntries[number].numericType()
	}
	return p.word().typ
}

var parenSteps = [256]int8{pp.LParen: 1, pp.RParen: -1, pp.LBracket: 1, pp.RBracket: -1}

// next consumes the current token and returns its position.
func (p *parser) next() source.Pos {
	p.prev, p.prevKind = p.tok.Pos, p.tok.Kind
	p.parens += int(parenSteps[p.tok.Kind])
	if p.current++; p.current >= p.ready {
		p.read()
	}
	t := p.token()
	p.tok.Kind, p.tok.Pos = t.Kind, t.Pos
	return p.prev
}

// peek returns the token that lies n after the current one, for n from 1.
func (p *parser) peek(n int) *pp.Token {
	for p.current+n >= p.ready {
		p.read()
	}
	return &p.tokens[p.current+n]
}

// insert makes up a token of that kind before the current one.
func (p *parser) insert(kind pp.Kind) {
	p.tok.Kind, p.tok.Pos = kind, p.prev
	p.tokens = slices.Insert(p.tokens, p.current, pp.Token{Kind: kind, Pos: p.prev})
	p.ready++
}

// read makes at least one more token ready. It stops before any later one
// that it would report, so that the messages keep the order of the source.
func (p *parser) read() {
	if p.ready == len(p.tokens) {
		if 2*p.current >= p.ready {
			p.tokens = p.tokens[:copy(p.tokens, p.tokens[p.current:])]
			p.current, p.ready = 0, len(p.tokens)
		}
		p.tokens = p.source.AppendNext(p.tokens)
	}
	tokens := p.tokens[p.ready:]
	for i := range tokens {
		t := &tokens[i]
		if t.Kind == pp.Ident {
			number := keywordNumber(t.Text, t.Key())
			if number < 0 && !mayBeSampler(t.Text) {
				continue
			}
			if e := &keywordEntries[max(number, 0)]; number >= 0 && p.atLeast(int(e.es), int(e.desktop)) {
				t.Kind, t.Value = e.kind, uint64(number)
				continue
			}
		} else if t.Suffix == pp.NoSuffix {
			continue
		}
		if !p.classify(t, i == 0) {
			p.ready += i
			return
		}
	}
	p.ready += len(tokens)
}

// classify checks a literal's suffix, or makes a name a keyword if it is one in this
// version. It returns false, and does nothing, if it would have to report without leave.
func (p *parser) classify(t *pp.Token, mayReport bool) bool {
	if t.Kind != pp.Ident {
		suffix := &suffixGates[t.Suffix]
		if mayReport {
			p.require(t.Pos, suffix.what, *suffix.gate)
		}
		return mayReport || p.atLeast(suffix.gate.es, suffix.gate.desktop)
	}
	var word keyword
	number := keywordNumber(t.Text, t.Key())
	if number >= 0 {
		word = keywordEntries[number].keyword()
	} else if sampler, ok := samplerKeyword(t.Text); ok {
		word = sampler
	} else {
		return true
	}
	switch {
	case p.isKeyword(word):
	case !p.allows(*word.reserved), p.isReleased(t.Text):
		return true
	case !mayReport:
		return false
	case word.kind == kwReserved:
		p.errorf(t.Pos, "%s is a reserved word", *t)
	default:
		p.errorf(t.Pos, "%s is a reserved word here: it %s", *t, p.describeGate(*word.gate))
	}
	if number < 0 {
		number, p.samplerWords = len(keywordEntries)+len(p.samplerWords), append(p.samplerWords, word)
	}
	t.Kind, t.Value = word.kind, uint64(number)
	return true
}
