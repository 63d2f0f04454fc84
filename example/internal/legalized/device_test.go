package legalized

import (
	"encoding/binary"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-shadergen/shadergen/example/internal/gpu"
	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
	"github.com/vkngwrapper/core/v3/core1_0"
)

const threads = 64

// bench holds the resources that testdata/resources.hlsli declares.
type bench struct {
	*gpu.Device
	buffers []gpu.Buffer
	layout  core1_0.PipelineLayout
	sets    []core1_0.DescriptorSet
}

var bindings = []core1_0.DescriptorSetLayoutBinding{
	{DescriptorType: core1_0.DescriptorTypeStorageBuffer, DescriptorCount: 1},
	{DescriptorType: core1_0.DescriptorTypeStorageBuffer, DescriptorCount: 1},
	{DescriptorType: core1_0.DescriptorTypeSampledImage, DescriptorCount: 1},
	{DescriptorType: core1_0.DescriptorTypeSampledImage, DescriptorCount: 1},
	{DescriptorType: core1_0.DescriptorTypeSampledImage, DescriptorCount: 4},
	{DescriptorType: core1_0.DescriptorTypeSampler, DescriptorCount: 1},
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newBench(t *testing.T) *bench {
	b := &bench{Device: gputest.Open(t)}
	var layoutInfo core1_0.DescriptorSetLayoutCreateInfo
	poolInfo := core1_0.DescriptorPoolCreateInfo{MaxSets: 1}
	for i, binding := range bindings {
		binding.Binding, binding.StageFlags = i, core1_0.StageCompute|core1_0.StageFragment
		layoutInfo.Bindings = append(layoutInfo.Bindings, binding)
		poolInfo.PoolSizes = append(poolInfo.PoolSizes, core1_0.DescriptorPoolSize{Type: binding.DescriptorType, DescriptorCount: binding.DescriptorCount})
	}
	setLayout, _, err := b.CreateDescriptorSetLayout(nil, layoutInfo)
	check(t, err)
	b.Defer(func() { b.DestroyDescriptorSetLayout(setLayout, nil) })
	setLayouts := []core1_0.DescriptorSetLayout{setLayout}
	b.layout, _, err = b.CreatePipelineLayout(nil, core1_0.PipelineLayoutCreateInfo{SetLayouts: setLayouts})
	check(t, err)
	b.Defer(func() { b.DestroyPipelineLayout(b.layout, nil) })
	pool, err := b.NewDescriptorPool(poolInfo)
	check(t, err)
	b.sets, _, err = b.AllocateDescriptorSets(core1_0.DescriptorSetAllocateInfo{DescriptorPool: pool, SetLayouts: setLayouts})
	check(t, err)
	noise := rand.NewChaCha8([32]byte{})
	for _, binding := range layoutInfo.Bindings {
		write := core1_0.WriteDescriptorSet{DstSet: b.sets[0], DstBinding: binding.Binding, DescriptorType: binding.DescriptorType}
		for range binding.DescriptorCount {
			b.provide(t, &write, noise)
		}
		check(t, b.UpdateDescriptorSets([]core1_0.WriteDescriptorSet{write}, nil))
	}
	return b
}

// provide adds a new resource to write.
func (b *bench) provide(t *testing.T, write *core1_0.WriteDescriptorSet, noise *rand.ChaCha8) {
	switch write.DescriptorType {
	case core1_0.DescriptorTypeStorageBuffer:
		buffer, err := b.NewBuffer(4*threads, core1_0.BufferUsageStorageBuffer)
		check(t, err)
		b.buffers = append(b.buffers, buffer)
		write.BufferInfo = append(write.BufferInfo, core1_0.DescriptorBufferInfo{Buffer: buffer.Handle, Range: 4 * threads})
	case core1_0.DescriptorTypeSampler:
		sampler, err := b.NewSampler()
		check(t, err)
		write.ImageInfo = append(write.ImageInfo, core1_0.DescriptorImageInfo{Sampler: sampler})
	default:
		picture := image.NewNRGBA(image.Rect(0, 0, 16, 16))
		_, err := noise.Read(picture.Pix)
		check(t, err)
		texture, err := b.NewTexture(picture)
		check(t, err)
		write.ImageInfo = append(write.ImageInfo, core1_0.DescriptorImageInfo{ImageView: texture.View, ImageLayout: core1_0.ImageLayoutShaderReadOnlyOptimal})
	}
}

func (b *bench) stage(t *testing.T, stage core1_0.ShaderStageFlags, code []uint32) core1_0.PipelineShaderStageCreateInfo {
	module, _, err := b.CreateShaderModule(nil, core1_0.ShaderModuleCreateInfo{Code: code})
	check(t, err)
	b.Defer(func() { b.DestroyShaderModule(module, nil) })
	return core1_0.PipelineShaderStageCreateInfo{Stage: stage, Module: module, Name: "main"}
}

// contents is what both buffers hold.
type contents [2][threads]float32

// run runs one workgroup of a module on buffers that hold before.
func (b *bench) run(t *testing.T, code []uint32, before contents) (after contents) {
	for i, buffer := range b.buffers {
		_, err := binary.Encode(buffer.Mapped, binary.NativeEndian, before[i])
		check(t, err)
	}
	pipeline, err := b.NewComputePipeline(b.stage(t, core1_0.StageCompute, code), b.layout)
	check(t, err)
	check(t, b.Submit(func(commands core1_0.CommandBuffer) error {
		b.CmdBindPipeline(commands, core1_0.PipelineBindPointCompute, pipeline)
		b.CmdBindDescriptorSets(commands, core1_0.PipelineBindPointCompute, b.layout, 0, b.sets, nil)
		b.CmdDispatch(commands, 1, 1, 1)
		return nil
	}))
	for i, buffer := range b.buffers {
		_, err := binary.Decode(buffer.Mapped, binary.NativeEndian, &after[i])
		check(t, err)
	}
	return after
}
