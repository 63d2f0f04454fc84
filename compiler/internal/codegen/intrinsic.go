package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// intrinsic translates a call of a built-in function. It returns 0 for one without a result.
func (g *generator) intrinsic(n *ast.Node) id {
	switch op := n.Op; {
	case op.IsSampling():
		return g.sample(n)
	case op.IsImageQuery():
		return g.queryImage(n)
	case op.IsImageAccess():
		return g.accessImage(n)
	case op.IsAtomic(), op.IsAtomicCounter():
		return g.atomic(n)
	case op.IsBarrier():
		g.barrier(n)
		return 0
	case op.IsSubgroup():
		return g.subgroup(n)
	case op >= ast.OpAnyInvocation && op <= ast.OpMbcnt:
		return g.acrossInvocations(n)
	case op.IsInterpolation():
		return g.interpolate(n)
	case op == ast.OpAbort:
		g.abort(n)
		return 0
	case op == ast.OpInstruction:
		return g.instruction(n)
	case writesArgument(n):
		return g.withTwoResults(n)
	}
	var room [4]id
	return g.applyIntrinsic(n, g.appendValues(room[:0], n.Args))
}

// intrinsicResult decorates the result of n. Only a function of one operand takes more than a precision.
func (g *generator) intrinsicResult(x id, n *ast.Node) id {
	if len(n.Args) == 1 {
		return g.decorated(x, n)
	}
	return g.relax(x, n.Precision())
}

// applyIntrinsic translates a function of values.
func (g *generator) applyIntrinsic(n *ast.Node, args []id) id {
	if x, ok := g.irregularIntrinsic(n, args); ok {
		return x
	}
	t := g.nodeType(n)
	if row := &extendedInstructions[n.Op]; row.float != 0 || row.signed != 0 {
		g.matchShapes(n, args)
		return g.intrinsicResult(g.glsl(row.pick(n.Args[0].Type.Kind), t, args...), n)
	}
	op := coreInstructions[n.Op]
	switch {
	case (n.Op == ast.OpAny || n.Op == ast.OpAll) && g.isScalar(g.typeOf(args[0])):
		return args[0]
	case n.Op == ast.OpBitcastExtract:
		g.declareInstruction(op, args)
	case n.Op == ast.OpSparseTexelsResident:
		g.capability(spirv.CapabilitySparseResidency)
		return g.op(op, t, args...)
	case op == spirv.OpEmitStreamVertex, op == spirv.OpEndStreamPrimitive: // the grammar asks for it, even with no output
		g.capability(spirv.CapabilityGeometryStreams)
	case n.Op.IsBitcast():
		op = spirv.OpBitcast
	case n.Op >= ast.OpDPdxFine && n.Op <= ast.OpFwidthCoarse:
		g.capability(spirv.CapabilityDerivativeControl)
	case n.Op == ast.OpBitfieldExtract && n.Type.Kind.IsUnsigned():
		op = spirv.OpBitFieldUExtract
	case op == 0:
		return g.unsupported(n, "the built-in function "+n.Op.String())
	}
	if x := g.bitOperation(op, t, args); x != 0 {
		return g.intrinsicResult(x, n)
	}
	if n.Op.IsDerivative() {
		g.declareHalfFloat(n)
	}
	if !op.HasResult() {
		g.do(op, args...)
		return 0
	}
	return g.intrinsicResult(g.op(op, t, args...), n)
}

// declareHalfFloat declares the extension that lets derivatives and interpolation take 16-bit floats.
func (g *generator) declareHalfFloat(n *ast.Node) {
	if n.Type.Kind == types.Float16 {
		g.extension("SPV_AMD_gpu_shader_half_float")
	}
}

