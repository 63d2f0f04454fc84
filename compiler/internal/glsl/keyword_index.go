package glsl

// This file finds keywords by name. Its index is generated from the tables, since
// building it would delay the first compilation: see TestKeywordIndex.

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A keywordEntry says where the tables describe a keyword, and repeats what is asked of most.
type keywordEntry struct {
	name       string
	table      keywordTable
	row        uint8
	cols, rows uint8 // of a numeric or matrix type; 0 rows stand for the short name of a square one

	kind        pp.Kind
	es, desktop int16      // from these versions on it is a keyword for every target; 0 for none
	prefix      source.Key // the first bytes of the name
}

type keywordTable uint8

const (
	inPlainKeywords keywordTable = iota
	inQualifierWords
	inNumericTypes
	inMatrixTypes
	inIrregularSamplers
	inOtherTypes
	inParameterizedTypes
)

func (e *keywordEntry) keyword() keyword {
	switch e.table {
	case inPlainKeywords:
		group := &plainKeywords[e.row]
		return keyword{name: e.name, kind: group.kind, gate: group.gate, reserved: group.reserved}
	case inQualifierWords:
		w := &qualifierWords[e.row]
		return keyword{name: e.name, kind: kwQualifier, gate: w.gate, reserved: cmp.Or(w.reserved, &never)}
	case inNumericTypes:
		return typeKeyword(e.name, e.numericType(), numericTypes[e.row].availability)
	case inMatrixTypes:
		m := &matrixTypes[e.row]
		return typeKeyword(e.name, types.MatrixOf(m.kind, int(e.cols), int(cmp.Or(e.rows, e.cols))), choose(e.rows == 0, m.short, m.full))
	case inIrregularSamplers:
		return samplerTypeKeyword(e.name, irregularSamplers[e.row].typ, irregularSamplers[e.row].availability)
	case inOtherTypes:
		return typeKeyword(e.name, types.Of(otherTypes[e.row].kind), &otherTypes[e.row].availability)
	default:
		t := &parameterizedTypes[e.row]
		return keyword{name: e.name, kind: kwType, gate: &t.gate, reserved: &never, typ: &t.typ}
	}
}

func (e *keywordEntry) numericType() *types.Type {
	return types.VectorOf(numericTypes[e.row].kind, int(e.rows))
}

// keywordSlots is the size of keywordIndex, which holds the numbers of keywordEntries, plus one.
const keywordSlots = 2048

func keywordHash(prefix source.Key, length int) uint64 {
	return (uint64(prefix) + uint64(length)) * 0x9e3779b97f4a7c15 >> 53
}

// keywordNumber returns the index in keywordEntries of the name with that key, or -1.
func keywordNumber(name string, key source.Key) int {
	if len(name) > source.KeyBytes {
		key = source.Key(source.Word(name))
	}
	for at := keywordHash(key, len(name)); keywordIndex[at%keywordSlots] != 0; at++ {
		number := int(keywordIndex[at%keywordSlots]) - 1
		if e := &keywordEntries[number]; e.prefix == key && source.SameName(e.name, name) {
			return number
		}
	}
	return -1
}

// findKeyword returns the keyword that name is in some version.
func findKeyword(name string) (keyword, bool) {
	if number := keywordNumber(name, source.KeyOf(name)); number >= 0 {
		return keywordEntries[number].keyword(), true
	}
	return samplerKeyword(name)
}
