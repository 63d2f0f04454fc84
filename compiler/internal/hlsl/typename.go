package hlsl

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/syntax"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file knows the names of the built-in types, and spells types for messages.

// A numberType is what a name such as min16float3x4 says. The sizes that it lacks are 0.
type numberType struct {
	kind, narrow  types.Kind // narrow is its kind where 16-bit types are enabled, if that differs
	flavor        flavor
	rows, columns int
}

// lookupNumber returns the zero value for any other name.
func lookupNumber(name string) numberType {
	stem, rows, columns := splitDimensions(name)
	n := numberType{rows: rows, columns: columns}
	switch stem {
	case "bool":
		n.kind = types.Bool
	case "float", "float32_t":
		n.kind = types.Float
	case "float16_t":
		n.kind = types.Float16
	case "double", "float64_t":
		n.kind = types.Double
	case "int", "int32_t":
		n.kind = types.Int
	case "int16_t":
		n.kind = types.Int16
	case "int64_t":
		n.kind = types.Int64
	case "uint", "uint32_t", "dword", "uint8_t4_packed", "int8_t4_packed":
		n.kind = types.Uint
	case "uint16_t":
		n.kind = types.Uint16
	case "uint64_t":
		n.kind = types.Uint64
	case "half":
		n.kind, n.narrow, n.flavor = types.Float, types.Float16, halfFlavor
	case "min16float", "min10float":
		n.kind, n.narrow, n.flavor = types.Float, types.Float16, minFlavor
	case "min16int", "min12int":
		n.kind, n.narrow, n.flavor = types.Int, types.Int16, minFlavor
	case "min16uint":
		n.kind, n.narrow, n.flavor = types.Uint, types.Uint16, minFlavor
	}
	return n
}

// splitDimensions takes an ending such as 3 or 3x4 off a name. What it lacks is 0.
func splitDimensions(name string) (stem string, rows, columns int) {
	isSize := func(c byte) bool { return '1' <= c && c <= '4' }
	switch n := len(name); {
	case n == 0 || !isSize(name[n-1]):
		return name, 0, 0
	case n > 3 && name[n-2] == 'x' && isSize(name[n-3]):
		return name[:n-3], int(name[n-3] - '0'), int(name[n-1] - '0')
	default:
		return name[:n-1], int(name[n-1] - '0'), 0
	}
}

// vectorOf is types.VectorOf, but keeps float1 apart from float.
func vectorOf(k types.Kind, n int) *types.Type {
	if n == 1 {
		return types.Vector1Of(k)
	}
	return types.VectorOf(k, n)
}

// A role is what the type in the tree does not say about an object.
type role uint8

const (
	plain role = iota
	texture
	samplerState
	vectorTemplate
	matrixTemplate
	constantBuffer
	textureBuffer
	structuredBuffer
	rwStructuredBuffer
	appendBuffer
	consumeBuffer
	byteBuffer
	rwByteBuffer
	inputPatch
	outputPatch
	pointStream
	lineStream
	triangleStream
	accelerationStructure
	rayQuery
	bufferPointer
	spirvType
	spirvOpaqueType
	spirvConstant
	spirvLiteral
)

func (r role) isBuffer() bool     { return r >= structuredBuffer && r <= rwByteBuffer }
func (r role) isByteBuffer() bool { return r == byteBuffer || r == rwByteBuffer }
func (r role) hasCounter() bool   { return r >= rwStructuredBuffer && r <= consumeBuffer }
func (r role) isStream() bool     { return r >= pointStream && r <= triangleStream }

// An arity is the number of template arguments that a built-in type takes.
type arity struct {
	least, most int
	text        string
}

func (r role) arguments() arity {
	switch r {
	case samplerState, byteBuffer, rwByteBuffer, accelerationStructure:
		return arity{0, 0, "no template arguments"}
	case texture:
		return arity{0, 2, "the type of its texels"}
	case vectorTemplate:
		return arity{0, 2, "a type and a size"}
	case matrixTemplate:
		return arity{0, 3, "a type and two sizes"}
	case inputPatch, outputPatch:
		return arity{2, 2, "a type and the number of control points"}
	case rayQuery:
		return arity{1, 1, "its ray flags in angle brackets"}
	case bufferPointer:
		return arity{1, 2, "a type, and perhaps an alignment"}
	case spirvType:
		return arity{3, math.MaxUint8, "an opcode, a size, an alignment and operands"}
	case spirvOpaqueType:
		return arity{1, math.MaxUint8, "an opcode and operands"}
	case spirvConstant:
		return arity{2, 2, "a type and a value"}
	}
	return arity{1, 1, "a type in angle brackets"}
}

