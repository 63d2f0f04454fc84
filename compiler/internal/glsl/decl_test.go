package glsl

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/pp"
	"github.com/go-shadergen/shadergen/compiler/internal/source"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

var vulkanTarget = ast.Target{Client: ast.Vulkan, SPIRV: 1 << 16}

func parseFragment(text string, target ast.Target) (*ast.Unit, *source.Diagnostics) {
	set := new(source.Set)
	in := pp.Input{Diags: source.NewDiagnostics(set), File: set.Add("test.frag", text, source.NoPos)}
	return Parse(in, Options{Stage: ast.Fragment, Target: target, AutoMapBindings: true, AutoMapLocations: true}), in.Diags
}

func mustParse(t testing.TB, text string) *ast.Unit {
	t.Helper()
	unit, diags := parseFragment("#version 450\n"+text, vulkanTarget)
	if diags.ErrorCount() > 0 {
		t.Fatalf("%.2000s", diags)
	}
	return unit
}

// numbered joins n copies of format, in which $1 counts from 1 and $0 from 0.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("$1", fmt.Sprint(i+1), "$0", fmt.Sprint(i)).Replace(format))
	}
	return text.String()
}

func TestDeclarationLimits(t *testing.T) {
	const first = "struct S0 { float x; };\n"
	const longVector = "#extension GL_EXT_long_vector : enable\n#define V vector<float, 16000>\nconst V v = V(0.5);\n"
	doubling := func(n int) string { return first + numbered(n, "struct S$1 { S$0 a, b; };\n") }
	for _, test := range []struct{ name, text, want string }{
		{"doubling structs", doubling(60), "the limit is 65536 members"},
		{"chained structs", first + numbered(300, "struct S$1 { S$0 a; };\n"), "the limit is 255 levels"},
		{"many large variables", doubling(14) + numbered(2000, "S14 v$1;\n"), "members in all"},
		{"many large declarators", doubling(14) + "S14 v0" + numbered(2000, ", v$1") + ";", "members in all"},
		{"many uses of a large struct", doubling(14) + "S14 v; void main() {" + strings.Repeat("v = v;", 2000) + "}", "members in all"},
		{"structs defined in structs", strings.Repeat("struct {", 5000), "a struct cannot be defined inside"},
		{"members", "struct S {" + numbered(20_000, "float m$1;") + "};", "the limit is 16383"},
		{"dimensions", "float a" + strings.Repeat("[1]", 100) + ";", "the limit is 64"},
		{"length", "float a[3000000000u];", "the limit is 2147483647 elements"},
		{"lengths within lengths", "float a" + strings.Repeat("[float", 5000), "nested too deeply"},
		{"block size", "buffer B { dmat4 a[2000000000][2000000000][2000000000]; };", "the block is too large"},
		{"capabilities", "#extension GL_EXT_spirv_intrinsics : enable\nspirv_execution_mode(capabilities = [0" + numbered(2000, ", $1") + "], 9);", "the limit is 1000"},
		{"folded calls", longVector + "const V w = " + strings.Repeat("abs(", 600) + "v" + strings.Repeat(")", 600) + ";", "scalars in all"},
		{"folded operators", longVector + "const V w = v" + strings.Repeat(" + 1.0", 3000) + ";", "scalars in all"},
		{"parameters", "void f(int a" + numbered(300, ", int a$1") + ");", "the limit is 255"},
	} {
		if _, diags := parseFragment("#version 450\n"+test.text, vulkanTarget); !strings.Contains(diags.String(), test.want) {
			t.Errorf("%s: want an error with %q, got %.300s", test.name, test.want, diags)
		}
	}
}

func TestCounterLimit(t *testing.T) {
	text := "#version 450\n" + numbered(5000, "layout(binding = 0) uniform atomic_uint c$1;")
	if _, diags := parseFragment(text, ast.Target{}); !strings.Contains(diags.String(), "the limit is 4096") {
		t.Errorf("want the limit on atomic counters, got %.300s", diags)
	}
}

