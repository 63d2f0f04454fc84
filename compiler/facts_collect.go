package compiler

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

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
	c.Variables = make([]Declaration, 0, len(unit.Globals))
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
	d.Members = make([]Declaration, len(r.Fields))
	for i, f := range r.Fields {
		d.Members[i] = c.declaration(f.Name, f.Pos, f.Type)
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
