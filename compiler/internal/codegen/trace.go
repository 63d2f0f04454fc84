package codegen

// This file says where in the source each part of a module comes from.

import "github.com/go-shadergen/shadergen/compiler/internal/source"

// A Trace leads from a module back to the source. A module that is made with
// one is only for finding that way: the line of each OpLine is a [source.Pos].
type Trace struct {
	IDs   []source.Pos          // of the declaration, or else of the first use
	Needs map[string]source.Pos // what first needed each capability and extension
}

func (g *generator) beginTrace() {
	g.options.Debug, g.options.DebugInfo, g.options.Strip = true, false, false
	g.needs = map[string]source.Pos{}
}

func (g *generator) finishTrace() {
	ids := append([]source.Pos(nil), g.positions...)
	declare := func(x id, pos source.Pos) {
		if pos != source.NoPos {
			ids[x] = pos
		}
	}
	for _, v := range g.variables {
		declare(v.id, v.decl.Pos)
	}
	for record, x := range g.structs.plain.All {
		declare(x, record.Pos)
	}
	for placed, x := range g.structs.placed.All {
		declare(x, placed.record.Pos)
	}
	*g.options.Trace = Trace{ids, g.needs}
}
