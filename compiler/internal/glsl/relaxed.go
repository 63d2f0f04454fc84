package glsl

// This file follows GL_EXT_vulkan_glsl_relaxed, which gives Vulkan loose
// uniforms and atomic counters. Each becomes a member of an anonymous block.

import (
	"slices"
	"strconv"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/sema"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// Relaxed says how those blocks are named and bound.
type Relaxed struct {
	UniformBlock               string
	UniformSet, UniformBinding types.Number
	CounterBlock               string
	CounterSet                 int
}

// gathered holds the blocks so far.
type gathered struct {
	uniforms *ast.Var
	counters map[int]*counterBlock // by binding
}

type counterBlock struct {
	*ast.Var
	taken []span
	next  int
}

// gather declares a loose uniform as a member of its block, and reports whether d is one.
func (p *parser) gather(d *declarator) bool {
	t := d.typ
	holdsData := t.Contains(func(u *types.Type) bool { return u.Kind.IsBasic() && !u.IsOpaque() || u.Kind == types.Reference })
	if d.qual.Storage != types.Uniform || !holdsData && t.Kind != types.AtomicUint || !p.scopes.AtGlobal() {
		return false
	}
	p.checkName(d.pos, d.name)
	if d.init != nil {
		p.warnf(d.pos, "the initializer of the uniform '%s' is ignored, since it is a member of a block", d.name)
	}
	if t.ContainsUnsized() {
		p.errorf(d.pos, "the uniform '%s' needs a length, since it becomes a member of a block", d.name)
	}
	f := types.Field{Name: d.name, Pos: d.pos, Type: t, Qual: types.Qualifier{Storage: types.Uniform, Precision: d.qual.Precision}}
	switch {
	case t.Kind == types.AtomicUint:
		p.gatherCounter(f, d.qual.Layout())
		return true
	case t.ContainsOpaque():
		p.errorf(d.pos, "a uniform struct of both data and opaque types is not supported: declare the samplers of '%s' by themselves", d.name)
	case d.qual.Layout().Location.IsSet():
		p.warnf(d.pos, "the location of the uniform '%s' is ignored, since it is a member of a block", d.name)
	}
	if r := p.opts.Relaxed; p.gathered.uniforms == nil {
		p.gathered.uniforms = p.gatheringBlock(f, r.UniformBlock, types.Layout{Packing: types.Std140, Set: r.UniformSet, Binding: r.UniformBinding})
	}
	p.addMember(p.gathered.uniforms, f)
	return true
}

func (p *parser) gatherCounter(f types.Field, given *types.Layout) {
	const size = 4
	binding := given.Binding.Int()
	f.Qual = types.Qualifier{Storage: types.Buffer, Precision: f.Qual.Precision}
	b := p.countersAt(binding)
	if r := p.opts.Relaxed; b.Var == nil {
		layout := types.Layout{Packing: types.Std430, Set: types.Some(r.CounterSet)}
		if !p.opts.AutoMapBindings {
			layout.Binding = types.Some(binding)
		}
		b.Var = p.gatheringBlock(f, r.CounterBlock+"_"+strconv.Itoa(binding), layout)
	}
	offset := given.Offset.Or(b.next)
	b.next = offset + size*f.Type.Elements()
	if _, free := claim(&b.taken, span{offset, b.next}); !free || offset%size != 0 {
		p.errorf(f.Pos, "the offset of an atomic counter must be a multiple of %d that its binding has free", size)
	}
	f.Qual.EditLayout().Offset = types.Some(offset)
	p.addMember(b.Var, f)
}

func (p *parser) countersAt(binding int) *counterBlock {
	if p.gathered.counters[binding] == nil {
		put(&p.gathered.counters, binding, &counterBlock{})
	}
	return p.gathered.counters[binding]
}

// gatheringBlock declares an empty block where its first member stands.
func (p *parser) gatheringBlock(first types.Field, name string, layout types.Layout) *ast.Var {
	layout.Matrix = types.ColumnMajor
	q := types.Qualifier{Storage: first.Qual.Storage}
	q.SetLayout(&layout)
	if !layout.Binding.IsSet() && !p.opts.AutoMapBindings {
		p.errorf(first.Pos, "the block that gathers the loose uniforms needs a binding: give it with --sdub, or compile with --amb")
	}
	v := p.b.Var(first.Pos, p.nextAnonymousName(), types.BlockOf(&types.Record{Name: name, Pos: first.Pos}), q)
	v.Anonymous = true
	p.unit.Globals = append(p.unit.Globals, v)
	return v
}

func (p *parser) addMember(block *ast.Var, f types.Field) {
	r, l := block.Type.Record, f.Qual.EditLayout()
	l.Packing, l.Matrix = block.Qual.Layout().Packing, types.ColumnMajor
	f.Type = p.laidOut(f.Type, l.Matrix, types.NoPacking)
	r.Fields = append(r.Fields, f)
	p.declare(sema.Symbol{Kind: sema.Member, Name: f.Name, Pos: f.Pos, Var: block, Index: len(r.Fields) - 1})
}

// lowerCounters makes the counters plain integers, once their type has chosen the functions that take them.
func (p *parser) lowerCounters() {
	for _, b := range p.gathered.counters {
		for i := 0; b.Var != nil && i < len(b.Type.Record.Fields); i++ {
			f := &b.Type.Record.Fields[i]
			f.Type, f.Qual.Flags = f.Type.WithKind(types.Uint), types.Coherent|types.Volatile
		}
	}
	for _, n := range p.unit.Body {
		ast.Inspect(n, func(n *ast.Node) bool {
			switch {
			case n.Op == ast.OpMemoryBarrierAtomicCounter:
				n.Op = ast.OpMemoryBarrierBuffer
			case n.Type.Kind == types.AtomicUint && n.Op == ast.OpSymbol:
				p.errorf(n.Pos, "an atomic counter as a parameter is not supported for Vulkan: use the global one directly")
			case n.Type.Kind == types.AtomicUint:
				n.Type = n.Type.WithKind(types.Uint)
			case n.Op == ast.OpCall && slices.ContainsFunc(n.Args, func(arg *ast.Node) bool { return arg.Type.Kind == types.AtomicUint }):
				p.errorf(n.Pos, "an atomic counter as an argument is not supported for Vulkan: use the global one directly")
			}
			return true
		})
	}
}
