//go:build ignore

// Output of earlier releases calls these, and may share a package with a newer support file.

package support

import (
	"math"
)

func shaderSetEach[E, V any, P interface {
	*E
	Set(V)
}](elements []E, values []V) error {
	return ShaderSetEach[E, V, P](elements, values)
}

func shaderFloat32(bits uint32) float32 { return math.Float32frombits(bits) }
func shaderFloat64(bits uint64) float64 { return math.Float64frombits(bits) }
