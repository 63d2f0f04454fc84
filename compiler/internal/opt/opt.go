// Package opt holds the passes over SPIR-V, a file for each, and in pipeline.go the
// table that puts them in order.
//
// Two pipelines optimize. The third legalizes: HLSL treats textures, samplers and
// buffers as values that variables, structs and parameters may hold, and lets any
// expression stand where SPIR-V wants a constant or an input, so its modules are
// valid for Vulkan only once such values are resolved to what they stand for.
package opt

import (
	"fmt"

	"github.com/go-shadergen/shadergen/compiler/internal/ir"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

type (
	id       = ir.ID
	inst     = ir.Inst
	block    = ir.Block
	function = ir.Function
)

// A Goal selects a pipeline.
type Goal uint8

// The goals. Speed and Size expect a valid module.
const (
	Legal Goal = iota
	Speed
	Size
	Bindable // changes nothing but arrays of arrays of resources, which get one dimension
)

// Options say what [Run] does.
type Options struct {
	Goal Goal
	// KeepBindings keeps the resources that nothing uses, as Legal always does.
	KeepBindings bool
	// KeepInterface keeps the inputs that nothing uses.
	KeepInterface bool
}

// Fault is something that cannot be made legal.
type Fault struct {
	ID      spirv.ID // of the instruction in the given module that it comes from, or 0
	Message string
}

// maxInstructions bounds what inlining and unrolling may make of a module.
const maxInstructions = 1_000_000

const (
	tooLong  = "the shader is too large: the limit is 1000000 instructions"
	tooLarge = "the shader grows past the limit of 1000000 instructions when the functions that handle resources are inlined; pass fewer resources to functions"
)

// A module is one run of a pipeline.
type module struct {
	*ir.Module
	Options
	steps  []step
	faults []Fault
	halted bool // by a fault after which the module makes no sense

	budget       int  // the instructions that unrolling and splitting may still add
	chooses      bool // between resources, in some function
	strictFloats bool // an execution mode says how floats round, or what they preserve
	conducts     *[spirv.OpCopyLogical]conduct
	memories     map[*inst]memory
	hashed       []*inst // kept for its memory
	rewriter     rewriter
	names        renaming
}

// Run puts a module from the code generator through a pipeline. It returns no words
// if there are faults, which only legalization finds.
func Run(words []uint32, options Options) ([]uint32, []Fault) {
	faults := checkInput(words)
	if faults != nil && options.Goal == Legal {
		return nil, faults
	} else if faults != nil {
		return words, nil
	}
	parsed, err := ir.Parse(words)
	if err != nil {
		return nil, []Fault{{Message: "internal error: " + err.Error()}}
	}
	defer parsed.Release()
	m := &module{Module: parsed, Options: options, steps: pipelines[options.Goal].steps, conducts: coreConducts(), memories: map[*inst]memory{}}
	if m.Opaque && m.optimizing() {
		return words, nil
	}
	m.rewriter = rewriter{module: m, emitted: m.NewList(128)}
	m.budget, m.strictFloats = m.growthBudget(), m.controlsFloats()
	for _, p := range pipelines[options.Goal].passes {
		if p.run(m); m.halted {
			break
		}
		m.passed(p.name)
	}
	switch {
	case m.faults != nil:
		return nil, distinct(m.faults)
	case m.Bound() <= spirv.MaxBound:
		return m.Words(), nil
	case m.optimizing():
		return words, nil
	}
	return nil, []Fault{{Message: tooLarge}}
}

func (m *module) optimizing() bool { return m.Goal != Legal }

// afterPass is set by tests, which verify the module there.
var afterPass func(name string, m *ir.Module)

func (m *module) passed(name string) {
	if afterPass != nil {
		afterPass(name, m.Module)
	}
}

// growthBudget returns how many instructions inlining may add, and the other passes too. It
// follows the size of the module, so time and memory do as well.
func (m *module) growthBudget() int {
	const floor, factor = 50_000, 8
	size := 0
	for _, f := range m.Functions {
		size += f.Size()
	}
	return min(floor+factor*size, (maxInstructions-size)/2)
}

// spend takes from the budget, if it has enough.
func (m *module) spend(instructions int) bool {
	if instructions > m.budget {
		return false
	}
	m.budget -= instructions
	return true
}

// checkInput refuses a module that is too long before memory is spent on it, and one
// in which ids cannot be told from literals. It blames the last load before the cause.
func checkInput(words []uint32) []Fault {
	const header = 5
	var lastLoad id
	for at, n := header, 0; at < len(words); at, n = at+max(int(words[at]>>16), 1), n+1 {
		switch op := spirv.Op(words[at]); {
		case n == maxInstructions:
			return []Fault{{lastLoad, tooLong}}
		case op == spirv.OpLoad:
			lastLoad = words[at+2]
		case !op.Known():
			return []Fault{{lastLoad, fmt.Sprintf("the SPIR-V instruction %d is not supported: it is not in the grammar", uint16(op))}}
		}
	}
	return nil
}

// distinct drops the repeats of a fault that inlining and unrolling make.
func distinct(faults []Fault) (kept []Fault) {
	seen := map[Fault]bool{}
	for _, f := range faults {
		if !seen[f] {
			seen[f] = true
			kept = append(kept, f)
		}
	}
	return kept
}
