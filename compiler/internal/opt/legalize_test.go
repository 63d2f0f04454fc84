package opt_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
)

// These tests look at the form of the modules. The example module runs others on a
// device, to show that the passes keep their meaning.

var directive = regexp.MustCompile(`(?m)^// (want|lack|nonuniform): (.*)$`)

// TestShaders validates each shader of testdata, and matches its disassembly with the
// patterns in its comments: "want", "lack", and "nonuniform" for a decorated instruction.
func TestShaders(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.hlsl")
	if len(paths) == 0 {
		t.Fatal("no shaders", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			newest := compile(t, compiler.Options{Target: compiler.Vulkan1_3, Debug: compiler.DebugSource}, path, text)
			reftest.Validate(t, newest, "vulkan1.3")
			reftest.Validate(t, compile(t, compiler.Options{Optimize: compiler.OptimizeSpeed, Debug: compiler.DebugInfoSource}, path, text), "vulkan1.0")
			oldest := compile(t, compiler.Options{}, path, text)
			reftest.Validate(t, oldest, "vulkan1.0")
			listing := reftest.Disassemble(t, oldest)
			for _, d := range directive.FindAllStringSubmatch(string(text), -1) {
				if !holds(listing, d[1], d[2]) {
					t.Errorf("%s fails on\n%s", d[0], listing)
				}
			}
		})
	}
}

func holds(listing, kind, pattern string) bool {
	if kind == "nonuniform" {
		found := regexp.MustCompile(`(%\d+) = ` + pattern).FindStringSubmatch(listing)
		return found != nil && strings.Contains(listing, "OpDecorate "+found[1]+" NonUniform")
	}
	return regexp.MustCompile(pattern).MatchString(listing) == (kind == "want")
}

func compile(t testing.TB, options compiler.Options, name string, text []byte) []uint32 {
	t.Helper()
	options.AutoBindings, options.AutoLocations = true, true
	result, err := compiler.Compile(&options, compiler.Source{Name: name, Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return result.SPIRV
}

// doubling returns a shader in which each of n functions calls the one before it twice.
func doubling(n int, parameter, argument, leaf string) []byte {
	text := fmt.Appendf(nil, "Texture2D map;\nfloat f0(%s t) { return %s; }\n", parameter, leaf)
	for i := 1; i <= n; i++ {
		text = fmt.Appendf(text, "float f%d(%s t) { return f%d(t) + f%[3]d(t); }\n", i, parameter, i-1)
	}
	return fmt.Appendf(text, "float main(float x : X) : SV_Target { return f%d(%s); }\n", n, argument)
}

func TestGrowthIsBounded(t *testing.T) {
	if words := compile(t, compiler.Options{}, "a.frag.hlsl", doubling(60, "float", "x", "t")); len(words) > 10000 {
		t.Errorf("functions without resources grow to %d words", len(words))
	}
	for want, text := range map[string][]byte{
		"grows past the limit": doubling(60, "Texture2D", "map", "t.Load(int3(0, 0, 0)).x"),
		"a texel offset must be known": []byte(`Texture2D map;
			float4 main() : SV_Target {
				float4 sum = 0;
				for (int i = 0; i != -1; i += 2) sum += map.Load(int3(0, 0, 0), int2(i & 3, 0));
				return sum;
			}`),
	} {
		_, err := compiler.Compile(&compiler.Options{AutoBindings: true, AutoLocations: true}, compiler.Source{Name: "a.frag.hlsl", Text: text})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A chain of branches must go in a few rounds, however long it is.
func TestChainsAreRemovedWhole(t *testing.T) {
	const links = 500
	for name, link := range map[string]string{
		"constant": "if (c == %d) c++;",
		"dead":     "if (unused > %d) unused = x * unused;",
	} {
		text := []byte("float main(float x : X) : SV_Target { int c = 0; float unused = x;")
		for i := range links {
			text = fmt.Appendf(text, link, i)
		}
		if words := compile(t, compiler.Options{}, "a.frag.hlsl", append(text, "return c; }"...)); len(words) > links {
			t.Errorf("%s: %d words are left", name, len(words))
		}
	}
}

// BenchmarkLiveLocals has every variable live across every branch.
func BenchmarkLiveLocals(b *testing.B) {
	for _, n := range []int{2000, 20000} {
		text := []byte("float main(float x : X) : SV_Target {")
		for _, statement := range []string{"float v%d = x;", "if (x > %d) v%[1]d++;", "x += v%d;"} {
			for i := range n {
				text = fmt.Appendf(text, statement, i)
			}
		}
		text = append(text, "return x; }"...)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			unverified(b)
			for b.Loop() {
				compile(b, compiler.Options{}, "a.frag.hlsl", text)
			}
		})
	}
}

func TestQuadLanesAreConstantsForVulkan11(t *testing.T) {
	const text = `float read(float x, uint lane) { return QuadReadLaneAt(x, lane); }
		float main(float x : X) : SV_Target { float sum = 0; for (uint i = 0; i < %s; i++) sum += read(x, i); return sum; }`
	options := compiler.Options{Target: compiler.Vulkan1_1}
	reftest.Validate(t, compile(t, options, "a.frag.hlsl", fmt.Appendf(nil, text, "4")), "vulkan1.1")
	_, err := compiler.Compile(&options, compiler.Source{Name: "a.frag.hlsl", Text: fmt.Appendf(nil, text, "x")})
	if want := "the lane of QuadReadLaneAt"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}
