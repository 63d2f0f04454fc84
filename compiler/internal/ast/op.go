package ast

// An Op is what a node does. The language's own operators are here, and the
// built-in functions follow from FirstIntrinsic on.
type Op uint16

const (
	OpInvalid Op = iota

	OpSymbol      // Var
	OpConstant    // Values
	OpString      // Detail.Text
	OpFunctionRef // Func, passed to a built-in

	// Statements. An absent child is nil.
	OpSequence // any number of statements; HLSL also gives it the type and value of the last
	OpFunction // Func; the body, which may be nil
	OpSelect   // condition, then, else: an if statement, or ?: if it has a type
	OpSwitch   // selector, and a sequence of OpCase, OpDefault and sequences
	OpCase     // a constant
	OpDefault
	OpLoop    // condition, body, step; tests first
	OpDoWhile // condition, body, nil
	OpBreak
	OpContinue
	OpReturn // nothing, or the value
	OpDiscard
	OpDemote
	OpTerminateInvocation
	OpTerminateRay
	OpIgnoreIntersection

	// Access to a part of the first argument.
	OpIndex         // base, folded index; also a swizzle of one component
	OpIndexIndirect // base, index
	OpMember        // a struct, block or buffer reference, and the member's constant index
	OpSwizzle       // base; Swizzle
	OpMatrixSwizzle // base; Swizzle

	// One operand.
	OpNegate
	OpLogicalNot
	OpVectorLogicalNot
	OpBitwiseNot
	OpPostIncrement
	OpPostDecrement
	OpPreIncrement
	OpPreDecrement
	OpConvert // from the operand's kind to the node's, component by component
	OpCopyObject
	OpArrayLength
	OpUint64ToPointer
	OpPointerToUint64
	OpUvec2ToPointer
	OpPointerToUvec2
	OpUint64ToAccelerationStructure
	OpUvec2ToAccelerationStructure
	OpPackHandle   // a bindless sampler or image from a uvec2
	OpUnpackHandle // and back

	// Two operands. A scalar may meet a vector or matrix.
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpMod
	OpShiftRight
	OpShiftLeft
	OpAnd
	OpOr
	OpXor
	OpVectorTimesScalar // either way round
	OpVectorTimesMatrix
	OpMatrixTimesVector
	OpMatrixTimesScalar // either way round
	OpMatrixTimesMatrix
	OpEqual          // of whole objects
	OpNotEqual       // of whole objects
	OpVectorEqual    // component by component
	OpVectorNotEqual // component by component
	OpLess
	OpGreater
	OpLessEqual
	OpGreaterEqual
	OpLogicalOr
	OpLogicalXor
	OpLogicalAnd

	// Target and value.
	OpAssign
	OpAddAssign
	OpSubAssign
	OpMulAssign
	OpDivAssign
	OpModAssign
	OpShiftRightAssign
	OpShiftLeftAssign
	OpAndAssign
	OpOrAssign
	OpXorAssign
	OpVectorTimesScalarAssign
	OpVectorTimesMatrixAssign
	OpMatrixTimesScalarAssign
	OpMatrixTimesMatrixAssign

	// Any number of operands.
	OpComma
	OpCall             // Func
	OpSpirvInstruction // Func
	OpConstruct        // the node's type; scalar arguments have been converted to its kind
	OpConstructSampler // a combined sampler from a texture and a sampler state

	FirstIntrinsic
)

