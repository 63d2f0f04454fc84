package opt

// This file removes dead code.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// liveness is one run of removeDead.
type liveness struct {
	*module
	work   []*inst
	stores [][]*inst // to each local variable, which count only once it is read
	live   []bool    // by block: the construct that it heads has to stay
	exits  [][]*block
}

// removeDead removes the instructions, variables and constructs of f that nothing outside it
// can observe. A shader must end, so that includes loops. It reports whether a construct went.
func (m *module) removeDead(f *function) (changed bool) {
	l := &liveness{module: m, stores: make([][]*inst, len(f.Locals)), live: make([]bool, len(f.Blocks)), exits: make([][]*block, len(f.Blocks))}
	for i, v := range f.Locals {
		v.Index = int32(i)
	}
	m.ClearMarks()
	for _, b := range f.Blocks {
		l.findRoots(b)
	}
	for _, b := range f.Blocks {
		if b.IsLoop() && !b.Merge.Reached {
			l.keep(b)
		}
	}
	l.spread()
	f.Locals = slices.DeleteFunc(f.Locals, m.isDead)
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *block) bool { return b.Construct != nil && !l.live[b.Construct.Index] })
	for _, b := range f.Blocks {
		b.Phis, b.Code = slices.DeleteFunc(b.Phis, m.isDead), slices.DeleteFunc(b.Code, m.isDead)
		if b.Merge != nil && !l.live[b.Index] {
			m.Jump(b, b.Merge.Label)
			changed = true
		}
	}
	if changed {
		m.Analyze(f)
	}
	return changed
}

// findRoots starts the work with the instructions of b that count whatever the others do.
func (l *liveness) findRoots(b *block) {
	b.Each(func(in *inst) {
		l.ResolveOperands(in)
		in.Block = b
	})
	for _, in := range b.Code[:b.Body()] {
		if in.Op == spirv.OpStore {
			l.noteStore(in)
		} else if l.conductOf(in) == acting && (in.Op != spirv.OpLoad || !l.isCopy(in)) {
			l.work = append(l.work, in)
		}
	}
	targets := l.Targets(b)
	if targets == nil && b.Reached {
		l.work = append(l.work, b.Terminator())
	}
	for _, label := range targets {
		if left := constructLeft(b, l.Block(label)); left != nil && left != b {
			l.exits[left.Index] = append(l.exits[left.Index], b)
		}
	}
}

func (l *liveness) noteStore(in *inst) {
	switch root := l.Root(in.Operands[0]); {
	case isOrdered(in.Operands[2:]) || l.memoryOf(root) == ordered && !l.isCopy(in):
		l.work = append(l.work, in)
	case l.IsUndef(in.Operands[1]):
		in.Op = spirv.OpNop
	case root.IsLocal():
		l.stores[root.Index] = append(l.stores[root.Index], in)
	default:
		l.work = append(l.work, in)
	}
}

// isCopy reports whether a load or a store is of a variable that holds a resource until legalization ends.
func (m *module) isCopy(access *inst) bool {
	return !m.optimizing() && m.IsHandle(m.Pointee(access.Operands[0]))
}

// constructLeft returns the header of the construct whose course a branch decides, as a
// break, a continue or a back edge does, or nil.
func constructLeft(from, to *block) *block {
	switch {
	case to.Header != nil && to.Header.Contains(from):
		return to.Header
	case from.Loop != nil && (to == from.Loop || to.Label == from.Loop.Continue()):
		return from.Loop
	}
	return nil
}

// spread marks all that the work needs: operands, stores, and the conditions on which it runs.
func (l *liveness) spread() {
	for len(l.work) > 0 {
		in := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		l.Mark(in.Result)
		if in.Op == spirv.OpVariable {
			l.work = append(l.work, l.stores[in.Index]...)
		} else if b := in.Block; b != nil {
			if l.keep(b.Construct); b.IsLoop() || in == b.Terminator() && b.Merge != nil {
				l.keep(b)
			}
			if in.Op == spirv.OpPhi {
				l.keep(b.Header)
			}
		}
		l.EachID(in, func(x *id) {
			if def := l.Def(*x); !def.Global && def.Op != spirv.OpFunction && def != ir.None && l.Mark(*x) {
				l.work = append(l.work, def)
			}
		})
	}
}

// keep keeps a construct with its branches, and the constructs around it.
func (l *liveness) keep(header *block) {
	for ; header != nil && !l.live[header.Index]; header = header.Construct {
		l.live[header.Index] = true
		l.work = append(l.work, header.Terminator())
		for _, b := range l.exits[header.Index] {
			l.work = append(l.work, b.Terminator())
		}
	}
}

func (m *module) isDead(in *inst) bool {
	switch {
	case in.Op == spirv.OpStore:
		root := m.Root(in.Operands[0])
		return root.IsLocal() && !m.Marked(root.Result)
	case in.IsDebug():
		return !m.stillDescribes(in)
	}
	return in.Op == spirv.OpNop || in.Result != 0 && !m.Marked(in.Result)
}

// stillDescribes brings debug information up to date with what has gone, and reports whether it has anything left to say.
func (m *module) stillDescribes(in *inst) bool {
	def := m.Def(in.Operands[ir.Described])
	alive := def.Global || def.Op == spirv.OpFunctionParameter || m.Marked(def.Result)
	switch {
	case in.Op == ir.OpDebugFunction:
		return true
	case in.Op == ir.OpDebugDeclare && (def.Op == spirv.OpVariable || def.Op == spirv.OpFunctionParameter):
		return alive
	case m.IsResource(def.Type):
		return false
	case in.Op == ir.OpDebugDeclare: // of a parameter, which inlining has replaced with its argument
		in.Instruction = m.DescribeValue(in, def.Result, nil).Instruction
	}
	if !alive {
		in.Operands[ir.Described] = m.Undef(def.Type)
	}
	return true
}
