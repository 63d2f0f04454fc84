package compute

// This file allocates memory and untyped buffers, and moves bytes in and out of them.

import (
	"context"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
)

const (
	localMemory  = vk.MemoryPropertyDeviceLocalBit
	hostMemory   = vk.MemoryPropertyHostVisibleBit | vk.MemoryPropertyHostCoherentBit
	cachedMemory = hostMemory | vk.MemoryPropertyHostCachedBit // which the host reads at full speed

	maxScratch = 32 << 20 // A longer transfer goes in pieces.
)

// allocate takes memory with the first of the choices of properties that a type has.
func (d *Device) allocate(needs vk.MemoryRequirements, addressed bool, choices ...uint32) (memory vk.DeviceMemory, properties uint32, err error) {
	if err := within("buffers and images", d.allocations+1, "maxMemoryAllocationCount", d.limits.MaxMemoryAllocationCount); err != nil {
		return 0, 0, err
	}
	var pins runtime.Pinner
	defer pins.Unpin()
	info := vk.MemoryAllocateInfo{SType: vk.StructureTypeMemoryAllocateInfo, AllocationSize: needs.Size}
	if addressed {
		info.PNext = unsafe.Pointer(vk.Pin(&pins, &vk.MemoryAllocateFlagsInfo{
			SType: vk.StructureTypeMemoryAllocateFlagsInfo, Flags: vk.MemoryAllocateDeviceAddressBit,
		}))
	}
	for _, properties := range choices {
		for i, t := range d.memory.MemoryTypes[:d.memory.MemoryTypeCount] {
			if needs.MemoryTypeBits&(1<<i) == 0 || t.PropertyFlags&properties != properties ||
				needs.Size > min(d.memory.MemoryHeaps[t.HeapIndex].Size, d.maxAllocation) {
				continue
			}
			info.MemoryTypeIndex = uint32(i)
			if memory, err = create(d, "vkAllocateMemory", d.calls.AllocateMemory, &info); err != nil {
				return 0, 0, fmt.Errorf("allocating %d bytes: %w", needs.Size, err)
			}
			d.allocations++
			return memory, properties, nil
		}
	}
	return 0, 0, d.tooLarge(float64(needs.Size))
}

func (d *Device) tooLarge(size float64) error {
	return fmt.Errorf("%w: %.0f bytes are asked for, and %s gives at most %d at once", ErrOutOfMemory, size, d.info.Name, min(d.maxAllocation, d.info.Memory))
}

func (d *Device) free(memory vk.DeviceMemory) {
	if memory != 0 {
		d.calls.FreeMemory(d.handle, memory)
		d.allocations--
	}
}

// A buffer is a VkBuffer with its own memory.
type buffer struct {
	tracked
	handle  vk.Buffer
	memory  vk.DeviceMemory
	size    int
	mapped  []byte // nil if the host cannot reach the memory
	address uint64 // zero if addresses are not enabled
	views   map[texelView]vk.BufferView
}

// tracked is what buffers, images and scenes have in common.
type tracked struct {
	device *Device // never changes
	closed bool
}

// usableOn returns an error unless d may use the resource.
func (t *tracked) usableOn(d *Device, what string) error {
	switch {
	case t.device != d:
		return fmt.Errorf("the %s belongs to another device", what)
	case t.closed:
		return fmt.Errorf("%s: %w", what, ErrClosed)
	}
	return nil
}

// closeResource may be called more than once for a resource.
func (d *Device) closeResource(r resource, t *tracked) {
	if !t.closed {
		t.closed = true
		delete(d.owned, r)
		d.queue.whenIdle(r.destroy)
	}
}

func (d *Device) hasAddresses() bool {
	_, ok := d.enabled.find("bufferDeviceAddress", []string{"VK_KHR_buffer_device_address"})
	return ok
}

