package main

// This file records a frame: culling, shadows, light and tone mapping.

import (
	"errors"
	"image"

	"github.com/vkngwrapper/core/v3/core1_0"

	"github.com/go-shadergen/shadergen/example/engine/common"
	"github.com/go-shadergen/shadergen/example/engine/cull"
	"github.com/go-shadergen/shadergen/example/engine/lit"
	"github.com/go-shadergen/shadergen/example/engine/post"
)

const (
	graphics = core1_0.PipelineBindPointGraphics
	compute  = core1_0.PipelineBindPointCompute
)

// command returns the place of a mesh's indirect draw.
func command(mesh int) common.ShaderMember[cull.Draws, cull.Command] {
	return common.ShaderMemberOf(func(d *cull.Draws) *cull.Command { return &d.Commands[mesh] })
}

func (r *renderer) draw() (*image.NRGBA, error) {
	clear(r.draws.Mapped)
	for mesh, span := range r.geometry.meshes {
		empty := cull.Command{IndexCount: uint32(span.count), FirstIndex: uint32(span.first)}
		if err := command(mesh).Write(r.draws.Mapped, &empty); err != nil {
			return nil, err
		}
	}
	err := r.Submit(func(commands core1_0.CommandBuffer) error {
		// Vulkan keeps sets apart for compute and for graphics. In each, this one bind serves every pipeline.
		for _, point := range []core1_0.PipelineBindPoint{compute, graphics} {
			common.FrameSet.Bind(r, commands, point, r.sky.layout, r.frameSet)
		}
		r.litShaders.Vertices.Bind(r, commands, r.vertices.Handle, 0)
		r.litShaders.Skin.Bind(r, commands, r.skins.Handle, 0)
		r.CmdBindIndexBuffer(commands, r.indices.Handle, 0, core1_0.IndexTypeUInt32)
		return errors.Join(r.cullObjects(commands), r.shadowPass.Record(commands, r.castShadows),
			r.litPass.Record(commands, r.light), r.tonePass.Record(commands, r.mapTones))
	})
	if err != nil {
		return nil, err
	}
	return r.tonePass.Read()
}

func (r *renderer) cullObjects(commands core1_0.CommandBuffer) error {
	r.CmdBindPipeline(commands, compute, r.cull.handle)
	drawsSet.Bind(r, commands, compute, r.cull.layout, r.drawsSet)
	x, y, z := cull.CullPipeline.Workgroup.Groups(len(r.scene.objects), 1, 1)
	r.CmdDispatch(commands, x, y, z)
	return r.Barrier(commands)
}

// castShadows draws what is out of view too, since its shadow may not be.
func (r *renderer) castShadows(commands core1_0.CommandBuffer) error {
	var counts [meshCount]int
	for _, object := range r.scene.objects {
		counts[object.Mesh]++
	}
	first := 0
	for mesh, span := range r.geometry.meshes {
		r.CmdBindPipeline(commands, graphics, r.shadow[mesh == frondMesh].handle)
		r.CmdDrawIndexed(commands, span.count, counts[mesh], uint32(span.first), 0, uint32(first))
		first += counts[mesh]
	}
	return nil
}

func (r *renderer) light(commands core1_0.CommandBuffer) error {
	common.MaterialsSet.Bind(r, commands, graphics, r.lit[false].layout, r.materialsSet)
	for mesh := range meshCount {
		p := r.lit[mesh == frondMesh]
		r.CmdBindPipeline(commands, graphics, p.handle)
		r.litShaders.Batch.Push(r, commands, p.layout, &lit.Batch{Mesh: uint32(mesh)})
		r.CmdDrawIndexedIndirect(commands, r.draws.Handle, command(mesh).Offset, 1, command(mesh).Size)
	}
	r.CmdBindPipeline(commands, graphics, r.sky.handle)
	r.CmdDraw(commands, 3, 1, 0, 0)
	return nil
}

func (r *renderer) mapTones(commands core1_0.CommandBuffer) error {
	r.CmdBindPipeline(commands, graphics, r.tone.handle)
	source := post.SourceResources{Radiance: common.ShaderTextureOf(r.litPass.Color.View, r.sampler)}
	if err := post.ShaderPushSet(r, commands, graphics, r.tone.layout, post.SourceSet, source); err != nil {
		return err
	}
	r.CmdDraw(commands, 3, 1, 0, 0)
	return nil
}
