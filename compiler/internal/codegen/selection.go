package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A branching is an if construct under way.
type branching struct {
	merge  id
	elseAt int32 // where the branch's false target stands in the code
}

func (g *generator) beginIf(condition id, control spirv.SelectionControl) branching {
	then, merge := g.newLabel(), g.newLabel()
	g.beginSelection(merge, control)
	g.endBlock(spirv.OpBranchConditional, condition, then, merge)
	b := branching{merge, int32(len(g.fn.code) - 1)}
	g.startBlock(then)
	return b
}

func (g *generator) beginSelection(merge id, control spirv.SelectionControl) {
	g.fn.current().merge = merge
	g.do(spirv.OpSelectionMerge, merge, uint32(control))
}

func (g *generator) beginElse(b branching) {
	label := g.newLabel()
	g.fn.code[b.elseAt] = label
	g.jump(b.merge, label)
}

func (g *generator) endIf(b branching) { g.jump(b.merge, b.merge) }

func selectionControl(n *ast.Node) spirv.SelectionControl {
	switch hints := n.Hints(); {
	case hints.Flatten:
		return spirv.SelectionControlFlatten
	case hints.DontFlatten:
		return spirv.SelectionControlDontFlatten
	default:
		return spirv.SelectionControlNone
	}
}

// selection translates an if statement or a ?: expression.
func (g *generator) selection(n *ast.Node) access {
	both := g.specMode && n.IsSpecConstant() || g.evaluatesBoth(n)
	g.specMode = g.specMode || both && n.IsSpecConstant() // the condition must then be a constant too
	condition, sides := g.value(n.Args[0]), n.Args[1:]
	var values [2]id
	if both {
		t := g.nodeType(n)
		values = [2]id{g.value(sides[0]), g.value(sides[1])}
		switch {
		case n.Type.Kind == types.Void:
			return rvalue(0)
		case g.isSelectable(n.Type), g.specMode:
			return rvalue(g.selectValue(t, condition, values))
		}
	}
	if g.specMode {
		return rvalue(g.unsupported(n, "this choice within a specialization constant"))
	}
	result := rvalue(0)
	if n.Type.Kind != types.Void {
		result = lvalue(g.local(g.withoutLayout(g.nodeType(n)), "", n.Qual.Precision))
	}
	b := g.beginIf(condition, selectionControl(n))
	for i, side := range sides {
		if i == 1 && side != nil {
			g.beginElse(b)
		}
		switch place := result; {
		case result.isValue:
			g.scoped(side, n)
		case values[i] != 0:
			g.store(&place, n, values[i])
		default:
			g.store(&place, n, g.value(side))
		}
	}
	g.endIf(b)
	return result
}

// evaluatesBoth reports whether both sides must be evaluated, or can be at no risk.
func (g *generator) evaluatesBoth(n *ast.Node) bool {
	a, b := n.Args[1], n.Args[2]
	if a == nil || b == nil {
		return false
	}
	isPlain := func(side *ast.Node) bool { return side.Op == ast.OpSymbol || side.Qual.IsConstant() }
	return n.Hints().NoShortCircuit || g.isSelectable(n.Type) && isPlain(a) && isPlain(b)
}

func (g *generator) isSelectable(t *types.Type) bool {
	return t.Kind != types.Void && (g.atLeast(4) || t.IsScalar() || t.IsVector())
}

// selectValue chooses without a branch. Before SPIR-V 1.4 that takes a scalar or vector at a time.
func (g *generator) selectValue(t, condition id, values [2]id) id {
	if !g.atLeast(4) && (g.isAggregate(t) || g.isMatrix(t)) {
		parts := make([]id, g.partCount(t))
		for i := range parts {
			parts[i] = g.selectValue(g.memberType(t, i), condition, [2]id{g.part(values[0], i), g.part(values[1], i)})
		}
		return g.construct(t, parts...)
	}
	if !g.atLeast(4) && g.isVector(t) && g.isScalar(g.typeOf(condition)) {
		condition = g.smear(condition, g.reshape(t, g.typeOf(condition)))
	}
	return g.op(spirv.OpSelect, t, condition, g.relayout(values[0], t), g.relayout(values[1], t))
}

func (g *generator) switchStatement(n *ast.Node) {
	selector, items := g.value(n.Args[0]), n.Args[1].Args
	// A run of case labels shares the block of the statements that follow it.
	labels := make([]id, len(items))
	for i := range items {
		if i == 0 || !isCaseLabel(items[i-1]) {
			labels[i] = g.newLabel()
		} else {
			labels[i] = labels[i-1]
		}
	}
	merge := g.newLabel()
	operands := append(make([]uint32, 0, 2+2*len(items)), selector, merge)
	for i, item := range items {
		switch item.Op {
		case ast.OpDefault:
			operands[1] = labels[i]
		case ast.OpCase:
			operands = append(appendLiteral(operands, n.Args[0].Type.Kind, item.Args[0].Values[0]), labels[i])
		}
	}
	g.beginSelection(merge, selectionControl(n))
	g.endBlock(spirv.OpSwitch, operands...)

	outer := g.fn.breakTo
	g.fn.breakTo = merge
	for i, item := range items {
		if i == 0 {
			g.startBlock(labels[i])
		} else if labels[i] != labels[i-1] {
			g.jump(labels[i], labels[i])
		}
		if !isCaseLabel(item) {
			g.statement(item)
		}
	}
	if len(items) > 0 {
		g.terminate(spirv.OpBranch, merge)
		g.endBlock(spirv.OpBranch, merge)
	}
	g.fn.breakTo = outer
	g.startBlock(merge)
}

func isCaseLabel(n *ast.Node) bool { return n.Op == ast.OpCase || n.Op == ast.OpDefault }
