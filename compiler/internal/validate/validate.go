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
	ruled        []int32                         // the instructions that have something to check, in order
	met          [len(opcodeTable{}) / 64]uint64 // the opcodes whose requirements are checked
	restricted   []restriction
	slots        []slot

	at     inst   // the instruction being checked
	line   uint32 // of the last OpLine
	faults []Fault
}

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
	c.start(words, options)
	if !c.Operands || c.isWellFormed() {
		c.index()
		c.check()
	}
	faults := c.faults
	c.words, c.at, c.faults = nil, inst{}, nil
	idle.Put(c)
	return faults
}

// start forgets the last module, and keeps its buffers.
func (c *checker) start(words []uint32, options Options) {
	c.Options, c.words, c.version, c.code = options, words, spirv.Version(words[1]), len(words)
	c.isNewer, c.stages, c.line = false, 0, 0
	c.ids = append(c.ids[:0], make([]place, max(words[3], 1))...)
	c.notes = append(c.notes[:0], note{})
	c.entries, c.capabilities, c.extensions = c.entries[:0], c.capabilities[:0], c.extensions[:0]
	c.ruled, c.restricted = c.ruled[:0], c.restricted[:0]
	clear(c.met[:])
}

const firstInstruction = 5

func (c *checker) check() {
	declarations, _ := slices.BinarySearch(c.ruled, int32(c.code))
	for _, at := range c.ruled[:declarations] {
		if c.visit(at) {
			c.checkDeclaration(c.at)
		}
	}
	if len(c.restricted) > 0 { // any instruction may use those variables
		c.ruled = c.ruled[:declarations]
		for at := c.code; at < len(c.words); at += int(c.words[at] >> 16) {
			if spirv.Op(c.words[at]) != spirv.OpVariable {
				c.ruled = append(c.ruled, int32(at))
			}
		}
	}
	for _, at := range c.ruled[declarations:] {
		if !c.visit(at) || c.Operands && !c.knowsOperands(c.at) {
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

// visit moves on to an instruction and checks what it requires. It reports whether more faults are wanted.
func (c *checker) visit(at int32) bool {
	if len(c.faults) >= maxFaults {
		return false
	}
	c.at = c.instAt(at)
	op := c.at.Op
	if op == spirv.OpLine {
		c.line = c.at.arg(1)
	}
	if c.traitsOf(op).concerns&hasRequirements != 0 && c.isFirst(op) {
		c.checkOpcode(op)
	}
	if c.Operands || op == spirv.OpExecutionModeId || op == spirv.OpLoopMerge {
		c.checkEnumerants(c.at)
	}
	return true
}

// isFirst reports whether an opcode is met for the first time. A rare one always is.
func (c *checker) isFirst(op spirv.Op) bool {
	if int(op) >= len(c.opcodes) {
		return true
	}
	met := c.met[op/64]
	c.met[op/64] |= 1 << (op % 64)
	return met != c.met[op/64]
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
