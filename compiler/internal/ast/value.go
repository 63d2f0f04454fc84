package ast

import (
	"math"

	"github.com/go-shadergen/shadergen/compiler/internal/types"
)

// A Value is one scalar of a constant. An integer is held wrapped to its width.
// A float of any width is held as a float64, and rounded only on output.
type Value struct {
	Kind types.Kind
	bits uint64
}

// BoolValue returns b as a Value.
func BoolValue(b bool) Value {
	if b {
		return Value{types.Bool, 1}
	}
	return Value{Kind: types.Bool}
}

// IntValue returns n wrapped to the integer kind k, signed or not.
func IntValue(k types.Kind, n int64) Value {
	spare := 64 - k.Bits()
	if k.IsSigned() {
		return Value{k, uint64(n << spare >> spare)}
	}
	return Value{k, uint64(n) << spare >> spare}
}

// FloatValue returns f as a Value of the float kind k.
func FloatValue(k types.Kind, f float64) Value { return Value{k, math.Float64bits(f)} }

// Bool reports whether v is true, or a number other than zero.
func (v Value) Bool() bool {
	if v.Kind.IsFloat() {
		return v.Float() != 0
	}
	return v.bits != 0
}

// Int returns an integer or bool. The highest uint64 values come out negative.
func (v Value) Int() int64 { return int64(v.bits) }

// Uint returns an integer or bool. A negative one comes out sign-extended.
func (v Value) Uint() uint64 { return v.bits }

// Float returns any value as a float64.
func (v Value) Float() float64 {
	switch {
	case v.Kind.IsFloat():
		return math.Float64frombits(v.bits)
	case v.Kind.IsSigned():
		return float64(int64(v.bits))
	default:
		return float64(v.bits)
	}
}
