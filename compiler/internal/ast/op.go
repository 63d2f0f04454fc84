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
