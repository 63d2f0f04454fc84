package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// A lookup holds the operands of a texture access. Those that it lacks are 0.
type lookup struct {
	features ast.Sampling
	sampler  types.SamplerType

	image, at, reference, component  id
	bias, lod, dx, dy, offset, clamp id
	sample, granularity, coarse      id
	out                              output
}

// readLookup evaluates the arguments of a texture access, which come in one order for all functions.
func (g *generator) readLookup(n *ast.Node) lookup {
	l := lookup{features: n.Op.Sampling(), sampler: n.Args[0].Type.Sampler}
	s := l.sampler
	written := len(n.Args)
	if l.features.Has(ast.SampleSparse | ast.SampleFootprint) {
		written = texelOutput(n)
	}
	args := make([]id, len(n.Args))
	g.fillArguments(args, n.Args[:written])
	if written < len(n.Args) {
		l.out = g.output(n.Args[written])
		args = args[:len(args)-1]
		g.fillArguments(args[written:], n.Args[written+1:])
	}
	take := func(present bool) (x id) {
		if present && len(args) > 0 {
			x, args = args[0], args[1:]
		}
		return x
	}
	fetches, gathers := l.features.Has(ast.SampleFetch), l.features.Has(ast.SampleGather)
	l.image, l.at = take(true), take(true)
	l.reference = take(s.Shadow && (gathers || s.Dim == types.DimCube && s.Arrayed || n.Args[1].Type.Kind == types.Float16))
	l.lod = take(l.features.Has(ast.SampleLod) || fetches && !s.MS && s.Dim != types.DimRect && s.Dim != types.DimBuffer)
	l.sample = take(s.MS)
	l.dx, l.dy = take(l.features.Has(ast.SampleGrad)), take(l.features.Has(ast.SampleGrad))
	l.offset = take(l.features.Has(ast.SampleOffset | ast.SampleOffsets))
	l.clamp = take(l.features.Has(ast.SampleClamp))
	l.granularity, l.coarse = take(l.features.Has(ast.SampleFootprint)), take(l.features.Has(ast.SampleFootprint))
	l.component = take(gathers && !s.Shadow)
	l.bias = take(!fetches && !l.features.Has(ast.SampleLod|ast.SampleGrad))
	if s.Shadow && s.Dim == types.DimCube && s.Arrayed && l.bias != 0 && g.isZero(l.bias) {
		l.bias = 0 // glslang drops any bias here, which is right only for this one
	}
	return l
}

func (g *generator) isZero(x id) bool { return g.opOf(x) == spirv.OpConstant && g.constWord(x) == 0 }

// texelOutput returns the index of the out argument of a sparse or footprint function.
func texelOutput(n *ast.Node) int {
	return slices.IndexFunc(n.Func.Params, func(p *ast.Var) bool { return p.Qual.Storage == types.ParamOut })
}

// sample translates a texture access.
func (g *generator) sample(n *ast.Node) id {
	l := g.readLookup(n)
	g.completeLookup(&l, n)
	operands := append(make([]uint32, 0, 12), l.image, l.at)
	for _, x := range [...]id{l.reference, l.component, l.granularity, l.coarse} {
		if x != 0 {
			operands = append(operands, x)
		}
	}
	if l.features.Has(ast.SamplePattern) {
		pattern := int(n.Op-ast.OpGather4x1) % 4
		g.declareCapability(choose(pattern == 0, spirv.CapabilityImageGatherLinearQCOM, spirv.CapabilityImageGatherExtendedModesQCOM))
		operands = append(operands, g.intConst(pattern))
	}
	options := g.lookupOptions(&l)
	g.addTexelRules(&options, n.Args[0], 0)
	operands = options.appendTo(operands)

	switch op, p := l.instruction(), n.Qual.Precision; {
	case l.features.Has(ast.SampleFootprint):
		return g.footprint(&l, operands, p)
	case l.features.Has(ast.SampleSparse):
		return g.readSparse(op, l.out, operands, p)
	case l.features.Has(ast.SampleFetch):
		return g.readTexel(op, n, operands)
	case l.reference != 0 && !l.features.Has(ast.SampleGather): // the oldest functions spread the result
		t := g.nodeType(n)
		x := g.relax(g.op(op, g.scalarOf(t), operands...), p)
		if g.isScalar(t) {
			return x
		}
		return g.relax(g.smear(x, t), p)
	default:
		return g.relax(g.op(op, g.nodeType(n), operands...), p)
	}
}

