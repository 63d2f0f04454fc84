package compute

// This file makes and caches pipelines, with their descriptor sets.

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
	"github.com/go-shadergen/shadergen/reflect"
)

// A variant is a program on a device, with values for its specialization constants.
type variant struct {
	*shape
	pipelines []*pipeline // one for each set of lengths of its unbounded arrays
}

type pipeline struct {
	*shape
	counts     []int // of descriptors in each slot
	handle     vk.Pipeline
	layout     vk.PipelineLayout
	setLayouts []vk.DescriptorSetLayout
	pools      []vk.DescriptorPool
	// Each dispatch of a submission takes the next table. They are kept, so a dispatch that is repeated writes no descriptor.
	tables []*table
	taken  int
}

// A table is a descriptor set for each set number, and what was written to them.
type table struct {
	sets    []vk.DescriptorSet
	written []descriptor
}

func (d *Device) variant(p *program, args Args) (*variant, error) {
	base, err := p.shape()
	if err != nil {
		return nil, err
	}
	values, err := base.constantValues(args)
	if err != nil {
		return nil, err
	}
	if v := d.variants[p][string(values)]; v != nil {
		return v, nil
	}
	s, err := base.specialize(values)
	if err != nil {
		return nil, err
	}
	if err := d.checkShape(s); err != nil {
		return nil, err
	}
	if d.variants[p] == nil {
		d.variants[p] = map[string]*variant{}
	}
	v := &variant{shape: s}
	d.variants[p][string(values)] = v
	return v, nil
}

func (d *Device) checkShape(s *shape) error {
	if missing := d.offers.lacks(s.needs); len(missing) > 0 {
		return errorOf(ErrUnsupported, "%s lacks %s", d.info.Name, strings.Join(missing, ", "))
	}
	if missing := d.enabled.lacks(s.needs); len(missing) > 0 {
		return errorOf(ErrUnsupported, "the device was opened without %s: give this kernel to Open", strings.Join(missing, ", "))
	}
	size := s.entry.Workgroup
	for axis, n := range size {
		if n <= 0 {
			return fmt.Errorf("the workgroup is %d by %d by %d", size[0], size[1], size[2])
		}
		if err := within("workgroup size along "+axes[axis], n, "maxComputeWorkGroupSize", d.limits.MaxComputeWorkGroupSize[axis]); err != nil {
			return err
		}
	}
	err := within("invocations in a workgroup", size[0]*size[1]*size[2], "maxComputeWorkGroupInvocations", d.limits.MaxComputeWorkGroupInvocations)
	if s.push != nil {
		err = errors.Join(err, within("bytes of push constants", s.push.Range.End(), "maxPushConstantsSize", d.limits.MaxPushConstantsSize))
	}
	if len(s.module.EntryPoints) == 1 { // or else some of the memory may be another's
		err = errors.Join(err, within("bytes of shared memory", sharedBytes(s.words), "maxComputeSharedMemorySize", d.limits.MaxComputeSharedMemorySize))
	}
	return errors.Join(err, within("descriptor sets", s.setCount(), "maxBoundDescriptorSets", d.limits.MaxBoundDescriptorSets))
}

var axes = [3]string{"x", "y", "z"}

func (s *shape) setCount() int {
	if len(s.slots) == 0 {
		return 0
	}
	return s.slots[len(s.slots)-1].set + 1
}

func (d *Device) checkCounts(s *shape, counts []int) error {
	n := map[reflect.DescriptorType]int{}
	for i, slot := range s.slots {
		n[slot.kind] += counts[i]
	}
	l := &d.limits
	sampled, storage := n[reflect.CombinedImageSampler]+n[reflect.SampledImage]+n[reflect.UniformTexelBuffer], n[reflect.StorageImage]+n[reflect.StorageTexelBuffer]
	return errors.Join(
		within("samplers", n[reflect.Sampler]+n[reflect.CombinedImageSampler], "maxPerStageDescriptorSamplers", l.MaxPerStageDescriptorSamplers),
		within("sampled images", sampled, "maxPerStageDescriptorSampledImages", l.MaxPerStageDescriptorSampledImages),
		within("storage images", storage, "maxPerStageDescriptorStorageImages", l.MaxPerStageDescriptorStorageImages),
		within("uniform buffers", n[reflect.UniformBuffer], "maxPerStageDescriptorUniformBuffers", l.MaxPerStageDescriptorUniformBuffers),
		within("storage buffers", n[reflect.StorageBuffer], "maxPerStageDescriptorStorageBuffers", l.MaxPerStageDescriptorStorageBuffers),
		within("resources", sampled+storage+n[reflect.UniformBuffer]+n[reflect.StorageBuffer], "maxPerStageResources", l.MaxPerStageResources),
	)
}

func (d *Device) pipeline(v *variant, counts []int) (*pipeline, error) {
	for _, p := range v.pipelines {
		if slices.Equal(p.counts, counts) {
			return p, nil
		}
	}
	if err := d.checkCounts(v.shape, counts); err != nil {
		return nil, err
	}
	p := &pipeline{shape: v.shape, counts: slices.Clone(counts)}
	err := d.createLayout(p)
	if err == nil {
		err = d.compile(p)
	}
	if err != nil {
		d.destroyPipeline(p)
		return nil, err
	}
	v.pipelines = append(v.pipelines, p)
	return p, nil
}

