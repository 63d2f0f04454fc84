package reflect

// This file checks that some image can serve all that the stages declare on one descriptor.

import (
	"fmt"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// checkImages lets be the aliases that can be used apart: the elements of an array of
// descriptors, and the several images that one shader declares on a binding.
func (c *checker) checkImages(b LayoutBinding) {
	if c.checkDescriptorNames(b); b.Count != 1 {
		return
	}
	declared := map[int]int{}
	for _, v := range b.Variables {
		if v.Type.Base().Kind == Image {
			declared[v.Shader]++
		}
	}
	var sole []ShaderBinding
	for _, v := range b.Variables {
		if v.Type.Base().Kind != Image || declared[v.Shader] > 1 {
			continue
		}
		for _, earlier := range sole {
			difference := imageDifference(v.Type.Base(), earlier.Type.Base())
			if difference == "" {
				continue
			}
			message := fmt.Sprintf("no image suits set %d, binding %d in both stages, which differ in %s; give one another binding", b.Set, b.Binding, difference)
			if v.Used && earlier.Used {
				c.report(ImageConflict, message, c.bindingPlace(v), c.bindingPlace(earlier))
				return
			}
			c.warn(ImageConflict, message, c.bindingPlace(v), c.bindingPlace(earlier))
		}
		sole = append(sole, v)
	}
}

// imageDifference follows what a draw demands of an image view: VUID-vkCmdDraw-viewType-07752,
// -format-07753, VUID-RuntimeSpirv-samples-08725 and 08726, and "Texel Input Validation Operations".
func imageDifference(a, b *Type) string {
	switch x, y := a.Image, b.Image; {
	case x.Dim != y.Dim || x.Arrayed != y.Arrayed:
		return "the type of view"
	case x.Multisampled != y.Multisampled:
		return "multisampling"
	case a.Elem.Kind != b.Elem.Kind || (a.Elem.Width == 64) != (b.Elem.Width == 64):
		return "the type of number"
	case x.Format != y.Format && x.Format != spirv.ImageFormatUnknown && y.Format != spirv.ImageFormatUnknown:
		return fmt.Sprintf("format (%v and %v)", x.Format, y.Format)
	}
	return ""
}

// checkInputAttachments follows VUID-RuntimeSpirv-OpEntryPoint-08727. Two variables of
// different types of number may share an index, as the depth and the stencil of one image.
func (c *checker) checkInputAttachments() {
	type aspect struct {
		index int
		kind  Kind
	}
	owners := map[aspect]ShaderBinding{}
	for _, b := range c.Bindings {
		for _, v := range b.Variables {
			if v.Descriptor != InputAttachment || !v.Used || !c.Shaders[v.Shader].Module.indexesAttachments {
				continue
			}
			for i := range min(max(v.Count, 1), maxAttachments) {
				key := aspect{v.InputAttachment + i, v.Type.Base().Elem.Kind}
				if other, taken := owners[key]; taken {
					c.report(ImageConflict, fmt.Sprintf("two variables read input attachment %d; give one another index", key.index), c.bindingPlace(v), c.bindingPlace(other))
					break
				}
				owners[key] = v
			}
		}
	}
}

// maxAttachments is more than a subpass has, and bounds the work for a huge array.
const maxAttachments = 64