// manyDeclarations has n each of structs, functions, overloads of one name, constants and blocks.
func manyDeclarations(n int) string {
	return numbered(n, "struct S$1 { float x; }; void f$1() { } void g(S$1 s); const int c$1 = 1; uniform B$1 { S$1 m$1; };\n")
}

func TestManyDeclarations(t *testing.T) {
	const n = 20_000
	if unit := mustParse(t, manyDeclarations(n)); len(unit.Body) != n || len(unit.Globals) != 2*n {
		t.Errorf("got %d functions and %d globals, want %d and %d", len(unit.Body), len(unit.Globals), n, 2*n)
	}
}

func BenchmarkManyDeclarations(b *testing.B) {
	for _, n := range []int{200, 20_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			text := manyDeclarations(n)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				mustParse(b, text)
			}
		})
	}
}

func TestSamplerNamesReadBack(t *testing.T) {
	count := 0
	for name := range samplerNames {
		word, ok := samplerKeyword(name)
		if !ok {
			continue
		}
		if count++; word.typ.String() != name {
			t.Errorf("%s is read as %s", name, word.typ)
		}
	}
	// Of 11 shapes: samplers and textures of 4 kinds, and images of 6. Then 7
	// shadow shapes of 2 kinds, and 2 subpass inputs and an attachment of 4.
	if want := 11*(4+4+6) + 7*2 + 3*4; count != want {
		t.Errorf("%d names are read, want %d", count, want)
	}
	for _, name := range []string{"isampler2DShadow", "sampler3DShadow", "texture2DShadow", "i64sampler2D", "textureLod", "imageSize", "image2"} {
		if word, ok := samplerKeyword(name); ok {
			t.Errorf("%s is read as %s", name, word.typ)
		}
	}
}

func TestKeywordsByVersion(t *testing.T) {
	for _, test := range []struct{ word, free, taken string }{
		{"sample", "330", "400"},
		{"patch", "100", "300 es"},
		{"buffer", "420", "430"},
		{"uint", "120", "130"},
		{"packed", "140", "130"},
		{"resource", "410", "420"},
		{"mat2x3", "110", "120"},
		{"image2D", "120", "130"},
		{"int16_t", "460", "460\n#extension GL_EXT_shader_16bit_storage : enable"},
	} {
		for version, wantError := range map[string]bool{test.free: false, test.taken: true} {
			_, diags := parseFragment("#version "+version+"\nint "+test.word+";", ast.Target{})
			if got := diags.ErrorCount() > 0; got != wantError {
				t.Errorf("%s as a name in version %s: error = %v, want %v", test.word, version, got, wantError)
			}
		}
	}
}

func TestDeclarationAdvice(t *testing.T) {
	for text, want := range map[string]string{
		"uniform sampler2d s;":                 "did you mean 'sampler2D'?",
		"struct Light { int a; }; Ligth lamp;": "did you mean 'Light'?",
		"unifrom Block { int a; };":            "did you mean 'uniform'?",
		"float a\nfloat b;":                    "a semicolon may be missing",
		"uint64_t big;":                        "#extension GL_EXT_shader_explicit_arithmetic_types_int64",
		"layout(bindng = 0) uniform;":          "did you mean 'binding'?",
	} {
		if _, diags := parseFragment("#version 450\n"+text, vulkanTarget); !strings.Contains(diags.String(), want) {
			t.Errorf("%s: want %q, got\n%s", text, want, diags)
		}
	}
}

func TestQualifiedGlobalOutlivesCalls(t *testing.T) {
	for text, want := range map[string]types.Storage{
		"precise float x; void main() { x++; }":                         types.Temp,
		"precise float x; void f() { x++; } void main() { f(); f(); }":  types.Global,
		"precise float x; void other(); void main() { x++; other(); } ": types.Global,
	} {
		if got := mustParse(t, text).Globals[0].Qual.Storage; got != want {
			t.Errorf("%s: the storage is %s, want %s", text, got, want)
		}
	}
}
