package main

// This file uploads the scene, and points the sets at it.

import (
	"encoding/binary"
	"errors"

	"github.com/vkngwrapper/core/v3/core1_0"

	"github.com/go-shadergen/shadergen/example/engine/common"
	"github.com/go-shadergen/shadergen/example/engine/cull"
	"github.com/go-shadergen/shadergen/example/internal/gpu"
)

type resources struct {
	vertices, skins, indices, view, draws gpu.Buffer
	frameSet, materialsSet, drawsSet      core1_0.DescriptorSet
	sampler                               core1_0.Sampler
}

// drawsSet is the culling pass's own set.
var drawsSet = common.ShaderSetOf(cull.CullPipeline.ShaderPipeline, int(cull.CullPipeline.Draws.Set))

func (r *renderer) createResources() (err error) {
	if r.sampler, err = r.NewTilingSampler(); err != nil {
		return err
	}
	return errors.Join(r.uploadGeometry(), r.describeFrame(), r.describeMaterials(), r.describeDraws())
}

func (r *renderer) uploadGeometry() error {
	g := r.geometry
	var errs [4]error
	var indices []byte
	r.vertices, errs[0] = r.upload(r.litShaders.Vertices.Bytes(g.vertices), core1_0.BufferUsageVertexBuffer)
	r.skins, errs[1] = r.upload(r.litShaders.Skin.Bytes(g.skins), core1_0.BufferUsageVertexBuffer)
	indices, errs[2] = binary.Append(nil, binary.LittleEndian, g.indices)
	r.indices, errs[3] = r.upload(indices, core1_0.BufferUsageIndexBuffer)
	return errors.Join(errs[:]...)
}

func (r *renderer) describeFrame() (err error) {
	frame, s := common.FrameSet, r.scene
	var errs [6]error
	var objects, joints, visible common.ShaderBufferInfo
	var comparing core1_0.Sampler
	r.frameSet, errs[0] = r.allocate(frame.ShaderSet)
	r.view, errs[1] = r.upload(s.view.Bytes(), core1_0.BufferUsageUniformBuffer)
	objects, errs[2] = uploadArray(r, frame.Objects, s.objects)
	joints, errs[3] = uploadArray(r, frame.Joints, s.joints)
	visible, errs[4] = uploadArray(r, frame.Visible, make([]uint32, meshCount*common.MaxObjects))
	comparing, errs[5] = r.NewShadowSampler()
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	return frame.Write(r, r.frameSet, common.FrameResources{
		View:    common.ShaderBufferOf(r.view.Handle),
		Shadows: common.ShaderTextureOf(r.shadowPass.Depth.View, comparing),
		Objects: objects,
		Joints:  joints,
		Visible: visible,
	})
}

// describeMaterials writes the textures one by one, as an engine does when they finish loading.
func (r *renderer) describeMaterials() (err error) {
	set := common.MaterialsSet.WithVariableCount(len(patterns))
	if r.materialsSet, err = r.allocate(set.ShaderSet); err != nil {
		return err
	}
	palette, err := uploadArray(r, common.MaterialsSet.Palette, materials)
	if err != nil {
		return err
	}
	if err := set.Write(r, r.materialsSet, common.MaterialsResources{Palette: palette, Maps: []common.ShaderImageInfo{}}); err != nil {
		return err
	}
	for i, pattern := range patterns {
		texture, err := r.NewMipmappedTexture(paint(pattern))
		if err != nil {
			return err
		}
		write := common.MaterialsSet.Maps.Descriptor(r.materialsSet, texture.View, core1_0.ImageLayoutShaderReadOnlyOptimal, r.sampler)
		if err := set.WriteElement(r, i, write); err != nil {
			return err
		}
	}
	return nil
}

func (r *renderer) describeDraws() (err error) {
	draws := cull.CullPipeline.Draws
	if r.drawsSet, err = r.allocate(drawsSet); err != nil {
		return err
	}
	if r.draws, err = r.NewBuffer(draws.Size(), core1_0.BufferUsageStorageBuffer|core1_0.BufferUsageIndirectBuffer); err != nil {
		return err
	}
	return r.UpdateDescriptorSets([]core1_0.WriteDescriptorSet{draws.Descriptor(r.drawsSet, r.draws.Handle, 0)}, nil)
}

// allocate allocates one set from a pool of its own.
func (r *renderer) allocate(set common.ShaderSet) (core1_0.DescriptorSet, error) {
	layout, err := set.CreateLayout(r)
	if err != nil {
		return core1_0.DescriptorSet{}, err
	}
	r.Defer(func() { r.DestroyDescriptorSetLayout(layout, nil) })
	pool, err := r.NewDescriptorPool(set.PoolInfo(1))
	if err != nil {
		return core1_0.DescriptorSet{}, err
	}
	return set.Allocate(r, pool, layout)
}

func (r *renderer) upload(data []byte, usage core1_0.BufferUsageFlags) (gpu.Buffer, error) {
	buffer, err := r.NewBuffer(len(data), usage)
	copy(buffer.Mapped, data)
	return buffer, err
}

// uploadArray compiles only with the binding's own elements.
func uploadArray[H, E any](r *renderer, binding common.ShaderArrayBuffer[H, E], elements []E) (common.ShaderBufferInfo, error) {
	buffer, err := r.NewBuffer(binding.Size(len(elements)), core1_0.BufferUsageStorageBuffer)
	if err != nil {
		return common.ShaderBufferInfo{}, err
	}
	return common.ShaderBufferOf(buffer.Handle), binding.Write(buffer.Mapped, elements)
}
