package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A portCopy moves a value into or out of a port.
type portCopy struct {
	*Program
	pos   source.Pos
	steps steps
	back  bool // an output is read
}

// copyPort returns the code that fills local from an input, or an output from local.
// A vertex, if given, is the one element of the output to write.
func (p *Program) copyPort(pos source.Pos, o *port, local, vertex *ast.Node) *ast.Node {
	c := portCopy{Program: p, pos: pos}
	leaves := o.leaves()
	if p.expand(pos, leaves); leaves > 1 && local.Op != ast.OpSymbol || o.span != nil && !isRepeatable(local) {
		local = p.save(&c.steps, pos, "flattenTemp", local)
	}
	switch {
	case o.span != nil && o.perVertex && vertex == nil:
		return c.copyDistancesOfVertices(o, local)
	case o.perVertex && vertex == nil:
		for i := range local.Type.Parts() {
			c.copy(o, p.part(pos, local, i), p.B.Int(pos, i))
		}
	case o.v != nil && vertex != nil && !o.indexed:
		c.transfer(o.storage, local, p.element(pos, p.B.Use(source.NoPos, o.v), vertex))
	default:
		c.copy(o, local, vertex)
	}
	if local.Type.Record == nil && len(c.steps) == 1 {
		return c.steps[0]
	}
	if len(c.steps) == 0 { // an empty struct, whose value may still be a call
		return local
	}
	return p.Sequence(pos, c.steps...)
}

// readBack appends the code that fills local from one vertex of an output.
func (p *Program) readBack(s steps, o *port, local, vertex *ast.Node) steps {
	c := portCopy{Program: p, steps: s, back: true}
	if p.expand(c.pos, o.leaves()); o.v != nil && !o.indexed {
		c.transfer(o.storage, local, p.element(c.pos, p.B.Use(c.pos, o.v), vertex))
	} else {
		c.copy(o, local, vertex)
	}
	return c.steps
}

func (c *portCopy) copy(o *port, local, vertex *ast.Node) {
	switch {
	case o.span != nil:
		c.add(&c.steps, c.Sequence(source.NoPos, c.copyDistances(nil, o, local, vertex)...))
	case o.v != nil:
		outside := c.B.Use(source.NoPos, o.v)
		if o.use = outside; o.indexed {
			outside = c.element(c.pos, outside, vertex)
		}
		c.transfer(o.storage, local, outside)
	}
	for i, part := range o.parts {
		index := vertex
		if index == nil && local.Type.IsArray() {
			index = c.B.Int(c.pos, i)
		}
		c.copy(part, c.part(c.pos, local, i), index)
	}
}

// transfer copies between a local value and a variable of the interface, whose types may differ.
func (c *portCopy) transfer(storage types.Storage, local, outside *ast.Node) {
	switch {
	case outside.Type.IsArray() && (isTessLevel(outside.Qual.BuiltIn) || !types.Identical(local.Type, outside.Type)):
		if !isRepeatable(local) && local.Type.Parts() > 1 {
			local = c.save(&c.steps, c.pos, "flattenTemp", local)
		}
		for i := range min(local.Type.Parts(), outside.Type.Parts()) {
			element := c.element(c.pos, outside, c.B.Int(c.pos, i))
			c.transfer(storage, c.part(c.pos, local, i), element)
		}
	case c.back && outside.Qual.BuiltIn == types.BuiltInPosition && c.Opts.InvertY && local.Type.IsVector() && local.Type.Rows > 1:
		y := c.part(c.pos, local, 1)
		c.add(&c.steps, c.move(c.pos, local, outside), c.move(c.pos, y, c.Unary(c.pos, ast.OpNegate, y)))
	case storage == types.In || c.back:
		outside = c.asInDirect3D(outside)
		c.add(&c.steps, c.move(c.pos, local, outside))
	case outside.Qual.BuiltIn == types.BuiltInPosition && c.Opts.InvertY && local.Type.IsVector() && local.Type.Rows > 1:
		var s steps
		position := c.save(&s, c.pos, "@position", local)
		c.add(&s, c.move(c.pos, c.part(c.pos, position, 1), c.Unary(c.pos, ast.OpNegate, c.part(c.pos, position, 1))))
		c.add(&c.steps, c.Sequence(c.pos, append(s, c.move(c.pos, outside, position))...))
	default:
		c.add(&c.steps, c.move(c.pos, outside, local))
	}
}

// asInDirect3D gives an input the meaning that it has in Direct3D, if an option asks for that.
func (c *portCopy) asInDirect3D(input *ast.Node) *ast.Node {
	lessBase := func(base types.BuiltIn) *ast.Node {
		return c.Binary(c.pos, ast.OpSub, input, c.B.Use(c.pos, c.builtInInput(c.pos, "@gl_"+base.String(), base, types.UintType)))
	}
	switch b := input.Qual.BuiltIn; {
	case b == types.BuiltInVertexIndex && c.Opts.ZeroBaseVertex:
		return lessBase(types.BuiltInBaseVertex)
	case b == types.BuiltInInstanceIndex && c.Opts.ZeroBaseInstance:
		return lessBase(types.BuiltInBaseInstance)
	case b == types.BuiltInFragCoord && c.Opts.DirectXPositionW:
		position := c.save(&c.steps, c.pos, "@position", input)
		w := c.part(c.pos, position, 3)
		c.add(&c.steps, c.move(c.pos, w, c.Binary(c.pos, ast.OpDiv, c.ScalarLike(c.pos, w, 1), w)))
		return position
	}
	return input
}

// pathOf returns the accesses that lead to n, from its root outwards.
func pathOf(n *ast.Node) (path []*ast.Node) {
	for ; n.Op.IsAccess(); n = n.Args[0] {
		path = append(path, n)
	}
	slices.Reverse(path)
	return path
}

// follow goes along a path as far as the port has parts.
func (o *port) follow(path []*ast.Node) (*port, []*ast.Node) {
	for ; len(path) > 0 && o.parts != nil && path[0].Op != ast.OpIndexIndirect; path = path[1:] {
		o = o.parts[path[0].FieldIndex()]
	}
	return o, path
}
