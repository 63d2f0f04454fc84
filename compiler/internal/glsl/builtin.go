package glsl

// This file builds the call of a built-in function once its overload is known.

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/builtin"
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// builtinState is what the checks of built-in calls remember.
type builtinState struct {
	interlockBegun, interlockEnded bool
}

// A builtinUse is a call of a built-in function, with its arguments converted.
type builtinUse struct {
	*builtin.Overload
	pos  source.Pos
	args []*ast.Node
}

func (c builtinUse) name() string { return quote(c.Func.Name) }

// builtinCall checks a call of o, and returns its node or its value.
func (p *parser) builtinCall(pos source.Pos, o *builtin.Overload, args []*ast.Node) *ast.Node {
	c := builtinUse{o, pos, args}
	p.demandConstantArguments(c)
	if o.Extensions != nil {
		p.requireWord(pos, o.Func.Name, gate{exts: o.Extensions})
	}
	p.checkBuiltinUse(c)
	n := p.b.Intrinsic(pos, o.Op, o.Func.Result, args...)
	n.Qual.Precision = o.Func.ResultQual.Precision
	if n.IsConstant() {
		p.chargeScalars(pos, functionCost*len(n.Values))
		if o.Op == ast.OpMul { // it folds as the operator does
			n.Qual.Precision = args[0].Qual.Precision
		}
		return n
	}
	n.Qual.Storage = types.Global
	if o.Op.IsIntrinsic() {
		n.Func = o.Func
	}
	if p.obeysPrecision() {
		p.inferBuiltinPrecision(n, o.Func)
	}
	return n
}

// demandConstantArguments folds the integers after the first argument, for the
// functions that may need a constant offset, component, scope, size or id there.
func (p *parser) demandConstantArguments(c builtinUse) {
	if op := c.Op; op.IsSampling() || op.IsAtomic() || op.IsImageAtomic() || op.IsBarrier() || op.IsSubgroup() || op == ast.OpInstruction {
		for i, arg := range c.args {
			if arg.Type.Kind.IsInteger() && (i > 0 || op.IsBarrier()) {
				c.args[i] = p.b.Demand(arg)
			}
		}
	}
}

// inferBuiltinPrecision gives the operation the highest precision among its
// operands and parameters. The result has that too, unless f declares one or reads a texture.
func (p *parser) inferBuiltinPrecision(n *ast.Node, f *ast.Func) {
	operation := types.NoPrecision
	for i, arg := range n.Args[:precisionOperands(n)] {
		operation = max(operation, arg.Qual.Precision, f.Params[i].Qual.Precision)
	}
	result := f.ResultQual.Precision
	switch {
	case n.Op.IsSampling(), n.Op >= ast.OpImageLoad && n.Op <= ast.OpImageStoreLod,
		n.Op == ast.OpFragmentFetch, n.Op == ast.OpFragmentMaskFetch:
		result = n.Args[0].Qual.Precision
	case n.Type.Kind == types.Bool:
		result = types.NoPrecision
	case result == types.NoPrecision:
		result = operation
	}
	n.Qual.Precision = types.NoPrecision
	p.b.PropagatePrecision(n, operation)
	n.Qual.Precision = result
	if operation != result {
		n.OpPrecision = operation
	}
}

// precisionOperands is the number of leading operands that decide an operation's precision.
func precisionOperands(n *ast.Node) int {
	switch {
	case n.Op == ast.OpBitfieldExtract, n.Op.IsInterpolation() && n.Op != ast.OpInterpolateAtVertex:
		return 1
	case n.Op == ast.OpBitfieldInsert:
		return 2
	case n.Op == ast.OpDebugPrintf, n.Op == ast.OpAbort:
		return 0
	default:
		return len(n.Args)
	}
}

