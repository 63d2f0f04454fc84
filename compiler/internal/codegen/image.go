package codegen

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// imageOperands collects the optional operands of an image instruction, which
// must be added in the order of their bits.
type imageOperands struct {
	mask  spirv.ImageOperands
	count int
	ids   [8]id
}

func (o *imageOperands) add(bit spirv.ImageOperands, ids ...id) {
	o.mask |= bit
	o.count += copy(o.ids[o.count:], ids)
}

func (o *imageOperands) appendTo(words []uint32) []uint32 {
	if o.mask == 0 {
		return words
	}
	return append(append(words, uint32(o.mask)), o.ids[:o.count]...)
}

// addTexelRules adds the operands that say how the texels of an image are shared and widened.
func (g *generator) addTexelRules(o *imageOperands, image *ast.Node, coherence spirv.ImageOperands) {
	flags := memoryFlags(image.Qual)
	if g.vulkanModel {
		if coherence != 0 && flags&(types.CoherenceFlags|types.Volatile) != 0 {
			o.add(coherence, g.uintConst(uint32(g.memoryScope(flags))))
		}
		if flags&types.NonPrivate != 0 {
			o.add(spirv.ImageOperandsNonPrivateTexel)
		}
		if flags&types.Volatile != 0 {
			o.add(spirv.ImageOperandsVolatileTexel)
		}
		if flags&types.NonTemporal != 0 && g.atLeast(6) {
			o.add(spirv.ImageOperandsNontemporal)
		}
	}
	if k := image.Type.Sampler.Texel; g.atLeast(4) && (k == types.Int || k == types.Uint) {
		o.add(choose(k == types.Int, spirv.ImageOperandsSignExtend, spirv.ImageOperandsZeroExtend))
	}
}

// imageOf returns the image of a sampled image, and any other image as it is.
func (g *generator) imageOf(x id, from *ast.Node) id {
	if t := g.typeOf(x); g.opOf(t) == spirv.OpTypeSampledImage {
		return g.nonUniform(g.op(spirv.OpImage, g.elemType(t), x), variation(from))
	}
	return x
}

func (g *generator) queryImage(n *ast.Node) id {
	args := make([]id, len(n.Args))
	g.fillArguments(args, n.Args)
	g.capability(spirv.CapabilityImageQuery)
	if n.Op == ast.OpTextureQueryLod {
		return g.op(spirv.OpImageQueryLod, g.vectorType(g.scalarOf(g.typeOf(args[1])), 2), args...)
	}
	args[0] = g.imageOf(args[0], n.Args[0])
	t := g.scalarType(choose(n.Type.Kind == types.Uint, types.Uint, types.Int))
	switch s := n.Args[0].Type.Sampler; n.Op {
	case ast.OpTextureQueryLevels:
		return g.op(spirv.OpImageQueryLevels, t, args[0])
	case ast.OpImageQuerySamples, ast.OpTextureQuerySamples:
		return g.op(spirv.OpImageQuerySamples, t, args[0])
	default:
		size := s.Dim.Coordinates() - int(bit(s.Dim == types.DimCube)) + int(bit(s.Arrayed))
		return g.op(choose(len(args) > 1, spirv.OpImageQuerySizeLod, spirv.OpImageQuerySize), g.vectorType(t, size), args...)
	}
}

