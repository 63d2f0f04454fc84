package ast

// This file describes each of the language's own operators, in one table.

// A trait is a property that several operators share.
type trait uint16

const (
	branch       trait = 1 << iota // leaves the flow of statements
	access                         // selects a part of its first operand
	unary                          // computes from one operand
	binary                         // computes from two
	assignment                     // writes its second operand to its first
	increment                      // writes its only operand
	elementary                     // + - * /, component by component
	comparison                     // gives a bool for two operands of any kind
	ordering                       // < > <= >=
	logical                        // takes two bools
	shift                          // its operands may differ in kind
	integral                       // GLSL gives it to integers alone
	contractible                   // a driver may fuse or reorder it, unless it is precise
	designates                     // its result may be a place in memory
	trivial                        // cannot fault, and costs less than a branch
)

var operators = [FirstIntrinsic]struct {
	dump, source string // its name in the tree dump and in source
	traits       trait
	applies      Op // the binary operator of a compound assignment
}{
	OpSymbol:              {traits: designates},
	OpSequence:            {dump: "Sequence", traits: designates},
	OpSelect:              {traits: designates},
	OpCase:                {dump: "case: ", source: "case"},
	OpDefault:             {dump: "default: ", source: "default"},
	OpBreak:               {dump: "Branch: Break", source: "break", traits: branch},
	OpContinue:            {dump: "Branch: Continue", source: "continue", traits: branch},
	OpReturn:              {dump: "Branch: Return", source: "return", traits: branch},
	OpDiscard:             {dump: "Branch: Kill", source: "discard", traits: branch},
	OpDemote:              {dump: "Demote", source: "demote", traits: branch},
	OpTerminateInvocation: {dump: "Branch: TerminateInvocation", source: "terminateInvocation", traits: branch},
	OpTerminateRay:        {dump: "Branch: TerminateRayKHR", source: "terminateRayEXT", traits: branch},
	OpIgnoreIntersection:  {dump: "Branch: IgnoreIntersectionKHR", source: "ignoreIntersectionEXT", traits: branch},

	OpIndex:         {dump: "direct index", source: "[]", traits: access | designates | trivial},
	OpIndexIndirect: {dump: "indirect index", source: "[]", traits: access | designates},
	OpMember:        {dump: "direct index for structure", source: ".", traits: access | designates | trivial},
	OpSwizzle:       {dump: "vector swizzle", source: ".", traits: access | designates},
	OpMatrixSwizzle: {dump: "matrix swizzle", source: ".", traits: access},

	OpNegate:                        {dump: "Negate value", source: "-", traits: unary | contractible},
	OpLogicalNot:                    {dump: "Negate conditional", source: "!", traits: unary | trivial},
	OpVectorLogicalNot:              {dump: "Negate conditional", source: "not", traits: unary},
	OpBitwiseNot:                    {dump: "Bitwise not", source: "~", traits: unary | integral},
	OpPostIncrement:                 {dump: "Post-Increment", source: "++", traits: unary | increment | contractible},
	OpPostDecrement:                 {dump: "Post-Decrement", source: "--", traits: unary | increment | contractible},
	OpPreIncrement:                  {dump: "Pre-Increment", source: "++", traits: unary | increment | contractible},
	OpPreDecrement:                  {dump: "Pre-Decrement", source: "--", traits: unary | increment | contractible},
	OpConvert:                       {traits: unary | trivial},
	OpCopyObject:                    {dump: "copy object", traits: unary},
	OpArrayLength:                   {dump: "array length", source: "length", traits: unary},
	OpUint64ToPointer:               {dump: "Convert uint64_t to pointer", traits: unary},
	OpPointerToUint64:               {dump: "Convert pointer to uint64_t", traits: unary},
	OpUvec2ToPointer:                {dump: "Convert uvec2 to pointer", traits: unary},
	OpPointerToUvec2:                {dump: "Convert pointer to uvec2", traits: unary},
	OpUint64ToAccelerationStructure: {dump: "Convert uint64_t to acceleration structure", traits: unary},
	OpUvec2ToAccelerationStructure:  {dump: "Convert uvec2 to acceleration strucuture", traits: unary}, // misspelt in the dump format too
	OpPackHandle:                    {dump: "packUint2x32", traits: unary},
	OpUnpackHandle:                  {dump: "unpackUint2x32", traits: unary},

	OpAdd:               {dump: "add", source: "+", traits: binary | elementary | contractible},
	OpSub:               {dump: "subtract", source: "-", traits: binary | elementary | contractible},
	OpMul:               {dump: "component-wise multiply", source: "*", traits: binary | elementary | contractible},
	OpDiv:               {dump: "divide", source: "/", traits: binary | elementary | contractible},
	OpMod:               {dump: "mod", source: "%", traits: binary | integral | contractible},
	OpShiftRight:        {dump: "right-shift", source: ">>", traits: binary | shift | integral},
	OpShiftLeft:         {dump: "left-shift", source: "<<", traits: binary | shift | integral},
	OpAnd:               {dump: "bitwise and", source: "&", traits: binary | integral},
	OpOr:                {dump: "inclusive-or", source: "|", traits: binary | integral},
	OpXor:               {dump: "exclusive-or", source: "^", traits: binary | integral},
	OpVectorTimesScalar: {dump: "vector-scale", source: "*", traits: binary | contractible},
	OpVectorTimesMatrix: {dump: "vector-times-matrix", source: "*", traits: binary | contractible},
	OpMatrixTimesVector: {dump: "matrix-times-vector", source: "*", traits: binary | contractible},
	OpMatrixTimesScalar: {dump: "matrix-scale", source: "*", traits: binary | contractible},
	OpMatrixTimesMatrix: {dump: "matrix-multiply", source: "*", traits: binary | contractible},
	OpEqual:             {dump: "Compare Equal", source: "==", traits: binary | comparison | trivial},
	OpNotEqual:          {dump: "Compare Not Equal", source: "!=", traits: binary | comparison | trivial},
	OpVectorEqual:       {dump: "Equal", source: "==", traits: binary | comparison},
	OpVectorNotEqual:    {dump: "NotEqual", source: "!=", traits: binary | comparison},
	OpLess:              {dump: "Compare Less Than", source: "<", traits: binary | comparison | ordering | trivial},
	OpGreater:           {dump: "Compare Greater Than", source: ">", traits: binary | comparison | ordering | trivial},
	OpLessEqual:         {dump: "Compare Less Than or Equal", source: "<=", traits: binary | comparison | ordering | trivial},
	OpGreaterEqual:      {dump: "Compare Greater Than or Equal", source: ">=", traits: binary | comparison | ordering | trivial},
	OpLogicalOr:         {dump: "logical-or", source: "||", traits: binary | logical},
	OpLogicalXor:        {dump: "logical-xor", source: "^^", traits: binary | logical | trivial},
	OpLogicalAnd:        {dump: "logical-and", source: "&&", traits: binary | logical},

	OpAssign:                  {dump: "move second child to first child", source: "=", traits: assignment},
	OpAddAssign:               {dump: "add second child into first child", source: "+=", traits: assignment, applies: OpAdd},
	OpSubAssign:               {dump: "subtract second child into first child", source: "-=", traits: assignment, applies: OpSub},
	OpMulAssign:               {dump: "multiply second child into first child", source: "*=", traits: assignment, applies: OpMul},
	OpDivAssign:               {dump: "divide second child into first child", source: "/=", traits: assignment, applies: OpDiv},
	OpModAssign:               {dump: "mod second child into first child", source: "%=", traits: assignment, applies: OpMod},
	OpShiftRightAssign:        {dump: "right shift second child into first child", source: ">>=", traits: assignment, applies: OpShiftRight},
	OpShiftLeftAssign:         {dump: "left shift second child into first child", source: "<<=", traits: assignment, applies: OpShiftLeft},
	OpAndAssign:               {dump: "and second child into first child", source: "&=", traits: assignment, applies: OpAnd},
	OpOrAssign:                {dump: "or second child into first child", source: "|=", traits: assignment, applies: OpOr},
	OpXorAssign:               {dump: "exclusive or second child into first child", source: "^=", traits: assignment, applies: OpXor},
	OpVectorTimesScalarAssign: {dump: "vector scale second child into first child", source: "*=", traits: assignment, applies: OpVectorTimesScalar},
	OpVectorTimesMatrixAssign: {dump: "matrix mult second child into first child", source: "*=", traits: assignment, applies: OpVectorTimesMatrix},
	OpMatrixTimesScalarAssign: {dump: "matrix scale second child into first child", source: "*=", traits: assignment, applies: OpMatrixTimesScalar},
	OpMatrixTimesMatrixAssign: {dump: "matrix mult second child into first child", source: "*=", traits: assignment, applies: OpMatrixTimesMatrix},

	OpComma:            {dump: "Comma", source: ",", traits: designates},
	OpSpirvInstruction: {dump: "spirv_instruction"},
	OpConstructSampler: {dump: "Construct combined texture-sampler"},
}

