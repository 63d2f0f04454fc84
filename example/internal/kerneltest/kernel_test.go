package kerneltest

import (
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/go-shadergen/shadergen/gen/compute"
	"github.com/go-shadergen/shadergen/gen/shader"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestEveryArgument(t *testing.T) {
	ctx := t.Context()
	device, err := compute.Options{Validate: true}.Open(ctx, EveryKernel)
	if (errors.Is(err, compute.ErrNoDevice) || errors.Is(err, compute.ErrUnsupported)) && os.Getenv("SHADERGEN_REQUIRE_TOOLS") != "1" {
		t.Skip(err)
	}
	defer must(device, err).Close()
	info := compute.ImageInfo{Format: compute.R32F, Width: 2, Height: 1}
	pictures := [2]*compute.Image{must(compute.NewImage(ctx, device, info)), must(compute.NewImage(ctx, device, info))}
	results := must(compute.NewBlock[Results, [4]float32](ctx, device, 3))
	if err := errors.Join(
		pictures[1].WriteBytes(ctx, must(binary.Append(nil, binary.LittleEndian, []float32{8, 10}))),
		EveryKernel.Run(ctx, device, EveryArgs{
			Pair:           [2]Pair{1: {X: [3]float32{2: 5}}},
			Results:        results,
			Words:          must(compute.Upload(ctx, device, []float32{2, 4})),
			Grown:          must(compute.UploadBlock(ctx, device, [4]byte{}, []float32{0, 0, 7})),
			Pictures:       pictures,
			Linear:         compute.Sampler{Linear: true},
			Texels:         must(compute.Upload(ctx, device, []float32{0, 10})).Texels(compute.R32F),
			Push:           Push{Pointer: shader.ShaderAddress[Far](must(compute.Upload(ctx, device, []Far{{Far: 8}})).Address())},
			Specialization: &EverySpecialization{LocalSizeX: 2, Count: 3, Small: shader.ShaderHalfOf(0.5), Flag: true},
		}, 1, 1, 1),
	); err != nil {
		t.Fatal(err)
	}
	got, want := must(results.Elements.Read(ctx)), [][4]float32{{2, 3, 0.5, 1}, {5, 6, 7, 8}, {9, 10}}
	if size := must(results.Header.Read(ctx))[0].Size; size != 3 || !slices.Equal(got, want) {
		t.Errorf("got %d results %v, want %v", size, got, want)
	}
}
