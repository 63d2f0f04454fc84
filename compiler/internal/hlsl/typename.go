package hlsl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// numericType returns the type that a name such as float3x4 stands for, or nil.
func (p *parser) numericType(name string) (*types.Type, types.Precision) {
	stem, rows, columns := splitDimensions(name)
	kind, precision := p.scalarKind(stem)
	switch {
	case kind == types.Invalid:
		return nil, types.NoPrecision
	case columns > 0:
		return types.MatrixOf(kind, rows, columns), precision
	case rows > 0:
		return vectorOf(kind, rows), precision
	}
	return types.Of(kind), precision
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

func (p *parser) scalarKind(name string) (types.Kind, types.Precision) {
	var kind types.Kind
	switch name {
	case "bool":
		kind = types.Bool
	case "float", "float32_t":
		kind = types.Float
	case "float16_t":
		kind = types.Float16
	case "double", "float64_t":
		kind = types.Double
	case "int", "int32_t":
		kind = types.Int
	case "int16_t":
		kind = types.Int16
	case "int64_t":
		kind = types.Int64
	case "uint", "uint32_t", "dword":
		kind = types.Uint
	case "uint16_t":
		kind = types.Uint16
	case "uint64_t":
		kind = types.Uint64
	case "half":
		return p.narrowKind(types.Float16, types.Float, types.NoPrecision)
	case "min16float", "min10float":
		return p.narrowKind(types.Float16, types.Float, types.Medium)
	case "min16int", "min12int":
		return p.narrowKind(types.Int16, types.Int, types.Medium)
	case "min16uint":
		return p.narrowKind(types.Uint16, types.Uint, types.Medium)
	}
	return kind, types.NoPrecision
}

// narrowKind returns native if the options allow 16 bits, and else wide at a precision.
func (p *parser) narrowKind(native, wide types.Kind, precision types.Precision) (types.Kind, types.Precision) {
	if p.opts.Native16 {
		return native, types.NoPrecision
	}
	return wide, precision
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
)

func (r role) isBuffer() bool     { return r >= structuredBuffer && r <= rwByteBuffer }
func (r role) isByteBuffer() bool { return r == byteBuffer || r == rwByteBuffer }
func (r role) hasCounter() bool   { return r >= rwStructuredBuffer && r <= consumeBuffer }
func (r role) isStream() bool     { return r >= pointStream && r <= triangleStream }

// An objectType is a built-in type that is not spelled like a number's.
type objectType struct {
	name    string
	role    role
	sampler types.SamplerType
}

var objectTypes = [...]objectType{
	{name: "vector", role: vectorTemplate},
	{name: "matrix", role: matrixTemplate},
	{name: "ConstantBuffer", role: constantBuffer},
	{name: "TextureBuffer", role: textureBuffer},
	{name: "StructuredBuffer", role: structuredBuffer},
	{name: "RWStructuredBuffer", role: rwStructuredBuffer},
	{name: "AppendStructuredBuffer", role: appendBuffer},
	{name: "ConsumeStructuredBuffer", role: consumeBuffer},
	{name: "ByteAddressBuffer", role: byteBuffer},
	{name: "RWByteAddressBuffer", role: rwByteBuffer},
	{name: "InputPatch", role: inputPatch},
	{name: "OutputPatch", role: outputPatch},
	{name: "PointStream", role: pointStream},
	{name: "LineStream", role: lineStream},
	{name: "TriangleStream", role: triangleStream},
	{name: "RaytracingAccelerationStructure", role: accelerationStructure},

	{"SamplerState", samplerState, stateType},
	{"SamplerComparisonState", samplerState, comparisonStateType},
	{"sampler", samplerState, stateType},
	{"sampler1D", samplerState, stateType},
	{"sampler2D", samplerState, stateType},
	{"sampler3D", samplerState, stateType},
	{"samplerCUBE", samplerState, stateType},

	{"Buffer", texture, types.SamplerType{Class: types.Texture, Dim: types.DimBuffer}},
	{"Texture1D", texture, types.SamplerType{Class: types.Texture, Dim: types.Dim1D}},
	{"Texture1DArray", texture, types.SamplerType{Class: types.Texture, Dim: types.Dim1D, Arrayed: true}},
	{"Texture2D", texture, types.SamplerType{Class: types.Texture, Dim: types.Dim2D}},
	{"Texture2DArray", texture, types.SamplerType{Class: types.Texture, Dim: types.Dim2D, Arrayed: true}},
	{"Texture2DMS", texture, types.SamplerType{Class: types.Texture, Dim: types.Dim2D, MS: true}},
	{"Texture2DMSArray", texture, types.SamplerType{Class: types.Texture, Dim: types.Dim2D, MS: true, Arrayed: true}},
	{"Texture3D", texture, types.SamplerType{Class: types.Texture, Dim: types.Dim3D}},
	{"TextureCube", texture, types.SamplerType{Class: types.Texture, Dim: types.DimCube}},
	{"TextureCubeArray", texture, types.SamplerType{Class: types.Texture, Dim: types.DimCube, Arrayed: true}},
	{"RWBuffer", texture, types.SamplerType{Class: types.Image, Dim: types.DimBuffer}},
	{"RWTexture1D", texture, types.SamplerType{Class: types.Image, Dim: types.Dim1D}},
	{"RWTexture1DArray", texture, types.SamplerType{Class: types.Image, Dim: types.Dim1D, Arrayed: true}},
	{"RWTexture2D", texture, types.SamplerType{Class: types.Image, Dim: types.Dim2D}},
	{"RWTexture2DArray", texture, types.SamplerType{Class: types.Image, Dim: types.Dim2D, Arrayed: true}},
	{"RWTexture3D", texture, types.SamplerType{Class: types.Image, Dim: types.Dim3D}},
	{"SubpassInput", texture, types.SamplerType{Class: types.SubpassInput}},
	{"SubpassInputMS", texture, types.SamplerType{Class: types.SubpassInput, MS: true}},
}

var (
	stateType           = types.SamplerType{Class: types.SamplerState, Texel: types.Void}
	comparisonStateType = types.SamplerType{Class: types.SamplerState, Texel: types.Void, Shadow: true}
)

func lookupObjectType(name string) *objectType {
	for i := range objectTypes {
		if objectTypes[i].name == name {
			return &objectTypes[i]
		}
	}
	return nil
}

// refuseUnsupported ends the parse at a word of HLSL that is not supported.
func (p *parser) refuseUnsupported(name string, pos source.Pos) {
	for _, prefix := range [...]string{"RasterizerOrdered", "FeedbackTexture", "RWTexture2DMS", "vk::"} {
		if strings.HasPrefix(name, prefix) {
			p.fatalf(pos, "'%s' is not supported", name)
		}
	}
	switch name {
	case "template", "interface", "technique", "technique10", "technique11", "RayQuery", "ResourceDescriptorHeap", "SamplerDescriptorHeap":
		p.fatalf(pos, "'%s' is not supported", name)
	}
}

// objectName is TypeName for an expression, which tells the kinds of buffer apart.
func (p *parser) objectName(n *ast.Node) string {
	if b := p.buffers[n.Root().Var]; b != nil && isBuffer(n.Type) {
		return objectTypes[slices.IndexFunc(objectTypes[:], func(o objectType) bool { return o.role == b.role })].name
	}
	return TypeName(n.Type)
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
	for i := range objectTypes {
		if o := &objectTypes[i]; o.sampler == key {
			return o.name + texel
		}
	}
	return s.String()
}