// traitsOf holds the traits of the table densely, since every pass asks for them at every node.
// It has room for any op, so that a look-up needs no check.
var traitsOf [opRoom]trait

const (
	opRoom = 512
	_      = uint(opRoom - OpCount)
)

func init() {
	const ofOperation = shift | integral | contractible // which a compound assignment shares
	for op := range operators {
		row := &operators[op]
		traitsOf[op] = row.traits | operators[row.applies].traits&ofOperation
	}
	traitsOf[OpDot], traitsOf[OpAny], traitsOf[OpAll] = contractible, trivial, trivial
}

func (op Op) has(t trait) bool { return traitsOf[op%opRoom]&t != 0 }

func (op Op) IsIntrinsic() bool  { return op >= FirstIntrinsic }
func (op Op) IsBranch() bool     { return op.has(branch) }
func (op Op) IsAccess() bool     { return op.has(access) }
func (op Op) IsUnary() bool      { return op.has(unary) }
func (op Op) IsBinary() bool     { return op.has(binary) }
func (op Op) IsAssignment() bool { return op.has(assignment) }
func (op Op) IsIncrement() bool  { return op.has(increment) }
func (op Op) IsElementary() bool { return op.has(elementary) }
func (op Op) IsComparison() bool { return op.has(comparison) }
func (op Op) IsOrdering() bool   { return op.has(ordering) }
func (op Op) IsLogical() bool    { return op.has(logical) }
func (op Op) Designates() bool   { return op.has(designates) }

// Writes reports whether op changes its first operand.
func (op Op) Writes() bool { return op.has(assignment | increment) }

// These hold for a compound assignment if they hold for its operation.

func (op Op) IsShift() bool        { return op.has(shift) }
func (op Op) IsIntegral() bool     { return op.has(integral) }
func (op Op) IsContractible() bool { return op.has(contractible) }

// IsTrivial reports whether op cannot fault, and costs less than a branch around it.
func (op Op) IsTrivial() bool { return op.has(trivial) }

// Operation returns the binary operator that a compound assignment applies, and any other op as it is.
func (op Op) Operation() Op {
	if op < FirstIntrinsic && operators[op].applies != OpInvalid {
		return operators[op].applies
	}
	return op
}

// Assigning returns the compound assignment that applies op, or OpInvalid if there is none.
func (op Op) Assigning() Op {
	for compound := OpAddAssign; compound.IsAssignment(); compound++ {
		if operators[compound].applies == op {
			return compound
		}
	}
	return OpInvalid
}

// String returns the operator's name in the tree dump.
func (op Op) String() string {
	if op.IsIntrinsic() {
		return intrinsicName(op)
	}
	return operators[op].dump
}

// Source returns a language operator as it is written.
func (op Op) Source() string { return operators[op].source }
