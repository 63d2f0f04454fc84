package reflect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// declaredBlock is a block as one shader declares it.
type declaredBlock struct {
	shader   int
	variable string
	*Type
}

// checkBlocks checks that the stages agree on what a buffer holds. A shader that
// declares several blocks on a binding means to read it in several ways, and then
// only blocks of one name have to agree.
func (c *checker) checkBlocks(b LayoutBinding) {
	declared := map[int]int{}
	for _, v := range b.Variables {
		declared[v.Shader]++
	}
	var sole []declaredBlock // of the shaders that declare just one
	named := map[string][]declaredBlock{}
	for _, v := range b.Variables {
		x := declaredBlock{v.Shader, v.Name, v.Type.Base()}
		rivals := named[x.Name]
		if x.Name != "" {
			named[x.Name] = append(rivals, x)
		}
		if declared[x.shader] == 1 {
			rivals, sole = slices.Concat(sole, rivals), append(sole, x)
		}
		for _, y := range rivals {
			if y.shader == x.shader { // and so are the rest, since variables are in order of shader
				break
			}
			if !c.checkBuffer(b, x, y) {
				return
			}
		}
	}
}

func (c *checker) checkBuffer(b LayoutBinding, x, y declaredBlock) (ok bool) {
	places := c.clash(x, y, x.Name != y.Name)
	if places != nil { // HLSL often has a struct as the only member of a cbuffer
		x.Type, y.Type = x.soleStruct(), y.soleStruct()
	}
	if places != nil && (c.clash(x, y, true) != nil || x.Name == y.Name && swapped(x.Type, y.Type)) {
		c.report(LayoutConflict, fmt.Sprintf("the buffer at set %d, binding %d has two layouts; declare it alike in both stages, or give one another binding", b.Set, b.Binding), places...)
		return false
	}
	c.lookInside(x, y)
	return true
}

// soleStruct returns the struct that fills a block, or else the block.
func (t *Type) soleStruct() *Type {
	if len(t.Members) == 1 && t.Members[0].Offset == 0 && t.Members[0].Type.Kind == Struct {
		return t.Members[0].Type
	}
	return t
}

// checkOnePushBlock follows "Push Constant Interface".
func (c *checker) checkOnePushBlock(shader int) {
	var places []Place
	for _, b := range c.Shaders[shader].Entry.PushConstants {
		if b.Used && len(places) < 2 {
			places = append(places, c.place(shader, "%v", b.Type).in(b.Name, b.Type))
		}
	}
	if len(places) == 2 {
		c.report(PushConstantConflict, "a stage can use only one push constant block; merge them", places...)
	}
}

func (c *checker) checkPushConstants(a, b declaredBlock) {
	if places := c.clash(a, b, true); places != nil {
		c.report(PushConstantConflict, "push constants overlap with different meanings; declare them alike in both stages, or move one with an explicit offset", places...)
		return
	}
	c.lookInside(a, b)
}

// lookInside walks two blocks whose own bytes agree. It compares what their buffer
// references lead to, and warns of one offset with two names.
func (c *checker) lookInside(a, b declaredBlock) {
	for work := [][2]declaredBlock{{a, b}}; len(work) > 0; work = work[1:] {
		x, y := work[0][0], work[0][1]
		if c.walked[[2]*Type{x.Type, y.Type}] {
			continue
		}
		c.walked[[2]*Type{x.Type, y.Type}] = true
		others := map[int]int{}
		for j, n := range y.Members {
			others[n.Offset] = j
		}
		warned := false
		for i, m := range x.Members {
			j, ok := others[m.Offset]
			if !ok {
				continue
			}
			n := y.Members[j]
			if !warned && m.Name != n.Name && isMeaningful(m.Name) && isMeaningful(n.Name) {
				warned = true
				c.warn(NameConflict, fmt.Sprintf("offset %d of %v is %s in one stage and %s in another", m.Offset, x.Type, m.Name, n.Name), c.memberPlaces(x, i, y, j)...)
			}
			s, t := declaredBlock{x.shader, x.variable, m.Type.Base()}, declaredBlock{y.shader, y.variable, n.Type.Base()}
			if s.Kind == Pointer && t.Kind == Pointer && s.Elem != nil && t.Elem != nil {
				s, t = declaredBlock{x.shader, "", s.Elem.Base()}, declaredBlock{y.shader, "", t.Elem.Base()}
				if !c.walked[[2]*Type{s.Type, t.Type}] && !c.checkReference(s, t) {
					return
				}
			}
			if s.Kind == Struct && t.Kind == Struct {
				work = append(work, [2]declaredBlock{s, t})
			}
		}
	}
}

