package hlsl_test

import (
	"fmt"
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
		"a long module":     "static float x; void main() { float4x4 m = x; " + strings.Repeat("m += m; ", 80000) + "}",
		"endless structs":   "template <int N> struct A { A<N + 1> next; }; A<0> a;",
		"endless functions": "template <int N> int f() { return f<N + 1>(); } void main() { f<0>(); }",
		"endless variables": "template <int N> static const int v = v<N + 1>; static int x = v<0>;",
		"endless defaults":  "template <int N> int f(int x = f<N + 1>()); void main() { f<0>(); }",
		"endless aliases":   "template <int N> struct A { typedef typename A<N + 1>::type type; }; A<0>::type a;",
		"doubling names":    "template <typename A, typename B> struct P {}; template <typename T> struct G { G<P<T, T> > next; }; G<int> g;",
		"many instances": "template <int D, int N> struct T { static const int n = T<D - 1, 2 * N>::n + T<D - 1, 2 * N + 1>::n; };" +
			"template <int N> struct T<0, N> { static const int n = 1; }; static int n = T<28, 0>::n;",
		"doubling aliases": "template <typename T> struct P {}; template <typename T> using A0 = P<T>;" + aliases(60) + "A60<int> x;",
		"nested templates": strings.Repeat("vector<", 1000),
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := compile("a.frag.hlsl", text); err == nil || !strings.Contains(err.Error(), "the limit is") {
				t.Errorf("want a limit, got %.200v", err)
			}
		})
	}
}

// aliases declares n templates, each of which names the one before it twice.
func aliases(n int) (text string) {
	for i := range n {
		text += fmt.Sprintf("template <typename T> using A%d = A%d<A%[2]d<T> >;", i+1, i)
	}
	return text
}
