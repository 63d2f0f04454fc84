package lower

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A textureCall is one call of a texture's method. Its methods return nil if the arguments do not fit.
type textureCall struct {
	*Program
	types.SamplerType
	pos    source.Pos
	name   string
	object *ast.Node
	rest   []*ast.Node // the arguments that have not been taken
	before steps
	failed bool // an argument is missing or has the wrong type
}

func (p *Program) CallTextureMethod(pos source.Pos, object *ast.Node, name string, args []*ast.Node) *ast.Node {
	c := &textureCall{Program: p, SamplerType: object.Type.Sampler, pos: pos, name: name, object: object, rest: args}
	use := p.useOfTexture(object)
	use.objects = Extend(&p.NodeSlab, use.objects, object)
	var n *ast.Node
	method := lookupSampleMethod(name)
	switch {
	case c.Class == types.SubpassInput:
		n = c.loadSubpass()
	case name == "Load":
		n = c.load()
	case name == "GetDimensions":
		n = c.dimensions()
	case name == "GetSamplePosition" && c.MS:
		n = c.samplePosition()
	case !c.hasLevels():
	case name == "CalculateLevelOfDetail" || name == "CalculateLevelOfDetailUnclamped":
		n = c.levelOfDetail()
	case method != nil:
		n = c.sample(method)
	}
	if c.failed || len(c.rest) > 0 || n == nil {
		return nil
	}
	if method != nil && !method.compare || strings.HasSuffix(name, "Load") {
		return c.asDeclared(p.then(pos, c.before, n))
	}
	return p.then(pos, c.before, n)
}

// hasLevels reports whether the texture has mip levels, and so can be sampled.
func (c *textureCall) hasLevels() bool {
	return c.Class <= types.Texture && !c.MS && c.Dim != types.DimBuffer
}

// coordinates is the number of components that address a texel.
func coordinates(s types.SamplerType) int {
	if s.Arrayed {
		return s.Dim.Coordinates() + 1
	}
	return s.Dim.Coordinates()
}

// next removes the next argument.
func (c *textureCall) next() *ast.Node {
	if len(c.rest) == 0 {
		c.failed = true
		return c.B.Invalid(c.pos)
	}
	arg := c.rest[0]
	c.rest = c.rest[1:]
	return arg
}

// take converts the next argument to n components of a kind.
func (c *textureCall) take(k types.Kind, n int) *ast.Node {
	t := types.VectorOf(k, n)
	if arg := c.Convert(c.next(), t, types.Qualifier{Storage: types.ParamIn}); arg != nil && !arg.IsInvalid() {
		return arg
	}
	c.failed = true
	return c.filled(c.pos, t, 0)
}

// takeOffset appends the next argument as an offset, if there is one.
func (c *textureCall) takeOffset(args []*ast.Node, features *ast.Sampling) []*ast.Node {
	if len(c.rest) == 0 || c.Dim == types.DimCube || c.Dim == types.DimBuffer {
		return args
	}
	*features |= ast.SampleOffset
	offset := c.take(types.Int, c.Dim.Coordinates())
	if c.Rules.Strict && offset.IsConstant() && !features.Has(ast.SampleGather) && slices.ContainsFunc(offset.Values, isFarOffset) {
		c.Errorf(c.pos, "the offset of '%s' must be from %d to %d in each direction", c.name, minOffset, maxOffset)
	}
	return Extend(&c.NodeSlab, args, offset)
}

// Microsoft's reference bounds the offsets of all methods but the gathers.
const minOffset, maxOffset = -8, 7

func isFarOffset(v ast.Value) bool { return v.Int() < minOffset || v.Int() > maxOffset }

// fullTexel is the vector of four that SPIR-V reads.
func (c *textureCall) fullTexel() *types.Type { return types.VectorOf(c.Texel, 4) }

// access returns a texture access with those features. If an argument is left,
// it receives the residency status. The last arguments stay last.
func (c *textureCall) access(features ast.Sampling, result *types.Type, args []*ast.Node, last ...*ast.Node) *ast.Node {
	if len(c.rest) > 0 {
		features |= ast.SampleSparse
	}
	op := ast.OpTexture
	for op.Sampling() != features {
		op++
	}
	if c.Class == types.Image {
		if op = ast.OpImageLoad; len(c.rest) > 0 {
			op = ast.OpSparseImageLoad
		}
	}
	if len(c.rest) == 0 {
		return c.B.Node(op, c.pos, result, append(args, last...)...)
	}
	texel := c.temporary(c.pos, "sparseTexel", result)
	status := c.B.Node(op, c.pos, types.IntType, append(append(args, texel), last...)...)
	status.Func = c.prototype(status)
	status.Func.Params[len(args)].Qual.Storage = types.ParamOut
	c.add(&c.before, c.Assign(c.pos, ast.OpAssign, c.next(), status))
	return texel
}

