package fold

import "math"

// A wide is a number of about 104 bits: a float64, and what rounding to it left out.
// Its arithmetic uses only operations that IEEE 754 rounds exactly, and never lets
// a product fuse with a sum by chance, so every machine gives the same bits.
type wide struct{ hi, lo float64 }

func widen(x float64) wide { return wide{hi: x} }

// exactSum returns a + b.
func exactSum(a, b float64) wide {
	sum := a + b
	ofB := sum - a
	return wide{sum, (a - (sum - ofB)) + (b - ofB)}
}

// corrected returns x + small, of which the second is much the smaller.
func corrected(x, small float64) wide {
	sum := x + small
	return wide{sum, small - (sum - x)}
}

func (a wide) neg() wide       { return wide{-a.hi, -a.lo} }
func (a wide) sub(b wide) wide { return a.add(b.neg()) }

// plus is add for a float64.
func (a wide) plus(x float64) wide {
	sum := exactSum(a.hi, x)
	return corrected(sum.hi, sum.lo+a.lo)
}

func (a wide) add(b wide) wide { return a.plus(b.hi).plus(b.lo) }

func (a wide) mul(b wide) wide {
	product := float64(a.hi * b.hi)
	return corrected(product, math.FMA(a.hi, b.hi, -product)+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	quotient := a.hi / b.hi
	return corrected(quotient, a.sub(b.mul(widen(quotient))).hi/b.hi)
}

// sqrt returns the root of a positive number.
func (a wide) sqrt() wide {
	root := widen(math.Sqrt(a.hi))
	return corrected(root.hi, a.sub(root.mul(root)).hi/(2*root.hi))
}

// scaled returns a times 2 to the power n.
func (a wide) scaled(n int) wide { return wide{math.Ldexp(a.hi, n), math.Ldexp(a.lo, n)} }

// factorialSeries sums the powers of z, from the 0th on, each over the next of
// ..., (last-step)!, last!. It multiplies through by last!, so that the
// coefficients are integers; a float64 holds them exactly up to 22!.
func factorialSeries(z wide, step, last int) wide {
	sum, coefficient := widen(1), 1.0
	for n := last; n > 0; n-- {
		coefficient = float64(coefficient * float64(n))
		if (last-n+1)%step == 0 {
			sum = sum.mul(z).plus(coefficient)
		}
	}
	return sum.div(widen(coefficient))
}

// oddSeries returns 1 + z/3 + z²/5 + ..., for |z| up to 0.04.
func oddSeries(z wide) wide {
	const last, multiple = 31, 27 * 25 * 7 * 11 * 13 * 17 * 19 * 23 * 29 * 31 // of all the divisors
	var sum wide
	for n := float64(last); n > 0; n -= 2 {
		sum = sum.mul(z).plus(multiple / n)
	}
	return sum.div(widen(multiple))
}
