package compute

// This file says what a shader asks of a device.

import (
	"slices"

	"github.com/go-shadergen/shadergen/reflect"
)

// Needs lists what a device must offer, by Vulkan's own names. The Needs of a generated pipeline converts to it.
type Needs reflect.Needs

// A Needer asks something of a device. It is a [Kernel], or a [Needs].
type Needer interface{ Needs() (Needs, error) }

// Needs returns n.
func (n Needs) Needs() (Needs, error) { return n, nil }

func mergeNeeds(needers []Needer) (all Needs, err error) {
	union := func(a, b []string) []string { return slices.Compact(slices.Sorted(slices.Values(append(a, b...)))) }
	for _, needer := range needers {
		n, err := needer.Needs()
		if err != nil {
			return Needs{}, err
		}
		all = Needs{
			max(all.APIVersion, n.APIVersion),
			union(all.Capabilities, n.Capabilities), union(all.Extensions, n.Extensions), union(all.Features, n.Features),
		}
	}
	return all, nil
}

// needsOf leaves out the bindings that are not used, as the pipeline's layout does.
func needsOf(module *reflect.Module, entry *reflect.EntryPoint) (Needs, error) {
	used := *entry
	used.Bindings = slices.DeleteFunc(slices.Clone(entry.Bindings), func(b reflect.Binding) bool { return !b.Used })
	pipeline, err := reflect.NewPipeline(reflect.Shader{Name: entry.Name, Module: module, Entry: &used})
	if err != nil {
		return Needs{}, err
	}
	return Needs(pipeline.Needs()), nil
}
