package opt

// This file chooses the calls that legalization has to expand.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// inlineBound expands, in each entry point, the functions that it calls itself (the
// user's entry function, which its wrapper copies inputs to) and those that are
// bound to their callers.
func (m *module) inlineBound() {
	n := m.newInliner()
	n.expands = func(call *inst, top bool) bool {
		// The arguments count again, since a parameter may have become a pointer into other storage.
		c := n.callees[call.Operands[0]]
		return top || c.inline || !n.passable(call.Operands[1:], c)
	}
	for _, entry := range m.entryFunctions() {
		n.findBound(n.callees[entry.Def.Result])
		if n.expandCalls(entry); n.size > maxInstructions {
			m.faults, m.halted = []Fault{{n.lastCall, tooLarge}}, true
			return
		}
	}
	m.dropUncalled()
}

// findBound finds out whether c takes, returns or keeps a resource, needs a value that only
// its caller may know to be a constant or an input, or calls a function that does.
func (n *inliner) findBound(c *callee) {
	if c.visited {
		return
	}
	c.visited = true
	bound := n.IsResource(c.Def.Type) || slices.ContainsFunc(c.Params, func(p *inst) bool {
		return n.IsHandle(p.Type) || n.IsResource(n.Pointee(p.Result)) || n.IsLogicalPointer(p.Type) && n.ClassOf(p.Type) != spirv.StorageClassFunction
	})
	c.Each(func(in *inst) {
		if in.Op == spirv.OpFunctionCall {
			next := n.callees[in.Operands[0]]
			n.findBound(next)
			next.inline = next.inline || !n.passable(in.Operands[1:], next)
			bound = bound || next.inline
		}
		if bound = bound || n.isInterpolation(in) || n.variableOperand(in) != 0; !bound {
			n.EachID(in, func(x *id) {
				bound = bound || n.Def(*x).Op == spirv.OpVariable && n.ClassOf(n.TypeOf(*x)) == spirv.StorageClassPrivate && n.IsResource(n.Pointee(*x))
			})
		}
	})
	c.inline = bound
}

// passable reports whether SPIR-V allows a call with these arguments.
func (n *inliner) passable(args []id, c *callee) bool {
	return slices.EqualFunc(args, c.Params, func(arg id, p *inst) bool { return n.TypeOf(arg) == p.Type && !n.Def(arg).IsChain() })
}
