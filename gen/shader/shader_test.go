package shader

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"testing"
	"unsafe"
)

func TestHalf(t *testing.T) {
	known := map[uint16]float32{0x3c00: 1, 0xc000: -2, 0x7bff: 65504, 0x0001: 0x1p-24, 0x0400: 0x1p-14, 0x7c00: float32(math.Inf(1))}
	for bits, want := range known {
		if got := (ShaderHalf{bits}).Get(); got != want {
			t.Errorf("%#04x is %v, want %v", bits, got, want)
		}
	}
	// Every half converts to itself, and every midpoint to its even neighbour.
	for bits := range uint16(0x7bff) {
		low, high := ShaderHalf{bits}.Get(), ShaderHalf{bits + 1}.Get()
		middle := (low + high) / 2
		for v, want := range map[float32]uint16{low: bits, middle: (bits + 1) &^ 1, math.Nextafter32(middle, 0): bits, math.Nextafter32(middle, high): bits + 1} {
			if got, negated := ShaderHalfOf(v).Bits, ShaderHalfOf(-v).Bits; got != want || negated != want|0x8000 {
				t.Fatalf("%g converts to %#04x and its negation to %#04x, want %#04x", v, got, negated, want)
			}
		}
	}
	for v, want := range map[float32]uint16{65519: 0x7bff, 65520: 0x7c00, 1e30: 0x7c00} {
		if got := ShaderHalfOf(v).Bits; got != want {
			t.Errorf("%g converts to %#04x, want %#04x", v, got, want)
		}
	}
	if got := ShaderHalfOf(float32(math.NaN())).Get(); !math.IsNaN(float64(got)) {
		t.Errorf("NaN comes back as %v", got)
	}
}

func alignedBytes(n int) []byte { return ShaderVertexBuffer[uint64]{}.Bytes(make([]uint64, n))[:n] }

func TestBuffer(t *testing.T) {
	var b ShaderBuffer[[3]uint32]
	mapped := alignedBytes(13)
	if err := b.Write(mapped[:11], &[3]uint32{1, 2, 3}); !errors.Is(err, io.ErrShortBuffer) || mapped[0] != 0 {
		t.Errorf("a short write gave %v and left %v", err, mapped)
	}
	allocations := testing.AllocsPerRun(10, func() {
		v := [3]uint32{1, 2, 3}
		if err := b.Write(mapped, &v); err != nil {
			t.Error(err)
		}
	})
	if view, err := b.View(mapped); err != nil || *view != [3]uint32{1, 2, 3} || allocations != 0 {
		t.Errorf("the view is %v, %v, after %v allocations", view, err, allocations)
	}
	if _, err := b.View(mapped[1:]); err == nil {
		t.Error("a misaligned view was allowed")
	}
	for alignment, want := range map[int]int{0: 12, 4: 12, 8: 16, 256: 256} {
		if got := b.Stride(alignment); got != want {
			t.Errorf("Stride(%d) = %d, want %d", alignment, got, want)
		}
	}
}

// checkWrite writes a T, padding and all, at an odd address.
func checkWrite[T any](t *testing.T) {
	t.Helper()
	var v T
	for i := range shaderBytes(&v) {
		shaderBytes(&v)[i] = byte(i%255 + 1)
	}
	size := int(unsafe.Sizeof(v))
	mapped := alignedBytes(size + 2)
	if err := (ShaderBuffer[T]{}).Write(mapped[1:][:size], &v); err != nil || !bytes.Equal(mapped, slices.Concat([]byte{0}, shaderBytes(&v), []byte{0})) {
		t.Errorf("a write of a %T gave %v and %v", v, err, mapped)
	}
}

func TestWriteOfAnySize(t *testing.T) {
	checkWrite[struct{}](t)
	checkWrite[struct {
		A uint8
		_ [1]byte
		B uint16
		_ float32
	}](t)
	checkWrite[[32]float64](t)
	checkWrite[[33]float64](t)
}

