package standin

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// glslcCases hold for glslc too, but for the wording of messages.
var glslcCases = []struct {
	line   string
	status int
	output string // a regular expression
	made   string
}{
	{"a.frag", 0, `^$`, "a.spv"},
	{"-c a.frag i/bare.vert staged.glsl", 0, `^$`, "a.frag.spv bare.vert.spv staged.spv"},
	{"-c --target-env=vulkan1.2 a.rgen", 0, `^$`, "a.spv"},
	{"-c -S a.frag", 0, `^$`, "a.frag.spvasm"},
	{"a.frag -oout", 0, `^$`, "out"},
	{"a.frag -o a.txt", 0, `^$`, "a.txt"},
	{"-S -o - staged.glsl", 0, `OpEntryPoint GLCompute %main "main"`, ""},
	{"-S -o - -fshader-stage=vertex staged.glsl", 0, `OpEntryPoint Vertex`, ""},
	{"-S -o - a.frag -fshader-stage=vert", 0, `OpEntryPoint Fragment`, ""},
	{"-S -o - -fshader-stage=frag -", 0, `OpStore %o %float_1\n`, ""},
	{"-S -o - -fentry-point=ps a.frag", 0, `"main" %o`, ""},
	{"-S -o - -x hlsl -fshader-stage=frag -fentry-point=ps p.txt", 0, `OpEntryPoint Fragment %ps "ps"`, ""},
	{"-S -o - --target-env=vulkan1.1 --target-spv=spv1.4 a.frag", 0, `Version: 1.4`, ""},
	{"-S -o - --target-env=opengl4.5 a.frag", 0, `OriginLowerLeft`, ""},
	{"-S -o - -std=460core -w a.frag", 0, `OpSource GLSL 460`, ""},
	{"-S -o - -O a.frag", 0, `OpEntryPoint Fragment %\d+ "main" %\d+\n`, ""},
	{"-S -o - -O -g a.frag", 0, `(?s)OpName %o "o".*OpLine`, ""},
	{"-S -o - -O -O0 a.frag", 0, `OpName %o "o"`, ""},
	{"-S -o - -fnan-clamp -fhlsl-offsets packed.frag", 0, `(?s)Offset 4\n.*NClamp`, ""},
	{"-S -o - -fubo-binding-base fragment 7 -fubo-binding-base vert 9 packed.frag", 0, `Binding 7`, ""},
	{"-S -o - -fauto-bind-uniforms -fsampler-binding-base 20 bound.frag", 0, `%s Binding 20`, ""},
	{"-mfmt=c -o - a.frag", 0, `(?s)^\{0x07230203,0x00010000,(0x\w{8},){2}\n.*0x00010038\}\n$`, ""},
	{"-mfmt=num -o - a.frag", 0, `(?s)^0x07230203,.*0x00010038\n$`, ""},
	{"-E -DA=1 -DB -c macro.vert", 0, `^#version 450\n1 C\n$`, ""},
	{"-E i/bare.vert", 0, `(?s)^#version 450\n#extension GL_GOOGLE_include_directive : enable\n#line 1 "i/bare.vert"\n.*line = 3;`, ""},
	{"-E a.txt -o out", 0, `^$`, "out"},
	{"-M -I i a.frag staged.glsl", 0, `^a.frag.spv: a.frag\nstaged.spv: staged.glsl\n$`, ""},
	{"-M -MT all a.frag", 0, `^all: a.frag\n$`, ""},
	{"-MD a.frag", 0, `^$`, "a.frag.spv.d a.spv"},
	{"-MD a.frag -o out", 0, `^$`, "out out.d"},
	{"-MD -MF rule -S a.frag", 0, `^$`, "a.frag.spvasm rule"},
	{"soft.comp", 0, `(?s)warning: .*extension not supported: GL_XYZ_unheard_of.*\n1 warning generated.\n$`, "a.spv"},
	{"-Werror -w soft.comp", 0, `^$`, "a.spv"},
	{"-Werror unread.comp", 0, `^$`, "a.spv"},
	{"-S -o - -O -fpreserve-bindings -fauto-bind-uniforms bound.frag", 0, `Binding 5`, ""},
	{"-S -o - -flimit-file limits.txt wide.comp", 0, `(?s)LocalSize 2048.*%int_5\n`, ""},
	{"--show-limits", 0, `\nMaxDrawBuffers 8\n`, ""},
	{"-S -o - -fshader-stage=frag -fresource-set-binding t1 2 7 t3 0 9 -fresource-set-binding vert t1 5 5 t.hlsl", 0,
		`(?s)%t Binding 7\n[^\n]*%t DescriptorSet 2\n.*%depth Binding 9`, ""},
	{"-S -o - -fshader-stage=frag -fhlsl-functionality1 t.hlsl", 0, `%uv UserSemantic "TEXCOORD0"`, ""},
	{"--version", 0, `shaderc v2026.3`, ""},

	{"-Werror soft.comp", 1, `(?s)error: .*\n1 error generated.\n$`, ""},
	{"-o - -fshader-stage=compute --target-env=vulkan1.3 probe.comp", 1, `extension not supported: GL_XYZ_unheard_of`, ""},
	{"-c bad.frag none.frag a.frag", 1, `(?s)bad.frag:2.*error`, "a.frag.spv"},
	{"bad.frag", 1, `bad.frag:2`, ""},
	{"-DTWICE staged.glsl", 1, `staged.glsl:5.*error`, ""},
	{"-fresource-set-binding t1 2 a.frag", 1, `binding`, ""},
	{"wide.comp", 1, `wide.comp:2`, ""},
	{"-flimit=MaxLights a.frag", 1, `MaxLights`, ""},
	{"body.frag", 1, `error`, ""},
	{"a.txt", 1, `a.txt`, ""},
	{"", 1, `^glslc: error: no input files\n$`, ""},
	{"a.frag warn.frag", 1, `-c to compile`, ""},
	{"-c a.frag warn.frag -o out", 1, `-o`, ""},
	{"-MF rule a.frag", 1, `-MD`, ""},
	{"-M -MD a.frag", 1, `-MD`, ""},
	{"-c -MD -MT all a.frag warn.frag", 1, `one input file`, ""},
	{"-S -mfmt=c a.frag", 1, `error`, ""},
	{"-O2 a.frag", 1, `-O2`, ""},
	{"-std=45 a.frag", 1, `45`, ""},
	{"-x c a.frag", 1, `error`, ""},
	{"-fshader-stage=pixel a.frag", 1, `pixel`, ""},
	{"--target-spv=spv2 a.frag", 1, `spv2`, ""},
	{"-fubo-binding-base a.frag", 1, `-fubo-binding-base`, ""},
}

