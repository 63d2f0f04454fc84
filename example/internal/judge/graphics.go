package judge

// This file chooses the state that a program would give a graphics pipeline, to suit its shaders.

// #include <vulkan/vulkan.h>
import "C"

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/gen/shader"
	"github.com/go-shadergen/shadergen/reflect"
)

func (d *device) graphics(p shader.ShaderPipeline, stages []C.VkPipelineShaderStageCreateInfo, layout C.VkPipelineLayout) (pipeline C.VkPipeline, err error) {
	fragment := &reflect.EntryPoint{}
	if last := p.Shaders[len(p.Shaders)-1]; last.Stage == shader.ShaderStageFragment {
		module, err := reflect.Read(last.SPIRV)
		if err != nil {
			return nil, err
		}
		fragment = module.EntryPoints[0]
	}
	pass, err := d.renderPass(p.ColorAttachments, fragment)
	if err != nil {
		return nil, err
	}
	input, err := d.vertexInput(p)
	if err != nil {
		return nil, err
	}
	topology, err := topologyOf(p)
	if err != nil {
		return nil, err
	}
	blend := C.VkPipelineColorBlendAttachmentState{colorWriteMask: 15}
	if slices.ContainsFunc(fragment.Outputs, func(v reflect.Variable) bool { return v.Index == 1 }) {
		blend.blendEnable, blend.dstColorBlendFactor = C.VK_TRUE, C.VK_BLEND_FACTOR_SRC1_COLOR
	}
	a := &d.arena
	info := C.VkGraphicsPipelineCreateInfo{
		sType:      C.VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
		stageCount: C.uint32_t(len(stages)), pStages: pinAll(a, stages), layout: layout, renderPass: pass,
		pVertexInputState:   input,
		pInputAssemblyState: pin(a, C.VkPipelineInputAssemblyStateCreateInfo{sType: C.VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, topology: topology}),
		pTessellationState:  pin(a, C.VkPipelineTessellationStateCreateInfo{sType: C.VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, patchControlPoints: 3}),
		pViewportState: pin(a, C.VkPipelineViewportStateCreateInfo{
			sType:         C.VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
			viewportCount: 1, pViewports: pin(a, C.VkViewport{width: 1, height: 1}), scissorCount: 1, pScissors: pin(a, C.VkRect2D{}),
		}),
		pRasterizationState: pin(a, C.VkPipelineRasterizationStateCreateInfo{sType: C.VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, lineWidth: 1}),
		pMultisampleState:   pin(a, C.VkPipelineMultisampleStateCreateInfo{sType: C.VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, rasterizationSamples: 1}),
		pColorBlendState: pin(a, C.VkPipelineColorBlendStateCreateInfo{
			sType:           C.VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
			attachmentCount: C.uint32_t(p.ColorAttachments), pAttachments: pinAll(a, slices.Repeat([]C.VkPipelineColorBlendAttachmentState{blend}, p.ColorAttachments)),
		}),
	}
	if slices.Contains(p.Needs.Capabilities, "DescriptorHeapEXT") {
		info.layout, info.pNext = nil, unsafe.Pointer(pin(a, heapFlags))
	}
	err = check("vkCreateGraphicsPipelines", C.vkCreateGraphicsPipelines(d.handle, nil, 1, &info, nil, &pipeline))
	return pipeline, err
}

// heapFlags is a VkPipelineCreateFlags2CreateInfo with VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT,
// which older headers lack.
var heapFlags = struct {
	sType uint32
	next  uintptr
	flags uint64
}{sType: 1000470005, flags: 1 << 36}

func (d *device) vertexInput(p shader.ShaderPipeline) (*C.VkPipelineVertexInputStateCreateInfo, error) {
	var bindings []C.VkVertexInputBindingDescription
	for _, b := range p.VertexBindings {
		bindings = append(bindings, C.VkVertexInputBindingDescription{C.uint32_t(b.Binding), C.uint32_t(b.Stride), C.VkVertexInputRate(b.InputRate)})
	}
	var attributes []C.VkVertexInputAttributeDescription
	for _, a := range p.VertexAttributes {
		var properties C.VkFormatProperties
		if C.vkGetPhysicalDeviceFormatProperties(d.physical, C.VkFormat(a.Format), &properties); properties.bufferFeatures&C.VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT == 0 {
			return nil, fmt.Errorf("%w: vertex format %d", ErrUnsupported, a.Format)
		}
		attributes = append(attributes, C.VkVertexInputAttributeDescription{C.uint32_t(a.Location), C.uint32_t(a.Binding), C.VkFormat(a.Format), C.uint32_t(a.Offset)})
	}
	return pin(&d.arena, C.VkPipelineVertexInputStateCreateInfo{
		sType:                         C.VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
		vertexBindingDescriptionCount: C.uint32_t(len(bindings)), pVertexBindingDescriptions: pinAll(&d.arena, bindings),
		vertexAttributeDescriptionCount: C.uint32_t(len(attributes)), pVertexAttributeDescriptions: pinAll(&d.arena, attributes),
	}), nil
}