func TestArray(t *testing.T) {
	var a ShaderArray[[2]uint16, uint16]
	mapped := alignedBytes(a.Size(2))
	if err := errors.Join(a.Write(mapped, []uint16{3, 4}), a.WriteHeader(mapped, &[2]uint16{1, 2})); err != nil {
		t.Fatal(err)
	}
	if want := []byte{1, 0, 2, 0, 3, 0, 4, 0}; !bytes.Equal(mapped, want) {
		t.Errorf("wrote %v, want %v", mapped, want)
	}
	if view, err := a.View(mapped, 2); err != nil || !slices.Equal(view, []uint16{3, 4}) {
		t.Errorf("the view is %v, %v", view, err)
	}
	for _, n := range []int{-1, 3, math.MaxInt} {
		if _, err := a.View(mapped, n); !errors.Is(err, io.ErrShortBuffer) {
			t.Errorf("a view of %d elements gave %v", n, err)
		}
	}
	if err := a.Write(mapped, make([]uint16, 3)); !errors.Is(err, io.ErrShortBuffer) || mapped[4] != 3 {
		t.Errorf("a long write gave %v and left %v", err, mapped)
	}
	if got := []int{a.Len(3), a.Len(4), a.Len(9)}; !slices.Equal(got, []int{0, 0, 2}) {
		t.Errorf("the lengths are %v", got)
	}
}

func TestSetEach(t *testing.T) {
	flags := []ShaderBool{ShaderFalse, ShaderTrue, ShaderTrue}
	if err := ShaderSetEach(flags, []bool{true, false}); err != nil || !slices.Equal(flags, []ShaderBool{1, 0, 1}) {
		t.Errorf("got %v, %v", flags, err)
	}
	if err := ShaderSetEach(flags, make([]bool, 4)); !errors.Is(err, io.ErrShortBuffer) || !flags[0].Get() {
		t.Errorf("too many values gave %v and left %v", err, flags)
	}
}

func TestSpecializationData(t *testing.T) {
	type constants struct {
		On   bool
		_    [3]byte
		Far  float32
		Zero float64
	}
	values := constants{On: true, Far: math.Float32frombits(0x7f800000), Zero: math.Float64frombits(1 << 63)}
	shaderBytes(&values)[2] = 0xff // padding that would make any bool true
	want := []byte{1, 0, 0, 0, 0, 0, 0x80, 0x7f, 0, 0, 0, 0, 0, 0, 0, 0x80}
	if got := (ShaderSpecialization[constants]{}).Data(values); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestWordsAreAligned(t *testing.T) {
	for shift := range 4 {
		code := ShaderCode{SPIRV: alignedBytes(12)[shift:][:8]}
		copy(code.SPIRV, []byte{3, 2, 0x23, 7, 1, 0, 0, 0})
		words := code.Words()
		if !slices.Equal(words, []uint32{0x07230203, 1}) || uintptr(unsafe.Pointer(&words[0]))%4 != 0 {
			t.Errorf("at shift %d the words are %#x at %p", shift, words, words)
		}
	}
}

func TestPoolSizes(t *testing.T) {
	unbounded := ShaderBinding{Set: 2, Binding: 5, Type: ShaderDescriptorSampledImage}
	p := ShaderPipeline{Sets: [][]ShaderBinding{
		{{Type: ShaderDescriptorUniformBuffer, Count: 1}}, {}, {{Set: 2, Type: ShaderDescriptorUniformBuffer, Count: 2}, unbounded},
	}}
	want := []ShaderPoolSize{{ShaderDescriptorUniformBuffer, 9}, {ShaderDescriptorSampledImage, 30}}
	if got := p.WithCount(unbounded, 10).PoolSizes(3); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := p.PoolSizes(3); !slices.Equal(got, want[:1]) {
		t.Errorf("the original pipeline now gives %v", got)
	}
}

func TestMember(t *testing.T) {
	type block struct {
		Count uint32
		Draws [3]struct{ First, Last uint16 }
	}
	last := ShaderMemberOf(func(b *block) *uint16 { return &b.Draws[1].Last })
	mapped := bytes.Repeat([]byte{9}, 13)
	if err := last.Write(mapped, new(uint16(0x201))); err != nil || last.Offset != 10 || last.Size != 2 || !bytes.Equal(mapped[9:], []byte{9, 1, 2, 9}) {
		t.Errorf("%+v wrote %v, %v", last, mapped, err)
	}
	if err := last.Write(mapped[:11], new(uint16(0))); !errors.Is(err, io.ErrShortBuffer) || mapped[10] != 1 {
		t.Errorf("a short write gave %v and left %v", err, mapped)
	}
	defer func() {
		if recover() == nil {
			t.Error("a pointer to something else was taken for a member")
		}
	}()
	ShaderMemberOf(func(*block) *byte { return &mapped[0] })
}
