package compiler

import "github.com/go-shadergen/shadergen/compiler/internal/facts"

// Facts are what a shader's source says and its module does not. Names are
// those in the module, which is where to find offsets, bindings and locations.
type Facts struct {
	// Variables holds the globals that are not plain constants. A block without
	// an instance name has an empty Name.
	Variables []Declaration
	// Structs holds the structs and blocks that variables and parameters are made of.
	Structs []Declaration
	// Constants holds the object-like macros whose value is one number wherever they are used, and then
	// the top-level constants that are one number.
	Constants []Constant
	// Enums holds the enumerations outside functions.
	Enums []Enum
	// Comments holds every line of comment outside skipped groups.
	Comments []Comment
	// Stored holds the structs that Load<T> and Store<T> move in HLSL's byte-address buffers.
	// The module has only words for those, so their offsets are here.
	Stored []*StoredStruct
}

// A Declaration is a variable, a struct, a block, a member or a constant.
type Declaration struct {
	Name     string
	Position Position
	LineText string    // the source line at Position
	Comments []Comment // those just above it, and then those at the end of its line

	Boolean   bool          // it is made of booleans, which a block stores as integers
	AutoBound bool          // the compiler chose its binding
	Unsized   bool          // it is a variable that was declared as name[]
	Struct    string        // the struct or block that it is made of, if any
	Semantic  string        // of an HLSL input or output, in upper case
	Members   []Declaration // of a struct or block
	Enum      string        // the named enumeration that it is made of, if any
	BitFields []BitField    // packed into this member, which has the name of the first
}

// A BitField is some bits of an integer member.
type BitField struct {
	Declaration
	Offset, Width int // in bits, from the least significant
	Signed        bool
}

// A StoredStruct is a struct as it lies in a byte-address buffer.
type StoredStruct struct {
	Declaration
	Size   int
	Layout []StoredMember // for each of the Members
}

// A StoredMember is the place and the type of a member. Its arrays and matrices have no padding.
type StoredMember struct {
	Offset  int
	Lengths []int         // of the arrays around it, outermost first
	Struct  *StoredStruct // nil unless it is made of structs

	Scalar        string // else "int", "uint", "float" or "address"; a boolean is a uint
	Width         int    // of the scalar, in bits
	Columns, Rows int    // as SPIR-V counts them: a vector is one column
	RowMajor      bool
}

// A Constant is a named number.
type Constant struct {
	Declaration
	Value any  // an int64, a uint64 or a float64
	Given bool // it comes from the Options, not from a file
	Width int  // of its type, in bits
}

// An Enum is an enumeration. Its Name may be empty.
type Enum struct {
	Declaration
	Signed bool
	Width  int // in bits
	Values []Constant
}

// A Comment is one line of a comment, without its markers.
type Comment struct {
	Text     string
	Position Position // of Text
	LineText string   // the source line at Position
}

func exportFacts(f *facts.Facts) *Facts {
	return &Facts{
		Variables: convert(f.Variables, exportDeclaration), Structs: convert(f.Structs, exportDeclaration),
		Constants: convert(f.Constants, exportConstant), Comments: convert(f.Comments, exportComment),
		Stored: convert(f.Stored, exportStored),
		Enums: convert(f.Enums, func(e facts.Enum) Enum {
			return Enum{exportDeclaration(e.Declaration), e.Signed, e.Width, convert(e.Values, exportConstant)}
		}),
	}
}

func exportDeclaration(d facts.Declaration) Declaration {
	return Declaration{
		Name: d.Name, Position: exportPosition(d.Position), LineText: d.LineText, Comments: convert(d.Comments, exportComment),
		Boolean: d.Boolean, AutoBound: d.AutoBound, Unsized: d.Unsized, Semantic: d.Semantic,
		Struct: d.Struct, Members: convert(d.Members, exportDeclaration), Enum: d.Enum,
		BitFields: convert(d.BitFields, func(f facts.BitField) BitField {
			return BitField{exportDeclaration(f.Declaration), f.Offset, f.Width, f.Signed}
		}),
	}
}

func exportStored(s *facts.StoredStruct) *StoredStruct {
	if s == nil {
		return nil
	}
	return &StoredStruct{exportDeclaration(s.Declaration), s.Size, convert(s.Layout, func(m facts.StoredMember) StoredMember {
		return StoredMember{m.Offset, m.Lengths, exportStored(m.Struct), m.Scalar, m.Width, m.Columns, m.Rows, m.RowMajor}
	})}
}

func exportConstant(c facts.Constant) Constant {
	return Constant{exportDeclaration(c.Declaration), c.Value, c.Given, c.Width}
}

func exportComment(c facts.Comment) Comment {
	return Comment{c.Text, exportPosition(c.Position), c.LineText}
}

func convert[T, R any](items []T, to func(T) R) []R {
	if items == nil {
		return nil
	}
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = to(item)
	}
	return results
}
