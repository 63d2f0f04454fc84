package opt_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/compiler/spirv"
)

const prologue = `#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer B { int a, b, list[8]; float f; float16_t h; };
layout(push_constant) uniform P { int n, k; float x, y; };
`

// A form says how often each opcode, or each match of a pattern in the disassembly, is left of a shader.
type form struct {
	stage, globals, main string
	level                compiler.Optimization // OptimizeSpeed if zero
	want                 map[string]int
}

var forms = map[string]form{
	// What goes.
	"calls and variables": {globals: "struct S { int m[2]; vec2 v; }; int g; void set(inout S s, int i) { s.m[1] = i; s.v.y = x; g = i; }",
		main: "S s; set(s, n); set(s, k); a = s.m[1] + g;", want: map[string]int{"FunctionCall": 0, `Variable \S+ (Function|Private)`: 0, "Load": 1, "Store": 1}},
	"early returns": {globals: "int pick(int i) { if (i > 3) return a; if (i > 1) return b; return 7; }",
		main: "list[0] = pick(n);", want: map[string]int{"FunctionCall": 0, "LoopMerge": 0, "SelectionMerge": 2}},
	"constants and branches": {main: "int i = 3; float e = 2.0; if (i * 2 == 6) f = sqrt(e * 8.0); else a = 1;",
		want: map[string]int{"Label": 1, "Store": 1, `Constant \S+ 4\n`: 1}},
	"dead loop":             {main: "int s = 0; for (int i = 0; i < n; i++) { if (i == k) break; s += i; } a = 1;", want: map[string]int{"Label": 1}},
	"common subexpressions": {main: "a = n * k; if (x > 0) b = k * n;", want: map[string]int{"IMul": 1, "Load": 3}},
	"redundant memory":      {main: "a = n; a = k; b = a + a;", want: map[string]int{"Load": 2, "Store": 2}},
	"redundant locals":      {main: "int v[99]; v[n] = 1; v[n] = k; barrier(); a = v[n];", want: map[string]int{`Variable \S+ Function`: 0, "Store": 1}},
	"identities":            {main: "int one = 1; a = ((n + one) - 0 + 2) * one; f = x * float(one);", want: map[string]int{"IAdd": 1, "ISub": 0, "IMul": 0, "FMul": 0}},
	"one table": {globals: "const int table[3] = {4, 5, 6};", main: "a = table[n]; b = table[k];",
		want: map[string]int{`Variable \S+ Function`: 1, "Store": 2}},
	"unused declarations": {globals: "layout(binding = 1) uniform sampler2D map; shared int spare; int never() { return 1; }", main: "a = 1;",
		want: map[string]int{"Variable": 1, "Function": 1, "TypeImage": 0}},
	"size keeps a large function": {level: compiler.OptimizeSize, globals: "void big() { for (int i = 0; i < n; i++) list[i] = list[k] * i + n / k; }",
		main: "big(); big(); big();", want: map[string]int{"FunctionCall": 3}},

	// Hints.
	"unroll":                {main: "int v[3]; [[unroll]] for (int i = 0; i < 3; i++) v[i] = n * i; a = v[2];", want: map[string]int{"Label": 1, `Variable \S+ Function`: 0}},
	"unroll nest":           {main: "[[unroll]] for (int i = 0; i < 3; i++) [[unroll]] for (int j = 0; j <= i; j++) atomicAdd(a, j);", want: map[string]int{"Label": 1, "AtomicIAdd": 6}},
	"unroll with a way out": {main: "[[unroll]] for (int i = 0; i < 256; i++) { if (i == n) return; atomicAdd(a, i); }", want: map[string]int{"LoopMerge .* Unroll": 1}},
	"no hint":               {main: "for (int i = 0; i < 2; i++) list[i] = n;", want: map[string]int{"LoopMerge": 1}},
	"dont_unroll":           {main: "[[dont_unroll]] for (int i = 0; i < 2; i++) list[i] = n;", want: map[string]int{"LoopMerge .* DontUnroll": 1}},
	"size leaves the hint": {level: compiler.OptimizeSize, main: "[[unroll]] for (int i = 0; i < 4; i++) list[i] = n;",
		want: map[string]int{"LoopMerge .* Unroll": 1}},
	"flatten": {main: "float v = x; [[flatten]] if (n > 0) v = sin(v) * v + v * v - 2.0; f = v;", want: map[string]int{"Label": 1, "Select": 1}},
	"branch":  {main: "int v = n; [[branch]] if (v > 0) v++; a = v;", want: map[string]int{"Select": 0, "SelectionMerge .* DontFlatten": 1}},

	// What stays.
	"precise": {main: "float zero = 0.0; precise float p = x * y + zero; f = p; a = int(x * y);",
		want: map[string]int{"FMul": 2, "FAdd": 1, `Decorate \S+ NoContraction`: 2}},
	"float controls": {globals: `spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [4468], 4463, 32);`,
		main: "float third = 3.0, zero = 0.0; f = x + zero + 1.0 / third;", want: map[string]int{"FAdd": 2, "FDiv": 1}},
	"floats are not reordered": {main: "f = (x + 1e8) + 1.0 + x * 0.0;", want: map[string]int{"FAdd": 3, "FMul": 1}},
	"undefined results":        {main: "int zero = 0, far = 40; float big = 1e20; a = 1 / zero; b = 1 << far; list[0] = int(big);", want: map[string]int{"SDiv": 1, "ShiftLeftLogical": 1, "ConvertFToS": 1}},
	"inexact half":             {main: "float16_t p = 1000.0hf, q = 0.25hf; h = p + q; f = float(p * q);", want: map[string]int{"FAdd": 1, "FMul": 0, `Constant \S+ 250\n`: 1}},
	"guarded division":         {main: "int d = k, v = n; if (d != 0) v /= d; a = v;", want: map[string]int{"Select": 0, "Phi": 1}},
	"volatile": {globals: "layout(binding = 1) volatile buffer V { int v; };", main: "v = 1; v = 2; int unused = v; a = v + v;",
		want: map[string]int{"Load": 3, "Store": 3}},
	"coherent": {globals: "layout(binding = 1) buffer C { coherent int c; };", main: "c = 1; while (c == 1) {}", want: map[string]int{"Load": 1, "LoopMerge": 1}},
	"coherent image": {globals: "layout(binding = 1, r32i) coherent uniform iimage2D image;", main: "while (imageLoad(image, ivec2(0)).x == 0) {}",
		want: map[string]int{"ImageRead": 1, "LoopMerge": 1}},
	"memory model": {globals: "#pragma use_vulkan_memory_model\nlayout(binding = 1) buffer C { devicecoherent int c; };", main: "c = 1; c = 2; a = c;",
		want: map[string]int{"Load .*MakePointerVisible": 1, "Store .*MakePointerAvailable": 2}},
	"barrier":          {main: "a = 1; int v = b; barrier(); a = 2; list[0] = v - b;", want: map[string]int{"Load": 2, "Store": 3}},
	"atomic":           {main: "int v = a; atomicAdd(a, 1); b = a - v;", want: map[string]int{"Load": 2, "AtomicIAdd": 1}},
	"aliased buffers":  {globals: "layout(binding = 1) buffer O { int other; };", main: "int v = a; other = 2; b = a - v;", want: map[string]int{"Load": 2}},
	"aliased elements": {main: "list[0] = 1; a = list[n]; list[0] = 2;", want: map[string]int{"Store": 3}},
	"store in a loop":  {main: "for (int i = a; i < 9; i++) a += i;", want: map[string]int{"Load": 2}},
	"subgroups":        {main: "a = subgroupAdd(n); int v = 0; if (k > 0) v = subgroupAdd(n); b = v;", want: map[string]int{"GroupNonUniformIAdd": 2, "Select": 0}},
	"derivatives":      {stage: "frag", main: "float v = x; f = dFdx(v); if (n > 0) v = dFdx(v); h = float16_t(v);", want: map[string]int{"DPdx": 2, "Select": 0}},
	"helper":           {stage: "frag", main: "a = int(helperInvocationEXT()); if (n > 0) demote; b = int(helperInvocationEXT());", want: map[string]int{"IsHelperInvocationEXT": 2}},
	"nonuniform": {stage: "frag", globals: "layout(binding = 1) uniform sampler2D maps[];", main: "int i = n; f = texture(maps[i], vec2(0)).x + texture(maps[nonuniformEXT(i)], vec2(0)).x;",
		want: map[string]int{`Decorate \S+ NonUniform`: 3, "ImageSampleImplicitLod": 2}},
	"specialization": {globals: "layout(constant_id = 0) const int s = 2; layout(constant_id = 1) const int unused = 2;",
		main: "int v = s; if (v == 2) a = 1; [[unroll]] for (int i = 0; i < s; i++) list[i] = 0;", want: map[string]int{"SpecConstant": 2, "IEqual": 1, "LoopMerge .* Unroll": 1}},
	"unknown instruction": {globals: `spirv_instruction(extensions = ["SPV_KHR_shader_clock"], capabilities = [5055], id = 5056) uvec2 clock(int scope);`,
		main: "int v = a; clock(3); clock(3); b = a - v;", want: map[string]int{"ReadClockKHR": 2, "Load": 2}},
	"image across an inlined call": {stage: "frag", globals: "layout(binding = 1) uniform texture2D t; layout(binding = 2) uniform sampler s; vec2 at() { if (n > 0) a = 1; return vec2(x); }",
		main: "f = texture(sampler2D(t, s), at()).x;", want: map[string]int{"FunctionCall": 0}},
	"discard in a loop's step": {stage: "frag", globals: "int next(int i) { if (i == k) discard; return i + 1; }", main: "for (int i = 0; i < n; i = next(i)) list[i] = i;",
		want: map[string]int{"Kill": 1}},
	"a callee that never returns": {stage: "frag", globals: "int stop() { discard; return 0; }", main: "a = n > 0 ? stop() + stop() : 1;", want: map[string]int{"Kill": 1, "Store": 1}},
	"sample shading":              {stage: "frag", globals: "layout(location = 0) sample in float each; layout(location = 1) in float spare;", main: "a = 1;", want: map[string]int{`Variable \S+ Input`: 1}},
}

