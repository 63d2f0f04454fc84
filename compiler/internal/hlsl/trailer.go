package hlsl

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file applies what follows a declared name: semantics, registers and offsets.

func (p *program) applyTrailers(d *declared, v *syntax.Declarator) {
	for _, t := range v.Trailers {
		switch t.Kind {
		case syntax.Layout:
			p.applyLayouts(d, t.Items)
		case syntax.Register:
			p.applyRegister(d, t.Items)
		case syntax.PackOffset:
			p.applyPackOffset(d, t.Items)
		case syntax.Semantic:
			p.b.EditLayout(&d.qual).Semantic = strings.ToUpper(t.Items[0].Name)
		}
	}
}

// maxSlot bounds registers, bindings, sets and locations.
const maxSlot = 1<<24 - 1

// slotNumber returns the number after the prefix of a word such as t3 or space1. It may be absent.
func (p *program) slotNumber(word string, prefix int, pos source.Pos) int {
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

// registerSize is the size in bytes of a constant register.
const registerSize = 16

func (p *program) applyRegister(d *declared, items []syntax.Attribute) {
	r := &d.register
	for _, item := range items {
		switch word := strings.ToLower(item.Name); {
		case strings.HasPrefix(word, "space"):
			if space := p.slotNumber(word, len("space"), item.Pos); !r.Space.IsSet() {
				r.Space = types.Some(space)
			}
		case len(word) >= 2 && word[1] == 's':
			p.diags.Warnf(item.Pos, "the profile '%s' is ignored", word)
		default:
			number := p.slotNumber(word, 1, item.Pos)
			if item.Args != nil {
				number += p.requireSlot(p.expr(item.Args[0]), "a register's subscript")
			}
			p.setRegister(d, word[0], number, item.Pos)
		}
	}
	if !p.rules.dxcInterface { // a register is a binding, whatever its class
		l := p.b.EditLayout(&d.qual)
		l.Set, l.Binding = cmp.Or(l.Set, r.Space), cmp.Or(l.Binding, r.Number)
		if to, ok := p.opts.Bindings.Registers[lower.Register{Class: r.Class, Number: r.Number}]; ok {
			l.Set, l.Binding = types.Some(to.Set), types.Some(to.Binding)
		}
	}
}

func (p *program) setRegister(d *declared, class byte, number int, pos source.Pos) {
	switch class {
	case 'b', 't', 's', 'u':
		if !d.register.Number.IsSet() {
			d.register.Class, d.register.Number = class, types.Some(number)
		}
	case 'c':
		setOffset(p.b.EditLayout(&d.qual), number*registerSize)
	default:
		p.diags.Warnf(pos, "this register is ignored; the classes are b, t, s, u and c")
	}
}

func setOffset(l *types.Layout, offset int) {
	l.Offset = types.Some(offset)
	l.Flags |= types.ExplicitOffset
}

func (p *program) applyPackOffset(d *declared, items []syntax.Attribute) {
	word, pos := items[0].Name, items[0].Pos
	if word[0] != 'c' && word[0] != 'C' {
		p.errorf(pos, "packoffset takes a constant register, such as c2 or c2.y")
	}
	offset := p.slotNumber(word, 1, pos) * registerSize
	for _, component := range items[1:] {
		index := max(strings.Index("xyzw", component.Name), strings.Index("rgba", component.Name))
		if len(component.Name) != 1 || index < 0 {
			p.errorf(component.Pos, "the component of a packoffset is x, y, z or w")
		}
		offset += 4 * max(index, 0)
	}
	if len(word) > 1 {
		setOffset(p.b.EditLayout(&d.qual), offset)
	}
}

// applyLayouts applies GLSL's layout(...), which glslang allows in HLSL.
func (p *program) applyLayouts(d *declared, items []syntax.Attribute) {
	for _, item := range items {
		a := attribute{name: strings.ToLower(item.Name), pos: item.Pos, args: p.exprs(item.Args)}
		if p.rules.strict {
			p.errorf(a.pos, "layout(...) is GLSL's; use an attribute such as [[vk::binding(0)]]")
		} else if !p.applyLayout(d, &a) {
			p.errorf(a.pos, "the layout qualifier '%s' is not supported in HLSL", a.name)
		}
	}
}
