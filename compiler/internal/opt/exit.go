package opt

// This file gives a function one exit, so that its blocks can stand in for a call.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// exits is one run of singleExit.
type exits struct {
	*inliner
	f            *function
	exit         *block
	flag, result id
	left         map[*block]bool // the headers of the constructs that a return leaves
}

// singleExit makes the only return of an analyzed function the end of its last block. It
// fails if a resource would have to pass through a variable, which only legalization can undo.
func (n *inliner) singleExit(c *callee) (ok bool) {
	if c.prepared {
		return true
	}
	f := c.function
	e := &exits{inliner: n, f: f, left: map[*block]bool{}}
	early := false
	for i, b := range f.Blocks {
		if n.leaves(b) {
			early = early || b.Reached && (i < len(f.Blocks)-1 || !isReturn(b.Terminator().Op))
			for header := b.Construct; header != nil && !e.left[header]; header = header.Construct {
				e.left[header] = true
			}
		}
	}
	if c.prepared = !early || e.restructure(); early {
		n.Analyze(f)
	}
	return c.prepared
}

func isReturn(op spirv.Op) bool { return op == spirv.OpReturn || op == spirv.OpReturnValue }

// leaves reports whether b's way out of its function has to become a branch. Code that
// lands in a continue construct may not even discard, except through a call.
func (n *inliner) leaves(b *block) bool {
	op := b.Terminator().Op
	return isReturn(op) || op == spirv.OpUnreachable || n.callsInContinue && ir.EndsInvocation(op)
}

func hasCallInContinue(f *function) bool {
	until := 0
	for _, b := range f.Blocks {
		if b.Loop != nil && b.Label == b.Loop.Continue() {
			until = max(until, b.Loop.Merge.Index)
		}
		if b.Index < until && slices.ContainsFunc(b.Code, func(in *inst) bool { return in.Op == spirv.OpFunctionCall }) {
			return true
		}
	}
	return false
}

// maxGuards bounds the nesting that nest adds.
const maxGuards = 16

func (e *exits) restructure() (ok bool) {
	guards := len(e.left) <= maxGuards
	for header := range e.left {
		guards = guards && !header.IsLoop() && header.Terminator().Op == spirv.OpBranchConditional && len(header.Merge.Preds) <= 1
	}
	if !guards && !e.demote() {
		return false
	}
	e.exit = &block{Label: e.NewID(), Code: []*inst{e.NewInst(spirv.OpReturn, 0)}}
	if t := e.f.Def.Type; e.Def(t).Op != spirv.OpTypeVoid {
		e.result = e.NewLocal(e.f, t, e.f.Def.Origin)
		value := e.NewInst(spirv.OpLoad, t, e.result)
		e.exit.Code = []*inst{value, e.NewInst(spirv.OpReturnValue, 0, value.Result)}
	}
	if guards {
		e.nest(e.f.Blocks[0], e.exit)
	} else {
		e.wrap()
	}
	e.f.Blocks = append(e.f.Blocks, e.exit)
	return true
}

// nest serves a function whose returns lie only in ifs that have at most one other way out. What
// follows such an if becomes part of that arm, and a new merge block comes after it all.
func (e *exits) nest(b, end *block) {
	for {
		switch {
		case e.left[b]:
			merge := &block{Label: e.NewID(), Code: []*inst{e.Branch(end.Label)}}
			b.MergeInst().Operands[0], e.f.Blocks = merge.Label, append(e.f.Blocks, merge)
			for _, label := range e.Targets(b) {
				e.nest(e.Block(label), merge)
			}
			return
		case b.Merge != nil:
			b = b.Merge
		case e.leaves(b):
			e.leave(b, end.Label)
			return
		case b.Terminator().Op == spirv.OpBranch:
			b = e.Block(e.Targets(b)[0])
		default:
			return
		}
	}
}

