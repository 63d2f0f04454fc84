package compiler_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

// A probe returns a shader that holds n of what a limit counts.
type probe struct {
	shader func(n int) string
	hlsl   bool // the limit is common to both languages, but only HLSL can reach it

	// within is the share of the limit, in percent, that is shown to compile. It is
	// below 100 where the code around counts too, or where that would take long.
	within int
}

var repeat = strings.Repeat

func inMain(statements string) string { return "void main() { float x = 1.0; " + statements + " }" }

// series joins n items with commas. In format, %[1]d is the item's number.
func series(format string, n int) string {
	return strings.ReplaceAll(strings.TrimSpace(chain(format, n)), "\n", ",")
}

// structOf declares S with n members in all, most of them in structs of 99.
func structOf(n int) string {
	return "struct Part { float " + series("a%[1]d", 99) + "; };\n" +
		"struct S { " + chain("Part p%[1]d;", n/100) + chain("float a%[1]d;", n%100) + "};\n"
}

func qualified(format string) probe {
	return probe{within: 100, shader: func(n int) string { return fmt.Sprintf(format, n) + inMain("") }}
}

var probes = map[string]probe{
	"MiB of source, counting a file each time it is included": {within: 99, shader: func(n int) string {
		return repeat("#include \"mebibyte.h\"\n", n) + inMain("")
	}},
	"Files open at once through `#include`": {within: 100, shader: func(n int) string {
		return fmt.Sprintf("#include \"%d.deep\"\n", n) + inMain("")
	}},
	"`#include` directives obeyed":           {within: 100, shader: func(n int) string { return repeat("#include \"1.deep\"\n", n) + inMain("") }},
	"Characters in a name, number or string": {within: 100, shader: func(n int) string { return inMain("float " + repeat("a", n) + ";") }},
	"Open `#if` groups":                      {within: 100, shader: func(n int) string { return repeat("#if 1\n", n) + repeat("#endif\n", n) + inMain("") }},
	"Nesting in an `#if` expression":         {within: 100, shader: func(n int) string { return "#if " + repeat("!", n-1) + "1\n#endif\n" + inMain("") }},
	"Nesting of macro calls in arguments": {within: 100, shader: func(n int) string {
		return "#define F(a) a\n" + inMain(repeat("F(", n)+"x"+repeat(")", n)+";")
	}},
	"Parameters of a macro": {within: 100, shader: func(n int) string { return "#define F(" + series("a%[1]d", n) + ")\n" + inMain("") }},
	"Tokens that are read, and that macros produce or take as arguments": {within: 99, shader: func(n int) string {
		return "#define EMPTY\n#define M" + repeat(" EMPTY", 500) + "\n" + repeat("M ", n/1000) + inMain("")
	}},
	"Errors reported": {shader: func(n int) string { return repeat("#error\n", n) + inMain("") }},

	"Nesting of expressions and initializers": {within: 49, shader: func(n int) string { return inMain(repeat("(", n) + "x" + repeat(")", n) + ";") }},
	"Nesting of statements":                   {within: 97, shader: func(n int) string { return inMain(repeat("{", n) + repeat("}", n)) }},
	"Operators in one expression":             {within: 97, shader: func(n int) string { return inMain("x" + repeat(" + x", n) + ";") }},
	"Variables, members, parameters and functions": {within: 10, shader: func(n int) string {
		return repeat("void f(int"+repeat(", int", 98)+");", n/100+1) + inMain("")
	}},
	"Nesting of structs": {within: 100, shader: func(n int) string {
		return "struct S0 { float a; };\n" + chain("struct S%d { S%d a; };", n-1) + inMain("")
	}},
	"Members of a struct's own":                            {within: 100, shader: func(n int) string { return "struct S { float " + series("a%[1]d", n) + "; };" + inMain("") }},
	"Members of a struct, with those of the structs in it": {within: 100, shader: func(n int) string { return structOf(n) + inMain("") }},
	"Members in all declarations and uses of structs": {within: 95, shader: func(n int) string {
		return structOf(10_000) + chain("S s%[1]d;", n/10_000+1) + inMain("")
	}},
	"Dimensions of an array": {within: 100, shader: func(n int) string { return inMain("float a" + repeat("[1]", n) + ";") }},
	"Elements of an array":   {within: 100, shader: func(n int) string { return inMain(fmt.Sprintf("float a[%du];", n)) }},
	"Components of a long or cooperative vector": {within: 100, shader: func(n int) string {
		return "#extension GL_EXT_long_vector : require\n" + inMain(fmt.Sprintf("vector<float, %d> v;", n))
	}},
	"Scalars in a folded constant or an initializer": {within: 99, shader: func(n int) string {
		rows := n/1024 + 1
		return inMain(fmt.Sprintf("const float t[1024] = {%s}; const float c[%d][1024] = {%s};", repeat("1,", 1024), rows, repeat("t,", rows)))
	}},
	"Scalars in all uses of constant arrays and structs": {within: 99, shader: func(n int) string {
		return inMain("const float t[1024] = {" + repeat("1,", 1024) + "};" + repeat("t == t;", n/2048+1))
	}},
	"Scalars in all large initializers, casts and folded calls": {within: 25, shader: func(n int) string {
		return "struct S { float a[1024]; };\n" + inMain(repeat("(S)0;", n/1024+1))
	}},
	"Members, scalars and overloads in all uses of structs, constants and functions": {within: 99, shader: func(n int) string {
		return "static const float t[1024] = (float[1024])1;" + inMain(repeat("t;", n/1024+1))
	}},
	"Operations and operands, with matrices and structs spelled out": {within: 25, shader: func(n int) string { return inMain(repeat("x++;", n/2+1)) }},
	"Bytes in a block/GLSL":     {within: 99, shader: func(n int) string { return fmt.Sprintf("buffer B { vec4 a[%d]; };", n/16) + inMain("") }},
	"Bytes in a block/HLSL":     {within: 99, shader: func(n int) string { return fmt.Sprintf("cbuffer B { float4 a[%d]; };", n/16) + inMain("") }},
	"Parameters of a function":  {within: 100, shader: func(n int) string { return "void f(" + series("float a%[1]d", n) + ") {}" + inMain("") }},
	"Overloads of one function": {within: 100, shader: func(n int) string { return chain("void f(float a[%[1]d]) {}", n) + inMain("") }},
	"Arguments of all calls, each times the overloads of its function": {within: 99, shader: func(n int) string {
		return "void f(float a) {}\n" + chain("void f(float a[%[1]d]) {}", 1023) + inMain(repeat("f(x);", n/1024+1))
	}},
	"Extensions, capabilities, modes and sets of `GL_EXT_spirv_intrinsics`": {within: 100, shader: func(n int) string {
		return "#extension GL_EXT_spirv_intrinsics : require\n" + chain("spirv_execution_mode(capabilities = [%[1]d00000], 9);", n/4) +
			chain(`spirv_instruction(extensions = ["e%[1]d"], set = "s%[1]d", id = 1) void f%[1]d();`, n/4) + repeat("spirv_execution_mode(9);", n%4) + inMain("")
	}},
	"Nesting of instances of templates": {within: 99, shader: func(n int) string {
		return "template <int N> struct T { static const int n = T<N - 1>::n; }; template <> struct T<0> { static const int n = 0; };" +
			inMain(fmt.Sprintf("x = T<%d>::n;", n))
	}},
	"Instances of templates": {within: 100, shader: func(n int) string {
		return "template <int N> struct T {};" + chain("typedef T<%[1]d> T%[1]d;", n) + inMain("")
	}},
	"Characters in the name of an instance, with its arguments": {within: 90, shader: func(n int) string {
		name := repeat("a", 100)
		return "template <typename U> struct " + name + " {};" + inMain(repeat(name+"<", n/102+1)+"int"+repeat(" >", n/102+1)+" v;")
	}},
	"Inputs and outputs of an entry point": {within: 99, shader: func(n int) string { return "void main(" + series("float a%[1]d", n) + ") {}" }},
	"A `location`":                         qualified("layout(location = %d) in float a;"),
	"A `set`":                              qualified("layout(set = %d) uniform sampler2D a;"),
	"A `binding`":                          qualified("layout(binding = %d) uniform sampler2D a;"),

	"Ids, in a module that is written or read": {within: 5, shader: func(n int) string {
		return inMain("float a[1000], b[1000]; bool c;" + repeat("c = a == b;", n/3900))
	}},
	"Words in one instruction": {within: 99, shader: func(n int) string { return inMain(fmt.Sprintf("float a[%d] = {%s};", n-3, repeat("x,", n-3))) }},
	"Words in all long instructions": {within: 10, shader: func(n int) string {
		return "#extension GL_EXT_long_vector : require\n" + inMain("vector<float, 8192> v;"+repeat("v + x;", n/8192))
	}},
	"Instructions before and while HLSL is legalized": {hlsl: true, within: 1, shader: func(n int) string {
		return "Texture2D image; static float4 sum;\nstruct S { Texture2D t; };\nvoid f(S s) {" + repeat("sum += s.t[uint2(0, 0)];", 250) + "}\n" +
			inMain("S s; s.t = image;"+repeat("f(s);", n/1000))
	}},
}

