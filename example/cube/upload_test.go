package main

import "testing"

// BenchmarkUpload compares a typed write of a block with a plain copy of its bytes.
func BenchmarkUpload(b *testing.B) {
	lighting := newScene().lighting
	mapped := make([]byte, 4096)
	b.Run("typed", func(b *testing.B) {
		for range b.N {
			if err := CubePipeline.Lighting.Write(mapped, &lighting); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("copy", func(b *testing.B) {
		raw := lighting.Bytes() // the same memory, since alignment changes the cost of a copy
		for range b.N {
			copy(mapped, raw)
		}
	})
}

func TestUploadDoesNotAllocate(t *testing.T) {
	mapped := make([]byte, CubePipeline.Camera.Size())
	allocations := testing.AllocsPerRun(100, func() {
		if err := CubePipeline.Camera.Write(mapped, &Camera{Eye: [3]float32{1, 2, 3}}); err != nil {
			t.Error(err)
		}
	})
	if allocations != 0 {
		t.Errorf("a write allocates %v times", allocations)
	}
}
