package main

// This file compares a test's buffers, after the run, with its Results and its CHECK lines.

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

// An expectation is one entry of Results.
type expectation struct {
	Rule     string  `yaml:"Rule"`
	Actual   string  `yaml:"Actual"`
	Expected string  `yaml:"Expected"`
	ULPs     uint64  `yaml:"ULPT"`
	Epsilon  float64 `yaml:"Epsilon"`
}

func (d *description) checkResults() error {
	for _, e := range d.Results {
		actual, err1 := d.buffer(e.Actual)
		expected, err2 := d.buffer(e.Expected)
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		f := expected.Format
		got, want := f.decode(slices.Concat(actual.elements...)), f.decode(slices.Concat(expected.elements...))
		if len(got) != len(want) {
			return fmt.Errorf("%s holds %d numbers, and %s %d", e.Actual, len(got), e.Expected, len(want))
		}
		for i := range want {
			if !e.accepts(f, got[i], want[i]) {
				return fmt.Errorf("%s[%d] is %s (%#x), want %s (%#x) by %s", e.Actual, i, f.text(got[i]), got[i], f.text(want[i]), want[i], e.Rule)
			}
		}
	}
	return nil
}

func (e expectation) accepts(f format, got, want uint64) bool {
	if got == want || e.Rule != "BufferFloatULP" && e.Rule != "BufferFloatEpsilon" {
		return got == want
	}
	x, y := f.float(got), f.float(want)
	sign := uint64(1) << (8*f.size() - 1)
	switch {
	case x == y:
		return true
	case math.IsNaN(x) || math.IsNaN(y):
		return math.IsNaN(x) && math.IsNaN(y)
	case x == 0 && f.isSubnormal(y) && (got^want)&sign == 0:
		return true // Vulkan may flush a subnormal number to zero
	case e.Rule == "BufferFloatEpsilon":
		return math.Abs(x-y) <= e.Epsilon
	}
	return max(got, want)-min(got, want) <= e.ULPs
}

// listing prints the buffers in the form that CHECK lines were written for.
func (d *description) listing() string {
	var b strings.Builder
	for _, buffer := range d.Buffers {
		fmt.Fprintf(&b, "- Name: %s\nFormat: %s\n", buffer.Name, buffer.Format)
		for _, field := range []struct {
			name         string
			value, usual int
		}{{"Channels", buffer.Channels, 1}, {"Stride", buffer.Stride, 0}, {"ArraySize", buffer.ArraySize, 1}} {
			if field.value > field.usual {
				fmt.Fprintf(&b, "%s: %d\n", field.name, field.value)
			}
		}
		if len(buffer.counters) == 1 {
			fmt.Fprintf(&b, "Counter: %d\n", buffer.counters[0])
		} else if len(buffer.counters) > 1 {
			fmt.Fprintf(&b, "Counters: %s\n", format("UInt32").list(buffer.counters))
		}
		b.WriteString("Data:")
		for _, element := range buffer.elements {
			if len(buffer.elements) > 1 {
				b.WriteString("\n-")
			}
			b.WriteString(" " + buffer.Format.list(buffer.Format.decode(element)))
		}
		b.WriteString("\n")
	}
	return b.String()
}

func (f format) list(numbers []uint64) string {
	texts := make([]string, len(numbers))
	for i, bits := range numbers {
		texts[i] = f.text(bits)
	}
	return "[ " + strings.Join(texts, ", ") + " ]"
}

var checkLine = regexp.MustCompile(`\bCHECK(-NEXT|-NOT)?:(.*)`)

// checkLines applies the CHECK lines of a test, as LLVM's manual of FileCheck describes them.
func checkLines(test, listing string) error {
	var forbidden []*regexp.Regexp
	skip := func(text string) error {
		for _, pattern := range forbidden {
			if pattern.MatchString(text) {
				return fmt.Errorf("CHECK-NOT finds %q", pattern)
			}
		}
		forbidden = nil
		return nil
	}
	for _, line := range checkLine.FindAllStringSubmatch(test, -1) {
		pattern, err := checkPattern(line[2])
		if err != nil {
			return err
		}
		if line[1] == "-NOT" {
			forbidden = append(forbidden, pattern)
			continue
		}
		at := pattern.FindStringIndex(listing)
		if at == nil || line[1] == "-NEXT" && strings.Count(listing[:at[0]], "\n") != 1 {
			return fmt.Errorf("%s is not met by %q", line[0], listing)
		}
		if err := skip(listing[:at[0]]); err != nil {
			return err
		}
		listing = listing[at[1]:]
	}
	return skip(listing)
}

// checkPattern reads text in which {{ }} holds a regular expression, and any run of blanks is one.
func checkPattern(text string) (*regexp.Regexp, error) {
	var pattern string
	for text = strings.Join(strings.Fields(text), " "); text != ""; {
		var literal, expression string
		literal, text, _ = strings.Cut(text, "{{")
		expression, text, _ = strings.Cut(text, "}}")
		pattern += regexp.QuoteMeta(literal) + "(?:" + expression + ")"
	}
	return regexp.Compile(pattern)
}
