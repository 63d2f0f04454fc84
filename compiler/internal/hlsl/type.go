package hlsl

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file turns the types of the syntax tree into declared ones.

// A declared is a type with all that a declaration says beside it.
type declared struct {
	name      string
	pos       source.Pos
	keywords  syntax.Keywords
	typ       *types.Type
	qual      types.Qualifier // its storage is not yet decided
	flavor    flavor
	role      role
	primitive ast.Primitive // of a geometry shader's input
	pack      types.MatrixOrder
	ordered   bool  // by the rasterizer
	width     uint8 // of a bit-field

	register       lower.Register
	counterBinding types.Number
	requirements   []attribute // of inline SPIR-V
}

func (d *declared) has(k syntax.Keywords) bool { return d.keywords.Has(k) }

var keywordMeanings = [...]struct {
	keyword   syntax.Keywords
	flags     types.Flags
	primitive ast.Primitive
}{
	{keyword: syntax.Precise, flags: types.Precise},
	{keyword: syntax.Volatile, flags: types.Volatile},
	{keyword: syntax.GloballyCoherent, flags: types.Coherent},
	{keyword: syntax.Linear, flags: types.Smooth},
	{keyword: syntax.Centroid, flags: types.Centroid},
	{keyword: syntax.NoInterpolation, flags: types.Flat},
	{keyword: syntax.NoPerspective, flags: types.NoPerspective},
	{keyword: syntax.Sample, flags: types.Sample},
	{keyword: syntax.Point, primitive: ast.Points},
	{keyword: syntax.Line, primitive: ast.Lines},
	{keyword: syntax.Triangle, primitive: ast.Triangles},
	{keyword: syntax.LineAdj, primitive: ast.LinesAdjacency},
	{keyword: syntax.TriangleAdj, primitive: ast.TrianglesAdjacency},
}

// defaultOrder is HLSL's column_major.
const defaultOrder = types.RowMajor

// matrixOrder returns the order of the transposed matrix that keywords ask for.
func matrixOrder(k syntax.Keywords) types.MatrixOrder {
	switch {
	case k.Has(syntax.RowMajor):
		return types.ColumnMajor
	case k.Has(syntax.ColumnMajor):
		return types.RowMajor
	}
	return types.NoOrder
}

// keywordsOf returns what the words before a type say.
func (p *program) keywordsOf(t *syntax.Type) declared {
	d := declared{pos: t.Pos, pack: matrixOrder(t.Pack), keywords: t.Keywords}
	p.applyLayouts(&d, t.Layouts)
	if t.Keywords == 0 {
		return d
	}
	for _, m := range keywordMeanings {
		if d.has(m.keyword) {
			d.qual.Flags, d.primitive = d.qual.Flags|m.flags, max(d.primitive, m.primitive)
		}
	}
	p.hasPrecise = p.hasPrecise || d.has(syntax.Precise)
	if order := matrixOrder(t.Keywords); order != types.NoOrder {
		p.b.EditLayout(&d.qual).Matrix = order
	}
	return d
}

func (p *program) typeOf(t *syntax.Type) declared {
	p.descend(t.Pos)
	d := p.keywordsOf(t)
	switch {
	case t.Struct != nil:
		p.structType(&d, t.Struct)
	case t.Enum != nil:
		p.enumType(&d, t.Enum)
	default:
		p.namedType(&d, t.Name)
	}
	if d.has(syntax.Unsigned) {
		if !d.typ.IsBasic() || !d.typ.Kind.IsInteger() {
			p.fatalf(t.Pos, "only an integer can be unsigned")
		}
		d.typ = d.typ.WithKind(types.IntegerKind(d.typ.Kind.Bits(), false))
	}
	if t.Dims != nil {
		d.typ = p.arrayOf(d.typ, t.Dims)
	}
	p.noteType(d.typ)
	p.depth--
	return d
}

// noteType notes a matrix that SPIR-V does not have.
func (p *program) noteType(t *types.Type) {
	p.needsLowering = p.needsLowering || lower.IsForeignMatrix(t.Base())
}

func (p *program) namedType(d *declared, name *syntax.Name) {
	if named := p.lookupType(name); named != nil && named.typ != nil {
		p.adopt(d, &named.declared)
		return
	}
	text := name.String()
	if n := lookupNumber(text); n.kind != types.Invalid && !name.HasArgs {
		p.numericType(d, n, name)
		return
	}
	if o := lookupObject(text); o != nil {
		p.objectType(d, o, name)
		return
	}
	switch text {
	case "void":
		d.typ = types.VoidType
	case "string":
		d.typ = types.Of(types.String)
	case rayDescName, attributesName:
		d.typ = p.rayStruct(text)
	case "RAY_FLAG", "COMMITTED_STATUS", "CANDIDATE_TYPE":
		d.typ = types.UintType
	default:
		if why := unsupportedType(text); why != "" {
			p.fatalf(name.Start(), "'%s' is not supported: %s", text, why)
		}
		p.diags.Suggest(p.report(name.Start(), "'%s' is not a type", text), text, p.typeNames.Names())
		panic(bailout{})
	}
}

