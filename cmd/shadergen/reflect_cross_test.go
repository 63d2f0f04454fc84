package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/reflect"
)

// crossModule is the output of spirv-cross --reflect.
type crossModule struct {
	EntryPoints []struct {
		Name, Mode  string
		Workgroup   []int  `json:"workgroup_size"`
		Specialized []bool `json:"workgroup_size_is_spec_constant_id"`
	}
	Types                  map[string]crossVariable
	Inputs, Outputs        []crossVariable
	UBOs, SSBOs            []crossVariable
	Textures, Images       []crossVariable
	SeparateImages         []crossVariable `json:"separate_images"`
	Samplers               []crossVariable `json:"separate_samplers"`
	SubpassInputs          []crossVariable `json:"subpass_inputs"`
	AccelerationStructures []crossVariable `json:"acceleration_structures"`
	PushConstants          []crossVariable `json:"push_constants"`
	Constants              []struct {
		Name, Type string
		ID         int
		Default    any `json:"default_value"`
	} `json:"specialization_constants"`
}

// crossVariable is a variable, a member or a type.
type crossVariable struct {
	Members                                           []crossVariable
	Name, Type, Format                                string
	Array                                             []int
	Literal                                           []bool `json:"array_size_is_literal"`
	Set, Binding, Location, Index, Offset             int
	Attachment                                        int  `json:"input_attachment_index"`
	BlockSize                                         int  `json:"block_size"`
	ArrayStride                                       int  `json:"array_stride"`
	MatrixStride                                      int  `json:"matrix_stride"`
	RowMajor                                          bool `json:"row_major"`
	Pointer                                           bool `json:"physical_pointer"`
	ReadOnly, WriteOnly, Coherent, Volatile, Restrict bool
}

var crossStages = map[string]reflect.Stage{
	"vert": reflect.Vertex, "tesc": reflect.TessControl, "tese": reflect.TessEvaluation, "geom": reflect.Geometry,
	"frag": reflect.Fragment, "comp": reflect.Compute,
	"rgen": reflect.RayGeneration, "rahit": reflect.AnyHit, "rchit": reflect.ClosestHit, "rmiss": reflect.Miss,
	"rint": reflect.Intersection, "rcall": reflect.Callable,
}

func (m *crossModule) facts() []string {
	var l factList
	for _, e := range m.EntryPoints {
		l.add("entry point %s %v", e.Name, crossStages[e.Mode])
		for i, size := range e.Workgroup {
			if e.Specialized[i] {
				l.add("workgroup %d is constant %d", i, size)
			} else if size != 0 {
				l.add("workgroup %d is %d", i, size)
			}
		}
	}
	for direction, variables := range map[string][]crossVariable{"input": m.Inputs, "output": m.Outputs} {
		for _, v := range variables {
			if v.Type[0] == '_' {
				l.add("%s struct %v", direction, v.lengths())
			} else {
				l.add("%s %s %v location %d index %d", direction, v.Type, v.lengths(), v.Location, v.Index)
			}
		}
	}
	for descriptor, variables := range map[reflect.DescriptorType][]crossVariable{
		reflect.UniformBuffer: m.UBOs, reflect.StorageBuffer: m.SSBOs, reflect.CombinedImageSampler: m.Textures,
		reflect.StorageImage: m.Images, reflect.SampledImage: m.SeparateImages, reflect.Sampler: m.Samplers,
		reflect.InputAttachment: m.SubpassInputs, reflect.AccelerationStructure: m.AccelerationStructures,
	} {
		for _, v := range variables {
			m.binding(&l, descriptor, v)
		}
	}
	for _, v := range m.PushConstants {
		m.members(&l, "push constants", v.Type)
	}
	for _, c := range m.Constants {
		l.add("constant %d", c.ID)
		if f, ok := c.Default.(float64); ok && c.Type != "float" {
			c.Default = int64(f)
		}
		if c.Name != "" && c.Default != nil {
			l.add("constant %d %s %s = %v", c.ID, c.Name, c.Type, c.Default)
		}
	}
	return l
}

func (m *crossModule) binding(l *factList, descriptor reflect.DescriptorType, v crossVariable) {
	subject := fmt.Sprintf("set %d binding %d", v.Set, v.Binding)
	if v.Type[0] == '_' {
		l.add("%s size %d", subject, v.BlockSize)
		m.members(l, subject, v.Type)
	} else if descriptor != reflect.Sampler && descriptor != reflect.AccelerationStructure {
		l.add("%s %s", subject, v.Name)
	}
	if v.Format != "" {
		l.add("%s format %s", subject, strings.ReplaceAll(v.Format, "_", ""))
	}
	if descriptor == reflect.StorageBuffer {
		l.add("%s access %v", subject, v.access())
	}
	if strings.HasSuffix(v.Type, "Buffer") {
		texel := map[reflect.DescriptorType]reflect.DescriptorType{reflect.StorageImage: reflect.StorageTexelBuffer}
		descriptor = cmp.Or(texel[descriptor], reflect.UniformTexelBuffer)
	}
	l.add("%s %v %v attachment %d", subject, descriptor, v.lengths(), v.Attachment)
}

func (v crossVariable) access() (access reflect.Access) {
	for flag, set := range map[reflect.Access]bool{
		reflect.ReadOnly: v.ReadOnly, reflect.WriteOnly: v.WriteOnly, reflect.Coherent: v.Coherent,
		reflect.Volatile: v.Volatile, reflect.Restrict: v.Restrict,
	} {
		if set {
			access |= flag
		}
	}
	return access
}

func (v crossVariable) lengths() (all []int) {
	for i, n := range slices.Backward(v.Array) {
		if !v.Literal[i] {
			n = specialized
		}
		all = append(all, n)
	}
	return all
}

func (m *crossModule) members(l *factList, path, block string) {
	for i, v := range m.Types[block].Members {
		at := fmt.Sprintf("%s.%d", path, i)
		switch {
		case v.Pointer || m.Types[v.Type].Pointer:
			l.add("%s %s pointer %v offset %d", at, v.Name, v.lengths(), v.Offset)
			continue
		case v.Type[0] == '_':
			m.members(l, at, v.Type)
			v.Type = "struct"
		}
		l.add("%s %s %s %v offset %d strides %d %d row-major %t", at, v.Name, v.Type, v.lengths(), v.Offset, v.ArrayStride, v.MatrixStride, v.RowMajor)
	}
}

// dropUnlistedOutputs removes the outputs that the module declares but its entry
// point does not list. They are no part of the shader, yet spirv-cross prints them.
func (m *crossModule) dropUnlistedOutputs(module []byte) {
	words, _ := spirv.Words(module) // reflection has read it
	parsed, _ := spirv.Parse(words)
	var listed []spirv.ID
	var unlisted []string
	names := map[spirv.ID]string{}
	for _, in := range parsed.Instructions {
		switch {
		case in.Op == spirv.OpEntryPoint:
			_, listed = spirv.DecodeString(in.Operands[2:])
		case in.Op == spirv.OpName:
			names[in.Operands[0]], _ = spirv.DecodeString(in.Operands[1:])
		case in.Op == spirv.OpVariable && in.Operands[0] == uint32(spirv.StorageClassOutput) && !slices.Contains(listed, in.Result):
			unlisted = append(unlisted, names[in.Result])
		}
	}
	m.Outputs = slices.DeleteFunc(m.Outputs, func(v crossVariable) bool { return slices.Contains(unlisted, v.Name) })
}
