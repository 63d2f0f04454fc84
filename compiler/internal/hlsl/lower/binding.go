package lower

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file collects the resources for Bind.

// addResource adds a global that the application provides.
func (p *Program) addResource(v *ast.Var, d *Declared) {
	p.Unit.Globals = append(p.Unit.Globals, v)
	if d.counterBinding.IsSet() {
		Put(&p.counterBindings, v, d.counterBinding)
	}
	if d.Ordered {
		Put(&p.ordered, v, true)
	}
	if !p.Rules.DXCInterface || v.Qual.Layout().Has(types.PushConstant|types.ShaderRecord) {
		return
	}
	r := resource{vars: []*ast.Var{v}, Register: d.Register}
	class := registerClass(v)
	if r.Class != 0 && r.Class != class && v.Type.Sampler.Class != types.Combined {
		p.Errorf(d.Pos, "'%s' needs a register of class %c, not %c", cmp.Or(d.Name, v.Name), class, r.Class)
	}
	if r.Class = cmp.Or(r.Class, class); v == p.globalBlock {
		r.fixed = p.Opts.Bindings.Globals
	}
	if v.Type.IsUnsized() {
		v.Type.VariablyIndexed = true // whatever indices it gets, its length is the application's
	}
	if p.bound = append(p.bound, r); d.Role == appendBuffer || d.Role == consumeBuffer || d.counterBinding.IsSet() {
		p.bound = append(p.bound, resource{vars: []*ast.Var{p.counter(v)}, counterOf: v})
	}
}

func registerClass(v *ast.Var) byte {
	switch t := v.Type; {
	case t.Kind == types.Block && v.Qual.Storage == types.Uniform:
		return 'b'
	case t.Kind == types.Sampler && t.Sampler.Class == types.SamplerState:
		return 's'
	case t.Kind == types.Sampler && t.Sampler.Class == types.Image, t.Kind == types.Block && !v.Qual.Has(types.NonWritable):
		return 'u'
	}
	return 't'
}

// finishBindings gives every resource its binding. The counters that only their use declares come last, and then the heaps.
func (p *Program) finishBindings() {
	known := map[*ast.Var]bool{}
	for _, r := range p.bound {
		known[r.vars[0]] = true
	}
	for _, v := range p.counted {
		if counter := p.counterOf[v]; known[v] && !known[counter] {
			p.bound = append(p.bound, resource{vars: []*ast.Var{counter}, counterOf: v})
		}
	}
	o := &p.Opts.Bindings
	heaps := [...]resource{{fixed: o.ResourceHeap}, {fixed: o.SamplerHeap}, {fixed: o.CounterHeap}}
	for _, v := range p.heapViews {
		heap := &heaps[0]
		if heapFor(v.Type.Elem) == samplerElement {
			heap = &heaps[1]
		}
		if heap.vars = append(heap.vars, v); p.counterOf[v] != nil {
			p.counterOf[v].Type.VariablyIndexed = true
			heaps[2].vars = append(heaps[2].vars, p.counterOf[v])
		}
	}
	bindAll(append(p.bound, heaps[:]...), o, p.Diags)
	if p.Opts.Reflect {
		p.reflectCounters()
	}
	if p.Unit.Entry != nil && !p.Opts.KeepUnused {
		dropUnused(p.Unit, p.reached())
	}
}

func (p *Program) reflectCounters() {
	for _, v := range p.counted {
		if slices.Contains(p.Unit.Globals, v) && v.Qual.Storage == types.Buffer && p.counterOf[v].Used {
			p.reflect(&v.Qual, spirv.DecorationCounterBuffer, types.SpirvOperand{Value: p.B.Symbol(v.Pos, p.counterOf[v]), IsID: true})
		}
	}
}

// reflect adds a decoration that only tools read.
func (p *Program) reflect(q *types.Qualifier, decoration spirv.Decoration, operand types.SpirvOperand) {
	p.addSpirvDecoration(q, types.SpirvDecoration{ID: int(decoration), Operands: []types.SpirvOperand{operand}})
	if !p.Opts.Target.AtLeastSPIRV(4) {
		p.Unit.Modes.SpirvExtensions = append(p.Unit.Modes.SpirvExtensions, "SPV_GOOGLE_hlsl_functionality1")
	}
}

// orderByRasterizer makes the whole entry point the critical section of a pixel, as a rasterizer-ordered view wants.
func (p *Program) orderByRasterizer() {
	modes := &p.Unit.Modes
	if modes.Interlock == ast.PixelInterlockOrdered {
		return
	}
	modes.Interlock = ast.PixelInterlockOrdered
	body := p.Unit.Entry.Definition.Args[0]
	body.Args = slices.Concat([]*ast.Node{p.instruction(body.Pos, spirv.OpBeginInvocationInterlockEXT, types.VoidType)}, body.Args,
		[]*ast.Node{p.instruction(body.Pos, spirv.OpEndInvocationInterlockEXT, types.VoidType)})
}
