package legalize

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// loadAddressed makes each interpolation and image atomic take a value, which the other
// passes can trace to its global variable, and not the address of what may be a copy.
func (m *module) loadAddressed(f *function) {
	m.rewrite(f, func(w *rewriter, _ *block, in *inst) bool {
		at := 0
		if m.isInterpolation(in) {
			at = interpolant
		} else if in.Op != spirv.OpImageTexelPointer {
			return true
		}
		if t := m.pointee(in.Operands[at]); t != 0 {
			in.Operands[at] = w.emit(spirv.OpLoad, t, in.Operands[at])
		}
		return true
	})
}

// resolveResources puts the uses of resources into the forms that Vulkan allows, now
// that it is known which global variable each one means.
func (m *module) resolveResources(f *function) {
	homes := map[id]*block{}
	m.rewrite(f, func(w *rewriter, b *block, in *inst) bool {
		m.resolveOperands(in)
		switch {
		case isChain(in):
			m.retype(in)
			m.avoidNegativeIndices(in)
		case in.Op == spirv.OpSelect && m.holdsResource(in.Type) && !m.isChoice(in):
			m.aliases[in.Result] = in.Operands[1]
		case in.Op == spirv.OpCompositeExtract && m.handles[in.Type]:
			if pointer, _ := m.loadedFrom(in.Result); pointer != 0 && m.rootClass(pointer) == spirv.StorageClassUniformConstant {
				in.Op, in.Operands = spirv.OpLoad, []id{w.pointerFor(in.Result)}
			}
		case in.Op == spirv.OpImageTexelPointer:
			in.Operands[0] = cmp.Or(w.pointerFor(in.Operands[0]), in.Operands[0])
		case in.Op == spirv.OpSampledImage:
			homes[in.Result] = b
		case len(in.Operands) > 0 && in.Result != 0 && homes[in.Operands[0]] != nil && homes[in.Operands[0]] != b:
			// A combined image must be used in the block that makes it.
			again := m.copyInst(m.def(in.Operands[0]), m.newID())
			w.code, in.Operands[0] = append(w.code, again), again.Result
		}
		if in.Op == spirv.OpLoad && m.handles[in.Type] { // the global's format, not the parameter's
			in.Type = cmp.Or(m.pointee(in.Operands[0]), in.Type)
		}
		m.useConstantOffset(in)
		return !w.gatherOneByOne(in)
	})
}

// avoidNegativeIndices replaces each index that has folded to a negative constant, which
// SPIR-V refuses even in code that never runs, with another that is out of range.
func (m *module) avoidNegativeIndices(chain *inst) {
	for i, index := range chain.Operands[1:] {
		if bits, ok := m.scalar(index); ok && bits > math.MaxInt32 {
			chain.Operands[1+i] = m.index(math.MaxInt32)
		}
	}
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
	changed := false
	for _, b := range f.blocks {
		w := &rewriter{module: m}
		b.phis = slices.DeleteFunc(b.phis, func(phi *inst) bool {
			if !m.holdsResource(phi.Type) || m.isChoice(phi) {
				return false
			}
			again := w.remake(m.onlyResource(phi))
			m.aliases[phi.Result], changed = again, true
			return true
		})
		b.prepend(w.code...)
	}
	if changed {
		f.each(m.resolveOperands)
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
