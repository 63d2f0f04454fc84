package gpu

import (
	"image"

	"github.com/vkngwrapper/core/v3/core1_0"
	"golang.org/x/image/draw"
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

func (d *Device) newImage(size image.Point, format core1_0.Format, samples core1_0.SampleCountFlags, usage core1_0.ImageUsageFlags, levels int) (Image, error) {
	handle, _, err := d.CreateImage(nil, core1_0.ImageCreateInfo{
		ImageType: core1_0.ImageType2D, Format: format, Extent: extent(size),
		MipLevels: levels, ArrayLayers: 1, Samples: samples, Usage: usage,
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
	const remaining = -1 // VK_REMAINING_MIP_LEVELS
	return core1_0.ImageSubresourceRange{AspectMask: aspect, LevelCount: remaining, LayerCount: 1}
}

func wholeCopy(size image.Point) core1_0.BufferImageCopy {
	return core1_0.BufferImageCopy{
		ImageSubresource: core1_0.ImageSubresourceLayers{AspectMask: core1_0.ImageAspectColor, LayerCount: 1},
		ImageExtent:      extent(size),
	}
}

// NewTexture uploads an sRGB picture, and leaves it ready for shaders to read.
func (d *Device) NewTexture(picture *image.NRGBA) (Image, error) {
	return d.newTexture(picture)
}

// NewMipmappedTexture is NewTexture with all the smaller levels, of a square picture.
func (d *Device) NewMipmappedTexture(picture *image.NRGBA) (Image, error) {
	levels := []*image.NRGBA{picture}
	for picture.Rect.Dx() > 1 {
		half := image.NewNRGBA(image.Rectangle{Max: picture.Rect.Size().Div(2)})
		draw.BiLinear.Scale(half, half.Rect, picture, picture.Rect, draw.Src, nil)
		picture, levels = half, append(levels, half)
	}
	return d.newTexture(levels...)
}

func (d *Device) newTexture(levels ...*image.NRGBA) (Image, error) {
	texture, err := d.newImage(levels[0].Rect.Size(), colorFormat, core1_0.Samples1, core1_0.ImageUsageSampled|core1_0.ImageUsageTransferDst, len(levels))
	if err != nil {
		return Image{}, err
	}
	var pixels []byte
	var copies []core1_0.BufferImageCopy
	for i, level := range levels {
		region := wholeCopy(level.Rect.Size())
		region.BufferOffset, region.ImageSubresource.MipLevel = len(pixels), i
		pixels, copies = append(pixels, level.Pix...), append(copies, region)
	}
	staging, err := d.NewBuffer(len(pixels), core1_0.BufferUsageTransferSrc)
	if err != nil {
		return Image{}, err
	}
	copy(staging.Mapped, pixels)
	return texture, d.Submit(func(commands core1_0.CommandBuffer) error {
		const receiving = core1_0.ImageLayoutTransferDstOptimal
		if err := d.transition(commands, texture, core1_0.ImageLayoutUndefined, receiving); err != nil {
			return err
		}
		if err := d.CmdCopyBufferToImage(commands, staging.Handle, texture.Handle, receiving, copies...); err != nil {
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
	return d.newSampler(core1_0.SamplerAddressModeClampToEdge, core1_0.SamplerCreateInfo{})
}

// NewTilingSampler creates a sampler that repeats, and filters between levels too.
func (d *Device) NewTilingSampler() (core1_0.Sampler, error) {
	return d.newSampler(core1_0.SamplerAddressModeRepeat, core1_0.SamplerCreateInfo{MipmapMode: core1_0.SamplerMipmapModeLinear, MaxLod: core1_0.LodClampNone})
}

// NewShadowSampler creates a sampler that compares with depth.
func (d *Device) NewShadowSampler() (core1_0.Sampler, error) {
	return d.newSampler(core1_0.SamplerAddressModeClampToEdge, core1_0.SamplerCreateInfo{CompareEnable: true, CompareOp: core1_0.CompareOpLessOrEqual})
}

func (d *Device) newSampler(edge core1_0.SamplerAddressMode, info core1_0.SamplerCreateInfo) (core1_0.Sampler, error) {
	info.MagFilter, info.MinFilter = core1_0.FilterLinear, core1_0.FilterLinear
	info.AddressModeU, info.AddressModeV, info.AddressModeW = edge, edge, edge
	sampler, _, err := d.CreateSampler(nil, info)
	if err == nil {
		d.Defer(func() { d.DestroySampler(sampler, nil) })
	}
	return sampler, err
}
