package opt

// This file holds what the passes share for rewriting and copying code.

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// rewriter replaces each instruction of a block with any number of others.
type rewriter struct {
	*module
	emitted []*inst
	origin  id
	place   *ir.Place
}

// rewrite calls visit with each instruction of f but the phis. What visit emits goes
// before the instruction, which is kept if visit returns true.
func (m *module) rewrite(f *function, visit func(w *rewriter, b *block, in *inst) (keep bool)) {
	w := &m.rewriter
	for _, b := range f.Blocks {
		w.emitted = w.emitted[:0]
		for _, in := range b.Code {
			if w.origin, w.place = in.Origin, in.Place; visit(w, b, in) {
				w.emitted = append(w.emitted, in)
			}
		}
		b.Code = m.Refill(b.Code, w.emitted)
	}
}

func (w *rewriter) emit(op spirv.Op, t id, operands ...uint32) id {
	in := w.NewInst(op, t, operands...)
	in.Origin, in.Place = w.origin, w.place
	w.emitted = append(w.emitted, in)
	return in.Result
}

// replace makes value stand for in, and reports whether in can go. It stays, as a
// copy, if it alone says that the value is not uniform.
func (m *module) replace(in *inst, value id) (gone bool) {
	if in.Notes != nil && m.Decorated(in.Result, spirv.DecorationNonUniform) && !m.IsResource(in.Type) &&
		!m.Def(value).Global && !m.Decorated(value, spirv.DecorationNonUniform) {
		m.Become(in, spirv.OpCopyObject, value)
		return false
	}
	m.Replace(in.Result, value)
	return true
}

// A renaming gives the ids of code that is being copied their new names.
type renaming struct {
	to    []id // by id
	given []id
}

func (r *renaming) set(x, name id) {
	if missing := int(x) + 1 - len(r.to); missing > 0 {
		r.to = append(r.to, make([]id, missing)...)
	}
	r.to[x], r.given = name, append(r.given, x)
}

// forget undoes all but the first n names.
func (r *renaming) forget(n int) {
	for _, x := range r.given[n:] {
		r.to[x] = 0
	}
	r.given = r.given[:n]
}

// rename returns the new name of x, or x.
func (m *module) rename(x id) id {
	if x = m.Resolve(x); int(x) < len(m.names.to) && m.names.to[x] != 0 {
		return m.names.to[x]
	}
	return x
}

// nameAnew gives new ids to all that blocks define.
func (m *module) nameAnew(blocks []*block) {
	for _, b := range blocks {
		m.names.set(b.Label, m.NewID())
		b.Each(func(in *inst) {
			if in.Result != 0 {
				m.names.set(in.Result, m.NewID())
			}
		})
	}
}

func (m *module) copyRenamed(in *inst) *inst {
	c := m.CopyInst(in, m.rename(in.Result))
	m.EachID(c, func(x *id) { *x = m.rename(*x) })
	return c
}

func (m *module) copyBlocks(blocks []*block) []*block {
	copyAll := func(code []*inst) []*inst {
		copies := m.NewList(len(code))
		for _, in := range code {
			copies = append(copies, m.copyRenamed(in))
		}
		return copies
	}
	copies := make([]*block, len(blocks))
	for i, b := range blocks {
		copies[i] = m.NewBlock(m.rename(b.Label))
		copies[i].Phis, copies[i].Code = copyAll(b.Phis), copyAll(b.Code)
	}
	return copies
}

// redirect makes blocks branch to another label.
func (m *module) redirect(blocks []*block, from, to id) {
	for _, b := range blocks {
		for _, in := range b.Code[b.Body():] {
			m.EachID(in, func(x *id) {
				if *x == from {
					*x = to
				}
			})
		}
	}
}
