package compiler_test

import (
	"regexp"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func TestArraysOfArraysOfResourcesGetOneDimension(t *testing.T) {
	const text = `#version 450
		layout(binding = 0) uniform sampler2D grid[2][3];
		layout(binding = 1) uniform Light { vec4 color; } lights[4][2];
		layout(location = 0) out vec4 color;
		void main() { color = texture(grid[1][2], vec2(0)) * lights[3][1].color; }`
	for _, level := range []compiler.DebugLevel{compiler.DebugNames, compiler.DebugInfoSource} {
		result, err := compiler.Compile(&compiler.Options{Debug: level}, compiler.Source{Name: "a.frag", Text: []byte(text)})
		if err != nil {
			t.Fatal(err)
		}
		module, err := spirv.Parse(result.SPIRV)
		if err != nil {
			t.Fatal(err)
		}
		if listing := module.Assembly(); !regexp.MustCompile(`(?s)%grid %u?int_5\n.*%lights %u?int_7 `).MatchString(listing) {
			t.Errorf("want elements 5 and 7 in:\n%s", listing)
		}
		reftest.Validate(t, result.SPIRV, "vulkan1.0")
	}
}
