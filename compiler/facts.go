package compiler

// Facts are what a shader's source says and its module does not. Names are
// those in the module, which is where to find offsets, bindings and locations.
type Facts struct {
	// Variables holds the globals that are not plain constants. A block without
	// an instance name has an empty Name.
	Variables []Declaration
	// Structs holds the structs and blocks that variables and parameters are made of.
	Structs []Declaration
	// Constants holds the object-like macros whose value is a number, and then
	// the top-level constants that are one number.
	Constants []Constant
	// Comments holds every line of comment outside skipped groups.
	Comments []Comment
}

// A Declaration is a variable, a struct, a block, a member or a constant.
type Declaration struct {
	Name     string
	Position Position
	LineText string    // the source line at Position
	Comments []Comment // those just above it, and then those at the end of its line

	Boolean   bool          // it is made of booleans, which a block stores as integers
	AutoBound bool          // the compiler chose its binding
	Struct    string        // the struct or block that it is made of, if any
	Members   []Declaration // of a struct or block
}

// A Constant is a named number.
type Constant struct {
	Declaration
	Value any  // an int64, a uint64 or a float64
	Given bool // it comes from the Options, not from a file
}

// A Comment is one line of a comment, without its markers.
type Comment struct {
	Text     string
	Position Position // of Text
	LineText string   // the source line at Position
}
