package spirv

import (
	"math/bits"
	"sort"
	"strconv"
	"strings"
)

// Magic is the first word of every module.
const Magic = 0x07230203

// Version is a SPIR-V version, as the module's header holds it.
type Version uint32

// The versions of SPIR-V.
const (
	Version1_0 Version = 0x10000 + iota<<8
	Version1_1
	Version1_2
	Version1_3
	Version1_4
	Version1_5
	Version1_6
)

// String returns the version in the form "1.3".
func (v Version) String() string {
	return strconv.Itoa(int(v>>16&0xff)) + "." + strconv.Itoa(int(v>>8&0xff))
}

// Requirements says what a module must declare to use an opcode or an enumerant.
// The slices are shared and must not be changed.
type Requirements struct {
	// Capabilities lists alternatives, of which one must be declared.
	// For a capability, it lists those that it declares implicitly.
	Capabilities []Capability
	// Extensions lists alternatives, of which one must be declared before Version.
	Extensions []string
	// Version is the first version whose core holds the feature, or 0 if none does.
	Version Version
}

// entry describes an opcode or an enumerant.
type entry struct {
	value    uint32
	name     string
	operands []operandSpec
	requires Requirements
}

type operandSpec struct {
	kind  OperandKind
	count quantifier
}

type quantifier uint8

const (
	one quantifier = iota
	optional
	repeated
)

type kindEntry struct {
	name       string
	category   category
	enumerants []entry // sorted by value
}

type category uint8

const (
	categoryLiteral category = iota
	categoryId
	categoryValueEnum
	categoryBitEnum
	categoryComposite
)

type extendedSet struct {
	name         string
	instructions []string
}

// Op is an opcode.
type Op uint16

func (op Op) entry() *entry {
	if int(op) >= len(opIndex) {
		return &opTable[0]
	}
	return &opTable[opIndex[op]]
}

// Known reports whether the grammar holds op.
func (op Op) Known() bool { return op.entry().name != "" }

// String returns the specification's name for op, such as "OpIAdd".
func (op Op) String() string {
	if !op.Known() {
		return "Op" + strconv.Itoa(int(op))
	}
	return op.entry().name
}

// HasType reports whether the instruction's first word is a result type.
func (op Op) HasType() bool { return op.entry().hasType() }

// HasResult reports whether the instruction defines an id.
func (op Op) HasResult() bool { return op.entry().hasResult() }

func (e *entry) hasType() bool { return len(e.operands) > 0 && e.operands[0].kind == KindIdResultType }

func (e *entry) hasResult() bool {
	return len(e.operands) > 0 && e.operands[0].kind == KindIdResult || len(e.operands) > 1 && e.operands[1].kind == KindIdResult
}

// Requirements returns what a module must declare to use op.
func (op Op) Requirements() Requirements { return op.entry().requires }

// OperandKind says what the words of an operand mean. Its numbers are no part of
// SPIR-V and may change with the grammar, so use the names.
type OperandKind uint8

func (k OperandKind) entry() *kindEntry {
	if int(k) >= len(kindTable) {
		return &kindTable[0]
	}
	return &kindTable[k]
}

// String returns the grammar's name for k.
func (k OperandKind) String() string { return k.entry().name }

// IsID reports whether operands of this kind are ids.
func (k OperandKind) IsID() bool { return k.entry().category == categoryId }

func (k OperandKind) enumerant(value uint32) *entry {
	all := k.entry().enumerants
	if uint64(value) < uint64(len(all)) && all[value].value == value { // the first, and commonest, have no gaps
		return &all[value]
	}
	i := sort.Search(len(all), func(i int) bool { return all[i].value >= value }) // by index, since an entry is large
	if i == len(all) || all[i].value != value {
		return &opTable[0]
	}
	return &all[i]
}

// Requirements returns what a module must declare to use an enumerant, or one
// bit of a mask, of this kind.
func (k OperandKind) Requirements(value uint32) Requirements { return k.enumerant(value).requires }

// nameOf returns the name of an enumerant of this kind, the names of a mask's bits
// joined by "|", or the number where the grammar has no name for it.
func (k OperandKind) nameOf(value uint32) string {
	if name := k.enumerant(value).name; name != "" {
		return name
	}
	if k.entry().category != categoryBitEnum || bits.OnesCount32(value) < 2 {
		return strconv.FormatUint(uint64(value), 10)
	}
	var names []string
	for ; value != 0; value &= value - 1 {
		names = append(names, k.nameOf(value&-value))
	}
	return strings.Join(names, "|")
}

// extendedName returns the name of an instruction of an extended set, or "".
func extendedName(set string, number uint32) string {
	for _, s := range extendedSets {
		if s.name == set && number < uint32(len(s.instructions)) {
			return s.instructions[number]
		}
	}
	return ""
}
