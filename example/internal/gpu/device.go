// Package gpu is the Vulkan plumbing that the examples share: a headless device
// that collects validation messages, and buffers, images and commands on it.
// Nothing here knows about any shader.
package gpu

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/vkngwrapper/core/v3"
	"github.com/vkngwrapper/core/v3/common"
	"github.com/vkngwrapper/core/v3/core1_0"
	debug "github.com/vkngwrapper/extensions/v3/ext_debug_utils"
)

const validationLayer = "VK_LAYER_KHRONOS_validation"

// Device is a Vulkan 1.2 device with one queue. What is made through it lives until Close.
type Device struct {
	core1_0.CoreDeviceDriver
	Limits    *core1_0.PhysicalDeviceLimits
	Validated bool // whether the validation layer is installed

	memoryTypes []core1_0.MemoryType
	queue       core1_0.Queue
	commandPool core1_0.CommandPool
	cleanups    []func()

	mu       sync.Mutex
	messages []error
}

// Open opens the first device that can draw and compute, with every 1.0 feature that
// the driver offers. features is a chain of more feature structures to enable, or nil.
func Open(features common.Options) (*Device, error) {
	return OpenWith(func(instance core1_0.CoreInstanceDriver, physical core1_0.PhysicalDevice, info *core1_0.DeviceCreateInfo) error {
		info.EnabledFeatures, info.Next = instance.GetPhysicalDeviceFeatures(physical), features
		return nil
	})
}

// An Enabler adds features and extensions to the create info of a device.
type Enabler func(core1_0.CoreInstanceDriver, core1_0.PhysicalDevice, *core1_0.DeviceCreateInfo) error

// OpenWith is Open with only what enable adds.
func OpenWith(enable Enabler) (*Device, error) {
	d := &Device{}
	instance, err := d.createInstance()
	if err == nil {
		err = d.createDevice(instance, enable)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("opening a Vulkan device: %w", err), d.Close())
	}
	return d, nil
}

// Defer registers a function for Close to call, last in, first out.
func (d *Device) Defer(cleanup func()) { d.cleanups = append(d.cleanups, cleanup) }

// Close destroys everything. Its error holds every warning and error of the
// validation layer, which would otherwise only print them.
func (d *Device) Close() error {
	for _, cleanup := range slices.Backward(d.cleanups) {
		cleanup()
	}
	d.cleanups = nil
	d.mu.Lock()
	defer d.mu.Unlock()
	return errors.Join(d.messages...)
}

func (d *Device) createInstance() (core1_0.CoreInstanceDriver, error) {
	global, err := core.CreateSystemDriver()
	if err != nil {
		return nil, err
	}
	layers, _, err := global.AvailableLayers()
	if err != nil {
		return nil, err
	}
	info := core1_0.InstanceCreateInfo{ApplicationName: "shadergen example", APIVersion: common.Vulkan1_2}
	if d.Validated = layers[validationLayer] != nil; d.Validated {
		info.EnabledLayerNames = []string{validationLayer}
		info.EnabledExtensionNames = []string{debug.ExtensionName}
	}
	instance, _, err := global.CreateInstance(nil, info)
	if err != nil {
		return nil, err
	}
	d.Defer(func() { instance.DestroyInstance(nil) })
	if d.Validated {
		err = d.collectMessages(instance)
	}
	return instance, err
}

func (d *Device) collectMessages(instance core1_0.CoreInstanceDriver) error {
	utils := debug.CreateExtensionDriverFromCoreDriver(instance)
	messenger, _, err := utils.CreateDebugUtilsMessenger(nil, debug.DebugUtilsMessengerCreateInfo{
		MessageSeverity: debug.SeverityWarning | debug.SeverityError,
		MessageType:     debug.TypeValidation | debug.TypePerformance,
		UserCallback: func(_ debug.DebugUtilsMessageTypeFlags, _ debug.DebugUtilsMessageSeverityFlags, data *debug.DebugUtilsMessengerCallbackData) bool {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.messages = append(d.messages, errors.New(data.Message))
			return false
		},
	})
	if err == nil {
		d.Defer(func() { utils.DestroyDebugUtilsMessenger(messenger, nil) })
	}
	return err
}

