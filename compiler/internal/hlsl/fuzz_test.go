package hlsl_test

import (
	"os"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// Any text must give either an error of its own or a well-formed module.
func FuzzDXC(f *testing.F) {
	header, err := os.ReadFile("testdata/run/check.hlsli")
	must(f, err)
	for _, s := range runShaders(f) {
		f.Add(strings.Replace(s.text, `#include "check.hlsli"`, string(header), 1), uint8(compiler.Compute), uint8(1))
	}
	for _, c := range dxcInterfaces {
		stage, _ := compiler.Classify(c.name)
		f.Add(c.text, uint8(stage), uint8(1))
	}
	f.Fuzz(func(t *testing.T, text string, stage, flags uint8) {
		src := compiler.Source{Name: "fuzz.hlsl", Text: []byte(text), Stage: compiler.Stage(stage) % (compiler.Mesh + 1)}
		result, err := compiler.Compile(&compiler.Options{
			Target: compiler.Vulkan1_3, Facts: true, Native16: flags&4 != 0,
			HLSLVersion: [...]compiler.HLSLVersion{compiler.HLSL2018, compiler.HLSL2021, compiler.HLSL202x, compiler.HLSL2021}[flags&3],
			DXC:         &compiler.DXCOptions{Library: src.Stage == 0, Layout: compiler.BufferLayout(flags >> 3 & 3)},
		}, src)
		if err == nil {
			_, err = spirv.Parse(result.SPIRV)
			must(t, err)
		} else if strings.Contains(err.Error(), "error: internal compiler error") {
			t.Fatal(err)
		}
	})
}
