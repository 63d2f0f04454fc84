package compiler_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/workload"
)

// chain returns n lines, in which %[1]d is the line's number and %[2]d the one before.
func chain(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i+1, i)
	}
	return b.String()
}

// Each of these must be refused, in either language, with its place and the limit.
func excesses() map[string]string {
	const many = 200_000
	return map[string]string{
		"parentheses":       inMain("x = " + repeat("(", 1_000_000) + "x" + repeat(")", 1_000_000) + ";"),
		"unary operators":   inMain("x = " + repeat("- ", many) + "x;"),
		"a long sum":        inMain("x = x" + repeat(" + x", 1_000_000) + ";"),
		"assignments":       inMain(repeat("x = ", many) + "x;"),
		"selections":        inMain("x = " + repeat("x > x ? x : ", many) + "x;"),
		"calls":             inMain("x = " + repeat("sin(", many) + "x" + repeat(")", many) + ";"),
		"blocks":            inMain(repeat("{", many) + repeat("}", many)),
		"ifs":               inMain(repeat("if (x > x) ", many) + ";"),
		"else ifs":          inMain(repeat("if (x > x) ; else ", many) + ";"),
		"initializers":      inMain("float a[1] = " + repeat("{", many) + "x" + repeat("}", many) + ";"),
		"array dimensions":  inMain("float a" + repeat("[1]", many) + ";"),
		"nested structs":    "struct S0 { float a; };\n" + chain("struct S%d { S%d a; };", 20_000) + inMain("S20000 s;"),
		"doubling structs":  "struct S0 { float a; };\n" + chain("struct S%[1]d { S%[2]d a; S%[2]d b; };", 60) + inMain("S60 s; S60 t = s;"),
		"doubling macros":   "#define M0 ;\n" + chain("#define M%[1]d M%[2]d M%[2]d", 60) + inMain("M60"),
		"an include cycle":  "#include \"self.h\"\n",
		"doubling includes": "#include \"30.h\"\n",
		"tokens":            inMain(repeat(";", 5_000_000)),
		"a long macro":      "#define M" + repeat(";", 5_000_000),
		"errors":            inMain(chain("nothing%d_%d;", many)),
	}
}

func readRunaway(name string) ([]byte, error) {
	var n int
	if _, err := fmt.Sscanf(name, "%d.h", &n); err != nil {
		return []byte("#include \"self.h\"\n"), nil
	}
	return []byte(strings.Repeat(fmt.Sprintf("#include \"%d.h\"\n", n-1), 2*min(n, 1))), nil
}

func wantLimit(t *testing.T, src compiler.Source) {
	t.Helper()
	_, err := compiler.Compile(&compiler.Options{ReadFile: readRunaway, AutoBindings: true}, src)
	var failed *compiler.Error
	if !errors.As(err, &failed) {
		t.Fatalf("want an error, got %v", err)
	}
	for _, d := range failed.Diagnostics {
		if strings.Contains(d.Message, "limit") && d.Position.IsValid() && len(d.Message) < 200 {
			return
		}
	}
	t.Errorf("no error gives a place and a limit: %.600v", err)
}

func TestLimits(t *testing.T) {
	for name, text := range excesses() {
		t.Run("GLSL/"+name, func(t *testing.T) { wantLimit(t, sourceOf("a.frag", includeHeader+text)) })
		t.Run("HLSL/"+name, func(t *testing.T) { wantLimit(t, sourceOf("a.frag.hlsl", text)) })
	}
	for name, text := range map[string]string{
		"GLSL/a block over 4 GiB": "buffer B { vec4 a[200000000]; vec4 b[200000000]; };\nvoid main() { b[0] = a[0]; }",
		"GLSL/a huge constant": "const float c0[2] = {1, 2};\nstruct S0 { float a[2]; };\nconst S0 s0 = S0(c0);\n" +
			chain("struct S%[1]d { S%[2]d a[2]; }; const S%[1]d s%[1]d = {{s%[2]d, s%[2]d}};", 40) + "void main() {}",
		"HLSL/a block over 4 GiB": "cbuffer B { float4 a[200000000]; float4 b[200000000]; };\nfloat4 main() : SV_Target { return b[0]; }",
		"HLSL/a huge cast":        "struct S { float a[1000000000]; };\nvoid main() { S s = (S)0; }",
	} {
		src := sourceOf("a.frag.hlsl", text)
		if strings.HasPrefix(name, "GLSL") {
			src = sourceOf("a.frag", includeHeader+text)
		}
		t.Run(name, func(t *testing.T) { wantLimit(t, src) })
	}
}

func TestSourceSizeLimit(t *testing.T) {
	_, err := compiler.Compile(nil, compiler.Source{Name: "a.frag", Text: make([]byte, 64<<20+1)})
	wantError(t, err, "a.frag: the file is too large: the limit is 64 MiB")
}

func TestLimitsAreAboveRealUse(t *testing.T) {
	for _, g := range workload.Growths {
		mustCompile(t, nil, sourceOf(g.Name+".comp", g.Shader(20_000)))
	}
	calls := "#version 450\nvoid f0() {}\n" + chain("void f%d() { f%d(); }", 20_000) + "void main() { f20000(); }"
	mustCompile(t, nil, sourceOf("calls.comp", calls))
}

func TestLargeConstantsUsedOften(t *testing.T) {
	table := "#version 450\nconst float a[] = {" + strings.Repeat("1,", 50_000) + "};\n"
	for name, use := range map[string]string{"compared": "a == a;", "copied": "float[][](a, a, a, a);"} {
		t.Run(name, func(t *testing.T) {
			wantLimit(t, sourceOf("a.frag", table+"void main() {"+strings.Repeat(use, 50_000)+"}"))
		})
	}
}
