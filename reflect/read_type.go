package reflect

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Limits on what a module's interface may hold.
const (
	maxSize        = min(math.MaxUint32, math.MaxInt)
	maxTypeDepth   = 255 // the specification's limit on nested structs
	maxEntryPoints = 4096
	maxSlots       = 1 << 16 // in all inputs and outputs together
)

// typeDef is what the reader knows of a type beyond what it returns.
type typeDef struct {
	*Type
	*notes
	members []*notes
	pointee spirv.ID
	class   spirv.StorageClass // of a pointer
	depth   int

	holdsBuiltIn, holdsHalves bool
	visited                   bool // on the way from the interface
	// A faulty type matters only if the interface holds it, so errors wait here.
	invalid  error
	noLayout error
}

func (d *typeDef) problem(laidOut bool) error {
	if d.invalid == nil && laidOut {
		return d.noLayout
	}
	return d.invalid
}

func (r *reader) newType(t Type, n *notes) *typeDef {
	d := r.newDefs.add(typeDef{Type: &t, notes: n})
	r.defs[d.Type] = d
	return d
}

func (r *reader) typeOf(id spirv.ID) *typeDef {
	if d := r.ids.at(id).typeDef; d != nil {
		return d
	}
	d := r.newType(Type{Kind: Opaque}, &noNotes)
	d.invalid = fmt.Errorf("type %%%d is not declared before its use", id)
	return d
}

// contain records that d holds inner, and returns inner's type.
func (d *typeDef) contain(inner *typeDef) *Type {
	if inner.depth >= maxTypeDepth {
		d.depth = maxTypeDepth
		d.fail(fmt.Errorf("types are nested more than %d deep", maxTypeDepth))
		return &Type{Kind: Opaque}
	}
	d.depth = max(d.depth, inner.depth+1)
	d.holdsBuiltIn = d.holdsBuiltIn || inner.holdsBuiltIn
	d.holdsHalves = d.holdsHalves || inner.holdsHalves
	d.fail(inner.invalid)
	d.noLayout = cmp.Or(d.noLayout, inner.noLayout)
	return inner.Type
}

func (d *typeDef) fail(err error) { d.invalid = cmp.Or(d.invalid, err) }

func (d *typeDef) setSize(size uint64) {
	if size > maxSize {
		d.fail(errors.New("its size is over the limit of 4 GiB"))
		return
	}
	d.Size = int(size)
}

func (r *reader) declareType(in *spirv.Instruction) {
	switch {
	case in.Op == spirv.OpTypeFunction, in.Op == spirv.OpTypePointer && spirv.StorageClass(in.Operands[0]) == spirv.StorageClassFunction:
		return // no interface holds these
	case in.Op == spirv.OpTypePointer, in.Op == spirv.OpTypeUntypedPointerKHR:
		r.declarePointer(in)
		return
	}
	d := r.newType(Type{}, r.notesOf(in.Result))
	switch args := in.Operands; in.Op {
	case spirv.OpTypeBool:
		*d.Type = Type{Kind: Bool, Width: 32, Size: 4}
	case spirv.OpTypeInt, spirv.OpTypeFloat:
		d.number(in)
	case spirv.OpTypeVector:
		d.vector(r.typeOf(args[0]), uint64(args[1]))
	case spirv.OpTypeVectorIdEXT:
		length := r.length(d, args[1])
		d.vector(r.typeOf(args[0]), uint64(length))
	case spirv.OpTypeMatrix:
		d.matrix(r.typeOf(args[0]), args[1])
	case spirv.OpTypeArray:
		d.array(r.typeOf(args[0]), r.length(d, args[1]))
	case spirv.OpTypeRuntimeArray:
		d.array(r.typeOf(args[0]), 0)
	case spirv.OpTypeStruct:
		r.structure(d, in)
	case spirv.OpTypeImage:
		*d.Type = Type{Kind: Image, Elem: d.contain(r.typeOf(args[0])), Image: &ImageInfo{
			Dim: spirv.Dim(args[1]), Depth: args[2] == 1, Arrayed: args[3] != 0, Multisampled: args[4] != 0,
			Storage: args[5] == 2, Format: spirv.ImageFormat(args[6]),
		}}
	case spirv.OpTypeSampledImage:
		d.sampledImage(r.typeOf(args[0]))
	default:
		name := strings.TrimPrefix(strings.TrimPrefix(in.Op.String(), "Op"), "Type")
		*d.Type = Type{Kind: Opaque, Name: strings.ToLower(name[:1]) + name[1:]}
	}
	if d.Kind == Image || d.Kind == Opaque {
		d.noLayout = errors.New(d.String() + " has no layout in memory")
	}
	r.ids.define(in.Result).typeDef = d
}

func (d *typeDef) number(in *spirv.Instruction) {
	args := in.Operands
	switch {
	case in.Op == spirv.OpTypeFloat:
		d.Kind = Float
		if len(args) > 1 {
			d.Encoding = spirv.FPEncoding(args[1]).String()
		}
	case args[1] != 0:
		d.Kind = Int
	default:
		d.Kind = Uint
	}
	d.Width = int(min(max(args[0], 1), 64))
	d.Size, d.holdsHalves = (d.Width+7)/8, d.Width == 16
	if w := args[0]; w != 8 && w != 16 && w != 32 && w != 64 {
		d.fail(fmt.Errorf("numbers of %d bits are not supported", w))
	}
}

