package compute

import (
	"image"
	"image/color"
	"math"
	"testing"
)

// TestPictures checks what a shader sees of each format, and what comes back.
func TestPictures(t *testing.T) {
	fetch, d := load(t, `
		layout(binding = 0) uniform sampler2D picture;
		layout(binding = 1) buffer Out { vec4 texel; };
		void main() { texel = texelFetch(picture, ivec2(1, 1), 0); }`), open(t)
	// Each picture is a part of a larger one, with the color at its second row and column.
	picture := func(whole interface {
		Set(x, y int, c color.Color)
		SubImage(image.Rectangle) image.Image
	}, c color.Color) image.Image {
		whole.Set(3, 2, c)
		return whole.SubImage(image.Rect(2, 1, 5, 3))
	}
	bounds := image.Rect(0, 0, 6, 4)
	faint := color.NRGBA{255, 51, 102, 0}
	nrgba, seen := picture(image.NewNRGBA(bounds), faint), [4]float32{1, 0.2, 0.4, 0}
	deep := color.NRGBA64{0x8001, 2, 3, 0xffff}
	for _, test := range []struct {
		picture image.Image
		format  Format
		seen    [4]float32
		back    color.Color
	}{
		{nrgba, RGBA8, seen, faint},
		{nrgba, BGRA8, seen, faint},
		{nrgba, SRGBA8, [4]float32{1, 0.0331, 0.1329, 0}, faint},
		{nrgba, RGBA32F, seen, color.NRGBA64{0xffff, 0x3333, 0x6666, 0}},
		{nrgba, RGBA16F, seen, color.NRGBA64{0xffff, 0x3330, 0x6660, 0}},
		{nrgba, RG8, [4]float32{1, 0.2, 0, 1}, color.NRGBA{255, 51, 0, 255}},
		{picture(image.NewRGBA(bounds), color.RGBA{51, 0, 0, 51}), RGBA8, [4]float32{1, 0, 0, 0.2}, color.NRGBA{255, 0, 0, 51}},
		{picture(image.NewNRGBA64(bounds), deep), RGBA16, [4]float32{0.5, 0, 0, 1}, deep},
		{picture(image.NewGray(bounds), color.Gray{51}), R8, [4]float32{0.2, 0, 0, 1}, color.Gray{51}},
		{picture(image.NewGray(bounds), color.Gray{51}), R32F, [4]float32{0.2, 0, 0, 1}, color.Gray16{0x3333}},
		{picture(image.NewPaletted(bounds, color.Palette{color.Black, faint}), color.Black), RGBA8, [4]float32{3: 1}, color.NRGBA{A: 255}},
	} {
		m, err := UploadImage(t.Context(), d, test.picture, test.format)
		ok(t, err)
		out := zeros[float32](t, d, 4)
		ok(t, fetch.Run(t.Context(), d, Args{Bind(0, 0, m), Bind(0, 1, out)}, 1, 1, 1))
		got, err := out.Read(t.Context())
		ok(t, err)
		for i, want := range test.seen {
			if math.Abs(float64(got[i]-want)) > 0.002 {
				t.Errorf("%T as %v: the shader sees %v, want %v", test.picture, test.format, got, test.seen)
			}
		}
		back, err := m.Read(t.Context())
		ok(t, err)
		if back.Bounds() != image.Rect(0, 0, 3, 2) || back.At(1, 1) != test.back {
			t.Errorf("%T as %v: read %#v in %v, want %#v", test.picture, test.format, back.At(1, 1), back.Bounds(), test.back)
		}
	}

	back, err := newTestImage(t, d, ImageInfo{Format: RGBA32F, Width: 1}, -1, 2, float32(math.NaN()), 1).Read(t.Context())
	if ok(t, err); back.At(0, 0) != (color.NRGBA64{0, 0xffff, 0, 0xffff}) {
		t.Errorf("floats out of range read as %v", back.At(0, 0))
	}
	_, err = UploadImage(t.Context(), d, nrgba, R32I)
	fails(t, err, ErrUnsupported, "R32I has no meaning as a picture")
	_, err = UploadImage(t.Context(), d, image.NewGray(image.Rectangle{}), R8)
	fails(t, err, nil, "the picture is empty")
}
