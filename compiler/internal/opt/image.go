package opt

// This file holds the operands of image instructions that have to be constants.

import (
	"math/bits"
	"slices"

	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// imageMask returns the place of an image instruction's operand mask, or -1.
func imageMask(in *inst) (at int) {
	switch in.Op {
	case spirv.OpImageSampleImplicitLod, spirv.OpImageSampleExplicitLod, spirv.OpImageSampleProjImplicitLod, spirv.OpImageSampleProjExplicitLod,
		spirv.OpImageFetch, spirv.OpImageRead, spirv.OpImageSparseSampleImplicitLod, spirv.OpImageSparseSampleExplicitLod, spirv.OpImageSparseFetch:
		at = 2
	case spirv.OpImageSampleDrefImplicitLod, spirv.OpImageSampleDrefExplicitLod, spirv.OpImageSampleProjDrefImplicitLod, spirv.OpImageSampleProjDrefExplicitLod,
		spirv.OpImageSparseSampleDrefImplicitLod, spirv.OpImageSparseSampleDrefExplicitLod:
		at = 3
	default:
		if !isGather(in.Op) {
			return -1
		}
		at = 3
	}
	if at >= len(in.Operands) {
		return -1
	}
	return at
}

func isGather(op spirv.Op) bool {
	return op == spirv.OpImageGather || op == spirv.OpImageDrefGather || op == spirv.OpImageSparseGather || op == spirv.OpImageSparseDrefGather
}

const anyOffset = spirv.ImageOperandsConstOffset | spirv.ImageOperandsOffset | spirv.ImageOperandsConstOffsets

// texelOffset returns which kind of offset an image instruction has, and the operand's place.
func texelOffset(in *inst) (kind spirv.ImageOperands, at int) {
	at = imageMask(in)
	if at < 0 {
		return 0, 0
	}
	mask := spirv.ImageOperands(in.Operands[at])
	earlier := bits.OnesCount32(uint32(mask & (spirv.ImageOperandsConstOffset - 1)))
	if mask&spirv.ImageOperandsGrad != 0 {
		earlier++
	}
	return mask & anyOffset, at + 1 + earlier
}

func setOffsetKind(in *inst, kind spirv.ImageOperands) {
	mask := &in.Operands[imageMask(in)]
	*mask = *mask&^uint32(anyOffset) | uint32(kind)
}

// variableOperand returns an operand of in that must be a constant and is not, or 0.
func (m *module) variableOperand(in *inst) id {
	if (in.Op == spirv.OpImageGather || in.Op == spirv.OpImageSparseGather) && !m.IsFixed(in.Operands[2]) {
		return in.Operands[2]
	}
	if in.Op == spirv.OpGroupNonUniformQuadBroadcast && m.Version < spirv.Version1_5 && !m.IsFixed(in.Operands[2]) {
		return in.Operands[2]
	}
	kind, at := texelOffset(in)
	if kind == 0 || m.IsFixed(in.Operands[at]) || kind == spirv.ImageOperandsOffset && isGather(in.Op) || m.canGatherOneByOne(in) {
		return 0
	}
	return in.Operands[at]
}

// useConstantOffset marks an offset that has become a constant as one.
func (m *module) useConstantOffset(in *inst) {
	if kind, at := texelOffset(in); kind == spirv.ImageOperandsOffset && m.IsFixed(in.Operands[at]) {
		setOffsetKind(in, spirv.ImageOperandsConstOffset)
	}
}

func (m *module) canGatherOneByOne(in *inst) bool {
	kind, at := texelOffset(in)
	return kind == spirv.ImageOperandsConstOffsets && !m.IsFixed(in.Operands[at]) && (in.Op == spirv.OpImageGather || in.Op == spirv.OpImageDrefGather)
}

// gatherOneByOne replaces a gather with four offsets, which SPIR-V allows only as
// constants, by four gathers with one. Each gives the texel at its offset last.
func (w *rewriter) gatherOneByOne(in *inst) (replaced bool) {
	if !w.canGatherOneByOne(in) {
		return false
	}
	_, at := texelOffset(in)
	offsets := in.Operands[at]
	setOffsetKind(in, spirv.ImageOperandsOffset)
	var texels [4]id
	for i := range uint32(4) {
		operands := slices.Clone(in.Operands)
		operands[at] = w.emit(spirv.OpCompositeExtract, w.ElementType(w.TypeOf(offsets), i), offsets, i)
		texels[i] = w.emit(spirv.OpCompositeExtract, w.ElementType(in.Type, 0), w.emit(in.Op, in.Type, operands...), 3)
	}
	all := w.emit(spirv.OpCompositeConstruct, in.Type, texels[:]...)
	w.Replace(in.Result, all)
	return true
}
