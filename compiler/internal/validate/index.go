package validate

// This file reads a module once, and notes its ids, its decorations and the instructions that have rules.

import "github.com/go-shadergen/shadergen/compiler/spirv"

// A place is the definition of an id, and its decorations.
type place struct {
	op          spirv.Op
	count       uint16 // of operands
	at          int32  // of the operands; 0 if the id is not defined
	result, typ id
	notes       int32  // the last
	kinds       uint32 // a bit for each kind of decoration, which some kinds share
}

func kindBit(kind spirv.Decoration) uint32 { return 1 << (kind % 32) }

// A note is a decoration, in a list for its target.
type note struct {
	decoration
	next int32
}

// An opcodeTable holds what the grammar has said of the common opcodes. Asking each time would be slow.
type opcodeTable [512]opcodeTraits

type opcodeTraits struct {
	concerns concerns // 0 until it is known
	resultAt uint8    // which word of an instruction is its result, or 0
}

// concerns are the reasons to look at an instruction.
type concerns uint8

const (
	anyOpcode       concerns = 1 << iota
	hasRequirements          // a version, a capability or an extension
	ruledAsDeclaration
	ruledInFunction
	accessesMemory
	isExtended
	isIndexed // index does more with it than to note its result
)

func (c *checker) traitsOf(op spirv.Op) opcodeTraits {
	if int(op) < len(c.opcodes) && c.opcodes[op].concerns != 0 {
		return c.opcodes[op]
	}
	return c.learnTraits(op)
}

func (c *checker) learnTraits(op spirv.Op) opcodeTraits {
	traits := opcodeTraits{concerns: anyOpcode | concernsInFunction(op)}
	if r := op.Requirements(); r.Version != spirv.Version1_0 || r.Capabilities != nil {
		traits.concerns |= hasRequirements
	}
	if hasDeclarationRules(op) {
		traits.concerns |= ruledAsDeclaration
	}
	switch op {
	case spirv.OpDecorate, spirv.OpMemberDecorate, spirv.OpDecorateId, spirv.OpCapability, spirv.OpExtension,
		spirv.OpEntryPoint, spirv.OpExecutionMode, spirv.OpExecutionModeId, spirv.OpFunction, spirv.OpVariable:
		traits.concerns |= isIndexed
	}
	if op.HasType() {
		traits.resultAt = 2
	} else if op.HasResult() {
		traits.resultAt = 1
	}
	if int(op) < len(c.opcodes) {
		c.opcodes[op] = traits
	}
	return traits
}

func (c *checker) index() {
	words, wanted := c.words, hasRequirements|ruledAsDeclaration
	if c.Operands {
		wanted = anyOpcode
	}
	for at := firstInstruction; at < len(words); at += int(words[at] >> 16) {
		op := spirv.Op(words[at])
		traits := c.opcodes[int(op)%len(c.opcodes)] // as traitsOf, without a call
		if traits.concerns == 0 || int(op) >= len(c.opcodes) {
			traits = c.learnTraits(op)
		}
		if i := int(traits.resultAt); i != 0 {
			result := words[at+i]
			p := &c.ids[result]
			p.op, p.count, p.at, p.result = op, uint16(words[at]>>16)-uint16(i+1), int32(at+i+1), result
			p.typ = words[at+1] * uint32(i-1) // 0 if the result comes first
		}
		if traits.concerns&(wanted|isIndexed) == 0 {
			continue
		}
		switch op {
		case spirv.OpDecorate, spirv.OpMemberDecorate, spirv.OpDecorateId:
			d, target := decorationOf(inst{op, 0, words[at+1 : at+int(words[at]>>16)]}), &c.ids[words[at+1]]
			c.notes = append(c.notes, note{d, target.notes})
			target.notes, target.kinds = int32(len(c.notes)-1), target.kinds|kindBit(d.kind)
			if op == spirv.OpDecorate && !c.Operands && fitsAnywhere(d.kind) {
				continue
			}
		case spirv.OpCapability:
			c.declare(spirv.Capability(words[at+1]))
		case spirv.OpExtension:
			c.extensions = append(c.extensions, int32(at))
		case spirv.OpEntryPoint:
			c.stages |= stageOf(spirv.ExecutionModel(words[at+1]))
			c.entries = append(c.entries, int32(at))
		case spirv.OpExecutionMode, spirv.OpExecutionModeId:
			c.entries = append(c.entries, int32(at))
		case spirv.OpFunction:
			if at < c.code {
				c.code, wanted = at, wanted&anyOpcode|c.wantedInFunctions()
			}
		case spirv.OpVariable:
			if at > c.code {
				continue
			}
		}
		if traits.concerns&wanted != 0 {
			c.ruled = append(c.ruled, int32(at))
		}
	}
}