func (p *program) numericType(d *declared, n numberType, name *syntax.Name) {
	switch {
	case n.narrow != types.Invalid && p.opts.Native16:
		n.kind = n.narrow
	case n.kind.Bits() == 16 && !p.opts.Native16 && p.rules.strict:
		p.errorf(name.Pos, "'%s' needs -enable-16bit-types", name.Text)
	case p.rules.ownTypes:
		d.flavor = n.flavor
	case n.flavor == minFlavor:
		d.qual.Precision = types.Medium
	}
	switch d.typ = types.Of(n.kind); {
	case n.columns > 0:
		d.typ = types.MatrixOf(n.kind, n.rows, n.columns)
	case n.rows > 0:
		d.typ = vectorOf(n.kind, n.rows)
	}
}

// adopt gives d the type that a typedef or struct declared.
func (p *program) adopt(d, named *declared) {
	d.typ, d.role, d.flavor, d.ordered = named.typ, named.role, named.flavor, named.ordered
	d.keywords |= named.keywords & syntax.Const
	d.qual.Precision = named.qual.Precision
	d.qual.Flags |= named.qual.Flags
	p.inheritLayout(&d.qual, named.qual.Layout())
}

// declaredAs returns the type of an expression as a declaration would give it.
func (p *program) declaredAs(n *ast.Node) declared {
	d := declared{pos: n.Pos, typ: n.Type, flavor: flavorOf(n)}
	if d.flavor == literalFlavor {
		d.flavor = ordinary
	}
	switch t := n.Type.Base(); {
	case t.Kind == types.Block && p.sharedBlocks[t.Record] != nil:
		d.role = p.sharedBlocks[t.Record].role
	case t.Kind == types.Struct && p.records[t.Record] != nil:
		d.typ = n.Type.WithBase(p.records[t.Record].plain)
	case isTexture(t):
		d.role = texture
		p.inheritLayout(&d.qual, &types.Layout{Format: cmp.Or(n.Qual.Layout().Format, p.impliedFormat(t.Sampler))})
	}
	if n.Op == ast.OpSymbol && p.streams[n.Var] != plain {
		d.role = p.streams[n.Var]
	}
	return d
}

// inheritLayout gives q the order, packing and format of l, where it has none of its own.
func (p *program) inheritLayout(q *types.Qualifier, l *types.Layout) {
	if l.Matrix == types.NoOrder && l.Packing == types.NoPacking && l.Format == types.NoFormat {
		return
	}
	own := *q.Layout()
	own.Matrix, own.Packing, own.Format = cmp.Or(own.Matrix, l.Matrix), cmp.Or(own.Packing, l.Packing), cmp.Or(own.Format, l.Format)
	p.setLayout(q, own)
}

func (p *program) objectType(d *declared, o *objectType, name *syntax.Name) {
	if len(name.Args) < o.role.arguments().least || len(name.Args) > o.role.arguments().most {
		p.fatalf(name.Pos, "%s takes %s", o.name, o.role.arguments().text)
	}
	args := name.Args
	if d.ordered = o.ordered; d.ordered {
		d.qual.Flags |= types.Coherent
	}
	switch d.role = o.role; o.role {
	case vectorTemplate, matrixTemplate:
		p.numericTemplate(d, args)
	case samplerState:
		d.typ = types.SamplerOf(o.sampler)
	case accelerationStructure:
		d.typ = types.Of(types.AccelerationStructure)
	case rayQuery:
		p.requireModel(name.Pos, o.name, 65)
		d.typ = types.Parameterized(types.RayQuery, types.Single, []types.Length{{N: p.requireInt(p.expr(args[0]), "the flags of a RayQuery")}})
	case bufferPointer:
		d.typ = p.pointerType(args)
	case spirvType, spirvOpaqueType, spirvConstant, spirvLiteral:
		d.typ = p.spirvType(o.role, args)
	case byteBuffer, rwByteBuffer:
		p.makeBuffer(d, &declared{typ: types.UintType})
	case texture:
		texel := declared{typ: types.VectorOf(types.Float, 4)}
		if len(args) > 0 {
			texel = p.elementType(args[0])
		}
		if len(args) > 1 && !o.sampler.MS {
			p.fatalf(args[1].Pos, "only a multisampled texture has a number of samples")
		}
		s := o.sampler
		if texel.flavor < literalFlavor {
			s.Tag = uint8(texel.flavor)
		}
		p.makeTexture(d, s, texel.typ, name.Pos)
	case inputPatch, outputPatch:
		d.typ = types.ArrayOf(p.elementType(args[0]).typ, types.Length{N: p.templateSize(args[1], 128)})
	default:
		switch element := p.elementType(args[0]); {
		case o.role.isStream():
			d.typ = element.typ
		case o.role.isBuffer():
			p.makeBuffer(d, &element)
		default:
			p.makeConstantBuffer(d, &element)
		}
	}
}

