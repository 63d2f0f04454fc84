package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// instruction translates a function that is one instruction. Its operands are
// its arguments in order, and its result goes to the out parameter if it has one.
func (g *generator) instruction(n *ast.Node) id {
	op := spirv.Op(n.Func.Instruction.ID)
	if isCooperative(n) {
		return g.cooperative(n, op)
	}
	located, storages := ast.LocationOperand(n.Func)
	operands := make([]id, 0, len(n.Args))
	var out output
	for i, arg := range n.Args {
		switch k := arg.Type.Kind; {
		case n.Func.Params[i].Qual.Storage == types.ParamOut:
			out = output{node: arg, place: g.access(arg)}
			g.pointer(&out.place)
		case k == types.RayQuery, k == types.HitObjectNV, k == types.HitObjectEXT:
			place := g.access(arg)
			operands = append(operands, g.pointer(&place))
		case i == located && op != spirv.OpTraceNV && op != spirv.OpExecuteCallableNV:
			operands = append(operands, g.variable(g.unit.GlobalAt(int(arg.Values[0].Int()), storages)).id)
		case k == types.Bool && n.Args[0].Type.Kind == types.RayQuery: // committed or candidate
			operands = append(operands, g.intConst(int(arg.Values[0].Int())))
		default:
			operands = append(operands, g.value(arg))
		}
	}
	g.declareInstruction(op, operands)
	switch {
	case out.node != nil:
		g.store(&out.place, out.node, g.op(op, g.typeID(out.node.Type), operands...))
	case op == spirv.OpDepthAttachmentReadEXT:
		return g.op(op, g.nodeType(n), operands...)
	case op.HasResult():
		return g.intrinsicResult(g.op(op, g.nodeType(n), operands...), n)
	case op == spirv.OpHitObjectReorderExecuteShaderEXT && len(operands) == 4,
		op == spirv.OpHitObjectTraceReorderExecuteEXT && len(operands) == 14,
		op == spirv.OpHitObjectTraceMotionReorderExecuteEXT && len(operands) == 15:
		last := len(operands) - 1 // the payload goes before the hint and its bits
		g.do(op, append(operands[:last-2:last-2], operands[last], operands[last-2], operands[last-1])...)
	default:
		g.do(op, operands...)
	}
	return 0
}

// declareInstruction declares what the grammar says that op needs, unless its stage or its operands' types have.
func (g *generator) declareInstruction(op spirv.Op, operands []id) {
	needs := op.Requirements()
	switch op {
	case spirv.OpReportIntersectionKHR, spirv.OpBeginInvocationInterlockEXT, spirv.OpEndInvocationInterlockEXT:
		return
	case spirv.OpImageSampleWeightedQCOM:
		g.decorateTexture(operands[2], spirv.DecorationWeightTextureQCOM, false)
	case spirv.OpImageBlockMatchSSDQCOM, spirv.OpImageBlockMatchSADQCOM, spirv.OpImageBlockMatchGatherSSDQCOM,
		spirv.OpImageBlockMatchGatherSADQCOM, spirv.OpImageBlockMatchWindowSSDQCOM, spirv.OpImageBlockMatchWindowSADQCOM:
		window := op == spirv.OpImageBlockMatchWindowSSDQCOM || op == spirv.OpImageBlockMatchWindowSADQCOM
		g.declareCapability(spirv.CapabilityTextureBlockMatchQCOM)
		g.decorateTexture(operands[0], spirv.DecorationBlockMatchTextureQCOM, window)
		g.decorateTexture(operands[2], spirv.DecorationBlockMatchTextureQCOM, window)
	}
	if len(needs.Capabilities) > 0 && !g.hasCapability(needs.Capabilities...) {
		g.declareCapability(needs.Capabilities[0])
	}
}

// declareCapability declares a capability and the extension that the grammar gives for it.
func (g *generator) declareCapability(c spirv.Capability) {
	g.capability(c)
	if needs := spirv.KindCapability.Requirements(uint32(c)); len(needs.Extensions) > 0 {
		g.extension(needs.Extensions[0])
	}
}

// decorateTexture marks the variables from which a sampled image was loaded.
func (g *generator) decorateTexture(x id, d spirv.Decoration, withSampler bool) {
	texture, sampler := x, x
	if g.opOf(x) == spirv.OpSampledImage {
		parts := g.localOperands(x)
		texture, sampler = parts[0], parts[1]
	}
	g.decorateLoaded(texture, d)
	if withSampler {
		g.decorateLoaded(sampler, spirv.DecorationBlockMatchSamplerQCOM)
	}
}

func (g *generator) decorateLoaded(x id, d spirv.Decoration) {
	if g.opOf(x) == spirv.OpLoad {
		g.decorate(g.localOperands(x)[0], d)
	}
}
