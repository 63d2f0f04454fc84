// Package hlsltest runs HLSL shaders that check their own results. They cover
// what a comparison with glslang cannot: what it refuses, or compiles wrongly.
package hlsltest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/example/internal/gpu"
	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
	"github.com/vkngwrapper/core/v3/core1_0"
)

// What testdata/check.hlsli writes for a line.
const (
	held   = 1
	failed = 2
)

func TestMeaning(t *testing.T) {
	device := gputest.Open(t)
	paths, err := filepath.Glob("testdata/*.comp.hlsl")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no shaders: %v", err)
	}
	for _, path := range paths {
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		t.Run(name, func(t *testing.T) { checkLines(t, device, path, false) })
		if slices.Contains(validAsGenerated, name) {
			t.Run(name+" unlegalized", func(t *testing.T) { checkLines(t, device, path, true) })
		}
	}
}

// validAsGenerated are the shaders that need no legalization to run. Without it they must mean the same.
var validAsGenerated = []string{"aggregates", "atomics", "buffers", "conversions", "flow", "intrinsics", "library", "queue"}

func checkLines(t *testing.T, device *gpu.Device, path string, unlegalized bool) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	options := &compiler.Options{Target: compiler.Vulkan1_1, ReadFile: os.ReadFile, Unlegalized: unlegalized}
	result, err := compiler.Compile(options, compiler.Source{Name: filepath.ToSlash(path), Text: text})
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(text), "\n")
	verdicts := make([]byte, 4*(len(lines)+1))
	gputest.Dispatch(t, device, result.SPIRV, 1,
		gputest.Binding{Data: verdicts}, gputest.Binding{Data: counting()},
		gputest.Binding{Data: counting(), Uniform: true}, gputest.Binding{Data: bytes.Repeat([]byte{0}, 4)})
	judge(t, path, lines, verdicts, unlegalized)
}

// TestStages passes values through all five stages of a pipeline, in both dialects.
func TestStages(t *testing.T) {
	const path = "testdata/stages.hlsl"
	device := gputest.Open(t)
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	stages := []struct {
		entry string
		stage compiler.Stage
		flag  core1_0.ShaderStageFlags
	}{
		{"vertex", compiler.Vertex, core1_0.StageVertex},
		{"hull", compiler.TessControl, core1_0.StageTessellationControl},
		{"domain", compiler.TessEvaluation, core1_0.StageTessellationEvaluation},
		{"geometry", compiler.Geometry, core1_0.StageGeometry},
		{"pixel", compiler.Fragment, core1_0.StageFragment},
	}
	for _, version := range []compiler.HLSLVersion{0, compiler.HLSL2021} {
		t.Run(fmt.Sprint("HV ", version), func(t *testing.T) {
			modules := map[core1_0.ShaderStageFlags][]uint32{}
			for _, s := range stages {
				options := &compiler.Options{Target: compiler.Vulkan1_1, ReadFile: os.ReadFile, HLSLVersion: version, EntryPoint: "main", SourceEntryPoint: s.entry}
				result, err := compiler.Compile(options, compiler.Source{Name: path, Text: text, Stage: s.stage})
				if err != nil {
					t.Fatal(err)
				}
				modules[s.flag] = result.SPIRV
			}
			lines := strings.Split(string(text), "\n")
			verdicts := make([]byte, 4*(len(lines)+1))
			gputest.Draw(t, device, modules, gputest.Binding{Data: verdicts})
			judge(t, path, lines, verdicts, false)
		})
	}
}

func judge(t *testing.T, path string, lines []string, verdicts []byte, unlegalized bool) {
	for i, line := range lines {
		switch verdict := binary.LittleEndian.Uint32(verdicts[4*(i+1):]); {
		case unlegalized && strings.HasSuffix(line, "// undefined until legalized"):
		case verdict&failed != 0:
			t.Errorf("%s:%d is false: %s", path, i+1, strings.TrimSpace(line))
		case verdict != held && strings.Contains(line, "CHECK("):
			t.Errorf("%s:%d was not run", path, i+1)
		}
	}
}

// counting returns the floats from 0 to 63.
func counting() (data []byte) {
	for i := range 64 {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(i)))
	}
	return data
}
