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
	room := tokens[n : n+longestRun]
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
func (p *Preprocessor) plainRun(room []Token) (count int) {
	if len(p.frames) > 0 || p.holding || p.Stopped() || p.spent > MaxTokens-len(room) {
		return 0
	}
	s := p.text
	if p.passed < len(p.splices) {
		s = s[:p.splices[p.passed]]
	}
	end, base := uint(p.offset), p.file.Pos(p.passed*len(continuation))
run:
	for ; count < len(room); count++ {
		start := end
		if start < uint(len(s)) { // one space is so common that a branch on it would be a guess
			start += uint(blanks[s[start]])
		}
		for start < uint(len(s)) && blanks[s[start]] != 0 {
			start++
		}
		if start >= uint(len(s)) {
			break
		}
		rest, t := s[start:], &room[count]
		var kind Kind
		var value uint64
		length := 1
		t.Suffix = NoSuffix
		switch c := rest[0]; {
		case lone[c] != EOF:
			kind = lone[c]
		case len(rest) <= source.KeyBytes:
			break run
		case classOf(c)&isLetter != 0:
			kind, value = Ident, uint64(c)|source.Word(rest[1:])<<8 // Go would not merge the other loads with that of c
			if length = nameBytes(value); length < source.KeyBytes {
				value &= 1<<(8*length&63) - 1
			} else if classOf(rest[source.KeyBytes]) != 0 {
				if length, value = longName(rest); length == 0 {
					break run
				}
			}
			if p.macros.mayHoldLike(c, length) {
				break run
			}
		case classOf(c)&isDigit != 0:
			if length = plainNumber(t, rest); length == 0 {
				break run
			}
			kind, value = t.Kind, t.Value
		case c == '.' && classOf(rest[1])&isLetter != 0:
			kind = Dot
		case c == '.', c == '/' && (rest[1] == '/' || rest[1] == '*'):
			break run
		default:
			if kind, length = punctuator(rest, 0); kind == Illegal || kind >= hash {
				break run
			}
		}
		t.Text, t.Value, t.Pos, t.Kind, t.flags = rest[:length], value, base+source.Pos(start), kind, 0
		end = start + uint(length)
	}
	if count > 0 {
		p.offset, p.atLineStart = int(end), false
		p.spent += count
	}
	return count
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

// longName returns the length and the key of the name that starts s. The length is 0 if it is not plain.
func longName(s string) (length int, key uint64) {
	for length = source.KeyBytes; length+source.KeyBytes <= min(len(s), MaxTokenLength); {
		n := nameBytes(source.Word(s[length:]))
		if length += n; n < source.KeyBytes {
			return length, uint64(source.KeyOf(s[:length]))
		}
	}
	return 0, 0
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
