package compiler_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

// glslang's module is invalid for each of these, so ours is held to the validator alone.
func TestLinkedModulesAreValid(t *testing.T) {
	const structs = "#version 450\nstruct S { vec2 a[2]; };\nlayout(binding = 0) buffer B { S stored; };\n"
	for name, texts := range map[string][]string{
		"automatic locations go around given ones": {
			"#version 450\nin vec2 a; layout(location = 1) in vec2 b; in mat2 c;\n" +
				"in Block { layout(location = 4) float d; }; in float e;\nout vec2 o; void main() { o = a + b * c + d + e; }",
		},
		"a struct passes between files": {
			structs + "S f(S s);\nvoid main() { stored = f(stored); }",
			structs + "S f(S s) { return s == stored ? s : stored; }",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var sources []compiler.Source
			for _, text := range texts {
				sources = append(sources, sourceOf("a.frag", text))
			}
			reftest.Validate(t, mustCompile(t, &compiler.Options{AutoLocations: true}, sources...), "vulkan1.0")
		})
	}
}

func TestBindUnused(t *testing.T) {
	src := sourceOf("a.frag", "#version 450\nuniform sampler2D unused; uniform sampler2D used; void main() { used; }")
	want := sourceOf("a.frag", "#version 450\nlayout(binding = 0) uniform sampler2D unused;\n"+
		"layout(binding = 1) uniform sampler2D used; void main() { used; }")
	if !slices.Equal(mustCompile(t, &compiler.Options{AutoBindings: true, BindUnused: true}, src), mustCompile(t, nil, want)) {
		t.Error("the resources are not numbered in order of declaration")
	}
}

func TestResourcesOfInitializersGetBindings(t *testing.T) {
	const shader = `#version 450
		%s uniform B { float b; }; %s buffer C { int c; }; %s uniform A { float a; };
		float x = 1.0, y = b;
		int unread = atomicAdd(c, 1);
		void main() { gl_FragDepth = a + y; }`
	automatic := sourceOf("a.frag", fmt.Sprintf(shader, "", "", ""))
	given := sourceOf("a.frag", fmt.Sprintf(shader, "layout(binding = 1)", "layout(binding = 2)", "layout(binding = 0)"))
	if !slices.Equal(mustCompile(t, &compiler.Options{AutoBindings: true}, automatic), mustCompile(t, nil, given)) {
		t.Error("B and C do not get the bindings after A's")
	}
}
