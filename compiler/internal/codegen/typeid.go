package codegen

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/types"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// This file makes and inspects SPIR-V types by id.

var floatEncodings = [...]struct {
	encoding   spirv.FPEncoding
	capability spirv.Capability
	extension  string
}{
	types.BFloat16:    {spirv.FPEncodingBFloat16KHR, spirv.CapabilityBFloat16TypeKHR, "SPV_KHR_bfloat16"},
	types.FloatE5M2:   {spirv.FPEncodingFloat8E5M2EXT, spirv.CapabilityFloat8EXT, "SPV_EXT_float8"},
	types.FloatE4M3:   {spirv.FPEncodingFloat8E4M3EXT, spirv.CapabilityFloat8EXT, "SPV_EXT_float8"},
	types.FloatE2M1:   {spirv.FPEncodingFloat4E2M1EXT, spirv.CapabilityFloat4EXT, microscaling},
	types.FloatE2M3:   {spirv.FPEncodingFloat6E2M3EXT, spirv.CapabilityFloat6EXT, microscaling},
	types.FloatE3M2:   {spirv.FPEncodingFloat6E3M2EXT, spirv.CapabilityFloat6EXT, microscaling},
	types.FloatUE8M0:  {spirv.FPEncodingFloat8UnsignedE8M0EXT, spirv.CapabilityFloat8UnsignedE8M0EXT, microscaling},
	types.FloatMXInt8: {spirv.FPEncodingMXInt8EXT, spirv.CapabilityMXInt8EXT, microscaling},
}

const microscaling = "SPV_EXT_ocp_microscaling_types"

// scalarType returns the type of void, a bool or a number.
func (g *generator) scalarType(k types.Kind) id {
	cached := &g.basicTypes[k][0][1]
	if *cached == 0 {
		*cached = g.newScalarType(k)
		g.ids[*cached].extra = uint32(k)
	}
	return *cached
}

func (g *generator) newScalarType(k types.Kind) id {
	width := uint32(k.Bits())
	g.narrow.declared = g.narrow.declared || width == 8 || width == 16
	switch k {
	case types.Invalid, types.Void:
		return g.intern(spirv.OpTypeVoid, 0)
	case types.Bool:
		return g.intern(spirv.OpTypeBool, 0)
	case types.Int64, types.Uint64:
		g.capability(spirv.CapabilityInt64)
	case types.Double:
		g.capability(spirv.CapabilityFloat64)
	}
	switch {
	case k.IsStorageOnly():
		e := floatEncodings[k]
		g.feature(e.capability, e.extension)
		return g.intern(spirv.OpTypeFloat, 0, width, uint32(e.encoding))
	case k.IsFloat():
		return g.intern(spirv.OpTypeFloat, 0, width)
	default:
		return g.intern(spirv.OpTypeInt, 0, width, bit(k.IsSigned()))
	}
}

// vectorType returns a vector of n components, or the scalar if n is 1.
func (g *generator) vectorType(scalar id, n int) id {
	if n == 1 {
		return scalar
	}
	return g.intern(spirv.OpTypeVector, 0, scalar, uint32(n))
}

// reshape returns the type of t's shape with components of another scalar type.
func (g *generator) reshape(t, scalar id) id {
	if g.isScalar(t) {
		return scalar
	}
	operands := append(make([]uint32, 0, 5), g.operands(t)...)
	operands[0] = g.reshape(operands[0], scalar)
	return g.intern(g.opOf(t), 0, operands...)
}

// arrayType returns an array type. One with a stride is always a new type.
func (g *generator) arrayType(elem, length id, stride int) id {
	if stride == 0 {
		return g.intern(spirv.OpTypeArray, 0, elem, length)
	}
	return g.withStride(g.declare(spirv.OpTypeArray, 0, elem, length), stride)
}

func (g *generator) withStride(array id, stride int) id {
	if stride != 0 {
		g.ids[array].extra = offsetWord(stride)
		g.decorate(array, spirv.DecorationArrayStride, uint32(stride))
	}
	return array
}

func offsetWord(bytes int) uint32 {
	if uint64(bytes) > math.MaxUint32 {
		panic(limitError("an offset or stride in a block is 4 GiB or more"))
	}
	return uint32(bytes)
}

func (g *generator) pointerType(class spirv.StorageClass, pointee id) id {
	last := g.ids[pointee].pointer
	if last == 0 || g.globals[g.ids[last].at] != uint32(class) {
		last = g.intern(spirv.OpTypePointer, 0, uint32(class), pointee)
		g.ids[pointee].pointer = last
	}
	return last
}

func (g *generator) sampledImageType(image id) id {
	return g.intern(spirv.OpTypeSampledImage, 0, image)
}

