package adaptertest

import (
	"encoding/binary"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/vkngwrapper/core/v3/common"
	"github.com/vkngwrapper/core/v3/core1_0"
	"github.com/vkngwrapper/core/v3/core1_2"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/example/internal/gpu"
	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
	"github.com/go-shadergen/shadergen/reflect"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func TestDescriptors(t *testing.T) {
	d, p := gputest.Open(t), GatherPipeline
	layout := must(p.CreateLayout(d))
	defer layout.Destroy(d)
	sets := must(layout.AllocateSets(d, must(d.NewDescriptorPool(p.PoolInfo(1)))))

	stride := p.Pick.Stride(d.Limits.MinUniformBufferOffsetAlignment)
	picks := must(d.NewBuffer(3*stride, core1_0.BufferUsageUniformBuffer))
	for i := range 3 {
		check(p.Pick.Write(picks.Mapped[i*stride:], &Pick{Value: uint32(10 + i)}))
	}
	gathered := must(d.NewBuffer(p.Gathered.Size(), core1_0.BufferUsageStorageBuffer))
	writes := []core1_0.WriteDescriptorSet{
		p.Pick.Descriptor(sets[p.Pick.Set], picks.Handle, 0),
		p.Filtering.Descriptor(sets[p.Filtering.Set], must(d.NewSampler())),
		p.Table.Descriptor(sets[p.Table.Set], newTable(d, 5, 7)),
		p.Gathered.Descriptor(sets[p.Gathered.Set], gathered.Handle, 0),
	}
	for i, texel := range [][]byte{{255, 0, 0, 255}, {0, 255, 0, 255}} {
		picture := must(d.NewTexture(&image.NRGBA{Pix: texel, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
		write := p.Pictures.Descriptor(sets[p.Pictures.Set], picture.View, core1_0.ImageLayoutShaderReadOnlyOptimal)
		write.DstArrayElement = i
		writes = append(writes, write)
	}
	check(d.UpdateDescriptorSets(writes, nil))

	stages := must(p.CreateStages(d))
	defer stages.Destroy(d)
	pipeline := must(d.NewComputePipeline(stages[0], layout.Pipeline))
	check(d.Submit(func(commands core1_0.CommandBuffer) error {
		d.CmdBindPipeline(commands, core1_0.PipelineBindPointCompute, pipeline)
		d.CmdBindDescriptorSets(commands, core1_0.PipelineBindPointCompute, layout.Pipeline, 0, sets, []int{2 * stride})
		d.CmdDispatch(commands, 1, 1, 1)
		return nil
	}))
	got := must(p.Gathered.View(gathered.Mapped))
	if got.Picked != 12 || got.LookedUp != 7 || got.Color[0] > 0.01 || got.Color[1] < 0.99 {
		t.Errorf("got %+v, want 12, 7 and green", *got)
	}
}

func newTable(d *gpu.Device, values ...uint32) core1_0.BufferView {
	buffer := must(d.NewBuffer(4*len(values), core1_0.BufferUsageUniformTexelBuffer))
	must(binary.Encode(buffer.Mapped, binary.LittleEndian, values))
	view, _, err := d.CreateBufferView(nil, core1_0.BufferViewCreateInfo{Buffer: buffer.Handle, Format: core1_0.FormatR32UnsignedInt, Range: len(buffer.Mapped)})
	check(err)
	d.Defer(func() { d.DestroyBufferView(view, nil) })
	return view
}

func TestUnboundedArray(t *testing.T) {
	p := BindlessPipeline
	if _, err := p.CreateLayout(gputest.Open(t)); err == nil || !strings.Contains(err.Error(), "binding 1 is an unbounded array") {
		t.Errorf("a layout without a size gave %v", err)
	}
	info := must(p.WithCount(p.Textures.ShaderBinding, 500).SetLayoutInfo(0))
	flags := info.Next.(core1_2.DescriptorSetLayoutBindingFlagsCreateInfo).BindingFlags
	if info.Bindings[1].DescriptorCount != 500 || !slices.Equal(flags, []core1_2.DescriptorBindingFlags{0, core1_2.DescriptorBindingPartiallyBound}) {
		t.Errorf("the layout is %+v", info)
	}
}

// reload is the function that docs/generated-code.md shows.
func reload(name string, text []byte) ([]uint32, error) {
	result, err := compiler.Compile(nil, compiler.Source{Name: name, Text: text})
	if err != nil {
		return nil, err
	}
	module, err := reflect.ReadWords(result.SPIRV)
	if err != nil {
		return nil, err
	}
	fresh, err := reflect.NewPipeline(reflect.Shader{Module: module, Entry: module.EntryPoints[0]})
	if err != nil {
		return nil, err
	}
	return result.SPIRV, fresh.Fits(GatherPipeline.Signature)
}

func TestHotReload(t *testing.T) {
	const edited = `#version 450
layout(set = 3, binding = 1) buffer Gathered { uint picked; uint looked_up; vec4 color; };
void main() { color = vec4(1.0); }
`
	if _, err := reload("gather.comp", []byte(edited)); err != nil {
		t.Errorf("new code on the same interface: %v", err)
	}
	_, err := reload("gather.comp", []byte(strings.Replace(edited, "uint picked", "float picked", 1)))
	if err == nil || !strings.Contains(err.Error(), "was uint picked and is now float picked") {
		t.Errorf("a changed member gave %v", err)
	}
}

// structures stands for a VkWriteDescriptorSetAccelerationStructureKHR.
type structures struct{ common.Options }

func (structures) WriteDescriptorSetCount() int { return 1 }

func TestAccelerationStructureWrite(t *testing.T) {
	scene := ShaderAccelerationStructure{ShaderBinding{Binding: 4, Type: ShaderDescriptorAccelerationStructure}}
	write := scene.Descriptor(core1_0.DescriptorSet{}, structures{})
	if write.DstBinding != 4 || write.DescriptorType != 1000150000 || write.Next != (structures{}) {
		t.Errorf("the write is %+v", write)
	}
}
