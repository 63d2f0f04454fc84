package judge

// This file opens a device with exactly the given needs, under the validation layer.

/*
#cgo LDFLAGS: -lvulkan
#include <stdio.h>
#include <string.h>
#include <vulkan/vulkan.h>

static char said[1 << 16];

// An error also stops the call, so that the driver never sees what is invalid.
static VkBool32 hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
	const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
	size_t n = strlen(said);
	snprintf(said + n, sizeof said - n, "%s: %.600s\f", data->pMessageIdName, data->pMessage);
	return severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
}

static char *heard(void) { return said; }

static VkResult listen(VkInstance instance) {
	VkDebugUtilsMessengerCreateInfoEXT info = {
		.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
		.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
		.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
		.pfnUserCallback = hear,
	};
	VkDebugUtilsMessengerEXT messenger;
	return ((PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"))(instance, &info, NULL, &messenger);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-shadergen/shadergen/reflect"
)

// ErrUnsupported says that the driver lacks something, so that it cannot judge.
var ErrUnsupported = errors.New("not supported")

// An arena pins the Go memory that Vulkan's structures point to.
type arena struct{ runtime.Pinner }

func pin[T any](a *arena, v T) *T {
	a.Pin(&v)
	return &v
}

func pinAll[T any](a *arena, items []T) *T {
	if len(items) == 0 {
		return nil
	}
	a.Pin(&items[0])
	return &items[0]
}

func (a *arena) text(s string) *C.char {
	return (*C.char)(unsafe.Pointer(pinAll(a, append([]byte(s), 0))))
}

func (a *arena) texts(names ...string) **C.char {
	var pointers []*C.char
	for _, name := range names {
		pointers = append(pointers, a.text(name))
	}
	return pinAll(a, pointers)
}

// takeMessages returns what the layer has said since the last call.
func takeMessages() []string {
	text := C.GoString(C.heard())
	*C.heard() = 0
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\f' })
}

// drivers holds the first physical device of an instance for each version. They live as long as the process.
var drivers = map[uint32]C.VkPhysicalDevice{}

func driver(apiVersion uint32) (C.VkPhysicalDevice, error) {
	if d, ok := drivers[apiVersion]; ok {
		return d, nil
	}
	// The layer would otherwise pass a module that it has seen before, and tire of a message.
	if err := errors.Join(os.Setenv("VK_LAYER_CHECK_SHADERS_CACHING", "false"), os.Setenv("VK_LAYER_ENABLE_MESSAGE_LIMIT", "false")); err != nil {
		return nil, err
	}
	var a arena
	defer a.Unpin()
	var instance C.VkInstance
	if result := C.vkCreateInstance(&C.VkInstanceCreateInfo{
		sType:             C.VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
		pApplicationInfo:  pin(&a, C.VkApplicationInfo{sType: C.VK_STRUCTURE_TYPE_APPLICATION_INFO, apiVersion: C.uint32_t(apiVersion)}),
		enabledLayerCount: 1, ppEnabledLayerNames: a.texts("VK_LAYER_KHRONOS_validation"),
		enabledExtensionCount: 1, ppEnabledExtensionNames: a.texts("VK_EXT_debug_utils"),
	}, nil, &instance); result != C.VK_SUCCESS || C.listen(instance) != C.VK_SUCCESS {
		return nil, fmt.Errorf("no instance with the validation layer: VkResult %d", result)
	}
	var physical C.VkPhysicalDevice
	count := C.uint32_t(1)
	if C.vkEnumeratePhysicalDevices(instance, &count, &physical); count == 0 {
		return nil, errors.New("no Vulkan device")
	}
	drivers[apiVersion] = physical
	return physical, nil
}

// features is the memory of any feature structure.
type features struct {
	sType uint32
	next  *features
	has   [64]uint32
}

// supports returns an [ErrUnsupported] that names what the driver lacks.
func supports(physical C.VkPhysicalDevice, needs reflect.Needs) error {
	var properties C.VkPhysicalDeviceProperties
	if C.vkGetPhysicalDeviceProperties(physical, &properties); uint32(properties.apiVersion) < needs.APIVersion {
		return fmt.Errorf("%w: the version", ErrUnsupported)
	}
	var count C.uint32_t
	C.vkEnumerateDeviceExtensionProperties(physical, nil, &count, nil)
	offered := make([]C.VkExtensionProperties, count)
	C.vkEnumerateDeviceExtensionProperties(physical, nil, &count, &offered[0])
	for _, name := range needs.Extensions {
		if !slices.ContainsFunc(offered, func(e C.VkExtensionProperties) bool { return C.GoString(&e.extensionName[0]) == name }) {
			return fmt.Errorf("%w: %s", ErrUnsupported, name)
		}
	}
	var a arena
	defer a.Unpin()
	for _, s := range needs.FeatureStructs() {
		asked := pin(&a, features{sType: s.Type})
		if s.Type == C.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2 {
			C.vkGetPhysicalDeviceFeatures(physical, (*C.VkPhysicalDeviceFeatures)(unsafe.Pointer(&asked.has)))
		} else {
			C.vkGetPhysicalDeviceFeatures2(physical, &C.VkPhysicalDeviceFeatures2{sType: C.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, pNext: unsafe.Pointer(asked)})
		}
		for _, i := range s.Enabled {
			if asked.has[i] == 0 {
				return fmt.Errorf("%w: %s", ErrUnsupported, s.Members[i])
			}
		}
	}
	return nil
}

// A device is open for one pipeline.
type device struct {
	arena
	physical C.VkPhysicalDevice
	handle   C.VkDevice
	cleanups []func()
}

func (d *device) open(needs reflect.Needs) (err error) {
	if d.physical, err = driver(needs.APIVersion); err != nil {
		return err
	}
	if err := supports(d.physical, needs); err != nil {
		return err
	}
	info := C.VkDeviceCreateInfo{
		sType:                C.VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
		queueCreateInfoCount: 1,
		pQueueCreateInfos: pin(&d.arena, C.VkDeviceQueueCreateInfo{
			sType: C.VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, queueCount: 1, pQueuePriorities: pin(&d.arena, C.float(1)),
		}),
		enabledExtensionCount: C.uint32_t(len(needs.Extensions)), ppEnabledExtensionNames: d.texts(needs.Extensions...),
	}
	for _, s := range needs.FeatureStructs() {
		link := pin(&d.arena, features{sType: s.Type, next: (*features)(info.pNext)})
		for _, i := range s.Enabled {
			link.has[i] = 1
		}
		if s.Type == C.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2 { // which Vulkan 1.0 cannot chain
			info.pEnabledFeatures = (*C.VkPhysicalDeviceFeatures)(unsafe.Pointer(&link.has))
		} else {
			info.pNext = unsafe.Pointer(link)
		}
	}
	var handle C.VkDevice
	if err := check("vkCreateDevice", C.vkCreateDevice(d.physical, &info, nil, &handle)); err != nil {
		return err
	}
	d.handle, d.cleanups = handle, append(d.cleanups, func() { C.vkDestroyDevice(handle, nil) })
	return nil
}

// errRefused says that the layer has stopped a call.
var errRefused = errors.New("refused by the layer")

func check(call string, result C.VkResult) error {
	switch result {
	case C.VK_SUCCESS:
		return nil
	case C.VK_ERROR_VALIDATION_FAILED_EXT:
		return errRefused
	}
	return fmt.Errorf("%s: VkResult %d", call, result)
}

func (d *device) close() {
	for _, cleanup := range slices.Backward(d.cleanups) {
		cleanup()
	}
	d.Unpin()
}
