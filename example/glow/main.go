// Glow runs the README's compute shader on the first Vulkan device. Unlike the
// other examples it stands alone, so it can be copied into a new module. To stay
// short, it panics on errors and leaves the clean-up to the process's exit.
package main

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/vkngwrapper/core/v3"
	"github.com/vkngwrapper/core/v3/common"
	vk "github.com/vkngwrapper/core/v3/core1_0"
)

//go:generate go tool shadergen -vulkan vkngwrapper glow.comp

const pixelCount = 256

func main() {
	d, p := openDevice(), GlowPipeline

	uniforms, mapped := d.newBuffer(p.Glow.Size(), vk.BufferUsageUniformBuffer)
	check(p.Glow.Write(mapped, &Glow{Strength: 0.5, Tint: [3]float32{1, 0.8, 0.2}}))
	storage, pixels := d.newBuffer(p.Pixels.Size(pixelCount), vk.BufferUsageStorageBuffer)
	check(p.Pixels.Write(pixels, make([][4]float32, pixelCount)))

	layout := must(p.CreateLayout(d))
	sets := must(layout.AllocateSets(d, made(d.CreateDescriptorPool(nil, p.PoolInfo(1)))))
	check(d.UpdateDescriptorSets([]vk.WriteDescriptorSet{
		p.Glow.Descriptor(sets[p.Glow.Set], uniforms, 0),
		p.Pixels.Descriptor(sets[p.Pixels.Set], storage, 0, pixelCount),
	}, nil))
	info := vk.ComputePipelineCreateInfo{Stage: must(p.CreateStages(d))[0], Layout: layout.Pipeline, BasePipelineIndex: -1}
	pipeline := made(d.CreateComputePipelines(nil, nil, info))[0]

	d.run(func(commands vk.CommandBuffer) {
		d.CmdBindPipeline(commands, vk.PipelineBindPointCompute, pipeline)
		d.CmdBindDescriptorSets(commands, vk.PipelineBindPointCompute, layout.Pipeline, 0, sets, nil)
		x, y, z := p.Workgroup.Groups(pixelCount, 1, 1)
		d.CmdDispatch(commands, x, y, z)
	})
	fmt.Println("the last pixel is", must(p.Pixels.View(pixels, pixelCount))[pixelCount-1])
}

// The rest is plain Vulkan, and knows nothing of the shader.

type device struct {
	vk.CoreDeviceDriver
	family      int // of the queue
	memoryTypes []vk.MemoryType
}

func openDevice() device {
	instance := made(must(core.CreateSystemDriver()).CreateInstance(nil, vk.InstanceCreateInfo{APIVersion: common.Vulkan1_0}))
	physical := made(instance.EnumeratePhysicalDevices())[0]
	family := slices.IndexFunc(instance.GetPhysicalDeviceQueueFamilyProperties(physical), func(f *vk.QueueFamilyProperties) bool {
		return f.QueueFlags&vk.QueueCompute != 0
	})
	queues := []vk.DeviceQueueCreateInfo{{QueueFamilyIndex: family, QueuePriorities: []float32{1}}}
	driver := made(instance.CreateDevice(physical, nil, vk.DeviceCreateInfo{QueueCreateInfos: queues}))
	return device{driver, family, instance.GetPhysicalDeviceMemoryProperties(physical).MemoryTypes}
}

// newBuffer returns a buffer and its mapped memory.
func (d device) newBuffer(size int, usage vk.BufferUsageFlags) (vk.Buffer, []byte) {
	const mappable = vk.MemoryPropertyHostVisible | vk.MemoryPropertyHostCoherent
	buffer := made(d.CreateBuffer(nil, vk.BufferCreateInfo{Size: size, Usage: usage}))
	needs := d.GetBufferMemoryRequirements(buffer)
	for i, t := range d.memoryTypes {
		if needs.MemoryTypeBits&(1<<i) != 0 && t.PropertyFlags&mappable == mappable {
			memory := made(d.AllocateMemory(nil, vk.MemoryAllocateInfo{AllocationSize: needs.Size, MemoryTypeIndex: i}))
			must(d.BindBufferMemory(buffer, memory, 0))
			return buffer, unsafe.Slice((*byte)(made(d.MapMemory(memory, 0, size, 0))), size)
		}
	}
	panic("the device has no memory that can be mapped")
}

// run submits what record records, and waits until the host can see the result.
func (d device) run(record func(vk.CommandBuffer)) {
	pool := made(d.CreateCommandPool(nil, vk.CommandPoolCreateInfo{QueueFamilyIndex: d.family}))
	buffers := made(d.AllocateCommandBuffers(vk.CommandBufferAllocateInfo{CommandPool: pool, CommandBufferCount: 1}))
	must(d.BeginCommandBuffer(buffers[0], vk.CommandBufferBeginInfo{}))
	record(buffers[0])
	visible := []vk.MemoryBarrier{{SrcAccessMask: vk.AccessShaderWrite, DstAccessMask: vk.AccessHostRead}}
	check(d.CmdPipelineBarrier(buffers[0], vk.PipelineStageComputeShader, vk.PipelineStageHost, 0, visible, nil, nil))
	must(d.EndCommandBuffer(buffers[0]))
	queue := d.GetQueue(d.family, 0)
	must(d.QueueSubmit(queue, nil, vk.SubmitInfo{CommandBuffers: buffers}))
	must(d.QueueWaitIdle(queue))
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

// made is must for the calls that also return Vulkan's result code.
func made[T any](v T, _ common.VkResult, err error) T { return must(v, err) }
