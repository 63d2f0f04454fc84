package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

var imageDims = [...]struct {
	dim              spirv.Dim
	sampled, storage spirv.Capability // 0 if none is needed
}{
	types.Dim1D:     {spirv.Dim1D, spirv.CapabilitySampled1D, spirv.CapabilityImage1D},
	types.Dim2D:     {dim: spirv.Dim2D},
	types.Dim3D:     {dim: spirv.Dim3D},
	types.DimCube:   {spirv.DimCube, spirv.CapabilitySampledCubeArray, spirv.CapabilityImageCubeArray},
	types.DimRect:   {spirv.DimRect, spirv.CapabilitySampledRect, spirv.CapabilityImageRect},
	types.DimBuffer: {spirv.DimBuffer, spirv.CapabilitySampledBuffer, spirv.CapabilityImageBuffer},
}

// samplerType returns the type of a sampler, texture, image or attachment.
func (g *generator) samplerType(s types.SamplerType, format types.Format) id {
	if s.Class == types.SamplerState {
		return g.intern(spirv.OpTypeSampler, 0)
	}
	dim, sampled := imageDims[s.Dim].dim, uint32(2)
	switch s.Class {
	case types.SubpassInput:
		dim = spirv.DimSubpassData
	case types.Attachment:
		dim = spirv.DimTileImageDataEXT
	case types.Combined, types.Texture:
		sampled = 1
	}
	g.declareImageFeatures(s, format)
	image := g.intern(spirv.OpTypeImage, 0, g.scalarType(s.Texel), uint32(dim),
		bit(s.Shadow), bit(s.Arrayed), bit(s.MS), sampled, uint32(format.SPIRV()))
	if s.Class != types.Combined || s.Dim == types.DimBuffer && g.atLeast(6) {
		return image
	}
	return g.sampledImageType(image)
}

func (g *generator) declareImageFeatures(s types.SamplerType, format types.Format) {
	c := imageDims[s.Dim].sampled
	if s.Class == types.Image {
		c = imageDims[s.Dim].storage
	}
	if c != 0 && (s.Dim != types.DimCube || s.Arrayed) {
		g.capability(c)
	}
	switch {
	case s.Class == types.SubpassInput:
		g.capability(spirv.CapabilityInputAttachment)
	case s.Class == types.Image && s.MS:
		g.capability(spirv.CapabilityStorageImageMultisample)
		if s.Arrayed {
			g.capability(spirv.CapabilityImageMSArray)
		}
	}
	switch s.Texel {
	case types.Float16:
		g.feature(spirv.CapabilityFloat16ImageAMD, "SPV_AMD_gpu_shader_half_float_fetch")
	case types.Int64, types.Uint64:
		g.feature(spirv.CapabilityInt64ImageEXT, "SPV_EXT_shader_image_int64")
	}
	for _, c := range spirv.KindImageFormat.Requirements(uint32(format.SPIRV())).Capabilities {
		if c == spirv.CapabilityInt64ImageEXT {
			g.extension("SPV_EXT_shader_image_int64")
		}
		if c != spirv.CapabilityShader { // which every stage implies
			g.capability(c)
		}
	}
}

// declareIndexing declares what it takes to index an array of resources by a variable.
func (g *generator) declareIndexing(array *ast.Node, nonUniform bool) {
	var uniform, varying spirv.Capability
	switch t, s := array.Type, array.Type.Sampler; {
	case t.Kind == types.Block && array.Qual.Storage == types.Buffer:
		varying = spirv.CapabilityStorageBufferArrayNonUniformIndexing
	case t.Kind == types.Block && array.Qual.Storage == types.Uniform:
		varying = spirv.CapabilityUniformBufferArrayNonUniformIndexing
	case t.Kind != types.Sampler:
	case s.Class == types.SubpassInput:
		uniform, varying = spirv.CapabilityInputAttachmentArrayDynamicIndexing, spirv.CapabilityInputAttachmentArrayNonUniformIndexing
	case s.Dim == types.DimBuffer && s.Class == types.Image:
		uniform, varying = spirv.CapabilityStorageTexelBufferArrayDynamicIndexing, spirv.CapabilityStorageTexelBufferArrayNonUniformIndexing
	case s.Dim == types.DimBuffer:
		uniform, varying = spirv.CapabilityUniformTexelBufferArrayDynamicIndexing, spirv.CapabilityUniformTexelBufferArrayNonUniformIndexing
	case s.Class == types.Image:
		varying = spirv.CapabilityStorageImageArrayNonUniformIndexing
	default:
		varying = spirv.CapabilitySampledImageArrayNonUniformIndexing
	}
	if nonUniform && varying != 0 {
		g.indexingCapability(varying)
	} else if !nonUniform && uniform != 0 {
		g.indexingCapability(uniform)
	}
}
