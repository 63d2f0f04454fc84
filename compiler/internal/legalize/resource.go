package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// resolveResources puts the uses of resources into the forms that Vulkan allows, now
// that it is known which global variable each one means.
func (m *module) resolveResources(f *function) {
	m.reloadPhis(f)
	homes := map[id]*block{}
	m.rewrite(f, func(w *rewriter, b *block, in *inst) bool {
		m.resolveOperands(in)
		switch {
		case isChain(in):
			m.retype(in)
		case in.Op == spirv.OpSelect && m.holdsResource(in.Type) && !m.isChoice(in):
			m.aliases[in.Result] = in.Operands[1]
		case in.Op == spirv.OpCompositeExtract && m.handles[in.Type]:
			if pointer, _ := m.loadedFrom(in.Result); pointer != 0 && m.rootClass(pointer) == spirv.StorageClassUniformConstant {
				in.Op, in.Operands = spirv.OpLoad, []id{w.pointerFor(in.Result)}
			}
		case in.Op == spirv.OpSampledImage:
			homes[in.Result] = b
		case len(in.Operands) > 0 && in.Result != 0 && homes[in.Operands[0]] != nil && homes[in.Operands[0]] != b:
			// A combined image must be used in the block that makes it.
			again := m.copyInst(m.def(in.Operands[0]), m.newID())
			w.code, in.Operands[0] = append(w.code, again), again.Result
		}
		m.useConstantOffset(in)
		return !w.gatherOneByOne(in)
	})
	f.each(m.spreadNonUniform)
}

// retype gives an access chain the storage class and the types of what it now leads into.
func (m *module) retype(chain *inst) {
	t := m.pointee(chain.Operands[0])
	for _, index := range chain.Operands[1:] {
		i, _ := m.scalar(index)
		t = m.elementType(t, i)
	}
	if class := m.rootClass(chain.Result); t != 0 && (t != m.pointee(chain.Result) || class != m.classOf(chain.Type)) {
		chain.Type = m.pointerTo(t, class)
	}
}

// spreadNonUniform carries NonUniformResourceIndex from an index to the resource that
// it selects, which may have been in another function.
func (m *module) spreadNonUniform(in *inst) {
	switch in.Op {
	case spirv.OpAccessChain, spirv.OpInBoundsAccessChain, spirv.OpImageTexelPointer:
	case spirv.OpLoad, spirv.OpSampledImage, spirv.OpImage:
		if !m.handles[in.Type] {
			return
		}
	default:
		return
	}
	m.eachID(in, func(x *id) {
		if m.decorated(m.resolve(*x), spirv.DecorationNonUniform) {
			m.decorate(in.Result, spirv.DecorationNonUniform)
		}
	})
	if isChain(in) && len(in.Operands) > 1 && m.decorated(m.resolve(in.Operands[1]), spirv.DecorationNonUniform) {
		if v := m.def(in.Operands[0]); v.global && isResourceClass(m.classOf(v.Type)) && m.def(m.pointee(v.Result)).Op != spirv.OpTypeStruct {
			m.require(m.nonUniformIndexing(v))
		}
	}
}

// nonUniformIndexing returns the capability that a non-uniform index into v needs.
func (m *module) nonUniformIndexing(v *inst) spirv.Capability {
	t := m.def(m.baseType(m.pointee(v.Result)))
	switch {
	case m.classOf(v.Type) == spirv.StorageClassStorageBuffer || m.decorated(t.Result, spirv.DecorationBufferBlock):
		return spirv.CapabilityStorageBufferArrayNonUniformIndexing
	case t.Op == spirv.OpTypeStruct:
		return spirv.CapabilityUniformBufferArrayNonUniformIndexing
	case t.Op != spirv.OpTypeImage:
		return spirv.CapabilitySampledImageArrayNonUniformIndexing
	}
	switch dim, storage := spirv.Dim(t.Operands[1]), t.Operands[5] == 2; {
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
	if !slices.ContainsFunc(m.preamble, func(in *inst) bool { return in.Op == spirv.OpCapability && in.Operands[0] == uint32(c) }) {
		m.preamble = slices.Insert(m.preamble, 1, m.newInst(spirv.OpCapability, 0, uint32(c)))
	}
}

func (m *module) holdsResource(t id) bool { return m.handles[t] || m.isLogicalPointer(t) }

// isChoice reports whether a phi or a select picks between different resources.
func (m *module) isChoice(in *inst) bool {
	if !m.holdsResource(in.Type) {
		return false
	}
	if in.Op == spirv.OpSelect {
		return !m.sameResource(in.Operands[1], in.Operands[2])
	}
	return m.onlyResource(in) == 0
}

// onlyResource returns the one resource that all defined paths to a phi give, or 0.
func (m *module) onlyResource(phi *inst) (only id) {
	seen := map[*inst]bool{phi: true}
	for work := []*inst{phi}; len(work) > 0; work = work[1:] {
		for i := 0; i < len(work[0].Operands); i += 2 {
			switch def := m.def(work[0].Operands[i]); {
			case seen[def] || def.Op == spirv.OpUndef:
			case def.Op == spirv.OpPhi:
				seen[def], work = true, append(work, def)
			case only == 0 && m.sameResource(def.Result, def.Result), m.sameResource(only, def.Result):
				only = def.Result
			default:
				return 0
			}
		}
	}
	return only
}

// sameResource reports whether a and b are the same load of a global resource, with
// constant indices. Such a load can be made again anywhere.
func (m *module) sameResource(a, b id) bool {
	x, y := m.def(a), m.def(b)
	switch {
	case x.global || y.global:
		return x == y
	case x.Op != y.Op || x.Op == spirv.OpLoad && !m.handles[x.Type]:
		return false
	case x.Op == spirv.OpCompositeExtract:
		return slices.Equal(x.Operands[1:], y.Operands[1:]) && m.sameResource(x.Operands[0], y.Operands[0])
	}
	return (x.Op == spirv.OpLoad || x.Op == spirv.OpSampledImage || isChain(x)) && slices.EqualFunc(x.Operands, y.Operands, m.sameResource)
}

// reloadPhis replaces each phi that gives one resource with a load of it.
func (m *module) reloadPhis(f *function) {
	for _, b := range f.blocks {
		w := &rewriter{module: m}
		b.phis = slices.DeleteFunc(b.phis, func(phi *inst) bool {
			if !m.holdsResource(phi.Type) || m.isChoice(phi) {
				return false
			}
			again := w.remake(m.onlyResource(phi))
			m.aliases[phi.Result] = again
			return true
		})
		b.prepend(w.code...)
	}
}

func (w *rewriter) remake(x id) id {
	def := w.def(x)
	if def.global {
		return def.Result
	}
	c := w.copyInst(def, w.newID())
	w.eachID(c, func(operand *id) { *operand = w.remake(*operand) })
	w.code = append(w.code, c)
	return c.Result
}
