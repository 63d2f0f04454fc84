package ir

// This file makes, replaces and marks instructions. A replacement is only noted, and
// each operand learns of it when a pass next resolves it.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Bound is greater than every id.
func (m *Module) Bound() ID { return ID(len(m.slots)) }

// NewID returns an id that nothing defines yet.
func (m *Module) NewID() ID {
	m.slots = append(m.slots, slot{def: None})
	return m.Bound() - 1
}

// NewBlock returns an empty block.
func (m *Module) NewBlock(label ID) *Block {
	b := &m.blocks.take(1)[0]
	b.Label, b.Preds = label, b.fewPreds[:0]
	return b
}

// NewList returns an empty list with room for n instructions.
func (m *Module) NewList(n int) []*Inst { return m.lists.take(n)[:0] }

// Refill returns list with other contents.
func (m *Module) Refill(list, contents []*Inst) []*Inst {
	if len(contents) > cap(list) {
		return m.lists.clone(contents)
	}
	return append(list[:0], contents...)
}

// Become turns in into another operation with the same result.
func (m *Module) Become(in *Inst, op spirv.Op, operands ...uint32) {
	in.Op, in.Operands = op, m.operands.clone(operands)
}

// NewInst makes an instruction, with a result if it has a type.
func (m *Module) NewInst(op spirv.Op, t ID, operands ...uint32) *Inst {
	in := &m.insts.take(1)[0]
	if m.Become(in, op, operands...); t != 0 {
		in.Type, in.Result = t, m.NewID()
		m.slots[in.Result].def = in
	}
	return in
}

// CopyInst copies in under a new result, with its notes and its place.
func (m *Module) CopyInst(in *Inst, result ID) *Inst {
	c := &m.insts.take(1)[0]
	c.Type, c.Result, c.Notes, c.Place, c.Origin = in.Type, result, in.Notes, in.Place, in.Origin
	if m.Become(c, in.Op, in.Operands...); result != 0 {
		m.slots[result].def = c
	}
	return c
}

// NewLocal adds a variable of type t to f.
func (m *Module) NewLocal(f *Function, t, origin ID) ID {
	v := m.NewInst(spirv.OpVariable, m.PointerTo(t, spirv.StorageClassFunction), uint32(spirv.StorageClassFunction))
	v.Origin = origin
	if m.ClassOf(m.BaseType(t)) == spirv.StorageClassPhysicalStorageBuffer { // which must say whether it may alias
		m.Decorate(v.Result, spirv.DecorationAliasedPointer)
	}
	f.Locals = append(f.Locals, v)
	return v.Result
}

// Store makes an OpStore.
func (m *Module) Store(pointer, value ID) *Inst { return m.NewInst(spirv.OpStore, 0, pointer, value) }

// Branch makes an OpBranch.
func (m *Module) Branch(to ID) *Inst { return m.NewInst(spirv.OpBranch, 0, to) }

// Replace makes value stand for x from now on. A value of 0 changes nothing.
func (m *Module) Replace(x, value ID) { m.slots[x].alias = value }

// Resolve returns what stands for x now.
func (m *Module) Resolve(x ID) ID {
	if m.slots[x].alias == 0 {
		return x
	}
	return m.follow(x)
}

func (m *Module) follow(x ID) ID {
	root := x
	for m.slots[root].alias != 0 {
		root = m.slots[root].alias
	}
	for x != root {
		x, m.slots[x].alias = m.slots[x].alias, root
	}
	return root
}

// Def returns the instruction that stands for x, or [None] for a label or 0.
func (m *Module) Def(x ID) *Inst {
	for m.slots[x].alias != 0 {
		x = m.slots[x].alias
	}
	return m.slots[x].def
}

// ClearMarks starts a new set of marked ids. There is one such set.
func (m *Module) ClearMarks() { m.epoch++ }

// Marked reports whether x is in the set.
func (m *Module) Marked(x ID) bool { return m.slots[x].mark == m.epoch }

// Mark adds x to the set, and reports whether that is new.
func (m *Module) Mark(x ID) bool {
	fresh := !m.Marked(x)
	m.slots[x].mark = m.epoch
	return fresh
}

// Decoration returns the operands of a decoration of x.
func (m *Module) Decoration(x ID, d spirv.Decoration) (operands []uint32, ok bool) {
	for _, note := range m.Def(x).Notes {
		if note.Op == spirv.OpDecorate && note.Operands[1] == uint32(d) {
			return note.Operands[2:], true
		}
	}
	return nil, false
}

// Decorated reports whether x has a decoration.
func (m *Module) Decorated(x ID, d spirv.Decoration) bool {
	_, ok := m.Decoration(x, d)
	return ok
}

// Decorate gives x a decoration that has no operands.
func (m *Module) Decorate(x ID, d spirv.Decoration) {
	if def := m.Def(x); !m.Decorated(x, d) {
		def.Notes = append(slices.Clip(def.Notes), spirv.Instruction{Op: spirv.OpDecorate, Operands: []uint32{x, uint32(d)}})
	}
}

// Undecorate takes a decoration from x.
func (m *Module) Undecorate(x ID, d spirv.Decoration) {
	if def := m.Def(x); m.Decorated(x, d) {
		def.Notes = slices.DeleteFunc(slices.Clone(def.Notes), func(note spirv.Instruction) bool {
			return note.Op == spirv.OpDecorate && note.Operands[1] == uint32(d)
		})
	}
}

// Name returns the OpName of x, or "".
func (m *Module) Name(x ID) string {
	for _, note := range m.Def(x).Notes {
		if note.Op == spirv.OpName {
			name, _ := spirv.DecodeString(note.Operands[1:])
			return name
		}
	}
	return ""
}
