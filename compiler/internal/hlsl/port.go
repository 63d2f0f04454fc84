package hlsl

import (
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A port joins a parameter or result of the entry point to the stage's input or
// output variables. A struct has one variable for each scalar, vector or matrix in it.
type port struct {
	storage types.Storage
	parts   []*port
	v       *ast.Var      // nil if there are parts or a distance
	span    *distanceSpan // for a clip or cull distance
	indexed bool          // v has one more dimension, the outermost of the parameter

	// perVertex says that the parameter is an array of vertices, and this port that of one of them.
	perVertex bool
}

type builtInKey struct {
	builtIn types.BuiltIn
	storage types.Storage
}

// maxPorts bounds the variables of one stage.
const maxPorts = 4096

// A portBuilder makes the variables of one parameter or result.
type portBuilder struct {
	*parser
	root      *declared
	name      string
	storage   types.Storage
	perVertex bool
	patch     bool
}

// makePort declares the variables of a parameter or result.
func (p *parser) makePort(d *declared, name string, storage types.Storage, patch bool) *port {
	b := &portBuilder{parser: p, root: d, name: name, storage: storage, patch: patch}
	stage, t := p.opts.Stage, d.typ
	switch {
	case stage == ast.TessEvaluation && storage == types.In:
		b.perVertex = d.role == outputPatch || d.role == inputPatch
		b.patch = !b.perVertex
	case stage == ast.TessControl || stage == ast.Geometry && storage == types.In:
		b.perVertex = t.IsArray() && !patch
	}
	if t.Components() > 4*maxPorts || t.Elements() > maxPorts {
		p.fatalf(d.pos, "%s is too large to pass between stages: the limit is %d locations", TypeName(t), maxPorts)
	}
	if b.perVertex && d.primitive != ast.NoPrimitive && t.Len.N != d.primitive.Vertices() {
		p.errorf(d.pos, "this primitive has %d vertices, not %d", d.primitive.Vertices(), t.Len.N)
	}
	if t.ContainsOpaque() || t.Kind == types.Block || t.ContainsUnsized() || t.ContainsSpecLength() {
		p.fatalf(d.pos, "a %s cannot pass between stages; make it a global, or a uniform parameter", TypeName(t))
	}
	if b.perVertex && (t.Record != nil || isDistance(p.builtInFor(d, storage))) {
		t = t.Elem
	}
	first := len(p.located)
	root := b.build(d, t, name, 0, nil)
	root.perVertex = t != d.typ
	for _, l := range p.located[first:] { // after the built-in ones
		p.unit.Globals = append(p.unit.Globals, l.v)
	}
	return root
}

// build makes the port of a value of type t within the declaration d. If an
// enclosing declaration has a location, next points to the next one.
func (b *portBuilder) build(d *declared, t *types.Type, name string, flags types.Flags, next *int) *port {
	if b.ports++; b.ports > maxPorts {
		b.fatalf(d.pos, "the stage has too many inputs and outputs: the limit is %d", maxPorts)
	}
	flags |= d.qual.Flags
	if location, explicit := b.locationOf(d); explicit && next == nil {
		next = &location
	}
	if t.Record == nil {
		if builtIn := b.builtInFor(d, b.storage); builtIn != types.NotBuiltIn {
			return b.builtInPort(d, t, builtIn, flags)
		}
	}
	if t.Record == nil && (!t.IsArray() || d == b.root) || t.Base().IsRecord() && t.Base().Parts() == 0 && b.opts.Unlegalized {
		return b.plainPort(d, t, name, flags, next)
	}
	whole := keep(&b.portSlab, port{storage: b.storage, parts: make([]*port, 0, min(t.Parts(), maxPorts))})
	for i := range t.Parts() {
		if t.IsArray() {
			whole.parts = append(whole.parts, b.build(d, t.Elem, name+"["+strconv.Itoa(i)+"]", flags, next))
		} else {
			m := &b.membersOf(t)[i]
			whole.parts = append(whole.parts, b.build(m, m.typ, name+"."+m.name, flags, next))
		}
	}
	return whole
}

// qualifier keeps of the flags what applies to this stage and direction.
func (b *portBuilder) qualifier(d *declared, t *types.Type, flags types.Flags) types.Qualifier {
	const interpolation = types.InterpolationFlags | types.Centroid | types.Sample
	q := types.Qualifier{Storage: b.storage, Precision: d.qual.Precision, Flags: flags & types.Precise}
	isPixel := b.opts.Stage == ast.Fragment
	if isPixel == (b.storage == types.In) {
		q.Flags |= flags & interpolation
	}
	if isPixel && b.storage == types.In && t.Record == nil && (!t.Kind.IsFloat() || t.Kind == types.Double) {
		q.Flags = q.Flags&^interpolation | types.Flat
	}
	if b.patch {
		q.Flags |= types.Patch
	}
	return q
}

// around wraps t in the outermost dimension of the parameter.
func (b *portBuilder) around(t *types.Type) *types.Type { return types.ArrayOf(t, b.root.typ.Len) }

func (b *portBuilder) plainPort(d *declared, t *types.Type, name string, flags types.Flags, next *int) *port {
	if b.opts.Stage == ast.Compute && !b.opts.Unlegalized {
		b.diags.Warnf(d.pos, "'%s' is connected to nothing: a compute shader has only inputs such as SV_DispatchThreadID", d.name)
		return keep(&b.portSlab, port{storage: b.storage})
	}
	if b.storage == types.In && (hull | geometry).Has(b.opts.Stage) && !b.perVertex && t.Record == nil {
		b.fatalf(d.pos, "'%s' must be part of an array with an element for each vertex", d.name)
	}
	if t.Kind == types.Bool && !b.opts.Unlegalized {
		t = t.WithKind(types.Uint)
	}
	leaf := keep(&b.portSlab, port{storage: b.storage, indexed: b.perVertex && b.root.typ.Record != nil})
	if leaf.indexed {
		t = b.around(t)
	}
	leaf.v = b.b.Var(d.pos, name, t, b.qualifier(d, t, flags))
	if t.Record != nil { // an empty struct
		return leaf
	}
	own := d.qual.Layout()
	l := b.b.EditLayout(&leaf.v.Qual)
	l.Component, l.Index, l.Semantic = own.Component, own.Index, own.Semantic
	size := b.locationsOf(t)
	if next != nil {
		l.Location = types.Some(*next)
		*next += size
	}
	b.located = append(b.located, located{leaf.v, l, size})
	return leaf
}

func (b *portBuilder) locationsOf(t *types.Type) int {
	if b.perVertex {
		t = t.Elem
	}
	return min(types.Locations(t, b.opts.Stage == ast.Vertex && b.storage == types.In), maxSlot)
}

func (b *portBuilder) builtInPort(d *declared, t *types.Type, builtIn types.BuiltIn, flags types.Flags) *port {
	name, inStruct := b.name, b.root.typ.Record != nil
	if inStruct {
		name += "." + d.name
	}
	leaf := keep(&b.portSlab, port{storage: b.storage, indexed: inStruct && b.root.typ.IsArray()})
	q := b.qualifier(d, t, flags)
	q.BuiltIn = b.applyDepthMode(builtIn)
	if isTessLevel(builtIn) && !b.patch && !b.opts.Unlegalized {
		b.errorf(d.pos, "a tessellation factor belongs to the patch constants, not to a control point")
	}
	if isDistance(builtIn) {
		leaf.indexed = leaf.indexed || b.perVertex
		leaf.span = b.addDistance(d, t, name, q, leaf.indexed)
		return leaf
	}
	switch {
	case b.perVertex && !inStruct:
		t = b.around(b.typeOfBuiltIn(d, q.BuiltIn, t.Elem))
	case leaf.indexed && (isPerVertex(builtIn) || b.opts.Unlegalized):
		t = b.around(b.typeOfBuiltIn(d, q.BuiltIn, t))
	default:
		t, leaf.indexed = b.typeOfBuiltIn(d, q.BuiltIn, t), false
	}
	if !b.opts.Unlegalized { // its type may not be the declared one
		q.Flags = b.qualifier(d, t, q.Flags).Flags
	}
	key := builtInKey{q.BuiltIn, b.storage}
	if leaf.v = b.builtIns[key]; leaf.v == nil {
		leaf.v = b.b.Var(d.pos, name, t, q)
		b.builtIns[key] = leaf.v
		b.unit.Globals = append(b.unit.Globals, leaf.v)
	} else if leaf.v.Type.Rank() != t.Rank() {
		b.fatalf(d.pos, "the semantic '%s' is used twice, with different types", d.qual.Layout().Semantic)
	}
	return leaf
}

func isTessLevel(b types.BuiltIn) bool {
	return b == types.BuiltInTessLevelOuter || b == types.BuiltInTessLevelInner
}

func isPerVertex(b types.BuiltIn) bool {
	return b == types.BuiltInPosition || b == types.BuiltInPointSize
}

func (b *portBuilder) typeOfBuiltIn(d *declared, builtIn types.BuiltIn, t *types.Type) *types.Type {
	fixed := builtInType(builtIn, t)
	if !b.opts.Unlegalized {
		fixed = requiredType(builtIn, t)
	}
	from, to := fixed, t
	if b.storage == types.Out {
		from, to = t, fixed
	}
	if fixed.IsArray() && !t.Base().IsScalarOrVector() || !fixed.IsArray() && !isConvertible(from, to) {
		b.fatalf(d.pos, "'%s' cannot be a %s; its semantic makes it a %s", d.name, TypeName(t), TypeName(fixed))
	}
	return fixed
}

// applyDepthMode notes what an output says of the fragment's depth and stencil, and returns its plain built-in.
func (p *parser) applyDepthMode(b types.BuiltIn) types.BuiltIn {
	modes := &p.unit.Modes
	switch b {
	case types.BuiltInFragDepth:
		modes.Depth = ast.DepthAny
	case types.BuiltInFragDepthGreater:
		modes.Depth = ast.DepthGreater
	case types.BuiltInFragDepthLesser:
		modes.Depth = ast.DepthLess
	default:
		modes.StencilReplacing = modes.StencilReplacing || b == types.BuiltInFragStencilRef
		return b
	}
	modes.DepthReplacing = true
	return types.BuiltInFragDepth
}

// leaves is the number of variables or distances behind the port.
func (o *port) leaves() int {
	if o.parts == nil {
		return 1
	}
	n := 0
	for _, part := range o.parts {
		n += part.leaves()
	}
	return n
}
