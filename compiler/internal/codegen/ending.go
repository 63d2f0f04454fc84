package codegen

// This file translates what may end the invocation from inside an expression, as
// clip, abortEXT and EmitMeshTasksEXT do, in the places where SPIR-V needs control to go on.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// mayEnd reports whether n, which may be nil, ends the invocation other than through a call.
func mayEnd(n *ast.Node) (found bool) {
	ast.Inspect(n, func(n *ast.Node) bool {
		switch n.Op {
		case ast.OpDiscard, ast.OpAbort, ast.OpEmitMeshTasks, ast.OpTerminateRay, ast.OpIgnoreIntersection:
			found = true
		}
		return !found
	})
	return found
}

// endingLoop translates a loop whose step or final test may end the invocation. A continue
// construct must reach its back edge (SPIR-V, "Structured Control Flow"), so they
// open each pass but the first instead. The hints are dropped, since they count passes.
func (g *generator) endingLoop(n *ast.Node) {
	test, testsFirst := n.Args[0], n.Op == ast.OpLoop
	boolean := g.scalarType(types.Bool)
	started := g.local(boolean, "", types.NoPrecision)
	head, inside, merge, next := g.newLabel(), g.newLabel(), g.newLabel(), g.newLabel()
	leaveUnlessTrue := func() {
		failed := g.beginIf(g.op(spirv.OpLogicalNot, boolean, g.value(test)), spirv.SelectionControlNone)
		g.jump(merge, failed.merge)
	}
	g.do(spirv.OpStore, started, g.boolConst(false))
	g.jump(head, head)
	g.fn.current().merge, g.fn.current().next = merge, next
	g.do(spirv.OpLoopMerge, merge, next, uint32(spirv.LoopControlNone))
	g.jump(inside, inside)

	again := g.beginIf(g.op(spirv.OpLoad, boolean, started), spirv.SelectionControlNone)
	g.statement(n.Args[2])
	if test != nil && !testsFirst {
		leaveUnlessTrue()
	}
	g.endIf(again)
	g.do(spirv.OpStore, started, g.boolConst(true))
	if test != nil && testsFirst {
		leaveUnlessTrue()
	}
	g.loopBody(n, merge, next)
	g.jump(head, merge)
}

// endingShortCircuit translates a && or || whose right side may end the invocation.
// Its block may then be left out of the module, where an OpPhi could not name it.
func (g *generator) endingShortCircuit(n *ast.Node) id {
	boolean := g.scalarType(types.Bool)
	result, open := g.local(boolean, "", types.NoPrecision), g.value(n.Args[0])
	g.do(spirv.OpStore, result, open)
	if n.Op == ast.OpLogicalOr {
		open = g.op(spirv.OpLogicalNot, boolean, open)
	}
	skippable := g.beginIf(open, spirv.SelectionControlNone)
	g.do(spirv.OpStore, result, g.value(n.Args[1]))
	g.endIf(skippable)
	return g.op(spirv.OpLoad, boolean, result)
}
