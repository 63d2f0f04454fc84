package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/reflect"
)

// A role is what a struct is to the shader.
type role string

const (
	uniformBlock   role = "uniform block"
	storageBlock   role = "storage block"
	pushBlock      role = "push constant block"
	recordBlock    role = "shader record"
	referenceBlock role = "buffer reference block"
	plainStruct    role = "struct"
	vertexStruct   role = "vertex"
)

// maxSize keeps every size within an int on all platforms.
const maxSize = math.MaxInt32

// maxMadeName bounds the name that an unnamed struct gets from those around it.
const maxMadeName = 200

// A site is a struct member, or a block, that needs a Go type.
type site struct {
	*Shader
	packing packing
	boolean bool
	enum    *compiler.Enum // that gives its scalars their type
	name    string         // for a struct that has lost its own
	access  access
}

// blockType returns the Go type of a block. If that has no name, it takes fallback.
func (b *builder) blockType(s *Shader, t *reflect.Type, r role, fallback string) *Decl {
	d := b.declareStruct(site{Shader: s, packing: s.packing(t, r), name: fallback}, t, r, b.blockSize(s, t, r))
	b.fill(d)
	return d
}

func (b *builder) declareStruct(at site, t *reflect.Type, r role, size int) *Decl {
	facts := at.structFacts(t)
	wanted := at.goName(facts.Declaration, t.Name)
	if wanted == "" || t.Name == reflect.ResourceHeap && b.ModernHLSL {
		wanted = at.madeName(t, r)
	}
	// Nothing follows a bound block, so the user's type for it may omit the tail padding.
	minSize := size
	if r != plainStruct && r != referenceBlock && t.RuntimeArray() == nil {
		minSize = min(size, roundUp(t.Size, 4))
	}
	d, _ := b.declare(&Decl{
		access: at.access,
		Key:    digest(wanted, size, minSize, at.layoutDigest(t)), Doc: at.prose(facts.Declaration),
		Summary: fmt.Sprintf("is the %s declared in %s.", at.describe(t, r), at.origin(facts.Declaration)) + at.access.summary(),
		wanted:  wanted, shader: at.Shader, source: t, role: r, at: at.place(facts.Declaration), minSize: minSize, packing: at.packing,
	}, size)
	if at.access == "" {
		d.access = ""
	}
	return d
}

// madeName names a struct that has no name after the first member that holds it.
// A name for each way to reach it would multiply the types at every level.
func (at site) madeName(t *reflect.Type, r role) string {
	if r != plainStruct && r != referenceBlock {
		return at.name
	}
	if at.madeNames[t] == "" {
		at.madeNames[t] = at.name
	}
	return at.madeNames[t]
}

func (s *Shader) describe(t *reflect.Type, r role) string {
	switch {
	case s.isHLSL() && r == uniformBlock:
		return "constant buffer"
	case s.isHLSL() && r == storageBlock:
		return "structured buffer"
	case s.isHLSL() || t.Layout == "" || t.Layout == reflect.Custom:
		return string(r)
	}
	return string(t.Layout) + " " + string(r)
}

// fill gives a struct its fields.
func (b *builder) fill(d *Decl) {
	if d.filled {
		return
	}
	d.filled = true
	if d.Type.Size > maxSize {
		b.errorf(d.at, "%s takes %d bytes, and the limit for a Go type is %d; end it with a runtime array instead", d.label(), d.Type.Size, maxSize)
		return
	}
	members, facts := d.source.Members, d.shader.structFacts(d.source)
	if d.shader.fields += len(members); d.shader.fields > maxDeclarations { // a struct has a Go type for each stride
		b.errorf(place{file: d.shader.File}, "the shader's Go types have too many fields: the limit is %d", maxDeclarations)
		return
	}
	b.checkBitFields(d, facts.Declaration)
	order := make([]int, len(members))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(members[i].Offset, members[j].Offset) })
	for n, i := range order {
		var next *reflect.Member
		if n+1 < len(order) {
			next = &members[order[n+1]]
		}
		fallback := fmt.Sprint("Field", i)
		if err := b.addMember(d, members[i], next, facts.members[i], fallback); err != nil {
			b.errorf(d.shader.place(facts.members[i]), "Go cannot express member '%s' of %s: %v", cmp.Or(members[i].Name, fallback), d.label(), err)
		}
	}
	d.align()
}

