package opt

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Vulkan wants NonUniform on the resource that an instruction takes, and HLSL puts
// NonUniformResourceIndex on an index, which may pass through arithmetic, variables
// and calls on its way. A mark too many is harmless, so the order of the code is ignored.

// A spread says to which ids a mark passes from each. A variable stands for all
// that it ever holds, and a function for its result.
type spread struct {
	*module
	next map[id][]id
}

// markNonUniform decorates each resource that a marked index selects.
func (m *module) markNonUniform() {
	if !m.Has(spirv.CapabilityShaderNonUniform) {
		return
	}
	s, functions := spread{m, map[id][]id{}}, m.functionsByID()
	var work []id
	for _, f := range m.Functions {
		f.Each(func(in *inst) {
			if m.Decorated(in.Result, spirv.DecorationNonUniform) {
				work = append(work, in.Result)
			}
			s.follow(in, f, functions)
		})
	}
	m.ClearMarks()
	for ; len(work) > 0; work = work[1:] {
		if m.Mark(work[0]) {
			work = append(work, s.next[work[0]]...)
		}
	}
	for _, f := range m.Functions {
		f.Each(m.decorateIfMarked)
	}
}

func (s spread) pass(from, to id) { s.next[from] = append(s.next[from], to) }

// follow notes how in, an instruction of f, passes marks on.
func (s spread) follow(in *inst, f *function, functions map[id]*function) {
	switch args := in.Operands; {
	case in.Op == spirv.OpStore:
		if s.isOwnMemory(args[0]) {
			s.pass(args[1], s.Root(args[0]).Result)
		}
	case in.Op == spirv.OpLoad:
		if s.isOwnMemory(args[0]) || s.IsHandle(in.Type) {
			s.pass(args[0], in.Result)
		}
	case in.Op == spirv.OpReturnValue:
		s.pass(args[0], f.Def.Result)
	case in.Op == spirv.OpFunctionCall:
		s.pass(args[0], in.Result)
		for i, param := range functions[args[0]].Params {
			if s.pass(args[1+i], param.Result); s.Pointee(param.Result) != 0 {
				s.pass(param.Result, args[1+i])
			}
		}
	case s.selectsResource(in):
		s.pass(args[1], in.Result)
	case in.IsChain() && !s.isOwnMemory(in.Result), in.Op == spirv.OpImageTexelPointer:
		s.pass(args[0], in.Result)
	case in.IsChain() || s.IsHandle(in.Type) || computes(in.Op):
		s.EachID(in, func(x *id) { s.pass(*x, in.Result) })
	}
}

// computes reports whether an instruction's result is made of its operands alone.
func computes(op spirv.Op) bool {
	return op >= spirv.OpVectorExtractDynamic && op <= spirv.OpTranspose || op >= spirv.OpConvertFToU && op <= spirv.OpBitCount ||
		op == spirv.OpCopyLogical || op == spirv.OpPhi || op == spirv.OpExtInst
}

func (m *module) isOwnMemory(pointer id) bool {
	class := m.RootClass(pointer)
	return class == spirv.StorageClassFunction || class == spirv.StorageClassPrivate
}

// selectsResource reports whether in is an access chain into a global array of resources.
func (m *module) selectsResource(in *inst) bool {
	if !in.IsChain() || len(in.Operands) < 2 {
		return false
	}
	v := m.Def(in.Operands[0])
	return v.Global && isResourceClass(m.ClassOf(v.Type)) && m.Def(m.Pointee(v.Result)).Op != spirv.OpTypeStruct
}

func (m *module) decorateIfMarked(in *inst) {
	if !m.Marked(in.Result) {
		return
	}
	if m.IsHandle(in.Type) || m.Pointee(in.Result) != 0 && !m.isOwnMemory(in.Result) {
		m.Decorate(in.Result, spirv.DecorationNonUniform)
	}
	if m.selectsResource(in) && m.Marked(in.Operands[1]) {
		m.Decorate(in.Operands[1], spirv.DecorationNonUniform)
		m.require(m.nonUniformIndexing(m.Def(in.Operands[0])))
	}
}

// nonUniformIndexing returns the capability that a non-uniform index into v needs.
func (m *module) nonUniformIndexing(v *inst) spirv.Capability {
	t := m.Def(m.BaseType(m.Pointee(v.Result)))
	switch {
	case m.ClassOf(v.Type) == spirv.StorageClassStorageBuffer || m.Decorated(t.Result, spirv.DecorationBufferBlock):
		return spirv.CapabilityStorageBufferArrayNonUniformIndexing
	case t.Op == spirv.OpTypeStruct:
		return spirv.CapabilityUniformBufferArrayNonUniformIndexing
	case t.Op != spirv.OpTypeImage:
		return spirv.CapabilitySampledImageArrayNonUniformIndexing
	}
	const sampledAt, withoutSampler = 5, 2
	switch dim, storage := spirv.Dim(t.Operands[1]), t.Operands[sampledAt] == withoutSampler; {
	case dim == spirv.DimSubpassData:
		return spirv.CapabilityInputAttachmentArrayNonUniformIndexing
	case dim == spirv.DimBuffer && storage:
		return spirv.CapabilityStorageTexelBufferArrayNonUniformIndexing
	case dim == spirv.DimBuffer:
		return spirv.CapabilityUniformTexelBufferArrayNonUniformIndexing
	case storage:
		return spirv.CapabilityStorageImageArrayNonUniformIndexing
	}
	return spirv.CapabilitySampledImageArrayNonUniformIndexing
}

func (m *module) require(c spirv.Capability) {
	if !m.Has(c) {
		m.Preamble = slices.Insert(m.Preamble, 1, m.NewInst(spirv.OpCapability, 0, uint32(c)))
	}
}
