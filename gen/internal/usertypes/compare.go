package usertypes

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"github.com/go-shadergen/shadergen/reflect"
)

// comparison is the check of one claim on one architecture.
type comparison struct {
	*goPackage
	claim Claim
	name  *types.TypeName

	checked Checked
	faults  []fault
	rows    []row
}

type fault struct {
	pos     token.Pos
	member  string // of the block, or ""
	message string
}

// row is a line of the side-by-side table.
type row struct {
	pair
	wrong bool
}

func compare(pkg *goPackage, name *types.TypeName, claim Claim) *comparison {
	c := &comparison{goPackage: pkg, claim: claim, name: name}
	t, isStruct := name.Type().Underlying().(*types.Struct)
	if named, ok := name.Type().(*types.Named); !isStruct || ok && named.TypeParams().Len() > 0 {
		c.fault(name.Pos(), "", "%s must be a struct type without type parameters to have the layout of %s", name.Name(), claim.Target)
		return c
	}
	for f := range t.Fields() {
		if reason := unfit(f.Type()); reason != "" {
			c.fault(f.Pos(), "", "field %s of %s %s", f.Name(), name.Name(), reason)
		}
	}
	if len(c.faults) > 0 {
		return c
	}
	c.checked.Size = c.sizeOf(t)
	c.structure(claim.Layout, member{}, t, goField{})
	if len(c.faults) == 0 {
		c.totalSize()
	}
	return c
}

// fault records a fault. A place in another package would not help, so the type's own stands for it.
func (c *comparison) fault(pos token.Pos, member, format string, args ...any) {
	if c.types.Scope().Innermost(pos) == nil {
		pos = c.name.Pos()
	}
	c.faults = append(c.faults, fault{pos, member, fmt.Sprintf(format, args...)})
}

func (c *comparison) totalSize() {
	switch size := c.checked.Size; {
	case size < c.claim.MinSize:
		c.fault(c.name.Pos(), "", "%s is %d bytes, but %s takes %d; add _ [%d]byte at its end",
			c.name.Name(), size, c.claim.Target, c.claim.MinSize, c.claim.MinSize-c.fieldsEnd())
	case size > c.claim.Size && c.fieldsEnd() <= c.claim.Size:
		c.fault(c.name.Pos(), "", "Go rounds %s up to %d bytes, but %s takes %d; no struct with these fields fits, so use the generated type",
			c.name.Name(), size, c.claim.Target, c.claim.Size)
	case size > c.claim.Size:
		c.fault(c.name.Pos(), "", "%s is %d bytes, but %s takes %d; remove %d bytes from its end",
			c.name.Name(), size, c.claim.Target, c.claim.Size, size-c.claim.Size)
	}
}

// fieldsEnd returns where the last field ends.
func (c *comparison) fieldsEnd() (end int) {
	for _, r := range c.rows {
		if r.field != nil {
			end = max(end, r.field.offset+r.field.size)
		}
	}
	return end
}

// keep records a field for the guards.
func (c *comparison) keep(f goField) {
	if !f.hidden {
		c.checked.Fields = append(c.checked.Fields, f.guarded())
	}
}

// structure compares the members of t, the type of parent, with the fields of goType, that of holder.
func (c *comparison) structure(t *reflect.Type, parent member, goType *types.Struct, holder goField) {
	members := membersOf(t, parent)
	pairs := c.pairUp(members, c.dataFields(goType, holder, members))
	// Once a fault is mended the fields after it move, and advice allows for that.
	// Where the distance is not known, their offsets are left for the next run.
	shift, shiftKnown := parent.Offset-holder.offset, true
	for i, p := range pairs {
		at, before := len(c.rows), len(c.faults)
		c.rows = append(c.rows, row{pair: p})
		switch {
		case p.field == nil:
			c.missing(*p.member, holder)
		case p.member == nil:
			c.extra(*p.field, shift, members)
		default:
			c.keep(*p.field)
			if p.guessed && c.claim.Strict {
				c.misnamed(p)
			}
			if shiftKnown && !c.inOrder(p, pairs[i+1:]) {
				shiftKnown = false
			} else if shiftKnown {
				shift += c.offset(p, shift, pairs[:i])
			}
			c.rows[at].wrong, before = len(c.faults) > before || p.member.Offset != p.field.offset, len(c.faults)
			c.value(p.member.Type, *p.member, p.field.Type(), *p.field, p.member.Type.Size)
		}
		if len(c.faults) > before {
			c.rows[at].wrong, shiftKnown = true, false
		}
	}
}

func (c *comparison) missing(m member, holder goField) {
	if isPadding(m.Name) {
		return
	}
	pos := c.name.Pos()
	if holder.Var != nil {
		pos = holder.Pos()
	}
	c.fault(pos, m.top, "%s has no field for %s; add one of %d bytes at offset %d", c.name.Name(), c.describe(m), m.Type.Size, m.Offset)
}

func (c *comparison) misnamed(p pair) {
	c.fault(p.field.Pos(), p.member.top, "field %s of %s names no member, and in its place is %s; rename it %s",
		p.field.path, c.name.Name(), c.describe(*p.member), cmp.Or(c.claim.GoNames[p.member.path], p.member.Name))
}

// extra accepts a field without a member if it is padding: by its name or, unless
// the claim is strict, by its place.
func (c *comparison) extra(f goField, shift int, members []member) {
	overlaps := func(m member) bool {
		return !isPadding(m.Name) && m.Offset < f.offset+shift+f.size && f.offset+shift < m.Offset+m.Type.Size
	}
	if !isPadding(f.Name()) && (c.claim.Strict || slices.ContainsFunc(members, overlaps)) {
		advice := "remove it"
		if !slices.ContainsFunc(members, overlaps) {
			advice = "name it _ if it is padding"
		}
		c.fault(f.Pos(), "", "field %s of %s is not in %s; %s", f.path, c.name.Name(), c.claim.Target, advice)
	}
}

func (c *comparison) inOrder(p pair, later []pair) bool {
	for _, q := range later {
		if q.member != nil && q.field != nil && q.member.Offset < p.member.Offset {
			c.fault(p.field.Pos(), p.member.top, "fields %s and %s of %s are swapped: in %s, %s comes before %s",
				p.field.path, q.field.path, c.name.Name(), c.claim.Target, q.member.path, p.member.path)
			return false
		}
	}
	return true
}

// offset checks where a field starts, and returns how far it has to move.
func (c *comparison) offset(p pair, shift int, earlier []pair) int {
	move := p.member.Offset - p.field.offset - shift
	if move == 0 {
		return 0
	}
	// Go's own padding before the field would swallow part of what is inserted.
	gap := 0
	for _, q := range earlier {
		if q.field != nil {
			gap = p.field.offset - q.field.offset - q.field.size
		}
	}
	advice := fmt.Sprintf("insert _ [%d]byte before it", move+gap)
	if align := int(c.sizes.Alignof(p.field.Type())); p.member.Offset%align != 0 {
		advice = fmt.Sprintf("Go aligns it to %d bytes, so use the generated type", align)
	} else if move < 0 {
		advice = fmt.Sprintf("remove %d bytes before it", -move)
	}
	c.fault(p.field.Pos(), p.member.top, "field %s of %s is at offset %d, but %s is at offset %d; %s",
		p.field.path, c.name.Name(), p.field.offset, c.describe(*p.member), p.member.Offset, advice)
	return move
}

func (c *comparison) describe(m member) string {
	return fmt.Sprintf("%v %s of %s", m.Type, m.path, c.claim.Target)
}
