package reflect

import (
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A definition is what the reader knows of one id.
type definition struct {
	name     []uint32 // not yet decoded, since most names are those of locals
	notes    *notes
	typeDef  *typeDef
	constant *constant
	variable *variable
	function *function
}

// An idTable holds a definition for those ids that have one. Every operand of the
// code is looked up in it, which a map would make the larger part of reflection.
type idTable struct {
	places      []uint32 // in definitions, by id
	definitions []definition
}

// idTables saves memory that a batch would otherwise take afresh for each module.
var idTables = sync.Pool{New: func() any { return &idTable{definitions: make([]definition, 1, 256)} }}

// release empties t for another reader.
func (t *idTable) release() {
	clear(t.places)
	clear(t.definitions)
	t.places, t.definitions = t.places[:0], t.definitions[:1]
	idTables.Put(t)
}

// at returns the definition of id, which is empty if there is none. It is only to be read.
func (t *idTable) at(id spirv.ID) *definition {
	if uint64(id) >= uint64(len(t.places)) {
		return &t.definitions[0]
	}
	return &t.definitions[t.places[id]]
}

// define returns the definition of id, to be changed before the next call.
func (t *idTable) define(id spirv.ID) *definition {
	if id >= spirv.MaxBound { // no instruction can have it as its result
		return new(definition)
	}
	if more := int(id) + 1 - len(t.places); more > 0 {
		t.places = slices.Grow(t.places, more)[:id+1]
	}
	if t.places[id] == 0 {
		t.places[id] = uint32(len(t.definitions))
		t.definitions = append(t.definitions, definition{})
	}
	return &t.definitions[t.places[id]]
}

func (r *reader) nameOf(id spirv.ID) string {
	name, _ := spirv.DecodeString(r.ids.at(id).name)
	r.spend(len(name), 1)
	return name
}