func (d *Device) createLayout(p *pipeline) (err error) {
	var pins runtime.Pinner
	defer pins.Unpin()
	sets := make([][]vk.DescriptorSetLayoutBinding, p.setCount())
	for i, s := range p.slots {
		sets[s.set] = append(sets[s.set], vk.DescriptorSetLayoutBinding{
			Binding: uint32(s.binding), DescriptorType: uint32(s.kind), DescriptorCount: uint32(p.counts[i]), StageFlags: vk.ShaderStageComputeBit,
		})
	}
	for _, bindings := range sets {
		layout, err := create(d, "vkCreateDescriptorSetLayout", d.calls.CreateDescriptorSetLayout, &vk.DescriptorSetLayoutCreateInfo{
			SType: vk.StructureTypeDescriptorSetLayoutCreateInfo, BindingCount: uint32(len(bindings)), PBindings: vk.PinSlice(&pins, bindings),
		})
		if err != nil {
			return err
		}
		p.setLayouts = append(p.setLayouts, layout)
	}
	info := vk.PipelineLayoutCreateInfo{
		SType: vk.StructureTypePipelineLayoutCreateInfo, SetLayoutCount: uint32(len(sets)), PSetLayouts: vk.PinSlice(&pins, p.setLayouts),
	}
	if p.push != nil {
		info.PushConstantRangeCount = 1
		info.PPushConstantRanges = vk.Pin(&pins, &vk.PushConstantRange{StageFlags: vk.ShaderStageComputeBit, Size: uint32(p.push.Range.End())})
	}
	p.layout, err = create(d, "vkCreatePipelineLayout", d.calls.CreatePipelineLayout, &info)
	return err
}

func (d *Device) compile(p *pipeline) error {
	var pins runtime.Pinner
	defer pins.Unpin()
	module, err := create(d, "vkCreateShaderModule", d.calls.CreateShaderModule, &vk.ShaderModuleCreateInfo{
		SType: vk.StructureTypeShaderModuleCreateInfo, CodeSize: uintptr(4 * len(p.words)), PCode: vk.PinSlice(&pins, p.words),
	})
	defer d.calls.DestroyShaderModule(d.handle, module)
	// A module that the layer refused could crash the driver.
	if err := errors.Join(err, d.instance.log.take()); err != nil {
		return err
	}
	createOne := func(device vk.Device, info *vk.ComputePipelineCreateInfo, handle *vk.Pipeline) vk.Result {
		return d.calls.CreateComputePipelines(device, 0, 1, info, handle)
	}
	p.handle, err = create(d, "vkCreateComputePipelines", createOne, &vk.ComputePipelineCreateInfo{
		SType: vk.StructureTypeComputePipelineCreateInfo, Layout: p.layout, BasePipelineIndex: -1,
		Stage: vk.PipelineShaderStageCreateInfo{
			SType: vk.StructureTypePipelineShaderStageCreateInfo, Stage: vk.ShaderStageComputeBit,
			Module: module, PName: vk.Pin(&pins, vk.CString(p.entry.Name)),
		},
	})
	return errors.Join(err, d.instance.log.take())
}

// takeTable returns a table that no other dispatch of the submission has.
func (d *Device) takeTable(p *pipeline) (*table, error) {
	if p.taken == len(p.tables) {
		if err := d.addTables(p, max(1, len(p.tables))); err != nil {
			return nil, err
		}
	}
	p.taken++
	return p.tables[p.taken-1], nil
}

func (d *Device) addTables(p *pipeline, n int) error {
	var pins runtime.Pinner
	defer pins.Unpin()
	var sizes []vk.DescriptorPoolSize
	for i, s := range p.slots {
		sizes = append(sizes, vk.DescriptorPoolSize{Type: uint32(s.kind), DescriptorCount: uint32(n * p.counts[i])})
	}
	layouts := slices.Repeat(p.setLayouts, n)
	pool, err := create(d, "vkCreateDescriptorPool", d.calls.CreateDescriptorPool, &vk.DescriptorPoolCreateInfo{
		SType: vk.StructureTypeDescriptorPoolCreateInfo, MaxSets: uint32(len(layouts)), PoolSizeCount: uint32(len(sizes)), PPoolSizes: vk.PinSlice(&pins, sizes),
	})
	if err != nil {
		return err
	}
	p.pools = append(p.pools, pool)
	sets := make([]vk.DescriptorSet, len(layouts))
	if err := d.check("vkAllocateDescriptorSets", d.calls.AllocateDescriptorSets(d.handle, &vk.DescriptorSetAllocateInfo{
		SType: vk.StructureTypeDescriptorSetAllocateInfo, DescriptorPool: pool, DescriptorSetCount: uint32(len(layouts)), PSetLayouts: vk.PinSlice(&pins, layouts),
	}, &sets[0])); err != nil {
		return err
	}
	for sets := range slices.Chunk(sets, len(p.setLayouts)) {
		p.tables = append(p.tables, &table{sets: sets})
	}
	return nil
}

func (d *Device) release(program *program) {
	for _, v := range d.variants[program] {
		for _, p := range v.pipelines {
			d.queue.whenIdle(func() { d.destroyPipeline(p) })
		}
	}
	delete(d.variants, program)
}

func (d *Device) destroyPipeline(p *pipeline) {
	for _, pool := range p.pools {
		d.calls.DestroyDescriptorPool(d.handle, pool)
	}
	d.calls.DestroyPipeline(d.handle, p.handle)
	d.calls.DestroyPipelineLayout(d.handle, p.layout)
	for _, layout := range p.setLayouts {
		d.calls.DestroyDescriptorSetLayout(d.handle, layout)
	}
}
