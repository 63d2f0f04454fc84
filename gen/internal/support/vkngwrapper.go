//go:build ignore

// This file needs cgo and a module that the generator does not depend on, so it
// is compiled and tested where it is generated, in the example module.

package support

import (
	"fmt"

	"github.com/vkngwrapper/core/v3/common"
	"github.com/vkngwrapper/core/v3/core1_0"
)

// CreateModule creates the shader module.
func (c ShaderCode) CreateModule(device core1_0.DeviceDriver) (core1_0.ShaderModule, error) {
	module, _, err := device.CreateShaderModule(nil, core1_0.ShaderModuleCreateInfo{Code: c.Words()})
	return module, err
}

// ShaderStageInfos is the stages of a pipeline, ready for its create info.
type ShaderStageInfos []core1_0.PipelineShaderStageCreateInfo

// CreateStages creates a module for each stage. They may be destroyed once the
// pipeline has been created.
//
//go:noinline
func (p ShaderPipeline) CreateStages(device core1_0.DeviceDriver) (ShaderStageInfos, error) {
	var stages ShaderStageInfos
	for _, code := range p.Shaders {
		module, err := code.CreateModule(device)
		if err != nil {
			stages.Destroy(device)
			return nil, fmt.Errorf("pipeline %s: %w", p.Name, err)
		}
		stages = append(stages, core1_0.PipelineShaderStageCreateInfo{
			Stage:  core1_0.ShaderStageFlags(code.Stage),
			Module: module,
			Name:   code.EntryPoint,
		})
	}
	return stages, nil
}

// Destroy destroys the stages' modules.
func (s ShaderStageInfos) Destroy(device core1_0.DeviceDriver) {
	for _, stage := range s {
		device.DestroyShaderModule(stage.Module, nil)
	}
}

// Apply gives each stage the values of its specialization constants.
func (s ShaderSpecialization[T]) Apply(stages ShaderStageInfos, values T) {
	data := s.Data(values)
	for i := range stages {
		constants := map[uint32]any{}
		for _, entry := range s.StageEntries(ShaderStageFlags(stages[i].Stage)) {
			constants[entry.ID] = data[entry.Offset : entry.Offset+entry.Size]
		}
		stages[i].SpecializationInfo = constants
	}
}

// SetLayoutInfo returns the create info of one descriptor set layout.
//
//go:noinline
func (p ShaderPipeline) SetLayoutInfo(set int) (core1_0.DescriptorSetLayoutCreateInfo, error) {
	info, err := ShaderSetOf(p, set).LayoutInfo()
	if err != nil {
		err = fmt.Errorf("pipeline %s: %w", p.Name, err)
	}
	return info, err
}

// PushConstantRangeInfos returns the ranges for a pipeline layout.
//
//go:noinline
func (p ShaderPipeline) PushConstantRangeInfos() []core1_0.PushConstantRange {
	var ranges []core1_0.PushConstantRange
	for _, r := range p.PushConstantRanges {
		ranges = append(ranges, core1_0.PushConstantRange{
			StageFlags: core1_0.ShaderStageFlags(r.Stages),
			Offset:     int(r.Offset),
			Size:       int(r.Size),
		})
	}
	return ranges
}

// ShaderPipelineLayout is a pipeline layout, and its set layouts by set number.
type ShaderPipelineLayout struct {
	Pipeline core1_0.PipelineLayout
	Sets     []core1_0.DescriptorSetLayout

	sets []ShaderSet
}

