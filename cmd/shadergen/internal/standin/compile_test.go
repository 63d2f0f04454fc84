package standin

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var compileInputs = map[string]string{
	"a.frag":      "#version 450\nlayout(location = 0) out float o;\nvoid main() { o = 1.0; }",
	"a.vert":      "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include <my lib.h>\nvoid main() {}",
	"i/my lib.h":  "",
	"a.txt":       "#version 450\nvoid main() { gl_FragDepth = 1.0; }",
	"macro.vert":  "#version 450\nA B C",
	"warn.frag":   "#version 450\n#define A__B\nvoid main() {}",
	"bad.frag":    "#version 450\nvoid main() { nothing; }",
	"body.frag":   "#version 450\nvoid f();\nvoid main() { f(); }",
	"p.txt":       "float4 ps() : SV_Target { return 1; }",
	"i/bare.vert": "#version 450\n#include \"my lib.h\"\nvoid main() { int line = __LINE__; }",
	"staged.glsl": "#version 450\n#ifdef TWICE\n#pragma shader_stage(vertex)\n#endif\n#pragma shader_stage(compute)\nvoid main() {}",
	"probe.comp":  "#version 450\n#extension GL_XYZ_unheard_of : require\nvoid main() {}",
	"soft.comp":   "#version 450\n#extension GL_XYZ_unheard_of : enable\nvoid main() {}",
	"a.rgen":      "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}",
	"wide.comp":   "#version 450\nlayout(local_size_x = 2048) in;\nlayout(binding = 0) buffer B { int n; };\nvoid main() { n = gl_MaxDrawBuffers; }",
	"unread.comp": "#version 450\nlayout(binding = 0) writeonly buffer B { int n; };\nvoid main() { n *= 2; }",
	"limits.txt":  "MaxComputeWorkGroupSizeX 4096\r\nMaxDrawBuffers 5\r\n",
	"loose.vert":  "#version 450\nuniform vec4 a;\nlayout(binding = 2) uniform atomic_uint n;\nvoid main() { gl_Position = a * atomicCounter(n); }",
	"t.hlsl": `Texture2D t[2] : register(t1); Texture2D<float> depth : register(t3); SamplerState s : register(s2); SamplerComparisonState c : register(s4);
		float4 read(Texture2D x, SamplerState y, float2 uv) { SamplerState z = y; return x.Sample(z, uv) + x.Load(int3(uv, 0)); }
		float4 main(float2 uv : TEXCOORD0) : SV_Target { return read(t[1], s, uv) * depth.SampleCmp(c, uv, 0.5); }`,
	"packed.frag": `#version 450
		layout(binding = 0) uniform U { float f; vec3 v; }; layout(location = 0) out vec3 o;
		void main() { o = clamp(v, 0.0, f); }`,
	"bound.frag": `#version 450
		layout(binding = 1) uniform texture2D t; uniform sampler s; uniform sampler2D c; layout(r32f) uniform image2D i;
		uniform U { float u; }; readonly buffer B { float b; }; layout(set = 1) buffer B1 { float b1; };
		void main() { t; s; c; i; u; b; b1; }`,
}

// compileIn runs a command line in a fresh folder, and returns the names of the files that it adds.
func compileIn(t *testing.T, line string) (status int, output string, made []string) {
	return inFreshFolder(t, line, Compile)
}

type commandFunc func(args []string, host Host) int

// printingTo returns a host whose standard input is a.frag.
func printingTo(out io.Writer) Host {
	return Host{Stdin: strings.NewReader(compileInputs["a.frag"]), Stdout: out, Stderr: out, ReadFile: os.ReadFile, Version: func() string { return "shadergen v1" }}
}

func inFreshFolder(t *testing.T, line string, command commandFunc) (status int, output string, made []string) {
	t.Chdir(t.TempDir())
	for name, text := range compileInputs {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var out bytes.Buffer
	status = command(strings.Fields(line), printingTo(&out))
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		text, isInput := compileInputs[entry.Name()]
		if data, _ := os.ReadFile(entry.Name()); !entry.IsDir() && (!isInput || string(data) != text) {
			made = append(made, entry.Name())
		}
	}
	return status, out.String(), made
}

