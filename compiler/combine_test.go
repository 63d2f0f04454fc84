package compiler_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

func TestCombineSamplers(t *testing.T) {
	for name, text := range map[string]string{
		"a.frag": `#version 450
			#extension GL_EXT_samplerless_texture_functions : require
			layout(binding = 1) uniform texture2D t[2]; layout(binding = 3) uniform texture2D depth;
			layout(binding = 2) uniform sampler s; layout(binding = 4) uniform samplerShadow c;
			layout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;
			vec4 read(texture2D x, sampler y) { return texture(sampler2D(x, y), uv) + texelFetch(x, ivec2(uv), 0); }
			void main() { color = read(t[1], s) * texture(sampler2DShadow(depth, c), vec3(uv, 0.5)); }`,
		"a.frag.hlsl": `
			Texture2D t[2] : register(t1); Texture2D<float> depth : register(t3);
			SamplerState s : register(s2); SamplerComparisonState c : register(s4);
			float4 read(Texture2D x, SamplerState y, float2 uv) { SamplerState z = y; return x.Sample(z, uv) + x.Load(int3(uv, 0)); }
			float4 main(float2 uv : UV) : SV_Target { return read(t[1], s, uv) * depth.SampleCmp(c, uv, 0.5); }`,
	} {
		t.Run(name, func(t *testing.T) {
			result, err := compiler.Compile(&compiler.Options{CombineSamplers: true}, compiler.Source{Name: name, Text: []byte(text)})
			if err != nil {
				t.Fatal(err)
			}
			reftest.Validate(t, result.SPIRV, "vulkan1.0")
			module := reftest.Disassemble(t, result.SPIRV)
			got := strings.Join(regexp.MustCompile(`Binding \d|OpTypeSampler|OpSampledImage|SampleDref`).FindAllString(module, -1), ", ")
			if got != "Binding 1, Binding 3, SampleDref" {
				t.Errorf("found %s in:\n%s", got, module)
			}
		})
	}
}