// CreateLayout creates the descriptor set layouts and the pipeline layout.
//
//go:noinline
func (p ShaderPipeline) CreateLayout(device core1_0.DeviceDriver) (layout ShaderPipelineLayout, err error) {
	fail := func(err error) (ShaderPipelineLayout, error) {
		layout.Destroy(device)
		return ShaderPipelineLayout{}, err
	}
	for set := range p.Sets {
		info, err := p.SetLayoutInfo(set)
		if err != nil {
			return fail(err)
		}
		setLayout, _, err := device.CreateDescriptorSetLayout(nil, info)
		if err != nil {
			return fail(err)
		}
		layout.Sets, layout.sets = append(layout.Sets, setLayout), append(layout.sets, ShaderSetOf(p, set))
	}
	layout.Pipeline, _, err = device.CreatePipelineLayout(nil, core1_0.PipelineLayoutCreateInfo{
		SetLayouts:         layout.Sets,
		PushConstantRanges: p.PushConstantRangeInfos(),
	})
	if err != nil {
		return fail(err)
	}
	return layout, nil
}

// Destroy destroys the pipeline layout and the set layouts.
func (l ShaderPipelineLayout) Destroy(device core1_0.DeviceDriver) {
	if l.Pipeline.Initialized() {
		device.DestroyPipelineLayout(l.Pipeline, nil)
	}
	for _, set := range l.Sets {
		device.DestroyDescriptorSetLayout(set, nil)
	}
}

// AllocateSets allocates one descriptor set for each set number. The place of a pushed set stays empty.
func (l ShaderPipelineLayout) AllocateSets(device core1_0.DeviceDriver, pool core1_0.DescriptorPool) ([]core1_0.DescriptorSet, error) {
	return shaderAllocate(device, pool, l.sets, l.Sets)
}

// PoolInfo returns the create info of a pool that can allocate every set n times.
//
//go:noinline
func (p ShaderPipeline) PoolInfo(n int) core1_0.DescriptorPoolCreateInfo {
	return shaderPoolInfo(n*len(p.Sets), p.PoolSizes(n), p.SetFlags...)
}

// VertexInputInfo returns the vertex input state.
//
//go:noinline
func (p ShaderPipeline) VertexInputInfo() *core1_0.PipelineVertexInputStateCreateInfo {
	var info core1_0.PipelineVertexInputStateCreateInfo
	for _, b := range p.VertexBindings {
		info.VertexBindingDescriptions = append(info.VertexBindingDescriptions, core1_0.VertexInputBindingDescription{
			Binding:   int(b.Binding),
			Stride:    int(b.Stride),
			InputRate: core1_0.VertexInputRate(b.InputRate),
		})
	}
	for _, a := range p.VertexAttributes {
		info.VertexAttributeDescriptions = append(info.VertexAttributeDescriptions, core1_0.VertexInputAttributeDescription{
			Location: a.Location,
			Binding:  int(a.Binding),
			Format:   core1_0.Format(a.Format),
			Offset:   int(a.Offset),
		})
	}
	return &info
}

// Bind records the binding of a vertex buffer, whose vertices start at offset.
func (b ShaderVertexBinding) Bind(device core1_0.DeviceDriver, commands core1_0.CommandBuffer, buffer core1_0.Buffer, offset int) {
	device.CmdBindVertexBuffers(commands, int(b.Binding), []core1_0.Buffer{buffer}, []int{offset})
}

// Push records an update of the push constants.
func (p ShaderPushConstants[T]) Push(device core1_0.DeviceDriver, commands core1_0.CommandBuffer, layout core1_0.PipelineLayout, v *T) {
	device.CmdPushConstants(commands, layout, core1_0.ShaderStageFlags(p.Stages), int(p.Offset), p.Bytes(v))
}

// Descriptor returns the write that points the binding at the T at offset.
// In an array of descriptors, choose one by setting DstArrayElement.
func (b ShaderBuffer[T]) Descriptor(set core1_0.DescriptorSet, buffer core1_0.Buffer, offset int) core1_0.WriteDescriptorSet {
	return shaderBufferWrite(b.ShaderBinding, set, core1_0.DescriptorBufferInfo{Buffer: buffer, Offset: offset, Range: shaderAtLeast(1, b.Size())})
}

