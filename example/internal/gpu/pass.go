package gpu

// This file holds render passes whose pictures later passes read.

import (
	"image"

	"github.com/vkngwrapper/core/v3/core1_0"
)

// A Pass draws into a color image, a depth image or both, and leaves them ready for shaders to read.
type Pass struct {
	Color, Depth Image

	device      *Device
	size        image.Point
	handle      core1_0.RenderPass
	framebuffer core1_0.Framebuffer
	clears      []core1_0.ClearValue
}

// NewPass creates a pass. It has no color if the format is undefined.
func (d *Device) NewPass(size image.Point, format core1_0.Format, depth bool) (p *Pass, err error) {
	p = &Pass{device: d, size: size}
	var attachments []core1_0.AttachmentDescription
	var views []core1_0.ImageView
	var subpass core1_0.SubpassDescription
	attach := func(im *Image, format core1_0.Format, usage core1_0.ImageUsageFlags, clear core1_0.ClearValue) {
		*im, err = d.newImage(size, format, core1_0.Samples1, usage|core1_0.ImageUsageSampled|core1_0.ImageUsageTransferSrc, 1)
		views, p.clears = append(views, im.View), append(p.clears, clear)
		attachments = append(attachments, core1_0.AttachmentDescription{
			Format: format, Samples: core1_0.Samples1, FinalLayout: core1_0.ImageLayoutShaderReadOnlyOptimal,
			LoadOp: core1_0.AttachmentLoadOpClear, StencilLoadOp: core1_0.AttachmentLoadOpDontCare,
		})
	}
	if format != core1_0.FormatUndefined {
		subpass.ColorAttachments = []core1_0.AttachmentReference{{Layout: core1_0.ImageLayoutColorAttachmentOptimal}}
		attach(&p.Color, format, core1_0.ImageUsageColorAttachment, core1_0.ClearValueFloat{})
	}
	if depth && err == nil {
		subpass.DepthStencilAttachment = &core1_0.AttachmentReference{Attachment: len(views), Layout: core1_0.ImageLayoutDepthStencilAttachmentOptimal}
		attach(&p.Depth, depthFormat, core1_0.ImageUsageDepthStencilAttachment, core1_0.ClearValueDepthStencil{Depth: 1})
	}
	if err != nil {
		return nil, err
	}
	after := core1_0.SubpassDependency{
		DstSubpass: core1_0.SubpassExternal, SrcStageMask: core1_0.PipelineStageAllGraphics, DstStageMask: core1_0.PipelineStageAllCommands,
		SrcAccessMask: core1_0.AccessMemoryWrite, DstAccessMask: core1_0.AccessMemoryRead,
	}
	p.handle, _, err = d.CreateRenderPass(nil, core1_0.RenderPassCreateInfo{
		Attachments: attachments, Subpasses: []core1_0.SubpassDescription{subpass}, SubpassDependencies: []core1_0.SubpassDependency{after},
	})
	if err != nil {
		return nil, err
	}
	d.Defer(func() { d.DestroyRenderPass(p.handle, nil) })
	p.framebuffer, _, err = d.CreateFramebuffer(nil, core1_0.FramebufferCreateInfo{RenderPass: p.handle, Attachments: views, Width: size.X, Height: size.Y, Layers: 1})
	if err == nil {
		d.Defer(func() { d.DestroyFramebuffer(p.framebuffer, nil) })
	}
	return p, err
}

// NewPipeline creates a pipeline that draws opaque triangles in the pass.
func (p *Pass) NewPipeline(stages []core1_0.PipelineShaderStageCreateInfo, input *core1_0.PipelineVertexInputStateCreateInfo, layout core1_0.PipelineLayout) (core1_0.Pipeline, error) {
	info := opaquePipelineInfo(p.size, core1_0.Samples1)
	info.Stages, info.VertexInputState, info.Layout, info.RenderPass = stages, input, layout, p.handle
	info.DepthStencilState.DepthCompareOp = core1_0.CompareOpLessOrEqual
	if !p.Color.View.Initialized() {
		info.ColorBlendState = nil
	}
	return p.device.newGraphicsPipeline(info)
}

// Record clears the pass's images, and runs in it the commands that record records.
func (p *Pass) Record(commands core1_0.CommandBuffer, record func(core1_0.CommandBuffer) error) error {
	err := p.device.CmdBeginRenderPass(commands, core1_0.SubpassContentsInline, core1_0.RenderPassBeginInfo{
		RenderPass: p.handle, Framebuffer: p.framebuffer, RenderArea: area(p.size), ClearValues: p.clears,
	})
	if err != nil {
		return err
	}
	defer p.device.CmdEndRenderPass(commands)
	return record(commands)
}

// Read returns the color image, which must have four bytes for a pixel. Only another Record can follow.
func (p *Pass) Read() (*image.NRGBA, error) {
	d, picture := p.device, image.NewNRGBA(image.Rectangle{Max: p.size})
	readback, err := d.NewBuffer(len(picture.Pix), core1_0.BufferUsageTransferDst)
	if err != nil {
		return nil, err
	}
	err = d.Submit(func(commands core1_0.CommandBuffer) error {
		const sending = core1_0.ImageLayoutTransferSrcOptimal
		if err := d.transition(commands, p.Color, core1_0.ImageLayoutShaderReadOnlyOptimal, sending); err != nil {
			return err
		}
		return d.CmdCopyImageToBuffer(commands, p.Color.Handle, sending, readback.Handle, wholeCopy(p.size))
	})
	copy(picture.Pix, readback.Mapped)
	return picture, err
}

// Barrier makes all later commands see what the earlier ones wrote.
func (d *Device) Barrier(commands core1_0.CommandBuffer) error {
	const all = core1_0.PipelineStageAllCommands
	return d.CmdPipelineBarrier(commands, all, all, 0, []core1_0.MemoryBarrier{{SrcAccessMask: core1_0.AccessMemoryWrite, DstAccessMask: core1_0.AccessMemoryRead}}, nil, nil)
}
