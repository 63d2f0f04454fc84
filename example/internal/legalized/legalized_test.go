package legalized

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
)

var programs = flag.Int("programs", 8, "how many random programs to run")

func shaders(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatal("no shaders", err)
	}
	return paths
}

func TestEachPass(t *testing.T) {
	for _, path := range shaders(t, "testdata/*.comp.hlsl") {
		t.Run(filepath.Base(path), func(t *testing.T) { newBench(t).compare(t, path) })
	}
}

func TestRandomPrograms(t *testing.T) {
	b := newBench(t)
	for seed := range *programs {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			path, text := filepath.Join(t.TempDir(), "random.comp.hlsl"), randomProgram(uint64(seed))
			check(t, os.WriteFile(path, []byte(text), 0o666))
			defer func() {
				if t.Failed() {
					t.Log(text)
				}
			}()
			b.compare(t, path)
		})
	}
}

func (b *bench) compare(t *testing.T, path string) {
	var before contents
	for i := range threads {
		before[0][i], before[1][i] = float32(i), float32(100-i)
	}
	want, got := b.run(t, glslang(t, path), before), b.run(t, ours(t, path), before)
	if want == before {
		t.Fatal("the shader writes nothing")
	}
	for buffer := range want {
		for i, w := range want[buffer] {
			// The two may order or fuse arithmetic differently.
			if g := got[buffer][i]; !(math.Abs(float64(g-w)) <= 1e-4*max(1, math.Abs(float64(w)))) {
				t.Fatalf("buffer %d, element %d: got %v, and from glslang's module %v", buffer, i, g, w)
			}
		}
	}
}

func ours(t *testing.T, path string) []uint32 {
	text, err := os.ReadFile(path)
	check(t, err)
	options := &compiler.Options{ReadFile: os.ReadFile, IncludeDirs: []string{"testdata"}}
	result, err := compiler.Compile(options, compiler.Source{Name: filepath.ToSlash(path), Text: text})
	check(t, err)
	return result.SPIRV
}

func glslang(t *testing.T, path string) []uint32 {
	if _, err := exec.LookPath("glslang"); err != nil {
		gputest.Missing(t, err)
	}
	out := filepath.Join(t.TempDir(), "reference.spv")
	if text, err := exec.Command("glslang", "-V", "-D", "-e", "main", "-DREFERENCE", "-Itestdata", "-o", out, path).CombinedOutput(); err != nil {
		t.Fatalf("glslang: %v\n%s", err, text)
	}
	data, err := os.ReadFile(out)
	check(t, err)
	words, err := spirv.Words(data)
	check(t, err)
	return words
}
