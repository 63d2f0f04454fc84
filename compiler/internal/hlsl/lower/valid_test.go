package lower_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/hlsl/lower"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

// These tests try every intrinsic, method and operator on many types. Each
// attempt must end in a plain error, or else in a module that is valid.

func compile(name, text string) (*compiler.Result, error) {
	options := &compiler.Options{Target: compiler.Vulkan1_2, AutoBindings: true}
	return compiler.Compile(options, compiler.Source{Name: name, Text: []byte(text)})
}

func TestMemberInPaddingOfRowMajorMatrixWarns(t *testing.T) {
	for members, want := range map[string]int{
		"row_major float2x3 m; float a;":     1,
		"row_major float3x2 m[2]; float2 a;": 1,
		"row_major float2x3 m; float2 a;":    0,
		"float3x3 m; float a;":               0,
	} {
		result, err := compile("a.frag.hlsl", "cbuffer B { "+members+" }; float main() : SV_Target { return a; }")
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Warnings) != want {
			t.Errorf("%s: want %d warnings, got %v", members, want, result.Warnings)
		}
	}
}

func TestMemberInPaddingOfNestedMatrixWarns(t *testing.T) {
	const text = `struct S { row_major double3x3 m; }; cbuffer B { S s[2]; float a; }; float main() : SV_Target { return a; }`
	for layout, want := range map[compiler.BufferLayout]int{compiler.DirectXLayout: 1, compiler.OpenGLLayout: 0} {
		options := &compiler.Options{Target: compiler.Vulkan1_2, HLSLVersion: compiler.HLSL2021, DXC: &compiler.DXCOptions{Layout: layout}}
		result, err := compiler.Compile(options, compiler.Source{Name: "a.frag.hlsl", Text: []byte(text)})
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Warnings) != want {
			t.Errorf("layout %v: want %d warnings, got %v", layout, want, result.Warnings)
		}
	}
}

// A trial is a shader with a %s where its statements go.
type trial struct{ name, template string }

// run returns how many of the statements compile, and validates those.
func (tr trial) run(t *testing.T, statements []string) int {
	t.Helper()
	var accepted []string
	for _, statement := range statements {
		_, err := compile(tr.name, fmt.Sprintf(tr.template, statement))
		var failed *compiler.Error
		switch {
		case err == nil:
			accepted = append(accepted, statement)
		case !errors.As(err, &failed) || strings.Contains(err.Error(), "internal"):
			t.Errorf("%s: %v", statement, err)
		}
	}
	tr.validate(t, accepted)
	return len(accepted)
}

