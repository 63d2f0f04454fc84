package reflect

// This file knows what a module of modern HLSL says by its names: buffer pointers and descriptor heaps.

import (
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Pointee returns the T of a block that shadergen's compiler makes for vk::BufferPointer<T>
// and vk::RawBufferLoad<T>, and nil for any other type.
func (t *Type) Pointee() *Type {
	if strings.HasPrefix(t.Name, "BufferPointer<") && len(t.Members) == 1 && t.Members[0].Offset == 0 {
		return t.Members[0].Type
	}
	return nil
}

func (r *reader) collectPointees() {
	seen := map[*Type]bool{}
	for _, b := range r.module.buffers {
		t := b.Pointee()
		if b.class != spirv.StorageClassPhysicalStorageBuffer || t == nil || t.Base().Kind != Struct {
			continue
		}
		r.layouts.name(b.Type, false, true)
		if t = t.Base(); !seen[t] {
			seen[t], r.module.Pointees = true, append(r.module.Pointees, t)
		}
	}
}

// ResourceHeap is the name of each variable through which HLSL reads ResourceDescriptorHeap.
const ResourceHeap = "ResourceDescriptorHeap"

// IsHeap reports whether b is HLSL's ResourceDescriptorHeap, whose elements need not be alike.
func (b LayoutBinding) IsHeap() bool {
	return len(b.Variables) > 0 && !slices.ContainsFunc(b.Variables, func(v ShaderBinding) bool { return v.Name != ResourceHeap || v.Count != 0 })
}

// Descriptors returns the types of descriptor that the variables read, sorted. For a
// Mutable binding, that is its VkMutableDescriptorTypeListEXT.
func (b LayoutBinding) Descriptors() (all []DescriptorType) {
	for _, v := range b.Variables {
		all = append(all, v.Descriptor)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// mergeHeap follows DXC's manual, by which a heap of several types is a mutable descriptor.
func (c *checker) mergeHeap(b LayoutBinding) LayoutBinding {
	if len(b.Descriptors()) > 1 {
		b.Descriptor = Mutable
	}
	for _, v := range b.Variables {
		b.Stages |= c.Shaders[v.Shader].Entry.Stage
	}
	return b
}