func (c *checker) checkReference(a, b declaredBlock) (ok bool) {
	places := c.clash(a, b, false)
	if (a.Kind != Struct || b.Kind != Struct) && !c.sameLayout(a.Type, b.Type, c.mixesLanguages(a, b)) { // as Slang's pointers may be
		places = []Place{c.place(a.shader, "points to %s", a.Type.describe()), c.place(b.shader, "points to %s", b.Type.describe())}
	}
	if places != nil {
		c.report(LayoutConflict, fmt.Sprintf("the buffer reference %v has two layouts; declare it alike in both stages", a.Type), places...)
	}
	return places == nil
}

// isMeaningful reports whether a member has a name, and not one for padding or a compiler's own.
func isMeaningful(name string) bool {
	stem := strings.ToLower(strings.Trim(name, "_0123456789"))
	return !slices.Contains([]string{"", "pad", "padding", "unused", "reserved", "dummy", "@data"}, stem)
}

// mixesLanguages reports whether one shader's language may count matrices the other way round.
func (c *checker) mixesLanguages(a, b declaredBlock) bool {
	x, xKnown := c.Shaders[a.shader].Module.Transposed()
	y, yKnown := c.Shaders[b.shader].Module.Transposed()
	return x != y && xKnown && yKnown || xKnown != yKnown
}

// clash returns two members on which the blocks disagree, or nil. A block may leave
// out members of the other. If byName is set, members in the same bytes must also
// have the same name.
func (c *checker) clash(a, b declaredBlock, byName bool) []Place {
	index, mixed := indexMembers(b.Type), c.mixesLanguages(a, b)
	for i, m := range a.Members {
		for _, j := range index.near(m) {
			n := b.Members[j]
			named := m.Name != "" && n.Name != ""
			moved := !byName && named && m.Name == n.Name && m.Offset != n.Offset
			differs := m.Offset != n.Offset || !c.sameLayout(m.Type, n.Type, mixed) || byName && named && m.Name != n.Name
			if moved || differs && m.Offset < n.end() && n.Offset < m.end() {
				return c.memberPlaces(a, i, b, j)
			}
		}
	}
	return nil
}

// A memberIndex finds the members of a block by name and by offset.
type memberIndex struct {
	members  []Member
	byName   map[string]int
	byOffset []int
}

func indexMembers(block *Type) memberIndex {
	x := memberIndex{members: block.Members, byName: make(map[string]int, len(block.Members))}
	for i, m := range x.members {
		x.byName[m.Name] = i
		if m.Type.Size > 0 || m.Type.Kind == Array {
			x.byOffset = append(x.byOffset, i)
		}
	}
	slices.SortStableFunc(x.byOffset, func(i, j int) int { return cmp.Compare(x.members[i].Offset, x.members[j].Offset) })
	return x
}

// near returns, in order, the members that can be the first to clash with m: that
// of its name, the last that starts before it, and the first two that do not.
func (x memberIndex) near(m Member) []int {
	at, _ := slices.BinarySearchFunc(x.byOffset, m.Offset, func(i, offset int) int { return cmp.Compare(x.members[i].Offset, offset) })
	near := append(make([]int, 0, 4), x.byOffset[max(at-1, 0):min(at+2, len(x.byOffset))]...)
	if i, ok := x.byName[m.Name]; ok {
		near = append(near, i)
	}
	slices.Sort(near)
	return near
}

// end returns the offset after the last byte of m's data.
func (m Member) end() int {
	end, t := m.Offset, m.Type
	for ; t.Kind == Array; t = t.Elem {
		if t.Len == 0 {
			return math.MaxInt
		}
		end += (t.Len - 1) * t.Stride
	}
	switch {
	case t.Kind == Matrix:
		count, length := t.vectors()
		return end + (count-1)*t.Stride + length*t.Elem.Size
	case len(t.Members) > 0:
		last := slices.MaxFunc(t.Members, func(a, b Member) int { return a.Offset - b.Offset })
		last.Offset += end
		return last.end()
	}
	return end + t.Size
}

