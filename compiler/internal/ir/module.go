// Package ir holds a SPIR-V module in a form that passes can change: functions of
// blocks, with their structure, dominators, uses and source positions.
//
// Instructions keep SPIR-V's opcodes and operand words, so the form can hold
// whatever the grammar describes. It expects the structured, logically addressed
// code that codegen writes, and knows no source language.
package ir

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// ID names a result.
type ID = spirv.ID

// An Inst is an instruction that passes may change in place.
type Inst struct {
	spirv.Instruction
	Notes  []spirv.Instruction // its name and decorations, which copies share: never change one in place
	Place  *Place              // nil without debug information
	Block  *Block              // where a pass last met it; nil for a global, a variable or a parameter
	Origin ID                  // the id in the given module that faults here are reported at
	Index  int32               // free for the running pass
	Global bool                // declared outside functions

	lastUse int32 // in Module.uses, plus one
}

// None stands for no instruction. It is an OpNop, and must not be changed.
var None = new(Inst)

// A Module is a SPIR-V module taken apart.
type Module struct {
	Version   spirv.Version
	Preamble  []*Inst // all that comes before names and decorations
	Globals   []*Inst // types, constants and variables
	Debug     []*Inst // the debug information outside functions
	Functions []*Function

	// Standard is the import of GLSL.std.450, or 0.
	Standard ID
	// Opaque is set if the grammar lacks an instruction, so that nobody knows which of its words are ids.
	Opaque bool

	generator uint32
	processed []*Inst
	debugSet  ID
	epoch     uint32
	arena
}

// A slot is what the module knows of one id.
type slot struct {
	def    *Inst  // None for a label
	block  *Block // for a label; set by Analyze
	alias  ID     // what has replaced it, or 0
	mark   uint32 // equal to epoch if the running pass has marked it
	handle bool   // it is a type that is or holds a resource
}

// A Function has its variables apart from its blocks.
type Function struct {
	Def    *Inst
	Params []*Inst
	Locals []*Inst
	Blocks []*Block
}

// Parse takes a module apart. It does not change words, nor keep them.
func Parse(words []uint32) (*Module, error) {
	r := &reader{Module: &Module{arena: *arenas.Get().(*arena)}}
	if r.slots = r.slots[:0]; len(words) > 3 && words[3] <= spirv.MaxBound {
		r.slots = slices.Grow(r.slots, 2*int(words[3]))[:words[3]]
	}
	for i := range r.slots {
		r.slots[i] = slot{def: None}
	}
	r.known = append(r.known[:0], make([]*Inst, 64<<bits.Len(uint(len(words)/1024)))...)
	r.Globals, r.Preamble = r.lists.take(64)[:0], r.lists.take(16)[:0]
	r.input = append(r.input[:0], words...)
	header, err := spirv.Scan(r.input, r.read)
	if err != nil {
		return nil, err
	}
	r.Version, r.generator = header.Version, header.Generator
	r.attachNotes()
	return r.Module, nil
}

func (r *reader) attachNotes() {
	for _, note := range r.unattached {
		if target := r.Def(note.Operands[0]); target != None {
			target.Index++
		}
	}
	for _, note := range r.unattached {
		if target := r.Def(note.Operands[0]); target != None {
			if target.Notes == nil {
				target.Notes = r.notes.take(int(target.Index))[:0]
			}
			target.Notes = append(target.Notes, note)
		}
	}
}

// A reader is one run of Parse.
type reader struct {
	*Module
	function *Function
	block    *Block
	place    *Place
}

func (r *reader) read(parsed *spirv.Instruction) {
	switch parsed.Op {
	case spirv.OpName, spirv.OpMemberName, spirv.OpDecorate, spirv.OpMemberDecorate, spirv.OpDecorateId,
		spirv.OpDecorateString, spirv.OpMemberDecorateString, spirv.OpMemberDecorateIdEXT:
		r.unattached = append(r.unattached, *parsed)
		return
	case spirv.OpLabel:
		r.block = r.NewBlock(parsed.Result)
		r.function.Blocks = append(r.function.Blocks, r.block)
		return
	case spirv.OpFunctionEnd:
		r.function, r.place = nil, nil
		return
	}
	in := &r.insts.take(1)[0]
	in.Instruction, in.Origin, in.Place = *parsed, parsed.Result, r.place
	if r.Opaque = r.Opaque || !in.Op.Known(); r.readPlace(in) {
		return
	}
	if in.Result != 0 {
		r.slots[in.Result].def = in
	}
	switch {
	case in.Op == spirv.OpFunction:
		r.function = &Function{Def: in}
		r.Functions = append(r.Functions, r.function)
	case r.function != nil:
		r.readLocal(in)
	default:
		r.readGlobal(in)
	}
}

func (r *reader) readLocal(in *Inst) {
	switch f := r.function; {
	case in.Op == spirv.OpFunctionParameter:
		f.Params = append(f.Params, in)
	case in.Op == spirv.OpVariable:
		f.Locals = append(f.Locals, in)
	case r.block == nil:
	case in.Op == spirv.OpPhi:
		r.block.Phis = append(r.block.Phis, in)
	case IsTerminator(in.Op):
		r.code = append(r.code, in)
		r.block.Code = r.lists.clone(r.code)
		r.block, r.code, r.place = nil, r.code[:0], nil
	default:
		r.code = append(r.code, in)
	}
}

func (r *reader) readGlobal(in *Inst) {
	in.Global, in.Place = true, nil
	switch in.Op {
	case spirv.OpExtInstImport:
		switch set, _ := spirv.DecodeString(in.Operands); {
		case set == spirv.ImportGLSLstd450:
			r.Standard = in.Result
		case set == spirv.ImportDebugInfo:
			r.debugSet = in.Result
		case !strings.HasPrefix(set, "NonSemantic.") && !strings.HasPrefix(set, "SPV_AMD_"): // these take only ids
			r.Opaque = true
		}
		r.Preamble = append(r.Preamble, in)
	case spirv.OpCapability, spirv.OpExtension, spirv.OpMemoryModel, spirv.OpSamplerImageAddressingModeNV, spirv.OpEntryPoint, spirv.OpExecutionMode,
		spirv.OpExecutionModeId, spirv.OpString, spirv.OpSource, spirv.OpSourceContinued, spirv.OpSourceExtension:
		r.Preamble = append(r.Preamble, in)
	case spirv.OpModuleProcessed:
		r.processed = append(r.processed, in)
	case spirv.OpExtInst, spirv.OpExtInstWithForwardRefsKHR:
		r.Debug = append(r.Debug, in)
	default:
		r.addGlobal(in)
	}
}

// Each calls visit with each phi and instruction of f's blocks.
func (f *Function) Each(visit func(*Inst)) {
	for _, b := range f.Blocks {
		b.Each(visit)
	}
}

// Size counts the labels and the instructions of f's blocks.
func (f *Function) Size() (n int) {
	for _, b := range f.Blocks {
		n += b.Size()
	}
	return n
}

// Has reports whether the module declares a capability.
func (m *Module) Has(c spirv.Capability) bool {
	return slices.ContainsFunc(m.Preamble, func(in *Inst) bool { return in.Declares(c) })
}

// Declares reports whether in is the OpCapability for c.
func (in *Inst) Declares(c spirv.Capability) bool {
	return in.Op == spirv.OpCapability && in.Operands[0] == uint32(c)
}
