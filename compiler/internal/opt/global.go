package opt

// This file makes the declarations of a module legal.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// legalizeGlobals removes the declarations that nothing uses. Resources, specialization
// constants, outputs and vertex inputs stay, since the application sees them, unless
// they are unused and Vulkan would refuse them.
func (m *module) legalizeGlobals() {
	m.markUsedGlobals()
	claimed := map[location]bool{}
	var unused []*inst
	for _, v := range m.Globals {
		switch {
		case v.Op != spirv.OpVariable:
		case !m.Marked(v.Result):
			unused = append(unused, v)
		case m.refusal(v) != "":
			m.faults = append(m.faults, Fault{v.Origin, m.describe(v) + " " + m.refusal(v)})
		case !m.claim(v, claimed):
			m.faults = append(m.faults, Fault{v.Origin, m.describe(v) + " has a location that another variable has too; give it its own with [[vk::location]]"})
		}
	}
	for _, v := range unused {
		if m.isVisible(v) && m.refusal(v) == "" && m.claim(v, claimed) {
			m.markGlobals(v)
		}
	}
	m.sweepGlobals()
	m.declareCountersFirst()
	m.mendDecorations()
	m.listInterfaces()
	m.dropGatherCapability()
}

// declareCountersFirst moves a buffer behind the counter that decorates it, as OpDecorateId demands.
func (m *module) declareCountersFirst() {
	var counted []*inst
	m.Globals = slices.DeleteFunc(m.Globals, func(v *inst) bool {
		moves := v.Op == spirv.OpVariable && slices.ContainsFunc(v.Notes, func(note spirv.Instruction) bool { return note.Op == spirv.OpDecorateId })
		if moves {
			counted = append(counted, v)
		}
		return moves
	})
	m.Globals = append(m.Globals, counted...)
}

// describe names a variable as its source does.
func (m *module) describe(v *inst) string {
	name := cmp.Or(m.Name(v.Result), m.Name(m.BaseType(m.Pointee(v.Result))))
	if name == "" {
		return "this variable"
	}
	if member, ok := strings.CutPrefix(name, "@entryPointOutput"); ok {
		name = "return" + member
	}
	return "'" + name + "'"
}

// isVisible reports whether a variable matters even if the code does not use it.
func (m *module) isVisible(v *inst) bool {
	if class := m.ClassOf(v.Type); m.KeepInterface && (class == spirv.StorageClassInput || class == spirv.StorageClassOutput) {
		return true
	}
	if m.Decorated(v.Result, spirv.DecorationBuiltIn) {
		return m.shadesEachSample(v)
	}
	switch m.ClassOf(v.Type) {
	case spirv.StorageClassPrivate, spirv.StorageClassWorkgroup:
		return false
	case spirv.StorageClassInput:
		return m.model() == spirv.ExecutionModelVertex && m.Decorated(v.Result, spirv.DecorationLocation) || m.shadesEachSample(v)
	case spirv.StorageClassOutput:
		return m.Decorated(v.Result, spirv.DecorationLocation)
	}
	return true
}

// mendDecorations removes those that HLSL's declarations bring and Vulkan forbids.
func (m *module) mendDecorations() {
	for _, in := range m.Globals {
		switch in.Op {
		case spirv.OpTypeArray, spirv.OpTypeRuntimeArray:
			if base := m.BaseType(in.Result); m.Decorated(base, spirv.DecorationBlock) || m.Decorated(base, spirv.DecorationBufferBlock) {
				m.Undecorate(in.Result, spirv.DecorationArrayStride)
			}
		case spirv.OpVariable:
			if class := m.ClassOf(in.Type); class == spirv.StorageClassUniformConstant || class == spirv.StorageClassUniform {
				m.Undecorate(in.Result, spirv.DecorationLocation)
			}
			if t := m.Def(m.BaseType(m.Pointee(in.Result))); t.Op != spirv.OpTypeImage || t.Operands[1] != uint32(spirv.DimSubpassData) {
				m.Undecorate(in.Result, spirv.DecorationInputAttachmentIndex)
			}
		}
	}
}

// listInterfaces makes the entry point list the variables that are left.
func (m *module) listInterfaces() {
	for _, entry := range m.Preamble {
		if entry.Op != spirv.OpEntryPoint {
			continue
		}
		_, listed := spirv.DecodeString(entry.Operands[2:])
		entry.Operands = entry.Operands[:len(entry.Operands)-len(listed)]
		for _, v := range m.Globals {
			class := m.ClassOf(v.Type)
			if v.IsVariable() && (m.Version >= spirv.Version1_4 || class == spirv.StorageClassInput || class == spirv.StorageClassOutput) {
				entry.Operands = append(entry.Operands, v.Result)
			}
		}
	}
}

// dropGatherCapability spares the device a feature that only offsets which have
// since become constants asked for.
func (m *module) dropGatherCapability() {
	needed := false
	for _, f := range m.Functions {
		f.Each(func(in *inst) {
			kind, _ := texelOffset(in)
			needed = needed || kind&^spirv.ImageOperandsConstOffset != 0
		})
	}
	if !needed {
		m.Preamble = slices.DeleteFunc(m.Preamble, func(in *inst) bool { return in.Declares(spirv.CapabilityImageGatherExtended) })
	}
}
