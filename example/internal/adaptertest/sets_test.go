package adaptertest

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/CannibalVox/cgoparam"
	"github.com/vkngwrapper/core/v3/common"
	"github.com/vkngwrapper/core/v3/core1_0"

	"github.com/go-shadergen/shadergen/example/internal/gpu"
	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
	"github.com/go-shadergen/shadergen/gen/device"
)

// openFor opens a device with nothing but a pipeline's needs.
func openFor(t *testing.T, p ShaderPipeline) *gpu.Device {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	needs := device.Merge(p.Needs)
	d, err := gpu.OpenWith(func(instance core1_0.CoreInstanceDriver, physical core1_0.PhysicalDevice, info *core1_0.DeviceCreateInfo) error {
		offer := must(ShaderOfferOf(instance, physical))
		const rare = "descriptorSetHostMapping" // of one vendor's extension
		if lacking := device.Lacks(needs.With(rare), offer); !slices.Contains(lacking, "feature "+rare) {
			t.Errorf("asked for %s, the device lacks only %q", rare, lacking)
		}
		if lacking := device.Lacks(needs, offer); len(lacking) > 0 {
			return fmt.Errorf("%w: %q", errors.ErrUnsupported, lacking)
		}
		info.EnabledExtensionNames, info.Next = needs.Extensions, ShaderChain{device.FeatureChain(needs, &pinner)}
		return nil
	})
	if errors.Is(err, errors.ErrUnsupported) && os.Getenv("VK_DRIVER_FILES") == "" { // a driver that was chosen must do
		t.Skip(err)
	}
	gputest.Watch(t, d, err)
	return d
}

// A pipeline's own pool and allocation pass over a pushed set, and give a variable count its most.
func TestPushedAndBindlessSets(t *testing.T) {
	p := SetsPipeline
	d := openFor(t, p.ShaderPipeline)
	layout := must(p.CreateLayout(d))
	defer layout.Destroy(d)
	sets := must(layout.AllocateSets(d, must(d.NewDescriptorPool(p.PoolInfo(1)))))
	tables := sets[TablesSet.Number]
	term := func(value uint32) core1_0.Buffer {
		buffer := must(d.NewBuffer(p.Term.Size(), core1_0.BufferUsageStorageBuffer))
		check(p.Term.Write(buffer.Mapped, &Term{Value: value}))
		return buffer.Handle
	}
	check(TablesSet.Write(d, tables, TablesResources{Extra: ShaderHandle(newTable(d, 5, 7).Handle()), Term: []ShaderBufferInfo{ShaderBufferOf(term(10))}}))
	if err := TablesSet.WriteElement(d, 100, p.Term.Descriptor(tables, term(0), 0)); err == nil {
		t.Error("element 100 of 100 was written")
	}

	stages := must(p.CreateStages(d))
	defer stages.Destroy(d)
	pipeline, sums := must(d.NewComputePipeline(stages[0], layout.Pipeline)), must(d.NewBuffer(p.Sums.Size(2), core1_0.BufferUsageStorageBuffer))
	const compute = core1_0.PipelineBindPointCompute
	check(d.Submit(func(commands core1_0.CommandBuffer) error {
		d.CmdBindPipeline(commands, compute, pipeline)
		TablesSet.Bind(d, commands, compute, layout.Pipeline, tables)
		check(ShaderPushSet(d, commands, compute, layout.Pipeline, PushedSet, PushedResources{Sums: ShaderBufferOf(sums.Handle)}))
		d.CmdDispatch(commands, 2, 1, 1)
		return TablesSet.WriteElement(d, 99, p.Term.Descriptor(tables, term(20), 0)) // after the bind
	}))
	if got := must(p.Sums.View(sums.Mapped, 2)); !slices.Equal(got, []uint32{17, 27}) || sets[PushedSet.Number].Initialized() {
		t.Errorf("the sums are %v, and the sets %v", got, sets)
	}
}

// Vulkan allows neither a pool of no sets nor a range of no bytes.
func TestNothingIsEmpty(t *testing.T) {
	d := gputest.Open(t)
	layout := must(EmptyPipeline.CreateLayout(d))
	defer layout.Destroy(d)
	if sets := must(layout.AllocateSets(d, must(d.NewDescriptorPool(EmptyPipeline.PoolInfo(1))))); len(sets) != 0 {
		t.Errorf("a pipeline without sets has %v", sets)
	}
	var set core1_0.DescriptorSet
	array, block := SetsPipeline.Sums.Descriptor(set, core1_0.Buffer{}, 0, 0), ShaderBuffer[struct{}]{}.Descriptor(set, core1_0.Buffer{}, 0)
	if array.BufferInfo[0].Range != 4 || block.BufferInfo[0].Range == 0 {
		t.Errorf("the writes are %+v and %+v", array, block)
	}
}

func TestAccelerationStructureInSet(t *testing.T) {
	allocator := cgoparam.GetAlloc()
	defer cgoparam.ReturnAlloc(allocator)
	write := ShaderWrite{Type: ShaderDescriptorAccelerationStructure, Handle: 77}.forSet(core1_0.DescriptorSet{})
	got := (*struct { // VkWriteDescriptorSetAccelerationStructureKHR
		sType      uint32
		next       unsafe.Pointer
		count      uint32
		structures *uint64
	})(must(common.AllocOptions(allocator, write.Next)))
	if got.sType != 1000150007 || got.next != nil || got.count != 1 || *got.structures != 77 {
		t.Errorf("the structure is %+v", *got)
	}
}
