package main

// This file reads and spells the numbers of a test.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// A format is the type of a buffer's numbers, such as Float32 or Hex16.
type format string

// size is in bytes. A Bool has four.
func (f format) size() int {
	bits, err := strconv.Atoi(strings.TrimLeftFunc(string(f), unicode.IsLetter))
	if err != nil {
		return 4
	}
	return bits / 8
}

func (f format) is(kind string) bool { return strings.HasPrefix(string(f), kind) }

// isDecimal reports whether the numbers are floats, written as such. A Float16 is written as its bits.
func (f format) isDecimal() bool { return (f.is("Float") || f.is("Depth")) && f.size() > 2 }

func (f format) encode(numbers ...string) (data []byte, err error) {
	for _, number := range numbers {
		bits, err := f.parse(number)
		if err != nil {
			return nil, err
		}
		data = binary.LittleEndian.AppendUint64(data, bits)[:len(data)+f.size()]
	}
	return data, nil
}

func (f format) parse(number string) (bits uint64, err error) {
	negative := strings.HasPrefix(number, "-")
	if !f.isDecimal() {
		number = strings.NewReplacer("true", "1", "false", "0").Replace(number)
		if bits, err = strconv.ParseUint(strings.TrimLeft(number, "+-"), 0, 64); negative {
			bits = -bits
		}
		return bits, err
	}
	if number = strings.ToLower(strings.TrimLeft(number, "+-")); strings.HasPrefix(number, "0x") && !strings.Contains(number, "p") {
		number += "p0"
	}
	value, err := strconv.ParseFloat(number, 8*f.size())
	if errors.Is(err, strconv.ErrRange) {
		err = nil
	}
	if bits = math.Float64bits(value); f.size() == 4 {
		bits = uint64(math.Float32bits(float32(value)))
	}
	if math.IsNaN(value) && f.size() == 8 {
		bits &^= 1 // C's NaN has no payload, and Go's has
	}
	if negative {
		bits |= 1 << (8*f.size() - 1)
	}
	return bits, err
}

// decode returns the bits of each whole number in data.
func (f format) decode(data []byte) (numbers []uint64) {
	for ; len(data) >= f.size(); data = data[f.size():] {
		var wide [8]byte
		copy(wide[:], data[:f.size()])
		numbers = append(numbers, binary.LittleEndian.Uint64(wide[:]))
	}
	return numbers
}

// float returns the value of a number of a floating-point format.
func (f format) float(bits uint64) float64 {
	switch f.size() {
	case 2:
		exponent, fraction := int(bits>>10&31), float64(bits&1023)
		value := math.Ldexp(fraction+1024*float64(min(exponent, 1)), max(exponent, 1)-25)
		if exponent == 31 {
			value = math.Float64frombits(0x7ff<<52 | bits&1023<<42)
		}
		return math.Copysign(value, float64(int16(bits)))
	case 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// text spells a number as the CHECK lines of the suite expect it.
func (f format) text(bits uint64) string {
	switch unused := 64 - 8*f.size(); {
	case f.isDecimal():
		return strings.TrimPrefix(strings.ToLower(strconv.FormatFloat(f.float(bits), 'g', 6, 64)), "+")
	case f.is("Hex"), f.is("Float"):
		return fmt.Sprintf("0x%X", bits)
	case f.is("Int"):
		return strconv.FormatInt(int64(bits<<unused)>>unused, 10)
	}
	return strconv.FormatUint(bits, 10)
}

func (f format) isSubnormal(x float64) bool {
	return f.size() == 4 && math.Abs(x) < 0x1p-126 || math.Abs(x) < 0x1p-1022
}
