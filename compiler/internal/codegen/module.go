package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

type id = spirv.ID

// A module is the declarations of a SPIR-V module, as sections of words.
type module struct {
	pos       source.Pos            // of the node being translated
	ids       []definition          // by id
	positions []source.Pos          // by id, if they are wanted
	needs     map[string]source.Pos // for a Trace

	capabilities []spirv.Capability // sorted
	extensions   []string           // sorted
	sets         []extendedSet
	stringIDs    map[string]id

	modes, strings, names, decorations, globals []uint32

	interned      internTable
	longWords     int      // charged so far
	memberOffsets []uint32 // of the structs with an explicit layout
}

// A definition is what is known of an id.
type definition struct {
	op    spirv.Op
	count uint16 // of operands, for a global
	typ   id
	at    uint32 // where its operands start, in the globals or its function's code, or the index of a label's block

	// extra is the kind of a scalar type, the stride of an array type, or for a
	// laid-out struct type 1 + the index of its memberOffsets.
	extra uint32

	// Of a type.
	elem    id   // its first part or its pointee, or 0
	pointer id   // the pointer type to it that was last asked for
	ordered bool // it is a struct with a RowMajor or ColMajor member
}

type extendedSet struct {
	name string
	id   id
}

// A limitError ends a translation that exceeds what the binary format can hold.
type limitError string

const maxInstructionWords = 0xffff

// An instruction of up to shortWords is paid for by the limits on ids and tokens.
// A longer one can come from a single token, any number of times.
const (
	shortWords   = 16
	maxLongWords = 1 << 24
)

// charge counts the operands of an instruction, if they are many.
func (m *module) charge(words int) {
	if words <= shortWords {
		return
	}
	if m.longWords += words; m.longWords > maxLongWords {
		panic(limitError("its long instructions need more than 16777216 words"))
	}
}

func (m *module) newID(op spirv.Op, typ id) id {
	if len(m.ids) >= spirv.MaxBound {
		panic(limitError("it needs more than 4194303 ids"))
	}
	m.ids = append(m.ids, definition{})
	d := &m.ids[len(m.ids)-1]
	d.op, d.typ = op, typ
	if m.positions != nil {
		m.positions = append(m.positions, m.pos)
	}
	return id(len(m.ids) - 1)
}

// opcodeWord returns the first word of an instruction.
func opcodeWord(op spirv.Op, operands int) uint32 {
	if operands >= maxInstructionWords {
		panic(limitError("an instruction needs more than 65535 words"))
	}
	return uint32(operands+1)<<16 | uint32(op)
}

// extend appends a few words. It is quicker than append, which calls a function
// to copy them, and stores the pointer again, of which the collector must hear.
func extend(words *[]uint32, more []uint32) {
	for _, w := range more { //nolint:staticcheck // see above
		*words = append(*words, w)
	}
}

func appendInstruction(words []uint32, op spirv.Op, operands ...uint32) []uint32 {
	words = append(words, opcodeWord(op, len(operands)))
	extend(&words, operands)
	return words
}

// appendWithText appends an instruction whose last operand is a string.
func appendWithText(words []uint32, op spirv.Op, text string, operands ...uint32) []uint32 {
	words = append(words, opcodeWord(op, len(operands)+len(text)/4+1))
	extend(&words, operands)
	return spirv.AppendString(words, text)
}

// declare appends a new global instruction. typ is 0 for a type.
func (m *module) declare(op spirv.Op, typ id, operands ...uint32) id {
	result := m.newID(op, typ)
	m.define(result, operands...)
	return result
}

// define appends the global instruction of an id that has been allotted.
func (m *module) define(result id, operands ...uint32) {
	d := &m.ids[result]
	if d.typ == 0 {
		m.globals = append(m.globals, opcodeWord(d.op, len(operands)+1), result)
		d.elem = elemOf(d.op, operands)
	} else {
		m.globals = append(m.globals, opcodeWord(d.op, len(operands)+2), d.typ, result)
	}
	d.at, d.count = uint32(len(m.globals)), uint16(len(operands))
	extend(&m.globals, operands)
}

func (m *module) opOf(x id) spirv.Op { return m.ids[x].op }
func (m *module) typeOf(x id) id     { return m.ids[x].typ }

// operands returns the words after the result id of a type, constant or global variable.
func (m *module) operands(x id) []uint32 {
	d := &m.ids[x]
	end := int(d.at) + int(d.count)
	return m.globals[d.at:end:end]
}

func (m *module) capability(all ...spirv.Capability) {
	for _, c := range all {
		if slices.Contains(m.capabilities, c) {
			continue
		}
		m.capabilities = append(m.capabilities, c)
		for i := len(m.capabilities) - 1; i > 0 && m.capabilities[i-1] > c; i-- {
			m.capabilities[i], m.capabilities[i-1] = m.capabilities[i-1], c
		}
		if m.needs != nil {
			m.needs[c.String()] = m.pos
		}
	}
}

// hasCapability reports whether any of the capabilities is declared.
func (m *module) hasCapability(all ...spirv.Capability) bool {
	for _, c := range all {
		if slices.Contains(m.capabilities, c) {
			return true
		}
	}
	return false
}

func (m *module) extension(name string) {
	if i, found := slices.BinarySearch(m.extensions, name); !found {
		m.extensions = slices.Insert(m.extensions, i, name)
		if m.needs != nil {
			m.needs[name] = m.pos
		}
	}
}

// feature declares a capability and the extension that brings it.
func (m *module) feature(c spirv.Capability, extension string) {
	m.capability(c)
	m.extension(extension)
}

func (m *module) importSet(name string) id {
	for _, set := range m.sets {
		if set.name == name {
			return set.id
		}
	}
	result := m.newID(spirv.OpExtInstImport, 0)
	m.sets = append(m.sets, extendedSet{name, result})
	return result
}

// stringID returns the OpString that holds text.
func (m *module) stringID(text string) id {
	result, ok := m.stringIDs[text]
	if !ok {
		result = m.newID(spirv.OpString, 0)
		put(&m.stringIDs, text, result)
		m.strings = appendWithText(m.strings, spirv.OpString, text, result)
	}
	return result
}

// maxName keeps a name, which has no meaning, from overflowing its instruction.
const maxName = 1 << 16

func (m *module) name(target id, name string) {
	m.charge(len(name) / 4)
	m.names = appendWithText(m.names, spirv.OpName, name[:min(len(name), maxName)], target)
}

func (m *module) memberName(target id, member int, name string) {
	m.charge(len(name) / 4)
	m.names = appendWithText(m.names, spirv.OpMemberName, name[:min(len(name), maxName)], target, uint32(member))
}

func (m *module) decorate(target id, d spirv.Decoration, literals ...uint32) {
	m.decorations = append(m.decorations, opcodeWord(spirv.OpDecorate, len(literals)+2), target, uint32(d))
	extend(&m.decorations, literals)
}
