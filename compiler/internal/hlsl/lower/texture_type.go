package lower

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A textureUse tells whether a texture is only ever used as a depth texture.
// HLSL's types do not say so. SPIR-V's do, though Vulkan does not look.
type textureUse struct {
	mentions      int
	objects       []*ast.Node // the mentions that call a method
	comparedFirst bool
	plain         bool // sampled without a comparison
}

func (p *Program) useOfTexture(object *ast.Node) *textureUse {
	if use := p.textures[object.Root().Var]; use != nil {
		return use
	}
	return p.textureSlab.New()
}

func (p *Program) finishShadowTextures() {
	for v, use := range p.textures {
		if !use.comparedFirst || use.plain || use.mentions != len(use.objects) || v.Type.IsArray() || v.Type.Sampler.Class == types.Combined {
			continue
		}
		s := v.Type.Sampler
		s.Shadow = true
		v.Type = types.SamplerOf(s)
		for _, n := range use.objects {
			n.Type = v.Type
		}
	}
}

// IsTexture reports whether t is a texture, a typed buffer or a subpass input.
func IsTexture(t *types.Type) bool {
	return t.Kind == types.Sampler && !t.IsArray() && t.Sampler.Class != types.SamplerState
}

// texelVector is the scalar or vector that a texture was declared to hold.
func texelVector(s types.SamplerType) *types.Type {
	if s.TexelComponents == 0 {
		return types.VectorOf(s.Texel, 4)
	}
	return types.VectorOf(s.Texel, int(s.TexelComponents))
}

// MakeTexture makes d a texture of the given texels.
func (p *Program) MakeTexture(d *Declared, s types.SamplerType, texel *types.Type, pos source.Pos) {
	s.Texel = texel.Kind
	switch {
	case texel.IsScalarOrVector():
		s.TexelComponents = texel.Rows % 4
	case s.Class != types.Image && isTexelStruct(texel):
		i := slices.Index(p.texelStructs, texel)
		if i < 0 {
			i, p.texelStructs = len(p.texelStructs), append(p.texelStructs, texel)
		}
		if i >= 255 {
			p.Fatalf(pos, "at most 255 different structs can be texels")
		}
		s.Texel, s.TexelStruct = texel.Record.Fields[0].Type.Kind, uint8(i+1)
	}
	if k := s.Texel; k.IsBasic() && s.TexelStruct == 0 && (k == types.Bool || k.Bits() == 16 && (p.Rules.OwnTypes || k.IsInteger())) { // Vulkan reads them as words
		if s.DeclaredTexel, s.Texel = k, types.IntegerKind(32, k.IsSigned()); k.IsFloat() {
			s.Texel = types.Float
		}
	}
	if _, known := texelFormats(s.Texel); !known || texel.IsMatrix() || texel.IsArray() {
		p.Fatalf(pos, "a texel is up to four float, int or uint components, not %s", TypeName(texel))
	}
	d.Type = types.SamplerOf(s)
	p.InheritLayout(&d.Qual, &types.Layout{Format: p.impliedFormat(s)})
}

// impliedFormat returns the format of a storage image or typed buffer that names none.
func (p *Program) impliedFormat(s types.SamplerType) types.Format {
	n := texelVector(s).Components()
	if s.Class != types.Image && s.Dim != types.DimBuffer || s.TexelStruct != 0 || p.Opts.UnknownImageFormat || n == 3 && p.Rules.DXCInterface {
		return types.NoFormat
	}
	formats, known := texelFormats(s.DeclaredTexel)
	if !known {
		formats, _ = texelFormats(s.Texel)
	}
	return formats[min(n, 3)-1]
}

// TexelType returns the template argument of a texture.
func (p *Program) TexelType(s types.SamplerType) *types.Type {
	if s.TexelStruct != 0 {
		return p.texelStructs[s.TexelStruct-1]
	}
	return texelVector(s).WithKind(cmp.Or(s.DeclaredTexel, s.Texel))
}

func isTexelStruct(t *types.Type) bool {
	return t.Kind == types.Struct && t.IsRecord() && t.Components() >= 1 && t.Components() <= 4 &&
		!slices.ContainsFunc(t.Record.Fields, func(f types.Field) bool {
			return !f.Type.IsScalarOrVector() || f.Type.Kind != t.Record.Fields[0].Type.Kind
		})
}

// texelFormats returns the formats of one, two and more components of a kind.
func texelFormats(k types.Kind) (formats [3]types.Format, known bool) {
	switch k {
	case types.Float:
		return [...]types.Format{types.FormatR32f, types.FormatRg32f, types.FormatRgba32f}, true
	case types.Float16:
		return [...]types.Format{types.FormatR16f, types.FormatRg16f, types.FormatRgba16f}, true
	case types.Int:
		return [...]types.Format{types.FormatR32i, types.FormatRg32i, types.FormatRgba32i}, true
	case types.Uint:
		return [...]types.Format{types.FormatR32ui, types.FormatRg32ui, types.FormatRgba32ui}, true
	case types.Int16:
		return [...]types.Format{types.FormatR16i, types.FormatRg16i, types.FormatRgba16i}, true
	case types.Uint16:
		return [...]types.Format{types.FormatR16ui, types.FormatRg16ui, types.FormatRgba16ui}, true
	case types.Int64:
		return [3]types.Format{types.FormatR64i}, true
	case types.Uint64:
		return [3]types.Format{types.FormatR64ui}, true
	}
	return formats, false
}
