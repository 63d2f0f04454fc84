package hlsl

import "github.com/go-shadergen/shadergen/compiler/internal/source"

// A Version chooses the dialect. Zero is glslang's, and the others are DXC's, as -HV names them.
type Version int

const (
	HLSL2018 Version = 2018
	HLSL2021 Version = 2021
	HLSL202x Version = 2028
)

// rules are the ways in which the dialects differ. No other code asks for the version.
// docs/hlsl.md has the same table.
type rules struct {
	shortCircuit      bool // &&, || and ?: evaluate only what they need, and take scalar conditions
	maskShifts        bool // only the low bits of a shift's amount count
	orderedNotEqual   bool // a NaN is not unequal to anything
	roundConstants    bool // a folded float has the precision of its type
	demotes           bool // from SPIR-V 1.6, a discarded pixel goes on as a helper
	copiesUsedMembers bool // a method on a copy of its object gets only the members that it uses
	literals          literalRule

	ownTypes        bool // half, the min16 types and enums are types of their own, and overloads are ranked as specified
	nestedBases     bool // a base is laid out as a first member, not member by member
	uniformConsts   bool // a const global that is not static is a uniform, even with an initializer
	leakyFor        bool // the variable of a for loop lives on after it
	strict          bool // what DXC refuses and glslang takes is an error
	noTemplates     bool // nor bit-fields or operator overloading
	memberOperators bool // only a struct's members can overload operators
	noLegacy        bool // effect syntax, and initializers of uniforms, are errors

	dxcInterface bool // bindings, locations, buffer layouts and image formats are DXC's
	dxcMacros    bool // the preprocessor is C's, and __spirv__, __HLSL_VERSION and the others are defined

	warnsOf2021 bool // a side effect that HLSL 2021 would skip gets a warning

	// verbatim keeps glslang's own tree, which is often not valid for Vulkan.
	verbatim bool
}

// A literalRule gives the type of a number without a suffix.
type literalRule uint8

const (
	wordLiterals     literalRule = iota // int, or uint if it is too large; float
	flexibleLiterals                    // it is computed with 64 bits, and takes the type of what it meets
	cLiterals                           // as in C, but a float has 32 bits (hlsl-specs, proposal 17)
)

var dxcRules = rules{
	maskShifts: true, orderedNotEqual: true, roundConstants: true, demotes: true, copiesUsedMembers: true, literals: flexibleLiterals,
	ownTypes: true, nestedBases: true, uniformConsts: true, strict: true, dxcInterface: true, dxcMacros: true,
}

func rulesOf(opts *Options) rules {
	r := dxcRules
	switch opts.Version {
	case HLSL2018:
		r.leakyFor, r.noTemplates = true, true
	case HLSL2021:
		r.shortCircuit, r.memberOperators = true, true
	case HLSL202x:
		r.shortCircuit, r.literals, r.noLegacy = true, cLiterals, true
	default:
		r = rules{warnsOf2021: true, verbatim: opts.Unlegalized}
	}
	return r
}

// requireModern reports what came with HLSL 2021, under an older version.
func (p *program) requireModern(pos source.Pos, what string) {
	if p.rules.noTemplates {
		p.fatalf(pos, "%s need HLSL 2021; use -HV 2021", what)
	}
}
