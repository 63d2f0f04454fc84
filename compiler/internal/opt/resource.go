package opt

// This file points each use of a resource at the global variable behind it.

import (
	"cmp"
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
		if t := m.Pointee(in.Operands[at]); t != 0 {
			in.Operands[at] = w.emit(spirv.OpLoad, t, in.Operands[at])
		}
		return true
	})
}

// resolveResources puts the uses of resources into the forms that Vulkan allows, now
// that it is known which global variable each one means.
func (m *module) resolveResources(f *function) {
	found := false
	m.rewrite(f, func(w *rewriter, _ *block, in *inst) bool {
		m.ResolveOperands(in)
		found = found || m.IsResource(in.Type) && !in.IsChain() || m.isInterpolation(in)
		switch {
		case in.IsChain():
			m.retype(in)
		case in.Op == spirv.OpSelect && m.IsResource(in.Type) && !m.isChoice(in):
			m.Replace(in.Result, in.Operands[1])
		case in.Op == spirv.OpCompositeExtract && m.IsHandle(in.Type):
			if pointer, _ := m.loadedFrom(in.Result); pointer != 0 && m.RootClass(pointer) == spirv.StorageClassUniformConstant {
				in.Op, in.Operands = spirv.OpLoad, []id{w.pointerFor(in.Result)}
			}
		case in.Op == spirv.OpImageTexelPointer:
			in.Operands[0] = cmp.Or(w.pointerFor(in.Operands[0]), in.Operands[0])
		}
		if in.Op == spirv.OpLoad && m.IsHandle(in.Type) { // the global's format, not the parameter's
			in.Type = cmp.Or(m.Pointee(in.Operands[0]), in.Type)
		}
		m.useConstantOffset(in)
		return !w.gatherOneByOne(in)
	})
	if found {
		m.removeDead(f)
	}
}

// retype gives an access chain the storage class and the types of what it now leads into.
func (m *module) retype(chain *inst) {
	t := m.Pointee(chain.Operands[0])
	for _, index := range chain.Operands[1:] {
		i, _ := m.Scalar(index)
		t = m.ElementType(t, i)
	}
	if class := m.RootClass(chain.Result); t != 0 && (t != m.Pointee(chain.Result) || class != m.ClassOf(chain.Type)) {
		chain.Type = m.PointerTo(t, class)
	}
}

// isChoice reports whether a phi or a select picks between different resources.
func (m *module) isChoice(in *inst) bool {
	if !m.IsResource(in.Type) {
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
			switch def := m.Def(work[0].Operands[i]); {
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
	x, y := m.Def(a), m.Def(b)
	switch {
	case x.Global || y.Global:
		return x == y
	case x.Op != y.Op || x.Op == spirv.OpLoad && !m.IsHandle(x.Type):
		return false
	case x.Op == spirv.OpCompositeExtract:
		return slices.Equal(x.Operands[1:], y.Operands[1:]) && m.sameResource(x.Operands[0], y.Operands[0])
	}
	return (x.Op == spirv.OpLoad || x.Op == spirv.OpSampledImage || x.IsChain()) && slices.EqualFunc(x.Operands, y.Operands, m.sameResource)
}

// reloadPhis replaces each phi that gives one resource with a load of it.
func (m *module) reloadPhis(f *function) {
	changed := false
	for _, b := range f.Blocks {
		w := &rewriter{module: m}
		b.Phis = slices.DeleteFunc(b.Phis, func(phi *inst) bool {
			if !m.IsResource(phi.Type) || m.isChoice(phi) {
				return false
			}
			again := w.remake(m.onlyResource(phi))
			m.Replace(phi.Result, again)
			changed = true
			return true
		})
		b.Prepend(w.emitted...)
	}
	if changed {
		f.Each(m.ResolveOperands)
	}
}

func (w *rewriter) remake(x id) id {
	def := w.Def(x)
	if def.Global {
		return def.Result
	}
	c := w.CopyInst(def, w.NewID())
	w.EachID(c, func(operand *id) { *operand = w.remake(*operand) })
	w.emitted = append(w.emitted, c)
	return c.Result
}
