package computebench

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-shadergen/shadergen/gen/compute"
	vk "github.com/vkngwrapper/core/v3/core1_0"
)

func open(b *testing.B) (*compute.Device, *hand) {
	device, err := compute.Open(b.Context(), GlowKernel)
	if errors.Is(err, compute.ErrNoDevice) {
		b.Skip(err)
	}
	check(err)
	b.Cleanup(func() { check(device.Close()) })
	return device, openByHand(b, device.Info().Name)
}

// compare times the two in turn, so that a busy machine slows both alike, and reports the
// tenth percentile of each, which leaves out the turns that were interrupted.
func compare(b *testing.B, ours, byHand func()) {
	ours()
	byHand()
	works := [2]func(){ours, byHand}
	var times [2][]time.Duration
	for b.Loop() {
		first := len(times[0]) % 2
		for _, i := range [2]int{first, 1 - first} {
			start := time.Now()
			works[i]()
			times[i] = append(times[i], time.Since(start))
		}
	}
	low := func(i int) float64 { return float64(slices.Sorted(slices.Values(times[i]))[len(times[i])/10]) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(low(0)/1e3, "compute-µs")
	b.ReportMetric(low(1)/1e3, "hand-µs")
	b.ReportMetric(low(0)/low(1), "ratio")
}

func BenchmarkDispatch(b *testing.B) {
	device, h := open(b)
	glow := Glow{Strength: 0.5, Tint: [3]float32{1, 2, 4}}
	for _, n := range []int{64, 65536} {
		for _, peer := range []string{"recorded", "replayed"} {
			b.Run(fmt.Sprintf("%dpixels/%s", n, peer), func(b *testing.B) {
				ctx := b.Context()
				pixels := must(compute.NewBuffer[[4]float32](ctx, device, n))
				prepare, theirs := h.glow(n)
				prepare(&glow)
				compare(b, func() { check(GlowKernel.Run(ctx, device, GlowArgs{Glow: glow, Pixels: pixels}, n, 1, 1)) }, func() {
					if peer == "recorded" {
						prepare(&glow)
					}
					h.submit()
				})
				if ours := must(pixels.Read(ctx)); !slices.Equal(ours, theirs) || ours[n-1][0] == 0 {
					b.Errorf("the last pixels are %v and %v", ours[n-1], theirs[n-1])
				}
			})
		}
	}
}

func BenchmarkTransfer(b *testing.B) {
	device, h := open(b)
	for _, side := range []int{128, 2048} {
		size, ctx := 4*side*side, b.Context()
		data, back := bytes.Repeat([]byte{1, 2, 3, 4}, size/4), make([]byte, size)
		buffer := must(compute.Upload(ctx, device, data))
		_, mapped := h.mappedBuffer(size, vk.BufferUsageStorageBuffer)
		copy(mapped, data)
		b.Run(fmt.Sprintf("%dKiB/write", size>>10), func(b *testing.B) {
			compare(b, func() { check(buffer.Write(ctx, data)) }, func() { copy(mapped, data) })
		})
		b.Run(fmt.Sprintf("%dKiB/read", size>>10), func(b *testing.B) {
			compare(b, func() { check(buffer.ReadInto(ctx, back)) }, func() { copy(back, mapped) })
		})
		b.Run(fmt.Sprintf("%dKiB/image", size>>10), func(b *testing.B) {
			image, write := must(compute.NewImage(ctx, device, compute.ImageInfo{Format: compute.RGBA8, Width: side, Height: side})), h.imageWriter(side)
			compare(b, func() { check(image.WriteBytes(ctx, data)) }, func() { write(data) })
		})
	}
}
