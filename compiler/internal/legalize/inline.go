package legalize

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// inliner expands calls in an entry point.
type inliner struct {
	*module
	byID     map[id]*function
	bound    map[*function]bool // whether a function makes sense only inside its caller
	prepared map[*function]bool
	stoppers map[spirv.Op]id

	callsInContinue bool

	into     *function
	size     int
	lastCall id
}

// inline expands, in each entry point, the functions that it calls itself (the
// user's entry function, which its wrapper copies inputs to) and those that are
// bound to their callers.
func (m *module) inline() []Fault {
	n := &inliner{module: m, byID: m.functionsByID(), bound: map[*function]bool{}, prepared: map[*function]bool{}, stoppers: map[spirv.Op]id{}}
	n.callsInContinue = slices.ContainsFunc(m.functions, m.hasCallInContinue)
	for _, entry := range m.entryFunctions() {
		n.isBound(entry)
		n.demoteAll(entry)
		n.into = &function{locals: entry.locals}
		n.expand(entry.blocks, nil, true)
		entry.locals, entry.blocks = n.into.locals, n.into.blocks
		if n.size > maxInstructions {
			return []Fault{{n.lastCall, tooLarge}}
		}
	}
	m.dropUncalled()
	return nil
}

func (m *module) entryFunctions() (entries []*function) {
	for _, f := range m.functions {
		if slices.ContainsFunc(m.preamble, func(in *inst) bool { return in.Op == spirv.OpEntryPoint && in.Operands[1] == f.def.Result }) {
			entries = append(entries, f)
		}
	}
	return entries
}

func (m *module) functionsByID() map[id]*function {
	byID := make(map[id]*function, len(m.functions))
	for _, f := range m.functions {
		byID[f.def.Result] = f
	}
	return byID
}

func (m *module) dropUncalled() {
	byID := m.functionsByID()
	m.clearMarks()
	for work := m.entryFunctions(); len(work) > 0; work = work[1:] {
		m.mark(work[0].def.Result)
		work[0].each(func(in *inst) {
			if in.Op == spirv.OpFunctionCall && m.mark(in.Operands[0]) {
				work = append(work, byID[in.Operands[0]])
			}
		})
	}
	m.functions = slices.DeleteFunc(m.functions, func(f *function) bool { return !m.marked(f.def.Result) })
}

// isBound reports whether f takes, returns or keeps a resource, needs a value that only
// its caller may know to be a constant or an input, or calls a function that does.
func (n *inliner) isBound(f *function) bool {
	bound, ok := n.bound[f]
	if ok {
		return bound
	}
	n.bound[f] = false // the linker has refused recursion, but this ends it anyway
	bound = n.handles[f.def.Type] || slices.ContainsFunc(f.params, func(p *inst) bool {
		return n.handles[p.Type] || n.handles[n.pointee(p.Result)] || n.isLogicalPointer(p.Type) && n.classOf(p.Type) != spirv.StorageClassFunction
	})
	f.each(func(in *inst) {
		if in.Op == spirv.OpFunctionCall {
			callee := n.byID[in.Operands[0]]
			n.bound[callee] = n.isBound(callee) || !n.passable(in.Operands[1:], callee)
			bound = bound || n.bound[callee]
		}
		bound = bound || n.isInterpolation(in) || n.variableOperand(in) != 0
		n.eachID(in, func(x *id) {
			bound = bound || n.classOf(n.typeOf(*x)) == spirv.StorageClassPrivate && n.handles[n.pointee(*x)]
		})
	})
	n.bound[f] = bound
	return bound
}

// passable reports whether SPIR-V allows a call with these arguments.
func (n *inliner) passable(args []id, callee *function) bool {
	return slices.EqualFunc(args, callee.params, func(arg id, p *inst) bool { return n.typeOf(arg) == p.Type && !isChain(n.def(arg)) })
}

func (n *inliner) demoteAll(f *function) {
	n.analyze(f)
	for _, b := range f.blocks {
		n.demotePhis(f, b)
	}
}

