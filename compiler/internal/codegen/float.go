package codegen

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func floatBits(f float64) uint32 { return math.Float32bits(float32(f)) }

// smallFloatBits rounds f to a kind of fewer than 32 bits.
func smallFloatBits(k types.Kind, f float64) uint32 {
	switch {
	case k == types.FloatUE8M0 && f < 0, k == types.FloatMXInt8 && math.IsNaN(f):
		return 0
	case k == types.FloatUE8M0: // only an exponent
		return floatBits(f) >> 23 & 0xff
	case k == types.FloatMXInt8: // fixed point, with six bits of fraction
		return uint32(uint8(int8(max(-127, min(127, math.RoundToEven(f*64))))))
	default:
		return smallFloats[k].truncate(floatBits(f))
	}
}

// A floatFormat describes a float of fewer than 32 bits.
type floatFormat struct {
	exponentBits, fractionBits int
	overflow, nan              uint32 // what stands for a number out of range, and for NaN
}

var smallFloats = [...]floatFormat{
	types.Float16:   {5, 10, 0x7c00, 0x7e00},
	types.BFloat16:  {8, 7, 0x7f80, 0x7fc0},
	types.FloatE5M2: {5, 2, 0x7c, 0x7e},
	types.FloatE4M3: {4, 3, 0x7f, 0x7f},
	types.FloatE2M1: {2, 1, 0x7, 0x7},
	types.FloatE2M3: {2, 3, 0x1f, 0x1f},
	types.FloatE3M2: {3, 2, 0x1f, 0x1f},
}

// truncate rounds the bits of a float32 towards zero.
func (f floatFormat) truncate(single uint32) uint32 {
	const fractionBits, bias, infinity = 23, 127, 0x7f800000
	sign := single >> 31 << (f.exponentBits + f.fractionBits)
	magnitude := single &^ (1 << 31)
	exponent := int(magnitude>>fractionBits) - bias + 1<<(f.exponentBits-1) - 1
	fraction, dropped := magnitude&(1<<fractionBits-1), fractionBits-f.fractionBits
	switch {
	case magnitude > infinity:
		return sign | f.nan
	case exponent > 0:
		return sign | min(uint32(exponent)<<f.fractionBits|fraction>>dropped, f.overflow)
	case magnitude>>fractionBits == 0: // already subnormal
		return sign | fraction>>(dropped-exponent)
	default:
		return sign | (fraction|1<<fractionBits)>>(dropped+1-exponent)
	}
}
