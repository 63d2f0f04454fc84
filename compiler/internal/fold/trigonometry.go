package fold

import (
	"math"
	"math/bits"
)

var quarterTurn = wide{math.Pi / 2, 0x1.1a62633145c07p-54}

// twoOverPi holds the bits of 2/π, from the 128th before the point on.
var twoOverPi = [...]uint64{
	0, 0,
	0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
	0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
	0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
	0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// reduce splits a finite angle that is not negative into quarter turns, and a
// rest of at most an eighth of a turn either way.
func reduce(x float64) (quarters uint64, rest wide) {
	if x <= math.Pi/4 {
		return 0, widen(x)
	}
	fraction, exponent := math.Frexp(x)
	integer := uint64(fraction * (1 << 53))
	// Earlier bits of 2/π add only whole turns. The product has two bits before its point.
	first := 128 + exponent - 53 - 2
	var product [3]uint64
	var carry uint64
	for i := len(product) - 1; i >= 0; i-- {
		word, shift := first/64+i, first%64
		high, low := bits.Mul64(integer, twoOverPi[word]<<shift|twoOverPi[word+1]>>(64-shift))
		product[i], carry = bits.Add64(low, carry, 0)
		carry += high
	}
	quarters = (product[0] + 1<<61) >> 62
	rest = widen(float64(int64(product[0]-quarters<<62) >> 32))
	for _, digit := range [...]uint64{product[0], product[1] >> 32, product[1], product[2] >> 32, product[2]} {
		rest = rest.mul(widen(1 << 32)).plus(float64(uint32(digit)))
	}
	return quarters, rest.mul(widen(0x1p-190)).mul(quarterTurn)
}

// sine takes an angle as reduce gives it.
func sine(quarters uint64, rest wide) wide {
	var value wide
	if z := rest.mul(rest).neg(); quarters%2 == 0 {
		value = rest.mul(factorialSeries(z, 2, 21))
	} else {
		value = factorialSeries(z, 2, 22)
	}
	if quarters%4 >= 2 {
		return value.neg()
	}
	return value
}

func sin(x float64) float64 {
	if !isOrdinary(x) {
		return math.Sin(x)
	}
	return odd(x, func(x float64) float64 { return sine(reduce(x)).hi })
}

func cos(x float64) float64 {
	if !isOrdinary(x) {
		return math.Cos(x)
	}
	quarters, rest := reduce(math.Abs(x))
	return sine(quarters+1, rest).hi
}

func tan(x float64) float64 {
	if !isOrdinary(x) {
		return math.Tan(x)
	}
	return odd(x, func(x float64) float64 {
		quarters, rest := reduce(x)
		return sine(quarters, rest).div(sine(quarters+1, rest)).hi
	})
}

// angle returns the direction of (x, y), for a positive y. The larger of the two is near 1.
func angle(y, x wide) wide {
	switch {
	case x.hi < 0:
		return quarterTurn.scaled(1).sub(angle(y, x.neg()))
	case y.hi > x.hi:
		return quarterTurn.sub(angle(x, y))
	}
	const halvings = 2
	for range halvings {
		x = x.add(x.mul(x).add(y.mul(y)).sqrt())
	}
	tangent := y.div(x)
	return tangent.mul(oddSeries(tangent.mul(tangent).neg())).scaled(halvings)
}

// otherSide returns sqrt(1 - x²).
func otherSide(x float64) wide {
	if math.Abs(x) == 1 {
		return wide{}
	}
	return exactSum(1, x).mul(exactSum(1, -x)).sqrt()
}

func asin(x float64) float64 {
	return odd(x, func(x float64) float64 { return angle(widen(x), otherSide(x)).hi })
}

func acos(x float64) float64 { return angle(otherSide(x), widen(x)).hi }
func atan(x float64) float64 { return atan2(x, 1) }

func atan2(y, x float64) float64 {
	switch {
	case !isOrdinary(x) || !isOrdinary(y):
		return math.Atan2(y, x)
	case y < 0:
		return -atan2(-y, x)
	case x > 0 && y/x < 1/dominant:
		return y / x
	}
	_, n := math.Frexp(max(y, math.Abs(x)))
	return angle(widen(y).scaled(-n), widen(x).scaled(-n)).hi
}
