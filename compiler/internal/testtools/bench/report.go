package main

import (
	"fmt"
	"slices"
)

// A series is repeated measurements of one quantity.
type series []float64

func (s series) quantile(q float64) float64 {
	return slices.Sorted(slices.Values(s))[int(q*float64(len(s)-1)+0.5)]
}

func (s series) median() float64 { return s.quantile(0.5) }

// over divides each measurement by the one that was taken beside it, which
// cancels the drift in a shared machine's speed.
func (s series) over(other series) series {
	ratios := make(series, len(s))
	for i := range s {
		ratios[i] = s[i] / other[i]
	}
	return ratios
}

func (s series) spread() string {
	return fmt.Sprintf("± %.0f%%", 100*(s.quantile(0.75)-s.quantile(0.25))/2/s.median())
}

func (s series) format(unit string, scale float64) string {
	return fmt.Sprintf("%.4g %s %s", s.median()/scale, unit, s.spread())
}

// time formats nanoseconds.
func (s series) time() string {
	if s.median() < 1e3 {
		return s.format("ns", 1)
	}
	return s.format("ms", 1e6)
}

// memory formats bytes.
func (s series) memory() string { return s.format("MiB", 1<<20) }

// A bound is what a ratio must reach. The zero value asks nothing.
type bound struct {
	limit  float64
	atMost bool
}

func atLeast(limit float64) bound { return bound{limit, false} }
func atMost(limit float64) bound  { return bound{limit, true} }

func (b bound) holds(ratio float64) bool { return ratio == b.limit || (ratio < b.limit) == b.atMost }

func row(work, measured, beside string, ratios series, must bound) {
	if must == (bound{}) {
		fmt.Printf("| %s | %s | %s | %.2f %s | | |\n", work, measured, beside, ratios.median(), ratios.spread())
		return
	}
	ratio, sign, met := ratios.median(), "≥", "no"
	if must.atMost {
		sign = "≤"
	}
	switch {
	case must.holds(ratios.quantile(0.25)) && must.holds(ratios.quantile(0.75)):
		met = "yes"
	case must.holds(ratio):
		met = "not always"
	}
	fmt.Printf("| %s | %s | %s | %.2f %s | %s %.3g | %s |\n", work, measured, beside, ratio, ratios.spread(), sign, must.limit, met)
}
