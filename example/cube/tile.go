package main

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The glazes, in sRGB, with their gloss.
var (
	navy  = mgl32.Vec4{14, 52, 96, 110}
	cyan  = mgl32.Vec4{0, 173, 216, 110}
	ivory = mgl32.Vec4{244, 238, 222, 60}
	coral = mgl32.Vec4{226, 74, 92, 110}
	gold  = mgl32.Vec4{232, 182, 84, 255}
)

// paintTile paints a glazed tile: eight-pointed stars in gold outlines.
func paintTile(size int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	texel := 2 / float64(size)
	for row := range size {
		for column := range size {
			c := glaze(math.Abs((float64(column)+0.5)*texel-1), math.Abs((float64(row)+0.5)*texel-1), texel)
			picture.SetNRGBA(column, row, color.NRGBA{R: uint8(c[0]), G: uint8(c[1]), B: uint8(c[2]), A: uint8(c[3])})
		}
	}
	return picture
}

// glaze returns the color at a point of one quarter of the tile.
func glaze(x, y, texel float64) mgl32.Vec4 {
	c := navy
	// Shapes are given by their distance, which is negative inside, so edges can be soft.
	fill := func(distance float64, with mgl32.Vec4) {
		cover := mgl32.Clamp(float32(0.5-distance/(3*texel)), 0, 1)
		c = c.Add(with.Sub(c).Mul(cover))
	}
	inlay := func(distance float64, with mgl32.Vec4) {
		fill(distance-0.013, gold)
		fill(distance+0.013, with)
	}
	inlay(star(x, y, 0)-0.54, cyan)
	inlay(star(x, y, math.Pi/8)-0.35, ivory)
	inlay(star(x, y, 0)-0.21, coral)
	inlay(math.Hypot(x, y)-0.09, navy)
	inlay(star(x-0.86, y-0.86, 0)-0.2, coral)
	inlay(star(x-0.86, y-0.86, 0)-0.1, ivory)
	fill(0.86-max(x, y), gold)
	return c
}

// star returns the size of the star, made of two squares, whose outline passes through a point.
func star(x, y, turn float64) float64 {
	square := func(turn float64) float64 {
		sin, cos := math.Sincos(turn)
		return max(math.Abs(x*cos+y*sin), math.Abs(y*cos-x*sin))
	}
	return min(square(turn), square(turn+math.Pi/4))
}