// resultStruct returns the type of an instruction that has two results.
func (g *generator) resultStruct(a, b id) id {
	next := id(len(g.ids))
	t := g.intern(spirv.OpTypeStruct, 0, a, b)
	if t == next {
		g.name(t, "ResType")
	}
	return t
}

// elemOf returns the first part of a type that is being declared, or 0.
func elemOf(op spirv.Op, operands []uint32) id {
	switch op {
	case spirv.OpTypePointer:
		if len(operands) > 1 {
			return operands[1]
		}
	case spirv.OpTypeStruct, spirv.OpTypeVector, spirv.OpTypeMatrix, spirv.OpTypeArray, spirv.OpTypeRuntimeArray, spirv.OpTypeSampledImage,
		spirv.OpTypeImage, spirv.OpTypeVectorIdEXT, spirv.OpTypeCooperativeMatrixKHR, spirv.OpTypeCooperativeMatrixNV,
		spirv.OpTypeTensorARM:
		if len(operands) > 0 {
			return operands[0]
		}
	}
	return 0
}

// elemType returns what a pointer, vector, matrix, array or sampled image holds. A scalar holds itself.
func (g *generator) elemType(t id) id {
	if elem := g.ids[t].elem; elem != 0 {
		return elem
	}
	return t
}

// memberType is elemType that also knows structs.
func (g *generator) memberType(t id, i int) id {
	if g.opOf(t) == spirv.OpTypeStruct {
		return g.operands(t)[i]
	}
	return g.elemType(t)
}

// scalarOf returns the innermost type of t. It stops at structs and images.
func (g *generator) scalarOf(t id) id {
	for {
		d := &g.ids[t]
		if d.elem == 0 || d.elem == t || d.op == spirv.OpTypeStruct || d.op == spirv.OpTypeImage {
			return t
		}
		t = d.elem
	}
}

// kindOf returns the kind of t's scalars, or Invalid if it has none.
func (g *generator) kindOf(t id) types.Kind {
	if t = g.scalarOf(t); g.isScalar(t) {
		return types.Kind(g.ids[t].extra)
	}
	return types.Invalid
}

// count returns the number of t's components, columns, elements or members.
func (g *generator) count(t id) int {
	switch g.opOf(t) {
	case spirv.OpTypeVector, spirv.OpTypeMatrix:
		return int(g.operands(t)[1])
	case spirv.OpTypeArray, spirv.OpTypeVectorIdEXT:
		return int(g.constWord(g.operands(t)[1]))
	case spirv.OpTypeStruct:
		return len(g.operands(t))
	default:
		return 1
	}
}

func (g *generator) isScalar(t id) bool {
	op := g.opOf(t)
	return op >= spirv.OpTypeBool && op <= spirv.OpTypeFloat // and OpTypeInt
}

func (g *generator) isVector(t id) bool {
	return g.opOf(t) == spirv.OpTypeVector || g.opOf(t) == spirv.OpTypeVectorIdEXT
}

func (g *generator) isMatrix(t id) bool { return g.opOf(t) == spirv.OpTypeMatrix }

func (g *generator) isCoopMatrix(t id) bool {
	return g.opOf(t) == spirv.OpTypeCooperativeMatrixKHR || g.opOf(t) == spirv.OpTypeCooperativeMatrixNV
}

func (g *generator) isAggregate(t id) bool {
	return g.opOf(t) == spirv.OpTypeStruct || g.opOf(t) == spirv.OpTypeArray
}

func (g *generator) storageClassOf(pointer id) spirv.StorageClass {
	if t := &g.ids[g.typeOf(pointer)]; t.op == spirv.OpTypePointer {
		return spirv.StorageClass(g.globals[t.at])
	}
	return spirv.StorageClassFunction
}

// A kindSet has a bit for each basic kind.
type kindSet uint32

func (s kindSet) has(k types.Kind) bool { return s&(1<<k) != 0 }

// kindsIn returns the kinds of all the scalars within t. It does not follow pointers.
func (g *generator) kindsIn(t id) kindSet {
	switch op := g.opOf(t); {
	case g.isScalar(t):
		return 1 << g.ids[t].extra
	case op == spirv.OpTypeStruct:
		kinds, known := g.structKinds.Find(t)
		if !known {
			for _, member := range g.operands(t) {
				kinds |= g.kindsIn(member)
			}
			g.structKinds.Put(t, kinds)
		}
		return kinds
	case g.isBufferPointer(t):
		return 1 << types.Reference
	case op == spirv.OpTypePointer, op == spirv.OpTypeImage, g.elemType(t) == t:
		return 0
	default:
		return g.kindsIn(g.elemType(t))
	}
}
