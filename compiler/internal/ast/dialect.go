package ast

// A Dialect holds the rules by which languages differ after parsing, so that
// shared code never asks which language it serves.
type Dialect struct {
	// SourceLanguage is the operand of OpSource. The files of a stage must agree in it.
	SourceLanguage uint32

	// RelaxedOffsets packs a vector at its scalar's alignment unless it would
	// straddle 16 bytes, and lets a member use the padding that ends an array or matrix.
	RelaxedOffsets bool

	// StrictBlock names a block to which RelaxedOffsets does not apply, if there is one.
	StrictBlock string

	// EagerLogic evaluates both sides of && and ||.
	EagerLogic bool

	// TruncatedRemainder gives the result of % the sign of the dividend, as in C.
	TruncatedRemainder bool

	// PreferNumbers makes min, max and clamp return the operand that is not a NaN.
	PreferNumbers bool

	// OpaqueValues lets variables and parameters hold textures and samplers,
	// which are then copied like any value.
	OpaqueValues bool

	// InterpolatedStructs applies interpolation qualifiers to the members of a
	// struct that is a stage input or output, as to those of a block.
	InterpolatedStructs bool

	// UnsignedLength leaves the length of a runtime array unsigned, whatever its node's type.
	UnsignedLength bool

	// OneFilePerStage forbids linking a file with another of its stage.
	OneFilePerStage bool

	// PlacedOutputs demands a location of each fragment output, if there are several.
	PlacedOutputs bool

	// SharedTessellatorModes lets the control stage declare the tessellator's modes,
	// so that the evaluation stage neither needs them nor has defaults.
	SharedTessellatorModes bool

	// NeedsLegalization says that the module may be invalid for Vulkan until it is legalized.
	NeedsLegalization bool
	// NeedsInlining says that a call passes an object that only inlining can, so that the passes must run.
	NeedsInlining bool
}
