package check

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

func (c *checker) applyTrailers(d *lower.Declared, v *syntax.Declarator) {
	for _, t := range v.Trailers {
		switch t.Kind {
		case syntax.Layout:
			c.applyLayouts(d, t.Items)
		case syntax.Register:
			c.applyRegister(d, t.Items)
		case syntax.PackOffset:
			c.applyPackOffset(d, t.Items)
		case syntax.Semantic:
			c.B.EditLayout(&d.Qual).Semantic = strings.ToUpper(t.Items[0].Name)
		}
	}
}

// slotNumber returns the number after the prefix of a word such as t3 or space1. It may be absent.
func (c *checker) slotNumber(word string, prefix int, pos source.Pos) int {
	if len(word) == prefix {
		return 0
	}
	n, err := strconv.Atoi(word[prefix:])
	if err != nil || n > lower.MaxSlot {
		c.Errorf(pos, "'%s' must be followed by a number up to %d, as in %s0", word[:prefix], lower.MaxSlot, word[:prefix])
		return 0
	}
	return n
}

func (c *checker) applyRegister(d *lower.Declared, items []syntax.Attribute) {
	r := &d.Register
	for _, item := range items {
		switch word := strings.ToLower(item.Name); {
		case strings.HasPrefix(word, "space"):
			if space := c.slotNumber(word, len("space"), item.Pos); !r.Space.IsSet() {
				r.Space = types.Some(space)
			}
		case len(word) >= 2 && word[1] == 's':
			c.Diags.Warnf(item.Pos, "the profile '%s' is ignored", word)
		default:
			number := c.slotNumber(word, 1, item.Pos)
			if item.Args != nil {
				number += c.RequireSlot(c.expr(item.Args[0]), "a register's subscript")
			}
			c.setRegister(d, word[0], number, item.Pos)
		}
	}
	if !c.Rules.DXCInterface { // a register is a binding, whatever its class
		l := c.B.EditLayout(&d.Qual)
		l.Set, l.Binding = cmp.Or(l.Set, r.Space), cmp.Or(l.Binding, r.Number)
		if to, ok := c.Opts.Bindings.Registers[lower.Register{Class: r.Class, Number: r.Number}]; ok {
			l.Set, l.Binding = types.Some(to.Set), types.Some(to.Binding)
		}
	}
}

func (c *checker) setRegister(d *lower.Declared, class byte, number int, pos source.Pos) {
	switch class {
	case 'b', 't', 's', 'u':
		if !d.Register.Number.IsSet() {
			d.Register.Class, d.Register.Number = class, types.Some(number)
		}
	case 'c':
		lower.SetOffset(c.B.EditLayout(&d.Qual), number*lower.RegisterSize)
	default:
		c.Diags.Warnf(pos, "this register is ignored; the classes are b, t, s, u and c")
	}
}

func (c *checker) applyPackOffset(d *lower.Declared, items []syntax.Attribute) {
	word, pos := items[0].Name, items[0].Pos
	if word[0] != 'c' && word[0] != 'C' {
		c.Errorf(pos, "packoffset takes a constant register, such as c2 or c2.y")
	}
	offset := c.slotNumber(word, 1, pos) * lower.RegisterSize
	for _, component := range items[1:] {
		index := max(strings.Index("xyzw", component.Name), strings.Index("rgba", component.Name))
		if len(component.Name) != 1 || index < 0 {
			c.Errorf(component.Pos, "the component of a packoffset is x, y, z or w")
		}
		offset += 4 * max(index, 0)
	}
	if len(word) > 1 {
		lower.SetOffset(c.B.EditLayout(&d.Qual), offset)
	}
}

// applyLayouts applies GLSL's layout(...), which glslang allows in HLSL.
func (c *checker) applyLayouts(d *lower.Declared, items []syntax.Attribute) {
	for _, item := range items {
		a := lower.Attribute{Name: strings.ToLower(item.Name), Pos: item.Pos, Args: c.exprs(item.Args)}
		if c.Rules.Strict {
			c.Errorf(a.Pos, "layout(...) is GLSL's; use an attribute such as [[vk::binding(0)]]")
		} else if !c.ApplyLayout(d, &a) {
			c.Errorf(a.Pos, "the layout qualifier '%s' is not supported in HLSL", a.Name)
		}
	}
}
