package main

import (
	"fmt"
	"testing"
)

func TestResultsDecide(t *testing.T) {
	for _, test := range []struct {
		format, got, want, rule string
		right                   bool
	}{
		{"Int32", "-1, 2", "0xFFFFFFFF, 2", "BufferExact", true},
		{"Int32", "1, 2", "1, 3", "BufferExact", false},
		{"Int32", "1", "1, 0", "BufferExact", false},
		{"Float32", "0", "-0", "BufferExact", false},
		{"Float32", "1", "0x1.000002p0", "BufferFloatULP, ULPT: 1", true},
		{"Float32", "1", "0x1.000004p0", "BufferFloatULP, ULPT: 1", false},
		{"Float32", "1", "-1", "BufferFloatULP, ULPT: 1", false},
		{"Float32", "nan", "-nan", "BufferFloatULP", true},
		{"Float32", "nan", "inf", "BufferFloatEpsilon, Epsilon: 9", false},
		{"Float16", "0x3c00", "0x3e00", "BufferFloatEpsilon, Epsilon: 0.5", true},
		{"Float16", "0x3c00", "0x3e01", "BufferFloatEpsilon, Epsilon: 0.5", false},
		{"Float16", "0x7e00", "0x7c00", "BufferFloatULP, ULPT: 1000", false},
	} {
		d, err := readDescription(fmt.Appendf(nil, `
Buffers: [{Name: A, Format: %[1]s, Data: [%[2]s]}, {Name: B, Format: %[1]s, Data: [%[3]s]}]
Results: [{Actual: A, Expected: B, Rule: %[4]s}]`, test.format, test.got, test.want, test.rule))
		if err != nil {
			t.Fatal(err)
		}
		if err := d.checkResults(); (err == nil) != test.right {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func TestCheckLinesDecide(t *testing.T) {
	d, err := readDescription([]byte("Buffers: [{Name: A, Format: Hex16, FillSize: 4, FillValue: 171}, {Name: B, Format: Float32, Data: [1.5, 2]}]"))
	if err != nil {
		t.Fatal(err)
	}
	for checks, right := range map[string]bool{
		"CHECK: Name:   A\nCHECK-NEXT: Hex16\nCHECK: [ 0xAB, 0xAB ]": true,
		"CHECK: Data: [ {{1\\.5.*}} ]":                               true,
		"CHECK: Name: B\nCHECK-NOT: 0xAB":                            true,
		"CHECK: Name: A\nCHECK-NOT: 0xAB\nCHECK: Name: B":            false,
		"CHECK: Name: A\nCHECK-NEXT: Data":                           false,
		"CHECK: Name: B\nCHECK: Name: A":                             false,
		"CHECK: [ 1.5, 3 ]":                                          false,
	} {
		if err := checkLines(checks, d.listing()); (err == nil) != right {
			t.Errorf("%q: %v", checks, err)
		}
	}
}
