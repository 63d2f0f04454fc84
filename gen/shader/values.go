package shader

import (
	"math"
	"unsafe"
)

// ShaderBool is a boolean as a block stores it, in four bytes.
type ShaderBool uint32

// The values of a [ShaderBool].
const (
	ShaderFalse ShaderBool = 0
	ShaderTrue  ShaderBool = 1
)

// ShaderBoolOf converts v.
func ShaderBoolOf(v bool) ShaderBool {
	if v {
		return ShaderTrue
	}
	return ShaderFalse
}

// Get reports whether b is true.
func (b ShaderBool) Get() bool { return b != ShaderFalse }

// Set stores v.
func (b *ShaderBool) Set(v bool) { *b = ShaderBoolOf(v) }

// ShaderHalf is a 16-bit IEEE 754 float. It is a struct so that a number cannot
// be assigned to it unconverted.
type ShaderHalf struct{ Bits uint16 }

// ShaderHalfOf returns the half nearest to v, with ties to even.
func ShaderHalfOf(v float32) ShaderHalf {
	sign := uint16(math.Float32bits(v)>>16) & 0x8000
	size := math.Abs(float64(v))
	switch {
	case math.IsNaN(size):
		return ShaderHalf{sign | 0x7e00}
	case size >= 65520:
		return ShaderHalf{sign | 0x7c00}
	case size < 0x1p-14:
		return ShaderHalf{sign | uint16(math.RoundToEven(size*0x1p24))}
	}
	// A fraction that rounds up carries into the exponent, as it should.
	fraction, exponent := math.Frexp(size)
	return ShaderHalf{sign | uint16((exponent+13)<<10+int(math.RoundToEven(fraction*2048)))}
}

// Get returns h as a float32, which is exact.
func (h ShaderHalf) Get() float32 {
	sign := uint32(h.Bits&0x8000) << 16
	exponent, fraction := uint32(h.Bits>>10&0x1f), uint32(h.Bits&0x3ff)
	switch exponent {
	case 0:
		return math.Float32frombits(sign | math.Float32bits(float32(fraction)*0x1p-24))
	case 0x1f:
		return math.Float32frombits(sign | 0xff<<23 | fraction<<13)
	}
	return math.Float32frombits(sign | (exponent+112)<<23 | fraction<<13)
}

// Set stores the half nearest to v.
func (h *ShaderHalf) Set(v float32) { *h = ShaderHalfOf(v) }

// ShaderAddress is the device address of a T, from vkGetBufferDeviceAddress.
type ShaderAddress[T any] uint64

// ShaderUnaligned holds a T at a place where Go's alignment rules allow none.
// Bytes is a byte array of the size of T.
type ShaderUnaligned[T, Bytes any] struct{ bytes Bytes }

// Get returns the value.
func (u *ShaderUnaligned[T, Bytes]) Get() (v T) {
	copy(shaderBytes(&v), shaderBytes(&u.bytes))
	return v
}

// Set stores v.
func (u *ShaderUnaligned[T, Bytes]) Set(v T) { copy(shaderBytes(&u.bytes), shaderBytes(&v)) }

// ShaderVec2s views a slice of named vectors, such as []mgl32.Vec2, as plain arrays.
func ShaderVec2s[V ~[2]float32](s []V) [][2]float32 { return shaderCast[[2]float32](s) }

// ShaderVec3s views a slice of named vectors, such as []mgl32.Vec3, as plain arrays.
func ShaderVec3s[V ~[3]float32](s []V) [][3]float32 { return shaderCast[[3]float32](s) }

// ShaderVec4s views a slice of named vectors, such as []mgl32.Vec4, as plain arrays.
func ShaderVec4s[V ~[4]float32](s []V) [][4]float32 { return shaderCast[[4]float32](s) }

// ShaderMat3s views a slice of named matrices, such as []mgl32.Mat3, as plain arrays.
func ShaderMat3s[M ~[9]float32](s []M) [][9]float32 { return shaderCast[[9]float32](s) }

// ShaderMat4s views a slice of named matrices, such as []mgl32.Mat4, as plain arrays.
func ShaderMat4s[M ~[16]float32](s []M) [][16]float32 { return shaderCast[[16]float32](s) }

func shaderCast[To, From any](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}

// ShaderSetEach stores values in the first elements of a padded array. If there
// are too many it stores none, and the error matches [io.ErrShortBuffer].
//
//go:noinline
func ShaderSetEach[E, V any, P interface {
	*E
	Set(V)
}](elements []E, values []V) error {
	if len(values) > len(elements) {
		return &shaderSizeError{"elements", len(values), len(elements)}
	}
	for i, v := range values {
		P(&elements[i]).Set(v)
	}
	return nil
}
