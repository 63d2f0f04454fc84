// Package legalize turns the SPIR-V that HLSL gives into SPIR-V that Vulkan accepts.
//
// HLSL treats textures, samplers and buffers as values that variables, structs and
// parameters may hold, and lets any expression stand where SPIR-V wants a constant
// or an input. The passes here resolve such values to what they stand for:
//
//   - inline.go and exit.go inline the functions through which they flow.
//   - split.go breaks up local aggregates, and promote.go forwards stores to loads.
//   - fold.go and arith.go fold constants and the branches on them.
//   - unroll.go and peel.go unroll a loop whose counter has to be a constant.
//   - resource.go, flatten.go and interpolate.go point each use at the global variable behind it.
//   - dead.go and global.go remove what is left unused, except for resources.
//
// check.go reports what remains illegal. This is not an optimizer: other functions
// stay as they are called, and other loops stay loops.
package legalize

import (
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Fault is something that cannot be made legal.
type Fault struct {
	ID      spirv.ID // of the instruction in the given module that it comes from, or 0
	Message string
}

// maxInstructions bounds what inlining and unrolling may make of a module.
const maxInstructions = 1_000_000

const tooLarge = "the shader grows past the limit of 1000000 instructions when the functions that handle resources are inlined; pass fewer resources to functions"

// Run legalizes a module from the code generator. It returns no words if there are faults.
func Run(words []uint32) ([]uint32, []Fault) {
	parsed, err := spirv.Parse(words)
	if err != nil {
		return nil, []Fault{{Message: "internal error: " + err.Error()}}
	}
	m := newModule(parsed)
	faults := m.inline()
	if faults != nil {
		return nil, faults
	}
	m.localizePrivates()
	for _, f := range m.functions {
		faults = append(faults, m.legalize(f)...)
	}
	m.dropUncalled()
	m.flattenResourceArrays()
	if faults = append(faults, m.tidyGlobals()...); len(faults) > 0 {
		return nil, distinct(faults)
	}
	if len(m.defs) > spirv.MaxBound {
		return nil, []Fault{{Message: tooLarge}}
	}
	return m.words(), nil
}

// Unrolling gives up after so many rounds, each of which peels one iteration off the
// loops, or when it has simplified so many instructions in all.
const (
	maxUnrollRounds = 130
	unrollBudget    = 1 << 20
)

func (m *module) legalize(f *function) []Fault {
	m.loadInterpolants(f)
	for round, spent := 0, 0; ; round, spent = round+1, spent+f.size() {
		m.simplify(f)
		if round == maxUnrollRounds || spent > unrollBudget || !m.unrollOnce(f) {
			break
		}
	}
	m.resolveInterpolants(f)
	m.resolveResources(f)
	m.removeDead(f)
	return m.check(f)
}

// simplify runs the passes that feed each other until none finds more to do.
func (m *module) simplify(f *function) {
	for changed := true; changed; {
		m.analyze(f)
		changed = m.referToGlobals(f) || m.split(f)
		changed = m.promote(f) || changed
		changed = m.fold(f) || changed
		m.analyze(f)
		m.removeDead(f)
		changed = m.foldEmptySelections(f) || m.joinBlocks(f) || changed
	}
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
