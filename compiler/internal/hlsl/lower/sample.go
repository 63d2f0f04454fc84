package lower

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A sampleMethod takes a sampler, a coordinate, the arguments that its fields
// call for, and then optionally an offset, a clamp and a status.
type sampleMethod struct {
	name      string
	features  ast.Sampling
	compare   bool
	bias      bool
	levelZero bool
	channel   int // of a gather, counted from 1
}

var sampleMethods = [...]sampleMethod{
	{name: "Sample"},
	{name: "SampleBias", bias: true},
	{name: "SampleLevel", features: ast.SampleLod},
	{name: "SampleGrad", features: ast.SampleGrad},
	{name: "SampleCmp", compare: true},
	{name: "SampleCmpBias", compare: true, bias: true},
	{name: "SampleCmpGrad", compare: true, features: ast.SampleGrad},
	{name: "SampleCmpLevel", compare: true, features: ast.SampleLod},
	{name: "SampleCmpLevelZero", compare: true, features: ast.SampleLod, levelZero: true},
	{name: "Gather", features: ast.SampleGather},
	{name: "GatherRed", features: ast.SampleGather, channel: 1},
	{name: "GatherGreen", features: ast.SampleGather, channel: 2},
	{name: "GatherBlue", features: ast.SampleGather, channel: 3},
	{name: "GatherAlpha", features: ast.SampleGather, channel: 4},
	{name: "GatherCmp", features: ast.SampleGather, compare: true},
	{name: "GatherCmpRed", features: ast.SampleGather, compare: true, channel: 1},
	{name: "GatherCmpGreen", features: ast.SampleGather, compare: true, channel: 2},
	{name: "GatherCmpBlue", features: ast.SampleGather, compare: true, channel: 3},
	{name: "GatherCmpAlpha", features: ast.SampleGather, compare: true, channel: 4},
}

func lookupSampleMethod(name string) *sampleMethod {
	for i := range sampleMethods {
		if sampleMethods[i].name == name {
			return &sampleMethods[i]
		}
	}
	return nil
}

// combine takes the sampler, and pairs it with the texture.
func (c *textureCall) combine(compare bool) *ast.Node {
	if c.Class == types.Combined {
		s, n := c.SamplerType, c.B.Copy(c.object)
		s.Shadow = compare
		n.Type = types.SamplerOf(s)
		return n
	}
	state := c.next()
	if state.Type == samplerElement && compare {
		state = c.fromHeap(state, types.SamplerOf(comparisonStateType))
	} else if state.Type == samplerElement {
		state = c.fromHeap(state, types.SamplerOf(stateType))
	}
	if s := state.Type.Sampler; state.Type.Kind != types.Sampler || state.Type.IsArray() || s.Class != types.SamplerState {
		c.failed = true
	} else if compare && !s.Shadow {
		c.Errorf(c.pos, "'%s' needs a SamplerComparisonState", c.name)
	} else if !compare && s.Shadow && c.Rules.Strict && lookupSampleMethod(c.name) != nil {
		c.Errorf(c.pos, "'%s' needs a SamplerState, not a SamplerComparisonState", c.name)
	}
	use := c.useOfTexture(c.object)
	use.comparedFirst, use.plain = use.comparedFirst || compare && len(use.objects) == 1, use.plain || !compare
	s := c.SamplerType
	s.Class, s.Shadow = types.Combined, compare
	n := c.B.Node(ast.OpConstructSampler, c.pos, types.SamplerOf(s), c.object, state)
	n.Qual.Flags = (c.object.Qual.Flags | state.Qual.Flags) & types.NonUniform
	return n
}

func (c *textureCall) sample(m *sampleMethod) *ast.Node {
	if m.compare && c.Dim == types.Dim3D {
		return nil
	}
	n, features := coordinates(c.SamplerType), m.features
	args := []*ast.Node{c.combine(m.compare), c.take(types.Float, n)}
	if features.Has(ast.SampleGather) {
		return c.gather(m, args)
	}
	if features == 0 && c.Rules.Strict {
		c.requireDerivatives(c.pos, c.name)
	}
	if m.compare && n == 4 {
		args = append(args[:1], c.B.Node(ast.OpConstruct, c.pos, args[1].Type, args[1]), c.take(types.Float, 1))
	} else if m.compare {
		args[1] = c.B.Node(ast.OpConstruct, c.pos, types.VectorOf(types.Float, n+1), args[1], c.take(types.Float, 1))
	}
	var bias []*ast.Node
	switch {
	case m.bias:
		bias = append(bias, c.take(types.Float, 1))
	case m.levelZero:
		args = append(args, c.filled(c.pos, types.FloatType, 0))
	case features.Has(ast.SampleLod):
		args = append(args, c.take(types.Float, 1))
	case features.Has(ast.SampleGrad):
		args = append(args, c.take(types.Float, c.Dim.Coordinates()), c.take(types.Float, c.Dim.Coordinates()))
	}
	if args = c.takeOffset(args, &features); len(c.rest) > 0 && !features.Has(ast.SampleLod) {
		args, features = append(args, c.take(types.Float, 1)), features|ast.SampleClamp
	}
	if m.compare && !c.legalizes() {
		return c.access(features, types.FloatType, args, bias...)
	}
	if m.compare { // SPIR-V gives the result the kind of the texels
		return c.B.ConvertKind(c.access(features, types.Of(c.Texel), args, bias...), types.Float)
	}
	return c.narrow(c.access(features, c.fullTexel(), args, bias...))
}

func (c *textureCall) gather(m *sampleMethod, args []*ast.Node) *ast.Node {
	const texels = 4
	if c.Dim != types.Dim2D && c.Dim != types.DimCube {
		return nil
	}
	var channel []*ast.Node
	switch {
	case m.compare && m.channel > 1:
		c.Errorf(c.pos, "'%s' is not supported: Vulkan only compares the red channel", c.name)
		fallthrough
	case m.compare:
		args = append(args, c.take(types.Float, 1))
	case m.channel > 0:
		channel = append(channel, c.B.Int(c.pos, m.channel-1))
	}
	features := m.features
	if len(c.rest) < texels || c.Dim == types.DimCube {
		args = c.takeOffset(args, &features)
		return c.access(features, c.fullTexel(), args, channel...)
	}
	offsets := make([]*ast.Node, texels)
	for i := range offsets {
		offsets[i] = c.take(types.Int, 2)
	}
	all := c.B.Aggregate(c.pos, types.ArrayOf(offsets[0].Type, types.Length{N: texels}), types.Qualifier{}, offsets...)
	return c.access(features|ast.SampleOffsets, c.fullTexel(), append(args, all), channel...)
}

func (c *textureCall) levelOfDetail() *ast.Node {
	if c.Rules.Strict {
		c.requireDerivatives(c.pos, c.name)
	}
	component := 0
	if c.name == "CalculateLevelOfDetailUnclamped" {
		component = 1
	}
	// glslang's tree types the pair of levels as a scalar.
	levels := c.B.Node(ast.OpTextureQueryLod, source.NoPos, types.FloatType, c.combine(false), c.take(types.Float, c.Dim.Coordinates()))
	return c.B.Node(ast.OpIndex, c.pos, types.FloatType, levels, c.B.Int(c.pos, component))
}
