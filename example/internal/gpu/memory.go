package gpu

import (
	"errors"
	"unsafe"

	"github.com/vkngwrapper/core/v3/core1_0"
)

// Buffer is a buffer whose memory stays mapped.
type Buffer struct {
	Handle core1_0.Buffer
	Mapped []byte
}

// NewBuffer creates a zeroed buffer that the host can read and write.
func (d *Device) NewBuffer(size int, usage core1_0.BufferUsageFlags) (Buffer, error) {
	handle, _, err := d.CreateBuffer(nil, core1_0.BufferCreateInfo{Size: size, Usage: usage})
	if err != nil {
		return Buffer{}, err
	}
	d.Defer(func() { d.DestroyBuffer(handle, nil) })
	memory, err := d.allocate(d.GetBufferMemoryRequirements(handle), core1_0.MemoryPropertyHostVisible|core1_0.MemoryPropertyHostCoherent)
	if err != nil {
		return Buffer{}, err
	}
	if _, err := d.BindBufferMemory(handle, memory, 0); err != nil {
		return Buffer{}, err
	}
	first, _, err := d.MapMemory(memory, 0, size, 0)
	if err != nil {
		return Buffer{}, err
	}
	mapped := unsafe.Slice((*byte)(first), size)
	clear(mapped)
	return Buffer{handle, mapped}, nil
}

func (d *Device) allocate(needs *core1_0.MemoryRequirements, flags core1_0.MemoryPropertyFlags) (core1_0.DeviceMemory, error) {
	for i, memoryType := range d.memoryTypes {
		if needs.MemoryTypeBits&(1<<i) == 0 || memoryType.PropertyFlags&flags != flags {
			continue
		}
		memory, _, err := d.AllocateMemory(nil, core1_0.MemoryAllocateInfo{AllocationSize: needs.Size, MemoryTypeIndex: i})
		if err == nil {
			d.Defer(func() { d.FreeMemory(memory, nil) })
		}
		return memory, err
	}
	return core1_0.DeviceMemory{}, errors.New("the device has no suitable memory type")
}
