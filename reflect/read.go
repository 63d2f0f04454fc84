package reflect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Read reflects the contents of a .spv file, in either byte order.
func Read(data []byte) (*Module, error) {
	words, err := spirv.Words(data)
	if err != nil {
		return nil, err
	}
	return ReadWords(words)
}

// ReadWords reflects a module. It does not validate the code, but returns an
// error for a module whose interface is incomplete or too large to describe.
func ReadWords(words []uint32) (*Module, error) {
	r := &reader{module: &Module{indexesAttachments: true}, workspace: workspaces.Get().(*workspace), modes: map[spirv.ID][][]uint32{}}
	defer r.release()
	header, err := spirv.Scan(words, r.scan)
	if err != nil {
		return nil, err
	}
	if r.exhausted() {
		return nil, errTooLarge()
	}
	if r.current != nil {
		return nil, errors.New("SPIR-V module is cut short inside a function")
	}
	if id := r.ids.dangling(); id != 0 && !r.metUnknown {
		return nil, fmt.Errorf("SPIR-V module is cut short or damaged: it refers to %s, and does not define it", cmp.Or(r.nameOf(id), fmt.Sprint("%", id)))
	}
	r.module.Version, r.module.generator = header.Version, header.Generator>>16
	if err := r.assemble(); err != nil {
		return nil, err
	}
	return r.module, nil
}

// reader gathers a module's declarations in one pass, then assembles its interface.
type reader struct {
	budget
	*workspace
	module *Module

	globals []*variable             // in order of declaration
	entries [][]uint32              // the operands of each OpEntryPoint
	modes   map[spirv.ID][][]uint32 // each execution mode and its operands, by function
	current *function               // whose code is being scanned

	workgroupSize *constant // the WorkgroupSize built-in, which overrides execution modes
	slots         int       // made so far
	metUnknown    bool      // an instruction that the grammar lacks, which may define any id
}

// variable is a global variable.
type variable struct {
	id      spirv.ID
	name    string
	storage spirv.StorageClass
	def     *typeDef // of what it holds
	bytes   Range    // that its members cover
	named   uint64   // of a block of built-ins, a bit for each member that code names
	indexed int      // of an unbounded array, one past the greatest constant index
	lastUse int      // one past its last entry in workspace.uses
	*notes
}

func (r *reader) scan(in *spirv.Instruction) {
	if in.Result != 0 {
		r.ids.addResult(in)
	} else if !in.Op.Known() {
		r.metUnknown = true
	}
	switch {
	case r.exhausted():
	case in.Op == spirv.OpFunction:
		r.current = &function{firstUse: len(r.uses), firstCall: len(r.calls)}
		r.ids.define(in.Result).function = r.current
	case in.Op == spirv.OpFunctionEnd:
		r.current = nil
	case r.current != nil:
		r.noteInstruction(in)
		r.scanCode(r.current, in)
	default:
		r.declare(in)
	}
}

func (r *reader) declare(in *spirv.Instruction) {
	switch m := r.module; in.Op {
	case spirv.OpCapability:
		m.Capabilities = append(m.Capabilities, spirv.Capability(in.Operands[0]))
	case spirv.OpExtension:
		name, _ := spirv.DecodeString(in.Operands)
		m.Extensions = append(m.Extensions, name)
	case spirv.OpSource:
		m.Language = spirv.SourceLanguage(in.Operands[0])
	case spirv.OpEntryPoint:
		r.entries = append(r.entries, in.Operands)
	case spirv.OpExecutionMode, spirv.OpExecutionModeId:
		r.modes[in.Operands[0]] = append(r.modes[in.Operands[0]], in.Operands[1:])
	case spirv.OpVariable, spirv.OpUntypedVariableKHR:
		r.declareVariable(in)
	case spirv.OpExtInstWithForwardRefsKHR:
		r.noteInstruction(in)
	case spirv.OpTypeForwardPointer:
		r.pointer(in.Operands[0])
	default:
		switch {
		case in.Type != 0:
			r.declareConstant(in)
		case in.Result == 0:
			r.annotate(in)
		default:
			r.declareType(in)
		}
	}
}

func (r *reader) declareVariable(in *spirv.Instruction) {
	v := r.newVariables.add(variable{id: in.Result, name: r.nameOf(in.Result), storage: spirv.StorageClass(in.Operands[0]), notes: r.notesOf(in.Result)})
	held, initializer := r.typeOf(in.Type).pointee, 1
	if in.Op == spirv.OpUntypedVariableKHR {
		if len(in.Operands) < 2 {
			return // a descriptor heap, which has no binding
		}
		held, initializer = in.Operands[1], 2
	}
	v.def = r.typeOf(held)
	r.spend(len(v.def.Members), 1)
	v.bytes = declaredRange(v.def.Type)
	r.ids.define(v.id).variable = v
	r.globals = append(r.globals, v)
	r.noteVariable(v, len(in.Operands) > initializer)
}

