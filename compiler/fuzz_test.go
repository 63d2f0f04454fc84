package compiler_test

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

func FuzzGLSL(f *testing.F) { fuzzLanguage(f, compiler.GLSL) }
func FuzzHLSL(f *testing.F) { fuzzLanguage(f, compiler.HLSL) }

// fuzzLanguage starts from the test shaders. Any text must give either an
// error of its own or a well-formed module.
func fuzzLanguage(f *testing.F, language compiler.Language) {
	err := filepath.WalkDir("testdata", func(path string, _ fs.DirEntry, err error) error {
		if stage, its := compiler.Classify(path); err == nil && stage != 0 && its == language {
			text, err := os.ReadFile(path)
			f.Add(text, uint8(stage-1), uint8(compiler.Vulkan1_3))
			return err
		}
		return err
	})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text []byte, stage, target uint8) {
		opts := &compiler.Options{
			Target: compiler.Target(target) % (compiler.NoTarget + 1), Trees: io.Discard,
			AutoBindings: true, AutoLocations: true, Facts: true, Debug: compiler.DebugLevel(target>>6) % 3,
		}
		src := compiler.Source{Name: "fuzz", Text: text, Stage: compiler.Stage(stage)%compiler.Mesh + 1, Language: language}
		result, err := compiler.Compile(opts, src)
		if err != nil && strings.Contains(err.Error(), "error: internal compiler error") {
			t.Fatal(err)
		}
		if err == nil && opts.Target != compiler.NoTarget {
			if _, err := spirv.Parse(result.SPIRV); err != nil {
				t.Fatal(err)
			}
		}
	})
}
