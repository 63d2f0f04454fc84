package builtin

import (
	"github.com/go-shadergen/shadergen/compiler/internal/ext"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// These functions are generic. A parameter of a cooperative or tensor type
// takes any type of that shape, "void" takes any type, and "void[]" any array.
// "..." lets the last parameter repeat.

const (
	buffered = "memory void[], index"

	// weights is an input with its interpretation, and a matrix with its place and interpretation.
	weights = "out coopvecNV, coopvecNV, int, " + buffered + ", int"

	// dimensions is the size, layout, transposition and stride of a matrix.
	dimensions = "uint, uint, int, bool, uint"

	decoded = "inout coopmat, " + buffered + ", tensorLayoutNV"
)

var cooperativeFunctions = []functionGroup{
	{when: availability{desktop: 450, extensions: []ext.ID{ext.KHR_cooperative_matrix}}, instructions: []instruction{
		{"coopMatLoad", spirv.OpCooperativeMatrixLoadKHR, plain, "void(out coopmat, " + buffered + ", uint, int)"},
		{"coopMatStore", spirv.OpCooperativeMatrixStoreKHR, plain, "void(coopmat, " + buffered + ", uint, int)"},
		{"coopMatMulAdd", spirv.OpCooperativeMatrixMulAddKHR, plain, "coopmat(coopmat, coopmat, coopmat | int)"},
	}},
	{when: availability{
		desktop: 450, stages: compute, extensions: []ext.ID{ext.NV_cooperative_matrix, ext.NV_integer_cooperative_matrix},
	}, instructions: []instruction{
		{"coopMatLoadNV", spirv.OpCooperativeMatrixLoadNV, plain, "void(out coopmatNV, memory void[], uint, uint, bool)"},
		{"coopMatStoreNV", spirv.OpCooperativeMatrixStoreNV, plain, "void(coopmatNV, memory void[], uint, uint, bool)"},
		{"coopMatMulAddNV", spirv.OpCooperativeMatrixMulAddNV, plain, "coopmatNV(coopmatNV, coopmatNV, coopmatNV)"},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.EXT_cooperative_matrix_maintenance1}}, instructions: []instruction{
		{"coopMatReduceEXT", spirv.OpCooperativeMatrixReduceEXT, plain, "void(out coopmat, coopmat, int, function)"},
		{"coopMatPerElementEXT", spirv.OpCooperativeMatrixPerElementOpEXT, plain, "void(out coopmat, coopmat, function | void ...)"},
		{"coopMatTransposeEXT", spirv.OpCooperativeMatrixConvertUseEXT, plain, "void(out coopmat, coopmat)"},
		{"coopMatGetCoordinateEXT", spirv.OpCooperativeMatrixGetCoordinateEXT, plain, "uvec2(coopmat, uint)"},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.NV_cooperative_matrix2}}, instructions: []instruction{
		{"coopMatReduceNV", spirv.OpCooperativeMatrixReduceEXT, plain, "void(out coopmat, coopmat, int, function)"},
		{"coopMatPerElementNV", spirv.OpCooperativeMatrixPerElementOpEXT, plain, "void(out coopmat, coopmat, function | void ...)"},
		{"coopMatTransposeNV", spirv.OpCooperativeMatrixTransposeNV, plain, "void(out coopmat, coopmat)"},
		{"coopMatLoadTensorNV", spirv.OpCooperativeMatrixLoadTensorNV, plain, "void(" + decoded + " | function | function)"},
		{"coopMatLoadTensorNV", spirv.OpCooperativeMatrixLoadTensorNV, plain, "void(" + decoded + ", tensorViewNV | function | function)"},
		{"coopMatStoreTensorNV", spirv.OpCooperativeMatrixStoreTensorNV, plain, "void(coopmat, " + buffered + ", tensorLayoutNV | tensorViewNV)"},
		{"createTensorLayoutNV", spirv.OpCreateTensorLayoutNV, plain, "tensorLayoutNV(uint | uint)"},
		{"setTensorLayoutBlockSizeNV", spirv.OpTensorLayoutSetBlockSizeNV, plain, "tensorLayoutNV(tensorLayoutNV, uint ...)"},
		{"setTensorLayoutDimensionNV", spirv.OpTensorLayoutSetDimensionNV, plain, "tensorLayoutNV(tensorLayoutNV, uint ...)"},
		{"setTensorLayoutStrideNV", spirv.OpTensorLayoutSetStrideNV, plain, "tensorLayoutNV(tensorLayoutNV, uint ...)"},
		{"sliceTensorLayoutNV", spirv.OpTensorLayoutSliceNV, plain, "tensorLayoutNV(tensorLayoutNV, uint ...)"},
		{"setTensorLayoutClampValueNV", spirv.OpTensorLayoutSetClampValueNV, plain, "tensorLayoutNV(tensorLayoutNV, uint)"},
		{"createTensorViewNV", spirv.OpCreateTensorViewNV, plain, "tensorViewNV(uint | bool | uint | uint | uint | uint | uint)"},
		{"setTensorViewDimensionsNV", spirv.OpTensorViewSetDimensionNV, plain, "tensorViewNV(tensorViewNV, uint ...)"},
		{"setTensorViewStrideNV", spirv.OpTensorViewSetStrideNV, plain, "tensorViewNV(tensorViewNV, uint ...)"},
		{"setTensorViewClipNV", spirv.OpTensorViewSetClipNV, plain, "tensorViewNV(tensorViewNV, uint, uint, uint, uint)"},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.NV_cooperative_vector}}, instructions: []instruction{
		{"coopVecLoadNV", spirv.OpCooperativeVectorLoadNV, plain, "void(out coopvecNV, " + buffered + ")"},
		{"coopVecStoreNV", spirv.OpCooperativeVectorStoreNV, plain, "void(coopvecNV, " + buffered + ")"},
		{"coopVecMatMulNV", spirv.OpCooperativeVectorMatrixMulNV, plain, "void(" + weights + ", " + dimensions + ")"},
		{"coopVecMatMulAddNV", spirv.OpCooperativeVectorMatrixMulAddNV, plain, "void(" + weights + ", " + buffered + ", int, " + dimensions + ")"},
		{"coopVecOuterProductAccumulateNV", spirv.OpCooperativeVectorOuterProductAccumulateNV, plain, "void(coopvecNV, coopvecNV, " + buffered + ", uint, int, int)"},
		{"coopVecReduceSumAccumulateNV", spirv.OpCooperativeVectorReduceSumAccumulateNV, plain, "void(coopvecNV, " + buffered + ")"},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.ARM_tensors}}, instructions: []instruction{
		{"tensorReadARM", spirv.OpTensorReadARM, plain, "void(readonly tensorARM, uint[], out void | uint | void)"},
		{"tensorWriteARM", spirv.OpTensorWriteARM, plain, "void(writeonly tensorARM, uint[], void | uint)"},
		{"tensorSizeARM", spirv.OpTensorQuerySizeARM, plain, "uint(readonly writeonly tensorARM, uint)"},
	}},
	{when: availability{desktop: 450, extensions: []ext.ID{ext.QCOM_cooperative_matrix_conversion}}, instructions: []instruction{
		{"bitcastQCOM", spirv.OpBitCastArrayQCOM, plain, "void(void[], out void[])"},
		{"extractSubArrayQCOM", spirv.OpExtractSubArrayQCOM, plain, "void(void[], uint, out void[])"},
		{"vectorToCoopmatQCOM", spirv.OpCompositeConstructCoopMatQCOM, plain, "void(void[], out coopmat)"},
		{"coopmatToVectorQCOM", spirv.OpCompositeExtractCoopMatQCOM, plain, "void(coopmat, out void[])"},
	}},
	{
		when:         availability{es: 310, desktop: 450, extensions: []ext.ID{ext.EXT_float_e5m2, ext.EXT_float_e4m3}},
		instructions: []instruction{{"saturatedConvertEXT", spirv.OpFConvert, plain, "void(out void, void)"}},
	},
}
