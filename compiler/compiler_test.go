package compiler_test

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/randprog"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/workload"
)

const includeHeader = "#version 450\n#extension GL_GOOGLE_include_directive : require\n"

func sourceOf(name, text string) compiler.Source {
	return compiler.Source{Name: name, Text: []byte(text)}
}

func mustCompile(t testing.TB, opts *compiler.Options, sources ...compiler.Source) []uint32 {
	t.Helper()
	result, err := compiler.Compile(opts, sources...)
	if err != nil {
		t.Fatal(err)
	}
	return result.SPIRV
}

func wantError(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("want an error with %q, got: %.1000v", text, err)
	}
}

func filesOf(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestClassify(t *testing.T) {
	for _, test := range []struct {
		name     string
		stage    compiler.Stage
		language compiler.Language
	}{
		{"a.vert", compiler.Vertex, compiler.GLSL},
		{"dir.frag/A.RAHIT.GLSL", compiler.AnyHit, compiler.GLSL},
		{"a.mesh.HLSL", compiler.Mesh, compiler.HLSL},
		{"a.hlsl", 0, compiler.HLSL},
		{"vert", 0, compiler.GLSL},
	} {
		if stage, language := compiler.Classify(test.name); stage != test.stage || language != test.language {
			t.Errorf("%s: got %q, %d", test.name, stage, language)
		}
	}
}

func TestIncludeSearchOrder(t *testing.T) {
	fsys := filesOf(map[string]string{
		"shaders/a.comp":       includeHeader + "#include \"lib\\near.h\"\n#include <far.h>\n#include \"../top.h\"\nvoid main() {}",
		"shaders/lib/near.h":   "#include \"beside.h\"\n#include \"outer.h\"\n#include \"beside.h\"",
		"shaders/lib/beside.h": "",
		"shaders/beside.h":     "#error the including file's folder comes first",
		"shaders/outer.h":      "",
		"shaders/far.h":        "#error <name> is not looked for beside the file",
		"first/far.h":          "",
		"second/far.h":         "#error the folders are searched in order",
		"top.h":                "",
	})
	result, err := compiler.CompileFS(&compiler.Options{IncludeDirs: []string{"none", "first", "second"}}, fsys, "shaders/a.comp")
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"shaders/lib/near.h", "shaders/lib/beside.h", "shaders/outer.h", "first/far.h", "top.h"}
	if !slices.Equal(result.Includes, want) {
		t.Errorf("included %q, want %q", result.Includes, want)
	}
}

// A carelessFS opens whatever it is asked for, as a bare os.Open would.
type carelessFS struct{ fstest.MapFS }

func (c carelessFS) ReadFile(name string) ([]byte, error) {
	if strings.HasSuffix(name, "secret.h") && !fs.ValidPath(name) {
		return nil, nil
	}
	return c.MapFS.ReadFile(name)
}

func TestIncludesCannotLeaveTheFileSystem(t *testing.T) {
	for _, name := range []string{"../secret.h", `..\secret.h`, "/secret.h", "a/../../secret.h"} {
		fsys := carelessFS{filesOf(map[string]string{"a.comp": includeHeader + "#include \"" + name + "\"\nvoid main() {}"})}
		_, err := compiler.CompileFS(&compiler.Options{IncludeDirs: []string{".."}}, fsys, "a.comp")
		wantError(t, err, "a.comp:3:1: error: cannot include")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "#version 310 es\n#define TWICE(x) \\\n  (2 * (x)) // é\nlayout(std430) buffer B { int n; };\nvoid main() { n = TWICE(__LINE__); }\n"
	utf16Of := func(order binary.AppendByteOrder) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	opts := &compiler.Options{AutoBindings: true}
	want := mustCompile(t, opts, sourceOf("a.comp", text))
	for name, saved := range map[string]string{
		"crlf.comp":           strings.ReplaceAll(text, "\n", "\r\n"),
		"cr.comp":             strings.ReplaceAll(text, "\n", "\r"),
		"bom.comp":            "\ufeff" + text,
		"little.comp":         utf16Of(binary.LittleEndian),
		"big.comp":            utf16Of(binary.BigEndian),
		"bytes.comp":          strings.ReplaceAll(text, "é", "\xe9\x00\xff"),
		"unended.comp":        strings.TrimSpace(text),
		"my shaders/é à.COMP": text,
	} {
		if !slices.Equal(mustCompile(t, opts, sourceOf(name, saved)), want) {
			t.Errorf("%s gives another module", name)
		}
	}
}

func TestAdvice(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a.frag", "void main() {}", "#version 4"},
		{"a.fs", "#version 450\nvoid main() {}", "end it in one of .vert"},
		{"a.frag", "#version 450\nuniform float f;\nvoid main() {}", "block"},
		{"a.frag", "#\x00v\x00e\x00r\x00s\x00", "UTF-8"},
	} {
		_, err := compiler.Compile(nil, sourceOf(test.name, test.text))
		wantError(t, err, test.want)
	}
}

