package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// removeDead removes the instructions and variables of f that nothing outside it can
// observe. A store to a local variable counts only if the variable is read.
func (m *module) removeDead(f *function) {
	var work []*inst
	stores := map[id][]*inst{}
	f.each(func(in *inst) {
		m.resolveOperands(in)
		if in.Op != spirv.OpStore {
			if m.hasEffect(in) {
				work = append(work, in)
			}
		} else if root := m.root(in.Operands[0]); m.isUndef(in.Operands[1]) {
			in.Op = spirv.OpNop
		} else if isLocal(root) {
			stores[root.Result] = append(stores[root.Result], in)
		} else {
			work = append(work, in)
		}
	})
	m.clearMarks()
	for len(work) > 0 {
		in := work[len(work)-1]
		work = work[:len(work)-1]
		m.mark(in.Result)
		m.eachID(in, func(x *id) {
			if def := m.def(*x); !def.global && def.Op != spirv.OpFunction && m.mark(*x) {
				work = append(append(work, def), stores[*x]...)
			}
		})
	}
	dead := func(in *inst) bool {
		if in.Op == spirv.OpStore {
			root := m.root(in.Operands[0])
			return isLocal(root) && !m.marked(root.Result)
		}
		return in.Op == spirv.OpNop || in.Result != 0 && !m.marked(in.Result)
	}
	f.locals = slices.DeleteFunc(f.locals, dead)
	for _, b := range f.blocks {
		b.phis, b.code = slices.DeleteFunc(b.phis, dead), slices.DeleteFunc(b.code, dead)
	}
}

// hasEffect reports whether in does more than give its result. It takes anything
// that is handed a pointer to write through it, unless it is known not to.
func (m *module) hasEffect(in *inst) (effect bool) {
	switch in.Op {
	case spirv.OpLoad, spirv.OpAccessChain, spirv.OpInBoundsAccessChain, spirv.OpArrayLength, spirv.OpImageTexelPointer,
		spirv.OpPhi, spirv.OpSelect, spirv.OpCopyObject, spirv.OpCompositeExtract, spirv.OpCompositeConstruct:
		return false
	case spirv.OpFunctionCall, spirv.OpReportIntersectionKHR:
		return true
	}
	if in.Result == 0 || m.def(in.Type).Op == spirv.OpTypeVoid {
		return true
	}
	m.eachID(in, func(x *id) { effect = effect || m.pointee(*x) != 0 })
	return effect && !m.isInterpolation(in)
}
