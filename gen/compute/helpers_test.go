package compute

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-shadergen/shadergen/compiler"
)

// missing skips the test, or fails it if SHADERGEN_REQUIRE_TOOLS is 1.
func missing(t testing.TB, reason any) {
	t.Helper()
	if os.Getenv("SHADERGEN_REQUIRE_TOOLS") == "1" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// open returns a validated device that lasts for the test. A message or a leak fails the test.
func open(t testing.TB, kernels ...Needer) *Device {
	t.Helper()
	d, err := Options{Validate: true}.Open(t.Context(), kernels...)
	switch {
	case errors.Is(err, ErrNoDevice), err != nil && strings.Contains(err.Error(), validationLayer+" is not"):
		missing(t, err)
	case errors.Is(err, ErrUnsupported):
		t.Skip(err)
	}
	ok(t, err)
	t.Cleanup(func() {
		ok(t, d.Close())
		if d.allocations != 0 {
			t.Errorf("%d allocations are left", d.allocations)
		}
	})
	return d
}

// bothMemories runs a test with mapped buffers, and with the staged ones of a discrete GPU.
func bothMemories(t *testing.T, test func(*testing.T, *Device)) {
	t.Run("mapped", func(t *testing.T) { test(t, open(t)) })
	t.Run("staged", func(t *testing.T) {
		d := open(t)
		d.mapping = false
		test(t, d)
	})
}

func compile(t testing.TB, source string) []byte {
	t.Helper()
	result, err := compiler.Compile(&compiler.Options{Target: compiler.Vulkan1_1}, compiler.Source{Name: "test.comp", Text: []byte("#version 460\n" + source)})
	ok(t, err)
	return bytesOf(result.SPIRV)
}

func load(t testing.TB, source string) *Kernel[Args] {
	t.Helper()
	kernel, err := Load(compile(t, source), "")
	ok(t, err)
	return kernel
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func upload[T any](t testing.TB, d *Device, data ...T) *Buffer[T] {
	t.Helper()
	b, err := Upload(t.Context(), d, data)
	ok(t, err)
	return b
}

func zeros[T any](t testing.TB, d *Device, n int) *Buffer[T] {
	t.Helper()
	b, err := NewBuffer[T](t.Context(), d, n)
	ok(t, err)
	return b
}

func holds[T comparable](t testing.TB, b *Buffer[T], want ...T) {
	t.Helper()
	got, err := b.Read(t.Context())
	ok(t, err)
	if !slices.Equal(got, want) {
		t.Errorf("the buffer holds %v, want %v", got, want)
	}
}

func newTestImage[T any](t testing.TB, d *Device, info ImageInfo, texels ...T) *Image {
	t.Helper()
	m, err := NewImage(t.Context(), d, info)
	ok(t, err)
	if texels != nil {
		ok(t, m.WriteBytes(t.Context(), bytesOf(texels)))
	}
	return m
}

// fails checks an error's kind, unless that is nil, and its text. It must not be the layer's.
func fails(t testing.TB, err, kind error, text string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) || !strings.Contains(err.Error(), text) ||
		errors.Is(err, ErrValidation) && !errors.Is(kind, ErrValidation) {
		t.Errorf("got the error %v\nwant %v, with %q", err, kind, text)
	}
}
