package opt

// This file removes redundant loads and stores of the memory that promotion leaves.
//
// In the order of the blocks, every path from an instruction to one that it dominates stays
// between the two, unless it enters a loop. So one clock, which each write advances, tells
// whether anything may have written in between.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A cell is what is known of the memory behind one pointer.
type cell struct {
	value id // or 0
	since int
	block *block
	store *inst // that wrote the value, if one did
}

// An area is a variable of the invocation's own, or all the memory that pointers may share.
type area struct{ written, read int }

type forwarder struct {
	*module
	clock      int
	lastLoop   int
	lastAction int // of an instruction that may do anything, except to a local that it is not given
	cells      map[id]cell
	areas      map[*inst]*area // by variable, or nil
	changed    bool
}

// forwardMemory gives a load the value that was last loaded or stored through its pointer,
// and removes a store that changes nothing or that its block overwrites unread.
func (m *module) forwardMemory(f *function) (changed bool) {
	w := &forwarder{module: m, cells: map[id]cell{}, areas: map[*inst]*area{}}
	for _, b := range f.Blocks {
		if b.IsLoop() {
			w.lastLoop = w.tick()
		}
		if b.Reached {
			for _, in := range b.Code[:b.Body()] {
				w.visit(b, in)
			}
			b.Code = slices.DeleteFunc(b.Code, func(in *inst) bool { return in.Op == spirv.OpNop })
		}
	}
	return w.changed
}

func (w *forwarder) tick() int {
	w.clock++
	return w.clock
}

func (w *forwarder) areaOf(variable *inst) *area {
	if w.areas[variable] == nil {
		w.areas[variable] = new(area)
	}
	return w.areas[variable]
}

func (w *forwarder) visit(b *block, in *inst) {
	if in.Op == spirv.OpLoad || in.Op == spirv.OpStore {
		w.ResolveOperands(in)
		root := w.Root(in.Operands[0])
		switch kind := w.memoryOf(root); {
		case kind == ordered || !isPlainAccess(in, &in.Operands[0]):
			w.act(in)
		case kind == own:
			w.access(b, in, root)
		case kind == aliased:
			w.access(b, in, nil)
		}
		return
	}
	switch conduct := w.conductOf(in); {
	case conduct == acting:
		w.act(in)
	case conduct == observing && !in.IsDebug(): // a texel buffer may be a view of any buffer
		w.areaOf(nil).read = w.tick()
	}
}

func (w *forwarder) act(in *inst) {
	w.lastAction = w.tick()
	w.EachID(in, func(x *id) {
		if root := w.Root(*x); root.IsLocal() {
			*w.areaOf(root) = area{w.clock, w.clock}
		}
	})
}

// access handles a plain load or store. Variable is nil for memory that pointers may share.
func (w *forwarder) access(b *block, in, variable *inst) {
	pointer, a := in.Operands[0], w.areaOf(variable)
	c := w.cells[pointer]
	undisturbed := c.since > w.lastLoop && (c.since > w.lastAction || variable != nil && variable.IsLocal())
	current := undisturbed && c.value != 0 && c.since >= a.written && c.block.Dominates(b)
	switch {
	case in.Op == spirv.OpLoad && current:
		if w.changed = true; w.replace(in, c.value) {
			in.Op = spirv.OpNop
		}
	case in.Op == spirv.OpLoad:
		a.read = w.tick()
		w.cells[pointer] = cell{in.Result, w.clock, b, nil}
	case current && variable != nil && w.Resolve(c.value) == in.Operands[1]:
		in.Op = spirv.OpNop
	case w.IsUndef(in.Operands[1]): // removeDead drops it, so it overwrites nothing
	default:
		if undisturbed && c.store != nil && c.block == b && c.since > a.read {
			c.store.Op = spirv.OpNop
		}
		a.written = w.tick()
		c = cell{in.Operands[1], w.clock, b, in}
		if variable == nil && w.RootClass(pointer) != spirv.StorageClassFunction {
			c.value = 0 // with robust buffer access, a store out of range is lost
		}
		w.cells[pointer] = c
	}
}
