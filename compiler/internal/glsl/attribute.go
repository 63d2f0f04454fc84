package glsl

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file parses attributes, and applies those of functions and statements.

// An attribute is one entry of [[...]].
type attribute struct {
	name string
	pos  source.Pos
	args []*ast.Node // none or one
}

func (p *parser) atAttributes() bool {
	return p.tok.Kind == pp.LBracket && p.peek(1).Kind == pp.LBracket
}

// attributes parses "[[a, b(1)]]".
func (p *parser) attributes() []attribute {
	p.expect(pp.LBracket)
	p.expect(pp.LBracket)
	var list []attribute
	for more := true; more; more = p.accept(pp.Comma) {
		var a attribute
		if a.name, a.pos = p.identifier(); p.accept(pp.LParen) {
			a.args = []*ast.Node{p.constantExpr()}
			p.expect(pp.RParen)
		}
		list = append(list, a)
	}
	p.expect(pp.RBracket)
	p.expect(pp.RBracket)
	return list
}

func (p *parser) applyFunctionAttributes(pos source.Pos, f *ast.Func, attributes []attribute) {
	for _, a := range attributes {
		var flag *bool
		var id ext.ID
		switch a.name {
		case "subgroup_uniform_control_flow":
			flag, id = &p.unit.Modes.SubgroupUniformControlFlow, ext.EXT_subgroup_uniform_control_flow
		case "maximally_reconverges":
			flag, id = &p.unit.Modes.MaximallyReconverges, ext.EXT_maximal_reconvergence
		case "inline":
			flag, id = &f.Inline, ext.EXT_function_control_attributes
		case "noinline":
			flag, id = &f.DontInline, ext.EXT_function_control_attributes
		}
		if flag == nil || a.args != nil {
			p.warnf(a.pos, "the attribute '%s' means nothing on a function, and is ignored", a.name)
			continue
		}
		p.requireExtension(a.pos, "the attribute "+a.name, id)
		if *flag = true; f.Inline && f.DontInline {
			p.errorf(pos, "'%s' cannot be both inline and noinline", f.Name)
		}
	}
}

// A controlAttribute sets either a flag or a number.
type controlAttribute struct {
	name   string
	loop   bool // for loops; otherwise for if and switch
	flag   func(*ast.Detail) *bool
	number func(*ast.Detail) *types.Number
	least  int    // of the number
	spirv  uint32 // the minor version that has the hint
}

var controlAttributes = [...]controlAttribute{
	{name: "flatten", flag: func(d *ast.Detail) *bool { return &d.Flatten }},
	{name: "dont_flatten", flag: func(d *ast.Detail) *bool { return &d.DontFlatten }},
	{name: "branch", flag: func(d *ast.Detail) *bool { return &d.DontFlatten }},
	{name: "unroll", loop: true, flag: func(d *ast.Detail) *bool { return &d.Unroll }},
	{name: "dont_unroll", loop: true, flag: func(d *ast.Detail) *bool { return &d.DontUnroll }},
	{name: "loop", loop: true, flag: func(d *ast.Detail) *bool { return &d.DontUnroll }},
	{name: "dependency_infinite", loop: true, flag: func(d *ast.Detail) *bool { return &d.DependencyInfinite }},
	{name: "dependency_length", loop: true, least: 1, number: func(d *ast.Detail) *types.Number { return &d.DependencyLength }},
	{name: "min_iterations", loop: true, spirv: 4, number: func(d *ast.Detail) *types.Number { return &d.MinIterations }},
	{name: "max_iterations", loop: true, spirv: 4, number: func(d *ast.Detail) *types.Number { return &d.MaxIterations }},
	{name: "iteration_multiple", loop: true, spirv: 4, least: 1, number: func(d *ast.Detail) *types.Number { return &d.IterationMultiple }},
	{name: "peel_count", loop: true, spirv: 4, number: func(d *ast.Detail) *types.Number { return &d.PeelCount }},
	{name: "partial_count", loop: true, spirv: 4, number: func(d *ast.Detail) *types.Number { return &d.PartialCount }},
	{name: "multiple_wait_queuesQCOM", loop: true, number: func(d *ast.Detail) *types.Number { return &d.MultipleWaitQueues }},
}

func (p *parser) applyControlAttributes(n *ast.Node, attributes []attribute) {
	p.requireExtension(attributes[0].pos, "an attribute on a statement",
		ext.EXT_control_flow_attributes, ext.EXT_control_flow_attributes2, ext.QCOM_multiple_wait_queues)
	if n.Op == ast.OpSequence { // a for loop
		n = n.Args[len(n.Args)-1]
	}
	isLoop := n.Op == ast.OpLoop || n.Op == ast.OpDoWhile
	if !isLoop && n.Op != ast.OpSelect && n.Op != ast.OpSwitch { // a switch without labels
		return
	}
	n.Detail = &ast.Detail{}
	for _, a := range attributes {
		i := slices.IndexFunc(controlAttributes[:], func(known controlAttribute) bool { return known.name == a.name })
		if i < 0 || controlAttributes[i].loop != isLoop {
			p.warnf(a.pos, "the attribute '%s' does not apply to this statement, and is ignored", a.name)
			continue
		}
		p.applyControlAttribute(n.Detail, &controlAttributes[i], a)
	}
	// SPIR-V, "Loop Control", forbids these beside DontUnroll.
	if d := n.Detail; d.DontUnroll && (d.Unroll || d.PeelCount.Int() > 0 || d.PartialCount.Int() > 0) {
		p.warnf(attributes[0].pos, "unroll, peel_count and partial_count contradict dont_unroll, and are ignored")
		var none types.Number
		d.Unroll, d.PeelCount, d.PartialCount = false, none, none
	}
}

func (p *parser) applyControlAttribute(d *ast.Detail, known *controlAttribute, a attribute) {
	switch {
	case known.flag != nil && len(a.args) == 0:
		*known.flag(d) = true
	case known.flag != nil:
		p.warnf(a.pos, "the attribute '%s' takes no argument, and is ignored", a.name)
	case len(a.args) == 0 && known.number(d) == &d.MultipleWaitQueues:
		d.MultipleWaitQueues = types.Some(0)
	case len(a.args) != 1 || !a.args[0].IsConstant() || !a.args[0].Type.IsScalar() || !a.args[0].Type.Kind.IsInteger():
		p.warnf(a.pos, "the attribute '%s' takes one constant integer, and is ignored", a.name)
	case a.args[0].Values[0].Int() < int64(known.least):
		p.errorf(a.pos, "the argument of '%s' must be at least %d", a.name, known.least)
	default:
		*known.number(d) = types.Some(int(a.args[0].Values[0].Int()))
		if p.spirv && !p.opts.Target.AtLeastSPIRV(known.spirv) {
			p.warnf(a.pos, "the attribute '%s' needs SPIR-V 1.%d, and is ignored", a.name, known.spirv)
		}
	}
}
