// Package vulkan holds the facts about Vulkan that generated tables need and
// SPIR-V does not give: vertex formats, and the values of a few enumerants.
package vulkan

// Values from vulkan_core.h.
const (
	RateVertex   = 0 // of VkVertexInputRate
	RateInstance = 1
)
