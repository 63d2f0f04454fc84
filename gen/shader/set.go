package shader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// The VkDescriptorBindingFlags of a [ShaderBinding].
const (
	ShaderUpdateAfterBind          = 0x1
	ShaderUpdateUnusedWhilePending = 0x2
	ShaderPartiallyBound           = 0x4
	ShaderVariableCount            = 0x8
)

// The VkDescriptorSetLayoutCreateFlags of a [ShaderSet].
const (
	ShaderSetPushed          = 0x1
	ShaderSetUpdateAfterBind = 0x2 // also the flag of its pool
)

// ShaderSet is the layout of one descriptor set.
type ShaderSet struct {
	Name     string // empty unless shadergen:set gives one
	Number   uint32
	Flags    uint32 // VkDescriptorSetLayoutCreateFlags
	Bindings []ShaderBinding

	variableCount *int
}

// ShaderSetOf returns one set of a pipeline.
func ShaderSetOf(p ShaderPipeline, number int) ShaderSet {
	s := ShaderSet{Number: uint32(number), Bindings: p.Sets[number]}
	if number < len(p.SetNames) {
		s.Name = p.SetNames[number]
	}
	if number < len(p.SetFlags) {
		s.Flags = p.SetFlags[number]
	}
	return s
}

// WithVariableCount returns a copy of s that allocates, pools and writes count descriptors
// for its binding of variable size, or the most that it may have if that is less.
// Its layout is still that of s.
func (s ShaderSet) WithVariableCount(count int) ShaderSet {
	count = shaderAtLeast(0, count)
	s.variableCount = &count
	return s
}

// VariableCount returns the size with which to allocate the binding of variable size, if there is one.
func (s ShaderSet) VariableCount() (count int, ok bool) {
	i := slices.IndexFunc(s.Bindings, func(b ShaderBinding) bool { return b.Flags&ShaderVariableCount != 0 })
	if i < 0 {
		return 0, false
	}
	return s.allocated(s.Bindings[i]), true
}

func (s ShaderSet) allocated(b ShaderBinding) int {
	if b.Flags&ShaderVariableCount != 0 && s.variableCount != nil && *s.variableCount < int(b.Count) {
		return *s.variableCount
	}
	return int(b.Count)
}

// PoolSizes returns the descriptors needed to allocate the set n times. A pushed set needs none.
func (s ShaderSet) PoolSizes(n int) []ShaderPoolSize { return s.addPoolSizes(nil, n) }

func (s ShaderSet) addPoolSizes(sizes []ShaderPoolSize, n int) []ShaderPoolSize {
	for _, b := range s.Bindings {
		count := uint32(s.allocated(b) * n)
		switch i := slices.IndexFunc(sizes, func(s ShaderPoolSize) bool { return s.Type == b.Type }); {
		case count == 0 || s.Flags&ShaderSetPushed != 0:
		case i < 0:
			sizes = append(sizes, ShaderPoolSize{Type: b.Type, Count: count})
		default:
			sizes[i].Count += count
		}
	}
	return sizes
}

// PushedAt returns the set's number for vkCmdPushDescriptorSet, or an error if it cannot be pushed.
func (s ShaderSet) PushedAt() (number uint32, err error) {
	if s.Flags&ShaderSetPushed == 0 {
		return 0, fmt.Errorf("%s is not marked shadergen:push-descriptors", s.label())
	}
	return s.Number, nil
}

// CheckElement returns an error unless the set has that element of that binding.
func (s ShaderSet) CheckElement(binding uint32, element int) error {
	b, ok := s.binding(binding)
	if !ok {
		return fmt.Errorf("%s has no binding %d", s.label(), binding)
	}
	if element < 0 || element >= s.allocated(b) {
		return fmt.Errorf("%s: binding %d has %d descriptors, and so no element %d", s.label(), binding, s.allocated(b), element)
	}
	return nil
}

func (s ShaderSet) binding(number uint32) (b ShaderBinding, ok bool) {
	i := slices.IndexFunc(s.Bindings, func(b ShaderBinding) bool { return b.Binding == number })
	if i < 0 {
		return b, false
	}
	return s.Bindings[i], true
}

func (s ShaderSet) label() string { return "set " + cmp.Or(s.Name, fmt.Sprint(s.Number)) }

// ShaderBufferInfo is a VkDescriptorBufferInfo. A Range of 0 stands for the size of
// the block, or for the rest of the buffer if the block ends in a runtime array.
type ShaderBufferInfo struct{ Buffer, Offset, Range uint64 }

