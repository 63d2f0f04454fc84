package hlsl

import (
	"cmp"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file collects the resources for lower.Bind.

// addResource adds a global that the application provides.
func (p *program) addResource(v *ast.Var, d *declared) {
	p.unit.Globals = append(p.unit.Globals, v)
	if d.counterBinding.IsSet() {
		put(&p.counterBindings, v, d.counterBinding)
	}
	if d.ordered {
		put(&p.ordered, v, true)
	}
	if !p.rules.dxcInterface || v.Qual.Layout().Has(types.PushConstant|types.ShaderRecord) {
		return
	}
	r := lower.Resource{Vars: []*ast.Var{v}, Register: d.register}
	class := registerClass(v)
	if r.Class != 0 && r.Class != class && v.Type.Sampler.Class != types.Combined {
		p.errorf(d.pos, "'%s' needs a register of class %c, not %c", cmp.Or(d.name, v.Name), class, r.Class)
	}
	if r.Class = cmp.Or(r.Class, class); v == p.globalBlock {
		r.Fixed = p.opts.Bindings.Globals
	}
	if v.Type.IsUnsized() {
		v.Type.VariablyIndexed = true // whatever indices it gets, its length is the application's
	}
	if p.bound = append(p.bound, r); d.role == appendBuffer || d.role == consumeBuffer || d.counterBinding.IsSet() {
		p.bound = append(p.bound, lower.Resource{Vars: []*ast.Var{p.counter(v)}, CounterOf: v})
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
func (p *program) finishBindings() {
	known := map[*ast.Var]bool{}
	for _, r := range p.bound {
		known[r.Vars[0]] = true
	}
	for _, v := range p.counted {
		if counter := p.counterOf[v]; known[v] && !known[counter] {
			p.bound = append(p.bound, lower.Resource{Vars: []*ast.Var{counter}, CounterOf: v})
		}
	}
	o := &p.opts.Bindings
	heaps := [...]lower.Resource{{Fixed: o.ResourceHeap}, {Fixed: o.SamplerHeap}, {Fixed: o.CounterHeap}}
	for _, v := range p.heapViews {
		heap := &heaps[0]
		if heapFor(v.Type.Elem) == samplerElement {
			heap = &heaps[1]
		}
		if heap.Vars = append(heap.Vars, v); p.counterOf[v] != nil {
			p.counterOf[v].Type.VariablyIndexed = true
			heaps[2].Vars = append(heaps[2].Vars, p.counterOf[v])
		}
	}
	lower.Bind(append(p.bound, heaps[:]...), o, p.diags)
	if p.opts.Reflect {
		p.reflectCounters()
	}
	if p.unit.Entry != nil && !p.opts.KeepUnused {
		lower.DropUnused(p.unit, p.reached())
	}
}

func (p *program) reflectCounters() {
	for _, v := range p.counted {
		if slices.Contains(p.unit.Globals, v) && v.Qual.Storage == types.Buffer && p.counterOf[v].Used {
			p.reflect(&v.Qual, spirv.DecorationCounterBuffer, types.SpirvOperand{Value: p.b.Symbol(v.Pos, p.counterOf[v]), IsID: true})
		}
	}
}

// reflect adds a decoration that only tools read.
func (p *program) reflect(q *types.Qualifier, decoration spirv.Decoration, operand types.SpirvOperand) {
	p.addSpirvDecoration(q, types.SpirvDecoration{ID: int(decoration), Operands: []types.SpirvOperand{operand}})
	if !p.opts.Target.AtLeastSPIRV(4) {
		p.unit.Modes.SpirvExtensions = append(p.unit.Modes.SpirvExtensions, "SPV_GOOGLE_hlsl_functionality1")
	}
}

// orderByRasterizer makes the whole entry point the critical section of a pixel, as a rasterizer-ordered view wants.
func (p *program) orderByRasterizer() {
	modes := &p.unit.Modes
	if modes.Interlock == ast.PixelInterlockOrdered {
		return
	}
	modes.Interlock = ast.PixelInterlockOrdered
	body := p.unit.Entry.Definition.Args[0]
	body.Args = slices.Concat([]*ast.Node{p.instruction(body.Pos, spirv.OpBeginInvocationInterlockEXT, types.VoidType)}, body.Args,
		[]*ast.Node{p.instruction(body.Pos, spirv.OpEndInvocationInterlockEXT, types.VoidType)})
}
