package compiler

import (
	"strings"
	"unicode/utf8"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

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

// factCollector builds the Facts of one stage.
type factCollector struct {
	Facts
	places   *locator
	comments *commentIndex
	seen     map[*types.Record]bool
	pending  []*types.Record // a queue, since buffer references may chain without end
}

func collectFacts(unit *ast.Unit, record *pp.Record) *Facts {
	places := &locator{Set: unit.Files}
	c := &factCollector{places: places, comments: indexComments(places, record.Comments), seen: map[*types.Record]bool{}}
	c.Comments = c.comments.all
	c.macros(record.Macros, unit.Globals)
	for _, v := range unit.Globals {
		c.global(v)
	}
	for _, node := range unit.Body {
		if node.Op == ast.OpFunction && node.Func != nil {
			for _, param := range node.Func.Params {
				c.reach(param.Type)
			}
		}
	}
	for i := 0; i < len(c.pending); i++ {
		c.record(c.pending[i])
	}
	return &c.Facts
}

func (c *factCollector) global(v *ast.Var) {
	switch {
	case v.Predeclared:
	case isNamedNumber(v):
		c.constant(c.declaration(v.Name, v.Pos, v.Type), v.Values[0])
	case v.Qual.IsFolded():
	default:
		d := c.declaration(v.Name, v.Pos, v.Type)
		if d.AutoBound = v.AutoBound; v.Anonymous {
			d.Name = ""
		}
		c.Variables = append(c.Variables, d)
	}
}

func isNamedNumber(v *ast.Var) bool {
	return v.Qual.IsFolded() && v.Type.IsScalar() && v.Type.Kind.IsNumeric() && len(v.Values) == 1
}

func (c *factCollector) constant(d Declaration, v ast.Value) {
	var value any = v.Uint()
	switch {
	case v.Kind.IsFloat():
		value = v.Float()
	case v.Kind.IsSigned():
		value = v.Int()
	}
	c.Constants = append(c.Constants, Constant{d, value, d.Position.File == pp.PreambleName})
}

func (c *factCollector) macros(macros []pp.Macro, globals []*ast.Var) {
	named := map[string]ast.Value{}
	for _, v := range globals {
		if isNamedNumber(v) {
			named[v.Name] = v.Values[0]
		}
	}
	for _, m := range macros {
		if value, ok := evaluateMacro(m.Body, named); ok {
			d := c.place(m.Name, m.Pos)
			d.Comments = c.comments.aroundLine(m.Pos)
			c.constant(d, value)
		}
	}
}

func (c *factCollector) record(r *types.Record) {
	d := c.place(r.Name, r.Pos)
	d.Comments = c.comments.around(r.Pos)
	for _, f := range r.Fields {
		d.Members = append(d.Members, c.declaration(f.Name, f.Pos, f.Type))
	}
	c.Structs = append(c.Structs, d)
}

func (c *factCollector) declaration(name string, pos source.Pos, t *types.Type) Declaration {
	d := c.place(name, pos)
	d.Comments = c.comments.around(pos)
	d.Boolean = t.Kind == types.Bool
	d.Struct = c.reach(t)
	return d
}

func (c *factCollector) place(name string, pos source.Pos) Declaration {
	position, line := c.places.describe(pos)
	return Declaration{Name: name, Position: position, LineText: line}
}

// reach queues the struct or block that t holds or refers to, and returns its name.
func (c *factCollector) reach(t *types.Type) string {
	r := t.Record
	if t.Referent != nil {
		r = t.Referent.Block.Record
	}
	if r == nil {
		return ""
	}
	if !c.seen[r] {
		c.seen[r] = true
		c.pending = append(c.pending, r)
	}
	return r.Name
}

// A locator describes many places. It counts columns from the place before, so
// that a shader on one long line does not take quadratic time.
type locator struct {
	*source.Set
	file                       *source.File
	start, end, offset, column int // of the last line, and the last place in it
}

func (l *locator) describe(pos source.Pos) (position Position, lineText string) {
	file, offset := l.Locate(pos)
	if file == nil {
		return Position{}, ""
	}
	if file != l.file || offset < l.start || offset > l.end {
		start := strings.LastIndexByte(file.Text[:offset], '\n') + 1
		line, _, _ := strings.Cut(file.Text[start:], "\n")
		*l = locator{l.Set, file, start, start + len(line), start, 1}
	}
	if offset >= l.offset {
		l.column += utf8.RuneCountInString(file.Text[l.offset:offset])
	} else {
		l.column -= utf8.RuneCountInString(file.Text[offset:l.offset])
	}
	l.offset = offset
	line := l.Line(pos)
	if l.end-l.start <= maxDeclaration { // a longer line is not worth quoting
		lineText = file.Text[l.start:l.end]
	}
	return Position{line.File, line.Line, l.column}, lineText
}
