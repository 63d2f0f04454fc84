package main

// This file creates the passes and their pipelines.

import (
	"errors"
	"image"

	"github.com/vkngwrapper/core/v3/core1_0"

	"github.com/go-shadergen/shadergen/example/engine/common"
	"github.com/go-shadergen/shadergen/example/engine/cull"
	"github.com/go-shadergen/shadergen/example/engine/lit"
	"github.com/go-shadergen/shadergen/example/engine/post"
	"github.com/go-shadergen/shadergen/example/engine/shadow"
	"github.com/go-shadergen/shadergen/example/internal/gpu"
)

type pipeline struct {
	handle core1_0.Pipeline
	layout core1_0.PipelineLayout
}

// driver is embedded under this name, which leaves its method Device in view.
type driver = gpu.Device

type renderer struct {
	*driver
	resources
	scene    *scene
	geometry *geometry

	shadowPass, litPass, tonePass *gpu.Pass
	cull, sky, tone               pipeline
	shadow, lit                   map[bool]pipeline // by whether it is skinned
	litShaders                    lit.LitVariant
}

// newRenderer readies a scene for drawing, with the variants of the lit pass that look chooses.
func newRenderer(d *gpu.Device, s *scene, look lit.LitKey) (*renderer, error) {
	r := &renderer{driver: d, scene: s, geometry: newGeometry()}
	var errs [3]error
	r.shadowPass, errs[0] = d.NewPass(image.Pt(2048, 2048), core1_0.FormatUndefined, true)
	r.litPass, errs[1] = d.NewPass(s.size.Mul(post.Oversampling), core1_0.FormatR16G16B16A16SignedFloat, true)
	r.tonePass, errs[2] = d.NewPass(s.size, core1_0.FormatR8G8B8A8SRGB, false)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	if err := r.createPipelines(look); err != nil {
		return nil, err
	}
	return r, r.createResources()
}

func (r *renderer) createPipelines(look lit.LitKey) error {
	var errs []error
	create := func(shaders common.ShaderPipeline, pass *gpu.Pass) pipeline {
		p, err := r.newPipeline(shaders, pass)
		errs = append(errs, err)
		return p
	}
	r.shadow, r.lit = map[bool]pipeline{}, map[bool]pipeline{}
	for _, variant := range shadow.ShadowVariants.All {
		r.shadow[variant.Key.Skinned] = create(variant.Pipeline.ShaderPipeline, r.shadowPass)
	}
	for _, look.Skinned = range []bool{false, true} {
		var err error
		if r.litShaders, err = lit.LitVariants.Get(look); err != nil {
			return err
		}
		r.lit[look.Skinned] = create(r.litShaders.ShaderPipeline, r.litPass)
	}
	r.cull = create(cull.CullPipeline.ShaderPipeline, nil)
	r.sky = create(lit.SkyPipeline.ShaderPipeline, r.litPass)
	r.tone = create(post.TonePipeline.ShaderPipeline, r.tonePass)
	return errors.Join(errs...)
}

// newPipeline takes the shaders of any package. Without a pass it makes a compute pipeline.
func (r *renderer) newPipeline(shaders common.ShaderPipeline, pass *gpu.Pass) (p pipeline, err error) {
	layout, err := shaders.CreateLayout(r)
	if err != nil {
		return p, err
	}
	r.Defer(func() { layout.Destroy(r) })
	stages, err := shaders.CreateStages(r)
	if err != nil {
		return p, err
	}
	defer stages.Destroy(r)
	if p.layout = layout.Pipeline; pass == nil {
		p.handle, err = r.NewComputePipeline(stages[0], p.layout)
	} else {
		p.handle, err = pass.NewPipeline(stages, shaders.VertexInputInfo(), p.layout)
	}
	return p, err
}
