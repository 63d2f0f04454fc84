package codegen

import (
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
)

// idle holds generators for their buffers, which are most of what a translation would allocate.
var idle sync.Pool

// acquire returns a generator with an empty module.
func acquire(unit *ast.Unit, options *Options) *generator {
	g, ok := idle.Get().(*generator)
	if !ok {
		g = newGenerator(unit.Files)
	}
	g.ids = append(g.ids, definition{}) // no id is 0
	g.interned.entries = append(g.interned.entries, make([]internEntry, firstTableSize)...)
	if options.Positions != nil {
		g.positions = *options.Positions
		g.positions = append(g.positions[:0], source.NoPos)
	} else if options.Trace != nil {
		g.positions = make([]source.Pos, 1, cap(g.ids))
	}
	return g
}

// newGenerator sizes the buffers by the source. Growing them instead would touch
// several times the memory, and a new process pays for each page.
func newGenerator(files *source.Set) *generator {
	size := 0
	for _, f := range files.Files() {
		size += len(f.Text)
	}
	size = min(max(size, 1<<10), 4<<20)
	words := make([]uint32, 2*size)
	take := func(share int) (buffer []uint32) {
		buffer, words = words[:0:size/share], words[size/share:]
		return buffer
	}
	g := &generator{}
	g.ids = make([]definition, 0, size/6)
	g.names, g.decorations, g.globals, g.finished = take(8), take(8), take(4), take(1)
	g.entryBody.locals, g.entryBody.code = take(16), take(4)
	g.otherBody.locals, g.otherBody.code = take(16), take(8)
	return g
}

// release forgets all but the buffers, and makes g idle.
func (g *generator) release() {
	clear(g.variables)
	clear(g.functions)
	g.entryBody.signature, g.otherBody.signature = nil, nil
	g.structs.plain.Clear()
	g.structs.placed.Clear()
	g.variables, g.functions, g.interfaces = g.variables[:0], g.functions[:0], g.interfaces[:0]
	g.finished, g.sortKeys = g.finished[:0], g.sortKeys[:0]
	g.reset()
	g.translation = translation{}
	idle.Put(g)
}

func (m *module) reset() {
	m.pos, m.positions, m.needs, m.stringIDs, m.strings = source.NoPos, nil, nil, nil, nil
	m.longWords, m.interned.count = 0, 0
	m.ids, m.interned.entries, m.memberOffsets = m.ids[:0], m.interned.entries[:0], m.memberOffsets[:0]
	m.capabilities, m.extensions, m.sets = m.capabilities[:0], m.extensions[:0], m.sets[:0]
	m.modes, m.names, m.decorations, m.globals = m.modes[:0], m.names[:0], m.decorations[:0], m.globals[:0]
}
