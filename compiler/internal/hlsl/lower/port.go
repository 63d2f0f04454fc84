package lower

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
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
	*Program
	root      *Declared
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
func (p *Program) makePort(d *Declared, name string, storage types.Storage, patch bool) *port {
	b := &portBuilder{Program: p, root: d, name: name, storage: storage, patch: patch}
	stage, t := p.Opts.Stage, d.Type
	switch {
	case stage == ast.TessEvaluation && storage == types.In:
		b.perVertex = d.Role == OutputPatch || d.Role == InputPatch
		b.patch = !b.perVertex
	case stage == ast.Mesh && storage == types.Out:
		b.perVertex = true
	case stage == ast.TessControl || stage == ast.Geometry && storage == types.In:
		b.perVertex = t.IsArray() && !patch
	}
	if t.Components() > 4*maxPorts && stage != ast.Mesh || t.Elements() > maxPorts {
		p.Fatalf(d.Pos, "%s is too large to pass between stages: the limit is %d locations", TypeName(t), maxPorts)
	}
	if b.perVertex && d.Primitive != ast.NoPrimitive && t.Len.N != d.Primitive.Vertices() {
		p.Errorf(d.Pos, "this primitive has %d vertices, not %d", d.Primitive.Vertices(), t.Len.N)
	}
	if t.ContainsOpaque() || t.ContainsKind(types.Block) || t.ContainsKind(types.Reference) || t.ContainsUnsized() || t.ContainsSpecLength() {
		p.Fatalf(d.Pos, "a %s cannot pass between stages; make it a global, or a uniform parameter", TypeName(t))
	}
	if b.perVertex && (t.Record != nil || stage == ast.Mesh || isDistance(p.builtInFor(d, storage))) {
		t = t.Elem
	}
	first := len(p.located)
	root := b.build(d, t, name, 0, nil)
	root.perVertex = t != d.Type
	for _, l := range p.located[first:] { // after the built-in ones
		p.Unit.Globals = append(p.Unit.Globals, l.v)
	}
	return root
}

