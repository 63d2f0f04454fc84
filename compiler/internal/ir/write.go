package ir

// This file puts a module together again.

import "github.com/go-shadergen/shadergen/compiler/spirv"

// Words returns the binary form of the module.
func (m *Module) Words() []uint32 {
	w := &writer{Module: m, names: m.output[0][:0], decorations: m.output[1][:0], words: m.output[2][:0], bound: m.Bound()}
	w.list(m.Globals)
	w.list(m.Debug) // last, since it refers to the other declarations and they never to it
	for _, f := range m.Functions {
		w.function(f)
	}
	m.output = [...][]uint32{w.names, w.decorations, w.words}
	words := make([]uint32, 0, 64+len(w.names)+len(w.decorations)+len(w.words))
	words = append(words, spirv.Magic, uint32(m.Version), m.generator, w.bound, 0)
	for _, in := range m.Preamble {
		words = in.Append(words)
	}
	words = append(words, w.names...)
	for _, in := range m.processed {
		words = in.Append(words)
	}
	return append(append(words, w.decorations...), w.words...)
}

// A writer fills the sections that follow the preamble.
type writer struct {
	*Module
	names, decorations, words []uint32

	bound ID
	place Place // what the block has said so far
}

func (w *writer) function(f *Function) {
	if f.Def.Place != nil && f.Def.Place.Line != nil {
		w.words = f.Def.Place.Line.Append(w.words)
	}
	w.put(f.Def)
	w.list(f.Params)
	for i, b := range f.Blocks {
		w.words, w.place = append(w.words, 2<<16|uint32(spirv.OpLabel), b.Label), Place{}
		if i == 0 {
			w.list(f.Locals)
		}
		w.list(b.Phis)
		body := b.Body()
		for _, in := range b.Code[:body] {
			w.moveTo(in.Place)
			w.put(in)
		}
		w.moveTo(b.Terminator().Place) // nothing may stand between a merge instruction and its branch
		w.list(b.Code[body:])
	}
	w.words = append(w.words, 1<<16|uint32(spirv.OpFunctionEnd))
}

func (w *writer) list(code []*Inst) {
	for _, in := range code {
		w.put(in)
	}
}

func (w *writer) put(in *Inst) {
	if !in.Global {
		w.ResolveOperands(in)
	}
	plain := in.Instruction
	if in.IsDebug() {
		plain.Op = spirv.OpExtInst
	}
	w.words = plain.Append(w.words)
	for _, note := range in.Notes {
		section := &w.decorations
		if note.Op == spirv.OpName || note.Op == spirv.OpMemberName {
			section = &w.names
		}
		target := len(*section) + 1
		*section = note.Append(*section)
		(*section)[target] = in.Result // copies of an instruction share its notes
	}
}

// moveTo states the parts of a place that have changed. An instruction without one continues the last.
func (w *writer) moveTo(p *Place) {
	if p == nil {
		return
	}
	w.restate(&w.place.Scope, p.Scope)
	w.restate(&w.place.Line, p.Line)
	w.restate(&w.place.Range, p.Range)
}

func (w *writer) restate(last **Inst, next *Inst) {
	if next == nil || sameWords(*last, next) {
		return
	}
	*last = next
	again := next.Instruction
	if again.Result != 0 {
		again.Result = w.bound
		w.bound++
	}
	w.words = again.Append(w.words)
}
