package standin

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const dxcShader = `#include "gain.hlsli"
cbuffer Grade : register(b1, space2) { float3 tint; };
Texture2D unused : register(t3);
cbuffer Weather : register(b4) { float fog; };
float loose;
float4 main() : SV_Target { return float4(tint * GAIN, loose); }
float4 Other() : SV_Target { return 0; }
`

func TestDXCCommand(t *testing.T) {
	const ps = "-spirv -T ps_6_0 -I inc a.hlsl "
	for _, test := range []struct {
		line   string
		status int
		output string // a regular expression
		made   string
	}{
		{ps, 0, `(?s)OpEntryPoint Fragment %\w+ "main".*OpConstant %float 2\n`, ""},
		{ps + "-Fo a.spv -Fc a.txt", 0, `^$`, "a.spv a.txt"},
		{"/spirv /Tps_6_6 /I inc /E Other /Foa.spv a.hlsl /Zi /Od /nologo -Wno-conversion", 0, `^$`, "a.spv"},
		{ps + "-E Other -fspv-entrypoint-name=shade", 0, `OpEntryPoint Fragment %\w+ "shade"`, ""},
		{ps + "-D GAIN=3", 0, `OpConstant %float 3\n`, ""},
		{ps + "-DGAIN -P -Fi -", 0, `tint \* 1,`, ""},
		{ps + "-P", 0, `^$`, "a.i"},
		{ps + "-Fh - -Vn code", 0, `^const unsigned char code\[\] = \{\n  0x03, 0x02, 0x23, 0x07,`, ""},
		{ps + "-M -Fo a.spv", 0, `^a.spv: a.hlsl inc/gain.hlsli\n$`, ""},
		{ps + "-MD -Fo a.spv", 0, `^$`, "a.d a.spv"},
		{ps + "-fspv-target-env=vulkan1.1spirv1.4", 0, `Version: 1.4`, ""},
		{ps + "-fvk-b-shift 20 2 -fvk-b-shift 50 0", 0, `Binding 21\n`, ""},
		{ps + "-fvk-bind-register b1 2 7 4 -fvk-bind-register b4 0 1 0 -fvk-bind-register t3 0 0 0 -fvk-bind-globals 9 5", 0, `(?s)Binding 7\n.*Binding 9\n|Binding 9\n.*Binding 7\n`, ""},
		{ps + "-fspv-preserve-bindings -DGAIN=float2(1,fog).x", 0, `Binding 4\n`, ""},
		{ps + "-fspv-debug=vulkan-with-source -Zi", 0, `NonSemantic.Shader.DebugInfo.100`, ""},
		{"--version", 0, `DXC`, ""},

		{"-T ps_6_0 a.hlsl", 1, `DXIL output is not supported`, ""},
		{ps + "-Fre a.bin", 1, `-Fre: DXIL output is not supported`, ""},
		{"-spirv a.hlsl", 1, `-T ps_6_0`, ""},
		{"-spirv -T ps_6_0", 1, `one input file`, ""},
		{"-spirv -T ps_6_0 a.hlsl", 1, `a.hlsl:1:\d+: error: .*gain.hlsli`, ""},
		{ps + "-T ps_7_0", 1, `ps_6_0 to ps_6_8`, ""},
		{ps + "-T fx_5_0", 1, `"fx"`, ""},
		{ps + "-E None", 1, `None`, ""},
		{ps + "-HV 2016", 1, `2018, 2021 or 202x`, ""},
		{ps + "-fspv-target-env=universal1.5", 1, `"universal1.5" is not supported`, ""},
		{ps + "-fspv-print-all", 1, `-fspv-print-all: this flag is not supported`, ""},
		{ps + "-fvk-use-dx-layout -fvk-use-gl-layout", 1, `another layout`, ""},
		{ps + "-fvk-bind-register x1 0 0 0", 1, `such as t3`, ""},
		{ps + "-fvk-bind-globals 1", 1, `a binding and a set`, ""},
		{ps + "-Fo a.hlsl", 1, `one of the sources`, ""},
	} {
		t.Run(test.line, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := errors.Join(os.Mkdir("inc", 0o777), os.WriteFile("a.hlsl", []byte(dxcShader), 0o666),
				os.WriteFile("inc/gain.hlsli", []byte("#ifndef GAIN\n#define GAIN 2\n#endif\n"), 0o666)); err != nil {
				t.Fatal(err)
			}
			var output bytes.Buffer
			status := DXC(append([]string{""}, strings.Fields(test.line)...), printingTo(&output))
			made, _ := filepath.Glob("a.[^h]*")
			if status != test.status || !regexp.MustCompile(test.output).Match(output.Bytes()) || !slices.Equal(made, strings.Fields(test.made)) {
				t.Errorf("status %d, made %q, and printed:\n%s", status, made, &output)
			}
		})
	}
}