// An objectType is a built-in type that is not spelled like a number's.
type objectType struct {
	name    string
	role    role
	sampler types.SamplerType
	ordered bool // by the rasterizer
}

var (
	stateType           = types.SamplerType{Class: types.SamplerState, Texel: types.Void}
	comparisonStateType = types.SamplerType{Class: types.SamplerState, Texel: types.Void, Shadow: true}
)

var plainObjects = [...]objectType{
	{name: "vector", role: vectorTemplate},
	{name: "matrix", role: matrixTemplate},
	{name: "ConstantBuffer", role: constantBuffer},
	{name: "TextureBuffer", role: textureBuffer},
	{name: "StructuredBuffer", role: structuredBuffer},
	{name: "RWStructuredBuffer", role: rwStructuredBuffer},
	{name: "RasterizerOrderedStructuredBuffer", role: rwStructuredBuffer, ordered: true},
	{name: "AppendStructuredBuffer", role: appendBuffer},
	{name: "ConsumeStructuredBuffer", role: consumeBuffer},
	{name: "ByteAddressBuffer", role: byteBuffer},
	{name: "RWByteAddressBuffer", role: rwByteBuffer},
	{name: "RasterizerOrderedByteAddressBuffer", role: rwByteBuffer, ordered: true},
	{name: "InputPatch", role: inputPatch},
	{name: "OutputPatch", role: outputPatch},
	{name: "PointStream", role: pointStream},
	{name: "LineStream", role: lineStream},
	{name: "TriangleStream", role: triangleStream},
	{name: "RaytracingAccelerationStructure", role: accelerationStructure},
	{name: "RayQuery", role: rayQuery},
	{name: "vk::BufferPointer", role: bufferPointer},
	{name: "vk::SpirvType", role: spirvType},
	{name: "vk::SpirvOpaqueType", role: spirvOpaqueType},
	{name: "vk::integral_constant", role: spirvConstant},
	{name: "vk::Literal", role: spirvLiteral},

	{name: "SamplerState", role: samplerState, sampler: stateType},
	{name: "SamplerComparisonState", role: samplerState, sampler: comparisonStateType},
	{name: "sampler", role: samplerState, sampler: stateType},
	{name: "sampler1D", role: samplerState, sampler: stateType},
	{name: "sampler2D", role: samplerState, sampler: stateType},
	{name: "sampler3D", role: samplerState, sampler: stateType},
	{name: "samplerCUBE", role: samplerState, sampler: stateType},

	{name: "SubpassInput", role: texture, sampler: types.SamplerType{Class: types.SubpassInput}},
	{name: "SubpassInputMS", role: texture, sampler: types.SamplerType{Class: types.SubpassInput, MS: true}},
}

var textureShapes = [...]struct {
	name string
	types.SamplerType
}{
	{"Buffer", types.SamplerType{Dim: types.DimBuffer}},
	{"Texture1D", types.SamplerType{Dim: types.Dim1D}},
	{"Texture1DArray", types.SamplerType{Dim: types.Dim1D, Arrayed: true}},
	{"Texture2D", types.SamplerType{Dim: types.Dim2D}},
	{"Texture2DArray", types.SamplerType{Dim: types.Dim2D, Arrayed: true}},
	{"Texture2DMS", types.SamplerType{Dim: types.Dim2D, MS: true}},
	{"Texture2DMSArray", types.SamplerType{Dim: types.Dim2D, MS: true, Arrayed: true}},
	{"Texture3D", types.SamplerType{Dim: types.Dim3D}},
	{"TextureCube", types.SamplerType{Dim: types.DimCube}},
	{"TextureCubeArray", types.SamplerType{Dim: types.DimCube, Arrayed: true}},
}

// objectList has the usual name of each type before any other.
var objectList = sync.OnceValue(func() []objectType {
	list := slices.Clone(plainObjects[:])
	for _, shape := range textureShapes {
		add := func(prefix string, class types.SamplerClass, ordered bool) {
			shape.Class = class
			list = append(list, objectType{prefix + shape.name, texture, shape.SamplerType, ordered})
		}
		if add("", types.Texture, false); shape.Dim != types.DimBuffer {
			add("vk::Sampled", types.Combined, false)
		}
		if shape.Dim != types.DimCube && !shape.MS {
			add("RW", types.Image, false)
			add("RasterizerOrdered", types.Image, true)
		}
	}
	return list
})

