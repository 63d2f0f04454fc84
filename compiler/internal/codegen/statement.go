package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// statement translates n, which may be nil, for its effects.
func (g *generator) statement(n *ast.Node) {
	switch {
	case n == nil:
	case g.info != nil:
		g.describedStatement(n)
	default:
		g.accessInto(&access{}, n)
	}
}

// control translates a statement that transfers control.
func (g *generator) control(n *ast.Node) {
	switch n.Op {
	case ast.OpLoop, ast.OpDoWhile:
		g.loop(n)
	case ast.OpSwitch:
		g.switchStatement(n)
	case ast.OpBreak:
		g.terminate(spirv.OpBranch, g.fn.breakTo)
	case ast.OpContinue:
		g.terminate(spirv.OpBranch, g.fn.continueTo)
	case ast.OpReturn:
		g.returnStatement(n)
	case ast.OpDiscard:
		g.discard()
	case ast.OpDemote:
		g.feature(spirv.CapabilityDemoteToHelperInvocation, "SPV_EXT_demote_to_helper_invocation")
		g.do(spirv.OpDemoteToHelperInvocation)
	case ast.OpTerminateInvocation:
		g.extension("SPV_KHR_terminate_invocation")
		g.terminate(spirv.OpTerminateInvocation)
	case ast.OpTerminateRay:
		g.terminate(spirv.OpTerminateRayKHR)
	case ast.OpIgnoreIntersection:
		g.terminate(spirv.OpIgnoreIntersectionKHR)
	case ast.OpCase, ast.OpDefault:
		g.errorAt(n.Pos, "a case label inside another statement")
	default:
		g.errorAt(n.Pos, "this statement")
	}
}

func (g *generator) discard() {
	if g.atLeast(6) { // which deprecates OpKill
		g.capability(spirv.CapabilityDemoteToHelperInvocation)
		g.do(spirv.OpDemoteToHelperInvocation)
	} else {
		g.terminate(spirv.OpKill)
	}
}

func (g *generator) returnStatement(n *ast.Node) {
	s := g.fn.signature
	if len(n.Args) == 0 || g.opOf(s.result) == spirv.OpTypeVoid {
		g.sequence(&access{}, n.Args)
		g.terminate(spirv.OpReturn)
		return
	}
	x := g.value(n.Args[0])
	g.terminate(spirv.OpReturnValue, g.adapt(x, n.Args[0], s.result, s.decl.ResultQual.Precision, ""))
}

func (g *generator) loop(n *ast.Node) {
	test, testsFirst := n.Args[0], n.Op == ast.OpLoop
	if mayEnd(n.Args[2]) || !testsFirst && mayEnd(test) {
		g.endingLoop(n)
		return
	}
	head, inside, merge, next := g.newLabel(), g.newLabel(), g.newLabel(), g.newLabel()
	g.jump(head, head)
	g.fn.current().merge, g.fn.current().next = merge, next
	g.do(spirv.OpLoopMerge, g.appendLoopControl(append(make([]uint32, 0, 4), merge, next), n.Hints())...)
	if test != nil && testsFirst {
		label := g.newLabel()
		g.jump(label, label)
		g.endBlock(spirv.OpBranchConditional, g.value(test), inside, merge)
		g.startBlock(inside)
	} else {
		g.jump(inside, inside)
	}
	g.loopBody(n, merge, next)
	g.statement(n.Args[2])
	if test != nil && !testsFirst {
		g.endBlock(spirv.OpBranchConditional, g.value(test), head, merge)
		g.startBlock(merge)
	} else {
		g.jump(head, merge)
	}
}

// loopBody translates the body of the loop n, and starts its continue target.
func (g *generator) loopBody(n *ast.Node, merge, next id) {
	outerBreak, outerContinue := g.fn.breakTo, g.fn.continueTo
	g.fn.breakTo, g.fn.continueTo = merge, next
	g.scoped(n.Args[1], n)
	g.fn.breakTo, g.fn.continueTo = outerBreak, outerContinue
	g.jump(next, next)
}

func (g *generator) appendLoopControl(words []uint32, h *ast.Detail) []uint32 {
	mask := len(words)
	words = append(words, 0)
	add := func(condition bool, control spirv.LoopControl, operands ...uint32) {
		if condition {
			words[mask] |= uint32(control)
			words = append(words, operands...)
		}
	}
	number := func(allowed bool, control spirv.LoopControl, n types.Number) {
		add(allowed && n.IsSet(), control, uint32(n.Int()))
	}
	add(h.Unroll, spirv.LoopControlUnroll)
	add(h.DontUnroll, spirv.LoopControlDontUnroll)
	add(h.DependencyInfinite, spirv.LoopControlDependencyInfinite)
	number(!h.DependencyInfinite, spirv.LoopControlDependencyLength, h.DependencyLength)
	number(g.atLeast(4) && h.MinIterations.Int() > 0, spirv.LoopControlMinIterations, h.MinIterations)
	number(g.atLeast(4), spirv.LoopControlMaxIterations, h.MaxIterations)
	number(g.atLeast(4) && h.IterationMultiple.Int() > 1, spirv.LoopControlIterationMultiple, h.IterationMultiple)
	number(g.atLeast(4) && h.PeelCount.Int() > 0, spirv.LoopControlPeelCount, h.PeelCount)
	number(g.atLeast(4) && h.PartialCount.Int() > 0, spirv.LoopControlPartialCount, h.PartialCount)
	if h.MultipleWaitQueues.IsSet() {
		g.feature(spirv.CapabilityMultipleWaitQueuesQCOM, "SPV_QCOM_multiple_wait_queues")
		number(true, spirv.LoopControlMultipleWaitQueuesQCOM, h.MultipleWaitQueues)
	}
	return words
}