func (e *exits) leave(b *block, to id) {
	switch in := b.Terminator(); {
	case in.Op == spirv.OpReturnValue:
		b.Append(e.Store(e.result, in.Operands[0]))
	case ir.EndsInvocation(in.Op) && len(in.Operands) > 0:
		return
	case ir.EndsInvocation(in.Op):
		b.Append(e.NewInst(spirv.OpFunctionCall, e.Intern(spirv.OpTypeVoid, 0), e.stopper(in.Op)))
	}
	e.Jump(b, to)
}

// demote prepares for wrap, whose new ways out of loops bypass the definitions in them.
func (e *exits) demote() (ok bool) {
	for _, b := range e.f.Blocks {
		e.demotePhis(e.f, b)
	}
	escapes := e.findEscapes(e.f, func(b *block) *block {
		if !b.IsLoop() {
			b = b.Loop
		}
		for b != nil && !e.left[b] {
			b = b.Loop
		}
		return b
	})
	if e.optimizing() && slices.ContainsFunc(escapes, func(x escape) bool { return !e.canBeValue(e.TypeOf(*x.operand)) }) {
		return false
	}
	e.demoteEscapes(e.f, escapes)
	return true
}

// wrap puts the body into a loop that runs once, and makes breaks of the returns.
// A break leaves one loop only, so a flag takes it through the others.
func (e *exits) wrap() {
	e.flag = e.NewLocal(e.f, e.BoolType(), 0)
	for _, b := range e.f.Blocks {
		if e.leaves(b) {
			b.Append(e.Store(e.flag, e.Boolean(true)))
			e.leave(b, e.outward(b))
		}
	}
	header, next := &block{Label: e.NewID()}, &block{Label: e.NewID()}
	header.Code = []*inst{e.NewInst(spirv.OpLoopMerge, 0, e.exit.Label, next.Label, 0), e.Branch(e.f.Blocks[0].Label)}
	next.Code = []*inst{e.Branch(header.Label)}
	entry := &block{Label: e.NewID(), Code: []*inst{e.Store(e.flag, e.Boolean(false)), e.Branch(header.Label)}}
	if at := slices.IndexFunc(e.f.Blocks[0].Code, func(in *inst) bool { return in.Op == ir.OpDebugFunction }); at >= 0 {
		entry.Prepend(e.f.Blocks[0].Code[at]) // which belongs in the first block
		e.f.Blocks[0].Code = slices.Delete(e.f.Blocks[0].Code, at, at+1)
	}
	blocks := []*block{entry, header, next}
	for _, b := range e.f.Blocks {
		if e.left[b.Header] && b.Header.IsLoop() {
			blocks = append(blocks, e.checkFlag(b))
		}
		blocks = append(blocks, b)
	}
	e.f.Blocks = blocks
}

// outward returns where a break from b goes.
func (e *exits) outward(b *block) id {
	if b.Loop == nil {
		return e.exit.Label
	}
	return b.Loop.Merge.Label
}

// checkFlag returns a block that takes the label of b, a loop's merge block, and
// breaks further if the function has returned.
func (e *exits) checkFlag(b *block) *block {
	returned, rest := e.NewInst(spirv.OpLoad, e.BoolType(), e.flag), e.NewID()
	check := &block{Label: b.Label, Code: []*inst{
		returned,
		e.NewInst(spirv.OpSelectionMerge, 0, rest, 0),
		e.NewInst(spirv.OpBranchConditional, 0, returned.Result, e.outward(b), rest),
	}}
	b.Label = rest
	return check
}

// stopper returns a function that holds only op.
func (n *inliner) stopper(op spirv.Op) id {
	if n.stoppers[op] == 0 {
		void := n.Intern(spirv.OpTypeVoid, 0)
		f := &function{
			Def:    n.NewInst(spirv.OpFunction, void, 0, n.Intern(spirv.OpTypeFunction, 0, void)),
			Blocks: []*block{{Label: n.NewID(), Code: []*inst{n.NewInst(op, 0)}}},
		}
		n.Functions, n.stoppers[op] = append(n.Functions, f), f.Def.Result
		n.callees[f.Def.Result] = &callee{function: f, pinned: true, visited: true}
	}
	return n.stoppers[op]
}