// completeLookup derives the operands that SPIR-V wants and the source leaves implicit.
func (g *generator) completeLookup(l *lookup, n *ast.Node) {
	gathers := l.features.Has(ast.SampleGather)
	last := g.count(g.typeOf(l.at)) - 1
	switch {
	case l.features.Has(ast.SampleFetch):
		l.image = g.imageOf(l.image, n.Args[0])
	case gathers && l.reference == 0 && l.component == 0:
		l.component = g.intConst(0)
	case !gathers && l.lod == 0 && l.dx == 0 && !g.hasImplicitLod():
		g.fixLevel(l)
	}
	if l.sampler.Shadow && l.reference == 0 && !l.features.Has(ast.SampleFetch) {
		l.reference = g.part(l.at, choose(l.features.Has(ast.SampleProj), 2, last))
	}
	if divisor := l.sampler.Dim.Coordinates(); l.features.Has(ast.SampleProj) && divisor < last {
		l.at = g.op(spirv.OpCompositeInsert, g.typeOf(l.at), g.part(l.at, last), l.at, uint32(divisor))
	}
}

// fixLevel makes the level of detail explicit. Without derivatives it is 0, before any bias and clamp.
func (g *generator) fixLevel(l *lookup) {
	if l.lod = l.bias; l.lod == 0 {
		l.lod = g.numberConst(types.Float, 0)
	}
	if l.clamp != 0 {
		t := g.typeOf(l.clamp)
		l.lod = g.glsl(spirv.GLSLstd450FMax, t, g.convertTo(l.lod, t), l.clamp)
	}
	l.bias, l.clamp = 0, 0
}

// hasImplicitLod reports whether the stage has the derivatives that choose a level of detail.
func (g *generator) hasImplicitLod() bool {
	return g.unit.Stage == ast.Fragment || g.unit.Modes.Derivatives != 0
}

func (g *generator) lookupOptions(l *lookup) (o imageOperands) {
	if l.features.Has(ast.SampleGather) && (l.bias != 0 || l.lod != 0) {
		g.feature(spirv.CapabilityImageGatherBiasLodAMD, "SPV_AMD_texture_gather_bias_lod")
	}
	if l.bias != 0 {
		o.add(spirv.ImageOperandsBias, l.bias)
	}
	if l.lod != 0 {
		o.add(spirv.ImageOperandsLod, l.lod)
	}
	if l.dx != 0 {
		o.add(spirv.ImageOperandsGrad, l.dx, l.dy)
	}
	switch several := l.features.Has(ast.SampleOffsets); {
	case l.offset == 0:
	case several && !g.isConstant(l.offset) && !g.unit.Dialect.NeedsLegalization: // which would make it constant
		o.add(spirv.ImageOperandsOffsets, l.offset) // a gather has no later operand
	case several:
		g.capability(spirv.CapabilityImageGatherExtended)
		o.add(spirv.ImageOperandsConstOffsets, l.offset)
	case g.isConstant(l.offset):
		o.add(spirv.ImageOperandsConstOffset, l.offset)
	default:
		g.capability(spirv.CapabilityImageGatherExtended)
		o.add(spirv.ImageOperandsOffset, l.offset)
	}
	if l.sample != 0 {
		o.add(spirv.ImageOperandsSample, l.sample)
	}
	if l.clamp != 0 {
		g.capability(spirv.CapabilityMinLod)
		o.add(spirv.ImageOperandsMinLod, l.clamp)
	}
	return o
}

// instruction relies on the order of the opcodes, which the sparse ones repeat.
func (l *lookup) instruction() spirv.Op {
	op := spirv.OpImageSampleImplicitLod
	switch {
	case l.features.Has(ast.SampleFetch):
		op = spirv.OpImageFetch
	case l.features.Has(ast.SamplePattern):
		op = spirv.OpImageGatherQCOM
	case l.features.Has(ast.SampleGather):
		op = choose(l.reference != 0, spirv.OpImageDrefGather, spirv.OpImageGather)
	default:
		op += spirv.Op(bit(l.lod != 0 || l.dx != 0) + 2*bit(l.reference != 0) + 4*bit(l.features.Has(ast.SampleProj)))
	}
	if l.features.Has(ast.SampleSparse) {
		op += spirv.OpImageSparseSampleImplicitLod - spirv.OpImageSampleImplicitLod
	}
	return op
}

// footprint returns the first member of the instruction's result, and stores the others.
func (g *generator) footprint(l *lookup, operands []uint32, p types.Precision) id {
	g.feature(spirv.CapabilityImageFootprintNV, "SPV_NV_shader_image_footprint")
	place := g.elemType(g.typeOf(l.out.pointer))
	members := []id{g.scalarType(types.Bool)}
	for i := range g.count(place) {
		members = append(members, g.memberType(place, i))
	}
	all := g.relax(g.op(spirv.OpImageSampleFootprintNV, g.namedStruct("ResType", members), operands...), p)
	for i := range g.count(place) {
		member, x := lvalue(l.out.pointer), g.part(all, i+1)
		g.push(&member, g.intConst(i))
		g.storePlain(member, x)
	}
	g.finishOutput(&l.out)
	return g.part(all, 0)
}
