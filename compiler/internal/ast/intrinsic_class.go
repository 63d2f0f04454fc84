package ast

// IsBarrier reports whether op orders execution or memory.
func (op Op) IsBarrier() bool { return op >= OpBarrier && op <= OpBarrierWait }

// IsAtomic reports whether op works atomically on a variable in memory.
func (op Op) IsAtomic() bool { return op >= OpAtomicAdd && op <= OpAtomicStore }

// IsAtomicCounter reports whether op works on an atomic_uint.
func (op Op) IsAtomicCounter() bool { return op >= OpAtomicCounterAdd && op <= OpAtomicCounter }

// IsImageAtomic reports whether op works atomically on a texel.
func (op Op) IsImageAtomic() bool { return op >= OpImageAtomicAdd && op <= OpImageAtomicStore }

// IsBitcast reports whether op gives its operand's bits another type.
func (op Op) IsBitcast() bool { return op >= OpFloatBitsToInt && op <= OpUnpack32 }

// IsGeometric reports whether op takes its vectors whole.
func (op Op) IsGeometric() bool { return op >= OpLength && op <= OpOuterProduct }

// IsDerivative reports whether op compares a value with its neighbours' in a quad.
func (op Op) IsDerivative() bool { return op >= OpDPdx && op <= OpFwidthCoarse }

// IsInterpolation reports whether op evaluates an input at another place.
func (op Op) IsInterpolation() bool {
	return op >= OpInterpolateAtCentroid && op <= OpInterpolateAtVertex
}

// IsSubgroup reports whether op exchanges values within a subgroup.
func (op Op) IsSubgroup() bool {
	return op >= OpSubgroupElect && op <= OpSubgroupPartitionedExclusiveXor
}

// IsImageQuery reports whether op asks about an image or sampler without reading it.
func (op Op) IsImageQuery() bool { return op >= OpImageQuerySize && op <= OpTextureQuerySamples }

// IsImageAccess reports whether op reads or writes an image, subpass input or attachment.
func (op Op) IsImageAccess() bool { return op >= OpImageLoad && op <= OpImageAtomicStore }

// IsSampling reports whether op samples, fetches or gathers from a texture.
func (op Op) IsSampling() bool { return op >= OpTexture && op <= OpGatherV2Offset }

// Sampling holds the features of a texture access. Those with operands are in
// the order of the operands.
type Sampling uint16

const (
	SampleProj Sampling = 1 << iota
	SampleFetch
	SampleGather
	SampleFootprint
	SampleLod
	SampleGrad
	SampleOffset
	SampleOffsets
	SampleClamp
	SampleSparse
	SamplePattern // a gather of other texels than the nearest four
)

// Has reports whether any of the features is present.
func (s Sampling) Has(features Sampling) bool { return s&features != 0 }

// Sampling returns the features of a texture access, and none for any other op.
func (op Op) Sampling() Sampling { return samplings[op] }

var samplings = [OpCount]Sampling{
	OpGather4x1:       SampleGather | SamplePattern,
	OpGatherD:         SampleGather | SamplePattern,
	OpGatherH2:        SampleGather | SamplePattern,
	OpGatherV2:        SampleGather | SamplePattern,
	OpGather4x1Offset: SampleGather | SamplePattern | SampleOffset,
	OpGatherDOffset:   SampleGather | SamplePattern | SampleOffset,
	OpGatherH2Offset:  SampleGather | SamplePattern | SampleOffset,
	OpGatherV2Offset:  SampleGather | SamplePattern | SampleOffset,

	OpTextureProj:                   SampleProj,
	OpTextureLod:                    SampleLod,
	OpTextureOffset:                 SampleOffset,
	OpTextureFetch:                  SampleFetch,
	OpTextureFetchOffset:            SampleFetch | SampleOffset,
	OpTextureProjOffset:             SampleProj | SampleOffset,
	OpTextureLodOffset:              SampleLod | SampleOffset,
	OpTextureProjLod:                SampleProj | SampleLod,
	OpTextureProjLodOffset:          SampleProj | SampleLod | SampleOffset,
	OpTextureGrad:                   SampleGrad,
	OpTextureGradOffset:             SampleGrad | SampleOffset,
	OpTextureProjGrad:               SampleProj | SampleGrad,
	OpTextureProjGradOffset:         SampleProj | SampleGrad | SampleOffset,
	OpTextureGather:                 SampleGather,
	OpTextureGatherOffset:           SampleGather | SampleOffset,
	OpTextureGatherOffsets:          SampleGather | SampleOffsets,
	OpTextureClamp:                  SampleClamp,
	OpTextureOffsetClamp:            SampleOffset | SampleClamp,
	OpTextureGradClamp:              SampleGrad | SampleClamp,
	OpTextureGradOffsetClamp:        SampleGrad | SampleOffset | SampleClamp,
	OpTextureGatherLod:              SampleGather | SampleLod,
	OpTextureGatherLodOffset:        SampleGather | SampleLod | SampleOffset,
	OpTextureGatherLodOffsets:       SampleGather | SampleLod | SampleOffsets,
	OpSparseTexture:                 SampleSparse,
	OpSparseTextureLod:              SampleSparse | SampleLod,
	OpSparseTextureOffset:           SampleSparse | SampleOffset,
	OpSparseTextureFetch:            SampleSparse | SampleFetch,
	OpSparseTextureFetchOffset:      SampleSparse | SampleFetch | SampleOffset,
	OpSparseTextureLodOffset:        SampleSparse | SampleLod | SampleOffset,
	OpSparseTextureGrad:             SampleSparse | SampleGrad,
	OpSparseTextureGradOffset:       SampleSparse | SampleGrad | SampleOffset,
	OpSparseTextureGather:           SampleSparse | SampleGather,
	OpSparseTextureGatherOffset:     SampleSparse | SampleGather | SampleOffset,
	OpSparseTextureGatherOffsets:    SampleSparse | SampleGather | SampleOffsets,
	OpSparseTextureClamp:            SampleSparse | SampleClamp,
	OpSparseTextureOffsetClamp:      SampleSparse | SampleOffset | SampleClamp,
	OpSparseTextureGradClamp:        SampleSparse | SampleGrad | SampleClamp,
	OpSparseTextureGradOffsetClamp:  SampleSparse | SampleGrad | SampleOffset | SampleClamp,
	OpSparseTextureGatherLod:        SampleSparse | SampleGather | SampleLod,
	OpSparseTextureGatherLodOffset:  SampleSparse | SampleGather | SampleLod | SampleOffset,
	OpSparseTextureGatherLodOffsets: SampleSparse | SampleGather | SampleLod | SampleOffsets,
	OpFootprint:                     SampleFootprint,
	OpFootprintClamp:                SampleFootprint | SampleClamp,
	OpFootprintLod:                  SampleFootprint | SampleLod,
	OpFootprintGrad:                 SampleFootprint | SampleGrad,
	OpFootprintGradClamp:            SampleFootprint | SampleGrad | SampleClamp,
}