func TestCompileCommand(t *testing.T) {
	for _, test := range []struct {
		line   string
		status int
		output string // a regular expression
		made   string
	}{
		{"-V a.frag", 0, `^$`, "frag.spv"},
		{"-V -Ii a.vert a.frag", 0, `^$`, "frag.spv vert.spv"},
		{"-G -C --quiet a.frag -o out", 0, `^$`, "out"},
		{"--target-env vulkan1.2 -H a.frag", 0, `Module Version 10500`, "frag.spv"},
		{"-H --target-env vulkan1.1 --target-env spirv1.4 a.frag", 0, `Module Version 10400`, "frag.spv"},
		{"-V --stdin -S frag", 0, `^$`, "frag.spv"},
		{"-V -S frag a.txt", 0, `^$`, "frag.spv"},
		{"-H -g a.frag", 0, `(?s)String  "a.frag".*void main.*Line`, "frag.spv"},
		{"-H -g0 a.frag", 0, `OriginUpperLeft\s+Decorate`, "frag.spv"},
		{"-H -e other a.frag", 0, `EntryPoint Fragment 4  "main"`, "frag.spv"},
		{"-H -e other --source-entrypoint main a.frag", 0, `EntryPoint Fragment 4  "other"`, "frag.spv"},
		{"-H -D -S frag -e ps p.txt", 0, `EntryPoint Fragment \d+  "ps"`, "frag.spv"},
		{"-V -D -S frag p.txt", 3, `no entry point`, ""},
		{"-E -DA=1 -DB=2 -UB --define-macro C=3 macro.vert", 0, "^#version 450\n1 B 3\n$", ""},
		{"-E --preamble-text first macro.vert", 0, `first`, ""},
		{"-i a.frag", 0, `(?s)^a.frag\nShader version: 450.*Linker Objects\n[^\n]*\n$`, ""},
		{"-i -l a.frag", 0, `Linked fragment stage`, ""},
		{"body.frag", 0, `^$`, ""},
		{"-l warn.frag", 0, `warn.frag:2:9: warning`, ""},
		{"-l -w warn.frag", 0, `^$`, ""},
		{"-V -Os --SPIRV-VAL a.frag", 0, `^$`, "frag.spv"},
		{"-V --spirv-dis --glsl-version 460 a.frag", 0, `(?s)a.frag:1:1: warning: .*overridden.*OpSource GLSL 460`, "frag.spv"},
		{"-H --nan-clamp packed.frag", 0, `(?s)Offset 16\n.*\(NClamp\)`, "frag.spv"},
		{"-H --hlsl-offsets packed.frag", 0, `(?s)Offset 4\n.*\(FClamp\)`, "frag.spv"},
		{"-V -R --sdub Loose 1 3 --sacb Counts 4 --spirv-dis loose.vert", 0, `(?s)"Loose".*"Counts_2".*Binding 3\n.*Set 1\n.*Binding 2\n.*Set 4\n`, "vert.spv"},
		{"-V -R loose.vert", 2, `give it with --sdub`, ""},
		{"-V unread.comp", 0, `warning: .* writeonly`, "comp.spv"},
		{"-V -s bad.frag", 2, `^$`, ""},
		{"--version", 0, `^shadergen [^:]*: 11:16.6.0\n$`, ""},
		{"-h", 0, `^Usage`, ""},

		{"-V bad.frag", 2, `^bad.frag:2:15: error: .*\n    2 \| void main\(\) \{ nothing; \}\n      \|               \^\n`, ""},
		{"bad.frag macro.vert", 2, `(?s)bad.frag:2.*macro.vert:2`, ""},
		{"-V a.vert", 2, `add one with -I`, ""},
		{"-V body.frag", 3, `no body`, ""},

		{"", 1, `no shader file`, ""},
		{"-V none.frag", 1, `none.frag`, ""},
		{"-V a.txt", 1, `does not say which stage`, ""},
		{"-V --lto a.frag", 1, `--lto: this flag is not supported`, ""},
		{"-V -D -Od --spirv-val -S frag -e ps p.txt", 1, `cannot vouch`, ""},
		{"-V --glsl-version 45 a.frag", 1, `unknown GLSL version "45"`, ""},
		{"-V a.frag -o", 1, `-o needs a value`, ""},
		{"-V -S pixel a.frag", 1, `unknown stage "pixel"`, ""},
		{"-V --target-env vulkan2 a.frag", 1, `unknown target "vulkan2"`, ""},
		{"-V --stb a.frag", 1, `--stb: needs a base`, ""},
		{"-V --stdin", 1, `needs the stage`, ""},
		{"-V -G a.frag", 1, `choose one`, ""},
		{"-E -l a.frag", 1, `-E cannot`, ""},
		{"-o out a.frag", 1, `add -V or -G`, ""},
		{"-D -S frag p.txt", 1, `HLSL needs -V`, ""},
		{"-V -Ii a.vert a.frag -o out", 1, `2 stages`, ""},
		{"-V a.frag -o ./a.frag", 1, `is one of the sources`, ""},
		{"-V a.frag -o bad.frag", 1, `bad.frag exists and is not a SPIR-V module`, ""},
		{"-V -x a.frag -o bad.frag", 1, `bad.frag exists and is not a module in hex`, ""},
		{"-V a.frag --depfile bad.frag", 1, `bad.frag exists and is not a make rule`, "frag.spv"},
		{"-V a.frag -o none/out", 1, `cannot write none/out`, ""},
	} {
		t.Run(test.line, func(t *testing.T) {
			status, output, made := compileIn(t, test.line)
			if status != test.status || !regexp.MustCompile(test.output).MatchString(output) || !slices.Equal(made, strings.Fields(test.made)) {
				t.Errorf("status %d, made %q, and printed:\n%s", status, made, output)
			}
		})
	}
}

