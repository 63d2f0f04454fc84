package lower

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
	ShortCircuit      bool // &&, || and ?: evaluate only what they need, and take scalar conditions
	MaskShifts        bool // only the low bits of a shift's amount count
	orderedNotEqual   bool // a NaN is not unequal to anything
	roundConstants    bool // a folded float has the precision of its type
	demotes           bool // from SPIR-V 1.6, a discarded pixel goes on as a helper
	copiesUsedMembers bool // a method on a copy of its object gets only the members that it uses
	Literals          literalRule

	OwnTypes        bool // half, the min16 types and enums are types of their own, and overloads are ranked as specified
	NestedBases     bool // a base is laid out as a first member, not member by member
	UniformConsts   bool // a const global that is not static is a uniform, even with an initializer
	LeakyFor        bool // the variable of a for loop lives on after it
	looseStructs    bool // structs with the same scalars convert implicitly
	Strict          bool // what DXC refuses and glslang takes is an error
	NoTemplates     bool // nor bit-fields or operator overloading
	MemberOperators bool // only a struct's members can overload operators
	NoLegacy        bool // what HLSL 202x removes, such as effect syntax, is an error

	DXCInterface bool // bindings, locations, buffer layouts and image formats are DXC's
	DXCMacros    bool // the preprocessor is C's, and __spirv__, __HLSL_VERSION and the others are defined

	WarnsOf2021 bool // a side effect that HLSL 2021 would skip gets a warning
}

// A literalRule gives the type of a number without a suffix.
type literalRule uint8

const (
	WordLiterals     literalRule = iota // int, or uint if it is too large; float
	FlexibleLiterals                    // it is computed with 64 bits, and takes the type of what it meets
	CLiterals                           // as in C, but a float has 32 bits (hlsl-specs, proposal 17)
)

var dxcRules = rules{
	MaskShifts: true, orderedNotEqual: true, roundConstants: true, demotes: true, copiesUsedMembers: true, Literals: FlexibleLiterals,
	OwnTypes: true, NestedBases: true, UniformConsts: true, Strict: true, DXCInterface: true, DXCMacros: true,
}

func RulesOf(opts *Options) rules {
	r := dxcRules
	switch opts.Version {
	case HLSL2018:
		r.LeakyFor, r.NoTemplates, r.looseStructs = true, true, true
	case HLSL2021:
		r.ShortCircuit, r.MemberOperators = true, true
	case HLSL202x:
		r.ShortCircuit, r.Literals, r.NoLegacy = true, CLiterals, true
	default:
		r = rules{WarnsOf2021: true}
	}
	return r
}
