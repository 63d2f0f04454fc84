package model

import (
	"fmt"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/reflect"
)

// checkRegisters finds HLSL resources that share a binding by accident: the
// compiler numbered two files apart, or the shader counts on Direct3D, where
// each stage has registers of its own. The modules alone show only aliases.
func (b *builder) checkRegisters(binding reflect.LayoutBinding, resources []resource) {
	for i, r := range resources {
		for j, other := range resources[:i] {
			x, y := binding.Variables[i], binding.Variables[j]
			if !r.isHLSL() || r.Entry == other.Entry || keyOfVariable(r.name, r.t.Name) == keyOfVariable(other.name, other.t.Name) {
				continue
			}
			ours, theirs := r.sources[0], other.sources[0]
			at := fmt.Sprintf("set %d, binding %d", binding.Set, binding.Binding)
			note := other.place(theirs).note(fmt.Sprintf("the %v stage has this there", other.Entry.Stage))
			switch {
			case r.File != other.File && (ours.AutoBound || theirs.AutoBound):
				b.report(compiler.SeverityError, r.place(ours).note("two resources fall on "+at+", since each file is numbered by itself; give both a register"), note)
				return
			case r.File == other.File && x.Used && y.Used && x.Descriptor == y.Descriptor:
				b.report(compiler.SeverityWarning, r.place(ours).note("in Vulkan the stages share "+at+"; if these are two resources, give one another register"), note)
				return
			}
		}
	}
}
