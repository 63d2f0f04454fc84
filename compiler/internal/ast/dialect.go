package ast

// A Dialect holds the rules by which languages differ after parsing, so that
// shared code never asks which language it serves. The zero value is GLSL's.
type Dialect struct {
	// SourceLanguage is the operand of OpSource, if it is not GLSL or ESSL.
	SourceLanguage uint32

	// RelaxedOffsets packs a vector at its scalar's alignment unless it would
	// straddle 16 bytes.
	RelaxedOffsets bool

	// EagerLogic evaluates both sides of && and ||.
	EagerLogic bool

	// NeedsLegalization says that the module may be invalid for Vulkan until it is legalized.
	NeedsLegalization bool
}
