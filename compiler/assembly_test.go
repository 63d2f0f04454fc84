package compiler_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

// awkwardToSpell has each kind of literal, and names that collide.
const awkwardToSpell = `#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_debug_printf : require
layout(constant_id = 1) const int N = -3;
layout(binding = 0) buffer B { float16_t h[4]; double d[3]; int64_t l; int8_t c; uint16_t u; float f[6]; bfloat16_t b; };
layout(binding = 1) uniform sampler2D t;
void main() {
	h = float16_t[](1.5hf, -0.1hf, 6e-8hf, 0.0hf); d = double[](0.1lf, 1e-310lf, -1.0lf / 0.0lf);
	l = -5000000000l; c = int8_t(-3); u = 65535us; b = bfloat16_t(2.5);
	f = float[](1.0 / 0.0, 0.0 / 0.0, 1e-42, -0.0, 1e10, textureLodOffset(t, vec2(0.1), 0, ivec2(1)).x);
	int x = N + 1, x_0 = 2;
	{ int x = x_0; int float_1 = x; }
	switch (x) { case -1: debugPrintfEXT("a \"b\" \\ %d", x); }
}`

func TestAssemblyAssemblesToTheSameModule(t *testing.T) {
	result, err := compiler.Compile(&compiler.Options{Target: compiler.Vulkan1_3}, compiler.Source{Name: "a.comp", Text: []byte(awkwardToSpell)})
	if err != nil {
		t.Fatal(err)
	}
	module, err := spirv.Parse(result.SPIRV)
	if err != nil {
		t.Fatal(err)
	}
	text, binary := filepath.Join(t.TempDir(), "a.spvasm"), filepath.Join(t.TempDir(), "a.spv")
	if err := os.WriteFile(text, []byte(module.Assembly()), 0o644); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(reftest.Tool(t, "spirv-as"), text, "-o", binary).CombinedOutput(); err != nil {
		t.Fatalf("spirv-as: %v\n%s\n%s", err, out, module.Assembly())
	}
	data, err := os.ReadFile(binary)
	if err != nil {
		t.Fatal(err)
	}
	words, err := spirv.Words(data)
	if err != nil {
		t.Fatal(err)
	}
	reftest.SameModule(t, words, result.SPIRV)
}
