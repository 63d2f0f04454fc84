package gpu

import "github.com/vkngwrapper/core/v3/core1_0"

// NewComputePipeline creates a compute pipeline.
func (d *Device) NewComputePipeline(stage core1_0.PipelineShaderStageCreateInfo, layout core1_0.PipelineLayout) (core1_0.Pipeline, error) {
	pipelines, _, err := d.CreateComputePipelines(nil, nil, core1_0.ComputePipelineCreateInfo{Stage: stage, Layout: layout, BasePipelineIndex: -1})
	if err != nil {
		return core1_0.Pipeline{}, err
	}
	d.Defer(func() { d.DestroyPipeline(pipelines[0], nil) })
	return pipelines[0], nil
}
