package hlsl_test

import (
	"strings"
	"testing"
)

// A few tokens of HLSL can stand for a great deal of code.
func TestExpansionIsLimited(t *testing.T) {
	for name, text := range map[string]string{
		"many casts":         "struct S { float a[200000]; }; void main() { S s; " + strings.Repeat("s = (S)0; ", 1000) + "}",
		"many folded calls":  "static const float4x4 m = 1; void main() { " + strings.Repeat("abs(abs(abs(abs(m)))); ", 40000) + "}",
		"a long input":       "float4 main(bool a[1000000000] : A) : SV_Target { return a[0]; }",
		"a long list":        "void main() { float a[1000000000] = { 1 }; }",
		"many resources":     "struct S { Texture2D t; }; S all[1000000000]; void main() {}",
		"nested inputs":      "struct S { float a[4000]; }; struct T { S a, b; }; void main(T t) {}",
		"matrix operations":  "void main() { float4x4 m = 1; " + strings.Repeat("m = m < m ? m : m; ", 40000) + "}",
		"uses of a constant": "static const float c[200000] = (float[200000])1; void main() { " + strings.Repeat("c; ", 200) + "}",
		"uses of a struct": "struct A { float a, b, c, d; }; struct B { A a, b, c, d; }; struct C { B a, b, c, d; }; struct D { C a, b, c, d; };" +
			"struct E { D a, b, c, d; }; void main() { E e; " + strings.Repeat("e = e; ", 20000) + "}",
		"a long module":    "static float x; void main() { float4x4 m = x; " + strings.Repeat("m += m; ", 80000) + "}",
		"nested templates": strings.Repeat("vector<", 1000),
	} {
		if _, err := compile("a.frag.hlsl", text); err == nil || !strings.Contains(err.Error(), "the limit is") {
			t.Errorf("%s: want a limit, got %.200v", name, err)
		}
	}
}
