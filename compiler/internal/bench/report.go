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

func (s series) format(unit string, scale float64) string {
	spread := (s.quantile(0.75) - s.quantile(0.25)) / 2 / s.median()
	return fmt.Sprintf("%.4g %s ± %.0f%%", s.median()/scale, unit, 100*spread)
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

// A bound is what a ratio must reach.
type bound struct {
	limit  float64
	atMost bool
}

func atLeast(limit float64) bound { return bound{limit, false} }
func atMost(limit float64) bound  { return bound{limit, true} }

func row(work, measured, beside string, ratio float64, must bound) {
	sign, met := "≥", "no"
	if must.atMost {
		sign = "≤"
	}
	if ratio == must.limit || (ratio < must.limit) == must.atMost {
		met = "yes"
	}
	fmt.Printf("| %s | %s | %s | %.2f | %s %.3g | %s |\n", work, measured, beside, ratio, sign, must.limit, met)
}