func TestCompileTextOutputs(t *testing.T) {
	for line, want := range map[string]string{
		"-V -Ii a.vert --depfile out":  `^vert.spv: a.vert i/my\\ lib.h\n$`,
		"-V -x a.frag -o out":          `(?s)^\t//[^\n]*\n\t0x07230203,0x00010000,(0x\w{8},){6}\n.*0x00010038\n$`,
		"-V --vn shader a.frag -o out": `(?s)const uint32_t shader\[\] = \{\n\t0x07230203,.*0x00010038\n\};\n$`,
	} {
		t.Run(line, func(t *testing.T) {
			_, output, _ := compileIn(t, line)
			if got, err := os.ReadFile("out"); err != nil || !regexp.MustCompile(want).Match(got) {
				t.Errorf("wrote %q, %v\n%s", got, err, output)
			}
			var again bytes.Buffer
			if status := Compile(strings.Fields(line), printingTo(&again)); status != 0 {
				t.Errorf("a second run cannot replace the output of the first: %s", &again)
			}
		})
	}
}

// The expected bindings, of t s c i U B B1, are those that glslang gives, but
// that under --hlsl-iomap it leaves the combined sampler without one.
func TestCompileShifts(t *testing.T) {
	binding := regexp.MustCompile(`Binding (\d+)`)
	for flags, want := range map[string]string{
		"": "1 0 2 3 4 5 0",
		"--stb 10 --ssb 20 --scsb 30 --sib 40 --sub 50 --sbb 60 --suavb 70":           "11 20 30 40 50 60 60",
		"--shift-ssbo-binding 60 1 --shift-ssbo-bindings 8 --shift-cbuffer-binding 1": "1 0 2 3 4 8 60",
		"--stb vert 10 --ssb frag 20":                                                 "1 20 0 2 3 4 0",
		"--hlsl-iomap --stb 10 --sib 40 --sbb 60 --suavb 70":                          "11 0 1 70 2 10 70",
	} {
		t.Run(flags, func(t *testing.T) {
			_, listing, _ := compileIn(t, "-H --amb "+flags+" bound.frag")
			var got []string
			for _, m := range binding.FindAllStringSubmatch(listing, -1) {
				got = append(got, m[1])
			}
			if strings.Join(got, " ") != want {
				t.Errorf("got %q, want %s\n%s", got, want, listing)
			}
		})
	}
}
