package reflect

// Vulkan pairs by number alone. This file warns where the names show that another pairing was meant.

import (
	"fmt"
	"slices"
	"strings"
)

// name returns what a slot is called in any stage: a block's instance name is the stage's own.
func (s variableSlot) name() string {
	if s.block {
		_, member, _ := strings.Cut(s.slot().Path, ".")
		return member
	}
	return s.Name + s.slot().Path
}

// checkInputNames warns if an input is fed by an output of another name, while that of its own name is elsewhere.
func (c *checker) checkInputNames(from, to int, v *Variable, written map[component]variableSlot, named map[string]variableSlot) {
	for i := range v.Slots {
		in := variableSlot{v, i}
		out := written[in.first()]
		if meant, ok := named[in.name()]; ok && isMeaningful(in.name()) && out.name() != in.name() {
			c.warn(NameConflict, fmt.Sprintf("%s is written at %s and read at %s, which holds %s; Vulkan matches by location, not by name",
				in.name(), meant.where(), in.where(), out.name()), c.slotPlace(to, "input", in), c.slotPlace(from, "output", meant))
			return
		}
	}
}

// slotsByName returns the first slot of each name.
func slotsByName(variables []Variable) map[string]variableSlot {
	named := map[string]variableSlot{}
	for i := range variables {
		for j := range variables[i].Slots {
			s := variableSlot{&variables[i], j}
			if _, taken := named[s.name()]; !taken {
				named[s.name()] = s
			}
		}
	}
	return named
}

// checkDescriptorNames warns if a stage gives an image's or a sampler's binding to
// another, and has one of that name elsewhere. Buffers are told apart by their members.
func (c *checker) checkDescriptorNames(b LayoutBinding) {
	for _, v := range b.Variables {
		for _, other := range b.Variables {
			if other.Shader == v.Shader || other.Name == v.Name || other.Descriptor != v.Descriptor || !isMeaningful(v.Name) {
				continue
			}
			bindings := c.Shaders[other.Shader].Entry.Bindings
			i := slices.IndexFunc(bindings, func(x Binding) bool { return x.Name == v.Name && x.Descriptor == v.Descriptor })
			if i < 0 {
				continue
			}
			if meant := (ShaderBinding{other.Shader, bindings[i]}); compareBindings(meant, v) != 0 {
				c.warn(NameConflict, fmt.Sprintf("set %d, binding %d is %s in one stage and %s in another, which has %s at set %d, binding %d",
					b.Set, b.Binding, v.Name, other.Name, v.Name, meant.Set, meant.Binding.Binding), c.bindingPlace(v), c.bindingPlace(meant))
				return
			}
		}
	}
}

// checkNamedReferences compares the buffer references that no block shows to be the same,
// such as those that code makes from an integer. Only their name says so, and so it warns.
func (c *checker) checkNamedReferences() {
	first := map[string]declaredBlock{}
	for i, s := range c.Shaders {
		for _, t := range s.Module.references {
			x := declaredBlock{i, "", t}
			y, known := first[t.Name]
			switch {
			case !known:
				first[t.Name] = x
			case t.Name == "" || c.Shaders[y.shader].Module == s.Module:
			default:
				if places := c.clash(x, y, false); places != nil {
					c.warn(LayoutConflict, fmt.Sprintf("the buffer reference %v has two layouts; declare it alike in both stages, or rename one", t), places...)
				}
			}
		}
	}
}
