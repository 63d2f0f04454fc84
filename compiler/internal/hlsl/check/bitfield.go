package check

import (
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file places bit-fields ([Classes.Bitfield]). Neighbours of one size share a unit while they fit, the first in its low bits.

// A bitUnit is the integer that bit-fields are filling.
type bitUnit struct {
	size, used int
	gap        int // the last bits, which have no name
	named      bool
	pos        source.Pos
}

func (c *checker) closeUnit(unit *bitUnit) {
	if unit.used > 0 && !unit.named {
		c.Errorf(unit.pos, "an integer that holds only bit-fields without names is not supported; name one")
	}
	*unit = bitUnit{}
}

// placeMember makes d a bit-field if a number, or the name of a constant, follows its colon.
func (c *checker) placeMember(d *lower.Declared, v *syntax.Declarator, unit *bitUnit) {
	width, size := c.widthOf(d, v), d.Type.Kind.Bits()
	if width == 0 || size != unit.size || unit.used+width > size || d.Qual.Layout().Offset.IsSet() {
		c.closeUnit(unit)
	}
	if width == 0 {
		return
	}
	unit.size, unit.used, unit.pos = size, unit.used+width, d.Pos
	if v.Name == nil {
		unit.gap += width
		return
	}
	d.Width, d.Gap, d.Shares, c.NeedsLowering = uint8(width), uint8(unit.gap), unit.named, true
	unit.gap, unit.named = 0, true
}

// widthOf returns 0 for a member that is no bit-field.
func (c *checker) widthOf(d *lower.Declared, v *syntax.Declarator) int {
	width, isIntegral := v.Width, d.Type.Kind.IsInteger() || d.Type.Kind == types.Bool
	if len(v.Trailers) == 1 && v.Trailers[0].Kind == syntax.Semantic && c.Rules.OwnTypes && !c.Rules.NoTemplates && isIntegral {
		word := v.Trailers[0].Items[0]
		if sym := c.lookupWord(&c.variables, word.Name); sym != nil && sym.Var.Qual.IsFolded() {
			width = &syntax.Expr{Kind: syntax.Named, Pos: word.Pos, Name: &syntax.Name{Text: word.Name, Pos: word.Pos}}
			c.B.EditLayout(&d.Qual).Semantic = ""
		}
	}
	if width == nil {
		if v.Name == nil {
			c.Errorf(d.Pos, "this member needs a name")
		}
		return 0
	}
	c.requireModern(width.Pos, "bit-fields")
	errors := c.Diags.ErrorCount()
	switch n := c.RequireInt(c.expr(width), "the width of a bit-field"); {
	case c.Diags.ErrorCount() > errors:
	case !d.Type.IsScalar() || !isIntegral:
		c.Errorf(d.Pos, "a bit-field must be an integer, a bool or an enum, not %s", lower.TypeName(d.Type))
	case n < 0 || n == 0 && v.Name != nil || n > d.Type.Kind.Bits():
		c.Errorf(width.Pos, "a bit-field of %s has 1 to %d bits", lower.TypeName(d.Type), d.Type.Kind.Bits())
	default:
		return n
	}
	return 0
}
