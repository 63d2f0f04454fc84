package compiler_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

func TestResultsDoNotShareTheSourcesBytes(t *testing.T) {
	const start = "#version 450\n#extension GL_GOOGLE_cpp_style_line_directive : enable\n#line 7 \"other.glsl\"\n// A comment.\n"
	for _, text := range []string{
		start + "float a__b; void main() {}",
		start + "#define BAD missing\nfloat near; void main() { BAD = nera; }\n#error stop here",
		start + "void f(); void main() { f(); }",
		start + "#pragma shader_stage(none)\n",
	} {
		for _, options := range []*compiler.Options{nil, {Facts: true}, {StagePragma: true}} {
			src := sourceOf("a.frag", text)
			result, failure := compiler.Compile(options, src)
			warnings, unchecked := compiler.Check(options, src)
			preprocessed, unread := compiler.Preprocess(options, src)
			all := func() string {
				data, err := json.Marshal([]any{result, failure, warnings, unchecked, preprocessed, unread})
				if err != nil {
					t.Fatal(err)
				}
				return string(data)
			}
			before := all()
			clear(src.Text)
			if after := all(); after != before {
				t.Errorf("clearing the source turns\n%s\ninto\n%s", before, after)
			}
		}
	}
}

// TestTablesDoNotShareTheSourcesBytes is about those that a process fills as shaders name built-ins.
func TestTablesDoNotShareTheSourcesBytes(t *testing.T) {
	eachShader(t, "same", "-V", func(t *testing.T, s *shader) {
		s.options.ReadFile = nil // a source is only read in place without it
		compile := func() (modules [][]uint32, message string) {
			sources := slices.Clone(s.sources)
			for i := range sources {
				sources[i].Text = slices.Clone(sources[i].Text)
				defer clear(sources[i].Text)
			}
			results, err := compiler.CompileProgram(&s.options, sources...)
			for _, r := range results {
				modules = append(modules, r.SPIRV)
			}
			return modules, fmt.Sprint(err)
		}
		first, firstError := compile()
		if second, secondError := compile(); !slices.EqualFunc(first, second, slices.Equal) || firstError != secondError {
			t.Errorf("a second compilation differs; the errors are %s and %s", firstError, secondError)
		}
	})
}
