package lower

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// HLSL spreads clip and cull distances over numbered semantics, where SPIR-V
// has one array of each. They are laid out in the order of their numbers, and
// a vector does not straddle a register of four.

const (
	distancesPerRegister = 4
	maxDistances         = 32
)

// A distanceArray is the clip or cull distances of one direction.
type distanceArray struct {
	name     string
	qual     types.Qualifier
	vertices types.Length // if there is an array for each
	spans    []*distanceSpan
	v        *ast.Var // made on first use, when all spans are known
}

// A distanceSpan is the part of the array that one semantic takes.
type distanceSpan struct {
	array          *distanceArray
	number         int
	offset, length int
	gap            int // unused distances before it
}

func isDistance(b types.BuiltIn) bool {
	return b == types.BuiltInClipDistance || b == types.BuiltInCullDistance
}

func (b *portBuilder) addDistance(d *Declared, t *types.Type, name string, q types.Qualifier, indexed bool) *distanceSpan {
	if !t.Base().IsScalarOrVector() || t.Kind != types.Float || t.Components() > maxDistances {
		b.Fatalf(d.Pos, "a clip or cull distance is made of up to %d floats, not %s", maxDistances, TypeName(t))
	}
	key := builtInKey{q.BuiltIn, b.storage}
	array := b.distances[key]
	if array == nil {
		array = &distanceArray{name: name, qual: q}
		Put(&b.distances, key, array)
		if indexed {
			array.vertices = b.root.Type.Len
		}
	}
	if array.v != nil || indexed != (array.vertices.N > 0) {
		b.Fatalf(d.Pos, "clip and cull distances must all be declared for each vertex")
	}
	if b.root.Type.Record != nil {
		array.name = name
	}
	_, number := splitSemantic(d.Qual.Layout().Semantic)
	for _, span := range array.spans {
		if span.number == number && span.length == t.Components() {
			return span
		}
	}
	span := &distanceSpan{array: array, number: number, length: t.Components()}
	array.spans = append(array.spans, span)
	return span
}

func (p *Program) distanceVariable(a *distanceArray) *ast.Var {
	if a.v != nil {
		return a.v
	}
	slices.SortStableFunc(a.spans, func(x, y *distanceSpan) int { return x.number - y.number })
	end := 0
	for _, span := range a.spans {
		if span.offset = end; end%distancesPerRegister+span.length > distancesPerRegister {
			span.offset = types.RoundUp(end, distancesPerRegister)
		}
		span.gap, end = span.offset-end, span.offset+span.length
	}
	t := types.ArrayOf(types.FloatType, types.Length{N: end})
	if a.vertices.N > 0 {
		t = types.ArrayOf(t, a.vertices)
	}
	a.v = p.B.Var(source.NoPos, a.name, t, a.qual)
	p.Unit.Globals = append(p.Unit.Globals, a.v)
	return a.v
}

// copyDistancesOfVertices copies a parameter that is an array of each vertex's distances.
func (c *portCopy) copyDistancesOfVertices(o *port, local *ast.Node) *ast.Node {
	for i := range local.Type.Parts() {
		c.steps = c.copyDistances(c.steps, o, c.part(c.pos, local, i), c.B.Int(c.pos, i))
	}
	return c.Sequence(source.NoPos, c.steps...)
}

func (c *portCopy) copyDistances(s steps, o *port, local, vertex *ast.Node) steps {
	array := c.B.Use(source.NoPos, c.distanceVariable(o.span.array))
	if o.indexed {
		array = c.element(c.pos, array, vertex)
	}
	inner := portCopy{c.Program, c.pos, s, c.back}
	if types.Identical(local.Type, array.Type) {
		inner.transfer(o.storage, local, array)
		return inner.steps
	}
	next := o.span.offset
	if o.storage == types.Out && !c.back && c.legalizes() { // a distance that is never written may clip anything
		for i := next - o.span.gap; i < next; i++ {
			inner.transfer(o.storage, c.filled(c.pos, types.FloatType, 0), c.element(c.pos, array, c.B.Int(c.pos, i)))
		}
	}
	for _, scalar := range c.scalars(nil, local) {
		inner.transfer(o.storage, scalar, c.element(c.pos, array, c.B.Int(c.pos, next)))
		next++
	}
	return inner.steps
}

func (c *portCopy) scalars(list []*ast.Node, n *ast.Node) []*ast.Node {
	if n.Type.IsScalar() {
		return Extend(&c.NodeSlab, list, n)
	}
	for i := range n.Type.Parts() {
		list = c.scalars(list, c.part(c.pos, n, i))
	}
	return list
}
