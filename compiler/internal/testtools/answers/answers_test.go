package main

import (
	"errors"
	"testing"

	"github.com/go-shadergen/shadergen/compiler/internal/testtools/reftest"
	"github.com/go-shadergen/shadergen/gen/compute"
)

func TestOnDevice(t *testing.T) {
	device, err := compute.Open(t.Context())
	if errors.Is(err, compute.ErrNoDevice) {
		reftest.Missing(t, err.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	seeds := []uint64{17081} // a specialization constant indexes a constant array of vectors
	for seed := range uint64(20) {
		seeds = append(seeds, seed)
	}
	for name, level := range levels {
		for _, seed := range seeds {
			if outcome, err := try(t.Context(), device, seed, level); errors.Is(err, compute.ErrUnsupported) {
				reftest.Missing(t, err.Error())
			} else if err != nil {
				t.Errorf("-level %s -first %d: %s: %v", name, seed, outcome, err)
			}
		}
	}
}