// checkBuiltinUse applies the rules of a function that its signature cannot express.
func (p *parser) checkBuiltinUse(c builtinUse) {
	switch op := c.Op; {
	case op.IsSampling():
		p.checkSampling(c)
	case op.IsImageQuery():
		p.checkImageQuery(c)
	case op.IsImageAtomic():
		p.checkImageAtomic(c)
	case op.IsAtomic():
		p.checkAtomic(c)
	case op.IsBarrier():
		p.checkBarrier(c)
	case op.IsSubgroup():
		p.checkSubgroup(c)
	case op.IsInterpolation():
		p.checkInterpolant(c)
	case op == ast.OpInstruction:
		p.checkInstruction(c)
	case op.IsDerivative() && p.stage != ast.Fragment:
		p.checkDerivativeGroup(c)
	case op == ast.OpSwizzleInvocations, op == ast.OpSwizzleInvocationsMasked:
		p.checkSwizzlePattern(c, choose[uint64](op == ast.OpSwizzleInvocations, 3, 31))
	case op == ast.OpAbort:
		p.checkAbortMessage(c)
	case op == ast.OpEmitStreamVertex, op == ast.OpEndStreamPrimitive:
		p.unit.Modes.MultiStream = true
		if c.args[0] = p.b.Demand(c.args[0]); !c.args[0].Qual.IsConstant() {
			p.errorf(c.pos, "the stream of %s must be a constant expression", c.name())
		}
	case op == ast.OpMix, op == ast.OpFma, op == ast.OpFrexp, op == ast.OpLdexp:
		p.checkLaterOverload(c)
	}
}

var shader5Desktop = since(anyES, 400, ext.ARB_gpu_shader5, ext.NV_gpu_shader5)

// checkLaterOverload checks the overloads that are found in versions before their own.
func (p *parser) checkLaterOverload(c builtinUse) {
	switch kind := c.args[0].Type.Kind; {
	case c.Op == ast.OpMix:
		if !kind.IsFloat() {
			p.require(c.pos, "'mix' of integers or bools", since(310, 450, ext.EXT_shader_integer_mix))
		}
	case kind == types.Double:
		p.require(c.pos, c.name()+" of doubles", since(anyES, 400, ext.ARB_gpu_shader_fp64, ext.NV_gpu_shader5))
	default:
		p.require(c.pos, c.name(), shader5Desktop)
	}
}

// noteBuiltinConstant records the capability that naming a constant asks for.
func (p *parser) noteBuiltinConstant(name string) {
	const needed = int(spirv.CapabilityRayTracingOpacityMicromapKHR)
	if modes := &p.unit.Modes; name == "gl_RayFlagsForceOpacityMicromap2StateEXT" && !slices.Contains(modes.SpirvCapabilities, needed) {
		modes.SpirvCapabilities = append(modes.SpirvCapabilities, needed)
		modes.SpirvExtensions = append(modes.SpirvExtensions, "SPV_EXT_opacity_micromap")
	}
}

// constantArgument returns the value of an integer argument, or reports that it must be constant.
func (p *parser) constantArgument(c builtinUse, i int, what string) (int64, bool) {
	if !c.args[i].IsConstant() {
		p.errorf(c.pos, "the %s of %s must be a constant expression", what, c.name())
		return 0, false
	}
	return c.args[i].Values[0].Int(), true
}

func (p *parser) checkDerivativeGroup(c builtinUse) {
	if p.on(ext.KHR_compute_shader_derivatives) && p.unit.Modes.Derivatives == 0 {
		p.errorf(c.pos, "%s needs \"layout(derivative_group_quadsKHR) in;\" or \"layout(derivative_group_linearKHR) in;\" above", c.name())
	}
}

func (p *parser) checkSwizzlePattern(c builtinUse, limit uint64) {
	if _, ok := p.constantArgument(c, 1, "pattern"); ok && slices.ContainsFunc(c.args[1].Values, func(v ast.Value) bool { return v.Uint() > limit }) {
		p.errorf(c.pos, "the components of the pattern of %s must be at most %d", c.name(), limit)
	}
}

