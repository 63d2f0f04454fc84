package gen

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

// manyShaders writes shaders whose blocks partly agree and partly clash.
func manyShaders(t *testing.T, n int) Config {
	t.Helper()
	text, err := os.ReadFile("testdata/glow.frag")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for i := range n {
		edited := strings.Replace(string(text), "vec3 tint;", fmt.Sprintf("vec3 tint; mat3 more[%d];", i%7+1), 1)
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("s%d.frag", i)), []byte(edited), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return Config{Shaders: []string{filepath.Join(dir, "*.frag")}, Output: filepath.Join(dir, DefaultOutput), Package: "p"}
}

func TestSameOutputOnAnyNumberOfProcessors(t *testing.T) {
	config := manyShaders(t, 40)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var first []File
	for _, processors := range []int{1, 2, 16} {
		runtime.GOMAXPROCS(processors)
		result, err := Generate(config)
		if err != nil {
			t.Fatal(err)
		}
		if first == nil {
			first = result.Files
		}
		if len(first) != 42 || !slices.EqualFunc(first, result.Files, func(a, b File) bool { return a.Path == b.Path && bytes.Equal(a.Data, b.Data) }) {
			t.Errorf("the output on %d processors differs", processors)
		}
	}
}

func TestConcurrentRuns(t *testing.T) {
	config := manyShaders(t, 8)
	var texts [4]string
	var runs sync.WaitGroup
	for i := range texts {
		runs.Go(func() {
			if result, err := Generate(config); err != nil {
				t.Error(err)
			} else {
				texts[i] = string(result.Files[len(result.Files)-1].Data)
			}
		})
	}
	runs.Wait()
	if len(slices.Compact(texts[:])) != 1 {
		t.Error("runs at the same time differ")
	}
}

// The last file fails to be written, as on a full disk, after the others have been staged.
func TestFailedWriteLeavesNothing(t *testing.T) {
	config := manyShaders(t, 2)
	result, err := Generate(config)
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Dir(config.Output)
	if err := os.Symlink("nowhere", filepath.Join(dir, "dangling")); err != nil {
		t.Skip("needs symbolic links: ", err)
	}
	result.Files = append(result.Files, File{Path: filepath.Join(dir, "dangling", "last.go")})
	if err := result.Write(); err == nil || !strings.HasPrefix(err.Error(), "writing ") {
		t.Errorf("Write gave %v", err)
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != 3 {
		t.Errorf("the folder holds %v, %v; want the two shaders and the link", entries, err)
	}
}

func TestFindEntryPoints(t *testing.T) {
	got := findEntryPoints(`#line 1 "ps_main() {"
struct S { float4 VSMain() { return 0; } };
cbuffer C : register(b0) { float x; }
float4 PSMain(float4 p : SV_Position);
float4 helper(float x) { if (x) { return 1; } }
[shader("vertex")] float4 Project([[vk::location(0)]] float3 p : POSITION) : SV_Position { }
[shader("raygeneration")] void CSMain() { }
[numthreads(8, 8, 1)] void Blur() { }
float4 ps_main() : SV_Target { }
[domain("tri")] Out MainDS(In i) { }
[numthreads(1, 1, 1)] void ASMain() { }
[numthreads(1, 1, 1)] [outputtopology("line")] void Strands() { }
float ms(float x) { }
`, true)
	want := []entryPoint{
		{"Project", compiler.Vertex}, {"CSMain", compiler.RayGeneration}, {"Blur", compiler.Compute}, {"ps_main", compiler.Fragment},
		{"MainDS", compiler.TessEvaluation}, {"ASMain", compiler.Task}, {"Strands", compiler.Mesh},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