func (d *Decl) label() string { return fmt.Sprintf("%s '%s'", d.role, cmp.Or(d.source.Name, d.wanted)) }

func (b *builder) addMember(d *Decl, m reflect.Member, next *reflect.Member, source *compiler.Declaration, fallback string) error {
	s := d.shader
	f := &Field{Name: cmp.Or(s.goName(source, m.Name), fallback), Offset: m.Offset, Doc: s.prose(source), member: m.Name, at: s.place(source)}
	at := site{s, d.packing, source.Boolean, s.typedEnums[source.Enum], d.wanted + f.Name, d.access}
	if len(at.name) > maxMadeName {
		at.name = fallback
	}
	if m.Type.Kind == reflect.Array && m.Type.Len == 0 && next == nil && d.role != plainStruct && d.role != pushBlock {
		return b.addTail(d, at, m, f)
	}
	end := d.Type.Size
	if next != nil {
		end = next.Offset
	}
	var err error
	if f.Type, err = b.goType(at, m.Type, end-m.Offset); err != nil {
		return err
	}
	if used := b.measure(m.Type, d.packing).used; m.Offset+used > end {
		return overlap(m, next, used, end)
	} else if m.Offset+f.Type.Size > end {
		f.Type = b.trimmed(s, f.Type, s.spell(m.Type, source.Boolean), used)
	}
	f.Summary = fmt.Sprintf("%s, offset %d", s.spellMember(m.Type, source.Boolean), m.Offset)
	if len(source.BitFields) > 0 {
		b.addBitFields(s, f, source)
	}
	if constants := s.sizedBy(m.Type); constants != "" {
		f.Summary += ", at the default of " + constants
		if next != nil {
			b.warnf(f.at, "the offsets in %s hold for the default of %s; raising it runs '%s' into '%s'", d.label(), constants, m.Name, next.Name)
		} else if m.Type.Spec != nil && f.Type.Size > 0 && d.role != plainStruct {
			d.Growing = f
		}
	}
	if f.Type.Size > 0 { // Go would pad a struct that ends in an empty field
		d.Fields = append(d.Fields, f)
	}
	return nil
}

func overlap(m reflect.Member, next *reflect.Member, size, end int) error {
	follower := "what follows its struct"
	if next != nil {
		follower = "'" + next.Name + "'"
	}
	return fmt.Errorf("it takes bytes %d to %d, and %s begins at %d; move %s with an explicit offset",
		m.Offset, m.Offset+size, follower, end, follower)
}

func (b *builder) addTail(d *Decl, at site, m reflect.Member, f *Field) (err error) {
	if d.Tail, err = b.elementType(at, m.Type); err != nil {
		return err
	}
	if d.Tail.Size == 0 || d.Tail.Size > maxSize {
		return fmt.Errorf("its elements take %d bytes", d.Tail.Size)
	}
	d.Summary += fmt.Sprintf("\nIt holds what comes before the runtime array %s, which is %s at offset %d, with stride %d.",
		strings.TrimPrefix(m.Name, "@"), at.spell(m.Type, at.boolean), m.Offset, m.Type.Stride)
	if len(f.Doc) > 0 {
		d.Doc = slices.Concat(d.Doc, []string{""}, f.Doc)
	}
	return nil
}

// align wraps each field that Go would move, or that would make Go round the
// struct's size up.
func (d *Decl) align() {
	for _, f := range d.Fields {
		if t := f.Type; f.Offset%t.Align != 0 || d.Type.Size%t.Align != 0 {
			f.Type = &Type{Name: "ShaderUnaligned", Args: []*Type{t, arrayOf(t.Size, basic("byte", 1))}, Size: t.Size, Align: 1, Plain: t}
		}
		d.Type.Align = max(d.Type.Align, f.Type.Align)
	}
}

