package model

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/reflect"
)

// A Type is a Go type: an array if Elem is set, a declared type if Decl is, and
// otherwise a predeclared type or one of the support code's.
type Type struct {
	Name string
	Pkg  string // the import path, if Name is from another package
	Args []*Type
	Len  int
	Elem *Type
	Decl *Decl

	Size, Align int
	// Plain is what the type's Set method takes. It is nil if values are simply assigned.
	Plain *Type
}

// A DeclKind is the form of a declared type.
type DeclKind int

// The forms.
const (
	Struct         DeclKind = iota // a block, a struct or a vertex
	Specialization                 // a pipeline's specialization constants
	Padded                         // an array element with its padding, in the field V
	Vector                         // of scalars that need conversion
	Matrix                         // padded, row-major, or of scalars that need conversion
	Trimmed                        // an array or a matrix without its last padding, where the next member lies
	Enum                           // an enumeration, whose integer is the Scalar of its Grid
)

// A Decl is a type that generated code declares.
type Decl struct {
	Kind    DeclKind
	Name    string
	Key     string // equal for equal declarations
	Summary string // completes the sentence that Name begins
	Doc     []string
	Type    *Type

	Fields []*Field // in order of offset
	Tail   *Type    // the elements of the runtime array that follows
	// Growing is the last field, if a specialization constant gives its length.
	Growing    *Field
	Whole      *Type // what a Trimmed type is cut from
	Grid       Grid
	Workgroups []SpecializedWorkgroup

	SameAs   *Decl           // it is an alias of that
	Pkg      string          // the import path, if it is borrowed from another package
	Borrowed bool            // another directive's file declares it
	Replaced bool            // that file made it an alias of a type of the user's
	Twins    []*Twin         // the user's types that stand for it
	Omitted  map[string]bool // the methods that the user has written

	wanted      string // its name, were there no clash
	alternative string // for what no shader names
	shader      *Shader
	source      *reflect.Type
	role        role
	access      access
	packing     packing
	at          place
	filled      bool
	minSize     int
}

// A Grid says how a Vector or a Matrix is stored.
type Grid struct {
	Scalar        *Type
	Columns, Rows int
	ByRows        bool
	Stride        int // in scalars
}

// A Field is a member of a struct.
type Field struct {
	Name      string
	Type      *Type
	Offset    int
	Summary   string
	Doc       []string
	Setter    string // a method's name, if the field cannot simply be assigned
	BitFields []*BitField

	member      string
	alternative string // to Name, should that clash
	at          place
}

func basic(name string, size int) *Type { return &Type{Name: name, Size: size, Align: size} }

func arrayOf(n int, elem *Type) *Type {
	return &Type{Len: n, Elem: elem, Size: n * elem.Size, Align: elem.Align}
}

func generic(name string, args ...*Type) *Type { return &Type{Name: name, Args: args} }

// Base returns t without the arrays around it, and how many of it they hold.
func (t *Type) Base() (base *Type, count int) {
	for count = 1; t.Elem != nil; t = t.Elem {
		count *= t.Len
	}
	return t, count
}

func (t *Type) plain() *Type {
	if t.Plain != nil {
		return t.Plain
	}
	return t
}

func (t *Type) key() string {
	switch {
	case t.Decl != nil:
		return t.Decl.Key
	case t.Elem != nil:
		return "[" + strconv.Itoa(t.Len) + "]" + t.Elem.key()
	}
	key := t.Pkg + t.Name
	for _, arg := range t.Args {
		key += "(" + arg.key() + ")"
	}
	return key
}

// declare returns the Decl with d's key, which is d itself if that is new.
func (b *builder) declare(d *Decl, size int) (decl *Decl, isNew bool) {
	if earlier := b.decls[d.Key]; earlier != nil {
		return earlier, false
	}
	d.Type = &Type{Decl: d, Size: size, Align: 1}
	b.decls[d.Key] = d
	b.Decls = append(b.Decls, d)
	return d, true
}

func scalarType(t *reflect.Type, boolean bool) *Type {
	width := strconv.Itoa(t.Width)
	switch {
	case boolean && t.Size == 4:
		return &Type{Name: "ShaderBool", Size: 4, Align: 4, Plain: basic("bool", 1)}
	case t.Kind == reflect.Int:
		return basic("int"+width, t.Size)
	case t.Kind == reflect.Uint || t.Encoding != "":
		return basic("uint"+width, t.Size)
	case t.Width == 16:
		return &Type{Name: "ShaderHalf", Size: 2, Align: 2, Plain: basic("float32", 4)}
	}
	return basic("float"+width, t.Size)
}

// isStorable reports whether t is a scalar that Go has a type for.
func isStorable(t *reflect.Type) bool {
	switch t.Kind {
	case reflect.Float:
		return t.Width == 16 || t.Width == 32 || t.Width == 64 || t.Width == 8 && t.Encoding != ""
	case reflect.Int, reflect.Uint:
		return t.Width == 8 || t.Width == 16 || t.Width == 32 || t.Width == 64
	}
	return false
}

func (b *builder) vectorType(s *Shader, t *reflect.Type, boolean bool) *Type {
	scalar := scalarType(t.Elem, boolean)
	if scalar.Plain == nil {
		return b.plainType(scalar, 1, t.Len, false)
	}
	spelled := s.spell(t, boolean)
	d, _ := b.declare(&Decl{
		Kind: Vector, Key: digest("vector", t.Len, scalar.key()), wanted: exported(spelled), shader: s,
		Summary: "holds a shader's " + spelled + ".",
		Grid:    Grid{Scalar: scalar, Columns: 1, Rows: t.Len},
	}, t.Len*scalar.Size)
	d.Type.Align, d.Type.Plain = scalar.Align, arrayOf(t.Len, scalar.Plain)
	return d.Type
}

