package model

// This file binds HLSL's ResourceDescriptorHeap, with a member for each type that is read from it.

import (
	"slices"

	"github.com/go-shadergen/shadergen/reflect"
)

// A HeapView is a heap as one type of descriptor. Writes name that type, also where the layout's is mutable.
type HeapView struct {
	BindingIndex
	Descriptor reflect.DescriptorType
}

func (b *builder) addHeap(p *Pipeline, binding *Binding, index BindingIndex, resources []resource) {
	seen := map[string]bool{}
	for i, r := range resources {
		view := *binding
		view.Descriptor = binding.Variables[i].Descriptor
		name := r.heapName(view.Descriptor)
		m := &Member{Value: HeapView{index, view.Descriptor}, Summary: view.summary(), Type: b.bindingType(view, r, name)}
		if key := name + m.Type.key(); !seen[key] {
			seen[key] = true
			p.add(m, name, name+exported(view.Descriptor.String()))
			binding.hold(m, r)
		}
		if binding.Descriptor != reflect.Mutable {
			m.Value = index
		}
	}
	if binding.Descriptor != reflect.Mutable {
		return
	}
	p.add(&Member{Value: binding.Descriptors(), Summary: "the VkMutableDescriptorTypeListEXT of " + binding.summary()}, "HeapTypes")
	switch {
	case p.marks[binding.Set] != nil:
		b.errorf(binding.at, "a named set cannot hold a heap of several types; move it to a set of the pipeline's own with -fvk-bind-resource-heap")
	case b.Adapter:
		b.errorf(binding.at, "a heap of several types needs VK_EXT_mutable_descriptor_type, which the adapter does not support; use the plain tables")
	}
}

// heapName names a buffer by what it holds, and all else by its descriptor.
func (r resource) heapName(descriptor reflect.DescriptorType) string {
	t := r.t
	switch tail := t.RuntimeArray(); {
	case t.Kind != reflect.Struct:
		return "Heap" + exported(descriptor.String())
	case tail != nil && slices.Contains([]string{"@data", ""}, tail.Name):
		return "Heap" + instanceName(r.spell(tail.Type.Elem, false))
	}
	return "Heap" + instanceName(lastStep(t.Name))
}