func TestForms(t *testing.T) {
	for name, f := range forms {
		t.Run(name, func(t *testing.T) {
			options := compiler.Options{Target: compiler.Vulkan1_2, Optimize: max(f.level, compiler.OptimizeSpeed)}
			module := compile(t, options, "a."+max(f.stage, "comp"), fmt.Appendf(nil, "%s%s\nvoid main() { %s }", prologue, f.globals, f.main))
			reftest.Validate(t, module, "vulkan1.2")
			listing := reftest.Disassemble(t, module)
			for pattern, want := range f.want {
				if !strings.Contains(pattern, " ") {
					pattern += `\b`
				}
				if got := len(regexp.MustCompile("Op"+pattern).FindAllString(listing, -1)); got != want {
					t.Errorf("Op%s: got %d, want %d", pattern, got, want)
				}
			}
			if t.Failed() {
				t.Log(listing)
			}
		})
	}
}

func count(t testing.TB, module []uint32, op spirv.Op) (n int) {
	t.Helper()
	if _, err := spirv.Scan(module, func(in *spirv.Instruction) {
		if in.Op == op {
			n++
		}
	}); err != nil {
		t.Fatal(err)
	}
	return n
}

func TestKeptDeclarations(t *testing.T) {
	source := compiler.Source{Name: "a.frag", Text: []byte("#version 460\nlayout(binding = 1) uniform sampler2D map; layout(location = 0) in float v; void main() { v; }")}
	plain := compile(t, compiler.Options{}, source.Name, source.Text)
	for options, want := range map[*compiler.Options]int{{}: 0, {KeepBindings: true}: 1, {KeepBindings: true, KeepInterface: true}: 2} {
		options.Optimize = compiler.OptimizeSpeed
		result, err := compiler.Compile(options, source)
		if err != nil {
			t.Fatal(err)
		}
		if got := count(t, result.SPIRV, spirv.OpVariable); got != want {
			t.Errorf("%+v: %d variables, want %d", options, got, want)
		}
		if !slices.Equal(result.Unoptimized, plain) {
			t.Errorf("%+v: the module to reflect is not the one without optimization", options)
		}
	}
}

