package compute

// This file holds samplers.

import (
	"fmt"
	"math"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
)

// A Sampler says how an image is sampled. The zero value takes the nearest texel, and clamps to the edge.
type Sampler struct {
	Linear       bool // blend texels
	LinearLevels bool // blend mip levels
	Edge         Edge
	Compare      Compare // for a shadow sampler
}

// A Texture is an image with its sampler, for a binding such as GLSL's sampler2D.
type Texture struct {
	Image   *Image
	Sampler Sampler
}

// Edge says what lies outside an image.
type Edge uint8

// The kinds of edge.
const (
	Clamp  Edge = iota // the nearest texel
	Repeat             // the image again
	Mirror             // the image again, mirrored each time
	Border             // transparent black, for images that are read as floats
)

var addressModes = [...]uint32{
	Clamp: vk.SamplerAddressModeClampToEdge, Repeat: vk.SamplerAddressModeRepeat,
	Mirror: vk.SamplerAddressModeMirroredRepeat, Border: vk.SamplerAddressModeClampToBorder,
}

// Compare is a test of the shader's reference value against the texel.
type Compare uint8

// The comparisons, in the order of VkCompareOp.
const (
	NoCompare Compare = iota
	Never
	Less
	Equal
	LessOrEqual
	Greater
	NotEqual
	GreaterOrEqual
	Always
)

// sampler returns the device's sampler for s. There are few, so they last as long as it does.
func (d *Device) sampler(s Sampler) (vk.Sampler, error) {
	if handle, ok := d.samplers[s]; ok {
		return handle, nil
	}
	if s.Edge > Border || s.Compare > Always {
		return 0, fmt.Errorf("the sampler %+v is not valid", s)
	}
	mode := addressModes[s.Edge]
	info := vk.SamplerCreateInfo{SType: vk.StructureTypeSamplerCreateInfo, AddressModeU: mode, AddressModeV: mode, AddressModeW: mode, MaxLod: math.MaxInt8}
	if s.Linear {
		info.MagFilter, info.MinFilter = vk.FilterLinear, vk.FilterLinear
	}
	if s.LinearLevels {
		info.MipmapMode = vk.SamplerMipmapModeLinear
	}
	if s.Compare != NoCompare {
		info.CompareEnable, info.CompareOp = 1, uint32(s.Compare-Never)
	}
	handle, err := create(d, "vkCreateSampler", d.calls.CreateSampler, &info)
	if err == nil {
		d.samplers[s] = handle
	}
	return handle, err
}
