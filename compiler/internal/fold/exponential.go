package fold

// Go's elementary functions differ between machines in the last bit, which later
// folding can magnify. Those here and in trigonometry.go compute about 75 bits
// and round once. They leave zeros, infinities and NaN to package math, whose
// answers for them are fixed.

import "math"

const (
	// negligible is the size below which x² is lost beside 1, so that sin x rounds to x.
	negligible = 0x1p-27

	// dominant is the size above which 1 is lost beside x², even in a wide.
	dominant = 0x1p54

	// overflowing is a size above which the exponential is infinite or zero.
	overflowing = 1100
)

var ln2 = wide{math.Ln2, 0x1.abc9e3b39803fp-56}

// isOrdinary reports whether x is finite and not zero.
func isOrdinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

// odd returns an odd function whose slope at 0 is 1, given its values for positive x.
func odd(x float64, positive func(float64) float64) float64 {
	switch {
	case x >= negligible:
		return positive(x)
	case x <= -negligible:
		return -positive(-x)
	default:
		return x
	}
}

// splitExp returns the exponential of x as m times 2 to the power n.
func splitExp(x wide) (m wide, n int) {
	k := math.Round(x.hi / math.Ln2)
	return factorialSeries(x.sub(ln2.mul(widen(k))), 1, 18), int(k)
}

// exponential returns e to the power a*b, of which b is finite.
func exponential(a float64, b wide) float64 {
	if rough := float64(a * b.hi); !(math.Abs(rough) < overflowing) {
		return math.Exp(rough)
	}
	m, n := splitExp(b.mul(widen(a)))
	return math.Ldexp(m.hi, n)
}

func exp(x float64) float64  { return exponential(x, widen(1)) }
func exp2(x float64) float64 { return exponential(x, ln2) }

func pow(x, y float64) float64 {
	switch {
	case !isOrdinary(x) || !isOrdinary(y) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && math.Mod(y, 2) != 0:
		return -pow(-x, y)
	default:
		return exponential(y, logarithm(widen(math.Abs(x))))
	}
}

// logarithm takes a positive, finite x.
func logarithm(x wide) wide {
	fraction, n := math.Frexp(x.hi)
	if fraction < math.Sqrt2/2 {
		n--
	}
	x = x.scaled(-n)
	s := x.plus(-1).div(x.plus(1)) // of which log x is twice the atanh
	return s.add(s).mul(oddSeries(s.mul(s))).add(ln2.mul(widen(float64(n))))
}

func logToBase(x float64, logOfBase wide) float64 {
	if x < 0 || !isOrdinary(x) {
		return math.Log(x)
	}
	return logarithm(widen(x)).div(logOfBase).hi
}

func log(x float64) float64  { return logToBase(x, widen(1)) }
func log2(x float64) float64 { return logToBase(x, ln2) }

// splitHyperbolic returns sinh x and cosh x, each but for a factor of 2 to the power n.
func splitHyperbolic(x float64) (sinh, cosh wide, n int) {
	growing, n := splitExp(widen(min(x, overflowing)))
	fading := widen(1).div(growing).scaled(-2 * n)
	return growing.sub(fading), growing.add(fading), n - 1
}

func sinh(x float64) float64 {
	return odd(x, func(x float64) float64 {
		s, _, n := splitHyperbolic(x)
		return math.Ldexp(s.hi, n)
	})
}

func cosh(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	_, c, n := splitHyperbolic(math.Abs(x))
	return math.Ldexp(c.hi, n)
}

func tanh(x float64) float64 {
	return odd(x, func(x float64) float64 {
		s, c, _ := splitHyperbolic(x)
		return s.div(c).hi
	})
}

// area returns log(x + sqrt(x² + c)), for a positive x and a c of 1 or -1.
func area(x, c float64) float64 {
	switch w := widen(x); {
	case math.IsInf(x, 0):
		return x
	case x > dominant:
		return logarithm(w).add(ln2).hi
	default:
		return logarithm(w.mul(w).plus(c).sqrt().plus(x)).hi
	}
}

func asinh(x float64) float64 { return odd(x, func(x float64) float64 { return area(x, 1) }) }

func acosh(x float64) float64 {
	if x > 1 {
		return area(x, -1)
	}
	return math.Acosh(x)
}

func atanh(x float64) float64 {
	return odd(x, func(x float64) float64 {
		if x >= 1 {
			return math.Atanh(x)
		}
		return logarithm(exactSum(1, x).div(exactSum(1, -x))).hi / 2
	})
}
