package gpu

import (
	"image"

	"github.com/vkngwrapper/core/v3/core1_0"
)

const canvasSamples = core1_0.Samples4

// A Canvas is a multisampled picture to draw on, with a depth buffer.
type Canvas struct {
	device      *Device
	size        image.Point
	resolved    Image
	pass        core1_0.RenderPass
	framebuffer core1_0.Framebuffer
}

// NewCanvas creates a canvas.
func (d *Device) NewCanvas(size image.Point) (*Canvas, error) {
	c := &Canvas{device: d, size: size}
	color, err := d.newImage(size, colorFormat, canvasSamples, core1_0.ImageUsageColorAttachment, 1)
	if err != nil {
		return nil, err
	}
	depth, err := d.newImage(size, depthFormat, canvasSamples, core1_0.ImageUsageDepthStencilAttachment, 1)
	if err != nil {
		return nil, err
	}
	if c.resolved, err = d.newImage(size, colorFormat, core1_0.Samples1, core1_0.ImageUsageColorAttachment|core1_0.ImageUsageTransferSrc, 1); err != nil {
		return nil, err
	}
	if c.pass, _, err = d.CreateRenderPass(nil, renderPassInfo()); err != nil {
		return nil, err
	}
	d.Defer(func() { d.DestroyRenderPass(c.pass, nil) })
	c.framebuffer, _, err = d.CreateFramebuffer(nil, core1_0.FramebufferCreateInfo{
		RenderPass: c.pass, Attachments: []core1_0.ImageView{color.View, depth.View, c.resolved.View},
		Width: size.X, Height: size.Y, Layers: 1,
	})
	if err != nil {
		return nil, err
	}
	d.Defer(func() { d.DestroyFramebuffer(c.framebuffer, nil) })
	return c, nil
}

func renderPassInfo() core1_0.RenderPassCreateInfo {
	const color, depth = core1_0.ImageLayoutColorAttachmentOptimal, core1_0.ImageLayoutDepthStencilAttachmentOptimal
	attachment := func(format core1_0.Format, samples core1_0.SampleCountFlags, layout core1_0.ImageLayout) core1_0.AttachmentDescription {
		return core1_0.AttachmentDescription{
			Format: format, Samples: samples, FinalLayout: layout,
			LoadOp: core1_0.AttachmentLoadOpClear, StencilLoadOp: core1_0.AttachmentLoadOpDontCare,
		}
	}
	return core1_0.RenderPassCreateInfo{
		Attachments: []core1_0.AttachmentDescription{
			attachment(colorFormat, canvasSamples, color),
			attachment(depthFormat, canvasSamples, depth),
			attachment(colorFormat, core1_0.Samples1, color),
		},
		Subpasses: []core1_0.SubpassDescription{{
			ColorAttachments:       []core1_0.AttachmentReference{{Attachment: 0, Layout: color}},
			DepthStencilAttachment: &core1_0.AttachmentReference{Attachment: 1, Layout: depth},
			ResolveAttachments:     []core1_0.AttachmentReference{{Attachment: 2, Layout: color}},
		}},
	}
}

func area(size image.Point) core1_0.Rect2D {
	return core1_0.Rect2D{Extent: core1_0.Extent2D{Width: size.X, Height: size.Y}}
}

// NewPipeline creates a pipeline that draws opaque triangles on the canvas.
func (c *Canvas) NewPipeline(stages []core1_0.PipelineShaderStageCreateInfo, input *core1_0.PipelineVertexInputStateCreateInfo, layout core1_0.PipelineLayout) (core1_0.Pipeline, error) {
	info := opaquePipelineInfo(c.size, canvasSamples)
	info.Stages, info.VertexInputState, info.Layout, info.RenderPass = stages, input, layout, c.pass
	for _, stage := range stages {
		if stage.Stage == core1_0.StageTessellationControl {
			info.InputAssemblyState.Topology = core1_0.PrimitiveTopologyPatchList
			info.TessellationState = &core1_0.PipelineTessellationStateCreateInfo{PatchControlPoints: 3}
		}
	}
	return c.device.newGraphicsPipeline(info)
}

func opaquePipelineInfo(size image.Point, samples core1_0.SampleCountFlags) core1_0.GraphicsPipelineCreateInfo {
	const rgba = core1_0.ColorComponentRed | core1_0.ColorComponentGreen | core1_0.ColorComponentBlue | core1_0.ColorComponentAlpha
	return core1_0.GraphicsPipelineCreateInfo{
		BasePipelineIndex:  -1,
		InputAssemblyState: &core1_0.PipelineInputAssemblyStateCreateInfo{Topology: core1_0.PrimitiveTopologyTriangleList},
		ViewportState: &core1_0.PipelineViewportStateCreateInfo{
			Viewports: []core1_0.Viewport{{Width: float32(size.X), Height: float32(size.Y), MaxDepth: 1}},
			Scissors:  []core1_0.Rect2D{area(size)},
		},
		RasterizationState: &core1_0.PipelineRasterizationStateCreateInfo{LineWidth: 1},
		MultisampleState:   &core1_0.PipelineMultisampleStateCreateInfo{RasterizationSamples: samples},
		DepthStencilState: &core1_0.PipelineDepthStencilStateCreateInfo{
			DepthTestEnable: true, DepthWriteEnable: true, DepthCompareOp: core1_0.CompareOpLess,
		},
		ColorBlendState: &core1_0.PipelineColorBlendStateCreateInfo{
			Attachments: []core1_0.PipelineColorBlendAttachmentState{{ColorWriteMask: rgba}},
		},
	}
}

func (d *Device) newGraphicsPipeline(info core1_0.GraphicsPipelineCreateInfo) (core1_0.Pipeline, error) {
	pipelines, _, err := d.CreateGraphicsPipelines(nil, nil, info)
	if err != nil {
		return core1_0.Pipeline{}, err
	}
	d.Defer(func() { d.DestroyPipeline(pipelines[0], nil) })
	return pipelines[0], nil
}

// Draw clears the canvas to a linear color, runs the commands that record
// records, and returns the picture.
func (c *Canvas) Draw(background [4]float32, record func(core1_0.CommandBuffer)) (*image.NRGBA, error) {
	d := c.device
	picture := image.NewNRGBA(image.Rectangle{Max: c.size})
	readback, err := d.NewBuffer(len(picture.Pix), core1_0.BufferUsageTransferDst)
	if err != nil {
		return nil, err
	}
	color := core1_0.ClearValueFloat(background)
	err = d.Submit(func(commands core1_0.CommandBuffer) error {
		err := d.CmdBeginRenderPass(commands, core1_0.SubpassContentsInline, core1_0.RenderPassBeginInfo{
			RenderPass: c.pass, Framebuffer: c.framebuffer, RenderArea: area(c.size),
			ClearValues: []core1_0.ClearValue{color, core1_0.ClearValueDepthStencil{Depth: 1}, color},
		})
		if err != nil {
			return err
		}
		record(commands)
		d.CmdEndRenderPass(commands)
		const sending = core1_0.ImageLayoutTransferSrcOptimal
		if err := d.transition(commands, c.resolved, core1_0.ImageLayoutColorAttachmentOptimal, sending); err != nil {
			return err
		}
		return d.CmdCopyImageToBuffer(commands, c.resolved.Handle, sending, readback.Handle, wholeCopy(c.size))
	})
	copy(picture.Pix, readback.Mapped)
	return picture, err
}
