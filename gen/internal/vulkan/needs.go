// Package vulkan holds the facts about Vulkan that generated tables need and
// SPIR-V does not give: vertex formats, and what a device must enable.
package vulkan

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Values from vulkan_core.h.
const (
	PartiallyBoundFlag = 4 // of VkDescriptorBindingFlags
	RateVertex         = 0 // of VkVertexInputRate
	RateInstance       = 1
)

// A need is a feature, with the extension that brings it. Either may be empty.
type need struct {
	feature   string
	extension string
	coreMinor int // the Vulkan 1.x that has it without the extension, or 0
}

// Needs gathers what a pipeline asks of a device.
type Needs struct {
	minor int
	needs []need
}

// Version adds Vulkan 1.minor.
func (n *Needs) Version(minor int) { n.minor = max(n.minor, minor) }

// Module adds what a module's version, capabilities and extensions need.
func (n *Needs) Module(version spirv.Version, capabilities []spirv.Capability, extensions []string) {
	switch {
	case version >= spirv.Version1_6:
		n.Version(3)
	case version >= spirv.Version1_4:
		n.Version(2)
	case version >= spirv.Version1_1:
		n.Version(1)
	}
	for i := range capabilityNeeds {
		if c := &capabilityNeeds[i]; slices.Contains(capabilities, c.capability) {
			n.add(c.need)
		}
	}
	for i := range extensionNeeds {
		if e := &extensionNeeds[i]; slices.Contains(extensions, e.name) {
			n.add(e.need)
		}
	}
}

// PartiallyBound adds descriptor arrays that need not be written in full.
func (n *Needs) PartiallyBound() {
	n.add(need{"descriptorBindingPartiallyBound", "VK_EXT_descriptor_indexing", 2})
}

// ScalarLayout adds blocks in scalar layout.
func (n *Needs) ScalarLayout() { n.add(need{"scalarBlockLayout", "VK_EXT_scalar_block_layout", 2}) }

// RelaxedLayout adds vectors that are aligned only to their components.
func (n *Needs) RelaxedLayout() { n.add(need{"", "VK_KHR_relaxed_block_layout", 1}) }

// Std430Uniforms adds uniform buffers in std430 layout.
func (n *Needs) Std430Uniforms() {
	n.add(need{"uniformBufferStandardLayout", "VK_KHR_uniform_buffer_standard_layout", 2})
}

func (n *Needs) add(x need) {
	if x.extension == "" {
		n.Version(x.coreMinor)
	}
	n.needs = append(n.needs, x)
}

// Minor returns the x of the lowest Vulkan 1.x that will do.
func (n *Needs) Minor() int { return n.minor }

// Extensions returns the device extensions that the version does not include, sorted.
func (n *Needs) Extensions() []string {
	return n.collect(func(x need) string {
		if x.coreMinor != 0 && x.coreMinor <= n.minor {
			return ""
		}
		return x.extension
	})
}

// Features returns the features, sorted.
func (n *Needs) Features() []string { return n.collect(func(x need) string { return x.feature }) }

func (n *Needs) collect(name func(need) string) []string {
	var names []string
	for _, x := range n.needs {
		if s := name(x); s != "" {
			names = append(names, s)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
