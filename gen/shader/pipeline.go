package shader

import (
	"slices"
	"unsafe"
)

// ShaderPipeline holds a pipeline's tables, merged over its stages. All numbers
// are Vulkan's own, so they convert to the types of any binding.
type ShaderPipeline struct {
	Name               string
	Shaders            []ShaderCode
	Sets               [][]ShaderBinding // by set number; an unused set is empty
	PushConstantRanges []ShaderPushRange
	VertexBindings     []ShaderVertexBinding
	VertexAttributes   []ShaderVertexAttribute
	ColorAttachments   int // the highest fragment output location, plus one
	Needs              ShaderNeeds
	Signature          string // for Fits in shadergen's reflect package, when shaders are reloaded
	Recipe             string // its sources and options, for shadergen's reload package
	Home               any    // tells that package the Go package to which the Recipe's paths are relative

	SetNames []string // by set number, if any set has a name
	SetFlags []uint32 // VkDescriptorSetLayoutCreateFlags by set number, if any set has one
}

// PoolSizes returns the descriptors needed to allocate every set n times.
//
//go:noinline
func (p ShaderPipeline) PoolSizes(n int) []ShaderPoolSize {
	var sizes []ShaderPoolSize
	for number := range p.Sets {
		sizes = ShaderSetOf(p, number).addPoolSizes(sizes, n)
	}
	return sizes
}

// WithCount returns a copy of p in which a binding holds count descriptors.
// It sizes an unbounded array at run time.
//
//go:noinline
func (p ShaderPipeline) WithCount(binding ShaderBinding, count int) ShaderPipeline {
	p.Sets = slices.Clone(p.Sets)
	set := slices.Clone(p.Sets[binding.Set])
	for i := range set {
		if set[i].Binding == binding.Binding {
			set[i].Count = uint32(count)
		}
	}
	p.Sets[binding.Set] = set
	return p
}

// ShaderCode is one stage of a pipeline.
type ShaderCode struct {
	Stage      ShaderStageFlags
	EntryPoint string
	SPIRV      []byte // shared: do not change it
}

// Words returns the module, aligned as vkCreateShaderModule requires. It copies
// only if the embedded bytes are not aligned.
func (c ShaderCode) Words() []uint32 {
	if first := unsafe.Pointer(unsafe.SliceData(c.SPIRV)); uintptr(first)%4 == 0 {
		return unsafe.Slice((*uint32)(first), len(c.SPIRV)/4)
	}
	words := make([]uint32, len(c.SPIRV)/4)
	copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words)), c.SPIRV)
	return words
}

// ShaderBinding is a VkDescriptorSetLayoutBinding, with its set and flags.
type ShaderBinding struct {
	Set, Binding uint32
	Type         ShaderDescriptorType
	Count        uint32 // 0 for an unbounded array that was given no size
	Stages       ShaderStageFlags
	Flags        uint32 // VkDescriptorBindingFlags: an unbounded array is partially bound
}

// ShaderTexture is a combined image sampler binding.
type ShaderTexture struct{ ShaderBinding }

// ShaderImage is a sampled image, storage image or input attachment binding.
type ShaderImage struct{ ShaderBinding }

// ShaderSampler is a sampler binding.
type ShaderSampler struct{ ShaderBinding }

// ShaderTexelBuffer is a uniform or storage texel buffer binding.
type ShaderTexelBuffer struct{ ShaderBinding }

// ShaderAccelerationStructure is an acceleration structure binding.
type ShaderAccelerationStructure struct{ ShaderBinding }

// ShaderPoolSize is a VkDescriptorPoolSize.
type ShaderPoolSize struct {
	Type  ShaderDescriptorType
	Count uint32
}

// ShaderPushRange is a VkPushConstantRange.
type ShaderPushRange struct {
	Stages       ShaderStageFlags
	Offset, Size uint32
}

// ShaderVertexBinding is a VkVertexInputBindingDescription.
type ShaderVertexBinding struct{ Binding, Stride, InputRate uint32 }

// ShaderVertexAttribute is a VkVertexInputAttributeDescription.
type ShaderVertexAttribute struct{ Location, Binding, Format, Offset uint32 }

// ShaderOutput is a fragment output. Location is its color attachment, and
// Index is 1 for the second source of dual-source blending.
type ShaderOutput struct{ Location, Index uint32 }

// ShaderWorkgroup is the number of invocations in a workgroup, along x, y and z.
type ShaderWorkgroup [3]uint32

// Groups returns the workgroups to dispatch for at least x by y by z invocations.
func (w ShaderWorkgroup) Groups(x, y, z int) (groupsX, groupsY, groupsZ int) {
	cover := func(n int, size uint32) int { return (n + int(size) - 1) / int(size) }
	return cover(x, w[0]), cover(y, w[1]), cover(z, w[2])
}

// ShaderNeeds lists what a device must offer to run a pipeline.
type ShaderNeeds struct {
	APIVersion   uint32   // the lowest Vulkan version, as VK_MAKE_API_VERSION gives it
	Capabilities []string // SPIR-V capabilities
	Extensions   []string // device extensions that are not core in APIVersion
	Features     []string // members of the VkPhysicalDevice...Features structures
}

// ShaderStageFlags is a VkShaderStageFlags.
type ShaderStageFlags uint32

// The shader stages.
const (
	ShaderStageVertex                 ShaderStageFlags = 0x1
	ShaderStageTessellationControl    ShaderStageFlags = 0x2
	ShaderStageTessellationEvaluation ShaderStageFlags = 0x4
	ShaderStageGeometry               ShaderStageFlags = 0x8
	ShaderStageFragment               ShaderStageFlags = 0x10
	ShaderStageCompute                ShaderStageFlags = 0x20
	ShaderStageTask                   ShaderStageFlags = 0x40
	ShaderStageMesh                   ShaderStageFlags = 0x80
	ShaderStageRaygen                 ShaderStageFlags = 0x100
	ShaderStageAnyHit                 ShaderStageFlags = 0x200
	ShaderStageClosestHit             ShaderStageFlags = 0x400
	ShaderStageMiss                   ShaderStageFlags = 0x800
	ShaderStageIntersection           ShaderStageFlags = 0x1000
	ShaderStageCallable               ShaderStageFlags = 0x2000
	ShaderStageAll                    ShaderStageFlags = 0x7FFFFFFF
)

// ShaderDescriptorType is a VkDescriptorType.
type ShaderDescriptorType uint32

// The descriptor types.
const (
	ShaderDescriptorSampler               ShaderDescriptorType = 0
	ShaderDescriptorCombinedImageSampler  ShaderDescriptorType = 1
	ShaderDescriptorSampledImage          ShaderDescriptorType = 2
	ShaderDescriptorStorageImage          ShaderDescriptorType = 3
	ShaderDescriptorUniformTexelBuffer    ShaderDescriptorType = 4
	ShaderDescriptorStorageTexelBuffer    ShaderDescriptorType = 5
	ShaderDescriptorUniformBuffer         ShaderDescriptorType = 6
	ShaderDescriptorStorageBuffer         ShaderDescriptorType = 7
	ShaderDescriptorUniformBufferDynamic  ShaderDescriptorType = 8
	ShaderDescriptorStorageBufferDynamic  ShaderDescriptorType = 9
	ShaderDescriptorInputAttachment       ShaderDescriptorType = 10
	ShaderDescriptorAccelerationStructure ShaderDescriptorType = 1000150000
)