// grid returns a matrix as its language sees it. SPIR-V holds HLSL's and Slang's transposed.
func (s *Shader) grid(t *reflect.Type) Grid {
	if s.transposes() {
		return Grid{Columns: t.Rows, Rows: t.Columns, ByRows: !t.RowMajor}
	}
	return Grid{Columns: t.Columns, Rows: t.Rows, ByRows: t.RowMajor}
}

// Lines returns how many columns or rows are stored, and their length.
func (g Grid) Lines() (count, length int) {
	if g.ByRows {
		return g.Rows, g.Columns
	}
	return g.Columns, g.Rows
}

func (b *builder) matrixType(s *Shader, t *reflect.Type, boolean bool) (*Type, error) {
	g := s.grid(t)
	g.Scalar = scalarType(t.Elem, boolean)
	g.Stride = t.Stride / g.Scalar.Size
	_, length := g.Lines()
	switch {
	case g.Stride < length || t.Stride%g.Scalar.Size != 0:
		return nil, fmt.Errorf("it has a matrix stride of %d, which does not suit its scalars", t.Stride)
	case g.Stride == length && !g.ByRows && g.Scalar.Plain == nil:
		return b.plainType(g.Scalar, g.Columns, g.Rows, false), nil
	}
	spelled, line := s.spell(t, boolean), "columns"
	wanted := exported(spelled)
	if g.ByRows {
		wanted, line = wanted+"RowMajor", "rows"
	}
	if g.Stride != length {
		wanted += "Stride" + strconv.Itoa(t.Stride)
	}
	plain, key := b.plainType(g.Scalar.plain(), g.Columns, g.Rows, true), []any{"matrix", g.Columns, g.Rows, g.ByRows, g.Stride, g.Scalar.key()}
	if plain.Elem == nil {
		key = append(key, plain.key())
	}
	d, _ := b.declare(&Decl{
		Kind: Matrix, Key: digest(key...), wanted: wanted, shader: s,
		Summary: fmt.Sprintf("holds a %s whose %s lie %d bytes apart.", spelled, line, t.Stride),
		Grid:    g,
	}, t.Size)
	d.Type.Align, d.Type.Plain = g.Scalar.Align, plain
	return d.Type, nil
}

// padded returns elem followed by the padding that fills an array's stride.
func (b *builder) padded(s *Shader, elem *Type, spelled string, stride int) (*Type, error) {
	switch {
	case elem.Size == stride:
		return elem, nil
	case elem.Size > stride || stride%elem.Align != 0:
		return nil, fmt.Errorf("it has an array stride of %d, which does not suit elements of %d bytes", stride, elem.Size)
	}
	d, _ := b.declare(&Decl{
		Kind: Padded, Key: digest("padded", stride, elem.key()), wanted: exported(spelled) + "Stride" + strconv.Itoa(stride), shader: s,
		Summary: fmt.Sprintf("is one %s in an array whose elements lie %d bytes apart.", spelled, stride),
		Fields:  []*Field{{Name: "V", Type: elem}},
	}, stride)
	d.Type.Align, d.Type.Plain = elem.Align, elem.plain()
	return d.Type, nil
}

// trimmed returns the first size bytes of whole as a type of their own.
func (b *builder) trimmed(s *Shader, whole *Type, spelled string, size int) *Type {
	wanted := exported(strings.ReplaceAll(spelled, "[", " Array")) + "Trimmed"
	d, _ := b.declare(&Decl{
		Kind: Trimmed, Key: digest("trimmed", size, whole.key()), wanted: wanted, shader: s, Whole: whole,
		Summary: fmt.Sprintf("holds a %s in %d bytes, as the next member lies in its last padding.", spelled, size),
	}, size)
	d.Type.Plain = whole.unpadded()
	return d.Type
}

// unpadded is plain through any arrays.
func (t *Type) unpadded() *Type {
	if t.Elem != nil {
		return arrayOf(t.Len, t.Elem.unpadded())
	}
	return t.plain()
}

// spell returns a type as the shader's language writes it.
func (s *Shader) spell(t *reflect.Type, boolean bool) string {
	var dimensions string
	for ; t.Kind == reflect.Array; t = t.Elem {
		dimensions += "[" + lengthText(t.Len) + "]"
	}
	if t.Kind == reflect.Struct {
		return lastStep(t.String()) + dimensions
	}
	if t.Kind == reflect.Pointer && t.Elem != nil && t.Elem.Pointee() != nil {
		return t.Elem.Name + dimensions
	}
	scalar := t
	if t.Kind == reflect.Vector || t.Kind == reflect.Matrix {
		scalar = t.Elem
	}
	if boolean {
		scalar = &reflect.Type{Kind: reflect.Bool}
	}
	switch {
	case t.IsScalar():
		return scalar.String() + dimensions
	case t.Kind == reflect.Vector && s.isHLSL():
		return scalar.String() + strconv.Itoa(t.Len) + dimensions
	case t.Kind == reflect.Matrix && s.transposes():
		return fmt.Sprintf("%v%dx%d%s", scalar, t.Columns, t.Rows, dimensions)
	case t.Kind == reflect.Vector:
		return (&reflect.Type{Kind: reflect.Vector, Len: t.Len, Elem: scalar}).String() + dimensions
	}
	return t.String() + dimensions
}

func lengthText(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
