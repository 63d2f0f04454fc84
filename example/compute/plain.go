package main

// This file does the same work in plain Go.

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// pattern returns colored squares, whose edges show a blur.
func pattern(width, height int) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, color.NRGBA{uint8(x * 255 / width), uint8(y * 255 / height), uint8((x/20 + y/20) % 2 * 255), 255})
		}
	}
	return picture
}

func toNRGBA(picture image.Image) *image.NRGBA {
	copied := image.NewNRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	draw.Draw(copied, copied.Rect, picture, picture.Bounds().Min, draw.Src)
	return copied
}

func blurInGo(picture image.Image) image.Image {
	return blurAlong(blurAlong(toNRGBA(picture), image.Pt(1, 0)), image.Pt(0, 1))
}

func blurAlong(from *image.NRGBA, axis image.Point) *image.NRGBA {
	var weights [2*radius + 1]float64
	total := 0.0
	for i := range weights {
		weights[i] = math.Exp(-float64((i-radius)*(i-radius)) / (2 * sigma * sigma))
		total += weights[i]
	}
	to, size := image.NewNRGBA(from.Rect), from.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			var sums [4]float64
			for i, weight := range weights {
				at := image.Pt(x, y).Add(axis.Mul(i - radius))
				for channel, v := range from.Pix[from.PixOffset(min(max(at.X, 0), size.X-1), min(max(at.Y, 0), size.Y-1)):][:4] {
					sums[channel] += weight * float64(v)
				}
			}
			for channel, sum := range sums {
				to.Pix[to.PixOffset(x, y)+channel] = uint8(math.Round(sum / total))
			}
		}
	}
	return to
}

// difference returns the most by which a channel differs between two pictures of one size.
func difference(a, b image.Image) (most int) {
	other := toNRGBA(b).Pix
	for i, v := range toNRGBA(a).Pix {
		most = max(most, int(v)-int(other[i]), int(other[i])-int(v))
	}
	return most
}

func sumInGo(terms []uint32) (sum uint32) {
	for _, term := range terms {
		sum += term
	}
	return sum
}
