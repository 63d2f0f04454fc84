// Package gputest runs shaders on a Vulkan device in tests.
package gputest

import (
	"image"
	"os"
	"testing"

	"github.com/go-shadergen/shadergen/example/internal/gpu"
	"github.com/vkngwrapper/core/v3/common"
	"github.com/vkngwrapper/core/v3/core1_0"
	"github.com/vkngwrapper/core/v3/core1_1"
	"github.com/vkngwrapper/core/v3/core1_2"
)

// Missing skips the test, or fails it if SHADERGEN_REQUIRE_TOOLS is 1.
func Missing(t testing.TB, reason any) {
	t.Helper()
	if os.Getenv("SHADERGEN_REQUIRE_TOOLS") == "1" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// smallTypes enables 8- and 16-bit types and every block layout.
var smallTypes = core1_2.PhysicalDeviceVulkan12Features{
	StorageBuffer8BitAccess:           true,
	UniformAndStorageBuffer8BitAccess: true,
	ShaderInt8:                        true,
	ShaderFloat16:                     true,
	ScalarBlockLayout:                 true,
	UniformBufferStandardLayout:       true,
	// vkngwrapper drops one of these from PhysicalDeviceVulkan11Features.
	NextOptions: common.NextOptions{Next: core1_1.PhysicalDevice16BitStorageFeatures{
		StorageBuffer16BitAccess:           true,
		UniformAndStorageBuffer16BitAccess: true,
	}},
}

// Open returns a device that lasts for the test. Any validation message fails the test.
func Open(t testing.TB) *gpu.Device {
	t.Helper()
	device, err := gpu.Open(smallTypes)
	Watch(t, device, err)
	return device
}

// Watch does the same for a device that the test has tried to open itself.
func Watch(t testing.TB, device *gpu.Device, err error) {
	t.Helper()
	if err != nil {
		Missing(t, err)
	}
	t.Cleanup(func() {
		if err := device.Close(); err != nil {
			t.Errorf("validation layer:\n%v", err)
		}
	})
	if !device.Validated {
		Missing(t, "the Vulkan validation layer is not installed")
	}
}

// Binding is a buffer in set 0. Its binding number is its place in the list.
type Binding struct {
	Data    []byte // uploaded before the dispatch, and overwritten with the result
	Uniform bool   // a uniform buffer, and not a storage buffer
}

// Dispatch runs groups workgroups of a compute module whose entry point is main.
func Dispatch(t testing.TB, d *gpu.Device, code []uint32, groups int, bindings ...Binding) {
	t.Helper()
	layout, sets, readBack := bind(t, d, bindings)
	pipeline, err := d.NewComputePipeline(stage(t, d, core1_0.StageCompute, code), layout)
	check(t, err)
	check(t, d.Submit(func(commands core1_0.CommandBuffer) error {
		d.CmdBindPipeline(commands, core1_0.PipelineBindPointCompute, pipeline)
		d.CmdBindDescriptorSets(commands, core1_0.PipelineBindPointCompute, layout, 0, sets, nil)
		d.CmdDispatch(commands, groups, 1, 1)
		return nil
	}))
	readBack()
}

// Draw draws one triangle, or a patch of three points, on 8 by 8 pixels. The entry point of each module is main.
func Draw(t testing.TB, d *gpu.Device, modules map[core1_0.ShaderStageFlags][]uint32, bindings ...Binding) {
	t.Helper()
	layout, sets, readBack := bind(t, d, bindings)
	var stages []core1_0.PipelineShaderStageCreateInfo
	for kind, code := range modules {
		stages = append(stages, stage(t, d, kind, code))
	}
	canvas, err := d.NewCanvas(image.Pt(8, 8))
	check(t, err)
	pipeline, err := canvas.NewPipeline(stages, &core1_0.PipelineVertexInputStateCreateInfo{}, layout)
	check(t, err)
	_, err = canvas.Draw([4]float32{}, func(commands core1_0.CommandBuffer) {
		d.CmdBindPipeline(commands, core1_0.PipelineBindPointGraphics, pipeline)
		d.CmdBindDescriptorSets(commands, core1_0.PipelineBindPointGraphics, layout, 0, sets, nil)
		d.CmdDraw(commands, 3, 1, 0, 0)
	})
	check(t, err)
	readBack()
}

func stage(t testing.TB, d *gpu.Device, kind core1_0.ShaderStageFlags, code []uint32) core1_0.PipelineShaderStageCreateInfo {
	t.Helper()
	module, _, err := d.CreateShaderModule(nil, core1_0.ShaderModuleCreateInfo{Code: code})
	check(t, err)
	d.Defer(func() { d.DestroyShaderModule(module, nil) })
	return core1_0.PipelineShaderStageCreateInfo{Stage: kind, Module: module, Name: "main"}
}

func bind(t testing.TB, d *gpu.Device, bindings []Binding) (_ core1_0.PipelineLayout, _ []core1_0.DescriptorSet, readBack func()) {
	t.Helper()
	var layoutInfo core1_0.DescriptorSetLayoutCreateInfo
	poolInfo := core1_0.DescriptorPoolCreateInfo{MaxSets: 1}
	for i, b := range bindings {
		layoutInfo.Bindings = append(layoutInfo.Bindings, core1_0.DescriptorSetLayoutBinding{
			Binding: i, DescriptorType: b.descriptorType(), DescriptorCount: 1, StageFlags: core1_0.StageAll,
		})
		poolInfo.PoolSizes = append(poolInfo.PoolSizes, core1_0.DescriptorPoolSize{Type: b.descriptorType(), DescriptorCount: 1})
	}
	setLayout, _, err := d.CreateDescriptorSetLayout(nil, layoutInfo)
	check(t, err)
	d.Defer(func() { d.DestroyDescriptorSetLayout(setLayout, nil) })
	setLayouts := []core1_0.DescriptorSetLayout{setLayout}
	pool, err := d.NewDescriptorPool(poolInfo)
	check(t, err)
	sets, _, err := d.AllocateDescriptorSets(core1_0.DescriptorSetAllocateInfo{DescriptorPool: pool, SetLayouts: setLayouts})
	check(t, err)
	buffers := upload(t, d, sets[0], bindings)

	layout, _, err := d.CreatePipelineLayout(nil, core1_0.PipelineLayoutCreateInfo{SetLayouts: setLayouts})
	check(t, err)
	d.Defer(func() { d.DestroyPipelineLayout(layout, nil) })
	return layout, sets, func() {
		for i, b := range bindings {
			copy(b.Data, buffers[i].Mapped)
		}
	}
}

func (b Binding) descriptorType() core1_0.DescriptorType {
	if b.Uniform {
		return core1_0.DescriptorTypeUniformBuffer
	}
	return core1_0.DescriptorTypeStorageBuffer
}

func upload(t testing.TB, d *gpu.Device, set core1_0.DescriptorSet, bindings []Binding) []gpu.Buffer {
	t.Helper()
	var buffers []gpu.Buffer
	for i, b := range bindings {
		buffer, err := d.NewBuffer(len(b.Data), core1_0.BufferUsageUniformBuffer|core1_0.BufferUsageStorageBuffer)
		check(t, err)
		copy(buffer.Mapped, b.Data)
		buffers = append(buffers, buffer)
		check(t, d.UpdateDescriptorSets([]core1_0.WriteDescriptorSet{{
			DstSet: set, DstBinding: i, DescriptorType: b.descriptorType(),
			BufferInfo: []core1_0.DescriptorBufferInfo{{Buffer: buffer.Handle, Range: len(b.Data)}},
		}}, nil))
	}
	return buffers
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
