package pp

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// substitute returns the body of m with its arguments in place and its # and
// ## operators applied. The body's own tokens are reported at pos.
func (p *Preprocessor) substitute(m *macro, args, expanded *arguments, pos source.Pos) []Token {
	out, body := p.buffer(), m.body
	pasting, leftEmpty := false, true
	for i := 0; i < len(body); i++ {
		t, start := body[i], len(out)
		t.Pos = pos
		switch {
		case t.Kind == hashHash:
			if pasting = i > 0; !pasting {
				p.diags.Errorf(pos, "'##' needs a token before it")
			}
			continue
		case t.Kind == hash && p.AsInC:
			i++
			out = append(out, p.stringify(args.at(body[i].Value), pos))
		case t.Kind == hash:
			i++ // unlike C, glslang spells the argument after expanding it
			out = append(out, p.stringify(expanded.at(body[i].Value), pos))
		case t.Kind != parameter:
			for out = append(out, t); pasting && i+1 < len(body) && p.continuesWord(body[i], body[i+1]); i++ {
				out = append(out, body[i+1])
				out[len(out)-1].Pos = pos
			}
		case !p.ExpandsHashOperands && (pasting || i < len(body)-1 && body[i+1].Kind == hashHash):
			out = append(out, args.at(t.Value)...)
		default:
			out = append(out, expanded.at(t.Value)...)
		}
		if !p.spend(max(len(out)-start, 1), pos) {
			break
		}
		empty := len(out) == start
		if pasting && m.variadic && t.Kind == parameter && int(t.Value) == len(m.parameters)-1 && start > 0 && out[start-1].Kind == Comma {
			if pasting = false; empty { // ", ## __VA_ARGS__" drops the comma if nothing follows it
				out = out[:start-1]
			}
		}
		if !empty {
			out[start].flags = out[start].flags&noExpand | t.flags
			if pasting && !leftEmpty {
				out = p.paste(out, start, pos)
			}
		}
		pasting, leftEmpty = false, empty && (leftEmpty || !pasting)
	}
	return out
}

// paste joins tokens[right] to the token before it.
func (p *Preprocessor) paste(tokens []Token, right int, pos source.Pos) []Token {
	left, end := &tokens[right-1], right+1
	for left.Kind == Ident && end < len(tokens) && p.continuesWord(tokens[end-1], tokens[end]) {
		end++
	}
	text := left.spelling()
	for _, t := range tokens[right:end] {
		if text += t.spelling(); len(text) > MaxTokenLength {
			p.diags.Errorf(pos, "'##' makes a token that is too long: the limit is %d characters", MaxTokenLength)
			return append(tokens[:right], tokens[end:]...)
		}
	}
	if number := (Token{Text: text, Pos: pos, flags: left.flags & afterSpace}); p.AsInC && (left.Kind == IntLit || left.Kind == FloatLit) && p.number(&number, text) == len(text) {
		*left = number
		return append(tokens[:right], tokens[end:]...)
	}
	kind, length := Ident, span(text, 0, isLetter|isDigit)
	if left.Kind != Ident {
		kind, length = punctuator(text, 0)
	}
	if length != len(text) || kind == Illegal || kind >= hash {
		p.diags.Errorf(pos, "'##' cannot join %s and %s: the result must be a name or an operator", *left, tokens[right])
		return append(tokens[:right], tokens[end:]...)
	}
	*left = Token{Kind: kind, Text: text, Pos: pos, flags: left.flags & afterSpace}
	return append(tokens[:right], tokens[end:]...)
}

// continuesWord reports whether ## takes next along with t: "1D" is two tokens,
// but one suffix. glslang forgets the spaces in a forwarded argument, and so do we.
func (p *Preprocessor) continuesWord(t, next Token) bool {
	if p.AsInC {
		next.flags &^= forwarded
	}
	return isWordPart(t) && isWordPart(next) && next.flags&(afterSpace|forwarded) != afterSpace
}

func isWordPart(t Token) bool { return t.Kind == Ident || t.Kind == IntLit || t.Kind == FloatLit }

func (p *Preprocessor) stringify(argument []Token, pos source.Pos) Token {
	t := Token{Kind: StringLit, Text: strings.ReplaceAll(join(argument), `"`, ""), Pos: pos}
	if p.spend(len(argument), pos); len(t.Text) > MaxTokenLength {
		p.tooLong(&t)
	}
	return t
}

// join spells tokens, with one space where the source had any.
func join(tokens []Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && t.flags&afterSpace != 0 {
			b.WriteByte(' ')
		}
		b.WriteString(t.spelling())
	}
	return b.String()
}
