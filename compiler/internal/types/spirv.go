package types

import "slices"

// This file holds what GL_EXT_spirv_intrinsics lets a shader say in SPIR-V's own terms.

// A SpirvInstruction names an opcode, or an instruction of an extended set.
type SpirvInstruction struct {
	Set string // empty for a core instruction
	ID  int
}

// A SpirvTypeSpec is the declaration of a spirv_type.
type SpirvTypeSpec struct {
	Instruction SpirvInstruction
	Operands    []SpirvOperand
}

// A SpirvOperand is a constant or, in a spirv_type, a type.
type SpirvOperand struct {
	Value SpecExpr // a constant, string or specialization constant
	IsID  bool     // the operand is the value's id, not its literal words
	Type  *Type
}

// SpirvDecorations are the spirv_decorate* and spirv_storage_class qualifiers of a declaration.
type SpirvDecorations struct {
	Decorations  []SpirvDecoration
	StorageClass Number
}

// A SpirvDecoration is one decoration, or one execution mode, with its operands.
type SpirvDecoration struct {
	ID       int
	Operands []SpirvOperand
}

// SpirvTypeOf returns a new spirv_type.
func SpirvTypeOf(spec *SpirvTypeSpec) *Type { return &Type{Kind: SpirvType, Rows: 1, Spirv: spec} }

func (s *SpirvTypeSpec) equal(o *SpirvTypeSpec) bool {
	return s.Instruction == o.Instruction && slices.EqualFunc(s.Operands, o.Operands, func(a, b SpirvOperand) bool {
		if a.Type != nil || b.Type != nil {
			return a.Type != nil && b.Type != nil && Identical(a.Type, b.Type)
		}
		return a.Value.SameSpecConstant(b.Value)
	})
}
