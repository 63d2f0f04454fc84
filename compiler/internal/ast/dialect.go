package ast

// A Dialect holds the rules by which languages differ after parsing, so that
// shared code never asks which language it serves. The zero value is GLSL's.
type Dialect struct {
	// SourceLanguage is the operand of OpSource, if it is not GLSL or ESSL.
	SourceLanguage uint32

	// RelaxedOffsets packs a vector at its scalar's alignment unless it would
	// straddle 16 bytes, and lets a member use the padding that ends an array or matrix.
	RelaxedOffsets bool

	// EagerLogic evaluates both sides of && and ||.
	EagerLogic bool

	// OpaqueValues lets variables and parameters hold textures and samplers,
	// which are then copied like any value.
	OpaqueValues bool

	// InterpolatedStructs applies interpolation qualifiers to the members of a
	// struct that is a stage input or output, as to those of a block.
	InterpolatedStructs bool

	// UnsignedLength leaves the length of a runtime array unsigned, whatever its node's type.
	UnsignedLength bool

	// NeedsLegalization says that the module may be invalid for Vulkan until it is legalized.
	NeedsLegalization bool
}
