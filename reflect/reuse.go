package reflect

// This file lets one reading reuse the working memory of the last. Nothing that a Module holds lies in it.

import (
	"sync"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A workspace is the memory that a reader needs only while it reads.
type workspace struct {
	ids     idTable
	members map[memberID]*notes
	defs    map[*Type]*typeDef
	layouts layoutNamer
	uses    []use      // of each function in turn
	calls   []spirv.ID // likewise

	newNotes     slab[notes]
	newDefs      slab[typeDef]
	newConstants slab[constant]
	newVariables slab[variable]
}

var workspaces = sync.Pool{New: func() any {
	return &workspace{
		ids:     idTable{definitions: make([]definition, 1, 256)},
		members: map[memberID]*notes{}, defs: map[*Type]*typeDef{}, layouts: layoutNamer{},
	}
}}

// release empties w for another reader.
func (w *workspace) release() {
	const large = 1 << 14 // a map never shrinks, and each reader would pay to empty it
	if len(w.members)+len(w.defs) > large {
		return
	}
	w.ids.reset()
	clear(w.members)
	clear(w.defs)
	clear(w.layouts)
	w.uses, w.calls = w.uses[:0], w.calls[:0]
	w.newNotes.reset()
	w.newDefs.reset()
	w.newConstants.reset()
	w.newVariables.reset()
	workspaces.Put(w)
}

// A slab holds values side by side. When it grows, those that it has handed out stay in its old array.
type slab[T any] []T

func (s *slab[T]) add(value T) *T {
	if len(*s) == cap(*s) {
		*s = make([]T, 0, max(2*cap(*s), 16))
	}
	*s = append(*s, value)
	return &(*s)[len(*s)-1]
}

func (s *slab[T]) reset() {
	clear(*s)
	*s = (*s)[:0]
}
