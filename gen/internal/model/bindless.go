package model

// This file reads what annotations say of a binding's size and flags, and holds
// the layouts of sets to the rules of the Vulkan specification, which are cited by VUID.

import (
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/gen/internal/annotation"
	"github.com/go-shadergen/shadergen/gen/shader"
	"github.com/go-shadergen/shadergen/reflect"
)

// afterBindFeatures holds the descriptors that can be updated after a bind.
var afterBindFeatures = map[reflect.DescriptorType]string{
	reflect.UniformBuffer:         "descriptorBindingUniformBufferUpdateAfterBind",
	reflect.StorageBuffer:         "descriptorBindingStorageBufferUpdateAfterBind",
	reflect.Sampler:               "descriptorBindingSampledImageUpdateAfterBind",
	reflect.CombinedImageSampler:  "descriptorBindingSampledImageUpdateAfterBind",
	reflect.SampledImage:          "descriptorBindingSampledImageUpdateAfterBind",
	reflect.StorageImage:          "descriptorBindingStorageImageUpdateAfterBind",
	reflect.UniformTexelBuffer:    "descriptorBindingUniformTexelBufferUpdateAfterBind",
	reflect.StorageTexelBuffer:    "descriptorBindingStorageTexelBufferUpdateAfterBind",
	reflect.AccelerationStructure: "descriptorBindingAccelerationStructureUpdateAfterBind",
}

// annotated applies the annotations that any stage gives a binding.
func (b *builder) annotated(merged reflect.LayoutBinding, resources []resource, inNamedSet bool) Binding {
	binding := Binding{LayoutBinding: merged, at: resources[0].place(resources[0].sources[0])}
	for _, r := range resources {
		if a, at := r.annotation(annotation.Dynamic, r.sources...); a.Kind != "" {
			switch merged.Descriptor {
			case reflect.UniformBuffer:
				binding.Descriptor = reflect.UniformBufferDynamic
			case reflect.StorageBuffer:
				binding.Descriptor = reflect.StorageBufferDynamic
			default:
				b.errorf(at, "shadergen:dynamic is for uniform and storage buffers, and this is a %v", merged.Descriptor)
			}
		}
		if a, at := r.annotation(annotation.UpdateAfterBind, r.sources...); a.Kind != "" {
			if binding.Flags |= shader.ShaderUpdateAfterBind | shader.ShaderUpdateUnusedWhilePending; afterBindFeatures[merged.Descriptor] == "" {
				b.errorf(at, "Vulkan cannot update this binding (%v) after a bind; remove shadergen:update-after-bind", merged.Descriptor)
			}
		}
		if a, _ := r.annotation(annotation.VariableCount, r.sources...); a.Kind != "" {
			binding.Flags |= shader.ShaderVariableCount
		}
	}
	b.size(&binding, resources, inNamedSet)
	return binding
}

// size gives an unbounded array its count. A compiler gives name[] the length that its
// constant indices need, so the source tells whether it is one wherever an annotation asks.
func (b *builder) size(binding *Binding, resources []resource, inNamedSet bool) {
	count, countAt := 0, place{}
	for _, r := range resources {
		switch a, at := r.annotation(annotation.Count, r.sources...); {
		case a.Kind == "":
		case count != 0 && count != a.Count:
			b.report(compiler.SeverityError, at.note(fmt.Sprintf("set %d, binding %d is given two counts", binding.Set, binding.Binding)),
				countAt.note(fmt.Sprint("the other is ", count)))
		default:
			count, countAt = a.Count, at
		}
	}
	variable := binding.Flags&shader.ShaderVariableCount != 0
	binding.Unbounded = binding.Count == 0 ||
		(count > 0 || variable || inNamedSet) && slices.ContainsFunc(resources, func(r resource) bool { return r.sources[0].Unsized })
	switch {
	case !binding.Unbounded && count > 0:
		b.errorf(countAt, "shadergen:count is for unbounded arrays of descriptors, and this binding has a fixed size")
	case !binding.Unbounded && variable:
		b.errorf(binding.at, "shadergen:variable-count is for unbounded arrays of descriptors, and this binding has a fixed size")
	case binding.Unbounded && inNamedSet && count == 0:
		b.errorf(binding.at, "a named set has one layout, so this array needs its size; add shadergen:count N")
	}
	if !binding.Unbounded {
		return
	}
	binding.Count, binding.Flags = count, binding.Flags|shader.ShaderPartiallyBound
	for i, v := range binding.Variables {
		if r := resources[i]; count > 0 && v.LeastCount() > count {
			b.report(compiler.SeverityError, countAt.note(fmt.Sprintf("shadergen:count %d is too small for set %d, binding %d; raise it to at least %d", count, v.Set, v.Binding.Binding, v.LeastCount())),
				r.place(r.sources[0]).note(fmt.Sprintf("the %v stage needs %d descriptors", r.Entry.Stage, v.LeastCount())))
		}
	}
}

