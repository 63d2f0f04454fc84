//go:build ignore

// The adapter's part for single descriptor sets, and for the set-up of a device.

package support

import (
	"fmt"
	"maps"
	"slices"
	"unsafe"

	"github.com/CannibalVox/cgoparam"
	"github.com/vkngwrapper/core/v3/common"
	"github.com/vkngwrapper/core/v3/core1_0"
	"github.com/vkngwrapper/core/v3/core1_2"
	"github.com/vkngwrapper/core/v3/loader"
)

// LayoutInfo returns the create info of the set's layout.
func (s ShaderSet) LayoutInfo() (core1_0.DescriptorSetLayoutCreateInfo, error) {
	info := core1_0.DescriptorSetLayoutCreateInfo{Flags: core1_0.DescriptorSetLayoutCreateFlags(s.Flags)}
	var flags []core1_2.DescriptorBindingFlags
	for _, b := range s.Bindings {
		if b.Count == 0 {
			return info, fmt.Errorf("%s, binding %d is an unbounded array: "+
				"size it with WithCount, or with a shadergen:count annotation", s.label(), b.Binding)
		}
		info.Bindings = append(info.Bindings, core1_0.DescriptorSetLayoutBinding{
			Binding:         int(b.Binding),
			DescriptorType:  core1_0.DescriptorType(b.Type),
			DescriptorCount: int(b.Count),
			StageFlags:      core1_0.ShaderStageFlags(b.Stages),
		})
		flags = append(flags, core1_2.DescriptorBindingFlags(b.Flags))
	}
	if slices.ContainsFunc(s.Bindings, func(b ShaderBinding) bool { return b.Flags != 0 }) {
		info.Next = core1_2.DescriptorSetLayoutBindingFlagsCreateInfo{BindingFlags: flags}
	}
	return info, nil
}

// CreateLayout creates the set's layout. It suits every pipeline that has the set.
func (s ShaderSet) CreateLayout(device core1_0.DeviceDriver) (core1_0.DescriptorSetLayout, error) {
	info, err := s.LayoutInfo()
	if err != nil {
		return core1_0.DescriptorSetLayout{}, err
	}
	layout, _, err := device.CreateDescriptorSetLayout(nil, info)
	return layout, err
}

// PoolInfo returns the create info of a pool that can allocate the set n times.
func (s ShaderSet) PoolInfo(n int) core1_0.DescriptorPoolCreateInfo {
	return shaderPoolInfo(n, s.PoolSizes(n), s.Flags)
}

func shaderPoolInfo(sets int, sizes []ShaderPoolSize, setFlags ...uint32) core1_0.DescriptorPoolCreateInfo {
	info := core1_0.DescriptorPoolCreateInfo{MaxSets: shaderAtLeast(1, sets)}
	for _, flags := range setFlags {
		info.Flags |= core1_0.DescriptorPoolCreateFlags(flags & ShaderSetUpdateAfterBind)
	}
	for _, size := range sizes {
		info.PoolSizes = append(info.PoolSizes, core1_0.DescriptorPoolSize{
			Type:            core1_0.DescriptorType(size.Type),
			DescriptorCount: int(size.Count),
		})
	}
	return info
}

// Allocate allocates one descriptor set with the set's layout.
func (s ShaderSet) Allocate(device core1_0.DeviceDriver, pool core1_0.DescriptorPool, layout core1_0.DescriptorSetLayout) (core1_0.DescriptorSet, error) {
	if s.Flags&ShaderSetPushed != 0 {
		return core1_0.DescriptorSet{}, fmt.Errorf("%s is pushed, and so cannot be allocated", s.label())
	}
	sets, err := shaderAllocate(device, pool, []ShaderSet{s}, []core1_0.DescriptorSetLayout{layout})
	if err != nil {
		return core1_0.DescriptorSet{}, err
	}
	return sets[0], nil
}

