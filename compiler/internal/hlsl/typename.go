package hlsl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// scalarNames lists the stems of the numeric types. A stem comes before any that it starts with.
var scalarNames = [...]struct {
	name    string
	kind    types.Kind
	native  types.Kind // with Options.Native16, if that differs
	relaxed bool
}{
	{name: "float16_t", kind: types.Float16},
	{name: "float32_t", kind: types.Float},
	{name: "float64_t", kind: types.Double},
	{name: "float", kind: types.Float},
	{name: "int16_t", kind: types.Int16},
	{name: "int32_t", kind: types.Int},
	{name: "int64_t", kind: types.Int64},
	{name: "int", kind: types.Int},
	{name: "uint16_t", kind: types.Uint16},
	{name: "uint32_t", kind: types.Uint},
	{name: "uint64_t", kind: types.Uint64},
	{name: "uint", kind: types.Uint},
	{name: "bool", kind: types.Bool},
	{name: "double", kind: types.Double},
	{name: "dword", kind: types.Uint},
	{"half", types.Float, types.Float16, false},
	{"min16float", types.Float, types.Float16, true},
	{"min10float", types.Float, types.Float16, true},
	{"min16int", types.Int, types.Int16, true},
	{"min12int", types.Int, types.Int16, true},
	{"min16uint", types.Uint, types.Uint16, true},
}

// numericType returns the type that a name such as float3x4 stands for, or nil.
func (p *parser) numericType(name string) (*types.Type, types.Precision) {
	for i := 0; i < len(scalarNames) && name != ""; i++ {
		s := &scalarNames[i]
		if name[0] != s.name[0] || !strings.HasPrefix(name, s.name) {
			continue
		}
		kind, precision := s.kind, types.NoPrecision
		if p.opts.Native16 && s.native != types.Invalid {
			kind = s.native
		} else if s.relaxed {
			precision = types.Medium
		}
		return withDimensions(kind, name[len(s.name):]), precision
	}
	return nil, types.NoPrecision
}

func withDimensions(k types.Kind, suffix string) *types.Type {
	isSize := func(c byte) bool { return '1' <= c && c <= '4' }
	switch {
	case suffix == "":
		return types.Of(k)
	case len(suffix) == 1 && isSize(suffix[0]):
		return vectorOf(k, int(suffix[0]-'0'))
	case len(suffix) == 3 && isSize(suffix[0]) && suffix[1] == 'x' && isSize(suffix[2]):
		return types.MatrixOf(k, int(suffix[0]-'0'), int(suffix[2]-'0'))
	}
	return nil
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
