package judge

// This file creates a pipeline from generated tables.

/*
#include <vulkan/vulkan.h>

static VkResult createRayTracing(VkDevice device, const VkRayTracingPipelineCreateInfoKHR *info, VkPipeline *pipeline) {
	return ((PFN_vkCreateRayTracingPipelinesKHR)vkGetDeviceProcAddr(device, "vkCreateRayTracingPipelinesKHR"))(device, NULL, NULL, 1, info, NULL, pipeline);
}
*/
import "C"

import (
	"errors"
	"unsafe"

	"github.com/go-shadergen/shadergen/gen/shader"
	"github.com/go-shadergen/shadergen/reflect"
)

// Create creates the pipeline and its layout on a new device, and returns the layer's errors and
// warnings. It is not for concurrent use.
func Create(p shader.ShaderPipeline) (messages []string, err error) {
	var d device
	err = d.create(p)
	d.close()
	if messages = takeMessages(); errors.Is(err, errRefused) && len(messages) > 0 {
		err = nil
	}
	return messages, err
}

func (d *device) create(p shader.ShaderPipeline) error {
	if err := d.open(reflect.Needs(p.Needs)); err != nil {
		return err
	}
	layout, err := d.layout(p)
	if err != nil {
		return err
	}
	stages, err := d.stages(p)
	if err != nil {
		return err
	}
	var pipeline C.VkPipeline
	switch first := p.Shaders[0].Stage; {
	case first == shader.ShaderStageCompute:
		info := C.VkComputePipelineCreateInfo{sType: C.VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, stage: stages[0], layout: layout}
		err = check("vkCreateComputePipelines", C.vkCreateComputePipelines(d.handle, nil, 1, &info, nil, &pipeline))
	case first >= shader.ShaderStageRaygen:
		err = check("vkCreateRayTracingPipelinesKHR", C.createRayTracing(d.handle, d.rayTracing(stages, layout), &pipeline))
	default:
		pipeline, err = d.graphics(p, stages, layout)
	}
	if err == nil {
		C.vkDestroyPipeline(d.handle, pipeline, nil)
	}
	return err
}

// unboundedCount is what a program might give an unbounded array.
const unboundedCount = 16

func (d *device) layout(p shader.ShaderPipeline) (C.VkPipelineLayout, error) {
	var sets []C.VkDescriptorSetLayout
	for _, set := range p.Sets {
		handle, err := d.setLayout(set)
		if err != nil {
			return nil, err
		}
		sets = append(sets, handle)
	}
	var ranges []C.VkPushConstantRange
	for _, r := range p.PushConstantRanges {
		ranges = append(ranges, C.VkPushConstantRange{C.VkShaderStageFlags(r.Stages), C.uint32_t(r.Offset), C.uint32_t(r.Size)})
	}
	var layout C.VkPipelineLayout
	err := check("vkCreatePipelineLayout", C.vkCreatePipelineLayout(d.handle, &C.VkPipelineLayoutCreateInfo{
		sType:          C.VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
		setLayoutCount: C.uint32_t(len(sets)), pSetLayouts: pinAll(&d.arena, sets),
		pushConstantRangeCount: C.uint32_t(len(ranges)), pPushConstantRanges: pinAll(&d.arena, ranges),
	}, nil, &layout))
	d.cleanups = append(d.cleanups, func() { C.vkDestroyPipelineLayout(d.handle, layout, nil) })
	return layout, err
}

func (d *device) setLayout(set []shader.ShaderBinding) (C.VkDescriptorSetLayout, error) {
	var bindings []C.VkDescriptorSetLayoutBinding
	var flags []C.VkDescriptorBindingFlags
	flagged := false
	for _, b := range set {
		if b.Count == 0 {
			b.Count = unboundedCount
		}
		bindings = append(bindings, C.VkDescriptorSetLayoutBinding{
			binding: C.uint32_t(b.Binding), descriptorType: C.VkDescriptorType(b.Type), descriptorCount: C.uint32_t(b.Count), stageFlags: C.VkShaderStageFlags(b.Stages),
		})
		flags, flagged = append(flags, C.VkDescriptorBindingFlags(b.Flags)), flagged || b.Flags != 0
	}
	info := C.VkDescriptorSetLayoutCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, bindingCount: C.uint32_t(len(bindings)), pBindings: pinAll(&d.arena, bindings),
	}
	if flagged {
		info.pNext = unsafe.Pointer(pin(&d.arena, C.VkDescriptorSetLayoutBindingFlagsCreateInfo{
			sType: C.VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, bindingCount: info.bindingCount, pBindingFlags: pinAll(&d.arena, flags),
		}))
	}
	var layout C.VkDescriptorSetLayout
	err := check("vkCreateDescriptorSetLayout", C.vkCreateDescriptorSetLayout(d.handle, &info, nil, &layout))
	d.cleanups = append(d.cleanups, func() { C.vkDestroyDescriptorSetLayout(d.handle, layout, nil) })
	return layout, err
}

func (d *device) stages(p shader.ShaderPipeline) (stages []C.VkPipelineShaderStageCreateInfo, err error) {
	for _, code := range p.Shaders {
		var module C.VkShaderModule
		if err := check("vkCreateShaderModule", C.vkCreateShaderModule(d.handle, &C.VkShaderModuleCreateInfo{
			sType: C.VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, codeSize: C.size_t(len(code.SPIRV)), pCode: (*C.uint32_t)(pinAll(&d.arena, code.Words())),
		}, nil, &module)); err != nil {
			return nil, err
		}
		d.cleanups = append(d.cleanups, func() { C.vkDestroyShaderModule(d.handle, module, nil) })
		stages = append(stages, C.VkPipelineShaderStageCreateInfo{
			sType: C.VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, stage: C.VkShaderStageFlagBits(code.Stage), module: module, pName: d.text(code.EntryPoint),
		})
	}
	return stages, nil
}

// rayTracing gives each stage a group of its own.
func (d *device) rayTracing(stages []C.VkPipelineShaderStageCreateInfo, layout C.VkPipelineLayout) *C.VkRayTracingPipelineCreateInfoKHR {
	const unused = ^C.uint32_t(0)
	var groups []C.VkRayTracingShaderGroupCreateInfoKHR
	for i, s := range stages {
		g := C.VkRayTracingShaderGroupCreateInfoKHR{
			sType: C.VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR, _type: C.VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR,
			generalShader: unused, closestHitShader: unused, anyHitShader: unused, intersectionShader: unused,
		}
		switch s.stage {
		case C.VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR:
			g.closestHitShader = C.uint32_t(i)
		case C.VK_SHADER_STAGE_ANY_HIT_BIT_KHR:
			g.anyHitShader = C.uint32_t(i)
		case C.VK_SHADER_STAGE_INTERSECTION_BIT_KHR:
			g._type, g.intersectionShader = C.VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR, C.uint32_t(i)
		default:
			g._type, g.generalShader = C.VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, C.uint32_t(i)
		}
		groups = append(groups, g)
	}
	return &C.VkRayTracingPipelineCreateInfoKHR{
		sType:      C.VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
		stageCount: C.uint32_t(len(stages)), pStages: pinAll(&d.arena, stages),
		groupCount: C.uint32_t(len(groups)), pGroups: pinAll(&d.arena, groups),
		maxPipelineRayRecursionDepth: 1, layout: layout,
	}
}
