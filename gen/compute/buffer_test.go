package compute

import (
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTransfers(t *testing.T) {
	bothMemories(t, func(t *testing.T, d *Device) {
		for _, size := range []int{0, 1, 7, maxScratch + 5} {
			data := make([]byte, size)
			_, _ = rand.NewChaCha8([32]byte{}).Read(data)
			b := upload(t, d, data...)
			if got, err := b.Read(t.Context()); err != nil || !slices.Equal(got, data) || (b.buffer.mapped != nil) != d.mapping && d.info.Kind == CPU {
				t.Errorf("%d bytes came back changed, or from the wrong memory: %v", size, err)
			}
			b.Close()
		}
		holds(t, zeros[byte](t, d, 7), 0, 0, 0, 0, 0, 0, 0) // perhaps in the memory of an earlier one

		b := upload[int16](t, d, 1, 2, 3, 4)
		ok(t, b.Slice(1, 4).Slice(1, 3).Write(t.Context(), []int16{9}))
		holds(t, b, 1, 2, 9, 4)
		holds(t, b.Slice(1, 3), 2, 9)
		fails(t, b.Write(t.Context(), make([]int16, 5)), io.ErrShortBuffer, "writing 5 elements to a buffer of 4")
		fails(t, b.Slice(0, 1).ReadInto(t.Context(), make([]int16, 2)), io.ErrShortBuffer, "reading 2 elements from a buffer of 1")
	})
}

func TestBlocks(t *testing.T) {
	kernel := load(t, `
		layout(binding = 0) buffer List { int count; int step; int items[]; };
		void main() { count = items.length(); for (int i = 0; i < count; i++) items[i] += step; }`)
	type header struct{ Count, Step int32 }
	bothMemories(t, func(t *testing.T, d *Device) {
		list, err := UploadBlock(t.Context(), d, header{Step: 5}, []int32{1, 2, 3})
		ok(t, err)
		ok(t, kernel.Run(t.Context(), d, Args{Bind(0, 0, list)}, 1, 1, 1))
		holds(t, list.Header, header{3, 5})
		holds(t, list.Elements, 6, 7, 8)

		shortened, swapped := *list, *list
		shortened.Elements, swapped.Header = list.Elements.Slice(0, 2), upload(t, d, header{})
		for _, changed := range []Resource{&shortened, &swapped} {
			fails(t, kernel.Run(t.Context(), d, Args{Bind(0, 0, changed)}, 1, 1, 1), nil, "Header or Elements has been replaced")
		}
	})
}

func TestArrayLengths(t *testing.T) {
	kernel, d := load(t, `
		layout(binding = 0) readonly buffer In { int items[]; };
		layout(binding = 1) buffer Out { int count; int first; };
		void main() { count = items.length(); first = count > 0 ? items[0] : -1; }`), open(t)
	all, out := zeros[int32](t, d, 128), zeros[int32](t, d, 2)
	ok(t, all.Slice(64, 65).Write(t.Context(), []int32{7}))
	run := func(in Resource) error {
		return kernel.Run(t.Context(), d, Args{Bind(0, 0, in), Bind(0, 1, out)}, 1, 1, 1)
	}
	ok(t, run(all.Slice(64, 67)))
	holds(t, out, 3, 7)
	for _, empty := range []Resource{zeros[int32](t, d, 0), all.Slice(128, 128), Value([]int32{})} {
		ok(t, run(empty))
		holds(t, out, 0, -1)
	}
	if d.limits.MinStorageBufferOffsetAlignment > 4 {
		fails(t, run(all.Slice(1, 2)), ErrLimit, "the slice starts at byte 4")
	}
}

func TestBadBuffers(t *testing.T) {
	d := open(t)
	second := func(_ any, err error) error { return err }
	fails(t, second(NewBuffer[float32](t.Context(), d, 1<<40)), ErrOutOfMemory, "4398046511104 bytes are asked for")
	fails(t, second(NewBuffer[[4]float32](t.Context(), d, math.MaxInt)), ErrOutOfMemory, "bytes are asked for")
	fails(t, second(NewBuffer[float32](t.Context(), d, -1)), nil, "cannot have -1 elements")
	fails(t, second(NewBuffer[struct{}](t.Context(), d, 1)), nil, "of 0 bytes")
	fails(t, second(Upload(t.Context(), d, []int{1})), nil, "in place of int")
	fails(t, second(Upload(t.Context(), d, []struct{ P [2]*int32 }{{}})), nil, "in place of *int32")
	fails(t, second(Upload(t.Context(), nil, []int32{1})), nil, "the device is not open")
	fails(t, second((*Buffer[int32])(nil).Read(t.Context())), nil, "the buffer is nil")
	fails(t, second(new(Buffer[int32]).Read(t.Context())), nil, "the buffer is nil")
}
