package compute

// This file converts between images and the pictures of package image.

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/go-shadergen/shadergen/gen/shader"
)

// UploadImage returns a 2D image that holds a picture. Alpha is not premultiplied,
// and no gamma is applied: a shader that samples [SRGBA8] gets linear values. A
// format with one channel takes the picture's brightness. A float format holds
// 0 to 1, and an unsigned one of 8 or 16 bits its whole range.
func UploadImage(ctx context.Context, d *Device, picture image.Image, format Format) (*Image, error) {
	codec, err := codecOf(format)
	if err != nil {
		return nil, err
	}
	if picture == nil || picture.Bounds().Empty() {
		return nil, errors.New("the picture is empty")
	}
	size := picture.Bounds().Size()
	return newImage(ctx, d, ImageInfo{Format: format, Width: size.X, Height: size.Y}, func(data []byte) { codec.encode(data, picture) })
}

// Read returns the first layer and mip level as a picture, by the rules of
// [UploadImage]. Floats are clamped. The result is an *[image.NRGBA] or an
// *[image.Gray] for a format of 8 bits, and otherwise their 16-bit kin.
func (m *Image) Read(ctx context.Context) (image.Image, error) {
	data, err := m.ReadBytes(ctx)
	if err != nil {
		return nil, err
	}
	codec, err := codecOf(m.info.Format)
	if err != nil {
		return nil, err
	}
	return codec.decode(data, image.Rect(0, 0, m.info.Width, max(m.info.Height, 1))), nil
}

// A codec moves a format's channels to and from values of 16 bits.
type codec struct {
	*formatInfo
	put func(to []byte, v uint16)
	get func(from []byte) uint16
}

func codecOf(format Format) (codec, error) {
	info, err := format.info()
	if err != nil {
		return codec{}, err
	}
	le := binary.LittleEndian
	unsigned := !info.packed && (info.numeric == "UNORM" || info.numeric == "SRGB" || info.numeric == "UINT")
	switch {
	case unsigned && info.bits() == 8:
		return codec{info, func(to []byte, v uint16) { to[0] = uint8((uint32(v) + 128) / 257) }, func(from []byte) uint16 { return uint16(from[0]) * 257 }}, nil
	case unsigned && info.bits() == 16:
		return codec{info, le.PutUint16, le.Uint16}, nil
	case info.numeric == "SFLOAT" && info.bits() == 16:
		return codec{info,
			func(to []byte, v uint16) { le.PutUint16(to, shader.ShaderHalfOf(float32(v)/0xffff).Bits) },
			func(from []byte) uint16 { return fromFloat(shader.ShaderHalf{Bits: le.Uint16(from)}.Get()) },
		}, nil
	case info.numeric == "SFLOAT":
		return codec{info,
			func(to []byte, v uint16) { le.PutUint32(to, math.Float32bits(float32(v)/0xffff)) },
			func(from []byte) uint16 { return fromFloat(math.Float32frombits(le.Uint32(from))) },
		}, nil
	}
	return codec{}, errorOf(ErrUnsupported, "the format %v has no meaning as a picture: use WriteBytes and ReadBytes", format)
}

func fromFloat(v float32) uint16 {
	if v > 0 { // and not NaN
		return uint16(min(v, 1)*0xffff + 0.5)
	}
	return 0
}

// isNRGBA reports whether texels are laid out as in an [image.NRGBA].
func (c codec) isNRGBA() bool { return c.channels == "RGBA" && c.bits() == 8 }

func (c codec) encode(data []byte, picture image.Image) {
	bounds, step := picture.Bounds(), c.bits()/8
	rows := rowsOfNRGBA(picture)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		if rows != nil && c.isNRGBA() {
			data = data[copy(data[:4*bounds.Dx()], rows.Pix[rows.PixOffset(bounds.Min.X, y):]):]
			continue
		}
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			rgba := straight(picture.At(x, y))
			if len(c.channels) == 1 {
				c.put(data, color.Gray16Model.Convert(color.RGBA64{rgba[0], rgba[1], rgba[2], 0xffff}).(color.Gray16).Y)
			} else {
				for i, channel := range c.channels {
					c.put(data[i*step:], rgba[strings.IndexRune("RGBA", channel)])
				}
			}
			data = data[c.size:]
		}
	}
}

// rowsOfNRGBA returns nil unless the picture's bytes are those of an NRGBA.
func rowsOfNRGBA(picture image.Image) *image.NRGBA {
	if opaque, ok := picture.(*image.RGBA); ok && opaque.Opaque() {
		return (*image.NRGBA)(opaque)
	}
	rows, _ := picture.(*image.NRGBA)
	return rows
}

// straight returns a color that is not premultiplied. Package color would lose the color of a transparent NRGBA.
func straight(c color.Color) [4]uint16 {
	if n, ok := c.(color.NRGBA); ok {
		return [4]uint16{uint16(n.R) * 257, uint16(n.G) * 257, uint16(n.B) * 257, uint16(n.A) * 257}
	}
	n := color.NRGBA64Model.Convert(c).(color.NRGBA64)
	return [4]uint16{n.R, n.G, n.B, n.A}
}

func (c codec) decode(data []byte, bounds image.Rectangle) image.Image {
	n, step := bounds.Dx()*bounds.Dy(), c.bits()/8
	switch {
	case c.isNRGBA():
		return &image.NRGBA{Pix: data[:4*n], Stride: 4 * bounds.Dx(), Rect: bounds}
	case c.size == 1:
		return &image.Gray{Pix: data[:n], Stride: bounds.Dx(), Rect: bounds}
	case len(c.channels) == 1:
		gray := image.NewGray16(bounds)
		for i := range n {
			binary.BigEndian.PutUint16(gray.Pix[2*i:], c.get(data[i*c.size:]))
		}
		return gray
	}
	var pix []byte
	for i := range n {
		rgba := [4]uint16{3: 0xffff}
		for at, channel := range c.channels {
			rgba[strings.IndexRune("RGBA", channel)] = c.get(data[i*c.size+at*step:])
		}
		for _, v := range rgba {
			if pix = append(pix, byte(v>>8)); step > 1 {
				pix = append(pix, byte(v))
			}
		}
	}
	if step == 1 {
		return &image.NRGBA{Pix: pix, Stride: 4 * bounds.Dx(), Rect: bounds}
	}
	return &image.NRGBA64{Pix: pix, Stride: 8 * bounds.Dx(), Rect: bounds}
}
