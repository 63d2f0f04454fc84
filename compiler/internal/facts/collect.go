package facts

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/fold"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// collector builds the Facts of one stage.
type collector struct {
	Facts
	memory   *Record
	places   *locator
	comments *commentIndex
	seen     map[*types.Record]bool
	enums    map[source.Pos]string // by the place of a variable or member
	pending  []*types.Record       // a queue, since buffer references may chain without end
}

// Collect returns the facts of a linked stage, which hold until the record is reset.
func Collect(unit *ast.Unit, record *Record) *Facts {
	places := &locator{Set: unit.Files}
	c := &collector{memory: record, places: places, comments: indexComments(places, record), seen: map[*types.Record]bool{}, enums: map[source.Pos]string{}}
	c.Comments = c.comments.all
	c.Variables = slices.Grow(record.variables[:0], len(unit.Globals)+1)
	c.macros(record.Macros, unit.Globals)
	for _, e := range unit.Enums {
		c.enum(e)
	}
	for _, v := range unit.Globals {
		c.global(v, record.unsized.Get(v))
	}
	for _, node := range unit.Body {
		if node.Op == ast.OpFunction && node.Func != nil {
			for _, param := range node.Func.Params {
				c.reach(param.Type)
			}
		}
	}
	if unit.Dialect.SourceLanguage == uint32(spirv.SourceLanguageHLSL) {
		c.reachPointees(unit.Body)
	}
	for _, t := range unit.StoredTypes {
		c.Stored = append(c.Stored, c.stored(t))
	}
	if len(c.pending) > 0 {
		c.Structs = record.structs[:0]
	}
	for i := 0; i < len(c.pending); i++ {
		c.Structs = append(c.Structs, c.record(c.pending[i], c.member))
	}
	record.variables, record.structs = c.Variables, c.Structs
	return &c.Facts
}

func (c *collector) global(v *ast.Var, unsized bool) {
	switch {
	case v.Predeclared:
	case isNamedNumber(v):
		c.Constants = append(c.Constants, constant(c.declaration(v.Name, v.Pos, v.Type), v.Values[0]))
	case v.Qual.IsFolded():
	default:
		d := c.declaration(v.Name, v.Pos, v.Type)
		d.Semantic = v.Qual.Layout().Semantic
		if d.AutoBound, d.Unsized = v.AutoBound, unsized; v.Anonymous {
			d.Name = ""
		}
		c.Variables = append(c.Variables, d)
	}
}

func isNamedNumber(v *ast.Var) bool {
	return v.Qual.IsFolded() && v.Type.IsScalar() && v.Type.Kind.IsNumeric() && len(v.Values) == 1
}

func constant(d Declaration, v ast.Value) Constant {
	var value any = v.Uint()
	switch {
	case v.Kind.IsFloat():
		value = fold.Rounded(v).Float()
	case v.Kind.IsSigned():
		value = v.Int()
	}
	return Constant{d, value, d.Position.File == pp.PreambleName, v.Kind.Bits()}
}

func (c *collector) enum(e *ast.Enum) {
	enum := Enum{Declaration: c.place(e.Name, e.Pos), Signed: e.Kind.IsSigned(), Width: e.Kind.Bits()}
	enum.Comments = c.comments.around(e.Pos)
	for _, m := range e.Members {
		d := c.place(m.Name, m.Pos)
		d.Comments = c.comments.aroundItem(m.Pos)
		enum.Values = append(enum.Values, constant(d, m.Value))
	}
	for _, pos := range e.Uses {
		c.enums[pos] = e.Name
	}
	c.Enums = append(c.Enums, enum)
}

func (c *collector) macros(macros []pp.Macro, globals []*ast.Var) {
	named := map[string]ast.Value{}
	for _, v := range globals {
		if isNamedNumber(v) {
			named[v.Name] = v.Values[0]
		}
	}
	for _, m := range macros {
		if value, ok := evaluateMacro(m, named); ok {
			d := c.place(m.Name, m.Pos)
			d.Comments = c.comments.aroundLine(m.Pos)
			c.Constants = append(c.Constants, constant(d, value))
		}
	}
}

// reachPointees finds what the code reaches by making a pointer of a number.
func (c *collector) reachPointees(body []*ast.Node) {
	for _, root := range body {
		ast.Inspect(root, func(n *ast.Node) bool {
			if n.Op == ast.OpUint64ToPointer {
				c.reach(n.Type)
			}
			return true
		})
	}
}

func (c *collector) record(r *types.Record, member func(*types.Field) Declaration) Declaration {
	d := c.place(r.Name, r.Pos)
	d.Comments = c.comments.around(r.Pos)
	d.Members = c.memory.declarations.Make(len(r.Fields))
	if d.Members == nil {
		d.Members = []Declaration{}
	}
	for i := range r.Fields {
		d.Members[i] = member(&r.Fields[i])
	}
	for _, f := range r.BitFields {
		unit, field := &d.Members[f.Field], c.declaration(f.Name, f.Pos, types.UintType)
		field.Boolean = f.Boolean
		unit.BitFields = append(unit.BitFields, BitField{field, f.Offset, f.Width, f.Signed})
	}
	return d
}

func (c *collector) member(f *types.Field) Declaration { return c.declaration(f.Name, f.Pos, f.Type) }

func (c *collector) declaration(name string, pos source.Pos, t *types.Type) Declaration {
	d := c.place(name, pos)
	d.Comments = c.comments.around(pos)
	d.Boolean = t.Kind == types.Bool
	d.Struct, d.Enum = c.reach(t), c.enums[pos]
	return d
}

func (c *collector) place(name string, pos source.Pos) Declaration {
	position, line := c.places.describe(pos)
	return Declaration{Name: name, Position: position, LineText: line}
}

// reach queues the struct or block that t holds or refers to, and returns its name.
func (c *collector) reach(t *types.Type) string {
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