// typeArgument returns a template argument that must be a type.
func (p *program) typeArgument(e *syntax.Expr) declared {
	switch e.Kind {
	case syntax.TypeArg:
		return p.typeOf(e.Type)
	case syntax.Named: // it depends on a template's parameter, or is unknown
		return p.typeOf(&syntax.Type{Pos: e.Pos, Name: e.Name})
	}
	p.fatalf(e.Pos, "expected a type, found a value")
	return declared{}
}

func (p *program) elementType(e *syntax.Expr) declared {
	element := p.typeArgument(e)
	if element.typ.Kind == types.Void {
		p.fatalf(element.pos, "a template argument cannot be void")
	}
	return element
}

func (p *program) templateSize(e *syntax.Expr, limit int) int {
	n := p.expr(e)
	size, ok := constantInt(n)
	if !ok || size < 1 || size > limit {
		p.fatalf(n.Pos, "this must be a constant integer from 1 to %d", limit)
	}
	return size
}

// numericTemplate makes d a vector<> or matrix<>. What is left out is as in float4x4.
func (p *program) numericTemplate(d *declared, args []*syntax.Expr) {
	kind, sizes := types.Float, [2]int{4, 4}
	for i, arg := range args {
		if i > 0 {
			sizes[i-1] = p.templateSize(arg, 4)
			continue
		}
		element := p.typeArgument(arg)
		if !element.typ.IsScalar() || !element.typ.Kind.IsBasic() {
			p.fatalf(element.pos, "the components of a vector or matrix must be scalars, not %s", TypeName(element.typ))
		}
		kind, d.qual.Precision, d.flavor = element.typ.Kind, element.qual.Precision, element.flavor
	}
	if d.typ = vectorOf(kind, sizes[0]); d.role == matrixTemplate {
		d.typ = types.MatrixOf(kind, sizes[0], sizes[1])
	}
	d.role = plain
}

// arrayOf wraps t in array dimensions, if there are any.
func (p *program) arrayOf(t *types.Type, dims []syntax.Dimension) *types.Type {
	if len(dims) == 0 && t.IsUnsized() { // each declaration learns its own length
		return types.ArrayOf(t.Elem, t.Len)
	}
	if len(dims) > 0 && len(dims)+t.Rank() > maxRank {
		p.fatalf(dims[0].Pos, "the array has too many dimensions: the limit is %d", maxRank)
	}
	for i, dim := range slices.Backward(dims) {
		var length types.Length
		if dim.Length != nil {
			length = p.arrayLength(p.expr(dim.Length))
		} else if i > 0 {
			p.errorf(dim.Pos, "only the first dimension of an array can be left open")
			length.N = 1
		}
		t = types.ArrayOf(t, length)
	}
	return t
}

func (p *program) arrayLength(n *ast.Node) types.Length {
	if n.IsSpecConstant() && n.Type.IsScalar() && n.Type.Kind.IsInteger() {
		length := types.Length{N: 1, Spec: n}
		if n.Values != nil {
			length.N = max(int(n.Values[0].Int()), 1)
		}
		return length
	}
	size, ok := constantInt(n)
	if ok && size > 0 {
		return types.Length{N: size}
	}
	if n.IsConstant() && n.Type.Kind.IsInteger() && n.Values[0].Int() > math.MaxInt32 {
		p.errorf(n.Pos, "the array is too long: the limit is %d elements", math.MaxInt32)
	} else if !n.IsInvalid() {
		p.errorf(n.Pos, "the length of an array must be a positive constant integer")
	}
	return types.Length{N: 1}
}

// holdsResource reports whether t is or contains a texture, a sampler or a buffer.
func holdsResource(t *types.Type) bool { return t.ContainsOpaque() || t.ContainsKind(types.Block) }

// lacksLength reports whether a value holds an unsized array. What lies in a buffer is no part of the value.
func lacksLength(t *types.Type) bool {
	if t.IsArray() {
		return t.IsUnsized() || lacksLength(t.Elem)
	}
	return t.Kind == types.Struct && slices.ContainsFunc(t.Record.Fields, func(f types.Field) bool { return lacksLength(f.Type) })
}

// leavesIn is the number of values that a list needs to initialize t: its scalars, where a buffer is one.
func leavesIn(t *types.Type) int {
	if !t.ContainsKind(types.Block) {
		return t.Components()
	}
	if t.Kind == types.Block {
		return t.Elements()
	}
	n := 0
	for _, f := range t.Record.Fields {
		n += min(leavesIn(f.Type), maxElements+1)
	}
	return min(n, maxElements+1) * min(t.Elements(), maxElements+1)
}