type typePair struct {
	a, b  *Type
	mixed bool
}

// sameLayout reports whether a and b put the same scalars in the same bytes. A struct
// may stop short of the other. If mixed is set, a matrix may be the other's transpose in SPIR-V.
func (c *checker) sameLayout(a, b *Type, mixed bool) bool {
	if a == nil || b == nil {
		return a == b
	}
	same, ok := c.sameTypes[typePair{a, b, mixed}]
	if ok {
		return same
	}
	shared := min(len(a.Members), len(b.Members))
	same = a.Kind == b.Kind && a.Width == b.Width && a.Encoding == b.Encoding && a.Len == b.Len && a.Stride == b.Stride &&
		(a.Columns == b.Columns && a.Rows == b.Rows && a.RowMajor == b.RowMajor || mixed && a.Columns == b.Rows && a.Rows == b.Columns && a.RowMajor != b.RowMajor) &&
		(a.Kind == Pointer || c.sameLayout(a.Elem, b.Elem, mixed)) && !swapped(a, b) &&
		slices.EqualFunc(a.Members[:shared], b.Members[:shared], func(m, n Member) bool { return m.Offset == n.Offset && c.sameLayout(m.Type, n.Type, mixed) })
	c.sameTypes[typePair{a, b, mixed}] = same
	return same
}

// swapped reports whether two structs have a member of one name at different offsets.
func swapped(a, b *Type) bool {
	offsets := map[string]int{}
	for _, m := range a.Members {
		offsets[m.Name] = m.Offset
	}
	return slices.ContainsFunc(b.Members, func(m Member) bool {
		offset, ok := offsets[m.Name]
		return ok && m.Name != "" && offset != m.Offset
	})
}

func (c *checker) memberPlaces(a declaredBlock, i int, b declaredBlock, j int) []Place {
	x, y := a.describe(i), b.describe(j)
	// Where both are the same kind of struct, the difference lies further in.
	for s, t := a.Members[i].Type, b.Members[j].Type; s.describe() == t.describe() && s.Base().Kind == Struct && t.Base().Kind == Struct; {
		s, t = s.Base(), t.Base()
		k := 0
		for k < min(len(s.Members), len(t.Members)) && s.describeMember(k) == t.describeMember(k) && c.sameLayout(s.Members[k].Type, t.Members[k].Type, c.mixesLanguages(a, b)) {
			k++
		}
		if k == min(len(s.Members), len(t.Members)) {
			break
		}
		x, y = x+", holding "+s.describeMember(k), y+", holding "+t.describeMember(k)
		s, t = s.Members[k].Type, t.Members[k].Type
	}
	p, q := c.place(a.shader, "%s", x).in(a.variable, a.Type), c.place(b.shader, "%s", y).in(b.variable, b.Type)
	p.Member, q.Member = a.Members[i].Name, b.Members[j].Name
	return []Place{p, q}
}

func (b declaredBlock) describe(member int) string {
	return b.String() + " has " + b.describeMember(member)
}

func (t *Type) describeMember(i int) string {
	m := t.Members[i]
	return fmt.Sprintf("%v %s at offset %d%s", m.Type, memberName(m.Name, i), m.Offset, m.Type.strides())
}

func (t *Type) describe() string { return t.String() + t.strides() }

// strides describes what t's name leaves out, such as " (stride 16)".
func (t *Type) strides() string {
	var notes []string
	for ; t.Kind == Array; t = t.Elem {
		notes = append(notes, "stride "+strconv.Itoa(t.Stride))
	}
	if t.Kind == Matrix && t.RowMajor {
		notes = append(notes, "row stride "+strconv.Itoa(t.Stride))
	} else if t.Kind == Matrix {
		notes = append(notes, "column stride "+strconv.Itoa(t.Stride))
	}
	if len(notes) == 0 {
		return ""
	}
	return " (" + strings.Join(notes, ", ") + ")"
}