func (d *Device) createDevice(instance core1_0.CoreInstanceDriver, enable Enabler) error {
	physical, family, err := choose(instance)
	if err != nil {
		return err
	}
	properties, err := instance.GetPhysicalDeviceProperties(physical)
	if err != nil {
		return err
	}
	d.Limits = properties.Limits
	d.memoryTypes = instance.GetPhysicalDeviceMemoryProperties(physical).MemoryTypes

	info := core1_0.DeviceCreateInfo{QueueCreateInfos: []core1_0.DeviceQueueCreateInfo{{QueueFamilyIndex: family, QueuePriorities: []float32{1}}}}
	if err := enable(instance, physical, &info); err != nil {
		return err
	}
	d.CoreDeviceDriver, _, err = instance.CreateDevice(physical, nil, info)
	if err != nil {
		return err
	}
	d.Defer(func() { d.DestroyDevice(nil) })
	d.queue = d.GetQueue(family, 0)

	d.commandPool, _, err = d.CreateCommandPool(nil, core1_0.CommandPoolCreateInfo{QueueFamilyIndex: family})
	if err == nil {
		d.Defer(func() { d.DestroyCommandPool(d.commandPool, nil) })
	}
	return err
}

func choose(instance core1_0.CoreInstanceDriver) (device core1_0.PhysicalDevice, queueFamily int, err error) {
	devices, _, err := instance.EnumeratePhysicalDevices()
	if err != nil {
		return device, 0, err
	}
	const wanted = core1_0.QueueGraphics | core1_0.QueueCompute
	for _, candidate := range devices {
		for i, family := range instance.GetPhysicalDeviceQueueFamilyProperties(candidate) {
			if family.QueueFlags&wanted == wanted && candidate.DeviceAPIVersion().IsAtLeast(common.Vulkan1_2) {
				return candidate, i, nil
			}
		}
	}
	return device, 0, errors.New("no Vulkan 1.2 device can both draw and compute")
}

// Submit runs the commands that record records, and waits until the host can
// see all that they wrote.
func (d *Device) Submit(record func(core1_0.CommandBuffer) error) error {
	buffers, _, err := d.AllocateCommandBuffers(core1_0.CommandBufferAllocateInfo{CommandPool: d.commandPool, CommandBufferCount: 1})
	if err != nil {
		return err
	}
	defer d.FreeCommandBuffers(buffers...)
	commands := buffers[0]
	if _, err := d.BeginCommandBuffer(commands, core1_0.CommandBufferBeginInfo{}); err != nil {
		return err
	}
	if err := record(commands); err != nil {
		return err
	}
	visible := []core1_0.MemoryBarrier{{
		SrcAccessMask: core1_0.AccessMemoryWrite,
		DstAccessMask: core1_0.AccessHostRead | core1_0.AccessMemoryRead | core1_0.AccessMemoryWrite,
	}}
	later := core1_0.PipelineStageHost | core1_0.PipelineStageAllCommands
	if err := d.CmdPipelineBarrier(commands, core1_0.PipelineStageAllCommands, later, 0, visible, nil, nil); err != nil {
		return err
	}
	if _, err := d.EndCommandBuffer(commands); err != nil {
		return err
	}
	if _, err := d.QueueSubmit(d.queue, nil, core1_0.SubmitInfo{CommandBuffers: buffers}); err != nil {
		return err
	}
	_, err = d.QueueWaitIdle(d.queue)
	return err
}

// NewDescriptorPool creates a descriptor pool.
func (d *Device) NewDescriptorPool(info core1_0.DescriptorPoolCreateInfo) (core1_0.DescriptorPool, error) {
	pool, _, err := d.CreateDescriptorPool(nil, info)
	if err == nil {
		d.Defer(func() { d.DestroyDescriptorPool(pool, nil) })
	}
	return pool, err
}
