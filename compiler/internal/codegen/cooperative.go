package codegen

import (
	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// parameterizedType returns a cooperative, long-vector or tensor type.
func (g *generator) parameterizedType(t *types.Type) id {
	if t.Shape == types.LongVector {
		return g.longVectorType(g.scalarType(t.Kind), t.Params[0])
	}
	operands := make([]uint32, 1, 5)
	if t.Kind == types.SpirvType {
		operands[0] = g.spirvType(t.Spirv)
	} else {
		operands[0] = g.scalarType(t.Kind)
	}
	for _, p := range t.Params {
		operands = append(operands, g.lengthID(p))
	}
	if t.Shape != types.Tensor {
		g.computeWith(narrowKind(t.Kind) &^ int16Kinds)
	}
	switch t.Shape {
	case types.CoopMatrix:
		g.feature(spirv.CapabilityCooperativeMatrixKHR, "SPV_KHR_cooperative_matrix")
		switch t.Kind {
		case types.BFloat16:
			g.capability(spirv.CapabilityBFloat16CooperativeMatrixKHR)
		case types.FloatE5M2, types.FloatE4M3:
			g.capability(spirv.CapabilityFloat8CooperativeMatrixEXT)
		}
		return g.intern(spirv.OpTypeCooperativeMatrixKHR, 0, operands...)
	case types.CoopMatrixNV:
		g.feature(spirv.CapabilityCooperativeMatrixNV, "SPV_NV_cooperative_matrix")
		return g.intern(spirv.OpTypeCooperativeMatrixNV, 0, operands...)
	case types.CoopVector:
		g.feature(spirv.CapabilityCooperativeVectorNV, "SPV_NV_cooperative_vector")
		return g.intern(spirv.OpTypeVectorIdEXT, 0, operands...)
	default:
		g.feature(spirv.CapabilityTensorsARM, "SPV_ARM_tensors")
		return g.intern(spirv.OpTypeTensorARM, 0, operands...)
	}
}

func (g *generator) longVectorType(scalar id, n types.Length) id {
	if n.Spec != nil || n.N < 2 || n.N > 4 {
		g.feature(spirv.CapabilityLongVectorEXT, "SPV_EXT_long_vector")
	}
	if n.Spec != nil {
		return g.intern(spirv.OpTypeVectorIdEXT, 0, scalar, g.lengthID(n))
	}
	return g.intern(spirv.OpTypeVector, 0, scalar, uint32(n.N))
}

func (g *generator) tensorAddressingType(t *types.Type) id {
	g.feature(spirv.CapabilityTensorAddressingNV, "SPV_NV_tensor_addressing")
	op, params := spirv.OpTypeTensorLayoutNV, t.Params
	if t.Kind == types.TensorView { // the permutation has one entry for each dimension
		op, params = spirv.OpTypeTensorViewNV, params[:min(len(params), 2+params[0].N)]
	}
	operands := make([]uint32, len(params))
	for i, p := range params {
		if t.Kind == types.TensorView && i == 1 && p.Spec == nil {
			operands[i] = g.boolConst(p.N != 0)
		} else {
			operands[i] = g.lengthID(p)
		}
	}
	return g.intern(op, 0, operands...)
}

// declareChangeOfUse declares what SPV_NV_cooperative_matrix2 asks of any conversion between matrices of two uses.
func (g *generator) declareChangeOfUse(from, to id) {
	const use = 4
	if g.opOf(from) == spirv.OpTypeCooperativeMatrixKHR && g.opOf(to) == g.opOf(from) && g.operands(from)[use] != g.operands(to)[use] {
		g.feature(spirv.CapabilityCooperativeMatrixConversionsNV, "SPV_NV_cooperative_matrix2")
	}
}
