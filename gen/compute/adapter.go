package compute

// This file describes the physical devices, and chooses among them.

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
)

// DeviceKind is a class of device. [Open] prefers the lower.
type DeviceKind int

// The kinds of device.
const (
	DiscreteGPU DeviceKind = iota
	IntegratedGPU
	VirtualGPU
	CPU
	OtherDevice
)

var deviceKinds = [...]struct {
	vulkan uint32
	name   string
}{
	DiscreteGPU:   {vk.PhysicalDeviceTypeDiscreteGpu, "discrete GPU"},
	IntegratedGPU: {vk.PhysicalDeviceTypeIntegratedGpu, "integrated GPU"},
	VirtualGPU:    {vk.PhysicalDeviceTypeVirtualGpu, "virtual GPU"},
	CPU:           {vk.PhysicalDeviceTypeCpu, "CPU"},
	OtherDevice:   {vk.PhysicalDeviceTypeOther, "other device"},
}

func (k DeviceKind) String() string { return deviceKinds[min(uint(k), uint(OtherDevice))].name }

// DeviceInfo describes a device.
type DeviceInfo struct {
	Index        int // in the list of [Devices]
	Name         string
	Kind         DeviceKind
	APIVersion   uint32 // as VK_MAKE_API_VERSION gives it
	Memory       uint64 // bytes in its largest heap of local memory
	SubgroupSize int
	MaxGroups    [3]int // in one dispatch
}

func (i DeviceInfo) String() string {
	return fmt.Sprintf("%s (%v, Vulkan 1.%d)", i.Name, i.Kind, minorOf(i.APIVersion))
}

// Devices lists the devices that can compute. If there is none, the error matches [ErrNoDevice].
func Devices() ([]DeviceInfo, error) {
	in, err := newInstance(false)
	if err != nil {
		return nil, err
	}
	defer in.destroy()
	adapters, err := in.adapters(Needs{})
	var infos []DeviceInfo
	for _, a := range adapters {
		infos = append(infos, a.info)
	}
	return infos, err
}

// An adapter is a physical device.
type adapter struct {
	handle        vk.PhysicalDevice
	info          DeviceInfo
	limits        vk.PhysicalDeviceLimits
	memory        vk.PhysicalDeviceMemoryProperties
	maxAllocation uint64
	family        uint32 // of the queue
	timestampBits uint32
	offers        abilities
}

func (in *instance) adapters(needs Needs) ([]*adapter, error) {
	handles, result := vk.List(func(n *uint32, items *vk.PhysicalDevice) vk.Result {
		return in.EnumeratePhysicalDevices(in.handle, n, items)
	})
	if err := check("vkEnumeratePhysicalDevices", result); err != nil {
		return nil, noDevice(err)
	}
	var adapters []*adapter
	for _, handle := range handles {
		if a := in.describe(handle, needs); a != nil {
			a.info.Index = len(adapters)
			adapters = append(adapters, a)
		}
	}
	if len(adapters) == 0 {
		return nil, noDevice("no driver offers a device with Vulkan 1.1 and a compute queue")
	}
	return adapters, nil
}

// describe returns nil for a device that cannot serve.
func (in *instance) describe(handle vk.PhysicalDevice, needs Needs) *adapter {
	var properties vk.PhysicalDeviceProperties
	in.GetPhysicalDeviceProperties(handle, &properties)
	families, _ := vk.List(func(n *uint32, items *vk.QueueFamilyProperties) vk.Result {
		in.GetPhysicalDeviceQueueFamilyProperties(handle, n, items)
		return vk.Success
	})
	// Only a queue that can also draw may copy to a depth image.
	family := -1
	for _, flags := range []uint32{vk.QueueComputeBit | vk.QueueGraphicsBit, vk.QueueComputeBit} {
		if family < 0 {
			family = slices.IndexFunc(families, func(f vk.QueueFamilyProperties) bool { return f.QueueFlags&flags == flags })
		}
	}
	minor := min(in.minor, minorOf(properties.ApiVersion))
	if family < 0 || minor < oldestMinor {
		return nil
	}
	a := &adapter{
		handle: handle, limits: properties.Limits, family: uint32(family), timestampBits: families[family].TimestampValidBits,
		info:   DeviceInfo{Name: vk.String(properties.DeviceName[:]), Kind: OtherDevice, APIVersion: properties.ApiVersion},
		offers: in.abilities(handle, minor, needs),
	}
	for kind, k := range deviceKinds {
		if k.vulkan == properties.DeviceType {
			a.info.Kind = DeviceKind(kind)
		}
	}
	for axis, n := range a.limits.MaxComputeWorkGroupCount {
		a.info.MaxGroups[axis] = int(n)
	}
	in.GetPhysicalDeviceMemoryProperties(handle, &a.memory)
	for _, heap := range a.memory.MemoryHeaps[:a.memory.MemoryHeapCount] {
		if heap.Flags&vk.MemoryHeapDeviceLocalBit != 0 {
			a.info.Memory = max(a.info.Memory, heap.Size)
		}
	}
	in.addLaterProperties(a)
	return a
}

func (in *instance) addLaterProperties(a *adapter) {
	var pins runtime.Pinner
	defer pins.Unpin()
	floats := vk.Pin(&pins, &vk.PhysicalDeviceFloatControlsProperties{SType: vk.StructureTypePhysicalDeviceFloatControlsProperties})
	sizes := vk.Pin(&pins, &vk.PhysicalDeviceMaintenance3Properties{SType: vk.StructureTypePhysicalDeviceMaintenance3Properties})
	subgroups := vk.Pin(&pins, &vk.PhysicalDeviceSubgroupProperties{SType: vk.StructureTypePhysicalDeviceSubgroupProperties, PNext: unsafe.Pointer(sizes)})
	if a.offers.extensions["VK_KHR_shader_float_controls"] || a.offers.minor >= 2 {
		sizes.PNext = unsafe.Pointer(floats)
	}
	in.GetPhysicalDeviceProperties2(a.handle, &vk.PhysicalDeviceProperties2{SType: vk.StructureTypePhysicalDeviceProperties2, PNext: unsafe.Pointer(subgroups)})
	a.maxAllocation, a.info.SubgroupSize = sizes.MaxMemoryAllocationSize, int(subgroups.SubgroupSize)
	a.offers.refused = refusedCapabilities(subgroups.SupportedOperations, floats)
}

// choose returns the best adapter that has the needs, among those that choice names.
func choose(adapters []*adapter, choice string, needs Needs) (*adapter, error) {
	var named []*adapter
	var all, reasons []string
	index, err := strconv.Atoi(choice)
	isIndex := err == nil && index < len(adapters) // a greater number may be a model's, such as 4090
	for _, a := range adapters {
		all = append(all, fmt.Sprintf("%d: %v", a.info.Index, a.info))
		if isIndex && index == a.info.Index || !isIndex && strings.Contains(strings.ToLower(a.info.Name), strings.ToLower(choice)) {
			named = append(named, a)
		}
	}
	if len(named) == 0 {
		return nil, fmt.Errorf("%w matches %q among %s", ErrNoDevice, choice, strings.Join(all, "; "))
	}
	slices.SortStableFunc(named, func(a, b *adapter) int { return cmp.Compare(a.info.Kind, b.info.Kind) })
	for _, a := range named {
		missing := a.offers.lacks(needs)
		if len(missing) == 0 {
			return a, nil
		}
		reasons = append(reasons, a.info.Name+" lacks "+strings.Join(missing, ", "))
	}
	return nil, errorOf(ErrUnsupported, "no Vulkan device can run the shaders: %s", strings.Join(reasons, "; "))
}
