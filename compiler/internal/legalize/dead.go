package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// liveness is one run of removeDead.
type liveness struct {
	*module
	work   []*inst
	stores map[id][]*inst // to each local variable, which count only once it is read
}

// removeDead removes the instructions, variables, ifs and switches of f that nothing
// outside it can observe. It reports whether an if or a switch went.
func (m *module) removeDead(f *function) (changed bool) {
	m.analyze(f)
	l := &liveness{module: m, stores: map[id][]*inst{}}
	for _, b := range f.blocks {
		l.findRoots(b)
	}
	m.clearMarks()
	l.spread()
	f.locals = slices.DeleteFunc(f.locals, m.isDead)
	f.blocks = slices.DeleteFunc(f.blocks, func(b *block) bool { return b.construct != nil && !b.construct.live })
	for _, b := range f.blocks {
		b.phis, b.code = slices.DeleteFunc(b.phis, m.isDead), slices.DeleteFunc(b.code, m.isDead)
		if b.merge != nil && !b.live {
			b.code, changed = append(b.code[:b.body()], m.branch(b.merge.label)), true
			b.merge.preds = append(b.merge.preds[:0], b)
		}
	}
	return changed
}

// findRoots starts the work with the instructions of b that count whatever the others do.
func (l *liveness) findRoots(b *block) {
	b.each(func(in *inst) {
		l.resolveOperands(in)
		in.home = b
	})
	for _, in := range b.code[:b.body()] {
		if in.Op != spirv.OpStore {
			if l.hasEffect(in) {
				l.work = append(l.work, in)
			}
		} else if root := l.root(in.Operands[0]); l.isUndef(in.Operands[1]) {
			in.Op = spirv.OpNop
		} else if isLocal(root) {
			l.stores[root.Result] = append(l.stores[root.Result], in)
		} else {
			l.work = append(l.work, in)
		}
	}
	switch {
	case l.staysInSelection(b):
	case b.merge != nil:
		l.keep(b)
	default:
		l.work = append(l.work, b.terminator())
	}
}

// staysInSelection reports whether b only leads on through an if or a switch, or to its end.
func (m *module) staysInSelection(b *block) bool {
	header := b
	if b.merge == nil {
		if header = b.construct; header == nil || b.terminator().Op != spirv.OpBranch {
			return false
		}
	}
	return !header.isLoop() && !slices.ContainsFunc(m.targets(b), func(label id) bool {
		next := m.blocks[label]
		return next.index <= b.index || next.index > header.merge.index
	})
}

// spread marks all that the work needs: operands, stores, and the conditions on which it runs.
func (l *liveness) spread() {
	for len(l.work) > 0 {
		in := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		l.mark(in.Result)
		if in.home != nil {
			if l.keep(in.home.construct); in.Op == spirv.OpPhi {
				l.keep(in.home.header)
			}
		}
		l.eachID(in, func(x *id) {
			if def := l.def(*x); !def.global && def.Op != spirv.OpFunction && def != &noInst && l.mark(*x) {
				if l.work = append(l.work, def); def.Op == spirv.OpVariable {
					l.work = append(l.work, l.stores[*x]...)
				}
			}
		})
	}
}

// keep keeps a construct, and those around it.
func (l *liveness) keep(header *block) {
	for ; header != nil && !header.live; header = header.construct {
		header.live = true
		l.work = append(l.work, header.terminator())
	}
}

func (m *module) isDead(in *inst) bool {
	if in.Op == spirv.OpStore {
		root := m.root(in.Operands[0])
		return isLocal(root) && !m.marked(root.Result)
	}
	return in.Op == spirv.OpNop || in.Result != 0 && !m.marked(in.Result)
}

// hasEffect reports whether in does more than give its result. It takes anything
// that is handed a pointer to write through it, unless it is known not to.
func (m *module) hasEffect(in *inst) (effect bool) {
	switch in.Op {
	case spirv.OpLoad, spirv.OpAccessChain, spirv.OpInBoundsAccessChain, spirv.OpArrayLength, spirv.OpImageTexelPointer,
		spirv.OpPhi, spirv.OpSelect, spirv.OpCopyObject, spirv.OpCompositeExtract, spirv.OpCompositeConstruct, spirv.OpLine, spirv.OpNoLine:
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
