package hlsl

import (
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file parses what stands around a declaration: attributes before it, and semantics and registers after.

// parseTrailers parses semantics, registers, offsets and annotations.
func (p *parser) parseTrailers(d *declared) {
	for {
		switch {
		case p.is(pp.Less):
			p.skipAnnotations()
		case !p.accept(pp.Colon):
			return
		case p.atLayout():
			p.parseLayout(d)
		case p.acceptWord("register"):
			p.parseRegister(d)
		case p.acceptWord("packoffset"):
			p.parsePackOffset(d)
		default:
			semantic, _ := p.identifier()
			p.b.EditLayout(&d.qual).Semantic = strings.ToUpper(semantic)
		}
	}
}

// skipAnnotations passes over what effect files say to their tools.
func (p *parser) skipAnnotations() {
	p.next()
	for open := 1; open > 0; p.next() {
		switch p.tok.Kind {
		case pp.Less:
			open++
		case pp.Greater:
			open--
		case pp.EOF:
			p.expected("'>' after the annotations")
		}
	}
}

// maxSlot bounds registers, bindings, sets and locations.
const maxSlot = 1<<24 - 1

// slotNumber returns the number after the prefix of a word such as t3 or space1. It may be absent.
func (p *parser) slotNumber(word string, prefix int, pos source.Pos) int {
	if len(word) == prefix {
		return 0
	}
	n, err := strconv.Atoi(word[prefix:])
	if err != nil || n > maxSlot {
		p.errorf(pos, "'%s' must be followed by a number up to %d, as in %s0", word[:prefix], maxSlot, word[:prefix])
		return 0
	}
	return n
}

func (p *parser) parseRegister(d *declared) {
	p.expect(pp.LParen)
	l := p.b.EditLayout(&d.qual)
	for more := true; more; more = p.accept(pp.Comma) {
		word, pos := p.identifier()
		switch word = strings.ToLower(word); {
		case strings.HasPrefix(word, "space"):
			if space := p.slotNumber(word, len("space"), pos); !l.Set.IsSet() {
				l.Set = types.Some(space)
			}
		case len(word) >= 2 && word[1] == 's':
			p.diags.Warnf(pos, "the profile '%s' is ignored", word)
		default:
			number := p.slotNumber(word, 1, pos)
			if p.accept(pp.LBracket) {
				number += p.requireSlot(p.parseAssignment(), "a register's subscript")
				p.expect(pp.RBracket)
			}
			p.setRegister(l, word[0], number, pos)
		}
	}
	p.expect(pp.RParen)
}

// registerSize is the size in bytes of a constant register.
const registerSize = 16

func (p *parser) setRegister(l *types.Layout, class byte, number int, pos source.Pos) {
	switch class {
	case 'b', 't', 's', 'u':
		if !l.Binding.IsSet() {
			l.Binding = types.Some(number)
		}
	case 'c':
		setOffset(l, number*registerSize)
	default:
		p.diags.Warnf(pos, "this register is ignored; the classes are b, t, s, u and c")
	}
}

func setOffset(l *types.Layout, offset int) {
	l.Offset = types.Some(offset)
	l.Flags |= types.ExplicitOffset
}

func (p *parser) parsePackOffset(d *declared) {
	p.expect(pp.LParen)
	word, pos := p.identifier()
	if word[0] != 'c' && word[0] != 'C' {
		p.errorf(pos, "packoffset takes a constant register, such as c2 or c2.y")
	}
	offset := p.slotNumber(word, 1, pos) * registerSize
	if p.accept(pp.Dot) {
		component, at := p.identifier()
		index := max(strings.Index("xyzw", component), strings.Index("rgba", component))
		if len(component) != 1 || index < 0 {
			p.errorf(at, "the component of a packoffset is x, y, z or w")
		}
		offset += 4 * max(index, 0)
	}
	p.expect(pp.RParen)
	if len(word) > 1 {
		setOffset(p.b.EditLayout(&d.qual), offset)
	}
}

// parseLayout parses GLSL's layout(...), which glslang allows in HLSL.
func (p *parser) parseLayout(d *declared) {
	p.next()
	p.expect(pp.LParen)
	for more := !p.is(pp.RParen); more; more = p.accept(pp.Comma) {
		if !p.is(pp.Ident) {
			p.expected("a layout qualifier")
		}
		a := attribute{name: strings.ToLower(p.tok.Text), pos: p.next()}
		if p.accept(pp.Assign) {
			a.args = []*ast.Node{p.parseConditional()}
		}
		if !p.applyLayout(d, &a) {
			p.errorf(a.pos, "the layout qualifier '%s' is not supported in HLSL", a.name)
		}
	}
	p.expect(pp.RParen)
}

// parseAttributes parses any number of [name(arguments)] and [[namespace::name(arguments)]].
func (p *parser) parseAttributes() (list []attribute) {
	for p.accept(pp.LBracket) {
		double := p.accept(pp.LBracket)
		for more := !p.is(pp.RBracket); more; more = p.accept(pp.Comma) {
			if !p.is(pp.Ident) {
				p.expected("the name of an attribute")
			}
			name, end := p.scanName(0)
			a := attribute{name: strings.ToLower(name), pos: p.tok.Pos}
			if p.seek(p.at + end); p.is(pp.LParen) {
				a.args = p.parseArguments()
			}
			if !isKnownAttribute(a.name) {
				p.reportUnknownAttribute(name, a.pos)
			}
			list = append(list, a)
		}
		if p.expect(pp.RBracket); double {
			p.expect(pp.RBracket)
		}
	}
	return list
}
