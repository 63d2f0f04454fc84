package pp

import (
	"math"
	"strconv"
	"strings"
)

// lower folds a letter to lower case.
func lower(c byte) byte { return c | 0x20 }

// number scans the numeric literal at the start of s and returns its length.
func (p *Preprocessor) number(t *Token, s string) int {
	if s[0] == '0' && lower(at(s, 1)) == 'x' {
		end := span(s, 2, isHexDigit)
		if end == 2 {
			p.lexError(t, "a hexadecimal literal needs a digit after 0x")
			t.Kind = IntLit
			return end
		}
		return end + p.integer(t, s[2:end], 16, s[end:])
	}
	if p.LooseNumbers && s[0] == '0' && lower(at(s, 1)) == 'b' {
		end := span(s, 2, isDigit)
		return end + p.integer(t, s[2:end], 2, s[end:])
	}
	end := span(s, 0, isDigit)
	if end == 1 && classOf(at(s, 1)) == 0 && at(s, 1) != '.' { // most are one digit
		t.Kind, t.Value = IntLit, uint64(s[0]-'0')
		return end
	}
	swizzled := p.LooseNumbers && strings.IndexByte("xyzwrgba", at(s, end+1)) >= 0 // as in 0.xxx
	if c := at(s, end); c == '.' && !swizzled || lower(c) == 'e' || lower(c) == 'f' || lower(c) == 'h' {
		return p.float(t, s, end)
	}
	if s[0] == '0' {
		return end + p.integer(t, s[:end], 8, s[end:])
	}
	return end + p.integer(t, s[:end], 10, s[end:])
}

// integer sets the value of t, and returns the length of the suffix that starts rest.
func (p *Preprocessor) integer(t *Token, digits string, base int, rest string) (n int) {
	t.Kind = IntLit
	unsigned := lower(at(rest, 0)) == 'u'
	if unsigned {
		t.Suffix, n = SuffixU, 1
	}
	bits := 32
	if p.LooseNumbers { // the parser picks a type that holds the value
		bits = 64
		if long := len(rest[n:]) - len(strings.TrimLeft(rest[n:], "lL")); long == 1 || long == 2 {
			if n += long; !unsigned && lower(at(rest, n)) == 'u' {
				unsigned, n = true, n+1
			}
			if t.Suffix = SuffixL; unsigned {
				t.Suffix = SuffixUL
			}
		}
	}
	switch c := lower(at(rest, n)); {
	case p.LooseNumbers:
	case c == 'l' && unsigned:
		t.Suffix, bits, n = SuffixUL, 64, n+1
	case c == 'l':
		t.Suffix, bits, n = SuffixL, 64, n+1
	case c == 's' && unsigned:
		t.Suffix, bits, n = SuffixUS, 16, n+1
	case c == 's':
		t.Suffix, bits, n = SuffixS, 16, n+1
	}
	var err error
	switch t.Value, err = strconv.ParseUint(digits, base, bits); {
	case err == nil:
	case base == 2 && (digits == "" || strings.Trim(digits, "01") != ""):
		p.lexError(t, "a binary literal needs digits after 0b, each 0 or 1")
	case base == 8 && strings.ContainsAny(digits, "89"):
		p.lexError(t, "a literal that starts with 0 is octal, and cannot hold 8 or 9")
	default:
		p.lexError(t, "this integer does not fit in %d bits", bits)
	}
	return n
}

// float scans a floating-point literal whose leading digits end at end.
func (p *Preprocessor) float(t *Token, s string, end int) int {
	t.Kind = FloatLit
	if p.LooseNumbers && strings.HasPrefix(s, "1.#INF") {
		t.Value = math.Float64bits(math.Inf(1))
		return len("1.#INF")
	}
	whole := end
	if at(s, end) == '.' {
		end = span(s, end+1, isDigit)
	}
	valid := end
	if lower(at(s, end)) == 'e' {
		digits := end + 1
		if c := at(s, digits); c == '+' || c == '-' {
			digits++
		}
		if end = span(s, digits, isDigit); end > digits {
			valid = end
		} else {
			p.lexError(t, "the exponent of this number has no digits")
		}
	}
	value, _ := strconv.ParseFloat(s[:valid], 64) // out of range gives the infinity that is wanted
	t.Value = math.Float64bits(value)

	suffix, n := p.floatSuffix(s[end:])
	if t.Suffix = suffix; n > 0 && end == whole && !p.LooseNumbers {
		p.lexError(t, "a floating-point literal needs a decimal point or an exponent")
	}
	return end + n
}

var microscalingSuffixes = [...]string{"fe2m1", "fe2m3", "fe3m2", "fue8m0", "fmxint8"}

func (p *Preprocessor) floatSuffix(s string) (Suffix, int) {
	var suffix Suffix
	switch lower(at(s, 0)) {
	case 'f':
		for i, word := range microscalingSuffixes {
			if !p.LooseNumbers && len(s) >= len(word) && strings.EqualFold(s[:len(word)], word) {
				return SuffixE2M1 + Suffix(i), len(word)
			}
		}
		return SuffixF, 1
	case 'l':
		suffix = SuffixLF
	case 'h':
		suffix = SuffixHF
	default:
		return NoSuffix, 0
	}
	switch {
	case p.LooseNumbers:
		return suffix, 1
	case lower(at(s, 1)) == 'f':
		return suffix, 2
	}
	return NoSuffix, 0
}

// quoted scans the string at the start of s and returns its length.
func (p *Preprocessor) quoted(t *Token, s string) int {
	t.Kind = StringLit
	var value []byte
	i := 1
	for i < len(s) && s[i] != '"' && s[i] != '\n' {
		c, n := s[i], 1
		if c == '\\' && !p.rawStrings {
			c, n = p.escape(t, s[i:])
		}
		value = append(value, c)
		i += n
	}
	if t.Text = string(value); len(value) > MaxTokenLength {
		p.tooLong(t)
	}
	if at(s, i) != '"' {
		p.lexError(t, "this string has no closing quote on its line")
		return i
	}
	return i + 1
}

const escapeNames, escapeValues = `'"?\abfnrtv`, "'\"?\\\a\b\f\n\r\t\v"

// escape decodes the escape sequence at the start of s.
func (p *Preprocessor) escape(t *Token, s string) (c byte, length int) {
	c = at(s, 1)
	if i := strings.IndexByte(escapeNames, c); i >= 0 {
		return escapeValues[i], 2
	}
	start, end, base := 1, 1, 8
	if c == 'x' {
		start, end, base = 2, span(s, 2, isHexDigit), 16
	}
	for base == 8 && end < 4 && '0' <= at(s, end) && at(s, end) <= '7' {
		end++
	}
	if end == start {
		p.lexError(t, "unknown escape sequence; write a backslash as two")
		return '\\', 1
	}
	value, _ := strconv.ParseUint(s[start:end], base, 64)
	return byte(value), end
}

// character scans an HLSL character literal, which is an integer.
func (p *Preprocessor) character(t *Token, s string) int {
	t.Kind = IntLit
	c, n := at(s, 1), 1
	switch c {
	case '\'':
		p.lexError(t, "a character literal cannot be empty")
		return 2
	case '\\':
		if c, n = at(s, 2), 2; c == 'x' || classOf(c)&isDigit != 0 || strings.IndexByte(escapeNames, c) >= 0 {
			c, n = p.escape(t, s[1:])
		}
	}
	t.Value = uint64(c)
	if at(s, 1+n) != '\'' || s[n] == '\n' {
		p.lexError(t, "a character literal holds one character and ends with a quote")
		return 1
	}
	return n + 2
}
