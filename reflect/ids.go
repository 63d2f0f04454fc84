package reflect

import (
	"slices"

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

// newIDTable returns a table with room for a usual module of so many words.
func newIDTable(words int) idTable {
	return idTable{places: make([]uint32, words/4), definitions: make([]definition, 1, 1+words/16)}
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
	return name
}
