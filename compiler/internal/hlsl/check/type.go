package check

import (
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file turns the types of the syntax tree into declared ones.

var keywordMeanings = [...]struct {
	keyword   syntax.Keywords
	modifiers lower.Modifiers
	flags     types.Flags
	primitive ast.Primitive
}{
	{keyword: syntax.Static, modifiers: lower.ModStatic},
	{keyword: syntax.Const, modifiers: lower.ModConst},
	{keyword: syntax.Uniform, modifiers: lower.ModUniform},
	{keyword: syntax.GroupShared, modifiers: lower.ModGroupShared},
	{keyword: syntax.In, modifiers: lower.ModIn},
	{keyword: syntax.Out, modifiers: lower.ModOut},
	{keyword: syntax.Vertices, modifiers: lower.ModVertices},
	{keyword: syntax.Indices, modifiers: lower.ModIndices},
	{keyword: syntax.Primitives, modifiers: lower.ModPrimitives},
	{keyword: syntax.Payload, modifiers: lower.ModPayload},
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
func (c *checker) keywordsOf(t *syntax.Type) lower.Declared {
	d := lower.Declared{Pos: t.Pos, Pack: matrixOrder(t.Pack)}
	c.applyLayouts(&d, t.Layouts)
	if t.Keywords == 0 {
		return d
	}
	for _, m := range keywordMeanings {
		if t.Keywords.Has(m.keyword) {
			d.Modifiers |= m.modifiers
			d.Qual.Flags, d.Primitive = d.Qual.Flags|m.flags, max(d.Primitive, m.primitive)
		}
	}
	if t.Keywords.Has(syntax.Uniform) && c.Rules.NoLegacy { // hlsl-specs, proposal 36
		c.Errorf(t.Pos, "HLSL 202x has no 'uniform'")
	}
	c.HasPrecise = c.HasPrecise || t.Keywords.Has(syntax.Precise)
	if order := matrixOrder(t.Keywords); order != types.NoOrder {
		c.B.EditLayout(&d.Qual).Matrix = order
	}
	return d
}

func (c *checker) typeOf(t *syntax.Type) lower.Declared {
	d := c.mention(t)
	c.complete(d.Type)
	return d
}

// mention is typeOf where a struct need not have its members yet.
func (c *checker) mention(t *syntax.Type) lower.Declared {
	c.Descend(t.Pos)
	d := c.keywordsOf(t)
	switch {
	case t.Struct != nil:
		c.structType(&d, t.Struct)
	case t.Enum != nil:
		c.enumType(&d, t.Enum)
	default:
		c.namedType(&d, t.Name)
	}
	if t.Keywords.Has(syntax.Unsigned) {
		if !d.Type.IsBasic() || !d.Type.Kind.IsInteger() {
			c.Fatalf(t.Pos, "only an integer can be unsigned")
		}
		d.Type = d.Type.WithKind(types.IntegerKind(d.Type.Kind.Bits(), false))
	}
	if t.Dims != nil {
		d.Type = c.arrayOf(d.Type, t.Dims)
	}
	c.NoteType(d.Type)
	c.Depth--
	return d
}

func (c *checker) namedType(d *lower.Declared, name *syntax.Name) {
	if named := c.lookupType(name); named != nil && named.Type != nil {
		c.Adopt(d, &named.Declared)
		return
	}
	text := name.String()
	if n := lookupNumber(text); n.kind != types.Invalid && !name.HasArgs {
		c.numericType(d, n, name)
		return
	}
	if o := lower.LookupObject(text); o != nil {
		c.objectType(d, o, name)
		return
	}
	switch text {
	case "void":
		d.Type = types.VoidType
	case "string":
		d.Type = types.Of(types.String)
	case lower.RayDescName, lower.AttributesName:
		d.Type = c.RayStruct(text)
	case "RAY_FLAG", "COMMITTED_STATUS", "CANDIDATE_TYPE":
		d.Type = types.UintType
	default:
		if why := unsupportedType(text); why != "" {
			c.Fatalf(name.Start(), "'%s' is not supported: %s", text, why)
		}
		c.unknown(name)
		c.Diags.Suggest(c.Report(name.Start(), "'%s' is not a type", text), text, c.typeNames.Names())
		if !c.isOnTrial() {
			c.parser.Lose(name.Text)
		}
		panic(lower.Bailout{})
	}
}

func (c *checker) numericType(d *lower.Declared, n numberType, name *syntax.Name) {
	switch {
	case n.narrow != types.Invalid && c.Opts.Native16:
		n.kind = n.narrow
	case n.kind.Bits() == 16 && !c.Opts.Native16 && c.Rules.Strict:
		c.Errorf(name.Pos, "'%s' needs -enable-16bit-types", name.Text)
	case c.Rules.OwnTypes:
		d.Flavor = n.flavor
	case n.flavor == lower.MinFlavor:
		d.Qual.Precision = types.Medium
	}
	switch d.Type = types.Of(n.kind); {
	case n.columns > 0:
		d.Type = types.MatrixOf(n.kind, n.rows, n.columns)
	case n.rows > 0:
		d.Type = lower.VectorOf(n.kind, n.rows)
	}
}

func (c *checker) objectType(d *lower.Declared, o *lower.ObjectType, name *syntax.Name) {
	if len(name.Args) < arityOf(o.Role).least || len(name.Args) > arityOf(o.Role).most {
		c.Fatalf(name.Pos, "%s takes %s", o.Name, arityOf(o.Role).text)
	}
	args := name.Args
	if d.Ordered = o.Ordered; d.Ordered {
		d.Qual.Flags |= types.Coherent
	}
	switch d.Role = o.Role; o.Role {
	case lower.VectorTemplate, lower.MatrixTemplate:
		c.numericTemplate(d, args)
	case lower.SamplerState:
		d.Type = types.SamplerOf(o.Sampler)
	case lower.AccelerationStructure:
		d.Type = types.Of(types.AccelerationStructure)
	case lower.RayQuery:
		c.RequireModel(name.Pos, o.Name, 65)
		d.Type = types.Parameterized(types.RayQuery, types.Single, []types.Length{{N: c.RequireInt(c.expr(args[0]), "the flags of a RayQuery")}})
	case lower.BufferPointer:
		d.Type = c.PointerType(c.builtInArguments(args))
	case lower.SpirvType, lower.SpirvOpaqueType, lower.SpirvConstant, lower.SpirvLiteral:
		d.Type = c.spirvType(o.Role, args)
	case lower.ByteBuffer, lower.RWByteBuffer:
		c.MakeBuffer(d, &lower.Declared{Type: types.UintType})
	case lower.Texture:
		texel := lower.Declared{Type: types.VectorOf(types.Float, 4)}
		if len(args) > 0 {
			texel = c.elementType(args[0])
		}
		if len(args) > 1 && !o.Sampler.MS {
			c.Fatalf(args[1].Pos, "only a multisampled texture has a number of samples")
		}
		s := o.Sampler
		if texel.Flavor < lower.LiteralFlavor {
			s.Tag = uint8(texel.Flavor)
		}
		c.MakeTexture(d, s, texel.Type, name.Pos)
	case lower.InputPatch, lower.OutputPatch:
		d.Type = types.ArrayOf(c.elementType(args[0]).Type, types.Length{N: c.templateSize(args[1], 128)})
	default:
		switch element := c.elementType(args[0]); {
		case o.Role.IsStream():
			d.Type = element.Type
		case o.Role.IsBuffer():
			c.MakeBuffer(d, &element)
		default:
			c.MakeConstantBuffer(d, &element)
		}
	}
}

// writtenType returns a template argument that must be a type.
func (c *checker) writtenType(e *syntax.Expr) *syntax.Type {
	if e.Kind == syntax.Named { // it depends on a template's parameter, or is unknown
		return &syntax.Type{Pos: e.Pos, Name: e.Name}
	}
	if e.Kind != syntax.TypeArg {
		c.Fatalf(e.Pos, "expected a type, found a value")
	}
	return e.Type
}

func (c *checker) typeArgument(e *syntax.Expr) lower.Declared { return c.typeOf(c.writtenType(e)) }

func (c *checker) elementType(e *syntax.Expr) lower.Declared {
	element := c.typeArgument(e)
	if element.Type.Kind == types.Void {
		c.Fatalf(element.Pos, "a template argument cannot be void")
	}
	return element
}

func (c *checker) templateSize(e *syntax.Expr, limit int) int {
	n := c.expr(e)
	size, ok := lower.ConstantInt(n)
	if !ok || size < 1 || size > limit {
		c.Fatalf(n.Pos, "this must be a constant integer from 1 to %d", limit)
	}
	return size
}

// numericTemplate makes d a vector<> or matrix<>. What is left out is as in float4x4.
func (c *checker) numericTemplate(d *lower.Declared, args []*syntax.Expr) {
	kind, sizes := types.Float, [2]int{4, 4}
	for i, arg := range args {
		if i > 0 {
			sizes[i-1] = c.templateSize(arg, 4)
			continue
		}
		element := c.typeArgument(arg)
		if !element.Type.IsScalar() || !element.Type.Kind.IsBasic() {
			c.Fatalf(element.Pos, "the components of a vector or matrix must be scalars, not %s", lower.TypeName(element.Type))
		}
		kind, d.Qual.Precision, d.Flavor = element.Type.Kind, element.Qual.Precision, element.Flavor
	}
	if d.Type = lower.VectorOf(kind, sizes[0]); d.Role == lower.MatrixTemplate {
		d.Type = types.MatrixOf(kind, sizes[0], sizes[1])
	}
	d.Role = lower.Plain
}

// arrayOf wraps t in array dimensions, if there are any.
func (c *checker) arrayOf(t *types.Type, dims []syntax.Dimension) *types.Type {
	if len(dims) == 0 && t.IsUnsized() { // each declaration learns its own length
		return types.ArrayOf(t.Elem, t.Len)
	}
	if len(dims) > 0 && len(dims)+t.Rank() > lower.MaxRank {
		c.Fatalf(dims[0].Pos, "the array has too many dimensions: the limit is %d", lower.MaxRank)
	}
	for i, dim := range slices.Backward(dims) {
		var length types.Length
		if dim.Length != nil {
			length = c.arrayLength(c.expr(dim.Length))
		} else if i > 0 {
			c.Errorf(dim.Pos, "only the first dimension of an array can be left open")
			length.N = 1
		}
		t = types.ArrayOf(t, length)
	}
	return t
}

func (c *checker) arrayLength(n *ast.Node) types.Length {
	if n.IsSpecConstant() && n.Type.IsScalar() && n.Type.Kind.IsInteger() {
		length := types.Length{N: 1, Spec: n}
		if n.Values != nil {
			length.N = max(int(n.Values[0].Int()), 1)
		}
		return length
	}
	size, ok := lower.ConstantInt(n)
	if ok && size > 0 {
		return types.Length{N: size}
	}
	if n.IsConstant() && n.Type.Kind.IsInteger() && n.Values[0].Int() > math.MaxInt32 {
		c.Errorf(n.Pos, "the array is too long: the limit is %d elements", math.MaxInt32)
	} else if !n.IsInvalid() {
		c.Errorf(n.Pos, "the length of an array must be a positive constant integer")
	}
	return types.Length{N: 1}
}

// builtInArguments checks the template arguments of a built-in function or pointer: a type, and then constants.
func (c *checker) builtInArguments(list []*syntax.Expr) (args []lower.Argument) {
	for i, e := range list {
		if i == 0 {
			args = append(args, lower.Argument{Declared: c.elementType(e)})
		} else {
			args = append(args, lower.Argument{Value: c.expr(e)})
		}
	}
	return args
}
