package lower

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// This file knows the names of the built-in types, and spells types for messages.

// VectorOf is types.VectorOf, but keeps float1 apart from float.
func VectorOf(k types.Kind, n int) *types.Type {
	if n == 1 {
		return types.Vector1Of(k)
	}
	return types.VectorOf(k, n)
}

// A Role is what the type in the tree does not say about an object.
type Role uint8

const (
	Plain Role = iota
	Texture
	SamplerState
	VectorTemplate
	MatrixTemplate
	ConstantBuffer
	TextureBuffer
	structuredBuffer
	rwStructuredBuffer
	appendBuffer
	consumeBuffer
	ByteBuffer
	RWByteBuffer
	InputPatch
	OutputPatch
	pointStream
	lineStream
	triangleStream
	AccelerationStructure
	RayQuery
	BufferPointer
	SpirvType
	SpirvOpaqueType
	SpirvConstant
	SpirvLiteral
)

func (r Role) IsBuffer() bool     { return r >= structuredBuffer && r <= RWByteBuffer }
func (r Role) isByteBuffer() bool { return r == ByteBuffer || r == RWByteBuffer }
func (r Role) hasCounter() bool   { return r >= rwStructuredBuffer && r <= consumeBuffer }
func (r Role) IsStream() bool     { return r >= pointStream && r <= triangleStream }

// An ObjectType is a built-in type that is not spelled like a number's.
type ObjectType struct {
	Name    string
	Role    Role
	Sampler types.SamplerType
	Ordered bool // by the rasterizer
}

var (
	stateType           = types.SamplerType{Class: types.SamplerState, Texel: types.Void}
	comparisonStateType = types.SamplerType{Class: types.SamplerState, Texel: types.Void, Shadow: true}
)

var plainObjects = [...]ObjectType{
	{Name: "vector", Role: VectorTemplate},
	{Name: "matrix", Role: MatrixTemplate},
	{Name: "ConstantBuffer", Role: ConstantBuffer},
	{Name: "TextureBuffer", Role: TextureBuffer},
	{Name: "StructuredBuffer", Role: structuredBuffer},
	{Name: "RWStructuredBuffer", Role: rwStructuredBuffer},
	{Name: "RasterizerOrderedStructuredBuffer", Role: rwStructuredBuffer, Ordered: true},
	{Name: "AppendStructuredBuffer", Role: appendBuffer},
	{Name: "ConsumeStructuredBuffer", Role: consumeBuffer},
	{Name: "ByteAddressBuffer", Role: ByteBuffer},
	{Name: "RWByteAddressBuffer", Role: RWByteBuffer},
	{Name: "RasterizerOrderedByteAddressBuffer", Role: RWByteBuffer, Ordered: true},
	{Name: "InputPatch", Role: InputPatch},
	{Name: "OutputPatch", Role: OutputPatch},
	{Name: "PointStream", Role: pointStream},
	{Name: "LineStream", Role: lineStream},
	{Name: "TriangleStream", Role: triangleStream},
	{Name: "RaytracingAccelerationStructure", Role: AccelerationStructure},
	{Name: "RayQuery", Role: RayQuery},
	{Name: "vk::BufferPointer", Role: BufferPointer},
	{Name: "vk::SpirvType", Role: SpirvType},
	{Name: "vk::SpirvOpaqueType", Role: SpirvOpaqueType},
	{Name: "vk::integral_constant", Role: SpirvConstant},
	{Name: "vk::Literal", Role: SpirvLiteral},

	{Name: "SamplerState", Role: SamplerState, Sampler: stateType},
	{Name: "SamplerComparisonState", Role: SamplerState, Sampler: comparisonStateType},
	{Name: "sampler", Role: SamplerState, Sampler: stateType},
	{Name: "sampler1D", Role: SamplerState, Sampler: stateType},
	{Name: "sampler2D", Role: SamplerState, Sampler: stateType},
	{Name: "sampler3D", Role: SamplerState, Sampler: stateType},
	{Name: "samplerCUBE", Role: SamplerState, Sampler: stateType},

	{Name: "SubpassInput", Role: Texture, Sampler: types.SamplerType{Class: types.SubpassInput}},
	{Name: "SubpassInputMS", Role: Texture, Sampler: types.SamplerType{Class: types.SubpassInput, MS: true}},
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
var objectList = sync.OnceValue(func() []ObjectType {
	list := slices.Clone(plainObjects[:])
	for _, shape := range textureShapes {
		add := func(prefix string, class types.SamplerClass, ordered bool) {
			shape.Class = class
			list = append(list, ObjectType{prefix + shape.name, Texture, shape.SamplerType, ordered})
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

var objectsByName = sync.OnceValue(func() map[string]*ObjectType {
	list, byName := objectList(), map[string]*ObjectType{}
	for i := range list {
		byName[list[i].Name] = &list[i]
	}
	return byName
})

func LookupObject(name string) *ObjectType {
	if rest, _ := strings.CutPrefix(name, "vk::"); strings.HasPrefix(rest, "SubpassInput") {
		name = rest
	}
	return objectsByName()[name]
}

// ObjectName is TypeName for an expression.
func (p *Program) ObjectName(n *ast.Node) string {
	return p.Spelling(&Declared{Type: n.Type, Flavor: FlavorOf(n)})
}

// Spelling is TypeName, but tells flavors and the kinds of buffer apart.
func (p *Program) Spelling(d *Declared) string {
	b := p.SharedBlocks[d.Type.Record]
	if b == nil || d.Type.IsArray() {
		return p.NameOf(d.Type, d.Flavor)
	}
	name := plainObjects[slices.IndexFunc(plainObjects[:], func(o ObjectType) bool { return o.Role == b.role })].Name
	if b.role.isByteBuffer() {
		return name
	}
	return name + "<" + p.Spelling(&b.Element) + ">"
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
	case IsBuffer(t):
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
		if o.Sampler == key {
			return o.Name + texel
		}
	}
	return s.String()
}
