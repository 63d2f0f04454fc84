package compute

// This file checks each kind of resource against its binding, and writes descriptors.

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
	"github.com/go-shadergen/shadergen/reflect"
)

// A descriptor is what a descriptor set holds of one resource.
type descriptor struct {
	// owner also tells a resource from an earlier one whose handles the driver has used again.
	owner  *tracked
	buffer vk.DescriptorBufferInfo
	texels vk.BufferView
	image  vk.DescriptorImageInfo
	scene  vk.AccelerationStructureKHR
}

func wrongKind(given string, s *slot) error {
	return fmt.Errorf("%s is given, but the shader declares a %v", given, s.kind)
}

func (b *Buffer[T]) describe(d *Device, s *slot) (descriptor, error) {
	if s.kind == reflect.UniformTexelBuffer || s.kind == reflect.StorageTexelBuffer {
		return b.Texels(0).describe(d, s)
	}
	return b.whole().describeBlock(d, s)
}

func (b *Block[H, E]) describe(d *Device, s *slot) (descriptor, error) {
	if b.whole().buffer != nil && !b.isIntact() {
		return descriptor{}, errors.New("the block's Header or Elements has been replaced; a block is one piece of memory, so write to them, or make another block")
	}
	return b.whole().describeBlock(d, s)
}

func (p span) usableOn(d *Device) error {
	if p.buffer == nil {
		return errNoBuffer
	}
	return p.buffer.usableOn(d, "buffer")
}

func (p span) describeBlock(d *Device, s *slot) (descriptor, error) {
	if err := p.usableOn(d); err != nil {
		return descriptor{}, err
	}
	size, err := d.blockRange(s, "a buffer", p.size)
	if err != nil {
		return descriptor{}, err
	}
	alignment := d.limits.MinStorageBufferOffsetAlignment
	if s.kind == reflect.UniformBuffer {
		alignment = d.limits.MinUniformBufferOffsetAlignment
	}
	if p.size == 0 {
		p.offset = 0 // The end of a buffer is no place in it.
	}
	info := vk.DescriptorBufferInfo{Buffer: p.buffer.handle, Offset: uint64(p.offset), Range: size}
	return descriptor{owner: &p.buffer.tracked, buffer: info}, checkAligned(p.offset, alignment)
}

func checkAligned(offset int, alignment uint64) error {
	if uint64(offset)%alignment != 0 {
		return errorOf(ErrLimit, "the slice starts at byte %d, but the device can bind only at multiples of %d", offset, alignment)
	}
	return nil
}

// blockRange returns how many of size bytes to bind to a block.
func (d *Device) blockRange(s *slot, given string, size int) (uint64, error) {
	switch {
	case s.kind != reflect.UniformBuffer && s.kind != reflect.StorageBuffer:
		return 0, wrongKind(given, s)
	case size < s.t.Size:
		return 0, shortError("%d bytes are given, but the block takes %d", size, s.t.Size)
	case s.kind == reflect.UniformBuffer:
		// Drivers read uniforms in whole vectors.
		if s.t.RuntimeArray() == nil {
			size = min(size, roundUp(s.t.Size, 16))
		}
		return uint64(max(size, 1)), within("bytes in a uniform buffer", size, "maxUniformBufferRange", d.limits.MaxUniformBufferRange)
	}
	if array := s.t.RuntimeArray(); size == 0 && array != nil && array.Type.Stride == 1 {
		return 0, shortError("Vulkan cannot bind an empty array of bytes")
	}
	// A range cannot be empty, but one byte holds no element.
	return uint64(max(size, 1)), within("bytes in a storage buffer", size, "maxStorageBufferRange", d.limits.MaxStorageBufferRange)
}

// describe leaves the buffer and the offset to [submission.placeValues].
func (v value) describe(d *Device, s *slot) (descriptor, error) {
	if v.err != nil {
		return descriptor{}, v.err
	}
	size, err := d.blockRange(s, "a value", len(v.data))
	if err == nil && s.written {
		err = errors.New("a value is given, but the shader may write the block: give a buffer, or declare it readonly")
	}
	return descriptor{buffer: vk.DescriptorBufferInfo{Range: size}}, err
}

type texelView struct {
	offset, size int
	format       Format
}

func (t Texels) describe(d *Device, s *slot) (descriptor, error) {
	needed := uint32(vk.FormatFeatureUniformTexelBufferBit)
	if s.kind == reflect.StorageTexelBuffer {
		needed = vk.FormatFeatureStorageTexelBufferBit
	} else if s.kind != reflect.UniformTexelBuffer {
		return descriptor{}, wrongKind("a texel buffer", s)
	}
	if err := t.span.usableOn(d); err != nil {
		return descriptor{}, err
	}
	if t.format = cmp.Or(t.format, declaredFormat(s.t.Image.Format)); t.format == 0 {
		return descriptor{}, errors.New("the shader declares no format: give one with the buffer's method Texels")
	}
	format, err := t.format.info()
	if err != nil {
		return descriptor{}, err
	}
	if err := errors.Join(format.suits(s), d.formatCan(t.format, true, needed, s.kind.String())); err != nil {
		return descriptor{}, err
	}
	view, err := t.span.texelView(format)
	return descriptor{owner: &t.span.buffer.tracked, texels: view}, err
}

