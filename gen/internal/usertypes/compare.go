package usertypes

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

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
		c.checked.Fields = append(c.checked.Fields, Field{f.path, f.own, f.size, predeclaredSpelling(f.Type())})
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

// extra accepts a field without a member if it is padding, by its name or by its place.
func (c *comparison) extra(f goField, shift int, members []member) {
	overlaps := func(m member) bool {
		return !isPadding(m.Name) && m.Offset < f.offset+shift+f.size && f.offset+shift < m.Offset+m.Type.Size
	}
	if !isPadding(f.Name()) && slices.ContainsFunc(members, overlaps) {
		c.fault(f.Pos(), "", "field %s of %s is not in %s; remove it", f.path, c.name.Name(), c.claim.Target)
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

// value compares t with goType, the types of m and f or of their first elements.
// The Go value may hold data in its first room bytes.
func (c *comparison) value(t *reflect.Type, m member, goType types.Type, f goField, room int) {
	goStruct, isStruct := goType.Underlying().(*types.Struct)
	goArray, isArray := goType.Underlying().(*types.Array)
	if inner, ok := c.unwrap(t, goStruct, f); ok {
		c.keep(inner)
		c.value(t, m, inner.Type(), inner, room)
		return
	}
	switch {
	case t.Kind == reflect.Struct && isStruct:
		c.structure(t, m, goStruct, f)
	case t.Kind == reflect.Array && isArray && goArray.Len() == int64(t.Len) && (t.Len > 1 || t.Elem.Kind == reflect.Struct):
		before := len(c.faults)
		element, goElement := m, f
		element.path, element.Type, goElement.path = m.path+"[0]", t.Elem, f.path+"[0]"
		c.value(t.Elem, element, goArray.Elem(), goElement, t.Stride)
		if len(c.faults) == before {
			c.stride(t, m, c.sizeOf(goArray.Elem()), f)
		}
	case t.Base().Kind == reflect.Struct || !c.holdsScalars(t, goType, 0) || c.dataSize(goType) > room:
		c.fault(f.Pos(), m.top, "field %s of %s is %s, which does not match %s; %s",
			f.path, c.name.Name(), c.spell(goType), c.describe(m), suggestion(t))
	}
}

// unwrap returns the one field of a struct that only adds padding to a struct or an array.
func (c *comparison) unwrap(t *reflect.Type, wrapper *types.Struct, f goField) (goField, bool) {
	if wrapper == nil || t.Kind != reflect.Array && t.Kind != reflect.Struct {
		return goField{}, false
	}
	data := slices.DeleteFunc(c.fields(wrapper, f), func(f goField) bool { return f.size == 0 || isPadding(f.Name()) })
	if len(data) != 1 || data[0].own != 0 {
		return goField{}, false
	}
	_, holdsStruct := data[0].Type().Underlying().(*types.Struct)
	return data[0], t.Kind == reflect.Array || holdsStruct && len(t.Members) > 1
}

func (c *comparison) stride(t *reflect.Type, m member, size int, f goField) {
	if size == t.Stride {
		return
	}
	advice := fmt.Sprintf("remove %d bytes from the element's end", size-t.Stride)
	if size < t.Stride && t.Elem.Kind == reflect.Struct {
		advice = fmt.Sprintf("add _ [%d]byte at the element's end", t.Stride-min(size, t.Elem.Size))
	} else if size < t.Stride {
		advice = suggestion(t)
	}
	c.fault(f.Pos(), m.top, "the elements of field %s of %s are %d bytes apart, but those of %s are %d apart; %s",
		f.path, c.name.Name(), size, c.describe(m), t.Stride, advice)
}

// holdsScalars reports whether goType has a number of the right kind wherever t,
// placed at offset, has one. How either side groups them does not matter.
func (c *comparison) holdsScalars(t *reflect.Type, goType types.Type, offset int) bool {
	elem, count, stride := parts(t)
	if elem == nil {
		found := c.scalarAt(goType, offset)
		return found != nil && (found.Kind() == scalarKind(t) || t.Kind == reflect.Bool && found.Kind() == types.Int32)
	}
	for i := range count {
		if !c.holdsScalars(elem, goType, offset+i*stride) {
			return false
		}
	}
	return true
}

// parts sees a vector, a matrix or an array as count elements. Elem is nil for other types.
func parts(t *reflect.Type) (elem *reflect.Type, count, stride int) {
	switch t.Kind {
	case reflect.Vector:
		return t.Elem, t.Len, t.Elem.Size
	case reflect.Array:
		return t.Elem, t.Len, t.Stride
	case reflect.Matrix:
		count, length := t.Columns, t.Rows
		if t.RowMajor {
			count, length = length, count
		}
		return &reflect.Type{Kind: reflect.Vector, Elem: t.Elem, Len: length, Size: length * t.Elem.Size}, count, t.Stride
	}
	return nil, 0, 0
}

// scalarKind returns the Go type that holds a shader's scalar: its bits, where Go has no such number.
func scalarKind(t *reflect.Type) types.BasicKind {
	name := fmt.Sprint("uint", 8*t.Size)
	if t.Kind == reflect.Int || t.Kind == reflect.Float && t.Size >= 4 {
		name = fmt.Sprint(t.Kind, 8*t.Size)
	}
	if basic := types.Universe.Lookup(name); basic != nil {
		return basic.Type().(*types.Basic).Kind()
	}
	return types.Invalid
}

func suggestion(t *reflect.Type) string {
	if t.Base().Kind == reflect.Struct {
		return "use " + strings.TrimPrefix(t.String(), t.Base().String()) + "T, where T is a struct with the members of " + t.Base().String()
	}
	return "use " + goSpelling(t)
}

func goSpelling(t *reflect.Type) string {
	elem, count, stride := parts(t)
	switch {
	case elem == nil:
		return types.Typ[scalarKind(t)].Name()
	case t.Kind == reflect.Matrix && stride == elem.Size:
		return fmt.Sprintf("[%d]%s", count*elem.Len, goSpelling(t.Elem))
	case stride <= elem.Size:
		return fmt.Sprintf("[%d]%s", count, goSpelling(elem))
	case elem.Kind == reflect.Vector && stride%elem.Elem.Size == 0:
		return fmt.Sprintf("[%d][%d]%s", count, stride/elem.Elem.Size, goSpelling(elem.Elem))
	}
	return fmt.Sprintf("[%d]struct{ V %s; _ [%d]byte }", count, goSpelling(elem), stride-elem.Size)
}
