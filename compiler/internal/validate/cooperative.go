package validate

// This file checks cooperative matrices and vectors, by the specifications of their SPIR-V extensions.

import (
	"cmp"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// The operands of a cooperative matrix type.
const (
	matrixScope = iota + 1
	matrixRows
	matrixColumns
	matrixUse
)

func (c *checker) checkCooperativeType(t inst) {
	switch scope, known := c.constant(t.arg(matrixScope)); {
	case !known || spirv.Scope(scope) == spirv.ScopeSubgroup:
	case spirv.Scope(scope) != spirv.ScopeWorkgroup: // 12243
		if c.Vulkan || spirv.Scope(scope) > spirv.ScopeShaderCallKHR {
			c.fail("a cooperative matrix has the scope of a subgroup or of a workgroup")
		}
	case !c.hasMode(spirv.ExecutionModeLocalSize, spirv.ExecutionModeLocalSizeId):
		c.fail("a cooperative matrix with the scope of a workgroup needs a compute, task or mesh shader")
	}
}

// is reports whether x is known to have the value, and isNot whether it is known not to.
func (c *checker) is(x id, value uint32) bool {
	n, known := c.constant(x)
	return known && n == value
}

func (c *checker) isNot(x id, value uint32) bool {
	n, known := c.constant(x)
	return known && n != value
}

const (
	useA           = uint32(spirv.CooperativeMatrixUseMatrixAKHR)
	useB           = uint32(spirv.CooperativeMatrixUseMatrixBKHR)
	useAccumulator = uint32(spirv.CooperativeMatrixUseMatrixAccumulatorKHR)
)

func (c *checker) checkCooperativeConversion(in, to, from inst) {
	differs := func(i int) bool { return c.differ(to.arg(i), from.arg(i)) }
	c.enforce(
		rule{differs(matrixScope), "a conversion cannot change the scope of a cooperative matrix"},
		rule{in.Op != spirv.OpCooperativeMatrixTransposeNV && (differs(matrixRows) || differs(matrixColumns)), "a conversion cannot change the size of a cooperative matrix"},
		rule{differs(matrixUse) && in.Op == spirv.OpBitcast, "a cooperative matrix cannot change its use and only its signedness at once: convert it in two steps"},
	)
}

func (c *checker) checkCooperativeInstruction(in inst) {
	result := c.typeOf(in.Result)
	switch in.Op {
	case spirv.OpCooperativeMatrixLoadKHR, spirv.OpCooperativeMatrixLoadNV:
		c.checkMatrixMemory(in, in.from(1))
	case spirv.OpCooperativeMatrixStoreKHR, spirv.OpCooperativeMatrixStoreNV:
		c.checkMatrixMemory(in, in.from(2))
	case spirv.OpCooperativeMatrixMulAddKHR, spirv.OpCooperativeMatrixMulAddNV:
		a, b := c.typeOf(in.arg(0)), c.typeOf(in.arg(1))
		c.enforce(
			rule{c.differ(a.arg(matrixScope), result.arg(matrixScope)) || c.differ(b.arg(matrixScope), result.arg(matrixScope)), "the matrices must have one scope"},
			rule{c.differ(a.arg(matrixRows), result.arg(matrixRows)) || c.differ(b.arg(matrixColumns), result.arg(matrixColumns)) ||
				c.differ(a.arg(matrixColumns), b.arg(matrixRows)), "the matrices must be M by K, K by N and M by N"},
		)
	case spirv.OpCooperativeMatrixConvertNV:
		c.checkCooperativeConversion(in, result, c.typeOf(in.arg(0)))
	case spirv.OpCooperativeMatrixTransposeNV:
		from := c.typeOf(in.arg(0))
		c.checkCooperativeConversion(in, result, from)
		c.enforce(
			rule{c.isNot(result.arg(matrixUse), useB) || c.isNot(from.arg(matrixUse), useAccumulator), "a transposition makes a B matrix of an accumulator"},
			rule{c.differ(result.arg(matrixRows), from.arg(matrixColumns)) || c.differ(result.arg(matrixColumns), from.arg(matrixRows)),
				"a transposition swaps the numbers of rows and columns"},
		)
	case spirv.OpCooperativeVectorMatrixMulNV:
		c.checkVectorProduct(in, in.arg(5), in.arg(6))
	case spirv.OpCooperativeVectorMatrixMulAddNV:
		c.checkVectorProduct(in, in.arg(8), in.arg(9))
	case spirv.OpCompositeConstructCoopMatQCOM:
		c.checkMatrixAsArray(result, c.typeOf(in.arg(0)))
	case spirv.OpCompositeExtractCoopMatQCOM:
		c.checkMatrixAsArray(c.typeOf(in.arg(0)), result)
	}
}

func (c *checker) checkMatrixMemory(in inst, rest []uint32) {
	class, t := c.classOf(in.arg(0)), c.pointee(in.arg(0))
	if t.isVector() {
		t = c.element(t)
	}
	c.enforce(
		rule{class != spirv.StorageClassWorkgroup && class != spirv.StorageClassStorageBuffer && class != spirv.StorageClassPhysicalStorageBuffer, // 08973
			"a cooperative matrix is loaded from, and stored in, a storage buffer or a workgroup's memory"},
		rule{t.Op != 0 && t.Op != spirv.OpTypeInt && t.Op != spirv.OpTypeFloat, "the memory of a cooperative matrix must be an array of numbers or of vectors"},
	)
	if len(rest) < 2 || !c.can(spirv.CapabilityCooperativeMatrixLayoutsARM) {
		return
	}
	matrix := c.def(cmp.Or(c.typeID(in.Result), c.typeID(in.arg(1))))
	stride, known := c.constant(rest[1])
	length, _ := c.constant(matrix.arg(matrixColumns))
	if c.is(rest[0], uint32(spirv.CooperativeMatrixLayoutColumnBlockedInterleavedARM)) {
		length, _ = c.constant(matrix.arg(matrixRows))
	} else if !c.is(rest[0], uint32(spirv.CooperativeMatrixLayoutRowBlockedInterleavedARM)) {
		return
	}
	c.enforce(rule{known && (stride != 1 && stride != 2 && stride != 4 || length*c.element(matrix).arg(0)%(128*stride) != 0),
		"the stride of an interleaved layout must be 1, 2 or 4, and a row or column must fill whole blocks of 16 bytes times that"})
}

func (c *checker) checkVectorProduct(in inst, m, k id) {
	result, input := c.typeOf(in.Result), c.typeOf(in.arg(0))
	number := c.element(result)
	packed := c.is(in.arg(1), uint32(spirv.ComponentTypeSignedInt8PackedNV)) || c.is(in.arg(1), uint32(spirv.ComponentTypeUnsignedInt8PackedNV))
	_, knownInput := c.constant(in.arg(1))
	c.enforce(
		rule{number.arg(0) != 32 && (number.Op != spirv.OpTypeFloat || number.arg(0) != 16), "the product must be of 32-bit integers, or of 16- or 32-bit floats"},
		rule{c.count(result) != 0 && c.isNot(m, c.count(result)), "M must be the length of the result"},
		rule{knownInput && !packed && c.count(input) != 0 && c.isNot(k, c.count(input)), "K must be the length of the input"},
	)
}

// checkMatrixAsArray applies SPV_QCOM_cooperative_matrix_conversion, where each invocation has one row or column.
func (c *checker) checkMatrixAsArray(matrix, array inst) {
	number, use := c.element(matrix), matrix.arg(matrixUse)
	along := matrix.arg(matrixColumns)
	if c.is(use, useB) {
		along = matrix.arg(matrixRows)
	}
	width := max(number.arg(0), 1)
	isOperand, isFloat := c.is(use, useA) || c.is(use, useB), number.Op == spirv.OpTypeFloat
	length, known := c.constant(along)
	c.enforce(
		rule{c.isNot(matrix.arg(matrixScope), uint32(spirv.ScopeSubgroup)), "only a matrix with the scope of a subgroup converts to and from an array"},
		rule{isFloat && width != 16 && width != 32 || !isFloat && (isOperand && width != 8 || c.is(use, useAccumulator) && width != 32),
			"a matrix of these numbers cannot be converted to or from an array"},
		rule{isOperand && c.isNot(along, 256/width), "a row of an A matrix, or a column of a B matrix, must have 256 bits to be an array"},
		rule{known && c.count(array) != 0 && c.count(array)*c.element(array).arg(0) != length*width, "the array must have as many bits as a row or column of the matrix"},
	)
}