func (r *reader) assemble() error {
	m := r.module
	slices.Sort(m.Capabilities)
	slices.Sort(m.Extensions)
	m.Capabilities, m.Extensions = slices.Compact(m.Capabilities), slices.Compact(m.Extensions)
	r.noteCapabilities()
	m.SpecConstants = distinctSpecConstants(m.SpecConstants)
	if len(r.entries) == 0 && !slices.Contains(m.Capabilities, spirv.CapabilityLinkage) {
		return errors.New("SPIR-V module has no entry point")
	}
	if len(r.entries) > maxEntryPoints {
		return fmt.Errorf("SPIR-V module has %d entry points, over the limit of %d", len(r.entries), maxEntryPoints)
	}
	if err := r.collectStructs(); err != nil {
		return err
	}
	r.collectPointees()

	byEntry, byAny := make([]usage, len(r.entries)), usage{}
	for i, operands := range r.entries {
		byEntry[i] = r.usageFrom(operands[1])
		byAny.merge(byEntry[i])
	}
	r.chargeInputsAndOutputs()
	m.Resources = r.resources(byAny, byAny)
	for i, operands := range r.entries {
		if r.exhausted() {
			break
		}
		entry, err := r.entryPoint(operands, byEntry[i])
		if err != nil {
			return err
		}
		entry.Resources = r.resources(byEntry[i], byAny)
		m.EntryPoints = append(m.EntryPoints, entry)
	}
	if r.exhausted() {
		return errTooLarge()
	}
	return nil
}

// distinctSpecConstants keeps one constant for each ID. A workgroup size may share
// its ID with a named constant, which is the one that the author thinks of.
func distinctSpecConstants(all []SpecConstant) []SpecConstant {
	slices.SortStableFunc(all, func(a, b SpecConstant) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(min(len(b.Name), 1), min(len(a.Name), 1)))
	})
	return slices.CompactFunc(all, func(a, b SpecConstant) bool { return a.ID == b.ID })
}

// collectStructs lists the structs that the interface reaches, names their
// layouts, and reports the first type among them that could not be read.
func (r *reader) collectStructs() error {
	work := make([]reached, 0, 32)
	for _, v := range r.globals {
		if !v.isInterface() {
			continue
		}
		work = append(work[:0], reached{v.def.Type, v.isBlock()})
		for i := 0; i < len(work); i++ {
			t, laidOut := work[i].t, work[i].laidOut
			d := r.defs[t]
			if err := d.problem(laidOut); err != nil {
				return fmt.Errorf("%s: %w", v.describe(), err)
			}
			if laidOut && t.Kind == Struct {
				r.layouts.name(t, t == v.def.Base() && r.descriptor(v) == UniformBuffer, r.module.Language == spirv.SourceLanguageHLSL)
			}
			if !d.visited {
				d.visited = true
				work = r.visit(t, laidOut, v, work)
			}
		}
	}
	return nil
}

// reached is a type on the way from a variable.
type reached struct {
	t       *Type
	laidOut bool // it lies in memory that the application fills
}

func (r *reader) visit(t *Type, laidOut bool, v *variable, work []reached) []reached {
	if t.Kind == Struct {
		t.index = len(r.module.Structs)
		r.module.Structs = append(r.module.Structs, t)
	}
	for _, m := range t.Members {
		work = append(work, reached{m.Type, laidOut})
	}
	if t.Elem != nil {
		work = append(work, reached{t.Elem, laidOut || t.Kind == Pointer || t.Elem == v.def.Base() && v.holdsBlocks()})
	}
	return work
}

func (v *variable) isInterface() bool {
	switch v.storage {
	case spirv.StorageClassInput, spirv.StorageClassOutput:
		return !v.isBuiltIn()
	case spirv.StorageClassUniformConstant, spirv.StorageClassAtomicCounter:
		return !v.builtIn
	}
	return v.holdsBlocks()
}

func (v *variable) isInputOrOutput() bool {
	return v.storage == spirv.StorageClassInput || v.storage == spirv.StorageClassOutput
}

func (v *variable) isBuiltIn() bool { return v.builtIn || v.def.holdsBuiltIn }

// holdsBlocks reports whether v is a block or an array of them.
func (v *variable) holdsBlocks() bool {
	switch v.storage {
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPushConstant, spirv.StorageClassShaderRecordBufferKHR:
		return true
	}
	return false
}

func (v *variable) isBlock() bool { return v.holdsBlocks() && v.def.Kind != Array }

func (v *variable) describe() string {
	return cmp.Or(v.name, v.def.Base().Name, fmt.Sprintf("variable %%%d", v.id))
}