var objectsByName = sync.OnceValue(func() map[string]*objectType {
	list, byName := objectList(), map[string]*objectType{}
	for i := range list {
		byName[list[i].name] = &list[i]
	}
	return byName
})

func lookupObject(name string) *objectType {
	if rest, _ := strings.CutPrefix(name, "vk::"); strings.HasPrefix(rest, "SubpassInput") {
		name = rest
	}
	return objectsByName()[name]
}

// classOfBuiltIn tells the parser of the names that the language declares.
func classOfBuiltIn(name string) syntax.Class {
	switch name {
	case "void", "string", "unsigned", rayDescName, attributesName, "RAY_FLAG", "COMMITTED_STATUS", "CANDIDATE_TYPE":
		return syntax.TypeName
	case "vk::RawBufferLoad", "vk::RawBufferStore", "vk::static_pointer_cast", "vk::reinterpret_pointer_cast":
		return syntax.TemplateName
	}
	if lookupNumber(name).kind != types.Invalid {
		return syntax.TypeName
	}
	switch o := lookupObject(name); {
	case o == nil:
		return 0
	case o.role.arguments().most == 0:
		return syntax.TypeName
	}
	return syntax.TypeName | syntax.TemplateName
}

// unsupportedType says why a type of HLSL is missing, or nothing if name is none.
func unsupportedType(name string) string {
	switch {
	case strings.HasPrefix(name, "FeedbackTexture"), strings.Contains(name, "Node") && strings.HasSuffix(name, "Record"):
		return "Vulkan has nothing like it"
	case strings.HasPrefix(name, "RWTexture2DMS"):
		return "write to a multisampled image as an attachment"
	case name == "vk::ext_type" || name == "vk::ext_result_id":
		return "use vk::SpirvType"
	}
	return ""
}

// objectName is TypeName for an expression.
func (p *program) objectName(n *ast.Node) string {
	return p.spelling(&declared{typ: n.Type, flavor: flavorOf(n)})
}

// spelling is TypeName, but tells flavors and the kinds of buffer apart.
func (p *program) spelling(d *declared) string {
	b := p.sharedBlocks[d.typ.Record]
	if b == nil || d.typ.IsArray() {
		return p.nameOf(d.typ, d.flavor)
	}
	name := plainObjects[slices.IndexFunc(plainObjects[:], func(o objectType) bool { return o.role == b.role })].name
	if b.role.isByteBuffer() {
		return name
	}
	return name + "<" + p.spelling(&b.element) + ">"
}

// TypeName returns a type of the tree as HLSL spells it.
func TypeName(t *types.Type) string {
	name := baseName(t.Base())
	for ; t.IsArray(); t = t.Elem {
		if name += "["; t.IsSized() {
			name += strconv.Itoa(t.Len.N)
		}
		name += "]"
	}
	return name
}

func baseName(t *types.Type) string {
	switch {
	case t.IsVector():
		return t.Kind.String() + strconv.Itoa(int(t.Rows))
	case t.IsMatrix():
		return t.Kind.String() + strconv.Itoa(int(t.Cols)) + "x" + strconv.Itoa(int(t.Rows))
	case t.Kind == types.Sampler:
		return samplerName(t.Sampler)
	case t.Kind == types.AccelerationStructure:
		return "RaytracingAccelerationStructure"
	case t.Kind == types.RayQuery:
		return "RayQuery<" + strconv.Itoa(t.Params[0].N) + ">"
	case t.Kind == types.Reference:
		return "vk::" + t.Referent.Block.Record.Name
	case t.Kind == types.SpirvType:
		return spirvTypeName(t)
	case isBuffer(t):
		return "StructuredBuffer<" + TypeName(t.Record.Fields[0].Type.Elem) + ">"
	case t.Kind == types.Block:
		return "ConstantBuffer"
	}
	return t.String()
}

func samplerName(s types.SamplerType) string {
	key, texel := s, ""
	if s.Class != types.SamplerState {
		key = types.SamplerType{Class: s.Class, Dim: s.Dim, Arrayed: s.Arrayed, MS: s.MS}
		texel = "<" + baseName(texelVector(s)) + ">"
	}
	for _, o := range objectList() {
		if o.sampler == key {
			return o.name + texel
		}
	}
	return s.String()
}
