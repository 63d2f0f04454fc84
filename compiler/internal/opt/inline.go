package opt

// This file expands calls. bound.go and worthwhile.go choose which.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A callee is what inlining knows of a function.
type callee struct {
	*function
	uses     int  // the calls, and whatever else names it
	pinned   bool // an entry point, or an operand of something other than a call
	visited  bool
	inline   bool
	prepared bool // by singleExit

	size  int // once it is simplified
	depth int // of its nesting, with the calls in it expanded
}

type inliner struct {
	*module
	callees  map[id]*callee
	expands  func(call *inst, top bool) bool
	stoppers map[spirv.Op]id

	callsInContinue bool

	into     *function
	size     int
	lastCall id
}

func (m *module) newInliner() *inliner {
	m.dropUncalled()
	n := &inliner{module: m, callees: make(map[id]*callee, len(m.Functions)), stoppers: map[spirv.Op]id{}}
	for _, f := range m.Functions {
		m.Analyze(f)
		n.callees[f.Def.Result] = &callee{function: f}
	}
	for _, f := range m.entryFunctions() {
		n.callees[f.Def.Result].pinned = true
	}
	for _, f := range m.Functions {
		n.callsInContinue = n.callsInContinue || hasCallInContinue(f)
		m.eachCallee(f, func(in *inst, x id) {
			c := n.callees[x]
			c.uses, c.pinned = c.uses+1, c.pinned || in.Op != spirv.OpFunctionCall
		})
	}
	return n
}

// eachCallee calls visit with each function that an instruction of f names. Some
// instructions on cooperative matrices take one as an operand.
func (m *module) eachCallee(f *function, visit func(in *inst, callee id)) {
	for _, b := range f.Blocks {
		for _, in := range b.Code {
			if in.Op == spirv.OpFunctionCall {
				visit(in, in.Operands[0])
			} else if in.Op > spirv.OpCopyLogical && !in.IsDebug() {
				m.EachID(in, func(x *id) {
					if m.Def(*x).Op == spirv.OpFunction {
						visit(in, *x)
					}
				})
			}
		}
	}
}

func (m *module) entryFunctions() (entries []*function) {
	for _, in := range m.Preamble {
		if in.Op == spirv.OpEntryPoint {
			entries = append(entries, m.Functions[slices.IndexFunc(m.Functions, func(f *function) bool { return f.Def.Result == in.Operands[1] })])
		}
	}
	return entries
}

func (m *module) functionsByID() map[id]*function {
	byID := make(map[id]*function, len(m.Functions))
	for _, f := range m.Functions {
		byID[f.Def.Result] = f
	}
	return byID
}

func (m *module) dropUncalled() {
	if len(m.Functions) == 1 {
		return
	}
	byID := m.functionsByID()
	m.ClearMarks()
	for work := m.entryFunctions(); len(work) > 0; work = work[1:] {
		m.Mark(work[0].Def.Result)
		m.eachCallee(work[0], func(_ *inst, x id) {
			if m.Mark(x) {
				work = append(work, byID[x])
			}
		})
	}
	m.Functions = slices.DeleteFunc(m.Functions, func(f *function) bool { return !m.Marked(f.Def.Result) })
}

// An expansion is one function's body on its way into another.
type expansion struct {
	top    bool // it is that of the other function itself
	copied bool // and not moved, since something else needs it too
	places *ir.Inlining
}

// expandCalls expands the chosen calls in f, and those that they bring.
func (n *inliner) expandCalls(f *function) {
	n.into = &function{Locals: f.Locals}
	n.expand(f.Blocks, expansion{top: true})
	f.Locals, f.Blocks = n.into.Locals, n.into.Blocks
}

// expand adds blocks to the end of the function. The first block of a callee goes on where the call was.
func (n *inliner) expand(blocks []*block, e expansion) {
	var phis []*inst
	ends := map[id]id{} // the label that ends a block which has lost its own, or has been cut
	for i, b := range blocks {
		label := n.rename(b.Label)
		if e.top || i > 0 {
			n.open(label, len(b.Code)+n.incoming(b))
		}
		for _, phi := range b.Phis {
			phi = n.bring(phi, e)
			n.last().Phis, phis = append(n.last().Phis, phi), append(phis, phi)
		}
		for _, in := range b.Code {
			if n.size++; n.size > maxInstructions && !n.optimizing() {
				return
			}
			switch in = n.bring(in, e); {
			case in.Op == spirv.OpFunctionCall && n.expands(in, e.top):
				n.call(in, e)
			case in.Op != ir.OpDebugFunction || e.top:
				n.put(in)
			}
		}
		if end := n.last().Label; end != label {
			ends[label] = end
		}
	}
	for _, phi := range phis {
		for i := 1; i < len(phi.Operands); i += 2 {
			if end, ok := ends[phi.Operands[i]]; ok {
				phi.Operands[i] = end
			}
		}
	}
}

// incoming estimates what the calls in b bring into it.
func (n *inliner) incoming(b *block) (size int) {
	for _, in := range b.Code {
		if in.Op == spirv.OpFunctionCall {
			if c := n.callees[in.Operands[0]]; len(c.Blocks) > 0 {
				size += len(c.Locals) + len(c.Blocks[0].Code)
			}
		}
	}
	return min(size, 200)
}

func (n *inliner) bring(in *inst, e expansion) *inst {
	if e.copied {
		in = n.copyRenamed(in)
	}
	in.Place = e.places.Place(in.Place)
	return in
}

func (n *inliner) open(label id, room int) {
	b := n.NewBlock(label)
	b.Code, n.into.Blocks = n.NewList(room), append(n.into.Blocks, b)
}

func (n *inliner) last() *block { return n.into.Blocks[len(n.into.Blocks)-1] }
func (n *inliner) put(in *inst) { n.last().Code = append(n.last().Code, in) }

func (n *inliner) call(call *inst, outer expansion) {
	c := n.callees[call.Operands[0]]
	n.lastCall = call.Origin
	n.singleExit(c)
	e := expansion{copied: outer.copied || c.uses > 1, places: n.InlinedAt(call.Place)}
	defer n.names.forget(len(n.names.given))
	bind := n.Replace
	if e.copied {
		bind = n.names.set
		n.nameAnew(c.Blocks)
	}
	for i, p := range c.Params {
		bind(p.Result, call.Operands[1+i])
	}
	for _, v := range c.Locals {
		if e.copied {
			bind(v.Result, n.NewID())
			v = n.copyRenamed(v)
		}
		n.into.Locals = append(n.into.Locals, v)
		// Without a store, a call in a loop would seem to read what the call before it left.
		if len(v.Operands) > 1 {
			n.put(n.Store(v.Result, v.Operands[1]))
			v.Operands = v.Operands[:1]
		} else if t := n.Pointee(v.Result); n.canBeValue(t) {
			n.put(n.Store(v.Result, n.Undef(t)))
		}
	}
	if n.expand(c.Blocks, e); n.size > maxInstructions && !n.optimizing() {
		return
	}
	if !e.copied {
		c.Params, c.Locals, c.Blocks = nil, nil, nil
	}
	switch exit := n.last().Terminator(); exit.Op {
	case spirv.OpReturnValue:
		n.Replace(call.Result, exit.Operands[0])
		fallthrough
	case spirv.OpReturn:
		n.last().End()
	default: // it never returns, so nothing leads to the rest of the caller's block
		n.open(n.NewID(), 1)
		if n.Def(call.Type).Op != spirv.OpTypeVoid {
			n.Replace(call.Result, n.Undef(call.Type))
		}
	}
}