func checkGlslcCases(t *testing.T, command commandFunc) {
	for _, test := range glslcCases {
		t.Run(test.line, func(t *testing.T) {
			status, output, made := inFreshFolder(t, test.line, command)
			if status != test.status || !regexp.MustCompile(test.output).MatchString(output) || !slices.Equal(made, strings.Fields(test.made)) {
				t.Errorf("status %d, made %q, and printed:\n%s", status, made, output)
			}
		})
	}
}

func TestGlslcCommand(t *testing.T) { checkGlslcCases(t, Glslc) }

func TestGlslcItselfAgrees(t *testing.T) {
	program := os.Getenv("SHADERGEN_GLSLC")
	if program == "" && os.Getenv("SHADERGEN_REQUIRE_TOOLS") != "1" {
		t.Skip("SHADERGEN_GLSLC does not name glslc")
	}
	checkGlslcCases(t, func(args []string, host Host) int {
		cmd := exec.Command(program, args...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = host.Stdin, host.Stdout, host.Stderr
		_ = cmd.Run() // the status is -1 if it did not start
		return cmd.ProcessState.ExitCode()
	})
}

func TestGlslcDifferences(t *testing.T) {
	for line, want := range map[string]string{
		"-M i/bare.vert":          `^bare.vert.spv: i/bare.vert i/my\\ lib.h\n$`,
		"a.frag -o bad.frag":      `bad.frag exists and is not a SPIR-V module`,
		"-E a.frag -o a.frag":     `is one of the sources`,
		"-fmax-id-bound=5 a.frag": `over the 5 of -fmax-id-bound`,
		"bound.frag":              `compile with -fauto-bind-uniforms`,
		"a.spvasm":                `assembling is not supported`,
	} {
		t.Run(line, func(t *testing.T) {
			if _, output, made := inFreshFolder(t, line, Glslc); !regexp.MustCompile(want).MatchString(output) || made != nil {
				t.Errorf("made %q, and printed:\n%s", made, output)
			}
		})
	}
}

func TestPreprocessedTextCompilesAlike(t *testing.T) {
	inFreshFolder(t, "-E i/bare.vert -o flat.vert", Glslc)
	var direct, flat bytes.Buffer
	Compile(strings.Fields("-V flat.vert -g0 -o -"), printingTo(&flat))
	Glslc(strings.Fields("i/bare.vert -o -"), printingTo(&direct))
	if code := flat.Bytes(); len(code) < 100 || !bytes.HasSuffix(direct.Bytes(), code[len(code)-100:]) {
		t.Errorf("got %q, want the code of %q", &flat, &direct)
	}
}

func TestProgramNameChoosesTheCommand(t *testing.T) {
	for name, want := range map[string]string{
		"/usr/bin/glslc": "glslc -c", "GLSLC.EXE": "glslc -c", "glslangValidator": "compile -c", "glslc/shadergen": "-c",
	} {
		if got := strings.Join(Arguments([]string{name, "-c"}), " "); got != want {
			t.Errorf("%s runs %q, want %q", name, got, want)
		}
	}
}
