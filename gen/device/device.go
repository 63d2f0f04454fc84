// Package device sets up a Vulkan device for generated pipelines: it merges their
// needs, tells what a physical device lacks, and builds the feature chain for
// vkCreateDevice. It loads no Vulkan library itself, and so suits any binding.
package device

import (
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/go-shadergen/shadergen/reflect"
)

// Needs is the ShaderNeeds of any generated package, or a [reflect.Needs].
type Needs interface {
	~struct {
		APIVersion   uint32
		Capabilities []string
		Extensions   []string
		Features     []string
	}
}

// Merge returns what a device needs to run all of some pipelines. Add what the
// program itself needs, such as samplerAnisotropy, with [reflect.Needs.With].
func Merge[N Needs](needs ...N) reflect.Needs {
	all := reflect.Needs{APIVersion: reflect.APIVersion(0)}
	for _, n := range needs {
		all = all.Merge(reflect.Needs(n))
	}
	return all
}

// An Offer is what a physical device has. It is an alias, so that generated
// adapters can make one without importing this package.
type Offer = struct {
	APIVersion uint32   // the lower of the device's and the instance's
	Extensions []string // from vkEnumerateDeviceExtensionProperties
	// Features2 calls vkGetPhysicalDeviceFeatures2 with its argument, which is pinned.
	Features2 func(features unsafe.Pointer)
	// If Features2 is nil, the function at Features2Address is called for the handle Physical.
	// If that is 0 too, as on Vulkan 1.0, every feature counts as lacking.
	Features2Address, Physical uintptr
}

// Lacks returns what a device does not offer, in the form "Vulkan 1.2", "extension
// VK_EXT_mesh_shader" or "feature meshShader". It is empty if the device will do.
// A feature that Vulkan does not have is lacking too.
func Lacks(needs reflect.Needs, offer Offer) []string {
	var lacking []string
	const patchBits = 12
	if offer.APIVersion>>patchBits < needs.APIVersion>>patchBits {
		lacking = append(lacking, fmt.Sprint("Vulkan 1.", needs.APIVersion>>patchBits&0x3ff))
	}
	for _, name := range needs.Extensions {
		if !slices.Contains(offer.Extensions, name) {
			lacking = append(lacking, "extension "+name)
		}
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	chain := newChain(needs, &pinner)
	if offer.Features2 != nil {
		offer.Features2(unsafe.Pointer(chain[0].memory))
	} else if offer.Features2Address != 0 {
		purego.SyscallN(offer.Features2Address, offer.Physical, uintptr(unsafe.Pointer(chain[0].memory)))
	}
	for _, link := range chain {
		for _, i := range link.Enabled {
			if link.bools[i] == 0 {
				lacking = append(lacking, "feature "+link.Members[i])
			}
		}
	}
	for _, name := range needs.Features {
		if alone := (reflect.Needs{APIVersion: reflect.APIVersion(4), Features: []string{name}}); len(alone.FeatureStructs()) == 0 {
			lacking = append(lacking, "feature "+name+", which is not in the Vulkan registry")
		}
	}
	return lacking
}

// FeatureChain returns the pNext of a VkDeviceCreateInfo that enables the features.
// It is a VkPhysicalDeviceFeatures2, so leave pEnabledFeatures null, and ask the
// instance for at least Vulkan 1.1. It is valid until pinner is unpinned.
func FeatureChain(needs reflect.Needs, pinner *runtime.Pinner) unsafe.Pointer {
	chain := newChain(needs, pinner)
	for _, link := range chain {
		for _, i := range link.Enabled {
			link.bools[i] = 1
		}
	}
	return unsafe.Pointer(chain[0].memory)
}

// features2 is VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2.
const features2 = 1000059000

// A structure has the layout of any feature structure, with room for the longest.
type structure struct {
	sType uint32
	next  *structure
	bools [128]uint32
}

type link struct {
	reflect.FeatureStruct
	memory *structure
	bools  []uint32
}

// newChain returns the structures that hold the features, with every feature off.
func newChain(needs reflect.Needs, pinner *runtime.Pinner) []link {
	chain := []link{{FeatureStruct: reflect.FeatureStruct{Type: features2}}}
	for _, s := range needs.FeatureStructs() {
		if s.Type == features2 {
			chain[0].FeatureStruct = s
		} else {
			chain = append(chain, link{FeatureStruct: s})
		}
	}
	var next *structure
	for i, l := range slices.Backward(chain) {
		next = &structure{sType: l.Type, next: next}
		pinner.Pin(next)
		chain[i].memory, chain[i].bools = next, next.bools[:len(l.Members)]
	}
	return chain
}