// narrow turns four components into the texel type that the texture was declared with.
func (c *textureCall) narrow(full *ast.Node) *ast.Node {
	t := texelVector(c.SamplerType)
	if t == full.Type && c.TexelStruct == 0 {
		return full
	}
	if c.Class != types.SubpassInput {
		full.Pos = source.NoPos
	}
	if c.TexelStruct == 0 {
		return c.B.Node(ast.OpConstruct, c.pos, t, full)
	}
	var s steps
	full = c.save(&s, c.pos, "@sampleResultShadow", full)
	result, from := c.temporary(c.pos, "@sampleStructTemp", c.texelStructs[c.TexelStruct-1]), 0
	for i := range result.Type.Parts() {
		member := c.B.AnonymousMember(c.pos, result.Var, i)
		for j := range member.Type.Parts() {
			c.add(&s, c.move(c.pos, c.part(c.pos, member, j), c.B.Index(c.pos, full, c.B.Uint(c.pos, from))))
			from++
		}
	}
	return c.then(c.pos, s, result)
}

func (c *textureCall) loadSubpass() *ast.Node {
	if c.name != "SubpassLoad" {
		return nil
	}
	if c.MS {
		return c.narrow(c.B.Node(ast.OpSubpassLoadMS, c.pos, c.fullTexel(), c.object, c.take(types.Int, 1)))
	}
	return c.narrow(c.B.Node(ast.OpSubpassLoad, c.pos, c.fullTexel(), c.object))
}

func (c *textureCall) load() *ast.Node {
	if c.Dim == types.DimCube {
		return nil
	}
	n, features := coordinates(c.SamplerType), ast.SampleFetch
	args := []*ast.Node{c.object}
	switch {
	case c.hasLevels(): // the level is the last component
		location := c.share(&c.before, c.take(types.Int, n+1))
		coordinate := c.B.Node(ast.OpSwizzle, c.pos, types.VectorOf(types.Int, n), location)
		coordinate.Swizzle = ast.Swizzle{Len: uint8(n), Index: [4]uint8{0, 1, 2, 3}}
		args = append(args, coordinate, c.B.Node(ast.OpIndex, c.pos, types.IntType, location, c.B.Int(c.pos, n)))
	case c.MS:
		args = append(args, c.take(types.Int, n), c.take(types.Int, 1))
	default:
		args = append(args, c.take(types.Int, n))
	}
	if c.Class <= types.Texture {
		args = c.takeOffset(args, &features)
	}
	if last := len(args) - 1; features.Has(ast.SampleOffset) && !args[last].IsConstant() && c.Rules.OwnTypes { // as Shader Model 6.7 allows
		offset := args[last]
		if c.Arrayed {
			offset = c.B.Aggregate(c.pos, args[1].Type, types.Qualifier{}, offset, c.B.Int(c.pos, 0))
		}
		args[1], args, features = c.Binary(c.pos, ast.OpAdd, args[1], offset), args[:last], ast.SampleFetch
	}
	return c.narrow(c.access(features, c.fullTexel(), args))
}

// IndexTexture returns texture[coordinate], at a level or sample if one is given.
func (p *Program) IndexTexture(pos source.Pos, object, coordinate, level *ast.Node) *ast.Node {
	c := &textureCall{Program: p, SamplerType: object.Type.Sampler, pos: pos}
	if c.Class == types.SubpassInput || c.Dim == types.DimCube || level != nil && !c.hasLevels() && !c.MS {
		return p.Errorf(pos, "%s cannot be indexed like this", TypeName(object.Type))
	}
	use := p.useOfTexture(object)
	use.objects = Extend(&p.NodeSlab, use.objects, object)
	coordinate = p.integer(coordinate, "a texel's coordinate")
	if coordinate.Type.Kind.Bits() != 32 && p.Rules.OwnTypes {
		coordinate = p.B.ConvertKind(coordinate, types.Uint)
	}
	if n := coordinates(c.SamplerType); !coordinate.IsInvalid() && (coordinate.Type.Components() < n || n == 1 || p.Rules.OwnTypes) {
		coordinate = p.argument(coordinate, types.VectorOf(coordinate.Type.Kind, n))
	}
	op, args := ast.OpTextureFetch, []*ast.Node{object, coordinate}
	switch {
	case c.Class == types.Image:
		op = ast.OpImageLoad
	case level != nil:
		args = append(args, p.scalarInteger(level, "a level"))
	default:
		args = append(args, p.B.Int(pos, 0))
	}
	switch {
	case ast.AnyInvalid(args...):
		return p.B.Invalid(pos)
	case c.TexelStruct != 0:
		return c.narrow(p.B.Node(op, pos, c.fullTexel(), args...))
	case c.Class == types.Image && c.DeclaredTexel != types.Invalid && p.Rules.OwnTypes: // it may be assigned to, so lowering converts it
		p.NeedsLowering = true
		return Flavored(p.B.Node(op, pos, p.TexelType(c.SamplerType), args...), Flavor(c.Tag))
	case c.Class == types.Image:
		return Flavored(p.B.Node(op, pos, texelVector(c.SamplerType), args...), Flavor(c.Tag))
	}
	return c.asDeclared(p.B.Node(op, pos, texelVector(c.SamplerType), args...))
}