// build makes the port of a value of type t within the declaration d. If an
// enclosing declaration has a location, next points to the next one.
func (b *portBuilder) build(d *Declared, t *types.Type, name string, flags types.Flags, next *int) *port {
	if b.ports++; b.ports > maxPorts {
		b.Fatalf(d.Pos, "the stage has too many inputs and outputs: the limit is %d", maxPorts)
	}
	flags |= d.Qual.Flags
	if b.Rules.DXCInterface {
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
	if t.Record == nil && (!t.IsArray() || d == b.root || b.Rules.DXCInterface || b.Opts.Stage == ast.Mesh) || t.Base().IsRecord() && t.Base().Parts() == 0 && !b.legalizes() {
		return b.plainPort(d, t, name, flags, next)
	}
	whole := Keep(&b.portSlab, port{storage: b.storage, parts: make([]*port, 0, min(t.Parts(), maxPorts))})
	for i := range t.Parts() {
		if t.IsArray() {
			whole.parts = append(whole.parts, b.build(d, t.Elem, name+"["+strconv.Itoa(i)+"]", flags, next))
		} else {
			m := &b.membersOf(t)[i]
			whole.parts = append(whole.parts, b.build(m, m.Type, name+"."+m.Name, flags, next))
		}
	}
	return whole
}

// inheritSemantic lets the semantic of a struct replace those of its members, with numbers that count up.
func (b *portBuilder) inheritSemantic(d *Declared, t *types.Type) *Declared {
	own := d.Qual.Layout()
	switch {
	case t.Record != nil && b.inherited == nil && own.Semantic != "":
		b.inherited = new(semantic)
		b.inherited.name, b.inherited.index = splitSemantic(own.Semantic)
	case t.Record != nil:
	case b.inherited != nil:
		member := *d
		b.B.EditLayout(&member.Qual).Semantic = b.inherited.name + strconv.Itoa(b.inherited.index)
		b.inherited.index += types.Locations(t, true)
		return &member
	case own.Semantic == "" && d.Qual.BuiltIn == types.NotBuiltIn && own.Spirv == nil:
		b.Errorf(d.Pos, "'%s' passes between stages, so it needs a semantic", d.Name)
	}
	return d
}

// qualifier keeps of the flags what applies to this stage and direction.
func (b *portBuilder) qualifier(d *Declared, t *types.Type, flags types.Flags) types.Qualifier {
	const interpolation = types.InterpolationFlags | types.Centroid | types.Sample
	q := types.Qualifier{Storage: b.storage, Precision: d.Qual.Precision, Flags: flags & types.Precise}
	isPixel := b.Opts.Stage == ast.Fragment
	if isPixel == (b.storage == types.In) {
		q.Flags |= flags & interpolation
	}
	if isPixel && b.storage == types.In && t.Record == nil && (!t.Kind.IsFloat() || t.Kind == types.Double) {
		q.Flags = q.Flags&^interpolation | types.Flat
	}
	if b.patch {
		q.Flags |= types.Patch
	}
	if b.root.Has(ModPrimitives) {
		q.Flags |= types.PerPrimitive
	}
	b.KeepSpirvDecorations(&q, d)
	if name := d.Qual.Layout().Semantic; b.Opts.Reflect && name != "" {
		b.reflect(&q, spirv.DecorationUserSemantic, types.SpirvOperand{Value: b.B.Text(d.Pos, name)})
	}
	return q
}

// around wraps t in the outermost dimension of the parameter.
func (b *portBuilder) around(t *types.Type) *types.Type { return types.ArrayOf(t, b.root.Type.Len) }

func (b *portBuilder) plainPort(d *Declared, t *types.Type, name string, flags types.Flags, next *int) *port {
	if groups.Has(b.Opts.Stage) && b.storage == types.In && b.Rules.Strict {
		b.Errorf(d.Pos, "'%s' is connected to nothing: this stage has only inputs such as SV_DispatchThreadID", d.Name)
	}
	if b.Opts.Stage == ast.Compute && b.legalizes() {
		b.Diags.Warnf(d.Pos, "'%s' is connected to nothing: a compute shader has only inputs such as SV_DispatchThreadID", d.Name)
		return Keep(&b.portSlab, port{storage: b.storage})
	}
	if b.storage == types.In && (hull | geometry).Has(b.Opts.Stage) && !b.perVertex && t.Record == nil {
		b.Fatalf(d.Pos, "'%s' must be part of an array with an element for each vertex", d.Name)
	}
	if t.Kind == types.Bool && b.legalizes() {
		t = t.WithKind(types.Uint)
	}
	leaf := Keep(&b.portSlab, port{storage: b.storage, indexed: b.perVertex && (b.root.Type.Record != nil || b.Opts.Stage == ast.Mesh)})
	if leaf.indexed {
		t = b.around(t)
	}
	leaf.v = b.B.Var(d.Pos, name, t, b.qualifier(d, t, flags))
	if t.Record != nil { // an empty struct
		return leaf
	}
	own := d.Qual.Layout()
	l := b.B.EditLayout(&leaf.v.Qual)
	l.Component, l.Index, l.Semantic = own.Component, own.Index, own.Semantic
	if isBuiltInByDecoration(own) {
		b.Unit.Globals = append(b.Unit.Globals, leaf.v)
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
	// In Vulkan a double3 or double4 takes two even as a vertex attribute ("Location and Component Assignment").
	isGLAttribute := b.Opts.Stage == ast.Vertex && b.storage == types.In && b.Opts.Target.Client != ast.Vulkan
	return min(types.Locations(t, isGLAttribute), MaxSlot)
}

func (b *portBuilder) builtInPort(d *Declared, t *types.Type, builtIn types.BuiltIn, flags types.Flags) *port {
	name, inStruct := b.name, b.root.Type.Record != nil || b.Opts.Stage == ast.Mesh && b.perVertex
	if inStruct {
		name += "." + d.Name
	}
	leaf := Keep(&b.portSlab, port{storage: b.storage, indexed: inStruct && b.root.Type.IsArray()})
	q := b.qualifier(d, t, flags)
	if q.BuiltIn = b.applyDepthMode(builtIn); builtIn == types.BuiltInBaryCoord && q.Has(types.NoPerspective) {
		q.BuiltIn, q.Flags = types.BuiltInBaryCoordNoPersp, q.Flags&^types.NoPerspective
	}
	if isTessLevel(builtIn) && !b.patch {
		b.Errorf(d.Pos, "a tessellation factor belongs to the patch constants, not to a control point")
	}
	if isDistance(builtIn) {
		leaf.indexed = leaf.indexed || b.perVertex
		leaf.span = b.addDistance(d, t, name, q, leaf.indexed)
		return leaf
	}
	switch {
	case b.perVertex && !inStruct:
		t = b.around(b.typeOfBuiltIn(d, q.BuiltIn, t.Elem))
	case leaf.indexed && (isPerVertex(builtIn) || !b.legalizes() || b.Opts.Stage == ast.Mesh):
		t = b.around(b.typeOfBuiltIn(d, q.BuiltIn, t))
	default:
		t, leaf.indexed = b.typeOfBuiltIn(d, q.BuiltIn, t), false
	}
	q.Flags = b.qualifier(d, t, q.Flags).Flags // its type may not be the declared one
	key := builtInKey{q.BuiltIn, b.storage}
	if leaf.v = b.builtIns[key]; leaf.v == nil {
		leaf.v = b.B.Var(d.Pos, name, t, q)
		b.builtIns[key] = leaf.v
		b.Unit.Globals = append(b.Unit.Globals, leaf.v)
	} else if leaf.v.Type.Rank() != t.Rank() {
		b.Fatalf(d.Pos, "the semantic '%s' is used twice, with different types", d.Qual.Layout().Semantic)
	}
	return leaf
}

func isTessLevel(b types.BuiltIn) bool {
	return b == types.BuiltInTessLevelOuter || b == types.BuiltInTessLevelInner
}

func isPerVertex(b types.BuiltIn) bool {
	return b == types.BuiltInPosition || b == types.BuiltInPointSize
}

func (b *portBuilder) typeOfBuiltIn(d *Declared, builtIn types.BuiltIn, t *types.Type) *types.Type {
	fixed := builtInType(builtIn, t)
	if b.legalizes() {
		fixed = requiredType(builtIn, t)
	}
	from, to := fixed, t
	if b.storage == types.Out {
		from, to = t, fixed
	}
	if fixed.IsArray() && !t.Base().IsScalarOrVector() || !fixed.IsArray() && !IsConvertible(from, to) {
		b.Fatalf(d.Pos, "'%s' cannot be a %s; its semantic makes it a %s", d.Name, TypeName(t), TypeName(fixed))
	}
	return fixed
}

// applyDepthMode notes what an output says of the fragment's depth and stencil, and returns its plain built-in.
func (p *Program) applyDepthMode(b types.BuiltIn) types.BuiltIn {
	modes := &p.Unit.Modes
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
