package compute

// This file holds images, and moves their bytes.

import (
	"context"
	"errors"
	"fmt"
	"math/bits"

	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
	"github.com/go-shadergen/shadergen/reflect"
)

// ImageInfo describes an image. Height is 0 for a 1D image, and Depth is 0
// unless it is 3D. A cube is a square 2D image with six layers.
type ImageInfo struct {
	Format               Format
	Width, Height, Depth int
	Layers, Levels       int // 0 means 1. A storage image binding sees the first mip level.
}

// An Image is an image in a device's memory. Shaders can sample it and store to it, as far as its format allows.
type Image struct {
	tracked
	info   ImageInfo
	format *formatInfo
	handle vk.Image
	memory vk.DeviceMemory
	views  map[imageView]vk.ImageView
	// regions place each mip level in the image's size bytes.
	regions []vk.BufferImageCopy
	size    int
}

var errNoImage = errors.New("the image is nil, or was not made by NewImage or UploadImage")

// NewImage returns an image whose bytes are zero.
func NewImage(ctx context.Context, d *Device, info ImageInfo) (*Image, error) {
	return newImage(ctx, d, info, func(data []byte) { clear(data) })
}

func newImage(ctx context.Context, d *Device, info ImageInfo, fill func([]byte)) (*Image, error) {
	format, err := info.Format.info()
	if err != nil {
		return nil, err
	}
	if info.Width <= 0 || min(info.Height, info.Depth, info.Layers, info.Levels) < 0 || info.Depth > 0 && (info.Height == 0 || info.Layers > 1) ||
		info.Levels > bits.Len(uint(max(info.Width, info.Height, info.Depth))) {
		return nil, fmt.Errorf("there is no such image as %+v", info)
	}
	info.Layers, info.Levels = max(info.Layers, 1), max(info.Levels, 1)
	m := &Image{tracked: tracked{device: d}, info: info, format: format, views: map[imageView]vk.ImageView{}}
	err = d.do(ctx, func() error {
		d.owned[m] = true
		err := m.create()
		if err == nil {
			err = m.write(ctx, fill)
		}
		if err != nil {
			d.closeResource(m, &m.tracked)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Image) create() error {
	d := m.device
	info, err := m.createInfo()
	if err != nil {
		return err
	}
	for level := range uint32(m.info.Levels) {
		e := vk.Extent3D{Width: max(info.Extent.Width>>level, 1), Height: max(info.Extent.Height>>level, 1), Depth: max(info.Extent.Depth>>level, 1)}
		m.regions = append(m.regions, vk.BufferImageCopy{
			BufferOffset: uint64(m.size), ImageExtent: e,
			ImageSubresource: vk.ImageSubresourceLayers{AspectMask: m.aspect(), MipLevel: level, LayerCount: info.ArrayLayers},
		})
		m.size += int(e.Width) * int(e.Height) * int(e.Depth) * m.info.Layers * m.format.size
	}
	if uint64(m.size) > min(d.maxAllocation, d.info.Memory) {
		return d.tooLarge(float64(m.size))
	}
	if m.handle, err = create(d, "vkCreateImage", d.calls.CreateImage, &info); err != nil {
		return err
	}
	var needs vk.MemoryRequirements
	d.calls.GetImageMemoryRequirements(d.handle, m.handle, &needs)
	if m.memory, _, err = d.allocate(needs, false, localMemory); err != nil {
		return err
	}
	return d.check("vkBindImageMemory", d.calls.BindImageMemory(d.handle, m.handle, m.memory, 0))
}

// createInfo returns the description for Vulkan, or an error if the device has no such image.
func (m *Image) createInfo() (vk.ImageCreateInfo, error) {
	d, size := m.device, m.info
	info := vk.ImageCreateInfo{
		SType: vk.StructureTypeImageCreateInfo, ImageType: vk.ImageType1D, Format: uint32(size.Format),
		Extent:    vk.Extent3D{Width: uint32(size.Width), Height: uint32(max(size.Height, 1)), Depth: uint32(max(size.Depth, 1))},
		MipLevels: uint32(size.Levels), ArrayLayers: uint32(size.Layers), Samples: vk.SampleCount1Bit,
		Tiling: vk.ImageTilingOptimal, Usage: vk.ImageUsageTransferSrcBit | vk.ImageUsageTransferDstBit,
	}
	if size.Depth > 0 {
		info.ImageType = vk.ImageType3D
	} else if size.Height > 0 {
		info.ImageType = vk.ImageType2D
	}
	if m.isCubes() {
		info.Flags = vk.ImageCreateCubeCompatibleBit
	}
	features := d.formatFeatures(size.Format, false)
	if features&vk.FormatFeatureSampledImageBit != 0 {
		info.Usage |= vk.ImageUsageSampledBit
	}
	if features&vk.FormatFeatureStorageImageBit != 0 {
		info.Usage |= vk.ImageUsageStorageBit
	}
	var most vk.ImageFormatProperties
	if d.instance.GetPhysicalDeviceImageFormatProperties(d.adapter.handle, info.Format, info.ImageType, info.Tiling, info.Usage, info.Flags, &most) != vk.Success {
		return info, errorOf(ErrUnsupported, "%s has no %dD image in the format %v", d.info.Name, info.ImageType+1, size.Format)
	}
	return info, errors.Join(
		within("image width", size.Width, "maxExtent", most.MaxExtent.Width),
		within("image height", size.Height, "maxExtent", most.MaxExtent.Height),
		within("image depth", size.Depth, "maxExtent", most.MaxExtent.Depth),
		within("image layers", size.Layers, "maxArrayLayers", most.MaxArrayLayers),
		within("mip levels", size.Levels, "maxMipLevels", most.MaxMipLevels),
	)
}

func (m *Image) isCubes() bool {
	return m.info.Width == m.info.Height && m.info.Depth == 0 && m.info.Layers%6 == 0
}

func (m *Image) aspect() uint32 {
	if m.format.channels == "D" {
		return vk.ImageAspectDepthBit
	}
	return vk.ImageAspectColorBit
}

func (m *Image) everyTexel() vk.ImageSubresourceRange {
	return vk.ImageSubresourceRange{AspectMask: m.aspect(), LevelCount: uint32(m.info.Levels), LayerCount: uint32(m.info.Layers)}
}

// Info describes the image.
func (m *Image) Info() ImageInfo { return m.info }

// WriteBytes replaces the image's bytes. Texels go by x, y, z, layer and then mip level, with no padding.
func (m *Image) WriteBytes(ctx context.Context, data []byte) error {
	return m.use(ctx, func() error {
		if len(data) != m.size {
			return shortError("%d bytes are given, but the image has %d", len(data), m.size)
		}
		return m.write(ctx, func(to []byte) { copy(to, data) })
	})
}

// ReadBytes returns the image's bytes, in the order of [Image.WriteBytes].
func (m *Image) ReadBytes(ctx context.Context) (data []byte, err error) {
	err = m.use(ctx, func() error {
		d := m.device
		if err := d.reserve(m.size); err != nil {
			return err
		}
		err := d.execute(ctx, func(commands vk.CommandBuffer) {
			m.changeLayout(commands, vk.ImageLayoutGeneral, vk.ImageLayoutTransferSrcOptimal)
			d.calls.CmdCopyImageToBuffer(commands, m.handle, vk.ImageLayoutTransferSrcOptimal, d.scratch.handle, uint32(len(m.regions)), &m.regions[0])
			m.changeLayout(commands, vk.ImageLayoutTransferSrcOptimal, vk.ImageLayoutGeneral)
		})
		if err == nil {
			data = append(data, d.scratch.mapped[:m.size]...)
		}
		return err
	})
	return data, err
}

// write copies in what fill writes.
func (m *Image) write(ctx context.Context, fill func([]byte)) error {
	d := m.device
	if err := d.reserve(m.size); err != nil {
		return err
	}
	fill(d.scratch.mapped[:m.size])
	return d.execute(ctx, func(commands vk.CommandBuffer) {
		m.changeLayout(commands, vk.ImageLayoutUndefined, vk.ImageLayoutTransferDstOptimal)
		d.calls.CmdCopyBufferToImage(commands, d.scratch.handle, m.handle, vk.ImageLayoutTransferDstOptimal, uint32(len(m.regions)), &m.regions[0])
		m.changeLayout(commands, vk.ImageLayoutTransferDstOptimal, vk.ImageLayoutGeneral)
	})
}

// changeLayout serves transfers. Between them an image is in the general layout, which suits every binding.
func (m *Image) changeLayout(commands vk.CommandBuffer, from, to uint32) {
	d := m.device
	d.calls.CmdPipelineBarrier(commands, deviceStages, deviceStages, 0, 0, nil, 0, nil, 1, &vk.ImageMemoryBarrier{
		SType: vk.StructureTypeImageMemoryBarrier, SrcAccessMask: deviceWrites, DstAccessMask: deviceAccess, OldLayout: from, NewLayout: to,
		SrcQueueFamilyIndex: d.family, DstQueueFamilyIndex: d.family, Image: m.handle, SubresourceRange: m.everyTexel(),
	})
}

func (m *Image) use(ctx context.Context, work func() error) error {
	if m == nil || m.device == nil {
		return errNoImage
	}
	return m.device.do(ctx, func() error {
		if err := m.usableOn(m.device, "image"); err != nil {
			return err
		}
		return work()
	})
}

// Close frees the image. [Device.Close] does that too.
func (m *Image) Close() {
	if m != nil && m.device != nil {
		m.device.inTurn(func() { m.device.closeResource(m, &m.tracked) })
	}
}

func (m *Image) destroy() {
	d := m.device
	for _, view := range m.views {
		d.calls.DestroyImageView(d.handle, view)
	}
	d.calls.DestroyImage(d.handle, m.handle)
	d.free(m.memory)
}

type imageView struct{ kind, levels uint32 }

// view returns the image as a shader's type sees it.
func (m *Image) view(t *reflect.Type) (vk.ImageView, error) {
	size, declared := m.info, t.Image
	var single, arrayed uint32
	layers, suits := 1, false
	switch declared.Dim {
	case spirv.Dim1D:
		single, arrayed, suits = vk.ImageViewType1D, vk.ImageViewType1DArray, size.Height == 0
	case spirv.Dim2D:
		single, arrayed, suits = vk.ImageViewType2D, vk.ImageViewType2DArray, size.Height > 0 && size.Depth == 0
	case spirv.Dim3D:
		single, arrayed, suits = vk.ImageViewType3D, vk.ImageViewType3D, size.Depth > 0
	case spirv.DimCube:
		single, arrayed, suits, layers = vk.ImageViewTypeCube, vk.ImageViewTypeCubeArray, m.isCubes(), 6
	}
	if !suits || declared.Multisampled || !declared.Arrayed && size.Layers != layers {
		return 0, fmt.Errorf("the shader's %v cannot be the image %+v", t, size)
	}
	texels := m.everyTexel()
	if declared.Storage {
		texels.LevelCount = 1
	}
	key := imageView{single, texels.LevelCount}
	if declared.Arrayed {
		key.kind = arrayed
	}
	if view, ok := m.views[key]; ok {
		return view, nil
	}
	view, err := create(m.device, "vkCreateImageView", m.device.calls.CreateImageView, &vk.ImageViewCreateInfo{
		SType: vk.StructureTypeImageViewCreateInfo, Image: m.handle, ViewType: key.kind, Format: uint32(size.Format), SubresourceRange: texels,
	})
	if err == nil {
		m.views[key] = view
	}
	return view, err
}
