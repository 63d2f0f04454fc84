package validate

// This file holds the checks of Options.Operands: the form of each instruction,
// and the types that the specification asks of the operands of the common ones.

import (
	"errors"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// isWellFormed reports whether each instruction has the operands that the grammar
// gives it, and stands where it may. The other checks rely on that.
func (c *checker) isWellFormed() bool {
	inFunction, inBlock := false, false
	var unknown []Fault
	namesNewer := false // an extension that the grammar lacks may bring any number
	_, err := spirv.Scan(c.words, func(in *spirv.Instruction) {
		if c.at = (inst{in.Op, in.Result, in.Operands}); in.Op == spirv.OpLine && len(in.Operands) == 3 {
			c.line = in.Operands[1]
		}
		if in.Op == spirv.OpExtension {
			name, _ := spirv.DecodeString(in.Operands)
			namesNewer = namesNewer || !spirv.KnownExtension(name)
		}
		if err := in.Check(); errors.Is(err, spirv.ErrUnknown) {
			unknown = append(unknown, Fault{Message: err.Error() + ", unless you name the new extension that brings it", Line: c.line, ID: in.Result})
		} else if err != nil {
			c.fail("%v", err)
		} else if inBlock && isDeclaration(in.Op) || inFunction && inBlock == (in.Op == spirv.OpLabel || in.Op == spirv.OpFunctionEnd) && !precedesBlocks(in.Op) {
			c.fail("%v cannot stand here", in.Op)
		}
		inFunction = in.Op == spirv.OpFunction || inFunction && in.Op != spirv.OpFunctionEnd
		inBlock = in.Op == spirv.OpLabel || inBlock && !endsBlock(in.Op)
	})
	if err != nil {
		c.fail("an instruction lacks operands: %v", err)
	}
	if c.isNewer = unknown != nil; c.isNewer && !namesNewer {
		c.add(unknown[0])
	}
	c.line = 0
	return len(c.faults) == 0
}

func precedesBlocks(op spirv.Op) bool {
	return op == spirv.OpFunctionParameter || op == spirv.OpLine || op == spirv.OpNoLine
}

func isDeclaration(op spirv.Op) bool {
	return op >= spirv.OpSourceContinued && op <= spirv.OpFunctionParameter && op != spirv.OpLine && op != spirv.OpExtInst ||
		op >= spirv.OpDecorate && op <= spirv.OpGroupMemberDecorate
}

func endsBlock(op spirv.Op) bool {
	switch op {
	case spirv.OpTerminateInvocation, spirv.OpTerminateRayKHR, spirv.OpIgnoreIntersectionKHR, spirv.OpEmitMeshTasksEXT, spirv.OpAbortKHR:
		return true
	}
	return op >= spirv.OpBranch && op <= spirv.OpUnreachable
}

// A signature says, for an opcode on numbers, which kinds its result and its operands have.
type signature struct {
	first, last      spirv.Op
	result, operands spirv.Op
	sameWidth        bool
}

const (
	bools    = spirv.OpTypeBool
	integers = spirv.OpTypeInt
	floats   = spirv.OpTypeFloat
)

// signatures are of the opcodes that work component by component.
var signatures = [...]signature{
	{spirv.OpConvertFToU, spirv.OpConvertFToS, integers, floats, false},
	{spirv.OpConvertSToF, spirv.OpConvertUToF, floats, integers, false},
	{spirv.OpUConvert, spirv.OpSConvert, integers, integers, false},
	{spirv.OpFConvert, spirv.OpFConvert, floats, floats, false},
	{spirv.OpSNegate, spirv.OpSNegate, integers, integers, true},
	{spirv.OpFNegate, spirv.OpFNegate, floats, floats, true},
	{spirv.OpIAdd, spirv.OpIAdd, integers, integers, true},
	{spirv.OpFAdd, spirv.OpFAdd, floats, floats, true},
	{spirv.OpISub, spirv.OpISub, integers, integers, true},
	{spirv.OpFSub, spirv.OpFSub, floats, floats, true},
	{spirv.OpIMul, spirv.OpIMul, integers, integers, true},
	{spirv.OpFMul, spirv.OpFMul, floats, floats, true},
	{spirv.OpUDiv, spirv.OpSDiv, integers, integers, true},
	{spirv.OpFDiv, spirv.OpFDiv, floats, floats, true},
	{spirv.OpUMod, spirv.OpSMod, integers, integers, true},
	{spirv.OpFRem, spirv.OpFMod, floats, floats, true},
	{spirv.OpIsNan, spirv.OpIsInf, bools, floats, false},
	{spirv.OpLogicalEqual, spirv.OpLogicalNot, bools, bools, false},
	{spirv.OpIEqual, spirv.OpSLessThanEqual, bools, integers, false},
	{spirv.OpFOrdEqual, spirv.OpFUnordGreaterThanEqual, bools, floats, false},
	{spirv.OpShiftRightLogical, spirv.OpShiftLeftLogical, integers, integers, false},
	{spirv.OpBitwiseOr, spirv.OpNot, integers, integers, true},
	{spirv.OpDPdx, spirv.OpFwidthCoarse, floats, floats, true},
}

// knowsOperands reports whether each id of in is defined, and not by an instruction that the grammar lacks.
func (c *checker) knowsOperands(in inst) bool {
	defined := true
	if in.Op != spirv.OpSwitch { // whose cases may be wide
		in.eachOperand(func(kind spirv.OperandKind, words []uint32) {
			defined = defined && (!kind.IsID() || int(words[0]) < len(c.ids) && c.ids[words[0]].at != 0)
		})
	}
	if !defined && !c.isNewer {
		c.fail("%v has a number where it needs a value", in.Op)
	}
	return defined
}

func (c *checker) checkOperandTypes(in inst) {
	if !c.operandsFit(in) {
		c.fail("these operands are not supported: %v cannot take their types", in.Op)
	}
}

func (c *checker) operandsFit(in inst) bool {
	result, first := c.typeOf(in.Result), c.typeOf(in.arg(0))
	switch in.Op {
	case spirv.OpLoad:
		return first.Op == spirv.OpTypeUntypedPointerKHR || c.pointee(in.arg(0)).Result == c.typeID(in.Result)
	case spirv.OpStore:
		if c.classOf(in.arg(0)) == spirv.StorageClassUniform {
			c.checkWritable(in.arg(0))
		}
		return first.Op == spirv.OpTypeUntypedPointerKHR || c.pointee(in.arg(0)).Result == c.typeID(in.arg(1)) && isWritable(c.classOf(in.arg(0)))
	case spirv.OpAccessChain:
		t := c.pointee(in.arg(0))
		for _, index := range in.from(1) {
			i, known := c.constant(index)
			if c.typeOf(index).Op != spirv.OpTypeInt || t.Op == spirv.OpTypeStruct && !known {
				return false
			}
			t = c.part(t, i)
		}
		return t.Result == result.arg(1) && first.arg(0) == result.arg(0)
	case spirv.OpCompositeExtract:
		return c.reach(first, in.from(1)).Result == c.typeID(in.Result)
	case spirv.OpCompositeInsert:
		return c.typeID(in.arg(1)) == c.typeID(in.Result) && c.reach(result, in.from(2)).Result == first.Result
	case spirv.OpCompositeConstruct:
		return c.partsFit(result, in.Operands)
	case spirv.OpExtInst:
		return !c.isGLSLSet(in.arg(0)) || c.fitsGLSL(spirv.GLSLstd450(in.arg(1)), result, in.from(2))
	case spirv.OpCopyObject:
		return first.Result == c.typeID(in.Result)
	case spirv.OpSelect:
		return c.scalar(first).Op == bools && c.typeID(in.arg(1)) == c.typeID(in.Result) && c.typeID(in.arg(2)) == c.typeID(in.Result)
	case spirv.OpBranchConditional:
		return first.Op == bools
	case spirv.OpConvertUToPtr: // 04710
		return first.Op == integers && first.arg(0) == 64 && result.Op == spirv.OpTypePointer
	case spirv.OpReadClockKHR:
		return c.scalar(result).Op == integers && c.scalar(result).arg(1) == 0 && c.count(result)*c.scalar(result).arg(0) == 64
	}
	i := slices.IndexFunc(signatures[:], func(s signature) bool { return s.first <= in.Op && in.Op <= s.last })
	return i < 0 || c.fitsSignature(signatures[i], result, in.Operands)
}

func (c *checker) isGLSLSet(set id) bool {
	var buffer [4]uint32
	return slices.Equal(c.def(set).Operands, spirv.AppendString(buffer[:0], spirv.ImportGLSLstd450))
}

// fitsGLSL checks those instructions of GLSL.std.450 whose operands are like their result, and the first operand of some others.
func (c *checker) fitsGLSL(n spirv.GLSLstd450, result inst, args []id) bool {
	kind, count := floats, 1
	switch {
	case n == 0 || n > spirv.GLSLstd450NClamp || len(args) == 0:
		return false
	case n == spirv.GLSLstd450SAbs, n == spirv.GLSLstd450SSign:
		kind = integers
	case n == spirv.GLSLstd450Atan2, n == spirv.GLSLstd450Pow, n == spirv.GLSLstd450Step, n == spirv.GLSLstd450Cross, n == spirv.GLSLstd450Reflect:
		count = 2
	case n >= spirv.GLSLstd450FMin && n <= spirv.GLSLstd450SClamp: // float, unsigned and signed by turns
		if count = 2 + int(n-spirv.GLSLstd450FMin)/6; (n-spirv.GLSLstd450FMin)%3 != 0 {
			kind = integers
		}
	case n == spirv.GLSLstd450FMix, n == spirv.GLSLstd450SmoothStep, n == spirv.GLSLstd450Fma, n == spirv.GLSLstd450FaceForward:
		count = 3
	case n == spirv.GLSLstd450Modf, n == spirv.GLSLstd450Frexp, n == spirv.GLSLstd450Ldexp:
		return len(args) == 2 && c.fitsSignature(signature{0, 0, floats, floats, true}, result, args[:1])
	case n > spirv.GLSLstd450InverseSqrt && n != spirv.GLSLstd450Normalize:
		return true
	}
	return len(args) == count && c.fitsSignature(signature{0, 0, kind, kind, true}, result, args)
}

func (c *checker) fitsSignature(s signature, result inst, operands []id) bool {
	return !slices.ContainsFunc(operands, func(x id) bool {
		t := c.typeOf(x)
		return c.scalar(result).Op != s.result || c.scalar(t).Op != s.operands || t.isArray() || t.Op == spirv.OpTypeMatrix ||
			c.count(t) != c.count(result) || s.sameWidth && c.scalar(t).arg(0) != c.scalar(result).arg(0)
	})
}

func isWritable(class spirv.StorageClass) bool {
	return class != spirv.StorageClassInput && class != spirv.StorageClassUniformConstant && class != spirv.StorageClassPushConstant
}

// reach returns the type that literal indices lead to, if they are in range.
func (c *checker) reach(t inst, indices []uint32) inst {
	for _, i := range indices {
		if n := c.count(t); n != 0 && i >= n {
			return inst{}
		}
		t = c.part(t, i)
	}
	return t
}

func (c *checker) partsFit(t inst, parts []id) bool {
	n := uint32(0)
	for _, x := range parts {
		switch part := c.typeOf(x); {
		case t.isVector() && part.isVector() && part.arg(0) == t.arg(0):
			n += c.count(part)
		case part.Result == c.part(t, n).Result:
			n++
		default:
			return false
		}
	}
	return c.count(t) == 0 || n == c.count(t)
}