// expand copies blocks to the end of the entry point, with the ids renamed if rename
// is set. The first block of a callee goes on where the call was.
func (n *inliner) expand(blocks []*block, rename func(id) id, top bool) {
	for i, b := range blocks {
		if top {
			n.into.blocks = append(n.into.blocks, &block{label: b.label})
		} else if i > 0 {
			n.into.blocks = append(n.into.blocks, &block{label: rename(b.label)})
		}
		for _, in := range b.code {
			if n.size++; n.size > maxInstructions {
				return
			}
			if !top {
				in = n.copyRenamed(in, rename)
			}
			if in.Op == spirv.OpFunctionCall && (top || n.mustExpand(in)) {
				n.call(in)
			} else {
				n.put(in)
			}
		}
	}
}

// mustExpand looks at the arguments again, since a parameter may have become a pointer into other storage.
func (n *inliner) mustExpand(call *inst) bool {
	callee := n.byID[call.Operands[0]]
	return n.bound[callee] || !n.passable(call.Operands[1:], callee)
}

func (n *inliner) put(in *inst) {
	last := n.into.blocks[len(n.into.blocks)-1]
	last.code = append(last.code, in)
}

func (m *module) copyRenamed(in *inst, rename func(id) id) *inst {
	c := m.copyInst(in, rename(in.Result))
	m.eachID(c, func(x *id) { *x = rename(*x) })
	return c
}

// freshIDs returns a renaming that gives new ids to all that blocks define.
func (m *module) freshIDs(blocks []*block) (names map[id]id, rename func(id) id) {
	names = map[id]id{}
	for _, b := range blocks {
		names[b.label] = m.newID()
		b.each(func(in *inst) {
			if in.Result != 0 {
				names[in.Result] = m.newID()
			}
		})
	}
	return names, func(x id) id {
		if renamed, ok := names[m.resolve(x)]; ok {
			return renamed
		}
		return x
	}
}

func (n *inliner) call(call *inst) {
	callee := n.byID[call.Operands[0]]
	n.lastCall = call.origin
	if !n.prepared[callee] {
		n.prepared[callee] = true
		n.demoteAll(callee)
		n.singleExit(callee)
	}
	names, rename := n.freshIDs(callee.blocks)
	for i, p := range callee.params {
		names[p.Result] = call.Operands[1+i]
	}
	for _, v := range callee.locals {
		local := n.copyInst(v, n.newID())
		names[v.Result] = local.Result
		n.into.locals = append(n.into.locals, local)
		// Without a store, a call in a loop would seem to read what the call before it left.
		initial := n.undef(n.pointee(v.Result))
		if len(v.Operands) > 1 {
			initial, local.Operands = v.Operands[1], local.Operands[:1]
		}
		n.put(n.store(local.Result, initial))
	}
	if n.expand(callee.blocks, rename, false); n.size > maxInstructions {
		return
	}
	last := n.into.blocks[len(n.into.blocks)-1]
	if exit := last.terminator(); exit.Op == spirv.OpReturnValue {
		n.aliases[call.Result] = exit.Operands[0]
	}
	last.end()
}

// localizePrivates moves each static variable that only an entry point uses into it.
func (m *module) localizePrivates() {
	users := map[id]*function{}
	shared := new(function)
	for _, f := range m.functions {
		f.each(func(in *inst) {
			m.resolveOperands(in)
			m.eachID(in, func(x *id) {
				if def := m.def(*x); def.Op == spirv.OpVariable && m.classOf(def.Type) == spirv.StorageClassPrivate {
					if user := users[*x]; user == nil {
						users[*x] = f
					} else if user != f {
						users[*x] = shared
					}
				}
			})
		})
	}
	entries := m.entryFunctions()
	var moved []*inst
	m.globals = slices.DeleteFunc(m.globals, func(v *inst) bool {
		f := users[v.Result]
		if slices.Contains(entries, f) {
			v.global, f.locals, moved = false, append(f.locals, v), append(moved, v)
		}
		return !v.global
	})
	for _, v := range moved {
		v.Type, v.Operands[0] = m.pointerTo(m.pointee(v.Result), spirv.StorageClassFunction), uint32(spirv.StorageClassFunction)
	}
}
