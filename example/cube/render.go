package main

import (
	"errors"
	"image"

	"github.com/vkngwrapper/core/v3/core1_0"

	"github.com/go-shadergen/shadergen/example/internal/gpu"
)

// render draws the scene. Every set, binding, offset and format that depends on
// the shaders comes from the generated code.
func render(d *gpu.Device, shaders CubePipelineType, s *scene) (*image.NRGBA, error) {
	layout, err := shaders.CreateLayout(d)
	if err != nil {
		return nil, err
	}
	defer layout.Destroy(d)
	sets, err := describe(d, shaders, layout, s)
	if err != nil {
		return nil, err
	}

	vertices, err := d.NewBuffer(shaders.Vertices.Size(len(s.vertices)), core1_0.BufferUsageVertexBuffer)
	if err != nil {
		return nil, err
	}
	if err := shaders.Vertices.Write(vertices.Mapped, s.vertices); err != nil {
		return nil, err
	}

	canvas, err := d.NewCanvas(s.size)
	if err != nil {
		return nil, err
	}
	stages, err := shaders.CreateStages(d)
	if err != nil {
		return nil, err
	}
	defer stages.Destroy(d)
	constants := shaders.Specialization.Defaults
	constants.Shininess = s.shininess
	shaders.Specialization.Apply(stages, constants)
	pipeline, err := canvas.NewPipeline(stages, shaders.VertexInputInfo(), layout.Pipeline)
	if err != nil {
		return nil, err
	}

	return canvas.Draw(s.background, func(commands core1_0.CommandBuffer) {
		d.CmdBindPipeline(commands, core1_0.PipelineBindPointGraphics, pipeline)
		d.CmdBindDescriptorSets(commands, core1_0.PipelineBindPointGraphics, layout.Pipeline, 0, sets, nil)
		shaders.Vertices.Bind(d, commands, vertices.Handle, 0)
		shaders.Placement.Push(d, commands, layout.Pipeline, &s.placement)
		d.CmdDraw(commands, len(s.vertices), 1, 0, 0)
	})
}

// describe uploads the scene, and returns descriptor sets that point at it.
func describe(d *gpu.Device, shaders CubePipelineType, layout ShaderPipelineLayout, s *scene) ([]core1_0.DescriptorSet, error) {
	pool, err := d.NewDescriptorPool(shaders.PoolInfo(1))
	if err != nil {
		return nil, err
	}
	sets, err := layout.AllocateSets(d, pool)
	if err != nil {
		return nil, err
	}
	camera, cameraErr := upload(d, shaders.Camera, &s.camera)
	lighting, lightingErr := upload(d, shaders.Lighting, &s.lighting)
	tile, tileErr := d.NewTexture(s.tile)
	sampler, samplerErr := d.NewSampler()
	if err := errors.Join(cameraErr, lightingErr, tileErr, samplerErr); err != nil {
		return nil, err
	}
	return sets, d.UpdateDescriptorSets([]core1_0.WriteDescriptorSet{
		shaders.Camera.Descriptor(sets[shaders.Camera.Set], camera, 0),
		shaders.Lighting.Descriptor(sets[shaders.Lighting.Set], lighting, 0),
		shaders.Tile.Descriptor(sets[shaders.Tile.Set], tile.View, core1_0.ImageLayoutShaderReadOnlyOptimal, sampler),
	}, nil)
}

// upload makes a uniform buffer. It compiles only with the binding's own block.
func upload[T any](d *gpu.Device, binding ShaderBuffer[T], value *T) (core1_0.Buffer, error) {
	buffer, err := d.NewBuffer(binding.Size(), core1_0.BufferUsageUniformBuffer)
	if err != nil {
		return core1_0.Buffer{}, err
	}
	return buffer.Handle, binding.Write(buffer.Mapped, value)
}
