package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/gen/compute"
)

func check(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, compute.ErrNoDevice) && os.Getenv("SHADERGEN_REQUIRE_TOOLS") != "1" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

func TestRun(t *testing.T) {
	input, output := filepath.Join(t.TempDir(), "in.png"), filepath.Join(t.TempDir(), "out.png")
	picture := pattern(101, 67) // no whole number of workgroups
	check(t, writePicture(input, picture))
	var out strings.Builder
	check(t, run(t.Context(), &out, compute.Options{Validate: true}, input, output))
	if !strings.Contains(out.String(), "blur of (101,67) pixels") {
		t.Errorf("printed:\n%s", &out)
	}
	blurred, err := readPicture(output)
	check(t, err)
	if off := difference(blurred, picture); off < 100 {
		t.Errorf("the blur changed the picture by only %d in 255", off)
	}
}

// TestReduce is a plain test of a shader.
func TestReduce(t *testing.T) {
	device, err := compute.Options{Validate: true}.Open(t.Context(), ReduceKernel)
	check(t, err)
	defer device.Close()
	for _, n := range []uint32{0, 1, 63, 64, 65, 20000} {
		terms := make([]uint32, n)
		for i := range terms {
			terms[i] = uint32(i + 1)
		}
		sum, _, err := reduce(t.Context(), device, terms)
		if check(t, err); sum != n*(n+1)/2 {
			t.Errorf("1 to %d sum to %d", n, sum)
		}
	}
}
