package opt

// This file chooses the calls that optimization expands.

import "github.com/go-shadergen/shadergen/compiler/spirv"

// inlineWorthwhile goes from the callees up. One that is called once moves into its caller as
// it is. Any other is simplified first, and then copied if the budget allows.
func (m *module) inlineWorthwhile() {
	n := m.newInliner()
	n.expands = func(call *inst, _ bool) bool { return n.callees[call.Operands[0]].inline }
	budget := m.growthBudget()
	for _, entry := range m.entryFunctions() {
		n.weigh(n.callees[entry.Def.Result], &budget)
	}
	m.dropUncalled()
}

// maxInlinedDepth keeps inlining from taking a function past SPIR-V's limit of 1023 nested constructs.
const maxInlinedDepth = 200

func (n *inliner) weigh(c *callee, budget *int) {
	if c.visited {
		return
	}
	c.visited = true
	n.eachCallee(c.function, func(_ *inst, x id) { n.weigh(n.callees[x], budget) })
	wanted := !c.pinned && spirv.FunctionControl(c.Def.Operands[0])&spirv.FunctionControlDontInline == 0
	if wanted && (c.uses == 1 || n.Goal == Speed) {
		wanted = n.singleExit(c)
	}
	n.measure(c)
	if wanted = wanted && c.depth <= maxInlinedDepth; wanted && c.uses == 1 {
		c.inline = true
		return
	}
	if n.expandCalls(c.function); !wanted {
		return
	}
	n.simplify(c.function)
	c.size = c.Size()
	if growth := (c.uses - 1) * c.size; growth <= *budget && (n.Goal == Speed || c.shrinks()) && n.singleExit(c) {
		c.inline, *budget = true, *budget-growth
	}
}

// shrinks estimates whether the copies of a simplified function take less room than it and
// its calls. Each argument of a call is a variable and a store, and a copy often folds.
func (c *callee) shrinks() bool {
	const perFunction, perCall, perParameter = 6, 4, 4
	return (c.uses-1)*c.size <= perFunction+c.uses*(perCall+perParameter*len(c.Params))
}

// measure finds the nesting that c will have.
func (n *inliner) measure(c *callee) {
	depths := make([]int, len(c.Blocks))
	for i, b := range c.Blocks {
		if b.Construct != nil {
			depths[i] = depths[b.Construct.Index] + 1
		}
		c.depth = max(c.depth, depths[i])
		for _, in := range b.Code {
			if in.Op == spirv.OpFunctionCall && n.expands(in, false) {
				c.depth = max(c.depth, depths[i]+n.callees[in.Operands[0]].depth)
			}
		}
	}
}