// newBuffer returns a buffer whose contents are undefined.
func (d *Device) newBuffer(size int, memoryChoices ...uint32) (_ *buffer, err error) {
	b := &buffer{tracked: tracked{device: d}, size: size}
	defer func() {
		if err != nil {
			b.destroy()
		}
	}()
	info := vk.BufferCreateInfo{
		SType: vk.StructureTypeBufferCreateInfo,
		Size:  uint64(roundUp(max(size, 1), 4)), // Vulkan has no empty buffers, and fills whole words.
		Usage: vk.BufferUsageTransferSrcBit | vk.BufferUsageTransferDstBit | vk.BufferUsageUniformBufferBit | vk.BufferUsageStorageBufferBit |
			vk.BufferUsageUniformTexelBufferBit | vk.BufferUsageStorageTexelBufferBit,
	}
	addressed := d.hasAddresses()
	if addressed {
		info.Usage |= vk.BufferUsageShaderDeviceAddressBit
	}
	if d.hasScenes() {
		info.Usage |= vk.BufferUsageAccelerationStructureStorageBitKHR | vk.BufferUsageAccelerationStructureBuildInputReadOnlyBitKHR
	}
	if b.handle, err = create(d, "vkCreateBuffer", d.calls.CreateBuffer, &info); err != nil {
		return nil, err
	}
	var needs vk.MemoryRequirements
	d.calls.GetBufferMemoryRequirements(d.handle, b.handle, &needs)
	var properties uint32
	if b.memory, properties, err = d.allocate(needs, addressed, memoryChoices...); err != nil {
		return nil, err
	}
	if err := d.check("vkBindBufferMemory", d.calls.BindBufferMemory(d.handle, b.handle, b.memory, 0)); err != nil {
		return nil, err
	}
	if properties&hostMemory != 0 {
		var first unsafe.Pointer
		if err := d.check("vkMapMemory", d.calls.MapMemory(d.handle, b.memory, 0, info.Size, 0, &first)); err != nil {
			return nil, err
		}
		b.mapped = unsafe.Slice((*byte)(first), size)
	}
	if addressed {
		b.address = d.calls.GetBufferDeviceAddress(d.handle, &vk.BufferDeviceAddressInfo{SType: vk.StructureTypeBufferDeviceAddressInfo, Buffer: b.handle})
	}
	d.owned[b] = true
	return b, nil
}

// newLocalBuffer returns a buffer in the device's own memory. It is mapped where
// that costs nothing, as on most devices that share their memory with the host.
func (d *Device) newLocalBuffer(size int) (*buffer, error) {
	if d.mapping {
		return d.newBuffer(size, localMemory|cachedMemory, localMemory)
	}
	return d.newBuffer(size, localMemory)
}

func (b *buffer) destroy() {
	d := b.device
	for _, view := range b.views {
		d.calls.DestroyBufferView(d.handle, view)
	}
	d.calls.DestroyBuffer(d.handle, b.handle)
	d.free(b.memory)
}

// reserve makes d.scratch hold at least size bytes. That buffer stages transfers, and holds each [Value] of a submission.
func (d *Device) reserve(size int) (err error) {
	size = max(size, 64<<10)
	if old := d.scratch; old != nil {
		if size <= old.size && (old.size <= maxScratch || size > maxScratch) {
			return nil
		}
		d.closeResource(old, &old.tracked)
	}
	d.scratch, err = d.newBuffer(size, cachedMemory, hostMemory)
	return err
}

func (b *buffer) zero(ctx context.Context) error {
	if b.mapped != nil {
		clear(b.mapped)
		return nil
	}
	return b.device.execute(ctx, func(commands vk.CommandBuffer) {
		b.device.calls.CmdFillBuffer(commands, b.handle, 0, uint64(roundUp(max(b.size, 1), 4)), 0)
	})
}

func (b *buffer) write(ctx context.Context, offset int, data []byte) error {
	if b.mapped != nil {
		copy(b.mapped[offset:], data)
		return nil
	}
	return b.stage(offset, data, func(scratch *buffer, offset int, piece []byte) error {
		copy(scratch.mapped, piece)
		return b.device.copyBuffer(ctx, b, offset, scratch, 0, len(piece))
	})
}

func (b *buffer) read(ctx context.Context, offset int, data []byte) error {
	if b.mapped != nil {
		copy(data, b.mapped[offset:])
		return nil
	}
	return b.stage(offset, data, func(scratch *buffer, offset int, piece []byte) error {
		err := b.device.copyBuffer(ctx, scratch, 0, b, offset, len(piece))
		if err == nil {
			copy(piece, scratch.mapped)
		}
		return err
	})
}

// stage calls move for each piece of data, with a buffer that can hold it.
func (b *buffer) stage(offset int, data []byte, move func(scratch *buffer, offset int, piece []byte) error) error {
	err := b.device.reserve(min(len(data), maxScratch))
	for at := 0; at < len(data) && err == nil; at += maxScratch {
		err = move(b.device.scratch, offset+at, data[at:min(at+maxScratch, len(data))])
	}
	return err
}

func (d *Device) copyBuffer(ctx context.Context, to *buffer, toOffset int, from *buffer, fromOffset, size int) error {
	return d.execute(ctx, func(commands vk.CommandBuffer) {
		d.calls.CmdCopyBuffer(commands, from.handle, to.handle, 1, &vk.BufferCopy{SrcOffset: uint64(fromOffset), DstOffset: uint64(toOffset), Size: uint64(size)})
	})
}

func roundUp[T int | uint64](n, multiple T) T { return (n + multiple - 1) / multiple * multiple }
