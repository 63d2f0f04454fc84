package compiler_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

func compileRelaxed(text string) (*compiler.Result, error) {
	options := &compiler.Options{Relaxed: &compiler.RelaxedRules{}, AutoBindings: true, AutoLocations: true}
	return compiler.Compile(options, compiler.Source{Name: "a.vert", Text: []byte(text)})
}

func TestLooseUniformsAreGatheredAsByGlslang(t *testing.T) {
	const text = `#version 450
		struct Light { vec3 direction; mat2 turn; bool on; };
		uniform float unused; uniform vec3 tint; uniform sampler2D heights; uniform mat4 view; uniform bool flag;
		layout(shared) uniform Own { float own; };
		uniform Light lights[2]; uniform float weights[3];
		void main() {
			Light first = lights[0];
			if (flag && first.on) gl_Position = view * texture(heights, lights[1].turn * tint.xy) * weights[gl_VertexID] + own * gl_InstanceID;
		}`
	result, err := compileRelaxed(text)
	if err != nil {
		t.Fatal(err)
	}
	reftest.Validate(t, result.SPIRV, "vulkan1.0")
	reftest.SameModule(t, reftest.GlslangSource(t, "a.vert", text, "-V", "-R", "--aml", "--amb").Accepted(t).Module, result.SPIRV)
}

func TestAtomicCountersLieInStorageBlocks(t *testing.T) {
	result, err := compileRelaxed(`#version 460
		layout(binding = 1, offset = 8) uniform atomic_uint hits[2];
		layout(binding = 1) uniform atomic_uint misses;
		layout(binding = 3, offset = 4) uniform atomic_uint;
		layout(binding = 3) uniform atomic_uint other;
		void main() {
			gl_PointSize = atomicCounterIncrement(hits[1]) + atomicCounterDecrement(misses) + atomicCounterMax(other, 7u);
			memoryBarrierAtomicCounter();
		}`)
	if err != nil {
		t.Fatal(err)
	}
	reftest.Validate(t, result.SPIRV, "vulkan1.0")
	want := `(?s)"gl_AtomicCounterBlock_1".*"gl_AtomicCounterBlock_3".* 0 Offset 8\n.* 1 Offset 16\n.* 0 Offset 4\n.*IIncrement.*IDecrement.*OpISub.*UMax.*OpMemoryBarrier`
	if text := reftest.Disassemble(t, result.SPIRV); !regexp.MustCompile(want).MatchString(text) {
		t.Errorf("want %s in:\n%s", want, text)
	}
}

func TestWhatTheRelaxedRulesRefuse(t *testing.T) {
	for declarations, want := range map[string]string{
		"struct S { float f; sampler2D t; }; uniform S s;": "both data and opaque types",
		"uniform float f[];":              "needs a length",
		"uniform float f; uniform int f;": "already declared",
		"uniform atomic_uint a; layout(offset = 0) uniform atomic_uint b;": "that its binding has free",
		"uint f(atomic_uint n) { return atomicCounter(n); }":               "as a parameter is not supported",
	} {
		if _, err := compileRelaxed("#version 450\n" + declarations + "void main() {}"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", declarations, err, want)
		}
	}
}

func TestLimitsAreChecked(t *testing.T) {
	for name, want := range map[string]string{"MaxTeapots": "no limit", "MaxPatchVertices": "cannot be changed from 32"} {
		_, err := compiler.Compile(&compiler.Options{Limits: map[string]int{name: 64}}, compiler.Source{Name: "a.vert"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
