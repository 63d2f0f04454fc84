package opt

// This file reports the code that legalization could not make legal.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// check reports what the passes have left illegal in f, at the instructions that use it.
func (m *module) check(f *function) {
	before := len(m.faults)
	f.Each(func(in *inst) {
		if message := m.problem(in); message != "" && !in.IsDebug() {
			m.faults = append(m.faults, Fault{m.blame(in), message})
		}
	})
	if in := m.untraced(f); in != nil && len(m.faults) == before {
		m.faults = append(m.faults, Fault{m.blame(in), "this resource cannot be traced to its declaration; use the global one directly"})
	}
}

// untraced returns a local variable, struct or array that still holds a resource, or nil.
func (m *module) untraced(f *function) (found *inst) {
	if i := slices.IndexFunc(f.Locals, func(v *inst) bool { return m.IsResource(m.Pointee(v.Result)) }); i >= 0 {
		return f.Locals[i]
	}
	f.Each(func(in *inst) {
		if found == nil && m.IsHandle(in.Type) && m.ElementType(in.Type, 0) != 0 {
			found = in
		}
	})
	return found
}

func lacksAtomics(image *inst) bool {
	const formatAt = 6
	if image.Op != spirv.OpTypeImage {
		return false
	}
	format := spirv.ImageFormat(image.Operands[formatAt])
	return !slices.Contains([]spirv.ImageFormat{
		spirv.ImageFormatR32f, spirv.ImageFormatR32i, spirv.ImageFormatR32ui, spirv.ImageFormatR64i, spirv.ImageFormatR64ui,
	}, format)
}

// blame returns the given module's id for in or, if it has none, for an operand.
func (m *module) blame(in *inst) id {
	origin := in.Origin
	m.EachID(in, func(x *id) {
		if origin == 0 {
			origin = m.Def(*x).Origin
		}
	})
	return origin
}

// indexesLocalResources reports whether in is an access chain that keeps a local
// array of resources from being split.
func (m *module) indexesLocalResources(in *inst) bool {
	if !in.IsChain() || !m.Root(in.Result).IsLocal() {
		return false
	}
	t := m.Pointee(in.Operands[0])
	for _, index := range in.Operands[1:] {
		i, ok := m.Scalar(index)
		if m.IsHandle(t) && (!ok || i >= m.Length(t) || m.Length(t) > maxSplitNeeded) {
			return true
		}
		t = m.ElementType(t, i)
	}
	return false
}

// involves reports whether in gives, or takes as a constant, a local variable or a
// parameter, a value whose type or element type passes a test.
func (m *module) involves(in *inst, test func(*inst) bool) bool {
	passes := func(t id) bool {
		t = m.BaseType(t)
		return test(m.Def(t)) || m.Def(t).Op == spirv.OpTypeMatrix && test(m.Def(m.ElementType(t, 0)))
	}
	found := passes(in.Type)
	m.EachID(in, func(x *id) {
		switch def := m.Def(*x); {
		case def.IsLocal() || def.Op == spirv.OpFunctionParameter:
			found = found || passes(m.Pointee(*x))
		case m.IsConstant(*x):
			found = found || passes(def.Type)
		}
	})
	return found
}

func (m *module) problem(in *inst) (message string) {
	switch x := m.variableOperand(in); {
	case x != 0 && isGather(in.Op) && x == in.Operands[2]:
		return "the component to gather must be known when the shader is compiled"
	case x != 0 && in.Op == spirv.OpGroupNonUniformQuadBroadcast:
		return "the lane of QuadReadLaneAt must be known when the shader is compiled, unless the target is Vulkan 1.2 or later"
	case x != 0:
		return "a texel offset must be known when the shader is compiled; use a constant or the counter of a loop with constant bounds, or add the offset to the coordinates"
	case m.isInterpolation(in) && m.Pointee(in.Operands[interpolant]) == 0:
		return "only an input of the shader can be interpolated; pass it unchanged, and compute with the result"
	case m.indexesLocalResources(in):
		return "a local array of resources needs an index in range that is known when the shader is compiled; index a global array of resources instead"
	case in.Op == spirv.OpImageTexelPointer && lacksAtomics(m.Def(m.Pointee(in.Operands[0]))):
		return "an atomic operation needs a texture of one component of 32 or 64 bits, with a format such as r32ui"
	case m.involves(in, m.isThin), in.Op == spirv.OpCompositeConstruct && len(in.Operands) == 1 && m.Length(in.Type) > 1:
		return "this uses " + thinMatrix
	case m.involves(in, m.isWholeMatrix):
		return "this uses " + wholeMatrix
	case in.Op == spirv.OpPhi || in.Op == spirv.OpSelect && m.IsResource(in.Type):
		return ""
	}
	m.EachID(in, func(x *id) {
		switch def := m.Def(*x); {
		case !m.IsResource(def.Type):
		case def.Op == spirv.OpUndef:
			message = "this resource is used before it is assigned"
		case def.Op == spirv.OpPhi || def.Op == spirv.OpSelect:
			message = "which resource this is must be known when the shader is compiled; use each one in its own branch, or index a global array of resources"
		case in.Op == spirv.OpStore && m.IsHandle(def.Type) && !m.Root(in.Operands[0]).IsLocal():
			message = "a resource cannot be stored here; keep it in a local or static variable"
		}
	})
	return message
}