// ops holds each operator's name in the tree dump and in source.
var ops = [FirstIntrinsic]struct{ dump, source string }{
	OpSequence:            {dump: "Sequence"},
	OpCase:                {"case: ", "case"},
	OpDefault:             {"default: ", "default"},
	OpBreak:               {"Branch: Break", "break"},
	OpContinue:            {"Branch: Continue", "continue"},
	OpReturn:              {"Branch: Return", "return"},
	OpDiscard:             {"Branch: Kill", "discard"},
	OpDemote:              {"Demote", "demote"},
	OpTerminateInvocation: {"Branch: TerminateInvocation", "terminateInvocation"},
	OpTerminateRay:        {"Branch: TerminateRayKHR", "terminateRayEXT"},
	OpIgnoreIntersection:  {"Branch: IgnoreIntersectionKHR", "ignoreIntersectionEXT"},

	OpIndex:         {"direct index", "[]"},
	OpIndexIndirect: {"indirect index", "[]"},
	OpMember:        {"direct index for structure", "."},
	OpSwizzle:       {"vector swizzle", "."},
	OpMatrixSwizzle: {"matrix swizzle", "."},

	OpNegate:                        {"Negate value", "-"},
	OpLogicalNot:                    {"Negate conditional", "!"},
	OpVectorLogicalNot:              {"Negate conditional", "not"},
	OpBitwiseNot:                    {"Bitwise not", "~"},
	OpPostIncrement:                 {"Post-Increment", "++"},
	OpPostDecrement:                 {"Post-Decrement", "--"},
	OpPreIncrement:                  {"Pre-Increment", "++"},
	OpPreDecrement:                  {"Pre-Decrement", "--"},
	OpCopyObject:                    {dump: "copy object"},
	OpArrayLength:                   {"array length", "length"},
	OpUint64ToPointer:               {dump: "Convert uint64_t to pointer"},
	OpPointerToUint64:               {dump: "Convert pointer to uint64_t"},
	OpUvec2ToPointer:                {dump: "Convert uvec2 to pointer"},
	OpPointerToUvec2:                {dump: "Convert pointer to uvec2"},
	OpUint64ToAccelerationStructure: {dump: "Convert uint64_t to acceleration structure"},
	OpUvec2ToAccelerationStructure:  {dump: "Convert uvec2 to acceleration strucuture"}, // misspelt in the dump format too
	OpPackHandle:                    {dump: "packUint2x32"},
	OpUnpackHandle:                  {dump: "unpackUint2x32"},

	OpAdd:               {"add", "+"},
	OpSub:               {"subtract", "-"},
	OpMul:               {"component-wise multiply", "*"},
	OpDiv:               {"divide", "/"},
	OpMod:               {"mod", "%"},
	OpShiftRight:        {"right-shift", ">>"},
	OpShiftLeft:         {"left-shift", "<<"},
	OpAnd:               {"bitwise and", "&"},
	OpOr:                {"inclusive-or", "|"},
	OpXor:               {"exclusive-or", "^"},
	OpVectorTimesScalar: {"vector-scale", "*"},
	OpVectorTimesMatrix: {"vector-times-matrix", "*"},
	OpMatrixTimesVector: {"matrix-times-vector", "*"},
	OpMatrixTimesScalar: {"matrix-scale", "*"},
	OpMatrixTimesMatrix: {"matrix-multiply", "*"},
	OpEqual:             {"Compare Equal", "=="},
	OpNotEqual:          {"Compare Not Equal", "!="},
	OpVectorEqual:       {"Equal", "=="},
	OpVectorNotEqual:    {"NotEqual", "!="},
	OpLess:              {"Compare Less Than", "<"},
	OpGreater:           {"Compare Greater Than", ">"},
	OpLessEqual:         {"Compare Less Than or Equal", "<="},
	OpGreaterEqual:      {"Compare Greater Than or Equal", ">="},
	OpLogicalOr:         {"logical-or", "||"},
	OpLogicalXor:        {"logical-xor", "^^"},
	OpLogicalAnd:        {"logical-and", "&&"},

	OpAssign:                  {"move second child to first child", "="},
	OpAddAssign:               {"add second child into first child", "+="},
	OpSubAssign:               {"subtract second child into first child", "-="},
	OpMulAssign:               {"multiply second child into first child", "*="},
	OpDivAssign:               {"divide second child into first child", "/="},
	OpModAssign:               {"mod second child into first child", "%="},
	OpShiftRightAssign:        {"right shift second child into first child", ">>="},
	OpShiftLeftAssign:         {"left shift second child into first child", "<<="},
	OpAndAssign:               {"and second child into first child", "&="},
	OpOrAssign:                {"or second child into first child", "|="},
	OpXorAssign:               {"exclusive or second child into first child", "^="},
	OpVectorTimesScalarAssign: {"vector scale second child into first child", "*="},
	OpVectorTimesMatrixAssign: {"matrix mult second child into first child", "*="},
	OpMatrixTimesScalarAssign: {"matrix scale second child into first child", "*="},
	OpMatrixTimesMatrixAssign: {"matrix mult second child into first child", "*="},

	OpComma:            {"Comma", ","},
	OpSpirvInstruction: {dump: "spirv_instruction"},
	OpConstructSampler: {dump: "Construct combined texture-sampler"},
}

// String returns the operator's name in the tree dump.
func (op Op) String() string {
	if op.IsIntrinsic() {
		return intrinsicName(op)
	}
	return ops[op].dump
}

// Source returns a language operator as it is written.
func (op Op) Source() string { return ops[op].source }

func (op Op) IsIntrinsic() bool  { return op >= FirstIntrinsic }
func (op Op) IsBranch() bool     { return op >= OpBreak && op <= OpIgnoreIntersection }
func (op Op) IsAccess() bool     { return op >= OpIndex && op <= OpMatrixSwizzle }
func (op Op) IsUnary() bool      { return op >= OpNegate && op < OpAdd }
func (op Op) IsIncrement() bool  { return op >= OpPostIncrement && op <= OpPreDecrement }
func (op Op) IsBinary() bool     { return op >= OpAdd && op < OpAssign }
func (op Op) IsComparison() bool { return op >= OpEqual && op <= OpGreaterEqual }
func (op Op) IsLogical() bool    { return op >= OpLogicalOr && op <= OpLogicalAnd }
func (op Op) IsAssignment() bool { return op >= OpAssign && op < OpComma }

// IsShift reports whether op is a shift, assigning or not.
func (op Op) IsShift() bool {
	op = op.Operation()
	return op == OpShiftLeft || op == OpShiftRight
}

// Operation returns the binary operator that a compound assignment applies, and any other op as it is.
func (op Op) Operation() Op {
	switch {
	case op >= OpAddAssign && op <= OpVectorTimesMatrixAssign:
		return op - OpAddAssign + OpAdd
	case op == OpMatrixTimesScalarAssign:
		return OpMatrixTimesScalar
	case op == OpMatrixTimesMatrixAssign:
		return OpMatrixTimesMatrix
	default:
		return op
	}
}
