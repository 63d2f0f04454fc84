package link

// This file merges finished modules, each with its own entry points, into one.

import (
	"encoding/binary"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// The sections of a module, in the order of SPIR-V's "Logical Layout of a Module".
const (
	capabilities = iota
	extensions
	imports
	memoryModel
	entryPoints
	executionModes
	sources
	names
	processes
	annotations
	declarations
	functions
	sectionCount
)

func sectionOf(op spirv.Op) int {
	switch op {
	case spirv.OpCapability:
		return capabilities
	case spirv.OpExtension:
		return extensions
	case spirv.OpExtInstImport:
		return imports
	case spirv.OpMemoryModel:
		return memoryModel
	case spirv.OpEntryPoint:
		return entryPoints
	case spirv.OpExecutionMode, spirv.OpExecutionModeId:
		return executionModes
	case spirv.OpString, spirv.OpSource, spirv.OpSourceContinued, spirv.OpSourceExtension:
		return sources
	case spirv.OpName, spirv.OpMemberName:
		return names
	case spirv.OpModuleProcessed:
		return processes
	case spirv.OpDecorate, spirv.OpMemberDecorate, spirv.OpDecorateId, spirv.OpDecorateString, spirv.OpMemberDecorateString:
		return annotations
	}
	return declarations
}

type merger struct {
	sections [sectionCount][]spirv.Instruction
	bound    spirv.ID
	shared   map[string]spirv.ID // by form: what the modules have in common
}

// Modules merges modules of one version. They share their types, constants and resources.
func Modules(modules [][]uint32) ([]uint32, error) {
	m := merger{bound: 1, shared: map[string]spirv.ID{}}
	var merged spirv.Module
	for _, words := range modules {
		module, err := spirv.Parse(slices.Clone(words))
		if err != nil {
			return nil, err
		}
		merged.Version, merged.Generator = module.Version, module.Generator
		m.add(module)
	}
	merged.Bound, merged.Instructions = m.bound, slices.Concat(m.sections[:]...)
	return merged.Words(), nil
}

// A part is one module on its way into the whole.
type part struct {
	*merger
	ids   []spirv.ID // in the whole, or 0
	known []bool     // an earlier module has declared it
	wide  []bool     // it is, or has, a 64-bit integer type
	notes map[spirv.ID][]byte
	seen  map[string]int
}

func (m *merger) add(module *spirv.Module) {
	p := part{
		merger: m, ids: make([]spirv.ID, module.Bound), known: make([]bool, module.Bound), wide: make([]bool, module.Bound),
		notes: map[spirv.ID][]byte{}, seen: map[string]int{},
	}
	var later []spirv.Instruction // what names ids before they are declared
	inFunctions := false
	for _, in := range module.Instructions {
		inFunctions = inFunctions || in.Op == spirv.OpFunction
		p.wide[in.Result] = in.Op == spirv.OpTypeInt && in.Operands[0] == 64 || in.Type != 0 && p.wide[in.Type]
		switch section := sectionOf(in.Op); {
		case inFunctions:
			p.keep(functions, in)
		case section == names || section == annotations:
			p.notes[in.Operands[0]] = appendForm(p.notes[in.Operands[0]], in.Op, in.Operands[1:])
			later = append(later, in)
		case section == entryPoints || section == executionModes:
			later = append(later, in)
		case section == memoryModel && m.sections[section] != nil:
			addressing := &m.sections[section][0].Operands[0]
			*addressing = max(*addressing, in.Operands[0])
		default:
			p.declare(section, in)
		}
	}
	for _, in := range later {
		if section := sectionOf(in.Op); section < names || !p.known[in.Operands[0]] {
			p.keep(section, in)
		}
	}
}

func appendForm(form []byte, op spirv.Op, words []uint32) []byte {
	form = binary.AppendUvarint(binary.AppendUvarint(form, uint64(op)), uint64(len(words)))
	for _, word := range words {
		form = binary.AppendUvarint(form, uint64(word))
	}
	return form
}

func (p *part) id(old spirv.ID) spirv.ID {
	if old != 0 && p.ids[old] == 0 {
		p.ids[old] = p.bound
		p.bound++
	}
	return p.ids[old]
}

// renumber changes all ids but the result.
func (p *part) renumber(in *spirv.Instruction) {
	in.Type = p.id(in.Type)
	in.EachOperand(in.Op == spirv.OpSwitch && p.wide[in.Operands[0]], func(kind spirv.OperandKind, words []uint32) {
		if kind.IsID() {
			words[0] = p.id(words[0])
		}
	})
}

func (p *part) keep(section int, in spirv.Instruction) {
	p.renumber(&in)
	in.Result = p.id(in.Result)
	p.sections[section] = append(p.sections[section], in)
}

// declare keeps an instruction unless an earlier module has its like. What one module declares twice stays two.
func (p *part) declare(section int, in spirv.Instruction) {
	if in.Op == spirv.OpVariable && !isResource(spirv.StorageClass(in.Operands[0])) || in.Result != 0 && p.ids[in.Result] != 0 {
		p.keep(section, in)
		return
	}
	p.renumber(&in)
	form := appendForm(binary.AppendUvarint(slices.Clip(p.notes[in.Result]), uint64(in.Type)), in.Op, in.Operands)
	p.seen[string(form)]++
	key := string(binary.AppendUvarint(form, uint64(p.seen[string(form)])))
	if earlier, found := p.shared[key]; found {
		p.ids[in.Result], p.known[in.Result] = earlier, true
		return
	}
	in.Result = p.id(in.Result)
	p.shared[key], p.sections[section] = in.Result, append(p.sections[section], in)
}

func isResource(class spirv.StorageClass) bool {
	return class == spirv.StorageClassUniformConstant || class == spirv.StorageClassUniform ||
		class == spirv.StorageClassStorageBuffer || class == spirv.StorageClassPushConstant
}