// goType returns the Go type for t. A struct gets no more tail padding than fits in room.
func (b *builder) goType(at site, t *reflect.Type, room int) (*Type, error) {
	switch {
	case t.Kind == reflect.Struct:
		return b.structType(at, t, min(b.measure(t, at.packing).size(), room)), nil
	case t.Kind == reflect.Pointer:
		return b.addressType(at, t), nil
	case t.Kind == reflect.Array && t.Len == 0:
		return nil, errors.New("it holds a runtime array that does not end a buffer")
	case t.Kind == reflect.Array:
		elem, err := b.elementType(at, t)
		if err != nil {
			return nil, err
		}
		return arrayOf(t.Len, elem), nil
	case t.Kind == reflect.Vector && isStorable(t.Elem):
		return b.vectorType(at.Shader, t, at.boolean), nil
	case t.Kind == reflect.Matrix && isStorable(t.Elem):
		return b.matrixType(at.Shader, t, at.boolean)
	case isStorable(t):
		return b.memberScalar(at, t), nil
	}
	return nil, fmt.Errorf("%v has no layout in memory", t)
}

func (b *builder) structType(at site, t *reflect.Type, size int) *Type {
	d := b.declareStruct(at, t, plainStruct, max(size, b.measure(t, at.packing).used))
	b.fill(d)
	return d.Type
}

func (b *builder) elementType(at site, array *reflect.Type) (*Type, error) {
	if array.Elem.Kind == reflect.Struct && b.measure(array.Elem, at.packing).used <= array.Stride {
		return b.structType(at, array.Elem, array.Stride), nil
	}
	elem, err := b.goType(at, array.Elem, array.Stride)
	if err != nil {
		return nil, err
	}
	return b.padded(at.Shader, elem, at.spell(array.Elem, at.boolean), array.Stride)
}

// addressType leaves the block for later, since it may lead back to the one at hand.
func (b *builder) addressType(at site, pointer *reflect.Type) *Type {
	target := basic("byte", 1)
	switch t := pointer.Elem; {
	case t == nil:
	case t.Kind == reflect.Struct:
		if target = b.pointeeType(at.Shader, t); target != nil {
			break
		}
		at.packing, at.access = at.Shader.packing(t, referenceBlock), ""
		d := b.declareStruct(at, t, referenceBlock, b.blockSize(at.Shader, t, referenceBlock))
		b.unfilled = append(b.unfilled, d)
		target = d.Type
	case isStorable(t):
		target = scalarType(t, false)
	case t.Kind == reflect.Vector && isStorable(t.Elem):
		target = b.vectorType(at.Shader, t, false)
	case t.Kind == reflect.Matrix && isStorable(t.Elem): // as Slang has
		if matrix, err := b.matrixType(at.Shader, t, false); err == nil {
			target = matrix
		}
	}
	return &Type{Name: "ShaderAddress", Args: []*Type{target}, Size: 8, Align: 8}
}

// spellMember is spell with a matrix's order, where the language's users expect it.
func (s *Shader) spellMember(t *reflect.Type, boolean bool) string {
	spelled := s.spell(t, boolean)
	switch base := t.Base(); {
	case base.Kind != reflect.Matrix:
		return spelled
	case s.grid(base).ByRows:
		return "row_major " + spelled
	case s.transposes():
		return "column_major " + spelled
	}
	return spelled
}

func (s *Shader) specConstantName(id int) string {
	all := s.Module.SpecConstants
	i, found := slices.BinarySearchFunc(all, id, func(c reflect.SpecConstant, id int) int { return cmp.Compare(c.ID, id) })
	if found && all[i].Name != "" {
		return all[i].Name
	}
	return fmt.Sprint("constant ", id)
}

// sizedBy names the specialization constants on which the end of t depends.
func (s *Shader) sizedBy(t *reflect.Type) string {
	var names []string
	for t.Kind == reflect.Array || len(t.Members) > 0 {
		if t.Kind == reflect.Struct {
			t = t.Members[len(t.Members)-1].Type
			continue
		}
		if t.Spec != nil {
			for _, id := range t.Spec.IDs {
				names = append(names, s.specConstantName(id))
			}
		}
		t = t.Elem
	}
	return strings.Join(names, " and ")
}
