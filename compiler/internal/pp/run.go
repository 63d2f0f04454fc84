package pp

// This file reads runs of plain tokens: those that no macro, directive, comment
// or error is part of. Reading them early has no effect that a parser could
// notice, so one tight loop takes many at a time. All else is left to Scan.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

const longestRun = 64

// AppendNext appends what one or more calls of Next would return, with a
// [Token.Key] for each name. Only the first can have reported or obeyed anything.
func (p *Preprocessor) AppendNext(tokens []Token) []Token {
	n := len(tokens)
	tokens = slices.Grow(tokens, longestRun)
	room := (*[longestRun]Token)(tokens[n : n+longestRun])
	if count := p.plainRun(room); count > 0 {
		return tokens[:n+count]
	}
	t := &room[0]
	if p.Scan(t); t.Kind == Ident {
		t.Value = uint64(source.KeyOf(t.Text))
	}
	return tokens[:n+1]
}

// plainRun fills the start of room, and returns the number of tokens.
func (p *Preprocessor) plainRun(room *[longestRun]Token) (count int) {
	if len(p.frames) > 0 || p.holding || p.Stopped() || p.spent > MaxTokens-len(room) {
		return 0
	}
	s := p.text
	if p.passed < len(p.splices) {
		s = s[:p.splices[p.passed]]
	}
	end, base := uint(p.offset), p.file.Pos(p.passed*len(continuation))
	for ; count < len(room) && end < uint(len(s)); count++ {
		start := end + uint(blanks[s[end]]) // one space is so common that a branch on it would be a guess
		for start < uint(len(s)) && blanks[s[start]] != 0 {
			start++
		}
		if start >= uint(len(s)) {
			break
		}
		t := &room[count%len(room)]
		t.Pos, t.Value, t.Suffix, t.flags = base+source.Pos(start), 0, NoSuffix, 0
		if t.Kind = lone[s[start]]; t.Kind != EOF {
			t.Text, end = kindNames[t.Kind], start+1
			continue
		}
		length := p.plainToken(t, s[start:])
		if length == 0 {
			break
		}
		end = start + uint(length)
	}
	if count > 0 {
		p.offset, p.atLineStart = int(end), false
		p.spent += count
	}
	return count
}

// plainToken reads the token that starts s and returns its length, or 0 if it is not plain.
func (p *Preprocessor) plainToken(t *Token, s string) (length int) {
	if len(s) <= source.KeyBytes {
		return 0
	}
	word := source.Word(s)
	switch c, next := byte(word), byte(word>>8); {
	case classOf(c)&isLetter != 0:
		if length = nameBytes(word); length < source.KeyBytes {
			word &= 1<<(8*length&63) - 1
		} else if classOf(s[source.KeyBytes]) != 0 {
			if length = nameEnd(s, length); length > MaxTokenLength || length == len(s) {
				return 0
			}
			word = uint64(source.KeyOf(s[:length]))
		}
		if t.Kind, t.Value = Ident, word; p.macros.mayHoldLike(c, length) {
			return 0
		}
	case classOf(c)&isDigit != 0:
		length = plainNumber(t, s)
	case c == '.' && classOf(next)&isLetter != 0:
		t.Kind, length = Dot, 1
	case c == '.', c == '/' && (next == '/' || next == '*'):
		return 0
	default:
		if t.Kind, length = punctuator(s, 0); t.Kind == Illegal || t.Kind >= hash {
			return 0
		}
	}
	t.Text = s[:length]
	return length
}

var blanks = [256]uint8{' ': 1, '\t': 1, '\n': 1}

// lone holds the punctuators that are no part of a longer token.
var lone = [256]Kind{'(': LParen, ')': RParen, '[': LBracket, ']': RBracket, '{': LBrace, '}': RBrace, ',': Comma, ';': Semicolon}

// nameBytes returns how many of a word's bytes, from the lowest on, may stand in a name.
// It tests all eight at once: a sum carries into a byte's high bit if the byte is at least some value.
func nameBytes(word uint64) int {
	const each, high = 0x0101010101010101, 0x8080808080808080
	ascii := word &^ high
	small := ascii | 0x20*each
	letters := (small + (0x80-'a')*each) &^ (small + (0x7f-'z')*each)
	digits := (ascii + (0x80-'0')*each) &^ (ascii + (0x7f-'9')*each)
	notUnderscores := (ascii ^ '_'*each) + 0x7f*each
	return bits.TrailingZeros64((notUnderscores&^(letters|digits)|word)&high) / 8
}

// nameEnd returns the end of the name that goes on at i.
func nameEnd(s string, i int) int {
	for ; i+source.KeyBytes <= len(s); i += source.KeyBytes {
		if n := nameBytes(source.Word(s[i:])); n < source.KeyBytes {
			return i + n
		}
	}
	return span(s, i, isLetter|isDigit)
}

// plainNumber reads a short decimal such as 12, 3u, 0.5 or 1.0f. It returns its length, or 0 for any other number.
func plainNumber(t *Token, s string) int {
	const mostDigits = 9 // which fit in 32 bits
	var digits uint64
	end, point := 0, 0
	for ; end < len(s) && end <= mostDigits; end++ {
		if digit := s[end] - '0'; digit <= 9 {
			digits = digits*10 + uint64(digit)
		} else if s[end] == '.' && point == 0 {
			point = end + 1
		} else {
			break
		}
	}
	if end > mostDigits || end == point || end+1 >= len(s) || point == 0 && end > 1 && s[0] == '0' {
		return 0
	}
	letter, suffix := byte('u'), SuffixU
	if t.Kind, t.Value = IntLit, digits; point != 0 { // both numbers are exact, so their quotient is rounded as the literal is
		letter, suffix = 'f', SuffixF
		t.Kind, t.Value = FloatLit, math.Float64bits(float64(int64(digits))/math.Pow10(end-point))
	}
	if s[end] == letter {
		t.Suffix = suffix
		end++
	}
	if classOf(s[end]) != 0 || s[end] == '.' {
		return 0
	}
	return end
}
