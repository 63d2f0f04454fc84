package gpu

import (
	"image"

	"github.com/vkngwrapper/core/v3/core1_0"
)

// Image is a two-dimensional image, and a view of all of it.
type Image struct {
	Handle core1_0.Image
	View   core1_0.ImageView
}

const (
	colorFormat = core1_0.FormatR8G8B8A8SRGB
	depthFormat = core1_0.FormatD32SignedFloat
)

func (d *Device) newImage(size image.Point, format core1_0.Format, samples core1_0.SampleCountFlags, usage core1_0.ImageUsageFlags) (Image, error) {
	handle, _, err := d.CreateImage(nil, core1_0.ImageCreateInfo{
		ImageType: core1_0.ImageType2D, Format: format, Extent: extent(size),
		MipLevels: 1, ArrayLayers: 1, Samples: samples, Usage: usage,
	})
	if err != nil {
		return Image{}, err
	}
	d.Defer(func() { d.DestroyImage(handle, nil) })
	memory, err := d.allocate(d.GetImageMemoryRequirements(handle), 0)
	if err != nil {
		return Image{}, err
	}
	if _, err := d.BindImageMemory(handle, memory, 0); err != nil {
		return Image{}, err
	}
	aspect := core1_0.ImageAspectColor
	if format == depthFormat {
		aspect = core1_0.ImageAspectDepth
	}
	view, _, err := d.CreateImageView(nil, core1_0.ImageViewCreateInfo{
		Image: handle, ViewType: core1_0.ImageViewType2D, Format: format, SubresourceRange: whole(aspect),
	})
	if err == nil {
		d.Defer(func() { d.DestroyImageView(view, nil) })
	}
	return Image{handle, view}, err
}

func extent(size image.Point) core1_0.Extent3D {
	return core1_0.Extent3D{Width: size.X, Height: size.Y, Depth: 1}
}

func whole(aspect core1_0.ImageAspectFlags) core1_0.ImageSubresourceRange {
	return core1_0.ImageSubresourceRange{AspectMask: aspect, LevelCount: 1, LayerCount: 1}
}

func wholeCopy(size image.Point) core1_0.BufferImageCopy {
	return core1_0.BufferImageCopy{
		ImageSubresource: core1_0.ImageSubresourceLayers{AspectMask: core1_0.ImageAspectColor, LayerCount: 1},
		ImageExtent:      extent(size),
	}
}

// NewTexture uploads an sRGB picture, and leaves it ready for shaders to read.
func (d *Device) NewTexture(picture *image.NRGBA) (Image, error) {
	size := picture.Rect.Size()
	texture, err := d.newImage(size, colorFormat, core1_0.Samples1, core1_0.ImageUsageSampled|core1_0.ImageUsageTransferDst)
	if err != nil {
		return Image{}, err
	}
	staging, err := d.NewBuffer(len(picture.Pix), core1_0.BufferUsageTransferSrc)
	if err != nil {
		return Image{}, err
	}
	copy(staging.Mapped, picture.Pix)
	return texture, d.Submit(func(commands core1_0.CommandBuffer) error {
		const receiving = core1_0.ImageLayoutTransferDstOptimal
		if err := d.transition(commands, texture, core1_0.ImageLayoutUndefined, receiving); err != nil {
			return err
		}
		if err := d.CmdCopyBufferToImage(commands, staging.Handle, texture.Handle, receiving, wholeCopy(size)); err != nil {
			return err
		}
		return d.transition(commands, texture, receiving, core1_0.ImageLayoutShaderReadOnlyOptimal)
	})
}

func (d *Device) transition(commands core1_0.CommandBuffer, im Image, from, to core1_0.ImageLayout) error {
	const all = core1_0.PipelineStageAllCommands
	return d.CmdPipelineBarrier(commands, all, all, 0, nil, nil, []core1_0.ImageMemoryBarrier{{
		SrcAccessMask: core1_0.AccessMemoryWrite, DstAccessMask: core1_0.AccessMemoryRead | core1_0.AccessMemoryWrite,
		OldLayout: from, NewLayout: to, SrcQueueFamilyIndex: -1, DstQueueFamilyIndex: -1,
		Image: im.Handle, SubresourceRange: whole(core1_0.ImageAspectColor),
	}})
}

// NewSampler creates a sampler that filters linearly and clamps to the edge.
func (d *Device) NewSampler() (core1_0.Sampler, error) {
	const clamp = core1_0.SamplerAddressModeClampToEdge
	sampler, _, err := d.CreateSampler(nil, core1_0.SamplerCreateInfo{
		MagFilter: core1_0.FilterLinear, MinFilter: core1_0.FilterLinear,
		AddressModeU: clamp, AddressModeV: clamp, AddressModeW: clamp,
	})
	if err == nil {
		d.Defer(func() { d.DestroySampler(sampler, nil) })
	}
	return sampler, err
}
