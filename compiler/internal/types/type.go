package types

import (
	"math"
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A Shape is how a type arranges its kind.
type Shape uint8

const (
	Single Shape = iota // a scalar, struct, block or opaque type
	Vector              // HLSL also has vectors of one component
	Matrix
	Array
	CoopMatrix   // Params: scope, rows, columns, use
	CoopMatrixNV // Params: scope, rows, columns
	CoopVector   // Params: length
	LongVector   // Params: length
	Tensor       // Params: rank
)

// A Type is a type without its qualifiers. Scalars, vectors, matrices and
// samplers are interned for the whole process, so == compares them; use
// [Identical] for the rest. A Type never changes, except that an unsized array,
// which belongs to one declaration, learns its length in place.
type Type struct {
	Kind  Kind // for an array, that of its elements
	Shape Shape
	Rows  uint8 // components of a vector or of a matrix column; 1 for a scalar
	Cols  uint8 // columns of a matrix, else 0

	// Sampler, Record and Referent are also set on arrays of such types.
	Sampler  SamplerType
	Record   *Record
	Referent *Referent

	Elem *Type
	Len  Length // N is 0 while the array is unsized

	// What indexing has shown of an unsized array.
	ImplicitLen     int // the highest constant index, plus one
	VariablyIndexed bool

	Params []Length // of a cooperative, long-vector or tensor type
	Spirv  *SpirvTypeSpec
}

// A Length is an array length or a type parameter.
type Length struct {
	N    int      // the value, or its default if Spec is set
	Spec SpecExpr // the specialization constant expression that gives it, or nil

	Invalid bool // it has had an error, and N is a stand-in
}

// A SpecExpr is a constant expression of the typed tree, an *ast.Node.
type SpecExpr interface {
	// SameSpecConstant reports whether both name one specialization constant.
	SameSpecConstant(other SpecExpr) bool
}

// Equal reports whether two lengths agree under every specialization.
func (l Length) Equal(m Length) bool {
	if l.Spec == nil || m.Spec == nil {
		return l == m
	}
	return l.N == m.N && l.Spec.SameSpecConstant(m.Spec)
}

// A Record is the member list of a struct or block.
type Record struct {
	Name   string
	Pos    source.Pos
	Fields []Field

	BitFields []BitField // what is packed into the fields
}

// A BitField is some bits of an integer field.
type BitField struct {
	Name                 string
	Pos                  source.Pos
	Field, Offset, Width int
	Signed, Boolean      bool
}

// A Field is a member of a struct or block.
type Field struct {
	Name string
	Pos  source.Pos
	Type *Type
	Qual Qualifier

	// Hidden marks a built-in member that a redeclaration of its block left out.
	// It keeps its index in the tree, but not in SPIR-V.
	Hidden bool

	Width  uint8  // of a bit-field that is not yet packed, else 0
	Gap    uint8  // the bits that are left free before it
	Shares bool   // it lies in one integer with the field before it
	Tag    uint16 // for the front end's own use
}

// Index returns the position of the named field, or -1.
func (r *Record) Index(name string) int {
	for i := range r.Fields {
		if r.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

// A Referent is the block that a buffer reference points to. A forward
// declaration makes it with an empty record, and the definition fills it in.
type Referent struct {
	Block *Type
	Qual  Qualifier
}

// Alignment is the alignment in bytes that the reference promises.
func (r *Referent) Alignment() int { return r.Qual.Layout().ReferenceAlign.Or(16) }

// The interned types. A kind's vectors and matrices are filled in when one is
// first named, since every page that is touched at start-up delays the program.
var (
	singles  [kindCount]Type
	vectors  [kindCount]typeRow
	matrices [kindCount][4]typeRow // by columns, less one
)

func init() {
	for k := range kindCount {
		singles[k].Kind, singles[k].Rows = k, 1
	}
}

// A typeRow holds the types of one to four rows.
type typeRow struct {
	filled sync.Once
	types  [4]Type
}

func shapedOf(k Kind, cols, rows uint8) *Type {
	row, shape := &vectors[k], Vector
	if cols > 0 {
		row, shape = &matrices[k][cols-1], Matrix
	}
	row.filled.Do(func() {
		for i := 0; i < len(row.types) && k.IsBasic(); i++ {
			t := &row.types[i]
			t.Kind, t.Shape, t.Rows, t.Cols = k, shape, uint8(i+1), cols
		}
	})
	if rows == 0 {
		return Of(Invalid)
	}
	return &row.types[rows-1]
}

// The types that most code names.
var (
	InvalidType = Of(Invalid)
	VoidType    = Of(Void)
	BoolType    = Of(Bool)
	IntType     = Of(Int)
	UintType    = Of(Uint)
	FloatType   = Of(Float)
)

// Of returns the scalar of a kind, or the type of a kind that has no parameters.
func Of(k Kind) *Type { return &singles[k] }

// VectorOf returns the vector of n components, which is the scalar if n is 1.
func VectorOf(k Kind, n int) *Type {
	if n == 1 {
		return Of(k)
	}
	return shapedOf(k, 0, uint8(n))
}

// Vector1Of returns the one-component vector that is distinct from the scalar.
func Vector1Of(k Kind) *Type { return shapedOf(k, 0, 1) }

// MatrixOf returns a matrix of 1 to 4 columns and rows.
func MatrixOf(k Kind, cols, rows int) *Type { return shapedOf(k, uint8(cols), uint8(rows)) }

// ArrayOf returns a new array type, which is unsized if n.N is 0.
func ArrayOf(elem *Type, n Length) *Type {
	return &Type{
		Kind: elem.Kind, Shape: Array, Elem: elem, Len: n,
		Sampler: elem.Sampler, Record: elem.Record, Referent: elem.Referent,
	}
}

// StructOf returns a new struct type.
func StructOf(r *Record) *Type { return &Type{Kind: Struct, Rows: 1, Record: r} }

// BlockOf returns a new block type.
func BlockOf(r *Record) *Type { return &Type{Kind: Block, Rows: 1, Record: r} }

// ReferenceTo returns a new buffer reference type.
func ReferenceTo(r *Referent) *Type { return &Type{Kind: Reference, Rows: 1, Referent: r} }

// Parameterized returns a cooperative, long-vector or tensor type of components
// of kind k, or with the shape Single a tensor layout or view.
func Parameterized(k Kind, shape Shape, params []Length) *Type {
	return &Type{Kind: k, Shape: shape, Rows: 1, Params: params}
}

// WithKind returns the type of t's shape with components of the basic kind k.
func (t *Type) WithKind(k Kind) *Type {
	switch t.Shape {
	case Single:
		return Of(k)
	case Vector, Matrix:
		return shapedOf(k, t.Cols, t.Rows)
	case Array:
		return ArrayOf(t.Elem.WithKind(k), t.Len)
	default:
		return Parameterized(k, t.Shape, t.Params)
	}
}

// Element returns the type that indexing t gives: an element, a column or a component.
func (t *Type) Element() *Type {
	switch t.Shape {
	case Array:
		return t.Elem
	case Matrix:
		return shapedOf(t.Kind, 0, t.Rows)
	default:
		return Of(t.Kind)
	}
}

// Parts is the number of t's members, elements, columns or components.
func (t *Type) Parts() int {
	switch {
	case t.IsArray():
		return t.Len.N
	case t.IsRecord():
		return len(t.Record.Fields)
	case t.IsMatrix():
		return int(t.Cols)
	default:
		return t.Components()
	}
}

// Part returns the type of member, element, column or component i.
func (t *Type) Part(i int) *Type {
	if t.IsRecord() {
		return t.Record.Fields[i].Type
	}
	return t.Element()
}

// Base returns t without its array dimensions.
func (t *Type) Base() *Type {
	for t.Shape == Array {
		t = t.Elem
	}
	return t
}

// WithBase returns new arrays of t's dimensions around another base type.
func (t *Type) WithBase(base *Type) *Type {
	if t.Shape != Array {
		return base
	}
	return ArrayOf(t.Elem.WithBase(base), t.Len)
}

// NoteIndex records that an unsized array was indexed by a constant.
func (t *Type) NoteIndex(i int) { t.ImplicitLen = max(t.ImplicitLen, min(i, math.MaxInt32-1)+1) }

// Identical reports whether two types are the same. Structs are compared by
// name and members, so that the declarations of two files can meet.
func Identical(a, b *Type) bool {
	if a == b {
		return true
	}
	if a.Kind != b.Kind || a.Shape != b.Shape || a.Rows != b.Rows || a.Cols != b.Cols || a.Sampler != b.Sampler {
		return false
	}
	switch {
	case a.Shape == Array:
		return a.Len.Equal(b.Len) && Identical(a.Elem, b.Elem)
	case a.Record != nil:
		return identicalRecords(a.Record, b.Record)
	case a.Referent != nil: // by name, since references may form cycles
		name := a.Referent.Block.Record.Name
		return a.Referent == b.Referent || name != "" && name == b.Referent.Block.Record.Name
	case a.Spirv != nil:
		return a.Spirv.equal(b.Spirv)
	default:
		return slices.EqualFunc(a.Params, b.Params, Length.Equal)
	}
}

func identicalRecords(a, b *Record) bool {
	return a == b || a.Name == b.Name && slices.EqualFunc(a.Fields, b.Fields, func(f, g Field) bool {
		return f.Name == g.Name && f.Hidden == g.Hidden && Identical(f.Type, g.Type)
	})
}
