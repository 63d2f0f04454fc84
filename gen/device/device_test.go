package device

import (
	"maps"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-shadergen/shadergen/gen/shader"
	"github.com/go-shadergen/shadergen/reflect"
)

// From vulkan_core.h: structure types, and the places of features after sType and pNext.
const (
	indexingType   = 1000161001
	partiallyBound = 17
	shaderInt64    = 40
)

// walk visits a chain as a driver does.
func walk(first unsafe.Pointer, visit func(sType uint32, bools []uint32)) {
	type header struct {
		sType uint32
		next  unsafe.Pointer
	}
	sizes := map[uint32]int{features2: 55, indexingType: 20}
	for p := first; p != nil; p = (*header)(p).next {
		sType := (*header)(p).sType
		visit(sType, unsafe.Slice((*uint32)(unsafe.Add(p, unsafe.Sizeof(header{}))), sizes[sType]))
	}
}

var (
	bindless = shader.ShaderNeeds{
		APIVersion: reflect.APIVersion(1), Capabilities: []string{"Shader"},
		Extensions: []string{"VK_EXT_descriptor_indexing"}, Features: []string{"descriptorBindingPartiallyBound"},
	}
	wide = shader.ShaderNeeds{APIVersion: reflect.APIVersion(0), Capabilities: []string{"Int64", "Shader"}, Features: []string{"shaderInt64"}}
)

func TestMerge(t *testing.T) {
	got := Merge(wide, bindless, wide)
	if got.APIVersion != bindless.APIVersion || !slices.Equal(got.Extensions, bindless.Extensions) || !slices.Equal(got.Capabilities, wide.Capabilities) ||
		!slices.Equal(got.Features, []string{"descriptorBindingPartiallyBound", "shaderInt64"}) {
		t.Errorf("got %+v", got)
	}
}

func TestFeatureChain(t *testing.T) {
	for _, test := range []struct {
		needs reflect.Needs
		want  map[uint32]int // the one feature that is on, or -1
	}{
		{Merge(wide, bindless), map[uint32]int{features2: shaderInt64, indexingType: partiallyBound}},
		{Merge(bindless), map[uint32]int{features2: -1, indexingType: partiallyBound}},
		{Merge[shader.ShaderNeeds](), map[uint32]int{features2: -1}},
	} {
		var pinner runtime.Pinner
		first, got := FeatureChain(test.needs, &pinner), map[uint32]int{}
		walk(first, func(sType uint32, bools []uint32) {
			if got[sType] = slices.Index(bools, 1); slices.Contains(bools[got[sType]+1:], 1) {
				t.Errorf("structure %d has several features on: %v", sType, bools)
			}
		})
		if !maps.Equal(got, test.want) || *(*uint32)(first) != features2 {
			t.Errorf("%v gives %v, want %v", test.needs.Features, got, test.want)
		}
		pinner.Unpin()
	}
}

func TestLacks(t *testing.T) {
	has := func(features map[uint32]int) func(unsafe.Pointer) {
		return func(first unsafe.Pointer) {
			walk(first, func(sType uint32, bools []uint32) {
				if i, ok := features[sType]; ok {
					bools[i] = 1
				}
			})
		}
	}
	needs := Merge(wide, bindless)
	whole := Offer{APIVersion: reflect.APIVersion(1) + 7, Extensions: bindless.Extensions, Features2: has(map[uint32]int{features2: shaderInt64, indexingType: partiallyBound})}
	for _, test := range []struct {
		needs reflect.Needs
		offer Offer
		want  []string
	}{
		{needs, whole, nil},
		{needs, Offer{APIVersion: whole.APIVersion, Extensions: whole.Extensions, Features2: has(map[uint32]int{features2: shaderInt64 + 1, indexingType: partiallyBound})}, []string{"feature shaderInt64"}},
		{needs, Offer{APIVersion: reflect.APIVersion(0)}, []string{"Vulkan 1.1", "extension VK_EXT_descriptor_indexing", "feature shaderInt64", "feature descriptorBindingPartiallyBound"}},
		{needs.With("shaderInt65"), whole, []string{"feature shaderInt65, which is not in the Vulkan registry"}},
	} {
		if got := Lacks(test.needs, test.offer); !slices.Equal(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