// validate halves the statements until it has one to blame.
func (tr trial) validate(t *testing.T, statements []string) bool {
	t.Helper()
	if len(statements) == 0 {
		return true
	}
	result, err := compile(tr.name, fmt.Sprintf(tr.template, strings.Join(statements, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	problem := reftest.Invalid(t, result.SPIRV, "vulkan1.2")
	half := len(statements) / 2
	if problem != "" && (half == 0 || tr.validate(t, statements[:half]) && tr.validate(t, statements[half:])) {
		t.Errorf("%s: %s", strings.Join(statements, " "), problem)
	}
	return problem == ""
}

// operands are variables of many types whose values are not known, and constants.
var operands = []string{"f", "f1", "f3", "f4", "m", "w", "i", "i2", "u", "u4", "b", "b3", "d", "d2", "h2", "l", "s", "2", "0.5"}

const operandShader = `
struct S { float x; int2 y; };
RWStructuredBuffer<float> sink;
float4 main(float4 v : V, float3 given : GIVEN) : SV_Target {
	float f = v.x; float1 f1 = v.y; float3 f3 = v; float4 f4 = v; float2x2 m = v; float2x3 w = { v, v.xy };
	int i = v.x; int2 i2 = v; uint u = v.x; uint4 u4 = v; bool b = v.x; bool3 b3 = v;
	double d = v.x; double2 d2 = v; float16_t2 h2 = v; int64_t l = v.x; S s = { v.xyz };
	%s
	return f + f1 + f3.x + f4 + m._11 + w._11 + i + i2.x + u + u4 + b + b3.x + d + d2.x + h2.x + l + s.x;
}`

// kept stores a value, so that it is not removed as dead code.
func kept(expression string) string { return "sink[u] += (float)(" + expression + ");" }

func TestIntrinsicsAreValid(t *testing.T) {
	lists := []string{"", "given", "given, u", "given, i2", "f3, f3, f", "f4, f4, 1", "u, i2, u4", "d, u, u", "f3, w", "w, f3", "m, w", `"%d", i`}
	for _, a := range operands {
		lists = append(lists, a, a+", "+a, a+", f", a+", "+a+", "+a)
	}
	elsewhere := []string{"TraceRay", "CallShader", "ReportHit", "IgnoreHit", "AcceptHitAndEndSearch", "DispatchMesh", "SetMeshOutputCounts", "GetAttributeAtVertex"}
	for _, name := range lower.IntrinsicNames() {
		if slices.Contains(elsewhere, name) || strings.HasPrefix(name, "vk::") || strings.HasPrefix(name, "Interlocked") || strings.Contains(name, "Barrier") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var statements []string
			for _, list := range lists {
				if call := name + "(" + list + ")"; name == "clip" || name == "sincos" || name == "printf" || list == "d, u, u" {
					statements = append(statements, call+";")
				} else {
					statements = append(statements, kept(call))
				}
			}
			if (trial{"a.frag.hlsl", operandShader}).run(t, statements) == 0 {
				t.Error("no call compiles")
			}
		})
	}
}

func TestOperatorsAreValid(t *testing.T) {
	for _, op := range strings.Fields("+ * / % << & == < && = += *= %= >>= ^= ?1: ,") {
		t.Run(op, func(t *testing.T) {
			t.Parallel()
			var statements []string
			for _, a := range operands {
				for _, b := range operands {
					statements = append(statements, kept(a+op+b))
				}
			}
			if (trial{"a.frag.hlsl", operandShader}).run(t, statements) == 0 {
				t.Error("no use compiles")
			}
		})
	}
}

func TestCastsAreValid(t *testing.T) {
	var statements []string
	for _, a := range operands {
		for _, op := range strings.Fields("- ! ~ ++ (S) (float1) (int2) (bool4) (float2x2) (double3x2) (float[3])") {
			statements = append(statements, kept(op+a))
		}
		statements = append(statements, kept(a+".xx"), kept(a+"[i]"), kept(a+"._11_22"), "if ("+a+") discard;")
	}
	if (trial{"a.frag.hlsl", operandShader}).run(t, statements) == 0 {
		t.Error("no cast compiles")
	}
}

func TestAtomicsAreValid(t *testing.T) {
	const shader = `
RWStructuredBuffer<int> list; RWStructuredBuffer<float> floats; RWByteAddressBuffer bytes;
RWTexture2D<uint> image; RWTexture2D<uint4> wide; RWBuffer<int> typed;
groupshared uint total; groupshared int2 pair; static uint own;
[numthreads(1, 1, 1)] void main(uint2 id : SV_GroupID) { uint old; %s }`
	var statements []string
	for _, name := range lower.IntrinsicNames() {
		for _, rest := range []string{", 1", ", id.x, old", ", 1.5, 2, old"} {
			for _, target := range strings.Fields("list[0] floats[0] image[id] wide[id] wide[id].x typed[1] total pair pair.y own 3") {
				if strings.HasPrefix(name, "Interlocked") {
					statements = append(statements, name+"("+target+rest+");", "bytes."+name+"(4"+rest+");")
				}
			}
		}
		if strings.Contains(name, "Barrier") {
			statements = append(statements, name+"();")
		}
	}
	if n := (trial{"a.comp.hlsl", shader}).run(t, statements); n == 0 {
		t.Error("no atomic compiles")
	}
}

func TestTextureMethodsAreValid(t *testing.T) {
	rests := []string{"", ", 1", ", 1, 2", ", 1, 2, u", ", 1, 2, 3, u", ", 1, 2, 3, 4, u", ", 1, u", ", u, u, u", ", u, u, u, u"}
	for _, name := range lower.TextureTypes() {
		for _, texel := range []string{"", "<int2>", "<Texel>"} {
			t.Run(name+texel, func(t *testing.T) {
				t.Parallel()
				shader := "struct Texel { float a; float2 b; };\n[[vk::input_attachment_index(0)]] " + name + texel + ` t;
SamplerState plain; SamplerComparisonState compare; RWStructuredBuffer<float> sink;
void main(float4 v : V) { uint u = v.x; %s }`
				statements := []string{kept("t[v]"), kept("t[u]"), kept("t.mips[1][v]"), kept("t.SubpassLoad()"), "t[v] = 1;", "t[v].y += 1;", "t[v]++;"}
				for _, method := range lower.TextureMethods() {
					for _, rest := range rests {
						switch first := "plain, v"; {
						case method == "GetDimensions":
							statements = append(statements, "t.GetDimensions(u"+strings.NewReplacer("1", "u", "2", "u").Replace(rest)+");")
						case strings.Contains(method, "Cmp"):
							statements = append(statements, kept("t."+method+"(compare, v"+rest+")"))
						case strings.HasSuffix(method, "Load") || method == "GetSamplePosition":
							first = "v"
							fallthrough
						default:
							statements = append(statements, kept("t."+method+"("+first+rest+")"))
						}
					}
				}
				hasStructs := !strings.HasPrefix(name, "RW")
				if (trial{"a.frag.hlsl", shader}).run(t, statements) == 0 && (texel != "<Texel>" || hasStructs) {
					t.Error("no method compiles")
				}
			})
		}
	}
}
