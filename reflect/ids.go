package reflect

import (
	"cmp"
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
	types       []spirv.ID // of each result so far, by id
}

// untyped stands in idTable.types for a result that has no type.
const untyped = spirv.MaxBound

func (t *idTable) reset() {
	clear(t.places)
	clear(t.definitions)
	clear(t.types)
	t.places, t.definitions, t.types = t.places[:0], t.definitions[:1], t.types[:0]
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

func (t *idTable) addResult(in *spirv.Instruction) {
	if more := int(in.Result) + 1 - len(t.types); more > 0 {
		t.types = slices.Grow(t.types, more)[:in.Result+1]
	}
	t.types[in.Result] = cmp.Or(in.Type, untyped)
}

// typeOf returns the type of a result, or 0 if no instruction has given that id.
func (t *idTable) typeOf(id spirv.ID) spirv.ID {
	if uint64(id) >= uint64(len(t.types)) {
		return 0
	}
	return t.types[id]
}

// dangling returns an id that is named, decorated or called but never given, or 0.
func (t *idTable) dangling() spirv.ID {
	for id, place := range t.places {
		if place != 0 && t.typeOf(spirv.ID(id)) == 0 {
			return spirv.ID(id)
		}
	}
	return 0
}

func (r *reader) nameOf(id spirv.ID) string {
	name, _ := spirv.DecodeString(r.ids.at(id).name)
	r.spend(len(name), 1)
	return name
}
