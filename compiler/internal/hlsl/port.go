package hlsl

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A port joins a parameter or result of the entry point to the stage's input or
// output variables. A struct has one variable for each scalar, vector or matrix in it.
type port struct {
	storage types.Storage
	parts   []*port
	v       *ast.Var      // nil if there are parts or a distance
	use     *ast.Node     // of v, where it is copied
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
	*program
	root      *declared
	name      string
	storage   types.Storage
	perVertex bool
	patch     bool
	inherited *semantic // of an enclosing struct, for the next member
}

type semantic struct {
	name  string
	index int
}

// makePort declares the variables of a parameter or result.
func (p *program) makePort(d *declared, name string, storage types.Storage, patch bool) *port {
	b := &portBuilder{program: p, root: d, name: name, storage: storage, patch: patch}
	stage, t := p.opts.Stage, d.typ
	switch {
	case stage == ast.TessEvaluation && storage == types.In:
		b.perVertex = d.role == outputPatch || d.role == inputPatch
		b.patch = !b.perVertex
	case stage == ast.Mesh && storage == types.Out:
		b.perVertex = true
	case stage == ast.TessControl || stage == ast.Geometry && storage == types.In:
		b.perVertex = t.IsArray() && !patch
	}
	if t.Components() > 4*maxPorts && stage != ast.Mesh || t.Elements() > maxPorts {
		p.fatalf(d.pos, "%s is too large to pass between stages: the limit is %d locations", TypeName(t), maxPorts)
	}
	if b.perVertex && d.primitive != ast.NoPrimitive && t.Len.N != d.primitive.Vertices() {
		p.errorf(d.pos, "this primitive has %d vertices, not %d", d.primitive.Vertices(), t.Len.N)
	}
	if t.ContainsOpaque() || t.ContainsKind(types.Block) || t.ContainsKind(types.Reference) || t.ContainsUnsized() || t.ContainsSpecLength() {
		p.fatalf(d.pos, "a %s cannot pass between stages; make it a global, or a uniform parameter", TypeName(t))
	}
	if b.perVertex && (t.Record != nil || stage == ast.Mesh || isDistance(p.builtInFor(d, storage))) {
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
	if b.rules.dxcInterface {
		defer func(outer *semantic) { b.inherited = outer }(b.inherited)
		d = b.inheritSemantic(d, t)
	}
	if location, explicit := b.locationOf(d); explicit && next == nil {
		next = &location
	}
	if t.Record == nil {
		if builtIn := b.builtInFor(d, b.storage); builtIn != types.NotBuiltIn {
			return b.builtInPort(d, t, builtIn, flags)
		}
	}
	if t.Record == nil && (!t.IsArray() || d == b.root || b.rules.dxcInterface || b.opts.Stage == ast.Mesh) || t.Base().IsRecord() && t.Base().Parts() == 0 && b.rules.verbatim {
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

// inheritSemantic lets the semantic of a struct replace those of its members, with numbers that count up.
func (b *portBuilder) inheritSemantic(d *declared, t *types.Type) *declared {
	own := d.qual.Layout()
	switch {
	case t.Record != nil && b.inherited == nil && own.Semantic != "":
		b.inherited = new(semantic)
		b.inherited.name, b.inherited.index = splitSemantic(own.Semantic)
	case t.Record != nil:
	case b.inherited != nil:
		member := *d
		b.b.EditLayout(&member.qual).Semantic = b.inherited.name + strconv.Itoa(b.inherited.index)
		b.inherited.index += types.Locations(t, true)
		return &member
	case own.Semantic == "" && d.qual.BuiltIn == types.NotBuiltIn && own.Spirv == nil:
		b.errorf(d.pos, "'%s' passes between stages, so it needs a semantic", d.name)
	}
	return d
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
	if b.root.has(syntax.Primitives) {
		q.Flags |= types.PerPrimitive
	}
	b.keepSpirvDecorations(&q, d)
	if name := d.qual.Layout().Semantic; b.opts.Reflect && name != "" {
		b.reflect(&q, spirv.DecorationUserSemantic, types.SpirvOperand{Value: b.b.Text(d.pos, name)})
	}
	return q
}

// around wraps t in the outermost dimension of the parameter.
func (b *portBuilder) around(t *types.Type) *types.Type { return types.ArrayOf(t, b.root.typ.Len) }

func (b *portBuilder) plainPort(d *declared, t *types.Type, name string, flags types.Flags, next *int) *port {
	if groups.Has(b.opts.Stage) && b.storage == types.In && b.rules.strict {
		b.errorf(d.pos, "'%s' is connected to nothing: this stage has only inputs such as SV_DispatchThreadID", d.name)
	}
	if b.opts.Stage == ast.Compute && !b.rules.verbatim {
		b.diags.Warnf(d.pos, "'%s' is connected to nothing: a compute shader has only inputs such as SV_DispatchThreadID", d.name)
		return keep(&b.portSlab, port{storage: b.storage})
	}
	if b.storage == types.In && (hull | geometry).Has(b.opts.Stage) && !b.perVertex && t.Record == nil {
		b.fatalf(d.pos, "'%s' must be part of an array with an element for each vertex", d.name)
	}
	if t.Kind == types.Bool && !b.rules.verbatim {
		t = t.WithKind(types.Uint)
	}
	leaf := keep(&b.portSlab, port{storage: b.storage, indexed: b.perVertex && (b.root.typ.Record != nil || b.opts.Stage == ast.Mesh)})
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
	if isBuiltInByDecoration(own) {
		b.unit.Globals = append(b.unit.Globals, leaf.v)
		return leaf
	}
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
	name, inStruct := b.name, b.root.typ.Record != nil || b.opts.Stage == ast.Mesh && b.perVertex
	if inStruct {
		name += "." + d.name
	}
	leaf := keep(&b.portSlab, port{storage: b.storage, indexed: inStruct && b.root.typ.IsArray()})
	q := b.qualifier(d, t, flags)
	if q.BuiltIn = b.applyDepthMode(builtIn); builtIn == types.BuiltInBaryCoord && q.Has(types.NoPerspective) && !b.rules.verbatim {
		q.BuiltIn, q.Flags = types.BuiltInBaryCoordNoPersp, q.Flags&^types.NoPerspective
	}
	if isTessLevel(builtIn) && !b.patch && !b.rules.verbatim {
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
	case leaf.indexed && (isPerVertex(builtIn) || b.rules.verbatim || b.opts.Stage == ast.Mesh):
		t = b.around(b.typeOfBuiltIn(d, q.BuiltIn, t))
	default:
		t, leaf.indexed = b.typeOfBuiltIn(d, q.BuiltIn, t), false
	}
	if !b.rules.verbatim { // its type may not be the declared one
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
	if !b.rules.verbatim {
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
func (p *program) applyDepthMode(b types.BuiltIn) types.BuiltIn {
	modes := &p.unit.Modes
	switch b {
	case types.BuiltInFragDepth:
		modes.Depth = cmp.Or(modes.Depth, ast.DepthAny)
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

// isBuiltInByDecoration reports whether inline SPIR-V makes a variable a built-in one.
func isBuiltInByDecoration(l *types.Layout) bool {
	return l.Spirv != nil && slices.ContainsFunc(l.Spirv.Decorations, func(d types.SpirvDecoration) bool { return d.ID == int(spirv.DecorationBuiltIn) })
}
