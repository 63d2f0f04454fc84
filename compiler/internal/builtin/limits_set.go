package builtin

// This file lets a compilation set resource limits of its own.

import (
	"strings"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
)

// Limits holds the limits that differ from the standard ones, by their names in glslang's and glslc's limit files.
type Limits map[string]int

// Or returns the limit of that name, or standard if it is not set.
func (l Limits) Or(name string, standard int) int {
	if value, ok := l[name]; ok {
		return value
	}
	return standard
}

// Apply gives a gl_Max or gl_Min constant, just made, its value.
func (l Limits) Apply(v *ast.Var) {
	if len(l) == 0 || !strings.HasPrefix(v.Name, "gl_M") {
		return
	}
	for i, value := range v.Values {
		v.Values[i] = ast.IntValue(value.Kind, int64(l.Or(limitName(v.Name, i, len(v.Values)), int(value.Int()))))
	}
}

// limitName returns the name of component i of a constant with n.
func limitName(constant string, i, n int) string {
	name := strings.TrimPrefix(constant, "gl_")
	if n == 1 {
		return name
	}
	if name, ok := strings.CutSuffix(name, "NV"); ok {
		return name + "XYZ"[i:i+1] + "_NV"
	}
	return name + "XYZ"[i:i+1]
}

// StandardLimits returns every limit.
func StandardLimits() Limits {
	all := Limits{ // those that no constant shows
		"MaxMeshOutputVerticesEXT": MaxMeshOutputVerticesEXT, "MaxMeshOutputPrimitivesEXT": MaxMeshOutputPrimitivesEXT, "MaxMeshViewCountEXT": MaxMeshViewCountNV,
		"MaxMeshWorkGroupSizeX_EXT": MaxMeshWorkGroupSizeXEXT, "MaxMeshWorkGroupSizeY_EXT": MaxMeshWorkGroupSizeYEXT, "MaxMeshWorkGroupSizeZ_EXT": MaxMeshWorkGroupSizeZEXT,
		"MaxTaskWorkGroupSizeX_EXT": MaxMeshWorkGroupSizeXEXT, "MaxTaskWorkGroupSizeY_EXT": MaxMeshWorkGroupSizeYEXT, "MaxTaskWorkGroupSizeZ_EXT": MaxMeshWorkGroupSizeZEXT,
	}
	for i := range limitConstants {
		for _, c := range limitConstants[i].constants {
			for i, value := range c.values {
				all[limitName(c.name, i, len(c.values))] = int(value)
			}
		}
	}
	return all
}

// FixedLimits are those that size built-in arrays or the compiler's own tables, and so cannot be set.
var FixedLimits = []string{
	"MaxClipDistances", "MaxCullDistances", "MaxSamples", "MaxPatchVertices", "MaxMeshViewCountNV", "MaxAtomicCounterBindings",
	"MaxTransformFeedbackBuffers", "MaxTransformFeedbackInterleavedComponents",
}