// asDeclared gives texels the kind and the flavor of the texture's template argument.
func (c *textureCall) asDeclared(n *ast.Node) *ast.Node {
	if c.DeclaredTexel != types.Invalid && n.Type.IsBasic() {
		n = c.B.ConvertKind(n, c.DeclaredTexel)
	}
	return Flavored(n, Flavor(c.Tag))
}

// dimensions takes a level if there are levels to count, the sizes, and then the number of levels or samples.
func (c *textureCall) dimensions() *ast.Node {
	sizes := coordinates(c.SamplerType)
	if c.Dim == types.DimCube {
		sizes--
	}
	c.object = c.shareTarget(&c.before, c.object)
	op, count, args := ast.OpTextureQuerySize, ast.OpInvalid, []*ast.Node{c.object}
	switch {
	case c.Class == types.Image:
		op = ast.OpImageQuerySize
	case c.MS:
		count = ast.OpImageQuerySamples
	case c.hasLevels() && len(c.rest) > sizes:
		count, args = ast.OpTextureQueryLevels, append(args, c.take(types.Uint, 1))
	case c.hasLevels():
		args = append(args, c.B.Int(c.pos, 0))
	}
	var s steps
	size := c.save(&s, c.pos, "sizeQueryTemp", c.B.Node(op, c.pos, types.VectorOf(types.Uint, sizes), args...))
	for i := range sizes {
		c.add(&s, c.Assign(c.pos, ast.OpAssign, c.next(), c.part(c.pos, size, i)))
	}
	if count != ast.OpInvalid {
		c.add(&s, c.Assign(c.pos, ast.OpAssign, c.next(), c.B.Node(count, c.pos, types.UintType, c.object)))
	}
	return c.Sequence(c.pos, s...)
}

// samplePatterns are Direct3D's standard sample positions, in sixteenths of a pixel from its center.
var samplePatterns = [...][]int8{
	{4, 4, -4, -4},
	{-2, -6, 6, -2, -6, 2, 2, 6},
	{1, -3, -1, 3, 5, 1, -3, -5, -5, 5, -7, -1, 3, 7, 7, -7},
	{1, 1, -1, -3, -3, 2, 4, -1, -5, -2, 2, 5, 5, 3, 3, -5, -2, 6, 0, -7, -4, -6, -6, 4, -8, 0, 7, -4, 6, 7, -7, -8},
}

func (c *textureCall) samplePosition() *ast.Node {
	position := types.VectorOf(types.Float, 2)
	index := c.share(&c.before, c.take(types.Int, 1))
	count := c.save(&c.before, c.pos, "@sampleCount", c.B.Node(ast.OpImageQuerySamples, c.pos, types.UintType, c.object))
	result := c.filled(source.NoPos, position, 0)
	for i := len(samplePatterns) - 1; i >= 0; i-- {
		samples := len(samplePatterns[i]) / 2
		var values []ast.Value
		for _, sixteenths := range samplePatterns[i] {
			values = append(values, ast.FloatValue(types.Float, float64(sixteenths)/16))
		}
		table := c.B.Constant(source.NoPos, types.ArrayOf(position, types.Length{N: samples}), values)
		found := c.B.Node(ast.OpIndexIndirect, c.pos, position, table, index)
		if at, known := ConstantInt(index); known && (at < 0 || at >= samples) {
			continue
		}
		result = c.B.Select(c.pos, c.B.Node(ast.OpEqual, c.pos, types.BoolType, count, c.B.Int(c.pos, samples)), found, result)
	}
	return result
}