func (binding Binding) isDynamic() bool {
	return binding.Descriptor == reflect.UniformBufferDynamic || binding.Descriptor == reflect.StorageBufferDynamic
}

// SetFlags returns the VkDescriptorSetLayoutCreateFlags of one of the pipeline's sets.
func (p *Pipeline) SetFlags(number int) int { return p.layout(number).Flags() }

// Flags returns the VkDescriptorSetLayoutCreateFlags.
func (s *Set) Flags() (flags int) {
	if s.pushed {
		flags |= shader.ShaderSetPushed
	}
	if slices.ContainsFunc(s.Bindings, func(b Binding) bool { return b.Flags&shader.ShaderUpdateAfterBind != 0 }) {
		flags |= shader.ShaderSetUpdateAfterBind
	}
	return flags
}

// finishSets checks the pipeline's sets as they now stand, and notes what they need of the device.
func (b *builder) finishSets(p *Pipeline) {
	var features []string
	var pushed *Set
	for number := range p.Sets {
		set := p.layout(number)
		if set.pushed && pushed != nil { // VUID-VkPipelineLayoutCreateInfo-pSetLayouts-00293
			b.conflict(set.at, pushed.at, "so is this", "pipeline %s has two sets with shadergen:push-descriptors, and Vulkan allows one; remove it from one", p.Name)
		}
		if set.pushed {
			pushed = set
		}
		for i, binding := range set.Bindings {
			b.checkFlags(set, i)
			features = append(features, binding.features()...)
		}
	}
	if pushed != nil { // the extension is on far more devices than Vulkan 1.4, which has a feature for it
		p.Needs.Extensions = append(slices.Clone(p.Needs.Extensions), "VK_KHR_push_descriptor")
	}
	if len(features) > 0 || pushed != nil {
		p.Needs = p.Needs.With(features...)
	}
}

func (binding Binding) features() (features []string) {
	if binding.Flags&shader.ShaderPartiallyBound != 0 {
		features = append(features, "descriptorBindingPartiallyBound")
	}
	if binding.Flags&shader.ShaderVariableCount != 0 {
		features = append(features, "descriptorBindingVariableDescriptorCount")
	}
	if binding.Flags&shader.ShaderUpdateAfterBind != 0 {
		features = append(features, afterBindFeatures[binding.Descriptor], "descriptorBindingUpdateUnusedWhilePending")
	}
	return features
}

func (b *builder) checkFlags(set *Set, i int) {
	binding, last := set.Bindings[i], set.Bindings[len(set.Bindings)-1]
	afterBind := slices.IndexFunc(set.Bindings, func(b Binding) bool { return b.Flags&shader.ShaderUpdateAfterBind != 0 })
	variable := binding.Flags&shader.ShaderVariableCount != 0
	switch {
	case set.pushed && (binding.isDynamic() || variable || i == afterBind): // VUID-VkDescriptorSetLayoutCreateInfo-flags-00280, and flags-03003 of its binding flags
		b.conflict(binding.at, set.at, "the set is pushed",
			"a pushed set cannot have a dynamic, update-after-bind or variable-count binding; remove that annotation, or shadergen:push-descriptors")
	case binding.isDynamic() && afterBind >= 0: // VUID-VkDescriptorSetLayoutCreateInfo-descriptorType-03001
		b.conflict(binding.at, set.Bindings[afterBind].at, "this is updated after a bind",
			"a set cannot have both a dynamic buffer and an update-after-bind binding; move one to another set")
	case variable && binding.isDynamic(): // VUID-VkDescriptorSetLayoutBindingFlagsCreateInfo-pBindingFlags-03015
		b.errorf(binding.at, "a dynamic buffer cannot have a variable count; remove one of the annotations")
	case variable && i < len(set.Bindings)-1: // VUID-VkDescriptorSetLayoutBindingFlagsCreateInfo-pBindingFlags-03004
		b.conflict(binding.at, last.at, fmt.Sprint("this has binding ", last.Binding),
			"only the last binding of a set can have a variable count; give this one the highest number")
	}
}

// conflict reports an error that has two places.
func (b *builder) conflict(at, other place, there, format string, args ...any) {
	b.report(compiler.SeverityError, at.note(fmt.Sprintf(format, args...)), other.note(there))
}