// accessImage translates a read, a write or an atomic operation on an image.
func (g *generator) accessImage(n *ast.Node) id {
	if n.Op.IsImageAtomic() {
		return g.imageAtomic(n)
	}
	sparse := n.Op == ast.OpSparseImageLoad || n.Op == ast.OpSparseImageLoadLod
	args := make([]id, len(n.Args)-int(bit(sparse)))
	g.fillArguments(args, n.Args[:len(args)])
	image := n.Args[0]
	switch image.Type.Sampler.Class {
	case types.Attachment:
		return g.relax(g.op(spirv.OpColorAttachmentReadEXT, g.nodeType(n), args...), n.Qual.Precision)
	case types.SubpassInput:
		args = slices.Insert(args, 1, g.subpassOrigin())
	}
	var options imageOperands
	if n.Op == ast.OpImageLoadLod || n.Op == ast.OpImageStoreLod || n.Op == ast.OpSparseImageLoadLod {
		g.feature(spirv.CapabilityImageReadWriteLodAMD, "SPV_AMD_shader_image_load_store_lod")
		options.add(spirv.ImageOperandsLod, args[2])
	} else if image.Type.Sampler.MS {
		options.add(spirv.ImageOperandsSample, args[2])
	}
	operands := append(make([]uint32, 0, 8), args[:2]...)
	if n.Op == ast.OpImageStore || n.Op == ast.OpImageStoreLod {
		g.addTexelRules(&options, image, spirv.ImageOperandsMakeTexelAvailable)
		g.requireFormat(args[0], spirv.CapabilityStorageImageWriteWithoutFormat)
		g.do(spirv.OpImageWrite, options.appendTo(append(operands, args[len(args)-1]))...)
		return 0
	}
	g.addTexelRules(&options, image, spirv.ImageOperandsMakeTexelVisible)
	if image.Type.Sampler.Class != types.SubpassInput {
		g.requireFormat(args[0], spirv.CapabilityStorageImageReadWithoutFormat)
	}
	if sparse {
		return g.readSparse(spirv.OpImageSparseRead, g.output(n.Args[len(args)]), options.appendTo(operands), types.NoPrecision)
	}
	return g.readTexel(spirv.OpImageRead, n, options.appendTo(operands))
}

func (g *generator) subpassOrigin() id {
	return g.smearConst(g.intConst(0), g.vectorType(g.scalarType(types.Int), 2))
}

// requireFormat declares a capability if the image's type has no format.
func (g *generator) requireFormat(image id, without spirv.Capability) {
	const formatOperand = 6
	if t := g.typeOf(image); g.opOf(t) == spirv.OpTypeImage && g.operands(t)[formatOperand] == uint32(spirv.ImageFormatUnknown) {
		g.capability(without)
	}
}

// readTexel emits an instruction that gives four components, and keeps those of n's type.
func (g *generator) readTexel(op spirv.Op, n *ast.Node, operands []uint32) id {
	t := g.nodeType(n)
	x := g.relax(g.op(op, g.vectorType(g.scalarOf(t), 4), operands...), n.Qual.Precision)
	if g.typeOf(x) == t {
		return x
	}
	return g.constructVector(t, []id{x}, n.Qual.Precision)
}

// readSparse emits an instruction that gives a residency code and a texel.
func (g *generator) readSparse(op spirv.Op, texel output, operands []uint32, p types.Precision) id {
	g.capability(spirv.CapabilitySparseResidency)
	pair := g.resultStruct(g.scalarType(types.Int), g.elemType(g.typeOf(texel.pointer)))
	code := g.relax(g.splitResult(g.relax(g.op(op, pair, operands...), p), texel.pointer), p)
	g.finishOutput(&texel)
	return code
}

func (g *generator) imageAtomic(n *ast.Node) id {
	image := n.Args[0]
	place := g.access(image)
	operands := append(make([]id, 0, 3), g.nonUniform(g.pointer(&place), place.flags))
	args := make([]id, len(n.Args)-1)
	g.fillArguments(args, n.Args[1:])
	if image.Type.Sampler.MS {
		operands, args = append(operands, args[:2]...), args[2:]
	} else {
		operands, args = append(operands, args[0], g.uintConst(0)), args[1:]
	}
	t := g.nodeType(n)
	if n.Op == ast.OpImageAtomicStore {
		t = g.typeOf(args[0])
	}
	pointer := g.texelPointer(t, operands)
	return g.atomicAt(n, g.nonUniform(pointer, image.Qual.Flags), place.flags|memoryFlags(image.Qual), args)
}

func (g *generator) fetchFragment(n *ast.Node, args []id) id {
	g.feature(spirv.CapabilityFragmentMaskAMD, "SPV_AMD_shader_fragment_mask")
	operands := append(make([]id, 0, 3), g.imageOf(args[0], n.Args[0]))
	if n.Args[0].Type.Sampler.Class == types.SubpassInput {
		operands = append(operands, g.subpassOrigin())
	}
	op := choose(n.Op == ast.OpFragmentFetch, spirv.OpFragmentFetchAMD, spirv.OpFragmentMaskFetchAMD)
	return g.op(op, g.nodeType(n), append(operands, args[1:]...)...)
}
