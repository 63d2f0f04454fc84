package validate

// This file checks the instructions on images.

import "github.com/go-shadergen/shadergen/compiler/spirv"

// The operands of OpTypeImage.
const (
	imageDim = iota + 1
	imageDepth
	imageArrayed
	imageMultisampled
	imageSampled
	imageFormat
)

// An imageUse is what an opcode does with its image.
type imageUse struct {
	samples, implicit, compares, gathers bool
}

func imageUseOf(op spirv.Op) imageUse {
	if op >= spirv.OpImageSparseSampleImplicitLod && op <= spirv.OpImageSparseDrefGather { // in the order of the dense ones
		op -= spirv.OpImageSparseSampleImplicitLod - spirv.OpImageSampleImplicitLod
	}
	if op >= spirv.OpImageSampleImplicitLod && op <= spirv.OpImageSampleProjDrefExplicitLod {
		variant := op - spirv.OpImageSampleImplicitLod
		return imageUse{samples: true, implicit: variant&1 == 0, compares: variant&2 != 0}
	}
	gathers := op == spirv.OpImageGather || op == spirv.OpImageDrefGather
	return imageUse{samples: gathers, gathers: gathers, compares: op == spirv.OpImageDrefGather, implicit: op == spirv.OpImageQueryLod}
}

func (c *checker) checkImageInstruction(in inst) {
	image, use := c.imageOf(c.typeOf(in.arg(0))), imageUseOf(in.Op)
	dim := spirv.Dim(image.arg(imageDim))
	if use.implicit && c.outside(fragment) && !c.hasMode(spirv.ExecutionModeDerivativeGroupQuadsKHR, spirv.ExecutionModeDerivativeGroupLinearKHR) {
		c.fail("an implicit level of detail needs a fragment shader, or a workgroup that is arranged for derivatives")
	}
	c.checkAccessScopes(in)
	var operands spirv.ImageOperands
	if use.compares || use.gathers {
		operands = spirv.ImageOperands(in.arg(3))
	} else if use.samples || in.Op == spirv.OpImageFetch || in.Op == spirv.OpImageSparseFetch {
		operands = spirv.ImageOperands(in.arg(2))
	}
	const levels = spirv.ImageOperandsBias | spirv.ImageOperandsLod | spirv.ImageOperandsMinLod
	const offsets = spirv.ImageOperandsConstOffset | spirv.ImageOperandsOffset | spirv.ImageOperandsConstOffsets
	multisampled := image.arg(imageMultisampled) != 0
	c.enforce(
		rule{operands&levels != 0 && use.samples && (dim > spirv.DimCube || multisampled), "this kind of image has no levels of detail"},
		rule{operands&offsets != 0 && dim == spirv.DimCube, "a cube takes no texel offset"},
		rule{use.samples && multisampled, "a multisampled image cannot be sampled: fetch or load its texels"},
		rule{use.compares && dim == spirv.Dim3D && c.Vulkan, "a 3D texture cannot be sampled with a comparison"}, // 04777
		rule{use.gathers && dim != spirv.Dim2D && dim != spirv.DimCube && dim != spirv.DimRect, "only a 2D texture or a cube can be gathered from"},
		rule{use.gathers && !use.compares && c.Vulkan && !c.isConstant(in.arg(2)), "the component to gather must be a constant"}, // 04664
		rule{in.Op == spirv.OpImageTexelPointer && c.scalar(c.typeOf(in.arg(1))).arg(0) != 32, "the coordinates of an atomic operation must have 32 bits"},
		rule{dim == spirv.DimSubpassData && in.Op == spirv.OpImageRead && c.outside(fragment), "only a fragment shader can read a subpass input"},
	)
	switch in.Op {
	case spirv.OpSampledImage:
		combined := c.imageOf(c.typeOf(in.Result))
		c.enforce(rule{combined.arg(imageFormat) != image.arg(imageFormat), "a texture that is sampled cannot have a format"},
			rule{image.arg(imageSampled) == 2 || dim == spirv.DimBuffer && c.version >= spirv.Version1_6, "this kind of image cannot be used with a sampler"})
	case spirv.OpImageTexelPointer: // 04658
		switch spirv.ImageFormat(c.pointee(in.arg(0)).arg(imageFormat)) {
		case spirv.ImageFormatR32f, spirv.ImageFormatR32i, spirv.ImageFormatR32ui, spirv.ImageFormatR64i, spirv.ImageFormatR64ui:
		default:
			if c.Vulkan && c.pointee(in.Result).Op != spirv.OpTypeVector {
				c.fail("an atomic operation needs an image of the format r32i, r32ui, r32f, r64i or r64ui")
			}
		}
	}
}
