package recipe

import (
	"slices"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/reflect"
)

// A Stage is an entry point, with what its source adds to its module.
type Stage struct {
	reflect.Shader
	Facts *compiler.Facts // nil for a precompiled module
}

// Link merges the stages of a pipeline and checks them against each other, alike for the generator and for a reload.
func Link(apiVersion uint32, stages []Stage) (*reflect.Pipeline, error) {
	var shaders []reflect.Shader
	var all []reflect.Constant
	for _, s := range stages {
		if s.Facts != nil {
			s.Entry = withSemantics(s.Entry, s.Facts)
			for _, c := range Constants(s.Facts) {
				all = append(all, reflect.Constant{Stage: s.Entry.Stage, Name: c.Name, Value: c.Value})
			}
		}
		shaders = append(shaders, s.Shader)
	}
	merged, err := reflect.NewPipelineFor(apiVersion, shaders...)
	if err == nil {
		merged.Constants = all
	}
	return merged, err
}

// withSemantics returns the entry point with HLSL's semantics, which its module leaves out.
func withSemantics(entry *reflect.EntryPoint, facts *compiler.Facts) *reflect.EntryPoint {
	semantics := map[string]string{}
	for i := range facts.Variables {
		if v := &facts.Variables[i]; v.Semantic != "" && v.Name != "" {
			semantics[v.Name] = v.Semantic
		}
	}
	if len(semantics) == 0 {
		return entry
	}
	e := *entry
	e.Inputs, e.Outputs = slices.Clone(e.Inputs), slices.Clone(e.Outputs)
	for _, variables := range [][]reflect.Variable{e.Inputs, e.Outputs} {
		for i := range variables {
			if v := &variables[i]; v.Semantic == "" {
				v.Semantic = semantics[v.Name]
			}
		}
	}
	return &e
}
