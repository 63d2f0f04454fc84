package compute

// This file reflects an entry point into what a dispatch must supply.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

// A shape is an entry point of a module. It never changes.
type shape struct {
	words     []uint32
	module    *reflect.Module
	entry     *reflect.EntryPoint
	needs     Needs
	slots     []slot         // in order of set and binding
	push      *reflect.Block // nil if none is used
	addresses bool           // it may reach any buffer
}

// A slot is a binding that the entry point uses.
type slot struct {
	name         string // for messages
	set, binding int
	kind         reflect.DescriptorType
	count        int           // 0 for an unbounded array
	t            *reflect.Type // of one element: a block, an image or a sampler
	written      bool
}

func newShape(words []uint32, entryPoint string) (*shape, error) {
	module, err := reflect.ReadWords(words)
	if err != nil {
		return nil, err
	}
	entry, err := findEntry(module, entryPoint)
	if err != nil {
		return nil, err
	}
	s := &shape{
		words: words, module: module, entry: entry,
		addresses: slices.Contains(module.Capabilities, spirv.CapabilityPhysicalStorageBufferAddresses),
	}
	for i, block := range entry.PushConstants {
		if block.Used && block.Range.Size > 0 {
			s.push = &entry.PushConstants[i]
		}
	}
	for _, b := range entry.Bindings {
		if b.Used {
			if err := s.addSlot(b); err != nil {
				return nil, err
			}
		}
	}
	if s.needs, err = needsOf(module, entry); err != nil {
		return nil, err
	}
	return s, nil
}

func findEntry(module *reflect.Module, name string) (*reflect.EntryPoint, error) {
	var found []*reflect.EntryPoint
	var all []string
	for _, e := range module.EntryPoints {
		all = append(all, fmt.Sprintf("%s (%v)", e.Name, e.Stage))
		if e.Stage == reflect.Compute && (name == "" || e.Name == name) {
			found = append(found, e)
		}
	}
	list := cmp.Or(strings.Join(all, ", "), "none")
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return nil, fmt.Errorf("name one of the module's entry points: %s", list)
	case name != "":
		return nil, fmt.Errorf("the module has no compute shader %q; its entry points: %s", name, list)
	}
	return nil, fmt.Errorf("the module has no compute shader; its entry points: %s", list)
}

func (s *shape) addSlot(b reflect.Binding) error {
	t := b.Type.Base()
	next := slot{set: b.Set, binding: b.Binding, kind: b.Descriptor, count: b.Count, t: t, written: isWritable(b)}
	next.name = fmt.Sprintf("%s (set %d, binding %d)", cmp.Or(b.Name, t.Name, b.Descriptor.String()), b.Set, b.Binding)
	switch {
	case b.Binding < 0 || b.Descriptor == reflect.NoDescriptor:
		return fmt.Errorf("%s has no binding that Vulkan can fill", cmp.Or(b.Name, t.String()))
	case b.Descriptor > reflect.StorageBuffer && b.Descriptor != reflect.AccelerationStructure:
		return errorOf(ErrUnsupported, "%s: package compute cannot bind any %v", next.name, b.Descriptor)
	}
	i := s.slotAt(b.Set, b.Binding)
	if i < 0 {
		s.slots = append(s.slots, next)
		return nil
	}
	// Several variables share the binding.
	old := &s.slots[i]
	if old.kind != next.kind {
		if old.kind > reflect.SampledImage || next.kind > reflect.SampledImage {
			return fmt.Errorf("%s is a %v, but %s is a %v", old.name, old.kind, next.name, next.kind)
		}
		old.kind = reflect.CombinedImageSampler
	}
	if t.Size > old.t.Size || t.Image != nil && old.t.Image == nil {
		old.t = t
	}
	if old.count != 0 && (next.count == 0 || next.count > old.count) {
		old.count = next.count
	}
	old.written = old.written || next.written
	return nil
}

func (s *shape) slotAt(set, binding int) int {
	return slices.IndexFunc(s.slots, func(s slot) bool { return s.set == set && s.binding == binding })
}

func isWritable(b reflect.Binding) bool {
	switch b.Descriptor {
	case reflect.StorageBuffer, reflect.StorageImage, reflect.StorageTexelBuffer:
		return b.Access&reflect.ReadOnly == 0
	}
	return false
}

// slotFor returns the index of the slot that a binding argument fills, or -1 if it is not used.
func (s *shape) slotFor(arg *Arg) (int, error) {
	if arg.name == "" {
		return s.slotAt(arg.set, arg.number), nil
	}
	bindings := s.entry.Bindings
	i := slices.IndexFunc(bindings, func(b reflect.Binding) bool { return b.Name == arg.name })
	if i < 0 {
		i = slices.IndexFunc(bindings, func(b reflect.Binding) bool { return b.Type.Base().Name == arg.name })
	}
	if i >= 0 {
		return s.slotAt(bindings[i].Set, bindings[i].Binding), nil
	}
	var names []string
	for _, b := range bindings {
		names = append(names, cmp.Or(b.Name, b.Type.Base().Name))
	}
	return 0, fmt.Errorf("no binding is named %q among %q", arg.name, names)
}
