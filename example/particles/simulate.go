package main

import (
	"errors"

	"github.com/vkngwrapper/core/v3/core1_0"

	"github.com/go-shadergen/shadergen/example/internal/gpu"
)

// simulate advances the world by steps of some seconds each.
func simulate(d *gpu.Device, w *world, steps int, seconds float32) error {
	layout, err := StepPipeline.CreateLayout(d)
	if err != nil {
		return err
	}
	defer layout.Destroy(d)
	sets, swarm, err := upload(d, layout, w)
	if err != nil {
		return err
	}

	constants := StepPipeline.Specialization.Defaults
	constants.LocalSizeX, constants.Bounce = 64, true
	stages, err := StepPipeline.CreateStages(d)
	if err != nil {
		return err
	}
	defer stages.Destroy(d)
	StepPipeline.Specialization.Apply(stages, constants)
	pipeline, err := d.NewComputePipeline(stages[0], layout.Pipeline)
	if err != nil {
		return err
	}

	x, y, z := constants.Workgroup().Groups(len(w.particles), 1, 1)
	for range steps {
		err := d.Submit(func(commands core1_0.CommandBuffer) error {
			d.CmdBindPipeline(commands, core1_0.PipelineBindPointCompute, pipeline)
			d.CmdBindDescriptorSets(commands, core1_0.PipelineBindPointCompute, layout.Pipeline, 0, sets, nil)
			StepPipeline.Tick.Push(d, commands, layout.Pipeline, &Tick{Seconds: seconds})
			d.CmdDispatch(commands, x, y, z)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return download(swarm.Mapped, w)
}

func upload(d *gpu.Device, layout ShaderPipelineLayout, w *world) (sets []core1_0.DescriptorSet, swarm gpu.Buffer, err error) {
	pool, err := d.NewDescriptorPool(StepPipeline.PoolInfo(1))
	if err != nil {
		return nil, swarm, err
	}
	if sets, err = layout.AllocateSets(d, pool); err != nil {
		return nil, swarm, err
	}
	uniforms, err := d.NewBuffer(StepPipeline.Forces.Size(), core1_0.BufferUsageUniformBuffer)
	if err != nil {
		return nil, swarm, err
	}
	if swarm, err = d.NewBuffer(StepPipeline.Swarm.Size(len(w.particles)), core1_0.BufferUsageStorageBuffer); err != nil {
		return nil, swarm, err
	}
	// std140 pads each element of these arrays, so they are filled through setters.
	forces := Forces{Gravity: w.gravity, AttractorCount: uint32(len(w.attractors))}
	return sets, swarm, errors.Join(
		forces.SetAttractors(ShaderVec3s(w.attractors)),
		forces.SetMasses(w.masses),
		StepPipeline.Forces.Write(uniforms.Mapped, &forces),
		StepPipeline.Swarm.WriteHeader(swarm.Mapped, &Swarm{Bounces: w.bounces}),
		StepPipeline.Swarm.Write(swarm.Mapped, w.particles),
		d.UpdateDescriptorSets([]core1_0.WriteDescriptorSet{
			StepPipeline.Forces.Descriptor(sets[StepPipeline.Forces.Set], uniforms.Handle, 0),
			StepPipeline.Swarm.Descriptor(sets[StepPipeline.Swarm.Set], swarm.Handle, 0, len(w.particles)),
		}, nil),
	)
}

func download(mapped []byte, w *world) error {
	header, err := StepPipeline.Swarm.Header(mapped)
	if err != nil {
		return err
	}
	w.bounces = header.Bounces
	particles, err := StepPipeline.Swarm.View(mapped, len(w.particles))
	copy(w.particles, particles)
	return err
}