// shaderAllocate allocates in one call, and leaves the place of a pushed set empty.
func shaderAllocate(device core1_0.DeviceDriver, pool core1_0.DescriptorPool, sets []ShaderSet, layouts []core1_0.DescriptorSetLayout) ([]core1_0.DescriptorSet, error) {
	info := core1_0.DescriptorSetAllocateInfo{DescriptorPool: pool, SetLayouts: slices.Clone(layouts)}
	if len(sets) > len(layouts) { // the program has cut the list of layouts
		sets = sets[:len(layouts)]
	}
	counts := make([]int, len(layouts))
	for i, s := range sets {
		counts[i], _ = s.VariableCount()
	}
	pushed := slices.IndexFunc(sets, func(s ShaderSet) bool { return s.Flags&ShaderSetPushed != 0 })
	if pushed >= 0 {
		info.SetLayouts, counts = slices.Delete(info.SetLayouts, pushed, pushed+1), slices.Delete(counts, pushed, pushed+1)
	}
	if slices.ContainsFunc(counts, func(n int) bool { return n > 0 }) {
		info.Next = core1_2.DescriptorSetVariableDescriptorCountAllocateInfo{DescriptorCounts: counts}
	}
	var allocated []core1_0.DescriptorSet
	var err error
	if len(info.SetLayouts) > 0 {
		allocated, _, err = device.AllocateDescriptorSets(info)
	}
	if err == nil && pushed >= 0 {
		allocated = slices.Insert(allocated, pushed, core1_0.DescriptorSet{})
	}
	return allocated, err
}

// Bind records the binding of set at its number. layout is that of any pipeline that has the set.
func (s ShaderSet) Bind(device core1_0.DeviceDriver, commands core1_0.CommandBuffer, point core1_0.PipelineBindPoint, layout core1_0.PipelineLayout, set core1_0.DescriptorSet, dynamicOffsets ...int) {
	device.CmdBindDescriptorSets(commands, point, layout, int(s.Number), []core1_0.DescriptorSet{set}, dynamicOffsets)
}

// WriteElement writes one element of an array of descriptors. write comes from the binding's Descriptor.
func (s ShaderSet) WriteElement(device core1_0.DeviceDriver, element int, write core1_0.WriteDescriptorSet) error {
	if err := s.CheckElement(uint32(write.DstBinding), element); err != nil {
		return err
	}
	write.DstArrayElement = element
	return device.UpdateDescriptorSets([]core1_0.WriteDescriptorSet{write}, nil)
}

// Write fills the whole set. If a resource is missing it writes nothing, and the error names it.
func (s ShaderNamedSet[R]) Write(device core1_0.DeviceDriver, set core1_0.DescriptorSet, resources R) error {
	writes, err := s.Descriptors(set, resources)
	if err != nil || len(writes) == 0 {
		return err
	}
	return device.UpdateDescriptorSets(writes, nil)
}

// Descriptors returns the writes that Write makes.
func (s ShaderNamedSet[R]) Descriptors(set core1_0.DescriptorSet, resources R) ([]core1_0.WriteDescriptorSet, error) {
	plain, err := s.Writes(resources)
	writes := make([]core1_0.WriteDescriptorSet, len(plain))
	for i, w := range plain {
		writes[i] = w.forSet(set)
	}
	return writes, err
}

func (w ShaderWrite) forSet(set core1_0.DescriptorSet) core1_0.WriteDescriptorSet {
	write := shaderWriteOf(ShaderBinding{Binding: w.Binding, Type: w.Type}, set)
	write.DstArrayElement = int(w.Element)
	owner, version := set.DeviceHandle(), set.APIVersion()
	switch w.Type {
	case ShaderDescriptorUniformBuffer, ShaderDescriptorStorageBuffer, ShaderDescriptorUniformBufferDynamic, ShaderDescriptorStorageBufferDynamic:
		write.BufferInfo = []core1_0.DescriptorBufferInfo{{
			Buffer: core1_0.InternalBuffer(owner, loader.VkBuffer(w.Buffer.Buffer), version),
			Offset: int(w.Buffer.Offset),
			Range:  int(w.Buffer.Range),
		}}
	case ShaderDescriptorUniformTexelBuffer, ShaderDescriptorStorageTexelBuffer:
		write.TexelBufferView = []core1_0.BufferView{core1_0.InternalBufferView(owner, loader.VkBufferView(w.Handle), version)}
	case ShaderDescriptorAccelerationStructure:
		write.Next = shaderStructureWrite{handle: w.Handle}
	default:
		write.ImageInfo = []core1_0.DescriptorImageInfo{{
			Sampler:     core1_0.InternalSampler(owner, loader.VkSampler(w.Image.Sampler), version),
			ImageView:   core1_0.InternalImageView(owner, loader.VkImageView(w.Image.View), version),
			ImageLayout: core1_0.ImageLayout(w.Image.Layout),
		}}
	}
	return write
}