func (p *parser) checkAbortMessage(c builtinUse) {
	for _, arg := range c.args[min(1, len(c.args)):] {
		if !arg.Type.IsScalarOrVector() || !arg.Type.Kind.IsNumeric() {
			p.errorf(arg.Pos, "the message of %s can hold numbers and vectors of them, but not %s", c.name(), arg.Type)
		}
	}
}

func (p *parser) checkInterpolant(c builtinUse) {
	arg := c.args[0]
	if c.Op == ast.OpInterpolateAtVertex {
		if !arg.Qual.Has(types.ExplicitInterp) {
			p.errorf(c.pos, "the first argument of %s must be an input declared __explicitInterpAMD", c.name())
		} else if index, ok := p.constantArgument(c, 1, "vertex index"); ok && index > 2 {
			p.errorf(c.pos, "the vertex index of %s must be 0, 1 or 2, not %d", c.name(), index)
		}
		return
	}
	if arg.Qual.Storage == types.In {
		return
	}
	swizzles := p.atLeast(0, 440)
	for ; arg.Op.IsAccess(); arg = arg.Args[0] {
		if !swizzles && arg.Args[0].Type.IsVector() || p.es && arg.Op == ast.OpMember && !arg.Args[0].Type.ContainsKind(types.Block) {
			break
		}
	}
	if arg.Op.IsAccess() || arg.Qual.Storage != types.In {
		p.errorf(c.pos, "the first argument of %s must be an input of the shader, or an element of one", c.name())
	}
}

var subgroupTypeExtensions = [...]ext.ID{
	types.Int8: ext.EXT_shader_subgroup_extended_types_int8, types.Uint8: ext.EXT_shader_subgroup_extended_types_int8,
	types.Int16: ext.EXT_shader_subgroup_extended_types_int16, types.Uint16: ext.EXT_shader_subgroup_extended_types_int16,
	types.Int64: ext.EXT_shader_subgroup_extended_types_int64, types.Uint64: ext.EXT_shader_subgroup_extended_types_int64,
	types.Float16: ext.EXT_shader_subgroup_extended_types_float16, types.Double: ext.None,
}

func (p *parser) requireSubgroupTarget(c builtinUse) {
	if p.spirv && !p.opts.Target.AtLeastSPIRV(3) {
		p.requireSPIRV(c.pos, c.name(), 3)
	}
}

func (p *parser) checkSubgroup(c builtinUse) {
	p.requireSubgroupTarget(c)
	if len(c.args) > 0 {
		if t := c.args[0].Type; subgroupTypeExtensions[t.Kind] != ext.None && !p.admits(with(subgroupTypeExtensions[t.Kind])) {
			p.requireExtension(c.pos, c.name()+" of "+t.String(), subgroupTypeExtensions[t.Kind])
		}
	}
	switch op := c.Op; {
	case op == ast.OpSubgroupQuadAll, op == ast.OpSubgroupQuadAny:
		p.requireExtension(c.pos, c.name(), ext.EXT_shader_quad_control)
	case op == ast.OpSubgroupBroadcast, op == ast.OpSubgroupQuadBroadcast:
		if !p.opts.Target.AtLeastSPIRV(5) && !c.args[1].Qual.IsConstant() {
			p.errorf(c.pos, "the id of %s must be a constant expression, unless the target is SPIR-V 1.5 or later", c.name())
		}
	case op == ast.OpSubgroupClusteredRotate:
		if c.args[2] = p.b.Demand(c.args[2]); !c.args[2].IsSpecConstant() {
			p.constantArgument(c, 2, "cluster size")
		}
	case op >= ast.OpSubgroupClusteredAdd && op <= ast.OpSubgroupClusteredXor:
		if c.args[1].IsSpecConstant() {
			return
		}
		if size, ok := p.constantArgument(c, 1, "cluster size"); ok && (int32(size) < 1 || size&(size-1) != 0) {
			p.errorf(c.pos, "the cluster size of %s must be a power of two, not %d", c.name(), size)
		}
	}
}
