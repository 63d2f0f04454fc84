package opt

// This file says which global variables Vulkan does not allow.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// refusal says why Vulkan does not allow a global variable, or returns "".
func (m *module) refusal(v *inst) string {
	t, class := m.Pointee(v.Result), m.ClassOf(v.Type)
	holds := func(test func(*inst) bool) bool { return m.holds(t, test, map[id]bool{}) }
	switch base := m.BaseType(t); {
	case holds(m.isThin):
		return "holds " + thinMatrix
	case holds(m.isWholeMatrix):
		return "holds " + wholeMatrix
	case (class == spirv.StorageClassInput || class == spirv.StorageClassOutput) && m.Decorated(v.Result, spirv.DecorationLocation) && holds(isBool):
		return "holds a bool, which cannot pass between stages; use uint"
	case !isResourceClass(class):
	case base != t && base != m.ElementType(t, 0):
		return "is an array of arrays of resources that is used as a whole or sized by a specialization constant; use one dimension"
	case holds(m.hasOpaqueMember):
		return "holds a texture or a sampler inside a buffer or a struct; declare it by itself"
	case class == spirv.StorageClassUniformConstant && !m.IsHandle(t):
		return "is plain data in a uniform struct of resources; move it to a cbuffer"
	case m.Length(base) > 0 && !slices.ContainsFunc(m.Def(base).Notes, isOffset):
		return "is a buffer without a layout; use it directly, and not through a parameter"
	case holds(m.hasArrayWithoutStride):
		return "holds an array of empty structs, whose stride would be 0; give the struct a member"
	case holds(m.hasOverlap):
		return "has members that overlap; check their packoffset or vk::offset"
	}
	return ""
}

// The matrices that HLSL has and SPIR-V has not.
const (
	thinMatrix  = "a matrix with one row or one column, which is not supported; use a vector"
	wholeMatrix = "a matrix of integers or booleans, which is not supported; use floats or an array of vectors"
)

func (m *module) isWholeMatrix(t *inst) bool {
	return t.Op == spirv.OpTypeMatrix && m.Def(m.ElementType(t.Operands[0], 0)).Op != spirv.OpTypeFloat
}

func (m *module) isThin(t *inst) bool {
	return (t.Op == spirv.OpTypeVector || t.Op == spirv.OpTypeMatrix) && t.Operands[1] == 1
}

func isBool(t *inst) bool { return t.Op == spirv.OpTypeBool }

func isOffset(note spirv.Instruction) bool {
	return note.Op == spirv.OpMemberDecorate && note.Operands[2] == uint32(spirv.DecorationOffset)
}

func (m *module) hasArrayWithoutStride(t *inst) bool {
	return t.Op == spirv.OpTypeStruct && slices.ContainsFunc(t.Operands, func(member id) bool {
		op := m.Def(member).Op
		return (op == spirv.OpTypeArray || op == spirv.OpTypeRuntimeArray) && !m.Decorated(member, spirv.DecorationArrayStride)
	})
}

func (m *module) hasOpaqueMember(t *inst) bool {
	return t.Op == spirv.OpTypeStruct && slices.ContainsFunc(t.Operands, func(member id) bool {
		base := m.BaseType(member)
		return m.IsHandle(base) && m.Def(base).Op != spirv.OpTypeStruct
	})
}

// holds reports whether t, or a type inside it, passes a test.
func (m *module) holds(t id, test func(*inst) bool, seen map[id]bool) bool {
	def := m.Def(t)
	if t == 0 || seen[t] {
		return false
	}
	seen[t] = true
	if def.Op == spirv.OpTypeStruct {
		return test(def) || slices.ContainsFunc(def.Operands, func(member id) bool { return m.holds(member, test, seen) })
	}
	return test(def) || m.holds(m.ElementType(t, 0), test, seen)
}

type location struct {
	class  spirv.StorageClass
	patch  bool
	number uint32
}

// maxLocations is more than any device has.
const maxLocations = 256

// claim records the locations of an input or an output, and reports whether they were free.
func (m *module) claim(v *inst, claimed map[location]bool) (free bool) {
	first, ok := m.Decoration(v.Result, spirv.DecorationLocation)
	class, t := m.ClassOf(v.Type), m.Pointee(v.Result)
	if !ok || class != spirv.StorageClassInput && class != spirv.StorageClassOutput {
		return true
	}
	if m.Decorated(v.Result, spirv.DecorationComponent) || m.Decorated(v.Result, spirv.DecorationIndex) {
		return true // it shares its location by design
	}
	patch := m.Decorated(v.Result, spirv.DecorationPatch)
	if !patch && m.Def(t).Op == spirv.OpTypeArray && (m.isPerVertex(class) || m.Decorated(v.Result, spirv.DecorationPerVertexKHR)) {
		t = m.ElementType(t, 0)
	}
	free = true
	for i := range m.locations(t, maxLocations) {
		at := location{class, patch, first[0] + i}
		free, claimed[at] = free && !claimed[at], true
	}
	return free
}

// isPerVertex reports whether the stage's inputs or outputs are arrays over vertices.
func (m *module) isPerVertex(class spirv.StorageClass) bool {
	switch m.model() {
	case spirv.ExecutionModelTessellationControl, spirv.ExecutionModelMeshEXT:
		return true
	case spirv.ExecutionModelTessellationEvaluation, spirv.ExecutionModelGeometry:
		return class == spirv.StorageClassInput
	}
	return false
}

// locations returns how many locations t takes, up to limit.
func (m *module) locations(t id, limit uint32) (n uint32) {
	switch m.Def(t).Op {
	case spirv.OpTypeArray, spirv.OpTypeMatrix, spirv.OpTypeStruct:
		for i := uint32(0); i < m.Length(t) && n < limit; i++ {
			n += max(m.locations(m.ElementType(t, i), limit-n), 1)
		}
		return n
	case spirv.OpTypeVector:
		return (m.Length(t)*m.Width(m.ElementType(t, 0)) + 127) / 128
	}
	return 1
}