var topologies = map[spirv.ExecutionMode]C.VkPrimitiveTopology{
	spirv.ExecutionModeInputPoints:             C.VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
	spirv.ExecutionModeInputLines:              C.VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
	spirv.ExecutionModeInputLinesAdjacency:     C.VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY,
	spirv.ExecutionModeInputTrianglesAdjacency: C.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY,
}

func topologyOf(p shader.ShaderPipeline) (C.VkPrimitiveTopology, error) {
	topology := C.VkPrimitiveTopology(C.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST)
	for _, code := range p.Shaders {
		if code.Stage&(shader.ShaderStageTessellationControl|shader.ShaderStageTessellationEvaluation) != 0 {
			return C.VK_PRIMITIVE_TOPOLOGY_PATCH_LIST, nil
		}
		if _, err := spirv.Scan(code.Words(), func(in *spirv.Instruction) {
			if in.Op != spirv.OpExecutionMode {
				return
			}
			if wanted, ok := topologies[spirv.ExecutionMode(in.Operands[1])]; ok {
				topology = wanted
			}
		}); err != nil {
			return 0, err
		}
	}
	return topology, nil
}

var attachmentFormats = map[reflect.Kind]C.VkFormat{
	reflect.Float: C.VK_FORMAT_R8G8B8A8_UNORM, reflect.Int: C.VK_FORMAT_R8G8B8A8_SINT, reflect.Uint: C.VK_FORMAT_R8G8B8A8_UINT,
}

// renderPass has an attachment for each output and each input attachment of the fragment stage.
func (d *device) renderPass(colorCount int, fragment *reflect.EntryPoint) (C.VkRenderPass, error) {
	var attachments []C.VkAttachmentDescription
	attach := func(t *reflect.Type) C.VkAttachmentReference {
		for t.Elem != nil {
			t = t.Elem
		}
		attachments = append(attachments, C.VkAttachmentDescription{
			format: attachmentFormats[t.Kind], samples: 1, initialLayout: C.VK_IMAGE_LAYOUT_GENERAL, finalLayout: C.VK_IMAGE_LAYOUT_GENERAL,
		})
		return C.VkAttachmentReference{C.uint32_t(len(attachments) - 1), C.VK_IMAGE_LAYOUT_GENERAL}
	}
	unused := C.VkAttachmentReference{attachment: ^C.uint32_t(0)}
	colors := slices.Repeat([]C.VkAttachmentReference{unused}, colorCount)
	for _, v := range fragment.Outputs {
		for _, s := range v.Slots {
			if s.Location < colorCount && colors[s.Location] == unused {
				colors[s.Location] = attach(s.Type)
			}
		}
	}
	var inputs []C.VkAttachmentReference
	for _, b := range fragment.Bindings {
		for i := b.InputAttachment; b.Descriptor == reflect.InputAttachment && i < b.InputAttachment+b.Count; i++ {
			for len(inputs) <= i {
				inputs = append(inputs, unused)
			}
			inputs[i] = attach(b.Type)
		}
	}
	var pass C.VkRenderPass
	err := check("vkCreateRenderPass", C.vkCreateRenderPass(d.handle, &C.VkRenderPassCreateInfo{
		sType:           C.VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
		attachmentCount: C.uint32_t(len(attachments)), pAttachments: pinAll(&d.arena, attachments),
		subpassCount: 1, pSubpasses: pin(&d.arena, C.VkSubpassDescription{
			colorAttachmentCount: C.uint32_t(len(colors)), pColorAttachments: pinAll(&d.arena, colors),
			inputAttachmentCount: C.uint32_t(len(inputs)), pInputAttachments: pinAll(&d.arena, inputs),
		}),
	}, nil, &pass))
	d.cleanups = append(d.cleanups, func() { C.vkDestroyRenderPass(d.handle, pass, nil) })
	return pass, err
}