// Descriptor returns the write that points the binding at the block at offset,
// with n elements. In an array of descriptors, choose one by setting DstArrayElement.
// Vulkan has no empty range, so a block without a header is given at least one element.
func (b ShaderArrayBuffer[H, E]) Descriptor(set core1_0.DescriptorSet, buffer core1_0.Buffer, offset, n int) core1_0.WriteDescriptorSet {
	if b.Size(n) == 0 {
		n = 1
	}
	return shaderBufferWrite(b.ShaderBinding, set, core1_0.DescriptorBufferInfo{Buffer: buffer, Offset: offset, Range: b.Size(n)})
}

// Descriptor returns the write that points the binding at an image and a sampler.
// In an array of descriptors, choose one by setting DstArrayElement.
func (b ShaderTexture) Descriptor(set core1_0.DescriptorSet, view core1_0.ImageView, layout core1_0.ImageLayout, sampler core1_0.Sampler) core1_0.WriteDescriptorSet {
	return shaderImageWrite(b.ShaderBinding, set, core1_0.DescriptorImageInfo{ImageView: view, ImageLayout: layout, Sampler: sampler})
}

// Descriptor returns the write that points the binding at an image.
// In an array of descriptors, choose one by setting DstArrayElement.
func (b ShaderImage) Descriptor(set core1_0.DescriptorSet, view core1_0.ImageView, layout core1_0.ImageLayout) core1_0.WriteDescriptorSet {
	return shaderImageWrite(b.ShaderBinding, set, core1_0.DescriptorImageInfo{ImageView: view, ImageLayout: layout})
}

// Descriptor returns the write that points the binding at a sampler.
// In an array of descriptors, choose one by setting DstArrayElement.
func (b ShaderSampler) Descriptor(set core1_0.DescriptorSet, sampler core1_0.Sampler) core1_0.WriteDescriptorSet {
	return shaderImageWrite(b.ShaderBinding, set, core1_0.DescriptorImageInfo{Sampler: sampler})
}

// Descriptor returns the write that points the binding at a buffer view.
// In an array of descriptors, choose one by setting DstArrayElement.
func (b ShaderTexelBuffer) Descriptor(set core1_0.DescriptorSet, view core1_0.BufferView) core1_0.WriteDescriptorSet {
	write := shaderWriteOf(b.ShaderBinding, set)
	write.TexelBufferView = []core1_0.BufferView{view}
	return write
}

// Descriptor returns the write that points the binding at acceleration structures.
// vkngwrapper has no type for them, so structures is your own
// VkWriteDescriptorSetAccelerationStructureKHR, which also gives their number.
func (b ShaderAccelerationStructure) Descriptor(set core1_0.DescriptorSet, structures interface {
	common.Options
	core1_0.WriteDescriptorSetExtensionSource
}) core1_0.WriteDescriptorSet {
	write := shaderWriteOf(b.ShaderBinding, set)
	write.Next = structures
	return write
}

// These are not methods, which the compiler would make again for each type of buffer.

func shaderWriteOf(b ShaderBinding, set core1_0.DescriptorSet) core1_0.WriteDescriptorSet {
	return core1_0.WriteDescriptorSet{DstSet: set, DstBinding: int(b.Binding), DescriptorType: core1_0.DescriptorType(b.Type)}
}

//go:noinline
func shaderBufferWrite(b ShaderBinding, set core1_0.DescriptorSet, info core1_0.DescriptorBufferInfo) core1_0.WriteDescriptorSet {
	write := shaderWriteOf(b, set)
	write.BufferInfo = []core1_0.DescriptorBufferInfo{info}
	return write
}

func shaderImageWrite(b ShaderBinding, set core1_0.DescriptorSet, info core1_0.DescriptorImageInfo) core1_0.WriteDescriptorSet {
	write := shaderWriteOf(b, set)
	write.ImageInfo = []core1_0.DescriptorImageInfo{info}
	return write
}