func TestBadArguments(t *testing.T) {
	vertex, fragment := sourceOf("a.vert", "#version 450\nvoid main() {}"), sourceOf("a.frag", "#version 450\nvoid main() {}")
	for want, opts := range map[string]*compiler.Options{
		"unknown target":         {Target: 99},
		"unknown SPIR-V version": {SPIRV: 14},
		"holds a line end":       {Defines: []string{"A=1\nint x;"}},
		"invalid binding shift":  {Shifts: []compiler.Shift{{Base: -1}}},
	} {
		_, err := compiler.Compile(opts, vertex)
		wantError(t, err, want)
	}
	_, err := compiler.Compile(nil)
	wantError(t, err, "no source")
	_, err = compiler.Compile(nil, vertex, fragment)
	wantError(t, err, "2 stages")
}

func TestDiagnosticsAreValues(t *testing.T) {
	fsys := filesOf(map[string]string{"a.comp": includeHeader + "#include \"b.h\"", "b.h": "#define M nothing\nvoid main() { M; }"})
	_, err := compiler.CompileFS(nil, fsys, "a.comp")
	var failed *compiler.Error
	if !errors.As(err, &failed) || len(failed.Diagnostics) != 1 || failed.Linking {
		t.Fatalf("got %#v", err)
	}
	d := failed.Diagnostics[0]
	if d.Position != (compiler.Position{File: "b.h", Line: 2, Column: 15}) || d.LineText != "void main() { M; }" || len(d.Notes) < 2 ||
		d.Notes[0].Position.String() != "b.h:1:9" || d.Notes[1].Position.String() != "a.comp:3:1" {
		t.Errorf("got %#v", d)
	}
}

func TestPanicBecomesAnError(t *testing.T) {
	opts := &compiler.Options{ReadFile: func(string) ([]byte, error) { panic("a fault") }}
	_, err := compiler.Compile(opts, sourceOf("a.comp", includeHeader+"#include \"b.h\""))
	wantError(t, err, "internal compiler error: a fault")
}

func TestConcurrentUse(t *testing.T) {
	opts := &compiler.Options{AutoBindings: true, AutoLocations: true, Facts: true}
	sources := []compiler.Source{
		sourceOf("a.frag", workload.Uber(0, 2)),
		sourceOf("b.frag", randprog.Generate(1, 4)),
		sourceOf("c.vert", "#version 450\nvoid main() { gl_ClipDistance[3] = 1.0; }"),
		sourceOf("d.vert", "#version 450\nvoid main() { gl_ClipDistance[1] = 1.0; }"),
		sourceOf("e.frag.hlsl", "Texture2D t; SamplerState s; float4 main(float2 uv : UV) : SV_Target { return t.Sample(s, uv); }"),
	}
	// The goroutines come first, so that they race for whatever is made on first use.
	modules := make([][]uint32, 4*len(sources))
	var wg sync.WaitGroup
	for i := range modules {
		wg.Go(func() {
			if result, err := compiler.Compile(opts, sources[i%len(sources)]); err == nil {
				modules[i] = result.SPIRV
			}
		})
	}
	wg.Wait()
	for i, module := range modules {
		if src := sources[i%len(sources)]; !slices.Equal(module, mustCompile(t, opts, src)) {
			t.Errorf("%s gives another module when compiled beside others", src.Name)
		}
	}
}