// shaderStructureWrite is a VkWriteDescriptorSetAccelerationStructureKHR of one structure.
type shaderStructureWrite struct {
	common.NextOptions
	handle ShaderHandle
}

func (shaderStructureWrite) WriteDescriptorSetCount() int { return 1 }

func (w shaderStructureWrite) PopulateCPointer(allocator *cgoparam.Allocator, _, next unsafe.Pointer) (unsafe.Pointer, error) {
	// The memory is C's, and not zeroed, so Go must not see pointers in it.
	type cLayout struct {
		sType      uint32
		next       uintptr
		count      uint32
		structures uintptr
		handle     ShaderHandle
	}
	memory := allocator.Malloc(int(unsafe.Sizeof(cLayout{})))
	c := (*cLayout)(memory)
	c.sType, c.next, c.count, c.structures, c.handle = 1000150007, uintptr(next), 1, uintptr(unsafe.Pointer(&c.handle)), w.handle
	return memory, nil
}

// ShaderBufferOf returns the resource for a block at the start of a buffer.
func ShaderBufferOf(buffer core1_0.Buffer) ShaderBufferInfo {
	return ShaderBufferInfo{Buffer: uint64(buffer.Handle())}
}

// ShaderTextureOf returns the resource for a combined image sampler.
func ShaderTextureOf(view core1_0.ImageView, sampler core1_0.Sampler) ShaderImageInfo {
	return ShaderImageInfo{View: uint64(view.Handle()), Sampler: uint64(sampler.Handle())}
}

// ShaderImageOf returns the resource for an image without a sampler.
func ShaderImageOf(view core1_0.ImageView) ShaderImageInfo {
	return ShaderImageInfo{View: uint64(view.Handle())}
}

// ShaderSamplerOf returns the resource for a sampler.
func ShaderSamplerOf(sampler core1_0.Sampler) ShaderImageInfo {
	return ShaderImageInfo{Sampler: uint64(sampler.Handle())}
}

// ShaderOfferOf returns what a physical device has, for Lacks in shadergen's package device.
func ShaderOfferOf(instance core1_0.CoreInstanceDriver, physical core1_0.PhysicalDevice) (offer struct {
	APIVersion uint32
	Extensions []string
	Features2  func(unsafe.Pointer)

	Features2Address, Physical uintptr
}, err error) {
	extensions, _, err := instance.EnumerateDeviceExtensionProperties(physical)
	offer.APIVersion, offer.Extensions = uint32(physical.DeviceAPIVersion()), slices.Collect(maps.Keys(extensions))
	if physical.InstanceAPIVersion().IsAtLeast(common.Vulkan1_1) {
		// vkngwrapper v3.1.2 looks this function up without an instance, and so lacks it.
		name := []byte("vkGetPhysicalDeviceFeatures2\x00")
		offer.Features2Address = uintptr(instance.Loader().LoadInstanceProcAddr((*loader.Char)(unsafe.Pointer(&name[0]))))
		offer.Physical = uintptr(physical.Handle())
	}
	return offer, err
}

// ShaderChain makes the result of FeatureChain, in shadergen's package device, the
// Next of a create info. It ends the chain, so put your own structures before it.
type ShaderChain struct{ First unsafe.Pointer }

// PopulateCPointer implements [common.Options].
func (c ShaderChain) PopulateCPointer(_ *cgoparam.Allocator, _, _ unsafe.Pointer) (unsafe.Pointer, error) {
	return c.First, nil
}

// NextOptionsInChain implements [common.Options].
func (ShaderChain) NextOptionsInChain() common.Options { return nil }
