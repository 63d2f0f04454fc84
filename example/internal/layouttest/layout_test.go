// Package layouttest checks generated structs for random blocks against two
// independent judges: glslang's offsets as spirv-cross reads them, and a GPU.
package layouttest

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
	"github.com/go-shadergen/shadergen/compiler/spirv"
	"github.com/go-shadergen/shadergen/example/internal/gpu/gputest"
	"github.com/go-shadergen/shadergen/gen"
)

var (
	seed    = flag.Uint64("seed", 1, "the seed of the random blocks")
	shaders = flag.Int("shaders", 5, "how many shaders to draw")
)

const blocksPerShader = 12 // within any device's limits

// A batch is one shader, and the bytes of its filled Go structs.
type batch struct {
	file   string
	blocks []*block
	filled [][]byte
}

func TestRandomBlocks(t *testing.T) {
	dir := t.TempDir()
	batches := drawBatches(t, dir)
	fill(t, dir, batches)
	t.Run("offsets", func(t *testing.T) {
		for _, b := range batches {
			b.compareOffsets(t)
		}
	})
	t.Run("device", func(t *testing.T) {
		for _, b := range batches {
			b.compareOnDevice(t)
		}
	})
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir string, command ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(command[0]); err != nil {
		gputest.Missing(t, err)
	}
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", cmd, err, out, &stderr)
	}
	return out
}

func drawBatches(t *testing.T, dir string) []*batch {
	t.Helper()
	r := rand.New(rand.NewPCG(*seed, 0))
	var batches []*batch
	for i := range *shaders {
		b := &batch{file: filepath.Join(dir, fmt.Sprintf("batch%d.comp", i))}
		for j := range blocksPerShader {
			b.blocks = append(b.blocks, randomBlock(r, fmt.Sprintf("Block%dx%d", i, j)))
		}
		write(t, b.file, shader(b.blocks...))
		batches = append(batches, b)
	}
	return batches
}

// fill generates the bindings, and runs testdata/fill.go with them.
func fill(t *testing.T, dir string, batches []*batch) {
	t.Helper()
	result, err := gen.Generate(gen.Config{
		Shaders: []string{filepath.Join(dir, "*.comp")}, Output: filepath.Join(dir, gen.DefaultOutput), Package: "main", Target: compiler.Vulkan1_2,
	})
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(result.Files[len(result.Files)-1].Data, []byte("lies in its last padding")) {
		t.Error("no block has a trimmed type; draw more shaders")
	}
	if err := result.Write(); err != nil {
		t.Fatal(err)
	}
	program, err := os.ReadFile("testdata/fill.go")
	if err != nil {
		t.Fatal(err)
	}
	var list string
	for _, b := range batches {
		for _, block := range b.blocks {
			list += "new(" + block.name + "), "
		}
	}
	write(t, filepath.Join(dir, "fill.go"), string(program)+"\nvar blocks = []any{"+list+"}\n")
	write(t, filepath.Join(dir, "go.mod"), "module fill\n\ngo 1.23\n")
	var filled [][]byte
	if err := json.Unmarshal(run(t, dir, "go", "run", "."), &filled); err != nil {
		t.Fatal(err)
	}
	for i, b := range batches {
		b.filled = filled[i*blocksPerShader:][:blocksPerShader]
	}
}

func (b *batch) compareOnDevice(t *testing.T) {
	t.Helper()
	module, err := os.ReadFile(b.file + ".spv")
	if err != nil {
		t.Fatal(err)
	}
	code, err := spirv.Words(module)
	if err != nil {
		t.Fatal(err)
	}
	seen := make([]byte, 4*maxScalars*blocksPerShader)
	bindings := []gputest.Binding{{Data: seen}}
	for i, block := range b.blocks {
		// Devices check bounds in whole words.
		bindings = append(bindings, gputest.Binding{Data: append(slices.Clone(b.filled[i]), make([]byte, 16)...), Uniform: block.uniform})
	}
	gputest.Dispatch(t, gputest.Open(t), code, 1, bindings...)
	for _, block := range b.blocks {
		for n, p := range block.paths(block.name) {
			if got := int(binary.LittleEndian.Uint32(seen)); got != p.value(n) {
				t.Fatalf("the shader read %d from %s, want %d\n%s", got, p.text, p.value(n), shader(block))
			}
			seen = seen[4:]
		}
	}
}

// crossTypes is the part of spirv-cross's reflection that gives layouts.
type crossTypes map[string]struct {
	Name    string
	Members []struct {
		Type         string
		Offset       int
		ArrayStride  int  `json:"array_stride"`
		MatrixStride int  `json:"matrix_stride"`
		RowMajor     bool `json:"row_major"`
	}
}

func (b *batch) compareOffsets(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	run(t, dir, "glslang", "-V", "--target-env", "vulkan1.2", b.file, "-o", "reference.spv")
	var reflection struct{ Types crossTypes }
	if err := json.Unmarshal(run(t, dir, "spirv-cross", "reference.spv", "--reflect"), &reflection); err != nil {
		t.Fatal(err)
	}
	ids := map[string]string{}
	for id, described := range reflection.Types {
		ids[described.Name] = id
	}
	for i, block := range b.blocks {
		offsets := reflection.Types.offsets(ids[block.name], &block.record, 0)
		want := make([]byte, len(b.filled[i]))
		for n, p := range block.paths(block.name) {
			encoded := p.scalar.encode(p.value(n))
			if end := offsets[n] + len(encoded); end > len(want) || !bytes.Equal(b.filled[i][offsets[n]:end], encoded) {
				t.Fatalf("%s is not at offset %d\n%s", p.text, offsets[n], shader(block))
			}
			copy(want[offsets[n]:], encoded)
		}
		if !bytes.Equal(b.filled[i], want) {
			t.Fatalf("the padding is not zero\n%s", shader(block))
		}
	}
}

// offsets returns the offset of each scalar, in the order of paths.
func (types crossTypes) offsets(id string, rec *record, start int) []int {
	var all []int
	for i, m := range rec.members {
		cross := types[id].Members[i]
		// Only the outermost stride is given, and the inner ones divide it.
		inner, count := 1, 1
		for depth, n := range m.lengths {
			if count *= cmp.Or(n, tailLength); depth > 0 {
				inner *= n
			}
		}
		for element := range count {
			at := start + cross.Offset + element*cross.ArrayStride/inner
			if m.record != nil {
				all = append(all, types.offsets(cross.Type, m.record, at)...)
				continue
			}
			across, down := cross.MatrixStride, m.scalar.size
			if cross.RowMajor && m.columns > 1 {
				across, down = down, across
			}
			for n := range m.columns * m.rows {
				all = append(all, at+n/m.rows*across+n%m.rows*down)
			}
		}
	}
	return all
}

// encode returns a whole number from 0 to 127 as the scalar stores it.
func (s scalar) encode(n int) []byte {
	bits := uint64(n)
	switch single := math.Float32bits(float32(n)); {
	case s.float && s.size == 8:
		bits = math.Float64bits(float64(n))
	case s.float && s.size == 4:
		bits = uint64(single)
	case s.float: // a half has a shorter exponent and fraction
		bits = uint64((single - (127-15)<<23) >> 13)
	}
	return binary.LittleEndian.AppendUint64(nil, bits)[:s.size]
}
