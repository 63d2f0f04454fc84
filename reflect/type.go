package reflect

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Kind is the class of a [Type].
type Kind string

// The kinds of type.
const (
	Bool    Kind = "bool" // never in a block, where SPIR-V stores booleans as Uint
	Int     Kind = "int"
	Uint    Kind = "uint"
	Float   Kind = "float"
	Vector  Kind = "vector"
	Matrix  Kind = "matrix"
	Array   Kind = "array"
	Struct  Kind = "struct"
	Pointer Kind = "pointer" // a buffer reference: a 64-bit device address
	Image   Kind = "image"
	Opaque  Kind = "opaque" // a sampler, an acceleration structure or the like
)

// Type is a type together with its layout in memory. Each struct of the module
// is one *Type. Only a Pointer can lead back to a type that holds it.
type Type struct {
	Kind Kind
	Name string // of a Struct or an Opaque type

	// Size is Len times Stride for an array, and so 0 for a runtime array. A
	// matrix likewise takes a whole Stride for each column or row. A struct ends
	// with its furthest member, without tail padding. Under scalar layout a member
	// may begin inside the padding that ends the array before it. Outside blocks,
	// where a module gives no offsets or strides, the Size of such types is 0.
	Size int

	Width    int    // of a scalar, in bits
	Encoding string // of a Float that is not IEEE 754, such as "BFloat16KHR"

	// Elem is the scalar of a Vector or Matrix, the element of an Array, the
	// texel scalar of an Image, or what a Pointer points to (nil if untyped).
	Elem *Type
	Len  int             // of a Vector or an Array; 0 for a runtime array
	Spec *Specialization // of Len, which then holds the default; nil if it is fixed

	Columns, Rows int // of a Matrix, as SPIR-V and GLSL count them
	RowMajor      bool

	// Stride is the distance between the elements of an Array, between the
	// columns of a Matrix, or between its rows if it is RowMajor.
	Stride int

	Members []Member // of a Struct, in order of declaration, which offsets need not follow
	Layout  Layout   // of a Struct in a block; empty otherwise

	Image *ImageInfo // of an Image

	index   int   // of a struct in Module.Structs
	wrapper *Type // the struct that Slang declared in this type's place
}

// Member is a member of a struct.
type Member struct {
	Name   string `json:"name"`
	Offset int    `json:"offset"` // from the start of the struct
	Type   *Type  `json:"type"`
	Access Access `json:"access,omitempty"`
}

// ImageInfo describes an image type.
type ImageInfo struct {
	Dim          spirv.Dim
	Format       spirv.ImageFormat
	Depth        bool
	Arrayed      bool
	Multisampled bool
	Storage      bool // read and written without a sampler
	Combined     bool // comes with its sampler
}

// Base returns t without the arrays around it.
func (t *Type) Base() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

// IsScalar reports whether t is a boolean or a number.
func (t *Type) IsScalar() bool {
	return t.Kind == Bool || t.Kind == Int || t.Kind == Uint || t.Kind == Float
}

// RuntimeArray returns the member that ends the struct t if it is a runtime
// array, or nil.
func (t *Type) RuntimeArray() *Member {
	for i := range t.Members {
		if m := &t.Members[i]; m.Type.Kind == Array && m.Type.Len == 0 {
			return m
		}
	}
	return nil
}

// String returns t as GLSL spells it, such as "mat2x3[4]". A pointer is its
// target followed by "*".
func (t *Type) String() string {
	switch t.Kind {
	case Vector:
		if t.Len > 4 {
			return "vector<" + t.Elem.String() + ", " + strconv.Itoa(t.Len) + ">"
		}
		return t.Elem.prefix() + "vec" + strconv.Itoa(t.Len)
	case Matrix:
		if t.Columns == t.Rows {
			return t.Elem.prefix() + "mat" + strconv.Itoa(t.Columns)
		}
		return t.Elem.prefix() + "mat" + strconv.Itoa(t.Columns) + "x" + strconv.Itoa(t.Rows)
	case Array:
		return t.Base().String() + t.dimensions()
	case Pointer:
		if t.Elem == nil || t.Elem.Base().Kind == Pointer {
			return "void*"
		}
		return t.Elem.String() + "*"
	case Image:
		return t.imageName()
	case Struct, Opaque:
		return cmp.Or(t.Name, string(t.Kind))
	}
	return t.scalarName()
}

func (t *Type) dimensions() string {
	var b strings.Builder
	for ; t.Kind == Array; t = t.Elem {
		b.WriteByte('[')
		if t.Len > 0 {
			b.WriteString(strconv.Itoa(t.Len))
		}
		b.WriteByte(']')
	}
	return b.String()
}

func (t *Type) scalarName() string {
	switch {
	case t.Encoding != "":
		return strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(t.Encoding, "KHR"), "EXT")) + "_t"
	case t.Kind == Bool || t.Width == 32:
		return string(t.Kind)
	case t.Kind == Float && t.Width == 64:
		return "double"
	}
	return string(t.Kind) + strconv.Itoa(t.Width) + "_t"
}

// prefix returns what stands before "vec" in the name of a vector of t.
func (t *Type) prefix() string {
	switch name := t.scalarName(); {
	case name == "float":
		return ""
	case !strings.HasSuffix(name, "_t"):
		return name[:1]
	case t.Encoding != "":
		return strings.TrimSuffix(name, "t")
	default:
		return name[:1] + strconv.Itoa(t.Width)
	}
}

func (t *Type) imageName() string {
	im, name := t.Image, ""
	if t.Elem.IsScalar() {
		name = t.Elem.prefix()
	}
	switch {
	case im.Dim == spirv.DimSubpassData:
		name += "subpassInput"
	case im.Combined:
		name += "sampler" + im.Dim.String()
	case im.Storage:
		name += "image" + im.Dim.String()
	default:
		name += "texture" + im.Dim.String()
	}
	if im.Multisampled {
		name += "MS"
	}
	if im.Arrayed {
		name += "Array"
	}
	if im.Depth && im.Combined {
		name += "Shadow"
	}
	return name
}