func (p span) texelView(format *formatInfo) (vk.BufferView, error) {
	b, d := p.buffer, p.buffer.device
	key := texelView{p.offset, p.size, format.format}
	if view, ok := b.views[key]; ok {
		return view, nil
	}
	if p.size == 0 || p.size%format.size != 0 {
		return 0, shortError("%d bytes are not one or more whole texels of %v", p.size, format.format)
	}
	if err := errors.Join(
		within("texels in a buffer", p.size/format.size, "maxTexelBufferElements", d.limits.MaxTexelBufferElements),
		checkAligned(p.offset, d.limits.MinTexelBufferOffsetAlignment),
	); err != nil {
		return 0, err
	}
	view, err := create(d, "vkCreateBufferView", d.calls.CreateBufferView, &vk.BufferViewCreateInfo{
		SType: vk.StructureTypeBufferViewCreateInfo, Buffer: b.handle, Format: uint32(format.format), Offset: uint64(p.offset), Range: uint64(p.size),
	})
	if err == nil {
		if b.views == nil {
			b.views = map[texelView]vk.BufferView{}
		}
		b.views[key] = view
	}
	return view, err
}

func (m *Image) describe(d *Device, s *slot) (descriptor, error) {
	if s.kind == reflect.CombinedImageSampler {
		return Texture{Image: m}.describe(d, s)
	}
	if s.kind != reflect.SampledImage && s.kind != reflect.StorageImage {
		return descriptor{}, wrongKind("an image", s)
	}
	return m.describeView(d, s)
}

func (m *Image) describeView(d *Device, s *slot) (descriptor, error) {
	if m == nil || m.device == nil {
		return descriptor{}, errNoImage
	}
	needed := uint32(vk.FormatFeatureSampledImageBit)
	if s.kind == reflect.StorageImage {
		needed = vk.FormatFeatureStorageImageBit
	}
	if err := errors.Join(m.usableOn(d, "image"), m.format.suits(s), d.formatCan(m.info.Format, false, needed, s.kind.String())); err != nil {
		return descriptor{}, err
	}
	view, err := m.view(s.t)
	return descriptor{owner: &m.tracked, image: vk.DescriptorImageInfo{ImageView: view, ImageLayout: vk.ImageLayoutGeneral}}, err
}

func (t Texture) describe(d *Device, s *slot) (descriptor, error) {
	if s.kind != reflect.CombinedImageSampler {
		return descriptor{}, wrongKind("an image with a sampler", s)
	}
	// "Instruction/Sampler/Image View Validation" in the Vulkan specification leaves the result undefined.
	if s.t.Image.Depth && t.Sampler.Compare == NoCompare {
		return descriptor{}, fmt.Errorf("the shader's %v compares depths, so give its Sampler a Compare, such as compute.Less", s.t)
	}
	desc, err := t.Image.describeView(d, s)
	if err == nil && (t.Sampler.Linear || t.Sampler.LinearLevels) && t.Sampler.Compare == NoCompare {
		err = d.formatCan(t.Image.info.Format, false, vk.FormatFeatureSampledImageFilterLinearBit, "linear filter")
	}
	if err == nil {
		desc.image.Sampler, err = d.sampler(t.Sampler)
	}
	return desc, err
}

func (p Sampler) describe(d *Device, s *slot) (desc descriptor, err error) {
	if s.kind != reflect.Sampler {
		return desc, wrongKind("a sampler", s)
	}
	desc.image.Sampler, err = d.sampler(p)
	return desc, err
}

// suits returns an error unless the shader's declaration can read texels of this format.
func (f *formatInfo) suits(s *slot) error {
	declared := s.t.Image
	if declared.Storage && declared.Format != spirv.ImageFormatUnknown && declared.Format != f.declared {
		return fmt.Errorf("the format is %v, but the shader declares %v", f.format, declaredFormat(declared.Format))
	}
	if f.kind() != s.t.Elem.Kind || (f.bits() == 64) != (s.t.Elem.Width == 64) {
		return fmt.Errorf("the format is %v, but the shader's texels are of type %v", f.format, s.t.Elem)
	}
	return nil
}

// write makes a table hold the descriptors, which are in the order of the pipeline's slots.
func (d *Device) write(p *pipeline, t *table, descriptors []descriptor) {
	if slices.Equal(t.written, descriptors) {
		return
	}
	d.queue.steps = nil // Vulkan voids the commands that have bound the table.
	t.written = append(t.written[:0], descriptors...)
	var pins runtime.Pinner
	defer pins.Unpin()
	pins.Pin(&t.written[0])
	writes := make([]vk.WriteDescriptorSet, 0, len(descriptors))
	for i, s := range p.slots {
		for element := range p.counts[i] {
			desc := &t.written[len(writes)]
			w := vk.WriteDescriptorSet{
				SType: vk.StructureTypeWriteDescriptorSet, DstSet: t.sets[s.set], DstBinding: uint32(s.binding),
				DstArrayElement: uint32(element), DescriptorCount: 1, DescriptorType: uint32(s.kind),
			}
			switch {
			case desc.buffer.Buffer != 0:
				w.PBufferInfo = &desc.buffer
			case desc.texels != 0:
				w.PTexelBufferView = &desc.texels
			case desc.scene != 0:
				w.PNext = unsafe.Pointer(vk.Pin(&pins, &vk.WriteDescriptorSetAccelerationStructureKHR{
					SType: vk.StructureTypeWriteDescriptorSetAccelerationStructureKHR, AccelerationStructureCount: 1, PAccelerationStructures: &desc.scene,
				}))
			default:
				w.PImageInfo = &desc.image
			}
			writes = append(writes, w)
		}
	}
	d.calls.UpdateDescriptorSets(d.handle, uint32(len(writes)), &writes[0], 0, nil)
}
