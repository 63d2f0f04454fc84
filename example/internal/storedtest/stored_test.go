package storedtest

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-shadergen/shadergen/gen/compute"
	"github.com/go-shadergen/shadergen/gen/shader"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestShaderSeesWhatGoWrote(t *testing.T) {
	ctx := t.Context()
	device, err := compute.Options{Validate: true}.Open(ctx, StoredKernel)
	if (errors.Is(err, compute.ErrNoDevice) || errors.Is(err, compute.ErrUnsupported)) && os.Getenv("SHADERGEN_REQUIRE_TOOLS") != "1" {
		t.Skip(err)
	}
	defer must(device, err).Close()

	// Matrices are given column by column, and the shader reads the top of the second column.
	var records [2]Record
	records[1] = Record{
		First: shader.ShaderHalfOf(1), Position: [3]float32{2: 2}, Lit: shader.ShaderTrue,
		ByColumns: [6]float32{2: 6}, Whole: [6]int32{2: 8}, Thin: [3]float32{2: 9},
		Inner: [2]Inner{1: {Wide: 10, Small: shader.ShaderHalfOf(11)}}, Grid: [2][3]uint16{1: {12}}, Last: 13,
	}
	records[1].SetKind(4)
	records[1].SetDelta(-5)
	records[1].SetByRows([6]float32{2: 7})
	second := Node{Position: [3]float32{1: 14}}
	second.SetDepth(-15)
	var far Far
	far.SetBasis([6]float32{3: 16})
	first := Node{Next: shader.ShaderAddress[Node](must(compute.Upload(ctx, device, []Node{second})).Address())}

	size := int(unsafe.Sizeof(Record{}))
	words := must(compute.Upload(ctx, device, unsafe.Slice((*uint32)(unsafe.Pointer(&records)), 2*size/4)))
	seen := must(compute.NewBuffer[float32](ctx, device, 16))
	if err := StoredKernel.Run(ctx, device, StoredArgs{Words: words, Seen: seen, Push: Push{
		Head: shader.ShaderAddress[Node](must(compute.Upload(ctx, device, []Node{first})).Address()),
		Far:  must(compute.Upload(ctx, device, []Far{far})).Address(),
	}}, 1, 1, 1); err != nil {
		t.Fatal(err)
	}
	if got, want := must(seen.Read(ctx)), []float32{1, 2, 1, 4, -5, 6, 7, 8, 9, 10, 11, 12, 13, 14, -15, 16}; !slices.Equal(got, want) {
		t.Errorf("the shader saw %v, want %v", got, want)
	}
	if got := unsafe.Slice((*byte)(unsafe.Pointer(&must(words.Read(ctx))[0])), size); !bytes.Equal(got, records[1].Bytes()) {
		t.Errorf("the shader stored %x, want %x", got, records[1].Bytes())
	}
}
