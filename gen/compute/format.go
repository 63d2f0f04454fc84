package compute

// This file holds what is known of each format.

import (
	"fmt"

	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
	"github.com/go-shadergen/shadergen/reflect"
)

// Format is the format of an image or a texel buffer, with the values of VkFormat.
// Only those that have a constant here are supported.
type Format uint32

type formatInfo struct {
	format   Format
	name     string
	size     int    // of a texel, in bytes
	channels string // in the order of memory, unless packed
	numeric  string // as in Vulkan's names: "UNORM", "SFLOAT" and so on
	packed   bool
	declared spirv.ImageFormat
}

func (f Format) info() (*formatInfo, error) {
	for i := range formats {
		if formats[i].format == f {
			return &formats[i], nil
		}
	}
	return nil, errorOf(ErrUnsupported, "VkFormat %d is not one of package compute's formats", uint32(f))
}

func (f Format) String() string {
	if info, err := f.info(); err == nil {
		return info.name
	}
	return fmt.Sprintf("Format(%d)", uint32(f))
}

// declaredFormat returns the format for a shader's, or 0 if that is unknown.
func declaredFormat(declared spirv.ImageFormat) Format {
	for i := range formats {
		if formats[i].declared == declared && declared != spirv.ImageFormatUnknown {
			return formats[i].format
		}
	}
	return 0
}

// kind returns what a shader sees.
func (f *formatInfo) kind() reflect.Kind {
	switch f.numeric {
	case "UINT":
		return reflect.Uint
	case "SINT":
		return reflect.Int
	}
	return reflect.Float
}

// bits returns the width of a channel, or their mean if it is packed.
func (f *formatInfo) bits() int { return 8 * f.size / len(f.channels) }

// formatFeatures returns the VkFormatFeatureFlags for a texel buffer, or else for an image.
func (d *Device) formatFeatures(f Format, inBuffer bool) uint32 {
	properties, ok := d.formats[f]
	if !ok {
		properties = new(vk.FormatProperties)
		d.instance.GetPhysicalDeviceFormatProperties(d.adapter.handle, uint32(f), properties)
		d.formats[f] = properties
	}
	if inBuffer {
		return properties.BufferFeatures
	}
	return properties.OptimalTilingFeatures
}

func (d *Device) formatCan(f Format, inBuffer bool, feature uint32, use string) error {
	if d.formatFeatures(f, inBuffer)&feature == 0 {
		return errorOf(ErrUnsupported, "%s has no %s in the format %v", d.info.Name, use, f)
	}
	return nil
}