// Nobody knows which words of such an instruction are ids, so nothing may be renamed or removed.
func TestInstructionOutsideTheGrammar(t *testing.T) {
	text := []byte(prologue + "spirv_instruction(extensions = [\"SPV_XYZ_odd\"], id = 60000) void odd(int v);\nvoid main() { int v = n; odd(v); }")
	if !slices.Equal(compile(t, compiler.Options{Optimize: compiler.OptimizeSpeed}, "a.comp", text), compile(t, compiler.Options{}, "a.comp", text)) {
		t.Error("the module has changed")
	}
}

// growing holds shaders that would grow without bound, or take quadratic time, at size n.
var growing = map[string]func(n int) (globals, main string){
	"doubling calls": func(n int) (globals, main string) {
		globals = "void f0() { a += n; }\n"
		for i := range n {
			globals += fmt.Sprintf("void f%d() { f%d(); atomicAdd(b, 1); f%[2]d(); }\n", i+1, i)
		}
		return globals, fmt.Sprintf("f%d();", n)
	},
	"nested unrolling": func(n int) (globals, main string) {
		return "", strings.Repeat("[[unroll]] for (int i = 0; i < 100; i++) [[unroll]] for (int j = 0; j < 100; j++) [[unroll]] for (int l = 0; l < 100; l++) atomicAdd(a, i + j + l);", n)
	},
	"chain of calls": func(n int) (globals, main string) {
		var text strings.Builder
		text.WriteString("void f0() { a += n; }\n")
		for i := range n {
			fmt.Fprintf(&text, "void f%d() { if (list[%d] > k) f%d(); }\n", i+1, i%8, i)
		}
		return text.String(), fmt.Sprintf("f%d();", n)
	},
	"branches": func(n int) (globals, main string) {
		return "int pick(int v) { if (v > k) return list[v & 7]; return v + 1; }", "int v = n;" + strings.Repeat("v = pick(v); if (v == 9) a += v;", n) + "b = v;"
	},
}

