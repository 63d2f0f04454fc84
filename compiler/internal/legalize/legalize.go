// Package legalize turns the SPIR-V that HLSL gives into SPIR-V that Vulkan accepts.
//
// HLSL treats textures, samplers and buffers as values that variables, structs and
// parameters may hold, and lets any expression stand where SPIR-V wants a constant
// or an input. The passes here resolve such values to what they stand for:
//
//   - meaning.go picks HLSL's remainder, minimum and maximum.
//   - inline.go and exit.go inline the functions through which they flow.
//   - split.go breaks up local aggregates, and promote.go, with dominate.go, forwards stores to loads.
//   - fold.go and arith.go fold constants and the branches on them.
//   - unroll.go and peel.go unroll a loop whose counter has to be a constant.
//   - resource.go, flatten.go and interpolate.go point each use at the global variable behind it.
//   - nonuniform.go marks the resources that a non-uniform index selects.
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

const (
	tooLong  = "the shader is too large: the limit is 1000000 instructions"
	tooLarge = "the shader grows past the limit of 1000000 instructions when the functions that handle resources are inlined; pass fewer resources to functions"
)

// Run legalizes a module from the code generator. It changes the given words, and
// returns none if there are faults.
func Run(words []uint32) ([]uint32, []Fault) {
	if faults := checkLength(words); faults != nil {
		return nil, faults
	}
	parsed, err := spirv.Parse(words)
	if err != nil {
		return nil, []Fault{{Message: "internal error: " + err.Error()}}
	}
	m := newModule(parsed)
	m.restoreMeaning()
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
	m.markNonUniform()
	if faults = append(faults, m.tidyGlobals()...); len(faults) > 0 {
		return nil, distinct(faults)
	}
	if len(m.defs) > spirv.MaxBound {
		return nil, []Fault{{Message: tooLarge}}
	}
	return m.words(), nil
}

// checkLength refuses a module that is too long before memory is spent on it, at the last load that fits.
func checkLength(words []uint32) []Fault {
	const header = 5
	var lastLoad id
	for at, n := header, 0; at < len(words); at, n = at+max(int(words[at]>>16), 1), n+1 {
		if n == maxInstructions {
			return []Fault{{lastLoad, tooLong}}
		}
		if spirv.Op(words[at]&0xffff) == spirv.OpLoad {
			lastLoad = words[at+2]
		}
	}
	return nil
}

// Unrolling gives up after so many rounds, each of which peels one iteration off the
// loops, or when it has simplified so many instructions in all.
const (
	maxUnrollRounds = 130
	unrollBudget    = 1 << 20
)

func (m *module) legalize(f *function) []Fault {
	m.loadAddressed(f)
	for round, spent := 0, 0; ; round, spent = round+1, spent+f.size() {
		m.simplify(f)
		m.reloadPhis(f)
		if round == maxUnrollRounds || spent > unrollBudget || !m.unrollOnce(f) {
			break
		}
	}
	m.resolveInterpolants(f)
	m.resolveResources(f)
	m.removeDead(f)
	return m.check(f)
}

// maxSimplifyRounds keeps the work linear. Real code takes a round for each level of its aggregates.
const maxSimplifyRounds = 100

// simplify runs the passes that feed each other until none finds more to do.
func (m *module) simplify(f *function) {
	m.analyze(f)
	for round, changed := 0, true; changed && round < maxSimplifyRounds; round++ {
		uses := m.accesses(f)
		if changed = m.referToGlobals(f, uses) || m.split(f, uses); changed {
			uses = m.accesses(f)
		}
		changed = m.promote(f, uses) || changed
		changed = m.fold(f) || changed
		cut := m.removeDead(f)
		if m.joinBlocks(f) || cut {
			m.analyze(f)
			changed = true
		}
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
