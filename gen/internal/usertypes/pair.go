package usertypes

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/reflect"
)

// pair is a shader member and the Go field that stands for it. Either may be missing.
type pair struct {
	member  *member
	field   *goField
	guessed bool // their names differ
}

// member is a member of a block, or of a struct inside it.
type member struct {
	reflect.Member        // with its offset in the block
	path           string // from the block
	top            string // the block's own member that holds it
}

// membersOf returns the members of t in order of offset, without a runtime array.
func membersOf(t *reflect.Type, parent member) []member {
	var members []member
	for _, m := range t.Members {
		if m.Type.Kind != reflect.Array || m.Type.Len > 0 {
			m.Offset += parent.Offset
			members = append(members, member{m, strings.TrimPrefix(parent.path+"."+m.Name, "."), cmp.Or(parent.top, m.Name)})
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return cmp.Compare(a.Offset, b.Offset) })
	return members
}

func foldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (c *comparison) sameName(m member, f goField) bool {
	return f.Name() != "_" && (foldName(m.Name) == foldName(f.Name()) || c.claim.GoNames[m.path] == f.Name())
}

// dataFields returns the fields of t that take room. An embedded struct gives its own
// fields, unless it stands for a member.
func (c *comparison) dataFields(t *types.Struct, parent goField, members []member) []goField {
	var fields []goField
	for _, f := range c.fields(t, parent) {
		inner, isStruct := f.Type().Underlying().(*types.Struct)
		standsFor := func(m member) bool {
			return c.sameName(m, f) || m.Offset == f.offset && foldName(m.Type.Name) == foldName(f.Name())
		}
		switch {
		case f.size == 0:
		case f.Embedded() && isStruct && !slices.ContainsFunc(members, standsFor):
			c.keep(f)
			fields = append(fields, c.dataFields(inner, f, members)...)
		default:
			fields = append(fields, f)
		}
	}
	return fields
}

// pairUp pairs fields with members: by name, so that swapped fields show, and what
// is left by position, so that a field may have a name of its own. The result is in
// the order of the fields, with each member that has none where it would belong.
func (c *comparison) pairUp(members []member, fields []goField) []pair {
	pairs, taken := make([]pair, len(fields)), make([]bool, len(members))
	for i := range fields {
		pairs[i].field = &fields[i]
	}
	guessing := false
	pairWhere := func(matches func(m member, f goField) bool) {
		for i, f := range fields {
			for j, m := range members {
				if pairs[i].member == nil && !taken[j] && matches(m, f) {
					pairs[i].member, pairs[i].guessed, taken[j] = &members[j], guessing, true
				}
			}
		}
	}
	pairWhere(func(m member, f goField) bool {
		return m.Name == f.Name() && m.Name != "_" || c.claim.GoNames[m.path] == f.Name()
	})
	pairWhere(func(m member, f goField) bool { return c.sameName(m, f) && !isPadding(m.Name) })
	guessing = true
	holdsData := func(m member, f goField) bool { return !isPadding(m.Name) && !isPadding(f.Name()) }
	pairWhere(func(m member, f goField) bool { return holdsData(m, f) && m.Offset == f.offset })
	pairWhere(holdsData)

	for j := range members {
		if !taken[j] {
			at := slices.IndexFunc(pairs, func(p pair) bool { return p.member != nil && p.member.Offset > members[j].Offset })
			if at < 0 {
				at = len(pairs)
			}
			pairs = slices.Insert(pairs, at, pair{member: &members[j]})
		}
	}
	return pairs
}