// matchShapes spreads the scalars that a function takes beside vectors.
func (g *generator) matchShapes(n *ast.Node, args []id) {
	switch last := len(args) - 1; n.Op {
	case ast.OpMin, ast.OpMax, ast.OpStep, ast.OpMix:
		args[0], args[last] = g.smearBeside(n.Precision(), args[0], args[last])
	case ast.OpClamp:
		args[0], args[1] = g.smearBeside(n.Precision(), args[0], args[1])
		args[0], args[2] = g.smearBeside(n.Precision(), args[0], args[2])
	case ast.OpSmoothStep:
		args[0], args[2] = g.smearBeside(n.Precision(), args[0], args[2])
		args[1], args[2] = g.smearBeside(n.Precision(), args[1], args[2])
	}
}

// irregularIntrinsic translates the functions of values that no table describes.
func (g *generator) irregularIntrinsic(n *ast.Node, args []id) (id, bool) {
	switch n.Op {
	case ast.OpAtan:
		if len(args) == 2 {
			return g.intrinsicResult(g.glsl(spirv.GLSLstd450Atan2, g.nodeType(n), args...), n), true
		}
	case ast.OpMix:
		if g.kindOf(g.typeOf(args[2])) == types.Bool {
			g.matchShapes(n, args)
			return g.intrinsicResult(g.op(spirv.OpSelect, g.nodeType(n), args[2], args[1], args[0]), n), true
		}
	case ast.OpDot, ast.OpDotAccSat, ast.OpDotPacked, ast.OpDotPackedAccSat:
		return g.dot(n, args), true
	case ast.OpMin3, ast.OpMax3, ast.OpMid3:
		return g.intrinsicResult(g.ext(spirv.ImportAMDTrinaryMinMax, uint32(trinaryInstruction(n)), g.nodeType(n), args...), n), true
	case ast.OpCubeFaceIndex, ast.OpCubeFaceCoord, ast.OpTime:
		instruction := uint32(spirv.AMDGCNShaderCubeFaceIndexAMD) + uint32(n.Op-ast.OpCubeFaceIndex)
		return g.intrinsicResult(g.ext(spirv.ImportAMDGCNShader, instruction, g.nodeType(n), args...), n), true
	case ast.OpReadClockSubgroup, ast.OpReadClockDevice:
		g.feature(spirv.CapabilityShaderClockKHR, "SPV_KHR_shader_clock")
		scope := choose(n.Op == ast.OpReadClockDevice, spirv.ScopeDevice, spirv.ScopeSubgroup)
		return g.op(spirv.OpReadClockKHR, g.nodeType(n), g.uintConst(uint32(scope))), true
	case ast.OpIsHelperInvocation:
		g.feature(spirv.CapabilityDemoteToHelperInvocation, "SPV_EXT_demote_to_helper_invocation")
		return g.op(spirv.OpIsHelperInvocationEXT, g.nodeType(n)), true
	case ast.OpFragmentMaskFetch, ast.OpFragmentFetch:
		return g.fetchFragment(n, args), true
	case ast.OpEmitMeshTasks:
		g.emitMeshTasks(args)
		return 0, true
	case ast.OpDebugPrintf:
		g.extension("SPV_KHR_non_semantic_info")
		g.ext(spirv.ImportDebugPrintf, uint32(spirv.DebugPrintfDebugPrintf), g.nodeType(n), args...)
		return 0, true
	}
	return 0, false
}

// trinaryInstruction relies on the set's order: min, max and mid, each for floats, unsigned and signed.
func trinaryInstruction(n *ast.Node) spirv.AMDTrinaryMinMax {
	instruction := spirv.AMDTrinaryMinMaxFMin3AMD + 3*spirv.AMDTrinaryMinMax(n.Op-ast.OpMin3)
	if k := n.Type.Kind; k.IsInteger() {
		instruction += choose[spirv.AMDTrinaryMinMax](k.IsSigned(), 2, 1)
	}
	return instruction
}

func (g *generator) emitMeshTasks(args []id) {
	for _, v := range g.unit.Globals {
		if v.Qual.Storage == types.TaskPayload {
			args = append(args, g.variable(v).id)
			break
		}
	}
	g.terminate(spirv.OpEmitMeshTasksEXT, args...)
}