// readProbe serves a mebibyte of comment, and chains of includes of any depth.
func readProbe(name string) ([]byte, error) {
	var depth int
	switch _, err := fmt.Sscanf(name, "%d.deep", &depth); {
	case err != nil:
		return []byte(repeat("/", 1<<20)), nil
	case depth == 1:
		return nil, nil
	}
	return fmt.Appendf(nil, "#include \"%d.deep\"\n", depth-1), nil
}

var limitRow = regexp.MustCompile(`(?m)^\| (.+?) \|( [\d,]*) ?\|(?:( [\d,]*) ?\|)?$`)

// Every figure in docs/limits.md must be where compiling ends, and be named in the error there.
func TestStatedLimits(t *testing.T) {
	page, err := os.ReadFile("../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := limitRow.FindAllStringSubmatch(string(page), -1)
	if want := strings.Count(string(page), "\n| ") - strings.Count(string(page), "\n| What"); len(rows) != want {
		t.Fatalf("%d of %d rows are understood", len(rows), want)
	}
	for _, row := range rows {
		for column, language := range []string{"GLSL", "HLSL"} {
			limit, err := strconv.Atoi(strings.ReplaceAll(strings.TrimSpace(row[2+column]), ",", ""))
			if err != nil {
				continue // the cell is empty
			}
			t.Run(row[1]+"/"+language, func(t *testing.T) {
				p, ok := probes[row[1]]
				if !ok {
					p, ok = probes[row[1]+"/"+language]
				}
				if !ok {
					t.Fatal("this limit has no probe")
				}
				p.hlsl = p.hlsl || language == "HLSL"
				p.check(t, limit)
			})
		}
	}
}

func (p probe) check(t *testing.T, limit int) {
	compile := func(n int) error {
		src := sourceOf("a.frag.hlsl", p.shader(n))
		if !p.hlsl {
			src = sourceOf("a.frag", includeHeader+string(src.Text))
		}
		_, err := compiler.Compile(&compiler.Options{ReadFile: readProbe, AutoBindings: true}, src)
		return err
	}
	if n := limit * p.within / 100; compile(n) != nil {
		t.Errorf("%d is refused: %.300v", n, compile(n))
	}
	var failed *compiler.Error
	if err := compile(limit + 1); !errors.As(err, &failed) || !slices.ContainsFunc(failed.Diagnostics, func(d compiler.Diagnostic) bool {
		return d.Position.IsValid() && len(d.Message) < 200 && slices.Contains(strings.Fields(strings.ReplaceAll(d.Message, ";", " ")), strconv.Itoa(limit))
	}) {
		t.Errorf("at %d, no error gives a place and the limit: %.300v", limit+1, err)
	}
}
