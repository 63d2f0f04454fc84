// Package validate finds what would make a generated module invalid for its
// target, so that the shader gets an error instead. It serves every language.
//
// It holds the rules that a front end's checks can let through. They come from the
// SPIR-V specification and from the "Standalone SPIR-V Validation" of Vulkan's, whose
// rules are cited by number. Where those are unclear, spirv-val was asked.
package validate

import (
	"fmt"
	"slices"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

type id = spirv.ID

// Options say what a module is held to.
type Options struct {
	Vulkan bool

	// Operands also checks the form and the types of every instruction's operands.
	// That is for a module with instructions that the source has spelt out, or that passes have rewritten.
	Operands bool
}

// A Fault is one reason why a module is invalid. It has one of Line, ID and Need.
type Fault struct {
	Message string
	Line    uint32 // of the OpLine that is in force
	ID      id     // of the declaration or instruction
	Need    string // the capability or extension
}

const maxFaults = 100

// A checker holds one module, with an index of its ids.
type checker struct {
	Options
	words   []uint32
	version spirv.Version
	ids     []place // by id
	notes   []note  // the decorations; the first is none
	isNewer bool    // it has instructions that the grammar lacks
	code    int     // where the functions start

	entries      []int32 // the OpEntryPoints and the execution modes
	stages       stages  // of all entry points
	capabilities []spirv.Capability
	extensions   []int32
	opcodes      *opcodeTable
	seen         [512]sighting // by opcode
	restricted   []restriction
	slots        []slot

	at     inst   // the instruction being checked
	line   uint32 // of the last OpLine
	faults []Fault
}

// An opcodeTable holds what the grammar has said of the common opcodes. Asking each time would be slow.
type opcodeTable [512]opcodeTraits

type opcodeTraits struct {
	known    bool
	free     bool  // it needs no version, capability or extension
	resultAt uint8 // which word of an instruction is its result, or 0
}

// A place is where an id is defined, and its last decoration.
type place struct{ at, notes int32 }

// A note is a decoration, in a list for its target.
type note struct{ at, next int32 }

var idle = sync.Pool{New: func() any { return &checker{opcodes: new(opcodeTable)} }}

// Suspended makes [Module] find nothing. Only a test binary may set it, before it compiles:
// one that compares the code of every built-in with glslang's, also where Vulkan forbids the call.
var Suspended bool

// Module returns the faults of a module whose framing is right.
func Module(words []uint32, options Options) []Fault {
	if Suspended {
		return nil
	}
	c := idle.Get().(*checker)
	*c = checker{
		Options: options, opcodes: c.opcodes, words: words, version: spirv.Version(words[1]), code: len(words),
		ids: append(c.ids[:0], make([]place, words[3])...), notes: append(c.notes[:0], note{}),
		entries: c.entries[:0], capabilities: c.capabilities[:0], extensions: c.extensions[:0], restricted: c.restricted[:0], slots: c.slots[:0],
	}
	if !c.Operands || c.isWellFormed() {
		c.index()
		c.check()
	}
	faults := c.faults
	c.words, c.at, c.faults = nil, inst{}, nil
	idle.Put(c)
	return faults
}

const firstInstruction = 5

func (c *checker) index() {
	for at := firstInstruction; at < len(c.words); at += int(c.words[at] >> 16) {
		switch op := spirv.Op(c.words[at]); op {
		case spirv.OpDecorate, spirv.OpMemberDecorate, spirv.OpDecorateId:
			target := &c.ids[c.words[at+1]]
			c.notes = append(c.notes, note{int32(at), target.notes})
			target.notes = int32(len(c.notes) - 1)
		case spirv.OpCapability:
			c.declare(spirv.Capability(c.words[at+1]))
		case spirv.OpExtension:
			c.extensions = append(c.extensions, int32(at))
		case spirv.OpEntryPoint:
			c.stages |= stageOf(spirv.ExecutionModel(c.words[at+1]))
			c.entries = append(c.entries, int32(at))
		case spirv.OpExecutionMode, spirv.OpExecutionModeId:
			c.entries = append(c.entries, int32(at))
		default:
			if op == spirv.OpFunction {
				c.code = min(c.code, at)
			}
			if i := int(c.traitsOf(op).resultAt); i != 0 {
				c.ids[c.words[at+i]].at = int32(at)
			}
		}
	}
}

// A sighting says whether an opcode has been met, and whether its further instructions have anything to check.
type sighting uint8

const (
	unseen sighting = iota
	ruled
	plain
)

func (c *checker) sight(op spirv.Op, inFunction bool) sighting {
	switch {
	case c.Operands, op == spirv.OpLine, op == spirv.OpExtInst && !inFunction:
		return ruled
	case inFunction && (len(c.restricted) > 0 || c.hasRules(op)), !inFunction && hasDeclarationRules(op):
		return ruled
	}
	return plain
}

func (c *checker) check() {
	for at := firstInstruction; at < len(c.words) && len(c.faults) < maxFaults; at += int(c.words[at] >> 16) {
		op := spirv.Op(c.words[at])
		sighted := unseen
		if int(op) < len(c.seen) {
			if sighted = c.seen[op]; sighted == plain || op == spirv.OpVariable && at > c.code {
				continue
			}
			if c.seen[op] = c.sight(op, at > c.code); c.seen[op] == plain && c.traitsOf(op).free {
				continue
			}
		}
		if c.at = c.instAt(int32(at)); op == spirv.OpLine {
			c.line = c.at.arg(1)
		}
		if sighted == unseen && !c.traitsOf(op).free {
			c.checkOpcode(op)
		}
		c.checkEnumerants(c.at)
		if at < c.code {
			c.checkDeclaration(c.at)
			continue
		}
		if c.Operands && !c.knowsOperands(c.at) {
			continue
		}
		c.checkInstruction(c.at)
		if len(c.restricted) > 0 {
			c.checkRestrictedUses(c.at)
		}
		if c.Operands {
			c.checkOperandTypes(c.at)
		}
	}
	c.line = 0
	c.checkEntryPoints()
	c.checkCapabilities()
}

// fail reports a fault of the instruction being checked.
func (c *checker) fail(format string, args ...any) {
	f := Fault{Message: fmt.Sprintf(format, args...), Line: c.line, ID: c.at.Result}
	switch c.at.Op {
	case spirv.OpDecorate, spirv.OpMemberDecorate, spirv.OpDecorateId:
		f.ID = c.at.arg(0)
	}
	c.add(f)
}

// failAt reports a fault of a declaration.
func (c *checker) failAt(x id, format string, args ...any) {
	c.add(Fault{Message: fmt.Sprintf(format, args...), ID: x})
}

func (c *checker) add(f Fault) {
	if len(c.faults) < maxFaults && !slices.Contains(c.faults, f) {
		c.faults = append(c.faults, f)
	}
}

// named stands for the name of x in a message. It is looked for only if the message is made.
func (c *checker) named(x id) name { return name{c, x} }

type name struct {
	c *checker
	x id
}

func (n name) String() string {
	c := n.c
	for at := firstInstruction; at < c.code; at += int(c.words[at] >> 16) {
		if spirv.Op(c.words[at]) == spirv.OpName && c.words[at+1] == n.x {
			if text, _ := spirv.DecodeString(c.words[at+2:]); text != "" {
				return "'" + text + "'"
			}
		}
	}
	if v := c.def(n.x); v.Op == spirv.OpVariable && c.base(c.pointee(n.x)).Op == spirv.OpTypeStruct {
		return c.named(c.base(c.pointee(n.x)).Result).String()
	}
	return "this"
}