func (g *generator) dot(n *ast.Node, args []id) id {
	t, k := g.nodeType(n), n.Args[0].Type.Kind
	switch {
	case n.Op == ast.OpDot && g.isScalar(g.typeOf(args[0])):
		return g.binary(ast.OpMul, n, args[0], args[1])
	case k == types.BFloat16:
		g.feature(spirv.CapabilityBFloat16DotProductKHR, "SPV_KHR_bfloat16")
	case !k.IsFloat() && !g.hasExtension("GL_EXT_integer_dot_product"):
		products := g.relax(g.op(spirv.OpIMul, g.typeOf(args[0]), args...), n.Precision())
		sum := g.relax(g.part(products, 0), n.Precision())
		for i := 1; i < g.count(g.typeOf(products)); i++ {
			sum = g.relax(g.op(spirv.OpIAdd, t, sum, g.part(products, i)), n.Precision())
		}
		return sum
	case !k.IsFloat():
		return g.integerDot(n, args)
	}
	return g.decorated(g.op(spirv.OpDot, t, args...), n)
}

func (g *generator) integerDot(n *ast.Node, args []id) id {
	left, right := n.Args[0].Type, n.Args[1].Type
	g.feature(spirv.CapabilityDotProduct, "SPV_KHR_integer_dot_product")
	switch {
	case n.Op == ast.OpDotPacked || n.Op == ast.OpDotPackedAccSat:
		g.capability(spirv.CapabilityDotProductInput4x8BitPacked)
		args = append(args, uint32(spirv.PackedVectorFormatPackedVectorFormat4x8Bit))
	case left.Kind.Bits() == 8 && left.Rows == 4:
		g.capability(spirv.CapabilityDotProductInput4x8Bit)
	default:
		g.capability(spirv.CapabilityDotProductInputAll)
	}
	op := choose(left.Kind.IsSigned(), spirv.OpSDot, spirv.OpUDot)
	if left.Kind != right.Kind {
		op = spirv.OpSUDot
		if right.Kind.IsSigned() {
			args[0], args[1] = args[1], args[0]
		}
	}
	if n.Op == ast.OpDotAccSat || n.Op == ast.OpDotPackedAccSat {
		op += spirv.OpSDotAccSat - spirv.OpSDot
	}
	return g.op(op, g.nodeType(n), args...)
}

// interpolate evaluates an input at another place. A swizzle of the input applies to the result.
func (g *generator) interpolate(n *ast.Node) id {
	input := n.Args[0]
	var swizzles []*ast.Node
	for ; input.Op == ast.OpSwizzle; input = input.Args[0] {
		swizzles = append(swizzles, input)
	}
	t := g.nodeType(n)
	if swizzles != nil {
		t = g.nodeType(input)
	}
	var args []id
	if place := g.access(input); g.unit.Dialect.NeedsLegalization { // which finds the input that the value came from
		args = append(args, g.load(&place, input))
	} else {
		args = append(args, g.pointer(&place))
	}
	args = g.appendValues(args, n.Args[1:])
	g.declareHalfFloat(n)
	var x id
	if n.Op == ast.OpInterpolateAtVertex {
		x = g.ext(spirv.ImportAMDExplicitVertexParameter, uint32(spirv.AMDExplicitVertexParameterInterpolateAtVertexAMD), t, args...)
	} else {
		g.capability(spirv.CapabilityInterpolationFunction)
		x = g.glsl(spirv.GLSLstd450InterpolateAtCentroid+spirv.GLSLstd450(n.Op-ast.OpInterpolateAtCentroid), t, args...)
	}
	g.relax(x, n.Precision())
	for _, s := range slices.Backward(swizzles) {
		x = g.relax(g.swizzle(g.nodeType(s), x, s.Swizzle.Components()), n.Precision())
	}
	return x
}
