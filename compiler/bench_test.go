package compiler_test

import (
	"math"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/workload"
)

const tinyShader = `#version 450
layout(binding = 0) uniform Camera { mat4 viewProj; };
layout(location = 0) in vec3 position;
layout(location = 0) out vec3 color;
void main() {
    color = normalize(position) * 0.5 + 0.5;
    gl_Position = viewProj * vec4(position, 1.0);
}`

const tinyHLSL = `Texture2D albedo; SamplerState linearSampler;
cbuffer Light { float3 direction; };
float4 main(float3 normal : NORMAL, float2 uv : TEXCOORD0) : SV_Target {
    return albedo.Sample(linearSampler, uv) * saturate(dot(normalize(normal), direction));
}`

// The budgets stand about a fifth above the counts, so that only a real loss fails.
var measured = []struct {
	source compiler.Source
	budget float64
}{
	{sourceOf("tiny.vert", tinyShader), 8},
	{sourceOf("tiny.frag.hlsl", tinyHLSL), 42},
	{sourceOf("small.frag", workload.Uber(0, 1)), 52},
	{sourceOf("large.frag", workload.Uber(0, workload.LargeMaterials)), 940},
}

var measuredOptions = &compiler.Options{Unlegalized: true}

func TestAllocations(t *testing.T) {
	for _, m := range measured {
		n := math.Inf(1)
		for range 20 { // the least, since the race detector empties pools at random
			n = min(n, testing.AllocsPerRun(1, func() { mustCompile(t, measuredOptions, m.source) }))
		}
		if n > m.budget {
			t.Errorf("%s takes %.0f allocations; its budget is %.0f", m.source.Name, n, m.budget)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, m := range measured {
		b.Run(m.source.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := compiler.Compile(measuredOptions, m.source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
