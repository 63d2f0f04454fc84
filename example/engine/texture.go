package main

// This file paints the textures, which repeat in both directions.

import (
	"image"
	"image/color"
	"math"
)

// The textures.
const (
	plainMap = iota
	pavingMap
	marbleMap
	bandedMap
)

// patterns give the brightness at a point of the unit square.
var patterns = [...]func(u, v float64) float64{
	plainMap: func(_, _ float64) float64 { return 1 },
	pavingMap: func(u, v float64) float64 {
		column, x := math.Modf(2 * u)
		row, y := math.Modf(2 * v)
		if min(x, y) < 0.025 {
			return 0.35
		}
		return 0.72 + 0.2*math.Mod(column+row, 2) + 0.035*ripples(u, v)
	},
	marbleMap: func(u, v float64) float64 {
		return 0.97 - 0.16*math.Pow(1-math.Abs(math.Sin(2*math.Pi*(u+v)+1.1*ripples(u, v))), 4)
	},
	bandedMap: func(_, v float64) float64 { return 0.8 + 0.2*math.Tanh(4*math.Sin(2*math.Pi*14*v)) },
}

func ripples(u, v float64) (sum float64) {
	for k := 1.0; k < 40; k = 2*k + 1 {
		sum += math.Sin(2*math.Pi*k*u+2*math.Sin(2*math.Pi*(k+1)*v+k)) / k
	}
	return sum
}

func paint(pattern func(u, v float64) float64) *image.NRGBA {
	const side = 256
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			picture.Set(x, y, color.Gray{Y: uint8(255 * min(pattern(float64(x)/side, float64(y)/side), 1))})
		}
	}
	return picture
}