// ShaderImageInfo is a VkDescriptorImageInfo. A Layout of 0 stands for GENERAL in
// a storage image, and otherwise for SHADER_READ_ONLY_OPTIMAL.
type ShaderImageInfo struct {
	Sampler, View uint64
	Layout        uint32
}

// ShaderHandle is a VkBufferView or a VkAccelerationStructureKHR.
type ShaderHandle uint64

// ShaderWrite is a VkWriteDescriptorSet for one descriptor. Type says which of the last three fields counts.
type ShaderWrite struct {
	Binding, Element uint32
	Type             ShaderDescriptorType
	Buffer           ShaderBufferInfo
	Image            ShaderImageInfo
	Handle           ShaderHandle
}

// ShaderResources is a generated struct with a field for each binding of a set.
type ShaderResources interface{ ShaderDescribe(*ShaderWriter) }

// ShaderNamedSet is a set that shadergen:set names. R holds its resources.
type ShaderNamedSet[R ShaderResources] struct{ ShaderSet }

// WithVariableCount is [ShaderSet.WithVariableCount].
func (s ShaderNamedSet[R]) WithVariableCount(count int) ShaderNamedSet[R] {
	return ShaderNamedSet[R]{s.ShaderSet.WithVariableCount(count)}
}

// Writes returns the writes that fill the whole set. The error names each resource that is missing.
func (s ShaderNamedSet[R]) Writes(resources R) ([]ShaderWrite, error) {
	w := ShaderWriter{set: s.ShaderSet}
	if resources.ShaderDescribe(&w); len(w.errs) > 0 {
		return nil, errors.Join(w.errs...)
	}
	return w.writes, nil
}

// ShaderWriter gathers the writes of a set. Only generated code calls its methods.
type ShaderWriter struct {
	set    ShaderSet
	writes []ShaderWrite
	errs   []error
}

// Buffers adds a binding whose block takes size bytes, or 0 if it has no fixed size.
func (w *ShaderWriter) Buffers(name string, binding uint32, size uint64, infos ...ShaderBufferInfo) {
	const wholeSize = ^uint64(0)
	w.add(name, binding, len(infos), infos == nil, func(i int, write *ShaderWrite) (lacking string) {
		write.Buffer = infos[i]
		write.Buffer.Range = cmp.Or(infos[i].Range, size, wholeSize)
		if infos[i].Buffer == 0 {
			return "buffer"
		}
		return ""
	})
}

// Images adds a binding of images, samplers or both.
func (w *ShaderWriter) Images(name string, binding uint32, infos ...ShaderImageInfo) {
	const general, readOnly = 1, 5 // VkImageLayout
	w.add(name, binding, len(infos), infos == nil, func(i int, write *ShaderWrite) (lacking string) {
		write.Image = infos[i]
		write.Image.Layout = cmp.Or(infos[i].Layout, readOnly)
		if write.Type == ShaderDescriptorStorageImage {
			write.Image.Layout = cmp.Or(infos[i].Layout, general)
		}
		switch {
		case infos[i].View == 0 && write.Type != ShaderDescriptorSampler:
			return "image view"
		case infos[i].Sampler == 0 && (write.Type == ShaderDescriptorSampler || write.Type == ShaderDescriptorCombinedImageSampler):
			return "sampler"
		}
		return ""
	})
}

// Handles adds a binding of texel buffers or acceleration structures.
func (w *ShaderWriter) Handles(name string, binding uint32, handles ...ShaderHandle) {
	w.add(name, binding, len(handles), handles == nil, func(i int, write *ShaderWrite) (lacking string) {
		if write.Handle = handles[i]; handles[i] == 0 {
			return "handle"
		}
		return ""
	})
}

func (w *ShaderWriter) add(name string, binding uint32, n int, unset bool, fill func(i int, write *ShaderWrite) (lacking string)) {
	fail := func(format string, args ...any) {
		w.errs = append(w.errs, errors.New(w.set.label()+": "+name+fmt.Sprintf(format, args...)))
	}
	b, _ := w.set.binding(binding)
	room, partial := w.set.allocated(b), b.Flags&ShaderPartiallyBound != 0
	switch {
	case unset && partial:
		fail(" is not set; give it an empty slice if its elements are written later")
		return
	case n > room || n < room && !partial:
		fail(" has %d elements, and its binding has %d", n, room)
		return
	}
	for i := range n {
		write := ShaderWrite{Binding: binding, Element: uint32(i), Type: b.Type}
		switch lacking := fill(i, &write); {
		case lacking == "":
			w.writes = append(w.writes, write)
		case b.Count > 1:
			fail("[%d] has no %s", i, lacking)
		default:
			fail(" has no %s", lacking)
		}
	}
}
