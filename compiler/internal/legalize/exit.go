package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// singleExit makes f's only return the end of its last block, so that its blocks can
// stand in for a call. A body with other returns goes into a loop that runs once, and
// they become breaks. A break leaves one loop only, so a flag takes it through the others.
func (n *inliner) singleExit(f *function) {
	last := len(f.blocks) - 1
	if slices.IndexFunc(f.blocks, n.leaves) == last && isReturn(f.blocks[last].terminator().Op) {
		return
	}
	e := &exits{inliner: n, f: f, exit: &block{label: n.newID()}, checks: map[*block]bool{}}
	e.flag = n.newLocal(f, n.boolType(), 0)
	e.exit.code = []*inst{n.newInst(spirv.OpReturn, 0)}
	if n.def(f.def.Type).Op != spirv.OpTypeVoid {
		e.result = n.newLocal(f, f.def.Type, f.def.origin)
		value := n.newInst(spirv.OpLoad, f.def.Type, e.result)
		e.exit.code = []*inst{value, n.newInst(spirv.OpReturnValue, 0, value.Result)}
	}
	for _, b := range f.blocks {
		if n.leaves(b) {
			e.breakFrom(b)
		}
	}

	header, next := &block{label: n.newID()}, &block{label: n.newID()}
	header.code = []*inst{n.newInst(spirv.OpLoopMerge, 0, e.exit.label, next.label, 0), n.branch(f.blocks[0].label)}
	next.code = []*inst{n.branch(header.label)}
	blocks := []*block{{label: n.newID(), code: []*inst{n.store(e.flag, n.boolean(false)), n.branch(header.label)}}, header}
	for _, b := range f.blocks {
		if e.checks[b] {
			blocks = append(blocks, e.checkFlag(b))
		}
		blocks = append(blocks, b)
	}
	blocks = append(blocks, next, e.exit)
	f.blocks = blocks
}

func isReturn(op spirv.Op) bool { return op == spirv.OpReturn || op == spirv.OpReturnValue }

// leaves reports whether b's way out of its function has to become a break. Code that
// lands in a continue construct may not even discard, except through a call.
func (n *inliner) leaves(b *block) bool {
	op := b.terminator().Op
	return isReturn(op) || op == spirv.OpUnreachable || n.callsInContinue && endsInvocation(op)
}

func (m *module) hasCallInContinue(f *function) bool {
	m.analyze(f)
	until := 0
	for _, b := range f.blocks {
		if b.loop != nil && b.label == b.loop.mergeInst().Operands[1] {
			until = max(until, b.loop.merge.index)
		}
		if b.index < until && slices.ContainsFunc(b.code, func(in *inst) bool { return in.Op == spirv.OpFunctionCall }) {
			return true
		}
	}
	return false
}

type exits struct {
	*inliner
	f            *function
	exit         *block
	flag, result id
	checks       map[*block]bool // the merge blocks of loops that a return leaves
}

// outward returns where a break from b goes.
func (e *exits) outward(b *block) id {
	if b.loop == nil {
		return e.exit.label
	}
	return b.loop.merge.label
}

func (e *exits) breakFrom(b *block) {
	switch in := b.terminator(); {
	case in.Op == spirv.OpReturnValue:
		b.append(e.store(e.result, in.Operands[0]))
	case endsInvocation(in.Op):
		b.append(e.newInst(spirv.OpFunctionCall, e.intern(spirv.OpTypeVoid, 0), e.stopper(in.Op)))
	}
	b.append(e.store(e.flag, e.boolean(true)))
	b.end(e.branch(e.outward(b)))
	for loop := b.loop; loop != nil; loop = loop.loop {
		e.checks[loop.merge] = true
	}
}

// checkFlag returns a block that takes the label of b, a loop's merge block, and
// breaks further if the function has returned.
func (e *exits) checkFlag(b *block) *block {
	returned, rest := e.newInst(spirv.OpLoad, e.boolType(), e.flag), e.newID()
	check := &block{label: b.label, code: []*inst{
		returned,
		e.newInst(spirv.OpSelectionMerge, 0, rest, 0),
		e.newInst(spirv.OpBranchConditional, 0, returned.Result, e.outward(b), rest),
	}}
	b.label = rest
	return check
}

// stopper returns a function that holds only op.
func (n *inliner) stopper(op spirv.Op) id {
	if n.stoppers[op] == 0 {
		void := n.intern(spirv.OpTypeVoid, 0)
		f := &function{
			def:    n.newInst(spirv.OpFunction, void, 0, n.intern(spirv.OpTypeFunction, 0, void)),
			blocks: []*block{{label: n.newID(), code: []*inst{n.newInst(op, 0)}}},
		}
		n.functions, n.byID[f.def.Result], n.stoppers[op] = append(n.functions, f), f, f.def.Result
	}
	return n.stoppers[op]
}
