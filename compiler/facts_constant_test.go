package compiler_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

func hlslFacts(t *testing.T, text string) *compiler.Facts {
	t.Helper()
	result, err := compiler.Compile(&compiler.Options{Facts: true, AutoBindings: true}, sourceOf("a.comp.hlsl", text+"\n[numthreads(1, 1, 1)] void main() {}"))
	if err != nil {
		t.Fatal(err)
	}
	return result.Facts
}

func listConstants(constants []compiler.Constant) string {
	var list []string
	for _, c := range constants {
		list = append(list, fmt.Sprint(c.Name, "=", c.Value))
	}
	return strings.Join(list, " ")
}

func TestFactsOfLargeLiterals(t *testing.T) {
	for _, c := range []struct{ body, hlsl, glsl string }{
		// GLSL 4.60, 4.1.3: a literal without a suffix is an int with those bits.
		{"0xFFFFFFFF", "4294967295", "-1"},
		{"3000000000", "3000000000", "-1294967296"},
		{"(0x80000000 >> 4)", "134217728", "-134217728"},
		{"(0xFF000000 | 0xFF)", "4278190335", "-16776961"},
		{"0xFFFFFFFFu", "4294967295", "4294967295"},
		{"(1u << 31)", "2147483648", "2147483648"},
		{"uint(-1)", "4294967295", "4294967295"},
		{"-2147483648", "-2147483648", "-2147483648"},
		{"0xFFFFFFFFFFFFFFFFul", "18446744073709551615", "18446744073709551615"},
	} {
		if got := listConstants(hlslFacts(t, "#define X "+c.body).Constants); got != "X="+c.hlsl {
			t.Errorf("%s in HLSL gives %s, want %s", c.body, got, c.hlsl)
		}
		if got := listConstants(factsOf(t, "#version 450\n#define X "+c.body+"\nvoid main() {}").Constants[1:]); got != "X="+c.glsl {
			t.Errorf("%s in GLSL gives %s, want %s", c.body, got, c.glsl)
		}
	}
}

func TestFactsOfRedefinedMacros(t *testing.T) {
	// A line "use X" stands for code that uses X.
	for text, want := range map[string]string{
		"#define A 4|use A|#undef A|#define A 8":                                 "",
		"#define A 4|use A|#undef A|#define A 8|use A":                           "",
		"#define A 4|use A|#undef A|#define A 8|use A|#undef A|#define A 4":      "",
		"#define A 4|#undef A|#define A 8|use A":                                 "A=8",
		"#define A 4|use A|#undef A|#define A 4":                                 "A=4",
		"#define A 4|#if A > 2|#undef A|#define A 2|#endif|use A":                "A=2",
		"#define A 4|#if A > 2|use 1|#endif|#undef A|#define A 2":                "",
		"#define A 4|#define B (2 * A)|use B|#undef A|#define A 8":               "",
		"#define A 4|#define B (2 * A)|use A|#undef A|#define A 8|use B":         "B=16",
		"#define B (2 * A)|#define A 4|use B":                                    "B=8 A=4",
		"#define F(x) x|#define B F(1)|use B|#undef F|#define F(x) (x + 1)":      "",
		"#define A 4|#define F(x) x|use F(A)|#undef A|#define A 8|#define C (3)": "C=3",
	} {
		source := "#version 450\nvoid main() {\n"
		for line := range strings.SplitSeq(text, "|") {
			if used, ok := strings.CutPrefix(line, "use "); ok {
				line = "{ int i = " + used + "; }"
			}
			source += line + "\n"
		}
		if got := listConstants(factsOf(t, source+"}").Constants[1:]); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestFactsEnums(t *testing.T) {
	facts := hlslFacts(t, `
// How to shade.
enum class Mode : uint {
	Flat, // No light.
	Smooth = 4,
	Last
};
enum { Below = -1 };
struct Material { Mode modes[2]; uint plain; };
StructuredBuffer<Material> materials;
void f() { enum Local { Hidden }; }`)
	var got []string
	for _, e := range facts.Enums {
		got = append(got, fmt.Sprintf("%s %t %d %s", e.Name, e.Signed, e.Width, listConstants(e.Values)))
	}
	if want := "Mode false 32 Flat=0 Smooth=4 Last=5| true 32 Below=-1"; strings.Join(got, "|") != want {
		t.Fatalf("got %q, want %s", got, want)
	}
	if mode := facts.Enums[0]; len(mode.Comments) != 1 || len(mode.Values[0].Comments) != 1 || len(mode.Values[1].Comments) != 0 {
		t.Errorf("the comments are misplaced: %+v", mode)
	}
	uses := map[string]string{}
	for _, d := range facts.Structs {
		for _, m := range d.Members {
			uses[m.Name] = m.Enum
		}
	}
	if uses["modes"] != "Mode" || uses["plain"] != "" {
		t.Errorf("the members have the enumerations %v", uses)
	}
}

func TestFactsTellUnsizedVariables(t *testing.T) {
	facts := factsOf(t, `#version 450
layout(binding = 0) uniform sampler2D open[];
layout(binding = 1) uniform sampler2D closed[3];
void main() { texture(open[2], vec2(0)); }`)
	if v := facts.Variables; !v[0].Unsized || v[1].Unsized {
		t.Errorf("got %+v", v)
	}
}