func (d *typeDef) vector(scalar *typeDef, length uint64) {
	d.Kind, d.Elem, d.Len = Vector, d.contain(scalar), int(length)
	d.setSize(length * uint64(scalar.Size))
	if !scalar.IsScalar() || length == 0 {
		*d.Type = Type{Kind: Opaque}
		d.fail(errors.New("a vector must hold scalars"))
	}
}

func (d *typeDef) matrix(column *typeDef, columns uint32) {
	d.contain(column)
	if column.Kind != Vector || column.Len > 4 || columns < 1 || columns > 4 {
		d.Kind = Opaque
		d.fail(errors.New("a matrix must hold up to four vectors"))
		return
	}
	*d.Type = Type{Kind: Matrix, Elem: column.Elem, Columns: int(columns), Rows: column.Len}
}

// length evaluates the length of d, and notes the constants that it depends on.
func (r *reader) length(d *typeDef, id spirv.ID) int {
	c := r.ids.at(id).constant
	if c == nil || !c.known || c.t.Kind != Int && c.t.Kind != Uint {
		d.fail(errors.New("an array's length is not a constant that can be evaluated"))
		return 1
	}
	if c.bits == 0 || c.bits > maxSize || c.t.Kind == Int && c.signed() < 0 {
		d.fail(fmt.Errorf("an array's length of %d is out of range", c.signed()))
		return 1
	}
	d.Spec = c.spec
	return int(c.bits)
}

func (d *typeDef) array(elem *typeDef, length int) {
	d.Kind, d.Elem, d.Len, d.Stride = Array, d.contain(elem), length, d.arrayStride.or(0)
	d.setSize(uint64(length) * uint64(d.Stride))
	if !d.arrayStride.set {
		d.noLayout = cmp.Or(d.noLayout, errors.New("an array has no stride"))
	}
}

func (d *typeDef) sampledImage(image *typeDef) {
	*d.Type = *d.contain(image)
	if d.Kind != Image {
		*d.Type = Type{Kind: Opaque}
		d.fail(errors.New("a sampled image must hold an image"))
		return
	}
	info := *d.Image
	info.Combined, d.Image = true, &info
}

func (r *reader) structure(d *typeDef, in *spirv.Instruction) {
	d.Kind, d.Name = Struct, r.nameOf(in.Result)
	d.members, d.Members = slices.Grow(d.members, len(in.Operands)), slices.Grow(d.Members, len(in.Operands))
	var end uint64
	for i, id := range in.Operands {
		n, member := cmp.Or(r.members[memberID{in.Result, uint32(i)}], &noNotes), r.typeOf(id)
		if member.Base().Kind == Matrix && member.Base().Stride == 0 && r.spend(member.depth, itemCost) {
			member = r.withMatrixLayout(member, n)
		}
		if !n.offset.set && d.noLayout == nil {
			d.noLayout = fmt.Errorf("member %s of %v has no offset", memberName(n.memberName, i), d.Type)
		}
		d.holdsBuiltIn = d.holdsBuiltIn || n.builtIn
		d.members = append(d.members, n)
		d.Members = append(d.Members, Member{n.memberName, n.offset.or(0), d.contain(member), n.access})
		end = max(end, uint64(n.offset.or(0))+uint64(member.Size))
	}
	if d.noLayout == nil {
		d.setSize(end)
	}
	d.unwrap()
}

func memberName(name string, index int) string {
	if name == "" {
		return fmt.Sprintf("#%d", index)
	}
	return name
}

// withMatrixLayout copies a matrix, or arrays of one, to give it the stride and
// order that SPIR-V keeps on the struct member.
func (r *reader) withMatrixLayout(d *typeDef, member *notes) *typeDef {
	c := r.newType(*d.Type, d.notes)
	c.depth, c.holdsHalves, c.invalid, c.noLayout = d.depth, d.holdsHalves, d.invalid, d.noLayout
	if c.Kind == Array {
		c.Elem = c.contain(r.withMatrixLayout(r.defs[d.Elem], member))
		return c
	}
	c.RowMajor, c.Stride = member.rowMajor, member.matrixStride.or(0)
	count, _ := c.vectors()
	c.setSize(uint64(count) * uint64(c.Stride))
	if !member.matrixStride.set {
		c.noLayout = errors.New("a matrix has no stride")
	}
	return c
}

// pointer returns the pointer type id, which a struct may hold before it is declared.
func (r *reader) pointer(id spirv.ID) *typeDef {
	d := r.ids.at(id).typeDef
	if d == nil || d.Kind != Pointer {
		d = r.newType(Type{Kind: Pointer, Size: 8}, r.notesOf(id))
		r.ids.define(id).typeDef = d
	}
	return d
}

func (r *reader) declarePointer(in *spirv.Instruction) {
	d := r.pointer(in.Result)
	if d.class = spirv.StorageClass(in.Operands[0]); in.Op != spirv.OpTypePointer {
		return
	}
	target := r.typeOf(in.Operands[1])
	d.pointee, d.Elem = in.Operands[1], target.Type
	if d.class == spirv.StorageClassPhysicalStorageBuffer {
		r.noteBuffer(target, d.class)
		if target.block && target.Kind == Struct && target.problem(true) == nil {
			r.module.references = append(r.module.references, target.Type)
		}
	}
}
