package legalize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// tidyGlobals removes the declarations that nothing uses. Resources, specialization
// constants, outputs and vertex inputs stay, since the application sees them, unless
// they are unused and Vulkan would refuse them.
func (m *module) tidyGlobals() (faults []Fault) {
	m.clearMarks()
	for _, f := range m.functions {
		for _, in := range slices.Concat([]*inst{f.def}, f.params, f.locals) {
			m.markGlobals(in)
		}
		f.each(m.markGlobals)
	}
	claimed := map[location]bool{}
	var unused []*inst
	for _, v := range m.globals {
		switch {
		case v.Op != spirv.OpVariable:
		case !m.marked(v.Result):
			unused = append(unused, v)
		case m.refusal(v) != "":
			faults = append(faults, Fault{v.origin, m.describe(v) + " " + m.refusal(v)})
		case !m.claim(v, claimed):
			faults = append(faults, Fault{v.origin, m.describe(v) + " has a location that another variable has too; give it its own with [[vk::location]]"})
		}
	}
	for _, v := range unused {
		if m.isVisible(v) && m.refusal(v) == "" && m.claim(v, claimed) {
			m.markGlobals(v)
		}
	}
	for _, in := range slices.Concat(m.preamble, m.globals) {
		if in.Op == spirv.OpExecutionModeId || m.decorated(in.Result, spirv.DecorationSpecId) ||
			in.Op != spirv.OpVariable && m.decorated(in.Result, spirv.DecorationBuiltIn) {
			m.markGlobals(in)
		}
	}
	m.globals = slices.DeleteFunc(m.globals, func(in *inst) bool {
		if in.Op == spirv.OpTypeForwardPointer {
			return !m.marked(in.Operands[0])
		}
		return !m.marked(in.Result)
	})
	m.mendDecorations()
	m.listInterfaces()
	m.dropGatherCapability()
	return faults
}

// describe names a variable as its source does.
func (m *module) describe(v *inst) string {
	name := cmp.Or(m.name(v.Result), m.name(m.baseType(m.pointee(v.Result))))
	if name == "" {
		return "this variable"
	}
	if member, ok := strings.CutPrefix(name, "@entryPointOutput"); ok {
		name = "return" + member
	}
	return "'" + name + "'"
}

// markGlobals marks in and the declarations that it depends on.
func (m *module) markGlobals(in *inst) {
	visit := func(x *id) {
		if def := m.def(*x); def.global && !m.marked(def.Result) {
			m.markGlobals(def)
		}
	}
	m.mark(in.Result)
	visit(&in.Type)
	m.eachID(in, visit)
}

func (m *module) model() spirv.ExecutionModel {
	if i := slices.IndexFunc(m.preamble, func(in *inst) bool { return in.Op == spirv.OpEntryPoint }); i >= 0 {
		return spirv.ExecutionModel(m.preamble[i].Operands[0])
	}
	return spirv.ExecutionModelVertex
}

// isVisible reports whether a variable matters even if the code does not use it.
func (m *module) isVisible(v *inst) bool {
	if builtIn, ok := m.decoration(v.Result, spirv.DecorationBuiltIn); ok {
		// These make a fragment shader run for each sample.
		return builtIn[0] == uint32(spirv.BuiltInSampleId) || builtIn[0] == uint32(spirv.BuiltInSamplePosition)
	}
	switch m.classOf(v.Type) {
	case spirv.StorageClassPrivate, spirv.StorageClassWorkgroup:
		return false
	case spirv.StorageClassInput:
		return m.model() == spirv.ExecutionModelVertex && m.decorated(v.Result, spirv.DecorationLocation) || m.decorated(v.Result, spirv.DecorationSample)
	case spirv.StorageClassOutput:
		return m.decorated(v.Result, spirv.DecorationLocation)
	}
	return true
}

// mendDecorations removes those that HLSL's declarations bring and Vulkan forbids.
func (m *module) mendDecorations() {
	for _, in := range m.globals {
		switch in.Op {
		case spirv.OpTypeArray, spirv.OpTypeRuntimeArray:
			if base := m.baseType(in.Result); m.decorated(base, spirv.DecorationBlock) || m.decorated(base, spirv.DecorationBufferBlock) {
				m.undecorate(in.Result, spirv.DecorationArrayStride)
			}
		case spirv.OpVariable:
			if class := m.classOf(in.Type); class == spirv.StorageClassUniformConstant || class == spirv.StorageClassUniform {
				m.undecorate(in.Result, spirv.DecorationLocation)
			}
			if t := m.def(m.baseType(m.pointee(in.Result))); t.Op != spirv.OpTypeImage || t.Operands[1] != uint32(spirv.DimSubpassData) {
				m.undecorate(in.Result, spirv.DecorationInputAttachmentIndex)
			}
		}
	}
}

// listInterfaces makes the entry point list the variables that are left.
func (m *module) listInterfaces() {
	for _, entry := range m.preamble {
		if entry.Op != spirv.OpEntryPoint {
			continue
		}
		_, listed := spirv.DecodeString(entry.Operands[2:])
		entry.Operands = entry.Operands[:len(entry.Operands)-len(listed)]
		for _, v := range m.globals {
			class := m.classOf(v.Type)
			if v.Op == spirv.OpVariable && (m.version >= spirv.Version1_4 || class == spirv.StorageClassInput || class == spirv.StorageClassOutput) {
				entry.Operands = append(entry.Operands, v.Result)
			}
		}
	}
}

// dropGatherCapability spares the device a feature that only offsets which have
// since become constants asked for.
func (m *module) dropGatherCapability() {
	needed := false
	for _, f := range m.functions {
		f.each(func(in *inst) {
			kind, _ := texelOffset(in)
			needed = needed || kind&^spirv.ImageOperandsConstOffset != 0
		})
	}
	if !needed {
		m.preamble = slices.DeleteFunc(m.preamble, func(in *inst) bool { return declares(in, spirv.CapabilityImageGatherExtended) })
	}
}
