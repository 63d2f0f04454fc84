// Package syntax parses HLSL to a tree that says what was written, and nothing
// of what it means. A template stays as it is written, to be checked anew for
// each instance.
//
// The grammar needs to know which names are types and templates. The parser
// keeps track of that much, and knows no types.
package syntax

import (
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// A Name is an identifier, perhaps qualified, as in ::a::b<int>::c.
type Name struct {
	Text    string // for an operator's function, such as "operator+"
	Outer   *Name  // what qualifies it, or nil
	Args    []*Expr
	Pos     source.Pos
	HasArgs bool // angle brackets follow, which may be empty
	Global  bool // it is the first part, and follows "::"
}

// Conversion is the name of every conversion operator.
const Conversion = "operator cast"

// IsPlain reports whether n is one word.
func (n *Name) IsPlain() bool { return n.Outer == nil && !n.Global && !n.HasArgs }

// Start returns the position of the first part.
func (n *Name) Start() source.Pos {
	for n.Outer != nil {
		n = n.Outer
	}
	return n.Pos
}

// String returns the name without template arguments.
func (n *Name) String() string {
	if n.Outer == nil {
		return n.Text
	}
	return n.Outer.String() + "::" + n.Text
}

// An Expr is an expression, a list in braces, or a type that stands where either may.
type Expr struct {
	Kind    ExprKind
	Op      pp.Kind
	Suffix  pp.Suffix
	Pos     source.Pos
	X, Y, Z *Expr
	List    []*Expr
	Name    *Name
	Type    *Type
	Text    string
	Value   uint64
}

// An ExprKind says which fields of an Expr are set.
type ExprKind uint8

const (
	IntLit      ExprKind = iota // Text, Value, Suffix
	FloatLit                    // Value holds its bits; Suffix
	BoolLit                     // Value
	StringLit                   // Text
	Named                       // Name
	Prefix                      // Op X
	Postfix                     // X Op
	Binary                      // X Op Y
	Assignment                  // X Op Y
	Comma                       // X, Y
	Conditional                 // X ? Y : Z
	Cast                        // (Type)X
	Construct                   // Type(List), or Type and the braces X
	Call                        // X(List)
	Member                      // X.Name
	Index                       // X[Y]
	SizeOf                      // sizeof X
	Braces                      // {List}
	TypeArg                     // Type
)

// A Type is a type with the keywords around it. One of Name, Struct and Enum is set.
type Type struct {
	Name     *Name
	Struct   *Struct
	Enum     *Enum
	Layouts  []Attribute // from layout(...), which glslang allows
	Dims     []Dimension // only where no name is declared
	Pos      source.Pos
	Keywords Keywords
	Pack     Keywords // RowMajor or ColumnMajor, if #pragma pack_matrix said so
}

// A Dimension is a pair of square brackets. Its Length may be nil.
type Dimension struct {
	Pos    source.Pos
	Length *Expr
}

// A Struct is a struct, class or interface.
type Struct struct {
	Name        *Name // nil if it has none; with arguments in a specialization
	Bases       []*Type
	Members     []*Decl
	Pos         source.Pos
	HasBody     bool
	IsInterface bool
}

// An Enum is an enumeration. Its values are declarators with a name, and perhaps an initializer.
type Enum struct {
	Name    *Name
	Base    *Type
	Values  []*Declarator
	Pos     source.Pos
	Scoped  bool
	HasBody bool
}

// An Attribute is an entry in square brackets, a layout qualifier, or a trailer of a declarator.
type Attribute struct {
	Name string // with its namespace, as written
	Pos  source.Pos
	Args []*Expr
}

// A Decl is a declaration.
type Decl struct {
	Kind        DeclKind
	Pos         source.Pos
	Attributes  []Attribute
	Type        *Type
	Declarators []*Declarator
	Name        *Name
	Members     []*Decl
	Params      []TemplateParam
	Args        []*Expr
}

// A DeclKind says which fields of a Decl are set.
type DeclKind uint8

const (
	Objects        DeclKind = iota // Type, and Declarators for variables and functions
	Typedef                        // Type, Declarators; also "using name = type"
	CBuffer                        // Type for its keywords, Members, and Declarators: its own, then that of an instance
	TBuffer                        // likewise
	Namespace                      // Name, which may be nil, and Members
	NamespaceAlias                 // Name, and one of Declarators
	ExportGroup                    // Members
	Instantiation                  // one of Members
	UsingNamespace                 // Name
	Using                          // Name
	Template                       // Params, and one of Members
	StaticAssert                   // Args
)

// A TemplateParam stands for a type or a template, or if it has a Type, for a value.
type TemplateParam struct {
	Name       string
	Pos        source.Pos
	Type       *Type
	Default    *Expr
	IsTemplate bool
}

// A Declarator is one name of a declaration, with what follows it.
type Declarator struct {
	Name     *Name // nil for an unnamed parameter, buffer or bit-field
	Pos      source.Pos
	Dims     []Dimension
	Trailers []Trailer
	Width    *Expr // of a bit-field
	Init     *Expr
	Func     *Func
	Effect   source.Pos // of the annotations or the state block of an effect file, which are skipped
	HasState bool       // it has a state block
}

// A Trailer is what follows a colon.
type Trailer struct {
	Kind  TrailerKind
	Items []Attribute
}

// A TrailerKind says what the items of a Trailer are.
type TrailerKind uint8

const (
	Semantic   TrailerKind = iota // one
	Register                      // each word, with its subscript if any
	PackOffset                    // the register, and perhaps a component
	Layout                        // the qualifiers
)

// A Func is the part of a declarator that makes it a function.
type Func struct {
	Params []*Decl // each with one declarator
	Body   *Stmt   // nil in a prototype
	Order  int     // grows through the file
	Const  bool
}

// A Stmt is a statement.
type Stmt struct {
	Kind       StmtKind
	Cut        bool // a syntax error has ended this block
	Pos        source.Pos
	Attributes []Attribute
	X, Step    *Expr
	Decl       *Decl
	Init       *Stmt
	Body, Else *Stmt
	List       []*Stmt
}

// A StmtKind says which fields of a Stmt are set. A condition is X, or a Decl of one variable.
type StmtKind uint8

const (
	Empty    StmtKind = iota
	Evaluate          // X
	Declare           // Decl
	Block             // List
	If                // a condition, Body, and perhaps Else
	Switch            // a condition, and List with the labels in it
	Case              // X
	Default
	For     // Init, Body, and perhaps a condition and Step
	While   // a condition, Body
	DoWhile // Body, X
	Return  // perhaps X
	Break
	Continue
	Discard
)
