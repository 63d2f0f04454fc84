package computebench

// This file is the peer: the least Vulkan that does the work, with every object made beforehand.

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/vkngwrapper/core/v3"
	"github.com/vkngwrapper/core/v3/common"
	vk "github.com/vkngwrapper/core/v3/core1_0"
)

type hand struct {
	vk.CoreDeviceDriver
	memoryTypes []vk.MemoryType
	queue       vk.Queue
	pool        vk.CommandPool
	commands    vk.CommandBuffer
	fence       vk.Fence
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func made[T any](v T, _ common.VkResult, err error) T { return must(v, err) }

// openByHand opens the device of the given name. What is made on it lasts until the process ends.
func openByHand(b *testing.B, name string) *hand {
	instance := made(must(core.CreateSystemDriver()).CreateInstance(nil, vk.InstanceCreateInfo{APIVersion: common.Vulkan1_0}))
	for _, physical := range made(instance.EnumeratePhysicalDevices()) {
		if must(instance.GetPhysicalDeviceProperties(physical)).DriverName != name {
			continue
		}
		family := slices.IndexFunc(instance.GetPhysicalDeviceQueueFamilyProperties(physical), func(f *vk.QueueFamilyProperties) bool {
			return f.QueueFlags&vk.QueueCompute != 0
		})
		h := &hand{memoryTypes: instance.GetPhysicalDeviceMemoryProperties(physical).MemoryTypes}
		h.CoreDeviceDriver = made(instance.CreateDevice(physical, nil, vk.DeviceCreateInfo{
			QueueCreateInfos: []vk.DeviceQueueCreateInfo{{QueueFamilyIndex: family, QueuePriorities: []float32{1}}},
		}))
		h.queue, h.fence = h.GetQueue(family, 0), made(h.CreateFence(nil, vk.FenceCreateInfo{}))
		h.pool = made(h.CreateCommandPool(nil, vk.CommandPoolCreateInfo{QueueFamilyIndex: family}))
		h.commands = made(h.AllocateCommandBuffers(vk.CommandBufferAllocateInfo{CommandPool: h.pool, CommandBufferCount: 1}))[0]
		return h
	}
	b.Fatal("vkngwrapper finds no ", name)
	return nil
}

func (h *hand) allocate(needs *vk.MemoryRequirements, properties vk.MemoryPropertyFlags) vk.DeviceMemory {
	for i, t := range h.memoryTypes {
		if needs.MemoryTypeBits&(1<<i) != 0 && t.PropertyFlags&properties == properties {
			return made(h.AllocateMemory(nil, vk.MemoryAllocateInfo{AllocationSize: needs.Size, MemoryTypeIndex: i}))
		}
	}
	panic("the device has no such memory")
}

func (h *hand) mappedBuffer(size int, usage vk.BufferUsageFlags) (vk.Buffer, []byte) {
	buffer := made(h.CreateBuffer(nil, vk.BufferCreateInfo{Size: size, Usage: usage}))
	memory := h.allocate(h.GetBufferMemoryRequirements(buffer), vk.MemoryPropertyHostVisible|vk.MemoryPropertyHostCoherent)
	must(h.BindBufferMemory(buffer, memory, 0))
	return buffer, unsafe.Slice((*byte)(made(h.MapMemory(memory, 0, size, 0))), size)
}

func (h *hand) record(commands func()) {
	must(h.ResetCommandPool(h.pool, 0))
	must(h.BeginCommandBuffer(h.commands, vk.CommandBufferBeginInfo{}))
	commands()
	must(h.EndCommandBuffer(h.commands))
}

func (h *hand) submit() {
	must(h.QueueSubmit(h.queue, &h.fence, vk.SubmitInfo{CommandBuffers: []vk.CommandBuffer{h.commands}}))
	must(h.WaitForFences(true, common.NoTimeout, h.fence))
	must(h.ResetFences(h.fence))
}

// glow returns a function that sets the uniforms and records a dispatch over n pixels, and those pixels.
func (h *hand) glow(n int) (prepare func(*Glow), pixels [][4]float32) {
	p := GlowPipeline
	uniforms, mapped := h.mappedBuffer(p.Glow.Size(), vk.BufferUsageUniformBuffer)
	storage, memory := h.mappedBuffer(p.Pixels.Size(n), vk.BufferUsageStorageBuffer)
	clear(memory)
	layout := must(p.CreateLayout(h))
	sets := must(layout.AllocateSets(h, made(h.CreateDescriptorPool(nil, p.PoolInfo(1)))))
	check(h.UpdateDescriptorSets([]vk.WriteDescriptorSet{p.Glow.Descriptor(sets[0], uniforms, 0), p.Pixels.Descriptor(sets[0], storage, 0, n)}, nil))
	info := vk.ComputePipelineCreateInfo{Stage: must(p.CreateStages(h))[0], Layout: layout.Pipeline, BasePipelineIndex: -1}
	pipeline := made(h.CreateComputePipelines(nil, nil, info))[0]
	visible := []vk.MemoryBarrier{{SrcAccessMask: vk.AccessShaderWrite, DstAccessMask: vk.AccessHostRead}}
	return func(glow *Glow) {
		check(p.Glow.Write(mapped, glow))
		h.record(func() {
			h.CmdBindPipeline(h.commands, vk.PipelineBindPointCompute, pipeline)
			h.CmdBindDescriptorSets(h.commands, vk.PipelineBindPointCompute, layout.Pipeline, 0, sets, nil)
			x, y, z := p.Workgroup.Groups(n, 1, 1)
			h.CmdDispatch(h.commands, x, y, z)
			check(h.CmdPipelineBarrier(h.commands, vk.PipelineStageComputeShader, vk.PipelineStageHost, 0, visible, nil, nil))
		})
	}, must(p.Pixels.View(memory, n))
}

// imageWriter returns a function that fills a square RGBA8 image through a staging buffer.
func (h *hand) imageWriter(side int) func([]byte) {
	extent := vk.Extent3D{Width: side, Height: side, Depth: 1}
	image := made(h.CreateImage(nil, vk.ImageCreateInfo{
		ImageType: vk.ImageType2D, Format: vk.FormatR8G8B8A8UnsignedNormalized, Extent: extent, MipLevels: 1, ArrayLayers: 1,
		Samples: vk.Samples1, Usage: vk.ImageUsageTransferDst | vk.ImageUsageStorage,
	}))
	must(h.BindImageMemory(image, h.allocate(h.GetImageMemoryRequirements(image), vk.MemoryPropertyDeviceLocal), 0))
	staging, mapped := h.mappedBuffer(4*side*side, vk.BufferUsageTransferSrc)
	change := func(from, to vk.ImageLayout) {
		const stages = vk.PipelineStageTransfer | vk.PipelineStageComputeShader
		check(h.CmdPipelineBarrier(h.commands, stages, stages, 0, nil, nil, []vk.ImageMemoryBarrier{{
			SrcAccessMask: vk.AccessTransferWrite, DstAccessMask: vk.AccessTransferWrite | vk.AccessShaderRead, OldLayout: from, NewLayout: to, Image: image,
			SubresourceRange: vk.ImageSubresourceRange{AspectMask: vk.ImageAspectColor, LevelCount: 1, LayerCount: 1},
		}}))
	}
	return func(data []byte) {
		copy(mapped, data)
		h.record(func() {
			change(vk.ImageLayoutUndefined, vk.ImageLayoutTransferDstOptimal)
			check(h.CmdCopyBufferToImage(h.commands, staging, image, vk.ImageLayoutTransferDstOptimal, vk.BufferImageCopy{
				ImageExtent: extent, ImageSubresource: vk.ImageSubresourceLayers{AspectMask: vk.ImageAspectColor, LayerCount: 1},
			}))
			change(vk.ImageLayoutTransferDstOptimal, vk.ImageLayoutGeneral)
		})
		h.submit()
	}
}