func growingShader(name string, n int) []byte {
	globals, main := growing[name](n)
	return fmt.Appendf(nil, "%s%s\nvoid main() { %s }", prologue, globals, main)
}

func TestBudgets(t *testing.T) {
	for name, n := range map[string]int{"doubling calls": 60, "nested unrolling": 3, "chain of calls": 1100} {
		module := compile(t, compiler.Options{Target: compiler.Vulkan1_2, Optimize: compiler.OptimizeSpeed}, "a.comp", growingShader(name, n))
		if len(module) > 400_000 {
			t.Errorf("%s: grows to %d words", name, len(module))
		}
		if count(t, module, spirv.OpFunctionCall)+count(t, module, spirv.OpLoopMerge) == 0 {
			t.Errorf("%s: no budget ran out", name)
		}
	}
}

// BenchmarkGrowth shows how time and memory follow the size of a shader.
func BenchmarkGrowth(b *testing.B) {
	for name := range growing {
		for _, n := range []int{300, 3000} {
			text := growingShader(name, n)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				unverified(b)
				b.ReportAllocs()
				for b.Loop() {
					compile(b, compiler.Options{Target: compiler.Vulkan1_2, Optimize: compiler.OptimizeSpeed}, "a.comp", text)
				}
			})
		}
	}
}
