package fold

// This file encodes floats of fewer than 32 bits. They round towards zero, which
// the specifications allow, and which glslang's modules show.

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/ast"
	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

func floatBits(f float64) uint32 { return math.Float32bits(float32(f)) }

// FloatBits returns the bits of f as a float of kind k.
func FloatBits(k types.Kind, f float64) uint64 {
	switch k {
	case types.Double:
		return math.Float64bits(f)
	case types.Float:
		return uint64(floatBits(f))
	default:
		return uint64(smallFloatBits(k, f))
	}
}

// bitsOf returns the bits of a number, and no others.
func bitsOf(v ast.Value) uint64 {
	if v.Kind.IsFloat() {
		return FloatBits(v.Kind, v.Float())
	}
	return v.Uint() & (1<<v.Kind.Bits() - 1)
}

// fromBits returns the number of kind k that has the lowest bits of word.
func fromBits(k types.Kind, word uint64) ast.Value {
	switch word &= 1<<k.Bits() - 1; {
	case !k.IsFloat():
		return ast.IntValue(k, int64(word))
	case k == types.Double:
		return ast.FloatValue(k, math.Float64frombits(word))
	case k == types.Float:
		return ast.FloatValue(k, float64(math.Float32frombits(uint32(word))))
	case k == types.FloatUE8M0 && word == 0xff:
		return floatValue(k, math.NaN())
	case k == types.FloatUE8M0:
		return ast.FloatValue(k, math.Ldexp(1, int(word)-127))
	case k == types.FloatMXInt8:
		return ast.FloatValue(k, float64(int8(word))/64)
	}
	f, sign := smallFloats[k], uint64(1)<<(k.Bits()-1)
	magnitude := uint32(word &^ sign)
	value := f.decode(magnitude)
	switch {
	case k.IsMicroscaling() || magnitude < f.overflow: // those have no infinity
	case magnitude == f.overflow && f.overflow != f.nan:
		value = math.Inf(1)
	default:
		value = math.NaN()
	}
	if word&sign != 0 {
		value = -value
	}
	return ast.FloatValue(k, value)
}

// Rounded returns v as the module will hold it, if it is a float of fewer than
// 32 bits. So few bits show in results, and so each operand is rounded first.
func Rounded(v ast.Value) ast.Value {
	if v.Kind != types.Float16 && !v.Kind.IsStorageOnly() {
		return v
	}
	return fromBits(v.Kind, bitsOf(v))
}

// NearestHalves returns 16-bit floats rounded as IEEE 754 does by default: to the nearest, and a tie to even.
func NearestHalves(values []ast.Value) []ast.Value {
	const digits, leastUnit, largest = 11, -24, 65504
	rounded := make([]ast.Value, len(values))
	for i, v := range values {
		_, exponent := math.Frexp(v.Float())
		unit := max(exponent-digits, leastUnit)
		f := math.Ldexp(math.RoundToEven(math.Ldexp(v.Float(), -unit)), unit)
		if math.Abs(f) > largest {
			f = math.Copysign(math.Inf(1), f)
		}
		rounded[i] = ast.FloatValue(v.Kind, f)
	}
	return rounded
}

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

// decode returns the finite value of a small float's bits, without the sign.
func (f floatFormat) decode(word uint32) float64 {
	exponent, fraction := int(word>>f.fractionBits), float64(word&(1<<f.fractionBits-1))
	if exponent != 0 {
		fraction += float64(int(1) << f.fractionBits)
	}
	return math.Ldexp(fraction, max(exponent, 1)-(1<<(f.exponentBits-1)-1)-f.fractionBits)
}
