package opt

// This file removes unused declarations.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// dropUnusedGlobals keeps of the unused variables those that another stage may count on, or that change how the shader runs.
func (m *module) dropUnusedGlobals() {
	m.markUsedGlobals()
	for _, v := range m.Globals {
		if v.IsVariable() && m.staysUnused(v) {
			m.markGlobals(v)
		}
	}
	m.sweepGlobals()
	for _, entry := range m.Preamble {
		if entry.Op == spirv.OpEntryPoint {
			_, listed := spirv.DecodeString(entry.Operands[2:])
			left := slices.DeleteFunc(listed, func(v id) bool { return !m.Def(v).Global || !m.Marked(v) })
			entry.Operands = entry.Operands[:len(entry.Operands)-len(listed)+len(left)]
		}
	}
}

func (m *module) staysUnused(v *inst) bool {
	switch class := m.ClassOf(v.Type); {
	case class == spirv.StorageClassPrivate || class == spirv.StorageClassWorkgroup:
		return false
	case class == spirv.StorageClassInput:
		return m.KeepInterface || m.shadesEachSample(v)
	case isResourceClass(class) || class == spirv.StorageClassPushConstant:
		return m.KeepBindings
	}
	return true
}

// shadesEachSample reports whether an input makes a fragment shader run for each sample.
func (m *module) shadesEachSample(v *inst) bool {
	builtIn, ok := m.Decoration(v.Result, spirv.DecorationBuiltIn)
	return ok && (builtIn[0] == uint32(spirv.BuiltInSampleId) || builtIn[0] == uint32(spirv.BuiltInSamplePosition)) ||
		m.Decorated(v.Result, spirv.DecorationSample) ||
		slices.ContainsFunc(m.Def(m.BaseType(m.Pointee(v.Result))).Notes, func(note spirv.Instruction) bool {
			return note.Op == spirv.OpMemberDecorate && note.Operands[2] == uint32(spirv.DecorationSample)
		})
}

// markUsedGlobals marks the declarations that the code needs, and the constants that the application can see.
func (m *module) markUsedGlobals() {
	m.ClearMarks()
	for _, in := range m.Debug {
		m.Mark(in.Result)
	}
	for _, in := range m.Debug {
		m.markGlobal(in.Type)
		m.EachID(in, func(x *id) {
			if !m.Def(*x).IsVariable() {
				m.markGlobal(*x)
			}
		})
	}
	var place *ir.Place
	visit := func(in *inst) {
		if m.markGlobals(in); in.Place != nil && in.Place != place {
			place = in.Place
			for _, part := range []*inst{place.Range, place.Scope} {
				if part != nil {
					m.markGlobals(part)
				}
			}
		}
	}
	for _, f := range m.Functions {
		for _, in := range slices.Concat([]*inst{f.Def}, f.Params, f.Locals) {
			visit(in)
		}
		f.Each(visit)
	}
	for _, in := range m.Preamble {
		if in.Op == spirv.OpExecutionModeId {
			for _, x := range in.Operands[2:] {
				m.markGlobal(x)
			}
		}
	}
	for _, in := range m.Globals {
		if m.Decorated(in.Result, spirv.DecorationSpecId) || !in.IsVariable() && m.Decorated(in.Result, spirv.DecorationBuiltIn) {
			m.markGlobals(in)
		}
	}
}

func (m *module) markGlobal(x id) {
	if def := m.Def(x); def.Global && !m.Marked(def.Result) {
		m.markGlobals(def)
	}
}

// markGlobals marks in and the declarations that it depends on.
func (m *module) markGlobals(in *inst) {
	m.Mark(in.Result)
	m.markGlobal(in.Type)
	m.EachID(in, func(x *id) { m.markGlobal(*x) })
	for _, note := range in.Notes {
		var ids []id
		switch note.Op {
		case spirv.OpDecorateId:
			ids = note.Operands[2:]
		case spirv.OpMemberDecorateIdEXT:
			ids = note.Operands[3:]
		}
		for _, x := range ids {
			m.markGlobal(x)
		}
	}
}

// sweepGlobals removes the declarations that are not marked.
func (m *module) sweepGlobals() {
	m.ForgetRemovedVariables()
	m.Globals = slices.DeleteFunc(m.Globals, func(in *inst) bool {
		if in.Op == spirv.OpTypeForwardPointer {
			return !m.Marked(in.Operands[0])
		}
		return in.Result != 0 && !m.Marked(in.Result)
	})
}
