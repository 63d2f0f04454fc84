package compute

// This file loads Vulkan, makes an instance, and collects the validation layer's messages.

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/go-shadergen/shadergen/gen/compute/internal/vk"
	"github.com/go-shadergen/shadergen/reflect"
)

const (
	oldestMinor, newestMinor = 1, 4 // the versions 1.x of Vulkan that this package speaks
	validationLayer          = "VK_LAYER_KHRONOS_validation"
)

func minorOf(version uint32) int { return int(version >> 12 & 0x3ff) }

var library = sync.OnceValues(func() (*vk.Library, error) { return vk.Load(vk.LibraryNames()) })

func noDevice(cause any) error {
	advice := "install your GPU's Vulkan driver, or Mesa's lavapipe for the CPU (Debian's mesa-vulkan-drivers has both)"
	switch runtime.GOOS {
	case "darwin":
		advice = "install MoltenVK and the loader (brew install molten-vk vulkan-loader)"
	case "windows":
		advice = "install or update your GPU's driver"
	}
	return fmt.Errorf("%w: %s: %v", ErrNoDevice, advice, cause)
}

type instance struct {
	vk.InstanceCalls
	handle    vk.Instance
	minor     int
	messenger vk.DebugUtilsMessengerEXT
	log       *messageLog // nil without validation
}

func newInstance(validate bool) (*instance, error) {
	lib, err := library()
	if err != nil {
		return nil, noDevice(err)
	}
	var version uint32
	if lib.Addresses.EnumerateInstanceVersion == 0 || lib.EnumerateInstanceVersion(&version) != vk.Success {
		return nil, noDevice("the loader is older than Vulkan 1.1")
	}
	in := &instance{minor: min(minorOf(version), newestMinor)}

	var pins runtime.Pinner
	defer pins.Unpin()
	info := vk.InstanceCreateInfo{
		SType:            vk.StructureTypeInstanceCreateInfo,
		PApplicationInfo: vk.Pin(&pins, &vk.ApplicationInfo{SType: vk.StructureTypeApplicationInfo, ApiVersion: reflect.APIVersion(in.minor)}),
	}
	var extensions []string
	// Without this the loader hides drivers such as MoltenVK.
	const portability = "VK_KHR_portability_enumeration"
	offered, _ := vk.List(func(n *uint32, items *vk.ExtensionProperties) vk.Result {
		return lib.EnumerateInstanceExtensionProperties(nil, n, items)
	})
	if slices.ContainsFunc(offered, func(e vk.ExtensionProperties) bool { return vk.String(e.ExtensionName[:]) == portability }) {
		extensions = append(extensions, portability)
		info.Flags = vk.InstanceCreateEnumeratePortabilityBitKHR
	}
	if validate {
		layers, _ := vk.List(lib.EnumerateInstanceLayerProperties)
		if !slices.ContainsFunc(layers, func(l vk.LayerProperties) bool { return vk.String(l.LayerName[:]) == validationLayer }) {
			return nil, errorOf(ErrUnsupported, "the layer %s is not installed", validationLayer)
		}
		extensions = append(extensions, "VK_EXT_debug_utils", "VK_EXT_validation_features")
		info.EnabledLayerCount, info.PpEnabledLayerNames = 1, vk.PinStrings(&pins, []string{validationLayer})
		info.PNext = unsafe.Pointer(vk.Pin(&pins, &vk.ValidationFeaturesEXT{
			SType:                         vk.StructureTypeValidationFeaturesEXT,
			EnabledValidationFeatureCount: 1,
			PEnabledValidationFeatures:    vk.Pin(&pins, new(uint32(vk.ValidationFeatureEnableSynchronizationValidationEXT))),
		}))
	}
	info.EnabledExtensionCount, info.PpEnabledExtensionNames = uint32(len(extensions)), vk.PinStrings(&pins, extensions)
	if err := check("vkCreateInstance", lib.CreateInstance(&info, &in.handle)); err != nil {
		return nil, noDevice(err)
	}
	in.Load(func(name string) uintptr { return lib.Find(in.handle, name) })
	if validate {
		if err := in.listen(); err != nil {
			in.destroy()
			return nil, err
		}
	}
	return in, nil
}

func (in *instance) destroy() {
	if in.messenger != 0 {
		in.DestroyDebugUtilsMessengerEXT(in.handle, in.messenger)
	}
	in.DestroyInstance(in.handle)
	if in.log != nil {
		in.log.pins.Unpin()
	}
}

// A messageLog holds messages until a call returns them. The layer may add to it from any thread.
type messageLog struct {
	mu       sync.Mutex
	messages []error
	pins     runtime.Pinner // of the log itself, whose address the layer keeps
}

// onMessage is made once, since a process has a fixed number of callbacks.
var onMessage = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(_, _ uintptr, data *vk.DebugUtilsMessengerCallbackDataEXT, log *messageLog) uintptr {
		log.mu.Lock()
		defer log.mu.Unlock()
		log.messages = append(log.messages, fmt.Errorf("%w: %s", ErrValidation, vk.GoString(data.PMessage)))
		return 0
	})
})

func (in *instance) listen() error {
	in.log = &messageLog{}
	return check("vkCreateDebugUtilsMessengerEXT", in.CreateDebugUtilsMessengerEXT(in.handle, &vk.DebugUtilsMessengerCreateInfoEXT{
		SType:           vk.StructureTypeDebugUtilsMessengerCreateInfoEXT,
		MessageSeverity: vk.DebugUtilsMessageSeverityWarningBitEXT | vk.DebugUtilsMessageSeverityErrorBitEXT,
		MessageType:     vk.DebugUtilsMessageTypeValidationBitEXT | vk.DebugUtilsMessageTypePerformanceBitEXT,
		PfnUserCallback: onMessage(),
		PUserData:       unsafe.Pointer(vk.Pin(&in.log.pins, in.log)),
	}, &in.messenger))
}

// take returns the messages since it was last called.
func (l *messageLog) take() error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	err := errors.Join(l.messages...)
	l.messages = nil
	return err
}
