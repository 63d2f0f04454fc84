//go:build ignore

// vkngwrapper has no vkCmdPushDescriptorSet, so this calls it through cgo. Only a
// package that declares a pushed set gets the file.

package support

/*
#include <stdint.h>

static void shadergen_push(void *f, uintptr_t commands, int32_t point, uint64_t layout, uint32_t set, uint32_t count, void *writes) {
	((void (*)(void *, int32_t, uint64_t, uint32_t, uint32_t, void *))f)((void *)commands, point, layout, set, count, writes);
}
*/
import "C"

import (
	"errors"
	"unsafe"

	"github.com/CannibalVox/cgoparam"
	"github.com/vkngwrapper/core/v3/common"
	"github.com/vkngwrapper/core/v3/core1_0"
	"github.com/vkngwrapper/core/v3/loader"
)

// ShaderPushSet records the whole content of a set that is marked shadergen:push-descriptors.
// If a resource is missing it records nothing, and the error names it.
func ShaderPushSet[R any](device core1_0.DeviceDriver, commands core1_0.CommandBuffer, point core1_0.PipelineBindPoint, layout core1_0.PipelineLayout, set interface {
	PushedAt() (number uint32, err error)
	Descriptors(core1_0.DescriptorSet, R) ([]core1_0.WriteDescriptorSet, error)
}, resources R) error {
	number, err := set.PushedAt()
	if err != nil {
		return err
	}
	// Vulkan ignores the set of a pushed write, but vkngwrapper wants a handle.
	ignored := core1_0.InternalDescriptorSet(device.Device().Handle(), 0, loader.VkDescriptorSet(layout.Handle()), device.Device().APIVersion())
	writes, err := set.Descriptors(ignored, resources)
	if err != nil || len(writes) == 0 {
		return err
	}
	allocator := cgoparam.GetAlloc()
	defer cgoparam.ReturnAlloc(allocator)
	var push unsafe.Pointer
	for _, name := range [...]string{"vkCmdPushDescriptorSetKHR", "vkCmdPushDescriptorSet"} {
		if push == nil {
			push = device.Loader().LoadProcAddr((*loader.Char)(allocator.CString(name)))
		}
	}
	if push == nil {
		return errors.New("the device was created without VK_KHR_push_descriptor; enable the pipeline's Needs")
	}
	raw, err := common.AllocOptionSlice[loader.VkWriteDescriptorSet](allocator, writes)
	if err == nil {
		C.shadergen_push(push, C.uintptr_t(commands.Handle()), C.int32_t(point), C.uint64_t(layout.Handle()), C.uint32_t(number), C.uint32_t(len(writes)), unsafe.Pointer(raw))
	}
	return err
}
