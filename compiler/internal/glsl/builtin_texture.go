package glsl

// This file checks the calls of texture and image functions.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func (c builtinUse) sampler() types.SamplerType { return c.args[0].Type.Sampler }

// offsetIndex returns the index of the offset argument: the last integer vector or array that goes in.
func (c builtinUse) offsetIndex() int {
	for i := len(c.args) - 1; ; i-- {
		param := c.Func.Params[i]
		component := param.Type == types.IntType && c.Op.Sampling().Has(ast.SampleGather)
		if param.Type.Kind == types.Int && param.Qual.Storage == types.ParamIn && !component {
			return i
		}
	}
}

func (p *parser) checkSampling(c builtinUse) {
	features, s := c.Op.Sampling(), c.sampler()
	switch {
	case features.Has(ast.SampleGather):
		p.checkGather(c, features)
	case features.Has(ast.SampleOffset):
		p.checkTexelOffset(c)
	}
	if s.Class == types.Texture && s.Dim != types.DimBuffer && !features.Has(ast.SampleSparse) {
		p.requireExtension(c.pos, c.name()+" without a sampler", ext.EXT_samplerless_texture_functions)
	}
	if s.Shadow && (s.Dim == types.DimCube || s.Dim == types.Dim2D && s.Arrayed) {
		p.checkLayeredShadow(c, features)
	}
}

// checkLayeredShadow checks the lookups in 2D array and cube shadow samplers that came late.
func (p *parser) checkLayeredShadow(c builtinUse, features ast.Sampling) {
	s := c.sampler()
	plain := 2
	if s.Dim == types.DimCube && s.Arrayed || c.args[1].Type.Kind == types.Float16 {
		plain++ // the reference has an argument of its own
	}
	if features.Has(ast.SampleOffset) {
		plain++
	}
	switch {
	case features&^(ast.SampleLod|ast.SampleOffset) != 0:
	case features.Has(ast.SampleLod) || s.Arrayed && len(c.args) > plain:
		p.requireExtension(c.pos, c.name()+" of "+s.String()+" with a level of detail or a bias", ext.EXT_texture_shadow_lod)
		p.require(c.pos, c.name()+" of "+s.String(), since(choose(s.Dim == types.DimCube && s.Arrayed, 320, 300), 130, ext.EXT_texture_cube_map_array, ext.OES_texture_cube_map_array))
	case features.Has(ast.SampleOffset):
		p.require(c.pos, c.name()+" of "+s.String(), since(0, 430))
	}
}

func (p *parser) checkTexelOffset(c builtinUse) {
	offset := c.args[c.offsetIndex()]
	if !offset.Qual.IsConstant() && !p.on(ext.EXT_texture_offset_non_const, ext.NV_gpu_shader5) {
		p.errorf(c.pos, "the offset of %s must be a constant expression, unless %s is enabled", c.name(), ext.EXT_texture_offset_non_const)
	}
	if !offset.IsConstant() {
		return
	}
	least := p.opts.Limits.Or("MinProgramTexelOffset", builtin.MinProgramTexelOffset)
	most := p.opts.Limits.Or("MaxProgramTexelOffset", builtin.MaxProgramTexelOffset)
	for _, v := range offset.Values {
		if v.Int() < int64(least) || v.Int() > int64(most) {
			p.errorf(c.pos, "the texel offset %d is not between %d and %d", v.Int(), least, most)
			return
		}
	}
}

var (
	simpleGatherGate = since(310, 400, ext.ARB_texture_gather, ext.ARB_gpu_shader5, ext.NV_gpu_shader5)
	gatherGate       = since(310, 400, ext.ARB_gpu_shader5, ext.NV_gpu_shader5)
)

func (p *parser) checkGather(c builtinUse, features ast.Sampling) {
	s, last := c.sampler(), len(c.args)-1
	if !s.Shadow && last > 2 && c.Func.Params[last-1].Type == types.IntType {
		p.requireExtension(c.pos, c.name()+" with a bias", ext.AMD_texture_gather_bias_lod)
		last--
	}
	hasComponent := c.Func.Params[last].Type == types.IntType
	if hasComponent {
		if n, ok := p.constantArgument(c, last, "component"); ok && (n < 0 || n > 3) {
			p.errorf(c.pos, "the component of %s must be 0, 1, 2 or 3, not %d", c.name(), n)
		}
	}
	if features.Has(ast.SampleSparse) && features.Has(ast.SampleLod) {
		p.requireExtension(c.pos, c.name(), ext.ARB_sparse_texture2)
	}
	if features.Has(ast.SampleLod | ast.SamplePattern) {
		return
	}
	g := simpleGatherGate
	if hasComponent || s.Shadow || s.Dim == types.DimRect || features.Has(ast.SampleOffsets) {
		g = gatherGate
	}
	p.require(c.pos, c.name(), g)
	if !features.Has(ast.SampleOffset | ast.SampleOffsets) {
		return
	}
	switch offset := c.args[c.offsetIndex()]; {
	case offset.IsConstant():
	case features.Has(ast.SampleOffset):
		p.require(c.pos, "an offset that is not constant", since(320, anyDesktop, ext.EXT_gpu_shader5, ext.OES_gpu_shader5))
	case !offset.Qual.IsConstant() && !p.on(ext.NV_gpu_shader5):
		p.errorf(c.pos, "the offsets of %s must be a constant expression", c.name())
	}
}

func (p *parser) checkImageQuery(c builtinUse) {
	if c.sampler().Class == types.Texture {
		p.requireExtension(c.pos, c.name()+" without a sampler", ext.EXT_samplerless_texture_functions)
	}
	if c.Op == ast.OpTextureQuerySamples || c.Op == ast.OpImageQuerySamples {
		p.require(c.pos, c.name(), since(0, 450, ext.ARB_shader_texture_image_samples))
	}
}

func (p *parser) checkImageAtomic(c builtinUse) {
	s, format := c.sampler(), c.args[0].Qual.Layout().Format
	var want types.Format
	switch data := c.Func.Params[len(c.args)-1].Type; {
	case data.IsVector() && data.Kind == types.Float16:
		p.requireExtension(c.pos, c.name()+" of "+data.String(), ext.NV_shader_atomic_fp16_vector)
		want = choose(data.Rows == 2, types.FormatRg16f, types.FormatRgba16f)
	case s.Texel.IsFloat():
		p.checkFloatImageAtomic(c)
		want = types.FormatR32f
	case s.Texel.Bits() == 64:
		want = choose(s.Texel.IsSigned(), types.FormatR64i, types.FormatR64ui)
	default:
		want = choose(s.Texel.IsSigned(), types.FormatR32i, types.FormatR32ui)
	}
	if format != want && (p.es || !s.Texel.IsFloat() || c.Func.Result.IsVector()) {
		p.errorf(c.pos, "%s needs an image with the format %s", c.name(), want)
	}
	first := 2
	if s.MS {
		first++
	}
	p.checkAtomicSemantics(c, c.Op-ast.OpImageAtomicAdd+ast.OpAtomicAdd, first)
}

func (p *parser) checkFloatImageAtomic(c builtinUse) {
	switch c.Op {
	case ast.OpImageAtomicExchange:
	case ast.OpImageAtomicMin, ast.OpImageAtomicMax:
		p.requireExtension(c.pos, c.name()+" of floats", ext.EXT_shader_atomic_float2)
	default:
		p.requireExtension(c.pos, c.name()+" of floats", ext.EXT_shader_atomic_float)
	}
}
